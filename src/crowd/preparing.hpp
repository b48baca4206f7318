// The first pass of a step: each agent finds where it is and what it wants, and shows the others a body.
#pragma once

#include "crowd/body_grid.hpp"
#include "crowd/state.hpp"

namespace byway::detail {

/// Sums over the agents' bodies. None depends on the order, so each thread keeps its own.
struct BodyCensus {
    BodyExtent extent;
    float fastest = 0;
    float lowest_priority = float_infinity;
    /// Infinite if any is firm.
    float highest_priority = -float_infinity;

    void add(const Body& body) {
        add({BodyExtent::of(body.at, body.radius), body.top_speed, body.priority,
             body.is_firm ? float_infinity : body.priority});
    }
    void add(const BodyCensus& other) {
        extent.add(other.extent);
        fastest = std::max(fastest, other.fastest);
        lowest_priority = std::min(lowest_priority, other.lowest_priority);
        highest_priority = std::max(highest_priority, other.highest_priority);
    }
};

/// `bodies` are by slot. `is_again` is for those that have been given routes since, and only follow those.
BodyCensus prepare_agents(Roster& roster, const World& world, Run slots, std::span<Body> bodies, bool is_again);

}  // namespace byway::detail
