#include "view/scene_json.hpp"

#include <algorithm>

#include "body.hpp"
#include "cells.hpp"
#include "failure.hpp"
#include "input.hpp"

namespace byway::cli {
namespace {

/// In the order of TileRole.
constexpr std::array role_keys = {"solid", "floor", "costly", "ignored", "platform", "ladder", "hazard"};
/// In the order in which `--add-size` has them.
constexpr std::array size_keys = {"radius", "height", "climb", "slope"};

SceneJson point_json(Vec3 point, Space space) {
    return space == Space::flat ? SceneJson{point.x, point.y} : SceneJson{point.x, point.y, point.z};
}

SceneJson size_json(std::span<const double> numbers) {
    SceneJson size;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        size[size_keys.at(i)] = numbers[i];
    }
    return size;
}

std::vector<std::string> rows_of(const Grid& grid) {
    const CellRect region = grid.def().region;
    std::vector<std::string> rows;
    for (int y = 0; y < region.height; ++y) {
        std::string& row = rows.emplace_back();
        for (int x = 0; x < region.width; ++x) {
            row += grid.is_solid({x, y}) ? '#' : '.';
        }
    }
    return rows;
}

void write_settings(SceneJson& scene, const InputRequest& request, Space space) {
    for (std::size_t i = 0; i < number_settings.size(); ++i) {
        if (const std::optional<double>& number = request.numbers[i]) {
            scene["bake"][number_settings[i].key] = *number;
        }
    }
    if (request.scale) {
        scene["bake"]["scale"] = *request.scale;
    }
    if (request.space) {
        scene["bake"]["up"] = request.space == Space::z_up ? "z" : "y";
    }
    if (request.two_sided) {
        scene["bake"]["two_sided"] = true;
    }
    if (const auto& corners = request.volume) {
        const BakeVolume volume =
            volume_between((*corners)[0].in(space, "--volume"), (*corners)[1].in(space, "--volume"));
        scene["bake"]["volume"] = {{"center", point_json(volume.center, space)},
                                   {"half_extents", point_json(volume.half_extents, space)}};
    }
    for (const TypedPoint& point : request.keep_from) {
        scene["bake"]["keep_reachable_from"].push_back(point_json(point.in(space, "--keep-from"), space));
    }
}

void write_sizes(SceneJson& scene, const Level& level, const InputRequest& request) {
    // What the file's own sizes leave out comes from its `bake` block, and not from the flags.
    if (std::ranges::any_of(std::span(request.numbers).first(size_keys.size()), &std::optional<double>::has_value)) {
        std::size_t index = 0;
        for (const BodySize& size : level.settings().more_sizes) {
            scene["sizes"][index++] = size_json(std::array{size.radius, size.height, size.climb, size.slope});
        }
    }
    for (const std::vector<double>& numbers : request.added_sizes) {
        scene["sizes"].push_back(size_json(numbers));
    }
}

SceneJson rule_json(const TileFlag& flag) {
    SceneJson rule = {{role_keys.at(static_cast<std::size_t>(flag.role)), flag.what}};
    if (flag.role == TileRole::costly) {
        rule["cost"] = flag.cost;
    }
    return rule;
}

void write_rules(SceneJson& scene, const Level& level, const InputRequest& request) {
    std::vector<SceneJson> rules;
    for (const TileFlag& flag : request.tile_rules) {
        if (flag.role == TileRole::ignored && !level.is_tile_map()) {
            scene["bake"]["ignore"].push_back(flag.what);
        } else {
            rules.push_back(rule_json(flag));
        }
    }
    if (!scene.contains("geometry")) {
        return;
    }
    for (SceneJson& entry : scene["geometry"]) {
        if (!entry.contains("tile_map")) {
            continue;
        }
        for (const SceneJson& rule : rules) {
            entry["rules"].push_back(rule);
        }
        if (!request.levels.empty()) {
            entry["levels"] = request.levels;
        }
    }
}

void write_grid_rules(SceneJson& scene, const GridRules& rules) {
    if (rules.diagonals) {
        scene["grid"]["diagonals"] = name_of(*rules.diagonals);
    }
    if (rules.metric) {
        scene["grid"]["metric"] = name_of(*rules.metric);
    }
    if (rules.wrap) {
        scene["grid"]["wrap"] = wrap_name({.wrap_x = (*rules.wrap)[0], .wrap_y = (*rules.wrap)[1]});
    }
}

void write_body(SceneJson& scene, const Level& level, const InputRequest& request) {
    if (request.body.rate) {
        scene["rate"] = *request.body.rate;
    }
    if (level.body() && !request.body.is_given()) {
        return;
    }
    const double rate = value_of(level.make_jump_map(request.body.rate)).def().rate;
    for (const auto& [key, value] : numbers_of(body_for(level, request, rate))) {
        scene["body"][key] = value;
    }
}

SceneJson link_json(const LinkDef& link, double scale) {
    const auto unscaled = [&](Vec3 point) { return SceneJson{point.x / scale, point.y / scale, point.z / scale}; };
    SceneJson entry = {{"from", unscaled(link.from)}, {"to", unscaled(link.to)}, {"two_way", link.two_way}};
    if (link.width > 0) {
        entry["width"] = link.width / scale;
    }
    if (link.across) {
        entry["across"] = point_json(*link.across, Space::y_up);
    }
    for (const auto& [key, value] :
         {std::pair("cost", link.cost), {"snap_range", link.snap_range}, {"max_radius", link.max_radius}}) {
        if (value) {
            entry[key] = *value;
        }
    }
    return entry;
}

/// The scene's own keys are at depth 1. Below them, only what holds a list of entries or rows is spread over lines.
bool is_spread(const SceneJson& value, std::size_t depth) {
    if (value.is_array()) {
        return depth <= 2 && !value.empty() && (value[0].is_object() || value[0].is_string());
    }
    return value.is_object() &&
           (depth == 0 ||
            (depth == 1 && std::ranges::any_of(value, [](const SceneJson& member) { return is_spread(member, 2); })));
}

void append_text(const SceneJson& value, std::size_t depth, std::string& text) {
    if (!is_spread(value, depth)) {
        text += value.dump(-1, ' ', false, SceneJson::error_handler_t::replace);
        return;
    }
    text += value.is_array() ? '[' : '{';
    for (auto member = value.begin(); member != value.end(); ++member) {
        text += member == value.begin() ? "\n" : ",\n";
        text.append(2 * depth + 2, ' ');
        text += value.is_array() ? "" : SceneJson(member.key()).dump() + ": ";
        append_text(*member, depth + 1, text);
    }
    text += '\n';
    text.append(2 * depth, ' ');
    text += value.is_array() ? ']' : '}';
}

}  // namespace

SceneJson wrapping_scene(const Level& level, std::string_view name, MapKind kind) {
    const bool is_flat = level.scene().space() == Space::flat;
    const char* space = is_flat ? "2d" : "3d";
    SceneJson scene = {{"byway", 1}, {"space", kind == MapKind::jump ? "side" : space}};
    if (level.is_y_down()) {
        scene["y_down"] = true;
    }
    if (name.empty()) {
        scene["bake"]["as"] = name_of(kind);
        scene["grid"]["rows"] = rows_of(value_of(level.make_grid()));
    } else {
        scene["geometry"][0][is_flat ? "tile_map" : "model"] = name;
    }
    return scene;
}

void write_flags(SceneJson& scene, const Level& level, MapKind kind, const InputRequest& request) {
    if (kind != level.kind()) {
        scene["bake"]["as"] = name_of(kind);
        // Its ends are places of the other kind of map.
        if (scene.contains("view")) {
            scene["view"].erase("from");
            scene["view"].erase("to");
        }
    }
    write_settings(scene, request, level.scene().space());
    write_sizes(scene, level, request);
    write_rules(scene, level, request);
    write_grid_rules(scene, request.grid);
    if (kind == MapKind::jump) {
        write_body(scene, level, request);
    }
}

void write_generated_links(SceneJson& scene, const NavMesh& mesh) {
    const double scale = scene.contains("bake") ? scene["bake"].value("scale", 1.0) : 1;
    std::vector<LinkId> ids(mesh.links());
    ids.resize(mesh.links(ids));
    for (const LinkId id : ids) {
        if (const std::optional<LinkDef> link = mesh.link(id); link && link->user_data == generated_link) {
            scene["links"].push_back(link_json(*link, scale));
        }
    }
}

std::string text_of(const SceneJson& scene) {
    std::string text;
    append_text(scene, 0, text);
    return text + "\n";
}

}  // namespace byway::cli
