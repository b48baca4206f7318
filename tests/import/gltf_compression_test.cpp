// glTF that the encoders of meshoptimizer and Draco have compressed.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "import/gltf_file.hpp"
#include "import/support.hpp"

namespace byway::test {
namespace {

/// Bumpy ground 8 by 8, between the heights 0 and 1.
struct Terrain {
    static constexpr unsigned side = 9;
    std::vector<std::array<float, 3>> vertices;
    std::vector<unsigned> indices;

    Terrain() {
        for (unsigned i = 0; i < side * side; ++i) {
            const unsigned row = i / side;
            const unsigned column = i % side;
            vertices.push_back(
                {static_cast<float>(column), static_cast<float>(i * i % 5) / 4, static_cast<float>(row)});
            if (row + 1 < side && column + 1 < side) {
                indices.insert(indices.end(), {i, i + side, i + side + 1, i, i + side + 1, i + 1});
            }
        }
    }
};

void expect_terrain(const GltfFile& file, double tolerance) {
    const Terrain terrain;
    const Level level = read("a.glb", file.glb());
    EXPECT_EQ(level.scene().triangle_count(), 128);
    EXPECT_NEAR(floor_area(level), 64, 32 * tolerance);
    for (const Triangle& triangle : triangles(level.scene())) {
        for (const Vec3 corner : triangle) {
            const auto [x, y, z] = terrain.vertices.at(std::lround(corner.z) * Terrain::side + std::lround(corner.x));
            ASSERT_TRUE(is_near(corner, {x, y, z}, tolerance));
        }
    }
}

/// `encode` fills a buffer and returns the size used. The view's own range is left empty, as gltfpack leaves it.
template <typename Encode>
std::string add_meshopt_view(GltfFile& file, std::string_view fields, const Encode& encode) {
    std::vector<unsigned char> bytes(10'000);
    bytes.resize(encode(bytes.data(), bytes.size()));
    const std::string offset = std::to_string(file.buffer.size());
    file.buffer.append(bytes.begin(), bytes.end());
    return file.add_bare_view(R"("buffer": 0, "byteLength": 0, "extensions": {"EXT_meshopt_compression": {"buffer": 0,
        "byteOffset": )" + offset +
                              R"(, "byteLength": )" + std::to_string(bytes.size()) + ", " + std::string(fields) + "}}");
}

GltfFile meshopt_terrain(const std::string& filter, const std::string& index_mode) {
    Terrain terrain;
    GltfFile file;
    if (filter == "EXPONENTIAL") {
        // Each number becomes a count of quarters, under an exponent of -2.
        for (std::array<float, 3>& vertex : terrain.vertices) {
            for (float& number : vertex) {
                number = std::bit_cast<float>(0xFE000000U | static_cast<std::uint32_t>(4 * number));
            }
        }
    }
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    add_meshopt_view(file, R"("count": 81, "byteStride": 12, "mode": "ATTRIBUTES", "filter": ")" + filter + '"',
                     [&](unsigned char* out, std::size_t size) {
                         return meshopt_encodeVertexBuffer(out, size, terrain.vertices.data(), 81, 12);
                     });
    add_meshopt_view(file, R"("count": 384, "byteStride": 2, "mode": ")" + index_mode + '"',
                     [&](unsigned char* out, std::size_t size) {
                         return index_mode == "INDICES"
                                    ? meshopt_encodeIndexSequence(out, size, terrain.indices.data(), 384)
                                    : meshopt_encodeIndexBuffer(out, size, terrain.indices.data(), 384);
                     });
    file.add_bare_accessor(R"("bufferView": 2, "componentType": 5126, "count": 81, "type": "VEC3")");
    file.add_bare_accessor(R"("bufferView": 3, "componentType": 5123, "count": 384, "type": "SCALAR")");
    file.primitive = R"("attributes": {"POSITION": 2}, "indices": 3)";
    file.root_fields += R"(, "extensionsRequired": ["EXT_meshopt_compression"])";
    return file;
}

TEST(ImportMeshopt, DecodesEveryMode) {
    expect_terrain(meshopt_terrain("NONE", "TRIANGLES"), 0);
    expect_terrain(meshopt_terrain("EXPONENTIAL", "INDICES"), 0);
}

TEST(ImportMeshopt, GoesByEitherName) {
    const std::string text = replaced(meshopt_terrain("NONE", "TRIANGLES").gltf(), "EXT_meshopt", "KHR_meshopt");
    EXPECT_EQ(floor_area(read("a.gltf", text)), 64);
}

TEST(ImportMeshopt, RefusesSizesThatTheStreamCannotHave) {
    const std::string text = meshopt_terrain("NONE", "TRIANGLES").gltf();
    EXPECT_TRUE(is_refused("a.gltf", replaced(text, R"("count": 81)", R"("count": 4000000000)"),
                           ErrorCode::damaged_data, "cannot hold"));
    EXPECT_TRUE(is_refused("a.gltf", replaced(text, R"("byteStride": 12)", R"("byteStride": 13)"),
                           ErrorCode::damaged_data, "stride of 13"));
}

TEST(ImportMeshopt, SurvivesDamage) {
    EXPECT_TRUE(survives_damage("a.glb", meshopt_terrain("EXPONENTIAL", "TRIANGLES").glb()));
}

GltfFile draco_terrain(draco::MeshEncoderMethod method) {
    const Terrain terrain;
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(128);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (draco::FaceIndex face(0); face < 128; ++face) {
        const auto corner = [&](unsigned i) { return terrain.vertices[terrain.indices[3 * face.value() + i]].data(); };
        builder.SetAttributeValuesForFace(positions, face, corner(0), corner(1), corner(2));
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer encoded;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

    GltfFile file;
    file.add_view({encoded.data(), encoded.size()});
    file.add_bare_accessor(R"("componentType": 5126, "count": 81, "type": "VEC3")");
    file.add_bare_accessor(R"("componentType": 5123, "count": 384, "type": "SCALAR")");
    file.primitive = R"("attributes": {"POSITION": 2}, "indices": 3,
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2, "attributes": {"POSITION": 0}}})";
    file.root_fields += R"(, "extensionsRequired": ["KHR_draco_mesh_compression"])";
    return file;
}

TEST(ImportDraco, DecodesBothMethods) {
    expect_terrain(draco_terrain(draco::MESH_EDGEBREAKER_ENCODING), 0.001);
    expect_terrain(draco_terrain(draco::MESH_SEQUENTIAL_ENCODING), 0.001);
}

TEST(ImportDraco, RefusesAStreamThatDoesNotMatchItsDescription) {
    const std::string text = draco_terrain(draco::MESH_EDGEBREAKER_ENCODING).gltf();
    EXPECT_TRUE(is_refused("a.gltf", replaced(text, R"("count": 384)", R"("count": 3)"), ErrorCode::damaged_data,
                           "claims 128 triangles"));
    EXPECT_TRUE(is_refused("a.gltf", replaced(text, R"("POSITION": 0)", R"("POSITION": 5)"), ErrorCode::damaged_data,
                           "no positions with the id 5"));
}

TEST(ImportDraco, SurvivesDamage) {
    EXPECT_TRUE(survives_damage("a.glb", draco_terrain(draco::MESH_EDGEBREAKER_ENCODING).glb()));
    EXPECT_TRUE(survives_damage("a.glb", draco_terrain(draco::MESH_SEQUENTIAL_ENCODING).glb()));
}

}  // namespace
}  // namespace byway::test
