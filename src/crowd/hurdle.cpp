#include "crowd/hurdle.hpp"

#include "core/error.hpp"
#include "mesh/obstacle.hpp"

namespace byway::detail {

Result<> check_hurdle(const ObstacleDef& def) {
    const Vec3 round = {def.radius, def.height, 0};
    if (def.shape > ObstacleShape::polygon || !is_in_range(def.position) || !std::isfinite(def.yaw)) {
        return invalid("an obstacle needs a known shape, and a finite position and yaw");
    }
    if (!is_in_range(def.size) || !is_in_range(round) ||
        std::min({def.size.x, def.size.y, def.size.z, round.x, round.y}) < 0) {
        return invalid("an obstacle's size, radius and height must be finite and not negative");
    }
    if (def.shape == ObstacleShape::polygon && (def.points.size() < 3 || def.points.size() > most_obstacle_points ||
                                                !std::ranges::all_of(def.points, is_in_range))) {
        return invalid("an obstacle's polygon needs from 3 to ", most_obstacle_points, " finite points");
    }
    return {};
}

void Hurdle::define(const ObstacleDef& given) {
    const std::span<const Vec3> corners =
        given.shape == ObstacleShape::polygon ? given.points : std::span<const Vec3>();
    points.assign(corners.begin(), corners.end());
    def = given;
    def.points = {};
    def.paint = std::nullopt;
}

ObstacleDef Hurdle::whole_def() const {
    ObstacleDef whole = def;
    whole.points = points;
    return whole;
}

void Hurdle::show(const World& world, Array<Vec2>& corners, Array<Body>& bodies) {
    const Vec3 middle = world.swapped(def.position);
    const Vec2 moved = plan(middle - world.swapped(last_position));
    still = is_zero(moved) && last_yaw == def.yaw ? still + world.seconds : 0;
    if (world.is_last_part) {
        last_position = def.position;
        last_yaw = def.yaw;
    }
    const double half_height = height_of(def, world.space) / 2;
    Body body = {.at = plan(middle),
                 .velocity = moved * (1 / world.whole_seconds),
                 .wanted = moved * (1 / world.whole_seconds),
                 .radius = def.shape == ObstacleShape::cylinder ? def.radius : 0,
                 .kind = BodyKind::obstacle,
                 .is_firm = true,
                 .is_still = is_still(),
                 .rank = UINT64_MAX,
                 .low = static_cast<float>(middle.z - half_height),
                 .high = static_cast<float>(middle.z + half_height),
                 .layers = UINT32_MAX};
    if (body.radius > 0) {
        bodies.push_back(body);
    }
    find_corners(whole_def(), world.space, corners);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        body.intent = (corners[(i + 1) % corners.size()] - corners[i]) * 0.5;
        body.at = corners[i] + body.intent;
        if (body.is_side()) {
            bodies.push_back(body);
        }
    }
}

}  // namespace byway::detail
