// Detour's way to carve obstacles at run time.
#pragma once

#include <DetourNavMesh.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <memory>

#include "byway/mesh.hpp"
#include "triangles.hpp"

namespace byway::bench {

/// Its layers are not compressed, which is the fastest choice. Every call throws if it fails.
class TileCache {
  public:
    explicit TileCache(const Triangles& level);

    /// Takes a cylinder or a box that is not turned, and grows it by the body's radius, which Detour does not do
    /// itself. Like `remove`, it returns when the mesh is up to date.
    dtObstacleRef add(const ObstacleDef& def);
    void remove(dtObstacleRef obstacle);

    [[nodiscard]] const dtNavMesh& mesh() const { return mesh_; }

  private:
    void start(const Vertex& origin, int layers);
    void update();

    dtTileCacheAlloc scratch_;
    std::unique_ptr<dtTileCacheCompressor> compressor_;
    std::unique_ptr<dtTileCacheMeshProcess> process_;
    dtTileCache cache_;
    dtNavMesh mesh_;
};

}  // namespace byway::bench
