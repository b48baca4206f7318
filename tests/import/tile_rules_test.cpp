// Rules and the guess, tile maps and graphs in scene files, and maps that other people made.
#include <cstdlib>

#include "import/tile_maps.hpp"

namespace byway::test {
namespace {

std::string kinds() {
    return tileset(R"(<tile id="1" type="mud"/><tile id="2" class="water"><properties>
    <property name="deep" type="bool" value="true"/><property name="biome" value="Lake"/></properties></tile>)");
}
std::string fields() { return tmx(4, 1, kinds() + layer("Ground", {1, 2, 3, 0}) + layer("Props", {4, 0, 0, 0})); }

std::string picked(const Rules& rules) { return picture(read("a.tmx", fields(), {.tile_rules = rules})); }

std::string guessed(const std::string& body) { return picture(read("a.tmx", tmx(2, 1, body))); }

std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name=\"" + name + "\" value=\"" + value + "\"/></properties>";
}

std::string scene(const std::string& members, const std::string& space = "2d") {
    return R"({"byway": 1, "space": ")" + space + "\", " + members + "}";
}

TEST(TileRules, PickLayersTypesPropertiesAndIds) {
    EXPECT_EQ(picked({{"props"}}), "#...");
    for (const std::string_view water : {"Water", "Ground:water", "Ground:2", "set#2", "deep", "biome=lake"}) {
        EXPECT_EQ(picked({{water}}), "..#.") << water;
    }
    EXPECT_EQ(picked({{"Ground"}, {"mud", TileRole::ignored}}), "#.#.");
    EXPECT_EQ(picked({{"mud", TileRole::ignored}, {"Ground"}}), "###.");
    EXPECT_EQ(picked({{"Ground", TileRole::floor}, {"Props"}}), "#..#");
    EXPECT_EQ(picked({{"water", TileRole::floor}, {"mud", TileRole::costly, 3}}), "#3.#");
}

TEST(TileRules, CostsBecomeWeightsAndAreasAndTheLastWins) {
    const Rules rules = {{"Props", TileRole::costly, 5}, {"ground", TileRole::costly, 2}, {"mud", TileRole::costly, 3}};
    EXPECT_EQ(picked(rules), "232.");
    const NavMesh mesh = mesh_of(read("a.tmx", fields(), {.tile_rules = rules}));
    EXPECT_EQ(mesh.area(*mesh.find_area("mud")).cost, 3);
    EXPECT_NEAR(MeshQuery().find_path(mesh, {0, 8}, {64, 8}).cost(), 16 * (2 + 3 + 2 + 1), 0.01);
}

TEST(TileRules, ErrorsListWhatTheMapHas) {
    const std::string list = "its layers are 'Ground' (tiles: 'mud', 'water', 'deep'), 'Props' (tiles)";
    EXPECT_TRUE(is_refused("a.tmx", fields(), ErrorCode::invalid_argument, list));
    EXPECT_TRUE(says(error_of("a.tmx", fields(), {.tile_rules = Rules{{"Prop"}}}), "called 'Prop'; " + list));
    for (const double cost : {0.0, -1.0, std::numeric_limits<double>::quiet_NaN()}) {
        EXPECT_TRUE(
            says(error_of("a.tmx", fields(), {.tile_rules = Rules{{"mud", TileRole::costly, cost}}}), "cost of 'mud'"));
    }
    EXPECT_TRUE(says(error_of("a.obj", "v 0 0 0", {.tile_rules = Rules{{"mud"}}}), "only for the maps of Tiled"));
}

TEST(TileRules, EntriesSayWhatEachPartBecame) {
    const Level level = read("a.tmx", fields(), {.tile_rules = Rules{{"water"}}});
    ASSERT_TRUE(level.is_tile_map());
    ASSERT_EQ(level.tile_entry_count(), 5U);
    EXPECT_EQ(level.tile_entry(0).count, 3U);
    EXPECT_EQ(level.tile_entry(0).role, std::nullopt);
    EXPECT_EQ(level.tile_entry(1).role, TileRole::ignored);
    EXPECT_EQ(level.tile_entry(2).what, "Ground:water");
    EXPECT_EQ(level.tile_entry(2).role, TileRole::solid);
    EXPECT_EQ(warnings(level), "");
}

TEST(TileRules, WhatLooksSolidAndMatchesNoRuleIsToldOf) {
    const std::string map = tmx(2, 1, tileset() + layer("Ground", {1, 1}) + layer("Walls", {1, 0}));
    Rules rules = {{"Ground", TileRole::floor}};
    EXPECT_TRUE(says(warnings(read("a.tmx", map, {.tile_rules = rules})), "no rule names it: layer 'Walls'"));
    rules.push_back({"Walls", TileRole::ignored});
    EXPECT_EQ(warnings(read("a.tmx", map, {.tile_rules = rules})), "");
}

TEST(TileRules, ShapesThatALayersRuleOpensAreToldOfAndCanBeShut) {
    const std::string tree =
        R"(<tile id="0"><objectgroup><object x="4" y="4" width="8" height="8"/></objectgroup></tile>)";
    const std::string map = tmx(3, 1, tileset(tree) + layer("Forest", {1, 2, 0}));
    Rules rules = {{"Forest", TileRole::costly, 2}};
    const Level open = read("a.tmx", map, {.tile_rules = rules});
    EXPECT_EQ(picture(open), "22.");
    EXPECT_TRUE(says(warnings(open), "solid rule for 'Forest:shapes'"));
    rules.push_back({"Forest:shapes"});
    const Level shut = read("a.tmx", map, {.tile_rules = rules});
    EXPECT_EQ(picture(shut), "#2.");
    EXPECT_EQ(warnings(shut), "");
}

TEST(TileGuess, AClassPropertySaysNothing) {
    const std::string tiles =
        R"(<tile id="0"><properties><property name="collision" type="class"/></properties></tile>)";
    EXPECT_EQ(guessed(tileset(tiles) + layer("Ground", {1, 1}) + layer("Walls", {0, 2})), ".#");
}

TEST(TileGuess, ASideViewWithNothingToStandOnIsToldOf) {
    const std::string map = tmx(2, 1, tileset() + layer("Ground", {1, 0}) + layer("Ladders", {0, 1}));
    EXPECT_TRUE(says(warnings(read("a.tmx", map, {.side_view = true})), "what is solid, so nothing is"));
}

TEST(TileGuess, GoesByTheNamesOfLayers) {
    for (const std::string name : {"Collision", "collisions_2", "CollisionLayer", "WALLS", "stoneWalls", "Solid",
                                   "Obstacles", "blocked", "Not walkable"}) {
        EXPECT_EQ(guessed(tileset() + layer(name, {1, 0}, R"(visible="0")")), "#.") << name;
    }
    for (const std::string name : {"No collision", "Wall_tops", "Wallpaper", "Background walls", "Moving Platforms"}) {
        EXPECT_EQ(guessed(tileset() + layer(name, {1, 0}) + layer("Walls", {0, 1})), ".#") << name;
    }
    EXPECT_EQ(guessed(tileset() + layer("Walls", {1, 1}) + layer("Collision", {0, 1})), ".#");
    EXPECT_EQ(guessed(tileset() + layer("Walkable", {1, 0})), ".#");
    EXPECT_EQ(guessed(tileset() + layer("Collision", {0, 0})), "..");
    EXPECT_TRUE(says(warnings(read("a.tmx", tmx(1, 1, tileset() + layer("Walls", {1})))),
                     "guessed to be solid: layer 'Walls'"));
}

TEST(TileGuess, GoesByPropertiesAndTypes) {
    const auto marked = [](const std::string& body) { return tileset("<tile id=\"0\">" + body + "</tile>"); };
    for (const std::string& mark :
         {property("collides", "true"), property("isSolid", "1"), property("ge_collide", "true"),
          property("walkable", "false"), property("blocked", "")}) {
        EXPECT_EQ(guessed(marked(mark) + layer("World", {1, 2})), "#.") << mark;
    }
    EXPECT_EQ(guessed(marked(property("collides", "false")) + layer("Walls", {1, 2})), ".#");
    EXPECT_EQ(guessed(tileset() + replaced(layer("A", {1, 0}), "<data", property("collidable", "true") + "<data")),
              "#.");
    EXPECT_EQ(
        guessed(tileset(R"(<tile id="0" type="stone wall"/><tile id="1" type="wall torch"/>)") + layer("A", {1, 2})),
        "#.");
    const std::string shaped = marked(R"(<objectgroup><object width="16" height="16"/></objectgroup>)");
    EXPECT_EQ(guessed(shaped + layer("World", {1, 2}) + layer("Coins", {0, 1})), "#.");
}

TEST(ImportGrid, AMovingAiMapHasItsCells) {
    const Level level = read("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n", {.scale = 2});
    EXPECT_EQ(picture(level), ".#./#..");
    EXPECT_TRUE(is_near(grid_of(level).position({2, 1}), {5, 3}));
    EXPECT_FALSE(grid_of(level).is_reachable({0, 0}, {1, 1}));
    EXPECT_FALSE(level.is_tile_map());
    EXPECT_EQ(level.graph(), nullptr);
    EXPECT_FALSE(read("a.json", scene(R"("geometry": [{"box": [[0, 0], [1, 1]]}])")).make_grid());
}

TEST(SceneTileMap, IsPlacedAndGivesItsAreasToTheScene) {
    write("maps/fields.tmx", fields());
    const std::string text = scene(R"("areas": {"ice": 2}, "bake": {"radius": 1},
        "geometry": [{"tile_map": "maps/fields.tmx", "position": [100, 0], "scale": 0.5,
                      "rules": [{"solid": "Props"}, {"costly": "mud", "cost": 3}]}],
        "agents": [{"position": [120, 4], "exclude": ["mud"]}])");
    EXPECT_TRUE(has_bounds(read("a.json", text, {.scale = 2}), {200, 0}, {264, 16}));
    const NavMesh mesh = mesh_of(read("a.json", text));
    EXPECT_NEAR(mesh.info().walkable_area, 22 * 6, 0.1);
    EXPECT_EQ(mesh.area(*mesh.find_area("mud")).cost, 3);
    EXPECT_TRUE(says(error_of("a.json", replaced(text, "\"solid\"", "\"sold\"")), "rules[0]: unknown key 'sold'"));
    EXPECT_TRUE(
        is_refused("a.json", replaced(text, "fields.tmx", "lost.tmx"), ErrorCode::file_access, "geometry[0].tile_map"));
}

std::string graph() {
    return R"("graph": {
    "points": [{"id": 18446744073709551615, "position": [0, 0]}, {"id": 9007199254740993, "position": [3, 4], "weight": 2},
               {"id": "9007199254740992", "position": [6, 0], "disabled": true}],
    "connections": [{"from": 18446744073709551615, "to": 9007199254740993, "two_way": false, "cost": 7},
                    {"from": 9007199254740993, "to": 9007199254740992}]})";
}

TEST(SceneGraph, KeepsEveryBitOfItsIds) {
    constexpr PointId odd = (PointId{1} << 53) + 1;
    const Level level = read("a.json", scene(graph()), {.scale = 2});
    Graph wanted;
    ASSERT_TRUE(wanted.add_point(UINT64_MAX, {0, 0}) && wanted.add_point(odd, {6, 8}, 2) &&
                wanted.add_point(odd - 1, {12, 0}) && wanted.set_disabled(odd - 1) &&
                wanted.connect(UINT64_MAX, odd, {.two_way = false, .cost = 7}) && wanted.connect(odd, odd - 1));
    ASSERT_NE(level.graph(), nullptr);
    EXPECT_EQ(level.graph()->hash(), wanted.hash());
}

TEST(SceneGraph, MayHaveThreeDimensionsAndGeometry) {
    const std::string points = R"("graph": {"points": [{"id": 0, "position": [1, 2, 3]}]})";
    EXPECT_EQ(read("a.json", scene(points, "3d")).graph()->point(0)->position, (Vec3{1, 2, 3}));
    EXPECT_EQ(read("a.json", scene(points, "3d"), {.space = Space::z_up}).graph()->space(), Space::z_up);
    EXPECT_FALSE(read("a.json", scene(points, "3d")).bake());
    EXPECT_TRUE(read("a.json", scene(graph() + R"(, "geometry": [{"box": [[0, 0], [9, 9]]}])")).bake());
}

TEST(SceneGraph, ErrorsNameTheirPlace) {
    const auto is_invalid = [](std::string_view old_part, std::string_view new_part, std::string_view words) {
        return is_refused("a.json", scene(replaced(graph(), old_part, new_part)), ErrorCode::invalid_argument, words);
    };
    EXPECT_TRUE(is_invalid("\"to\": 9007199254740992", "\"to\": 5", "graph.connections[1].to: no point has the id 5"));
    EXPECT_TRUE(is_invalid("\"9007199254740992\"", "9007199254740993", "graph.points[2].id: an earlier point"));
    for (const std::string_view id : {"-1", "1.5", "18446744073709551616", "\"a\"", "null", "1e17"}) {
        EXPECT_TRUE(is_invalid("\"9007199254740992\"", id, "graph.points[2].id: expected a whole number"));
    }
    EXPECT_TRUE(is_invalid("\"weight\": 2", "\"weight\": -2", "graph.points[1].weight"));
    EXPECT_TRUE(is_invalid("\"cost\": 7", "\"cost\": -7", "graph.connections[0].cost"));
    EXPECT_TRUE(is_invalid("two_way", "twoway", "did you mean 'two_way'"));
    EXPECT_TRUE(is_invalid("[3, 4]", "[3, 4, 5]", "graph.points[1].position"));
}

Level level_at(const std::filesystem::path& file, const Rules& rules = {}) {
    Result<Level> level = Level::read(file, {.tile_rules = rules});
    if (!level) {
        throw std::runtime_error(level.error().message());
    }
    return *std::move(level);
}

TEST(TileLevels, ThoseOfTheProjectAreInOnePiece) {
    const std::filesystem::path folder = std::filesystem::path(BYWAY_SOURCE_DIR) / "levels";
    for (const std::string_view name : {"village.tmx", "caves.ldtk"}) {
        EXPECT_EQ(grid_of(level_at(folder / name)).info().islands, 1U) << name;
        EXPECT_EQ(mesh_of(level_at(folder / name)).info().islands, 1U) << name;
    }
    EXPECT_TRUE(level_at(folder / "village.json").bake());
    EXPECT_FALSE(level_at(folder / "roads.json").graph()->is_reachable(7, 1));
}

TEST(TileLevels, ThoseOfOtherProjectsHaveWhatTheirFilesSay) {
    const char* chosen = std::getenv("BYWAY_DATA");
    const std::filesystem::path folder =
        std::filesystem::path(chosen != nullptr ? chosen : BYWAY_SOURCE_DIR "/../shared/data") / "tilemaps";
    if (!std::filesystem::exists(folder)) {
        GTEST_SKIP() << folder << " is absent; set BYWAY_DATA to the data's folder";
    }
    // Six squares, and a line of 13 sides that cuts off a corner.
    const GridInfo forest = grid_of(level_at(folder / "melonjs/isometric.tmx")).info();
    EXPECT_EQ(forest.solid_cells, 6U);
    EXPECT_EQ(forest.walls, 13U);
    EXPECT_EQ(forest.islands, 2U);
    for (const auto& [name, open] : {std::pair("ldtk/Typical_TopDown_example.ldtk", 661U),
                                     std::pair("ldtk/Typical_2D_platformer_example.ldtk", 825U)}) {
        const GridInfo info = grid_of(level_at(folder / name)).info();
        EXPECT_EQ(info.cells - info.solid_cells, open) << name;
        EXPECT_DOUBLE_EQ(mesh_of(level_at(folder / name)).info().walkable_area, 256.0 * open) << name;
    }
    const NavMesh slope = mesh_of(level_at(folder / "melonjs/map1.tmx"));
    EXPECT_TRUE(can_stand(slope, {1430, 945}));
    EXPECT_FALSE(can_stand(slope, {1440, 945}));
    const Rules ladders = {{"Ladders", TileRole::costly, 2}};
    EXPECT_EQ(grid_of(level_at(folder / "arcade/map_with_ladders.json", ladders)).info().weighted_cells, 6U);
}

}  // namespace
}  // namespace byway::test
