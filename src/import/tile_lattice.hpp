// Where the cells of a tile map lie, in its pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "byway/grid.hpp"
#include "core/math.hpp"

namespace byway::detail {

/// The middles of the cells of any shape are the whole points of a plane with two slanted axes, here called steps. For
/// squares and diamonds those are the cell's own numbers, and for hexagons they are axial coordinates.
struct TileLattice {
    /// `square`, `isometric_down`, or hexagons in rows or columns.
    CellShape shape = CellShape::square;
    /// Of the box round a cell.
    Vec2 size = {1, 1};
    /// The length of the two sides of a hexagon that lie on that box.
    double side = 0;
    /// The middle of cell (0, 0).
    Vec2 origin = {0.5, 0.5};

    [[nodiscard]] bool is_hexagonal() const { return shape >= CellShape::hex_axial; }
    [[nodiscard]] Vec2 middle(Cell cell) const;
    [[nodiscard]] Vec2 point_at(Vec2 steps) const;
    [[nodiscard]] Vec2 steps_to(Vec2 point) const;
    [[nodiscard]] Vec2 steps_to(Cell cell) const;
    [[nodiscard]] Cell cell_at(std::int32_t first_steps, std::int32_t second_steps) const;
    /// Hexagons must be in one row.
    [[nodiscard]] std::vector<Vec2> outline(CellRect cells) const;
    /// The shape, size and offset of a grid whose cells lie here.
    [[nodiscard]] GridDef grid_def(double scale) const;
};

/// A staggered map numbers its diamonds by zigzag rows or columns. They are numbered here along the diamonds' own axes,
/// so that they have the neighbours of a square grid. Tile (0, 0) stays cell (0, 0).
struct Stagger {
    enum class Axis : std::uint8_t { neither, x, y };

    Axis axis = Axis::neither;
    bool is_even = false;

    /// The column and row that the file has for a cell.
    [[nodiscard]] Cell tile_of(Cell cell) const;
    /// The cells of a rectangle of tiles, as rectangles one cell high.
    [[nodiscard]] std::vector<CellRect> rows_of(CellRect tiles) const;
};

/// The least rectangle that holds both. One with no width is nothing.
CellRect united(CellRect a, CellRect b);

inline std::uint64_t cell_count(CellRect rect) {
    return static_cast<std::uint64_t>(rect.width) * static_cast<std::uint64_t>(rect.height);
}

}  // namespace byway::detail
