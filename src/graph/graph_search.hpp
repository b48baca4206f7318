// A* over a graph, which can be stopped and taken up again.
#pragma once

#include "byway/graph_query.hpp"
#include "graph/graph_data.hpp"
#include "search/frontier.hpp"
#include "search/path_data.hpp"

namespace byway::detail {

class GraphSearch {
  public:
    PathStatus find_path(const GraphData& graph, PointId start, PointId goal, const GraphPathOptions& options,
                         PathData& path);
    PathStatus resume(const GraphData& graph, std::uint64_t budget, PathData& path);
    /// Each goal is a slot, or `none`. `costs` comes filled with infinity.
    PathReason find_costs(const GraphData& graph, PointId start, std::span<const std::uint32_t> goals,
                          std::span<double> costs, const GraphFilter& filter);
    /// Leaves nothing to resume.
    void forget() { stage_ = Stage::idle; }

  private:
    enum class Stage : std::uint8_t { idle, running, arrived, exhausted, refused };

    PathReason open(const GraphData& graph, PointId start);
    void begin(const GraphData& graph);
    PathReason aim();
    void run(std::uint64_t budget);
    template <typename Estimate>
    void run_with(std::uint64_t budget, Estimate estimate);
    template <typename Estimate>
    void expand(std::uint32_t node, Estimate estimate);
    [[nodiscard]] bool is_open(std::uint32_t slot) const;
    double filtered_cost(std::uint32_t from, const Arc& arc);
    double checked(double answer);
    PathStatus report(PathData& path);
    void trace(std::uint32_t end, PathData& path);

    /// The request. The filter's list is copied, because a search outlives the call.
    PointId start_id_ = 0;
    PointId goal_id_ = 0;
    bool wants_partial_ = false;
    GraphFilter filter_;
    Array<PointId> blocked_ids_;

    /// Valid only during a call.
    const GraphData* graph_ = nullptr;
    std::uint64_t history_ = 0;
    Stage stage_ = Stage::idle;
    /// Why the goal will not be reached, if that is known.
    PathReason reason_ = PathReason::none;
    bool has_bad_answer_ = false;
    bool is_filtered_ = false;
    std::uint32_t start_ = none;
    std::uint32_t goal_ = none;
    /// Where the search ends: the goal, or the reachable points nearest to it.
    GraphReach::Nearest target_;
    std::uint64_t expansions_ = 0;
    /// The node that has been taken but not expanded.
    std::uint32_t current_ = none;
    /// Of the nodes taken, the nearest to the goal.
    std::uint32_t nearest_ = none;
    double nearest_distance_ = infinity;

    Frontier frontier_;
    GraphReach reach_;
    Spread blocked_;
    Spread wanted_;
};

}  // namespace byway::detail
