// One agent: how it moves, turns, arrives and takes orders.
#include <algorithm>
#include <cmath>

#include "crowd/stage.hpp"

namespace byway::test {
namespace {

double distance_from(const Bounds& box, Vec3 point) {
    return std::hypot(std::max({box.min.x - point.x, point.x - box.max.x, 0.0}),
                      std::max({box.min.y - point.y, point.y - box.max.y, 0.0}));
}

double degrees_between(Vec3 a, Vec3 b) { return 2 * std::asin(std::min(distance(a, b) / 2, 1.0)) / radians(1); }

void expect_clean_walk(const NavMesh& mesh, const Bounds& wall) {
    for (const double tolerance : {0.0, 0.1, 1.0, 3.0}) {
        SCOPED_TRACE(tolerance);
        Stage stage(mesh);
        const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2), {.waypoint_tolerance = tolerance});
        const auto keeps_clear = [&] { ASSERT_GE(distance_from(wall, stage.place(id)), 0.499); };
        EXPECT_LE(stage.run_until_arrived(id, 7.5, keeps_clear), 7.5);
        EXPECT_LE(distance(stage.place(id), {18, 2}), 0.1);
    }
}

TEST_P(InEachSpace, NoWaypointToleranceClipsAWall) {
    expect_clean_walk(*Stage(wall_level, GetParam()).mesh, wall_level.walls[0]);
}

TEST(Walking, TheSeamsOfAMapOfBoxesCatchNobody) {
    Level level;
    for (int x = 0; x < 20; ++x) {
        for (int y = 0; y < 10; ++y) {
            (x == 9 && y < 6 ? level.walls : level.floors).push_back({{1.0 * x, 1.0 * y}, {x + 1.0, y + 1.0}});
        }
    }
    expect_clean_walk(*Stage(level).mesh, {{9, 0}, {10, 6}});
    expect_clean_walk(*Stage(level, Space::y_up).mesh, {{9, 0}, {10, 6}});
}

TEST(Walking, OneThatCreepsIntoTheCornerOfARoomCannotLeaveByIt) {
    const NavMesh mesh = *Stage(wall_level).mesh;
    for (const double speed : {2e-4, 4e-4, 8e-4, 16e-4}) {
        Stage stage(mesh);
        const AgentId id = stage.add({1, 1}, {.acceleration = 1000});
        stage.crowd.set_wanted_velocity(id, Vec3{-1, -1});
        stage.run(1);
        stage.crowd.set_wanted_velocity(id, Vec3{-speed, -speed});
        stage.step();
        stage.crowd.set_wanted_velocity(id, Vec3{-2, 2});
        stage.run(1, [&] { ASSERT_GE(stage.place(id).x, 0.499); });
    }
}

TEST(Walking, ALargerToleranceTurnsEarlierWhereTheWayIsOpen) {
    const auto first_turn = [](double tolerance) {
        // The path goes round a wall that is no longer there.
        const Path wide = MeshQuery().find_path(*Stage(wall_level).mesh, {2, 2}, {18, 2});
        Stage stage;
        const AgentId id = stage.add({2, 2}, {.waypoint_tolerance = tolerance});
        stage.crowd.set_path(id, wide);
        return stage.run_until([&] { return stage.state(id).steering_target == wide.corners()[2]; }, 5);
    };
    EXPECT_LT(first_turn(1), first_turn(0) - 0.1);
}

void expect_dead_stop(const std::optional<NavMesh>& mesh, double speed, double tick, bool brakes) {
    SCOPED_TRACE(testing::Message() << speed << " " << tick << " " << brakes << " " << mesh.has_value());
    Stage stage;
    stage.mesh = mesh;
    stage.tick = tick;
    const AgentId id = stage.crowd.add({.radius = 8, .speed = speed, .auto_brake = brakes});
    stage.crowd.set_destination(id, {.goal = {103, 0}, .within = 2});
    double x = 0;
    const auto goes_on = [&] {
        ASSERT_GE(stage.place(id).x, x);
        x = stage.place(id).x;
        ASSERT_LE(x, 103);
    };
    ASSERT_LE(stage.run_until_arrived(id, 3, goes_on), 3);
    const Vec3 rest = stage.place(id);
    EXPECT_GE(rest.x, 101);
    EXPECT_EQ(stage.state(id).velocity, Vec3{});
    stage.run(600 * tick, [&] { ASSERT_EQ(stage.place(id), rest); });
    EXPECT_EQ(stage.count(EventKind::arrived), 1U);
    EXPECT_EQ(stage.count(EventKind::finished), 1U);
}

TEST(Walking, ItArrivesOnceAndStopsDeadAtAnySpeedAndStep) {
    const NavMesh mesh = baked(floor_plan({{{-50, -50}, {200, 50}}}), {.radius = 8});
    for (const double speed : {90, 400, 4000}) {
        for (const double tick : {1.0, 1.0 / 30, 1.0 / 60, 1.0 / 240}) {
            expect_dead_stop(mesh, speed, tick, true);
            expect_dead_stop(mesh, speed, tick, false);
            expect_dead_stop(std::nullopt, speed, tick, true);
        }
    }
}

TEST_P(InEachSpace, ItStopsAtItsStoppingDistanceEvenIfThatIsZero) {
    const NavMesh mesh = *Stage(wall_level, GetParam()).mesh;
    for (const double within : {0.0, 0.5, 3.0}) {
        Stage stage(mesh);
        const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2), {}, within);
        EXPECT_LE(stage.run_until_arrived(id, 8), 8);
        EXPECT_NEAR(distance(stage.place(id), {18, 2}), within, 0.05);
    }
}

TEST(Walking, AGoalJustBehindAWallIsNotReachedThroughIt) {
    Stage stage(wall_level);
    const AgentId id = stage.send({9, 1}, {11, 1}, {}, 2.5);
    EXPECT_LE(stage.run_until_arrived(id, 8), 8);
    EXPECT_GT(stage.place(id).x, 10.5);
}

TEST_P(InEachSpace, ItKeepsToItsSpeedAndAcceleration) {
    Stage stage(open_level, GetParam());
    const AgentId id = stage.send(stage.at(0, 0), stage.at(0, 25), {.speed = 4, .acceleration = 2});
    stage.run(1);
    EXPECT_NEAR(distance(stage.state(id).velocity, stage.at(0, 2)), 0, 1e-9);
    stage.run(2);
    EXPECT_NEAR(norm(stage.state(id).velocity), 4, 1e-9);
    stage.crowd.set_throttle(id, 0.25);
    stage.run(2);
    EXPECT_NEAR(norm(stage.state(id).velocity), 1, 1e-9);
    EXPECT_NEAR(distance(stage.state(id).input, stage.at(0, 0.25)), 0, 1e-9);
    stage.crowd.set_speed(id, 8);
    stage.run(1);
    EXPECT_NEAR(norm(stage.state(id).velocity), 2, 1e-9);
    stage.crowd.set_speed(id, 0);
    stage.run(40);
    EXPECT_EQ(stage.state(id).velocity, Vec3{});
    EXPECT_EQ(stage.crowd.travel(id), Travel::moving);
}

TEST(Walking, ItBrakesBeforeItsGoalUnlessToldNotTo) {
    const auto last_speed = [](bool brakes) {
        Stage stage(open_level);
        const AgentId id = stage.send({0, 0}, {10, 0}, {.acceleration = 3, .auto_brake = brakes});
        double speed = 0;
        stage.run(8, [&] { speed = stage.state(id).is_finished ? speed : norm(stage.state(id).velocity); });
        return speed;
    };
    EXPECT_LT(last_speed(true), 1);
    EXPECT_NEAR(last_speed(false), 3, 1e-9);
}

TEST(Walking, DefaultsScaleWithTheRadius) {
    const auto walk = [](double scale) {
        const Level level = {{{{0, 0}, {20 * scale, 10 * scale}}}, {{{9.5 * scale, 0}, {10.5 * scale, 6 * scale}}}};
        Stage stage(level, Space::flat, {.radius = 0.4 * scale, .cell = 0.25 * scale});
        const AgentId id = stage.crowd.add({.position = {2 * scale, 2 * scale}, .radius = 0.4 * scale});
        stage.crowd.set_destination(id, {.goal = {18 * scale, 2 * scale}});
        stage.run(1);
        EXPECT_NEAR(norm(stage.state(id).velocity) / scale, 3.5, 1e-9);
        const double time = stage.run_until_arrived(id, 8);
        EXPECT_NEAR(distance(stage.place(id), {18 * scale, 2 * scale}) / scale, 0.5, 0.03);
        return time;
    };
    EXPECT_NEAR(walk(32), walk(1), 0.04);
    EXPECT_NEAR(walk(1.0 / 128), walk(1), 0.04);
}

TEST_P(InEachSpace, ItTurnsAtItsRateOrAsTheGameSays) {
    Stage stage(open_level, GetParam());
    const AgentId turner = stage.send(stage.at(0, 0), stage.at(0, 20), {.turn_rate = 45});
    const AgentId aimed =
        stage.send(stage.at(9, 0), stage.at(9, 20), {.turning = Turning::off, .facing = stage.at(0, -2, 1)});
    stage.run(1);
    EXPECT_NEAR(degrees_between(stage.state(turner).facing, stage.at(1, 0)), 45, 0.01);
    EXPECT_NEAR(stage.place(turner).x, 0, 1e-9);
    EXPECT_EQ(stage.state(aimed).facing, stage.at(0, -1));
    for (const AgentId id : {turner, aimed}) {
        stage.change(id, [&](AgentDef& def) { def.facing = stage.at(-1, 0); });
    }
    stage.run(1.1);
    EXPECT_NEAR(degrees_between(stage.state(turner).facing, stage.at(0, 1)), 0, 0.01);
    EXPECT_EQ(stage.state(aimed).facing, stage.at(-1, 0));
}

TEST_P(InEachSpace, OneThatWalksOnlyForwardsDoesNotOrbitANearGoal) {
    Stage stage(open_level, GetParam());
    const AgentId id =
        stage.send(stage.at(0, 0), stage.at(0, 1), {.speed = 6, .turning = Turning::leads, .turn_rate = 90});
    Vec3 facing = stage.at(1, 0);
    double turned = 0;
    const auto watch = [&] {
        const AgentState state = stage.state(id);
        ASSERT_LE(degrees_between(facing, state.facing), 90 * stage.tick + 1e-6);
        turned += degrees_between(std::exchange(facing, state.facing), state.facing);
        ASSERT_LE(distance(state.velocity, mix({}, facing, norm(state.velocity))), 0.01);
    };
    EXPECT_LE(stage.run_until_arrived(id, 5, watch), 5);
    EXPECT_LT(turned, 360);
}

TEST_P(WithHeights, AnOriginAboveTheFeetChangesNothing) {
    Stage plain(wall_level, GetParam());
    Stage raised = plain;
    const AgentId id = plain.send(plain.at(2, 2), plain.at(18, 2), {}, 0.2);
    raised.send(plain.at(2, 2, 0.9), plain.at(18, 2), {.base_offset = 0.9}, 0.2);
    const double time = plain.run_until_arrived(id, 7.5);
    EXPECT_LE(time, 7.5);
    EXPECT_EQ(raised.run_until_arrived(id, 7.5, [&] { ASSERT_NEAR(raised.place(id).z, 0.9, 0.01); }), time);
}

TEST(Walking, ItHasNotArrivedWhileItIsUnderItsGoal) {
    Stage stage(baked(deck(true).scene, half_metre));
    const AgentId id = stage.send({15, 0, 2}, {15, 3, 2}, {}, 0.2);
    const auto follows_the_ground = [&] {
        const Vec3 place = stage.place(id);
        ASSERT_TRUE(place.z < 0.45 || std::abs(place.z - std::min((place.x - 2) * 3 / 8, 3.0)) < 0.3) << place;
    };
    EXPECT_LE(stage.run_until_arrived(id, 15, follows_the_ground), 15);
    EXPECT_NEAR(stage.place(id).z, 3, 0.01);

    Stage cut_off(baked(deck(false).scene, half_metre));
    const AgentId below = cut_off.send({15, 0, 2}, {15, 3, 2}, {}, 0.2);
    cut_off.run(2);
    EXPECT_EQ(cut_off.state(below).reason, TravelReason::no_way);
    EXPECT_EQ(cut_off.count(EventKind::arrived), 0U);
}

TEST_P(WithHeights, ItEasesOverAStep) {
    Stage stage(Level{{{{0, 0}, {5, 4}}, {{5, 0}, {10, 4, 0.35}}}}, GetParam());
    const AgentId id = stage.send(stage.at(1, 2), stage.at(9, 2, 0.35));
    double height = 0;
    const auto is_smooth = [&] {
        ASSERT_LE(std::abs(stage.place(id).z - height), 0.1);
        height = stage.place(id).z;
    };
    EXPECT_LE(stage.run_until_arrived(id, 4, is_smooth), 4);
    EXPECT_NEAR(height, 0.35, 0.02);
}

TEST(Walking, ItFollowsARouteOfHundredsOfCornersOnASmallBudget) {
    Level level = {{{{0, 0}, {402, 10}}}};
    for (int k = 1; k <= 100; ++k) {
        level.walls.push_back({{4 * k - 0.25, k % 2 == 1 ? 0.0 : 2.0}, {4 * k + 0.25, k % 2 == 1 ? 8.0 : 10.0}});
    }
    Stage stage(level);
    stage.crowd.set_search_budget(100);
    const AgentId id = stage.send({1, 5}, {401.25, 5});
    stage.step();
    EXPECT_TRUE(stage.state(id).is_pending);
    EXPECT_EQ(stage.state(id).remaining_distance, 400.25);
    stage.run_until([&] { return !stage.state(id).is_pending; }, 5,
                    [&] { ASSERT_EQ(stage.crowd.travel(id), Travel::moving); });
    EXPECT_GE(stage.crowd.route(id).size(), 200U);
    const double limit = 1.15 * stage.state(id).remaining_distance / 3;
    EXPECT_LE(stage.run_until_arrived(id, limit), limit);
    EXPECT_EQ(stage.searches, 1U);
}

TEST(Walking, ItWalksFarFromZeroAsItDoesThere) {
    constexpr double far = 100000;
    Stage here(wall_level);
    Stage there(Level{{{{far, far}, {far + 20, far + 10}}}, {{{far + 9.5, far}, {far + 10.5, far + 6}}}});
    const AgentId id = here.send({2, 2}, {18, 2}, {.speed = 0.2});
    there.send({far + 2, far + 2}, {far + 18, far + 2}, {.speed = 0.2});
    const auto keeps_up = [&] {
        there.step();
        ASSERT_LE(distance(here.place(id), {there.place(id).x - far, there.place(id).y - far}), 0.02);
    };
    EXPECT_LE(here.run_until_arrived(id, 95, keeps_up), 95);
    there.run(0.1);
    EXPECT_EQ(there.crowd.travel(id), Travel::arrived);
}

TEST_P(InEachSpace, TheRemainingDistanceIsRightAtOnceAndNeverRises) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2));
    EXPECT_EQ(stage.state(id).footing, Footing::unplaced);
    ASSERT_TRUE(stage.crowd.step(*stage.mesh, 0));
    const AgentState first = stage.state(id);
    EXPECT_EQ(first.footing, Footing::mesh);
    EXPECT_LE(distance(first.position, stage.at(2, 2)), 0.01);
    EXPECT_NEAR(first.remaining_distance, round_the_wall, 0.01 * round_the_wall);
    EXPECT_LE(distance(first.steering_target, stage.at(9.5, 6)), 0.6);
    EXPECT_EQ(first.steering_target, stage.crowd.route(id).front());
    EXPECT_LE(distance(first.final_position, stage.at(18, 2)), 0.01);
    EXPECT_TRUE(first.is_reachable && !first.is_finished && !first.is_pending && !first.is_stale);

    double remaining = first.remaining_distance;
    stage.run(8, [&] {
        ASSERT_LE(stage.state(id).remaining_distance, std::exchange(remaining, stage.state(id).remaining_distance));
    });
    const AgentState last = stage.state(id);
    EXPECT_EQ(last.remaining_distance, 0);
    EXPECT_EQ(last.steering_target, last.position);
    EXPECT_TRUE(last.is_reachable && last.is_finished && stage.crowd.route(id).empty());
}

TEST_P(InEachSpace, EventsTellOfTheRouteItsCornersAndTheArrival) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2), {.user_data = 7});
    stage.run(8);
    ASSERT_GE(stage.log.size(), 5U);
    EXPECT_EQ(stage.log.front().kind, EventKind::path_changed);
    EXPECT_EQ(stage.count(EventKind::waypoint), stage.log.size() - 3);
    EXPECT_EQ(stage.log[stage.log.size() - 2].kind, EventKind::arrived);
    EXPECT_EQ(stage.log.back().kind, EventKind::finished);
    EXPECT_EQ(stage.log.back().position, stage.state(id).position);
    for (const Event& event : stage.log) {
        EXPECT_TRUE(event.agent == id && event.user_data == 7 && event.reason == TravelReason::none);
        EXPECT_TRUE(event.kind != EventKind::waypoint || distance(event.position, stage.at(10, 6)) < 1.1);
    }
    EXPECT_EQ(stage.state(id).user_data, 7U);
}

TEST(Walking, AHandlerMayCallAnything) {
    Stage stage(open_level);
    const AgentId id = stage.send({0, 0}, {3, 0});
    stage.run(10, [&] {
        const std::span<const Event> events = stage.crowd.events();
        for (const Event& event : events) {
            if (event.kind == EventKind::arrived) {
                stage.crowd.set_destination(id, {.goal = {event.position.x > 1 ? 0.0 : 3.0, 0}, .within = 0.1});
                stage.crowd.remove(stage.add({20, 20}));
                stage.crowd.stop({});
            }
        }
        ASSERT_TRUE(stage.crowd.events().data() == events.data() && stage.crowd.events().size() == events.size());
    });
    EXPECT_GE(stage.count(EventKind::arrived), 7U);
}

TEST(Walking, OneThatIsRemovedOnArrivalHasAStaleId) {
    Stage stage(open_level);
    const AgentId id = stage.send({0, 0}, {3, 0}, {.remove_on_arrival = true});
    stage.run(2);
    EXPECT_EQ(stage.count(EventKind::arrived, id), 1U);
    EXPECT_EQ(stage.log.back().kind, EventKind::removed);
    EXPECT_NE(stage.add({0, 0}), id);
    EXPECT_FALSE(stage.crowd.contains(id));
    EXPECT_EQ(stage.crowd.agents(), 1U);
}

TEST(Orders, StopKeepsTheDestinationAndClearingDropsIt) {
    Stage stage(open_level);
    const AgentId id = stage.send({0, 0}, {25, 0});
    stage.run(1);
    stage.crowd.stop(id);
    stage.step();
    EXPECT_GT(stage.state(id).velocity.x, 2);
    stage.run(40);
    EXPECT_EQ(stage.state(id).velocity, Vec3{});
    EXPECT_TRUE(stage.state(id).is_stopped && !stage.state(id).is_blocked && !stage.state(id).is_finished);
    EXPECT_EQ(stage.crowd.destination(id), (Destination{.goal = {25, 0}, .within = 0.1}));

    stage.crowd.resume(id);
    stage.run(1);
    EXPECT_NEAR(stage.state(id).velocity.x, 3, 1e-9);
    stage.crowd.clear_destination(id);
    EXPECT_EQ(stage.crowd.travel(id), Travel::idle);
    EXPECT_TRUE(!stage.crowd.destination(id) && stage.crowd.route(id).empty());
    stage.run(1);
    EXPECT_EQ(stage.state(id).velocity, Vec3{});
    EXPECT_EQ(stage.count(EventKind::finished), 0U);
}

TEST_P(InEachSpace, AWarpKeepsTheDestinationAndSearchesAgain) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2));
    stage.run(1);
    stage.crowd.warp(id, stage.at(18, 8));
    EXPECT_EQ(stage.state(id).position, stage.at(18, 8));
    EXPECT_EQ(stage.state(id).velocity, Vec3{});
    EXPECT_EQ(stage.state(id).footing, Footing::unplaced);
    EXPECT_LE(stage.run_until_arrived(id, 2.5), 2.5);
    EXPECT_EQ(stage.searches, 2U);
}

TEST_P(InEachSpace, ItFollowsAPathOfTheGamesOwn) {
    Stage stage(gate_level, GetParam());
    const std::array costs = {1.0, 50.0};
    edit_mesh(*stage.mesh, [&](MeshEdit& edit) {
        ObstacleDef mud = stage.door();
        mud.paint = edit.define_area("mud");
        edit.add_obstacle(mud);
    });
    const Path long_way =
        MeshQuery().find_path(*stage.mesh, stage.at(2, 2), stage.at(18, 2), {.filter = {.area_costs = costs}});
    const AgentId id = stage.add(stage.at(2, 2));
    ASSERT_TRUE(stage.crowd.set_path(id, long_way, 0.1));
    double furthest = 0;
    EXPECT_LE(stage.run_until_arrived(id, 8, [&] { furthest = std::max(furthest, stage.place(id).y); }), 8);
    EXPECT_GT(furthest, 8.4);
    EXPECT_LE(distance(stage.place(id), {18, 2}), 0.1);
    EXPECT_EQ(stage.searches, 0U);
}

TEST(Orders, ItSearchesForTheEndOfAPathThatCannotBeWalked) {
    Stage stage(gate_level);
    const Path through = MeshQuery().find_path(*stage.mesh, {2, 2}, {18, 2});
    ASSERT_TRUE(stage.mesh->add_obstacle(stage.door()));
    const AgentId id = stage.add({2, 2});
    stage.crowd.set_path(id, through);
    EXPECT_LE(stage.run_until_arrived(id, 8), 8);
}

TEST(Orders, APathForASmallerBodyDoesNotTrapALargerOne) {
    const std::array larger = {BodySize{.radius = 1.2}};
    Stage stage(gate_level, Space::flat, {.radius = 0.5, .more_sizes = larger});
    for (const Vec3 goal : {Vec3{18, 2}, Vec3{19.5, 0.5}}) {
        const AgentId id = stage.crowd.add({.position = {2, 2}, .radius = 1.2, .speed = 3});
        stage.crowd.set_path(id, MeshQuery().find_path(*stage.mesh, {2, 2}, goal));
        EXPECT_LE(stage.run_until_arrived(id, 15), 15) << goal;
        stage.crowd.remove(id);
    }
}

TEST(Orders, SetChangesAllButThePositionAndCopiesTheCosts) {
    Stage stage(open_level);
    const AgentId id = stage.add({1, 2});
    std::vector costs = {1.0, 4.0};
    ASSERT_TRUE(stage.crowd.set(id, {.position = {9, 9}, .speed = 7, .area_costs = costs, .user_data = 3}));
    costs.assign(2, 9.0);
    stage.crowd.set_throttle(id, 0.5);
    const AgentDef def = *stage.crowd.def(id);
    EXPECT_EQ(def.position, (Vec3{1, 2}));
    EXPECT_TRUE(def.speed == 7 && def.throttle == 0.5 && def.user_data == 3);
    EXPECT_TRUE(std::ranges::equal(def.area_costs, std::array{1.0, 4.0}));
}

TEST(Orders, AMoverStartsAfreshWithANewTicket) {
    Stage stage(wall_level);
    const AgentId id = stage.add({2, 2});
    AgentMover mover = stage.crowd.mover(id);
    EXPECT_EQ(mover.ticket(), 0U);
    const std::uint64_t first = mover.start({.goal = {5, 2}});
    stage.step();
    EXPECT_EQ(mover.route().size(), 1U);
    stage.run(2);
    EXPECT_TRUE(mover.travel() == Travel::arrived && mover.ticket() == first);
    EXPECT_GT(mover.start({.goal = {5, 2}}), first);
    EXPECT_EQ(mover.travel(), Travel::moving);
    EXPECT_EQ(mover.start({.goal = {not_a_number, 2}}), 0U);
    mover.cancel();
    EXPECT_TRUE(mover.travel() == Travel::idle && mover.ticket() == 0);
    stage.crowd.remove(id);
    EXPECT_EQ(mover.reason(), TravelReason::stale_id);
}

TEST_P(InEachSpace, ACrowdTakesTheSpaceOfItsMesh) {
    Stage stage(wall_level, GetParam());
    stage.crowd = Crowd();
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2), {.facing = stage.at(0, 1)});
    stage.crowd.step(*stage.mesh, 0);
    EXPECT_EQ(stage.state(id).facing, stage.at(0, 1));
    EXPECT_LE(stage.run_until_arrived(id, 7.5), 7.5);
    EXPECT_LE(distance(stage.place(id), {18, 2}), 0.1);
}

struct Sketch : Canvas {
    [[nodiscard]] bool wants(DrawKind kind) const override { return kind != unwanted; }
    void point(Vec3 at, DrawTag tag) override { marks.emplace_back(at, tag); }
    void line(Vec3 /*from*/, Vec3 to, DrawTag tag) override { marks.emplace_back(to, tag); }

    /// How far the marks of a kind are from a point, in the order in which they were drawn.
    [[nodiscard]] std::vector<double> distances(DrawKind kind, std::uint64_t owner, Vec3 from) const {
        std::vector<double> found;
        for (const auto& [at, tag] : marks) {
            if (tag.kind == kind && tag.owner == owner) {
                found.push_back(std::round(distance(at, from) * 10) / 10);
            }
        }
        return found;
    }

    std::optional<DrawKind> unwanted;
    std::vector<std::pair<Vec3, DrawTag>> marks;
};

TEST_P(InEachSpace, ItDrawsBodiesRoutesDestinationsAndObstacles) {
    Stage stage(pads_level, GetParam());
    ASSERT_TRUE(stage.mesh->add_link({.from = stage.at(4, 2), .to = stage.at(9, 2)}));
    stage.send(stage.at(1, 2), stage.at(12, 2), {.user_data = 5}, 0.7);
    stage.crowd.add_obstacle({.position = stage.at(18, 2, 1), .size = stage.at(3, 4, 2), .user_data = 6});
    stage.crowd.step(*stage.mesh, 0);
    Sketch sketch;
    stage.crowd.draw(sketch);
    const auto is_ring = [](const std::vector<double>& found, double radius) {
        return found.size() >= 8 && std::ranges::count(found, radius) == std::ssize(found);
    };
    EXPECT_TRUE(is_ring(sketch.distances(DrawKind::agent, 5, stage.at(1, 2)), 0.5));
    EXPECT_TRUE(is_ring(sketch.distances(DrawKind::destination, 5, stage.at(12, 2)), 0.7));
    EXPECT_EQ(sketch.distances(DrawKind::route, 5, stage.at(1, 2)), (std::vector{3.0, 11.0}));
    EXPECT_EQ(sketch.distances(DrawKind::route_link, 5, stage.at(1, 2)), std::vector{8.0});
    EXPECT_EQ(sketch.distances(DrawKind::steering_target, 5, stage.at(1, 2)), std::vector{3.0});
    EXPECT_EQ(sketch.distances(DrawKind::obstacle, 6, stage.at(18, 2)), std::vector(4, 2.5));
    for (const auto& [at, tag] : sketch.marks) {
        Sketch without;
        without.unwanted = tag.kind;
        stage.crowd.draw(without);
        ASSERT_TRUE(without.distances(tag.kind, tag.owner, at).empty());
    }
}

}  // namespace
}  // namespace byway::test
