#include "mesh/obstacle.hpp"

#include "core/error.hpp"

namespace byway::detail {
namespace {

/// A cylinder's outline may stick out by this share of its grown radius, or by as much as any rounded corner.
constexpr double cylinder_bulge = 0.02;

bool is_length(double value) { return std::isfinite(value) && value >= 0; }

bool touch(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto overlap = [&](double Vec2::* axis) {
        return std::max(std::min(a.*axis, b.*axis), std::min(c.*axis, d.*axis)) <=
               std::min(std::max(a.*axis, b.*axis), std::max(c.*axis, d.*axis));
    };
    return overlap(&Vec2::x) && overlap(&Vec2::y) && cross(b - a, c - a) * cross(b - a, d - a) <= 0 &&
           cross(d - c, a - c) * cross(d - c, b - c) <= 0;
}

/// Whether two edges meet that do not follow one another.
bool crosses_itself(Array<Vec2> ring) {
    ring.push_back(ring.front());
    ring.erase(std::ranges::unique(ring).begin(), ring.end());
    for (std::size_t i = 2; i + 1 < ring.size(); ++i) {
        for (std::size_t j = i + 2 == ring.size() ? 1 : 0; j + 1 < i; ++j) {
            if (touch(ring[i], ring[i + 1], ring[j], ring[j + 1])) {
                return true;
            }
        }
    }
    return false;
}

Result<> check(const ObstacleDef& def, const MeshHeader& header) {
    const bool is_box = def.shape == ObstacleShape::box;
    const Vec3 size = is_box ? swap_up(def.size, header.space) : Vec3{def.radius, def.radius, def.height};
    if (def.shape > ObstacleShape::polygon || !is_finite(def.position) || !std::isfinite(def.yaw)) {
        return invalid("an obstacle needs a known shape, and a finite position and yaw");
    }
    if (!is_length(size.x) || !is_length(size.y)) {
        return invalid("an obstacle's size and radius must be finite and not negative");
    }
    if (header.space != Space::flat && (!is_length(size.z) || (size.z == 0 && !def.paint))) {
        return invalid("an obstacle's height must be finite and above 0, but is ", size.z);
    }
    if (def.paint && *def.paint >= header.areas.size()) {
        return invalid("an obstacle paints area ", *def.paint, ", which has not been defined");
    }
    if (def.shape == ObstacleShape::polygon && (def.points.size() < 3 || def.points.size() > most_obstacle_points ||
                                                !std::ranges::all_of(def.points, is_finite))) {
        return invalid("an obstacle's polygon needs from 3 to ", most_obstacle_points, " finite points");
    }
    return {};
}

}  // namespace

Result<> check_shape_is_meant(const ObstacleDef& def, const ObstacleDef& before) {
    const auto has_other_size = [&](const ObstacleDef& other) { return def.size != other.size; };
    const auto has_other_round = [&](const ObstacleDef& other) {
        return def.radius != other.radius || def.height != other.height;
    };
    const bool has_size = has_other_size({});
    const bool is_round = has_other_round({});
    const bool has_new_points = !def.points.empty() && before.shape != ObstacleShape::polygon;
    if (def.shape == ObstacleShape::box && !has_size && ((is_round && has_other_round(before)) || has_new_points)) {
        return invalid("an obstacle has a radius, a height or points, but its shape is box, which uses only size");
    }
    if (def.shape == ObstacleShape::cylinder && !is_round && ((has_size && has_other_size(before)) || has_new_points)) {
        return invalid("an obstacle has a size or points, but its shape is cylinder, which uses radius and height");
    }
    return {};
}

void find_corners(const ObstacleDef& def, Space space, Array<Vec2>& corners) {
    corners.clear();
    if (def.shape == ObstacleShape::box) {
        const Vec2 half = plan(swap_up(def.size, space)) * 0.5;
        corners.assign({{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}});
    } else if (def.shape == ObstacleShape::polygon) {
        double twice_area = 0;
        for (const Vec3 point : def.points) {
            corners.push_back(plan(swap_up(point, space)));
            twice_area += corners.size() > 2 ? cross(corners.end()[-2] - corners[0], corners.back() - corners[0]) : 0;
        }
        if (twice_area < 0) {
            std::ranges::reverse(corners);
        }
    }
    const Vec2 turn = direction(def.yaw);
    for (Vec2& corner : corners) {
        corner = plan(swap_up(def.position, space)) + turn * corner.x + left_of(turn) * corner.y;
    }
}

double height_of(const ObstacleDef& def, Space space) {
    if (space == Space::flat) {
        return infinity;
    }
    return def.shape == ObstacleShape::box ? swap_up(def.size, space).z : def.height;
}

Result<std::shared_ptr<const Obstacle>> Obstacle::make(const ObstacleDef& def, std::uint32_t generation,
                                                       const MeshHeader& header) {
    if (const Result<> checked = check(def, header); !checked) {
        return checked.error();
    }
    const auto made = share<Obstacle>();
    if (def.shape == ObstacleShape::polygon) {
        made->points.assign(def.points.begin(), def.points.end());
    }
    made->def = def;
    made->def.points = made->points;
    made->generation = generation;

    const Layout layout = header.layout_for(header.sizes[0]);
    const Vec3 centre = layout.to_steps(def.position);
    const double half_height = height_of(def, header.space) / 2 / layout.step;
    const double radius = def.shape == ObstacleShape::cylinder ? def.radius / layout.step : 0;
    made->bounds = {centre - Vec3{radius, radius, half_height}, centre + Vec3{radius, radius, half_height}};
    find_corners(made->def, header.space, made->corners);
    for (Vec2& corner : made->corners) {
        corner = corner * (1 / layout.step) - layout.origin;
        include(made->bounds, {corner.x, corner.y, centre.z});
    }
    const auto [low, high] = made->bounds;
    if (std::max({-low.x, -low.y, high.x, high.y, std::abs(centre.z)}) > 1024 * farthest_steps) {
        return failure(ErrorCode::too_large, "an obstacle reaches further from zero than any level can");
    }
    if (def.shape == ObstacleShape::polygon && crosses_itself(made->corners)) {
        return invalid("an obstacle's polygon crosses itself");
    }
    made->places[0] = layout.tiles_round(plan(low), plan(high), made->reach(1.0 * layout.apron_cells * steps_per_cell));
    return std::shared_ptr<const Obstacle>(made);
}

double Obstacle::reach(double erosion) const {
    const double radius = corners.empty() ? (bounds.max.x - bounds.min.x) / 2 : 0;
    return (def.paint ? 0 : arc_reach * erosion) + cylinder_bulge * radius + 2;
}

void Obstacle::outline(double margin, Array<Vec2>& ring) const {
    ring.assign(corners.begin(), corners.end());
    if (!corners.empty()) {
        return;
    }
    const double radius = (bounds.max.x - bounds.min.x) / 2 + margin;
    const double furthest = radius + std::max(cylinder_bulge * radius, (arc_reach - 1) * margin);
    int sides = 8;
    while (sides < 16 && radius > furthest * direction(180.0 / sides).x) {
        sides += 4;
    }
    const Vec2 half_turn = direction(180.0 / sides);
    const Vec2 turn = direction(360.0 / sides);
    Vec2 spoke = half_turn * (radius / half_turn.x);
    for (int i = 0; i < sides; ++i) {
        ring.push_back((plan(bounds.min) + plan(bounds.max)) * 0.5 + spoke);
        spoke = spoke * turn.x + left_of(spoke) * turn.y;
    }
}

}  // namespace byway::detail
