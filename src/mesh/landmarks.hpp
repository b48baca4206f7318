// Choosing landmarks, and measuring the way from each to every vertex.
#pragma once

#include "mesh/mesh_data.hpp"

namespace byway::detail {

int landmarks_to_measure(const Net& net);

/// The same mesh with up to `count` more landmarks measured, over all its sizes. It takes its memory from the allocator
/// in scope.
NavMesh with_landmarks(const NavMesh& mesh, int count, const Jobs& jobs);

}  // namespace byway::detail
