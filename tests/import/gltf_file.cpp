#include "import/gltf_file.hpp"

#include "import/support.hpp"

namespace byway::test {
namespace {

std::string append_object(std::string_view fields, std::string& list, int& count) {
    list.append(count > 0 ? ", {" : "{").append(fields).append("}");
    return std::to_string(count++);
}

std::string chunk(std::string_view tag, std::string data, char padding) {
    data.resize((data.size() + 3) / 4 * 4, padding);
    return bytes_of({static_cast<std::uint32_t>(data.size())}).append(tag).append(data);
}

}  // namespace

GltfFile::GltfFile() {
    add_accessor(bytes_of<float>({0, 0, 0, 0, 0, 6, 8, 0, 6, 8, 0, 0}), gltf_float, 4, "VEC3");
    add_accessor(bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3}), gltf_ushort, 6, "SCALAR");
}

std::string GltfFile::add_view(std::string_view bytes, std::string_view fields) {
    buffer.resize((buffer.size() + 3) / 4 * 4);
    const std::string offset = std::to_string(buffer.size());
    buffer += bytes;
    return add_bare_view(R"("buffer": 0, "byteOffset": )" + offset + R"(, "byteLength": )" +
                         std::to_string(bytes.size()).append(fields));
}

std::string GltfFile::add_bare_view(std::string_view fields) { return append_object(fields, views_, view_count_); }

std::string GltfFile::add_accessor(std::string_view bytes, int component_type, std::size_t count, std::string_view type,
                                   std::string_view fields) {
    return add_bare_accessor(R"("bufferView": )" + add_view(bytes) + R"(, "componentType": )" +
                             std::to_string(component_type) + R"(, "count": )" + std::to_string(count) +
                             R"(, "type": ")" + std::string(type) + '"' + std::string(fields));
}

std::string GltfFile::add_bare_accessor(std::string_view fields) {
    return append_object(fields, accessors_, accessor_count_);
}

std::string GltfFile::json(std::string_view buffer_fields) const {
    return R"({"asset": {"version": "2.0"}, "nodes": [)" + nodes + R"(], "meshes": [{"primitives": [{)" + primitive +
           "}]" + mesh_fields + R"(}], "accessors": [)" + accessors_ + R"(], "bufferViews": [)" + views_ +
           R"(], "buffers": [{"byteLength": )" + std::to_string(buffer.size()).append(buffer_fields) + "}]" +
           root_fields + "}";
}

std::string GltfFile::gltf() const { return gltf("data:application/octet-stream;base64," + base64(buffer)); }

std::string GltfFile::gltf(std::string_view uri) const { return json(R"(, "uri": ")" + std::string(uri) + '"'); }

std::string GltfFile::glb() const {
    const std::string body = chunk("JSON", json(""), ' ') + chunk({"BIN\0", 4}, buffer, '\0');
    return "glTF" + bytes_of<std::uint32_t>({2, static_cast<std::uint32_t>(12 + body.size())}) + body;
}

}  // namespace byway::test
