// The velocity that an agent may have among the bodies that it touches.
//
// Whatever it wishes, there is a guard: nobody closes more than half of a gap in a step. Standing still always
// satisfies that, so overlap cannot begin.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets each mover's wish and contacts. Returns those that have any.
Movers find_wishes(const Movers& movers, const Surroundings& around, Scratch& scratch);
/// Sets each one's velocity from its wish, within its acceleration, its top speed and its guards.
void limit_velocities(const Movers& movers, const Movers& touching, const World& world, Scratch& scratch);

/// Starts the scratch's limits from a mover's wish, with a guard for each of its contacts.
void set_guards(const Mover& mover, const World& world, Scratch& scratch);
/// The limits' velocity, shortened if rounding has left it beyond a guard.
Vec2 guarded_velocity(const Mover& mover, const World& world, Scratch& scratch);

/// Whether an agent could land on its claim with nobody there. If not, `hindrance` says what is.
bool is_landing_clear(const Body& claim, const Surroundings& around, Scratch& scratch, Hindrance& hindrance);

}  // namespace byway::detail
