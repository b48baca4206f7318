#include "graph/graph_search.hpp"

namespace byway::detail {

bool GraphSearch::is_open(std::uint32_t slot) const { return graph_->network.is_enabled(slot) && !blocked_.has(slot); }

double GraphSearch::checked(double answer) {
    if (answer >= 0) {
        return answer;
    }
    has_bad_answer_ = true;
    return infinity;
}

double GraphSearch::filtered_cost(std::uint32_t from, const Arc& arc) {
    const Network& network = graph_->network;
    if (arc.cost == infinity || blocked_.has(arc.to) ||
        (filter_.allows != nullptr && !filter_.allows(network.id(from), network.id(arc.to), filter_.user))) {
        return infinity;
    }
    if (filter_.step_cost == nullptr) {
        return arc.cost;
    }
    const double cost = checked(filter_.step_cost(network.id(from), network.id(arc.to), filter_.user));
    // Infinity bars a step even into a point that weighs nothing.
    return cost == infinity ? infinity : cost * network.facts(arc.to).weight;
}

template <typename Estimate>
void GraphSearch::expand(std::uint32_t node, Estimate estimate) {
    const double so_far = frontier_[node].cost;
    const std::uint32_t slot = frontier_[node].place;
    const bool is_filtered = is_filtered_;
    for (const Arc& arc : graph_->network.arcs(slot)) {
        const double cost = so_far + (is_filtered ? filtered_cost(slot, arc) : arc.cost);
        if (cost < infinity) {
            frontier_.offer(arc.to, cost, node, 0, [&] {
                graph_->network.prefetch(arc.to);
                return estimate(arc.to);
            });
        }
    }
}

/// Starts a search of any kind, or says why it cannot start.
PathReason GraphSearch::open(const GraphData& graph, PointId start) {
    const Network& network = graph.network;
    graph_ = &graph;
    has_bad_answer_ = false;
    start_ = network.find(start);
    if (start_ == none) {
        return PathReason::start_unknown;
    }
    blocked_.start(network.slot_count());
    for (const PointId id : filter_.blocked) {
        const std::uint32_t slot = network.find(id);
        if (slot == none) {
            return PathReason::bad_input;
        }
        blocked_.add(slot);
    }
    if (!is_open(start_) && !filter_.ignore_blocked_start) {
        return PathReason::start_blocked;
    }
    is_filtered_ = !filter_.blocked.empty() || filter_.allows != nullptr || filter_.step_cost != nullptr;
    reach_.start(network, graph.components, start_);
    frontier_.start(network.slot_count());
    frontier_.offer(start_, 0, none, 0, [] { return 0.0; });
    return PathReason::none;
}

/// Sets the target, and returns what keeps the start from the goal.
PathReason GraphSearch::aim() {
    target_ = {0, goal_};
    PathReason reason = PathReason::none;
    if (goal_ != start_ && !is_open(goal_)) {
        reason = PathReason::goal_blocked;
    } else if (!reach_.leads_to(goal_)) {
        reason = reach_.obstacle(goal_);
    }
    if (reason != PathReason::none && wants_partial_) {
        target_ = reach_.nearest(graph_->tree, graph_->network.position(goal_), blocked_);
    }
    return reason;
}

void GraphSearch::begin(const GraphData& graph) {
    history_ = graph.history;
    expansions_ = 0;
    current_ = none;
    nearest_ = none;
    nearest_distance_ = infinity;
    stage_ = Stage::refused;
    goal_ = graph.network.find(goal_id_);
    reason_ = open(graph, start_id_);
    if (goal_ == none && reason_ != PathReason::start_unknown) {
        reason_ = PathReason::goal_unknown;
    }
    if (reason_ == PathReason::none) {
        reason_ = aim();
        stage_ = reason_ == PathReason::none || wants_partial_ ? Stage::running : Stage::refused;
    }
}

template <typename Estimate>
void GraphSearch::run_with(std::uint64_t budget, Estimate estimate) {
    const Network& network = graph_->network;
    const Vec3 goal = network.position(goal_);
    for (std::uint64_t spent = 0; !has_bad_answer_; ++spent, ++expansions_) {
        current_ = current_ != none ? current_ : frontier_.take();
        if (current_ == none) {
            stage_ = Stage::exhausted;
            reason_ = reason_ != PathReason::none ? reason_ : PathReason::barred;
            return;
        }
        const std::uint32_t slot = frontier_[current_].place;
        const double distance = squared_distance(network.position(slot), goal);
        if (distance < nearest_distance_ ||
            (distance == nearest_distance_ && frontier_[current_].cost < frontier_[nearest_].cost)) {
            nearest_ = current_;
            nearest_distance_ = distance;
        }
        if (target_.slot != none ? slot == target_.slot : distance == target_.squared_distance) {
            stage_ = Stage::arrived;
            return;
        }
        if (spent == budget && budget != 0) {
            return;
        }
        expand(std::exchange(current_, none), estimate);
    }
    stage_ = Stage::refused;
    reason_ = PathReason::bad_input;
}

void GraphSearch::run(std::uint64_t budget) {
    const Network& network = graph_->network;
    const std::uint32_t target = target_.slot;
    if (filter_.estimate != nullptr && target != none) {
        run_with(budget, [&](std::uint32_t slot) {
            return slot == target ? 0 : checked(filter_.estimate(network.id(slot), network.id(target), filter_.user));
        });
        return;
    }
    // Several targets are all as far from the goal, so the line to the goal ranks them fairly.
    const Vec3 end = network.position(target != none ? target : goal_);
    const double rate = filter_.step_cost != nullptr ? 0 : network.least_rate();
    const auto line = [&network, end, rate](std::uint32_t slot) { return length(network.position(slot) - end) * rate; };
    const GraphLandmarks& landmarks = graph_->landmarks;
    if (!landmarks.are_measured() || target == none || filter_.step_cost != nullptr) {
        run_with(budget, line);
        return;
    }
    run_with(budget, [&landmarks, line, last = landmarks.row(target)](std::uint32_t slot) {
        return std::max(line(slot), landmarks.bound(landmarks.row(slot), last));
    });
}

void GraphSearch::trace(std::uint32_t end, PathData& path) {
    const Network& network = graph_->network;
    // With the caller's estimate, a node's parent may have become cheaper since the node's cost was set.
    const bool must_add_up = filter_.estimate != nullptr;
    path.cost = must_add_up ? 0 : frontier_[end].cost;
    for (std::uint32_t node = end; node != none; node = frontier_[node].parent) {
        path.point_ids.push_back(network.id(frontier_[node].place));
        path.corners.push_back(network.position(frontier_[node].place));
    }
    std::ranges::reverse(path.point_ids);
    std::ranges::reverse(path.corners);
    for (std::size_t i = 1; must_add_up && i < path.point_ids.size(); ++i) {
        const std::uint32_t from = network.find(path.point_ids[i - 1]);
        path.cost += filtered_cost(from, *network.arc(from, network.find(path.point_ids[i])));
    }
    path.measure();
}

PathStatus GraphSearch::report(PathData& path) {
    path.space = graph_->space;
    path.map_stamp = graph_->stamp();
    path.expansions = expansions_;
    if (stage_ == Stage::refused || (stage_ == Stage::exhausted && !wants_partial_)) {
        return path.fail(reason_);
    }
    trace(stage_ == Stage::arrived ? current_ : nearest_, path);
    if (stage_ == Stage::running) {
        path.reason = PathReason::budget;
        return path.status = PathStatus::out_of_budget;
    }
    path.is_shortest = filter_.estimate == nullptr;
    path.reason = reason_;
    return path.status = reason_ == PathReason::none ? PathStatus::complete : PathStatus::partial;
}

PathStatus GraphSearch::find_path(const GraphData& graph, PointId start, PointId goal, const GraphPathOptions& options,
                                  PathData& path) {
    start_id_ = start;
    goal_id_ = goal;
    wants_partial_ = options.partial;
    blocked_ids_.assign(options.filter.blocked.begin(), options.filter.blocked.end());
    filter_ = options.filter;
    filter_.blocked = blocked_ids_;
    begin(graph);
    return resume(graph, options.budget, path);
}

PathStatus GraphSearch::resume(const GraphData& graph, std::uint64_t budget, PathData& path) {
    if (stage_ == Stage::idle) {
        return path.fail(PathReason::not_searched);
    }
    if (graph.history != history_) {
        begin(graph);
    }
    graph_ = &graph;
    if (stage_ == Stage::running) {
        run(budget);
    }
    return report(path);
}

PathReason GraphSearch::find_costs(const GraphData& graph, PointId start, std::span<const std::uint32_t> goals,
                                   std::span<double> costs, const GraphFilter& filter) {
    filter_ = filter;
    if (const PathReason reason = open(graph, start); reason != PathReason::none) {
        return reason;
    }
    // Only goals that can be reached are waited for, so that one which cannot costs no flood.
    wanted_.start(graph.network.slot_count());
    for (const std::uint32_t goal : goals) {
        if (goal != none && (goal == start_ || is_open(goal)) && reach_.leads_to(goal)) {
            wanted_.add(goal);
        }
    }
    std::size_t left = wanted_.members().size();
    for (std::uint32_t node = frontier_.take(); node != none && !has_bad_answer_; node = frontier_.take()) {
        left -= wanted_.has(frontier_[node].place) ? 1U : 0U;
        if (left == 0) {
            break;
        }
        expand(node, [](std::uint32_t /*slot*/) { return 0.0; });
    }
    if (has_bad_answer_) {
        return PathReason::bad_input;
    }
    for (std::size_t i = 0; i < goals.size(); ++i) {
        if (const std::uint32_t node = goals[i] != none ? frontier_.find(goals[i]) : none; node != none) {
            costs[i] = frontier_[node].cost;
        }
    }
    return PathReason::none;
}

}  // namespace byway::detail
