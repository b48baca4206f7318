#include <nlohmann/json.hpp>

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
    for (int i = 0; i < mesh.named_areas(); ++i) {
        const AreaInfo area = mesh.area(static_cast<Area>(i));
        json[std::string(area.name)] = area.cost;
    }
    return json;
}

Json figures_of(const Input& input) {
    const MeshInfo info = input.mesh.info(input.size);
    Json json;
    json["space"] = input.space() == Space::flat ? "2d" : "3d";
    json["triangles"] = input.space() == Space::flat ? 0 : info.triangles;
    json["bounds"] = json_of(info.bounds, input.space());
    json["tiles"] = info.tiles;
    json["polygons"] = info.polygons;
    json["wall_edges"] = info.wall_edges;
    json["islands"] = info.islands;
    json["walkable_area"] = info.walkable_area;
    json["obstacles"] = info.obstacles;
    json["links"] = info.links;
    json["memory_bytes"] = info.bytes;
    json["hash"] = hash_text(input.mesh);
    json["settings"] = settings_of(input);
    json["sizes"] = sizes_of(input.mesh);
    return json;
}

}  // namespace

std::string info_json(const Input& input) {
    Json json = figures_of(input);
    json["areas"] = areas_of(input.mesh);
    json["layers"] = input.level ? layer_names(input.level->scene()) : std::vector<std::string>();
    return line_of(json);
}

std::string bake_json(const Input& input, std::size_t file_bytes) {
    Json json = figures_of(input);
    json["file_bytes"] = file_bytes;
    json["seconds"] = input.bake_seconds;
    return line_of(json);
}

std::string path_json(const Path& path, Space space) {
    Json json;
    json["status"] = name(path.status());
    if (path.reason() != PathReason::none) {
        json["reason"] = name(path.reason());
        json["message"] = describe(path.reason());
    }
    json["length"] = path.length();
    json["cost"] = path.cost();
    json["shortest"] = path.is_shortest();
    json["start_moved"] = path.start_moved();
    json["goal_moved"] = path.goal_moved();
    json["expansions"] = path.expansions();
    Json corners = Json::array();
    for (const Vec3 corner : path.corners()) {
        corners.push_back(json_of(corner, space));
    }
    json["corners"] = std::move(corners);
    json["links"] = Json::array();
    for (const PathLink& link : path.links()) {
        json["links"].push_back(link.landing);
    }
    return line_of(json);
}

std::string why_json(const Explanation& found, const Input& input) {
    Json json;
    json["cause"] = name(found.cause);
    json["message"] = found.message();
    json["position"] = json_of(found.position, input.space());
    if (found.measured) {
        json["measured"] = *found.measured;
    }
    if (found.needed) {
        json["needed"] = *found.needed;
    }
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
