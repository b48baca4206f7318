// Neighbouring pieces of ground meet in plan but not quite in height, so from the side there are cracks between them.
#pragma once

#include "picture/depth_buffer.hpp"

namespace byway::cli {

/// Fills the upright cracks, no taller than `tallest` in world units, that would look like holes in the mesh.
void close_seams(DepthBuffer& ground, const Camera& camera, double tallest);

}  // namespace byway::cli
