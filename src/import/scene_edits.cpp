// The obstacles and links of a scene file.
#include <array>

#include "core/math.hpp"
#include "import/scene_file.hpp"
#include "import/scene_values.hpp"

namespace byway::detail {
namespace {

/// In the order of `ObstacleShape`.
constexpr auto flat_shapes = std::to_array<std::string_view>({"box", "circle", "polygon"});
constexpr auto solid_shapes = std::to_array<std::string_view>({"box", "cylinder", "polygon"});

constexpr auto link_keys = std::to_array<std::string_view>(
    {"name", "from", "to", "two_way", "cost", "area", "width", "across", "enabled", "snap_range", "max_radius"});

void check_obstacle_keys(const Json& entry, Space space) {
    if (space != Space::flat && entry.find("circle")) {
        entry.refuse("a circle is a shape of 2D scenes; in 3D use 'cylinder'");
    }
    const auto& shapes = space == Space::flat ? flat_shapes : solid_shapes;
    std::vector<std::string_view> keys = {"name", "position", "yaw", "paint"};
    keys.insert(keys.end(), shapes.begin(), shapes.end());
    if (space != Space::flat && entry.find("polygon")) {
        keys.emplace_back("heights");
    }
    entry.allow_keys(keys);
}

void read_round_shape(const Json& entry, Space space, ObstacleDef& def) {
    if (space == Space::flat) {
        const Circle circle = read_circle(entry.at("circle"));
        def.position = circle.center;
        def.radius = circle.radius;
        return;
    }
    const Json cylinder = entry.at("cylinder");
    cylinder.allow_keys(std::to_array<std::string_view>({"radius", "height"}));
    def.radius = read_length(cylinder.at("radius"));
    def.height = read_length(cylinder.at("height"));
}

void read_heights(const Json& heights, Space space, ObstacleDef& def) {
    const auto [bottom, top] = heights.numbers<2>();
    if (bottom >= top) {
        heights.refuse("expected [bottom, top], but ", bottom, " is not below ", top);
    }
    def.position = swap_up({0, 0, (bottom + top) / 2}, space);
    def.height = top - bottom;
}

LevelObstacle read_obstacle_shape(const Json& entry, Space space) {
    LevelObstacle obstacle;
    ObstacleDef& def = obstacle.def;
    def.shape = static_cast<ObstacleShape>(shape_of(entry, space == Space::flat ? flat_shapes : solid_shapes));
    if (def.shape == ObstacleShape::box) {
        const CenteredBox box = read_box(entry.at("box"), space);
        def.position = box.center;
        def.size = {box.size.x, box.size.y, space == Space::flat ? 1 : box.size.z};
    } else if (def.shape == ObstacleShape::cylinder) {
        read_round_shape(entry, space, def);
    } else {
        obstacle.points = read_polygon(entry.at("polygon"), space);
        if (space != Space::flat) {
            read_heights(entry.at("heights"), space, def);
        }
    }
    return obstacle;
}

void scale_obstacle(LevelObstacle& obstacle, double scale) {
    obstacle.def.position = obstacle.def.position * scale;
    if (obstacle.def.shape == ObstacleShape::box) {
        obstacle.def.size = obstacle.def.size * scale;
    } else {
        obstacle.def.radius *= scale;
        obstacle.def.height *= scale;
    }
    for (Vec3& point : obstacle.points) {
        point = point * scale;
    }
}

LevelLink read_link(const Json& entry, const SceneContext& context, Space space) {
    entry.allow_keys(link_keys);
    LinkDef def = {.from = read_point(entry.at("from"), space) * context.scale,
                   .to = read_point(entry.at("to"), space) * context.scale,
                   .cost = amount_at(entry, "cost"),
                   .width = amount_at(entry, "width").value_or(0) * context.scale,
                   .snap_range = amount_at(entry, "snap_range"),
                   .max_radius = amount_at(entry, "max_radius")};
    if (const std::optional<Json> value = entry.find("two_way")) {
        def.two_way = value->boolean();
    }
    if (const std::optional<Json> value = entry.find("enabled")) {
        def.enabled = value->boolean();
    }
    if (const std::optional<Json> value = entry.find("area")) {
        def.area = read_area(*value, context.area_names);
    }
    if (const std::optional<Json> value = entry.find("across")) {
        def.across = read_point(*value, space);
    }
    return {std::string(entry.text_at("name")), def};
}

}  // namespace

LevelObstacle read_obstacle(const Json& entry, const SceneContext& context, Space space) {
    check_obstacle_keys(entry, space);
    LevelObstacle obstacle = read_obstacle_shape(entry, space);
    obstacle.name = entry.text_at("name");
    if (const std::optional<Json> value = entry.find("position")) {
        obstacle.def.position = obstacle.def.position + read_point(*value, space);
    }
    if (const std::optional<Json> value = entry.find("yaw")) {
        obstacle.def.yaw = value->number();
    }
    if (const std::optional<Json> value = entry.find("paint")) {
        obstacle.def.paint = read_area(*value, context.area_names);
    }
    scale_obstacle(obstacle, context.scale);
    return obstacle;
}

void add_obstacles(std::span<const Json> entries, const SceneContext& context, LevelData& level) {
    for (const Json& entry : entries) {
        level.obstacles.push_back(read_obstacle(entry, context, level.scene.space()));
    }
}

void add_links(std::span<const Json> entries, const SceneContext& context, LevelData& level) {
    for (const Json& entry : entries) {
        level.links.push_back(read_link(entry, context, level.scene.space()));
    }
}

}  // namespace byway::detail
