// Writes glTF 2.0, as text and as GLB.
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/math.hpp"
#include "import/export_parts.hpp"

namespace byway::detail {
namespace {

using Document = nlohmann::json;

void append_word(std::string& bytes, std::size_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>((word >> shift) & 0xFFU);
    }
}

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            bits = (bits << 8U) | (i < group.size() ? static_cast<unsigned char>(group[i]) : 0U);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            text += i <= group.size() ? digits[(bits >> (18 - 6 * i)) & 0x3FU] : '=';
        }
    }
    return text;
}

std::array<float, 3> floats_of(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

/// Positions are floats, so they are measured from a whole-numbered point near the middle, where the node stands.
Vec3 origin_of(const std::vector<ExportPart>& parts) {
    Bounds bounds = no_bounds;
    for (const ExportPart& part : parts) {
        std::ranges::for_each(part.vertices, [&](Vec3 vertex) { include(bounds, vertex); });
    }
    const Vec3 middle = (bounds.min + bounds.max) * 0.5;
    return {std::round(middle.x), std::round(middle.y), std::round(middle.z)};
}

Document material_of(const ExportPart& part) {
    // glTF's colours are linear. The square is near enough to sRGB's curve.
    const auto channel = [&](unsigned shift) {
        const double value = ((part.colour >> shift) & 0xFFU) / 255.0;
        return value * value;
    };
    Document material;
    material["name"] = part.name;
    material["pbrMetallicRoughness"]["baseColorFactor"] = std::array{channel(24), channel(16), channel(8), 1.0};
    material["pbrMetallicRoughness"]["metallicFactor"] = 0;
    return material;
}

class GltfWriter {
  public:
    explicit GltfWriter(const std::vector<ExportPart>& parts)
        : origin_(origin_of(parts)), document_(Document::parse(R"({
              "asset": {"version": "2.0", "generator": "Byway"}, "scene": 0, "scenes": [{"nodes": [0]}],
              "nodes": [{"name": "navmesh", "mesh": 0}], "meshes": [{"name": "navmesh"}]})")) {
        document_["nodes"][0]["translation"] = std::array{origin_.x, origin_.y, origin_.z};
        for (const ExportPart& part : parts) {
            add_primitive(part);
        }
        document_["buffers"][0]["byteLength"] = buffer_.size();
    }

    std::string text() && {
        document_["buffers"][0]["uri"] = "data:application/octet-stream;base64," + base64(buffer_);
        return document_.dump(1) + '\n';
    }

    [[nodiscard]] std::string binary() const {
        constexpr std::size_t header_bytes = 12 + 8 + 8;
        std::string json = document_.dump();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        std::string bytes = "glTF";
        append_word(bytes, 2);
        append_word(bytes, header_bytes + json.size() + buffer_.size());
        append_word(bytes, json.size());
        bytes.append("JSON").append(json);
        append_word(bytes, buffer_.size());
        return bytes.append(std::string_view("BIN\0", 4)).append(buffer_);
    }

  private:
    /// Describes the bytes from `start` to the end of the buffer, and returns the accessor's index.
    std::size_t add_accessor(Document accessor, std::size_t start, int target) {
        const std::size_t index = document_["accessors"].size();
        Document& view = document_["bufferViews"][index];
        view["buffer"] = 0;
        view["byteOffset"] = start;
        view["byteLength"] = buffer_.size() - start;
        view["target"] = target;
        accessor["bufferView"] = index;
        document_["accessors"].push_back(std::move(accessor));
        return index;
    }

    std::size_t add_positions(const std::vector<Vec3>& vertices) {
        constexpr int float_type = 5126;
        constexpr int vertex_buffer = 34962;
        const std::size_t start = buffer_.size();
        Bounds bounds = no_bounds;
        for (const Vec3 vertex : vertices) {
            include(bounds, vertex - origin_);
            for (const float number : floats_of(vertex - origin_)) {
                append_word(buffer_, std::bit_cast<std::uint32_t>(number));
            }
        }
        Document accessor = {{"componentType", float_type}, {"type", "VEC3"}, {"count", vertices.size()}};
        accessor["min"] = floats_of(bounds.min);
        accessor["max"] = floats_of(bounds.max);
        return add_accessor(std::move(accessor), start, vertex_buffer);
    }

    std::size_t add_indices(const std::vector<std::uint32_t>& indices) {
        constexpr int unsigned_type = 5125;
        constexpr int index_buffer = 34963;
        const std::size_t start = buffer_.size();
        for (const std::uint32_t index : indices) {
            append_word(buffer_, index);
        }
        return add_accessor({{"componentType", unsigned_type}, {"type", "SCALAR"}, {"count", indices.size()}}, start,
                            index_buffer);
    }

    void add_primitive(const ExportPart& part) {
        constexpr int lines = 1;
        constexpr int triangles = 4;
        Document primitive;
        primitive["attributes"]["POSITION"] = add_positions(part.vertices);
        primitive["indices"] = add_indices(part.indices);
        primitive["mode"] = part.is_lines ? lines : triangles;
        primitive["material"] = document_["materials"].size();
        document_["materials"].push_back(material_of(part));
        document_["meshes"][0]["primitives"].push_back(std::move(primitive));
    }

    Vec3 origin_;
    Document document_;
    std::string buffer_;
};

}  // namespace

std::string write_gltf(const std::vector<ExportPart>& parts) { return GltfWriter(parts).text(); }

std::string write_glb(const std::vector<ExportPart>& parts) { return GltfWriter(parts).binary(); }

}  // namespace byway::detail
