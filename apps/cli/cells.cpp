#include "cells.hpp"

#include <fmt/core.h>

#include <numbers>

#include "picture/geometry.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

template <typename Choice>
std::string_view chosen(std::string_view names, Choice choice) {
    return split(names, "|").at(static_cast<std::size_t>(choice));
}

/// The steps between two hexagons, from the way between their middles in columns and rows.
double hexagon_steps(const Grid& grid, const GridDef& def, Cell from, Cell to) {
    const Vec3 way = upright(grid.position(to) - grid.position(from), {def.space});
    double along = std::abs(way.x / def.cell_width);
    double across = std::abs(way.y / def.cell_height);
    if (def.shape >= CellShape::hex_odd_columns) {
        std::swap(along, across);
    }
    return std::round(std::max(across, along + across / 2));
}

}  // namespace

std::string_view name_of(CellShape shape) {
    return chosen(
        "square|isometric_right|isometric_down|hex_axial|hex_odd_rows|hex_even_rows|hex_odd_columns|hex_even_columns",
        shape);
}

std::string_view name_of(Diagonals diagonals) { return chosen(diagonal_names, diagonals); }
std::string_view name_of(Metric metric) { return chosen(metric_names, metric); }
std::string_view wrap_name(const GridDef& def) {
    return chosen(wrap_names, (def.wrap_x ? 1 : 0) + (def.wrap_y ? 2 : 0));
}
bool is_hexagonal(const GridDef& def) { return def.shape >= CellShape::hex_axial; }

std::string cell_text(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }
Cell last_cell(CellRect rect) { return {rect.x + rect.width - 1, rect.y + rect.height - 1}; }

Bounds bounds_of(const Grid& grid, CellRect rect) {
    const Cell last = last_cell(rect);
    Bounds box = nowhere;
    // Where every other row or column is moved, the second may stand out further than the first.
    for (const int x : {rect.x, std::min(rect.x + 1, last.x), std::max(last.x - 1, rect.x), last.x}) {
        for (const int y : {rect.y, std::min(rect.y + 1, last.y), std::max(last.y - 1, rect.y), last.y}) {
            const CellOutline outline = grid.outline({x, y});
            for (std::size_t i = 0; i < outline.count; ++i) {
                include(box, outline.corners[i]);
            }
        }
    }
    return box;
}

double length_in_cells(const Path& path, const Grid& grid) {
    const GridDef def = grid.def();
    const std::span<const Cell> cells = path.cells();
    auto link = path.links().begin();
    double straight = 0;
    double diagonal = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const bool wraps = link != path.links().end() && link->landing == i;
        link += wraps ? 1 : 0;
        const int across = std::abs(cells[i].x - cells[i - 1].x);
        const int down = std::abs(cells[i].y - cells[i - 1].y);
        if (is_hexagonal(def)) {
            straight += wraps ? 1 : hexagon_steps(grid, def, cells[i - 1], cells[i]);
        } else {
            (across > 0 && down > 0 ? diagonal : straight) += wraps ? 1 : std::max(across, down);
        }
    }
    return straight + diagonal * std::numbers::sqrt2;
}

}  // namespace byway::cli
