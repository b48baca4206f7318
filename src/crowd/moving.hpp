// The moving pass of a step, in stages. mover.hpp says why.
#pragma once

#include "crowd/state.hpp"
#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Moves the agents whose bodies have these places in the grid. In that order, their neighbours and the mesh are in the
/// cache, and only the agents themselves must be fetched.
void move_agents(Roster& roster, const Surroundings& around, Run places, Scratch& scratch);

}  // namespace byway::detail
