#include "import/gltf_buffers.hpp"

#include "import/bytes.hpp"
#include "import/file.hpp"
#include "import/gltf_meshopt.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"
#include "import/uri.hpp"

namespace byway::detail {

using namespace std::string_view_literals;

GlbChunks split_glb(std::string_view bytes) {
    ByteCursor header(bytes);
    header.take(4);
    if (const auto version = header.take_number<std::uint32_t>(); version != 2) {
        fail(ErrorCode::unsupported, "this is GLB version ", version, "; export it as glTF 2.0");
    }
    const auto size = header.take_number<std::uint32_t>();
    if (size > bytes.size()) {
        fail_damaged("the file is cut short: it has ", bytes.size(), " of its ", size, " bytes");
    }
    ByteCursor cursor(bytes.substr(0, size));
    cursor.take(header.position());
    const auto json_size = cursor.take_number<std::uint32_t>();
    if (cursor.take(4) != "JSON") {
        fail_damaged("the first chunk is not JSON");
    }
    GlbChunks chunks = {.json = cursor.take(json_size), .binary = std::nullopt};
    while (cursor.left() >= 8 && !chunks.binary) {
        const auto chunk_size = cursor.take_number<std::uint32_t>();
        const bool is_binary = cursor.take(4) == "BIN\0"sv;
        const std::string_view data = cursor.take(chunk_size);
        if (is_binary) {
            chunks.binary = data;
        }
    }
    return chunks;
}

Json referred_to(const Json& root, std::string_view list, const Json& index) {
    const std::optional<Json> items = root.find(list);
    if (!items || index.whole() >= items->size()) {
        index.refuse("refers to ", list, "[", index.whole(), "], which does not exist");
    }
    return items->item(index.whole());
}

std::optional<Json> extension(const Json& object, std::string_view name) {
    const std::optional<Json> extensions = object.find("extensions");
    return extensions ? extensions->find(name) : std::nullopt;
}

std::string_view GltfBuffers::view(const Json& index) {
    const Json view = referred_to(root_, "bufferViews", index);
    std::optional<Json> compression = extension(view, "EXT_meshopt_compression");
    if (!compression) {
        compression = extension(view, "KHR_meshopt_compression");
    }
    if (!compression) {
        return range(view);
    }
    if (const auto known = decoded_views_.find(index.whole()); known != decoded_views_.end()) {
        return known->second;
    }
    const MeshoptStream stream(*compression, range(*compression));
    if (!stream.is_decodable() && has_data(view)) {
        return range(view);
    }
    compression->blame([&] { reserve(stream.decoded_size()); });
    return decoded_views_[index.whole()] = stream.decode();
}

void GltfBuffers::reserve(std::uint64_t bytes) {
    check_room(bytes);
    reserved_ += bytes;
}

/// Accessors can be used again and again, and need no data at all, so the size of a file does not bound its meshes.
void GltfBuffers::check_room(std::uint64_t bytes) const {
    constexpr std::uint64_t for_any_file = 256'000'000;
    constexpr std::uint64_t for_each_byte = 2000;
    limits::decoded_bytes.check(reserved_ + bytes);
    Limit{for_any_file + for_each_byte * stored_, "bytes of decoded data for a file of this size"}.check(reserved_ +
                                                                                                         bytes);
}

/// A compressed view may point at a plain copy, for readers without the decoder.
bool GltfBuffers::has_data(const Json& view) const {
    return referred_to(root_, "buffers", view.at("buffer")).find("uri").has_value();
}

std::string_view GltfBuffers::range(const Json& object) {
    const std::string_view bytes = buffer(object.at("buffer"));
    const std::uint64_t offset = object.whole_at("byteOffset", 0);
    const std::uint64_t size = object.at("byteLength").whole();
    if (offset + size > bytes.size()) {
        object.refuse("ends at byte ", offset + size, ", but its buffer has only ", bytes.size());
    }
    return bytes.substr(offset, size);
}

std::string_view GltfBuffers::buffer(const Json& index) {
    const Json buffer = referred_to(root_, "buffers", index);
    std::string_view bytes;
    if (const std::optional<Json> uri = buffer.find("uri")) {
        const std::string_view text = uri->text();
        if (!buffers_.contains(index.whole())) {
            const std::string& loaded = buffers_[index.whole()] = uri->blame([&] { return load(text); });
            stored_ += loaded.size();
            uri->blame([&] { reserve(loaded.size()); });
        }
        bytes = buffers_[index.whole()];
    } else if (index.whole() == 0 && binary_chunk_) {
        bytes = *binary_chunk_;
    } else {
        buffer.refuse("has no 'uri', and the file has no binary chunk for it");
    }
    const std::uint64_t size = buffer.at("byteLength").whole();
    if (size > bytes.size()) {
        buffer.refuse("the data is cut short: it has ", bytes.size(), " of its ", size, " bytes");
    }
    return bytes.substr(0, size);
}

std::string GltfBuffers::load(std::string_view uri) const {
    if (uri.starts_with("data:")) {
        return decode_data_uri(uri);
    }
    const std::string path = percent_decoded(uri);
    if (is_remote(path)) {
        fail(ErrorCode::unsupported, in_quotes(uri), " is not a local path; put the buffer beside the model");
    }
    std::filesystem::path file = file_beside(file_, path);
    // Some exporters write the name as it is, percent signs and all.
    if (!files_.has(file) && files_.has(file_beside(file_, uri))) {
        file = file_beside(file_, uri);
    }
    return within(name_of(file), [&] { return files_.read(file); });
}

}  // namespace byway::detail
