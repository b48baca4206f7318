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

    GraphSearch search;
    Array<std::uint32_t> goal_slots;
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
    // A character that may stand on a disabled point starts from that point, not from its neighbour.
    const std::optional<PointId> from = graph_->closest_point(start, filter_.ignore_blocked_start);
    const PathReason reason = query_->data().find_costs(*graph_, from, goals, costs, filter_, [&](Vec3 goal) {
        const std::optional<PointId> id = graph_->closest_point(goal);
        return id ? graph.network.find(*id) : none;
    });
    return is_usable(graph.own(start)) ? reason : PathReason::bad_input;
}

std::optional<Vec3> GraphCosts::place(Vec3 point, std::optional<double> range) const {
    const FloatModeScope mode;
    const std::optional<PointId> id = graph_->closest_point(point);
    if (!id) {
        return std::nullopt;
    }
    const Vec3 position = graph_->point(*id)->position;
    const bool is_in_range = length(position - GraphData::of(*graph_).own(point)) <= range.value_or(infinity);
    return is_in_range ? std::optional(position) : std::nullopt;
}

Result<> GraphCosts::check() const {
    if (graph_->point_count() == 0) {
        return invalid("the graph has no points");
    }
    return {};
}

}  // namespace byway
