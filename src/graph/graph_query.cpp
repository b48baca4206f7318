#include "byway/graph_query.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "graph/graph_search.hpp"

namespace byway {

using namespace detail;

struct detail::GraphQueryData {
    /// `slot_of(goal)` may be `none`.
    template <typename Goal, typename SlotOf>
    PathReason find_costs(const Graph& graph, std::optional<PointId> start, std::span<const Goal> goals,
                          std::span<double> costs, const GraphFilter& filter, SlotOf slot_of) {
        const FloatModeScope mode;
        search.forget();
        std::ranges::fill(costs.first(std::min(costs.size(), goals.size())), infinity);
        if (costs.size() < goals.size()) {
            return PathReason::bad_input;
        }
        if (!start) {
            return PathReason::start_off_map;
        }
        goal_slots.resize(goals.size());
        std::ranges::transform(goals, goal_slots.begin(), slot_of);
        return search.find_costs(GraphData::of(graph), *start, goal_slots, costs, filter);
    }

    /// Fills `blocked`, unless `reading` says that it is filled from this list. Returns false for an unknown id.
    bool read_blocked(const GraphData& graph, std::span<const PointId> ids, std::uint64_t& reading) {
        if (reading != 0 && reading == readings && history == graph.history) {
            return true;
        }
        ++readings;
        history = graph.history;
        blocked.start(graph.network.slot_count());
        for (const PointId id : ids) {
            const std::uint32_t slot = graph.network.find(id);
            if (slot == none) {
                return false;
            }
            blocked.add(slot);
        }
        reading = readings;
        return true;
    }

    /// Of `own`, which may be `none`, and the points that are enabled and not `blocked`. Of equals, the lowest id.
    [[nodiscard]] std::uint32_t closest_open(const GraphData& graph, Vec3 point, std::uint32_t own) const {
        const Network& network = graph.network;
        const Vec3 to = graph.own(point);
        if (!is_usable(to)) {
            return none;
        }
        std::uint32_t best = none;
        double limit = infinity;
        const auto consider = [&](std::uint32_t slot) {
            const double away = squared_distance(network.position(slot), to);
            if (best == none || away < limit || (away == limit && network.id(slot) < network.id(best))) {
                best = slot;
                limit = away;
            }
        };
        if (own != none) {
            consider(own);
        }
        graph.tree.visit_near(to, limit, [&](std::uint32_t slot) {
            if (network.is_enabled(slot) && !blocked.has(slot)) {
                consider(slot);
            }
        });
        return best;
    }

    GraphSearch search;
    Array<std::uint32_t> goal_slots;
    /// For `GraphCosts`: its filter's points, how often those have been read, and on which graph.
    Spread blocked;
    std::uint64_t readings = 0;
    std::uint64_t history = 0;
};

GraphQuery::GraphQuery(GraphQuery&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

GraphQuery& GraphQuery::operator=(GraphQuery&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

GraphQuery::~GraphQuery() { destroy(allocator_, data_); }

GraphQueryData& GraphQuery::data() {
    if (data_ == nullptr) {
        data_ = create<GraphQueryData>(allocator_);
    }
    return *data_;
}

Path GraphQuery::find_path(const Graph& graph, PointId start, PointId goal, const GraphPathOptions& options) {
    Path path(allocator_);
    find_path(graph, start, goal, path, options);
    return path;
}

PathStatus GraphQuery::find_path(const Graph& graph, PointId start, PointId goal, Path& path,
                                 const GraphPathOptions& options) {
    const FloatModeScope mode;
    return data().search.find_path(GraphData::of(graph), start, goal, options, PathData::reset(path));
}

PathStatus GraphQuery::resume(const Graph& graph, std::uint64_t budget, Path& path) {
    const FloatModeScope mode;
    return data().search.resume(GraphData::of(graph), budget, PathData::reset(path));
}

PathReason GraphQuery::find_costs(const Graph& graph, PointId start, std::span<const PointId> goals,
                                  std::span<double> costs, const GraphFilter& filter) {
    const Network& network = GraphData::of(graph).network;
    return data().find_costs(graph, start, goals, costs, filter, [&](PointId goal) { return network.find(goal); });
}

Space GraphCosts::space() const { return graph_->space(); }

PathReason GraphCosts::find_costs(Vec3 start, std::span<const Vec3> goals, std::span<double> costs) const {
    const GraphData& graph = GraphData::of(*graph_);
    GraphQueryData& query = query_->data();
    // A character that may stand on a disabled point starts from that point, not from its neighbour.
    const std::optional<PointId> from = graph_->nearest_point(start, filter_.ignore_blocked_start);
    const std::uint32_t own = from && filter_.ignore_blocked_start ? graph.network.find(*from) : none;
    reading_ = 0;
    const bool is_valid = query.read_blocked(graph, filter_.blocked, reading_) && is_usable(graph.own(start));
    const PathReason reason = query.find_costs(*graph_, from, goals, costs, filter_,
                                               [&](Vec3 goal) { return query.closest_open(graph, goal, own); });
    return is_valid ? reason : PathReason::bad_input;
}

std::optional<Vec3> GraphCosts::place(Vec3 start, Vec3 point, std::optional<double> range) const {
    const FloatModeScope mode;
    const GraphData& graph = GraphData::of(*graph_);
    GraphQueryData& query = query_->data();
    const std::optional<PointId> from =
        filter_.ignore_blocked_start ? graph_->nearest_point(start, true) : std::nullopt;
    const std::uint32_t own = from ? graph.network.find(*from) : none;
    const std::uint32_t slot =
        query.read_blocked(graph, filter_.blocked, reading_) ? query.closest_open(graph, point, own) : none;
    if (slot == none) {
        return std::nullopt;
    }
    const Vec3 position = graph.network.position(slot);
    const bool is_in_range = length(position - graph.own(point)) <= range.value_or(infinity);
    return is_in_range ? std::optional(position) : std::nullopt;
}

Result<> GraphCosts::validate() const {
    // Each spot query begins here, and the list may have changed since the last.
    reading_ = 0;
    if (graph_->point_count() == 0) {
        return failure(ErrorCode::nothing_walkable, "the graph has no points");
    }
    for (const PointId id : filter_.blocked) {
        if (!graph_->has_point(id)) {
            return invalid("the filter lists point ", id, ", which the graph does not have");
        }
    }
    return {};
}

}  // namespace byway
