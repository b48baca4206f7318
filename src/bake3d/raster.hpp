// Convex shapes in plan view, made ready to be drawn into the cells of a block or the bits of a cell.
#pragma once

#include <bit>

#include "bake3d/body.hpp"
#include "core/simd.hpp"
#include "mesh/ground.hpp"

namespace byway::detail {

inline constexpr Cells west_column = 0x0101010101010101;

/// The cells of a block that are west of each column, and south of each row.
struct CellsBefore {
    Cells column = 0;
    Cells row = 0;
};

inline constexpr auto cells_before = [] {
    std::array<CellsBefore, cells_per_block + 1> table = {};
    for (std::size_t i = 1; i < table.size(); ++i) {
        table[i] = {table[i - 1].column << 1 | west_column, table[i - 1].row << 8 | 0xFF};
    }
    return table;
}();

/// A box in plan view.
struct Extent {
    float west = float_infinity;
    float south = float_infinity;
    float east = -float_infinity;
    float north = -float_infinity;

    void include(Vec2 point) {
        west = std::min(west, static_cast<float>(point.x));
        east = std::max(east, static_cast<float>(point.x));
        south = std::min(south, static_cast<float>(point.y));
        north = std::max(north, static_cast<float>(point.y));
    }
    [[nodiscard]] Extent grown(float by) const { return {west - by, south - by, east + by, north + by}; }
    /// Its size along the axis on which it is smaller.
    [[nodiscard]] float breadth() const { return std::min(east - west, north - south); }
    [[nodiscard]] Floats lanes() const { return std::bit_cast<Floats>(*this); }

    /// Of `count` by `count` squares with their corner at `origin`, those that it comes within `margin` of: the first
    /// column and row, and the ones after the last.
    [[nodiscard]] std::array<std::uint32_t, 4> squares(Vec2 origin, float size, float count, float margin) const {
        const auto x = static_cast<float>(origin.x);
        const auto y = static_cast<float>(origin.y);
        const Floats shift = four_floats(-margin, -margin, size + margin, size + margin) - four_floats(x, y, x, y);
        std::array<std::uint32_t, 4> limits = {};
        store(to_words(min(max((lanes() + shift) * splat(1 / size), splat(0)), splat(count))), limits.data());
        return limits;
    }
    /// The same for the cells of the block with this corner.
    [[nodiscard]] Cells cells(Vec2 corner, float margin) const {
        const auto [first_column, first_row, end_column, end_row] =
            squares(corner, bits_per_cell, cells_per_block, margin);
        return cells_before[end_column].column & ~cells_before[first_column].column & cells_before[end_row].row &
               ~cells_before[first_row].row;
    }
};

/// In bits from its block's corner: a box, cut by slanting lines. A shape is kept half a bit larger than it is, so that
/// it holds the middle of each bit that it touches. By default it covers nothing.
struct Convex {
    /// x = lean * y + offset.
    struct Line {
        float lean = 0;
        float offset = 0;
    };

    /// The lines that are not in use cut nothing off. A triangle has two on a side at most, and is cut once more.
    struct Side {
        explicit Side(float far) : lines{{{0, far}, {0, far}, {0, far}}} {}

        std::array<Line, 3> lines;
        std::uint32_t count = 0;
    };

    /// It may be as thin as a line or a point.
    static Convex triangle(const std::array<Vec2, 3>& corners);
    static Convex segment(Vec2 from, Vec2 to);
    /// Where `dot(normal, point) <= limit`, and no larger.
    static Convex half_plane(Vec2 normal, double limit) {
        Convex shape;
        shape.extent = {-float_infinity, -float_infinity, float_infinity, float_infinity};
        shape.add_limit(normal, limit, 0);
        return shape;
    }

    /// For the shape of a triangle with these corners, the part of it between two heights.
    [[nodiscard]] Convex between(const std::array<Vec3, 3>& corners, double low, double high) const;
    /// The cells of the block that come within `margin` of the shape.
    [[nodiscard]] Cells cells(float margin) const;
    [[nodiscard]] std::size_t pair_count() const { return std::max(western.count, eastern.count); }

    Extent extent;
    Side western{-float_infinity};
    Side eastern{float_infinity};

  private:
    /// A line that is more nearly level than this is tilted to it. Across a block that moves it by a thousandth of a
    /// bit.
    static constexpr double least_tilt = 1e-5;

    /// The line is moved out by `reach` along both axes.
    void add_limit(Vec2 normal, double limit, double reach) {
        const double across = std::max(std::abs(normal.x), least_tilt * std::abs(normal.y));
        const double per_x = 1 / std::copysign(across, normal.x);
        Side& side = std::signbit(normal.x) ? western : eastern;
        side.lines[side.count++] = {static_cast<float>(-normal.y * per_x),
                                    static_cast<float>((limit + reach * (across + std::abs(normal.y))) * per_x)};
    }
    void add_edge(Vec2 outwards, double limit);
    void add_both_sides(Vec2 from, Vec2 to);

    bool is_thin_ = false;
};

}  // namespace byway::detail
