// Agents among others: who gives way, and what each setting of avoidance does.
#include <algorithm>
#include <cmath>

#include "crowd/stage.hpp"
#include "support/heap.hpp"

namespace byway::test {
namespace {

/// All arrive in time, and none is ever deeper in another than 0.02.
void expect_all_arrive(Stage& stage, double limit, const Stage::Watch& watch = {}) {
    Stage again = stage;
    const auto keep_apart = [&] {
        ASSERT_GE(stage.least_distance(), 0.98);
        if (watch) {
            watch();
        }
        again.step();
    };
    EXPECT_LE(stage.run_until_all_arrived(limit, keep_apart), limit);
    EXPECT_EQ(again.crowd.hash(), stage.crowd.hash());
}

TEST_P(InEachSpace, TwoSwapPlacesWithOrWithoutAMesh) {
    for (Stage stage : {Stage(open_level, GetParam()), Stage(GetParam())}) {
        stage.send(stage.at(-5, 0), stage.at(5, 0));
        stage.send(stage.at(5, 0), stage.at(-5, 0));
        expect_all_arrive(stage, 5);
    }
}

TEST(Avoidance, SixteenCrossACircle) {
    Stage stage(open_level);
    for (int i = 0; i < 16; ++i) {
        const Vec3 start = {8 * std::cos(radians(22.5 * i)), 8 * std::sin(radians(22.5 * i))};
        stage.send(start, {-start.x, -start.y});
    }
    expect_all_arrive(stage, 15);
}

TEST(Avoidance, FourCrossEachWayInACorridorForOne) {
    Stage stage(Level{{{{0, 0}, {10, 10}}, {{10, 4.4}, {16, 5.6}}, {{16, 0}, {26, 10}}}});
    for (const double y : {2, 4, 6, 8}) {
        stage.send({5, y}, {21, y});
        stage.send({21, y}, {5, y});
    }
    expect_all_arrive(stage, 60);
}

TEST_P(InEachSpace, NobodyIsPushedOffABridge) {
    Stage stage(Level{{{{-10, -3.8}, {0, 6.2}}, {{0, 0}, {20, 2.4}}, {{20, -3.8}, {30, 6.2}}}}, GetParam());
    for (const double y : {-1.8, -0.3, 1.2, 2.7, 4.2}) {
        stage.send(stage.at(-5, y), stage.at(25, y));
        stage.send(stage.at(25, y), stage.at(-5, y));
    }
    // A bake finds edges to 1/16 of a cell.
    const double edge_error = GetParam() == Space::flat ? 0.002 : 0.25 / 16;
    expect_all_arrive(stage, 40, [&] {
        for (const AgentId id : ids_of(stage.crowd)) {
            const Vec3 place = stage.place(id);
            ASSERT_TRUE(place.x < 0 || place.x > 20 || std::abs(place.y - 1.2) <= 0.7 + edge_error) << place;
        }
    });
}

TEST(Avoidance, ItCostsALoneAgentNoTime) {
    const auto time = [](bool avoids) {
        Stage stage(wall_level);
        return stage.run_until_arrived(stage.send({2, 2}, {18, 2}, {.avoidance = {.enabled = avoids}}), 8);
    };
    EXPECT_LE(time(false), 7.5);
    EXPECT_LE(time(true), 1.05 * time(false));
}

/// Each shuts the door, and returns what opens it.
const std::vector<std::function<std::function<void()>(Stage&)>> door_blockers = {
    [](Stage& stage) {
        const AgentId one = stage.add(stage.at(10, 1.5), {.immovable = true});
        const AgentId other = stage.add(stage.at(10, 2.5), {.immovable = true});
        return [&stage, one, other] { stage.crowd.remove(one), stage.crowd.remove(other); };
    },
    [](Stage& stage) {
        const CrowdObstacleId box = stage.crowd.add_obstacle(stage.door());
        return [&stage, box] { stage.crowd.remove_obstacle(box); };
    },
};

TEST_P(InEachSpace, ItGoesRoundBodiesThatShutADoor) {
    for (const auto& shut : door_blockers) {
        for (const Drive drive : {Drive::crowd, Drive::game}) {
            Stage stage(gate_level, GetParam());
            const std::uint64_t hash = stage.mesh->hash();
            shut(stage);
            const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2), {.drive = drive});
            const auto keeps_out = [&] {
                ASSERT_TRUE(std::abs(stage.place(id).x - 10) > 0.5 || stage.place(id).y > 8);
                drive == Drive::game ? stage.drive(id) : void();
            };
            EXPECT_LE(stage.run_until_arrived(id, 15, keeps_out), 15);
            EXPECT_EQ(stage.mesh->hash(), hash);
        }
    }
}

TEST_P(InEachSpace, ItSaysThatBodiesShutTheOnlyWayAndGoesOnWhenTheyLeave) {
    for (const auto& shut : door_blockers) {
        Stage stage(door_level, GetParam());
        const std::function<void()> open = shut(stage);
        const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2));
        stage.run_until([&] { return stage.place(id).x > 8; }, 3);
        EXPECT_LE(stage.run_until([&] { return stage.count(EventKind::blocked, id) > 0; }, 3), 3);
        stage.run(5);
        EXPECT_EQ(stage.crowd.travel(id), Travel::unreachable);
        EXPECT_EQ(stage.state(id).reason, TravelReason::blocked);
        const std::uint64_t searches = stage.searches;
        stage.run(10);
        EXPECT_LE(stage.searches, searches + 1);
        open();
        EXPECT_LE(stage.run_until_arrived(id, 7), 7);
    }
}

TEST(Avoidance, FiftyThatAreSentToOnePointSettleRoundIt) {
    Stage stage(Level{{{{0, 0}, {60, 60}}}});
    for (int column = 0; column < 10; ++column) {
        for (int row = 0; row < 5; ++row) {
            stage.crowd.set_destination(stage.add({5 + 1.2 * column, 5 + 1.2 * row}), {.goal = {40, 40}});
        }
    }
    expect_all_arrive(stage, 35);
    stage.run(0.5);
    const Stage settled = stage;
    stage.run(5);
    for (const AgentId id : ids_of(stage.crowd)) {
        EXPECT_LE(distance(stage.place(id), {40, 40}), 6);
        EXPECT_EQ(stage.place(id), settled.place(id));
    }
}

TEST(Avoidance, ThoseThatRestFarFromAGoalTakeNoRoomThere) {
    // Some are shut behind the wall, and the others keep their distance.
    Stage stage(Level{{{{-30, -30}, {30, 30}}}, {{{-16, -30}, {-15, 30}}}});
    for (int i = -15; i < 15; ++i) {
        stage.send({-20, 1.5 * i}, {0, 0});
        stage.send({-13, 1.5 * i}, {0, 0}, {}, 10);
    }
    stage.run(15);
    const AgentId last = stage.send({20, 0}, {0, 0});
    EXPECT_LT(stage.run_until_arrived(last, 10), 10);
    EXPECT_LE(norm(stage.place(last)), 0.1);
}

TEST(Avoidance, ThoseWithOtherStoppingDistancesSettleTogether) {
    Stage stage(open_level);
    for (int column = 0; column < 10; ++column) {
        for (int row = -6; row < 6; ++row) {
            stage.send({-10 - 1.5 * column, 1.5 * row}, {0, 0}, {}, row % 2 == 0 ? 3 : 4.5);
        }
    }
    EXPECT_LT(stage.run_until_all_arrived(15), 15);
    EXPECT_EQ(stage.count(EventKind::blocked), 0U);
}

TEST(Avoidance, OneThatIsRemovedOnArrivalIsNotRemovedInAQueue) {
    Stage stage(Level{{{{0, 0}, {20, 1.2}}}});
    stage.add({17.5, 0.6}, {.immovable = true});
    for (int i = 0; i < 12; ++i) {
        stage.send({1 + 1.2 * i, 0.6}, {19, 0.6}, {.patience = 1.0 + i % 2 * 30, .remove_on_arrival = true});
    }
    stage.run(20);
    EXPECT_EQ(stage.count(EventKind::removed), 0U);
}

TEST(Avoidance, AnImmovableAgentIsNotMovedAtAll) {
    Stage stage(open_level);
    const AgentId rock = stage.add({0, 0}, {.immovable = true});
    for (int i = 0; i < 10; ++i) {
        const Vec3 start = {4 * std::cos(radians(36 * i)), 4 * std::sin(radians(36 * i))};
        stage.crowd.set_wanted_velocity(stage.add(start, {.priority = 1.0 * i}), Vec3{-start.x, -start.y});
    }
    stage.run(6, [&] {
        ASSERT_EQ(stage.place(rock), Vec3{});
        ASSERT_GE(stage.least_distance(), 0.98);
    });
}

TEST(Avoidance, AnIdleBlockPartsForPriorityAndReturnsIfAskedTo) {
    for (const bool returns : {false, true}) {
        Stage stage(open_level);
        std::vector<std::pair<AgentId, Vec3>> homes;
        for (const double x : {-2.2, -1.1, 0.0, 1.1, 2.2}) {
            for (const double y : {-2.2, -1.1, 0.0, 1.1, 2.2}) {
                homes.emplace_back(stage.add({x, y}, {.returns = returns}), Vec3{x, y});
            }
        }
        const AgentId tank = stage.send({-10, 0}, {10, 0}, {.priority = 1});
        EXPECT_LE(stage.run_until_arrived(tank, 10, [&] { ASSERT_GE(stage.least_distance(), 0.98); }), 10);
        stage.run(10);
        const auto is_home = [&](const auto& home) { return distance(stage.place(home.first), home.second) <= 0.2; };
        EXPECT_EQ(std::ranges::all_of(homes, is_home), returns);
    }
}

TEST(Avoidance, OneThatReturnsDoesSoEveryTimeToWhereItLastStood) {
    Stage stage(open_level);
    const AgentId id = stage.send({0, 0}, {25, 0}, {.returns = true});
    stage.run(3);
    stage.crowd.clear_destination(id);
    stage.run(5);
    const Vec3 home = stage.place(id);
    EXPECT_NEAR(home.x, 9, 0.2);
    for (int shove = 0; shove < 8; ++shove) {
        stage.crowd.set_body(id, {home.x, 3});
        stage.run(4);
        ASSERT_LE(distance(stage.place(id), home), 0.2) << shove;
    }
}

TEST(Avoidance, FortyOnOneSpotComeApartAtNoMoreThanTheirSpeed) {
    Stage stage(Level{{{{0, 0}, {20, 20}}}});
    for (int i = 0; i < 40; ++i) {
        stage.add({10, 10});
    }
    Stage again = stage;
    stage.run(5, [&] {
        for (const AgentId id : ids_of(stage.crowd)) {
            ASSERT_LE(norm(stage.state(id).velocity), 3 + 1e-6);
        }
    });
    EXPECT_GE(stage.least_distance(), 0.98);
    again.run(5);
    EXPECT_EQ(again.crowd.hash(), stage.crowd.hash());
}

/// What happens as two agents swap places.
struct Meeting {
    double least_distance = endless;
    /// How far apart they are when the first turns aside, and how far aside each goes.
    double first_turn = 0;
    double swerve = 0;
    double other_swerve = 0;
};

Meeting meet(const AgentDef& def, const AgentDef& other_def) {
    Stage stage;
    const AgentId id = stage.send({-10, 0}, {10, 0}, def);
    const AgentId other = stage.send({10, 0}, {-10, 0}, other_def);
    Meeting meeting;
    const auto watch = [&] {
        meeting.least_distance = std::min(meeting.least_distance, stage.least_distance());
        meeting.first_turn = meeting.swerve < 0.01 ? stage.least_distance() : meeting.first_turn;
        meeting.swerve = std::max(meeting.swerve, std::abs(stage.place(id).y));
        meeting.other_swerve = std::max(meeting.other_swerve, std::abs(stage.place(other).y));
    };
    EXPECT_LE(stage.run_until_all_arrived(20, watch), 20);
    return meeting;
}

Meeting meet(const Avoidance& avoidance) { return meet({.avoidance = avoidance}, {.avoidance = avoidance}); }

TEST(Avoidance, OnlyTheSwitchAndTheLayersLetTwoOverlap) {
    EXPECT_LT(meet({.avoidance = {.enabled = false}}, {}).least_distance, 0.1);
    EXPECT_LT(meet({.layers = 2, .mask = 1}).least_distance, 0.1);
    for (const Avoidance& avoidance : {Avoidance{.range = 0}, {.neighbors = 0}, {.agent_horizon = 0}}) {
        EXPECT_GE(meet(avoidance).least_distance, 0.98);
    }
    const Meeting one_sided = meet({.avoidance = {.mask = 1}}, {.avoidance = {.layers = 2}});
    EXPECT_EQ(one_sided.swerve, 0);
    EXPECT_GT(one_sided.other_swerve, 0.9);
}

TEST(Avoidance, TheRadiusRangeCountAndHorizonSetHowWideAndEarlyItSteers) {
    EXPECT_GE(meet({.radius = 1.5}).least_distance, 2.98);
    EXPECT_LT(meet({.radius = 0.1}).least_distance, 0.6);
    const double usual = meet({}).first_turn;
    EXPECT_GT(meet({.range = 15}).first_turn, usual + 1);
    EXPECT_LT(meet({.neighbors = 0}).first_turn, usual - 1);
    EXPECT_LT(meet({.agent_horizon = 0.3}).first_turn, usual - 1);
}

TEST(Avoidance, TheLowerPriorityGoesFurtherOutOfItsWay) {
    const Meeting meeting = meet({.priority = 1}, {});
    EXPECT_LT(meeting.swerve, meeting.other_swerve / 2);
}

TEST(Avoidance, OneWithNoGoalMakesWayAtUpToItsTopSpeed) {
    const auto fastest = [](std::optional<double> top_speed) {
        Stage stage;
        const AgentId id = stage.add({0, 0}, {.speed = 0.2, .avoidance = {.top_speed = top_speed}});
        stage.send({-5, 0.1}, {5, 0.1}, {.priority = 1, .avoidance = {.neighbors = 0}});
        double most = 0;
        stage.run(5, [&] { most = std::max(most, norm(stage.state(id).velocity)); });
        return most;
    };
    EXPECT_NEAR(fastest(std::nullopt), 0.2, 1e-6);
    EXPECT_NEAR(fastest(0.5), 0.5, 1e-6);
}

TEST_P(WithHeights, BodiesOnAnotherStoreyAreIgnoredUnlessOneIsTallEnough) {
    for (const double height : {1.8, 3.5}) {
        Stage stage(GetParam());
        const AgentId below = stage.send(stage.at(-5, 0), stage.at(5, 0), {.height = height});
        stage.send(stage.at(5, 0, 3), stage.at(-5, 0, 3));
        double swerve = 0;
        stage.run(5, [&] { swerve = std::max(swerve, std::abs(stage.place(below).y)); });
        EXPECT_EQ(swerve > 0, height > 3);
        EXPECT_EQ(stage.count(EventKind::arrived), 2U);
    }
}

TEST_P(InEachSpace, ObstaclesOfEveryShapeAreAvoided) {
    const Stage empty(open_level, GetParam());
    const std::array diamond = {empty.at(1.5, 0), empty.at(0, 1.5), empty.at(-1.5, 0), empty.at(0, -1.5)};
    for (const ObstacleShape shape : {ObstacleShape::box, ObstacleShape::cylinder, ObstacleShape::polygon}) {
        Stage stage = empty;
        // Each holds the circle of radius 1 round its middle.
        stage.crowd.add_obstacle(
            {.shape = shape, .position = stage.at(0, 0, 1), .size = {2, 2, 2}, .radius = 1, .points = diamond});
        const AgentId id = stage.send(stage.at(-6, 0), stage.at(6, 0));
        EXPECT_LE(stage.run_until_arrived(id, 7, [&] { ASSERT_GE(norm(stage.place(id)), 1.48); }), 7);
    }
}

TEST(Avoidance, TheObstacleHorizonSetsHowEarlyItSteers) {
    const auto first_turn = [](double horizon) {
        Stage stage;
        stage.crowd.add_obstacle({.shape = ObstacleShape::cylinder});
        const AgentId id = stage.send({-9, 0.1}, {9, 0.1}, {.avoidance = {.obstacle_horizon = horizon}});
        return stage.run_until([&] { return std::abs(stage.place(id).y - 0.1) > 0.02; }, 5);
    };
    EXPECT_LT(first_turn(3), first_turn(0.3) - 0.5);
}

TEST(Avoidance, AnObstacleThatMovesPushesAgentsAside) {
    Stage stage(open_level);
    const AgentId id = stage.add({0, 0.2});
    ObstacleDef barrel = {.shape = ObstacleShape::cylinder, .position = {-5, 0}};
    const CrowdObstacleId obstacle = stage.crowd.add_obstacle(barrel);
    stage.run(6, [&] {
        ASSERT_GE(distance(stage.place(id), barrel.position), 0.95);
        barrel.position.x += 1.5 * stage.tick;
        stage.crowd.set_obstacle(obstacle, barrel);
    });
}

TEST(Avoidance, AnObstacleThatMovesIsSeenToAtLongSteps) {
    Stage stage;
    stage.tick = 0.2;
    const AgentId id = stage.add({0, 0.1});
    ObstacleDef cart = {.shape = ObstacleShape::cylinder, .position = {-8, 0}, .radius = 1};
    const CrowdObstacleId obstacle = stage.crowd.add_obstacle(cart);
    stage.run(6, [&] {
        EXPECT_GT(distance(stage.place(id), cart.position), 1.49);
        cart.position.x += 2.5 * stage.tick;
        stage.crowd.set_obstacle(obstacle, cart);
    });
}

TEST(Avoidance, AWayRoundBodiesDoesNotKeepTheOldMeshAlive) {
    CountingAllocator memory;
    Stage stage(baked(scene_of(gate_level), half_metre, {.allocator = memory.hook()}));
    stage.add({10, 2}, {.immovable = true});
    EXPECT_LT(stage.run_until_arrived(stage.send({2, 2}, {18, 2}), 30), 30);
    stage.mesh = NavMesh();
    stage.step();
    EXPECT_EQ(memory.held, 0U);
}

TEST_P(InEachSpace, OthersFlowRoundThePlayer) {
    Stage stage(open_level, GetParam());
    const AgentId player = stage.add(stage.at(8, 0), {.drive = Drive::game, .immovable = true});
    for (const double y : {-1.2, 0.0, 1.2}) {
        stage.send(stage.at(-8, y), stage.at(12, y));
    }
    double x = 8;
    stage.run(10, [&] {
        ASSERT_EQ(stage.state(player).position, stage.at(x, 0));
        ASSERT_GE(stage.least_distance(), 0.95);
        stage.crowd.set_body(player, stage.at(x -= 2 * stage.tick, 0), stage.at(-2, 0));
    });
    EXPECT_EQ(stage.count(EventKind::arrived), 3U);
}

}  // namespace
}  // namespace byway::test
