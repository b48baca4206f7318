// What a NavMesh holds.
#pragma once

#include <atomic>

#include "mesh/areas.hpp"
#include "mesh/tile_table.hpp"

namespace byway::detail {

/// All of a mesh but its tiles.
struct MeshHeader {
    /// Resolved.
    BakeSettings settings;
    Layout layout;
    AreaTable areas = plain_ground();
    /// If there are any, only the ground that can be reached from them is kept. In the caller's axes.
    Array<Vec3> seeds;
    std::uint64_t source_triangles = 0;
    Bounds source_bounds;

    /// How far a point may be moved on to the mesh by default, in world units.
    [[nodiscard]] double snap_range() const { return 4 * std::max(settings.radius, settings.cell); }
};

/// Never changed once a NavMesh refers to it.
struct MeshData : MeshHeader {
    explicit MeshData(const MeshHeader& header) : MeshHeader(header) {}

    TileTable tiles;
    std::uint64_t polygon_count = 0;
    const Allocator* allocator = AllocatorScope::current();
    mutable std::atomic<std::size_t> references = 1;

    /// Null for the default mesh.
    static const MeshData* of(const NavMesh& mesh) { return mesh.data_; }
    /// Takes over data from `create`.
    static NavMesh adopt(const MeshData* data) {
        NavMesh mesh;
        mesh.data_ = data;
        return mesh;
    }
};

}  // namespace byway::detail
