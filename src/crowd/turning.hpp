// Which way an agent faces.
#pragma once

#include "crowd/mover.hpp"

namespace byway::detail {

/// The cosine and the sine of the furthest that an agent can turn in a step. Most agents have the last one's.
class TurnLimit {
  public:
    Vec2 of(const Agent& agent, const World& world) {
        const double degrees = std::min(agent.traits.turn_rate * world.seconds, 180.0);
        if (degrees != degrees_) {
            degrees_ = degrees;
            turn_ = direction(degrees);
        }
        return turn_;
    }

  private:
    double degrees_ = 0;
    Vec2 turn_ = {1, 0};
};

/// For an agent that walks only the way that it faces: turns it, and returns what is left of its wish.
Vec2 turn_to_lead(Agent& agent, const World& world, TurnLimit& limit, Vec2 wish);
/// Turns those whose facing follows their movement.
void turn_to_follow(const Movers& movers, const World& world, TurnLimit& limit);

}  // namespace byway::detail
