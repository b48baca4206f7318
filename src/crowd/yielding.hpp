// Who makes way for whom, among bodies that touch.
//
// Each agent sees only where the others were when the step began. It finds its intent: the velocity nearest to its wish
// that leaves room for those of higher rank. If one of those presses on it, it borrows that one's rank, so whoever is
// behind makes way in turn, and the first in rank can go on. If it cannot back away it says so, and the other tries
// another direction. This is a continuous form of Okumura, Machida, Défago and Tamura's "Priority inheritance with
// backtracking for iterative multi-agent path finding" (2019).
#pragma once

#include "crowd/surroundings.hpp"

namespace byway::detail {

/// In radii: the gap that the lower in rank keeps, and the same in a queue among walls. The slack in a queue is what
/// lets its head get through a door.
inline constexpr double skin = 0.08;
inline constexpr double queue_skin = 0.28;
/// A gap is closed in about this many seconds.
inline constexpr double closing_time = 0.15;

/// How far beyond its own edge a body must look for contacts.
inline double contact_reach(const Body& self, const Surroundings& around) {
    const double time = self.is_game_driven ? std::max(closing_time, 2 * around.world.whole_seconds) : closing_time;
    return queue_skin * self.radius + std::max(self.top_speed * time, 2 * around.longest_stride);
}

/// Sets the agent's intent from the mover's wish and contacts. Returns the velocity that also leaves room for those who
/// have not made way yet.
Vec2 give_way(Mover& mover, const Surroundings& around, Scratch& scratch);

}  // namespace byway::detail
