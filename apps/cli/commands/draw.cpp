#include <fmt/core.h>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "commands/picture_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "maps/map.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway draw castle.glb -o castle.png --from -3,0,2 --to 12,6,-8
  byway draw castle.glb -o plans.svg --panels
  byway draw castle.glb -o cellar.png --storey 1 --yaw 120
  byway draw town.gltf -o square.png --view top --frame -40,-30,40,30 --colour island
  byway draw arena.map -o arena.png --from 1,11 --to 40,38 --edges
  byway draw farm.tmx -o turn.png --as grid --from 4,4 --range 6
  byway draw roads.json -o roads.svg --from 1 --to 12)";

/// A range needs only a start, and a flow field only a goal.
void check_ends(const DrawRequest& request) {
    const RouteRequest& route = request.route;
    if (request.range && !route.from) {
        throw UsageError("--range needs --from");
    }
    if (request.flow && !route.to) {
        throw UsageError("--flow needs --to");
    }
    const bool has_route = request.range || request.flow ? route.from && route.to : route.is_given();
    if (!has_route && request.picture.framing == Framing::route) {
        throw UsageError("--frame route needs --from and --to");
    }
}

void add_usual_route(DrawRequest& request, const Source& source) {
    RouteRequest& route = request.route;
    if (!request.has_usual_route || route.from || route.to || !source.level || source.level->kind() != source.kind) {
        return;
    }
    const bool is_flat = source.level->scene().space() == Space::flat;
    if (const LevelView view = source.level->view(); view.from && view.to) {
        route.from = {{view.from->point, is_flat}, view.from->id};
        route.to = {{view.to->point, is_flat}, view.to->id};
    }
}

void run(DrawRequest request, const GivenFlags& given) {
    const PictureRequest& picture = request.picture;
    check_call(picture);
    const OutputFile output(picture.output, request.input.file);
    Source source = read_source(request.input, given);
    request.picture = with_view(picture, source.level);
    add_usual_route(request, source);
    check_ends(request);
    const auto [page, report] = open_map(std::move(source), request.input)->draw(request);
    output.write(picture.is_svg() ? to_svg(page) : to_png(page));
    fmt::print("Drew {} ({} x {}){}", picture.output.string(), page.width, page.height, report);
}

}  // namespace

void add_draw_command(Parser& parser) {
    const auto request = std::make_shared<DrawRequest>();
    const Flags flags = parser.add_command("draw", "Draw a level, its walkable ground and a route", examples,
                                           [request](const GivenFlags& given) { run(*request, given); });
    flags.add({.names = "-o,--output", .value = "FILE", .help = "The .png or .svg file to write", .required = true},
              [request](const std::string& text) { request->picture.output = text; });
    add_picture_flags(flags, request->picture);
    add_route_flags(flags.under("A route"), request->route);
    flags.under("A route").add_switch("--no-route", "Leave out the route of the scene's view",
                                      [request] { request->has_usual_route = false; });
    add_search_flags(flags.under("A route"), request->route);
    const Flags for_grids = flags.only({MapKind::grid}).under("On a grid");
    for_grids.add({"--range", "COST", "Show the cells that cost at most this to reach from --from"},
                  [request](const std::string& text) { request->range = read_length(text); });
    for_grids.add_switch("--flow", "Show the way from every cell to --to", [request] { request->flow = true; });
    flags.only({MapKind::jump}).under("On a jump map").add_switch("--no-arcs", "Leave out the links", [request] {
        request->has_arcs = false;
    });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
    add_grid_flags(flags, request->input);
}

}  // namespace byway::cli
