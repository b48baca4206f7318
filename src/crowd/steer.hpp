// Looking ahead for bodies on a collision course, and bending an agent's way round them. It only advises: what keeps
// bodies apart is in contacts.hpp.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets the agent's swerve and bearing, and whether it is confined.
void steer(const Member& member, const Surroundings& around, Scratch& scratch);

/// The wanted velocity, with the swerve.
Vec2 steered_velocity(const Agent& agent);

/// The side of a body's course on which an agent can get `width` from it: 1 for left, -1 for right. It is now `offset`
/// to the left.
int side_with_room(const Agent& agent, const World& world, Vec2 course, double offset, double width);

}  // namespace byway::detail
