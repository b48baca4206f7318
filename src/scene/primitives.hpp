// Colliders as triangles, with z up. All but the heightfield are closed.
#pragma once

#include "scene/scene_data.hpp"

namespace byway::detail {

TriangleMesh box_mesh(Vec3 size);

/// `sides` faces round the axis, which touch the true shape from outside.
TriangleMesh cylinder_mesh(double radius, double height, int sides);
TriangleMesh capsule_mesh(double radius, double height, int sides);

/// How many sides keep the corners of a round shape close to it: within 0.01 units, or 0.2% of the radius.
int sides_for(double radius);

TriangleMesh heightfield_mesh(const Heightfield& field);

/// Points in one plane give a sheet that faces both ways. Points on one line give no triangles.
TriangleMesh hull_mesh(std::span<const Vec3> points);

}  // namespace byway::detail
