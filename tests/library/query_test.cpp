// Questions about small scenes whose answers are known in closed form.
#include <algorithm>
#include <cmath>

#include "library/support.hpp"

namespace byway::test {
namespace {

constexpr BakeSettings wide_body = {.radius = 0.5};

Path path_on(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options = {}) {
    return MeshQuery().find_path(mesh, start, goal, options);
}

/// Minus infinity if nothing was found.
double height_of(const std::optional<MeshPoint>& point) { return point ? point->position.y : -endless; }

TEST(Paths, GoRoundAWallAtTheRadius) {
    const Path path = path_on(baked(room_with_wall().scene, wide_body), {2, 0, 2}, {18, 0, 2});
    EXPECT_EQ(path.status(), PathStatus::complete);
    EXPECT_EQ(path.reason(), PathReason::none);
    EXPECT_NEAR(path.length(), 18.519 + 0.04, 0.06);
    EXPECT_NEAR(path.cost(), path.length(), 1e-6);
    EXPECT_TRUE(path.link_landings().empty());
}

TEST(Paths, AreStraightAcrossTilesAndAreas) {
    Site site;
    site.floor(0, 0, 64, 64);
    site.box({20, -1, 10}, {30, 1, 25}, {.role = Role::paint, .area = *site.scene.define_area("grass")});
    for (const double tile : {4, 8, 16, 128}) {
        const Path path = path_on(baked(site.scene, {.radius = 0.5, .tile = tile}), {3, 0, 3}, {61, 0, 37});
        EXPECT_EQ(path.corners().size(), 2U) << tile;
        EXPECT_NEAR(path.length(), 67.231, 0.001) << tile;
        EXPECT_TRUE(path.is_shortest());
    }
}

TEST(Paths, ReportTheCostOfTheAreasThatTheyCross) {
    Site site;
    site.floor(0, 0, 20, 10);
    site.box({8, -1, -1}, {12, 1, 11}, {.role = Role::paint, .area = *site.scene.define_area("mud", 3)});
    const Path path = path_on(baked(site.scene), {2, 0, 5}, {18, 0, 5});
    EXPECT_NEAR(path.length(), 16, 0.001);
    EXPECT_NEAR(path.cost(), 12 + 4 * 3, 0.05);
}

TEST(Paths, DoNotClaimToBeShortestWhenACheaperOneExists) {
    Site site;
    site.floor(0, 0, 20, 10);
    site.box({8, -1, 2}, {12, 1, 8}, {.role = Role::paint, .area = *site.scene.define_area("mud", 3)});
    const Path path = path_on(baked(site.scene), {2, 0, 5}, {18, 0, 5});
    EXPECT_TRUE(!path.is_shortest() || path.cost() < 17.416 * 1.01);
}

TEST(Paths, WorkAsSoonAsTheBakeReturns) {
    Site site;
    site.floor(10, 10, 20, 20);
    const NavMesh mesh = baked(site.scene, wide_body);
    EXPECT_NEAR(path_on(mesh, {11, 0, 11}, {19, 0, 19}).length(), 11.314, 0.001);
    const Path on_the_spot = path_on(mesh, {12, 0, 12}, {12, 0, 12});
    EXPECT_EQ(on_the_spot.status(), PathStatus::complete);
    EXPECT_EQ(on_the_spot.length(), 0);
}

TEST(Paths, SayThatThereIsNoMap) {
    for (const NavMesh& mesh : {NavMesh(), baked(Scene(), {}, {.allow_empty = true})}) {
        const Path path = path_on(mesh, {}, {1, 0, 1});
        EXPECT_EQ(path.status(), PathStatus::invalid);
        EXPECT_EQ(path.reason(), PathReason::no_map);
        EXPECT_TRUE(path.corners().empty());
        EXPECT_FALSE(MeshQuery().nearest_point(mesh, {}, 100));
        EXPECT_FALSE(MeshQuery().ground_below(mesh, {}));
    }
    EXPECT_EQ(Path().reason(), PathReason::not_searched);
}

TEST(Paths, RefuseInputThatIsNotFinite) {
    const NavMesh mesh = baked(room_with_wall().scene);
    MeshQuery query;
    for (const double bad : {not_a_number, endless, -endless, 1e300}) {
        Path path = query.find_path(mesh, {2, 0, 2}, {3, 0, 3});
        EXPECT_EQ(query.find_path(mesh, {bad, 0, 2}, {2, 0, 2}, path), PathStatus::invalid);
        EXPECT_TRUE(path.corners().empty());
        EXPECT_EQ(query.find_path(mesh, {2, 0, 2}, {2, bad, 2}).reason(), PathReason::bad_input);
        EXPECT_FALSE(query.nearest_point(mesh, {2, 0, bad}, 1));
        EXPECT_FALSE(query.ground_below(mesh, {bad, 0, 2}));
    }
    for (const double bad : {not_a_number, -1.0}) {
        EXPECT_EQ(query.find_path(mesh, {2, 0, 2}, {3, 0, 3}, {.snap_range = bad}).reason(), PathReason::bad_input);
        EXPECT_FALSE(query.nearest_point(mesh, {2, 0, 2}, bad));
        EXPECT_FALSE(query.ground_below(mesh, {2, 1, 2}, bad));
    }
}

TEST(Paths, SayHowFarTheirEndsWereMoved) {
    const NavMesh mesh = baked(room_with_wall().scene, wide_body);
    const Path path = path_on(mesh, {2, 1, 2}, {9.3, 0, 2});
    ASSERT_EQ(path.status(), PathStatus::complete);
    EXPECT_LT(distance(path.corners().back(), {9, 0, 2}), 0.03);
    EXPECT_NEAR(path.start_moved(), 1, 0.01);
    EXPECT_NEAR(path.goal_moved(), 0.3, 0.03);
    EXPECT_EQ(path_on(mesh, {2, 1, 2}, {3, 0, 2}, {.snap_range = 0.5}).reason(), PathReason::start_off_map);
    EXPECT_EQ(path_on(mesh, {1e30, 0, 2}, {3, 0, 2}).reason(), PathReason::start_off_map);
    EXPECT_EQ(path_on(mesh, {1e30, 0, 2}, {3, 0, -1e30}, {.snap_range = endless}).status(), PathStatus::complete);
}

TEST(Paths, EndAsNearAsTheyCanToAGoalOutOfReach) {
    Site site;
    site.floor(0, 0, 4, 4);
    site.floor(10, 0, 14, 4);
    const NavMesh mesh = baked(site.scene, wide_body);
    for (const auto& [x, reason] : {std::pair(12.0, PathReason::unreachable), {50.0, PathReason::goal_off_map}}) {
        const Path path = path_on(mesh, {1, 0, 2}, {x, 0, 2});
        ASSERT_EQ(path.status(), PathStatus::partial);
        EXPECT_EQ(path.reason(), reason);
        EXPECT_LT(distance(path.corners().back(), {3.5, 0, 2}), 0.05);
    }
}

TEST(Paths, GoFromADeckToTheGroundUnderItOnlyByTheRamp) {
    for (const double tile : {32, 2, 6}) {
        const Path down = path_on(baked(deck(true).scene, {.radius = 0.5, .tile = tile}), {15, 3, 2}, {15, 0, 2});
        ASSERT_EQ(down.status(), PathStatus::complete);
        EXPECT_GT(down.length(), 20);
        EXPECT_NEAR(down.corners().back().y, 0, 0.01);

        const NavMesh apart = baked(deck(false).scene, {.radius = 0.5, .tile = tile});
        const Path stuck = path_on(apart, {15, 3, 2}, {15, 0, 2});
        ASSERT_EQ(stuck.status(), PathStatus::partial);
        EXPECT_NEAR(stuck.corners().back().y, 3, 0.01);
        EXPECT_EQ(apart.info().islands, 2U);
    }
}

TEST(Paths, ReachEveryCorridorThatMeetsAHallOnATileBorder) {
    Site site;
    site.floor(0, 0, 16, 16);
    for (int k = 0; k < 6; ++k) {
        site.floor(16, 2.5 * k, 32, 2.5 * k + 1.5);
    }
    const NavMesh mesh = baked(site.scene, {.radius = 0.5, .tile = 16});
    for (int k = 0; k < 6; ++k) {
        EXPECT_TRUE(joins(mesh, {8, 0, 8}, {31, 0, 2.5 * k + 0.75}));
    }
}

TEST(Paths, RunStraightAlongATileBorder) {
    Site site;
    site.floor(0, 0, 64, 36);
    const Path path = path_on(baked(site.scene, {.tile = 8}), {32, 0, 35}, {32, 0, 18});
    EXPECT_EQ(path.corners().size(), 2U);
    EXPECT_NEAR(path.length(), 17, 1e-6);
}

TEST(Paths, FollowTheGroundOverAHill) {
    const auto ground = [](double x) { return std::max(0.0, 2 - std::abs(x - 9) / 2); };
    for (const double tile : {2, 32}) {
        Site site;
        site.strip({{0, 0}, {5, 0}, {9, 2}, {13, 0}, {18, 0}}, 0, 4);
        const NavMesh mesh = baked(site.scene, {.radius = 0.5, .tile = tile});
        const Path path = path_on(mesh, {1, 0, 2}, {17, 0, 2});
        EXPECT_NEAR(path.length(), 16.944, 0.05);
        for (const Vec3 point : points_along(path, 0.05)) {
            ASSERT_NEAR(point.y, ground(point.x), mesh.settings().height_error + 0.01) << point;
        }
        EXPECT_EQ(path_on(mesh, {1, 0, 2}, {17, 0, 2}, {.follow_ground = false}).corners().size(), 2U);
        for (const double x : {1.0, 4.0, 6.3, 8.0, 11.1, 16.0}) {
            EXPECT_NEAR(height_of(MeshQuery().ground_below(mesh, {x, 9, 2})), ground(x), 0.01) << x;
        }
    }
}

NavMesh zigzag() {
    Site site;
    site.floor(0, 0, 402, 10);
    for (int k = 1; k <= 100; ++k) {
        site.wall(4 * k - 0.25, k % 2 == 1 ? 0 : 2, 4 * k + 0.25, k % 2 == 1 ? 8 : 10);
    }
    return baked(site.scene, wide_body);
}

TEST(Paths, HaveNoCapOnCorners) {
    const Path path = path_on(zigzag(), {1, 0, 5}, {401.25, 0, 5});
    EXPECT_EQ(path.status(), PathStatus::complete);
    EXPECT_GE(path.corners().size(), 200U);
}

TEST(Budgets, StopASearchWithAPathThatCanBeWalked) {
    const NavMesh mesh = zigzag();
    const Vec3 start = {1, 0, 5};
    const Vec3 goal = {401.25, 0, 5};
    const Path whole = path_on(mesh, start, goal);
    for (const std::uint64_t budget : {std::uint64_t{1}, std::uint64_t{100}, whole.expansions() - 1}) {
        const Path path = path_on(mesh, start, goal, {.budget = budget});
        ASSERT_EQ(path.status(), PathStatus::out_of_budget) << budget;
        EXPECT_EQ(path.reason(), PathReason::budget);
        EXPECT_LE(path.expansions(), budget);
        EXPECT_LT(distance(path.corners().front(), start), 0.001);
        EXPECT_TRUE(budget == 1 || path.corners().back().x > 10);
        EXPECT_TRUE(std::ranges::all_of(points_along(path, 0.2), [&](Vec3 at) { return is_walkable(mesh, at); }));
    }
    EXPECT_TRUE(same_path(path_on(mesh, start, goal, {.budget = whole.expansions()}), whole));
}

TEST(NearestPoint, ChoosesTheRightStorey) {
    const NavMesh mesh = baked(deck(true).scene, wide_body);
    MeshQuery query;
    for (const auto& [from, to] : {std::pair(-0.01, 0.0), {1.4, 0.0}, {1.6, 3.0}, {2.99, 3.0}, {4.5, 3.0}}) {
        EXPECT_NEAR(height_of(query.nearest_point(mesh, {15, from, 2}, 2)), to, 0.01) << from;
    }
    EXPECT_FALSE(query.nearest_point(mesh, {15, 1.5, 2}, 1.4));
}

TEST(NearestPoint, MatchesASearchOfEveryEdge) {
    const NavMesh mesh = baked(room_with_wall({{}, 17}).scene, {.tile = 4});
    Drawing drawing;
    mesh.draw(drawing);
    MeshQuery query;
    Random random(3);
    for (int i = 0; i < cases(500); ++i) {
        const Vec3 point = random.within({-15, -3, -20}, {35, 3, 25});
        double least = query.ground_below(mesh, {point.x, 1, point.z}) ? std::abs(point.y) : endless;
        for (const auto& [a, b] : drawing.outline) {
            const double share =
                ((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / std::pow(distance(a, b), 2);
            least = std::min(least, distance(point, mix(a, b, std::clamp(share, 0.0, 1.0))));
        }
        const std::optional<MeshPoint> found = query.nearest_point(mesh, point, least + 0.01);
        ASSERT_TRUE(found) << point;
        ASSERT_NEAR(found->distance, least, 0.002) << point;
        ASSERT_NEAR(distance(found->position, point), least, 0.002) << point;
        ASSERT_FALSE(query.nearest_point(mesh, point, least - 0.01)) << point;
    }
}

TEST(GroundBelow, FindsTheFirstFloorDown) {
    const NavMesh mesh = baked(deck(true).scene, wide_body);
    MeshQuery query;
    for (const auto& [from, to] : {std::pair(50.0, 3.0), {2.7, 3.0}, {2.5, 0.0}, {2.0, 0.0}, {-0.3, 0.0}}) {
        EXPECT_NEAR(height_of(query.ground_below(mesh, {15, from, 2})), to, 0.01) << from;
    }
    EXPECT_FALSE(query.ground_below(mesh, {15, -0.5, 2}));
    EXPECT_FALSE(query.ground_below(mesh, {15, 2, 2}, 1.9));
    EXPECT_FALSE(query.ground_below(mesh, {-1, 2, 2}));
}

}  // namespace
}  // namespace byway::test
