// Side scenes, and tile maps that are seen from the side.
#include <byway/jump_simulation.hpp>

#include "import/tile_maps.hpp"

namespace byway::test {
namespace {

std::string side(const std::string& geometry, const std::string& more = "") {
    return std::string(R"({"byway": 1, "space": "side", "body": {"width": 0.6, "height": 1.6}, "geometry": [)")
        .append(geometry)
        .append("]")
        .append(more)
        .append("}");
}

JumpMap built(const Level& level, const JumpBody& body) {
    Result<JumpMap> map = level.make_jump_map();
    if (!map || !map->add_body(body)) {
        throw std::runtime_error("the jump map was not built");
    }
    return std::move(*map);
}

std::vector<Leg> legs_between(const JumpMap& map, Vec3 start, Vec3 goal) {
    const Path path = JumpQuery().find_path(map, start, goal);
    return path.status() == PathStatus::complete ? std::vector(path.legs().begin(), path.legs().end())
                                                 : std::vector<Leg>();
}

bool has_leg(const JumpMap& map, Vec3 start, Vec3 goal, Leg leg) {
    return std::ranges::count(legs_between(map, start, goal), leg) > 0;
}

JumpAgent first_agent_after(const std::string& scene) {
    const Level level = read("run.json", scene);
    Result<JumpSimulation> run = JumpSimulation::start(level, level.body().value_or(JumpBody()));
    while (run && run->steps() < run->planned_steps() && run->step()) {
    }
    JumpAgent agent = run ? run->agent(0).value_or(JumpAgent()) : JumpAgent();
    agent.name = {};
    return agent;
}

TEST(SideScene, EachShapeIsWhereItSays) {
    const Level level = read("shapes.json", side(R"({"box": [[0, -1], [4, 0]], "position": [0, 1]},
        {"polygon": [[10, 0], [14, 0], [14, 2]]}, {"circle": [20, 0, 2]}, {"line": [[30, 3], [34, 3]]})"));
    const JumpMap map = built(level, level.body().value_or(JumpBody()));
    const auto floor_at = [&](Vec3 point) { return map.nearest_point(point, 0.5).value_or(Vec3{0, 99}).y; };
    EXPECT_NEAR(floor_at({2, 1}), 1, 1e-3);
    // The box stands on its uphill corner.
    EXPECT_NEAR(floor_at({12, 1.15}), 1.15, 1e-3);
    EXPECT_NEAR(floor_at({20, 2}), 2, 1e-3);
    EXPECT_NEAR(floor_at({32, 3}), 3, 1e-3);
}

TEST(SideScene, ALinkCostsSecondsAndIsRidden) {
    const std::string scene = side(R"({"box": [[0, -1], [4, 0]]}, {"box": [[40, -1], [44, 0]]})",
                                   R"(, "links": [{"from": [2, 0], "to": [42, 0], "cost": 3}], "seconds": 4,
                                   "agents": [{"position": [2, 0], "goal": [42, 0]}])");
    const JumpMap map = built(read("lift.json", scene), {});
    EXPECT_NEAR(JumpQuery().find_path(map, {42, 0}, {2, 0}).cost(), 3, 1e-9);
    const JumpAgent agent = first_agent_after(scene);
    EXPECT_EQ(agent.travel, Travel::arrived);
    EXPECT_TRUE(is_near(agent.state.position, {42, 0}, 0.3));
}

TEST(SideScene, AnAgentGoesOnWhenTheScriptOpensADoor) {
    const auto after = [](const std::string& seconds) {
        return first_agent_after(side(R"({"box": [[0, -1], [20, 0]]})",
                                      R"(, "obstacles": [{"name": "door", "box": [[9, 0], [10, 6]]}],
            "agents": [{"position": [2, 0], "goal": [18, 0]}], "script": [{"at": 3, "remove": "door"}], "seconds": )" +
                                          seconds));
    };
    EXPECT_EQ(after("2.9").travel, Travel::unreachable);
    EXPECT_EQ(after("6").travel, Travel::arrived);
}

TEST(SideScene, KeysOfOtherScenesAreRefused) {
    const std::string ground = R"({"box": [[0, -1], [20, 0]]})";
    EXPECT_TRUE(says(error_of("a.json", side(ground, R"(, "areas": {"mud": 2})")), "means nothing in a side scene"));
    EXPECT_TRUE(says(error_of("a.json", side(ground, R"(, "agents": [{"position": [1, 0], "speed": 2}])")), "'speed'"));
    EXPECT_TRUE(says(error_of("a.json", side(R"({"box": [[0, 0], [1, 1]], "role": "wall"})")), "platform"));
    EXPECT_TRUE(says(error_of("a.json", replaced(side(ground), "width", "widht")), "did you mean 'width'"));
}

/// Six tiles by five: ground, a ladder in the first column, a shelf at its top, and spikes in the fifth.
std::string cliff() {
    const auto tiles = [](std::initializer_list<std::size_t> places) {
        Gids gids(30);
        for (const std::size_t place : places) {
            gids[place] = 1;
        }
        return gids;
    };
    return tmx(6, 5,
               tileset() + layer("Walls", tiles({24, 25, 26, 27, 28, 29})) + layer("Ladders", tiles({6, 12, 18})) +
                   layer("One-way", tiles({7, 8})) + layer("Spikes", tiles({22})));
}

constexpr JumpBody walker = {.width = 8, .height = 12, .run_speed = 60, .jump_speed = 0, .gravity = 400};

TEST(SideView, RolesAreGuessedFromNames) {
    const JumpMap map = built(read("cliff.tmx", cliff(), {.side_view = true}), walker);
    EXPECT_TRUE(map.def().y_down);
    EXPECT_TRUE(has_leg(map, {40, 64}, {32, 16}, Leg::climb));
    EXPECT_TRUE(has_leg(map, {32, 16}, {32, 64}, Leg::drop));
    EXPECT_TRUE(legs_between(map, {40, 64}, {90, 64}).empty());
}

TEST(SideView, RulesWinOverTheGuess) {
    const Rules rules = {{"Spikes", TileRole::ignored}, {"Ladders", TileRole::ignored}};
    const JumpMap map = built(read("cliff.tmx", cliff(), {.tile_rules = rules, .side_view = true}), walker);
    EXPECT_EQ(legs_between(map, {40, 64}, {90, 64}), std::vector{Leg::walk});
    EXPECT_TRUE(legs_between(map, {40, 64}, {32, 16}).empty());
}

TEST(SideView, InASceneTheMapsYIsTurnedUp) {
    write("cliff.tmx", cliff());
    const Level level = read("up.json", side(R"({"tile_map": "cliff.tmx", "scale": 0.0625, "position": [0, 4]})"));
    const JumpMap map = built(level, {.width = 0.5, .height = 0.75, .jump_speed = 0});
    EXPECT_EQ(level.tile_size(), 1);
    EXPECT_TRUE(has_leg(map, {2.5, 0}, {2, 3}, Leg::climb));
}

}  // namespace
}  // namespace byway::test
