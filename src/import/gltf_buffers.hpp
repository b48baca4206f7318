// Where the bytes of a glTF file are: in a GLB chunk, in a data URI or in a file, and perhaps compressed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "import/files.hpp"
#include "import/json.hpp"

namespace byway::detail {

struct GlbChunks {
    std::string_view json;
    std::optional<std::string_view> binary;
};

GlbChunks split_glb(std::string_view bytes);

/// The item of a top-level list, such as "accessors", that `index` refers to.
Json referred_to(const Json& root, std::string_view list, const Json& index);
/// The data of one extension of an object.
std::optional<Json> extension(const Json& object, std::string_view name);

/// Loads and decodes on first use, so that what only textures and normals need may be missing or unreadable.
class GltfBuffers {
  public:
    GltfBuffers(Json root, const Files& files, std::filesystem::path file, std::uint64_t file_size,
                std::optional<std::string_view> binary_chunk)
        : root_(root), files_(files), file_(std::move(file)), binary_chunk_(binary_chunk), stored_(file_size) {}

    /// The bytes of the buffer view that `index` refers to. They live as long as this object.
    std::string_view view(const Json& index);
    /// To be called before memory is taken for decoded data.
    void reserve(std::uint64_t bytes);
    /// The same check, for data that is reserved later.
    void check_room(std::uint64_t bytes) const;

  private:
    std::string_view buffer(const Json& index);
    /// Of an object with `buffer`, `byteOffset` and `byteLength`.
    std::string_view range(const Json& object);
    [[nodiscard]] bool has_data(const Json& view) const;
    [[nodiscard]] std::string load(std::string_view uri) const;

    Json root_;
    const Files& files_;
    std::filesystem::path file_;
    std::optional<std::string_view> binary_chunk_;
    std::map<std::uint64_t, std::string> buffers_;
    std::map<std::uint64_t, std::string> decoded_views_;
    /// The bytes of the file, and of the buffers that have been loaded.
    std::uint64_t stored_;
    std::uint64_t reserved_ = 0;
};

}  // namespace byway::detail
