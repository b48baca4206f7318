#include "mesh/portal_search.hpp"

#include "core/simd.hpp"

namespace byway::detail {
namespace {

/// Fixed points are about this many to the straight line from start to goal.
constexpr double points_to_the_goal = 48;

/// A fast search takes the rest of the way to be this much longer than its estimate.
constexpr double fast_greed = 1.1;

/// The mark of a slot whose point has been expanded.
constexpr double closed = -1;

double squared(Vec2 vector) { return dot(vector, vector); }

}  // namespace

void PortalSearch::start(const Spot& start, bool is_fast, NearestSpot* nearest) {
    has_one_point_ = is_fast && field_.terms.is_uniform();
    greed_ = is_fast ? fast_greed : 1;
    most_points_ = is_fast ? 4 : 8;
    double nearest_goal = infinity;
    for (const Field::Goal& goal : field_.goals()) {
        nearest_goal = std::min(nearest_goal, length(goal.at - start.at));
    }
    spacing_ = std::max(nearest_goal / points_to_the_goal * (is_fast ? 2 : 1), 1.0);
    nearest_ = nearest;

    first_slot_.forget(none);
    lanes_.clear();
    best_.assign(1, infinity);
    nodes_.clear();
    open_.clear();
    expansions_ = 0;
    goal_nodes_.assign(field_.goals().size(), none);
    goals_left_ = goal_nodes_.size();
    last_node_ = 0;
    queue({.at = start.at, .edge = {0, start.in().first_edge}}, 0);
}

Outcome PortalSearch::advance(std::uint64_t limit) {
    while (goals_left_ > 0 && !open_.empty()) {
        const auto [key, index] = open_.top();
        const Node& node = nodes_[index];
        const bool is_due = !node.is_goal && key == best_[node.slot];
        if (is_due && expansions_ >= limit) {
            return Outcome::spent;
        }
        open_.pop();
        if (node.is_goal && goal_nodes_[node.slot] == none) {
            goal_nodes_[node.slot] = last_node_ = index;
            --goals_left_;
        } else if (is_due) {
            // With an estimate that is too high, points would be expanded again and again for very little.
            best_[node.slot] = greed_ > 1 ? closed : key;
            const Vec2 goal = field_.goals()[0].at;
            last_node_ = squared(goal - node.at) < squared(goal - nodes_[last_node_].at) ? index : last_node_;
            ++expansions_;
            expand(index);
        }
    }
    return goals_left_ == 0 ? Outcome::found : Outcome::exhausted;
}

inline void PortalSearch::queue(const Node& node, double rest) {
    const double key = node.cost + greed_ * rest;
    if (!node.is_goal) {
        if (key >= best_[node.slot]) {
            return;
        }
        best_[node.slot] = key;
    }
    open_.push(key, count_of(nodes_));
    nodes_.push_back(node);
}

inline double PortalSearch::rate_in(EdgeRef edge) const {
    const Terms& terms = field_.terms;
    return terms.is_uniform() && !terms.excludes_ground() ? 1 : terms.rate(visits_.tile(edge), visits_.polygon(edge));
}

void PortalSearch::expand(std::uint32_t index) {
    const EdgeRef own = nodes_[index].edge;
    const bool is_on_edge = nodes_[index].is_on_edge;
    const double rate = rate_in(own);
    if (nearest_ != nullptr) {
        nearest_->consider(visits_.tile(own), visits_.edge(own).polygon);
    }
    look_inside(index, rate);
    for (const std::uint32_t edge : EdgesRound(visits_[own.visit].edges, own.edge, field_.has_listed_exits(own))) {
        if (is_worth_crossing({own.visit, edge}, rate, false)) {
            leave_by(index, {own.visit, edge}, rate);
        }
    }
    if (is_worth_crossing(own, rate, is_on_edge)) {
        leave_by(index, own, rate);
    }
}

inline void PortalSearch::leave_by(std::uint32_t index, EdgeRef edge, double rate) {
    Exit exit = {edge, visits_.behind(edge), visits_.from(edge), visits_.to(edge) - visits_.from(edge)};
    prefetch(&visits_.edge(exit.entrance));
    exit.size = length(exit.along);
    if (field_.has_landmarks()) {
        exit.rest_from = field_.by_landmarks(edge);
        exit.rest_to = field_.by_landmarks(visits_.after(edge));
    }
    has_one_point_ ? cross_at_best_point(index, exit) : cross_at_fixed_points(index, exit, rate);
}

inline void PortalSearch::look_inside(std::uint32_t index, double rate) {
    const EdgeRef own = nodes_[index].edge;
    const auto cost_to = [&](Vec2 point) { return nodes_[index].cost + rate * length(point - nodes_[index].at); };
    for (const Field::Goal& goal : field_.goals_in(own)) {
        const auto place = static_cast<std::uint32_t>(&goal - field_.goals().data());
        queue({.at = goal.at, .cost = cost_to(goal.at), .edge = own, .parent = index, .slot = place, .is_goal = true},
              0);
    }
    for (const Dock& dock : visits_.docks(own)) {
        const double cost = cost_to(visits_[own.visit].origin + dock.at) + field_.terms.price(dock);
        if (cost == infinity) {
            continue;
        }
        const EdgeRef far = visits_.in_polygon(dock.far_key, dock.far_polygon);
        const Vec2 at = visits_[far.visit].origin + dock.far_at;
        const std::uint32_t slot = lanes_.find_or_add(dock.name(), count_of(best_));
        best_.resize(std::max<std::size_t>(best_.size(), slot + 1), infinity);
        if (field_.terms.rate(visits_.tile(far), visits_.polygon(far)) < infinity) {
            queue({.at = at, .cost = cost, .edge = far, .parent = index, .slot = slot, .dock = &dock},
                  field_.straight_from(at));
        }
    }
}

/// `rate` is that of the polygon that is being left.
inline bool PortalSearch::is_worth_crossing(EdgeRef edge, double rate, bool is_way_back) {
    if ((has_one_point_ && is_way_back) || visits_.is_wall(edge) || field_.leads_nowhere(edge)) {
        return false;
    }
    // Going back pays only after a walk along the cheaper side of the edge.
    const double next_rate = rate_in(visits_.behind(edge));
    return next_rate < infinity && (!is_way_back || next_rate > rate);
}

inline std::uint32_t PortalSearch::slots_of(EdgeRef edge, int count) {
    std::uint32_t& first = first_slot_[visits_[edge.visit].first_edge + edge.edge];
    if (first == none) {
        first = count_of(best_);
        for (int i = 0; i < count; ++i) {
            best_.push_back(infinity);
        }
    }
    return first;
}

inline void PortalSearch::cross_at_best_point(std::uint32_t index, const Exit& exit) {
    const std::uint32_t slot = slots_of(exit.edge, 1);
    if (best_[slot] == closed) {
        return;
    }
    const Vec2 last = nodes_[index].at;
    const double per_step = 1 / exit.size;
    const Vec2 heading = exit.along * per_step;
    const double foot = dot(last - exit.from, heading);
    const double depth = std::abs(cross(heading, last - exit.from));

    double distance = 0;
    double rest = 0;
    const Vec2 goal = field_.aims()[0].at - exit.from;
    const double middle_rest = (exit.rest_from + exit.rest_to - exit.size) / 2;
    if (middle_rest > 0 && middle_rest * middle_rest > squared(goal - exit.along * 0.5)) {
        // The landmarks know better than the straight line. Their figure is taken to change evenly along the edge.
        const double gain = std::clamp((exit.rest_from - exit.rest_to) * per_step, -0.99, 0.99);
        distance = std::clamp(foot + depth * gain / std::sqrt(1 - gain * gain), 0.0, exit.size);
        rest = exit.rest_from - gain * distance;
    } else {
        // Where the straight line to the goal crosses, mirrored in the edge if need be.
        const double depths = depth + std::abs(cross(heading, goal));
        distance = std::clamp(foot + (dot(goal, heading) - foot) * depth / std::max(depths, nudge), 0.0, exit.size);
        rest = std::max({field_.straight_from(exit.from + heading * distance), exit.rest_from - distance,
                         exit.rest_to - exit.size + distance});
    }
    const Vec2 at = exit.from + heading * distance;
    queue({at, nodes_[index].cost + length(at - last), exit.entrance, index, slot, true}, rest);
}

void PortalSearch::cross_at_fixed_points(std::uint32_t index, const Exit& exit, double rate) {
    const int count = floor_to_int(std::min<double>(2 + exit.size / spacing_, most_points_));
    const std::uint32_t first = slots_of(exit.edge, count);
    for (int i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / (count - 1);
        const Vec2 at = exit.from + exit.along * share;
        const double cost = nodes_[index].cost + rate * length(at - nodes_[index].at);
        const double by_landmarks =
            std::max(exit.rest_from - exit.size * share, exit.rest_to - exit.size * (1 - share));
        const std::uint32_t slot = first + static_cast<std::uint32_t>(i);
        if (cost + by_landmarks < best_[slot]) {
            queue({at, cost, exit.entrance, index, slot, true}, std::max(field_.straight_from(at), by_landmarks));
        }
    }
}

bool PortalSearch::trace_to_goal(std::size_t place, Way& way) {
    if (goal_nodes_[place] != none) {
        trace_to(goal_nodes_[place], way);
    }
    return goal_nodes_[place] != none;
}

void PortalSearch::trace_to(std::uint32_t last, Way& way) {
    trail_.clear();
    for (std::uint32_t node = last; node != none; node = nodes_[node].parent) {
        trail_.push_back(node);
    }
    way.clear();
    // A crossing may be a gap between two fixed points from its best place, and long edges have wide gaps.
    double doubt = spacing_;
    std::ranges::reverse(trail_);
    for (const std::uint32_t index : trail_) {
        const Node& node = nodes_[index];
        if (node.is_on_edge) {
            corridor_.enter(field_, node.edge, node.at);
            doubt = has_one_point_
                        ? doubt
                        : std::max(doubt, length(visits_.to(node.edge) - visits_.from(node.edge)) / (most_points_ - 1));
        } else if (!node.is_goal) {
            if (node.dock != nullptr) {
                corridor_.finish(field_, visits_.origin_of(node.dock->key) + node.dock->at, doubt, way);
            }
            corridor_.start(field_, node.edge, node.at, node.dock);
        }
    }
    corridor_.finish(field_, nodes_[last].at, doubt, way);
}

}  // namespace byway::detail
