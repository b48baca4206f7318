// The JSON scene file.
#include <cmath>

#include "import/support.hpp"

namespace byway::test {
namespace {

const std::string slab = R"({"box": [[0, -1, 0], [8, 0, 6]]})";
const std::string pad = R"({"triangles": [[[0, 0, 0], [0, 0, 6], [8, 0, 6]], [[0, 0, 0], [8, 0, 6], [8, 0, 0]]]})";

/// `fields` are further members, each before a comma.
std::string scene(const std::string& geometry, const std::string& fields = "") {
    return R"({"byway": 1, "space": "3d", )" + fields + R"( "geometry": [)" + geometry + "]}";
}

testing::AssertionResult is_invalid(const std::string& text, std::string_view words) {
    return is_refused("a.json", text, ErrorCode::invalid_argument, words);
}

TEST(ImportScene, TakesAnyEncoding) {
    for (const std::string& text : {scene(pad), "\xEF\xBB\xBF" + scene(pad) + "\r\n", as_utf16(scene(pad))}) {
        EXPECT_TRUE(is_pad("a.json", text));
    }
}

TEST(ImportScene, PlacesEveryShape) {
    const auto fills = [](const std::string& shape, Vec3 min, Vec3 max, double tolerance = 1e-9) {
        return has_bounds(read("a.json", scene(shape)), min, max, tolerance);
    };
    EXPECT_TRUE(fills(slab, {0, -1, 0}, {8, 0, 6}));
    EXPECT_TRUE(fills(R"({"sphere": {"radius": 2}, "position": [10, 0, 0]})", {8, -2, -2}, {12, 2, 2}, 0.2));
    EXPECT_TRUE(fills(R"({"capsule": {"radius": 1, "height": 6}})", {-1, -3, -1}, {1, 3, 1}, 0.1));
    EXPECT_TRUE(fills(R"({"cylinder": {"radius": 1, "height": 6}, "scale": [1, 2, 1]})", {-1, -6, -1}, {1, 6, 1}, 0.1));
    EXPECT_TRUE(fills(R"({"hull": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]})", {0, 0, 0}, {1, 2, 3}));
    EXPECT_TRUE(fills(R"({"heightfield": {"heights": [[0, 1, 0], [0, 0, 2]], "spacing": 3}})", {0, 0, 0}, {6, 2, 3}));
}

TEST(ImportScene, YawTurnsXTowardsThePlansSecondAxis) {
    const std::string wedge = R"({"triangles": [[[4, 0, 0], [0, 0, 0], [0, 0, 0]]], "yaw": 90})";
    EXPECT_TRUE(has_bounds(read("a.json", scene(wedge)), {0, 0, 0}, {0, 0, 4}));
    EXPECT_TRUE(has_bounds(read("a.json", scene(wedge), {.space = Space::z_up}), {0, 0, 0}, {0, 4, 0}));
    EXPECT_TRUE(has_bounds(read("a.json", scene(replaced(slab, "}", R"(, "yaw": 90})"))), {1, -1, -1}, {7, 0, 7}));
}

TEST(ImportScene, FindsModelsBesideItself) {
    write("town/props/pad.obj", "o Pad\nv 0 0 0\nv 0 0 6\nv 8 0 6\nv 8 0 0\nf 1 2 3 4\nf 1 2 9\n");
    const Level level = read("town/a.json", scene(R"({"model": "props/pad.obj", "layer": "first"},
        {"model": "props\\pad.obj", "position": [20, 1, 0], "scale": 2})",
                                                  R"("bake": {"scale": 0.5},)"));
    EXPECT_TRUE(has_bounds(level, {0, 0, 0}, {18, 0.5, 6}));
    EXPECT_EQ(triangles_in_layer(level, "Pad"), 4);
    EXPECT_EQ(triangles_in_layer(level, "first"), 2);
    EXPECT_EQ(level.warning_count(), 1);
    EXPECT_TRUE(says(warnings(level), "pad.obj: line 7"));
}

TEST(ImportScene, AModelsErrorNamesBothFiles) {
    write("broken.obj", "v 1 2\n");
    EXPECT_TRUE(
        is_refused("a.json", scene(R"({"model": "broken.obj"})"), ErrorCode::damaged_data, "broken.obj: line 1"));
    EXPECT_TRUE(is_refused("a.json", scene(R"({"model": "gone.obj"})"), ErrorCode::file_access, "geometry[0].model"));
    EXPECT_TRUE(is_invalid(scene(R"({"model": "a.json"})"), "cannot be used as a model"));
}

TEST(ImportScene, ReadsTheBakeBlock) {
    const Level level = read("a.json", scene(slab, R"("bake": {"radius": 0.5, "height": 2, "climb": 0.3, "slope": 30,
        "cell": 0.125, "tile": 16, "max_radius": 3, "min_island": 4, "edge_error": 0.02, "height_error": 0.03,
        "two_sided": true, "threads": 5, "volume": {"center": [1, 2, 3], "half_extents": [4, 5, 6]}},)"));
    const BakeSettings s = level.settings();
    EXPECT_EQ((std::vector{s.radius, s.height, s.climb, s.slope, s.cell, s.tile, s.max_radius, s.min_island.value(),
                           s.edge_error, s.height_error}),
              (std::vector<double>{0.5, 2, 0.3, 30, 0.125, 16, 3, 4, 0.02, 0.03}));
    EXPECT_TRUE(s.two_sided);
    EXPECT_EQ(level.threads(), 5);
    ASSERT_TRUE(s.volume);
    EXPECT_TRUE(is_near(s.volume->center, {1, 2, 3}));
    EXPECT_TRUE(is_near(s.volume->half_extents, {4, 5, 6}));
}

TEST(ImportScene, OptionsWinOverTheBakeBlock) {
    const std::string text = scene(slab, R"("bake": {"scale": 2, "up": "z"},)");
    const Level own = read("a.json", text);
    EXPECT_EQ(own.scene().space(), Space::z_up);
    EXPECT_TRUE(has_bounds(own, {0, -2, 0}, {16, 0, 12}));
    const Level overruled = read("a.json", text, {.scale = 3, .space = Space::y_up});
    EXPECT_EQ(overruled.scene().space(), Space::y_up);
    EXPECT_TRUE(has_bounds(overruled, {0, -3, 0}, {24, 0, 18}));
}

TEST(ImportScene, ShapesKeepTheirRoleAndArea) {
    struct Tally : Canvas {
        int walls = 0;
        int muddy = 0;
        void triangle(Vec3 /*a*/, Vec3 /*b*/, Vec3 /*c*/, DrawTag tag) override {
            walls += tag.kind == DrawKind::level_wall ? 1 : 0;
            muddy += tag.area == 1 ? 1 : 0;
        }
    } tally;
    const std::string shapes = replaced(pad, "}", R"(, "area": "mud"},)") + replaced(slab, "}", R"(, "role": "wall"})");
    read("a.json", scene(shapes, R"("areas": {"mud": 3},)")).scene().draw(tally);
    EXPECT_EQ(tally.walls, 12);
    EXPECT_EQ(tally.muddy, 2);
}

TEST(ImportScene, LeavesOutWhatIsNotGround) {
    for (const std::string fields : {R"("motion": "dynamic")", R"("motion": "kinematic")", R"("trigger": true)",
                                     R"("role": "paint", "area": "ground")"}) {
        const std::string shape = R"({"box": [[0, 0, 0], [50, 1, 1]], )" + fields + "}";
        EXPECT_TRUE(is_pad("a.json", scene(replaced(shape, "}", "},") + pad))) << fields;
        EXPECT_TRUE(is_invalid(scene(shape), "no triangles to bake"));
    }
    const std::string shapes = replaced(slab, "}", R"(, "layer": "props"},)") + pad;
    EXPECT_TRUE(is_pad("a.json", scene(shapes, R"("bake": {"ignore": ["props"]},)")));
    EXPECT_TRUE(is_invalid(scene(shapes, R"("bake": {"ignore": ["prop"]},)"), "did you mean 'props'?"));
}

TEST(ImportScene, AMisspeltWordGetsASuggestion) {
    const std::string text = scene(replaced(slab, "}", R"(, "role": "solid", "area": "mud"})"),
                                   R"("bake": {"radius": 0.5}, "areas": {"mud" : 3},)");
    EXPECT_TRUE(is_invalid(replaced(text, "geometry", "geomtery"), "'geomtery'; did you mean 'geometry'?"));
    EXPECT_TRUE(is_invalid(replaced(text, "radius", "raduis"), "bake: unknown key 'raduis'; did you mean 'radius'?"));
    EXPECT_TRUE(is_invalid(replaced(text, "role", "rolle"), "geometry[0]: unknown key 'rolle'; did you mean 'role'?"));
    EXPECT_TRUE(is_invalid(replaced(text, "solid", "Solid"), "did you mean 'solid'?"));
    EXPECT_TRUE(is_invalid(replaced(text, R"("mud"})", R"("mdu"})"), "did you mean 'mud'?"));
    EXPECT_TRUE(is_invalid(replaced(text, "solid", "decoration"), "expected one of: solid, wall, paint"));
}

TEST(ImportScene, AWrongValueIsRefusedByPlace) {
    EXPECT_TRUE(is_invalid(scene(slab, R"("bake": {"radius": -0.5},)"), "bake.radius: must not be negative"));
    EXPECT_TRUE(is_invalid(scene(slab, R"("bake": {"radius": "wide"},)"), "bake.radius: expected a number"));
    EXPECT_TRUE(is_invalid(scene(slab, R"("bake": {"radius": 1, "radius": 2},)"), "'radius' appears twice"));
    EXPECT_TRUE(is_invalid(scene(slab, R"("areas": {"mud": 0},)"), "areas.mud"));
    EXPECT_TRUE(is_invalid(scene(slab + R"(, {"box": [[0, 0], [1, 1]]})"), "geometry[1].box[0]"));
    EXPECT_TRUE(is_invalid(scene(R"({"box": [[2, 0, 0], [1, 1, 1]]})"), "expected [min, max]"));
    EXPECT_TRUE(is_invalid(scene(R"({"capsule": {"radius": 2, "height": 1}})"), "geometry[0]: a capsule's height"));
    EXPECT_TRUE(is_invalid(scene(R"({"role": "wall"})"), "geometry[0]: needs a shape"));
    EXPECT_TRUE(is_invalid(scene(replaced(slab, "}", R"(, "role": "paint"})")), "needs an 'area'"));
}

TEST(ImportScene, SaysWhichPartsItDoesNotRead) {
    EXPECT_TRUE(is_refused("a.json", replaced(scene(slab), ": 1,", ": 2,"), ErrorCode::unsupported, "format 1"));
    EXPECT_TRUE(is_refused("a.json", scene(slab, R"("body": {},)"), ErrorCode::invalid_argument, "side"));
}

TEST(ImportScene, RefusesBrokenJson) {
    EXPECT_TRUE(is_refused("a.json", scene(slab + ",\n"), ErrorCode::damaged_data, "line 2, column 1"));
    EXPECT_TRUE(is_refused("a.json", replaced(scene(slab), "8", "1e999"), ErrorCode::damaged_data, "1e999"));
    EXPECT_TRUE(is_refused("a.json", scene(repeated("[", 100'000)), ErrorCode::too_large, "levels of nesting"));
    EXPECT_TRUE(is_refused_when_cut("a.json", scene(slab)));
}

TEST(ImportScene, ExplainsSlipsThatOtherLanguagesAllow) {
    EXPECT_TRUE(is_refused("a.json", scene(slab + ", "), ErrorCode::damaged_data, "no comma after the last item"));
    EXPECT_TRUE(is_refused("a.json", "// A slab\n" + scene(slab), ErrorCode::damaged_data, "no comments"));
    EXPECT_TRUE(is_refused("a.json", replaced(scene(slab), "8", "NaN"), ErrorCode::damaged_data, "must be finite"));
    EXPECT_TRUE(is_refused("a.json", replaced(scene(slab), "\"", "'"), ErrorCode::damaged_data, "double quotes"));
}

TEST(ImportScene, SurvivesDamage) {
    EXPECT_TRUE(survives_damage("a.json", scene(pad + R"(, {"sphere": {"radius": 1.25}, "scale": 1.25, "yaw": 12.5},
        {"hull": [[0, 0, 0], [1.5, 0, 0], [0, 2.5, 0], [0, 0, 3.5]]}, {"heightfield": {"heights": [[0, 1], [0, 2]]}})")));
}

}  // namespace
}  // namespace byway::test
