// Recast's whole bake, as a game that cares for its speed would call it.
#pragma once

#include <DetourNavMesh.h>
#include <Recast.h>

#include <cstddef>
#include <functional>
#include <memory>

#include "recast_settings.hpp"
#include "triangles.hpp"

namespace byway::bench {

using DetourMesh = std::unique_ptr<dtNavMesh>;

/// From triangles to a tiled mesh that is ready for queries, for Byway's default body or a thinner one.
/// Every polygon has flag 1. Throws if a stage fails.
DetourMesh bake_with_recast(const Triangles& level, float radius = recast::body_radius);

/// Makes room for `tiles` tiles, which is a power of two.
void start_tiled_mesh(dtNavMesh& mesh, const Vertex& origin, int tiles);

using GroundVisitor = std::function<void(rcCompactHeightfield& ground, int column, int row)>;
/// Takes each tile as far as its eroded ground. Returns the lowest corner of the grid of tiles.
Vertex for_each_recast_ground(const Triangles& level, const GroundVisitor& visit);

std::size_t count_polygons(const dtNavMesh& mesh);

}  // namespace byway::bench
