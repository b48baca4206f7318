// What agents see of each other in a step.
#pragma once

#include "crowd/rank.hpp"

namespace byway::detail {

/// A body counts as standing after this many seconds.
inline constexpr double still_time = 0.25;

enum class BodyKind : std::uint8_t {
    absent,  ///< A free slot, or an agent that nothing avoids.
    agent,
    claim,     ///< The landing of a link that an agent waits to take. Those of lower rank keep off it.
    landing,   ///< The same once the agent is on the link.
    obstacle,  ///< A cylinder, or one side of another shape.
};

/// It fills two lines of the cache, and building the grid reads only the first.
struct alignas(64) Body {
    Vec2 at = {};
    Vec2f velocity = {};
    Vec2f wanted = {};
    /// For the side of an obstacle, this is instead half of it, from `at`, with the outside to its right.
    Vec2f intent = {};
    /// That of the agent whose rank it has.
    Vec2f bearing = {};
    double radius = 0;
    BodyKind kind = BodyKind::absent;
    /// It makes way for nobody.
    bool is_firm = false;
    /// It has stood for a while, and wants to.
    bool is_still = false;
    bool is_game_driven = false;
    /// It has arrived, or given up.
    bool is_resting = false;
    /// As in its Manner.
    bool is_confined = false;
    bool is_cornered = false;

    /// Higher goes first.
    std::uint64_t rank = 0;
    /// The key of the pile that it belongs to, or 0.
    std::uint64_t pile = 0;
    /// Its own, which its rank may not show.
    float priority = 0;
    float low = 0;
    float high = 0;
    float top_speed = 0;
    /// How far it looks ahead.
    float range = 0;
    /// How long those of lower rank have held it up, in seconds.
    float stuck = 0;
    /// How near its goal counts as there.
    float goal_reach = 0;
    std::uint32_t layers = 0;
    std::uint32_t mask = 0;
    /// The agent's slot, or `none`.
    std::uint32_t owner = none;
    /// The same of the agent whose rank it has. An agent must not make way for the echo of its own.
    std::uint32_t lender = none;

    void set_heights(double feet, double height, const World& world) {
        low = world.is_flat() ? 0 : static_cast<float>(feet);
        high = world.is_flat() ? 1 : static_cast<float>(feet + height);
    }
    [[nodiscard]] bool is_side() const { return kind == BodyKind::obstacle && !is_zero(intent); }
    /// Of a circle round `at` that holds it.
    [[nodiscard]] double reach() const { return is_side() ? length(intent) : radius; }
    [[nodiscard]] bool avoids(const Body& other) const {
        return (mask & other.layers) != 0 && other.owner != owner && other.low < high && low < other.high;
    }
    /// From a point to the body's centre, or to the nearest point of a side. None from behind a side.
    [[nodiscard]] std::optional<Vec2> seen_from(Vec2 point) const {
        if (!is_side()) {
            return at - point;
        }
        if (cross(intent, point - at) >= 0) {
            return std::nullopt;
        }
        return nearest_on_segment(point, at - intent, at + intent) - point;
    }
};

/// A hint that a body is about to be read.
inline void fetch(const Body& body) {
    prefetch(&body.at);
    prefetch(&body.rank);
}

/// Whether an agent should look for a way round a body, if that holds it up.
inline bool will_not_move(const Body& body, const Body& asker) {
    return body.is_still && (body.is_firm || body.is_game_driven || body.priority > asker.priority);
}

}  // namespace byway::detail
