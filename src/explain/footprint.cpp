#include "explain/footprint.hpp"

#include <cstdlib>

namespace byway::detail {
namespace {

/// The same hexagon, as a cell of `hex_axial` or of its mirror image.
Cell axial(CellShape shape, Cell cell) {
    switch (shape) {
        case CellShape::hex_odd_rows:
            return {cell.x - (cell.y >> 1), cell.y};
        case CellShape::hex_even_rows:
            return {cell.x - ((cell.y + 1) >> 1), cell.y};
        case CellShape::hex_odd_columns:
            return {cell.x, cell.y - (cell.x >> 1)};
        case CellShape::hex_even_columns:
            return {cell.x, cell.y - ((cell.x + 1) >> 1)};
        default:
            return cell;
    }
}

int steps_between(CellShape shape, Cell a, Cell b) {
    const int across = axial(shape, b).x - axial(shape, a).x;
    const int down = axial(shape, b).y - axial(shape, a).y;
    return std::max({std::abs(across), std::abs(down), std::abs(across + down)});
}

Cell wrapped(const GridDef& def, Cell cell) {
    const auto within = [](int value, int first, int count) {
        return first + ((value - first) % count + count) % count;
    };
    return {def.wrap_x ? within(cell.x, def.region.x, def.region.width) : cell.x,
            def.wrap_y ? within(cell.y, def.region.y, def.region.height) : cell.y};
}

}  // namespace

Array<Cell> cells_under(const GridDef& def, Cell unit, int size) {
    Array<Cell> cells = {unit};
    const int first = is_hexagonal(def) ? 1 - size : 0;
    for (int down = first; down < size; ++down) {
        for (int across = first; across < size; ++across) {
            const Cell cell = {unit.x + across, unit.y + down};
            if (cell != unit && (!is_hexagonal(def) || steps_between(def.shape, unit, cell) < size)) {
                cells.push_back(wrapped(def, cell));
            }
        }
    }
    return cells;
}

Array<Cell> larger_places(const GridDef& def, Cell cell) {
    return cells_under(def, is_hexagonal(def) ? cell : wrapped(def, {cell.x - 1, cell.y - 1}), 2);
}

}  // namespace byway::detail
