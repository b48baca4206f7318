// Keeping an agent on the ground: putting it on the mesh, moving it over the mesh or off it, and falling.
#pragma once

#include "crowd/world.hpp"

namespace byway::detail {

/// Finds the agent's foothold again, after the mesh or the game has changed something. It does nothing to an agent for
/// which nothing has changed, so a crowd that has been restored goes on as the original did.
void find_footing(const Member& member, const World& world);

/// Whether the mesh's walls hold it.
inline bool is_on_mesh(const Agent& agent) { return agent.footing == Footing::mesh; }
/// Whether it walks back to the mesh.
inline bool is_displaced(const Agent& agent) { return agent.footing == Footing::off_mesh && agent.foothold; }

/// Puts an agent where a walk from its place ends, which was to go as far as `move`.
void move_on_mesh(Agent& agent, const World& world, const Turf& turf, const Turf::Walk& walk, Vec2 move);
/// Moves one that is displaced, pursues, falls or is on open ground.
void move_off_mesh(const Member& member, const World& world, Vec2 move);

}  // namespace byway::detail
