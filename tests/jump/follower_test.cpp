// The follower when things change under it, and as a Mover. The body is stepped by the tests' own simulator.
#include <cmath>

#include "byway/spots.hpp"
#include "byway/tasks.hpp"
#include "jump/levels.hpp"

namespace byway::test {
namespace {

struct Actor {
    Actor(JumpMap level, Vec3 start) : map(std::move(level)), game(map), state(map.state_at(start)) {}

    void tick() { game.step(state, follower.steer(map, query, state)); }
    /// Returns whether that came to pass within half a minute.
    template <typename Condition>
    bool run_until(Condition is_done) {
        for (int i = 0; i < 1800; ++i) {
            if (is_done()) {
                return true;
            }
            tick();
        }
        return false;
    }
    Travel finish() {
        run_until([&] { return follower.travel() != Travel::moving; });
        return follower.travel();
    }
    testing::AssertionResult arrives(Vec3 goal) {
        return testing::AssertionResult(finish() == Travel::arrived && state.is_grounded &&
                                        distance(state.position, goal) <= 0.3)
               << name(follower.travel()) << " (" << name(follower.reason()) << ") at " << state.position;
    }
    bool run_to_take_off() {
        return run_until([&] { return !state.is_grounded; });
    }

    JumpMap map;
    Game game;
    JumpState state;
    JumpQuery query;
    JumpFollower follower;
};

constexpr Vec3 far_side = {9, 0};
constexpr JumpBody heavy = {.ground_acceleration = 30, .air_acceleration = 20};

/// A gap of 4, with a pit under it from which a body can jump out.
JumpMap gap_with_pit(const JumpBody& body = {}) {
    std::vector<JumpShape> shapes = two_floors(4);
    shapes.push_back(box(-20, -3, 24, -2));
    shapes.push_back(box(-10, -2, 0, -1));
    shapes.push_back(box(4, -2, 14, -1));
    return map_of(shapes, body);
}

TEST(JumpFollowing, ArrivesInAboutThePathsTimeAndThenStandsStill) {
    Actor actor(map_of(two_floors(4)), home);
    const double seconds = actor.query.find_path(actor.map, home, far_side).cost();
    actor.follower.start({.goal = far_side});
    int ticks = 0;
    actor.run_until([&] { return ++ticks > 0 && actor.follower.travel() != Travel::moving; });
    EXPECT_NEAR(ticks / 60.0, seconds, 0.15);
    EXPECT_TRUE(actor.arrives(far_side));
    EXPECT_TRUE(actor.follower.route().empty());
    EXPECT_EQ(actor.follower.steer(actor.map, actor.query, actor.state), JumpInput());
}

TEST(JumpFollowing, ArrivesAfterAKnockAtAnyMoment) {
    for (const JumpBody& body : {JumpBody(), heavy}) {
        const JumpMap map = gap_with_pit(body);
        Random random(1);
        std::uint32_t misses = 0;
        for (int when = 0; when < 130; when += 3) {
            Actor actor(map, home);
            actor.follower.start({.goal = far_side});
            for (int i = 0; i < when; ++i) {
                actor.tick();
            }
            const Vec3 knock = random.within({-9, -9}, {9, 9});
            for (int i = 0; i < 12; ++i) {
                actor.state.velocity = knock;
                actor.follower.steer(map, actor.query, actor.state);
                actor.game.step(actor.state, {.move = knock.x / 9});
            }
            EXPECT_TRUE(actor.arrives(far_side)) << "after " << knock << " at tick " << when;
            misses += actor.follower.misses();
        }
        EXPECT_GT(misses, 0U);
    }
}

TEST(JumpFollowing, GivesUpIfTheGamesBodyCannotMakeTheJump) {
    Actor actor(map_of(two_floors(0, 2)), home);
    actor.game = Game(map_of(two_floors(0, 2), {.jump_speed = 8}));
    actor.follower.start({.goal = {5, 2}});
    EXPECT_EQ(actor.finish(), Travel::unreachable);
    EXPECT_EQ(actor.follower.reason(), TravelReason::blocked);
}

TEST(JumpFollowing, SaysWhenThereIsNothingToLandOn) {
    Actor actor(map_of(two_floors(4)), {60, 0});
    actor.follower.start({.goal = home});
    EXPECT_EQ(actor.finish(), Travel::unreachable);
    EXPECT_EQ(actor.follower.reason(), TravelReason::endless_fall);
    actor.state = actor.map.state_at(far_side);
    actor.tick();
    EXPECT_TRUE(actor.arrives(home));
}

TEST(JumpFollowing, ALongFallOnToAFloorIsNotEndless) {
    for (const Vec3 start : {Vec3{-5, 200}, Vec3{19, 30}}) {
        Actor actor(map_of(two_floors(4)), start);
        actor.follower.start({.goal = far_side});
        EXPECT_TRUE(actor.arrives(far_side)) << start;
    }
}

TEST(JumpFollowing, SaysWhenSomethingThatTheMapLacksHoldsItUpAndGoesOnOnceFree) {
    const JumpShape floor = box(-10, -1, 20, 0);
    Actor actor(map_of({floor}), home);
    actor.game = Game(map_of({floor, box(0, 0, 1, 10)}));
    actor.follower.start({.goal = far_side});
    int ticks = 0;
    EXPECT_TRUE(actor.run_until([&] {
        actor.follower.move_goal({++ticks % 2 == 0 ? 9.0 : 9.1, 0});
        return actor.follower.reason() == TravelReason::blocked;
    }));
    EXPECT_NEAR(ticks / 60.0, 4.7 / 6 + 3, 0.1);
    actor.follower.move_goal(far_side);
    for (int i = 0; i < 120 * 60; ++i) {
        actor.tick();
    }
    actor.game = Game(actor.map);
    EXPECT_TRUE(actor.run_until([&] { return actor.follower.travel() == Travel::moving; }));
    EXPECT_TRUE(actor.arrives(far_side));
}

TEST(JumpFollowing, SaysWhenItHangsInTheAir) {
    Actor actor(map_of(two_floors(4)), home);
    actor.follower.start({.goal = far_side});
    for (int i = 0; i < 200; ++i) {
        actor.follower.steer(actor.map, actor.query, actor.map.state_at(home, {0, -2}));
    }
    EXPECT_EQ(actor.follower.reason(), TravelReason::off_map);
    EXPECT_TRUE(actor.run_until([&] { return actor.follower.travel() == Travel::moving; }));
    EXPECT_TRUE(actor.arrives(far_side));
}

TEST(JumpFollowing, PlansAgainWhenItIsCarriedFromWhereItStopped) {
    Actor actor(map_of(two_floors(8)), home);
    actor.follower.start({.goal = {12, 0}});
    ASSERT_EQ(actor.finish(), Travel::unreachable);
    for (const double x : {9.0, 17.0}) {
        actor.state = actor.map.state_at({x, 0});
        actor.tick();
        EXPECT_TRUE(actor.arrives({12, 0})) << x;
    }
}

TEST(JumpFollowing, ANudgeWithinRangeDoesNotUndoAnArrival) {
    Actor actor(map_of(two_floors(4)), home);
    actor.follower.start({.goal = {12, 0}, .within = 4});
    ASSERT_EQ(actor.finish(), Travel::arrived);
    actor.state = actor.map.state_at({actor.state.position.x + 1, 0}, {3, 0});
    actor.tick();
    EXPECT_EQ(actor.follower.travel(), Travel::arrived);
}

TEST(JumpFollowing, GivesUpOnACustomLinkThatLeavesItWhereItWas) {
    Actor actor(map_of(two_floors(30)), home);
    ASSERT_TRUE(actor.map.add_link({.from = {-2, 0}, .to = {33, 0}}));
    actor.follower.start({.goal = {38, 0}});
    EXPECT_TRUE(actor.run_until([&] {
        actor.follower.finish_link();
        return actor.follower.reason() == TravelReason::blocked;
    }));
}

TEST(JumpFollowing, ARunUpThatStartsByBackingAwayDoesNotOvershoot) {
    for (const double height : {2.0, 3.5, 6.0}) {
        const JumpMap map = map_of({box(-20, -1, 30, 0), box(0, 0, 8, height)}, {.ground_acceleration = 54});
        for (int i = 0; i <= 118; ++i) {
            JumpFollower follower;
            follower.start({.goal = {20, 0}});
            follow(map, follower, map.state_at({7 + 0.01 * i, height}),
                   [&](JumpState& state, const JumpInput& input) { map.step(state, input); });
            EXPECT_EQ(follower.travel(), Travel::arrived) << height << ", " << i;
            EXPECT_EQ(follower.misses(), 0U) << height << ", " << i;
        }
    }
}

TEST(JumpFollowing, GoesOverAWallThatIsPutUpAtAnyMoment) {
    for (int when = 0; when < 100; when += 9) {
        Actor actor(gap_with_pit(), home);
        actor.follower.start({.goal = {12, 0}});
        for (int i = 0; i < when; ++i) {
            actor.tick();
        }
        ASSERT_TRUE(actor.map.add_shape(box(6, 0, 7, 2)));
        actor.game = Game(actor.map);
        EXPECT_TRUE(actor.arrives({12, 0})) << when;
        EXPECT_EQ(actor.follower.misses(), 0U);
    }
}

TEST(JumpFollowing, WaitsAtAGapAndGoesOnOnceItIsBridged) {
    Actor actor(map_of(two_floors(8)), home);
    actor.follower.start({.goal = {12, 0}});
    EXPECT_EQ(actor.finish(), Travel::unreachable);
    EXPECT_EQ(actor.follower.reason(), TravelReason::no_way);
    EXPECT_NEAR(actor.state.position.x, 0.18, 0.02);
    ASSERT_TRUE(actor.map.add_shape(box(3, -1, 5, 0)));
    actor.game = Game(actor.map);
    actor.tick();
    EXPECT_TRUE(actor.arrives({12, 0}));
}

TEST(JumpFollowing, SurvivesTheLossOfTheFloorThatItIsJumpingTo) {
    Actor actor(map_of({box(-10, -1, 0, 0), box(-20, -6, 30, -5)}), home);
    const JumpShapeId ledge = *actor.map.add_shape(box(4, -1, 14, 0));
    actor.follower.start({.goal = far_side});
    ASSERT_TRUE(actor.run_to_take_off());
    ASSERT_TRUE(actor.map.remove_shape(ledge));
    EXPECT_EQ(actor.finish(), Travel::unreachable);
    EXPECT_EQ(actor.follower.reason(), TravelReason::goal_off_map);
    EXPECT_TRUE(actor.state.is_grounded);
}

TEST(JumpFollowing, AJumpIsFinishedAfterACancelOrANewGoal) {
    for (const bool cancels : {false, true}) {
        Actor actor(map_of(two_floors(4)), home);
        actor.follower.start({.goal = far_side});
        ASSERT_TRUE(actor.run_to_take_off());
        EXPECT_EQ(actor.follower.leg(), Leg::jump);
        cancels ? actor.follower.cancel() : static_cast<void>(actor.follower.start({.goal = home}));
        ASSERT_TRUE(actor.run_until([&] { return actor.state.is_grounded; }));
        EXPECT_GT(actor.state.position.x, 3.7);
        EXPECT_EQ(actor.finish(), cancels ? Travel::idle : Travel::arrived);
    }
}

TEST(JumpFollowing, ACopyGoesOnAsTheOriginalDoes) {
    Actor actor(gap_with_pit(heavy), home);
    actor.follower.start({.goal = far_side});
    JumpFollower copy;
    for (int tick = 0; tick < 300; ++tick) {
        if (tick % 17 == 0) {
            copy = actor.follower;
        }
        const JumpInput input = actor.follower.steer(actor.map, actor.query, actor.state);
        ASSERT_EQ(copy.steer(actor.map, actor.query, actor.state), input);
        actor.game.step(actor.state, input);
    }
    EXPECT_EQ(copy.travel(), Travel::arrived);
}

TEST(JumpFollowing, WaitsAtACustomLinkUntilTheGameHasTakenItAcross) {
    Actor actor(map_of(two_floors(30), heavy), home);
    const LinkId lift = *actor.map.add_link({.from = {33, 0}, .to = {-2, 0}, .two_way = true, .user_data = 9});
    EXPECT_FALSE(actor.follower.finish_link());
    actor.follower.start({.goal = {38, 0}});
    ASSERT_TRUE(actor.run_until([&] { return actor.follower.waiting_link().has_value(); }));
    EXPECT_EQ(actor.follower.waiting_link()->id, lift);
    EXPECT_EQ(actor.follower.waiting_link()->user_data, 9U);
    EXPECT_EQ(actor.follower.leg(), Leg::custom);
    EXPECT_LT(distance(actor.state.position, {-2, 0}), 0.12);
    for (int i = 0; i < 1000; ++i) {
        ASSERT_EQ(actor.follower.steer(actor.map, actor.query, actor.map.state_at({i * 0.03, 5})), JumpInput());
    }
    actor.state = actor.map.state_at({33, 0.5});
    EXPECT_TRUE(actor.follower.finish_link());
    EXPECT_FALSE(actor.follower.waiting_link());
    EXPECT_TRUE(actor.arrives({38, 0}));
    EXPECT_EQ(actor.follower.misses(), 0U);
}

TEST(JumpFollowing, MoveToTakesABodyToTheBestSpotOrSaysWhyNot) {
    Actor actor(map_of({box(-10, -1, 0, 0), box(4, -1, 14, 0), box(-7, 5, -3, 6)}), home);
    const std::array<Vec3, 4> candidates = {{{-5, 6}, {12, 0.5}, {7, 0.5}, {40, 40}}};
    const std::array<SpotFilter, 1> filters = {{{.test = SpotTest::path_distance()}}};
    const std::array<SpotScore, 1> scores = {{{.test = SpotTest::path_distance()}}};
    SpotQuery spots;
    ASSERT_TRUE(spots.find({.from = home, .points = candidates, .filters = filters, .scores = scores},
                           JumpCosts(actor.map, actor.query)));
    ASSERT_EQ(spots.spots().size(), 2U);
    EXPECT_EQ(spots.best(), (Vec3{7, 0}));
    EXPECT_NEAR(*spots.spots()[0].path_distance, 12.0 / 6, 0.1);
    EXPECT_TRUE(fails(spots.find({.points = candidates}, JumpCosts(actor.map, actor.query, 1)),
                      ErrorCode::invalid_argument, "none with the number 1"));

    MoveTo task = MoveTo::point({7, 0}, {.within = 1});
    const auto has_ended = [&] { return task.tick(actor.follower) != TaskStatus::running; };
    ASSERT_TRUE(actor.run_until(has_ended));
    EXPECT_EQ(task.tick(actor.follower), TaskStatus::succeeded);
    EXPECT_NEAR(actor.state.position.x, 6.3, 0.3);
    EXPECT_EQ(actor.follower.travel(), Travel::idle);
    task = MoveTo::point(candidates[0]);
    ASSERT_TRUE(actor.run_until(has_ended));
    EXPECT_EQ(task.reason(), TravelReason::no_way);
}

TEST(JumpFollowing, ChasesATargetUntilItIsGone) {
    Actor actor(map_of(two_floors(4)), home);
    EXPECT_FALSE(actor.follower.move_goal(far_side));
    const std::uint64_t ticket = actor.follower.start({.target = {0, 1}});
    actor.tick();
    EXPECT_EQ(actor.state.position.x, home.x);
    // It is at the top of a jump.
    EXPECT_TRUE(actor.follower.move_goal({9, 2.3}));
    EXPECT_TRUE(actor.arrives(far_side));
    EXPECT_TRUE(actor.follower.move_goal(home));
    actor.tick();
    EXPECT_TRUE(actor.arrives(home));
    EXPECT_EQ(actor.follower.ticket(), ticket);
    EXPECT_TRUE(actor.follower.lose_target());
    actor.tick();
    EXPECT_EQ(actor.follower.reason(), TravelReason::target_gone);
}

enum class Unrest : std::uint8_t { moving_target, new_destination, distant_edit };
constexpr std::array unrest_names = {"MovingTarget", "NewDestination", "DistantEdit"};

/// Each of these makes the follower plan again on every tick.
class Restless : public testing::TestWithParam<Unrest> {
  protected:
    static void disturb(Actor& actor, Vec3 goal, int tick) {
        if (GetParam() == Unrest::moving_target) {
            actor.follower.move_goal({goal.x + (tick % 2 == 0 ? 0.04 : -0.04), goal.y});
        } else if (GetParam() == Unrest::new_destination) {
            actor.follower.start({.goal = goal});
        } else {
            EXPECT_TRUE(actor.map.remove_link(*actor.map.add_link({.from = {900, 0}, .to = {990, 0}})));
        }
    }
};

TEST_P(Restless, PlanningOnEveryTickDoesNotHoldTheBodyUp) {
    int tried = 0;
    for (int seed = 0; seed < cases(4); ++seed) {
        JumpMap map = random_level(seed, {.columns = 24});
        ASSERT_TRUE(map.add_body(seed % 2 == 0 ? JumpBody() : heavy));
        Random random(seed);
        for (int i = 0; i < 25; ++i) {
            const Vec3 start = any_place(map, random);
            const Vec3 goal = any_place(map, random);
            if (!reaches(map, start, goal)) {
                continue;
            }
            ++tried;
            std::array<int, 2> ticks = {};
            for (const int run : {0, 1}) {
                Actor actor(map, start);
                actor.follower.start({.goal = goal});
                EXPECT_TRUE(actor.run_until([&] {
                    if (++ticks[run] > 1 && run == 1) {
                        disturb(actor, goal, ticks[run]);
                    }
                    return actor.state.is_grounded && distance(actor.state.position, goal) < 0.35;
                })) << seed
                    << ": from " << start << " to " << goal << ", at " << actor.state.position;
            }
            EXPECT_LE(ticks[1], 1.25 * ticks[0] + 30) << seed << ": from " << start << " to " << goal;
        }
    }
    EXPECT_GT(tried, 30);
}

INSTANTIATE_TEST_SUITE_P(Jump, Restless,
                         testing::Values(Unrest::moving_target, Unrest::new_destination, Unrest::distant_edit),
                         [](const auto& it) { return unrest_names[it.index]; });

}  // namespace
}  // namespace byway::test
