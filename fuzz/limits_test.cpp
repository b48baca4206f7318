// Small files that ask for gigabytes. All bytes that are taken from the heap are counted, even those that are given
// back, so the cap bounds the work of a refusal as well as its memory.
#include <gmock/gmock.h>

#include <tuple>

#include "byway/byway.hpp"
#include "byway/import.hpp"
#include "core/error.hpp"
#include "sealing.hpp"
#include "seeds.hpp"
#include "support/heap.hpp"

namespace byway::fuzz {
namespace {

using detail::join;
using testing::HasSubstr;

constexpr std::size_t megabyte = 1'000'000;

std::string repeated(std::string_view text, std::size_t count, std::string_view between = "") {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) {
        all.append(i > 0 ? between : "").append(text);
    }
    return all;
}

template <typename Action>
std::size_t bytes_taken_by(const Action& action) {
    const std::size_t before = test::global_bytes;
    action();
    return test::global_bytes - before;
}

/// The error of reading the first file.
std::string refusal(const std::vector<Input>& inputs, std::size_t cap = 64 * megabyte) {
    FileSet files;
    for (const Input& input : inputs) {
        EXPECT_TRUE(files.add(input.name, input.bytes));
    }
    std::string message;
    const std::size_t taken = bytes_taken_by([&] {
        const Result<Level> level = Level::read(inputs[0].name, {.files = &files});
        message = level ? "it was read" : level.error().message();
    });
    EXPECT_LT(taken, cap) << message;
    return message;
}

/// Accessor 0 is one triangle, and accessor 1 is `count` vertices that are stored nowhere.
Input gltf(std::size_t count, std::string_view primitives, std::string_view node = "", std::string_view more = "") {
    return {"a.gltf", join(R"({"asset": {"version": "2.0"}, "accessors": [
        {"componentType": 5126, "type": "VEC3", "count": 3}, {"componentType": 5126, "type": "VEC3", "count": )",
                           count, R"(}], "meshes": [{"primitives": [)", primitives, R"(]}], "nodes": [{"mesh": 0)",
                           node, "}]", more, "}")};
}

constexpr std::string_view one_triangle = R"({"attributes": {"POSITION": 0}})";
constexpr std::string_view many_triangles = R"({"attributes": {"POSITION": 1}})";

Input tmx(int side, std::string_view body, std::string_view orientation = "orthogonal") {
    return {"a.tmx", join(R"(<map tilewidth="16" tileheight="16" orientation=")", orientation, R"(" width=")", side,
                          R"(" height=")", side, R"(">)", body, "</map>")};
}

std::string tileset(std::string_view objects, std::string_view attributes = R"(firstgid="1")") {
    return join(R"(<tileset tilewidth="16" tileheight="16" )", attributes, R"(><tile id="0"><objectgroup>)", objects,
                "</objectgroup></tile></tileset>");
}

Input scene(std::string_view space, std::string_view rest) {
    return {"a.json", join(R"({"byway": 1, "space": ")", space, R"(", )", rest, "}")};
}

TEST(Limits, CountsInHeadersTakeNoMemory) {
    EXPECT_THAT(refusal({{"a.map", "height 2000000000\nwidth 2000000000\nmap\n...\n"}}), HasSubstr("3 cells"));
    EXPECT_THAT(refusal({{"a.mesh", "mesh 3 2000000000 2000000000 0 0"}}), HasSubstr("the file ends"));
    EXPECT_THAT(refusal({{"a.glb", std::string("glTF\2\0\0\0\xFF\xFF\xFF\xFF", 12)}}), HasSubstr("cut short"));
    EXPECT_THAT(refusal({tmx(16'000, R"(<layer><data encoding="csv">1</data></layer>)")}), HasSubstr("it has 1 tiles"));
    EXPECT_THAT(refusal({tmx(16'000, R"(<objectgroup name="Walls"><object width="1" height="1"/></objectgroup>)",
                             "hexagonal")}),
                HasSubstr("corners of shapes"));
}

TEST(Limits, JsonMayNestTo200Levels) {
    const auto nested = [](std::size_t depth) { return repeated("[", depth) + repeated("]", depth); };
    for (const char* name : {"a.json", "a.gltf", "a.tmj", "a.ldtk"}) {
        EXPECT_THAT(refusal({{name, join(R"({"a": )", nested(1'000'000), "}")}}), HasSubstr("levels of nesting"));
    }
    EXPECT_EQ(refusal({gltf(0, one_triangle, "", R"(, "extras": )" + nested(199))}), "it was read");
}

TEST(Limits, XmlOfAnyDepthDoesNotOverflowTheStack) {
    const std::string deep = repeated("<a>", 300'000) + repeated("</a>", 300'000);
    EXPECT_EQ(refusal({tmx(1, deep + R"(<objectgroup name="Walls"><object width="1" height="1"/></objectgroup>)")}),
              "it was read");
}

TEST(Limits, APackedLayerIsUnpackedNoFurtherThanItsSize) {
    // A Zstandard frame of 30,000 blocks, each of which is 128 KB of zeros.
    const std::string packed = "KLUv/QBY" + repeated("AgAQAAIAEAACABAA", 10'000);
    EXPECT_THAT(
        refusal({tmx(100, join(R"(<layer><data encoding="base64" compression="zstd">)", packed, "</data></layer>"))}),
        HasSubstr("unpacks to more than the 10000 tiles"));
}

TEST(Limits, ASmallGltfFileDecodesToLittle) {
    const auto is_too_much = HasSubstr("for a file of this size");
    EXPECT_THAT(refusal({gltf(15'000'000, many_triangles)}), is_too_much);
    EXPECT_THAT(refusal({gltf(3'900'000, one_triangle,
                              R"(, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_ID": 1}}})")}),
                is_too_much);

    // The header of a Draco stream that claims 2^26 triangles.
    Input draco = gltf(200'000'000, R"({"attributes": {"POSITION": 1}, "extensions": {"KHR_draco_mesh_compression":
        {"bufferView": 0, "attributes": {"POSITION": 0}}}})",
                       "", R"(, "bufferViews": [{"buffer": 0, "byteLength": 16}],
        "buffers": [{"byteLength": 16, "uri": "data:,DRACO%02%02%01%00%00%00%80%80%80%20%03"}])");
    EXPECT_THAT(refusal({std::move(draco)}), is_too_much);
}

TEST(Limits, TheModelsOfASceneAreCountedBeforeAnyIsPlaced) {
    const Input level = scene("3d", join(R"("geometry": [)", repeated(R"({"model": "a.gltf"})", 2000, ","), "]"));
    EXPECT_THAT(refusal({level, gltf(300'000, many_triangles)}), HasSubstr("triangles after instancing"));
}

TEST(Limits, ABlockOfAgentsCannotMultiplyALongPatrol) {
    const std::string agents =
        join(R"("geometry": [], "agents": [{"position": [0, 0], "radius": 1, "patrol": [)",
             repeated("[1, 1]", 1000, ","), R"(], "block": {"columns": 1000, "rows": 1000, "spacing": 1}}])");
    EXPECT_THAT(refusal({scene("2d", agents)}), HasSubstr("points in the orders"));
}

TEST(Limits, TheShapesOfTilesAreCountedBeforeAnyIsPlaced) {
    const std::string shape =
        join(R"(<object><polygon points=")", repeated("0,0 9,0 0,9", 300, " "), R"("/></object>)");
    const std::string layer =
        join(R"(<layer name="Walls"><data encoding="csv">)", repeated("1", 90'000, ","), "</data></layer>");
    EXPECT_THAT(refusal({tmx(300, tileset(shape) + layer)}), HasSubstr("corners of shapes"));
}

TEST(Limits, FilesThatNameEachOtherUnderManyNamesEnd) {
    // A set finds a file by the last part of its name, so these are 30 to the power of 4 templates.
    std::string objects;
    for (int i = 0; i < 30; ++i) {
        objects += join(R"(<object template=")", i, R"(/a.tx"/>)");
    }
    const Input map = tmx(1, R"(<tileset firstgid="1" source="a.tsx"/>
        <layer name="Walls"><data encoding="csv">1</data></layer>)");
    const Input pattern = {"a.tx", R"(<template><tileset firstgid="1" source="a.tsx"/><object/></template>)"};
    EXPECT_THAT(refusal({map, {"a.tsx", tileset(objects, "")}, pattern}, 200 * megabyte),
                HasSubstr("files of tilesets and templates"));
}

TEST(Limits, LevelsOfLdtkCannotShareAFile) {
    const std::string level = R"({"pxWid": 16, "pxHei": 16, "worldX": 0, "worldY": 0, "externalRelPath": "a.ldtkl"})";
    EXPECT_THAT(refusal({{"a.ldtk", join(R"({"defs": {}, "levels": [)", level, ",", level, "]}")},
                         {"a.ldtkl", R"({"layerInstances": []})"}}),
                HasSubstr("another level has a file of this name"));
}

TEST(Limits, TheEmptyCellsOfAnOldLdtkLayerTakeNoMemory) {
    EXPECT_EQ(refusal({{"a.ldtk", R"({"defs": {}, "levels": [{"pxWid": 64, "pxHei": 64, "worldX": 0, "worldY": 0,
        "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 16000,
                            "__cHei": 16000, "intGrid": [{"coordId": 16001, "v": 0}]}]}]})"}}),
              "it was read");
}

/// Puts a huge number at each place in turn, and so in each count, size and index.
template <typename Load>
void expect_huge_numbers_to_take_little(std::string_view target, std::string_view seed, const Load& load) {
    const std::vector<Input> seeds = seeds_of(*find_target(target));
    const auto found = std::ranges::find(seeds, seed, &Input::name);
    ASSERT_NE(found, seeds.end());
    for (std::size_t at = 0; at + 4 <= found->bytes.size(); ++at) {
        const std::string file = std::string(found->bytes).replace(at, 4, "\xFF\xFF\xFF\x0F");
        ASSERT_LT(bytes_taken_by([&] { load(file); }), 16 * megabyte) << target << ", at byte " << at;
    }
}

template <typename Map>
void load_sealed(std::string_view file) {
    std::ignore = Map::load(bytes_of(file_of(chunks_of(file))));
}

TEST(Limits, CountsInSavedFilesTakeNoMemory) {
    expect_huge_numbers_to_take_little("mesh", "landmarks", load_sealed<NavMesh>);
    expect_huge_numbers_to_take_little("grid", "shape0", load_sealed<Grid>);
    expect_huge_numbers_to_take_little("graph", "roads", load_sealed<Graph>);
    expect_huge_numbers_to_take_little("jump", "shapes", load_sealed<JumpMap>);
    expect_huge_numbers_to_take_little("snapshot", "step7", [](std::string_view file) {
        std::ignore = Crowd().restore(bytes_of(with_final_hash(file)));
    });
}

}  // namespace
}  // namespace byway::fuzz
