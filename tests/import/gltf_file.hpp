// Puts glTF files together from pieces of JSON.
#pragma once

#include <string>
#include <string_view>

namespace byway::test {

/// By default, one node with a floor 8 by 6. Each text is the inside of a JSON list or object.
struct GltfFile {
    GltfFile();

    /// These return the index of what they add. `fields` are further members, each after a comma.
    std::string add_view(std::string_view bytes, std::string_view fields = "");
    std::string add_bare_view(std::string_view fields);
    std::string add_accessor(std::string_view bytes, int component_type, std::size_t count, std::string_view type,
                             std::string_view fields = "");
    std::string add_bare_accessor(std::string_view fields);

    /// With the buffer in a data URI, in the named file, or in a binary chunk.
    [[nodiscard]] std::string gltf() const;
    [[nodiscard]] std::string gltf(std::string_view uri) const;
    [[nodiscard]] std::string glb() const;

    std::string primitive = R"("attributes": {"POSITION": 0}, "indices": 1)";
    std::string mesh_fields;
    std::string nodes = R"({"mesh": 0})";
    std::string root_fields = R"(, "scene": 0, "scenes": [{"nodes": [0]}])";
    std::string buffer;

  private:
    [[nodiscard]] std::string json(std::string_view buffer_fields) const;

    std::string views_;
    std::string accessors_;
    int view_count_ = 0;
    int accessor_count_ = 0;
};

inline constexpr int gltf_ubyte = 5121;
inline constexpr int gltf_short = 5122;
inline constexpr int gltf_ushort = 5123;
inline constexpr int gltf_uint = 5125;
inline constexpr int gltf_float = 5126;

}  // namespace byway::test
