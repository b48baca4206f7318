// Drawing the ring round a destination or a body.
#pragma once

#include "byway/draw.hpp"

namespace byway::detail {

/// Level lines, in the caller's axes.
void draw_ring(Canvas& canvas, Vec3 center, double radius, Space space, DrawTag tag);

}  // namespace byway::detail
