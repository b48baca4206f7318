// From tiles that a baker has made one by one to a mesh.
#pragma once

#include "mesh/header.hpp"
#include "mesh/tile_table.hpp"

namespace byway::detail {

/// What a bake has changed, for one size.
struct GroundChange {
    /// Surfaces and their whole sheets, with different keys.
    Array<TileSource> tiles;
    /// Keys that have no ground now. They need not have had any.
    Array<TileKey> removed;
};

/// Joins tiles, drops the islands that are too small or that no seed is on, and measures landmarks. It keeps what it
/// has built, so a later build of the same level costs only as much as has changed, and shares all other tiles.
class MeshBuilder {
  public:
    /// `changes` are by size. `missing` are tiles beside these that were not baked: ground that meets one is not
    /// dropped. Between builds only the header's areas, seeds and source figures may change. Landmarks are measured
    /// only by the first, if the settings ask for them. A seed that is on no ground is an error, which leaves the
    /// builder as it was. The mesh takes its memory from the allocator in scope.
    Result<NavMesh> build(const MeshHeader& header, std::span<const GroundChange> changes,
                          std::span<const TileKey> missing, const Jobs& jobs);

  private:
    /// By size, before any island is dropped.
    Array<TileTable> whole_;
    NavMesh last_;
};

}  // namespace byway::detail
