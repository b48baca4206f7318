// What a body can and cannot get to, against closed forms.
#include <algorithm>
#include <cmath>

#include "jump/levels.hpp"

namespace byway::test {
namespace {

constexpr JumpBody k28_body = {.width = 0.6, .height = 1.6, .run_speed = 6, .jump_speed = 12, .gravity = 30};

bool crosses(double gap, double rise, const JumpBody& body = k28_body, const JumpMapDef& def = {}) {
    return reaches(map_of(two_floors(gap, rise), body, def), home, {gap + 5, rise});
}

JumpMap gap_under_ceiling(double above_head) {
    std::vector<JumpShape> shapes = two_floors(4);
    shapes.push_back(box(-30, 1.6 + above_head, 34, 20));
    return map_of(shapes, k28_body);
}

TEST(JumpReach, K28TheApexAndTheRangeAreThoseOfTheTick) {
    const JumpMap map = map_of({box(-10, -1, 10, 0)}, k28_body);
    JumpState state = map.state_at({});
    double apex = 0;
    for (int tick = 1; tick < 47; ++tick) {
        ASSERT_TRUE(map.step(state, {.move = 1, .jump = true}));
        EXPECT_NEAR(state.position.y, 12 * tick / 60.0 - 30 * tick * (tick + 1) / 2.0 / 3600, 1e-9);
        apex = std::max(apex, state.position.y);
    }
    EXPECT_NEAR(apex, 2.3, 1e-9);
    while (!state.is_grounded && state.position.x < 6) {
        map.step(state, {.move = 1});
    }
    EXPECT_NEAR(state.position.x, 4.8, 0.1 + 1e-9);
    EXPECT_GT(map.highest_ledge(), 2.2);
    EXPECT_LE(map.highest_ledge(), 2.3);
}

TEST(JumpReach, K28AGapOfFourGetsALinkAndOneOfSixDoesNot) {
    EXPECT_TRUE(crosses(4, 0));
    EXPECT_EQ(map_of(two_floors(6), k28_body).info().links, 0U);
}

TEST(JumpReach, K28ALedgeThatOnlyTheParabolaReachesGetsNoLink) {
    EXPECT_TRUE(crosses(0, 2.2));
    EXPECT_FALSE(crosses(0, 2.35));
    // At 240 Hz the apex is 2.375.
    EXPECT_TRUE(crosses(0, 2.35, k28_body, {.rate = 240}));
}

TEST(JumpReach, K28ALowCeilingRemovesTheLink) {
    EXPECT_FALSE(reaches(gap_under_ceiling(1), home, {9, 0}));
    EXPECT_FALSE(reaches(gap_under_ceiling(1), {9, 0}, home));
    EXPECT_TRUE(reaches(gap_under_ceiling(2.5), home, {9, 0}));
}

TEST(JumpReach, K28EachLinksInputsLandOnThePromisedPlatform) {
    for (const JumpMap& map :
         {map_of(two_floors(4), k28_body), map_of(two_floors(0, 2.2), k28_body), gap_under_ceiling(2.5)}) {
        Game game(map);
        const std::vector<JumpSpan> spans = spans_of(map);
        EXPECT_GE(map.info().links, 2U);
        for (const JumpLink& link : links_of(map)) {
            for (const auto& [from, to] :
                 {std::pair(link.take_off_from, link.landing_from), std::pair(link.take_off_to, link.landing_to)}) {
                JumpState state = {.position = from, .is_grounded = true};
                const auto has_landed = [&] { return floor_of(spans, state, 0.6) == spans[link.to_span].floor; };
                int ticks = 0;
                for (const JumpPress& press : link.presses) {
                    const std::uint32_t most = &press == &link.presses.back() ? 300 : press.ticks;
                    for (std::uint32_t i = 0; i < most && !has_landed(); ++i, ++ticks) {
                        game.step(state, press.input);
                    }
                }
                EXPECT_TRUE(has_landed()) << from;
                // An arc that ends exactly at the floor's height may take a tick more or less.
                EXPECT_LE(distance(state.position, to), 0.101) << from;
                EXPECT_NEAR(ticks / 60.0, link.seconds, 0.17) << from;
            }
        }
    }
}

TEST(JumpReach, TheStatedLimitsAreThoseOfTheGraph) {
    for (const JumpBody& body :
         {k28_body, JumpBody{.air_jumps = 1}, JumpBody{.ground_acceleration = 30, .air_acceleration = 20},
          JumpBody{.terminal_speed = 6, .released_speed = 3}}) {
        const JumpMap map = map_of({}, body);
        const double ledge = map.highest_ledge();
        SCOPED_TRACE(ledge);
        EXPECT_TRUE(crosses(0, 0.98 * ledge, body));
        EXPECT_FALSE(crosses(0, 1.02 * ledge, body));
        EXPECT_FALSE(map.widest_gap(1.02 * ledge));
        for (const double rise : {-3.0, 0.0, 1.5}) {
            EXPECT_TRUE(crosses(0.96 * *map.widest_gap(rise), rise, body)) << rise;
            EXPECT_FALSE(crosses(1.03 * *map.widest_gap(rise), rise, body)) << rise;
        }
    }
}

TEST(JumpReach, WithJumpGivesTheHeightAndTheDistanceAtAnyRate) {
    for (const double rate : {30, 60, 144}) {
        const JumpBody body = with_jump({.height = 0.9}, 3, 5, rate);
        EXPECT_TRUE(crosses(0, 3, body, {.rate = rate})) << rate;
        EXPECT_FALSE(crosses(0, 3.1, body, {.rate = rate})) << rate;
        EXPECT_TRUE(crosses(5, 0, body, {.rate = rate})) << rate;
        EXPECT_FALSE(crosses(5.7, 0, body, {.rate = rate})) << rate;
    }
}

TEST(JumpReach, ABodyThatCannotJumpOnlyFallsAndNoFurtherThanItMay) {
    EXPECT_FALSE(crosses(0, 0.3, {.jump_speed = 0}));
    EXPECT_TRUE(crosses(0, 0.3, {.jump_speed = 0, .step_height = 0.35}));
    EXPECT_TRUE(crosses(0, -4.5, {.jump_speed = 0, .max_fall = 5}));
    EXPECT_FALSE(crosses(0, -5.5, {.jump_speed = 0, .max_fall = 5}));
}

TEST(JumpReach, EachBodyHasTheGraphThatItWouldHaveAlone) {
    const std::array<JumpBody, 3> bodies = {{{}, {.width = 0.4, .height = 0.7, .jump_speed = 9}, {.width = 1.4}}};
    JumpMap shared = random_level(3, {.columns = 24});
    for (int i = 0; i < 3; ++i) {
        EXPECT_EQ(*shared.add_body(bodies[i]), i);
    }
    ASSERT_TRUE(shared.add_shape(box(8, 8, 12, 9)));
    for (int i = 0; i < 3; ++i) {
        JumpMap alone = random_level(3, {.columns = 24});
        ASSERT_TRUE(alone.add_shape(box(8, 8, 12, 9)) && alone.add_body(bodies[i]));
        EXPECT_TRUE(same_graph(shared, alone, i, 0)) << i;
    }
}

TEST(JumpReach, OnlyASmallBodyTakesATunnel) {
    JumpMap map = map_of({box(-10, -1, 10, 0), box(0, 1, 3, 9)});
    ASSERT_TRUE(map.add_body({.height = 0.9}));
    EXPECT_FALSE(reaches(map, home, {8, 0}, 0));
    EXPECT_TRUE(reaches(map, home, {8, 0}, 1));
    EXPECT_FALSE(map.fits({1, 0}, 0));
    EXPECT_TRUE(map.fits({1, 0}, 1));
}

TEST(JumpReach, AGamesOwnStepFunctionMakesTheLinks) {
    // Its apex is about 2.3 * 1.3 * 1.3 = 3.9.
    double boost = 1.3;
    const JumpBody body = {.step = springy_step, .user = &boost};
    EXPECT_FALSE(crosses(0, 4.1, body));
    for (const double up : {1, -1}) {
        const JumpMap map = map_of({box(-10, -up, 0, 0), box(0, -up, 10, 3.5 * up)}, body, {.y_down = up < 0});
        JumpFollower follower;
        follower.start({.goal = {5, 3.5 * up}});
        const Trip trip = follow(map, follower, map.state_at(home),
                                 [&](JumpState& state, const JumpInput& input) { map.step(state, input); });
        EXPECT_EQ(follower.travel(), Travel::arrived);
        EXPECT_EQ(follower.misses(), 0U);
        EXPECT_LE(distance(trip.end.position, {5, 3.5 * up}), 0.3);
    }
}

TEST(JumpReach, AStepFunctionThatOnlyCallsTheBuiltInTickChangesNothing) {
    double boost = 1;
    JumpMap map = random_level(5, {.columns = 24, .unit = -1});
    ASSERT_TRUE(map.add_body({}) && map.add_body({.step = springy_step, .user = &boost}));
    EXPECT_TRUE(same_graph(map, map, 0, 1));
}

TEST(JumpReach, AStepFunctionThatReturnsNonsenseGetsNoJumps) {
    double boost = not_a_number;
    EXPECT_FALSE(crosses(4, 0, {.step = springy_step, .user = &boost}));
}

}  // namespace
}  // namespace byway::test
