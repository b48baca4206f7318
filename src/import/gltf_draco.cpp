#include "import/gltf_draco.hpp"

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <memory>

#include "import/bytes.hpp"
#include "import/limits.hpp"

namespace byway::detail {
namespace {

std::unique_ptr<draco::Mesh> decode_mesh(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto mesh = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!mesh.ok()) {
        fail_damaged("the Draco data is damaged: ", mesh.status().error_msg_string());
    }
    return std::move(mesh).value();
}

std::vector<double> read_positions(const draco::Mesh& mesh, std::uint32_t id) {
    // Draco's own normalizing is not glTF's, and the accessor has the last word on whether there is any.
    const draco::PointAttribute* stored = mesh.GetAttributeByUniqueId(id);
    if (stored == nullptr || stored->num_components() != 3) {
        fail_damaged("the Draco data has no positions with the id ", id);
    }
    draco::PointAttribute attribute;
    attribute.CopyFrom(*stored);
    attribute.set_normalized(false);
    std::vector<double> positions(std::size_t{3} * mesh.num_points());
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(point);
        if (value.value() >= attribute.size() ||
            !attribute.ConvertValue(value, 3, &positions[std::size_t{3} * point.value()])) {
            fail_damaged("the Draco data has no position for vertex ", point.value());
        }
    }
    return positions;
}

}  // namespace

/// The layout is that of bitstream 2.2, which the extension calls for.
std::uint64_t draco_decoded_size(std::string_view bytes, std::uint64_t most_triangles) {
    ByteCursor header(bytes);
    if (header.take(5) != "DRACO") {
        fail_damaged("the data is not a Draco stream");
    }
    if (header.take(2) != "\2\2") {
        fail(ErrorCode::unsupported, "the Draco bitstream is not version 2.2; compress it again with a current tool");
    }
    header.take(1);
    const bool is_edgebreaker = header.take_number<std::uint8_t>() == draco::MESH_EDGEBREAKER_ENCODING;
    const bool has_metadata = (header.take_number<std::uint16_t>() & METADATA_FLAG_MASK) != 0;

    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    buffer.Advance(static_cast<std::int64_t>(header.position()));
    draco::GeometryMetadata metadata;
    std::uint8_t traversal = 0;
    std::uint32_t triangles = 0;
    std::uint32_t vertices = 0;
    if ((has_metadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) ||
        (is_edgebreaker && !buffer.Decode(&traversal)) ||
        !draco::DecodeVarint(is_edgebreaker ? &vertices : &triangles, &buffer) ||
        !draco::DecodeVarint(is_edgebreaker ? &triangles : &vertices, &buffer)) {
        fail_damaged("the Draco header is damaged");
    }
    if (triangles > most_triangles) {
        fail_damaged("the Draco data claims ", triangles, " triangles, but its accessor has only ", most_triangles);
    }
    limits::triangles.check(triangles);
    limits::vertices.check(vertices);
    return 3 * (triangles * std::uint64_t{sizeof(std::uint32_t)} + vertices * std::uint64_t{sizeof(double)});
}

DracoTriangles decode_draco(std::string_view bytes, std::uint32_t position_id) {
    const std::unique_ptr<draco::Mesh> mesh = decode_mesh(bytes);
    DracoTriangles result = {.positions = read_positions(*mesh, position_id), .indices = {}};
    result.indices.reserve(std::size_t{3} * mesh->num_faces());
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh->face(face)) {
            result.indices.push_back(corner.value());
        }
    }
    return result;
}

}  // namespace byway::detail
