#include "commands/common_flags.hpp"

#include "failure.hpp"
#include "text.hpp"
#include "values.hpp"

namespace byway::cli {
namespace {

constexpr int most_threads = 1024;

std::vector<double> read_body(std::string_view text) {
    std::vector<double> numbers = parse_numbers(text);
    if (numbers.empty() || numbers.size() > 4) {
        throw BadValue("1 to 4 numbers, as radius,height,climb,slope");
    }
    return numbers;
}

AreaCost read_cost(const std::string& text) {
    const std::size_t sign = text.rfind('=');
    const double cost = sign == std::string::npos ? 0 : parse_number(text.substr(sign + 1)).value_or(0);
    if (cost <= 0) {
        throw BadValue("an area and a cost above 0, such as mud=3");
    }
    return {text.substr(0, sign), cost};
}

void check_kind_of_map(const std::string& text) {
    if (read_choice(text, "mesh|grid|jump") != 0) {
        throw BadValue("'mesh', the only kind of map that this version makes");
    }
}

void add_setting_flags(const Flags& flags, InputRequest& request) {
    for (std::size_t i = 0; i < number_settings.size(); ++i) {
        const NumberSetting& setting = number_settings[i];
        flags.add({setting.flag, setting.unit, setting.help},
                  [&request, i](const std::string& text) { request.numbers[i] = read_number(text); });
    }
    flags.add({.names = "--add-size",
               .value = "BODY",
               .help = "Bake one more size, as radius[,height[,climb[,slope]]]; may be repeated",
               .repeats = true},
              [&](const std::string& text) { request.added_sizes.push_back(read_body(text)); });
    flags.add({"--threads", "N", "Threads to work on; the result is the same [0: one for each core]"},
              [&](const std::string& text) { request.threads = static_cast<int>(read_whole(text, 0, most_threads)); });
}

void add_level_flags(const Flags& flags, InputRequest& request) {
    flags.add({"--scale", "FACTOR", "Multiply the geometry: 0.01 for centimetres [1]"},
              [&](const std::string& text) { request.scale = read_number(text); });
    flags.add({"--up", "y|z", "The file's up axis; points keep the file's axes [y]"}, [&](const std::string& text) {
        request.space = read_choice(text, "y|z") == 0 ? Space::y_up : Space::z_up;
    });
    flags.add_switch("--two-sided", "Faces that look down are floor too", [&] { request.two_sided = true; });
    flags.add({"--as", "mesh", "What to make of a 2D map [mesh]"}, check_kind_of_map);
    flags.add({"--volume", "BOX", "Bake only between two corners, x0,y0,z0,x1,y1,z1"},
              [&](const std::string& text) { request.volume = read_corners(text); });
    flags.add({.names = "--ignore",
               .value = "LAYER",
               .help = "Leave out an object, node or material by name; may be repeated",
               .repeats = true},
              [&](const std::string& text) { request.ignored_layers.push_back(text); });
    flags.add({.names = "--keep-from",
               .value = "POINT",
               .help = "Keep only ground that can be reached from here; may be repeated",
               .repeats = true},
              [&](const std::string& text) { request.keep_from.push_back(read_point(text)); });
}

void add_jump_flags(const Flags& flags, InputRequest& request) {
    const auto jumps = [&request]() -> JumpSettings& {
        return request.jumps ? *request.jumps : request.jumps.emplace();
    };
    const auto add_limit = [&](const Flag& flag, double JumpSettings::* field) {
        flags.add(flag, [=](const std::string& text) { jumps().*field = read_length(text); });
    };
    flags.add_switch("--jumps", "Add links for jumps and drops from ledges; the flags below do so too", jumps);
    add_limit({"--max-drop", "LENGTH", "How far below its take-off a landing may be [3]"}, &JumpSettings::max_drop);
    add_limit({"--max-rise", "LENGTH", "How far above it [1]"}, &JumpSettings::max_rise);
    add_limit({"--max-gap", "LENGTH", "The widest gap, from ledge to ledge [2]"}, &JumpSettings::max_gap);
    add_limit({"--jump-spacing", "LENGTH", "Between trial jumps along a ledge [the body's width]"},
              &JumpSettings::spacing);
    add_limit({"--min-detour", "FACTOR", "Add no link where the walk is at most this many times as long [2]"},
              &JumpSettings::min_detour);
}

}  // namespace

bool RouteRequest::is_given() const {
    if (from.has_value() != to.has_value()) {
        throw UsageError(from ? "--from needs --to as well" : "--to needs --from as well");
    }
    return from.has_value();
}

std::optional<Query> RouteRequest::query(Space space) const {
    return from && to ? std::optional(Query{from->in(space, "--from"), to->in(space, "--to")}) : std::nullopt;
}

void add_input_flags(const Flags& flags, InputRequest& request, const char* input_help) {
    flags.add({.names = "INPUT", .value = "", .help = input_help, .required = true},
              [&](const std::string& text) { request.file = text; });
    add_setting_flags(flags.under("Bake settings, in world units [default]"), request);
    add_level_flags(flags.under("The level"), request);
    add_jump_flags(flags.under("Generated links, in 3D [default]"), request);
}

void add_size_flag(const Flags& flags, InputRequest& request) {
    flags.add({"--size", "N", "Which of the baked sizes of body, as `byway info` lists them [0]"},
              [&](const std::string& text) { request.size = static_cast<int>(read_whole(text, 0, UINT16_MAX)); });
}

void add_route_flags(const Flags& flags, RouteRequest& request) {
    flags.add({"--from", "POINT", "The start, as x,y,z or in 2D x,y"},
              [&](const std::string& text) { request.from = read_point(text); });
    flags.add({"--to", "POINT", "The goal"}, [&](const std::string& text) { request.to = read_point(text); });
    flags.add({"--snap", "LENGTH", "How far an end may be moved onto the mesh [4 radii, at least 4 cells]"},
              [&](const std::string& text) { request.options.snap_range = read_length(text); });
    flags.add({.names = "--exclude", .value = "AREA", .help = "Keep out of an area; may be repeated", .repeats = true},
              [&](const std::string& text) { request.filter.excluded.push_back(text); });
    flags.add(
        {.names = "--cost", .value = "AREA=N", .help = "Give an area another cost; may be repeated", .repeats = true},
        [&](const std::string& text) { request.filter.costs.push_back(read_cost(text)); });
}

void add_search_flags(const Flags& flags, RouteRequest& request) {
    constexpr std::int64_t largest_budget = 1'000'000'000'000'000;
    flags.add_switch("--fast", "Search several times faster, for a path that may be a little longer",
                     [&] { request.options.fast = true; });
    flags.add({"--budget", "N", "Stop the search after this many expansions [0: never]"}, [&](const std::string& text) {
        request.options.budget = static_cast<std::uint64_t>(read_whole(text, 0, largest_budget));
    });
}

}  // namespace byway::cli
