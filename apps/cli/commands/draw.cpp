#include <fmt/core.h>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "commands/picture_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "report.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway draw castle.glb -o castle.png --from -3,0,2 --to 12,6,-8
  byway draw castle.glb -o plans.svg --panels
  byway draw castle.glb -o cellar.png --storey 1 --yaw 120
  byway draw town.gltf -o square.png --view top --frame -40,-30,40,30 --colour island
  byway draw arena.map -o arena.png --from 1,11 --to 40,38 --edges)";

struct DrawRequest {
    InputRequest input;
    RouteRequest route;
    PictureRequest picture;
};

Path find_route(const DrawRequest& request, const Input& input, const Query& query) {
    const InputFilter filter(request.route.filter, input);
    PathOptions options = request.route.options;
    options.filter = filter.get();
    return MeshQuery().find_path(input.mesh, query.start, query.goal, options);
}

void add_route(Subject& subject, const Path& path, const Query& query) {
    ModelCanvas canvas(subject.model, subject.axes, false);
    path.draw(canvas);
    subject.route_label = fmt::format("Route, {} long", rounded(path.length(), 1));
    if (path.status() != PathStatus::complete) {
        subject.model.missed_goal = upright(query.goal, subject.axes);
    }
    if (path.status() == PathStatus::invalid) {
        subject.model.start = upright(query.start, subject.axes);
    }
}

std::string subtitle_of(const Subject& subject, const MeshInfo& info, const PictureOptions& options) {
    const BakeSettings& body = subject.body;
    std::vector<std::string> parts = {
        subject.axes.is_flat() ? fmt::format("Radius {:g}", body.radius)
                               : fmt::format("Radius {:g}, height {:g}, climb {:g}, slope {:g}°", body.radius,
                                             body.height, body.climb, body.slope),
        info.polygons == 0
            ? "nothing is walkable"
            : fmt::format("walkable area {} in {}", rounded(info.walkable_area, info.walkable_area < 100 ? 1 : 0),
                          counted(info.islands, "island"))};
    return joined(parts, " · ") + view_text(options, subject.axes);
}

void run(const DrawRequest& request) {
    const PictureRequest& picture = request.picture;
    check_call(picture);
    if (!request.route.is_given() && picture.framing == Framing::route) {
        throw UsageError("--frame route needs --from and --to");
    }
    const OutputFile output(picture.output, request.input.file);
    Input input = read_input(request.input);
    check_space(picture, input.space());
    const std::optional<Query> query = request.route.query(input.space());
    finish_input(input, request.input, Purpose::look);

    Subject subject = subject_of(picture, input, input.mesh);
    std::string route_report;
    if (query) {
        const Path path = find_route(request, input, *query);
        add_route(subject, path, *query);
        route_report = "Route " + path_summary(path);
    }
    const PictureOptions options = options_for(picture, subject, input.file);
    subject.subtitle = subtitle_of(subject, input.mesh.info(input.size), options);

    const Page page = compose(subject, options);
    output.write(picture.is_svg() ? to_svg(page) : to_png(page));
    fmt::print("Drew {} ({} x {}){}\n{}{}", picture.output.string(), page.width, page.height,
               subject.axes.is_flat() ? "" : "; the level has " + counted(subject.storeys.size(), "storey"),
               route_report, framing_note(picture, options, subject.axes));
}

}  // namespace

void add_draw_command(Parser& parser) {
    const auto request = std::make_shared<DrawRequest>();
    const Flags flags = parser.add_command("draw", "Draw a level, its walkable ground and a route", examples,
                                           [request] { run(*request); });
    flags.add({.names = "-o,--output", .value = "FILE", .help = "The .png or .svg file to write", .required = true},
              [request](const std::string& text) { request->picture.output = text; });
    add_picture_flags(flags, request->picture);
    add_route_flags(flags.under("A route"), request->route);
    add_search_flags(flags.under("A route"), request->route);
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
