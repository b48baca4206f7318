#include <cstdio>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "maps/map.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway why castle.glb --at 4,0,9
  byway why castle.glb --from -3,0,2 --to 12,6,-8 --radius 0.6
  byway why farm.tmx --as grid --from 1,1 --to 20,9 --unit-size 2
  byway why roads.json --from 12 --to 1

Ask the source level if you have it: a baked mesh cannot tell steps, slopes and low ceilings from gaps.)";

void run(const WhyRequest& request, const GivenFlags& given) {
    if (request.route.is_given() == request.spot.has_value()) {
        throw UsageError("why needs either --at POINT, or --from POINT and --to POINT");
    }
    std::fputs(open_map(request.input, given)->why(request).c_str(), stdout);
}

}  // namespace

void add_why_command(Parser& parser) {
    const auto request = std::make_shared<WhyRequest>();
    const Flags flags = parser.add_command("why", "Say why a spot is not walkable, or a route not complete", examples,
                                           [request](const GivenFlags& given) { run(*request, given); });
    flags.add({"--at", "POINT", "The spot, as x,y,z or in 2D x,y; on a grid a cell; on a graph also an id"},
              [request](const std::string& text) { request->spot = read_place(text); });
    add_route_flags(flags, request->route);
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
    add_grid_flags(flags, request->input);
}

}  // namespace byway::cli
