#include "commands/common_flags.hpp"

#include "failure.hpp"
#include "values.hpp"

namespace byway::cli {
namespace {

constexpr int most_threads = 1024;

void add_setting_flags(const Flags& flags, InputRequest& request) {
    for (std::size_t i = 0; i < number_settings.size(); ++i) {
        const NumberSetting& setting = number_settings[i];
        flags.add({setting.flag, setting.unit, setting.help},
                  [&request, i](const std::string& text) { request.numbers[i] = read_number(text); });
    }
    flags.add({"--threads", "N", "Threads to bake on; the result is the same [0: one for each core]"},
              [&](const std::string& text) { request.threads = static_cast<int>(read_whole(text, 0, most_threads)); });
}

void add_level_flags(const Flags& flags, InputRequest& request) {
    flags.add({"--scale", "FACTOR", "Multiply the geometry: 0.01 for centimetres [1]"},
              [&](const std::string& text) { request.scale = read_number(text); });
    flags.add({"--up", "y|z", "The file's up axis; points keep the file's axes [y]"}, [&](const std::string& text) {
        request.space = read_choice(text, "y|z") == 0 ? Space::y_up : Space::z_up;
    });
    flags.add_switch("--two-sided", "Faces that look down are floor too", [&] { request.two_sided = true; });
    flags.add({"--volume", "BOX", "Bake only between two corners, x0,y0,z0,x1,y1,z1"}, [&](const std::string& text) {
        const std::vector<double> box = read_list(text, "x0,y0,z0,x1,y1,z1");
        request.volume = volume_between({box[0], box[1], box[2]}, {box[3], box[4], box[5]});
    });
    flags.add({.names = "--ignore",
               .value = "LAYER",
               .help = "Leave out an object, node or material by name; may be repeated",
               .repeats = true},
              [&](const std::string& text) { request.ignored_layers.push_back(text); });
    flags.add({.names = "--keep-from",
               .value = "POINT",
               .help = "Keep only ground that can be reached from x,y,z; may be repeated",
               .repeats = true},
              [&](const std::string& text) { request.keep_from.push_back(read_point(text)); });
}

}  // namespace

std::optional<Query> RouteRequest::query() const {
    if (from && to) {
        return Query{*from, *to};
    }
    if (from || to) {
        throw UsageError(from ? "--from needs --to as well" : "--to needs --from as well");
    }
    return std::nullopt;
}

void add_input_flags(const Flags& flags, InputRequest& request) {
    flags.add({.names = "INPUT",
               .value = "",
               .help = "A model (.obj .gltf .glb .fbx .ply .stl), a scene (.json) or a baked file (.byway)",
               .required = true},
              [&](const std::string& text) { request.file = text; });
    add_setting_flags(flags.under("Bake settings, in world units [default]"), request);
    add_level_flags(flags.under("The level"), request);
}

void add_route_flags(const Flags& flags, RouteRequest& request) {
    constexpr std::int64_t largest_budget = 1'000'000'000'000'000;
    flags.add({"--from", "POINT", "The start, as x,y,z"},
              [&](const std::string& text) { request.from = read_point(text); });
    flags.add({"--to", "POINT", "The goal, as x,y,z"}, [&](const std::string& text) { request.to = read_point(text); });
    flags.add({"--snap", "LENGTH", "How far an end may be moved onto the mesh [4 radii, at least 4 cells]"},
              [&](const std::string& text) { request.options.snap_range = read_length(text); });
    flags.add({"--budget", "N", "Stop the search after this many expansions [0: never]"}, [&](const std::string& text) {
        request.options.budget = static_cast<std::uint64_t>(read_whole(text, 0, largest_budget));
    });
}

}  // namespace byway::cli
