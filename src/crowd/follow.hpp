// Following a route: which corner an agent makes for, and the velocity that it would have if it were alone.
#pragma once

#include "crowd/footing.hpp"

namespace byway::detail {

/// Makes for a corner of the route.
void aim_at(const Member& member, const World& world, std::uint32_t corner);
/// Moves the route's last corner.
void set_end(const Member& member, const World& world, Vec3 end);
/// The link that lands at a corner, or null.
const PathLink* link_landing_at(const Path& route, std::uint32_t corner);

/// The direction to the place on its route that is some way ahead.
Vec2 bearing_of(const Member& member, const World& world, double ahead);

/// Whether its wanted velocity comes from its route.
inline bool follows_route(const Agent& agent) {
    return agent.is_walking() && agent.cursor.kind != Aim::nothing && agent.footing != Footing::falling &&
           !is_displaced(agent);
}
/// Asks for a repair if others have pushed the agent to where a wall hides its aim.
void check_sight(Agent& agent, const World& world);

/// From an agent to its aim, or to its own place in the pile there.
inline Vec2 way_ahead(const Agent& agent) {
    return agent.cursor.aim + (agent.cursor.kind == Aim::end ? Vec2(agent.errand.place) : Vec2{}) - agent.anchor();
}

/// Passes the corners that are behind, and returns the velocity that the agent would have if it were alone.
Vec2 wanted_velocity(const Member& member, const World& world);

/// A goal counts as moving for this many seconds after it has.
inline constexpr float goal_memory = 0.25;

/// An agent may swing wide of a turn by a radius, or by as far as it goes in a tenth of a second.
inline double swing_of(const Traits& traits) { return std::max(traits.radius, 0.1 * traits.cruise); }

/// Whether an agent stops so quickly that it need not slow down for any turn.
inline bool is_nimble(const Traits& traits) {
    return traits.cruise * traits.cruise <= 2 * traits.acceleration * swing_of(traits);
}

/// Whether an agent is well short of its aim, and has nothing to slow down for. `ahead` leads to the aim.
inline bool is_cruising(const Agent& agent, const World& world, Vec2 ahead, double distance) {
    const Cursor& cursor = agent.cursor;
    const Traits& traits = agent.traits;
    const Errand& errand = agent.errand;
    const bool is_short =
        cursor.kind == Aim::corner
            ? distance > std::max(traits.radius, 1.0 * traits.tolerance) &&
                  dot(ahead, cursor.inward + cursor.onward) > 0 &&
                  cross(cursor.inward, cursor.onward) * cross(cursor.onward, ahead) < 0
            : cursor.kind == Aim::end && is_zero(errand.place) && distance > traits.cruise * world.stride_time(agent);
    const double way = distance + cursor.beyond - std::max(errand.slack, errand.pile);
    return is_short && traits.acceleration * way > traits.cruise * traits.cruise &&
           errand.since_goal_moved >= goal_memory && cursor.turn_speed == beyond_any && is_nimble(traits);
}

/// Sets the agent's wanted velocity. Most agents cruise, and need only this much.
inline void follow(const Member& member, const World& world) {
    Agent& agent = member.agent;
    if (is_on_mesh(agent) && agent.is_walking()) {
        const Vec2 ahead = agent.cursor.aim - agent.anchor();
        if (const double distance = length(ahead); is_cruising(agent, world, ahead, distance)) {
            agent.wanted = ahead * (agent.traits.cruise / distance);
            return;
        }
    }
    agent.wanted = wanted_velocity(member, world);
}

}  // namespace byway::detail
