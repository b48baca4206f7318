#include <nlohmann/json.hpp>

#include "report.hpp"

namespace byway::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Layer names come from files in any encoding, and must not stop the report.
std::string line_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

Json json_of(Vec3 point) { return Json::array({point.x, point.y, point.z}); }

Json settings_of(const NavMesh& mesh) {
    const BakeSettings settings = mesh.settings();
    Json json;
    for (const NumberSetting& setting : number_settings) {
        json[setting.key] = settings.*setting.field;
    }
    json["up"] = mesh.space() == Space::z_up ? "z" : "y";
    json["two_sided"] = settings.two_sided;
    if (settings.volume) {
        const Bounds box = corners_of(*settings.volume);
        json["volume"] = Json::array({json_of(box.min), json_of(box.max)});
    }
    return json;
}

Json areas_of(const NavMesh& mesh) {
    Json json = Json::object();
    for (int i = 0; i < mesh.named_areas(); ++i) {
        const AreaInfo area = mesh.area(static_cast<Area>(i));
        json[std::string(area.name)] = area.cost;
    }
    return json;
}

Json figures_of(const NavMesh& mesh) {
    const MeshInfo info = mesh.info();
    Json json;
    json["triangles"] = info.triangles;
    json["bounds"] = Json::array({json_of(info.bounds.min), json_of(info.bounds.max)});
    json["tiles"] = info.tiles;
    json["polygons"] = info.polygons;
    json["wall_edges"] = info.wall_edges;
    json["islands"] = info.islands;
    json["walkable_area"] = info.walkable_area;
    json["memory_bytes"] = info.bytes;
    json["hash"] = hash_text(mesh);
    json["settings"] = settings_of(mesh);
    return json;
}

}  // namespace

std::string info_json(const Input& input) {
    Json json = figures_of(input.mesh);
    json["areas"] = areas_of(input.mesh);
    json["layers"] = input.scene ? layer_names(*input.scene) : std::vector<std::string>();
    return line_of(json);
}

std::string bake_json(const Input& input, std::size_t file_bytes) {
    Json json = figures_of(input.mesh);
    json["file_bytes"] = file_bytes;
    json["seconds"] = input.bake_seconds;
    return line_of(json);
}

std::string path_json(const Path& path) {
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
        corners.push_back(json_of(corner));
    }
    json["corners"] = std::move(corners);
    json["links"] = std::vector(path.link_landings().begin(), path.link_landings().end());
    return line_of(json);
}

}  // namespace byway::cli
