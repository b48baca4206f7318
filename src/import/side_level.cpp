#include "import/side_level.hpp"

#include <algorithm>
#include <array>

#include "import/scene_file.hpp"
#include "import/scene_values.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

/// In the order of JumpRole.
constexpr auto role_names = std::to_array<std::string_view>({"solid", "platform", "ladder", "hazard"});
constexpr auto shape_keys = std::to_array<std::string_view>({"box", "polygon", "circle", "line", "tile_map"});

std::vector<Vec3> box_corners(Vec3 center, Vec3 size, double yaw) {
    const Vec2 along = direction(yaw);
    std::vector<Vec3> corners;
    for (const Vec2 corner : {Vec2{-0.5, -0.5}, Vec2{0.5, -0.5}, Vec2{0.5, 0.5}, Vec2{-0.5, 0.5}}) {
        const Vec2 turned = along * (corner.x * size.x) + left_of(along) * (corner.y * size.y);
        corners.push_back({center.x + turned.x, center.y + turned.y});
    }
    return corners;
}

/// Its sides touch the circle, and one of them is on top.
std::vector<Vec3> circle_corners(Vec3 center, double radius) {
    constexpr int sides = 16;
    const double reach = radius / direction(180.0 / sides).x;
    std::vector<Vec3> corners;
    for (int i = 0; i < sides; ++i) {
        const Vec2 out = direction(360.0 * (i + 0.5) / sides) * reach;
        corners.push_back({center.x + out.x, center.y + out.y});
    }
    return corners;
}

std::vector<Vec3> read_corners(const Json& entry, std::string_view key) {
    const Json value = entry.at(key);
    const std::optional<Json> yaw = entry.find("yaw");
    if (yaw && key != "box") {
        yaw->refuse("in a side scene only a box has a yaw");
    }
    if (key == "polygon") {
        return read_polygon(value, Space::flat);
    }
    if (key == "circle") {
        const Circle circle = read_circle(value);
        return circle_corners(circle.center, circle.radius);
    }
    if (key == "line") {
        std::vector<Vec3> points;
        std::ranges::transform(value.items(), std::back_inserter(points),
                               [](const Json& it) { return read_point(it, Space::flat); });
        if (points.size() < 2) {
            value.refuse("needs at least 2 points, but has ", points.size());
        }
        return points;
    }
    const CenteredBox box = read_box(value, Space::flat);
    if (yaw) {
        return box_corners(box.center, box.size, yaw->number());
    }
    // From the file's own numbers, so that floors are exactly where it says.
    const Vec3 low = read_point(value.item(0), Space::flat);
    const Vec3 high = read_point(value.item(1), Space::flat);
    return {low, {high.x, low.y}, high, {low.x, high.y}};
}

void read_shape(const Json& entry, std::size_t index, SceneContext& context, LevelData& level, SideLevel& side) {
    const bool is_map = entry.is_object() && entry.find("tile_map");
    entry.allow_keys(
        is_map ? std::span<const std::string_view>(
                     std::to_array<std::string_view>({"tile_map", "rules", "levels", "position", "scale"}))
               : std::to_array<std::string_view>({"box", "polygon", "circle", "line", "role", "yaw", "position"}));
    const std::optional<Json> position = entry.find("position");
    const Vec3 offset = position ? read_point(*position, Space::flat) : Vec3();
    if (is_map) {
        // The map's y runs down, and the scene's up unless it says otherwise.
        const double scale = length_at(entry, "scale").value_or(1) * context.scale;
        add_side_shapes(read_scene_tile_map(entry, context, level), {scale, side.y_down ? scale : -scale},
                        plan(offset) * context.scale, side);
        return;
    }
    const std::string_view key = shape_keys[shape_of(entry, shape_keys)];
    SideShape shape = {
        .points = read_corners(entry, key), .is_closed = key != "line", .place = place_of("geometry", index, "")};
    if (const std::optional<Json> role = entry.find("role")) {
        shape.role = static_cast<JumpRole>(role->choice(role_names));
    }
    for (Vec3& point : shape.points) {
        point = (point + offset) * context.scale;
    }
    side.shapes.push_back(std::move(shape));
}

JumpBody read_body(const Json& entry) {
    using Number = std::pair<std::string_view, double JumpBody::*>;
    using Choice = std::pair<std::string_view, std::optional<double> JumpBody::*>;
    constexpr auto numbers = std::to_array<Number>({{"width", &JumpBody::width},
                                                    {"height", &JumpBody::height},
                                                    {"run_speed", &JumpBody::run_speed},
                                                    {"jump_speed", &JumpBody::jump_speed},
                                                    {"gravity", &JumpBody::gravity},
                                                    {"max_slope", &JumpBody::max_slope},
                                                    {"step_height", &JumpBody::step_height}});
    constexpr auto choices = std::to_array<Choice>({{"ground_acceleration", &JumpBody::ground_acceleration},
                                                    {"air_acceleration", &JumpBody::air_acceleration},
                                                    {"terminal_speed", &JumpBody::terminal_speed},
                                                    {"released_speed", &JumpBody::released_speed},
                                                    {"air_jump_speed", &JumpBody::air_jump_speed},
                                                    {"climb_speed", &JumpBody::climb_speed},
                                                    {"margin", &JumpBody::margin},
                                                    {"max_fall", &JumpBody::max_fall}});
    std::vector<std::string_view> keys = {"air_jumps"};
    std::ranges::transform(numbers, std::back_inserter(keys), &Number::first);
    std::ranges::transform(choices, std::back_inserter(keys), &Choice::first);
    entry.allow_keys(keys);
    JumpBody body = {.air_jumps = static_cast<int>(std::min<std::uint64_t>(entry.whole_at("air_jumps", 0), INT32_MAX))};
    for (const auto& [key, field] : numbers) {
        body.*field = amount_at(entry, key).value_or(body.*field);
    }
    for (const auto& [key, field] : choices) {
        body.*field = amount_at(entry, key);
    }
    return body;
}

/// The readers of these lists are those of every scene, and take keys that mean nothing here.
void check_keys(const Json& root) {
    for (const std::string_view key : {"sizes", "areas", "graph", "grid"}) {
        if (const std::optional<Json> value = root.find(key)) {
            value->refuse("it means nothing in a side scene");
        }
    }
    const auto allow = [&](std::string_view list, std::initializer_list<std::string_view> keys) {
        for (const Json& entry : root.items_at(list)) {
            entry.allow_keys({keys.begin(), keys.size()});
        }
    };
    allow("agents", {"name", "position", "goal", "follow", "within"});
    allow("links", {"name", "from", "to", "two_way", "cost"});
    allow("obstacles", {"name", "box", "circle", "polygon", "position", "yaw"});
    allow("script", {"at", "add", "remove", "move", "to", "by", "yaw", "agent", "goal", "follow", "within"});
    if (const std::optional<Json> bake = root.find("bake")) {
        bake->allow_keys(std::to_array<std::string_view>({"scale", "threads", "as"}));
    }
}

JumpRole role_of(TileRole role) {
    switch (role) {
        case TileRole::platform:
            return JumpRole::platform;
        case TileRole::ladder:
            return JumpRole::ladder;
        case TileRole::hazard:
            return JumpRole::hazard;
        default:
            return JumpRole::solid;
    }
}

}  // namespace

void add_side_shapes(const MapShapes& map, Vec2 scale, Vec2 offset, SideLevel& side) {
    if (map.grid_lattice.shape != CellShape::square) {
        fail(ErrorCode::invalid_argument, "only an orthogonal map can be seen from the side");
    }
    side.tile_size = map.grid_lattice.size.x * scale.x;
    for (const MapShape& shape : map.shapes) {
        const ShapeSource& source = map.sources[shape.source];
        const auto add = [&](std::span<const Vec2> points) {
            SideShape& added = side.shapes.emplace_back(role_of(source.role));
            added.is_closed = shape.form != MapShape::Form::polyline && points.size() > 2;
            added.place = join("layer ", in_quotes(source.layer));
            for (const Vec2 point : points) {
                added.points.push_back({point.x * scale.x + offset.x, point.y * scale.y + offset.y});
            }
        };
        // A ladder is climbed along its middle, so those that stand side by side are kept apart.
        if (source.role == TileRole::ladder && shape.form == MapShape::Form::box) {
            for (std::int32_t x = 0; x < shape.cells.width; ++x) {
                add(map.lattices[shape.lattice].outline({shape.cells.x + x, shape.cells.y, 1, shape.cells.height}));
            }
        } else if (shape.points.size() > 1) {
            add(shape.points);
        }
    }
}

void read_side_scene(const Json& root, SceneContext& context, LevelData& level) {
    check_keys(root);
    const std::optional<Json> y_down = root.find("y_down");
    SideLevel side = {.y_down = y_down && y_down->boolean()};
    if (const std::optional<Json> body = root.find("body")) {
        side.body = read_body(*body);
    }
    const std::vector<Json> geometry = root.at("geometry").items();
    for (std::size_t i = 0; i < geometry.size(); ++i) {
        read_shape(geometry[i], i, context, level, side);
    }
    level.side = std::move(side);
}

SideShape side_shape_of(const LevelObstacle& obstacle) {
    const ObstacleDef& def = obstacle.def;
    SideShape shape = {.place =
                           obstacle.name.empty() ? "an obstacle" : join("the obstacle ", in_quotes(obstacle.name))};
    if (def.shape != ObstacleShape::polygon) {
        shape.points = def.shape == ObstacleShape::box ? box_corners(def.position, def.size, def.yaw)
                                                       : circle_corners(def.position, def.radius);
    }
    const Vec2 along = direction(def.yaw);
    for (const Vec3 point : obstacle.points) {
        const Vec2 turned = along * point.x + left_of(along) * point.y;
        shape.points.push_back({def.position.x + turned.x, def.position.y + turned.y});
    }
    return shape;
}

Result<JumpMap> make_jump_map(const LevelData& level, double rate, std::vector<JumpShapeId>& obstacles) {
    const auto blame = [&](std::string_view place, const Error& error) {
        return failure(error.code(), level.file_name, ": ", place, place.empty() ? "" : ": ", error.message());
    };
    if (!level.side) {
        return invalid(level.file_name,
                       ": a jump map is made from a 'side' scene, or a tile map that is seen from the side");
    }
    Result<JumpMap> map = JumpMap::create({.rate = rate, .y_down = level.side->y_down});
    if (!map) {
        return blame("", map.error());
    }
    for (const SideShape& shape : level.side->shapes) {
        if (const Result<JumpShapeId> added = map->add_shape(shape.def()); !added) {
            return blame(shape.place, added.error());
        }
    }
    for (const LevelObstacle& obstacle : level.obstacles) {
        const SideShape shape = side_shape_of(obstacle);
        const Result<JumpShapeId> added = map->add_shape(shape.def());
        if (!added) {
            return blame(shape.place, added.error());
        }
        obstacles.push_back(*added);
    }
    for (std::size_t i = 0; i < level.links.size(); ++i) {
        const auto& [name, def] = level.links[i];
        const double seconds =
            def.cost.value_or(length(def.to - def.from) / level.side->body.value_or(JumpBody()).run_speed);
        const Result<LinkId> added =
            map->add_link({.from = def.from, .to = def.to, .seconds = seconds, .two_way = def.two_way, .user_data = i});
        if (!added) {
            return blame(place_of("links", i, name), added.error());
        }
    }
    return map;
}

}  // namespace byway::detail
