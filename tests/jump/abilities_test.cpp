// Each ability and each kind of shape, on a level that is crossed only with it; and what is drawn of such levels.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "jump/levels.hpp"

namespace byway::test {
namespace {

using testing::Contains;

std::vector<Leg> legs_of(const JumpMap& map, Vec3 start, Vec3 goal) {
    const Path path = JumpQuery().find_path(map, start, goal);
    return {path.legs().begin(), path.legs().end()};
}

/// A follower takes the body there unhurt and with no miss, in the tests' own simulator.
testing::AssertionResult gets_there(const JumpMap& map, Vec3 start, Vec3 goal) {
    Game game(map);
    JumpFollower follower;
    follower.start({.goal = goal});
    const Trip trip = follow(map, follower, map.state_at(start),
                             [&](JumpState& state, const JumpInput& input) { game.step(state, input); });
    return testing::AssertionResult(follower.travel() == Travel::arrived && follower.misses() == 0 && !trip.was_hurt &&
                                    distance(trip.end.position, goal) <= 0.3)
           << name(follower.travel()) << " at " << trip.end.position << " after " << follower.misses() << " misses";
}

std::vector<JumpShape> with(std::vector<JumpShape> shapes, const JumpShape& more) {
    shapes.push_back(more);
    return shapes;
}

TEST(JumpAbilities, APlatformIsDroppedAndJumpedThroughAndASlabIsNot) {
    const std::vector<JumpShape> shaft = {box(-4, -1, 4, 0), box(-4, 0, -3, 9), box(3, 0, 4, 9)};
    const Vec3 above = {0, 2};
    const JumpMap platform = map_of(with(shaft, box(-3, 1.8, 3, 2, JumpRole::platform)));
    EXPECT_THAT(legs_of(platform, above, {}), Contains(Leg::drop));
    EXPECT_THAT(legs_of(platform, {}, above), Contains(Leg::jump));
    EXPECT_TRUE(gets_there(platform, above, {}));
    EXPECT_TRUE(gets_there(platform, {}, above));
    const JumpMap slab = map_of(with(shaft, box(-3, 1.8, 3, 2)));
    EXPECT_FALSE(reaches(slab, above, {}));
    EXPECT_FALSE(reaches(slab, {}, above));
}

TEST(JumpAbilities, AFallLeadsOnlyDown) {
    const JumpMap map = map_of(two_floors(0, -4), {.jump_speed = 0});
    EXPECT_THAT(legs_of(map, home, {8, -4}), testing::ElementsAre(Leg::walk, Leg::fall, Leg::walk));
    EXPECT_TRUE(gets_there(map, home, {8, -4}));
    EXPECT_FALSE(reaches(map, {8, -4}, home));
}

TEST(JumpAbilities, ALadderLeadsUpACliffForABodyThatClimbs) {
    const std::vector<JumpShape> cliff = with(two_floors(0, 8), box(-1, 0, 0, 8, JumpRole::ladder));
    const JumpMap map = map_of(cliff);
    EXPECT_THAT(legs_of(map, home, {5, 8}), Contains(Leg::climb));
    EXPECT_TRUE(gets_there(map, home, {5, 8}));
    EXPECT_FALSE(reaches(map_of(cliff, {.climb_speed = 0}), home, {5, 8}));
}

TEST(JumpAbilities, ASlopeIsWalkedUpToTheBodysSteepest) {
    const std::array<Vec3, 3> ramp = {{{0, 0}, {6, 0}, {6, 6}}};
    const std::vector<JumpShape> hill = with(two_floors(6, 6), {.points = ramp});
    const JumpMap map = map_of(hill, {.jump_speed = 0, .max_slope = 46});
    EXPECT_THAT(legs_of(map, home, {11, 6}), testing::Each(Leg::walk));
    EXPECT_TRUE(gets_there(map, home, {11, 6}));
    EXPECT_FALSE(reaches(map_of(hill, {.max_slope = 44}), home, {11, 6}));
}

TEST(JumpAbilities, AHazardIsJumpedOverUnlessItIsTooWide) {
    const auto spiked = [](double width) {
        return map_of({box(-10, -1, 20, 0), box(0, 0, width, 0.3, JumpRole::hazard)});
    };
    EXPECT_THAT(legs_of(spiked(2), home, {15, 0}), Contains(Leg::jump));
    EXPECT_TRUE(gets_there(spiked(2), home, {15, 0}));
    EXPECT_FALSE(reaches(spiked(5), home, {15, 0}));
}

TEST(JumpAbilities, OnlyAJumpThatIsCutShortPassesUnderSpikes) {
    // A whole jump takes the head to 3.9.
    const std::vector<JumpShape> tunnel = with(two_floors(2), box(-20, 3, 20, 4, JumpRole::hazard));
    EXPECT_TRUE(gets_there(map_of(tunnel, {.released_speed = 3}), home, {7, 0}));
    EXPECT_FALSE(reaches(map_of(tunnel), home, {7, 0}));
}

TEST(JumpAbilities, OnlyAirControlLeadsBackUnderALedge) {
    const std::vector<JumpShape> overhang = {box(-10, -1, 0, 0), box(-8, -11, -1, -10)};
    EXPECT_TRUE(gets_there(map_of(overhang, {.air_acceleration = 40}), home, {-5, -10}));
    EXPECT_FALSE(reaches(map_of(overhang, {.air_acceleration = 0}), home, {-5, -10}));
}

TEST(JumpAbilities, ADoubleJumpGoesTwiceAsHigh) {
    EXPECT_TRUE(gets_there(map_of(two_floors(0, 4.3), {.air_jumps = 1}), home, {5, 4.3}));
    EXPECT_FALSE(reaches(map_of(two_floors(0, 4.3)), home, {5, 4.3}));
    EXPECT_FALSE(reaches(map_of(two_floors(0, 4.7), {.air_jumps = 1}), home, {5, 4.7}));
}

TEST(JumpAbilities, AMarginLeavesOutJumpsThatNeedAnExactTakeOff) {
    // The feet fly 4.7, and the body's width adds 0.6.
    EXPECT_TRUE(gets_there(map_of(two_floors(4.9), {.margin = 0.1}), home, {10, 0}));
    EXPECT_FALSE(reaches(map_of(two_floors(4.9), {.margin = 0.5}), home, {10, 0}));
}

TEST(JumpAbilities, ALinkOfTheGamesOwnIsMovedAndSwitchedOffUnderItsId) {
    JumpMap map = map_of({box(-10, -1, 0, 0), box(30, -1, 40, 0), box(70, -1, 80, 0)});
    CustomLink lift = {.from = home, .to = {35, 0}, .seconds = 2};
    const LinkId id = *map.add_link(lift);
    const Path before = JumpQuery().find_path(map, home, {35, 0});
    lift.to = {75, 0};
    ASSERT_TRUE(map.set_link(id, lift));
    EXPECT_TRUE(map.is_stale(before));
    EXPECT_FALSE(reaches(map, home, {35, 0}));
    const Path after = JumpQuery().find_path(map, home, {78, 0});
    EXPECT_NEAR(after.cost(), 2 + 3.0 / 6, 1e-9);
    ASSERT_EQ(after.links().size(), 1U);
    EXPECT_EQ(after.links()[0].id, id);

    const std::uint64_t hash = map.hash();
    EXPECT_TRUE(fails(map.set_link(id, {.seconds = -1}), ErrorCode::invalid_argument, "seconds"));
    EXPECT_TRUE(fails(map.set_link({}, lift), ErrorCode::invalid_argument, "no link"));
    EXPECT_EQ(map.hash(), hash);
    lift.bodies = 0;
    ASSERT_TRUE(map.set_link(id, lift));
    EXPECT_FALSE(reaches(map, home, {78, 0}));
}

/// The points that were drawn, and the ends of lines and the corners of triangles, by kind.
struct Marks : Canvas {
    [[nodiscard]] bool wants(DrawKind kind) const override { return kind != unwanted; }
    void point(Vec3 at, DrawTag tag) override { of[tag.kind].push_back(at); }
    void line(Vec3 from, Vec3 to, DrawTag tag) override { of[tag.kind].insert(of[tag.kind].end(), {from, to}); }
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override { of[tag.kind].insert(of[tag.kind].end(), {a, b, c}); }

    double highest(DrawKind kind) { return of[kind].empty() ? -endless : std::ranges::max(of[kind], {}, &Vec3::y).y; }

    std::optional<DrawKind> unwanted;
    std::map<DrawKind, std::vector<Vec3>> of;
};

TEST(JumpDrawing, AnArcIsTheFlightOfTheBody) {
    const JumpMap map = map_of(two_floors(4));
    Marks of_map;
    map.draw(of_map);
    EXPECT_NEAR(of_map.highest(DrawKind::jump_arc), 2.3, 0.05);

    JumpQuery query;
    const Path path = query.find_path(map, home, {9, 0});
    ASSERT_EQ(path.links().size(), 1U);
    const Vec3 take_off = path.corners()[path.links()[0].landing - 1];
    Marks of_route;
    query.draw_route(map, of_route);
    EXPECT_NEAR(of_route.highest(DrawKind::route), 2.3, 0.05);
    for (const Vec3 at : of_route.of[DrawKind::route]) {
        // Velocity comes before position, which takes half a tick's gravity from the jump's speed.
        const double seconds = (at.x - take_off.x) / 6;
        EXPECT_NEAR(at.y, std::max(11.75 * seconds - 15 * seconds * seconds, 0.0), 0.01) << at;
    }
    EXPECT_EQ(of_route.of[DrawKind::route_end], (std::vector{Vec3{9, 0}}));
}

TEST(JumpDrawing, AFollowerNamesItsTargetAndShowsItsRingAndRoute) {
    const JumpMap map = map_of(two_floors(4));
    JumpFollower follower;
    EXPECT_FALSE(follower.destination());
    const AgentId thief = {3, 1};
    follower.start({.target = thief});
    EXPECT_EQ(follower.destination(), (Destination{.target = thief}));
    Marks marks;
    follower.draw(map, marks, home);
    EXPECT_TRUE(marks.of.empty());

    const Vec3 goal = {9, 0};
    follower.move_goal(goal);
    JumpQuery query;
    follower.steer(map, query, map.state_at(home));
    follower.draw(map, marks, home);
    ASSERT_GE(marks.of[DrawKind::destination].size(), 16U);
    for (const Vec3 at : marks.of[DrawKind::destination]) {
        EXPECT_NEAR(distance(at, goal), JumpBody().width / 2, 1e-9);
    }
    ASSERT_FALSE(marks.of[DrawKind::route].empty());
    EXPECT_EQ(marks.of[DrawKind::route].front(), home);
    EXPECT_EQ(marks.of[DrawKind::route].back(), goal);
    EXPECT_EQ(marks.of[DrawKind::steering_target], std::vector{follower.route().front()});
}

TEST(JumpDrawing, EachKindIsDrawnAndCanBeLeftOut) {
    JumpMap map = map_of({box(-10, -1, 0, 0), box(0, -4, 14, -3), box(-7, 1.8, -4, 2, JumpRole::platform),
                          box(0, -3, 1, 0, JumpRole::ladder), box(8, -3, 9, -2.7, JumpRole::hazard)});
    ASSERT_TRUE(map.add_link({.from = home, .to = {12, -3}}) && map.add_link({.from = home, .to = {90, 0}}));
    Marks all;
    map.draw(all);
    const std::vector kinds = {DrawKind::level,    DrawKind::link,    DrawKind::link_loose, DrawKind::platform,
                               DrawKind::ladder,   DrawKind::hazard,  DrawKind::span,       DrawKind::jump_arc,
                               DrawKind::fall_arc, DrawKind::take_off};
    EXPECT_EQ(all.of.size(), kinds.size());
    for (const DrawKind kind : kinds) {
        Marks some;
        some.unwanted = kind;
        map.draw(some);
        auto others = all.of;
        EXPECT_EQ(others.erase(kind), 1U) << static_cast<int>(kind);
        EXPECT_EQ(some.of, others) << static_cast<int>(kind);
    }
}

}  // namespace
}  // namespace byway::test
