// Questions about small scenes whose answers are known in closed form.
#include <algorithm>
#include <cmath>

#include "support/support.hpp"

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
    EXPECT_TRUE(path.links().empty());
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
    for (const auto& [x, reason] : {std::pair(12.0, PathReason::no_way), {50.0, PathReason::goal_off_map}}) {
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

NavMesh flat_room_with_wall() { return baked(floor_plan({{{0, 0}, {20, 10}}}, {{{9.5, 0}, {10.5, 6}}}), wide_body); }

TEST(Paths, EndOnTheShoreOfAnIslandOfOnePolygon) {
    const NavMesh mesh = baked(floor_plan({{{0, 0}, {4, 4}}, {{10, 0}, {14, 4}}}), {.radius = 0});
    for (const bool fast : {false, true}) {
        const Path path = path_on(mesh, {1, 2}, {12, 2}, {.fast = fast});
        ASSERT_EQ(path.status(), PathStatus::partial);
        EXPECT_LT(distance(path.corners().back(), {4, 2}), 0.002);
    }
}

TEST(Costs, DecideBetweenMudAndTheWayRound) {
    Scene scene = floor_plan({{{0, 0}, {20, 10}}});
    add_plot(scene, {8, 2}, {12, 8}, {.role = Role::paint, .area = *scene.define_area("mud", 3)});
    const NavMesh mesh = baked(scene, {.radius = 0});
    const auto cost_for = [&](const Filter& filter) {
        return path_on(mesh, {2, 5}, {18, 5}, {.filter = filter}).cost();
    };
    EXPECT_NEAR(cost_for({}), 17.416, 0.005);
    EXPECT_NEAR(cost_for({.area_costs = std::array{1.0, 1.2}}), 16.8, 0.005);
    EXPECT_NEAR(cost_for({.area_costs = std::array{1.0, 0.25}}), 13, 0.005);
    EXPECT_NEAR(cost_for({.area_costs = std::array{3.0}}), 48, 0.005);
    EXPECT_NEAR(cost_for({.excluded_areas = 2, .area_costs = std::array{1.0, 0.25}}), 17.416, 0.005);
}

TEST(Costs, BendAPathAtABorder) {
    Scene scene = floor_plan({{{0, 0}, {20, 10}}});
    add_plot(scene, {10, 0}, {20, 10}, {.role = Role::paint, .area = *scene.define_area("mud", 3)});
    const Path path = path_on(baked(scene, {.radius = 0}), {0, 0}, {20, 10});
    EXPECT_NEAR(path.cost(), 43.398, 0.05);
    ASSERT_EQ(path.corners().size(), 3U);
    EXPECT_LT(distance(path.corners()[1], {10, 7.89}), 0.2);
}

TEST(Costs, BelowOneDrawAPathAwayFromItsGoal) {
    Scene scene = floor_plan({{{0, 0}, {100, 30}}});
    add_plot(scene, {0, 20}, {100, 22}, {.role = Role::paint, .area = *scene.define_area("road", 0.1)});
    const double least = 0.1 * 90 + 2 * 18 * std::sqrt(1 - 0.1 * 0.1);
    EXPECT_NEAR(path_on(baked(scene, {.radius = 0}), {5, 2}, {95, 2}).cost(), least, 0.01 * least);
}

TEST(Costs, ABodyThatACallbackStopsCanGoBack) {
    Scene scene = floor_plan({{{0, 0}, {20, 10}}});
    add_plot(scene, {8, 0}, {12, 10}, {.role = Role::paint, .area = *scene.define_area("gate")});
    const NavMesh mesh = baked(scene);
    const auto factor = [](const Passage& passage, void* /*user*/) { return passage.area == 1 ? endless : 1.0; };
    const PathOptions options = {.filter = {.cost_factor = factor}};
    for (const double x : {2, 18}) {
        const Vec3 end = path_on(mesh, {x, 5}, {20 - x, 5}, options).corners().back();
        EXPECT_NEAR(std::abs(end.x - 10), 2, 1e-3);
        EXPECT_EQ(path_on(mesh, end, {x, 5}, options).status(), PathStatus::complete);
    }
}

TEST(Costs, ThatOfStayingPutIsZero) {
    double cost = 1;
    MeshQuery().find_costs(baked(floor_plan({{{0, 0}, {20, 10}}})), {2, 5}, std::array{Vec3{2, 5}}, {&cost, 1});
    EXPECT_EQ(cost, 0);
}

TEST(Costs, ACallbackPricesAndBarsGroundAndLinks) {
    Scene scene = floor_plan({{{0, 0}, {20, 10}}});
    add_plot(scene, {8, 0}, {12, 10}, {.role = Role::paint, .area = *scene.define_area("gate")});
    NavMesh mesh = baked(scene, {.radius = 0});
    ASSERT_TRUE(mesh.add_link({.from = {6, 5}, .to = {14, 5}, .cost = 10, .user_data = 7}));
    struct Tolls {
        double gate;
        double link;
    };
    const auto factor = [](const Passage& passage, void* user) {
        const Tolls& tolls = *static_cast<const Tolls*>(user);
        EXPECT_EQ(passage.user_data, passage.link ? 7U : 0U);
        EXPECT_TRUE(passage.link || (passage.area == 1) == (std::abs(passage.position.x - 10) < 2));
        if (passage.link) {
            return tolls.link;
        }
        return passage.area == 1 ? tolls.gate : 1.0;
    };
    const std::array<std::pair<Tolls, double>, 5> expected = {
        {{{1, 1}, 16}, {{1.25, 1}, 17}, {{endless, 1}, 18}, {{endless, 2}, 28}, {{endless, endless}, endless}}};
    for (auto [tolls, cost] : expected) {
        const Filter filter = {.cost_factor = factor, .user = &tolls};
        const Path path = path_on(mesh, {2, 5}, {18, 5}, {.filter = filter});
        double found = 0;
        MeshQuery().find_costs(mesh, {2, 5}, std::array{Vec3{18, 5}}, {&found, 1}, filter);
        if (cost == endless) {
            EXPECT_EQ(path.status(), PathStatus::partial);
            EXPECT_EQ(found, endless);
        } else {
            EXPECT_NEAR(path.cost(), cost, 0.01 * cost);
            EXPECT_NEAR(found, cost, 0.01 * cost);
        }
    }
}

TEST(Filters, ThatAreNotValidGetNoAnswer) {
    const NavMesh mesh = flat_room_with_wall();
    MeshQuery query;
    RandomState random;
    for (const double bad : {0.0, -1.0, endless, not_a_number}) {
        const Filter filter = {.area_costs = {&bad, 1}};
        EXPECT_EQ(path_on(mesh, {2, 2}, {3, 3}, {.filter = filter}).reason(), PathReason::bad_input);
        EXPECT_FALSE(query.raycast(mesh, {2, 2}, {3, 3}, filter));
    }
    for (const int size : {-1, 1}) {
        EXPECT_EQ(path_on(mesh, {2, 2}, {3, 3}, {.filter = {.size = size}}).status(), PathStatus::invalid);
        EXPECT_FALSE(query.is_reachable(mesh, {2, 2}, {3, 3}, {.size = size}));
        EXPECT_FALSE(query.random_point(mesh, random, {.filter = {.size = size}}));
        EXPECT_TRUE(query.polygons_in(mesh, all_space, {.size = size}).empty());
    }
}

TEST(MeshQuery, RefusesPointsThatAreNotFinite) {
    const NavMesh mesh = flat_room_with_wall();
    MeshQuery query;
    RandomState random;
    for (const Vec3 bad : {Vec3{not_a_number, 2}, Vec3{2, endless}}) {
        EXPECT_FALSE(query.raycast(mesh, {2, 2}, bad));
        EXPECT_FALSE(query.slide(mesh, {2, 2}, bad));
        EXPECT_FALSE(query.nearest_edge(mesh, bad));
        EXPECT_FALSE(query.is_walkable(mesh, bad));
        EXPECT_FALSE(query.is_reachable(mesh, {2, 2}, bad));
        EXPECT_FALSE(query.random_point(mesh, random, {.center = bad, .radius = 3}));
        double cost = 0;
        EXPECT_EQ(query.find_costs(mesh, bad, std::array{Vec3{2, 2}}, {&cost, 1}), PathReason::bad_input);
        EXPECT_EQ(cost, endless);
    }
}

TEST(Walls, StopRaysAndSlidesAndAreTheClosestEdge) {
    const NavMesh mesh = flat_room_with_wall();
    MeshQuery query;
    const RayHit hit = query.raycast(mesh, {2, 2}, {18, 2}).value();
    EXPECT_TRUE(hit.blocked);
    EXPECT_LT(distance(hit.position, {9, 2}), 0.002);
    EXPECT_NEAR(hit.fraction, 0.4375, 0.001);
    EXPECT_LT(distance(hit.normal, {-1, 0}), 1e-9);
    EXPECT_FALSE(query.raycast(mesh, hit.position, {hit.position.x, 5}).value().blocked);

    const EdgePoint edge = query.nearest_edge(mesh, {8, 3}).value();
    EXPECT_NEAR(edge.distance, 1, 0.002);
    EXPECT_LT(distance(edge.normal, {-1, 0}), 1e-9);
    EXPECT_FALSE(query.nearest_edge(mesh, {8, 3}, 0.9));

    const MeshPoint slid = query.slide(mesh, {8.5, 2}, {9.5, 3}).value();
    EXPECT_LT(distance(slid.position, {9, 3}), 0.002);
    EXPECT_NEAR(slid.distance, 0.5, 0.002);
}

TEST(RandomPoints, FillTheirDiscEvenlyAndKeepOutOfASealedRoom) {
    NavMesh mesh = baked(floor_plan({{{0, 0}, {100, 100}}}), {.radius = 0, .tile = 128});
    const auto draw = [&](bool reachable) {
        RandomState random = {5};
        std::vector<Vec3> points(10000);
        EXPECT_TRUE(
            MeshQuery().random_points(mesh, random, points, {.center = {50, 50}, .radius = 5, .reachable = reachable}));
        return points;
    };
    const auto count_within = [](const std::vector<Vec3>& points, Vec3 centre, double radius) {
        return static_cast<int>(std::ranges::count_if(points, [&](Vec3 at) { return distance(at, centre) <= radius; }));
    };
    EXPECT_EQ(count_within(draw(false), {50, 50}, 5), 10000);
    EXPECT_NEAR(count_within(draw(false), {50, 50}, 2.5), 2500, 200);
    EXPECT_NEAR(count_within(draw(false), {47.5, 50}, 2.5), 2500, 200);
    EXPECT_EQ(draw(false), draw(false));
    for (const double side : {51, 53}) {
        ASSERT_TRUE(mesh.add_obstacle({.position = {side, 52}, .size = {0.2, 2.2, 1}}));
        ASSERT_TRUE(mesh.add_obstacle({.position = {52, side}, .size = {2.2, 0.2, 1}}));
    }
    EXPECT_GT(count_within(draw(false), {52, 52}, 0.9), 200);
    EXPECT_EQ(count_within(draw(true), {52, 52}, 0.9), 0);
}

TEST(RandomPoints, AreNeverInsideASolid) {
    Site site;
    site.floor(0, 0, 20, 20);
    add_box_of_triangles(site, {5, 0, 5}, {15, 5, 15});
    RandomState random;
    std::vector<Vec3> points(10000);
    ASSERT_TRUE(MeshQuery().random_points(baked(site.scene, wide_body), random, points));
    for (const Vec3 point : points) {
        ASSERT_NEAR(point.y, std::max(std::abs(point.x - 10), std::abs(point.z - 10)) < 5 ? 5 : 0, 0.01) << point;
    }
}

}  // namespace
}  // namespace byway::test
