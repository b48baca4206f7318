#include <fmt/core.h>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "picture/clip.hpp"
#include "picture/framing.hpp"
#include "picture/picture.hpp"
#include "report.hpp"
#include "text.hpp"
#include "values.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway draw castle.glb -o castle.png --from -3,0,2 --to 12,6,-8
  byway draw castle.glb -o plans.svg --panels
  byway draw castle.glb -o cellar.png --storey 1 --yaw 120
  byway draw town.gltf -o square.png --view top --frame -40,-30,40,30 --colour island
  byway draw arena.map -o arena.png --from 1,11 --to 40,38 --edges)";

enum class Framing : std::uint8_t { automatic, all, route, given };

struct DrawRequest {
    InputRequest input;
    RouteRequest route;
    std::filesystem::path output;
    /// Without its angles, frame and colours, which depend on other flags and on the level.
    PictureOptions picture;
    std::optional<bool> from_above;
    std::optional<double> yaw;
    std::optional<double> pitch;
    Framing framing = Framing::automatic;
    /// Two corners, in the level's two plan axes.
    std::vector<double> frame;
    std::optional<ColourBy> colour_by;
    std::optional<bool> y_down;
    bool polygon_edges = false;
    std::optional<std::string> title;
};

void check_call(const DrawRequest& request) {
    if (extension_of(request.output) != ".png" && extension_of(request.output) != ".svg") {
        throw UsageError(request.output.string() + ": a picture's name must end in .png or .svg");
    }
    if (request.picture.panels && (request.picture.storey || request.picture.cut)) {
        throw UsageError("--panels shows every storey, so it cannot go with --storey or --cut");
    }
    if (request.from_above.value_or(false) && request.pitch) {
        throw UsageError("--view top looks straight down, so it cannot go with --pitch");
    }
    if (!request.route.is_given() && request.framing == Framing::route) {
        throw UsageError("--frame route needs --from and --to");
    }
}

void check_space(const DrawRequest& request, Space space) {
    const PictureOptions& picture = request.picture;
    const bool is_at_an_angle = request.pitch || !request.from_above.value_or(true);
    if (space == Space::flat && (is_at_an_angle || picture.panels || picture.storey || picture.cut)) {
        throw UsageError(
            "a 2D level is drawn whole and from above, without --view angle, --pitch, --panels, --storey or --cut");
    }
    if (space != Space::flat && request.y_down) {
        throw UsageError("--y-axis is for 2D levels");
    }
}

ViewAngles angles_of(const DrawRequest& request, Axes axes) {
    const bool from_above = axes.is_flat() || request.from_above.value_or(request.picture.panels && !request.pitch);
    const ViewAngles usual = from_above ? ViewAngles{.yaw = 0, .pitch = 90} : ViewAngles{.yaw = 30, .pitch = 42};
    return {request.yaw.value_or(usual.yaw), request.pitch.value_or(usual.pitch)};
}

Subject subject_of(const DrawRequest& request, const Input& input) {
    Subject subject;
    subject.axes = {input.space(), request.y_down.value_or(extension_of(input.file) == ".map")};
    subject.body = input.settings();
    ModelCanvas canvas(subject.model, subject.axes, request.polygon_edges);
    if (subject.axes.is_flat()) {
        // The height stands for the scale of the level's detail.
        subject.body.height = std::max(4 * subject.body.radius, 4 * subject.body.cell);
        canvas.add_backdrop(input.mesh.info().bounds);
    }
    if (const Scene* scene = input.scene()) {
        scene->draw(canvas);
    }
    input.mesh.draw(canvas, input.size);
    subject.storeys = find_storeys(subject.model.ground, subject.body.height);
    subject.area_names = area_names(input.mesh);
    subject.title = request.title.value_or(request.input.file.filename().string());
    return subject;
}

/// Areas are the more telling, unless there are storeys to tell apart.
ColourBy usual_colouring(const Subject& subject) {
    const bool has_areas =
        std::ranges::any_of(subject.model.ground, [](const Face& face) { return face.tag.area != 0; });
    return has_areas && subject.storeys.size() == 1 ? ColourBy::area : ColourBy::storey;
}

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

Bounds frame_of(const DrawRequest& request, const Subject& subject) {
    if (request.framing == Framing::given) {
        const auto corner = [&](std::size_t first) {
            const double second = request.frame[first + 1];
            return Vec3{request.frame[first], subject.axes.flips_plan() ? -second : second, 0};
        };
        return frame_between(corner(0), corner(2));
    }
    if (request.framing == Framing::route) {
        return route_frame(subject.model, subject.body.height);
    }
    return request.framing == Framing::all || subject.axes.is_flat()
               ? everywhere
               : automatic_frame(subject.model, subject.body.height);
}

/// As `--frame` takes it.
std::string frame_text(const Bounds& frame, Axes axes) {
    const bool flips = axes.flips_plan();
    return fmt::format("{},{},{},{}", rounded(frame.min.x, 1), rounded(flips ? -frame.max.y : frame.min.y, 1),
                       rounded(frame.max.x, 1), rounded(flips ? -frame.min.y : frame.max.y, 1));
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
    if (options.storey) {
        parts.push_back(fmt::format("storey {}", *options.storey + 1));
    }
    if (options.cut) {
        parts.push_back(fmt::format("cut at {:g}", *options.cut));
    }
    if (std::isfinite(options.frame.min.x)) {
        parts.push_back("the part within " + frame_text(options.frame, subject.axes));
    }
    return joined(parts, " · ");
}

void check_view(const DrawRequest& request, const Subject& subject, const PictureOptions& options) {
    if (options.storey && *options.storey >= subject.storeys.size()) {
        throw FileError(request.input.file, fmt::format("there is no storey {}; the level has {}", *options.storey + 1,
                                                        counted(subject.storeys.size(), "storey")));
    }
    if (request.framing == Framing::given || options.cut) {
        Bounds box = options.frame;
        box.max.z = options.cut.value_or(infinity);
        if (const Model shown = clipped(subject.model, box); shown.level.empty() && shown.ground.empty()) {
            throw FileError(request.input.file,
                            "--frame or --cut leaves nothing to draw; `byway info` gives the level's bounds");
        }
    }
}

void run(const DrawRequest& request) {
    check_call(request);
    const OutputFile output(request.output, request.input.file);
    Input input = read_input(request.input);
    check_space(request, input.space());
    const std::optional<Query> query = request.route.query(input.space());
    finish_input(input, request.input, Purpose::look);

    Subject subject = subject_of(request, input);
    std::string route_report;
    if (query) {
        const Path path = find_route(request, input, *query);
        add_route(subject, path, *query);
        route_report = "Route " + path_summary(path);
    }
    PictureOptions options = request.picture;
    options.angles = angles_of(request, subject.axes);
    options.colour_by = request.colour_by.value_or(usual_colouring(subject));
    options.frame = frame_of(request, subject);
    check_view(request, subject, options);
    subject.subtitle = subtitle_of(subject, input.mesh.info(input.size), options);

    const Page page = compose(subject, options);
    output.write(extension_of(request.output) == ".svg" ? to_svg(page) : to_png(page));
    fmt::print("Drew {} ({} x {}){}\n{}", request.output.string(), page.width, page.height,
               subject.axes.is_flat() ? "" : "; the level has " + counted(subject.storeys.size(), "storey"),
               route_report);
    if (request.framing == Framing::automatic && std::isfinite(options.frame.min.x)) {
        fmt::print("It shows the detailed part, --frame {}; --frame all shows everything\n",
                   frame_text(options.frame, subject.axes));
    }
}

void read_pixels(std::string_view text, PictureOptions& picture) {
    constexpr int least = 200;
    constexpr int most = 6000;
    const std::vector<std::string_view> sides = split(text, "xX");
    const PictureOptions usual;
    try {
        picture.width = static_cast<int>(read_whole(sides.front(), least, most));
        picture.height = sides.size() == 1
                             ? picture.width * usual.height / usual.width
                             : static_cast<int>(read_whole(text.substr(sides[0].size() + 1), least, most));
    } catch (const BadValue&) {
        throw BadValue(fmt::format("a width, or a size such as 1920x1080, from {} to {} pixels", least, most));
    }
}

void read_frame(std::string_view text, DrawRequest& request) {
    constexpr std::array<std::string_view, 3> names = {"auto", "all", "route"};
    request.framing = static_cast<Framing>(std::ranges::find(names, lower_case(text)) - names.begin());
    request.frame = parse_numbers(text);
    const std::vector<double>& frame = request.frame;
    if (request.framing == Framing::given && (frame.size() != 4 || frame[0] == frame[2] || frame[1] == frame[3])) {
        throw BadValue("auto, all, route, or opposite corners of the plan such as -40,-30,40,30");
    }
}

void add_view_flags(const Flags& flags, DrawRequest& request) {
    flags.add({"--view", "top|angle", "From straight above, or at an angle [angle; top with --panels]"},
              [&](const std::string& text) { request.from_above = read_choice(text, "top|angle") == 0; });
    flags.add({"--yaw", "DEGREES", "Walk round the level, anticlockwise [30; 0 from the top]"},
              [&](const std::string& text) { request.yaw = read_between(text, -360, 360); });
    flags.add({"--pitch", "DEGREES", "How steeply to look down, from 5 to 90 [42]"},
              [&](const std::string& text) { request.pitch = read_between(text, 5, 90); });
    flags.add({"--frame", "PART", "auto, all, route, or two corners: x0,z0,x1,z1 (x0,y0,x1,y1 with z up or 2D) [auto]"},
              [&](const std::string& text) { read_frame(text, request); });
    flags.add({"--storey", "N", "Cut away what is above this storey; 1 is the lowest"}, [&](const std::string& text) {
        request.picture.storey = static_cast<std::size_t>(read_whole(text, 1, most_storeys) - 1);
    });
    flags.add({"--cut", "HEIGHT", "Cut away what is above this height"},
              [&](const std::string& text) { request.picture.cut = read_number(text); });
    flags.add({"--y-axis", "up|down", "Which way y runs in a 2D picture [up; down for a .map]"},
              [&](const std::string& text) { request.y_down = read_choice(text, "up|down") == 1; });
    flags.add_switch("--panels", "One panel for each storey", [&] { request.picture.panels = true; });
}

void add_look_flags(const Flags& flags, DrawRequest& request) {
    flags.add({"--pixels", "WxH", "The picture's size, or the width alone [1600x1000]"},
              [&](const std::string& text) { read_pixels(text, request.picture); });
    flags.add(
        {"--color,--colour", "BY", "Colour the ground by storey, island or area [storey; area if there is one storey]"},
        [&](const std::string& text) {
            request.colour_by = static_cast<ColourBy>(read_choice(text, "storey|island|area"));
        });
    flags.add_switch("--edges", "Show the edges of the mesh's polygons", [&] { request.polygon_edges = true; });
    flags.add({"--title", "TEXT", "The heading [the input's name]"},
              [&](const std::string& text) { request.title = text; });
}

}  // namespace

void add_draw_command(Parser& parser) {
    const auto request = std::make_shared<DrawRequest>();
    const Flags flags = parser.add_command("draw", "Draw a level, its walkable ground and a route", examples,
                                           [request] { run(*request); });
    flags.add({.names = "-o,--output", .value = "FILE", .help = "The .png or .svg file to write", .required = true},
              [request](const std::string& text) { request->output = text; });
    add_view_flags(flags.under("What to show [default]"), *request);
    add_look_flags(flags.under("How it looks [default]"), *request);
    add_route_flags(flags.under("A route"), request->route);
    add_search_flags(flags.under("A route"), request->route);
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
