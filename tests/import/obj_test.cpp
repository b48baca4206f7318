// OBJ files, and what all models share: files, options and the cutting of faces.
#include <cmath>
#include <limits>
#include <numbers>

#include "import/support.hpp"

namespace byway::test {
namespace {

const std::string corners = "v 0 0 0\nv 0 0 6\nv 8 0 6\nv 8 0 0\n";
const std::string pad = corners + "f 1 2 3\nf 1 3 4\n";

TEST(ImportFile, MayHaveAnyNameAndCase) {
    EXPECT_TRUE(is_pad("UPPER.OBJ", pad));
    EXPECT_TRUE(is_pad("mes niveaux/château n°1.obj", pad));
}

TEST(ImportFile, ThatIsEmptyIsRefused) {
    for (const std::string extension : {"obj", "gltf", "glb", "fbx", "ply", "stl", "json"}) {
        EXPECT_TRUE(is_refused("a." + extension, "", ErrorCode::damaged_data, "the file is empty"));
    }
}

TEST(ImportFile, OfNoiseIsRefused) {
    Dice dice(1);
    std::string noise(4096, ' ');
    std::ranges::generate(noise, [&] { return static_cast<char>(dice.below(256)); });
    for (const std::string extension : {"obj", "gltf", "glb", "fbx", "ply", "stl", "json"}) {
        EXPECT_TRUE(is_refused("a." + extension, noise, ErrorCode::damaged_data, ""));
    }
}

TEST(ImportFile, ThatIsMissingOrAFolderIsRefused) {
    for (const std::filesystem::path& file : {scratch_folder() / "gone.obj", write("folder.obj/a", "").parent_path()}) {
        const Result<Level> level = Level::read(file);
        ASSERT_FALSE(level);
        EXPECT_EQ(level.error().code(), ErrorCode::file_access);
        EXPECT_TRUE(says(level.error().message(), file.filename().string()));
    }
}

TEST(ImportFile, OfAnotherKindSaysWhatItIs) {
    EXPECT_TRUE(is_refused("a.blend", pad, ErrorCode::unsupported, ".obj .gltf .glb"));
    EXPECT_TRUE(is_refused("a.tsx", "<tileset/>", ErrorCode::unsupported, "a 2D map (.map .mesh .tmx"));
    EXPECT_TRUE(is_refused("a.glb", "version https://git-lfs.github.com/spec/v1\n", ErrorCode::damaged_data, "LFS"));
}

TEST(ImportOptions, ScaleTheModelAndKeepItsAxes) {
    const Level level = read("a.obj", pad, {.scale = 0.5, .space = Space::z_up});
    EXPECT_EQ(level.scene().space(), Space::z_up);
    EXPECT_TRUE(has_bounds(level, {0, 0, 0}, {4, 0, 3}));
    EXPECT_EQ(floor_area(level), 12);
}

TEST(ImportOptions, NeedAScaleAboveZero) {
    for (const double scale : {0.0, -1.0, std::nan(""), std::numeric_limits<double>::infinity()}) {
        const Result<Level> level = Level::read(write("a.obj", pad), {.scale = scale});
        ASSERT_FALSE(level);
        EXPECT_TRUE(says(level.error().message(), "the scale must be"));
    }
}

TEST(ImportObj, TakesAnyLineEndsAndEncoding) {
    for (const std::string& text :
         {pad, replaced(pad, "\n", "\r\n"), replaced(pad, "\n", "\r"), replaced(pad, " ", "\t "),
          replaced(pad, "\n", " \n\n  "), pad.substr(0, pad.size() - 1), "\xEF\xBB\xBF" + pad, as_utf16(pad),
          as_utf16(pad, std::endian::big), as_utf16(pad).substr(2), pad + "\x1A"}) {
        EXPECT_TRUE(is_pad("a.obj", text)) << text;
    }
}

TEST(ImportObj, TakesEverySpellingOfAFace) {
    for (const char* faces : {"f 1 2 3 4", "f -4 -3 -2 -1", "f 1/1 2/1 3/1 4/1", "f 1//1 2//1 3//1 4//1",
                              "f 1/1/1 2/1/1 3/1/1 4/1/1", "f 1 2 \\\n 3 \\\r\n4", "f 1 2 3 4 # a quad"}) {
        EXPECT_TRUE(is_pad("a.obj", corners + "vt 0 0\nvn 0 1 0\n" + faces)) << faces;
    }
    EXPECT_TRUE(is_pad("a.obj", "f 1 2 3 4\n" + corners));
}

TEST(ImportObj, TakesEverySpellingOfAVertex) {
    for (const char* vertex : {"v 8.000000e+00 0 6E0", "v +8. -0.0 .6e1", "v 8 1e-999 6", "v 8 0 6 1.0",
                               "v 8 0 6 0.8 0.2 0.1", "v 8 0 6# far corner"}) {
        EXPECT_TRUE(is_pad("a.obj", replaced(pad, "v 8 0 6", vertex))) << vertex;
    }
}

TEST(ImportObj, CountsNegativeIndicesFromTheLastVertexSoFar) {
    EXPECT_TRUE(is_pad("a.obj", corners + "f -4 -3 -2 -1\nv 50 50 50\n"));
}

TEST(ImportObj, NeedsNoMaterialFileAndPassesOverLines) {
    EXPECT_TRUE(is_pad("a.obj", "# from C:\\levels\\\n" + pad + "mtllib gone.mtl\ns off\nl 1 2\np 1\n"));
}

TEST(ImportObj, KeepsDoublePrecision) {
    const Level level = read("a.obj", "v 5000000.001 0 0\nv 5000000.001 0 1\nv 5000001.002 0 0\nf 1 2 3\n");
    EXPECT_TRUE(has_bounds(level, {5000000.001, 0, 0}, {5000001.002, 0, 1}, 0));
}

TEST(ImportObj, NamesBecomeLayers) {
    const Level level = read("a.obj", corners +
                                          "o House\ng walls upper\nusemtl Material #25\nf 1 2 3 4\n"
                                          "usemtl glass\nf 1 2 3\no Ch\xE2teau\nf 1 2 3 4\nusemtl unused\n");
    EXPECT_EQ(layers(level), (Names{"Château", "House", "Material #25", "glass", "upper", "walls", "walls upper"}));
    EXPECT_EQ(triangles_in_layer(level, "House"), 3);
    EXPECT_EQ(triangles_in_layer(level, "walls"), 3);
    EXPECT_EQ(triangles_in_layer(level, "Material #25"), 2);
    EXPECT_EQ(triangles_in_layer(level, "glass"), 3);
    EXPECT_EQ(triangles_in_layer(level, "Château"), 2);
}

TEST(ImportObj, SkipsABadFaceWithAWarning) {
    for (const char* flaw : {"v nan 0 20\nf 2 5 3", "v 1e999 0 20\nf 2 5 3", "v -1.#IND 0 20\nf 2 5 3", "\nf 2 5 3",
                             "\nf 2 -9 3", "\nf 0 1 2", "\nf 1 2 99999999999999999999", "\nf 1 2"}) {
        const Level level = read("a.obj", pad + flaw);
        EXPECT_EQ(level.scene().triangle_count(), 2) << flaw;
        EXPECT_TRUE(says(warnings(level), "a.obj: line 8: skipped a face")) << flaw;
    }
}

TEST(ImportObj, SumsUpAFloodOfWarnings) {
    const Level level = read("a.obj", pad + repeated("f 1 2 9\n", 1000));
    EXPECT_EQ(level.warning_count(), 11);
    EXPECT_TRUE(says(level.warning(10), "990 more"));
    EXPECT_EQ(level.warning(11), "");
}

TEST(ImportObj, RefusesWhatItCannotParseByLine) {
    EXPECT_TRUE(is_refused("a.obj", pad + "v 1 2", ErrorCode::damaged_data, "line 7: a vertex needs three numbers"));
    EXPECT_TRUE(is_refused("a.obj", pad + "v 1,5 2 3", ErrorCode::damaged_data, "decimal points"));
    EXPECT_TRUE(is_refused("a.obj", pad + "f 1 two 3", ErrorCode::damaged_data, "line 7: 'two'"));
    EXPECT_TRUE(is_refused("a.obj", corners, ErrorCode::damaged_data, "no triangles"));
}

TEST(ImportObj, SurvivesDamage) { EXPECT_TRUE(survives_damage("a.obj", "o a\n" + pad + "g b\nf -1/1 -2//1 2 1\n")); }

std::string one_face(const std::vector<Vec3>& points) {
    std::string text;
    std::string face = "f";
    for (std::size_t i = 0; i < points.size(); ++i) {
        text += "v " + text_of(points[i].x) + " " + text_of(points[i].y) + " " + text_of(points[i].z) + "\n";
        face.append(" ").append(std::to_string(i + 1));
    }
    return text + face;
}

/// Triangles that all turn one way, and add up to the face's area, can neither overlap nor leave it.
void expect_covered(const std::vector<Vec3>& points, double area) {
    const Level level = read("a.obj", one_face(points));
    EXPECT_EQ(level.scene().triangle_count(), points.size() - 2);
    EXPECT_NEAR(floor_area(level), area, 1e-9);
    EXPECT_NEAR(ceiling_area(level), 0, 1e-9);
}

TEST(ImportFaces, StarsAreCoveredExactly) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<double> radii(4 + dice.below(60));
        std::ranges::generate(radii, [&] { return dice.between(1, 10); });
        const double step = 2 * std::numbers::pi / static_cast<double>(radii.size());
        std::vector<Vec3> points;
        double area = 0;
        for (std::size_t i = 0; i < radii.size(); ++i) {
            const double angle = step * static_cast<double>(i);
            points.push_back({radii[i] * std::sin(angle), 0, radii[i] * std::cos(angle)});
            area += radii[i] * radii[(i + 1) % radii.size()] * std::sin(step) / 2;
        }
        expect_covered(points, area);
    }
}

TEST(ImportFaces, SkylinesWithStraightAndRepeatedCornersAreCoveredExactly) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<Vec3> points = {{0, 0, 0}};
        double area = 0;
        for (std::size_t columns = 2 + dice.below(12); columns > 0; --columns) {
            const double x = points.back().x;
            const auto depth = static_cast<double>(1 + dice.below(4));
            points.insert(points.end(), {{x, 0, depth}, {x + 1, 0, depth}});
            area += depth;
        }
        points.push_back({points.back().x, 0, 0});
        std::ranges::rotate(points, points.begin() + static_cast<std::ptrdiff_t>(dice.below(points.size())));
        expect_covered(points, area);
    }
}

TEST(ImportFaces, AHoleAtTheEndOfASlitStaysOpen) {
    expect_covered(
        {{0, 0, 0}, {0, 0, 9}, {9, 0, 9}, {9, 0, 0}, {0, 0, 0}, {3, 0, 3}, {6, 0, 3}, {6, 0, 6}, {3, 0, 6}, {3, 0, 3}},
        72);
}

TEST(ImportFaces, AConcaveFaceHasALimit) {
    std::vector<Vec3> saw = {{0, 0, -1}};
    for (int i = 0; i < 20'000; ++i) {
        saw.push_back({1.0 * i, 0, 1.0 * (i % 2)});
    }
    EXPECT_TRUE(is_refused("a.obj", one_face(saw), ErrorCode::too_large, "line 20002: there are more than 20000"));
}

}  // namespace
}  // namespace byway::test
