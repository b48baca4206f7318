// A grid by itself: positions, edits, drawing and saving.
#include <algorithm>
#include <cmath>
#include <map>

#include "core/chunks.hpp"
#include "grid/boards.hpp"

namespace byway::test {
namespace {

/// By the formulas in the header, in cells.
Vec3 middle_in_cells(CellShape shape, Cell cell) {
    const double x = cell.x;
    const double y = cell.y;
    if (is_hex(shape)) {
        const double along = hex_middle(shape, cell).x / 2.0;
        return has_columns(shape) ? Vec3{x, along} : Vec3{along, y};
    }
    if (shape == CellShape::isometric_right) {
        return {(x + y + 1) / 2, (y - x + 1) / 2};
    }
    return shape == CellShape::isometric_down ? Vec3{(x - y + 1) / 2, (x + y + 1) / 2} : Vec3{x, y};
}

Board placed_board(int seed) {
    Board board({.shape = all_shapes[seed % all_shapes.size()], .most = 17}, seed);
    GridDef& def = board.model.def;
    def.cell_width = board.random.between(0.1, 10);
    def.cell_height = board.random.between(0.1, 10);
    def.space = static_cast<Space>(seed % 3);
    def.offset = board.random.within({-99, -99, -99}, {99, 99, 99});
    must(board.grid.redefine(def));
    return board;
}

double distance_in_plan(Space space, Vec3 a, Vec3 b) {
    return std::hypot(a.x - b.x, space == Space::y_up ? a.z - b.z : a.y - b.y);
}

TEST(GridLikeGodot, PositionsAreTheSame) {
    constexpr std::array<Cell, 4> cells = {{{0, 0}, {1, 0}, {0, 1}, {-1, -2}}};
    const std::map<CellShape, std::array<Vec3, 4>> expected = {
        {CellShape::square, {{{0, 0}, {64, 0}, {0, 32}, {-64, -64}}}},
        {CellShape::isometric_right, {{{32, 16}, {64, 0}, {64, 32}, {-64, 0}}}},
        {CellShape::isometric_down, {{{32, 16}, {64, 32}, {0, 32}, {64, -32}}}}};
    for (const auto& [shape, positions] : expected) {
        const Grid grid = open_grid(4, 4, {.region = {-2, -2}, .shape = shape, .cell_width = 64, .cell_height = 32});
        for (std::size_t index = 0; index < cells.size(); ++index) {
            EXPECT_EQ(grid.position(cells[index]), positions[index]);
        }
        EXPECT_TRUE(grid.contains({-2, -2}) && grid.contains({1, 1}));
        EXPECT_FALSE(grid.contains({2, 1}) || grid.contains({1, 2}) || grid.contains({-3, 0}));
    }
}

TEST(GridPlaces, EveryPointOfACellLeadsBackToIt) {
    for (int seed = 0; seed < cases(240); ++seed) {
        Board board = placed_board(seed);
        const GridDef& def = board.model.def;
        for (int count = 0; count < 100; ++count) {
            const Cell inside = board.any_cell();
            const Cell cell = {inside.x + board.random.below(5) - 2, inside.y + board.random.below(5) - 2};
            const Vec3 at = middle_in_cells(def.shape, cell);
            Vec3 middle = {def.offset.x + at.x * def.cell_width, def.offset.y,
                           def.space == Space::flat ? 0 : def.offset.z};
            (def.space == Space::y_up ? middle.z : middle.y) += at.y * def.cell_height;
            ASSERT_LT(distance(board.grid.position(cell), middle), 1e-9) << "seed " << seed;

            const auto [corners, sides] = board.grid.outline(cell);
            ASSERT_EQ(sides, is_hex(def.shape) ? 6U : 4U);
            const int side = board.random.below(sides);
            const Vec3 rim = mix(corners[side], corners[(side + 1) % sides], board.random.between(0.01, 0.99));
            const std::optional<Cell> expected = board.model.contains(cell) ? std::optional(cell) : std::nullopt;
            ASSERT_EQ(board.grid.cell_at(middle), expected) << "seed " << seed;
            ASSERT_EQ(board.grid.cell_at(mix(middle, rim, 0.999)), expected) << "seed " << seed;
            ASSERT_NE(board.grid.cell_at(mix(middle, rim, 1.001)), cell) << "seed " << seed;
        }
    }
}

TEST(GridPlaces, TheClosestOpenCellIsTheNearestOfAll) {
    for (int seed = 0; seed < cases(240); ++seed) {
        Board board = placed_board(seed);
        for (int count = 0; count < 20; ++count) {
            const double spread = count % 4 == 0 ? 500 : 10;
            const Vec3 near = board.grid.position(board.any_cell());
            const Vec3 point = board.random.within({near.x - spread, near.y - spread, near.z - spread},
                                                   {near.x + spread, near.y + spread, near.z + spread});
            const auto gap = [&](Cell cell) {
                return board.model.is_solid(cell)
                           ? endless
                           : distance_in_plan(board.model.def.space, board.grid.position(cell), point);
            };
            const double least = gap(std::ranges::min(board.model.cells, {}, gap));
            const double range = count % 2 == 0 ? 1e30 : board.random.between(0, 12);
            const std::optional<Cell> found = board.grid.nearest_open_cell(point, range);
            ASSERT_EQ(found.has_value(), least <= range) << "seed " << seed;
            ASSERT_TRUE(!found || same_cost(gap(*found), least)) << "seed " << seed;
        }
    }
}

TEST(GridPlaces, TheFarthestRegionsWork) {
    for (const int first : {-(1 << 30), (1 << 30) - 8}) {
        for (const CellShape shape : all_shapes) {
            Grid grid = open_grid(8, 8, {.region = {first, first}, .shape = shape});
            const Cell goal = {first + 7, first};
            EXPECT_EQ(GridQuery().find_path(grid, {first, first}, goal).cost(), 7);
            EXPECT_EQ(grid.cell_at(grid.position(goal)), goal);
            EXPECT_FALSE(grid.contains({INT32_MIN, INT32_MAX}));
            must(grid.fill_solid({first, first, INT32_MAX, INT32_MAX}));
            EXPECT_EQ(grid.info().solid_cells, 64U);
        }
    }
}

TEST(GridEdits, ClearingKeepsTheSettings) {
    Grid grid = drawn_grid({"#2."}, {.cell_width = 3, .diagonals = Diagonals::never, .wrap_x = true});
    grid.clear();
    EXPECT_EQ(grid.info().cells, 0U);
    GridDef def = grid.def();
    EXPECT_TRUE(def.cell_width == 3 && def.diagonals == Diagonals::never && def.wrap_x);
    def.region = {0, 0, 3, 1};
    must(grid.redefine(def));
    EXPECT_TRUE(matches(grid, Model(def)));
}

TEST(GridEdits, ACopyIsAGridOfItsOwn) {
    Board board({.weights = Weights::patches, .walls = true}, 5);
    const Model before = board.model;
    const Grid copy = board.grid;
    for (int count = 0; count < 50; ++count) {
        board.edit();
    }
    EXPECT_TRUE(matches(copy, before));
    const Grid moved = std::move(board.grid);
    EXPECT_TRUE(matches(moved, board.model));
}

TEST(GridEdits, EveryKindMakesAPathStale) {
    Grid grid = open_grid(5, 5);
    const auto is_noticed = [&](auto change) {
        const Path path = GridQuery().find_path(grid, {0, 0}, {1, 1});
        EXPECT_FALSE(grid.is_stale(path));
        must(change());
        return grid.is_stale(path);
    };
    EXPECT_TRUE(is_noticed([&] { return grid.set_solid({4, 4}); }));
    EXPECT_TRUE(is_noticed([&] { return grid.set_weight({4, 3}, 2); }));
    EXPECT_TRUE(is_noticed([&] { return grid.fill_solid({3, 0, 2, 2}); }));
    EXPECT_TRUE(is_noticed([&] { return grid.fill_weight({3, 0, 2, 2}, 3); }));
    EXPECT_TRUE(is_noticed([&] { return grid.set_wall({0, 3}, {0, 4}); }));
    EXPECT_TRUE(is_noticed([&] { return grid.redefine({.region = {0, 0, 6, 6}}); }));
}

/// Counts what is drawn, by its kind.
struct Tally : Canvas {
    void line(Vec3 /*from*/, Vec3 /*to*/, DrawTag tag) override { ++lines[tag.kind]; }
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override {
        const double area = ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
        areas[tag.kind] += area;
        if (tag.kind == DrawKind::ground) {
            weighted_islands[tag.owner] += area * tag.weight;
        }
    }

    std::map<DrawKind, int> lines;
    std::map<DrawKind, double> areas;
    std::map<std::uint64_t, double> weighted_islands;
};

TEST(GridDrawing, ShowsCellsWallsRangesAndFlow) {
    Grid grid = drawn_grid({".#.5", "##.."}, {.diagonals = Diagonals::never});
    must(grid.set_wall({2, 0}, {3, 0}));
    GridQuery query;
    MovementRange range;
    FlowField field;
    query.find_range(grid, {2, 0}, 2, range, {.pass_only = std::array{Cell{2, 1}}});
    query.find_flow(grid, std::array{Cell{2, 0}}, field);
    Tally tally;
    grid.draw(tally);
    range.draw(tally);
    field.draw(tally);
    EXPECT_EQ(tally.areas,
              (std::map<DrawKind, double>{{DrawKind::level_wall, 3}, {DrawKind::ground, 5}, {DrawKind::in_range, 2}}));
    EXPECT_EQ(tally.weighted_islands, (std::map<std::uint64_t, double>{{0, 8}, {1, 1}}));
    EXPECT_EQ(tally.lines[DrawKind::outline], 12);
    EXPECT_EQ(tally.lines[DrawKind::obstacle], 1);
    EXPECT_EQ(tally.lines[DrawKind::flow], 3);
}

TEST(GridFile, ALoadedGridIsTheSameWhateverItsHistory) {
    for (int seed = 0; seed < cases(150); ++seed) {
        Board board(any_recipe(seed, 65), seed);
        for (int count = 0; count < 20; ++count) {
            board.edit();
        }
        SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << board.model);
        const std::vector<std::byte> bytes = saved(board.grid);
        ASSERT_EQ(saved_kind(bytes), MapKind::grid);
        const Grid loaded = *Grid::load(bytes);
        ASSERT_TRUE(matches(loaded, board.model));

        Grid fresh = *Grid::create(board.model.def, board.model.solid);
        for (const Cell cell : board.model.cells) {
            must(fresh.set_weight(cell, board.model.weights[board.model.index(cell)]));
        }
        for (const auto& [a, b] : board.model.walls) {
            must(fresh.set_wall(board.model.cells[b], board.model.cells[a]));
        }
        ASSERT_TRUE(saved(fresh) == bytes && saved(loaded) == bytes);
        ASSERT_EQ(fresh.hash(), board.grid.hash());
        // A game that loads a saved grid must go on as one that did not.
        for (int count = 0; count < 5; ++count) {
            const Cell start = board.any_cell();
            const Cell goal = board.any_cell();
            ASSERT_TRUE(same_path(GridQuery().find_path(loaded, start, goal, {.partial = true}),
                                  GridQuery().find_path(board.grid, start, goal, {.partial = true})));
        }
        must(fresh.set_solid(board.model.cells[0], board.model.solid[0] == 0));
        ASSERT_NE(fresh.hash(), board.grid.hash());
    }
}

TEST(GridFile, HasTheSameHashOnEveryPlatform) {
    Grid grid = drawn_grid(
        {"#2..", "..#7"},
        {.region = {-1, 5}, .shape = CellShape::hex_odd_rows, .cell_width = 0.1, .diagonals = Diagonals::always});
    must(grid.set_wall({0, 5}, {1, 5}));
    EXPECT_EQ(grid.hash(), 4148754173094510257U);
}

TEST(GridFile, AnEmptyGridIsSavedToo) { EXPECT_EQ(Grid::load(saved(Grid()))->info().cells, 0U); }

TEST(GridFile, ABufferThatIsTooSmallIsLeftAlone) {
    const Grid grid = drawn_grid({"#2."});
    std::vector<std::byte> small(grid.save() - 1, std::byte{7});
    EXPECT_EQ(grid.save(small), small.size() + 1);
    EXPECT_EQ(std::ranges::count(small, std::byte{7}), std::ssize(small));
}

TEST(GridFile, AnyDamageIsAnError) {
    Grid grid = drawn_grid({"#2..", "..#7"});
    must(grid.set_wall({0, 1}, {1, 1}));
    std::vector<std::byte> bytes = saved(grid);
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        EXPECT_FALSE(Grid::load(std::span(bytes).first(index))) << index;
        for (int bit = 0; bit < 8; ++bit) {
            bytes[index] ^= std::byte{1} << bit;
            EXPECT_FALSE(Grid::load(bytes)) << index;
            bytes[index] ^= std::byte{1} << bit;
        }
    }
    bytes.push_back({});
    EXPECT_FALSE(Grid::load(bytes));
    EXPECT_FALSE(Grid::load(saved(baked(floor_plan({{{0, 0}, {4, 4}}})))));
    EXPECT_FALSE(NavMesh::load(saved(grid)));
}

/// Changes one byte of a chunk, and makes the checksums match.
std::vector<std::byte> with_hidden_damage(std::span<const std::byte> file, Random& random) {
    detail::ChunkWriter writer;
    const int victim = random.below(3);
    int index = 0;
    must(detail::read_chunks(file, MapKind::grid, [&](std::uint32_t tag, detail::ByteReader& in) -> Result<> {
        const std::span<const std::byte> whole = in.get_bytes(in.remaining());
        std::vector<std::byte> body(whole.begin(), whole.end());
        if (index++ == victim) {
            const int at = random.below(body.size());
            body[at] = static_cast<std::byte>(random.below(2) == 0 ? random.below(9) : random.below(256));
        }
        writer.put_chunk(tag, [&](detail::ByteWriter& out) { out.put_bytes(body); });
        return {};
    }));
    const detail::ByteWriter damaged = writer.finish();
    return {damaged.bytes().begin(), damaged.bytes().end()};
}

TEST(GridFile, DamageBehindMatchingChecksumsGivesAnErrorOrASoundGrid) {
    int refused = 0;
    for (int seed = 0; seed < cases(3000); ++seed) {
        Recipe recipe = any_recipe(seed, 8);
        recipe.walls = true;
        recipe.weights = Weights::patches;
        Board board(recipe, seed);
        const Result<Grid> grid = Grid::load(with_hidden_damage(saved(board.grid), board.random));
        if (!grid) {
            ++refused;
            continue;
        }
        Model model(grid->def());
        for (const Cell cell : model.cells) {
            model.solid[model.index(cell)] = grid->is_solid(cell) ? 1 : 0;
            model.weights[model.index(cell)] = *grid->weight(cell);
            for (const Cell other : model.beside(cell)) {
                if (grid->has_wall(cell, other)) {
                    model.set_wall(cell, other, true);
                }
            }
        }
        ASSERT_TRUE(model.cells.empty() || matches(*grid, model)) << "seed " << seed;
    }
    EXPECT_GT(refused, 300);
}

}  // namespace
}  // namespace byway::test
