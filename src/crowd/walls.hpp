// The walls near an agent that is on the mesh.
//
// Most agents have none. So each keeps a clearing, a disc with no wall in it, and reads the mesh only when a question
// reaches beyond that. The answers are the same with any clearing.
#pragma once

#include "crowd/world.hpp"

namespace byway::detail {

/// A wall near a place: how far it is, and a unit vector towards it.
struct NearWall {
    Vec2 normal;
    double gap = 0;
};

/// Adds the walls that the agent faces within `reach`. Their ends are left out, since a body slides past.
void add_walls_near(Agent& agent, const World& world, double reach, Array<NearWall>& walls);
/// Whether that would add any.
bool has_wall_near(Agent& agent, const World& world, double reach);

}  // namespace byway::detail
