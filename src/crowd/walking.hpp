// Moving agents by the velocities that they have chosen, as far as the walls let them.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets each one's safe velocity, and moves it if the crowd drives it.
void walk(const Movers& movers, const World& world, Scratch& scratch);

}  // namespace byway::detail
