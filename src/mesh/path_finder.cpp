#include "mesh/path_finder.hpp"

#include "mesh/own_side.hpp"

namespace byway::detail {

bool PathFinder::is_missing(Vec3 steps) const {
    const SharedMap<bool>& missing = field_.terms.mesh().missing;
    return !missing.empty() && missing.find(field_.terms.layout().tile_at(plan(steps))) != nullptr;
}

/// A mesh knows only of the missing tiles beside its own, and there may be more beyond those.
bool PathFinder::may_be_missing(Vec3 steps) const {
    const Terms& terms = field_.terms;
    return !terms.mesh().missing.empty() && terms.net().tiles.find(terms.layout().tile_at(plan(steps))) == nullptr;
}

/// A point in a tile that is not loaded must not be moved to one that is.
Spot PathFinder::place(Vec3 steps) const {
    return is_missing(steps) ? Spot{} : nearest_spot(field_.terms.ground(), steps, range_);
}

PathReason PathFinder::place_start(const NavMesh& mesh, Vec3 start, const Filter& filter, std::optional<double> range) {
    const bool has_usable_range = range.value_or(0) >= 0;
    if (!is_usable(start, mesh.space()) || !has_usable_range) {
        return PathReason::bad_input;
    }
    if (const PathReason fault = field_.terms.set(mesh, filter); fault != PathReason::none) {
        return fault;
    }
    const Layout& layout = field_.terms.layout();
    range_ = range ? *range / layout.step : layout.snap_range;
    start_ = place(layout.to_steps(start));
    if (!start_) {
        return may_be_missing(layout.to_steps(start)) ? PathReason::not_loaded : PathReason::start_off_map;
    }
    return field_.terms.rate(*start_.tile, start_.in()) < infinity ? PathReason::none : PathReason::start_off_map;
}

void PathFinder::start(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options, bool may_be_stopped) {
    options_ = options;
    may_be_stopped_ = may_be_stopped;
    facts_ = {};
    facts_.size = options.filter.size;
    if (const MeshData* data = MeshData::of(mesh)) {
        facts_.space = mesh.space();
        facts_.map_stamp = data->stamp;
        facts_.costs_stamp = data->costs_stamp;
    }
    facts_.reason = is_usable(goal, mesh.space()) ? place_start(mesh, start, options.filter, options.snap_range)
                                                  : PathReason::bad_input;
    if (facts_.reason != PathReason::none) {
        return;
    }
    const Terms& terms = field_.terms;
    const Layout& layout = terms.layout();
    const Vec3 wanted = layout.to_steps(goal);
    wanted_ = plan(wanted);
    const Spot end = place(wanted);
    facts_.status = PathStatus::complete;
    facts_.start_moved = start_.distance * layout.step;
    facts_.goal_moved = end ? end.distance * layout.step : 0;

    kernel_ = Kernel::straight;
    if (end && terms.is_uniform() && try_straight(end)) {
        return;
    }
    const Reach::End reached = reach_.find_end(terms, start_, end, wanted);
    if (!reached.is_goal) {
        facts_.status = PathStatus::partial;
        facts_.reason = end ? PathReason::no_way : PathReason::goal_off_map;
        if (end ? reached.meets_missing_tile : may_be_missing(wanted)) {
            facts_.reason = PathReason::not_loaded;
        }
    }
    nearest_.reset();
    if (terms.has_callback()) {
        nearest_.emplace(layout, wanted, infinity);
    }
    start_kernel(reached.is_goal ? reached.spot : short_of_goal(reached.spot));
}

/// Where a partial path ends, given the nearest spot to its goal.
Spot PathFinder::short_of_goal(const Spot& nearest) const {
    const Terms& terms = field_.terms;
    return on_own_side(terms.ground(), nearest, wanted_ - terms.layout().origin_of(nearest.tile->key));
}

/// An open straight line is the shortest way, unless some link is cheaper than walking.
bool PathFinder::try_straight(const Spot& goal) {
    if (!way_.try_straight(field_.terms, start_, goal)) {
        return false;
    }
    if (!field_.terms.mesh().priced_links) {
        return true;
    }
    field_.start(start_, {&goal, 1}, true);
    return !field_.has_cheap_links();
}

void PathFinder::start_kernel(const Spot& goal) {
    field_.start(start_, {&goal, 1}, true);
    kernel_ = field_.terms.is_uniform() && !options_.fast ? Kernel::exact : Kernel::portal;
    if (kernel_ == Kernel::exact) {
        exact_.start(start_, may_be_stopped_);
    } else {
        portal_.start(start_, options_.fast, nearest_ ? &*nearest_ : nullptr);
    }
}

/// Adds to the facts' expansions.
Outcome PathFinder::advance(std::uint64_t budget) {
    const auto run = [&](auto& kernel) {
        const std::uint64_t before = kernel.expansions();
        const Outcome outcome = kernel.advance(before + std::min(budget, UINT64_MAX - before));
        facts_.expansions += kernel.expansions() - before;
        return outcome;
    };
    return kernel_ == Kernel::exact ? run(exact_) : run(portal_);
}

bool PathFinder::search(std::uint64_t budget) {
    outcome_ = Outcome::found;
    if (facts_.status == PathStatus::invalid || kernel_ == Kernel::straight) {
        return true;
    }
    const std::uint64_t limit = facts_.expansions + std::min(budget, UINT64_MAX - facts_.expansions);
    outcome_ = advance(limit - facts_.expansions);
    if (outcome_ == Outcome::exhausted) {
        facts_.reason = facts_.status == PathStatus::complete ? PathReason::no_way : facts_.reason;
        facts_.status = PathStatus::partial;
    }
    if (outcome_ == Outcome::exhausted && nearest_) {
        const Spot end = short_of_goal(nearest_->best());
        nearest_.reset();
        start_kernel(end);
        outcome_ = advance(limit - facts_.expansions);
    }
    return outcome_ != Outcome::spent;
}

void PathFinder::write(PathData& path) {
    static_cast<PathFacts&>(path) = facts_;
    if (facts_.status == PathStatus::invalid) {
        return;
    }
    if (kernel_ != Kernel::straight) {
        kernel_ == Kernel::exact ? exact_.trace(way_) : portal_.trace(way_);
        way_.polish(field_.terms);
    }
    writer_.write(field_.terms, way_.stretches(), options_.follow_ground, path);
    if (outcome_ == Outcome::spent) {
        path.status = PathStatus::out_of_budget;
        path.reason = PathReason::budget;
    }
    // Wide links are searched as lanes, so the best crossing may have been missed.
    const MeshState& mesh = field_.terms.mesh();
    const bool is_certain = mesh.wide_links == 0 || (kernel_ == Kernel::straight && !mesh.priced_links);
    path.is_shortest = outcome_ == Outcome::found && kernel_ != Kernel::portal && is_certain;
}

PathReason PathFinder::find_costs(const NavMesh& mesh, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                                  const Filter& filter) {
    std::ranges::fill(costs, infinity);
    const PathReason fault = costs.size() < goals.size() ? PathReason::bad_input : place_start(mesh, start, filter, {});
    if (fault != PathReason::none) {
        return fault;
    }
    const Terms& terms = field_.terms;
    // Goals that cannot be reached are left out, or the search would cover all the ground.
    reach_.spread(terms, start_, {});
    goals_.clear();
    for (const Vec3 goal : goals) {
        const Spot spot = is_usable(goal, mesh.space()) ? place(terms.layout().to_steps(goal)) : Spot{};
        goals_.push_back(spot && reach_.holds(*spot.tile, spot.in()) ? spot : Spot{});
    }
    field_.start(start_, goals_, false);
    const std::span<const Field::Goal> wanted = field_.goals();
    if (wanted.empty()) {
        return PathReason::none;
    }
    if (terms.is_uniform()) {
        exact_.start(start_, false);
        exact_.advance(UINT64_MAX);
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            // The search moves the two ends apart.
            const Spot& goal = goals_[wanted[i].index];
            const bool is_start = goal.tile == start_.tile && goal.polygon == start_.polygon && goal.at == start_.at;
            costs[wanted[i].index] = is_start ? 0 : terms.to_cost(exact_.goal_costs()[i]);
        }
        return PathReason::none;
    }
    portal_.start(start_, false, nullptr);
    portal_.advance(UINT64_MAX);
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        if (portal_.trace_to_goal(i, way_)) {
            way_.polish(terms);
            costs[wanted[i].index] = terms.to_cost(way_.cost(terms));
        }
    }
    return PathReason::none;
}

bool PathFinder::is_reachable(const NavMesh& mesh, Vec3 start, Vec3 goal, const Filter& filter) {
    const Filter plain = {.size = filter.size, .excluded_areas = filter.excluded_areas};
    if (!has_usable_costs(filter) || !is_usable(goal, mesh.space()) ||
        place_start(mesh, start, plain, {}) != PathReason::none) {
        return false;
    }
    const Spot end = place(field_.terms.layout().to_steps(goal));
    return end && reach_.spread(field_.terms, start_, end);
}

}  // namespace byway::detail
