// What a NavMesh holds.
#pragma once

#include <atomic>

#include "mesh/link.hpp"
#include "mesh/obstacle.hpp"
#include "mesh/registry.hpp"

namespace byway::detail {

struct Landmarks {
    /// Where they are, in steps. Empty until they have been chosen.
    Array<Vec3> places;
    /// How many of them the tiles' marks are good for.
    int measured = 0;
    double quantum = 1;
    std::uint64_t measurement = 0;
    /// Set when no island has turned out large enough to gain from them.
    bool are_needless = false;
};

/// The ground of one size.
struct Net {
    BodySize body;
    Layout layout;
    /// Without obstacles, and with them. Away from obstacles the two share their tiles.
    TileTable plain;
    TileTable tiles;
    /// By the link's index.
    SharedMap<Attachment> attachments;
    DockTable docks;
    Landmarks landmarks;
    /// Of `tiles`.
    std::uint64_t polygon_count = 0;
    std::array<std::uint32_t, area_count> tiles_with_area = {};
    std::uint64_t areas_used = 0;
};

/// Cheap to copy: all that is large is shared.
struct MeshState {
    /// Null only for the default mesh.
    std::shared_ptr<const MeshHeader> header;
    /// By size.
    Array<Net> nets;
    Registry<Obstacle> obstacles;
    Registry<Link> links;
    /// The indices of the priced links, in order. May be null.
    std::shared_ptr<const Array<std::uint32_t>> priced_links;
    int wide_links = 0;
    /// Tiles that have ground, or may have, and are not loaded.
    SharedMap<bool> missing;
    std::uint32_t last_generation = 0;
    std::uint64_t revision = 0;
    /// Differs between meshes that different edits have made.
    std::uint64_t stamp = 0;
    /// A hash of the areas' costs.
    std::uint64_t costs_stamp = 0;
};

struct PathData;

/// Whether a path is complete, and the tiles, links and costs that it was found with are as they were.
bool is_still_good(const MeshState& mesh, const PathData& path);

/// Never changed once a NavMesh refers to it.
struct MeshData : MeshState {
    explicit MeshData(MeshState state) : MeshState(std::move(state)) {}

    const Allocator* allocator = AllocatorScope::current();
    mutable std::atomic<std::size_t> references = 1;

    /// Null for the default mesh.
    static const MeshData* of(const NavMesh& mesh) { return mesh.data_; }
    /// Null if there is no such size.
    static const Net* net_of(const NavMesh& mesh, int size) {
        const bool is_there = mesh.data_ != nullptr && size >= 0 && size < std::ssize(mesh.data_->nets);
        return is_there ? &mesh.data_->nets[static_cast<std::size_t>(size)] : nullptr;
    }
    /// The mesh takes its memory from the allocator in scope.
    static NavMesh make(MeshState state) {
        NavMesh mesh;
        mesh.data_ = create<MeshData>(AllocatorScope::current(), std::move(state));
        return mesh;
    }
};

}  // namespace byway::detail
