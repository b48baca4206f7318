// Agents that leave the mesh: on links, in falls, in pursuit, and as bodies that the game moves.
#include <algorithm>
#include <cmath>

#include "crowd/stage.hpp"

namespace byway::test {
namespace {

struct Pads : Stage {
    explicit Pads(Space up = Space::flat)
        : Stage(pads_level, up),
          first(*mesh->add_link({.from = at(4.5, 2.5), .to = at(8.5, 2.5), .user_data = 1})),
          second(*mesh->add_link({.from = at(12.5, 2.5), .to = at(16.5, 2.5), .user_data = 2})) {}

    /// Returns when the agent is on the first link.
    AgentId leap(const AgentDef& def = {}) {
        const AgentId id = send(at(1, 2.5), at(20, 2.5), def);
        EXPECT_LE(run_until([&] { return state(id).footing == Footing::link; }, 3), 3);
        return id;
    }

    /// The user data of the links that were entered, and less than 0, of those that were left.
    [[nodiscard]] std::vector<int> crossings() const {
        std::vector<int> found;
        for (const Event& event : log) {
            if (event.kind == EventKind::link_entered || event.kind == EventKind::link_left) {
                EXPECT_EQ(event.link, event.link_user_data == 1 ? first : second);
                found.push_back(static_cast<int>(event.link_user_data) * (event.kind == EventKind::link_left ? -1 : 1));
            }
        }
        return found;
    }

    LinkId first;
    LinkId second;
};

const std::vector<int> both_links = {1, -1, 2, -2};

TEST_P(InEachSpace, ItCrossesEachLinkOnceThoughTheMeshAndItsGoalChange) {
    Pads pads(GetParam());
    const AgentId id = pads.leap();
    EXPECT_EQ(pads.state(id).link, pads.first);
    EXPECT_LE(distance(pads.state(id).link_from, pads.at(4.5, 2.5)), 0.3);
    EXPECT_LE(distance(pads.state(id).link_to, pads.at(8.5, 2.5)), 0.05);
    double x = 0;
    const auto goes_on = [&] { ASSERT_GE(pads.place(id).x, std::exchange(x, pads.place(id).x)); };
    pads.run(0.7, goes_on);
    pads.mesh = Pads(GetParam()).mesh;
    ASSERT_TRUE(pads.mesh->remove_link(pads.first));
    pads.crowd.set_destination(id, {.goal = pads.at(20, 4.5)});
    EXPECT_LE(pads.run_until_arrived(id, 8, goes_on), 8);
    EXPECT_EQ(pads.crossings(), both_links);
    EXPECT_EQ(pads.count(EventKind::fell), 0U);
    EXPECT_FALSE(pads.state(id).link);
}

TEST_P(WithHeights, ALeapIsAnArcAfterAWindUpThatGrowsWithIt) {
    const auto wind_up = [](double gap) {
        Stage stage(Level{{{{0, 0}, {5, 5}}, {{5 + gap, 0}, {10 + gap, 5}}}}, GetParam());
        stage.crowd.set_gravity(1000);
        EXPECT_TRUE(stage.mesh->add_link({.from = stage.at(4, 2), .to = stage.at(6 + gap, 2)}));
        const AgentId id = stage.send(stage.at(1, 2), stage.at(9 + gap, 2));
        stage.run_until([&] { return stage.state(id).footing == Footing::link; }, 3);
        const double waited = stage.run_until([&] { return stage.state(id).velocity != Vec3{}; }, 3);
        double top = 0;
        const double flight = stage.run_until([&] { return stage.state(id).footing == Footing::mesh; }, 5,
                                              [&] { top = std::max(top, stage.place(id).z); });
        EXPECT_NEAR(flight, (gap + 2) / 3, 0.12);
        EXPECT_GT(top, 0.4);
        EXPECT_NEAR(stage.place(id).z, 0, 0.01);
        return waited;
    };
    EXPECT_GT(wind_up(1), 0.1);
    EXPECT_GT(wind_up(5), 1.5 * wind_up(1));
}

TEST(Links, ACrossingSpeedsUpWithTheThrottle) {
    Stage stage(pads_level);
    ASSERT_TRUE(stage.mesh->add_link({.from = {4, 2}, .to = {9, 2}}));
    const AgentId id = stage.send({4, 2}, {12, 2});
    stage.crowd.set_throttle(id, 0.01);
    ASSERT_LT(stage.run_until([&] { return stage.state(id).footing == Footing::link; }, 1), 1);
    stage.run(1);
    stage.crowd.set_throttle(id, 1);
    EXPECT_NEAR(stage.run_until([&] { return stage.state(id).footing == Footing::mesh; }, 5), 5.0 / 3, 0.1);
}

TEST_P(InEachSpace, AManualLinkWaitsForTheGame) {
    Pads pads(GetParam());
    const AgentId id = pads.leap({.manual_links = true});
    const Vec3 take_off = pads.place(id);
    pads.run(40);
    EXPECT_EQ(pads.place(id), take_off);
    pads.crowd.set_body(id, pads.at(6, 2.5, 4));
    pads.run(1);
    EXPECT_EQ(pads.state(id).position, pads.at(6, 2.5, 4));
    EXPECT_EQ(pads.state(id).footing, Footing::link);
    ASSERT_TRUE(pads.crowd.finish_link(id));
    EXPECT_LE(distance(pads.place(id), {8.5, 2.5}), 0.05);
    EXPECT_FALSE(pads.crowd.finish_link(id));
    pads.run(3);
    ASSERT_TRUE(pads.crowd.finish_link(id));
    EXPECT_LE(pads.run_until_arrived(id, 2), 2);
    EXPECT_EQ(pads.crossings(), both_links);
}

TEST(Links, OneThatStartsWhereAnotherLandsHasItsOwnEvents) {
    Pads pads;
    ASSERT_TRUE(pads.mesh->set_link(pads.second, {.from = {8.5, 2.5}, .to = {16.5, 2.5}, .user_data = 2}));
    const AgentId id = pads.leap({.manual_links = true});
    pads.run(4, [&] { static_cast<void>(pads.state(id).link && pads.crowd.finish_link(id)); });
    EXPECT_EQ(pads.crossings(), both_links);
}

TEST(Links, ALinkThatIsBegunIsFinishedWhateverHappens) {
    const std::vector<std::function<void(Pads&, AgentId)>> upsets = {
        [](Pads& pads, AgentId id) { pads.crowd.clear_destination(id); },
        [](Pads& pads, AgentId id) { pads.crowd.stop(id); },
        [](Pads& pads, AgentId /*id*/) { pads.mesh = NavMesh(); },
        [](Pads& pads, AgentId id) { pads.mesh.reset(), pads.crowd.stop(id); },
    };
    for (const auto& upset : upsets) {
        Pads pads;
        const AgentId id = pads.leap();
        pads.run(0.7);
        upset(pads, id);
        pads.run(3);
        EXPECT_EQ(pads.crossings(), (std::vector{1, -1}));
        EXPECT_LE(distance(pads.place(id), {8.5, 2.5}), 0.05);
    }
}

TEST(Links, AWarpEndsTheCrossing) {
    Pads pads;
    const AgentId id = pads.leap();
    pads.crowd.warp(id, {12.5, 2.5});
    EXPECT_LE(pads.run_until_arrived(id, 4), 4);
    EXPECT_EQ(pads.crossings(), both_links);
}

TEST(Links, OneThatLeadsOneWayIsNotTakenBack) {
    Pads pads;
    ASSERT_TRUE(pads.mesh->set_link(pads.first, {.from = {4.5, 2.5}, .to = {8.5, 2.5}, .two_way = false}));
    const AgentId id = pads.send({11, 2.5}, {1, 2.5});
    pads.run(4);
    EXPECT_EQ(pads.state(id).reason, TravelReason::no_way);
    EXPECT_EQ(pads.count(EventKind::link_entered), 0U);
}

TEST(Links, ABodyOnTheLandingBlocksItUntilItLeaves) {
    Pads pads;
    const AgentId guard = pads.add({8.5, 2.5}, {.immovable = true});
    const AgentId id = pads.send({1, 2.5}, {20, 2.5});
    pads.run(6, [&] { ASSERT_GE(pads.least_distance(), 0.99); });
    EXPECT_TRUE(pads.state(id).is_blocked);
    pads.crowd.remove(guard);
    EXPECT_LE(pads.run_until_arrived(id, 10), 10);
}

TEST_P(InEachSpace, AWideLinkIsCrossedAnywhereAndByTwoAtOnce) {
    Stage stage(Level{{{{0, 0}, {10, 30}}, {{12, 0}, {22, 30}}}}, GetParam());
    ASSERT_TRUE(stage.mesh->add_link({.from = stage.at(9.5, 15), .to = stage.at(12.5, 15), .width = 28}));
    const AgentId one = stage.send(stage.at(5, 3), stage.at(17, 3));
    const AgentId other = stage.send(stage.at(5, 13), stage.at(17, 13));
    stage.crowd.step(*stage.mesh, 0);
    EXPECT_NEAR(stage.state(one).remaining_distance, 12, 0.12);
    const auto keeps_level = [&] {
        ASSERT_NEAR(stage.place(one).y, 3, 0.05);
        ASSERT_EQ(stage.state(one).footing, stage.state(other).footing);
    };
    EXPECT_LE(stage.run_until_all_arrived(6, keeps_level), 6);
    EXPECT_EQ(stage.count(EventKind::link_left), 2U);
}

/// Checks that each step from now on is no longer than the agent's speed allows.
Stage::Watch never_jumps(const Stage& stage, AgentId id) {
    return [&stage, id, last = stage.place(id)]() mutable {
        ASSERT_LE(distance(std::exchange(last, stage.place(id)), stage.place(id)), 3 * stage.tick + 1e-3);
    };
}

TEST_P(InEachSpace, OneThatIsShovedOffTheMeshWalksBackOnItsOwnSide) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.add(stage.at(8, 2));
    stage.step();
    stage.crowd.set_body(id, stage.at(9.4, 2));
    const Stage::Watch watch = never_jumps(stage, id);
    stage.step();
    EXPECT_EQ(stage.state(id).footing, Footing::off_mesh);
    stage.run(1, watch);
    EXPECT_EQ(stage.state(id).footing, Footing::mesh);
    EXPECT_LE(distance(stage.place(id), {9, 2}), 0.1);
}

TEST_P(InEachSpace, OneThatAnObstacleCoversWalksOutButNotThroughAWall) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.add(stage.at(8.9, 3));
    stage.step();
    ASSERT_TRUE(stage.mesh->add_obstacle({.position = stage.at(7.5, 3, 1), .size = stage.at(4, 8, 2)}));
    stage.crowd.set_wanted_velocity(id, stage.at(0.5, 0));
    const Stage::Watch watch = never_jumps(stage, id);
    EXPECT_LE(stage.run_until([&] { return stage.state(id).footing == Footing::mesh; }, 4, watch), 4);
    EXPECT_LT(stage.place(id).x, 9.5);
    EXPECT_EQ(stage.count(EventKind::displaced), 1U);
}

/// A thin wall along x = 0.
const Level screen_level = {{{{-20, -20}, {20, 20}}}, {{{-0.1, -20}, {0.1, 20}}}};

TEST_P(InEachSpace, ManyThatAreAddedAgainstAWallPushNobodyThroughIt) {
    Stage stage(screen_level, GetParam());
    for (int i = 0; i < 20; ++i) {
        stage.send(stage.at(0.4, 0), stage.at(15, 0));
    }
    const auto watch = [&] {
        for (const AgentId id : ids_of(stage.crowd)) {
            ASSERT_GE(stage.place(id).x, 0.399);
        }
    };
    EXPECT_LT(stage.run_until_all_arrived(30, watch), 30);
}

TEST_P(InEachSpace, OneThatIsAddedBetweenAWallAndAnImmovableBodyGetsOut) {
    Stage stage(screen_level, GetParam());
    stage.add(stage.at(0.9, 0), {.immovable = true});
    EXPECT_LT(stage.run_until_arrived(stage.send(stage.at(0.4, 0), stage.at(5, 5)), 10), 10);
}

TEST_P(InEachSpace, ABlockThatAnObstacleCoversGetsOutThoughTheNearestGroundIsFull) {
    for (const double middle : {3.0, 3.3, 3.6, 4.0}) {
        Stage stage(screen_level, GetParam());
        for (int column = 0; column < 8; ++column) {
            for (int row = 0; row < 8; ++row) {
                stage.add(stage.at(0.7 + 1.05 * column, 1.05 * (row - 3.5)));
            }
        }
        stage.step();
        ASSERT_TRUE(stage.mesh->add_obstacle({.position = stage.at(middle, 0, 1), .size = {3.5, 3.5, 3.5}}));
        stage.run(10, [&] { ASSERT_GT(stage.least_distance(), 0.99); });
        for (const AgentId id : ids_of(stage.crowd)) {
            EXPECT_EQ(stage.state(id).footing, Footing::mesh) << middle;
            EXPECT_GT(stage.place(id).x, 0.5);
        }
    }
}

TEST_P(WithHeights, OneThatIsAddedInTheAirFallsAndKeepsItsOrder) {
    for (const double gravity : {9.81, 2.0}) {
        Stage stage(wall_level, GetParam());
        stage.crowd = Crowd({.gravity = gravity});
        const AgentId id = stage.send(stage.at(2, 2, 2), stage.at(18, 2));
        stage.step();
        EXPECT_EQ(stage.state(id).footing, Footing::falling);
        EXPECT_NEAR(stage.run_until([&] { return stage.count(EventKind::landed) == 1; }, 3), std::sqrt(4 / gravity),
                    0.04);
        EXPECT_LE(distance(stage.place(id), {2, 2}), 0.01);
        EXPECT_LE(stage.run_until_arrived(id, 7.5), 7.5);
        EXPECT_EQ(stage.count(EventKind::fell), 1U);
    }
}

TEST_P(WithHeights, AFallThatTheGameEndsIsOneFallAndOneLanding) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.add(stage.at(2, 2, 9));
    stage.run(0.2);
    stage.crowd.set_body(id, stage.at(3, 2, 8));
    stage.run(0.2);
    stage.crowd.set_body(id, stage.at(3, 2));
    stage.run(0.2);
    EXPECT_EQ(stage.count(EventKind::fell), 1U);
    EXPECT_EQ(stage.count(EventKind::landed), 1U);
}

TEST_P(WithHeights, AnEndlessFallIsReportedAndAWarpEndsIt) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2));
    stage.step();
    stage.crowd.set_body(id, stage.at(-3, 2));
    stage.run(5);
    ASSERT_EQ(stage.count(EventKind::fell), 2U);
    EXPECT_EQ(stage.events(EventKind::fell).back().reason, TravelReason::endless_fall);
    EXPECT_EQ(stage.state(id).reason, TravelReason::endless_fall);
    EXPECT_EQ(stage.state(id).velocity, Vec3{});
    stage.crowd.warp(id, stage.at(2, 2));
    EXPECT_LE(stage.run_until_arrived(id, 7.5), 7.5);
}

/// A platform 3 above a floor, with no way down.
const Level ledge_level = {{{{0, 0}, {30, 10}}, {{0, 0}, {8, 10, 3}}}, {{{15, 0}, {16, 7}}}};

TEST_P(WithHeights, OnlyAPursuerDropsOffALedgeAndThenTakesToRoutesAgain) {
    Stage stage(ledge_level, GetParam());
    const AgentId waiter = stage.send(stage.at(2, 8, 3), stage.at(25, 8));
    const AgentId pursuer = stage.send(stage.at(2, 2, 3), stage.at(25, 2), {.pursue_off_mesh = true});
    EXPECT_LE(stage.run_until_arrived(pursuer, 14), 14);
    EXPECT_EQ(stage.state(pursuer).footing, Footing::mesh);
    EXPECT_EQ(stage.count(EventKind::fell, pursuer), 1U);
    EXPECT_EQ(stage.count(EventKind::landed, pursuer), 1U);
    EXPECT_EQ(stage.state(waiter).reason, TravelReason::no_way);
    EXPECT_LE(distance(stage.place(waiter), {7.5, 8, 3}), 0.1);
}

TEST_P(InEachSpace, APursuerBumpsAlongWallsAndGoesOnWhenADoorOpens) {
    Stage stage(door_level, GetParam());
    const ObstacleId door = *stage.mesh->add_obstacle(stage.door());
    const AgentId id = stage.send(stage.at(2, 6), stage.at(18, 6), {.patience = 5, .pursue_off_mesh = true});
    stage.run(10, [&] { ASSERT_LE(stage.place(id).x, 9.05); });
    EXPECT_EQ(stage.state(id).footing, Footing::off_mesh);
    EXPECT_EQ(stage.state(id).reason, TravelReason::no_way);
    double y = 6;
    stage.run(8, [&] { stage.crowd.set_destination(id, {.goal = stage.at(18, y = std::min(y + 0.05, 10.0))}); });
    EXPECT_GT(stage.place(id).y, 8);

    const NavMesh mesh = *std::exchange(stage.mesh, NavMesh());
    stage.step();
    stage.mesh = mesh;
    ASSERT_TRUE(stage.mesh->remove_obstacle(door));
    EXPECT_LE(stage.run_until_arrived(id, 10), 10);
}

TEST_P(InEachSpace, TheGameMovesABodyWhereTheCrowdPoints) {
    Stage stage(wall_level, GetParam());
    const AgentId id =
        stage.send(stage.at(2, 2), stage.at(18, 2), {.drive = Drive::game, .waypoint_tolerance = 3}, 0.3);
    stage.run(1);
    const AgentState state = stage.state(id);
    EXPECT_EQ(state.position, stage.at(2, 2));
    EXPECT_NEAR(norm(state.wanted_velocity), 3, 1e-9);
    EXPECT_LE(distance(state.safe_velocity, state.wanted_velocity), 1e-9);
    EXPECT_LE(distance(state.input, mix({}, state.safe_velocity, 1.0 / 3)), 1e-9);
    EXPECT_LE(stage.run_until_arrived(id, 7.5, [&] { stage.drive(id); }), 7.5);
    EXPECT_LE(distance(stage.place(id), {18, 2}), 0.3);
    stage.step();
    EXPECT_EQ(stage.state(id).input, Vec3{});
}

TEST_P(InEachSpace, TheDriveCanBeHandedOverAndBackAtAnyTime) {
    Pads pads(GetParam());
    const AgentId id = pads.send(pads.at(1, 2.5), pads.at(20, 2.5));
    int steps = 0;
    double x = 1;
    const auto alternate = [&] {
        ASSERT_NEAR(pads.place(id).x, x + 0.1, 0.16);
        const bool is_games = ++steps / 25 % 2 == 1;
        pads.crowd.set_drive(id, is_games ? Drive::game : Drive::crowd);
        if (is_games) {
            const Vec3 place = pads.place(id);
            pads.crowd.set_body(id, pads.at(place.x, place.y));
            pads.drive(id);
        }
        x = pads.place(id).x;
    };
    EXPECT_LE(pads.run_until_arrived(id, 10, alternate), 10);
    EXPECT_EQ(pads.crossings(), both_links);
    EXPECT_EQ(pads.searches, 1U);
}

TEST_P(InEachSpace, ABodyThatTheGameMovesIsSteeredOverLinks) {
    Pads pads(GetParam());
    const AgentId id = pads.send(pads.at(1, 2.5), pads.at(20, 2.5), {.drive = Drive::game});
    EXPECT_LE(pads.run_until_arrived(id, 9, [&] { pads.drive(id); }), 9);
    EXPECT_EQ(pads.crossings(), both_links);
}

TEST(GameBodies, TheyKeepApartAndArriveAtLongSteps) {
    for (const double tick : {0.1, 0.25, 0.5}) {
        Stage stage(open_level);
        stage.tick = tick;
        for (int degrees = 0; degrees < 360; degrees += 15) {
            const Vec3 start = {12 * std::cos(radians(degrees)), 12 * std::sin(radians(degrees))};
            stage.send(start, {-start.x, -start.y}, {.drive = Drive::game});
        }
        const auto drive_all = [&] {
            for (const AgentId id : ids_of(stage.crowd)) {
                stage.drive(id);
            }
            ASSERT_GT(stage.least_distance(), 0.99) << tick;
        };
        EXPECT_LT(stage.run_until_all_arrived(60, drive_all), 60) << tick;
    }
}

TEST(GameBodies, OneThatIsStuckIsBlockedGivesUpAndTriesAgain) {
    for (const Vec3 goal : {Vec3{4, 4}, Vec3{20, 2}}) {
        Stage stage(pads_level);
        const AgentId id = stage.send({1, 1}, goal, {.drive = Drive::game, .patience = 6});
        EXPECT_NEAR(stage.run_until([&] { return stage.state(id).is_blocked; }, 9), 3, 0.2);
        EXPECT_EQ(stage.count(EventKind::blocked), 1U);
        EXPECT_NEAR(stage.run_until([&] { return stage.state(id).is_finished; }, 9), 3, 0.2);
        EXPECT_EQ(stage.state(id).reason, TravelReason::blocked);
        stage.run(7, [&] { stage.drive(id); });
        EXPECT_GT(stage.place(id).x, 3.8) << goal;
    }
}

TEST_P(InEachSpace, AWantedVelocityIsMadeSafeAndCanBeTakenBack) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.add(stage.at(2, 2));
    stage.crowd.set_wanted_velocity(id, stage.at(2, 0, 5));
    stage.run(1);
    EXPECT_LE(distance(stage.state(id).velocity, stage.at(2, 0)), 1e-9);
    stage.crowd.set_destination(id, {.goal = stage.at(2, 8)});
    stage.run(4);
    EXPECT_LE(distance(stage.place(id), {9, 2}), 0.05);
    EXPECT_EQ(stage.state(id).wanted_velocity, stage.at(2, 0));
    EXPECT_LE(norm(stage.state(id).safe_velocity), 1e-3);
    stage.crowd.set_wanted_velocity(id, std::nullopt);
    EXPECT_LE(stage.run_until_arrived(id, 4), 4);
}

}  // namespace
}  // namespace byway::test
