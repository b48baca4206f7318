// KHR_draco_mesh_compression.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace byway::detail {

struct DracoTriangles {
    /// Three numbers a vertex, as they are stored: integers are not yet normalized.
    std::vector<double> positions;
    std::vector<std::uint32_t> indices;
};

/// The bytes that a stream's header claims for its triangles. `most_triangles` is what the glTF file says that it
/// holds.
std::uint64_t draco_decoded_size(std::string_view bytes, std::uint64_t most_triangles);
/// Draco takes memory for those claims before it knows whether the stream bears them out, so check them first.
DracoTriangles decode_draco(std::string_view bytes, std::uint32_t position_id);

}  // namespace byway::detail
