#include "crowd/turning.hpp"

#include <numbers>

#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

/// Turns a unit vector towards another, by up to an angle that is given as its cosine and its sine.
inline Vec2 turned(Vec2 facing, Vec2 goal, Vec2 most) {
    if (dot(facing, goal) >= most.x || most.x == -1) {
        return goal;
    }
    return unit_or_zero(facing * most.x + left_of(facing) * (cross(facing, goal) >= 0 ? most.y : -most.y));
}

}  // namespace

Vec2 turn_to_lead(Agent& agent, const World& world, TurnLimit& limit, Vec2 wish) {
    const Vec2 goal = unit_or_zero(wish);
    if (is_zero(goal)) {
        return wish;
    }
    const Vec2 facing = turned(plan(agent.facing), goal, limit.of(agent, world));
    // Its velocity turns with it, or it would skid.
    const Vec2 old = plan(std::exchange(agent.facing, at_height(facing, 0)));
    agent.safe = facing * dot(agent.safe, old) + left_of(facing) * cross(old, agent.safe);
    const double cosine = std::max(dot(facing, goal), 0.0);
    double speed = length(wish) * cosine * cosine;
    if (const double sine = std::abs(cross(facing, goal));
        sine > 0 && agent.is_walking() && agent.cursor.kind != Aim::nothing && !is_displaced(agent)) {
        // Any faster, and its aim would be inside its turning circle. Half of that leaves room to straighten out.
        const double radians = agent.traits.turn_rate * std::numbers::pi / 180;
        speed = std::min(speed, radians * length(agent.cursor.aim - agent.anchor()) / (4 * sine));
    }
    return facing * speed;
}

void turn_to_follow(const Movers& movers, const World& world, TurnLimit& limit) {
    for (const Mover* mover : movers) {
        Agent& agent = mover->agent;
        // One that is only nudged, or backs off for another, keeps facing the way that it wants to go.
        const Vec2 velocity = plan(agent.velocity);
        const double wanted = dot(agent.wanted, agent.wanted);
        const Vec2 way = dot(velocity, agent.wanted) > wanted / 4 ? velocity : agent.wanted;
        if (const double size = length(way); size > 0 && agent.traits.turning == Turning::follows) {
            agent.facing = at_height(turned(plan(agent.facing), way * (1 / size), limit.of(agent, world)), 0);
        }
    }
}

}  // namespace byway::detail
