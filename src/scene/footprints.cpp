#include "scene/footprints.hpp"

#include <tuple>

namespace byway::detail {
namespace {

/// Searches pay for each edge of a wall. With this many the corners are 2% too far out.
constexpr int sides_of_wall = 16;
constexpr int sides_of_floor = 64;
/// No rectangle crosses a multiple of this many cells, so that changing a cell changes only the pieces near it.
constexpr std::size_t longest_run = 32;

void add_piece(Footprint& footprint, std::initializer_list<Vec2> corners, Area area) {
    footprint.pieces.push_back({count_of(footprint.points), count_of(corners), area});
    footprint.points.insert(footprint.points.end(), corners);
}

void add_rectangle(Footprint& footprint, Vec2 low, Vec2 high, Area area) {
    add_piece(footprint, {low, {high.x, low.y}, high, {low.x, high.y}}, area);
}

/// The end of the run of like cells that starts in a column.
std::size_t end_of_run(std::span<const std::uint8_t> row, std::size_t column) {
    std::size_t end = column + 1;
    while (end < row.size() && end % longest_run != 0 && row[end] == row[column]) {
        ++end;
    }
    return end;
}

bool has_run(std::span<const std::uint8_t> row, std::size_t first, std::size_t end, std::uint8_t value) {
    return row[first] == value && (first % longest_run == 0 || row[first - 1] != value) &&
           end_of_run(row, first) == end;
}

double twice_area_of(std::span<const Vec2> outline) {
    double sum = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        sum += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return sum;
}

}  // namespace

Footprint box_footprint(Vec2 size, Area area) {
    Footprint footprint;
    add_rectangle(footprint, size * -0.5, size * 0.5, area);
    return footprint;
}

Footprint circle_footprint(double radius, Role role, Area area) {
    const bool is_wall = role == Role::wall;
    const int sides = is_wall ? sides_of_wall : sides_of_floor;
    const double reach = is_wall ? radius / direction(180.0 / sides).x : radius;
    Footprint footprint;
    for (int side = 0; side < sides; ++side) {
        footprint.points.push_back(direction(360 * (side + (is_wall ? 0.5 : 0)) / sides) * reach);
    }
    footprint.pieces.push_back({0, count_of(footprint.points), area});
    return footprint;
}

Footprint polygon_footprint(std::span<const Vec3> points, Area area) {
    Footprint footprint;
    footprint.is_convex = false;
    for (const Vec3 point : points) {
        footprint.points.push_back(plan(point));
    }
    footprint.pieces.push_back({0, count_of(points), area});
    return footprint;
}

Footprint mesh_footprint(const TriangleMesh& mesh, Area area) {
    Footprint footprint;
    for (const auto& [a, b, c] : mesh.triangles) {
        add_piece(footprint, {plan(mesh.vertices[a]), plan(mesh.vertices[b]), plan(mesh.vertices[c])}, area);
    }
    return footprint;
}

Footprint tile_map_footprint(const TileMap& map, Role role) {
    const std::size_t rows = map.cells.size() / map.columns;
    const auto row = [&](std::size_t y) { return map.cells.subspan(y * map.columns, map.columns); };
    const auto corner = [&](std::size_t x, std::size_t y) {
        return Vec2{static_cast<double>(x), static_cast<double>(y)} * map.cell_size;
    };
    Footprint footprint;
    for (std::size_t y = 0; y < rows; ++y) {
        for (std::size_t x = 0, end = 0; x < map.columns; x = end) {
            end = end_of_run(row(y), x);
            const std::uint8_t value = row(y)[x];
            const bool is_wanted = (value == TileMap::blocked) == (role == Role::wall);
            if (!is_wanted || (y % longest_run != 0 && has_run(row(y - 1), x, end, value))) {
                continue;
            }
            std::size_t top = y + 1;
            while (top < rows && top % longest_run != 0 && has_run(row(top), x, end, value)) {
                ++top;
            }
            add_rectangle(footprint, corner(x, y), corner(end, top), role == Role::wall ? Area{0} : value);
        }
    }
    std::ranges::sort(footprint.pieces, {},
                      [](const Footprint::Piece& piece) { return std::tuple(piece.area, piece.first); });
    return footprint;
}

void finish_footprint(Footprint& footprint) {
    const auto measure = [&](std::size_t element, Vec2 point) {
        footprint.stretches.resize(element / Footprint::stretch + 1, no_bounds);
        include(footprint.stretches.back(), {point.x, point.y, 0});
    };
    Array<Vec2>& points = footprint.points;
    if (!footprint.is_convex) {
        for (std::size_t edge = 0; edge < points.size(); ++edge) {
            measure(edge, points[edge]);
            measure(edge, points[(edge + 1) % points.size()]);
        }
        return;
    }
    for (std::size_t i = 0; i < footprint.pieces.size(); ++i) {
        const std::span<Vec2> outline = std::span(points).subspan(footprint.pieces[i].first, footprint.pieces[i].count);
        if (twice_area_of(outline) < 0) {
            std::ranges::reverse(outline);
        }
        for (const Vec2 point : outline) {
            measure(i, point);
        }
    }
}

}  // namespace byway::detail
