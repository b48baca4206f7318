// A scene file's grid, its view, and its blocks of agents.
#include <byway/simulation.hpp>

#include "import/tile_maps.hpp"

namespace byway::test {
namespace {

std::string flat(const std::string& fields) { return R"({"byway": 1, "space": "2d", )" + fields + "}"; }

const std::string field = R"("grid": {"rows": ["..#~", "~..."], "weights": {"~": 3}})";

testing::AssertionResult refuses(const std::string& fields, std::string_view words) {
    return says(error_of("a.json", flat(fields)), words);
}

TEST(SceneGrid, RowsAreCellsAndAMesh) {
    Level level = read("a.json", flat(field));
    EXPECT_EQ(level.kind(), MapKind::grid);
    EXPECT_TRUE(level.is_y_down());
    EXPECT_EQ(picture(level), "..#3/3...");
    EXPECT_EQ(grid_of(level).position({3, 1}), (Vec3{3.5, 1.5}));
    EXPECT_EQ(level.bake()->info().walkable_area, 7);
    EXPECT_EQ(read("a.json", flat(field + R"(, "bake": {"as": "mesh"})")).kind(), MapKind::mesh);
    EXPECT_EQ(grid_of(read("a.json", flat(R"("grid": {"rows": [".#"]})"))).hash(),
              grid_of(read("a.map", "height 1\nwidth 2\nmap\n.@\n")).hash());
}

TEST(SceneGrid, PlainRowsGiveTheMeshOfAMap) {
    // 49 times a 49th is not 1.
    const std::string row(49, '.');
    EXPECT_EQ(read("a.json", flat(R"("grid": {"rows": [")" + row + "\"]}")).bake()->hash(),
              read("a.map", "height 1\nwidth 49\nmap\n" + row).bake()->hash());
}

TEST(SceneGrid, TheFirstCellOfAnyShapeHasItsCornerAtZero) {
    for (const std::string shape : {"square", "isometric_right", "isometric_down", "hex_axial", "hex_odd_rows",
                                    "hex_even_rows", "hex_odd_columns", "hex_even_columns"}) {
        const Level level =
            read("a.json", flat(R"("grid": {"rows": ["."], "cell_width": 3, "shape": ")" + shape + "\"}"));
        EXPECT_TRUE(is_near(level.scene().bounds().min, {0, 0})) << shape;
    }
}

TEST(SceneGrid, ALoneTileMapGivesItsGrid) {
    const Level map = read("a.tmx", tmx(3, 1, tileset() + layer("walls", {0, 1, 0})));
    const std::string fields = R"("bake": {"as": "grid"}, "geometry": [{"tile_map": "a.tmx"}])";
    const Level scene = read("a.json", flat(fields));
    EXPECT_EQ(scene.kind(), MapKind::grid);
    EXPECT_FALSE(scene.is_tile_map());
    EXPECT_EQ(grid_of(scene).hash(), grid_of(map).hash());
    EXPECT_TRUE(grid_of(read("a.json", flat(fields + R"(, "grid": {"wrap": "x"})"))).def().wrap_x);
    EXPECT_TRUE(refuses(replaced(fields, "}]", R"(, "yaw": 5}])"), "bake.as: 'grid' needs"));
}

TEST(SceneGrid, MistakesAreNamed) {
    EXPECT_TRUE(refuses(replaced(field, "~...", "~.."), "grid.rows[1]: has 3 cells"));
    EXPECT_TRUE(refuses(replaced(field, "~...", "~.x."), "grid.rows[1]: 'x' in column 2"));
    EXPECT_TRUE(refuses(replaced(field, ": 3", ": 0"), "must be above 0"));
    EXPECT_TRUE(refuses(replaced(field, R"("~":)", R"("#":)"), "grid.weights: '#'"));
    EXPECT_TRUE(refuses(R"("grid": {"rows": []})", "at least one row"));
    EXPECT_TRUE(refuses(R"("grid": {"rows": ["."], "wrap": "x"})", "grid: "));
    EXPECT_TRUE(refuses(R"("grid": {"rows": ["."], "shape": "hex_axial", "metric": "octile"})", "grid.metric"));
    EXPECT_TRUE(refuses(field + R"(, "view": {"from": [0.5, 0], "to": [1, 1]})", "view.from: on a grid"));
    EXPECT_TRUE(refuses(field + R"(, "view": {"from": [0, 0]})", "'to' is missing"));
    EXPECT_TRUE(refuses(field + R"(, "view": {"titel": ""})", "did you mean 'title'"));
}

TEST(SceneView, HasTextAndARoute) {
    const std::string fields = R"("graph": {"points": [{"id": 7, "position": [1, 2]}]},
                                  "view": {"title": "A", "note": "B", "from": 7, "to": [3, 4]})";
    const Level level = read("a.json", flat(fields), {.scale = 2});
    EXPECT_FALSE(level.is_y_down());
    EXPECT_EQ(level.view().title, "A");
    EXPECT_EQ(level.view().note, "B");
    EXPECT_EQ(level.view().from.value().id, 7);
    EXPECT_EQ(level.view().to.value().point, (Vec3{6, 8}));
    EXPECT_TRUE(refuses(replaced(fields, R"("from": 7)", R"("from": 8)"), "view.from: the graph has no point 8"));
}

std::uint64_t hash_after_a_second(Level level) {
    Simulation run = *Simulation::start(level, *level.bake());
    while (run.steps() < 60 && run.step()) {
    }
    return run.hash();
}

TEST(SceneBlocks, AreTheirAgentsWrittenOut) {
    const auto scene = [](const std::string& agents) {
        return R"({"byway": 1, "space": "3d", "geometry": [{"box": [[0, -1, 0], [20, 0, 20]]}], "agents": [)" + agents +
               R"(, {"name": "last", "position": [9, 0, 9]}], "script": [{"at": 0, "agent": "last", "follow": 3}]})";
    };
    const std::string block =
        R"({"position": [1, 0, 1], "goal": [11, 0, 1], "block": {"columns": 2, "rows": 2, "spacing": 2}})";
    const std::string written =
        R"({"position": [1, 0, 1], "goal": [11, 0, 1]}, {"position": [3, 0, 1], "goal": [13, 0, 1]},
                                   {"position": [1, 0, 3], "goal": [11, 0, 3]}, {"position": [3, 0, 3], "goal": [13, 0, 3]})";
    EXPECT_EQ(hash_after_a_second(read("a.json", scene(block))), hash_after_a_second(read("a.json", scene(written))));
    Level level = read("a.json", scene(replaced(block, "2}", R"(2, "same_goal": true})")));
    const Simulation run = *Simulation::start(level, *level.bake());
    EXPECT_EQ(run.crowd().destination(run.agent(3)).value().goal, (Vec3{11, 0, 1}));
    EXPECT_EQ(level.agent_entry(3), 0);
    EXPECT_EQ(level.agent_entry(4), 1);
    EXPECT_FALSE(level.agent_entry(5));
    EXPECT_TRUE(says(error_of("a.json", scene(replaced(block, "2,", "0,"))), "agents[0].block: needs at least 1"));
    EXPECT_TRUE(says(error_of("a.json", scene(replaced(block, "2,", "4000000000,"))), "more than 1000000 agents"));
    EXPECT_TRUE(says(error_of("a.json", scene(replaced(block, R"("goal": [11, 0, 1])", R"("follow": 2)"))), "its own"));
}

}  // namespace
}  // namespace byway::test
