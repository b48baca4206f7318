// From the shapes of a tile map to a grid. A cell goes by what is at its middle, and a solid that passes between two
// open middles is a wall. All is measured in the lattice's steps, where the middles are the whole points.
#include <algorithm>
#include <array>
#include <cmath>

#include "import/limits.hpp"
#include "import/tile_shapes.hpp"

namespace byway::detail {
namespace {

using Form = MapShape::Form;

/// In steps. An outline that is this near to a middle touches it.
constexpr double tolerance = 1e-6;

/// Cells are within twice `farthest_in_map` of zero, so nothing beyond this matters.
std::int32_t floor_of(double steps) {
    return static_cast<std::int32_t>(std::floor(std::clamp(steps, -5.0 * farthest_in_map, 5.0 * farthest_in_map)));
}

std::int32_t ceiling_of(double steps) { return -floor_of(-steps); }

CellRect overlap_of(CellRect a, CellRect b) {
    const std::int32_t x = std::max(a.x, b.x);
    const std::int32_t y = std::max(a.y, b.y);
    const CellRect both = {x, y, std::min(a.x + a.width, b.x + b.width) - x,
                           std::min(a.y + a.height, b.y + b.height) - y};
    return both.width > 0 && both.height > 0 ? both : CellRect();
}

void check(const Result<>& result) {
    if (!result) {
        fail(result.error().code(), result.error().message());
    }
}

/// The lines through the middles that run in one of the directions in which cells are neighbours.
enum class Lines : std::uint8_t { first_axis, second_axis, third_side };

/// To where along a line, and which line.
Vec2 on_lines(Vec2 steps, Lines lines) {
    if (lines == Lines::first_axis) {
        return steps;
    }
    return lines == Lines::second_axis ? Vec2{steps.y, steps.x} : Vec2{steps.x, steps.x + steps.y};
}

class GridMaker {
  public:
    explicit GridMaker(const MapShapes& map) : map_(map), lattice_(map.grid_lattice) {
        for (const MapShape& box : map.extent) {
            region_ = united(region_, extent_cells(box));
        }
        // Floors are the ground wherever they lie, as in the mesh.
        for (const MapShape& shape : map.shapes) {
            const bool is_floor = map.has_floors && role_of(shape) != TileRole::solid && shape.form != Form::polyline;
            if (const CellRect cells = is_floor ? cells_in_bounds(shape) : CellRect();
                cells.width > 0 && cells.height > 0) {
                region_ = united(region_, cells);
            }
        }
        within(join("a grid of it has ", region_.width, " columns and ", region_.height, " rows"), [&] {
            limits::map_side.check(static_cast<std::uint64_t>(std::max(region_.width, region_.height)));
            limits::map_cells.check(cell_count(region_));
        });
    }

    Grid make(double scale) {
        solid_.assign(cell_count(region_), 1);
        for (std::size_t i = 0; i < map_.extent.size() && !map_.has_floors; ++i) {
            // A level that is narrower than a cell may have no cells, and lie outside the region.
            fill(overlap_of(extent_cells(map_.extent[i]), region_), 0);
        }
        for (const MapShape& shape : map_.shapes) {
            if (map_.has_floors && role_of(shape) != TileRole::solid) {
                cover(shape, [&](CellRect cells) { fill(cells, 0); });
            }
        }
        for (const MapShape& shape : map_.shapes) {
            if (role_of(shape) == TileRole::solid) {
                cover(shape, [&](CellRect cells) { fill(cells, 1); });
            }
        }
        GridDef def = lattice_.grid_def(scale);
        def.region = region_;
        Result<Grid> grid = Grid::create(def, solid_);
        if (!grid) {
            fail(grid.error().code(), grid.error().message());
        }
        for (const MapShape& shape : map_.shapes) {
            if (role_of(shape) == TileRole::costly) {
                cover(shape, [&](CellRect cells) { check(grid->fill_weight(cells, map_.sources[shape.source].cost)); });
            } else if (role_of(shape) == TileRole::solid && shape.form != Form::box) {
                add_walls(shape, *grid);
            }
        }
        return std::move(*grid);
    }

  private:
    [[nodiscard]] TileRole role_of(const MapShape& shape) const { return map_.sources[shape.source].role; }

    [[nodiscard]] CellRect extent_cells(const MapShape& box) const {
        return lattice_.is_hexagonal() ? box.cells : box_cells(box);
    }

    /// Of squares or diamonds. A middle on the outline counts on two sides only, so a tile is always one cell.
    [[nodiscard]] CellRect box_cells(const MapShape& box) const {
        const Vec2 low = lattice_.steps_to(box.points[0]);
        const Vec2 high = lattice_.steps_to(box.points[2]);
        const Cell first = {floor_of(low.x + tolerance) + 1, floor_of(low.y + tolerance) + 1};
        const CellRect cells = {first.x, first.y, floor_of(high.x + tolerance) + 1 - first.x,
                                floor_of(high.y + tolerance) + 1 - first.y};
        return cells.height > 0 ? cells : CellRect();
    }

    /// Those whose middles are within a shape's bounds. A grid of hexagons keeps to the map, so it has none.
    [[nodiscard]] CellRect cells_in_bounds(const MapShape& shape) const {
        if (lattice_.is_hexagonal()) {
            return {};
        }
        if (shape.form == Form::box) {
            return box_cells(shape);
        }
        Bounds bounds = no_bounds;
        for (const Vec2 point : shape.points) {
            const Vec2 steps = lattice_.steps_to(point);
            include(bounds, {steps.x, steps.y, 0});
        }
        const auto [low, high] = bounds;
        const Cell first = {ceiling_of(low.x + tolerance), ceiling_of(low.y + tolerance)};
        return {first.x, first.y, floor_of(high.x - tolerance) + 1 - first.x,
                floor_of(high.y - tolerance) + 1 - first.y};
    }

    [[nodiscard]] std::size_t index_of(Cell cell) const {
        return static_cast<std::size_t>(cell.y - region_.y) * static_cast<std::size_t>(region_.width) +
               static_cast<std::size_t>(cell.x - region_.x);
    }

    void fill(CellRect cells, std::uint8_t value) {
        for (std::int32_t y = cells.y; y < cells.y + cells.height; ++y) {
            std::fill_n(&solid_[index_of({cells.x, y})], cells.width, value);
        }
    }

    [[nodiscard]] bool is_open(Cell cell) const {
        return overlap_of({cell.x, cell.y, 1, 1}, region_).width > 0 && solid_[index_of(cell)] == 0;
    }

    /// The whole points of some lines that hold all of the region.
    [[nodiscard]] CellRect window(Lines lines) const {
        CellRect all;
        for (const std::int32_t x : {region_.x, region_.x + region_.width}) {
            for (const std::int32_t y : {region_.y, region_.y + region_.height}) {
                const Vec2 at = on_lines(lattice_.steps_to(Cell{x, y}), lines);
                all = united(all, {floor_of(at.x) - 1, floor_of(at.y) - 1, 3, 3});
            }
        }
        return all;
    }

    [[nodiscard]] Cell cell_on(Lines lines, std::int32_t along, std::int32_t line) const {
        if (lines == Lines::first_axis) {
            return lattice_.cell_at(along, line);
        }
        return lines == Lines::second_axis ? lattice_.cell_at(line, along) : lattice_.cell_at(along, line - along);
    }

    /// Calls `visit(line, from, to, winding)` for the stretch of each line that each edge meets. Within a polygon, the
    /// windings to one side of a point do not sum to 0.
    template <typename Visit>
    void cross_lines(const MapShape& shape, Lines lines, const Visit& visit) {
        const CellRect limits = window(lines);
        const std::size_t count = shape.points.size();
        for (std::size_t i = shape.form == Form::polyline ? 1 : 0; i < count; ++i) {
            Vec2 low = on_lines(lattice_.steps_to(shape.points[(i + count - 1) % count]), lines);
            Vec2 high = on_lines(lattice_.steps_to(shape.points[i]), lines);
            for (double* y : {&low.y, &high.y}) {
                *y = std::abs(*y - std::round(*y)) < tolerance ? std::round(*y) : *y;
            }
            const int winding = low.y < high.y ? 1 : -1;
            if (winding < 0) {
                std::swap(low, high);
            }
            const std::int32_t end = std::min(floor_of(high.y) + 1, limits.y + limits.height);
            for (std::int32_t line = std::max(ceiling_of(low.y), limits.y); line < end; ++line) {
                limits::grid_crossings.check(++crossings_);
                if (low.y == high.y) {
                    visit(line, std::min(low.x, high.x), std::max(low.x, high.x), 0);
                } else {
                    const double x = low.x + (high.x - low.x) * (line - low.y) / (high.y - low.y);
                    visit(line, x, x, line < high.y ? winding : 0);
                }
            }
        }
    }

    /// Gives `visit` rectangles of the cells whose middles a shape covers or touches. They may overlap.
    template <typename Visit>
    void cover(const MapShape& shape, const Visit& visit) {
        const auto visit_cells = [&](CellRect cells) {
            if (cells = overlap_of(cells, region_); cells.width > 0) {
                limits::grid_coverage.check(coverage_ += cell_count(cells));
                visit(cells);
            }
        };
        if (shape.form == Form::box && !lattice_.is_hexagonal()) {
            visit_cells(box_cells(shape));
            return;
        }
        if (shape.form == Form::polyline && role_of(shape) != TileRole::solid) {
            return;
        }
        const auto visit_stretch = [&](std::int32_t line, double from, double to) {
            const std::int32_t first = ceiling_of(from - tolerance);
            const std::int32_t last = floor_of(to + tolerance);
            if (first <= last) {
                const Cell a = lattice_.cell_at(first, line);
                const Cell b = lattice_.cell_at(last, line);
                visit_cells({a.x, a.y, b.x - a.x + 1, b.y - a.y + 1});
            }
        };
        std::vector<std::tuple<std::int32_t, double, int>> crossings;
        cross_lines(shape, Lines::first_axis, [&](std::int32_t line, double from, double to, int winding) {
            visit_stretch(line, from, to);
            if (winding != 0 && shape.form != Form::polyline) {
                crossings.emplace_back(line, from, winding);
            }
        });
        std::ranges::sort(crossings);
        int sum = 0;
        for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
            const auto [line, from, winding] = crossings[i];
            sum += winding;
            if (sum != 0) {
                visit_stretch(line, from, std::get<double>(crossings[i + 1]));
            }
        }
    }

    void add_walls(const MapShape& shape, Grid& grid) {
        for (const Lines lines : {Lines::first_axis, Lines::second_axis, Lines::third_side}) {
            if (lines == Lines::third_side && !lattice_.is_hexagonal()) {
                return;
            }
            cross_lines(shape, lines, [&](std::int32_t line, double from, double /*to*/, int /*winding*/) {
                const Cell a = cell_on(lines, floor_of(from), line);
                const Cell b = cell_on(lines, floor_of(from) + 1, line);
                if (is_open(a) && is_open(b)) {
                    check(grid.set_wall(a, b));
                }
            });
        }
    }

    const MapShapes& map_;
    const TileLattice& lattice_;
    CellRect region_;
    /// Row by row.
    std::vector<std::uint8_t> solid_;
    std::uint64_t crossings_ = 0;
    std::uint64_t coverage_ = 0;
};

}  // namespace

Grid make_grid(const MapShapes& map, double scale) { return GridMaker(map).make(scale); }

}  // namespace byway::detail
