#include "import/tile_lattice.hpp"

#include <algorithm>

namespace byway::detail {
namespace {

bool has_columns(CellShape shape) {
    return shape == CellShape::hex_odd_columns || shape == CellShape::hex_even_columns;
}

/// How many cells a line of hexagons starts behind the slanted axis.
std::int32_t lag_of(CellShape shape, std::int32_t line) {
    const bool is_even = shape == CellShape::hex_even_rows || shape == CellShape::hex_even_columns;
    return (line + (is_even ? 1 : 0)) >> 1;
}

struct Axes {
    Vec2 first;
    Vec2 second;
};

Axes axes_of(const TileLattice& lattice) {
    const auto [width, height] = lattice.size;
    if (lattice.shape == CellShape::square) {
        return {{width, 0}, {0, height}};
    }
    if (lattice.shape == CellShape::isometric_down) {
        return {{width / 2, height / 2}, {-width / 2, height / 2}};
    }
    if (has_columns(lattice.shape)) {
        return {{0, height}, {(width + lattice.side) / 2, height / 2}};
    }
    return {{width, 0}, {width / 2, (height + lattice.side) / 2}};
}

/// The upper or the lower edge of a row of hexagons, from left to right.
std::vector<Vec2> edge_of_row(const TileLattice& lattice, CellRect row, double sign) {
    const Vec2 half = {lattice.size.x / 2, sign * lattice.size.y / 2};
    const bool is_flat = has_columns(lattice.shape);
    const double shoulder = is_flat ? 0 : sign * lattice.side / 2;
    std::vector<Vec2> edge = {lattice.middle({row.x, row.y}) + Vec2{-half.x, shoulder}};
    for (std::int32_t i = 0; i < row.width; ++i) {
        const Vec2 middle = lattice.middle({row.x + i, row.y});
        edge.push_back(middle + Vec2{is_flat ? -lattice.side / 2 : 0, half.y});
        edge.push_back(middle + (is_flat ? Vec2{lattice.side / 2, half.y} : Vec2{half.x, shoulder}));
    }
    return edge;
}

}  // namespace

Vec2 TileLattice::middle(Cell cell) const { return point_at(steps_to(cell)); }

Vec2 TileLattice::point_at(Vec2 steps) const {
    const Axes axes = axes_of(*this);
    return origin + axes.first * steps.x + axes.second * steps.y;
}

Vec2 TileLattice::steps_to(Vec2 point) const {
    const Axes axes = axes_of(*this);
    const double area = cross(axes.first, axes.second);
    return {cross(point - origin, axes.second) / area, cross(axes.first, point - origin) / area};
}

Vec2 TileLattice::steps_to(Cell cell) const {
    if (has_columns(shape)) {
        std::swap(cell.x, cell.y);
    }
    return {static_cast<double>(cell.x - (is_hexagonal() ? lag_of(shape, cell.y) : 0)), static_cast<double>(cell.y)};
}

Cell TileLattice::cell_at(std::int32_t first_steps, std::int32_t second_steps) const {
    const std::int32_t along = first_steps + (is_hexagonal() ? lag_of(shape, second_steps) : 0);
    return has_columns(shape) ? Cell{second_steps, along} : Cell{along, second_steps};
}

std::vector<Vec2> TileLattice::outline(CellRect cells) const {
    if (!is_hexagonal()) {
        const Vec2 low = {cells.x - 0.5, cells.y - 0.5};
        const Vec2 high = {low.x + cells.width, low.y + cells.height};
        return {point_at(low), point_at({high.x, low.y}), point_at(high), point_at({low.x, high.y})};
    }
    std::vector<Vec2> points = edge_of_row(*this, cells, -1);
    const std::vector<Vec2> lower = edge_of_row(*this, cells, 1);
    const bool is_flat = has_columns(shape);
    if (is_flat) {
        points.push_back(middle({cells.x + cells.width - 1, cells.y}) + Vec2{size.x / 2, 0});
    }
    points.insert(points.end(), lower.rbegin(), lower.rend() - (is_flat ? 1 : 0));
    return points;
}

GridDef TileLattice::grid_def(double scale) const {
    Vec2 spacing = size;
    Vec2 first_middle = {0, 0};
    if (shape == CellShape::isometric_down) {
        first_middle = size * 0.5;
    } else if (has_columns(shape)) {
        spacing.x = (size.x + side) / 2;
        first_middle.y = shape == CellShape::hex_even_columns ? size.y / 2 : 0;
    } else if (is_hexagonal()) {
        spacing.y = (size.y + side) / 2;
        first_middle.x = shape == CellShape::hex_even_rows ? size.x / 2 : 0;
    }
    const Vec2 offset = (origin - first_middle) * scale;
    return {.shape = shape,
            .cell_width = spacing.x * scale,
            .cell_height = spacing.y * scale,
            .offset = {offset.x, offset.y, 0}};
}

Cell Stagger::tile_of(Cell cell) const {
    const std::int32_t shift = is_even ? 1 : 0;
    if (axis == Axis::y) {
        return {(cell.x - cell.y + shift) >> 1, cell.x + cell.y};
    }
    return axis == Axis::x ? Cell{cell.x - cell.y, (cell.x + cell.y + shift) >> 1} : cell;
}

std::vector<CellRect> Stagger::rows_of(CellRect tiles) const {
    std::vector<CellRect> rows;
    if (axis == Axis::neither) {
        for (std::int32_t y = 0; y < tiles.height; ++y) {
            rows.push_back({tiles.x, tiles.y + y, tiles.width, 1});
        }
        return rows;
    }
    // The cells' x - y lie within this along its x, and their x + y along its y.
    const std::int32_t shift = is_even ? 1 : 0;
    const CellRect span = axis == Axis::y ? CellRect{2 * tiles.x - shift, tiles.y, 2 * tiles.width, tiles.height}
                                          : CellRect{tiles.x, 2 * tiles.y - shift, tiles.width, 2 * tiles.height};
    for (std::int32_t y = (span.y - span.x - span.width) >> 1; y <= (span.y + span.height - span.x) >> 1; ++y) {
        const std::int32_t first = std::max(span.x + y, span.y - y);
        const std::int32_t end = std::min(span.x + span.width + y, span.y + span.height - y);
        if (first < end) {
            rows.push_back({first, y, end - first, 1});
        }
    }
    return rows;
}

CellRect united(CellRect a, CellRect b) {
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    const std::int32_t x = std::min(a.x, b.x);
    const std::int32_t y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

}  // namespace byway::detail
