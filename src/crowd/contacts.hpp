// Moving one agent among the bodies that it touches.
//
// Each agent sees only where the others were when the step began. It first finds its intent: the velocity nearest to
// its wish that leaves room for those of higher rank. If one of those presses on it, it borrows that one's rank, so
// whoever is behind makes way in turn, and the first in rank can always go on (after priority inheritance in Okumura,
// Machida, Défago and Tamura, "Priority inheritance with backtracking for iterative multi-agent path finding", 2019).
// Last comes a guard: nobody closes more than half of a gap. Standing still always satisfies it, so overlap cannot
// begin.
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// Sets the agent's safe velocity, and moves it if the crowd drives it.
Hindrance move_among_others(const Member& member, const Surroundings& around, Scratch& scratch);

/// Whether an agent could land on its claim with nobody there. If not, `hindrance` says what is.
bool is_landing_clear(const Body& claim, const Surroundings& around, Scratch& scratch, Hindrance& hindrance);

}  // namespace byway::detail
