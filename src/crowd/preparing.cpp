#include "crowd/preparing.hpp"

#include "crowd/crossing.hpp"
#include "crowd/errand.hpp"
#include "crowd/follow.hpp"
#include "crowd/piles.hpp"

namespace byway::detail {
namespace {

/// How many agents ahead of the one at hand the pass asks for memory.
constexpr std::size_t fetch_ahead = 4;

/// Sets every field. Writing them in place is quicker than copying a new body.
inline void set_body(Body& body, const Agent& agent, std::uint32_t slot, const World& world) {
    const Traits& traits = agent.traits;
    const Manner& manner = agent.manner;
    const bool cannot_move = agent.trouble != TravelReason::none && traits.drive == Drive::crowd;
    const bool borrows = manner.lent_rank > manner.lane_rank;
    const bool is_on_link = agent.footing == Footing::link;
    body.at = plan(agent.position);
    body.velocity = plan(agent.velocity);
    body.wanted = agent.wanted;
    body.intent = manner.intent;
    body.bearing = borrows ? manner.lent_bearing : manner.bearing;
    body.lender = borrows ? manner.lender : slot;
    body.radius = traits.body_radius;
    body.rank = std::max(own_rank(agent, world), manner.lent_rank);
    body.pile = pile_of(agent);
    body.priority = traits.priority;
    body.top_speed = cannot_move ? 0 : static_cast<float>(traits.fastest());
    body.range = traits.range;
    body.stuck = manner.stuck;
    body.goal_reach = static_cast<float>(agent.errand.reach());
    body.layers = traits.layers;
    body.mask = traits.mask;
    body.owner = slot;
    body.kind = traits.avoids && agent.reason != TravelReason::endless_fall ? BodyKind::agent : BodyKind::absent;
    body.is_firm = traits.immovable || is_on_link || traits.top_speed == 0 || cannot_move;
    body.is_still = manner.still >= still_time && (is_zero(agent.wanted) || is_displaced(agent)) && !is_on_link;
    body.is_game_driven = traits.drive == Drive::game;
    body.is_resting = agent.is_resting();
    body.is_confined = manner.is_confined;
    body.is_cornered = manner.cornered > 0;
    body.set_heights(agent.feet().z, agent.height, world);
}

inline void show(const Member& member, const World& world, Body& body) {
    if (member.agent.footing != Footing::link) {
        follow(member, world);
    }
    set_body(body, member.agent, member.slot, world);
    if (body.kind == BodyKind::absent) {
        return;
    }
    if (body.pile != 0) {
        member.marks |= joins_pile;
    }
    if (has_link_ahead(member.agent) && landing_of(member, world)) {
        member.marks |= claims_landing;
    }
}

}  // namespace

BodyCensus prepare_agents(Roster& roster, const World& world, Run slots, std::span<Body> bodies, bool is_again) {
    BodyCensus census;
    for (std::uint32_t slot = slots.first; slot < slots.first + slots.count; ++slot) {
        if (slot + fetch_ahead < bodies.size()) {
            fetch(roster.agents[slot + fetch_ahead]);
        }
        const Member member = roster.member(slot);
        Body& body = bodies[slot];
        if (member.agent.generation == 0) {
            body = {};
            continue;
        }
        if (!has_footing(member.agent, world) && !is_again) {
            find_footing(member, world);
        }
        if (!is_up_to_date(member.agent, world) && !is_again) {
            review_errand(member, world);
        }
        show(member, world, body);
        if (body.kind != BodyKind::absent) {
            census.add(body);
        }
    }
    return census;
}

}  // namespace byway::detail
