// The `grid` of a scene file.
#include <algorithm>
#include <array>

#include "import/limits.hpp"
#include "import/scene_file.hpp"
#include "import/scene_values.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

/// In the order of the enums.
constexpr auto shape_names =
    std::to_array<std::string_view>({"square", "isometric_right", "isometric_down", "hex_axial", "hex_odd_rows",
                                     "hex_even_rows", "hex_odd_columns", "hex_even_columns"});
constexpr auto diagonal_names =
    std::to_array<std::string_view>({"always", "never", "at_least_one_walkable", "only_if_no_obstacles"});
constexpr auto metric_names = std::to_array<std::string_view>({"euclidean", "manhattan", "octile", "chebyshev"});
/// The position of each has a bit for x, and one for y.
constexpr auto wrap_names = std::to_array<std::string_view>({"none", "x", "y", "xy"});

/// The first three are those that a tile map's grid takes too.
constexpr auto grid_keys = std::to_array<std::string_view>(
    {"diagonals", "metric", "wrap", "rows", "weights", "shape", "cell_width", "cell_height"});

/// By character: 0 for one that is no open cell.
using Weights = std::array<double, 256>;

void check(const Json& place, const Result<>& done) {
    if (!done) {
        place.refuse_as(done.error().code(), done.error().message());
    }
}

GridDef with_rules(GridDef def, const Json& block) {
    for (const std::string_view key : {"diagonals", "metric"}) {
        if (def.shape >= CellShape::hex_axial && block.find(key)) {
            block.at(key).refuse("it means nothing for hexagons, where every step counts 1");
        }
    }
    if (const std::optional<Json> value = block.find("diagonals")) {
        def.diagonals = static_cast<Diagonals>(value->choice(diagonal_names));
    }
    if (const std::optional<Json> value = block.find("metric")) {
        def.step_metric = static_cast<Metric>(value->choice(metric_names));
    }
    if (const std::optional<Json> value = block.find("wrap")) {
        def.wrap_x = value->choice(wrap_names) % 2 == 1;
        def.wrap_y = value->choice(wrap_names) >= 2;
    }
    return def;
}

CellRect read_region(const Json& rows) {
    const std::size_t width = rows.size() > 0 ? rows.item(0).text().size() : 0;
    if (width == 0) {
        rows.refuse("needs at least one row, of at least one cell");
    }
    rows.blame([&] {
        limits::map_side.check(std::max(width, rows.size()));
        limits::map_cells.check(std::uint64_t{width} * rows.size());
    });
    return {0, 0, static_cast<std::int32_t>(width), static_cast<std::int32_t>(rows.size())};
}

/// By default hexagons are regular. The box round the first cell has its corner at zero.
GridDef read_def(const Json& block, double scale) {
    constexpr double hexagon_spacing = 0.8660254037844386;
    GridDef def = {.region = read_region(block.at("rows"))};
    if (const std::optional<Json> value = block.find("shape")) {
        def.shape = static_cast<CellShape>(value->choice(shape_names));
    }
    const bool has_columns = def.shape >= CellShape::hex_odd_columns;
    const bool has_rows = def.shape >= CellShape::hex_axial && !has_columns;
    def.cell_width = length_at(block, "cell_width").value_or(has_columns ? hexagon_spacing : 1) * scale;
    def.cell_height = length_at(block, "cell_height").value_or(has_rows ? hexagon_spacing : 1) * scale;
    if (def.shape == CellShape::square || has_columns || has_rows) {
        const double across = (has_columns ? 2.0 / 3 : 0.5) - (def.shape == CellShape::hex_even_rows ? 0.5 : 0);
        const double down = (has_rows ? 2.0 / 3 : 0.5) - (def.shape == CellShape::hex_even_columns ? 0.5 : 0);
        def.offset = {across * def.cell_width, down * def.cell_height};
    }
    return with_rules(def, block);
}

Weights read_weights(const std::optional<Json>& given) {
    Weights weights = {};
    weights['.'] = 1;
    if (!given) {
        return weights;
    }
    for (const std::string_view key : given->keys()) {
        if (key.size() != 1 || key == "." || key == "#") {
            given->refuse(in_quotes(key), " must be one ASCII character, other than . and #");
        }
        weights[static_cast<unsigned char>(key[0])] = read_length(given->at(key));
    }
    return weights;
}

/// 0 for open, row by row.
std::vector<std::uint8_t> read_solid(const Json& rows, const Weights& weights) {
    const std::size_t width = rows.item(0).text().size();
    std::vector<std::uint8_t> solid;
    for (const Json& row : rows.items()) {
        const std::string_view cells = row.text();
        for (std::size_t x = 0; x < cells.size(); ++x) {
            if (cells[x] != '#' && weights[static_cast<unsigned char>(cells[x])] == 0) {
                row.refuse(in_quotes(cells.substr(x, 1)), " in column ", x,
                           " is not a cell; . is open, # is solid, and any other needs a place in 'weights'");
            }
            solid.push_back(cells[x] == '#' ? 1 : 0);
        }
        if (cells.size() != width) {
            row.refuse("has ", cells.size(), " cells, but the first row has ", width);
        }
    }
    return solid;
}

Grid read_cells(const Json& block, double scale) {
    const GridDef def = read_def(block, scale);
    const Weights weights = read_weights(block.find("weights"));
    const Json rows = block.at("rows");
    Result<Grid> grid = Grid::create(def, read_solid(rows, weights));
    if (!grid) {
        check(block, grid.error());
    }
    for (std::int32_t y = 0; y < def.region.height; ++y) {
        const std::string_view cells = rows.item(static_cast<std::size_t>(y)).text();
        for (std::int32_t x = 0; x < def.region.width; ++x) {
            const double weight = weights[static_cast<unsigned char>(cells[static_cast<std::size_t>(x)])];
            if (weight != 0 && weight != 1) {
                check(block, grid->set_weight({x, y}, weight));
            }
        }
    }
    return *std::move(grid);
}

/// Plain squares go in as those of a .map do. `Scene::add_grid` may round their bounds otherwise, and so the hash.
Result<> add_floor(const Grid& grid, Scene& scene) {
    const GridDef def = grid.def();
    if (def.shape != CellShape::square || def.cell_width != def.cell_height || grid.info().weighted_cells > 0) {
        return scene.add_grid(grid);
    }
    std::vector<std::uint8_t> cells;
    for (std::int32_t y = 0; y < def.region.height; ++y) {
        for (std::int32_t x = 0; x < def.region.width; ++x) {
            cells.push_back(grid.is_solid({x, y}) ? TileMap::blocked : 0);
        }
    }
    scene.add_tile_map({cells, static_cast<std::size_t>(def.region.width), def.cell_width});
    return scene.status();
}

}  // namespace

void add_grid(const Json& block, LevelData& level) {
    if (level.scene.space() != Space::flat) {
        block.refuse("a grid belongs to '2d' scenes");
    }
    if (level.map_shapes && !block.find("rows")) {
        block.allow_keys(std::span(grid_keys).first(3));
        level.grid = block.blame([&] { return make_grid(*level.map_shapes, level.scale); });
        check(block, level.grid->redefine(with_rules(level.grid->def(), block)));
        return;
    }
    block.allow_keys(grid_keys);
    level.grid = read_cells(block, level.scale);
    check(block, add_floor(*level.grid, level.scene));
}

}  // namespace byway::detail
