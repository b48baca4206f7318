// glTF and GLB, uncompressed.
#include <cmath>

#include "import/gltf_file.hpp"
#include "import/support.hpp"

namespace byway::test {
namespace {

TEST(ImportGltf, FindsItsBufferWhereverItIs) {
    const GltfFile file;
    write("data/the pad.bin", file.buffer);
    write("50%25.bin", file.buffer);
    EXPECT_TRUE(is_pad("a.glb", file.glb()));
    EXPECT_TRUE(is_pad("a.gltf", file.gltf()));
    for (const char* uri : {"data/the%20pad.bin", "./data/the pad.bin", R"(data\\the pad.bin)", "50%25.bin"}) {
        EXPECT_TRUE(is_pad("a.gltf", file.gltf(uri))) << uri;
    }
}

TEST(ImportGltf, TakesEitherFormUnderEitherNameAndAnyEncoding) {
    const GltfFile file;
    EXPECT_TRUE(is_pad("a.gltf", file.glb()));
    EXPECT_TRUE(is_pad("a.glb", file.gltf()));
    EXPECT_TRUE(is_pad("a.gltf", "\xEF\xBB\xBF" + file.gltf()));
    EXPECT_TRUE(is_pad("a.gltf", as_utf16(file.gltf())));
}

TEST(ImportGltf, RefusesABufferThatIsMissingShortOrRemote) {
    const GltfFile file;
    write("short.bin", file.buffer.substr(1));
    EXPECT_TRUE(is_refused("a.gltf", file.gltf("gone.bin"), ErrorCode::file_access, "gone.bin"));
    EXPECT_TRUE(is_refused("a.gltf", file.gltf("short.bin"), ErrorCode::damaged_data, "buffers[0]: the data is cut"));
    EXPECT_TRUE(is_refused("a.gltf", file.gltf("assets:pad.bin"), ErrorCode::unsupported, "not a local path"));
}

TEST(ImportGltf, TakesListsStripsAndFans) {
    GltfFile file;
    file.add_accessor(bytes_of<std::uint8_t>({0, 1, 3, 2}), gltf_ubyte, 4, "SCALAR");
    file.add_accessor(bytes_of<std::uint32_t>({0, 1, 2, 0, 2, 3}), gltf_uint, 6, "SCALAR");
    for (const std::string fields : {R"("mode": 5, "indices": 2)", R"("mode": 6)", R"("mode": 4, "indices": 3)"}) {
        file.primitive = R"("attributes": {"POSITION": 0}, )" + fields;
        EXPECT_TRUE(is_pad("a.glb", file.glb())) << fields;
    }
    file.primitive += R"(}, {"attributes": {"POSITION": 0}, "mode": 1)";
    EXPECT_TRUE(is_pad("a.glb", file.glb()));
}

TEST(ImportGltf, TakesInterleavedQuantizedPositions) {
    GltfFile file;
    const std::string view =
        file.add_view(bytes_of<std::int16_t>({9, 9, -32767, 0, -32768, 9, 9, 9, -32767, 0, 32767,  9,
                                              9, 9, 32767,  0, 32767,  9, 9, 9, 32767,  0, -32767, 9}),
                      R"(, "byteStride": 12)");
    file.add_bare_accessor(R"("byteOffset": 4, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC3",
                              "bufferView": )" +
                           view);
    file.primitive = R"("attributes": {"POSITION": 2}, "indices": 1)";
    file.nodes = R"({"mesh": 0, "translation": [4, 0, 3], "scale": [4, 1, 3]})";
    file.root_fields += R"(, "extensionsRequired": ["KHR_mesh_quantization"])";
    EXPECT_TRUE(is_pad("a.glb", file.glb()));
    EXPECT_TRUE(has_bounds(read("a.gltf", replaced(file.gltf(), "true", "false")), {4 - 4 * 32767, 0, 3 - 3 * 32768},
                           {4 + 4 * 32767, 0, 3 + 3 * 32767}));
}

TEST(ImportGltf, AppliesSparseMorphTargetsAtTheirWeights) {
    GltfFile file;
    file.add_view(bytes_of<std::uint8_t>({2}));
    file.add_view(bytes_of<float>({0, 4, 0}));
    file.add_bare_accessor(R"("componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 1,
        "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}})");
    file.primitive += R"(, "targets": [{"POSITION": 2}])";
    EXPECT_TRUE(is_pad("a.glb", file.glb()));
    file.mesh_fields = R"(, "weights": [0.5])";
    EXPECT_TRUE(is_near(triangles(read("a.glb", file.glb()).scene())[0][2], {8, 2, 6}));
    file.nodes = R"({"mesh": 0, "weights": [0.25]})";
    EXPECT_TRUE(has_bounds(read("a.glb", file.glb()), {0, 0, 0}, {8, 1, 6}));
    EXPECT_TRUE(survives_damage("a.glb", file.glb()));
}

TEST(ImportGltf, AppliesAMatrixColumnByColumn) {
    GltfFile file;
    file.nodes = R"({"mesh": 0, "matrix": [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 20, 3, 0, 1]})";
    EXPECT_TRUE(has_bounds(read("a.glb", file.glb()), {20, 3, -8}, {26, 3, 0}));
}

TEST(ImportGltf, MirroredFloorsStillLookUp) {
    GltfFile file;
    for (const char* nodes : {R"({"mesh": 0, "scale": [-1, 1, 1]})", R"({"mesh": 0, "scale": [-1, 1, -1]})",
                              R"({"children": [1], "scale": [1, 1, -1]}, {"mesh": 0})"}) {
        file.nodes = nodes;
        EXPECT_EQ(floor_area(read("a.glb", file.glb())), 48) << nodes;
    }
}

/// A node's transform, worked out by Rodrigues' formula and not by matrices.
struct Placing {
    Vec3 scale;
    Vec3 axis;
    double angle;
    Vec3 shift;

    explicit Placing(Dice& dice)
        : scale{dice.between(-2, 2), dice.between(0.5, 2), dice.between(0.5, 2)},
          axis{dice.between(-1, 1), dice.between(0.1, 1), dice.between(-1, 1)},
          angle(dice.between(0, 6)),
          shift{dice.between(-9, 9), dice.between(-9, 9), dice.between(-9, 9)} {
        const double size = std::hypot(axis.x, axis.y, axis.z);
        axis = {axis.x / size, axis.y / size, axis.z / size};
    }

    [[nodiscard]] Vec3 apply(Vec3 point) const {
        const Vec3 p = {point.x * scale.x, point.y * scale.y, point.z * scale.z};
        const double c = std::cos(angle);
        const double s = std::sin(angle);
        const double along = (axis.x * p.x + axis.y * p.y + axis.z * p.z) * (1 - c);
        return {p.x * c + (axis.y * p.z - axis.z * p.y) * s + axis.x * along + shift.x,
                p.y * c + (axis.z * p.x - axis.x * p.z) * s + axis.y * along + shift.y,
                p.z * c + (axis.x * p.y - axis.y * p.x) * s + axis.z * along + shift.z};
    }

    [[nodiscard]] std::string fields() const {
        const auto list = [](Vec3 v) { return text_of(v.x) + "," + text_of(v.y) + "," + text_of(v.z); };
        const double s = std::sin(angle / 2);
        return R"("scale": [)" + list(scale) + R"(], "translation": [)" + list(shift) + R"(], "rotation": [)" +
               list({axis.x * s, axis.y * s, axis.z * s}) + "," + text_of(std::cos(angle / 2)) + "]";
    }
};

TEST(ImportGltf, NestedTransformsApplyFromTheInsideOut) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        GltfFile file;
        file.nodes = R"({"mesh": 0})";
        Triangle wanted = {{{0, 0, 0}, {0, 0, 6}, {8, 0, 6}}};
        const std::size_t depth = 1 + dice.below(5);
        for (std::size_t i = 0; i < depth; ++i) {
            const Placing placing(dice);
            file.nodes += R"(, {"children": [)" + std::to_string(i) + "], " + placing.fields() + "}";
            std::ranges::transform(wanted, wanted.begin(), [&](Vec3 point) { return placing.apply(point); });
            if (placing.scale.x < 0) {
                std::swap(wanted[1], wanted[2]);
            }
        }
        file.root_fields = R"(, "scenes": [{"nodes": [)" + std::to_string(depth) + "]}]";
        const Triangle found = triangles(read("a.glb", file.glb()).scene())[0];
        for (std::size_t i = 0; i < 3; ++i) {
            EXPECT_TRUE(is_near(found[i], wanted[i], 1e-9));
        }
    }
}

TEST(ImportGltf, ExpandsGpuInstancesInsideTheirNode) {
    GltfFile file;
    file.add_accessor(bytes_of<float>({0, 0, 0, 20, 1, 0}), gltf_float, 2, "VEC3");
    file.add_accessor(bytes_of<std::int16_t>({0, 0, 0, 32767, 0, 23170, 0, 23170}), gltf_short, 2, "VEC4",
                      R"(, "normalized": true)");
    file.add_accessor(bytes_of<float>({1, 1, 1, 2, 1, 1}), gltf_float, 2, "VEC3");
    file.nodes = R"({"mesh": 0, "translation": [0, 0, 100], "extensions": {"EXT_mesh_gpu_instancing":
                     {"attributes": {"TRANSLATION": 2, "ROTATION": 3, "SCALE": 4}}}})";
    const Level level = read("a.glb", file.glb());
    EXPECT_EQ(level.scene().triangle_count(), 4);
    EXPECT_NEAR(floor_area(level), 48 + 96, 1e-6);
    EXPECT_TRUE(has_bounds(level, {0, 0, 84}, {26, 1, 106}));
    EXPECT_TRUE(survives_damage("a.glb", file.glb()));
}

TEST(ImportGltf, ASkinnedMeshIsPlacedByItsJointAndNotByItsNode) {
    GltfFile file;
    const std::string bind =
        file.add_accessor(bytes_of<float>({2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1}), gltf_float, 1, "MAT4");
    file.nodes = R"({"children": [1, 2], "translation": [50, 0, 0]}, {"mesh": 0, "skin": 0, "translation": [0, 9, 0]},
        {"translation": [0, 0, 1]})";
    file.root_fields += R"(, "skins": [{"joints": [2], "inverseBindMatrices": )" + bind + "}]";
    const Level level = read("a.gltf", file.gltf());
    EXPECT_TRUE(has_bounds(level, {50, 0, 1}, {66, 0, 13}));
    EXPECT_TRUE(says(warnings(level), "bind pose"));
    const Level broken = read("a.gltf", replaced(file.gltf(), "[2], \"inverse", "[], \"inverse"));
    EXPECT_TRUE(has_bounds(broken, {0, 0, 0}, {8, 0, 6}));
    EXPECT_TRUE(says(warnings(broken), "not placed"));
}

TEST(ImportGltf, ReadsTheDefaultSceneOrElseEveryRoot) {
    GltfFile file;
    file.nodes = R"({"mesh": 0, "translation": [500, 0, 0]}, {"mesh": 0})";
    file.root_fields = R"(, "scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}])";
    EXPECT_TRUE(is_pad("a.glb", file.glb()));
    file.root_fields = "";
    EXPECT_TRUE(has_bounds(read("a.glb", file.glb()), {0, 0, 0}, {508, 0, 6}));
}

TEST(ImportGltf, NamesBecomeLayersThatHoldTheirChildren) {
    GltfFile file;
    file.primitive += R"(, "material": 0}, {"attributes": {"POSITION": 0}, "indices": 1)";
    file.mesh_fields = R"(, "name": "Pad")";
    file.nodes = R"({"name": "Town", "children": [1, 2]}, {"name": "Yard", "mesh": 0}, {"mesh": 0})";
    file.root_fields += R"(, "materials": [{"name": "Water"}])";
    const Level level = read("a.glb", file.glb());
    EXPECT_EQ(layers(level), (Names{"Pad", "Town", "Water", "Yard"}));
    EXPECT_EQ(triangles_in_layer(level, "Town"), 8);
    EXPECT_EQ(triangles_in_layer(level, "Pad"), 8);
    EXPECT_EQ(triangles_in_layer(level, "Yard"), 4);
    EXPECT_EQ(triangles_in_layer(level, "Water"), 4);
}

TEST(ImportGltf, RefusesOnlyExtensionsThatMayMoveTriangles) {
    GltfFile file;
    file.root_fields += R"(, "extensionsRequired": ["KHR_texture_basisu", "KHR_materials_unlit"])";
    EXPECT_TRUE(is_pad("a.glb", file.glb()));
    EXPECT_TRUE(is_refused("a.gltf", replaced(file.gltf(), "KHR_materials_unlit", "ACME_mesh_warp"),
                           ErrorCode::unsupported, "ACME_mesh_warp"));
    EXPECT_TRUE(is_refused("a.gltf", replaced(file.gltf(), "2.0", "1.0"), ErrorCode::unsupported, "glTF 2.0"));
}

TEST(ImportGltf, SkipsABadTriangleWithAWarning) {
    GltfFile bad_index;
    bad_index.buffer.replace(58, 2, bytes_of<std::uint16_t>({4}));
    GltfFile bad_vertex;
    bad_vertex.buffer.replace(36, 4, bytes_of({std::nanf("")}));
    for (const GltfFile& file : {bad_index, bad_vertex}) {
        const Level level = read("a.glb", file.glb());
        EXPECT_EQ(floor_area(level), 24);
        EXPECT_TRUE(says(warnings(level), "a.glb: meshes[0].primitives[0]: skipped triangle 1"));
    }
}

TEST(ImportGltf, RefusesABrokenDocumentByPlace) {
    const auto is_refused_with = [](const char* old_part, const char* new_part, const char* words) {
        return is_refused("a.gltf", replaced(GltfFile().gltf(), old_part, new_part), ErrorCode::damaged_data, words);
    };
    EXPECT_TRUE(is_refused_with(R"("count": 4)", R"("count": 4000000000)", "accessors[0]: its 4000000000 elements"));
    EXPECT_TRUE(is_refused_with(R"("count": 4)", R"("count": -4)", "accessors[0].count"));
    EXPECT_TRUE(is_refused_with(R"("byteOffset": 48)", R"("byteOffset": 52)", "bufferViews[1]: ends at byte 64"));
    EXPECT_TRUE(is_refused_with(R"("mesh": 0)", R"("mesh": 7)", "nodes[0].mesh: refers to meshes[7]"));
    EXPECT_TRUE(is_refused_with(R"("mesh": 0)", R"("mesh": 0, "children": [0])", "its own ancestor"));
    EXPECT_TRUE(is_refused_with(R"("mesh": 0)", R"("mesh": 0, "rotation": [0, 0, 0, 0])", "nodes[0]: a transform"));
    EXPECT_TRUE(is_refused_with("VEC3", "VEC2", "accessors[0].type"));
}

TEST(ImportGltf, NodesNestToTheLimitAndNoFurther) {
    const auto chain = [](int depth) {
        GltfFile file;
        file.nodes = "";
        for (int i = 1; i < depth; ++i) {
            file.nodes += R"({"children": [)" + std::to_string(i) + "]},";
        }
        file.nodes += R"({"mesh": 0})";
        return file.glb();
    };
    EXPECT_TRUE(is_pad("a.glb", chain(1000)));
    EXPECT_TRUE(is_refused("a.glb", chain(1001), ErrorCode::too_large, "more than 1000 levels"));
}

TEST(ImportGltf, ASmallFileCannotAskForAllMemory) {
    GltfFile file;
    file.add_bare_accessor(R"("componentType": 5126, "count": 4000000000, "type": "VEC3")");
    file.add_bare_accessor(R"("componentType": 5126, "count": 200000, "type": "VEC3")");
    file.add_accessor(repeated(bytes_of<std::uint8_t>({0, 1, 2}), 1000), gltf_ubyte, 3000, "SCALAR");
    EXPECT_TRUE(is_refused("a.gltf", replaced(file.gltf(), R"("POSITION": 0)", R"("POSITION": 2)"),
                           ErrorCode::too_large, "accessors[2]"));
    file.primitive = R"("attributes": {"POSITION": 0}, "indices": 4)";
    file.nodes = R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_ID": 2}}}})";
    EXPECT_TRUE(is_refused("a.glb", file.glb(), ErrorCode::too_large, "mesh instances"));
    file.nodes = replaced(file.nodes, "2", "3");
    EXPECT_TRUE(is_refused("a.glb", file.glb(), ErrorCode::too_large, "triangles after instancing"));
}

TEST(ImportGltf, IsRefusedWhereverItIsCut) {
    EXPECT_TRUE(is_refused_when_cut("a.glb", GltfFile().glb()));
    EXPECT_TRUE(is_refused_when_cut("a.gltf", GltfFile().gltf()));
}

TEST(ImportGltf, SurvivesDamage) { EXPECT_TRUE(survives_damage("a.gltf", GltfFile().gltf())); }

}  // namespace
}  // namespace byway::test
