// PLY and STL, as text and as binary.
#include <cmath>

#include "import/support.hpp"

namespace byway::test {
namespace {

const std::string ply_header =
    "ply\nformat ascii 1.0\ncomment a pad\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n";
const std::string ply_corners = "0 0 0\n0 0 6\n8 0 6\n8 0 0\n";
const std::string text_ply = ply_header + ply_corners + "4 0 1 2 3\n";

std::string binary_ply(std::endian order) {
    return replaced(ply_header, "ascii", order == std::endian::big ? "binary_big_endian" : "binary_little_endian") +
           bytes_of<float>({0, 0, 0, 0, 0, 6, 8, 0, 6, 8, 0, 0}, order) + '\4' +
           bytes_of<std::int32_t>({0, 1, 2, 3}, order);
}

TEST(ImportPly, TakesTextAndBothByteOrders) {
    for (const std::string& bytes :
         {text_ply, replaced(text_ply, "\n", "\r\n"), "\xEF\xBB\xBF" + text_ply, as_utf16(text_ply),
          replaced(text_ply, "vertex_indices", "vertex_index"), ply_header + "0 0 0 0 0 6\n\n8 0\n6 8 0 0 4 0 1 2 3",
          binary_ply(std::endian::little), binary_ply(std::endian::big)}) {
        EXPECT_TRUE(is_pad("a.ply", bytes)) << bytes;
    }
}

TEST(ImportPly, TakesBinaryDataThatStartsLikeALineEnd) {
    std::string bytes = binary_ply(std::endian::little);
    bytes[bytes.find("end_header\n") + 11] = '\n';
    EXPECT_TRUE(is_pad("a.ply", bytes));
}

TEST(ImportPly, PassesOverOtherPropertiesAndElements) {
    EXPECT_TRUE(is_pad("a.ply",
                       "ply\nformat ascii 1.0\nelement camera 1\nproperty float x\nelement vertex 4\n"
                       "property uchar red\nproperty double z\nproperty int y\nproperty float32 x\nelement face 1\n"
                       "property list uchar float texcoord\nproperty list uint8 uint vertex_indices\nend_header\n"
                       "99\n255 0 0 0\n255 6 0 0\n255 6 0 8\n255 0 0 8\n2 0.5 0.5 4 0 1 2 3\n"));
}

TEST(ImportPly, TakesStrips) {
    const std::string header = replaced(ply_header, "face", "tristrips") + ply_corners;
    EXPECT_TRUE(is_pad("a.ply", header + "4 0 1 3 2"));
    EXPECT_TRUE(is_pad("a.ply", header + "7 0 1 2 -1 0 2 3"));
}

TEST(ImportPly, KeepsMillimetresInMapCoordinates) {
    const Level level = read("a.ply", replaced(ply_header, "float", "double") +
                                          "500000.123 0 -5000000.456\n500000.123 0 -4999990\n500009 0 -4999990\n"
                                          "500009 0 -5000000.456\n4 0 1 2 3\n");
    EXPECT_TRUE(has_bounds(level, {500000.123, 0, -5000000.456}, {500009, 0, -4999990}, 1e-4));
}

TEST(ImportPly, SkipsABadFaceWithAWarning) {
    const std::string two_faces = replaced(ply_header, "face 1", "face 2") + ply_corners + "3 0 1 2\n3 0 2 3\n";
    for (const std::string& text : {replaced(two_faces, "0 2 3", "0 2 4"), replaced(two_faces, "0 2 3", "0 2 -1"),
                                    replaced(two_faces, "8 0 0", "nan 0 0")}) {
        const Level level = read("a.ply", text);
        EXPECT_EQ(floor_area(level), 24);
        EXPECT_TRUE(says(warnings(level), "a.ply: skipped face 1"));
    }
}

TEST(ImportPly, RefusesWhatItCannotUse) {
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "vertex 4", "vertex 4000000000"), ErrorCode::damaged_data,
                           "vertex 5 of 4000000000: the file is cut short"));
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "face 1", "face 0"), ErrorCode::damaged_data, "point cloud"));
    EXPECT_TRUE(is_refused("a.ply", replaced(text_ply, "float y", "real y"), ErrorCode::damaged_data, "line 6"));
    EXPECT_TRUE(is_refused_when_cut("a.ply", binary_ply(std::endian::little)));
}

TEST(ImportPly, SurvivesDamage) {
    EXPECT_TRUE(survives_damage("a.ply", text_ply));
    EXPECT_TRUE(survives_damage("a.ply", binary_ply(std::endian::little)));
}

std::string facet(const std::string& a, const std::string& b, const std::string& c) {
    return "facet normal 0 1 0\n outer loop\n  vertex " + a + "\n  vertex " + b + "\n  vertex " + c +
           "\n endloop\nendfacet\n";
}

const std::string first_facet = facet("0 0 0", "0 0 6", "8 0 6");
const std::string second_facet = facet("0 0 0", "8.0e+00 0 6", "8 0 0");
const std::string text_stl = "solid pad\n" + first_facet + second_facet + "endsolid pad\n";

std::string binary_stl(std::string title) {
    title.resize(80, ' ');
    const std::string attributes(2, '\0');
    return title + bytes_of<std::uint32_t>({2}) + bytes_of<float>({0, 1, 0, 0, 0, 0, 0, 0, 6, 8, 0, 6}) + attributes +
           bytes_of<float>({0, 1, 0, 0, 0, 0, 8, 0, 6, 8, 0, 0}) + attributes;
}

TEST(ImportStl, TakesTextAndBinary) {
    for (const std::string& bytes :
         {text_stl, replaced(text_stl, "\n", "\r\n"), "\xEF\xBB\xBF" + text_stl, as_utf16(text_stl),
          replaced(text_stl, " pad", ""), replaced(replaced(text_stl, "solid", "SOLID"), "vertex", "VERTEX"),
          replaced(text_stl, "0 1 0", "nan nan nan"), binary_stl("pad"), binary_stl("solid pad"),
          binary_stl("solid pad") + "\n"}) {
        EXPECT_TRUE(is_pad("a.stl", bytes)) << bytes;
    }
}

TEST(ImportStl, SolidsBecomeLayers) {
    const Level level = read("a.stl", "solid left wing\n" + first_facet + "endsolid\nsolid facet normal\n" +
                                          second_facet + second_facet + "endsolid\n");
    EXPECT_EQ(layers(level), (Names{"facet normal", "left wing"}));
    EXPECT_EQ(triangles_in_layer(level, "left wing"), 1);
    EXPECT_EQ(triangles_in_layer(level, "facet normal"), 2);
}

TEST(ImportStl, SkipsABadFacetWithAWarning) {
    for (const std::string& bytes : {replaced(text_stl, "8 0 0", "8 nan 0"), replaced(text_stl, "8 0 0", "8 1e300 0"),
                                     binary_stl("pad").replace(170, 4, bytes_of({std::nanf("")}))}) {
        const Level level = read("a.stl", bytes);
        EXPECT_EQ(floor_area(level), 24);
        EXPECT_TRUE(says(warnings(level), "a.stl: skipped face 1"));
    }
}

TEST(ImportStl, RefusesWhatItCannotUse) {
    EXPECT_TRUE(is_refused("a.stl", replaced(text_stl, "8 0 0", "8,5 0 0"), ErrorCode::damaged_data, "line 13"));
    EXPECT_TRUE(is_refused("a.stl", binary_stl("pad").replace(80, 4, "\xFF\xFF\xFF\xFF"), ErrorCode::damaged_data,
                           "cut short"));
    EXPECT_TRUE(is_refused_when_cut("a.stl", binary_stl("solid pad")));
    EXPECT_TRUE(is_refused_when_cut("a.stl", text_stl.substr(0, text_stl.size() - 5)));
}

TEST(ImportStl, SurvivesDamage) {
    EXPECT_TRUE(survives_damage("a.stl", text_stl));
    EXPECT_TRUE(survives_damage("a.stl", binary_stl("pad")));
}

}  // namespace
}  // namespace byway::test
