// Local edits against fresh builds, and results that must not depend on how a map was made.
#include <cmath>

#include "jump/levels.hpp"

namespace byway::test {
namespace {

/// Makes the same changes to a map with a body and to one without.
void edit_at_random(std::array<JumpMap, 2>& maps, std::vector<JumpShapeId>& ids, Random& random) {
    const double grain = random.below(2) == 0 ? 1 : 0.37;
    const Vec3 at = {grain * random.below(static_cast<std::size_t>(24 / grain)),
                     grain * random.below(static_cast<std::size_t>(12 / grain))};
    const std::array<Vec3, 3> ramp = {at, Vec3{at.x + 3, at.y}, Vec3{at.x + 3 * random.below(2), at.y + 2}};
    const double width = 1 + random.below(3);
    const double height = 1 + random.below(3);
    const auto role = static_cast<JumpRole>(random.below(4));
    const JumpShape shape =
        random.below(4) == 0 ? JumpShape{.points = ramp} : box(at.x, at.y, at.x + width, at.y + height, role);
    const int kind = ids.empty() ? 0 : random.below(4);
    if (kind < 2) {
        ids.push_back(*maps[0].add_shape(shape));
        EXPECT_EQ(*maps[1].add_shape(shape), ids.back());
        return;
    }
    std::swap(ids[random.below(ids.size())], ids.back());
    for (JumpMap& map : maps) {
        EXPECT_TRUE(kind == 2 ? map.set_shape(ids.back(), shape) : map.remove_shape(ids.back()));
    }
    ids.resize(ids.size() - (kind == 2 ? 0 : 1));
}

TEST(JumpEdits, GiveTheGraphOfAFreshBuild) {
    const std::array<JumpBody, 4> bodies = {
        {{}, {.jump_speed = 8, .step_height = 0.4}, {.jump_speed = 9, .ground_acceleration = 20}, {.width = 0.3}}};
    for (int seed = 0; seed < cases(4); ++seed) {
        std::array maps = {random_level(seed, {.columns = 24}), random_level(seed, {.columns = 24})};
        ASSERT_TRUE(maps[0].add_body(bodies[seed % 4]));
        Random random(seed);
        std::vector<JumpShapeId> ids;
        for (int edit = 0; edit < 6; ++edit) {
            edit_at_random(maps, ids, random);
            JumpMap fresh = maps[1];
            ASSERT_TRUE(fresh.add_body(bodies[seed % 4]));
            ASSERT_TRUE(same_graph(maps[0], fresh)) << "seed " << seed << ", edit " << edit;
            ASSERT_EQ(maps[0].hash(), fresh.hash()) << "seed " << seed << ", edit " << edit;
        }
    }
}

TEST(JumpEdits, ALevelMayBeBuiltAfterItsBodyAndTakenAwayAgain) {
    JumpMap map = map_of({});
    const std::vector<JumpShape> shapes = two_floors(4, 1);
    const std::array ids = {*map.add_shape(shapes[1]), *map.add_shape(shapes[0])};
    EXPECT_TRUE(same_graph(map, map_of(shapes)));
    ASSERT_TRUE(map.remove_shape(ids[0]) && map.remove_shape(ids[1]));
    EXPECT_EQ(map.info().spans, 0U);
    EXPECT_EQ(JumpQuery().find_path(map, home, home).reason(), PathReason::no_map);
}

TEST(JumpEdits, SearchAsManySpansInALargeLevelAsInASmallOne) {
    std::vector<std::uint64_t> searched;
    for (const int half : {8, 80}) {
        std::vector<JumpShape> stones;
        for (int i = -half; i <= half; ++i) {
            stones.push_back(box(6 * i, -1, 6 * i + 3, i % 2 == 0 ? 0 : 1));
        }
        JumpMap map = map_of(stones);
        const JumpShapeId crate = *map.add_shape(box(1, 0, 2, 1));
        searched.push_back(map.info().spans_searched);
        ASSERT_TRUE(map.remove_shape(crate));
        searched.push_back(map.info().spans_searched);
        ASSERT_TRUE(map.add_link({.from = {1, 0}, .to = {13, 0}}));
        EXPECT_EQ(map.info().spans_searched, 0U);
    }
    EXPECT_EQ(searched[0], searched[2]);
    EXPECT_EQ(searched[1], searched[3]);
    EXPECT_GT(searched[0], 0U);
    EXPECT_LT(searched[0], 16U);
}

TEST(JumpEdits, ACopyIsAMapOfItsOwn) {
    JumpMap map = map_of(two_floors(8));
    const JumpMap copy = map;
    ASSERT_TRUE(map.add_shape(box(3, -1, 5, 0)));
    EXPECT_TRUE(reaches(map, home, {12, 0}));
    EXPECT_FALSE(reaches(copy, home, {12, 0}));
    map = copy;
    EXPECT_EQ(map.hash(), map_of(two_floors(8)).hash());
}

TEST(JumpEdits, ACustomLinkFollowsTheFloorsUnderItsEnds) {
    JumpMap map = map_of({box(-10, -1, 0, 0)});
    ASSERT_TRUE(map.add_link({.from = home, .to = {40, 0}}));
    const JumpShapeId island = *map.add_shape(box(35, -1, 45, 0));
    EXPECT_TRUE(reaches(map, home, {44, 0}));
    ASSERT_TRUE(map.set_shape(island, box(35, -9, 45, -8)));
    EXPECT_FALSE(reaches(map, home, {44, -8}));
}

TEST(JumpEdits, TilesGiveTheSameFloorsAndWaysMergedOrNot) {
    constexpr std::uint8_t o = JumpTiles::empty;
    constexpr std::array<std::uint8_t, 40> cells = {0, 0, 0, o, o, 0, 0, 0, 0, 0, o, 2, o, o, o, o, 3, o, o, 0,
                                                    o, o, o, o, o, o, o, o, o, o, o, o, 1, 1, 1, o, o, o, o, o};
    JumpMap merged = map_of({});
    JumpMap single = map_of({});
    std::array<JumpShapeId, 40> ids;
    ASSERT_TRUE(merged.add_tiles({cells, 10}) && single.add_tiles({cells, 10}, ids));
    EXPECT_EQ(merged.info().shapes, 6U);
    EXPECT_EQ(single.info().shapes, 14U);
    EXPECT_EQ(merged.info().floors, single.info().floors);
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Vec3 point = random.within({-1, 0}, {11, 5});
        const Vec3 start = any_place(merged, random);
        EXPECT_LT(distance(*merged.nearest_point(point, endless), *single.nearest_point(point, endless)), 1e-3)
            << point;
        EXPECT_EQ(reaches(merged, start, point), reaches(single, start, point)) << point;
    }
    EXPECT_FALSE(ids[3]);
    EXPECT_FALSE(single.fits({6.5, 1}));
    ASSERT_TRUE(single.remove_shape(ids[16]));
    EXPECT_TRUE(single.fits({6.5, 1}));
}

TEST(JumpEdits, LadderTilesThatAreNotMergedEachHaveATop) {
    constexpr std::array<std::uint8_t, 4> column = {0, 2, 2, 2};
    JumpMap merged = map_of({});
    JumpMap single = map_of({});
    std::array<JumpShapeId, 4> ids;
    ASSERT_TRUE(merged.add_tiles({column, 1}) && single.add_tiles({column, 1}, ids));
    EXPECT_FALSE(merged.state_at({0.5, 2}).is_grounded);
    EXPECT_TRUE(single.state_at({0.5, 2}).is_grounded);
    EXPECT_TRUE(reaches(merged, {0.5, 1}, {0.5, 4}) && reaches(single, {0.5, 1}, {0.5, 4}));
}

TEST(JumpDeterminism, TheHashIsTheSameForAnyThreadsAndOnEveryPlatform) {
    for (const int threads : {1, 2, 5}) {
        ThreadPool pool(threads);
        JumpMap map = random_level(7, {.columns = 24});
        ASSERT_TRUE(map.add_body({}, pool.jobs()));
        ASSERT_TRUE(map.add_body({.jump_speed = 9, .ground_acceleration = 30, .released_speed = 3}, pool.jobs()));
        ASSERT_TRUE(map.add_shapes(std::array{box(3, 9, 6, 10), box(15, 8, 18, 9)}, {}, pool.jobs()));
        // A change to this calls for a new `simulation_version`.
        EXPECT_EQ(map.hash(), 0x7bef4d6816a50eb0ULL) << threads << " threads: " << std::hex << map.hash();
    }
}

TEST(JumpDeterminism, YDownMirrorsYUp) {
    for (int seed = 0; seed < cases(3); ++seed) {
        JumpMap up = random_level(seed, {.columns = 24});
        JumpMap down = random_level(seed, {.columns = 24, .unit = -1});
        ASSERT_TRUE(up.add_body({}) && down.add_body({}));
        EXPECT_TRUE(same_graph(up, down, 0, 0, -1));
        Random random(seed);
        const auto flip = [](Vec3 point) { return Vec3{point.x, -point.y}; };
        for (int i = 0; i < 5; ++i) {
            const Vec3 goal = any_place(up, random);
            JumpState above = up.state_at(any_place(up, random));
            JumpState below = down.state_at(flip(above.position));
            std::array<JumpFollower, 2> followers;
            followers[0].start({.goal = goal});
            followers[1].start({.goal = flip(goal)});
            JumpQuery query;
            for (int tick = 0; tick < 600; ++tick) {
                up.step(above, followers[0].steer(up, query, above));
                down.step(below, followers[1].steer(down, query, below));
                ASSERT_EQ(above.position, flip(below.position));
            }
            EXPECT_EQ(followers[0].travel(), followers[1].travel());
        }
    }
}

}  // namespace
}  // namespace byway::test
