// Explanations on waypoint graphs.
#include <algorithm>

#include "byway/explain_graph.hpp"
#include "core/float_mode.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"
#include "explain/barriers.hpp"

namespace byway {

using namespace detail;

namespace {

/// The graph itself is blamed only if the filter alone cannot be, so its barriers cost far more.
constexpr double graph_barrier_price = barrier_price * 0x1p16;

Explanation at_step(const Graph& graph, Cause cause, PointId from, PointId to, std::string_view text) {
    const Vec3 position = graph.point(from).value_or(Waypoint()).position;
    return with_text({.cause = cause, .position = position, .point = from, .to_point = to}, text);
}

Explanation at_point(const Graph& graph, Cause cause, PointId id, std::string_view text) {
    return at_step(graph, cause, id, id, text);
}

Explanation disabled_point(const Graph& graph, PointId id) {
    return at_point(graph, Cause::disabled_point, id, join("point ", id, " is disabled"));
}

Explanation blocked_point(const Graph& graph, PointId id) {
    return at_point(graph, Cause::blocked, id, join("the filter blocks point ", id));
}

/// Lowest first.
Array<PointId> ids_of(const Graph& graph) {
    Array<PointId> ids(graph.point_count());
    graph.point_ids(ids);
    std::ranges::sort(ids);
    return ids;
}

Explanation why_not_stop(const Graph& graph, PointId id, const GraphFilter& filter) {
    const std::optional<Waypoint> point = graph.point(id);
    if (!point) {
        const Array<PointId> ids = ids_of(graph);
        return at_point(graph, Cause::missing_point, id,
                        join("there is no point ", id,
                             ids.empty() ? std::string("; the graph is empty")
                                         : join("; the lowest id is ", ids.front(), " and the highest ", ids.back())));
    }
    if (point->disabled) {
        return disabled_point(graph, id);
    }
    return std::ranges::find(filter.blocked, id) != filter.blocked.end()
               ? blocked_point(graph, id)
               : at_point(graph, Cause::none, id, nothing_in_the_way);
}

/// Finds what parts two points that can be used.
class RouteInquiry {
  public:
    RouteInquiry(const Graph& graph, PointId start, PointId goal, const GraphExplainOptions& options)
        : graph_(&graph),
          options_(&options),
          query_(options.allocator),
          ids_(ids_of(graph)),
          blocked_(options.filter.blocked.begin(), options.filter.blocked.end()),
          start_(start),
          goal_(goal) {
        sort_and_merge(blocked_);
    }

    Result<Explanation> run() {
        auto price = [&](PointId from, PointId to) { return list_barriers(from, to, nullptr); };
        const GraphFilter priced = {.step_cost = priced_step<decltype(price), PointId>, .user = &price};
        const Path path = query_.find_path(turned(true), start_, goal_, {.filter = priced});
        if (path.status() != PathStatus::complete) {
            return only_barrier(narrowest_gap(), *options_);
        }
        Array<Explanation> barriers;
        for (std::size_t i = 1; i < path.point_ids().size(); ++i) {
            list_barriers(path.point_ids()[i - 1], path.point_ids()[i], &barriers);
        }
        if (barriers.empty()) {
            return invalid("the filter's callbacks must give the same answers each time that they are asked");
        }
        return first_barrier(barriers, *options_);
    }

  private:
    [[nodiscard]] Waypoint point(PointId id) const { return graph_->point(id).value_or(Waypoint()); }

    /// The graph without weights, and with its connections turned round. If `open`, they keep their own direction too,
    /// and no point is disabled. The edits cannot fail, since they repeat those that made the graph.
    [[nodiscard]] Graph turned(bool open) const {
        Graph copy(graph_->space(), options_->allocator);
        for (const PointId id : ids_) {
            static_cast<void>(copy.add_point(id, point(id).position));
            static_cast<void>(copy.set_disabled(id, !open && point(id).disabled));
        }
        Array<Connection> leaving;
        for (const PointId id : ids_) {
            leaving.resize(graph_->connections(id, {}));
            graph_->connections(id, leaving);
            for (const Connection& connection : leaving) {
                static_cast<void>(copy.connect(connection.to, id, {.two_way = open}));
            }
        }
        return copy;
    }

    /// Returns the price of a step's barriers, and adds them to `barriers` unless that is null.
    double list_barriers(PointId from, PointId to, Array<Explanation>* barriers) const {
        double total = 0;
        const auto add = [&](double price, const auto& make) {
            total += price;
            if (barriers != nullptr) {
                barriers->push_back(make());
            }
        };
        if (!graph_->are_connected(from, to, false)) {
            add(graph_barrier_price, [&] {
                return at_step(*graph_, Cause::one_way, from, to,
                               join("the way needs a step from ", from, " to ", to,
                                    ", but their connection leads only from ", to, " to ", from));
            });
        } else if (bars(options_->filter, from, to)) {
            add(barrier_price, [&] {
                return at_step(*graph_, Cause::barred, from, to,
                               join("the filter bars the step from ", from, " to ", to));
            });
        }
        if (point(to).disabled) {
            add(graph_barrier_price, [&] { return disabled_point(*graph_, to); });
        }
        if (std::ranges::binary_search(blocked_, to)) {
            add(barrier_price, [&] { return blocked_point(*graph_, to); });
        }
        return total;
    }

    Array<PointId> reached_from(const Graph& graph, PointId first) {
        Array<double> costs(ids_.size());
        query_.find_costs(graph, first, ids_, costs, {.blocked = blocked_, .ignore_blocked_start = true});
        Array<PointId> reached;
        for (std::size_t i = 0; i < ids_.size(); ++i) {
            if (ids_[i] == first || std::isfinite(costs[i])) {
                reached.push_back(ids_[i]);
            }
        }
        return reached;
    }

    /// Between the points that the start can reach, and those that can reach the goal.
    Explanation narrowest_gap() {
        Graph far_side(graph_->space(), options_->allocator);
        for (const PointId id : reached_from(turned(false), goal_)) {
            static_cast<void>(far_side.add_point(id, point(id).position));
        }
        PointId from = start_;
        PointId to = goal_;
        double least = HUGE_VAL;
        for (const PointId id : reached_from(*graph_, start_)) {
            const PointId other = far_side.nearest_point(point(id).position).value_or(goal_);
            if (const double distance = length(point(other).position - point(id).position); distance < least) {
                least = distance;
                from = id;
                to = other;
            }
        }
        Explanation gap = at_step(*graph_, Cause::gap, from, to,
                                  join("the ends are on separate islands; the nearest points to connect are ", from,
                                       " and ", to, ", which are ", least, " apart"));
        gap.measured = least;
        return gap;
    }

    const Graph* graph_;
    const GraphExplainOptions* options_;
    GraphQuery query_;
    Array<PointId> ids_;
    /// Sorted.
    Array<PointId> blocked_;
    PointId start_;
    PointId goal_;
};

}  // namespace

Result<Explanation> explain_spot(const Graph& graph, PointId point, const GraphExplainOptions& options) {
    const AllocatorScope scope(options.allocator);
    return why_not_stop(graph, point, options.filter);
}

Result<Explanation> explain_route(const Graph& graph, PointId start, PointId goal, const GraphExplainOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    const auto as_spot = [&](std::string_view end, PointId id) {
        const Explanation spot = why_not_stop(graph, id, options.filter);
        return only_barrier(with_text(spot, join("at the ", end, ", ", spot.message())), options);
    };
    switch (GraphQuery(options.allocator).find_path(graph, start, goal, {.filter = options.filter}).reason()) {
        case PathReason::none:
            return at_point(graph, Cause::none, goal, nothing_in_the_way);
        case PathReason::bad_input:
            for (const PointId id : options.filter.blocked) {
                if (!graph.has_point(id)) {
                    return invalid("the filter blocks the point ", id, ", which the graph does not have");
                }
            }
            return invalid("the filter's step_cost and estimate must give numbers of 0 or more");
        case PathReason::no_map:
        case PathReason::start_unknown:
        case PathReason::start_blocked:
            return as_spot("start", start);
        case PathReason::goal_unknown:
        case PathReason::goal_blocked:
            return as_spot("goal", goal);
        default:
            return RouteInquiry(graph, start, goal, options).run();
    }
}

}  // namespace byway
