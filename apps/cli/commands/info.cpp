#include <cstdio>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "report.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway info castle.glb
  byway info castle.byway --radius 0.9 --json)";

struct InfoRequest {
    InputRequest input;
    bool json = false;
};

void run(const InfoRequest& request) {
    const Input input = load_input(request.input, Purpose::look);
    std::fputs((request.json ? info_json(input) : info_text(input)).c_str(), stdout);
}

}  // namespace

void add_info_command(Parser& parser) {
    const auto request = std::make_shared<InfoRequest>();
    const Flags flags = parser.add_command("info", "Show a level's figures, settings, sizes, areas and layers",
                                           examples, [request] { run(*request); });
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
