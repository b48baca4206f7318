// An agent's destination: taking a new one, deciding when to search, and stopping at the end.
#pragma once

#include "crowd/world.hpp"

namespace byway::detail {

std::uint64_t key_of(const Errand& errand);
/// The destination is in the library's axes. Returns whether it has nothing to do with the last one.
bool set_errand(const Member& member, const Destination& destination, Space space);
void clear_errand(const Member& member);
/// The same for a goal that has moved by itself.
bool move_goal(const Member& member, Vec3 goal, Space space);
/// Drops the route and all that it has learned on the way, and asks for a search.
void start_afresh(const Member& member);
/// The next step then puts it back on the mesh.
void stop_pursuit(Agent& agent);
/// An agent that `returns` will come back to where it can stop.
void settle_home(const Member& member);

/// Notices a changed mesh or goal, and marks the agent if it is time for a search.
void review_errand(const Member& member, const World& world);
/// Whether that would surely do nothing.
inline bool is_up_to_date(const Agent& agent, const World& world) {
    const Errand& errand = agent.errand;
    return errand.need == Need::nothing && errand.fingerprint == world.fingerprint && !errand.is_goal_new &&
           !errand.is_given && agent.trouble == TravelReason::none;
}
/// Takes up the route that has just been put in the agent's belongings.
void adopt_route(const Member& member, const World& world);
void drop_route(const Member& member);

/// At the end of its route, or as near as the others let it come.
void reach_end(const Member& member, const World& world);
/// Stops the agent dead, as arrived if the reason is `none`.
void finish(const Member& member, TravelReason reason);

}  // namespace byway::detail
