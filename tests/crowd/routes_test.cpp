// When agents search: goals that move, meshes that change, goals that cannot be reached, and the budget.
#include <algorithm>
#include <cmath>

#include "crowd/stage.hpp"

namespace byway::test {
namespace {

TEST_P(InEachSpace, AGoalThatIsSetOnEveryTickDoesNotMakeItDither) {
    Stage stage(Level{{{{0, 0}, {20, 10}}}, {{{9, 4}, {11, 6}}}}, GetParam());
    const AgentId id = stage.send(stage.at(2, 5), stage.at(18, 5.01));
    Vec3 last = {2, 5};
    double walked = 0;
    double wobble = 0.01;
    const auto watch = [&] {
        walked += distance(std::exchange(last, stage.place(id)), stage.place(id));
        wobble = -wobble;
        stage.crowd.set_destination(id, {.goal = stage.at(18, 5 + wobble), .within = 0.1});
    };
    stage.run(10, watch);
    EXPECT_EQ(stage.crowd.travel(id), Travel::arrived);
    EXPECT_EQ(stage.count(EventKind::arrived), 1U);
    EXPECT_LE(walked, 1.02 * 16.319);
    EXPECT_LE(stage.searches, 3U);
}

/// The searches of four seconds in which the goal moves 8 along a straight line.
std::uint64_t searches_for_drifting_goal(const AgentDef& def) {
    Stage stage(open_level);
    const AgentId id = stage.send({-25, 0}, {25, 0}, def);
    double y = 0;
    stage.run(4, [&] {
        ASSERT_NEAR(stage.state(id).final_position.y, y, 0.01);
        stage.crowd.set_destination(id, {.goal = {25, y += 2 * stage.tick}});
    });
    return stage.searches;
}

TEST(Repathing, AGoalIsSearchedForAgainOnlyWhenItHasMovedFarEnough) {
    EXPECT_EQ(searches_for_drifting_goal({.repath_distance = 10}), 1U);
    EXPECT_EQ(searches_for_drifting_goal({.repath_distance = 3}), 3U);
    EXPECT_EQ(searches_for_drifting_goal({.repath_distance = 0.1, .least_repath_interval = 1.1}), 4U);
}

TEST(Repathing, AGoalThatSlipsBehindAWallIsSearchedForAfterTheInterval) {
    Stage stage(wall_level);
    const AgentId id = stage.send({1, 1}, {9, 1}, {.speed = 1, .repath_distance = 5, .repath_interval = 2});
    stage.step();
    stage.crowd.set_destination(id, {.goal = {11, 1}});
    EXPECT_NEAR(stage.run_until([&] { return stage.searches == 2; }, 5), 2, 0.05);
    EXPECT_NEAR(stage.state(id).final_position.x, 11, 0.01);
}

TEST(Repathing, OneThatHasArrivedStaysSoWhileItsGoalIsWithinReach) {
    Stage stage(open_level);
    const AgentId id = stage.send({0, 0}, {5, 0}, {}, 1);
    stage.run(3);
    const Vec3 rest = stage.place(id);
    stage.crowd.set_destination(id, {.goal = {4.5, 0.5}, .within = 1});
    stage.run(1);
    EXPECT_EQ(stage.place(id), rest);
    stage.crowd.set_destination(id, {.goal = {5.5, 0.5}, .within = 1});
    EXPECT_EQ(stage.crowd.travel(id), Travel::moving);
    stage.run(2);
    EXPECT_EQ(stage.count(EventKind::arrived), 2U);
}

TEST(Repathing, ItClosesInOnAGoalThatOnlyTrembles) {
    Stage stage(open_level);
    const AgentId id = stage.send({0, 0}, {1, 0}, {}, 0.5);
    stage.run(1);
    double x = 1;
    double wobble = 0.001;
    stage.run(8, [&] {
        x = std::min(x + 2 * stage.tick, 6.0);
        stage.crowd.set_destination(id, {.goal = {x, wobble = -wobble}, .within = 0.5});
    });
    EXPECT_EQ(stage.crowd.travel(id), Travel::arrived);
}

TEST_P(InEachSpace, ItFollowsAnotherAgentUntilThatIsRemoved) {
    Stage stage(wall_level, GetParam());
    const AgentId quarry = stage.send(stage.at(5, 2), stage.at(18, 2), {.speed = 2});
    const AgentId chaser = stage.add(stage.at(1, 8));
    stage.crowd.set_destination(chaser, {.target = quarry, .within = 1.5});
    stage.run(12);
    EXPECT_EQ(stage.crowd.travel(chaser), Travel::arrived);
    EXPECT_LE(distance(stage.place(chaser), {18, 2}), 1.6);
    EXPECT_LE(stage.count(EventKind::arrived, chaser), 3U);
    EXPECT_EQ(stage.crowd.destination(chaser)->target, quarry);

    stage.crowd.remove(quarry);
    stage.add(stage.at(2, 2));
    stage.run(1);
    EXPECT_EQ(stage.crowd.travel(chaser), Travel::unreachable);
    EXPECT_EQ(stage.events(EventKind::finished, chaser).back().reason, TravelReason::target_gone);
}

TEST_P(InEachSpace, OneThatIsShovedBehindAWallFindsItsWayAgain) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2));
    stage.run(5);
    stage.crowd.set_body(id, stage.at(8, 1));
    EXPECT_LE(stage.run_until_arrived(id, 6), 6);
}

/// Shuts the door after a second, while the agent makes for it.
void expect_the_long_way(Stage& stage, const std::function<void(AgentId)>& shut) {
    const AgentId id = stage.send(stage.at(2, 2), stage.at(18, 2), {.least_repath_interval = 1.25});
    stage.run(1);
    ASSERT_NEAR(stage.state(id).remaining_distance, 13.3, 0.2);
    shut(id);
    stage.step();
    EXPECT_TRUE(stage.state(id).is_stale || stage.searches == 2);
    const auto keeps_out = [&] { ASSERT_TRUE(std::abs(stage.place(id).x - 10) > 0.5 || stage.place(id).y > 8); };
    EXPECT_LE(stage.run_until_arrived(id, 8, keeps_out), 8);
    EXPECT_EQ(stage.count(EventKind::path_changed), 2U);
    EXPECT_FALSE(stage.state(id).is_stale);
}

TEST_P(InEachSpace, ItGoesTheLongWayWhenADoorIsShutByAnyMeans) {
    const Stage gate(gate_level, GetParam());
    Stage carved = gate;
    expect_the_long_way(carved, [&](AgentId) { ASSERT_TRUE(carved.mesh->add_obstacle(gate.door())); });

    Stage resized = gate;
    const ObstacleId post = *resized.mesh->add_obstacle({.position = gate.at(10, 5, 1), .size = {1, 1, 1}});
    expect_the_long_way(resized, [&](AgentId) {
        ASSERT_TRUE(resized.mesh->set_obstacle(post, {.position = gate.at(10, 4, 1), .size = gate.at(1, 8, 2)}));
    });

    Stage masked = gate;
    edit_mesh(*masked.mesh, [&](MeshEdit& edit) {
        ObstacleDef door = gate.door();
        door.paint = edit.define_area("door");
        edit.add_obstacle(door);
    });
    expect_the_long_way(masked, [&](AgentId id) { masked.crowd.set_excluded_areas(id, 2); });

    Stage linked = gate;
    ASSERT_TRUE(linked.mesh->add_obstacle(gate.door()));
    LinkDef link = {.from = gate.at(8, 2), .to = gate.at(12, 2)};
    const LinkId link_id = *linked.mesh->add_link(link);
    link.enabled = false;
    expect_the_long_way(linked, [&](AgentId) { ASSERT_TRUE(linked.mesh->set_link(link_id, link)); });
}

TEST(Repathing, OnlyARouteIsEverStale) {
    Stage stage(wall_level);
    stage.crowd.set_search_budget(1);
    const AgentId near = stage.send({2, 8}, {2, 8});
    const AgentId far = stage.send({2, 2}, {18, 2});
    stage.step();
    EXPECT_TRUE(stage.state(far).is_pending && !stage.state(far).is_stale);
    stage.crowd.set_excluded_areas(near, 2);
    EXPECT_LE(stage.run_until_arrived(far, 10), 10);
    EXPECT_FALSE(stage.state(near).is_stale);
}

TEST_P(InEachSpace, OneThatCannotGetThereComesNearAndGoesOnWhenADoorOpens) {
    Stage stage(door_level, GetParam());
    const ObstacleId door = *stage.mesh->add_obstacle(stage.door());
    const AgentId id = stage.send(stage.at(2, 6), stage.at(18, 6));
    stage.step();
    EXPECT_TRUE(stage.crowd.travel(id) == Travel::moving && !stage.state(id).is_reachable);
    stage.run(10);
    EXPECT_EQ(stage.crowd.travel(id), Travel::unreachable);
    EXPECT_TRUE(stage.state(id).is_finished);
    EXPECT_LE(distance(stage.place(id), {9, 6}), 0.05);
    EXPECT_EQ(stage.log.back().reason, TravelReason::no_way);
    EXPECT_EQ(stage.searches, 1U);

    ASSERT_TRUE(stage.mesh->add_obstacle({.position = stage.at(2, 10)}));
    stage.run(1);
    EXPECT_EQ(stage.count(EventKind::finished), 1U);
    EXPECT_EQ(stage.count(EventKind::arrived), 0U);
    ASSERT_TRUE(stage.mesh->remove_obstacle(door));
    EXPECT_LE(stage.run_until_arrived(id, 6), 6);
}

TEST(Repathing, OneThatHasGivenUpKeepsAbreastOfASlowGoal) {
    Stage stage(Level{{{{0, 0}, {5, 20}}, {{8, 0}, {13, 20}}}});
    const AgentId id = stage.send({4, 2}, {10, 2});
    double y = 2;
    stage.run(30, [&] { stage.crowd.set_destination(id, {.goal = {10, y += 0.3 * stage.tick}}); });
    EXPECT_NEAR(stage.place(id).y, y, 1);
}

TEST(Repathing, OneThatHasGivenUpGoesOnWhenItsGoalEdgesOnToTheMesh) {
    Stage stage(open_level);
    const AgentId id = stage.send({25, 0}, {30.5, 0});
    stage.run(3);
    EXPECT_EQ(stage.state(id).reason, TravelReason::goal_off_map);
    stage.crowd.set_destination(id, {.goal = {29.4, 0.5}, .within = 0.1});
    EXPECT_LE(stage.run_until_arrived(id, 2), 2);
}

TEST_P(InEachSpace, AGoalInTheMarginOfAWallIsReachedAtItsEdge) {
    Stage stage(wall_level, GetParam());
    const AgentId id = stage.send(stage.at(2, 2), stage.at(9.3, 2));
    stage.step();
    EXPECT_LE(distance(stage.state(id).final_position, stage.at(9, 2)), 0.03);
    EXPECT_LE(stage.run_until_arrived(id, 4), 4);
    EXPECT_LE(distance(stage.place(id), {9, 2}), 0.03);
}

TEST(Repathing, AGoalInASealedRingIsNotSearchedForAgainUntilItOpens) {
    Stage stage(Level{{{{0, 0}, {1024, 1024}}},
                      {{{895, 895}, {905, 896}}, {{895, 904}, {905, 905}}, {{904, 895}, {905, 905}}}});
    const ObstacleId gate = *stage.mesh->add_obstacle({.position = {895.5, 900}, .size = {1, 10, 1}});
    std::vector<AgentId> ids;
    for (int i = 0; i < 200; ++i) {
        const std::div_t cell = std::div(i, 20);
        ids.push_back(stage.send({860 + 1.5 * cell.quot, 885 + 1.5 * cell.rem}, {900, 900}));
    }
    stage.tick = 1.0 / 20;
    stage.run(1);
    const std::uint64_t searches = stage.searches;
    EXPECT_LE(searches, 200U);
    stage.run(25);
    EXPECT_EQ(stage.searches, searches);
    EXPECT_EQ(stage.count(EventKind::arrived), 0U);
    ASSERT_TRUE(stage.mesh->remove_obstacle(gate));
    stage.run(0.25);
    EXPECT_TRUE(std::ranges::all_of(ids, [&](AgentId id) { return stage.state(id).is_reachable; }));
}

TEST(Repathing, AnEditFarFromItsRouteCostsNoSearch) {
    Stage stage(Level{{{{0, 0}, {512, 512}}}}, Space::flat, {.radius = 0.5, .tile = 16});
    const AgentId far = stage.send({300, 300}, {400, 330});
    const AgentId near = stage.send({90, 101}, {120, 101});
    stage.run(0.5);
    const ObstacleId box = *stage.mesh->add_obstacle({.position = {101, 101}, .size = {2, 2, 2}});
    stage.run(0.5);
    ASSERT_TRUE(stage.mesh->remove_obstacle(box));
    stage.run(0.5);
    EXPECT_EQ(stage.count(EventKind::path_changed, far), 1U);
    EXPECT_EQ(stage.count(EventKind::path_changed, near), 3U);
    EXPECT_EQ(stage.searches, 4U);
}

TEST_P(InEachSpace, AGoalThatIsSetBeforeThereIsGroundIsFollowedOnceThereIs) {
    Stage stage(GetParam());
    stage.mesh = NavMesh();
    const AgentId id = stage.send(stage.at(11, 11), stage.at(19, 19));
    stage.run(3);
    EXPECT_EQ(stage.state(id).position, stage.at(11, 11));
    EXPECT_EQ(stage.state(id).reason, TravelReason::no_map);
    EXPECT_EQ(stage.count(EventKind::stranded), 1U);
    stage.mesh = baked(scene_of({{{{10, 10}, {20, 20}}}}, GetParam()), half_metre);
    stage.crowd.step(*stage.mesh, 0);
    EXPECT_NEAR(stage.state(id).remaining_distance, 11.314, 0.001);
    EXPECT_LE(stage.run_until_arrived(id, 4.5), 4.5);
}

TEST_P(InEachSpace, ItWaitsForTilesThatAreNotLoaded) {
    Stage stage(Level{{{{0, 0}, {48, 8}}}}, GetParam(), {.radius = 0.5, .tile = 16});
    const NavMesh whole = *stage.mesh;
    edit_mesh(*stage.mesh, [](MeshEdit& edit) { edit.unload_tile({1, 0}); });
    const AgentId outside = stage.send(stage.at(10, 2), stage.at(40, 2));
    const AgentId inside = stage.send(stage.at(24, 6), stage.at(40, 6));
    stage.run(4);
    EXPECT_EQ(stage.state(outside).reason, TravelReason::not_loaded);
    EXPECT_EQ(stage.state(inside).reason, TravelReason::not_loaded);
    EXPECT_EQ(stage.state(inside).position, stage.at(24, 6));
    edit_mesh(*stage.mesh, [&](MeshEdit& edit) { edit.load_tiles(whole); });
    EXPECT_LE(stage.run_until_all_arrived(10), 10);
}

TEST(Repathing, ItGoesOnWhenTheMeshComesOrGoes) {
    Stage stage(wall_level);
    const NavMesh mesh = *std::exchange(stage.mesh, NavMesh());
    const AgentId id = stage.send({2, 2}, {18, 2});
    stage.run(0.5);
    stage.mesh.reset();
    stage.run(1);
    EXPECT_NEAR(stage.state(id).velocity.x, 3, 1e-9);
    stage.mesh = mesh;
    stage.run(1);
    EXPECT_GT(stage.place(id).y, 3);
    stage.mesh.reset();
    EXPECT_LE(stage.run_until_arrived(id, 4.5), 4.5);
}

TEST(Repathing, EachAgentHasItsOwnSizeAndCosts) {
    const std::array larger = {BodySize{.radius = 1.2}};
    Stage stage(gate_level, Space::flat, {.radius = 0.5, .more_sizes = larger});
    edit_mesh(*stage.mesh, [&](MeshEdit& edit) {
        edit.add_obstacle({.position = {10, 2}, .size = {2, 2, 2}, .paint = edit.define_area("mud")});
    });
    const auto route_length = [&](AgentDef def) {
        def.position = {2, 2};
        const AgentId id = stage.crowd.add(def);
        stage.crowd.set_destination(id, {.goal = {18, 2}});
        stage.crowd.step(*stage.mesh, 0);
        return stage.state(id).remaining_distance;
    };
    const std::array costs = {1.0, 10.0};
    EXPECT_NEAR(route_length({}), 16, 0.01);
    EXPECT_NEAR(route_length({.area_costs = costs}), 20.91, 0.21);
    EXPECT_GT(route_length({.radius = 0.6}), 21.5);
}

constexpr Vec3 rally = {180, 180};

/// A field of 192 x 192, of which a tenth is boxes.
NavMesh littered_field() {
    Random random(5);
    Level level = {{{{0, 0}, {192, 192}}}};
    for (int i = 0; i < 410; ++i) {
        const Vec3 corner = random.within({0, 0}, {174, 189});
        level.walls.push_back({corner, {corner.x + 3, corner.y + 3}});
    }
    return *Stage(level).mesh;
}

TEST(SearchBudget, AMassOrderKeepsToItAndStarvesNobody) {
    Stage stage(littered_field());
    stage.crowd.set_search_budget(5000);
    MeshQuery query;
    RandomState random = {1};
    std::vector<std::pair<AgentId, double>> shortest;
    for (int i = 0; i < 800; ++i) {
        const Vec3 start = *query.random_point(*stage.mesh, random, {.center = rally, .reachable = true});
        shortest.emplace_back(stage.send(start, rally), query.find_path(*stage.mesh, start, rally).length());
    }
    stage.tick = 0;
    stage.step();
    std::uint64_t pending = stage.crowd.stats().pending;
    EXPECT_GT(pending, 0U);
    std::uint64_t shared = stage.crowd.stats().shared_routes;
    for (int step = 0; step < 800 && pending > 0; ++step) {
        stage.step();
        ASSERT_LE(stage.crowd.stats().expansions, 5000U);
        ASSERT_LT(stage.crowd.stats().pending, std::exchange(pending, stage.crowd.stats().pending));
        shared += stage.crowd.stats().shared_routes;
    }
    EXPECT_EQ(stage.searches + shared, 800U);
    EXPECT_GT(shared, 0U);
    double ratios = 0;
    for (const auto& [id, length] : shortest) {
        EXPECT_LE(stage.state(id).remaining_distance, 1.25 * length);
        ratios += stage.state(id).remaining_distance / length;
    }
    EXPECT_LE(ratios / 800, 1.01);
}

TEST(SearchBudget, ASearchInSlicesFindsTheSameRouteEvenIfTheMeshKeepsChanging) {
    const NavMesh mesh = littered_field();
    const Path whole = MeshQuery().find_path(mesh, {1, 1}, rally, {.follow_ground = false});
    for (const std::uint64_t budget : {0, 1, 16, 17, 100}) {
        Stage stage(mesh);
        stage.crowd.set_search_budget(budget);
        stage.tick = 0;
        const AgentId id = stage.send({1, 1}, rally);
        const ObstacleId crate = *stage.mesh->add_obstacle({.position = {190, 2}});
        for (std::uint64_t step = 0; step <= whole.expansions() + 16 && stage.searches == 0; ++step) {
            if (budget == 100) {
                ASSERT_TRUE(stage.mesh->set_obstacle(crate, {.position = {190, 2.0 + step % 2}}));
            }
            stage.step();
            ASSERT_TRUE(budget == 0 ? stage.searches == 1 : stage.crowd.stats().expansions <= budget);
        }
        EXPECT_TRUE(std::ranges::equal(stage.crowd.route(id), whole.corners().subspan(1))) << budget;
    }
}

TEST(SearchBudget, FastPathsAreThoseOfTheFastSearch) {
    Stage stage(littered_field());
    const AgentId id = stage.send({1, 1}, rally, {.fast_paths = true});
    stage.crowd.step(*stage.mesh, 0);
    MeshQuery query;
    const Path fast = query.find_path(*stage.mesh, {1, 1}, rally, {.follow_ground = false, .fast = true});
    EXPECT_TRUE(std::ranges::equal(stage.crowd.route(id), fast.corners().subspan(1)));
    EXPECT_LT(stage.crowd.stats().expansions, query.find_path(*stage.mesh, {1, 1}, rally).expansions());
}

}  // namespace
}  // namespace byway::test
