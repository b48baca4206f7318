// What an editor does: it reads a scene again, bakes it again, and lets its run go on.
#include <byway/jump_simulation.hpp>
#include <byway/simulation.hpp>
#include <set>

#include "import/support.hpp"

namespace byway::test {
namespace {

struct Baked {
    std::uint64_t hash = 0;
    std::size_t tiles = 0;
};

Baked bake_with(Level& level, Baker& baker) {
    Baked baked;
    const auto count = [](std::size_t /*done*/, std::size_t total, void* user) {
        *static_cast<std::size_t*>(user) = total;
        return true;
    };
    const NavMesh mesh = *level.bake(level.settings(), {.progress = count, .user = &baked.tiles}, baker);
    EXPECT_EQ(mesh.missing_landmarks(), 0);
    baked.hash = mesh.hash();
    return baked;
}

std::string post(int x, int y, bool is_flat, const char* rest) {
    const std::string up = is_flat ? "" : "0, ";
    return R"(, {"box": [[0, )" + up + "0], [2, " + (is_flat ? "" : "2, ") + R"(2]], "position": [)" + text_of(x) +
           ", " + up + text_of(y) + "]" + rest + "}";
}

std::string field(const Names& posts, bool is_flat) {
    std::string text =
        R"({"byway": 1, "areas": {"mud": 2, "ice": 3}, "bake": {"radius": 0.4, "cell": 0.25, "tile": 8}, )";
    text += is_flat ? R"("space": "2d", "obstacles": [{"circle": [9, 9, 1]}], "geometry": [{"box": [[0, 0], [64, 64]]})"
                    : R"("space": "3d", "geometry": [{"model": "field.obj"})";
    for (const std::string& entry : posts) {
        text += entry;
    }
    return text + "]}";
}

TEST(Editing, ABakerBakesOnlyWhatChangedAndGivesTheFreshHash) {
    write("field.obj", "v 0 0 0\nv 0 0 64\nv 64 0 64\nv 64 0 0\nf 1 2 3 4\n");
    constexpr std::array roles = {R"(, "role": "wall")", R"(, "role": "paint", "area": "mud")",
                                  R"(, "role": "paint", "area": "ice")"};
    for (const bool is_flat : {false, true}) {
        Dice dice(2);
        const auto any_post = [&] {
            const auto x = static_cast<int>(dice.below(12));
            const auto y = static_cast<int>(dice.below(12));
            return post(x, y, is_flat, roles.at(dice.below(3)));
        };
        Names posts(30);
        std::ranges::generate(posts, any_post);
        Baker baker;
        for (int edit = 0; edit < 25; ++edit) {
            Level level = read("a.json", field(posts, is_flat));
            const Baked baked = bake_with(level, baker);
            ASSERT_EQ(baked.hash, level.bake()->hash()) << edit;
            EXPECT_EQ(baked.tiles > 16, edit == 0) << baked.tiles;
            const auto one = posts.begin() + static_cast<std::ptrdiff_t>(dice.below(posts.size()));
            switch (edit % 4) {
                case 0:
                    *one = any_post();
                    break;
                case 1:
                    posts.erase(one);
                    break;
                case 2:
                    posts.insert(one, any_post());
                    break;
                default:
                    std::swap(*one, posts.front());
            }
        }
    }
}

TEST(Editing, AFlatLevelThatGrowsGetsTheTileOfAFreshBake) {
    Baker baker;
    for (const char* side : {"10", "100000", "20"}) {
        Level level =
            read("a.json", R"({"byway": 1, "space": "2d", "bake": {"cell": 0.5}, "geometry": [{"box": [[0, 0], [9, )" +
                               std::string(side) + "]]}]}");
        EXPECT_EQ(bake_with(level, baker).hash, level.bake()->hash());
    }
}

const std::string room =
    R"({"byway": 1, "space": "2d", "bake": {"radius": 0.5}, "geometry": [{"box": [[0, 0], [20, 10]]}],
    "obstacles": [{"name": "crate", "box": [[8, 4], [9, 5]]}],
    "agents": [{"position": [1, 1], "goal": [19, 1], "speed": 2}, {"position": [1, 5], "follow": 0},
               {"position": [5, 8], "wander": 3}],
    "script": [{"at": 0.2, "add": {"name": "door", "box": [[14, 0], [15, 3]]}}, {"at": 0.5, "remove": "crate"},
               {"at": 1, "move": "door", "by": [1, 0]}, {"at": 0.3, "agent": 1, "within": 3}]})";

const std::string ledge = R"({"byway": 1, "space": "side", "body": {},
    "geometry": [{"box": [[0, -1], [30, 0]]}, {"box": [[8, 0], [10, 1.5]]}],
    "agents": [{"position": [1, 0], "goal": [28, 0]}, {"position": [3, 0], "follow": 0}],
    "script": [{"at": 0.2, "add": {"name": "door", "box": [[20, 0], [21, 1]]}}, {"at": 2, "remove": "door"}]})";

JumpMap map_of(const Level& level) {
    JumpMap map = *level.make_jump_map();
    EXPECT_TRUE(map.add_body(level.body().value()));
    return map;
}

Simulation start(const std::string& text) {
    Level level = read("a.json", text);
    return *Simulation::start(level, *level.bake());
}

JumpSimulation start_side(const std::string& text) {
    const Level level = read("a.json", text);
    return *JumpSimulation::start(level, map_of(level));
}

Result<> change(Simulation& run, const std::string& text) {
    Level level = read("a.json", text);
    return run.change(level, *level.bake());
}

Result<> change(JumpSimulation& run, const std::string& text) {
    const Level level = read("a.json", text);
    return run.change(level, map_of(level));
}

template <typename Run>
Run after(Run run, int steps) {
    for (int i = 0; i < steps; ++i) {
        EXPECT_TRUE(run.step());
    }
    return run;
}

Vec3 position(const Simulation& run, std::size_t agent) { return run.crowd().position(run.agent(agent)).value(); }

template <typename Run>
void expect_no_effect_of_copies_and_idle_changes(const Run& first, const std::string& text) {
    Run run = first;
    for (int steps = 12; steps <= 240; steps += 12) {
        const std::uint64_t wanted = after(first, steps).hash();
        run = after(run, 12);
        ASSERT_EQ(run.hash(), wanted) << steps << text;
        ASSERT_TRUE(change(run, text));
        ASSERT_EQ(run.hash(), wanted) << steps << text;
    }
}

TEST(Editing, CopiesAndChangesToTheSameLevelGoOnExactly) {
    expect_no_effect_of_copies_and_idle_changes(start(room), room);
    expect_no_effect_of_copies_and_idle_changes(start_side(ledge), ledge);
    const Level level = read("a.json", ledge);
    EXPECT_EQ(after(start_side(ledge), 99).hash(), after(*JumpSimulation::start(level, JumpBody()), 99).hash());
    EXPECT_TRUE(says(JumpSimulation::start(level, *level.make_jump_map()).error().message(), "has no body"));
}

TEST(Editing, AgentsKeepTheirBodiesUnlessTheirEntryMoves) {
    Simulation run = after(start(room), 60);
    const Vec3 follower = position(run, 1);
    ASSERT_TRUE(change(run, replaced(replaced(room, "[1, 1]", "[18, 8]"), R"("wander": 3})",
                                     R"("wander": 3}, {"position": [3, 3]})")));
    EXPECT_EQ(run.steps(), 60);
    EXPECT_EQ(position(run, 0), (Vec3{18, 8}));
    EXPECT_EQ(position(run, 1), follower);
    EXPECT_EQ(position(run, 3), (Vec3{3, 3}));
    EXPECT_EQ(run.crowd().destination(run.agent(1)), (Destination{position(run, 0), run.agent(0), 3}));
    ASSERT_TRUE(change(run, room));
    EXPECT_EQ(run.crowd().agents(), 3);
}

TEST(Editing, PastEntriesAreInForceAndLaterOnesStayDue) {
    Simulation run = after(start(room), 45);
    const std::string edited = replaced(replaced(room, "[14, 0]", "[13, 0]"), R"("agent": 1, "within": 3)",
                                        R"("agent": 0, "goal": [2, 9], "speed": 5)");
    ASSERT_TRUE(change(run, edited));
    EXPECT_EQ(run.map_changes(), 2);
    EXPECT_EQ(run.mesh().hash(), after(start(edited), 45).mesh().hash());
    EXPECT_EQ(run.crowd().def(run.agent(0)).value().speed, 5);
    EXPECT_FALSE(run.crowd().destination(run.agent(1)).value().within);
    run = after(run, 400);
    EXPECT_EQ(run.map_changes(), 3);
    EXPECT_TRUE(is_near(position(run, 0), {2, 9}, 1.5));
}

TEST(Editing, ARefusedChangeChangesNothing) {
    Simulation run = after(start(room), 45);
    const std::uint64_t before = run.hash();
    EXPECT_TRUE(says(change(run, replaced(room, R"("radius": 0.5)", "")).error().message(), "agents[0]: its radius"));
    EXPECT_EQ(run.hash(), before);
    JumpSimulation side = after(start_side(ledge), 45);
    const std::uint64_t side_before = side.hash();
    EXPECT_TRUE(says(change(side, replaced(ledge, "[3, 0]", "[9, 0]")).error().message(), "inside a solid"));
    EXPECT_EQ(side.hash(), side_before);
}

TEST(Editing, JumpersGoOnInAChangedLevel) {
    JumpSimulation run = after(start_side(ledge), 70);
    const JumpState state = run.agent(0).value().state;
    ASSERT_TRUE(change(
        run, replaced(replaced(ledge, "[28, 0]", "[25, 1]"), "1.5]]}", R"(1.5]]}, {"box": [[24, 0], [26, 1]]})")));
    EXPECT_EQ(run.agent(0).value().state, state);
    EXPECT_EQ(run.map_changes(), 1);
    run = after(run, 400);
    EXPECT_EQ(run.agent(0).value().travel, Travel::arrived);
    EXPECT_TRUE(is_near(run.agent(0).value().state.position, {25, 1}, 0.5));
}

struct Tags : Canvas {
    void point(Vec3 /*at*/, DrawTag tag) override { seen.emplace(tag.kind, tag.owner); }
    void line(Vec3 /*from*/, Vec3 /*to*/, DrawTag tag) override { seen.emplace(tag.kind, tag.owner); }
    std::set<std::pair<DrawKind, std::uint64_t>> seen;
};

TEST(Editing, RunsDrawWhereEachAgentIsGoing) {
    std::array<Tags, 2> drawn;
    after(start(room), 5).draw(drawn[0]);
    after(start_side(ledge), 5).draw(drawn[1]);
    for (const Tags& tags : drawn) {
        for (const DrawKind kind : {DrawKind::route, DrawKind::steering_target, DrawKind::destination}) {
            EXPECT_TRUE(tags.seen.contains({kind, 0}) && tags.seen.contains({kind, 1}));
        }
        EXPECT_FALSE(tags.seen.contains({DrawKind::agent, 0}));
    }
}

}  // namespace
}  // namespace byway::test
