// 2D scenes and maps, what a scene file adds to its mesh, and meshes written as models.
#include <byway/query.hpp>
#include <stdexcept>

#include "import/support.hpp"

namespace byway::test {
namespace {

const std::string room = R"({"box": [[0, 0], [20, 10]], "role": "floor"})";
const std::string grid = "type octile\nheight 3\nwidth 4\nmap\n.@..\n.T.G\nS...\n";
/// Three unit squares in an L, with a thin wall between the two in the lower row.
const std::string mesh_2 = R"(mesh
2
8 3
0 0 2 0 -1  1 0 3 0 1 -1  2 0 2 1 -1  0 1 3 0 2 -1
1 1 4 0 1 2 -1  2 1 2 1 -1  0 2 2 2 -1  1 2 2 2 -1
4 0 1 4 3 -1 -1 -1 2
4 1 2 5 4 -1 -1 -1 -1
4 3 4 7 6 -1 0 -1 -1
)";
/// The same, with the fourth square as a blocked face.
const std::string mesh_3 = R"(mesh
3
9 4
0 0  1 0  2 0  0 1  1 1  2 1  0 2  1 2  2 2
1 4 1 2 5 4 0 0 -2 3
1 4 2 3 6 5 -1 0 0 -4
0 4 5 6 9 8 -3 -2 0 0
1 4 4 5 8 7 0 1 -4 0
)";

/// `fields` are further members, each before a comma.
std::string flat(const std::string& geometry, const std::string& fields = "") {
    return R"({"byway": 1, "space": "2d", "areas": {"deep mud": 3}, )" + fields + R"( "geometry": [)" + geometry + "]}";
}

std::string solid(const std::string& fields) {
    return R"({"byway": 1, "space": "3d", "bake": {"radius": 0}, "geometry": [{"box": [[0, -1, 0], [20, 0, 10]]}], )" +
           fields + "}";
}

NavMesh baked(std::string_view name, std::string_view text, const ImportOptions& options = {}) {
    Result<NavMesh> mesh = read(name, text, options).bake();
    if (!mesh) {
        throw std::runtime_error(mesh.error().message());
    }
    return *std::move(mesh);
}

double area_of(std::string_view name, std::string_view text) { return baked(name, text).info().walkable_area; }

bool is_walkable(const NavMesh& mesh, Vec3 point) { return MeshQuery().is_walkable(mesh, point); }

testing::AssertionResult is_invalid(const std::string& text, std::string_view words) {
    return is_refused("a.json", text, ErrorCode::invalid_argument, words);
}

TEST(ImportFlatScene, TheBodyIsAPointUnlessItHasARadius) {
    EXPECT_DOUBLE_EQ(area_of("a.json", flat(room)), 200);
    EXPECT_DOUBLE_EQ(area_of("a.json", flat(room, R"("bake": {"as": "mesh"},)")), 200);
    EXPECT_NEAR(area_of("a.json", flat(room, R"("bake": {"radius": 1},)")), 18 * 8, 0.1);
}

TEST(ImportFlatScene, PlacesEveryShape) {
    const NavMesh mesh = baked("a.json", flat(room + R"(, {"circle": [3, 3, 1], "role": "wall"},
        {"polygon": [[0, 0], [2, 0], [0, 2]], "position": [6, 6], "role": "wall"},
        {"box": [[12, 4.9], [18, 5.1]], "yaw": 45, "role": "wall"},
        {"box": [[9, 0], [10, 10]], "role": "paint", "area": "deep mud"})"));
    EXPECT_FALSE(is_walkable(mesh, {3.9, 3}));
    EXPECT_TRUE(is_walkable(mesh, {4.1, 3}));
    EXPECT_FALSE(is_walkable(mesh, {6.5, 6.5}));
    EXPECT_FALSE(is_walkable(mesh, {16, 6}));
    EXPECT_TRUE(is_walkable(mesh, {16, 4}));
    EXPECT_EQ(MeshQuery().nearest_point(mesh, {9.5, 5}, 1).value().area, 1);
}

TEST(ImportFlatScene, AWrongValueIsRefusedByPlace) {
    EXPECT_TRUE(is_invalid(flat(R"({"box": [[0, 0, 0], [1, 1, 1]]})"), "geometry[0].box[0]: expected a list of 2"));
    EXPECT_TRUE(is_invalid(flat(R"({"box": [[0, 0], [0, 1]]})"), "geometry[0].box: has no area"));
    EXPECT_TRUE(is_invalid(flat(R"({"circle": [0, 0, -1]})"), "geometry[0].circle"));
    EXPECT_TRUE(is_invalid(flat(R"({"polygon": [[0, 0], [1, 1]]})"), "at least 3 points"));
    EXPECT_TRUE(is_invalid(replaced(flat(room), "floor", "solid"), "floor, wall, paint"));
    EXPECT_TRUE(is_invalid(flat(room, R"("bake": {"up": "z"},)"), "no up axis"));
    EXPECT_TRUE(is_refused("a.json", flat(room, R"("bake": {"as": "grid"},)"), ErrorCode::unsupported, "bake.as"));
}

TEST(ImportEdits, FlatObstaclesCarveOrPaint) {
    Level level = read("a.json", flat(room, R"("obstacles": [{"name": "crate", "box": [[1, 1], [3, 2]]},
        {"circle": [10, 5, 1]}, {"polygon": [[14, 1], [16, 1], [14, 3]]},
        {"box": [[0, 8], [2, 10]], "paint": "deep mud"}],)"));
    const NavMesh mesh = *level.bake();
    EXPECT_NEAR(mesh.info().walkable_area, 200 - 2 - 3.14 - 2, 0.3);
    EXPECT_FALSE(is_walkable(mesh, {14.5, 1.5}));
    EXPECT_EQ(MeshQuery().nearest_point(mesh, {1, 9}, 1).value().area, 1);
    EXPECT_EQ(level.obstacle_name(0), "crate");
    EXPECT_EQ(level.obstacle_name(1), "");
}

TEST(ImportEdits, ObstaclesIn3dCarveOnlyAtTheirHeight) {
    const NavMesh mesh = baked("a.json", solid(R"("obstacles": [{"box": [[1, 0, 1], [3, 1, 2]]},
        {"cylinder": {"radius": 1, "height": 2}, "position": [10, 1, 5]},
        {"polygon": [[14, 1], [16, 1], [14, 3]], "heights": [0, 1]},
        {"polygon": [[14, 6], [16, 6], [14, 8]], "heights": [3, 4]}])"));
    EXPECT_FALSE(is_walkable(mesh, {2, 0, 1.5}));
    EXPECT_FALSE(is_walkable(mesh, {10.5, 0, 5}));
    EXPECT_FALSE(is_walkable(mesh, {14.5, 0, 1.5}));
    EXPECT_TRUE(is_walkable(mesh, {14.5, 0, 6.5}));
}

TEST(ImportEdits, LinksKeepTheirFieldsAndScaleWithTheLevel) {
    const NavMesh mesh = baked("a.json", flat(room, R"("links": [{"from": [1, 2], "to": [3, 4], "two_way": false,
        "cost": 7, "area": "deep mud", "width": 0.5, "enabled": false, "max_radius": 1}],)"),
                               {.scale = 2});
    std::array<LinkId, 1> ids;
    ASSERT_EQ(mesh.links(ids), 1);
    const LinkDef link = mesh.link(ids[0]).value();
    EXPECT_TRUE(is_near(link.to, {6, 8, 0}));
    EXPECT_FALSE(link.two_way || link.enabled);
    EXPECT_EQ(link.cost, 7);
    EXPECT_EQ(link.area, 1);
    EXPECT_EQ(link.width, 1);
    EXPECT_EQ(link.max_radius, 1);
    EXPECT_EQ(mesh.missing_landmarks(), 0);
}

TEST(ImportEdits, ALinkOnNoGroundIsOneWarningHoweverOftenItIsBaked) {
    Level level = read("a.json", flat(room, R"("links": [{"from": [1, 1], "to": [9, 9]},
        {"name": "ferry", "from": [1, 1], "to": [50, 1]}],)"));
    ASSERT_TRUE(level.bake());
    ASSERT_TRUE(level.bake());
    EXPECT_EQ(level.warning_count(), 1);
    EXPECT_TRUE(says(warnings(level), "a.json: links[1] ('ferry'): there is no ground near 'to'"));
}

TEST(ImportEdits, SizesTakeWhatTheyLackFromTheBakeBlock) {
    const NavMesh mesh = baked("a.json", solid(R"("sizes": [{"radius": 1}, {"height": 1}])"));
    ASSERT_EQ(mesh.size_count(), 3);
    EXPECT_EQ(mesh.size(1), (BodySize{.radius = 1}));
    EXPECT_EQ(mesh.size(2), (BodySize{.radius = 0, .height = 1}));
}

TEST(ImportEdits, AWrongValueIsRefusedByPlace) {
    EXPECT_TRUE(is_invalid(flat(room, R"("links": [{"from": [1, 1]}],)"), "links[0]"));
    EXPECT_TRUE(is_invalid(flat(room, R"("links": [{"twoway": true}],)"), "did you mean 'two_way'?"));
    EXPECT_TRUE(is_invalid(flat(room, R"("links": [{"from": [1, 1], "to": [2, 2], "cost": -1}],)"), "links[0].cost"));
    EXPECT_TRUE(is_invalid(flat(room, R"("obstacles": [{"name": "a"}],)"), "obstacles[0]: needs a shape"));
    EXPECT_TRUE(is_invalid(solid(R"("obstacles": [{"circle": [1, 1, 1]}])"), "use 'cylinder'"));
    EXPECT_TRUE(is_invalid(solid(R"("obstacles": [{"polygon": [[0, 0], [1, 0], [0, 1]]}])"), "heights"));
    const Result<NavMesh> mesh = read("a.json", flat(room, R"("obstacles": [{"circle": [1e300, 1, 1]}],)")).bake();
    ASSERT_FALSE(mesh);
    EXPECT_TRUE(says(mesh.error().message(), "a.json: obstacles[0]: "));
}

TEST(ImportMap, CellsAreSquaresFromTheirColumnAndRow) {
    for (const std::string& text : {grid, replaced(grid, "\n", " \r\n"), as_utf16(grid), grid + "\n\n"}) {
        EXPECT_DOUBLE_EQ(area_of("a.map", text), 10);
    }
    const NavMesh mesh = baked("a.map", grid, {.scale = 2});
    EXPECT_FALSE(is_walkable(mesh, {3, 1}));
    EXPECT_TRUE(is_walkable(mesh, {3, 5}));
}

TEST(ImportMap, WhatDoesNotFitItsHeaderIsRefused) {
    const auto is_damaged = [](const std::string& text, std::string_view words) {
        return is_refused("a.map", text, ErrorCode::damaged_data, words);
    };
    EXPECT_TRUE(is_damaged(replaced(grid, ".T.G", ".T."), "line 6: the row has 3 cells"));
    EXPECT_TRUE(is_damaged(replaced(grid, ".T.G", ".#.G"), "line 6: '#' in column 2"));
    EXPECT_TRUE(is_damaged(replaced(grid, "3", "2000000000"), "ends after 3 rows"));
    EXPECT_TRUE(is_damaged(grid + "....\n", "line 8: there are more rows"));
    EXPECT_TRUE(is_damaged("{\n\"classname\" \"worldspawn\"\n", "Moving AI"));
    EXPECT_TRUE(is_refused_when_cut("a.map", grid.substr(0, grid.size() - 1)));
}

TEST(ImportMesh, BothFormatsKeepAThinWallAndAPinch) {
    for (const std::string& text : {mesh_2, mesh_3}) {
        const NavMesh mesh = baked("a.mesh", text);
        EXPECT_DOUBLE_EQ(mesh.info().walkable_area, 3);
        EXPECT_EQ(MeshQuery().find_path(mesh, {0.5, 0.5}, {0.5, 1.5}).status(), PathStatus::complete);
        EXPECT_EQ(MeshQuery().find_path(mesh, {0.5, 1.5}, {1.5, 0.5}).status(), PathStatus::partial);
    }
}

TEST(ImportMesh, DamageIsRefusedByLine) {
    const auto is_damaged = [](const std::string& text, std::string_view words) {
        return is_refused("a.mesh", text, ErrorCode::damaged_data, words);
    };
    EXPECT_TRUE(is_damaged(replaced(mesh_3, "1 4 1 2", "1 4 0 2"), "line 5: a vertex index"));
    EXPECT_TRUE(is_damaged(replaced(mesh_3, "2 2\n", "2 2,5\n"), "line 4: a coordinate"));
    EXPECT_TRUE(is_damaged(replaced(mesh_3, "9 4", "9 3"), "a neighbour"));
    EXPECT_TRUE(is_damaged(mesh_2 + "4", "follows the last"));
    EXPECT_TRUE(is_refused("a.mesh", "mesh 4", ErrorCode::unsupported, "formats 2 and 3"));
    EXPECT_TRUE(is_refused_when_cut("a.mesh", mesh_3.substr(0, mesh_3.size() - 1)));
}

std::string exported(const NavMesh& mesh, ModelFormat format) {
    std::string model(*export_mesh(mesh, format), '\0');
    EXPECT_EQ(*export_mesh(mesh, format, std::as_writable_bytes(std::span(model))), model.size());
    return model;
}

TEST(Export, EveryFormatReadsBackWithItsAreasFarFromTheOrigin) {
    const NavMesh mesh = baked("a.json", R"({"byway": 1, "space": "3d", "areas": {"mud": 3}, "geometry": [
        {"box": [[900000, -1, 0], [900020, 0, 10]]},
        {"box": [[900005, 0, 0], [900008, 1, 10]], "role": "paint", "area": "mud"}],
        "links": [{"from": [900002, 0, 5], "to": [900015, 0, 5]}]})");
    for (const auto& [name, format] :
         {std::pair("a.obj", ModelFormat::obj), {"a.gltf", ModelFormat::gltf}, {"a.glb", ModelFormat::glb}}) {
        const Level level = read(name, exported(mesh, format));
        EXPECT_NEAR(floor_area(level), mesh.info().walkable_area, 1e-3) << name;
        EXPECT_EQ(ceiling_area(level), 0);
        EXPECT_GT(triangles_in_layer(level, "mud"), 0);
        EXPECT_TRUE(has_bounds(level, {900000.4, 0, 0.4}, {900019.6, 0, 9.6}, 0.05));
        EXPECT_EQ(warnings(level), "");
    }
}

TEST(Export, AnAreasNameStaysOneGroup) {
    const NavMesh mesh = baked("a.json", flat(replaced(room, "}", R"(, "area": "deep mud"})")));
    EXPECT_TRUE(says(exported(mesh, ModelFormat::obj), "\ng deep_mud\n"));
}

TEST(Export, NoGroundIsAnError) {
    EXPECT_EQ(export_mesh(NavMesh(), ModelFormat::glb).error().code(), ErrorCode::nothing_walkable);
}

}  // namespace
}  // namespace byway::test
