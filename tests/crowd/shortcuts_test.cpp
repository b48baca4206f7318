// Agents whose world gets better or is baked again under them, and the defaults by which they search again.
#include <algorithm>
#include <cmath>

#include "crowd/stage.hpp"

namespace byway::test {
namespace {

TEST(Repathing, ByDefaultAGoalMayDriftByOneAndAHalfOrHideForASecond) {
    Stage drifting(open_level, Space::flat, {});
    const AgentId chaser = drifting.crowd.add({.position = {-25, 0}});
    double y = 0;
    const auto drift = [&] { drifting.crowd.set_destination(chaser, {.goal = {25, y += drifting.tick}}); };
    drift();
    EXPECT_NEAR(drifting.run_until([&] { return drifting.searches == 2; }, 5, drift), 1.5, 0.05);

    Stage hiding(Level{{{{0, 0}, {20, 10}}}, {{{9.9, 0}, {10.1, 6}}}}, Space::flat, {});
    const AgentId seeker = hiding.crowd.add({.position = {1, 1}});
    hiding.crowd.set_destination(seeker, {.goal = {9.4, 1}});
    hiding.step();
    hiding.crowd.set_destination(seeker, {.goal = {10.6, 1}});
    EXPECT_NEAR(hiding.run_until([&] { return hiding.searches == 2; }, 5), 1, 0.05);
}

/// The way from (2, 2) to (58, 2) leads round the far end of a long wall, unless the door in it is open.
struct Detour : Stage {
    Detour()
        : Stage(Level{{{{0, 0}, {60, 80}}}, {{{29.5, 3}, {30.5, 70}}}}, Space::flat, {.radius = 0.5, .tile = 8}),
          door(*mesh->add_obstacle({.position = {30, 1.5}, .size = {1, 3, 1}})),
          id(send({2, 2}, {58, 2})) {}

    ObstacleId door;
    AgentId id;
};

TEST(Repathing, OnRequestItTakesADoorThatOpensOffItsRouteAndKeepsItsTicket) {
    Detour stage;
    stage.run(1);
    const std::uint64_t ticket = stage.crowd.mover(stage.id).ticket();
    ASSERT_TRUE(stage.mesh->remove_obstacle(stage.door));
    stage.run(1);
    EXPECT_GT(stage.state(stage.id).remaining_distance, 130);

    ASSERT_TRUE(stage.crowd.repath(stage.id));
    stage.step();
    EXPECT_NEAR(stage.state(stage.id).remaining_distance, distance(stage.place(stage.id), {58, 2}), 0.3);
    EXPECT_GT(norm(stage.state(stage.id).velocity), 2.5);
    EXPECT_EQ(stage.crowd.mover(stage.id).ticket(), ticket);

    EXPECT_LE(stage.run_until_arrived(stage.id, 20), 20);
    const std::uint64_t searches = stage.searches;
    EXPECT_TRUE(stage.crowd.repath(stage.id));
    stage.run(1);
    EXPECT_EQ(stage.searches, searches);
    EXPECT_EQ(stage.count(EventKind::arrived), 1U);
    EXPECT_FALSE(stage.crowd.repath({}));
}

TEST(Repathing, ARequestOnEveryTickKeepsToTheLeastIntervalAndStarvesNoSearch) {
    Detour stage;
    stage.crowd.set_search_budget(5);
    const double seconds = stage.run_until_arrived(stage.id, 60, [&] { stage.crowd.repath(stage.id); });
    ASSERT_LE(seconds, 60);
    EXPECT_LE(static_cast<double>(stage.searches), 1 + seconds / AgentDef().least_repath_interval);
}

TEST(Sizes, AnAgentThatNoneHoldsWaitsUntilOneIsAdded) {
    Stage stage(wall_level);
    const AgentId ogre = stage.crowd.add({.position = {2, 2}, .radius = 0.9});
    stage.crowd.set_destination(ogre, {.goal = {18, 2}});
    stage.run(1);
    EXPECT_EQ(stage.state(ogre).reason, TravelReason::too_large);
    EXPECT_EQ(stage.count(EventKind::stranded), 1U);

    // It must keep 0.9 from the wall's end, and would keep 1 if it took the larger size.
    edit_mesh(*stage.mesh, [](MeshEdit& edit) {
        edit.add_size(1);
        edit.add_size(0.9);
    });
    stage.crowd.step(*stage.mesh, 0);
    const double furthest = std::ranges::max(stage.crowd.route(ogre), {}, &Vec3::y).y;
    EXPECT_NEAR(furthest, 6.9, 0.05);
    EXPECT_LE(stage.run_until_arrived(ogre, 5), 5);
}

TEST_P(InEachSpace, ItWalksOnWhenTheLevelIsBakedAgainWithAnySettings) {
    for (const BakeSettings& settings : {half_metre, {.radius = 0.7}, {.radius = 0.5, .cell = 0.125, .tile = 4}}) {
        Stage stage(gate_level, GetParam());
        const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2));
        stage.run(1);
        Level barricaded = gate_level;
        barricaded.walls.push_back({{9.5, 1}, {10.5, 3}});
        const NavMesh ground = baked(scene_of(barricaded, GetParam()), settings);
        edit_mesh(*stage.mesh, [&](MeshEdit& edit) { edit.replace_ground(ground); });
        Vec3 last = stage.place(id);
        const auto goes_round = [&] {
            ASSERT_LE(distance(std::exchange(last, stage.place(id)), stage.place(id)), 3 * stage.tick + 1e-3);
            ASSERT_TRUE(std::abs(last.x - 10) > 0.5 || last.y > 8 + settings.radius - 0.02) << last;
        };
        EXPECT_LE(stage.run_until_arrived(id, 8, goes_round), 8);
    }
}

TEST(Staleness, TellsEqualTilesOfTwoLatticesApart) {
    // Tile (2, 2) is open ground in both, but in the second it lies twice as far out, and the path is walled off.
    const Level open = {{{{0, 0}, {300, 300}}}};
    const Level walled = {open.floors, {{{79, 60}, {81, 100}}}};
    const Path path = MeshQuery().find_path(baked(scene_of(open), {.cell = 0.25, .tile = 32}), {70, 80}, {90, 80});
    EXPECT_TRUE(baked(scene_of(walled), {.cell = 0.5, .tile = 64}).is_stale(path));
}

}  // namespace
}  // namespace byway::test
