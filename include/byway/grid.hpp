// A map of square or hexagonal cells.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "byway/core.hpp"
#include "byway/draw.hpp"
#include "byway/path.hpp"

namespace byway {

/// The cells from (x, y) up to, but without, (x + width, y + height).
struct CellRect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;

    friend bool operator==(const CellRect&, const CellRect&) = default;
};

/// Each gives the middle of cell (x, y), in units of the cell's width and height. The first three have the neighbours
/// of a square grid, and the others six each.
enum class CellShape : std::uint8_t {
    square = 0,            ///< (x, y)
    isometric_right = 1,   ///< ((x + y + 1) / 2, (y - x + 1) / 2)
    isometric_down = 2,    ///< ((x - y + 1) / 2, (x + y + 1) / 2)
    hex_axial = 3,         ///< (x + y / 2, y)
    hex_odd_rows = 4,      ///< (x, y), with odd rows moved half a cell along x
    hex_even_rows = 5,     ///< The same for even rows
    hex_odd_columns = 6,   ///< (x, y), with odd columns moved half a cell along y
    hex_even_columns = 7,  ///< The same for even columns
};

/// When a diagonal step is allowed, by the two cells beside it.
enum class Diagonals : std::uint8_t {
    always = 0,  ///< Even between two solid cells.
    never = 1,
    at_least_one_walkable = 2,  ///< Past one solid cell, but not between two.
    only_if_no_obstacles = 3,   ///< No corner is cut.
};

/// A distance between square cells. A diagonal step is the square root of 2, 2, that root again, and 1.
enum class Metric : std::uint8_t {
    euclidean = 0,
    manhattan = 1,
    octile = 2,
    chebyshev = 3,
};

/// The cells of a grid, where they lie, and how units step between them.
struct GridDef {
    /// Up to 268,435,456 cells, and 1,048,576 a side, within 1,073,741,824 of zero.
    CellRect region = {};
    CellShape shape = CellShape::square;
    /// In world units. For hexagons they are the distances between columns and between rows, so a regular one's are
    /// as 1 to 0.866. Costs do not depend on them.
    double cell_width = 1;
    double cell_height = 1;
    /// Added to every position. With half a cell here, square cell (0, 0) has its corner at the world's zero.
    Vec3 offset = {};
    /// Rows follow y, or z if y is up.
    Space space = Space::flat;
    /// This and the two metrics mean nothing to hexagons, where each step counts 1.
    Diagonals diagonals = Diagonals::only_if_no_obstacles;
    /// A step costs its length by this, times the weight of the cell that it enters.
    Metric step_metric = Metric::euclidean;
    /// Which cell is nearest to a goal that cannot be reached. It has no effect on complete paths.
    Metric nearest_metric = Metric::euclidean;
    /// Joins the last column to the first, or the last row. That takes at least 3, and an even number where every other
    /// one is moved.
    bool wrap_x = false;
    bool wrap_y = false;
};

/// The corners of a cell, in turn.
struct CellOutline {
    std::array<Vec3, 6> corners = {};
    /// 4 or 6.
    std::size_t count = 0;
};

/// Figures about a grid.
struct GridInfo {
    std::uint64_t cells = 0;
    std::uint64_t solid_cells = 0;
    /// Those with a weight that is not 1.
    std::uint64_t weighted_cells = 0;
    std::uint64_t walls = 0;
    std::uint64_t islands = 0;
    /// Memory held by the cells, and by what knows their islands.
    std::uint64_t bytes = 0;
    std::uint64_t island_bytes = 0;
};

namespace detail {
struct GridData;
}

/// Cells that are open or solid, each with a weight, and walls between them. An edit takes effect on return, or is an
/// error that changes nothing. Any number of threads may read and search a grid while none edits it. A copy is a whole
/// grid of its own.
class Grid {
  public:
    /// The largest weight of a cell.
    static constexpr double max_weight = 1e30;

    /// It has no cells.
    Grid() = default;
    explicit Grid(const Allocator* allocator) : allocator_(allocator) {}
    /// Every cell is open, with weight 1. If `solid` is given, it has a byte for each cell, row by row: 0 for open.
    static Result<Grid> create(const GridDef& def, std::span<const std::uint8_t> solid = {},
                               const Allocator* allocator = nullptr);
    Grid(const Grid& other);
    Grid(Grid&& other) noexcept;
    Grid& operator=(const Grid& other);
    Grid& operator=(Grid&& other) noexcept;
    ~Grid();

    /// Reads what `save` wrote. Any damage is an error. The bytes are not kept.
    static Result<Grid> load(std::span<const std::byte> bytes, const Allocator* allocator = nullptr);
    /// Returns the size of the saved grid, and writes it if `buffer` is at least that large.
    std::size_t save(std::span<std::byte> buffer = {}) const;

    [[nodiscard]] GridDef def() const;
    /// Changes any of the settings. Cells that are in both the old region and the new stay as they were, and so do the
    /// walls between those that are still side by side. Its cost follows the size of the grid.
    Result<> redefine(const GridDef& def);
    /// Drops the cells, and keeps the other settings.
    void clear();

    /// A cell outside the region is an error, here and in `set_weight`.
    Result<> set_solid(Cell cell, bool solid = true);
    /// From 0 to `max_weight`. A solid cell keeps its weight.
    Result<> set_weight(Cell cell, double weight);
    /// The part of a rectangle that is outside the region is left out.
    Result<> fill_solid(CellRect rect, bool solid = true);
    Result<> fill_weight(CellRect rect, double weight);
    /// Puts a wall on the side that two cells share, or takes it away. A diagonal step stands for the two ways round
    /// its corner. A way is clear if it crosses no wall and, unless the rule is `always`, its cell is open.
    /// `only_if_no_obstacles` needs both clear, and the other rules one.
    Result<> set_wall(Cell a, Cell b, bool wall = true);

    [[nodiscard]] bool contains(Cell cell) const;
    /// Outside the region everything is solid, and has no weight.
    [[nodiscard]] bool is_solid(Cell cell) const;
    [[nodiscard]] std::optional<double> weight(Cell cell) const;
    [[nodiscard]] bool has_wall(Cell a, Cell b) const;
    /// Writes the cells that one step from this one can enter, and returns how many there are.
    std::size_t neighbors(Cell cell, std::span<Cell, 8> found) const;

    /// The middle of a cell, and its outline, in the world. The cell need not be in the region.
    [[nodiscard]] Vec3 position(Cell cell) const;
    [[nodiscard]] CellOutline outline(Cell cell) const;
    /// The cell under a point, or none outside the region.
    [[nodiscard]] std::optional<Cell> cell_at(Vec3 point) const;
    /// The open cell whose middle is nearest to a point in plan view, or none within `range`.
    [[nodiscard]] std::optional<Cell> nearest_open_cell(Vec3 point, double range = 1e30) const;

    /// Whether both cells are open, and some way joins them. It does not search.
    [[nodiscard]] bool is_reachable(Cell from, Cell to) const;
    /// Whether the line between the middles of two cells meets no wall, and no solid cell but those two. It is the same
    /// both ways. It passes a corner where a diagonal step could, which for `never` is where all four cells are clear.
    /// Among hexagons it is tried a hair to either side, and one clear try is enough. It goes the short way round a
    /// grid that wraps.
    [[nodiscard]] bool has_line_of_sight(Cell from, Cell to) const;
    /// Whether the grid has changed since a path was found on it.
    [[nodiscard]] bool is_stale(const Path& path) const;

    [[nodiscard]] GridInfo info() const;
    /// Of all that is saved. Equal on every platform.
    [[nodiscard]] std::uint64_t hash() const;
    /// Open cells are `ground`, with their island and weight, and solid ones are `level_wall`. The sides of open cells
    /// are `outline` where they are shut, `obstacle` where a wall stands, and otherwise `polygon_edge`.
    void draw(Canvas& canvas) const;

  private:
    friend struct detail::GridData;
    const Allocator* allocator_ = nullptr;
    detail::GridData* data_ = nullptr;
};

}  // namespace byway
