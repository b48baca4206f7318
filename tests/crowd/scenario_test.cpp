// Crowds that must arrive, keep apart and come to rest, all with the default settings.
#include <algorithm>
#include <iostream>

#include "crowd/scenarios.hpp"

namespace byway::test {
namespace {

struct Mark {
    const char* scenario;
    /// For the last arrival in the middle run, in seconds, and for the reversals in the mean run.
    double median;
    double reversals = 0.1;
    int runs = 5;
};

std::ostream& operator<<(std::ostream& out, const Mark& mark) { return out << mark.scenario; }

void expect_orderly(const Scenario& scene, const Outcome& outcome) {
    EXPECT_LE(outcome.last, scene.limit);
    EXPECT_EQ(outcome.arrived, scene.walkers.size());
    EXPECT_LE(outcome.overlap, 0.01);
    EXPECT_LE(outcome.wall, 0.01);
    EXPECT_LE(outcome.pace, 1.001);
    EXPECT_EQ(outcome.residual, 0);
}

class Scenarios : public testing::TestWithParam<Mark> {};

TEST_P(Scenarios, AllArriveInTimeAndComeToRest) {
    const Mark mark = GetParam();
    const Scenario exact = scenario(mark.scenario);
    const int runs = cases(mark.runs);
    std::vector<double> times;
    double reversals = 0;
    for (int seed = 0; seed < runs; ++seed) {
        SCOPED_TRACE(seed);
        const Outcome outcome = run(seed == 0 ? exact : shaken(exact, static_cast<std::uint64_t>(seed)));
        expect_orderly(exact, outcome);
        times.push_back(outcome.last);
        reversals += outcome.reversals / runs;
    }
    std::ranges::sort(times);
    std::cout << mark.scenario << ": last arrival " << times[times.size() / 2] << " s, at worst " << times.back()
              << "; reversals " << reversals << '\n';
    EXPECT_LE(times[times.size() / 2], mark.median);
    EXPECT_LE(reversals, mark.reversals);
}

// Where bodies meet head on in a narrow place, some must back away and come again.
INSTANTIATE_TEST_SUITE_P(Crowd, Scenarios,
                         testing::Values(Mark{"swap2", 7}, Mark{"circle8", 7.5}, Mark{"circle100", 38},
                                         Mark{"circle250", 75, 0.1, 3}, Mark{"corridor", 35}, Mark{"door", 80, 0.1, 3},
                                         Mark{"layby", 24}, Mark{"layby_closed", 40}, Mark{"cross4", 27},
                                         Mark{"gather", 13}, Mark{"standing", 13}, Mark{"fast", 1.4},
                                         Mark{"circle16", 9}, Mark{"passage", 20, 0.5}, Mark{"bridge", 20},
                                         Mark{"two_way_door", 55, 0.9}, Mark{"junction", 45, 0.7}, Mark{"mixed", 40},
                                         Mark{"rally", 14, 0.1, 3}));

TEST(Crowd, ArrivesAtAnyRateOfSteps) {
    for (const char* name : {"corridor", "two_way_door", "passage", "gather", "layby_closed"}) {
        for (const int rate : {20, 30, 240}) {
            SCOPED_TRACE(testing::Message() << name << " at " << rate);
            Scenario scene = shaken(scenario(name), 1);
            scene.rate = rate;
            expect_orderly(scene, run(scene));
        }
    }
}

TEST(Crowd, NeedsNoTuningInPixels) {
    constexpr double scale = 40;
    const auto scaled = [](Vec3 point) { return Vec3{scale * point.x, scale * point.y}; };
    for (const char* name : {"corridor", "two_way_door", "gather"}) {
        SCOPED_TRACE(name);
        Scenario scene = scenario(name);
        scene.floor = {scaled(scene.floor.min), scaled(scene.floor.max)};
        scene.near *= scale;
        for (Bounds& wall : scene.walls) {
            wall = {scaled(wall.min), scaled(wall.max)};
        }
        for (auto& [def, destination] : scene.walkers) {
            def = {
                .position = scaled(def.position), .radius = scale * def.radius, .speed = scale * def.speed.value_or(0)};
            destination = {.goal = scaled(destination.goal), .within = def.radius / 2};
        }
        expect_orderly(scene, run(scene));
    }
}

TEST(Crowd, HardlySlowsAnAgentOfTopPriority) {
    for (const char* name : {"corridor", "cross4"}) {
        for (int seed = 0; seed < cases(8); ++seed) {
            SCOPED_TRACE(testing::Message() << name << ", seed " << seed);
            Scenario scene = shaken(scenario(name), static_cast<std::uint64_t>(seed));
            const auto chosen =
                static_cast<std::size_t>(Random(static_cast<std::uint64_t>(seed)).below(scene.walkers.size()));
            scene.walkers[chosen].def.priority = 1;
            const Outcome together = run(scene);
            expect_orderly(scene, together);
            scene.walkers = {scene.walkers[chosen]};
            EXPECT_LE(together.arrivals[chosen], 1.15 * run(scene).last);
        }
    }
}

TEST(Determinism, ACrowdHasItsKnownBits) {
    std::uint64_t hash = 0;
    run(shaken(scenario("junction"), 1),
        [&](const Crowd& crowd, std::span<const AgentId> /*ids*/) { hash = crowd.hash(); });
    EXPECT_EQ(hash, 16807180176848145719U);
}

}  // namespace
}  // namespace byway::test
