// Keeping the end of a walk off a wall that has ground right behind it, or the next walk could start on the other side.
#pragma once

#include "mesh/locate.hpp"

namespace byway::detail {

/// For the spot where a walk towards a point of its tile has ended. It is moved back a little if it is on a wall of no
/// thickness, at a corner where two floors touch, or at ground that only a callback bars.
Spot on_own_side(const Walkable& ground, const Spot& spot, Vec2 wanted);

}  // namespace byway::detail
