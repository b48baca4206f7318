#include "explain/route.hpp"

#include <algorithm>
#include <cmath>

#include "explain/breaks.hpp"
#include "explain/inputs.hpp"
#include "explain/spot.hpp"
#include "explain/wording.hpp"

namespace byway::detail {
namespace {

/// Explains why two points of the mesh are not joined.
class Parted {
  public:
    Parted(const NavMesh& mesh, const ExplainOptions& options, Vec3 start, Vec3 goal)
        : inquiry_(mesh, options, start, goal), start_(start), goal_(goal) {}

    Explanation explain() {
        const std::optional<Remedy> remedy = inquiry_.find_remedy();
        if (!remedy) {
            return gap();
        }
        const Variant passing = inquiry_.make(remedy->leeway);
        const Path route = path_on(passing, start_, goal_);
        if (route.status() != PathStatus::complete) {
            return gap();
        }
        inquiry_.focus_on(route.corners());

        Explanation first;
        double least_cost = infinity;
        for (const Rule rule : remedy->rules) {
            const Break broken = find_break(inquiry_, route, inquiry_.make(remedy->leeway.with(rule, strict())));
            if (const double cost = path_on(passing, start_, broken.last).cost(); cost < least_cost) {
                least_cost = cost;
                first = blame(rule, remedy->leeway, passing, broken);
            }
        }
        return first;
    }

  private:
    [[nodiscard]] const Leeway& strict() const { return inquiry_.strict(); }
    [[nodiscard]] const NavMesh& mesh() const { return inquiry_.mesh(); }

    Path path_on(const Variant& variant, Vec3 from, Vec3 to) {
        return inquiry_.query().find_path(variant.mesh, from, to, {.filter = variant.filter});
    }

    Explanation blame(Rule rule, const Leeway& leeway, const Variant& passing, const Break& broken) {
        switch (rule) {
            case Rule::areas:
                return excluded_area(passing, broken);
            case Rule::obstacles:
                return worded({.cause = Cause::obstacle,
                               .position = broken.middle,
                               .obstacle = inquiry_.find_obstacle(leeway, broken.middle)},
                              mesh());
            case Rule::links:
                return closed_link(broken);
            case Rule::islands:
                return dropped_island(inquiry_, passing, broken.first_beyond);
            default:
                return measure(rule, leeway, broken);
        }
    }

    [[nodiscard]] LinkId original_link(const Break& broken) const {
        return broken.link ? inquiry_.links()[broken.link->user_data] : LinkId();
    }

    Explanation excluded_area(const Variant& passing, const Break& broken) {
        Explanation why = {.cause = Cause::excluded_area, .position = broken.first_beyond};
        const auto ground = inquiry_.query().nearest_point(passing.mesh, why.position, 1e30, passing.filter);
        why.area = ground.value_or(MeshPoint()).area;
        if (const LinkId link = original_link(broken); link && !inquiry_.excludes(why.area)) {
            why.position = broken.last;
            why.area = def_of(mesh(), link).area;
            why.link = link;
        }
        return worded(why, mesh());
    }

    [[nodiscard]] Explanation closed_link(const Break& broken) const {
        Explanation why = {.cause = Cause::link_off, .position = broken.last, .link = original_link(broken)};
        const LinkDef link = def_of(mesh(), why.link);
        if (link.enabled && link.max_radius && *link.max_radius < strict().body.radius) {
            why.measured = link.max_radius;
            why.needed = strict().body.radius;
        } else if (link.enabled) {
            why.cause = Cause::link_one_way;
        }
        return worded(why, mesh());
    }

    /// The route that only just passes goes through the easiest place, and leaves the mesh that only just fails there.
    Explanation measure(Rule rule, const Leeway& leeway, Break broken) {
        const Threshold threshold = inquiry_.find_threshold(rule, leeway);
        const Path route = path_on(inquiry_.make(threshold.passing), start_, goal_);
        if (route.status() == PathStatus::complete) {
            broken = find_break(inquiry_, route, inquiry_.make(threshold.failing));
        }
        if (rule != Rule::radius) {
            return missed_figure(inquiry_, rule, threshold, broken.middle);
        }
        // The threshold includes the margin that the mesh keeps round corners, so the walls themselves are measured.
        const double needed = 2 * strict().body.radius;
        const Opening rough = {broken.middle, 2 * threshold.passing.body.radius};
        Opening opening =
            narrowest_opening(inquiry_.make_thin(leeway), route, rough.middle, 2 * needed).value_or(rough);
        if (opening.width > 1.1 * rough.width + 4 * accuracy_of(mesh())) {
            opening = rough;
        }
        return worded({.cause = Cause::narrow, .position = opening.middle, .measured = opening.width, .needed = needed},
                      mesh());
    }

    Explanation gap() {
        Variant ground = inquiry_.make_thin(inquiry_.open());
        double margin = thinnest_radius(mesh());
        if (ground.mesh.empty()) {
            ground = inquiry_.make(inquiry_.open());
            margin = 0;
        }
        // A partial path ends as near to its goal as it can, so the two sides take turns to close in.
        const auto nearest_from = [&](Vec3 from, Vec3 to) {
            const Path path = path_on(ground, from, to);
            return path.corners().empty() ? from : path.corners().back();
        };
        Vec3 near_side = start_;
        Vec3 far_side = goal_;
        for (int round = 0; round < 8; ++round) {
            near_side = nearest_from(near_side, far_side);
            far_side = nearest_from(far_side, near_side);
        }
        if (const std::optional<double> rise = step_between(ground, near_side, far_side)) {
            return worded(
                {.cause = Cause::step, .position = near_side, .measured = rise, .needed = strict().body.climb}, mesh());
        }
        const Vec3 across = swap_up(far_side - near_side, mesh().space());
        const double width = length(plan(across));
        const Vec3 to_edge =
            swap_up({across.x, across.y, 0}, mesh().space()) * (width > 2 * margin ? margin / width : 0);
        return worded_gap(near_side + to_edge, far_side - to_edge, mesh());
    }

    /// Two edges that lie one above the other are a step, however high.
    std::optional<double> step_between(const Variant& ground, Vec3 a, Vec3 b) {
        const double close = 4 * accuracy_of(mesh()) + 2 * thinnest_radius(mesh());
        const auto is_at_edge = [&](Vec3 point) {
            return inquiry_.query().nearest_edge(ground.mesh, point, close, ground.filter).has_value();
        };
        const Vec3 offset = swap_up(b - a, mesh().space());
        const double rise = std::abs(offset.z);
        const bool is_step =
            rise > strict().body.climb && length(plan(offset)) <= close && is_at_edge(a) && is_at_edge(b);
        return is_step ? std::optional(rise) : std::nullopt;
    }

    Inquiry inquiry_;
    Vec3 start_;
    Vec3 goal_;
};

/// For an end that has no ground within the snap range.
Explanation why_end_is_off(const NavMesh& mesh, Vec3 end, const ExplainOptions& options) {
    const Explanation why = why_not_walkable(mesh, end, options);
    if (why.cause != Cause::none) {
        return why;
    }
    return worded({.cause = Cause::no_floor, .position = end}, mesh, "is further from the floor than snap_range");
}

}  // namespace

Explanation why_no_route(const NavMesh& mesh, Vec3 start, Vec3 goal, const ExplainOptions& options) {
    MeshQuery query(options.allocator);
    const PathOptions path_options = {.snap_range = options.snap_range, .filter = options.filter};
    const Path path = query.find_path(mesh, start, goal, path_options);
    if (path.status() == PathStatus::complete) {
        return worded({.position = path.corners().back()}, mesh);
    }
    const Path at_start = query.find_path(mesh, start, start, path_options);
    const Path at_goal = query.find_path(mesh, goal, goal, path_options);
    for (const auto& [end, on_mesh] : {std::pair(start, &at_start), std::pair(goal, &at_goal)}) {
        if (on_mesh->corners().empty()) {
            return why_end_is_off(mesh, end, options);
        }
    }
    const Vec3 from = at_start.corners().front();
    const Vec3 to = at_goal.corners().front();
    const Vec3 reached = path.corners().empty() ? from : path.corners().back();
    if (query.is_reachable(mesh, from, to, options.filter)) {
        return worded({.cause = Cause::cost_factor, .position = reached}, mesh);
    }
    if (path.reason() == PathReason::not_loaded) {
        return worded({.cause = Cause::not_loaded, .position = reached}, mesh);
    }
    return Parted(mesh, options, from, to).explain();
}

}  // namespace byway::detail
