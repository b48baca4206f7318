// The shape of a grid: which cells are neighbours, how far apart they are, and where they lie in the world.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "byway/grid.hpp"
#include "core/math.hpp"

namespace byway::detail::grid {

/// A cell, counted from the region's lowest corner.
struct Local {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend bool operator==(const Local&, const Local&) = default;
};

/// The cells from `low` to `high`, both included.
struct Box {
    Local low = {};
    Local high = {};

    [[nodiscard]] bool contains(Local at) const {
        return at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (std::int32_t y = low.y; y <= high.y; ++y) {
            for (std::int32_t x = low.x; x <= high.x; ++x) {
                visit(Local{x, y});
            }
        }
    }
};

/// One of eight directions, from +x round by +y. The odd ones are diagonal. A hexagon's six are among them.
using Way = std::uint8_t;
/// A bit for each direction.
using Ways = std::uint8_t;

inline constexpr Way no_way = 8;
inline constexpr Ways straight_ways = 0x55;
inline constexpr Ways diagonal_ways = 0xAA;
inline constexpr std::array<Local, 8> steps = {{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr Way turned(Way way, int eighths) { return static_cast<Way>((way + eighths) & 7); }
constexpr Way opposite(Way way) { return turned(way, 4); }
constexpr bool is_diagonal(Way way) { return (way & 1) != 0; }
constexpr Ways bit(Way way) { return static_cast<Ways>(1U << way); }
constexpr bool has(Ways ways, Way way) { return (ways & bit(way)) != 0; }
/// Without wrapping.
constexpr Local moved(Local at, Way way) { return {at.x + steps[way].x, at.y + steps[way].y}; }

template <typename Visit>
void for_each_way(Ways ways, Visit visit) {
    for (unsigned rest = ways; rest != 0; rest &= rest - 1) {
        visit(static_cast<Way>(std::countr_zero(rest)));
    }
}

/// A hexagon's place on two axes that are 60 degrees apart.
struct Axial {
    std::int64_t q = 0;
    std::int64_t r = 0;

    friend bool operator==(const Axial&, const Axial&) = default;
};

/// The distance over so many columns and rows.
double measure(Metric metric, double across, double down);

class Layout {
  public:
    static constexpr std::int64_t most_cells = 1 << 28;
    static constexpr std::int32_t longest_side = 1 << 20;
    static constexpr std::int32_t furthest = 1 << 30;

    static Result<> check(const GridDef& def);

    Layout() = default;
    explicit Layout(const GridDef& def);

    [[nodiscard]] const GridDef& def() const { return def_; }
    [[nodiscard]] std::int32_t width() const { return def_.region.width; }
    [[nodiscard]] std::int32_t height() const { return def_.region.height; }
    [[nodiscard]] std::uint32_t cell_count() const { return static_cast<std::uint32_t>(width() * height()); }
    [[nodiscard]] Box whole() const { return {{0, 0}, {width() - 1, height() - 1}}; }
    [[nodiscard]] bool is_hex() const { return def_.shape >= CellShape::hex_axial; }
    [[nodiscard]] bool wraps() const { return def_.wrap_x || def_.wrap_y; }

    [[nodiscard]] bool contains(Local at) const { return whole().contains(at); }
    [[nodiscard]] std::optional<Local> find(Cell cell) const;
    /// The part of a rectangle that is in the region, if any.
    [[nodiscard]] std::optional<Box> clip(CellRect rect) const;
    [[nodiscard]] Cell cell(Local at) const { return {at.x + def_.region.x, at.y + def_.region.y}; }
    [[nodiscard]] std::uint32_t index(Local at) const { return static_cast<std::uint32_t>(at.y * width() + at.x); }
    [[nodiscard]] Local local(std::uint32_t index) const {
        const auto columns = static_cast<std::uint32_t>(width());
        return {static_cast<std::int32_t>(index % columns), static_cast<std::int32_t>(index / columns)};
    }

    /// Brought into the region along the axes that wrap.
    [[nodiscard]] Local wrapped(Local at) const;
    [[nodiscard]] Local step(Local at, Way way) const { return wraps() ? wrapped(moved(at, way)) : moved(at, way); }
    /// The directions in which a cell shares a side with another.
    [[nodiscard]] Ways sides(Local at) const { return sides_[(has_moved_columns() ? at.x : at.y) & 1]; }
    /// The side that two cells share, seen from the first, or `no_way`.
    [[nodiscard]] Way side_between(Local a, Local b) const;
    [[nodiscard]] double step_length(Way way) const { return is_diagonal(way) ? diagonal_length_ : 1; }

    /// The copy of `to`, perhaps beyond an edge that wraps, that is nearest to `from`.
    [[nodiscard]] Local nearest_image(Local from, Local to) const;
    /// The steps between two hexagons, without wrapping.
    [[nodiscard]] std::int64_t hex_steps(Local a, Local b) const;
    /// By `nearest_metric`, or in steps between hexagons.
    [[nodiscard]] double nearness(Local a, Local b) const;
    /// At most the nearness of any cell in the box.
    [[nodiscard]] double least_nearness(Box box, Local to) const;

    [[nodiscard]] Axial axial(Local at) const;
    [[nodiscard]] Local local(Axial hex) const;

    [[nodiscard]] Vec3 position(Cell cell) const { return world(middle(cell)); }
    /// The same for many, each moved by `shift`.
    void positions(std::span<const Cell> cells, Vec3 shift, std::span<Vec3> found) const;
    /// From the position of a unit's own cell to the middle of all that it covers.
    [[nodiscard]] Vec3 unit_shift(int unit_size) const;
    [[nodiscard]] CellOutline outline(Cell cell) const;
    [[nodiscard]] std::optional<Local> local_at(Vec3 point) const;
    /// A point of the world, on the grid's two axes.
    [[nodiscard]] Vec2 plan_of(Vec3 point) const { return plan(swap_up(point, def_.space)); }

  private:
    [[nodiscard]] bool has_moved_columns() const { return def_.shape >= CellShape::hex_odd_columns; }
    /// How far a row or a column of hexagons is from where axial coordinates would put it, in whole cells.
    [[nodiscard]] std::int64_t slant(std::int64_t line) const;
    /// In cell widths and heights, without the offset.
    [[nodiscard]] Vec2 middle(Cell cell) const;
    [[nodiscard]] Vec3 world(Vec2 point) const {
        return def_.offset + swap_up({point.x * def_.cell_width, point.y * def_.cell_height, 0}, def_.space);
    }

    GridDef def_ = {};
    /// For even and odd local rows, or columns.
    std::array<Ways, 2> sides_ = {straight_ways, straight_ways};
    double diagonal_length_ = 1;
};

}  // namespace byway::detail::grid
