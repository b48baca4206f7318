// A level that is baked again while the game runs: with other settings, in the background, or a tile at a time.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <thread>

#include "support/support.hpp"

namespace byway::test {
namespace {

std::vector<std::vector<Vec3>> corners_of(const NavMesh& mesh, int size = 0) {
    MeshQuery query;
    std::vector<std::vector<Vec3>> all;
    for (const MeshPolygon& polygon : query.polygons_in(mesh, all_space, {.size = size})) {
        all.emplace_back(polygon.corners.begin(), polygon.corners.end());
    }
    return all;
}

constexpr ObstacleDef crate = {.position = {18, 0.5, 7}, .yaw = 20};
constexpr LinkDef leap = {.from = {19, 3, 2}, .to = {22, 0, 8}, .two_way = false};

NavMesh furnished(NavMesh mesh) {
    edit_mesh(mesh, [](MeshEdit& edit) {
        edit.add_obstacle(crate);
        edit.add_link(leap);
        edit.add_obstacle({.position = {8, 0, 8}, .size = {3, 1, 3}, .paint = edit.define_area("fire", 9)});
    });
    return mesh;
}

void expect_same_answers(const NavMesh& mesh, const NavMesh& fresh) {
    ASSERT_EQ(mesh.size_count(), fresh.size_count());
    for (int size = 0; size < fresh.size_count(); ++size) {
        EXPECT_EQ(mesh.size(size), fresh.size(size));
        EXPECT_TRUE(corners_of(mesh, size) == corners_of(fresh, size)) << "size " << size;
        const PathOptions options = {.filter = {.size = size}};
        const Path path = MeshQuery().find_path(mesh, {15, 3, 2}, {27, 0, 8}, options);
        EXPECT_EQ(path.links().size(), 1U);
        EXPECT_TRUE(same_path(path, MeshQuery().find_path(fresh, {15, 3, 2}, {27, 0, 8}, options)));
    }
    EXPECT_EQ(mesh.hash(), fresh.hash());
}

TEST(NewSettings, ComeWithNewGroundAndKeepTheObstaclesAndLinks) {
    const Scene scene = yard().scene;
    const std::array more = {BodySize{.radius = 0.3, .height = 1}};
    const auto changes = std::to_array<BakeSettings>({{.radius = 0.25},
                                                      {.radius = 0.7},
                                                      {.climb = 0.1},
                                                      {.cell = 0.5},
                                                      {.tile = 6},
                                                      {.min_island = 5},
                                                      {.edge_error = 0.2},
                                                      {.volume = BakeVolume{{20, 0, 5}, {9, 9, 9}}},
                                                      {.more_sizes = more}});
    const NavMesh before = furnished(baked(scene));
    LinkId link;
    ObstacleId obstacle;
    ASSERT_TRUE(before.links({&link, 1}) == 1 && before.obstacles({&obstacle, 1}) == 2);
    for (std::size_t change = 0; change < changes.size(); ++change) {
        SCOPED_TRACE(change);
        const NavMesh ground = baked(scene, changes[change]);
        NavMesh mesh = before;
        edit_mesh(mesh, [&](MeshEdit& edit) { edit.replace_ground(ground); });
        expect_same_answers(mesh, furnished(ground));
        EXPECT_EQ(mesh.revision(), before.revision() + 1);
        EXPECT_EQ(mesh.link(link).value_or(LinkDef()).to, leap.to);
        EXPECT_EQ(mesh.obstacle(obstacle).value_or(ObstacleDef()).position, crate.position);

        edit_mesh(mesh, [&](MeshEdit& edit) { edit.replace_ground(baked(scene)); });
        EXPECT_EQ(mesh.size_count(), 1);
        expect_same_answers(mesh, before);
    }
}

TEST(NewSettings, MayComeInTheMiddleOfABatchButNotInAnotherSpace) {
    const Scene scene = yard().scene;
    const NavMesh ground = baked(scene, {.cell = 0.125, .tile = 6});
    NavMesh mesh = baked(scene);
    edit_mesh(mesh, [&](MeshEdit& edit) {
        edit.add_obstacle(crate);
        edit.add_link(leap);
        edit.unload_tile({0, 0});
        edit.replace_ground(ground);
        edit.add_obstacle({.position = {8, 0, 8}, .size = {3, 1, 3}, .paint = edit.define_area("fire", 9)});
        EXPECT_EQ(edit.add_size(0.6), 1);
    });
    NavMesh expected = furnished(ground);
    edit_mesh(expected, [](MeshEdit& edit) { edit.add_size(0.6); });
    expect_same_answers(mesh, expected);

    MeshEdit edit(mesh);
    edit.replace_ground(baked(floor_plan({{{0, 0}, {9, 9}}})));
    EXPECT_TRUE(fails(edit.apply(), ErrorCode::invalid_argument, "another space"));
    EXPECT_EQ(mesh.hash(), expected.hash());
}

TEST(Layers, OneThatWasIgnoredCanBeTakenBackIn) {
    Site site = room_with_wall();
    site.box({9.5, 0, 6}, {10.5, 2, 10}, {.layer = "fences"});
    Baker baker;
    for (const bool ignored : {false, true, false}) {
        ASSERT_TRUE(site.scene.ignore_layer("fences", ignored));
        EXPECT_EQ(MeshQuery().is_reachable(*baker.bake(site.scene), {2, 0, 2}, {18, 0, 2}), ignored);
    }
}

TEST(Background, ABakeOfACopyGoesOnWhileTheGameQueriesAndEditsItsOwn) {
    Site site = room_with_wall();
    const BakeSettings settings = {.tile = 4};
    Baker baker;
    NavMesh mesh = *baker.bake(site.scene, settings);
    const ShapeId barricade = site.wall(9.5, 6, 10.5, 10);

    // The bake is held after its first tile, until the game has had its turn.
    struct Gate {
        std::promise<void> has_begun;
        std::promise<void> may_go_on;
        bool is_open = false;
    } gate;
    const auto hold = [](std::size_t /*done*/, std::size_t /*total*/, void* user) {
        if (Gate& own = *static_cast<Gate*>(user); !std::exchange(own.is_open, true)) {
            own.has_begun.set_value();
            own.may_go_on.get_future().wait();
        }
        return true;
    };
    const std::future<void> has_begun = gate.has_begun.get_future();
    std::future<Result<NavMesh>> ground = std::async(std::launch::async, [&, copy = site.scene] {
        return baker.bake(copy, settings, {.progress = hold, .user = &gate});
    });
    has_begun.wait();
    EXPECT_TRUE(site.scene.remove(barricade));
    EXPECT_TRUE(mesh.add_obstacle({.position = {5, 0.5, 8}}));
    EXPECT_TRUE(joins(mesh, {2, 0, 2}, {18, 0, 2}));
    gate.may_go_on.set_value();

    edit_mesh(mesh, [&](MeshEdit& edit) { edit.replace_ground(*ground.get()); });
    EXPECT_TRUE(parts(mesh, {2, 0, 2}, {18, 0, 2}));
    EXPECT_FALSE(is_walkable(mesh, {5, 0, 8}));
}

TEST(Background, TilesAreBakedOnTheGamesWorkers) {
    // Each task runs to its end on a thread of its own, so the first one is left with all the tiles.
    const auto run_elsewhere = [](void (*task)(void*), void* data, void* user) {
        std::thread(task, data).join();
        return user;
    };
    struct Tally {
        std::thread::id caller = std::this_thread::get_id();
        std::atomic<int> here = 0;
        std::atomic<int> elsewhere = 0;
    } tally;
    const auto allocate = [](std::size_t size, std::size_t alignment, void* user) {
        Tally& own = *static_cast<Tally*>(user);
        ++(std::this_thread::get_id() == own.caller ? own.here : own.elsewhere);
        return operator new(size, std::align_val_t(alignment));
    };
    const auto release = [](void* memory, std::size_t /*size*/, std::size_t alignment, void* /*user*/) {
        operator delete(memory, std::align_val_t(alignment));
    };
    const Allocator allocator = {allocate, release, &tally};
    const Jobs jobs = {.workers = 1, .enqueue = run_elsewhere, .wait = [](void* /*handle*/, void* /*user*/) {}};
    EXPECT_FALSE(baked(yard().scene, {.tile = 4}, {.jobs = jobs, .allocator = &allocator}).empty());
    EXPECT_GT(tally.elsewhere, tally.here);
}

TEST(BakeTiles, NeedOnlyTheShapesThatAreNear) {
    const BakeSettings settings = {.tile = 8, .max_radius = 1, .min_island = 0};
    constexpr double reach = 1.1 * 1 + 2 * 0.25;
    for (const Space space : {Space::flat, Space::z_up}) {
        Random random(3);
        std::vector<Bounds> boxes;
        for (int i = 0; i < 120; ++i) {
            const Vec3 corner = random.within({-2, -2, 0}, {22, 22, 0.3});
            const Vec3 size =
                i < 70 ? random.within({2, 2, 0.2}, {6, 6, 0.3}) : random.within({0.2, 0.2, 2}, {2, 2, 3});
            boxes.push_back({corner, {corner.x + size.x, corner.y + size.y, corner.z + size.z}});
        }
        const auto scene_within = [&](double low, double high) {
            Scene scene(space);
            for (const auto& [min, max] : boxes) {
                if (std::min(max.x, max.y) >= low && std::max(min.x, min.y) <= high) {
                    scene.add_box({max.x - min.x, max.y - min.y, max.z - min.z},
                                  {.position = mix(min, max, 0.5), .role = max.z > 1 ? Role::wall : Role::solid});
                }
            }
            return scene;
        };
        const TileId middle = {1, 1};
        const NavMesh whole = baked(scene_within(-endless, endless), settings);
        const NavMesh local = *bake_tiles(scene_within(8 - reach, 16 + reach), middle, middle, settings);
        EXPECT_GT(local.info().polygons, 10U);
        EXPECT_TRUE(corners_of(local) == corners_of(whole.part({&middle, 1})));
    }
}

TEST(Settings, ALargerEdgeErrorGivesFewerEdgesThatStayWithinIt) {
    constexpr double pillar = 6;
    Site site;
    site.floor(-10, -10, 10, 10);
    site.scene.add_cylinder(pillar, 3, {.position = {0, 1.5, 0}, .role = Role::wall});
    std::vector<std::uint64_t> edges;
    for (const double error : {0.02, 0.1, 0.2}) {
        const NavMesh mesh = baked(site.scene, {.edge_error = error});
        edges.push_back(mesh.info().wall_edges);
        for (int degrees = 0; degrees < 360; degrees += 3) {
            const Vec3 near = Placement{{}, 1.0 * degrees}({pillar + 1, 0, 0});
            const Vec3 edge = MeshQuery().raycast(mesh, near, {}).value().position;
            // The cylinder and the corners' arcs are polygons too.
            ASSERT_NEAR(distance(edge, {}), pillar + 0.4, error + 0.05) << error << " at " << degrees;
        }
    }
    EXPECT_GT(edges[0], edges[1]);
    EXPECT_GT(edges[1], edges[2]);
}

TEST(Settings, ALargerHeightErrorGivesFewerCornersThatStayWithinIt) {
    const auto ground = [](double x) { return std::sin(x / 2); };
    std::vector<Vec3> profile;
    for (int i = 0; i <= 400; ++i) {
        profile.push_back({i / 10.0, ground(i / 10.0)});
    }
    Site site;
    site.strip(profile, 0, 4);
    std::vector<std::size_t> corners;
    for (const double error : {0.01, 0.05, 0.3}) {
        const Path path =
            MeshQuery().find_path(baked(site.scene, {.height_error = error}), {1, ground(1), 2}, {39, ground(39), 2});
        corners.push_back(path.corners().size());
        for (const Vec3 point : points_along(path, 0.05)) {
            ASSERT_NEAR(point.y, ground(point.x), error + 0.005) << error << " at " << point;
        }
    }
    EXPECT_GT(corners[0], corners[1]);
    EXPECT_GT(corners[1], corners[2]);
}

}  // namespace
}  // namespace byway::test
