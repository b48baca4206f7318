// FBX, as text and as binary.
#include "import/support.hpp"

#ifdef __GNUC__
/// Assimp leaks a few kilobytes when it gives up on an FBX file. LeakSanitizer looks for a function of this name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() { return "leak:libassimp"; }
#endif

namespace byway::test {
namespace {

using namespace std::string_literals;

const std::string pad_geometry = R"(
    Geometry: 10, "Geometry::", "Mesh" {
        Vertices: *12 {
            a: 0,0,0,0,0,6,8,0,6,8,0,0
        }
        PolygonVertexIndex: *4 {
            a: 0,1,2,-4
        }
    })";

std::string vector_property(const std::string& name, const std::string& numbers) {
    return "P: \"" + name + R"(", "Vector3D", "Vector", "",)" + numbers + "\n";
}

std::string node(int id, const std::string& name, const std::string& properties = "") {
    return "\nModel: " + std::to_string(id) + R"(, "Model::)" + name +
           "\", \"Mesh\" {\nVersion: 232\nProperties70: {\n" + properties + "}\n}";
}

std::string link(int child, int parent) {
    return "C: \"OO\"," + std::to_string(child) + "," + std::to_string(parent) + "\n";
}

/// In metres, with y up. By default, one node with a floor 8 by 6.
std::string text_fbx(const std::string& objects = node(20, "Floor"), const std::string& more_links = "") {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
    FBXVersion: 7400
}
GlobalSettings: {
    Properties70: {
        P: "UpAxis", "int", "Integer", "",1
        P: "UnitScaleFactor", "double", "Number", "",100
    }
}
Objects: {)" +
           pad_geometry + objects + "\n}\nConnections: {\n" + link(20, 0) + link(10, 20) + more_links + "}\n";
}

/// Writes records in turn. From version 7500 on, sizes have 64 bits.
class BinaryFbx {
  public:
    explicit BinaryFbx(std::uint32_t version)
        : is_wide_(version >= 7500), bytes_("Kaydara FBX Binary  \0\x1A\0"s + bytes_of({version})) {}

    BinaryFbx& open(const std::string& name, const std::vector<std::string>& properties = {}) {
        std::string values;
        for (const std::string& property : properties) {
            values += property;
        }
        starts_.push_back(bytes_.size());
        bytes_ +=
            size(0) + size(properties.size()) + size(values.size()) + static_cast<char>(name.size()) + name + values;
        return *this;
    }

    BinaryFbx& leaf(const std::string& name, const std::vector<std::string>& properties) {
        return open(name, properties).end_record();
    }

    BinaryFbx& close() {
        bytes_ += empty_record();
        return end_record();
    }

    [[nodiscard]] std::string bytes() const { return bytes_ + empty_record(); }

  private:
    BinaryFbx& end_record() {
        bytes_.replace(starts_.back(), size(0).size(), size(bytes_.size()));
        starts_.pop_back();
        return *this;
    }

    [[nodiscard]] std::string size(std::uint64_t value) const { return bytes_of({value}).substr(0, is_wide_ ? 8 : 4); }
    [[nodiscard]] std::string empty_record() const { return repeated(size(0), 3) + '\0'; }

    bool is_wide_;
    std::string bytes_;
    std::vector<std::size_t> starts_;
};

std::string binary_fbx(std::uint32_t version, std::uint32_t coordinate_count = 12) {
    const auto id = [](std::int64_t value) { return 'L' + bytes_of({value}); };
    const auto text = [](const std::string& value) {
        return 'S' + bytes_of({static_cast<std::uint32_t>(value.size())}) + value;
    };
    BinaryFbx file(version);
    file.open("FBXHeaderExtension").leaf("FBXVersion", {'I' + bytes_of({version})}).close();
    file.open("Objects").open("Geometry", {id(10), text("\0\1Geometry"s), text("Mesh")});
    // A file that names no unit is in centimetres.
    file.leaf("Vertices", {'d' + bytes_of<std::uint32_t>({coordinate_count, 0, 96}) +
                           bytes_of<double>({0, 0, 0, 0, 0, 600, 800, 0, 600, 800, 0, 0})});
    file.leaf("PolygonVertexIndex", {'i' + bytes_of<std::int32_t>({4, 0, 16, 0, 1, 2, -4})}).close();
    file.open("Model", {id(20), text("Floor\0\1Model"s), text("Mesh")});
    file.leaf("Version", {'I' + bytes_of({232})}).close().close();
    file.open("Connections").leaf("C", {text("OO"), id(20), id(0)}).leaf("C", {text("OO"), id(10), id(20)}).close();
    return file.bytes();
}

TEST(ImportFbx, TakesTextAndBinary) {
    for (const std::string& bytes : {text_fbx(), replaced(text_fbx(), "\n", "\r\n"), "\xEF\xBB\xBF" + text_fbx(),
                                     binary_fbx(7400), binary_fbx(7700)}) {
        EXPECT_TRUE(is_pad("a.fbx", bytes)) << bytes;
    }
}

TEST(ImportFbx, ComesOutInMetres) {
    EXPECT_TRUE(has_bounds(read("a.fbx", replaced(text_fbx(), ",100", ",2.54")), {0, 0, 0}, {0.2032, 0, 0.1524}));
}

TEST(ImportFbx, IsTurnedUprightUnlessTheUpAxisIsGiven) {
    const std::string z_up =
        replaced(replaced(text_fbx(), "\"\",1\n", "\"\",2\n"), "0,0,0,0,0,6,8,0,6,8,0,0", "0,0,1,8,0,1,8,6,1,0,6,1");
    const Level turned = read("a.fbx", z_up);
    EXPECT_TRUE(has_bounds(turned, {0, 1, -6}, {8, 1, 0}));
    EXPECT_EQ(floor_area(turned), 48);
    EXPECT_TRUE(has_bounds(read("a.fbx", z_up, {.space = Space::z_up}), {0, 0, 1}, {8, 6, 1}));
    const FileSet files = *FileSet::gather(write("a.fbx", z_up));
    EXPECT_TRUE(has_bounds(*Level::read("a.fbx", {.files = &files}), {0, 1, -6}, {8, 1, 0}));
    EXPECT_TRUE(has_bounds(*Level::read("a.fbx", {.space = Space::z_up, .files = &files}), {0, 0, 1}, {8, 6, 1}));
}

TEST(ImportFbx, ChildrenInheritTransformsButNotTheGeometricOffset) {
    const std::string parent = node(
        20, "Floor", vector_property("Lcl Translation", "0,1,0") + vector_property("GeometricTranslation", "0,5,0"));
    const std::string child = node(21, "Annex", vector_property("Lcl Scaling", "-1,1,1"));
    const Level level = read("a.fbx", text_fbx(parent + child, link(21, 20) + link(10, 21)));
    EXPECT_TRUE(has_bounds(level, {-8, 1, 0}, {8, 6, 6}));
    EXPECT_EQ(floor_area(level), 96);
    EXPECT_EQ(layers(level), (Names{"Annex", "Floor"}));
    EXPECT_EQ(triangles_in_layer(level, "Floor"), 4);
}

TEST(ImportFbx, MaterialsBecomeLayers) {
    const std::string material = "\nMaterial: 30, \"Material::Stone\", \"\" {\nVersion: 102\n}";
    const std::string text = replaced(text_fbx(node(20, "Floor") + material, link(30, 20)), "PolygonVertexIndex:", R"(
        LayerElementMaterial: 0 {
            MappingInformationType: "AllSame"
            ReferenceInformationType: "IndexToDirect"
            Materials: *1 {
                a: 0
            }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementMaterial"
                TypedIndex: 0
            }
        }
        PolygonVertexIndex:)");
    EXPECT_EQ(layers(read("a.fbx", text)), (Names{"Floor", "Stone"}));
    EXPECT_TRUE(survives_damage("a.fbx", text));
}

TEST(ImportFbx, FlawsInDataThatABakeDoesNotNeedDoNoHarm) {
    const std::string text = replaced(text_fbx(), "PolygonVertexIndex:", R"(
        LayerElementUV: 0 {
            MappingInformationType: "ByPolygonVertex"
            ReferenceInformationType: "IndexToDirect"
            UV: *2 {
                a: 0,0
            }
            UVIndex: *4 {
                a: 0,0,0,99
            }
        }
        Layer: 0 {
            LayerElement: {
                Type: "LayerElementUV"
                TypedIndex: 0
            }
        }
        PolygonVertexIndex:)");
    EXPECT_TRUE(is_pad("a.fbx", text));
    EXPECT_TRUE(is_pad("a.fbx", replaced(text, "Layer: 0", "Layer:")));
}

TEST(ImportFbx, WarnsOfAMeshThatIsLost) {
    const std::string broken = replaced(replaced(pad_geometry, "10", "11"), "-4", "-40");
    const Level level =
        read("a.fbx", text_fbx(node(20, "Floor") + broken + node(21, "Annex"), link(21, 0) + link(11, 21)));
    EXPECT_EQ(level.scene().triangle_count(), 2);
    EXPECT_TRUE(says(warnings(level), "a.fbx: skipped 1 of its 2 meshes, such as 'Annex'"));
}

TEST(ImportFbx, NodesNestToTheLimitAndNoFurther) {
    const auto chain = [](int depth) {
        std::string nodes = node(20, "Floor");
        std::string links;
        for (int id = 21; id < 20 + depth; ++id) {
            nodes += node(id, "Part" + std::to_string(id), vector_property("RotationPivot", "1,0,0"));
            links += link(id, id - 1);
        }
        return text_fbx(nodes, links);
    };
    EXPECT_TRUE(is_pad("a.fbx", chain(1000)));
    EXPECT_TRUE(is_refused("a.fbx", chain(1001), ErrorCode::too_large, "more than 1000 levels"));
}

TEST(ImportFbx, RefusesWhatItCannotUse) {
    EXPECT_TRUE(is_refused("a.fbx", replaced(text_fbx(), "7400", "6100"), ErrorCode::unsupported, "FBX 2011"));
    EXPECT_TRUE(is_refused("a.fbx", text_fbx(node(20, "Floor") + node(21, "Annex"), link(21, 20) + link(20, 21)),
                           ErrorCode::damaged_data, "'Floor' is its own ancestor"));
    EXPECT_TRUE(is_refused("a.fbx", repeated("A: {\n", 100'000), ErrorCode::too_large, "levels of nesting"));
    EXPECT_TRUE(is_refused("a.fbx", binary_fbx(7400, 4'000'000'000), ErrorCode::damaged_data, "cannot be stored"));
    EXPECT_TRUE(
        is_refused("a.fbx", replaced(text_fbx(), "Header", "\0"s), ErrorCode::damaged_data, "line 2: there is a null"));
    EXPECT_TRUE(is_refused_when_cut("a.fbx", binary_fbx(7400)));
    EXPECT_TRUE(is_refused_when_cut("a.fbx", text_fbx().substr(0, text_fbx().size() - 1)));
}

TEST(ImportFbx, SurvivesDamage) {
    EXPECT_TRUE(survives_damage("a.fbx", binary_fbx(7400)));
    EXPECT_TRUE(survives_damage("a.fbx", binary_fbx(7500)));
}

}  // namespace
}  // namespace byway::test
