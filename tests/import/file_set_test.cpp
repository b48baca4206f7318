// Levels from files in memory. Every file that the other tests read is also gathered, and read again from its set.
#include <cmath>

#include "core/hash.hpp"
#include "import/tile_maps.hpp"

namespace byway::test {
namespace {

const std::filesystem::path gallery = std::filesystem::path(BYWAY_SOURCE_DIR) / "levels";
constexpr std::string_view pad = "o Pad\nv 0 0 0\nv 0 0 6\nv 8 0 6\nv 8 0 0\nf 1 2 3 4\n";
constexpr std::array<float, 12> corners = {0, 0, 0, 0, 0, 6, 8, 0, 6, 8, 0, 0};

std::string scene_of(const std::string& model) {
    return R"({"byway": 1, "space": "3d", "geometry": [{"model": ")" + model + R"("}]})";
}

Result<Level> read_first(const FileSet& files) { return Level::read(files.name(0), {.files = &files}); }

std::string text_in(const FileSet& files, std::size_t index) {
    const std::span<const std::byte> bytes = files.bytes(files.name(index)).value();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

TEST(FileSet, FindsAFileByItsLastPartIfNoOtherHasIt) {
    write("props/pad.obj", pad);
    FileSet files;
    const std::string scene = write("a.json", scene_of("props/pad.obj")).generic_string();
    ASSERT_TRUE(files.add(scene, scene_of("props/pad.obj")));
    EXPECT_TRUE(says(read_first(files).error().message(), "props/pad.obj: is not among the files"));
    ASSERT_TRUE(files.add("pad.obj", pad));
    EXPECT_EQ(read_first(files)->bake()->hash(), Level::read(scene)->bake()->hash());
    ASSERT_TRUE(files.add("old\\pad.obj", pad));
    EXPECT_TRUE(says(read_first(files).error().message(), "may be 'pad.obj' or 'old/pad.obj'"));
    EXPECT_FALSE(files.add("", pad));
    EXPECT_FALSE(files.bytes("other.obj"));
    EXPECT_EQ(files.count(), 3);
}

TEST(FileSet, AReplacedModelIsReadAfreshAndCopiesKeepTheOld) {
    FileSet files;
    ASSERT_TRUE(files.add("pad.obj", pad));
    EXPECT_EQ(floor_area(*read_first(files)), 48);
    const FileSet copy = files;
    ASSERT_TRUE(files.add("./pad.obj", replaced(std::string(pad), "1 2 3 4", "1 2 3")));
    EXPECT_EQ(floor_area(*read_first(files)), 24);
    EXPECT_EQ(floor_area(*read_first(copy)), 48);
}

TEST(FileSet, PartsStandForAModel) {
    const std::array<std::uint32_t, 9> indices = {0, 1, 2, 0, 2, 3, 0, 1, 9};
    const std::array<std::string_view, 2> names = {"Pad", "Stone"};
    ModelPart part = {corners, indices, {{2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1}}, names};
    FileSet files;
    ASSERT_TRUE(files.add_model("pad.dae", {&part, 1}));
    const Level level = *read_first(files);
    EXPECT_TRUE(has_bounds(level, {0, 3, 0}, {16, 3, 6}));
    EXPECT_EQ(triangles_in_layer(level, "Stone"), 2);
    EXPECT_EQ(warnings(level), "pad.dae: parts[0]: skipped triangle 2: a vertex index is out of range\n");
    part.matrix->at(0) = NAN;
    EXPECT_TRUE(says(files.add_model("b.glb", {&part, 1}).error().message(), "b.glb: parts[0]: a transform is NaN"));
    EXPECT_FALSE(files.add_model("b.glb", std::array{ModelPart{corners}}));
    EXPECT_FALSE(files.add_model("b.glb", {}));
    EXPECT_EQ(files.count(), 1);
}

TEST(FileSet, GatheredLevelsBakeAsFromTheDisk) {
    for (const char* name : {"village.json", "village.tmx", "caves.ldtk", "yard.json"}) {
        const FileSet files = *FileSet::gather(gallery / name);
        EXPECT_EQ(files.name(0), name);
        EXPECT_EQ(read_first(files)->bake()->hash(), Level::read(gallery / name)->bake()->hash()) << name;
    }
    EXPECT_TRUE(
        says(FileSet::gather(write("a.json", scene_of("no.obj"))).error().message(), "no.obj: cannot be opened"));
}

TEST(FileSet, GatheringKeepsNoAbsolutePath) {
    const std::string far = write("far/pad.obj", std::string(pad) + "v 0 2 0\nf 1 2 5\nf 1 2 9\n").generic_string();
    write("near/pad.obj", pad);
    const std::string lost = R"(<tileset firstgid="9" source=")" + far + R"(.tsx"/>)";
    for (const std::filesystem::path& file :
         {write("near/a.json", replaced(scene_of(far), "}]", R"(}, {"model": "pad.obj"}])")),
          write("near/a.tmx", tmx(2, 1, tileset() + lost + layer("walls", {1, 0}) + layer("trim", {9, 0})))}) {
        const FileSet files = *FileSet::gather(file);
        for (std::size_t i = 0; i < files.count(); ++i) {
            const std::string all = std::string(files.name(i)) + text_in(files, i);
            EXPECT_EQ(all.find(scratch_folder().generic_string()), std::string::npos) << files.name(i);
        }
        EXPECT_EQ(triangles(read_first(files)->scene()), triangles(Level::read(file)->scene()));
    }
}

/// With a hash that suits it, so that the checks behind that one are reached.
std::string resealed(std::string bytes) {
    bytes.resize(bytes.size() - 8);
    return bytes + bytes_of({detail::hash_bytes(std::as_bytes(std::span(bytes)))});
}

TEST(FileSet, DamageToADecodedFileIsRefusedOrHarmless) {
    Dice dice(1);
    for (const std::filesystem::path& file : {gallery / "village.tmx", write("pad.obj", pad)}) {
        FileSet files = *FileSet::gather(file);
        const std::string name(files.name(0));
        const std::string whole = text_in(files, 0);
        for (int trial = 0; trial < 3000; ++trial) {
            std::string bytes = whole;
            char& byte = bytes[16 + dice.below(bytes.size() - 24)];
            byte = static_cast<char>(byte ^ static_cast<int>(1 + dice.below(255)));
            ASSERT_TRUE(files.add(name, trial % 2 == 0 ? bytes : whole.substr(0, 16 + dice.below(whole.size() - 16))));
            ASSERT_EQ(read_first(files).error().code(), ErrorCode::damaged_data);
            ASSERT_TRUE(files.add(name, resealed(bytes)));
            const Result<Level> level = read_first(files);
            ASSERT_TRUE(level || says(level.error().message(), name));
        }
    }
}

}  // namespace
}  // namespace byway::test
