// Recast's whole bake, as a game that cares for its speed would call it.
#pragma once

#include <DetourNavMesh.h>

#include <cstddef>
#include <memory>

#include "triangles.hpp"

namespace byway::bench {

using DetourMesh = std::unique_ptr<dtNavMesh>;

/// From triangles to a tiled mesh that is ready for queries, for Byway's default body. Every polygon has flag 1.
/// Throws if a stage fails.
DetourMesh bake_with_recast(const Triangles& level);

std::size_t count_polygons(const dtNavMesh& mesh);

}  // namespace byway::bench
