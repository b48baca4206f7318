#include <nlohmann/json.hpp>

#include "body.hpp"
#include "cells.hpp"
#include "report.hpp"

namespace byway::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Layer names come from files in any encoding, and must not stop the report.
std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json json_of(Vec3 point, Space space) {
    return space == Space::flat ? Json::array({point.x, point.y}) : Json::array({point.x, point.y, point.z});
}

Json json_of(const Bounds& box, Space space) { return Json::array({json_of(box.min, space), json_of(box.max, space)}); }

Json json_of(Cell cell) { return Json::array({cell.x, cell.y}); }

Json json_of(std::span<const Vec3> points, Space space) {
    Json json = Json::array();
    for (const Vec3 point : points) {
        json.push_back(json_of(point, space));
    }
    return json;
}

/// What the figures of every kind of map start with.
Json heading_of(MapKind kind, Space space, std::uint64_t triangles, const Bounds& bounds) {
    Json json;
    json["kind"] = name_of(kind);
    json["space"] = space == Space::flat ? "2d" : "3d";
    json["triangles"] = space == Space::flat ? 0 : triangles;
    json["bounds"] = json_of(bounds, space);
    return json;
}

Json settings_of(const Input& input) {
    const BakeSettings settings = input.settings();
    const bool is_flat = input.space() == Space::flat;
    Json json;
    for (const NumberSetting& setting : number_settings) {
        if (!is_flat || !setting.is_about_height) {
            json[setting.key] = setting.field.get(settings);
        }
    }
    if (!is_flat) {
        json["up"] = input.space() == Space::z_up ? "z" : "y";
        json["two_sided"] = settings.two_sided;
    }
    if (settings.volume) {
        json["volume"] = json_of(corners_of(*settings.volume), input.space());
    }
    return json;
}

Json sizes_of(const NavMesh& mesh) {
    Json sizes = Json::array();
    for (int i = 0; i < mesh.size_count(); ++i) {
        const BodySize body = mesh.size(i);
        Json json;
        json["radius"] = body.radius;
        if (mesh.space() != Space::flat) {
            json["height"] = body.height;
            json["climb"] = body.climb;
            json["slope"] = body.slope;
        }
        json["walkable_area"] = mesh.info(i).walkable_area;
        sizes.push_back(std::move(json));
    }
    return sizes;
}

Json areas_of(const NavMesh& mesh) {
    Json json = Json::object();
    for (int i = 0; i < mesh.named_area_count(); ++i) {
        const AreaInfo area = mesh.area(static_cast<Area>(i));
        json[std::string(area.name)] = area.cost;
    }
    return json;
}

Json figures_of(const Input& input) {
    const MeshInfo info = input.mesh.info(input.size);
    Json json = heading_of(MapKind::mesh, input.space(), info.triangles, info.bounds);
    json["tiles"] = info.tiles;
    json["polygons"] = info.polygons;
    json["wall_edges"] = info.wall_edges;
    json["islands"] = info.islands;
    json["walkable_area"] = info.walkable_area;
    json["obstacles"] = info.obstacles;
    json["links"] = info.links;
    json["memory_bytes"] = info.bytes;
    json["hash"] = hash_text(input.mesh.hash());
    json["settings"] = settings_of(input);
    json["sizes"] = sizes_of(input.mesh);
    return json;
}

Json figures_of(const GridInput& input) {
    const GridDef def = input.grid.def();
    const GridInfo info = input.grid.info();
    // A cell has the area of one column by one row, or half that as a diamond.
    const bool is_diamond = def.shape == CellShape::isometric_right || def.shape == CellShape::isometric_down;
    const double cell_area = def.cell_width * def.cell_height / (is_diamond ? 2 : 1);
    Json json = heading_of(MapKind::grid, def.space, 0, bounds_of(input.grid, def.region));
    json["polygons"] = 0;
    json["walkable_area"] = cell_area * static_cast<double>(info.cells - info.solid_cells);
    json["first_cell"] = json_of(Cell{def.region.x, def.region.y});
    json["width"] = def.region.width;
    json["height"] = def.region.height;
    json["cells"] = info.cells;
    json["solid_cells"] = info.solid_cells;
    json["weighted_cells"] = info.weighted_cells;
    json["walls"] = info.walls;
    json["islands"] = info.islands;
    json["memory_bytes"] = info.bytes + info.island_bytes;
    json["hash"] = hash_text(input.grid.hash());
    Json& settings = json["settings"];
    settings["shape"] = name_of(def.shape);
    settings["cell_size"] = Json::array({def.cell_width, def.cell_height});
    if (!is_hexagonal(def)) {
        settings["diagonals"] = name_of(def.diagonals);
        settings["metric"] = name_of(def.step_metric);
    }
    settings["wrap"] = wrap_name(def);
    return json;
}

Json figures_of(const GraphInput& input) {
    const GraphInfo info = input.graph.info();
    Json json = heading_of(MapKind::graph, input.graph.space(), 0, info.bounds);
    json["polygons"] = 0;
    json["walkable_area"] = 0;
    json["points"] = info.points;
    json["disabled_points"] = info.disabled_points;
    json["connections"] = info.connections;
    json["one_way_connections"] = info.one_way_connections;
    json["islands"] = info.islands;
    json["memory_bytes"] = info.bytes;
    json["hash"] = hash_text(input.graph.hash());
    return json;
}

Json figures_of(const JumpMapInput& input) {
    const JumpInfo info = input.map.info();
    Json json = heading_of(MapKind::jump, Space::flat, 0, info.bounds);
    json["space"] = "side";
    json["polygons"] = 0;
    json["walkable_area"] = 0;
    json["shapes"] = info.shapes;
    json["spans"] = info.spans;
    json["floors"] = info.floors;
    json["links"] = info.links;
    json["custom_links"] = info.custom_links;
    json["highest_ledge"] = input.map.highest_ledge();
    json["widest_gap"] = input.map.widest_gap(0).value_or(0);
    json["memory_bytes"] = info.bytes;
    json["hash"] = hash_text(input.map.hash());
    json["rate"] = input.map.def().rate;
    json["y_down"] = input.map.def().y_down;
    for (const auto& [key, value] : numbers_of(input.map.body().value_or(JumpBody()))) {
        json["body"][key] = value;
    }
    return json;
}

template <typename AnyInput>
std::string bake_line(const AnyInput& input, std::size_t file_bytes) {
    Json json = figures_of(input);
    json["file_bytes"] = file_bytes;
    json["seconds"] = input.bake_seconds;
    return line_of(json);
}

void add_tile_parts(Json& json, const std::optional<Level>& level) {
    if (tile_entries(level).empty()) {
        return;
    }
    Json parts = Json::array();
    for (const TileEntry& entry : tile_entries(level)) {
        Json& part = parts.emplace_back();
        part["what"] = entry.what;
        part["layer"] = entry.layer;
        part["holds"] = name_of(entry.kind);
        if (entry.value != 0) {
            part["value"] = entry.value;
        }
        part["count"] = entry.count;
        part["role"] = name_of(entry.role);
        part["guessed"] = entry.guessed;
        if (entry.role == TileRole::costly) {
            part["cost"] = entry.cost;
        }
    }
    json["levels"] = level_names(level);
    json["parts"] = std::move(parts);
}

Json answer_of(const Path& path, const Measures& measures, Json corners) {
    Json json;
    json["status"] = name(path.status());
    if (path.reason() != PathReason::none) {
        json["reason"] = name(path.reason());
        json["message"] = describe(path.reason());
    }
    json["length"] = measures.length;
    json["cost"] = path.cost();
    json["shortest"] = path.is_shortest();
    json["start_moved"] = measures.start_moved;
    json["goal_moved"] = measures.goal_moved;
    json["expansions"] = path.expansions();
    json["corners"] = std::move(corners);
    json["links"] = Json::array();
    for (const PathLink& link : path.links()) {
        json["links"].push_back(link.landing);
    }
    return json;
}

Json cause_of(const Explanation& found, Space space) {
    Json json;
    json["cause"] = name(found.cause);
    json["message"] = found.message();
    if (found.cause != Cause::missing_point) {
        json["position"] = json_of(found.position, space);
    }
    if (found.measured) {
        json["measured"] = *found.measured;
    }
    if (found.needed) {
        json["needed"] = *found.needed;
    }
    return json;
}

Json cause_of(const Explanation& found, const Grid& grid) {
    Json json = cause_of(found, grid.def().space);
    json["cell"] = json_of(found.cell);
    if (found.to_cell != found.cell) {
        json["to_cell"] = json_of(found.to_cell);
    }
    return json;
}

Json cause_of(const Explanation& found, const Graph& graph) {
    Json json = cause_of(found, graph.space());
    json["id"] = found.point;
    if (found.to_point != found.point) {
        json["to_id"] = found.to_point;
    }
    return json;
}

template <typename GridOrGraph>
std::string barriers_line(const Explanation& found, Barriers barriers, const GridOrGraph& map) {
    Json json = cause_of(found, map);
    json["barriers"] = Json::array();
    for (const Explanation& barrier : barriers) {
        json["barriers"].push_back(cause_of(barrier, map));
    }
    return line_of(json);
}

}  // namespace

std::string info_json(const Input& input) {
    Json json = figures_of(input);
    json["areas"] = areas_of(input.mesh);
    json["layers"] = input.level ? layer_names(input.level->scene()) : std::vector<std::string>();
    add_tile_parts(json, input.level);
    return line_of(json);
}

std::string info_json(const GridInput& input) {
    Json json = figures_of(input);
    add_tile_parts(json, input.level);
    return line_of(json);
}

std::string info_json(const GraphInput& input) { return line_of(figures_of(input)); }

std::string info_json(const JumpMapInput& input) {
    Json json = figures_of(input);
    add_tile_parts(json, input.level);
    return line_of(json);
}

std::string bake_json(const JumpMapInput& input, std::size_t file_bytes) { return bake_line(input, file_bytes); }
std::string bake_json(const Input& input, std::size_t file_bytes) { return bake_line(input, file_bytes); }
std::string bake_json(const GridInput& input, std::size_t file_bytes) { return bake_line(input, file_bytes); }
std::string bake_json(const GraphInput& input, std::size_t file_bytes) { return bake_line(input, file_bytes); }

std::string path_json(const Path& path, Space space) {
    return line_of(answer_of(path, measures_of(path), json_of(path.corners(), space)));
}

std::string path_json(const Path& path, const Grid& grid) {
    Json cells = Json::array();
    for (const Cell cell : path.cells()) {
        cells.push_back(json_of(cell));
    }
    Json json = answer_of(path, {.length = length_in_cells(path, grid)}, std::move(cells));
    json["positions"] = json_of(path.corners(), grid.def().space);
    return line_of(json);
}

std::string graph_path_json(const Path& path, const Measures& measures, Space space) {
    Json json = answer_of(path, measures, json_of(path.corners(), space));
    json["ids"] = std::vector(path.point_ids().begin(), path.point_ids().end());
    return line_of(json);
}

std::string jump_path_json(const Path& path) {
    Json json = answer_of(path, measures_of(path), json_of(path.corners(), Space::flat));
    json["legs"] = Json::array();
    for (const Leg leg : path.legs()) {
        json["legs"].push_back(name(leg));
    }
    return line_of(json);
}

std::string why_json(const Explanation& found, Space space) { return line_of(cause_of(found, space)); }

std::string why_json(const Explanation& found, const Input& input) {
    Json json = cause_of(found, input.space());
    if (found.cause == Cause::excluded_area) {
        json["area"] = input.mesh.area(found.area).name;
    }
    if (const std::optional<ObstacleDef> obstacle = input.mesh.obstacle(found.obstacle)) {
        json["obstacle"] = obstacle->user_data;
    }
    if (const std::optional<LinkDef> link = input.mesh.link(found.link); link && link->user_data != generated_link) {
        json["link"] = link->user_data;
    }
    if (const std::string_view culprit = culprit_name(found, input); !culprit.empty()) {
        json["name"] = culprit;
    }
    return line_of(json);
}

std::string why_json(const Explanation& found, Barriers barriers, const Grid& grid) {
    return barriers_line(found, barriers, grid);
}

std::string why_json(const Explanation& found, Barriers barriers, const Graph& graph) {
    return barriers_line(found, barriers, graph);
}

std::string sim_json(const RunSummary& run) {
    Json json;
    json["steps"] = run.steps;
    json["rate"] = run.rate;
    json["agents"] = run.agents;
    for (const Travel travel : all_travels) {
        json[std::string(name(travel))] = run.count(travel);
    }
    json["removed"] = run.removed;
    json["hash"] = run.hash;
    json["seconds"] = run.stepping_seconds;
    return line_of(json);
}

}  // namespace byway::cli
