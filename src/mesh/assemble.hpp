// From tiles that were made one by one to a mesh.
#pragma once

#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// Joins the tiles, whose keys must differ. The mesh takes its memory from the allocator in scope.
NavMesh assemble(const MeshHeader& header, std::span<const TileSource> sources, const Jobs& jobs);

/// The same, less the islands that are too small or that no seed is on. A seed that is on no ground is an error.
Result<NavMesh> assemble_and_prune(const MeshHeader& header, std::span<const TileSource> sources, const Jobs& jobs);

}  // namespace byway::detail
