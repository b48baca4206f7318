// What a crowd does with calls and agents that it cannot use.
#include <gmock/gmock.h>

#include "crowd/stage.hpp"

namespace byway::test {
namespace {

struct BadCall {
    /// The error has these words in it.
    std::string words;
    std::function<bool(Crowd&)> call;
};

/// Two that are about to meet.
Stage meeting(Space space = Space::flat) {
    Stage stage(wall_level, space);
    stage.send(stage.at(2, 2), stage.at(18, 2));
    stage.send(stage.at(18, 2), stage.at(2, 2));
    stage.run(2.5);
    return stage;
}

void expect_refused(const Stage& start, const std::vector<BadCall>& calls, TravelReason reason) {
    Stage plain = start;
    plain.run(0.5);
    for (const auto& [words, call] : calls) {
        SCOPED_TRACE(words);
        Stage stage = start;
        EXPECT_EQ(stage.crowd.error(), "");
        EXPECT_FALSE(call(stage.crowd));
        EXPECT_THAT(std::string(stage.crowd.error()), testing::HasSubstr(words));
        EXPECT_EQ(stage.crowd.hash(), start.crowd.hash());
        stage.run(0.5);
        ASSERT_EQ(stage.count(EventKind::refused), 1U);
        EXPECT_EQ(stage.events(EventKind::refused)[0].reason, reason);
        EXPECT_EQ(stage.crowd.hash(), plain.crowd.hash());
    }
}

TEST(BadInput, AStaleIdIsRefusedAndReadsAsNothing) {
    Stage stage = meeting();
    const AgentId stale = stage.add({2, 8});
    const CrowdObstacleId gone = stage.crowd.add_obstacle({});
    stage.crowd.remove(stale);
    stage.crowd.remove_obstacle(gone);
    stage.add({2, 8});
    stage.crowd.add_obstacle({});
    const Path path = MeshQuery().find_path(*stage.mesh, {2, 2}, {5, 5});
    for (const AgentId id : {stale, AgentId{}, AgentId{4000, 1}}) {
        const std::string words = "no such agent";
        expect_refused(stage,
                       {{words, [&](Crowd& crowd) { return crowd.remove(id); }},
                        {words, [&](Crowd& crowd) { return crowd.set(id, {}); }},
                        {words, [&](Crowd& crowd) { return crowd.set_speed(id, 1); }},
                        {words, [&](Crowd& crowd) { return crowd.set_throttle(id, 1); }},
                        {words, [&](Crowd& crowd) { return crowd.set_excluded_areas(id, 1); }},
                        {words, [&](Crowd& crowd) { return crowd.set_drive(id, Drive::game); }},
                        {words, [&](Crowd& crowd) { return crowd.set_destination(id, {}); }},
                        {words, [&](Crowd& crowd) { return crowd.clear_destination(id); }},
                        {words, [&](Crowd& crowd) { return crowd.set_path(id, path); }},
                        {words, [&](Crowd& crowd) { return crowd.set_wanted_velocity(id, Vec3{}); }},
                        {words, [&](Crowd& crowd) { return crowd.stop(id); }},
                        {words, [&](Crowd& crowd) { return crowd.resume(id); }},
                        {words, [&](Crowd& crowd) { return crowd.set_body(id, {}); }},
                        {words, [&](Crowd& crowd) { return crowd.warp(id, {}); }},
                        {words, [&](Crowd& crowd) { return crowd.finish_link(id); }},
                        {"no such obstacle", [&](Crowd& crowd) { return crowd.set_obstacle(gone, {}); }},
                        {"no such obstacle", [&](Crowd& crowd) { return crowd.remove_obstacle(gone); }}},
                       TravelReason::stale_id);
        const Crowd& crowd = stage.crowd;
        EXPECT_FALSE(crowd.contains(id) || crowd.state(id) || crowd.def(id) || crowd.destination(id) ||
                     crowd.position(id));
        EXPECT_TRUE(crowd.travel(id) == Travel::idle && crowd.route(id).empty());
    }
}

TEST(BadInput, ANumberThatCannotBeUsedIsNamedAndChangesNothing) {
    Stage stage = meeting();
    const AgentId id = ids_of(stage.crowd)[0];
    const CrowdObstacleId crate = stage.crowd.add_obstacle({});
    const auto with = [&](const AgentDef& def) {
        return [id, def](Crowd& crowd) { return Crowd(crowd).add(def) || crowd.set(id, def); };
    };
    for (const double bad : {not_a_number, endless, -1e300}) {
        const Vec3 point = {1, bad, 1};
        const std::array costs = {1.0, bad};
        expect_refused(
            stage,
            {{"position", [&](Crowd& crowd) { return static_cast<bool>(crowd.add({.position = point})); }},
             {"facing", with({.facing = point})},
             {"radius", with({.radius = bad})},
             {"acceleration", with({.acceleration = bad})},
             {"height", with({.height = bad})},
             {"base_offset", with({.base_offset = bad})},
             {"turn_rate", with({.turn_rate = bad})},
             {"priority", with({.priority = bad})},
             {"avoidance.radius", with({.avoidance = {.radius = bad}})},
             {"avoidance.range", with({.avoidance = {.range = bad}})},
             {"agent_horizon", with({.avoidance = {.agent_horizon = bad}})},
             {"obstacle_horizon", with({.avoidance = {.obstacle_horizon = bad}})},
             {"top_speed", with({.avoidance = {.top_speed = bad}})},
             {"area costs", with({.area_costs = costs})},
             {"waypoint_tolerance", with({.waypoint_tolerance = bad})},
             {"repath_distance", with({.repath_distance = bad})},
             {"least_repath_interval", with({.least_repath_interval = bad})},
             {"repath_interval", with({.repath_interval = bad})},
             {"patience", with({.patience = bad})},
             {"speed", [&](Crowd& crowd) { return crowd.set_speed(id, bad); }},
             {"throttle", [&](Crowd& crowd) { return crowd.set_throttle(id, bad); }},
             {"goal", [&](Crowd& crowd) { return crowd.set_destination(id, {.goal = point}); }},
             {"within", [&](Crowd& crowd) { return crowd.set_destination(id, {.within = bad}); }},
             {"velocity", [&](Crowd& crowd) { return crowd.set_wanted_velocity(id, point); }},
             {"velocity", [&](Crowd& crowd) { return crowd.set_body(id, {}, point); }},
             {"position", [&](Crowd& crowd) { return crowd.set_body(id, point); }},
             {"position", [&](Crowd& crowd) { return crowd.warp(id, point); }},
             {"gravity", [&](Crowd& crowd) { return crowd.set_gravity(bad); }},
             {"position", [&](Crowd& crowd) { return static_cast<bool>(crowd.add_obstacle({.position = point})); }},
             {"size", [&](Crowd& crowd) { return crowd.set_obstacle(crate, {.size = point}); }}},
            TravelReason::bad_input);
    }
    expect_refused(
        stage,
        {{"radius", with({.radius = 0})},
         {"throttle", with({.throttle = 1.5})},
         {"neighbors", with({.avoidance = {.neighbors = 33}})},
         {"own target", [&](Crowd& crowd) { return crowd.set_destination(id, {.target = id}); }},
         {"no corners", [&](Crowd& crowd) { return crowd.set_path(id, {}); }},
         {"not on a link", [&](Crowd& crowd) { return crowd.finish_link(id); }},
         {"shape is box", [&](Crowd& crowd) { return crowd.set_obstacle(crate, {.radius = 3}); }},
         {"polygon", [&](Crowd& crowd) { return crowd.set_obstacle(crate, {.shape = ObstacleShape::polygon}); }}},
        TravelReason::bad_input);
}

TEST(BadInput, AStepThatIsNegativeHugeOrNotANumberMovesNobody) {
    Stage stage = meeting();
    const std::uint64_t hash = stage.crowd.hash();
    for (const double seconds : {-0.01, 1.01, 1e300, endless, not_a_number}) {
        EXPECT_FALSE(stage.crowd.step(*stage.mesh, seconds));
        EXPECT_THAT(std::string(stage.crowd.error()), testing::HasSubstr("from 0 to 1 seconds"));
        ASSERT_EQ(stage.crowd.events().size(), 1U);
        EXPECT_EQ(stage.crowd.events()[0].reason, TravelReason::bad_input);
        EXPECT_EQ(stage.crowd.hash(), hash);
    }
}

TEST_P(InEachSpace, AnAgentThatCannotBePlacedSaysWhyAndDisturbsNobody) {
    Stage plain = meeting(GetParam());
    Stage stage = plain;
    const AgentId lost = stage.send(stage.at(500, 500), stage.at(2, 2));
    const AgentId giant = stage.crowd.add({.position = stage.at(-20, 5), .radius = 4});
    stage.crowd.set_destination(giant, {.goal = stage.at(2, 2)});
    const AgentId astray = stage.send(stage.at(19, 9), stage.at(1e12, 9));
    stage.run(6, [&] {
        plain.step();
        for (const AgentId id : ids_of(plain.crowd)) {
            ASSERT_EQ(stage.place(id), plain.place(id));
        }
    });
    for (const auto& [id, reason] : {std::pair{lost, TravelReason::off_map}, {giant, TravelReason::too_large}}) {
        ASSERT_EQ(stage.count(EventKind::stranded, id), 1U);
        EXPECT_EQ(stage.events(EventKind::stranded, id)[0].reason, reason);
        EXPECT_EQ(stage.state(id).reason, reason);
        EXPECT_FALSE(stage.state(id).is_pending);
    }
    EXPECT_EQ(stage.state(astray).reason, TravelReason::goal_off_map);

    stage.crowd.warp(giant, stage.at(5, 8));
    stage.change(giant, [](AgentDef& def) { def.radius = 0.5; });
    EXPECT_LE(stage.run_until_arrived(giant, 5), 5);
}

TEST(BadInput, ACrowdThatHasBeenMovedFromIsEmptyAndCanBeUsed) {
    Stage stage = meeting();
    const Crowd taken = std::move(stage.crowd);
    EXPECT_EQ(taken.agents(), 2U);
    EXPECT_EQ(stage.crowd.agents(), 0U);
    EXPECT_EQ(saved(stage.crowd), saved(Crowd()));
    EXPECT_LE(stage.run_until_arrived(stage.send({2, 2}, {5, 2}), 2), 2);
}

}  // namespace
}  // namespace byway::test
