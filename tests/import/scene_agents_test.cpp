// Reading the agents, the script and the clock of a scene file.
#include "import/support.hpp"

namespace byway::test {
namespace {

/// `fields` are further members.
std::string room(const std::string& fields) {
    return R"({"byway": 1, "space": "2d", "bake": {"radius": 0.5}, "areas": {"mud": 3},
               "geometry": [{"box": [[0, 0], [20, 10]]}], )" +
           fields + "}";
}

/// `fields` are further members of one agent.
std::string with_agent(const std::string& fields) {
    return room(R"("agents": [{"position": [2, 2], )" + fields + "}]");
}

std::string with_script(const std::string& entries) {
    return room(R"("agents": [{"name": "guard", "position": [2, 2]}],
                   "obstacles": [{"name": "crate", "box": [[5, 5], [6, 6]]}], "script": [)" +
                entries + "]");
}

testing::AssertionResult is_invalid(const std::string& text, std::string_view words) {
    return is_refused("a.json", text, ErrorCode::invalid_argument, words);
}

TEST(ImportAgents, AWrongAgentIsRefusedByPlace) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"("sped": 3)", "agents[0]: unknown key 'sped'; did you mean 'speed'?"},
        {R"("radius": 0)", "agents[0].radius: must be above 0"},
        {R"("speed": "3")", "agents[0].speed: expected a number"},
        {R"("within": -1)", "agents[0].within: must not be negative"},
        {R"("height": 2)", "agents[0].height: a body in a 2D scene has no height"},
        {R"("goal": [1, 2, 3])", "agents[0].goal: expected a list of 2 numbers"},
        {R"("goal": [1, 2], "wander": 3)", "has both 'goal' and 'wander'"},
        {R"("follow": 0)", "agents[0].follow: an agent cannot follow itself"},
        {R"("follow": 1)", "agents[0].follow: there is no agent 1"},
        {R"("name": "guard", "follow": "gaurd")", "did you mean 'guard'?"},
        {R"("patrol": [[1, 1]])", "agents[0].patrol: needs at least 2 points"},
        {R"("wander": true)", "agents[0].wander: expected a radius"},
        {R"("wander": {"radius": 2, "centre": [1, 1]})", "did you mean 'center'?"},
        {R"("exclude": ["mdu"])", "agents[0].exclude[0]: 'mdu' is not in 'areas'; did you mean 'mud'?"},
        {R"("costs": {"mud": 0})", "agents[0].costs.mud: must be above 0"},
        {R"("turning": "lead")", "did you mean 'leads'?"},
        {R"("name": "a"}, {"name": "a", "position": [4, 4])", "agents[1].name: 'a' is already the name of agents[0]"},
        {R"("name": "a"}, {"name": "b")", "agents[1]: the key 'position' is missing"}};
    for (const auto& [fields, words] : cases) {
        EXPECT_TRUE(is_invalid(with_agent(fields), words));
    }
}

TEST(ImportAgents, AWrongScriptIsRefusedByPlace) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"({"remove": "crate"})", "script[0]: the key 'at' is missing"},
        {R"({"at": -1, "remove": "crate"})", "script[0].at: must not be negative"},
        {R"({"at": 1})", "needs one of: add, remove, move, agent"},
        {R"({"at": 1, "remov": "crate"})", "did you mean 'remove'?"},
        {R"({"at": 1, "remove": "crat"})", "script[0].remove: at this time there is no obstacle named 'crat'; did"},
        {R"({"at": 2, "move": "crate", "yaw": 5}, {"at": 1, "remove": "crate"})", "script[0].move: at this time"},
        {R"({"at": 1, "add": {"name": "crate", "circle": [1, 1, 1]}})", "already is an obstacle named 'crate'"},
        {R"({"at": 1, "add": {"name": "door"}})", "script[0].add: needs a shape"},
        {R"({"at": 1, "move": "crate"})", "'move' needs one of: to, by, yaw"},
        {R"({"at": 1, "move": "crate", "to": [1, 1], "by": [1, 1]})", "has both 'to' and 'by'"},
        {R"({"at": 1, "remove": "crate", "goal": [1, 1]})", "'goal' goes with 'agent', not with 'remove'"},
        {R"({"at": 1, "agent": 0, "remove": "crate"})", "has both 'remove' and 'agent'"},
        {R"({"at": 1, "agent": "guard"})", "'agent' needs one of: goal,"},
        {R"({"at": 1, "agent": 1, "goal": [1, 1]})", "script[0].agent: there is no agent 1"}};
    for (const auto& [entries, words] : cases) {
        EXPECT_TRUE(is_invalid(with_script(entries), words));
    }
    const std::string twins = replaced(with_script(R"({"at": 1, "remove": "crate"})"), R"("obstacles": [)",
                                       R"("obstacles": [{"name": "crate", "circle": [9, 9, 1]}, )");
    EXPECT_TRUE(is_invalid(twins, "2 obstacles are named 'crate'"));
}

TEST(ImportAgents, TheClockHasLimits) {
    EXPECT_TRUE(is_invalid(room(R"("rate": 0.5)"), "rate: must be from 1 to 10000"));
    EXPECT_TRUE(is_invalid(room(R"("seconds": -1)"), "seconds: must not be negative"));
    EXPECT_TRUE(is_refused("a.json", room(R"("seconds": 1e300)"), ErrorCode::too_large, "100000000 steps"));
}

TEST(ImportAgents, EachBodyIsBakedAsASize) {
    const NavMesh mesh = *read("a.json", R"({"byway": 1, "space": "3d", "sizes": [{"radius": 0.9, "height": 2.6}],
        "geometry": [{"box": [[0, -1, 0], [20, 0, 20]]}],
        "agents": [{"position": [2, 0, 2], "radius": 1.5, "height": 0.3}, {"position": [6, 0, 2], "radius": 1.5},
                   {"position": [2, 0, 6], "radius": 0.9}, {"position": [6, 0, 6]}, {"position": [9, 0, 9], "radius": 1.5}]})")
                              .bake();
    ASSERT_EQ(mesh.size_count(), 4);
    EXPECT_EQ(mesh.size(0), BodySize());
    EXPECT_EQ(mesh.size(1), (BodySize{0.9, 2.6}));
    EXPECT_EQ(mesh.size(2), (BodySize{1.5, 1.8}));
    EXPECT_EQ(mesh.size(3), (BodySize{1.5, 0.3, 0.15}));
    EXPECT_EQ(mesh.settings().max_radius, 3);
}

TEST(ImportAgents, ABodyThatCannotBeBakedIsNamed) {
    Level wide = read("a.json", with_agent(R"("name": "ogre", "radius": 2)"));
    EXPECT_TRUE(
        says(wide.bake({.max_radius = 1}).error().message(), "agents[0] ('ogre'): its radius is 2, but max_radius"));
    std::string agents = R"("radius": 0.5)";
    for (int i = 1; i <= 64; ++i) {
        agents += R"(}, {"position": [2, 2], "radius": )" + text_of(0.5 + i / 128.0);
    }
    EXPECT_TRUE(
        says(read("a.json", with_agent(agents)).bake().error().message(), "agents[64]: it needs one more size"));
}

}  // namespace
}  // namespace byway::test
