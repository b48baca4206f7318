// Looking ahead for bodies on a collision course, and bending an agent's way round them. It only advises: what keeps
// bodies apart is in contacts.hpp.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets the agent's swerve and pace.
void steer(const Member& member, const Surroundings& around, Scratch& scratch);

/// The wanted velocity, with those applied.
Vec2 steered_velocity(const Agent& agent);

/// How far an agent can walk in a direction, up to `most`.
double room_towards(const Agent& agent, const World& world, Vec2 direction, double most);

}  // namespace byway::detail
