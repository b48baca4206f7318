// Bakes of part of a level: what has changed, some tiles, or what several sizes share.
#include <algorithm>
#include <tuple>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// Each polygon as its area and corners, sorted.
std::vector<std::vector<double>> polygons_of(const NavMesh& mesh, int size = 0) {
    MeshQuery query;
    std::vector<std::vector<double>> all;
    const Bounds anywhere = {{-endless, -endless, -endless}, {endless, endless, endless}};
    for (const MeshPolygon& polygon : query.polygons_in(mesh, anywhere, {.size = size})) {
        std::vector<double>& numbers = all.emplace_back(1, polygon.area);
        for (const Vec3 corner : polygon.corners) {
            numbers.insert(numbers.end(), {corner.x, corner.y, corner.z});
        }
    }
    std::ranges::sort(all);
    return all;
}

testing::AssertionResult same_ground(const NavMesh& a, const NavMesh& b) {
    const auto figures = [](const MeshInfo& info) {
        return std::tuple(info.tiles, info.polygons, info.wall_edges, info.islands);
    };
    for (int size = 0; size < std::max(a.size_count(), b.size_count()); ++size) {
        if (polygons_of(a, size) != polygons_of(b, size) || figures(a.info(size)) != figures(b.info(size))) {
            return testing::AssertionFailure()
                   << "size " << size << " has " << testing::PrintToString(figures(a.info(size))) << " and "
                   << testing::PrintToString(figures(b.info(size)));
        }
    }
    return testing::AssertionSuccess();
}

/// How many tiles a bake works on.
std::size_t work_of(Baker& baker, const Scene& scene, const BakeSettings& settings) {
    std::size_t tiles = 0;
    const auto note = [](std::size_t /*done*/, std::size_t total, void* user) {
        *static_cast<std::size_t*>(user) = total;
        return true;
    };
    EXPECT_TRUE(baker.bake(scene, settings, {.progress = note, .user = &tiles}));
    return tiles;
}

ShapeId add_any_shape(Scene& scene, Random& random, Area area, std::string_view layer) {
    const bool is_flat = scene.space() == Space::flat;
    const ShapeDef def = {.position = random.within({-20, -20, 0}, {20, 20, 1.5}),
                          .rotation = rotation({is_flat ? 0 : random.between(0, 0.2), 0, 1}, random.between(0, 360)),
                          .role = static_cast<Role>(random.below(3)),
                          .area = random.below(2) == 0 ? area : Area{0},
                          .layer = layer};
    return random.below(4) == 0 ? scene.add_cylinder(random.between(0.2, 4), 2, def)
                                : scene.add_box(random.within({0.2, 0.2, 0.2}, {14, 6, 4}), def);
}

void edit_at_random(Space space, int seed) {
    Random random(seed);
    Scene scene(space);
    const Area mud = *scene.define_area("mud", 2);
    std::vector<ShapeId> shapes = {scene.add_box({30, 30, 1}, {.position = {0, 0, -0.5}})};
    const std::array<BodySize, 2> more = {{{.radius = 0.7}, {.radius = 0.3, .height = 1.3}}};
    BakeSettings settings = {.tile = 8, .max_radius = 1, .more_sizes = std::span(more).first(seed % 3)};
    Baker baker;
    for (int step = 0; step < 20; ++step) {
        for (int edits = 1 + random.below(3); edits > 0; --edits) {
            const int choice = random.below(16);
            if (choice < 4 && !shapes.empty()) {
                std::swap(shapes[random.below(shapes.size())], shapes.back());
                ASSERT_TRUE(scene.remove(shapes.back()));
                shapes.pop_back();
            } else if (choice == 4) {
                settings.radius = random.between(0, 0.6);
            } else if (choice == 5 && scene.layer_count() > 0) {
                ASSERT_TRUE(scene.ignore_layer(scene.layer_name(random.below(scene.layer_count()))));
            } else if (choice == 6) {
                settings.min_island = random.between(0, 5);
            } else {
                shapes.push_back(add_any_shape(scene, random, mud, std::to_string(step)));
            }
        }
        const Result<NavMesh> mesh = baker.bake(Scene(scene), settings, {.allow_empty = true});
        ASSERT_TRUE(mesh) << mesh.error().message();
        ASSERT_TRUE(same_ground(*mesh, baked(scene, settings, {.allow_empty = true})))
            << "seed " << seed << ", step " << step;
    }
}

TEST(Baker, EqualsAFreshBakeAfterAnyFlatEdits) {
    for (int seed = 0; seed < cases(9); ++seed) {
        edit_at_random(Space::flat, seed);
    }
}

TEST(Baker, EqualsAFreshBakeAfterAnyEdits) {
    for (int seed = 0; seed < cases(6); ++seed) {
        edit_at_random(Space::z_up, seed);
    }
}

TEST(Baker, BakesOnlyTheTilesUnderAChange) {
    for (const Space space : {Space::flat, Space::z_up}) {
        for (const double width : {512.0, 2048.0}) {
            const BakeSettings settings = {.tile = 16, .landmarks = false};
            Scene scene(space);
            scene.add_box({width, width, 1}, {.position = {width / 2, width / 2, -0.5}});
            Baker baker;
            const std::uint64_t hash = baker.bake(scene, settings)->hash();
            EXPECT_EQ(work_of(baker, scene, settings), 0U);
            const ShapeId box = scene.add_box({2, 2, 2}, {.position = {96, 96, 1}, .role = Role::wall});
            EXPECT_EQ(work_of(baker, scene, settings), 4U);
            ASSERT_TRUE(scene.remove(box));
            EXPECT_EQ(work_of(baker, scene, settings), 4U);
            EXPECT_EQ(baker.bake(scene, settings)->hash(), hash);
            EXPECT_TRUE(fails(scene.remove(box), ErrorCode::invalid_argument, "no shape"));
        }
    }
}

TEST(Baker, ReplacingATileMapCostsOnlyTheCellsThatDiffer) {
    std::vector<std::uint8_t> cells(std::size_t{256} * 256, 0);
    Scene scene(Space::flat);
    const ShapeId map = scene.add_tile_map({cells, 256});
    Baker baker;
    EXPECT_EQ(work_of(baker, scene, {}), 64U);
    cells[100 * 256 + 100] = TileMap::blocked;
    ASSERT_TRUE(scene.remove(map));
    scene.add_tile_map({cells, 256});
    EXPECT_LE(work_of(baker, scene, {}), 9U);
    EXPECT_TRUE(same_ground(*baker.bake(scene), baked(scene)));
}

TEST(Baker, KeepsTheTileOfAFlatLevelThatGrows) {
    Scene scene(Space::flat);
    scene.add_box({10, 10, 0});
    Baker baker;
    const double tile = baker.bake(scene)->settings().tile;
    scene.add_box({10, 10, 0}, {.position = {1e5, 0}});
    EXPECT_GT(baked(scene).settings().tile, tile);
    EXPECT_EQ(baker.bake(scene)->settings().tile, tile);
}

TEST(Baker, IsUnchangedByABakeThatFails) {
    Site site = yard();
    const BakeSettings settings = {.tile = 8};
    Baker baker;
    ASSERT_TRUE(baker.bake(site.scene, settings));
    const Scene before = site.scene;
    site.wall(1, 1, 3, 9);
    const auto stop = [](std::size_t /*done*/, std::size_t /*total*/, void* /*user*/) { return false; };
    EXPECT_TRUE(fails(baker.bake(site.scene, settings, {.progress = stop}), ErrorCode::cancelled));
    EXPECT_TRUE(fails(baker.bake(Scene(), settings), ErrorCode::nothing_walkable));
    Scene seeded = site.scene;
    seeded.keep_reachable_from({900, 0, 900});
    EXPECT_TRUE(fails(baker.bake(seeded, settings), ErrorCode::invalid_argument));
    EXPECT_EQ(work_of(baker, before, settings), 0U);

    ThreadPool pool(3);
    EXPECT_TRUE(same_ground(*baker.bake(site.scene, settings, {.jobs = pool.jobs()}), baked(site.scene, settings)));
}

TEST(Sizes, EachHasTheGroundOfItsOwnBake) {
    const Site site = yard();
    const std::array<BodySize, 2> more = {{{.radius = 0.3, .height = 1.3, .climb = 0.1}, {.radius = 0.9}}};
    const NavMesh mesh = baked(site.scene, {.tile = 8, .max_radius = 1, .more_sizes = more});
    ASSERT_EQ(mesh.size_count(), 3);
    for (int index = 0; index < 3; ++index) {
        const auto [radius, height, climb, slope] = mesh.size(index);
        const NavMesh alone =
            baked(site.scene,
                  {.radius = radius, .height = height, .climb = climb, .slope = slope, .tile = 8, .max_radius = 1});
        EXPECT_EQ(polygons_of(mesh, index), polygons_of(alone)) << index;
    }
}

TEST(BakeTiles, OneByOneTheyMakeTheWholeMesh) {
    Random random(5);
    Scene flat(Space::flat);
    for (int i = 0; i < 40; ++i) {
        add_any_shape(flat, random, 0, {});
    }
    const BakeSettings settings = {.tile = 8, .min_island = 0};
    for (const Scene& scene : {yard().scene, flat}) {
        const NavMesh whole = baked(scene, settings);
        const TileId first = whole.tile_at(scene.bounds().min);
        const TileId last = whole.tile_at(scene.bounds().max);
        NavMesh mesh;
        MeshEdit edit(mesh);
        for (std::int32_t row = first.row; row <= last.row; ++row) {
            for (std::int32_t column = first.column; column <= last.column; ++column) {
                const Result<NavMesh> tile = bake_tiles(scene, {column, row}, {column, row}, settings);
                ASSERT_TRUE(tile) << tile.error().message();
                edit.load_tiles(*tile);
            }
        }
        ASSERT_TRUE(edit.apply());
        EXPECT_EQ(polygons_of(mesh), polygons_of(whole));
        EXPECT_EQ(mesh.info().islands, whole.info().islands);
    }
}

TEST(BakeTiles, TakesAFewTilesOfAFloorThatIsTooLargeToBake) {
    for (const Space space : {Space::flat, Space::z_up}) {
        Scene scene(space);
        scene.add_box({1e6, 1e6, 1});
        EXPECT_DOUBLE_EQ(bake_tiles(scene, {-1, 3}, {0, 5}, {.tile = 8})->info().walkable_area, 6 * 64);
        EXPECT_TRUE(bake_tiles(scene, {900000, 0}, {900000, 0}, {.tile = 8})->empty());
        EXPECT_TRUE(fails(bake_tiles(scene, {1, 0}, {0, 0}), ErrorCode::invalid_argument, "in order"));
        EXPECT_TRUE(fails(bake_tiles(scene, {0, 0}, {INT32_MAX, 0}), ErrorCode::invalid_argument, "within"));
        EXPECT_TRUE(fails(bake_tiles(scene, {0, 0}, {5000, 5000}, {.tile = 8}), ErrorCode::too_large));
    }
}

TEST(BakeTiles, KeepsASmallIslandThatMayGoOnInTheNextTile) {
    Scene scene(Space::flat);
    scene.add_box({20, 2, 0}, {.position = {17, 2}});
    scene.add_box({2, 2, 0}, {.position = {3, 5}});
    EXPECT_DOUBLE_EQ(
        bake_tiles(scene, {0, 0}, {0, 0}, {.radius = 0, .tile = 8, .min_island = 10})->info().walkable_area, 2);
}

}  // namespace
}  // namespace byway::test
