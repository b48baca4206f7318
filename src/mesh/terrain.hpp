// Walking off the mesh, on the surfaces that it was cut from. Points are in steps, from the world's zero.
#pragma once

#include <optional>

#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// The height of the highest surface under a point, from `rise` above it down to any depth. It reaches right up to
/// walls, and in a 3D bake about 0.3 cells beyond ledges. It takes no notice of obstacles. After a move, `rise` must be
/// the climb and what a slope or stairs can gain in that move, or the floor that was walked on may be missed.
std::optional<double> floor_under(const Net& net, Vec3 point, double rise);

/// Where a body whose feet are at `from` gets to, if it makes a short move in plan view. It keeps `radius` from the
/// walls and the carving obstacles at its height, and slides along them; one that is already nearer gets no nearer.
/// Ledges do not stop it. In a flat mesh every edge of the floor is a wall. It may be in the air.
/// The border of an unloaded tile is a wall.
///
/// Neither function allocates, and any number of threads may call them.
Vec2 bump_along(const MeshState& mesh, const Net& net, Vec3 from, Vec2 move, double radius);

}  // namespace byway::detail
