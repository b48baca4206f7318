// Detour's queries, from points rather than from polygons, as Byway's are.
#pragma once

#include <DetourNavMeshQuery.h>

#include <memory>
#include <optional>
#include <vector>

#include "triangles.hpp"

namespace byway::bench {

/// How far either side may look for the ground: Byway's default, of four radii.
inline constexpr double snap_range = 1.6;

class DetourQuery {
  public:
    /// With the largest pool of nodes that Detour allows. The mesh must outlive the query.
    explicit DetourQuery(const dtNavMesh& mesh);

    /// Locates both ends, searches, and finds the corners. Returns whether the path is complete.
    bool find_path(Vec3 start, Vec3 goal);
    /// Of the last path, in plan view.
    [[nodiscard]] double path_length() const;

    [[nodiscard]] std::optional<Vec3> nearest_point(Vec3 point) const;
    /// Whether a straight walk is blocked.
    [[nodiscard]] bool raycast(Vec3 from, Vec3 to) const;

  private:
    struct Place {
        dtPolyRef polygon = 0;
        Vertex position = {};
    };

    [[nodiscard]] Place locate(Vec3 point) const;

    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_;
    std::vector<Vertex> corners_;
    int corner_count_ = 0;
};

/// Null if the mesh is.
inline std::unique_ptr<DetourQuery> query_for(const dtNavMesh* mesh) {
    return mesh != nullptr ? std::make_unique<DetourQuery>(*mesh) : nullptr;
}

}  // namespace byway::bench
