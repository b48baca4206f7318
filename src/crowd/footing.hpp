// Keeping an agent on the ground: putting it on the mesh, moving it off the mesh, and falling.
#pragma once

#include "crowd/world.hpp"

namespace byway::detail {

/// A change of height that is steeper than this is a step.
inline constexpr double steepest_rise = 1.5;

/// Finds the agent's foothold again, after the mesh or the game has changed something. It does nothing to an agent for
/// which nothing has changed, so a crowd that has been restored goes on as the original did.
void find_footing(const Member& member, const World& world);
/// Whether that would surely do nothing.
inline bool has_footing(const Agent& agent, const World& world) {
    return agent.footing == Footing::mesh && agent.foothold && !agent.is_moved && !agent.is_changed && !world.is_new;
}

/// Whether the mesh's walls hold it.
inline bool is_on_mesh(const Agent& agent) { return agent.footing == Footing::mesh; }
/// Whether it walks back to the mesh.
inline bool is_displaced(const Agent& agent) { return agent.footing == Footing::off_mesh && agent.foothold; }
/// Whether the crowd moves it there. No wall holds it meanwhile, so it may not be pushed further off.
inline bool is_led_back(const Agent& agent) { return is_displaced(agent) && agent.traits.drive == Drive::crowd; }

/// What becomes of a move of such an agent.
Vec2 possible_move_back(const Agent& agent, const World& world, Vec2 move);
/// Moves one that is displaced, pursues, falls or is on open ground.
void move_off_mesh(const Member& member, const World& world, Vec2 move);

}  // namespace byway::detail
