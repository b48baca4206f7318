// What it costs to change a mesh.
#pragma once

#include "benchmark.hpp"
#include "byway/mesh.hpp"
#include "triangles.hpp"

namespace byway::bench {

/// Each takes the level "km", or our bake of it, or both.
Measurement measure_obstacle(const Triangles& level, const NavMesh& mesh, const Options& options);
Measurement measure_obstacle_scale(const Triangles& level, const NavMesh& mesh, const Options& options);
Measurement measure_copy_memory(const NavMesh& mesh);

}  // namespace byway::bench
