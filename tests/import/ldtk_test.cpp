// LDtk's layers, levels and worlds.
#include "import/tile_maps.hpp"

namespace byway::test {
namespace {

std::string defs() {
    return R"("jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {
    "layers": [{"__type": "IntGrid", "identifier": "Terrain", "intGridValuesGroups": [{"uid": 1, "identifier": "Wet"}],
        "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "floor", "groupUid": 1},
                          {"value": 3, "identifier": null}]}],
    "entities": [{"identifier": "Crate"}],
    "tilesets": [{"uid": 7, "enumTags": [{"enumValueId": "Spiky", "tileIds": [4]}]}]})";
}

std::string int_grid(const Gids& values, int columns = 2, int size = 16, const std::string& name = "Terrain") {
    return R"({"__type": "IntGrid", "__pxTotalOffsetX": 0, "__identifier": ")" + name + R"(", "__gridSize": )" +
           std::to_string(size) + ", \"__cWid\": " + std::to_string(columns) +
           ", \"__cHei\": " + std::to_string(values.size() / columns) + ", \"intGridCsv\": [" + csv(values) + "]}";
}

/// 32 pixels square.
std::string level(const std::string& name, int x, int y, const std::string& layers) {
    return R"({"pxWid": 32, "pxHei": 32, "worldDepth": 0, "identifier": ")" + name + R"(", "worldX": )" +
           std::to_string(x) + ", \"worldY\": " + std::to_string(y) + ", \"layerInstances\": [" + layers + "]}";
}

std::string project(const std::string& levels, const std::string& layout = "Free") {
    return defs().insert(0, 1, '{') + R"(, "worlds": [], "worldLayout": ")" + layout + R"(", "levels": [)" + levels +
           "]}";
}

std::string west() { return level("West", -32, 0, int_grid({1, 0, 0, 0})); }
std::string east() { return level("East", 0, 16, int_grid({0, 0, 0, 1})); }
std::string both() { return project(west() + "," + east()); }

std::string picked(const std::string& text, const Rules& rules) {
    return picture(read("a.ldtk", text, {.tile_rules = rules}));
}

std::string of_levels(const std::string& text, const std::vector<std::string_view>& names) {
    return picture(read("a.ldtk", text, {.levels = names}));
}

TEST(Ldtk, NeighbouringLevelsJoin) {
    for (const std::string_view name : {"a.ldtk", "a.json"}) {
        Level world = read(name, both());
        EXPECT_EQ(picture(world), "#.##/..../##.#");
        EXPECT_EQ(world.level_name(1), "East");
        const Grid grid = grid_of(world);
        EXPECT_EQ(grid.def().region, (CellRect{-2, 0, 4, 3}));
        EXPECT_TRUE(is_near(grid.position({-2, 1}), {-24, 24}));
        const MeshInfo info = mesh_of(std::move(world)).info();
        EXPECT_EQ(info.islands, 1U);
        EXPECT_DOUBLE_EQ(info.walkable_area, 6 * 256);
    }
}

TEST(Ldtk, LevelsInALineArePutEndToEnd) {
    const std::string levels =
        level("A", -1, -1, int_grid({1, 0, 0, 0})) + "," + level("B", -1, -1, int_grid({0, 0, 0, 1}));
    EXPECT_EQ(picture(read("a.ldtk", project(levels, "LinearHorizontal"))), "#.../...#");
    EXPECT_EQ(picture(read("a.ldtk", project(levels, "LinearVertical"))), "#./../../.#");
}

TEST(Ldtk, LevelsAndWorldsAreChosenByName) {
    EXPECT_EQ(of_levels(both(), {"east"}), "../.#");
    const std::string worlds = defs().insert(0, 1, '{') + R"(, "levels": [], "worldLayout": null, "worlds": [
        {"identifier": "Over", "worldLayout": "GridVania", "levels": [)" +
                               west() + R"(]}, {"identifier": "Under", "worldLayout": "Free", "levels": [)" + east() +
                               "]}]}";
    EXPECT_EQ(of_levels(worlds, {}), "#./..");
    EXPECT_TRUE(says(warnings(read("a.ldtk", worlds)), "only 'Over' is read"));
    EXPECT_EQ(of_levels(worlds, {"Under"}), "../.#");
    EXPECT_EQ(of_levels(worlds, {"East"}), "../.#");
    const std::vector<std::string_view> names = {"West", "East", "Est"};
    EXPECT_TRUE(says(error_of("a.ldtk", worlds, {.levels = std::span(names).first(2)}), "in one world"));
    EXPECT_TRUE(says(error_of("a.ldtk", both(), {.levels = names}), "named 'Est'; did you mean"));
}

TEST(Ldtk, OfStoreysOnlyOneIsRead) {
    const std::string attic = replaced(level("Attic", -32, 0, int_grid({0, 1, 1, 0})), "Depth\": 0", "Depth\": 1");
    EXPECT_EQ(of_levels(project(attic + "," + west()), {}), "#./..");
    EXPECT_TRUE(says(warnings(read("a.ldtk", project(attic + "," + west()))), "depth 0"));
    EXPECT_EQ(of_levels(project(attic + "," + west()), {"Attic"}), ".#/#.");
}

TEST(Ldtk, LevelsMayHaveFilesOfTheirOwn) {
    const std::string stub =
        replaced(level("East", 0, 16, ""), "[]", R"(null, "externalRelPath": "world\\East.ldtkl")");
    const std::string text = project(west() + "," + stub);
    EXPECT_TRUE(is_refused("a.ldtk", text, ErrorCode::file_access, "East.ldtkl"));
    EXPECT_EQ(of_levels(text, {"West"}), "#./..");
    write("world/East.ldtkl", as_utf16(east()));
    EXPECT_EQ(mesh_of(read("a.ldtk", text)).hash(), mesh_of(read("a.ldtk", both())).hash());
    EXPECT_TRUE(is_refused("b.ldtkl", east(), ErrorCode::unsupported, "project"));
}

TEST(Ldtk, TheTilesThatAnIntGridDrawsArePickedByTagAlone) {
    const std::string drawn = replaced(
        int_grid({1, 0, 0, 0}), R"("intGridCsv")",
        R"("__tilesetDefUid": 7, "autoLayerTiles": [{"px": [16, 0], "t": 4}, {"px": [0, 16], "t": 5}], "intGridCsv")");
    const std::string text = project(level("A", 0, 0, drawn));
    EXPECT_EQ(picked(text, {{"Spiky"}}), ".#/..");
    EXPECT_EQ(picked(text, {{"Terrain"}}), "#./..");
    EXPECT_EQ(picked(text, {}), "#./..");
}

TEST(Ldtk, ValuesArePickedByNumberNameOrGroup) {
    const std::string text = project(level("A", 0, 0, int_grid({1, 2, 3, 0})));
    EXPECT_EQ(picked(text, {}), "#./#.");
    EXPECT_EQ(picked(text, {{"2"}}), ".#/..");
    EXPECT_EQ(picked(text, {{"Terrain:3"}, {"wet", TileRole::costly, 4}}), ".4/#.");
    EXPECT_EQ(picked(text, {{"ROCK"}, {"Crate"}}), "#./..");
    EXPECT_EQ(picked(project(level("A", 0, 0, int_grid({2, 2, 2, 0}))), {}), "../.#");
    EXPECT_EQ(picked(replaced(text, "rock", "wall"), {{"wall", TileRole::ignored}}), "../..");
    const std::string old = replaced(text, R"("intGridCsv": [1,2,3,0])", R"("intGrid": [{"coordId": 3, "v": 0}])");
    EXPECT_EQ(picked(old, {}), "../.#");
}

TEST(Ldtk, EntitiesHangFromTheirPivotsAndTilesHaveTags) {
    const std::string text =
        project(level("A", 64, 0, R"({"__type": "Entities", "__identifier": "Things", "entityInstances": [
        {"__identifier": "Crate", "__tags": ["heavy"], "__pivot": [0.5, 1], "px": [24, 16], "width": 16, "height": 16,
         "fieldInstances": [{"__identifier": "Locked", "__value": true}]}]},
        {"__type": "Tiles", "__identifier": "Art", "__gridSize": 16, "__cWid": 2, "__cHei": 2, "__tilesetDefUid": 7,
         "gridTiles": [{"px": [0, 16], "t": 4}, {"px": [0, 16], "t": 5}, {"px": [16, 16], "t": 5}]})"));
    for (const std::string_view what : {"crate", "Things", "heavy", "locked"}) {
        EXPECT_EQ(picked(text, {{what}}), ".#/..") << what;
    }
    EXPECT_EQ(picked(text, {{"Spiky"}}), "../#.");
    EXPECT_EQ(picked(text, {{"Art"}}), "../##");
}

TEST(Ldtk, TheFinestLayerThatIsUsedGivesTheCells) {
    Gids fine(16);
    fine[15] = 1;
    const std::string text = project(level("A", 0, 0, int_grid({1, 0, 0, 0}) + "," + int_grid(fine, 4, 8, "Fine")));
    EXPECT_EQ(picked(text, {{"Terrain"}}), "#./..");
    EXPECT_EQ(picked(text, {{"Terrain"}, {"Fine"}}), "##../##../..../...#");
    EXPECT_EQ(picked(replaced(project(west()), "OffsetX\": 0", "OffsetX\": 16"), {}), ".#/..");
    const Grid moved = grid_of(read("a.ldtk", project(level("A", 35, 0, int_grid({1, 0, 0, 0})))));
    EXPECT_TRUE(moved.is_solid({2, 0}));
    EXPECT_TRUE(is_near(moved.position({2, 0}), {43, 8}));
}

TEST(Ldtk, CellsEndWithTheirLevel) {
    const std::string narrow = replaced(level("A", 0, 0, int_grid({0, 1, 0, 0})), "\"pxWid\": 32", "\"pxWid\": 20");
    const std::string text = project(narrow + "," + level("B", 20, 0, int_grid({0, 0, 0, 0})));
    EXPECT_DOUBLE_EQ(mesh_of(read("a.ldtk", text)).info().walkable_area, 52 * 32 - 4 * 16);
}

TEST(Ldtk, DamageIsNamed) {
    EXPECT_TRUE(is_refused("a.ldtk", replaced(both(), "[1,0,0,0]", "[1,0,0]"), ErrorCode::damaged_data,
                           "level 'West': levels[0].layerInstances[0].intGridCsv: it has 3 values"));
    EXPECT_TRUE(is_refused("a.ldtk", replaced(both(), "\"__gridSize\": 16", "\"__gridSize\": 0"),
                           ErrorCode::damaged_data, "__gridSize"));
    EXPECT_TRUE(
        is_refused("a.ldtk", replaced(both(), "\"__cWid\": 2", "\"__cWid\": 2e7"), ErrorCode::too_large, "limit"));
    EXPECT_TRUE(is_refused("a.ldtk", project(""), ErrorCode::damaged_data, "no levels"));
    EXPECT_TRUE(is_refused_when_cut("a.ldtk", both()));
    const Result<Grid> far = read("a.ldtk", project(west() + "," + level("Far", 900'000, 900'000, ""))).make_grid();
    ASSERT_FALSE(far);
    EXPECT_EQ(far.error().code(), ErrorCode::too_large);
}

}  // namespace
}  // namespace byway::test
