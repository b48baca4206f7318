// The .byway file, as docs/file-format.md describes it.
#pragma once

#include "core/bytes.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// Null stands for the default mesh.
ByteWriter write_mesh(const MeshData* mesh);

/// The mesh takes its memory from the allocator in scope.
Result<NavMesh> read_mesh(std::span<const std::byte> bytes);

}  // namespace byway::detail
