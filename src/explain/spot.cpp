#include "explain/spot.hpp"

#include <cmath>

#include "explain/inputs.hpp"
#include "explain/solids.hpp"
#include "explain/wording.hpp"
#include "scene/scene_data.hpp"

namespace byway::detail {
namespace {

/// Round corners, the mesh keeps up to this many radii away.
constexpr double corner_margin = 1.09;

double plan_area(std::span<const Vec3> corners, Space space) {
    const auto from_first = [&](std::size_t index) { return plan(swap_up(corners[index] - corners[0], space)); };
    double twice = 0;
    for (std::size_t index = 2; index < corners.size(); ++index) {
        twice += cross(from_first(index - 1), from_first(index));
    }
    return std::abs(twice) / 2;
}

Vec3 middle_of(std::span<const Vec3> corners) {
    Vec3 sum;
    for (const Vec3& corner : corners) {
        sum = sum + corner;
    }
    return sum * (1 / static_cast<double>(corners.size()));
}

/// The area of the ground that joins a point, counted no further than `limit`.
double island_area(MeshQuery& query, const Variant& whole, Vec3 point, double limit) {
    NavMesh ground = whole.mesh;
    MeshEdit edit(ground);
    for (const LinkId id : links_of(ground)) {
        edit.remove_link(id);
    }
    if (!edit.apply()) {
        return limit;
    }
    const Filter filter = {.size = whole.filter.size};
    MeshQuery lister(AllocatorScope::current());
    double area = 0;
    for (const MeshPolygon& polygon : lister.polygons_in(ground, {no_bounds.max, no_bounds.min}, filter)) {
        if (area < limit && query.is_reachable(ground, point, middle_of(polygon.corners), filter)) {
            area += plan_area(polygon.corners, ground.space());
        }
    }
    return area;
}

Explanation too_near_a_wall(Inquiry& inquiry, const Leeway& passing, Vec3 point) {
    const NavMesh& mesh = inquiry.mesh();
    const double radius = inquiry.strict().body.radius;
    const auto [thin, filter] = inquiry.make_thin(passing);
    // The border of an excluded area is no wall: only the body's centre keeps out of it.
    const Filter any_area = {.size = filter.size};
    const double margin = thinnest_radius(mesh);
    const double reach = corner_margin * radius - margin + 2 * accuracy_of(mesh);
    const std::optional<EdgePoint> edge = inquiry.query().nearest_edge(thin, point, infinity, any_area);
    if (!edge || edge->distance > reach) {
        return worded({.cause = Cause::island, .position = point}, mesh, "is on an island that the bake dropped");
    }
    const Vec3 across = edge->normal * std::max(2 * (radius - margin) - edge->distance, 0.0);
    if (const auto hit = inquiry.query().raycast(thin, point, point + across, any_area); hit && hit->blocked) {
        const double width = edge->distance + hit->fraction * length(across) + 2 * margin;
        return worded({.cause = Cause::narrow, .position = point, .measured = width, .needed = 2 * radius}, mesh);
    }
    return worded({.cause = Cause::near_wall, .position = point, .measured = edge->distance + margin, .needed = radius},
                  mesh);
}

Explanation blame(Inquiry& inquiry, Rule rule, const Leeway& passing, Vec3 point) {
    switch (rule) {
        case Rule::areas: {
            const auto [mesh, filter] = inquiry.make(passing);
            const auto ground = inquiry.query().ground_below(mesh, point, infinity, filter);
            return worded({.cause = Cause::excluded_area, .position = point, .area = ground.value_or(MeshPoint()).area},
                          inquiry.mesh());
        }
        case Rule::obstacles:
            return worded(
                {.cause = Cause::obstacle, .position = point, .obstacle = inquiry.find_obstacle(passing, point)},
                inquiry.mesh());
        case Rule::islands:
            inquiry.unfocus();
            return dropped_island(inquiry, inquiry.make(passing), point);
        case Rule::radius:
            return too_near_a_wall(inquiry, passing, point);
        default:
            return missed_figure(inquiry, rule, inquiry.find_threshold(rule, passing), point);
    }
}

bool is_outside(const BakeVolume& volume, Vec3 point, Space space) {
    const Vec3 offset = point - volume.center;
    return std::abs(offset.x) > volume.half_extents.x || std::abs(offset.y) > volume.half_extents.y ||
           (space != Space::flat && std::abs(offset.z) > volume.half_extents.z);
}

/// For a point that is nearer to a wall or a ledge than any mesh comes.
std::optional<double> distance_in_margin(Inquiry& inquiry, Vec3 point) {
    const double margin = thinnest_radius(inquiry.mesh());
    const auto [thin, filter] = inquiry.make_thin(inquiry.open());
    const std::optional<MeshPoint> ground =
        inquiry.query().nearest_point(thin, point, margin + inquiry.strict().body.climb, filter);
    if (!ground) {
        return std::nullopt;
    }
    const double beyond = length(plan(swap_up(ground->position - point, thin.space())));
    return beyond < margin ? std::optional(margin - beyond) : std::nullopt;
}

Explanation no_ground(Inquiry& inquiry, Vec3 point, const Filter& filter) {
    const NavMesh& mesh = inquiry.mesh();
    if (inquiry.scene() != nullptr && is_inside_solid(*inquiry.scene(), point, accuracy_of(mesh))) {
        return worded({.cause = Cause::inside_solid, .position = point}, mesh);
    }
    if (const std::optional<double> distance = distance_in_margin(inquiry, point)) {
        const double radius = inquiry.strict().body.radius;
        return worded({.cause = Cause::near_wall, .position = point, .measured = distance, .needed = radius}, mesh);
    }
    Explanation why = {.cause = Cause::no_floor, .position = point};
    if (const std::optional<MeshPoint> nearest = inquiry.query().nearest_point(mesh, point, 1e30, filter)) {
        why.measured = nearest->distance;
    }
    const std::optional<BakeVolume> volume = mesh.settings().volume;
    return volume && is_outside(*volume, point, mesh.space()) ? worded(why, mesh, "is outside the bake's volume")
                                                              : worded(why, mesh);
}

}  // namespace

Explanation dropped_island(Inquiry& inquiry, const Variant& whole, Vec3 point) {
    const NavMesh& mesh = inquiry.mesh();
    const double least = mesh.settings().min_island.value_or(0);
    const double area = island_area(inquiry.query(), whole, point, least);
    if (area < least) {
        return worded({.cause = Cause::island, .position = point, .measured = area, .needed = least}, mesh);
    }
    return worded({.cause = Cause::island, .position = point}, mesh,
                  SceneData::of(*inquiry.scene()).seeds.empty()
                      ? "is ground in the scene but not in the mesh; bake it again"
                      : "was dropped: it cannot be reached from the points that the scene keeps ground from");
}

Explanation missed_figure(const Inquiry& inquiry, Rule rule, const Threshold& threshold, Vec3 place) {
    Explanation why = {.cause = Cause::step,
                       .position = place,
                       .measured = threshold.passing.figure(rule),
                       .needed = inquiry.strict().figure(rule)};
    if (rule != Rule::climb) {
        why.cause = rule == Rule::slope ? Cause::slope : Cause::headroom;
    }
    return worded(why, inquiry.mesh());
}

Explanation why_not_walkable(const NavMesh& mesh, Vec3 point, const ExplainOptions& options) {
    Inquiry inquiry(mesh, options, point);
    MeshQuery& query = inquiry.query();
    if (query.is_walkable(mesh, point, options.filter)) {
        return worded({.position = point}, mesh);
    }
    const PathOptions in_place = {.snap_range = accuracy_of(mesh), .filter = options.filter};
    if (query.find_path(mesh, point, point, in_place).reason() == PathReason::not_loaded) {
        return worded({.cause = Cause::not_loaded, .position = point}, mesh, "is in a tile that is not loaded");
    }
    inquiry.focus_on({&point, 1});
    if (const std::optional<Remedy> remedy = inquiry.find_remedy()) {
        // The last is the most basic: it matters little that a wall is near, where the ground is too steep anyway.
        return blame(inquiry, remedy->rules.back(), remedy->leeway, point);
    }
    return no_ground(inquiry, point, options.filter);
}

}  // namespace byway::detail
