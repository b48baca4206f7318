#include <cstdio>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "maps/map.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway info castle.glb
  byway info castle.byway --radius 0.9 --json
  byway info dungeon.ldtk --as grid --level Cellar)";

void run(const InfoRequest& request, const GivenFlags& given) {
    std::fputs(open_map(request.input, given)->info(request).c_str(), stdout);
}

}  // namespace

void add_info_command(Parser& parser) {
    const auto request = std::make_shared<InfoRequest>();
    const Flags flags = parser.add_command("info", "Show a level's figures, settings, sizes, areas and layers",
                                           examples, [request](const GivenFlags& given) { run(*request, given); });
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
    add_grid_flags(flags, request->input);
}

}  // namespace byway::cli
