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

/// Gaps are closed at this rate, per second.
double closing_rate(const World& world);
/// How far beyond its own edge a body must look for contacts.
double contact_reach(const Body& self, const Surroundings& around);
/// The gap that an agent likes to keep from a body, given the smaller radius.
double skin_for(double radius);

/// Sets the agent's intent from its wish and the scratch's contacts. Returns the velocity that also leaves room for
/// those who have not made way yet.
Vec2 give_way(const Member& member, const Surroundings& around, Scratch& scratch, Vec2 wish, Hindrance& hindrance);

}  // namespace byway::detail
