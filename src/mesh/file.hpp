// The .byway file, as docs/file-format.md describes it.
#pragma once

#include "core/bytes.hpp"
#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// Null stands for the default mesh. Its history is the counts of past edits, which a hash leaves out.
ByteWriter write_mesh(const MeshData* mesh, bool with_history);

/// The mesh takes its memory from the allocator in scope.
Result<NavMesh> read_mesh(std::span<const std::byte> bytes);

}  // namespace byway::detail
