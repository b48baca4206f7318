// A grid as the shapes of a flat scene.
#include <algorithm>
#include <charconv>

#include "byway/grid.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "scene/scene_data.hpp"

namespace byway {
namespace detail {
namespace {

constexpr double walls_in_a_cell = 32;
/// No piece is longer than this many hexagons, so that a tile of the bake sees only the pieces near it.
constexpr int longest_run = 32;

/// Triangles in the plane, for `Scene::add_triangles`.
struct Patch {
    void add_quad(const std::array<Vec2, 4>& corners) {
        const std::uint32_t first = count_of(vertices);
        for (const Vec2 corner : corners) {
            vertices.push_back({corner.x, corner.y, 0});
        }
        if (vertices[first] != vertices[first + 1]) {
            indices.insert(indices.end(), {first, first + 1, first + 2});
        }
        if (vertices[first + 2] != vertices[first + 3]) {
            indices.insert(indices.end(), {first, first + 2, first + 3});
        }
    }

    void add_to(Scene& scene, const ShapeDef& def) const {
        if (!indices.empty()) {
            scene.add_triangles(vertices, indices, def);
        }
    }

    Array<Vec3> vertices;
    Array<std::uint32_t> indices;
};

Vec2 in_plan(const GridDef& def, Vec3 point) { return plan(swap_up(point, def.space)); }

/// With all the digits that tell it from other weights.
Result<Area> area_of_weight(Scene& scene, Cell cell, double weight) {
    if (weight == 0) {
        return invalid("cell ", cell.x, ",", cell.y, " has the weight 0, but the areas of a mesh must cost more");
    }
    std::array<char, 32> digits = {};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), weight).ptr;
    return scene.define_area(join("weight ", std::string_view(digits.data(), end)), weight);
}

/// Row by row, as a TileMap has them.
Result<Array<std::uint8_t>> areas_of_cells(Scene& scene, const Grid& grid) {
    using Known = std::pair<double, Area>;
    Array<Known> known = {{1, 0}};
    const CellRect region = grid.def().region;
    Array<std::uint8_t> areas(static_cast<std::size_t>(region.width) * region.height, TileMap::blocked);
    for (std::size_t index = 0; index < areas.size(); ++index) {
        const Cell cell = {region.x + static_cast<int>(index % region.width),
                           region.y + static_cast<int>(index / region.width)};
        if (grid.is_solid(cell)) {
            continue;
        }
        const double weight = *grid.weight(cell);
        auto found = std::ranges::find(known, weight, &Known::first);
        if (found == known.end()) {
            const Result<Area> area = area_of_weight(scene, cell, weight);
            if (!area) {
                return area.error();
            }
            found = known.insert(known.end(), {weight, *area});
        }
        areas[index] = found->second;
    }
    return areas;
}

/// Square and isometric cells are a tile map, stretched and sheared.
void add_squares(Scene& scene, const Grid& grid, std::span<const std::uint8_t> areas) {
    const GridDef def = grid.def();
    const auto middle = [&](int x, int y) { return in_plan(def, grid.position({def.region.x + x, def.region.y + y})); };
    // Measured over the whole region, so that rounding does not add up.
    const Vec2 x = (middle(def.region.width, 0) - middle(0, 0)) * (1.0 / def.region.width);
    const Vec2 y = (middle(0, def.region.height) - middle(0, 0)) * (1.0 / def.region.height);
    const Vec2 corner = middle(0, 0) - (x + y) * 0.5;
    const std::array<double, 16> matrix = {x.x, x.y, 0, 0, y.x, y.y, 0, 0, 0, 0, 1, 0, corner.x, corner.y, 0, 1};
    scene.add_tile_map({areas, static_cast<std::size_t>(def.region.width)}, {.matrix = matrix});
}

/// A line of hexagons, which is a row or a column, is a band of rectangles with a triangle on each side of each. The
/// triangles of two lines make a strip. Both are cut into runs of one area, which are convex.
///
/// Places are counted from the middle of the first cell: `u` in half cells along a line, and `v` in thirds of the
/// distance between lines.
class HexFloors {
  public:
    HexFloors(const Grid& grid, std::span<const std::uint8_t> areas)
        : def_(grid.def()),
          areas_(areas),
          has_columns_(def_.shape == CellShape::hex_odd_columns || def_.shape == CellShape::hex_even_columns),
          lines_(has_columns_ ? def_.region.width : def_.region.height),
          line_length_(has_columns_ ? def_.region.height : def_.region.width),
          origin_(in_plan(def_, grid.position({def_.region.x, def_.region.y}))) {}

    void add_to(Scene& scene) {
        for (int line = 0; line < lines_; ++line) {
            add_band(line);
        }
        for (int line = -1; line < lines_; ++line) {
            add_strip_after(line);
        }
        for (std::size_t area = 0; area < patches_.size(); ++area) {
            patches_[area].add_to(scene, {.area = static_cast<Area>(area)});
        }
    }

  private:
    /// The `u` of the first cell of a line.
    [[nodiscard]] int shift_of(int line) const {
        if (def_.shape == CellShape::hex_axial) {
            return line;
        }
        const bool moves_odd = def_.shape == CellShape::hex_odd_rows || def_.shape == CellShape::hex_odd_columns;
        const bool first_is_odd = (has_columns_ ? def_.region.x : def_.region.y) % 2 != 0;
        return (line & 1) * (first_is_odd == moves_odd ? -1 : 1);
    }

    /// Of the cell of a line that has its middle at `u`.
    [[nodiscard]] std::uint8_t area_at(int line, int u) const {
        const int along = (u - shift_of(line)) / 2;
        if (line < 0 || line >= lines_ || along < 0 || along >= line_length_) {
            return TileMap::blocked;
        }
        const std::size_t width = def_.region.width;
        return areas_[has_columns_ ? along * width + line : line * width + along];
    }

    [[nodiscard]] Vec2 point(int u, int v) const {
        const Vec2 cells = has_columns_ ? Vec2{v / 3.0, u / 2.0} : Vec2{u / 2.0, v / 3.0};
        return origin_ + Vec2{cells.x * def_.cell_width, cells.y * def_.cell_height};
    }

    /// Calls `corners_of(first, last)` for each run of open cells among the `u` from `from` to `to`.
    template <typename AreaAt, typename CornersOf>
    void add_runs(int from, int to, int stride, AreaAt area_of, CornersOf corners_of) {
        for (int first = from, last = 0; first <= to; first = last + stride) {
            const std::uint8_t area = area_of(first);
            last = first;
            while (last < std::min(to, first + 2 * longest_run) && area_of(last + stride) == area) {
                last += stride;
            }
            if (area != TileMap::blocked) {
                patches_[area].add_quad(corners_of(first, last));
            }
        }
    }

    void add_band(int line) {
        const auto corners_of = [&](int first, int last) {
            const int v = 3 * line;
            return std::array{point(first - 1, v - 1), point(last + 1, v - 1), point(last + 1, v + 1),
                              point(first - 1, v + 1)};
        };
        const int from = shift_of(line);
        add_runs(from, from + 2 * (line_length_ - 1), 2, [&](int u) { return area_at(line, u); }, corners_of);
    }

    void add_strip_after(int line) {
        // 0 for a triangle of this line, which is wide towards it, and 1 for one of the next.
        const auto side = [&](int u) { return (u - shift_of(line)) & 1; };
        const auto corners_of = [&](int first, int last) {
            const int v = 3 * line;
            return std::array{point(first - 1 + side(first), v + 1), point(last + 1 - side(last), v + 1),
                              point(last + side(last), v + 2), point(first - side(first), v + 2)};
        };
        const int from = shift_of(line) - 1;
        add_runs(from, from + 2 * line_length_, 1, [&](int u) { return area_at(line + side(u), u); }, corners_of);
    }

    GridDef def_;
    std::span<const std::uint8_t> areas_;
    bool has_columns_;
    int lines_;
    int line_length_;
    Vec2 origin_;
    Array<Patch> patches_ = Array<Patch>(area_count);
};

/// It reaches past its ends as far as to its sides, which closes the corners.
void add_wall(Patch& walls, Vec2 from, Vec2 to, double thickness) {
    const Vec2 along = (to - from) * (thickness / 2 / length(to - from));
    const Vec2 across = {-along.y, along.x};
    walls.add_quad({from - along - across, to + along - across, to + along + across, from - along + across});
}

/// Those between an open cell and the open cells after it.
void add_walls_of(Patch& walls, const Grid& grid, Cell cell) {
    const GridDef def = grid.def();
    const auto [corners, count] = grid.outline(cell);
    for (std::size_t side = 0; side < count; ++side) {
        const Vec3 from = corners[side];
        const Vec3 to = corners[(side + 1) % count];
        const std::optional<Cell> other = grid.cell_at(from + to - grid.position(cell));
        if (other && std::pair(other->y, other->x) > std::pair(cell.y, cell.x) && !grid.is_solid(*other) &&
            grid.has_wall(cell, *other)) {
            add_wall(walls, in_plan(def, from), in_plan(def, to),
                     std::min(def.cell_width, def.cell_height) / walls_in_a_cell);
        }
    }
}

void add_walls(Scene& scene, const Grid& grid) {
    const CellRect region = grid.def().region;
    Patch walls;
    for (int y = region.y; y < region.y + region.height; ++y) {
        for (int x = region.x; x < region.x + region.width; ++x) {
            if (!grid.is_solid({x, y})) {
                add_walls_of(walls, grid, {x, y});
            }
        }
    }
    walls.add_to(scene, {.role = Role::wall});
}

}  // namespace
}  // namespace detail

using namespace detail;

Result<> Scene::add_grid(const Grid& grid) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (space() != Space::flat) {
        return invalid("a grid can only be added to a flat scene");
    }
    const GridInfo info = grid.info();
    if (info.cells == 0) {
        return invalid("the grid has no cells");
    }
    Scene draft = *this;
    draft.data_->first_error.reset();
    const Result<Array<std::uint8_t>> areas = areas_of_cells(draft, grid);
    if (!areas) {
        return areas.error();
    }
    if (grid.def().shape < CellShape::hex_axial) {
        add_squares(draft, grid, *areas);
    } else {
        HexFloors(grid, *areas).add_to(draft);
    }
    if (info.walls > 0) {
        add_walls(draft, grid);
    }
    if (Result<> added = draft.status(); !added) {
        return added;
    }
    draft.data_->first_error = data_->first_error;
    *this = std::move(draft);
    return {};
}

}  // namespace byway
