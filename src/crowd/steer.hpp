// Looking ahead for bodies on a collision course, and bending an agent's way round them. It only advises: what keeps
// bodies apart is in contacts.hpp.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets the agent's swerve, pace and bearing, and whether it is confined.
void steer(const Member& member, const Surroundings& around, Scratch& scratch);

/// The wanted velocity, with the swerve and the pace.
Vec2 steered_velocity(const Agent& agent);

}  // namespace byway::detail
