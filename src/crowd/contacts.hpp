// Moving one agent among the bodies that it touches.
//
// Whatever it wishes, there is a guard: nobody closes more than half of a gap in a step. Standing still always
// satisfies that, so overlap cannot begin.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets the agent's safe velocity, and moves it if the crowd drives it.
void move_among_others(const Member& member, const Surroundings& around, Scratch& scratch, Hindrance& hindrance);

/// Whether an agent could land on its claim with nobody there. If not, `hindrance` says what is.
bool is_landing_clear(const Body& claim, const Surroundings& around, Scratch& scratch, Hindrance& hindrance);

}  // namespace byway::detail
