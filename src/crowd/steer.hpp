// Looking ahead for bodies on a collision course, and bending an agent's way round them. It only advises: what keeps
// bodies apart is in contacts.hpp.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Finds the bodies in the way of a mover.
Run look_ahead(const Mover& mover, const BodyGrid& grid, Finds& finds);

/// Sets the agent's swerve, pace and bearing, and whether it is confined.
void steer(const Mover& mover, const Surroundings& around, Scratch& scratch);

/// The wanted velocity, with the swerve and the pace.
inline Vec2 steered_velocity(const Agent& agent) {
    const Manner& manner = agent.manner;
    const double squared = dot(agent.wanted, agent.wanted);
    const double paced = squared * manner.pace * manner.pace;
    if (paced == 0) {
        // Only a lane moves one that wants to stand.
        return manner.lane_rank != 0 ? no_longer_than(manner.swerve, 1) * agent.traits.top_speed : Vec2{};
    }
    // About half of all agents swerve, so the arithmetic costs less than a branch would.
    const Vec2 bent = agent.wanted + manner.swerve * std::sqrt(squared);
    return bent * std::sqrt(paced / std::max(dot(bent, bent), paced));
}

}  // namespace byway::detail
