#include "commands/common_flags.hpp"

#include "body.hpp"
#include "cells.hpp"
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

TileFlag read_costly(const std::string& text) {
    try {
        const AreaCost read = read_cost(text);
        return {read.name, TileRole::costly, read.cost};
    } catch (const BadValue&) {
        throw BadValue("a layer, a type or a value, and a cost above 0, such as water=3");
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
}

void add_level_flags(const Flags& flags, InputRequest& request) {
    flags.add({"--as", kind_names, "The kind of map to make [mesh, or what the file itself is]"},
              [&](const std::string& text) { request.kind = static_cast<MapKind>(read_choice(text, kind_names)); });
    flags.add({"--scale", "FACTOR", "Multiply the geometry: 0.01 for centimetres [1]"},
              [&](const std::string& text) { request.scale = read_number(text); });
    flags.add({"--threads", "N", "Threads to work on; the result is the same [0: one for each core]"},
              [&](const std::string& text) { request.threads = static_cast<int>(read_whole(text, 0, most_threads)); });
    flags.only({MapKind::mesh, MapKind::grid, MapKind::jump})
        .add({.names = "--ignore",
              .value = "LAYER",
              .help = "Leave out an object, node, material or part of a tile map by name; may be repeated",
              .repeats = true},
             [&](const std::string& text) { request.tile_rules.push_back({text, TileRole::ignored}); });
}

void add_tile_flags(const Flags& flags, InputRequest& request) {
    const auto add = [&](const char* name, const char* value, const char* help, const ValueReader& read) {
        flags.add({.names = name, .value = value, .help = help, .repeats = true}, read);
    };
    add("--solid", "WHAT", "A layer, a type, an IntGrid value or LAYER:WHICH that blocks [guessed from names]",
        [&](const std::string& text) { request.tile_rules.push_back({text, TileRole::solid}); });
    add("--floor", "WHAT", "One that is ground; the rest of the map then has none",
        [&](const std::string& text) { request.tile_rules.push_back({text, TileRole::floor}); });
    add("--costly", "WHAT=COST", "One that costs this many times as much to cross",
        [&](const std::string& text) { request.tile_rules.push_back(read_costly(text)); });
    const auto add_side_role = [&](const char* name, const char* help, TileRole role) {
        flags.only({MapKind::jump})
            .add({.names = name, .value = "WHAT", .help = help, .repeats = true},
                 [&request, role](const std::string& text) { request.tile_rules.push_back({text, role}); });
    };
    add_side_role("--platform", "With --as jump, one that can be jumped up through", TileRole::platform);
    add_side_role("--ladder", "One that can be climbed", TileRole::ladder);
    add_side_role("--hazard", "One that must not be touched", TileRole::hazard);
    add("--level", "NAME", "An LDtk level to read [all]",
        [&](const std::string& text) { request.levels.push_back(text); });
}

void add_geometry_flags(const Flags& flags, InputRequest& request) {
    flags.add({"--up", "y|z", "The file's up axis; points keep the file's axes [y]"}, [&](const std::string& text) {
        request.space = read_choice(text, "y|z") == 0 ? Space::y_up : Space::z_up;
    });
    flags.add_switch("--two-sided", "Faces that look down are floor too", [&] { request.two_sided = true; });
    flags.add({"--volume", "BOX", "Bake only between two corners, x0,y0,z0,x1,y1,z1"},
              [&](const std::string& text) { request.volume = read_corners(text); });
    flags.add({.names = "--keep-from",
               .value = "POINT",
               .help = "Keep only ground that can be reached from here; may be repeated",
               .repeats = true},
              [&](const std::string& text) { request.keep_from.push_back(read_point(text)); });
}

void add_jump_flags(const Flags& flags, InputRequest& request) {
    const auto jumps = [&request]() -> JumpLinkSettings& {
        return request.jumps ? *request.jumps : request.jumps.emplace();
    };
    const auto add_limit = [&](const Flag& flag, double JumpLinkSettings::* field) {
        flags.add(flag, [=](const std::string& text) { jumps().*field = read_length(text); });
    };
    flags.add_switch("--jumps", "Add links for jumps and drops from ledges; the flags below do so too", jumps);
    add_limit({"--max-drop", "LENGTH", "How far below its take-off a landing may be [3]"}, &JumpLinkSettings::max_drop);
    add_limit({"--max-rise", "LENGTH", "How far above it [1]"}, &JumpLinkSettings::max_rise);
    add_limit({"--max-gap", "LENGTH", "The widest gap, from ledge to ledge [2]"}, &JumpLinkSettings::max_gap);
    add_limit({"--jump-spacing", "LENGTH", "Between trial jumps along a ledge [the body's width]"},
              &JumpLinkSettings::spacing);
    add_limit({"--min-detour", "FACTOR", "Add no link where the walk is at most this many times as long [2]"},
              &JumpLinkSettings::min_detour);
}

}  // namespace

bool RouteRequest::is_given() const {
    if (from.has_value() != to.has_value()) {
        throw UsageError(from ? "--from needs --to as well" : "--to needs --from as well");
    }
    return from.has_value();
}

std::optional<Query> RouteRequest::query(Space space, Ends ends) const {
    return from && to ? std::optional(Query{from->in(space, ends, "--from"), to->in(space, ends, "--to")})
                      : std::nullopt;
}

void add_input_flags(const Flags& flags, InputRequest& request, const char* input_help) {
    flags.add({.names = "INPUT", .value = "", .help = input_help, .required = true},
              [&](const std::string& text) { request.file = text; });
    add_level_flags(flags.under("The level [default]"), request);
    add_tile_flags(flags.only({MapKind::mesh, MapKind::grid, MapKind::jump})
                       .under("Tiled and LDtk maps; each may be repeated, and later ones win [default]"),
                   request);
    const Flags for_meshes = flags.only({MapKind::mesh});
    const Flags settings = for_meshes.under("A mesh's bake settings, in world units [default]");
    add_setting_flags(settings, request);
    add_geometry_flags(settings, request);
    add_jump_flags(for_meshes.under("A mesh's generated links, in 3D [default]"), request);
    add_body_flags(flags.only({MapKind::jump}).under("A side-scroller's body [the scene's; for a tile map, default]"),
                   request.body);
}

void add_grid_flags(const Flags& flags, InputRequest& request) {
    const Flags for_grids =
        flags.only({MapKind::grid}).under("A grid's settings [default, unless it was saved with another]");
    GridRules& rules = request.grid;
    for_grids.add(
        {"--diagonals", "RULE", "always, never, at_least_one_walkable or only_if_no_obstacles [the last]"},
        [&](const std::string& text) { rules.diagonals = static_cast<Diagonals>(read_choice(text, diagonal_names)); });
    for_grids.add(
        {"--metric", "NAME",
         "A diagonal step costs 1.41 by euclidean or octile, 2 by manhattan, 1 by chebyshev [euclidean]"},
        [&](const std::string& text) { rules.metric = static_cast<Metric>(read_choice(text, metric_names)); });
    for_grids.add({"--wrap", wrap_names, "Join the last column to the first, or the last row [none]"},
                  [&](const std::string& text) {
                      const std::size_t axes = read_choice(text, wrap_names);
                      rules.wrap = {axes % 2 == 1, axes >= 2};
                  });
}

void add_size_flag(const Flags& flags, InputRequest& request) {
    flags.only({MapKind::mesh})
        .add({"--size", "N", "Which of a mesh's sizes of body, as `byway info` lists them [0]"},
             [&](const std::string& text) { request.size = static_cast<int>(read_whole(text, 0, UINT16_MAX)); });
}

void add_route_flags(const Flags& flags, RouteRequest& request) {
    constexpr int largest_unit = 64;
    flags.add({"--from", "POINT", "The start, as x,y,z or in 2D x,y; on a grid a cell; on a graph also an id"},
              [&](const std::string& text) { request.from = read_place(text); });
    flags.add({"--to", "POINT", "The goal"}, [&](const std::string& text) { request.to = read_place(text); });
    flags.only({MapKind::grid})
        .add({"--unit-size", "N", "On a grid, the cells a side that the unit covers [1]"},
             [&](const std::string& text) { request.unit_size = static_cast<int>(read_whole(text, 1, largest_unit)); });
    const Flags for_meshes = flags.only({MapKind::mesh});
    flags.only({MapKind::mesh, MapKind::jump})
        .add({"--snap", "LENGTH", "How far an end may be moved [4 radii, at least 4 cells; in a side view its height]"},
             [&](const std::string& text) { request.options.snap_range = read_length(text); });
    for_meshes.add(
        {.names = "--exclude", .value = "AREA", .help = "Keep out of a mesh's area; may be repeated", .repeats = true},
        [&](const std::string& text) { request.filter.excluded.push_back(text); });
    for_meshes.add({.names = "--cost",
                    .value = "AREA=N",
                    .help = "Give a mesh's area another cost; may be repeated",
                    .repeats = true},
                   [&](const std::string& text) { request.filter.costs.push_back(read_cost(text)); });
}

void add_search_flags(const Flags& flags, RouteRequest& request) {
    constexpr std::int64_t largest_budget = 1'000'000'000'000'000;
    flags.only({MapKind::mesh})
        .add_switch("--fast", "Search a mesh several times faster, for a path that may be a little longer",
                    [&] { request.options.fast = true; });
    flags.add({"--budget", "N", "Stop the search after this many expansions [0: never]"}, [&](const std::string& text) {
        request.budget = static_cast<std::uint64_t>(read_whole(text, 0, largest_budget));
    });
}

}  // namespace byway::cli
