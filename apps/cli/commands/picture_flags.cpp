#include "commands/picture_flags.hpp"

#include <fmt/core.h>

#include "failure.hpp"
#include "files.hpp"
#include "picture/clip.hpp"
#include "picture/framing.hpp"
#include "text.hpp"
#include "values.hpp"

namespace byway::cli {
namespace {

ViewAngles angles_of(const PictureRequest& request, Axes axes) {
    const bool from_above = axes.is_flat() || request.from_above.value_or(request.options.panels && !request.pitch);
    const ViewAngles usual = from_above ? ViewAngles{.yaw = 0, .pitch = 90} : ViewAngles{.yaw = 30, .pitch = 42};
    return {request.yaw.value_or(usual.yaw), request.pitch.value_or(usual.pitch)};
}

/// Areas are the more telling, unless there are storeys to tell apart.
ColourBy usual_colouring(const Subject& subject) {
    const bool has_areas =
        std::ranges::any_of(subject.model.ground, [](const Face& face) { return face.tag.area != 0; });
    return has_areas && subject.storeys.size() == 1 ? ColourBy::area : ColourBy::storey;
}

Bounds frame_of(const PictureRequest& request, const Subject& subject) {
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
    if (request.framing == Framing::automatic && !is_empty(subject.model.action)) {
        return action_frame(subject.model, subject.body.height);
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

void check_view(const PictureRequest& request, const Subject& subject, const PictureOptions& options,
                const std::filesystem::path& file) {
    if (options.storey && *options.storey >= subject.storeys.size()) {
        throw FileError(file, fmt::format("there is no storey {}; the level has {}", *options.storey + 1,
                                          counted(subject.storeys.size(), "storey")));
    }
    if (request.framing == Framing::given || options.cut) {
        Bounds box = options.frame;
        box.max.z = options.cut.value_or(infinity);
        if (const Model shown = clipped(subject.model, box); shown.level.empty() && shown.ground.empty()) {
            throw FileError(file, "--frame or --cut leaves nothing to draw; `byway info` gives the level's bounds");
        }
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

void read_frame(std::string_view text, PictureRequest& request) {
    constexpr std::array<std::string_view, 3> names = {"auto", "all", "route"};
    request.framing = static_cast<Framing>(std::ranges::find(names, lower_case(text)) - names.begin());
    request.frame = parse_numbers(text);
    const std::vector<double>& frame = request.frame;
    if (request.framing == Framing::given && (frame.size() != 4 || frame[0] == frame[2] || frame[1] == frame[3])) {
        throw BadValue("auto, all, route, or opposite corners of the plan such as -40,-30,40,30");
    }
}

void add_view_flags(const Flags& flags, PictureRequest& request) {
    const Flags with_angles = flags.only({MapKind::mesh, MapKind::graph});
    const Flags for_meshes = flags.only({MapKind::mesh});
    with_angles.add({"--view", "top|angle", "From straight above, or at an angle [angle; top with --panels]"},
                    [&](const std::string& text) { request.from_above = read_choice(text, "top|angle") == 0; });
    with_angles.add({"--yaw", "DEGREES", "Walk round the level, anticlockwise [30; 0 from the top]"},
                    [&](const std::string& text) { request.yaw = read_between(text, -360, 360); });
    with_angles.add({"--pitch", "DEGREES", "How steeply to look down, from 5 to 90 [42]"},
                    [&](const std::string& text) { request.pitch = read_between(text, 5, 90); });
    flags.add({"--frame", "PART",
               "auto, all, route, or two corners: x0,z0,x1,z1 (x0,y0,x1,y1 with z up or 2D; cells on a grid) [auto]"},
              [&](const std::string& text) { read_frame(text, request); });
    for_meshes.add({"--storey", "N", "Cut away what is above this storey; 1 is the lowest"},
                   [&](const std::string& text) {
                       request.options.storey = static_cast<std::size_t>(read_whole(text, 1, most_storeys) - 1);
                   });
    for_meshes.add({"--cut", "HEIGHT", "Cut away what is above this height"},
                   [&](const std::string& text) { request.options.cut = read_number(text); });
    flags.add({"--y-axis", "up|down", "Which way y runs in a 2D picture [up; down for tile maps and grids]"},
              [&](const std::string& text) { request.y_down = read_choice(text, "up|down") == 1; });
    for_meshes.add_switch("--panels", "One panel for each storey", [&] { request.options.panels = true; });
}

void add_look_flags(const Flags& flags, PictureRequest& request) {
    flags.add({"--pixels", "WxH", "The picture's size, or the width alone [1600x1000]"},
              [&](const std::string& text) { read_pixels(text, request.options); });
    const Flags for_meshes = flags.only({MapKind::mesh});
    for_meshes.add(
        {"--color,--colour", "BY", "Colour a mesh by storey, island or area [storey; area if there is one storey]"},
        [&](const std::string& text) {
            request.colour_by = static_cast<ColourBy>(read_choice(text, "storey|island|area"));
        });
    for_meshes.add_switch("--edges", "Show the edges of the mesh's polygons", [&] { request.polygon_edges = true; });
    flags.add({"--title", "TEXT", "The heading [the input's name]"},
              [&](const std::string& text) { request.title = text; });
}

}  // namespace

bool PictureRequest::is_svg() const { return extension_of(output) == ".svg"; }

void add_picture_flags(const Flags& flags, PictureRequest& request) {
    add_view_flags(flags.under("What the picture shows [default]"), request);
    add_look_flags(flags.under("How it looks [default]"), request);
}

void check_call(const PictureRequest& request) {
    if (extension_of(request.output) != ".png" && !request.is_svg()) {
        throw UsageError(request.output.string() + ": a picture's name must end in .png or .svg");
    }
    if (request.options.panels && (request.options.storey || request.options.cut)) {
        throw UsageError("--panels shows every storey, so it cannot go with --storey or --cut");
    }
    if (request.from_above.value_or(false) && request.pitch) {
        throw UsageError("--view top looks straight down, so it cannot go with --pitch");
    }
}

void check_space(const PictureRequest& request, Space space) {
    const PictureOptions& picture = request.options;
    const bool is_at_an_angle = request.pitch || !request.from_above.value_or(true);
    if (space == Space::flat && (is_at_an_angle || picture.panels || picture.storey || picture.cut)) {
        throw UsageError(
            "a 2D level is drawn whole and from above, without --view angle, --pitch, --panels, --storey or --cut");
    }
    if (space != Space::flat && request.y_down) {
        throw UsageError("--y-axis is for 2D levels");
    }
}

PictureRequest with_view(PictureRequest request, const std::optional<Level>& level) {
    if (level && !request.title && !level->view().title.empty()) {
        request.title = level->view().title;
    }
    if (level && !request.y_down && level->scene().space() == Space::flat) {
        request.y_down = level->is_y_down();
    }
    return request;
}

std::string title_of(const PictureRequest& request, const std::filesystem::path& file) {
    return request.title.value_or(file.filename().string());
}

Axes axes_of(const PictureRequest& request, Space space, bool has_rows) {
    return {space, space == Space::flat && request.y_down.value_or(has_rows)};
}

Axes axes_of(const PictureRequest& request, const Input& input) {
    return axes_of(request, input.space(), input.level ? input.level->is_y_down() : input.mesh.settings().y_down);
}

Subject subject_of(const PictureRequest& request, const Input& input, const NavMesh& mesh) {
    Subject subject;
    subject.axes = axes_of(request, input);
    subject.body = input.settings();
    ModelCanvas canvas(subject.model, subject.axes, request.polygon_edges);
    if (subject.axes.is_flat()) {
        // The height stands for the scale of the level's detail.
        subject.body.height = std::max(4 * subject.body.radius, 4 * subject.body.cell);
        canvas.add_backdrop(mesh.info().bounds);
    }
    if (const Scene* scene = input.scene()) {
        scene->draw(canvas);
    }
    mesh.draw(canvas, input.size);
    subject.storeys = find_storeys(subject.model.ground, subject.body.height);
    subject.area_names = area_names(mesh);
    subject.title = title_of(request, input.file);
    return subject;
}

PictureOptions view_of(const PictureRequest& request, const Subject& subject) {
    PictureOptions options = request.options;
    options.angles = angles_of(request, subject.axes);
    options.frame = frame_of(request, subject);
    return options;
}

PictureOptions options_for(const PictureRequest& request, const Subject& subject, const std::filesystem::path& file) {
    PictureOptions options = view_of(request, subject);
    options.colour_by = request.colour_by.value_or(usual_colouring(subject));
    check_view(request, subject, options, file);
    return options;
}

std::string view_text(const PictureOptions& options, Axes axes) {
    std::string text;
    if (options.storey) {
        text += fmt::format(" · storey {}", *options.storey + 1);
    }
    if (options.cut) {
        text += fmt::format(" · cut at {:g}", *options.cut);
    }
    if (std::isfinite(options.frame.min.x)) {
        text += " · the part within " + frame_text(options.frame, axes);
    }
    return text;
}

std::string framing_note(const PictureRequest& request, const PictureOptions& options, Axes axes) {
    if (request.framing != Framing::automatic || !std::isfinite(options.frame.min.x)) {
        return {};
    }
    return fmt::format("It shows the detailed part, --frame {}; --frame all shows everything\n",
                       frame_text(options.frame, axes));
}

}  // namespace byway::cli
