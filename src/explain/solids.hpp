// Whether a point is inside a scene's geometry.
#pragma once

#include "byway/scene.hpp"

namespace byway::detail {

/// A solid needs no bottom. The point is raised by `lift` first, so that one on the floor is clear of it.
bool is_inside_solid(const Scene& scene, Vec3 point, double lift);

}  // namespace byway::detail
