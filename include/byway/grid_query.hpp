// The questions that a grid answers: paths, costs, movement ranges and flow fields.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "byway/grid.hpp"
#include "byway/path.hpp"
#include "byway/path_costs.hpp"

namespace byway {

/// Who is asking.
struct GridFilter {
    /// From 1 to 64. On squares the unit covers this many cells a side, and is known by the one with the lowest x and
    /// y. On hexagons it covers the cells within `unit_size - 1` steps of its own. It pays the highest weight under it.
    /// It fits where they are all open, with no wall between them, and moves as if those places were the open cells.
    int unit_size = 1;
    /// Cells that are solid for this query, such as those of enemies. In either list, a cell outside the region
    /// is `bad_input`.
    std::span<const Cell> blocked = {};
    /// Cells that may be passed but not stopped on, such as those of friends. The start never counts as one.
    std::span<const Cell> pass_only = {};
    /// The cells under the unit at the start count as open, for games that make occupied cells solid.
    bool ignore_blocked_start = false;
    /// Says whether a step may be taken.
    bool (*allows)(Cell from, Cell to, void* user) = nullptr;
    /// Gives the length of a step, which is then multiplied by the weight: 0 or more, or infinity to bar it.
    double (*step_cost)(Cell from, Cell to, void* user) = nullptr;
    /// Guides a search that has a `step_cost`, which otherwise spreads every way. If it is never more than the real
    /// cost from a cell to the goal, paths are still the cheapest. That cannot be checked, so they do not say
    /// `is_shortest`. Without a `step_cost` it is not used.
    double (*estimate)(Cell from, Cell goal, void* user) = nullptr;
    /// For those three. They must give the same answers throughout a search, and must not use the query that calls
    /// them. A cost or an estimate that is below 0 or is not a number ends the search with `bad_input`.
    void* user = nullptr;
};

/// How `GridQuery::find_path` searches. The filter's callbacks stay in use until the search has ended.
struct GridPathOptions {
    /// If the goal cannot be reached, the path leads to the nearest cell that can, and of equals the cheapest. Without
    /// this it is `invalid`.
    bool partial = false;
    /// Leaves out the cells where the path goes straight on.
    bool turns_only = false;
    /// The search stops as `out_of_budget` after this many expansions. 0: no limit. `GridQuery::resume` goes on.
    std::uint64_t budget = 0;
    /// Turns jump point search off. The cost is the same either way.
    bool step_by_step = false;
    GridFilter filter = {};
};

/// A cell that a unit can get to.
struct ReachedCell {
    Cell cell = {};
    double cost = 0;
    /// False if it may only pass.
    bool can_stop = true;
};

namespace detail {
struct GridQueryData;
struct RangeData;
struct FlowData;
}  // namespace detail

/// Where a unit can go in one turn, and how. It keeps nothing of the grid, and refilling a warm one does not allocate.
class MovementRange {
  public:
    MovementRange() = default;
    explicit MovementRange(const Allocator* allocator) : allocator_(allocator) {}
    MovementRange(MovementRange&& other) noexcept;
    MovementRange& operator=(MovementRange&& other) noexcept;
    ~MovementRange();

    /// Cheapest first, from the start itself.
    [[nodiscard]] std::span<const ReachedCell> cells() const;
    /// None if the cell is out of range.
    [[nodiscard]] std::optional<ReachedCell> find(Cell cell) const;
    /// The cheapest way to a cell. It is `invalid` for one that is out of range (`no_way`), or that cannot be
    /// stopped on (`goal_taken`).
    [[nodiscard]] Path path_to(Cell cell) const;
    PathStatus path_to(Cell cell, Path& path) const;
    /// The cells where it can stop, as `in_range`.
    void draw(Canvas& canvas) const;

  private:
    friend struct detail::RangeData;
    const Allocator* allocator_ = nullptr;
    detail::RangeData* data_ = nullptr;
};

/// The cheapest way from every cell to the nearest of some goals, for any number of units to read. It takes 9 bytes a
/// cell, keeps nothing of the grid, and is refilled without allocating.
class FlowField {
  public:
    FlowField() = default;
    explicit FlowField(const Allocator* allocator) : allocator_(allocator) {}
    FlowField(FlowField&& other) noexcept;
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField();

    /// None where no way leads to a goal.
    [[nodiscard]] std::optional<double> cost(Cell cell) const;
    /// The cell to step to. None there, and on a goal.
    [[nodiscard]] std::optional<Cell> next(Cell cell) const;
    /// Of unit length, from a point in the world towards the middle of the cell after its own. On a goal it points to
    /// that cell's middle, and is zero there. None where there is no way.
    [[nodiscard]] std::optional<Vec3> direction(Vec3 point) const;
    /// The whole way from a cell.
    [[nodiscard]] Path path_from(Cell cell) const;
    PathStatus path_from(Cell cell, Path& path) const;
    /// Whether the grid has changed since the field was filled.
    [[nodiscard]] bool is_stale(const Grid& grid) const;
    /// A `flow` line from each cell towards the next.
    void draw(Canvas& canvas) const;

  private:
    friend struct detail::FlowData;
    const Allocator* allocator_ = nullptr;
    detail::FlowData* data_ = nullptr;
};

/// Scratch memory for searches of grids: 4 bytes a cell, and more for each cell that a search touches. Use one for each
/// thread. It stops allocating once it is warm.
class GridQuery {
  public:
    GridQuery() = default;
    explicit GridQuery(const Allocator* allocator) : allocator_(allocator) {}
    GridQuery(GridQuery&& other) noexcept;
    GridQuery& operator=(GridQuery&& other) noexcept;
    ~GridQuery();

    /// The cheapest path. It has a corner in the middle of each cell, or of a larger unit that stands there. A step
    /// round the edge of a grid that wraps is one of its `links`, with a null id.
    [[nodiscard]] Path find_path(const Grid& grid, Cell start, Cell goal, const GridPathOptions& options = {});
    /// The same, into a path whose memory is used again.
    PathStatus find_path(const Grid& grid, Cell start, Cell goal, Path& path, const GridPathOptions& options = {});
    /// Gives the last `find_path` up to `budget` more expansions, where 0 is no limit. The end is the same however the
    /// search is sliced. If the grid has changed it starts again, so give it a copy of one that changes on every tick.
    /// After any other call on this query there is nothing to resume, and the reason is `not_searched`.
    PathStatus resume(const Grid& grid, std::uint64_t budget, Path& path);

    /// The cost of a path to each goal, in one search, or infinity where there is no way. `costs` has room for each.
    /// Returns `none`, or the reason that all are infinite.
    PathReason find_costs(const Grid& grid, Cell start, std::span<const Cell> goals, std::span<double> costs,
                          const GridFilter& filter = {});
    /// Every cell that costs at most `max_cost` to get to. That may be infinity. Returns `none`, or the reason that
    /// there are no cells.
    PathReason find_range(const Grid& grid, Cell start, double max_cost, MovementRange& range,
                          const GridFilter& filter = {});
    /// Goals that are blocked or taken are left out, and it fails if none is left. With `ignore_blocked_start`, a solid
    /// cell gets the way out of it, for a `unit_size` of 1. Returns `none`, or the reason that the field is empty.
    PathReason find_flow(const Grid& grid, std::span<const Cell> goals, FlowField& field,
                         const GridFilter& filter = {});

  private:
    friend class GridCosts;
    detail::GridQueryData& data();

    const Allocator* allocator_ = nullptr;
    detail::GridQueryData* data_ = nullptr;
};

/// A grid, for spot queries. Spots are moved to the middles of cells, and path distances are costs, in cells. It only
/// points to the grid, the query and the filter's lists, so make one for each call.
class GridCosts final : public PathCosts {
  public:
    GridCosts(const Grid& grid, GridQuery& query, const GridFilter& filter = {})
        : grid_(&grid), query_(&query), filter_(filter) {}

    [[nodiscard]] Space space() const override;
    [[nodiscard]] PathReason find_costs(Vec3 start, std::span<const Vec3> goals,
                                        std::span<double> costs) const override;
    /// The nearest cell where the unit may stop. By default, only the one that the point is in. It may stop on its own
    /// cell, at `start`, though that is in `pass_only` or, with `ignore_blocked_start`, is solid or blocked.
    [[nodiscard]] std::optional<Vec3> place(Vec3 start, Vec3 point, std::optional<double> range) const override;
    /// An error if the grid has no cells, or the filter is not valid.
    Result<> validate() const override;

  private:
    const Grid* grid_;
    GridQuery* query_;
    GridFilter filter_;
    /// Which of the query's readings of a filter was of this one, or 0, and the start that it was read for.
    mutable std::uint64_t reading_ = 0;
    mutable Vec3 start_ = {};
};

}  // namespace byway
