// Byway's whole bake.
#pragma once

#include "benchmark.hpp"
#include "byway/mesh.hpp"
#include "byway/scene.hpp"
#include "triangles.hpp"

namespace byway::bench {

/// With y up.
Scene scene_of(const Triangles& level);

/// From triangles to a mesh that is ready for queries, for the default body. Throws if the bake fails.
NavMesh bake_with_byway(const Triangles& level, const Options& options, const Jobs& jobs = {});

}  // namespace byway::bench
