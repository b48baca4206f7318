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

/// `most_triangles` is what the glTF file says that the stream holds.
DracoTriangles decode_draco(std::string_view bytes, std::uint32_t position_id, std::uint64_t most_triangles);

}  // namespace byway::detail
