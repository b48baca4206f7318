// The questions that a waypoint graph answers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "byway/graph.hpp"
#include "byway/path.hpp"
#include "byway/path_costs.hpp"

namespace byway {

/// Who is asking.
struct GraphFilter {
    /// Points that are disabled for this query. An id that the graph does not have is `bad_input`.
    std::span<const PointId> blocked = {};
    /// The start counts as enabled, for games that disable occupied points.
    bool ignore_blocked_start = false;
    /// Says whether a step may be taken.
    bool (*allows)(PointId from, PointId to, void* user) = nullptr;
    /// Gives the length of a step, which is then multiplied by the weight: 0 or more, or infinity to bar it.
    double (*step_cost)(PointId from, PointId to, void* user) = nullptr;
    /// Takes the place of the graph's own estimate. Without it, a search that has a `step_cost` spreads every way. If
    /// it is never more than the real cost from a point to the goal, paths are still the cheapest. That cannot be
    /// checked, so they do not say `is_shortest`.
    double (*estimate)(PointId from, PointId goal, void* user) = nullptr;
    /// For those three. They must give the same answers throughout a search, and must not use the query that calls
    /// them. A cost or an estimate that is below 0 or is not a number ends the search with `bad_input`.
    void* user = nullptr;
};

/// How `GraphQuery::find_path` searches. The filter's callbacks stay in use until the search has ended.
struct GraphPathOptions {
    /// If the goal cannot be reached, the path leads to the nearest point that can, and of equals the cheapest. Without
    /// this it is `invalid`.
    bool partial = false;
    /// The search stops as `out_of_budget` after this many expansions. 0: no limit. `GraphQuery::resume` goes on.
    std::uint64_t budget = 0;
    GraphFilter filter = {};
};

namespace detail {
struct GraphQueryData;
}

/// Scratch memory for searches of graphs. Use one for each thread. It stops allocating once it is warm.
class GraphQuery {
  public:
    GraphQuery() = default;
    explicit GraphQuery(const Allocator* allocator) : allocator_(allocator) {}
    GraphQuery(GraphQuery&& other) noexcept;
    GraphQuery& operator=(GraphQuery&& other) noexcept;
    ~GraphQuery();

    /// The cheapest path, with a corner at each of its points.
    [[nodiscard]] Path find_path(const Graph& graph, PointId start, PointId goal, const GraphPathOptions& options = {});
    /// The same, into a path whose memory is used again.
    PathStatus find_path(const Graph& graph, PointId start, PointId goal, Path& path,
                         const GraphPathOptions& options = {});
    /// Gives the last `find_path` up to `budget` more expansions, where 0 is no limit. The end is the same however the
    /// search is sliced. If the graph has changed it starts again, so give it a copy of one that changes on every tick.
    /// After any other call on this query there is nothing to resume, and the reason is `not_searched`.
    PathStatus resume(const Graph& graph, std::uint64_t budget, Path& path);

    /// The cost of a path to each goal, in one search, or infinity where there is no way. `costs` has room for each
    /// goal. Returns `none`, or the reason that all are infinite.
    PathReason find_costs(const Graph& graph, PointId start, std::span<const PointId> goals, std::span<double> costs,
                          const GraphFilter& filter = {});

  private:
    friend class GraphCosts;
    detail::GraphQueryData& data();

    const Allocator* allocator_ = nullptr;
    detail::GraphQueryData* data_ = nullptr;
};

/// A graph, for spot queries. Spots are moved to its points. It only points to the graph, the query and the filter's
/// list, so make one for each call.
class GraphCosts final : public PathCosts {
  public:
    GraphCosts(const Graph& graph, GraphQuery& query, const GraphFilter& filter = {})
        : graph_(&graph), query_(&query), filter_(filter) {}

    [[nodiscard]] Space space() const override;
    [[nodiscard]] PathReason find_costs(Vec3 start, std::span<const Vec3> goals,
                                        std::span<double> costs) const override;
    /// The nearest point that is neither disabled nor blocked, by default at any distance. With
    /// `ignore_blocked_start`, the one that is nearest to `start` counts too.
    [[nodiscard]] std::optional<Vec3> place(Vec3 start, Vec3 point, std::optional<double> range) const override;
    /// An error if the graph has no points, or lacks one that the filter lists.
    Result<> validate() const override;

  private:
    const Graph* graph_;
    GraphQuery* query_;
    GraphFilter filter_;
    /// Which of the query's readings of a filter was of this one, or 0.
    mutable std::uint64_t reading_ = 0;
};

}  // namespace byway
