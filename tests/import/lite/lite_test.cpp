// The import library without the disk and without its other libraries.
#include <gmock/gmock.h>

#include <array>
#include <byway/import.hpp>

namespace byway {
namespace {

using testing::HasSubstr;

Result<Level> read(const char* name, std::string_view bytes) {
    FileSet files;
    EXPECT_TRUE(files.add(name, bytes));
    return Level::read(name, {.files = &files});
}

std::string tiled_json(const std::string& tiles) {
    return R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [
        {"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1}],
        "layers": [{"type": "tilelayer", "name": "walls", "width": 2, "height": 1, )" +
           tiles + "}]}";
}

TEST(ImportLite, ReadsWhatNeedsNoLibrary) {
    EXPECT_EQ(read("a.obj", "v 0 0 0\nv 0 0 6\nv 8 0 6\nf 1 2 3\n")->scene().triangle_count(), 1);
    EXPECT_EQ(read("a.map", "height 1\nwidth 2\nmap\n.@\n")->make_grid()->info().solid_cells, 1);
    EXPECT_EQ(read("a.tmj", tiled_json(R"("data": [0, 1])"))->make_grid()->info().solid_cells, 1);
    FileSet files;
    const std::array<float, 9> positions = {0, 0, 0, 0, 0, 6, 8, 0, 6};
    ASSERT_TRUE(files.add_model("a.glb", std::array{ModelPart{positions}}));
    EXPECT_TRUE(Level::read("a.glb", {.files = &files})->bake());
}

TEST(ImportLite, SaysWhatToDoAboutTheRest) {
    for (const Result<Level>& level :
         {read("a.glb", "glTF"), read("a.fbx", "x"), read("a.ply", "ply"), read("a.stl", "solid"),
          read("a.tmx", "<map/>"),
          read("a.tmj", tiled_json(R"("encoding": "base64", "compression": "zstd", "data": "AAAA")"))}) {
        ASSERT_FALSE(level);
        EXPECT_EQ(level.error().code(), ErrorCode::unsupported);
        EXPECT_THAT(level.error().message(), HasSubstr("`byway view`"));
    }
    EXPECT_EQ(Level::read("a.obj").error().code(), ErrorCode::unsupported);
    EXPECT_EQ(FileSet::gather("a.obj").error().code(), ErrorCode::unsupported);
}

}  // namespace
}  // namespace byway
