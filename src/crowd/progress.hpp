// After a move: whether an agent has arrived, is getting on, or is stuck.
#pragma once

#include "crowd/mover.hpp"
#include "crowd/piles.hpp"

namespace byway::detail {

void judge_progress(const Movers& movers, const World& world, const Piles& piles);

}  // namespace byway::detail
