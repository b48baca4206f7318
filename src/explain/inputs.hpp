// What explanations and jump links both take from their arguments.
#pragma once

#include "byway/mesh.hpp"
#include "byway/scene.hpp"
#include "core/error.hpp"
#include "core/memory.hpp"

namespace byway::detail {

inline Result<> check_size(const NavMesh& mesh, int size) {
    // Even an empty mesh can be asked about its first size.
    if (size < 0 || (size > 0 && size >= mesh.size_count())) {
        return invalid("size is ", size, ", but the mesh has sizes 0 to ", std::max(mesh.size_count() - 1, 0));
    }
    return {};
}

inline Result<> check_source(const NavMesh& mesh, const Scene& scene) {
    if (!mesh.empty() && scene.space() != mesh.space()) {
        return invalid("the scene is in another space than the mesh, so the mesh was not baked from it");
    }
    return scene.status();
}

/// How far outlines and heights may be from the geometry.
inline double accuracy_of(const NavMesh& mesh) { return mesh.settings().cell / 16; }

/// How far a mesh for a body of no radius still keeps from the walls. See `Layout::erosion`.
inline double thinnest_radius(const NavMesh& mesh) {
    const BakeSettings settings = mesh.settings();
    return mesh.space() == Space::flat ? 0 : 2 * settings.edge_error + settings.cell / 32;
}

inline Array<ObstacleId> obstacles_of(const NavMesh& mesh) {
    Array<ObstacleId> ids(mesh.obstacles());
    ids.resize(mesh.obstacles(ids));
    return ids;
}

inline Array<LinkId> links_of(const NavMesh& mesh) {
    Array<LinkId> ids(mesh.links());
    ids.resize(mesh.links(ids));
    return ids;
}

/// For ids that the mesh itself has just given.
inline ObstacleDef def_of(const NavMesh& mesh, ObstacleId id) { return mesh.obstacle(id).value_or(ObstacleDef()); }
inline LinkDef def_of(const NavMesh& mesh, LinkId id) { return mesh.link(id).value_or(LinkDef()); }

}  // namespace byway::detail
