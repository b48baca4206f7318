// Following a route: which corner an agent makes for, and the velocity that it would have if it were alone.
#pragma once

#include "crowd/world.hpp"

namespace byway::detail {

/// Makes for a corner of the route.
void aim_at(const Member& member, const World& world, std::uint32_t corner);
/// Moves the route's last corner.
void set_end(const Member& member, const World& world, Vec3 end);
/// The link that lands at a corner, or null.
const PathLink* link_landing_at(const Path& route, std::uint32_t corner);

/// Passes the corners that are behind, and sets the agent's wanted velocity.
void follow(const Member& member, const World& world);

/// The direction to the place on its route that is some way ahead.
Vec2 bearing_of(const Member& member, const World& world, double ahead);

/// The fastest that it may go without stepping past the place where it must stop.
double stopping_speed(const Agent& agent, const World& world);

/// For an agent that walks only the way that it faces: turns it, and returns what is left of its wish.
Vec2 turn_to_lead(Agent& agent, const World& world, Vec2 wish);
void turn_to_follow(Agent& agent, const World& world);

}  // namespace byway::detail
