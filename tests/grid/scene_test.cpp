// Grids as navmeshes.
#include <algorithm>
#include <cmath>

#include "grid/boards.hpp"

namespace byway::test {
namespace {

NavMesh mesh_of(const Grid& grid, const BakeSettings& settings = {.radius = 0}) {
    Scene scene(Space::flat);
    must(scene.add_grid(grid));
    return baked(scene, settings, {.allow_empty = true});
}

double cell_area(const GridDef& def) {
    const bool is_isometric = def.shape == CellShape::isometric_right || def.shape == CellShape::isometric_down;
    return def.cell_width * def.cell_height / (is_isometric ? 2 : 1);
}

/// With cells of awkward sizes, and no steps that a mesh cannot take.
Board board_for_mesh(int seed, bool walls) {
    Board board({.shape = all_shapes[seed % all_shapes.size()],
                 .weights = seed % 3 == 0 ? Weights::plain : Weights::patches,
                 .walls = walls,
                 .most = seed % 5 == 0 ? 65 : 17},
                seed);
    GridDef& def = board.model.def;
    def.diagonals = Diagonals::never;
    def.cell_width = board.random.between(1, 2);
    def.cell_height = board.random.between(1, 2);
    def.offset = board.random.within({-9, -9, 0}, {9, 9, 0});
    must(board.grid.redefine(def));
    return board;
}

void expect_same_ways(Board& board, const NavMesh& mesh) {
    EXPECT_EQ(mesh.info().islands, board.grid.info().islands);
    MeshQuery query;
    for (int count = 0; count < 30; ++count) {
        const Cell a = board.any_cell();
        const Cell b = board.any_cell();
        EXPECT_EQ(is_walkable(mesh, board.grid.position(a)), !board.model.is_solid(a)) << a;
        if (!board.model.is_solid(a) && !board.model.is_solid(b)) {
            EXPECT_EQ(query.is_reachable(mesh, board.grid.position(a), board.grid.position(b)),
                      board.grid.is_reachable(a, b))
                << a << b;
        }
    }
}

/// A walk from the middle of each cell towards a corner stays on ground of the cell's weight.
void expect_same_costs(Board& board, const NavMesh& mesh) {
    MeshQuery query;
    for (int count = 0; count < 30; ++count) {
        if (const Cell cell = board.any_cell(); !board.model.is_solid(cell)) {
            const CellOutline outline = board.grid.outline(cell);
            const Vec3 corner = outline.corners[board.random.below(outline.count)];
            const Vec3 from = mix(board.grid.position(cell), corner, 0.9);
            const Path path = query.find_path(mesh, from, mix(from, corner, 0.1));
            EXPECT_NEAR(path.cost() / path.length(), *board.grid.weight(cell), 1e-6) << cell;
        }
    }
}

TEST(GridScene, TheMeshHasTheAreaIslandsAndCostsOfTheGrid) {
    for (int seed = 0; seed < cases(160) && !HasFailure(); ++seed) {
        Board board = board_for_mesh(seed, false);
        SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << board.model);
        const NavMesh mesh = mesh_of(board.grid);
        const double area = cell_area(board.model.def) * std::ranges::count(board.model.solid, 0);
        EXPECT_NEAR(mesh.info().walkable_area, area, 2e-3 * area);
        expect_same_ways(board, mesh);
        expect_same_costs(board, mesh);
    }
}

TEST(GridScene, WallsPartTheMeshAsTheyPartTheGrid) {
    for (int seed = 0; seed < cases(160) && !HasFailure(); ++seed) {
        Board board = board_for_mesh(seed, true);
        SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << board.model);
        expect_same_ways(board, mesh_of(board.grid));
    }
}

TEST(GridScene, OpenGroundHasNoCracks) {
    for (const CellShape shape : all_shapes) {
        Grid grid = open_grid(70, 70, {.shape = shape, .cell_width = 1.37, .cell_height = 0.91});
        Random random(3);
        for (int count = 0; count < 150; ++count) {
            must(grid.fill_weight({random.below(70), random.below(70), 1 + random.below(9), 1 + random.below(9)},
                                  1 + random.below(3)));
        }
        const NavMesh mesh = mesh_of(grid, {.radius = 0.3});
        for (const Cell cell : Model({.region = {2, 2, 66, 66}}).cells) {
            ASSERT_TRUE(is_walkable(mesh, grid.outline(cell).corners[0])) << static_cast<int>(shape) << cell;
        }
    }
}

TEST(GridScene, AWallIsAThirtySecondOfACellThick) {
    Grid grid = open_grid(2, 1, {.cell_width = 16, .cell_height = 16});
    must(grid.set_wall({0, 0}, {1, 0}));
    EXPECT_NEAR(mesh_of(grid).info().walkable_area, 16 * (32 - 0.5), 1e-9);
}

TEST(GridScene, CornersAndWrappingJoinNothing) {
    EXPECT_EQ(mesh_of(drawn_grid({".#", "#."})).info().islands, 2U);
    Grid ring = drawn_grid({".#."}, {.wrap_x = true});
    EXPECT_EQ(mesh_of(ring).info().islands, 2U);
    must(ring.set_wall({0, 0}, {2, 0}));
    EXPECT_EQ(mesh_of(ring).info().walkable_area, 2);
}

TEST(GridScene, TheRowsOfAGridWithYUpFollowY) {
    const NavMesh mesh = mesh_of(drawn_grid({"#", "#", "."}, {.offset = {0, 7, 1}, .space = Space::y_up}));
    EXPECT_TRUE(is_walkable(mesh, {0, 3}));
    EXPECT_EQ(mesh.info().walkable_area, 1);
}

TEST(GridScene, AWeightIsAnAreaWithItsName) {
    Grid grid = drawn_grid({"...#"});
    must(grid.set_weight({0, 0}, 2.5));
    must(grid.set_weight({1, 0}, 2.5 + 1.0 / (1 << 21)));
    must(grid.set_weight({3, 0}, 0));
    Scene scene(Space::flat);
    must(scene.add_grid(grid));
    EXPECT_EQ(*scene.define_area("weight 2.5", 2.5), 1);
    EXPECT_EQ(*scene.define_area("the next"), 3);
}

TEST(GridScene, AGridThatCannotBeAddedChangesNothing) {
    Grid many = open_grid(area_count, 1);
    for (int x = 0; x < area_count; ++x) {
        must(many.set_weight({x, 0}, x + 2));
    }
    Scene scene = floor_plan({{{100, 0}, {104, 4}}});
    EXPECT_TRUE(fails(scene.add_grid(many), ErrorCode::too_large, "weight 65"));
    EXPECT_TRUE(fails(scene.add_grid(drawn_grid({"20"})), ErrorCode::invalid_argument, "cell 1,0"));
    EXPECT_TRUE(fails(scene.add_grid(Grid()), ErrorCode::invalid_argument, "no cells"));
    EXPECT_TRUE(fails(Scene().add_grid(open_grid(2, 2)), ErrorCode::invalid_argument, "flat"));
    EXPECT_EQ(baked(scene, {.radius = 0}).info().walkable_area, 16);
    EXPECT_EQ(*scene.define_area("the first"), 1);
}

}  // namespace
}  // namespace byway::test
