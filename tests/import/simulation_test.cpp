// Running a scene: what its keys make of a crowd, its script, patrols and wanders.
#include <byway/query.hpp>
#include <byway/simulation.hpp>
#include <cmath>
#include <set>

#include "import/support.hpp"

namespace byway::test {
namespace {

/// A room 20 by 10, and an island beyond it.
Result<Simulation> try_start(const std::string& fields, const ImportOptions& options = {}) {
    Level level = read("a.json",
                       R"({"byway": 1, "space": "2d", "bake": {"radius": 0.5}, "areas": {"mud": 3, "water": 5},
                           "geometry": [{"box": [[0, 0], [20, 10]]}, {"box": [[22, 0], [30, 10]]}], )" +
                           fields + "}",
                       options);
    return Simulation::start(level, *level.bake());
}

Simulation start(const std::string& fields, const ImportOptions& options = {}) { return *try_start(fields, options); }

void run_until(Simulation& run, std::uint64_t steps) {
    while (run.steps() < steps) {
        if (const Result<> stepped = run.step(); !stepped) {
            throw std::runtime_error(stepped.error().message());
        }
    }
}

Vec3 position(const Simulation& run, std::size_t agent) { return run.crowd().position(run.agent(agent)).value(); }
Travel travel(const Simulation& run, std::size_t agent) { return run.crowd().travel(run.agent(agent)); }
Destination destination(const Simulation& run, std::size_t agent) {
    return run.crowd().destination(run.agent(agent)).value();
}

/// The goals that the first agent is given in turn, over the whole run.
std::vector<Vec3> goals_of(Simulation run) {
    std::vector<Vec3> goals;
    while (run.steps() < run.planned_steps()) {
        if (const Vec3 goal = destination(run, 0).goal; goals.empty() || goals.back() != goal) {
            goals.push_back(goal);
        }
        run_until(run, run.steps() + 1);
    }
    return goals;
}

TEST(Simulation, KeysReachTheCrowd) {
    const Simulation run = start(R"("rate": 30, "seconds": 2.5, "agents": [
        {"position": [2, 2], "follow": "b", "within": 2},
        {"name": "b", "position": [4, 5], "radius": 0.75, "speed": 2, "acceleration": 7, "priority": -1, "patience": 9,
         "exclude": ["water"], "costs": {"ground": 2}, "immovable": true, "returns": true, "pursue_off_mesh": true,
         "auto_brake": false, "fast_paths": true, "avoidance": false, "turning": "leads", "turn_rate": 90,
         "facing": [0, 1], "remove_on_arrival": true}])");
    EXPECT_EQ(run.planned_steps(), 75U);
    EXPECT_EQ(run.agent_name(1), "b");
    EXPECT_FALSE(run.agent(2));
    EXPECT_EQ(run.crowd().def(run.agent(0))->radius, 0.5);
    EXPECT_EQ(destination(run, 0).target, run.agent(1));
    EXPECT_EQ(destination(run, 0).within, 2);
    const AgentDef def = run.crowd().def(run.agent(1)).value();
    EXPECT_EQ(std::tuple(def.radius, def.speed, def.acceleration, def.priority, def.patience, def.turn_rate),
              std::tuple(0.75, 2.0, 7.0, -1.0, 9.0, 90.0));
    EXPECT_TRUE(def.immovable && def.returns && def.pursue_off_mesh && def.fast_paths && def.remove_on_arrival);
    EXPECT_FALSE(def.auto_brake || def.avoidance.enabled);
    EXPECT_EQ(def.turning, Turning::leads);
    EXPECT_TRUE(is_near(def.facing, {0, 1}));
    EXPECT_EQ(def.excluded_areas, std::uint64_t{1} << *run.mesh().find_area("water"));
    EXPECT_EQ(std::vector(def.area_costs.begin(), def.area_costs.end()), (std::vector<double>{2, 3, 5}));
    EXPECT_EQ(def.user_data, 1U);
}

TEST(Simulation, ScaleMovesPlacesAndLeavesBodies) {
    const Simulation run =
        start(R"("agents": [{"position": [2, 3], "goal": [4, 1], "radius": 0.25, "within": 1}])", {.scale = 2});
    EXPECT_EQ(position(run, 0), (Vec3{4, 6}));
    EXPECT_EQ(destination(run, 0), (Destination{{8, 2}, {}, 1}));
    EXPECT_EQ(run.crowd().def(run.agent(0))->radius, 0.25);
}

TEST(Simulation, WhatCannotRunIsRefusedAtTheStart) {
    EXPECT_TRUE(says(try_start(R"("agents": [{"position": [2, 2]}, {"position": [1e300, 2]}])").error().message(),
                     "a.json: agents[1]: "));
    EXPECT_TRUE(says(try_start(R"("script": [{"at": 9, "add": {"circle": [1e300, 0, 1]}}])").error().message(),
                     "a.json: script[0]: "));
    Level level = read("a.json", R"({"byway": 1, "space": "2d", "geometry": [{"box": [[0, 0], [9, 9]]}],
                                     "agents": [{"position": [2, 2]}]})");
    EXPECT_TRUE(says(Simulation::start(level, *level.bake()).error().message(), "agents[0]: its radius is the bake's"));
    EXPECT_TRUE(Simulation::start(level, *level.bake({.radius = 0.3})));
}

TEST(Simulation, AnEntryAppliesBeforeTheFirstStepAtOrAfterItsTime) {
    // In falling order, and at times that do not all multiply back to whole steps.
    std::string entries = R"({"at": 5.001, "agent": 0, "goal": [1, 1]}, {"at": 5.001, "agent": 0, "goal": [1, 2]})";
    for (int tick = 300; tick >= 0; --tick) {
        entries +=
            R"(, {"agent": 0, "at": )" + text_of(tick / 60.0) + R"(, "goal": [)" + text_of(tick / 32.0) + ", 5]}";
    }
    Simulation run = start(R"("agents": [{"position": [18, 2]}], "script": [)" + entries + "]");
    for (int tick = 0; tick <= 300; ++tick) {
        run_until(run, run.steps() + 1);
        ASSERT_EQ(destination(run, 0).goal.x, tick / 32.0);
    }
    run_until(run, 302);
    EXPECT_EQ(destination(run, 0).goal, (Vec3{1, 2}));
}

TEST(Simulation, TheScriptAddsMovesAndRemovesObstacles) {
    Simulation run = start(R"("rate": 1, "obstacles": [{"name": "crate", "box": [[4, 4], [6, 6]]}], "script": [
        {"at": 0, "add": {"name": "door", "polygon": [[10, 4], [12, 4], [11, 7]]}},
        {"at": 1, "move": "crate", "to": [15, 5]}, {"at": 2, "move": "door", "by": [-6, 0]},
        {"at": 3, "remove": "crate"}, {"at": 3, "add": {"name": "crate", "circle": [11, 5, 1]}},
        {"at": 4, "remove": "crate"}])");
    MeshQuery query;
    for (const std::string_view wanted : {"#..", "##.", ".##", "#.#", "##.", "#.."}) {
        std::string found;
        for (const double x : {5, 11, 15}) {
            found += query.is_walkable(run.mesh(), {x, 5}) ? '.' : '#';
        }
        EXPECT_EQ(found, wanted) << "after step " << run.steps();
        run_until(run, run.steps() + 1);
    }
}

TEST(Simulation, TheScriptChangesOnlyWhatItNames) {
    Simulation run = start(R"("rate": 10, "agents": [{"position": [2, 2], "goal": [18, 2], "within": 1},
                                                     {"name": "b", "position": [18, 8]}], "script": [
        {"at": 0, "agent": 0, "within": 2, "speed": 1}, {"at": 0.1, "agent": 0, "follow": "b"},
        {"at": 0.2, "agent": 0, "goal": null}])");
    run_until(run, 1);
    EXPECT_EQ(destination(run, 0), (Destination{{18, 2}, {}, 2}));
    EXPECT_EQ(run.crowd().def(run.agent(0))->speed, 1);
    run_until(run, 2);
    EXPECT_EQ(destination(run, 0).target, run.agent(1));
    EXPECT_EQ(destination(run, 0).within, 2);
    run_until(run, 3);
    EXPECT_EQ(travel(run, 0), Travel::idle);
}

TEST(Simulation, EntriesForARemovedAgentDoNoHarm) {
    Simulation run = start(R"("agents": [{"position": [2, 2], "goal": [4, 2], "remove_on_arrival": true},
                                         {"position": [18, 8], "follow": 0}], "script": [
        {"at": 2, "agent": 0, "goal": [9, 9]}, {"at": 2, "agent": 1, "within": 3}, {"at": 2, "agent": 1, "follow": 0}])");
    run_until(run, 180);
    EXPECT_FALSE(run.agent(0));
    EXPECT_EQ(run.agent_count(), 2U);
    EXPECT_EQ(travel(run, 1), Travel::idle);
}

TEST(Simulation, APatrolLoopsAndPassesOverWhatItCannotReach) {
    const std::vector<Vec3> goals =
        goals_of(start(R"("seconds": 30, "agents": [{"position": [15, 2], "patrol": [[15, 8], [26, 5], [15, 2]]}])"));
    const std::array<Vec3, 3> points = {{{15, 8}, {26, 5}, {15, 2}}};
    ASSERT_GT(goals.size(), 6U);
    for (std::size_t i = 0; i < goals.size(); ++i) {
        EXPECT_EQ(goals[i], points[i % 3]);
    }
}

TEST(Simulation, APatrolRestsForItsPause) {
    Simulation run = start(R"("agents": [{"position": [2, 2], "patrol": [[5, 2], [2, 2]], "pause": 2}])");
    int steps_at_rest = 0;
    while (destination(run, 0).goal.x == 5 && run.steps() < 600) {
        steps_at_rest += travel(run, 0) == Travel::arrived ? 1 : 0;
        run_until(run, run.steps() + 1);
    }
    // The step of arrival, and the pause.
    EXPECT_EQ(steps_at_rest, 1 + 120);
}

TEST(Simulation, AWanderKeepsToReachableGroundNearItsCentre) {
    const std::string scene = R"("seconds": 60, "agents": [{"position": [19, 5], "wander": 6}], "seed": )";
    const std::vector<Vec3> goals = goals_of(start(scene + "1"));
    EXPECT_GT(goals.size(), 15U);
    for (const Vec3 goal : goals) {
        EXPECT_LE(std::hypot(goal.x - 19, goal.y - 5), 6.001);
        EXPECT_LE(goal.x, 19.51);
    }
    EXPECT_EQ(goals_of(start(scene + "1")), goals);
    EXPECT_NE(goals_of(start(scene + "2")), goals);
}

TEST(Simulation, AWandererWaitsUntilItsCentreHasGround) {
    Simulation run = start(R"("obstacles": [{"name": "lid", "box": [[8, -1], [21, 11]]}],
        "agents": [{"position": [2, 2], "wander": {"radius": 2, "center": [16, 5]}}],
        "script": [{"at": 2, "remove": "lid"}])");
    run_until(run, 100);
    EXPECT_EQ(run.reason(0), TravelReason::nothing_found);
    run_until(run, 720);
    EXPECT_EQ(run.reason(0), TravelReason::none);
    EXPECT_GT(position(run, 0).x, 13);
}

TEST(Simulation, ARunLeavesItsSourcesAsTheyWere) {
    Level level = read("a.json", R"({"byway": 1, "space": "2d", "geometry": [{"box": [[0, 0], [9, 9]]}],
        "agents": [{"position": [2, 2], "radius": 0.3, "wander": 4}], "script": [{"at": 0.5, "add": {"circle": [5, 5, 1]}}]})");
    const NavMesh mesh = *level.bake();
    Simulation first = *Simulation::start(level, mesh);
    std::set<std::uint64_t> hashes;
    for (std::uint64_t step = 1; step <= 60; ++step) {
        run_until(first, step);
        hashes.insert(first.hash());
    }
    EXPECT_EQ(hashes.size(), 60U);
    Simulation second = *Simulation::start(level, mesh);
    run_until(second, 60);
    EXPECT_EQ(second.hash(), first.hash());
}

}  // namespace
}  // namespace byway::test
