// One search for a path on a grid, which may be spread over several calls.
#pragma once

#include "grid/jump_search.hpp"
#include "grid/walker.hpp"
#include "search/path_data.hpp"

namespace byway::detail::grid {

/// Gives a path whose `cells` are set its corners, links and length.
void finish_path(const Layout& layout, int unit_size, bool turns_only, PathData& path);

class PathFinder {
  public:
    PathFinder(Walker& walker, Frontier& frontier) : walker_(walker), frontier_(frontier) {}

    /// Keeps a copy of the request. The search begins with the next `resume`.
    void ask(Cell start, Cell goal, const GridPathOptions& options);
    /// For when the walker or the frontier is put to other use.
    void forget() { phase_ = Phase::idle; }
    /// `grid` is null if it has no cells. A budget of 0 is no limit.
    PathStatus resume(const GridData* grid, std::uint64_t budget, PathData& path);

  private:
    enum class Phase : std::uint8_t { idle, asked, searching, ended };

    /// Returns false if there is nothing to search for, with the reason in `reason_`.
    bool begin();
    [[nodiscard]] PathReason judge_goal();
    void target_nearest_cells();
    void start_frontier(bool may_jump);
    void search(std::uint64_t budget);
    void expand_steps(std::uint32_t node);
    double estimate(Local at);
    [[nodiscard]] double distance(Local a, Local b) const;
    /// Brings `end_` up to date with the nodes that have been found.
    void find_nearest_node();
    void trace(PathData& path);

    Walker& walker_;
    Frontier& frontier_;
    const GridData* grid_ = nullptr;
    std::uint64_t stamp_ = 0;
    Phase phase_ = Phase::idle;

    Cell start_cell_ = {};
    Cell goal_cell_ = {};
    GridPathOptions options_ = {};
    Array<Cell> blocked_;
    Array<Cell> pass_only_;

    Local start_ = {};
    Local goal_ = {};
    /// The cells at which the search ends, in order: the goal, or those that are nearest to it.
    Array<std::uint32_t> targets_;
    Box target_box_ = {};
    /// No target is further than `spread_` from this.
    Local aim_ = {};
    double spread_ = 0;
    double diagonal_ = 1;
    /// Null if it goes step by step.
    ExpandJumps expand_jumps_ = nullptr;

    PathReason reason_ = PathReason::none;
    std::uint64_t expansions_ = 0;
    /// The node at which the path ends, or `none`.
    std::uint32_t end_ = none;
    std::uint32_t nodes_weighed_ = 0;
};

}  // namespace byway::detail::grid
