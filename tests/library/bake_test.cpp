// A bake's settings, its advice, and the ways in which it can be run.
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <thread>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "support/support.hpp"

namespace byway::test {
namespace {

Path round_the_wall(const NavMesh& mesh, const Placement& place = {}) {
    return MeshQuery().find_path(mesh, place({2, 0, 2}), place({18, 0, 2}));
}

TEST(Settings, AutomaticOnesAreFilledInAndTheRestRounded) {
    const Site site = room_with_wall();
    const BakeSettings automatic = baked(site.scene).settings();
    EXPECT_EQ(automatic.radius, 0.4);
    EXPECT_EQ(automatic.height, 1.8);
    EXPECT_EQ(automatic.climb, 0.4);
    EXPECT_EQ(automatic.slope, 45);
    EXPECT_EQ(automatic.cell, 0.25);
    EXPECT_EQ(baked(site.scene, automatic).hash(), baked(site.scene).hash());

    const BakeSettings rounded = baked(site.scene, {.cell = 0.2, .tile = 4.5}).settings();
    EXPECT_EQ(rounded.cell, 0.125);
    EXPECT_EQ(rounded.tile, 5);
}

TEST(Settings, TheBodyDecidesWhatCanBeCrossed) {
    Site site;
    site.strip({{-4, 0}, {0, 0}, {0, 0.6}, {4, 0.6}, {6, 3.6}, {14, 3.6}}, -2, 2);
    site.box({9, 4.8, -2}, {10, 5, 2});
    const auto crosses = [&](const BakeSettings& settings) {
        return joins(baked(site.scene, settings), {-2, 0, 0}, {12, 3.6, 0});
    };
    EXPECT_TRUE(crosses({.height = 1.1, .climb = 0.65, .slope = 60}));
    EXPECT_FALSE(crosses({.height = 1.3, .climb = 0.65, .slope = 60}));
    EXPECT_FALSE(crosses({.height = 1.1, .climb = 0.55, .slope = 60}));
    EXPECT_FALSE(crosses({.height = 1.1, .climb = 0.65, .slope = 55}));
}

TEST(Settings, ExtremeOnesStillBake) {
    for (const BakeSettings& settings :
         {BakeSettings{.radius = 0}, BakeSettings{.climb = 0}, BakeSettings{.climb = 1.79}, BakeSettings{.slope = 0},
          BakeSettings{.slope = 85}, BakeSettings{.cell = 1}, BakeSettings{.cell = 0.04}, BakeSettings{.tile = 0.01},
          BakeSettings{.tile = 1024}, BakeSettings{.tile = 2, .max_radius = 5}, BakeSettings{.edge_error = 0.25}}) {
        const Path path = round_the_wall(baked(room_with_wall().scene, settings));
        EXPECT_EQ(path.status(), PathStatus::complete);
        EXPECT_NEAR(path.length(), 18.4, 0.45);
    }
}

TEST(Settings, BadOnesAreNamed) {
    const std::vector<std::pair<const char*, BakeSettings>> bad = {
        {"radius", {.radius = -1}},
        {"radius", {.radius = not_a_number}},
        {"radius", {.radius = 1e6}},
        {"height", {.height = 0}},
        {"height", {.height = endless}},
        {"climb", {.climb = 1.8}},
        {"slope", {.slope = 86}},
        {"cell", {.cell = 1e-7}},
        {"cell", {.cell = 100}},
        {"tile", {.tile = 1e6}},
        {"max_radius", {.max_radius = 0.3}},
        {"min_island", {.min_island = -1}},
        {"edge_error", {.edge_error = 1}},
        {"height_error", {.height_error = not_a_number}},
        {"volume", {.volume = BakeVolume{{}, {1, 0, 1}}}},
        {"volume", {.volume = BakeVolume{{endless}, {1, 1, 1}}}},
    };
    const Site site = room_with_wall();
    for (const auto& [words, settings] : bad) {
        EXPECT_TRUE(fails(bake(site.scene, settings), ErrorCode::invalid_argument, words));
        EXPECT_TRUE(fails(check_scene(site.scene, settings), ErrorCode::invalid_argument, words));
    }
}

TEST(Settings, TheSidesOfTheVolumeAreLedges) {
    const NavMesh mesh = baked(deck(false).scene, {.volume = BakeVolume{{15, 0, 5}, {4.1, 2.5, 3.3}}});
    EXPECT_NEAR(mesh.info().walkable_area, 7.4 * 5.8, 0.8);
    EXPECT_TRUE(is_walkable(mesh, {11.35, 0, 5}));
    EXPECT_FALSE(is_walkable(mesh, {11.2, 0, 5}));
    EXPECT_FALSE(is_walkable(mesh, {15, 3, 3}));
}

TEST(Settings, SmallIslandsAreDroppedByTheirWholeArea) {
    Site site;
    site.floor(-1.4, -1.4, 1.4, 1.4);  // leaves 4, over four tiles
    site.floor(10, 0, 20, 10);
    EXPECT_EQ(baked(site.scene, {.min_island = 3.5}).info().islands, 2U);
    EXPECT_EQ(baked(site.scene, {.min_island = 4.5}).info().islands, 1U);
}

TEST(Settings, EachSeedKeepsItsIsland) {
    Site site;
    for (const double x : {0, 10, 20}) {
        site.floor(x, 0, x + 5, 5);
    }
    site.scene.keep_reachable_from({2, 0.5, 2});
    site.scene.keep_reachable_from({22, 0, 2});
    const NavMesh mesh = baked(site.scene);
    EXPECT_TRUE(parts(mesh, {2, 0, 2}, {22, 0, 2}));
    EXPECT_EQ(mesh.info().islands, 2U);
    EXPECT_EQ(mesh.with_radius(0.2)->info().islands, 2U);
    site.scene.keep_reachable_from({100, 0, 100});
    EXPECT_FALSE(bake(site.scene));
}

TEST(Settings, TwoSidedMakesFloorOfFacesThatLookDown) {
    Site site;
    site.strip({{10, 0}, {0, 0}}, 0, 10);
    EXPECT_TRUE(fails(bake(site.scene), ErrorCode::nothing_walkable, "point down"));
    EXPECT_TRUE(fails(check_scene(site.scene), ErrorCode::invalid_argument, "point down"));
    EXPECT_TRUE(check_scene(site.scene, {.two_sided = true}));
    EXPECT_TRUE(is_walkable(baked(site.scene, {.two_sided = true}), {5, 0, 5}));
}

/// The room with a wall, in other axes or units.
Scene room_as(Space space, const ShapeDef& frame) {
    Drawing drawing;
    room_with_wall().scene.draw(drawing);
    Scene scene(space);
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const Drawing::Triangle& triangle : drawing.triangles) {
        for (const Vec3 corner : triangle.corners) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }
    scene.add_triangles(vertices, indices, frame);
    return scene;
}

TEST(Spaces, ZCanBeUp) {
    Scene scene = room_as(Space::z_up, {.rotation = rotation({1, 0, 0}, 90)});
    scene.add_cylinder(1, 2, {.position = {3, -8, 1}});
    const NavMesh mesh = baked(scene, {.radius = 0.5});
    EXPECT_EQ(mesh.space(), Space::z_up);
    EXPECT_NEAR(MeshQuery().find_path(mesh, {2, -2, 0}, {18, -2, 0}).length(), 18.56, 0.06);
    const std::optional<MeshPoint> top = MeshQuery().ground_below(mesh, {3, -8, 9});
    ASSERT_TRUE(top);
    EXPECT_LT(distance(top->position, {3, -8, 2}), 0.01);
}

TEST(Spaces, AnyUnitWillDo) {
    for (const double unit : {0.01, 100.0, 1000.0}) {
        const NavMesh mesh = baked(room_as(Space::y_up, {.scale = {unit, unit, unit}}),
                                   {.radius = 0.5 * unit, .height = 1.8 * unit, .climb = 0.4 * unit, .min_island = 0});
        const Path path = MeshQuery().find_path(mesh, {2 * unit, 0, 2 * unit}, {18 * unit, 0, 2 * unit});
        EXPECT_NEAR(path.length() / unit, 18.56, 0.06) << unit;
    }
}

TEST(Spaces, FarFromTheOriginIsAsGoodAsNear) {
    const double near = round_the_wall(baked(room_with_wall().scene)).length();
    for (const Placement& far : {Placement{{100000, 0, 100000}}, Placement{{-100000, 50000.3, 100000}}}) {
        const Path path = round_the_wall(baked(room_with_wall(far).scene), far);
        EXPECT_NEAR(path.length(), near, 0.02) << far;
        EXPECT_LT(path.start_moved(), 0.01) << far;
    }
}

TEST(Advice, NamesTheUsualMistakes) {
    Site sheet;
    sheet.strip({{0, 0}, {0, 20}}, 0, 20);
    Site upright{{{}, 90}};
    upright.strip({{0, 0}, {0, 20}}, 0, 20);
    Site narrow;
    narrow.floor(0, 0, 20, 0.7);
    Site centimetres;
    centimetres.floor(0, 0, 3000, 3000);
    centimetres.box({0, 0, 0}, {30, 300, 3000});

    EXPECT_TRUE(fails(bake(Scene()), ErrorCode::nothing_walkable, "no triangles"));
    EXPECT_TRUE(fails(bake(sheet.scene), ErrorCode::nothing_walkable, "slope"));
    EXPECT_TRUE(fails(bake(upright.scene), ErrorCode::nothing_walkable, "z-up"));
    EXPECT_TRUE(fails(bake(narrow.scene), ErrorCode::nothing_walkable, "radius"));
    EXPECT_TRUE(fails(bake(room_as(Space::y_up, {.scale = {0.01, 0.01, 0.01}})), ErrorCode::nothing_walkable, "scal"));
    EXPECT_TRUE(fails(bake(deck(true).scene, {.volume = BakeVolume{{99, 0, 0}, {1, 1, 1}}}),
                      ErrorCode::nothing_walkable, "volume"));
    EXPECT_TRUE(fails(check_scene(centimetres.scene), ErrorCode::invalid_argument, "centimetres"));
    EXPECT_TRUE(fails(check_scene(room_as(Space::y_up, {.rotation = rotation({1, 0, 0}, 90)})),
                      ErrorCode::invalid_argument, "z-up"));
    EXPECT_TRUE(fails(check_scene(room_as(Space::z_up, {})), ErrorCode::invalid_argument, "y-up"));
    EXPECT_TRUE(baked(narrow.scene, {}, {.allow_empty = true}).empty());
}

TEST(Advice, IsNotGivenForSoundLevels) {
    EXPECT_TRUE(check_scene(yard().scene));
    EXPECT_TRUE(check_scene(room_with_wall().scene));
}

TEST(WithRadius, EqualsABakeForThatRadius) {
    const Site site = yard();
    const NavMesh mesh = baked(site.scene, {.tile = 8, .max_radius = 1});
    for (const double radius : {0.0, 0.2, 0.4, 1.0}) {
        EXPECT_EQ(mesh.with_radius(radius)->hash(),
                  baked(site.scene, {.radius = radius, .tile = 8, .max_radius = 1}).hash());
    }
    for (const double radius : {1.01, -1.0, not_a_number}) {
        EXPECT_TRUE(fails(mesh.with_radius(radius), ErrorCode::invalid_argument, "radius"));
    }
}

TEST(WithRadius, SendsALargeBodyTheLongWay) {
    Site site;
    site.floor(0, 0, 20, 14);
    site.wall(9.5, 0, 10.5, 1.4);
    site.wall(9.5, 2.6, 10.5, 9);
    const NavMesh small = baked(site.scene, {.radius = 0.5, .tile = 2});
    EXPECT_NEAR(round_the_wall(*small.with_radius(1)).length(), 23.118, 0.23);
    EXPECT_NEAR(round_the_wall(small).length(), 16, 0.001);
}

struct Watcher {
    std::size_t stop_at = SIZE_MAX;
    std::vector<std::size_t> reports = {};
    std::size_t total = 0;
    std::thread::id thread = std::this_thread::get_id();

    static bool report(std::size_t done, std::size_t total, void* user) {
        Watcher& self = *static_cast<Watcher*>(user);
        EXPECT_EQ(std::this_thread::get_id(), self.thread);
        self.reports.push_back(done);
        self.total = total;
        return done < self.stop_at;
    }
};

TEST(Progress, RisesToTheTotalAndCanCancel) {
    const Site site = yard();
    for (const int threads : {1, 3}) {
        ThreadPool pool(threads);
        const auto watch = [&](Watcher& watcher) {
            return bake(site.scene, {.tile = 4}, {.jobs = pool.jobs(), .progress = Watcher::report, .user = &watcher});
        };
        Watcher whole;
        ASSERT_TRUE(watch(whole));
        EXPECT_TRUE(std::ranges::is_sorted(whole.reports));
        EXPECT_EQ(whole.reports.back(), whole.total);
        EXPECT_EQ(std::ranges::count(whole.reports, whole.total), 1);
        for (const std::size_t stop_at : {std::size_t{0}, std::size_t{3}, whole.total}) {
            Watcher impatient{stop_at};
            EXPECT_TRUE(fails(watch(impatient), ErrorCode::cancelled));
            EXPECT_EQ(std::ranges::count_if(impatient.reports, [&](std::size_t done) { return done >= stop_at; }), 1);
        }
    }
}

TEST(Determinism, AnyNumberOfThreadsGivesTheSameMesh) {
    const Site site = yard();
    const NavMesh serial = baked(site.scene, {.tile = 4});
    for (const int threads : {1, 2, 3, 8}) {
        ThreadPool pool(threads);
        EXPECT_EQ(baked(site.scene, {.tile = 4}, {.jobs = pool.jobs()}).hash(), serial.hash()) << threads;
        EXPECT_EQ(serial.with_radius(0.6, pool.jobs())->hash(), serial.with_radius(0.6)->hash()) << threads;
    }
}

TEST(Determinism, AJobSystemMayRunTasksAtOnce) {
    int open = 0;
    const Jobs jobs = {.workers = 3,
                       .enqueue =
                           [](void (*task)(void*), void* data, void* user) {
                               ++*static_cast<int*>(user);
                               task(data);
                               return user;
                           },
                       .wait = [](void* handle, void* /*user*/) { --*static_cast<int*>(handle); },
                       .user = &open};
    EXPECT_EQ(baked(yard().scene, {.tile = 4}, {.jobs = jobs}).hash(), baked(yard().scene, {.tile = 4}).hash());
    EXPECT_EQ(open, 0);
}

/// Rounds upwards and flushes denormals to zero, on this thread and those that it starts, while it lives.
class OddFloatMode {
  public:
    OddFloatMode() {
        std::fegetenv(&outer_);
        std::fesetround(FE_UPWARD);
#if defined(__SSE2__) || defined(_M_X64)
        _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
    }
    ~OddFloatMode() { std::fesetenv(&outer_); }

  private:
    std::fenv_t outer_ = {};
};

TEST(Determinism, TheCallersFloatModeChangesNoBakeOrPath) {
    const Site site = yard();
    const NavMesh usual = baked(site.scene, {.tile = 4});
    const Path path = MeshQuery().find_path(usual, {15, 3, 2}, {35, 1, 5});
    const OddFloatMode mode;
    ThreadPool pool(3);
    EXPECT_EQ(baked(site.scene, {.tile = 4}, {.jobs = pool.jobs()}).hash(), usual.hash());
    EXPECT_TRUE(same_path(MeshQuery().find_path(usual, {15, 3, 2}, {35, 1, 5}), path));
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
}

TEST(Determinism, TheCallersFloatModeChangesNoRotation) {
    const auto turns = [] {
        std::vector<double> numbers;
        for (int degrees = 0; degrees < 360; degrees += 7) {
            const auto [x, y, z, w] = rotation({1, 9, 2}, degrees);
            numbers.insert(numbers.end(), {x, y, z, w});
        }
        return numbers;
    };
    const std::vector<double> usual = turns();
    const OddFloatMode mode;
    EXPECT_TRUE(turns() == usual);
}

TEST(Determinism, TheCallersFloatModeChangesNoShape) {
    const auto hash_of_shapes = [] {
        Scene scene;
        scene.add_box({9.1, 1.3, 7.7}, {.position = {0.1, 0.2, 0.3}, .rotation = rotation({1, 9, 2}, 31)});
        scene.add_sphere(1.1, {.position = {0.7, 1.9, 0.3}});
        return baked(scene).hash();
    };
    const std::uint64_t usual = hash_of_shapes();
    const OddFloatMode mode;
    EXPECT_EQ(hash_of_shapes(), usual);
}

}  // namespace
}  // namespace byway::test
