#include "crowd/progress.hpp"

#include "crowd/errand.hpp"
#include "crowd/footing.hpp"

namespace byway::detail {
namespace {

/// The end of a route is reached within this many radii, and by a body that the game moves, within this many.
constexpr double end_precision = 1e-3;
constexpr double game_end_precision = 0.25;
/// After this many seconds without progress, an agent that is held up stops at its pile, looks for a way round, and
/// says that it is blocked.
constexpr double place_tolerance = 0.5;
constexpr double place_patience = 0.5;
constexpr double pile_patience = 2;
constexpr float held_patience = 0.5;
constexpr float blocked_time = 3;
/// An agent that has given up in a jam tries again after this many seconds.
constexpr float retry_time = 3;
/// One that keeps pace behind a goal closes in when it has stood for this many.
constexpr float pacing_patience = 1;

void run_clocks(Agent& agent, const World& world) {
    Errand& errand = agent.errand;
    const auto seconds = static_cast<float>(world.seconds);
    const Vec2 velocity = plan(agent.velocity);
    const bool stands = dot(velocity, velocity) <= 1e-4 * agent.traits.radius * agent.traits.radius;
    agent.manner.still = stands ? agent.manner.still + seconds : 0;
    errand.since_search += seconds;
    errand.since_goal_moved += seconds;
    // Bodies move without a change to the mesh, and pursuit leads to new ground.
    if (errand.is_pursuing || errand.shortfall == TravelReason::blocked) {
        agent.need(Need::backstop);
    } else if (agent.reason == TravelReason::blocked && errand.since_search >= retry_time) {
        agent.need(Need::now);
    }
}

bool is_on_route(const Agent& agent) {
    const bool is_aloft = agent.footing == Footing::link || agent.footing == Footing::falling;
    return agent.travel == Travel::moving && agent.cursor.kind != Aim::nothing && !is_aloft;
}

/// Those that may stop well short of the goal, or chase it, only need room: they push their way in to the pile's edge.
void choose_place(Agent& agent, const World& world, const Pile& pile) {
    Errand& errand = agent.errand;
    errand.place = {};
    // One that is removed on arrival needs no place, and must get all the way there.
    errand.pile = agent.traits.leaves_on_arrival ? 0 : pile.resting_radius(agent.traits.body_radius);
    if (!pile.is_shared() || pile_of(agent) == 0 || errand.target || errand.slack >= 0.75 * pile.radius()) {
        return;
    }
    const Vec2 from = agent.anchor();
    const Vec2 to = agent.cursor.aim + pile.place_for(plan(agent.position));
    const double open = agent.foothold ? world.turf(agent).walk(agent, to).fraction : 1;
    if (const Vec2 place = from + (to - from) * open - agent.cursor.aim; length(place) < pile.radius()) {
        errand.place = place;
        errand.pile = pile.radius();
    }
}

void watch_progress(const Member& member, const World& world, const Pile& pile, Hindrance hindrance) {
    Agent& agent = member.agent;
    Manner& manner = agent.manner;
    Errand& errand = agent.errand;
    const double radius = agent.traits.body_radius;
    if (manner.gain >= std::min(radius, agent.traits.cruise / 2)) {
        manner.forget_stall();
        return;
    }
    // Waiting its turn in a queue tries its patience less.
    const bool is_patient = manner.is_queueing && manner.stalled >= blocked_time && !hindrance.meets_pile;
    manner.stalled += static_cast<float>(is_patient ? look_interval / 4 : look_interval);
    const bool is_slow = dot(plan(agent.velocity), agent.wanted) <= dot(agent.wanted, agent.wanted) / 2;
    // A goal that only trembles is not worth keeping pace with.
    errand.has_caught = errand.has_caught && (!is_zero(agent.wanted) || manner.stalled < pacing_patience);
    // The further out it is, the longer it tries. In a passage for one, the pile is a row.
    const double edge = agent.traits.leaves_on_arrival ? 0 : std::max(errand.pile, pile.resting_radius(radius));
    const double outside = agent.remaining() / std::max(edge, radius);
    const bool joins_pile = hindrance.meets_pile && edge > 0 && agent.remaining() <= pile.row_length(radius) &&
                            manner.stalled >= pile_patience * std::clamp(outside * outside, 1.0, 4.0);
    const bool is_held = hindrance.is_held && manner.stalled >= held_patience && is_on_mesh(agent);
    if (is_held) {
        // Once it is wary, a search finds something new only if those bodies have changed.
        agent.need(std::exchange(errand.is_wary, true) ? Need::backstop : Need::now);
    }
    // A route that bodies cut short ends against them, which is nearer than it may come.
    if (joins_pile || (is_held && errand.shortfall == TravelReason::blocked && agent.remaining() <= radius)) {
        reach_end(member, world);
    } else if (manner.stalled >= agent.traits.patience) {
        finish(member, errand.is_pursuing ? errand.shortfall : TravelReason::blocked);
    } else if (manner.stalled >= blocked_time && is_slow && !std::exchange(manner.is_blocked, true)) {
        member.tell(EventKind::blocked);
    }
}

/// How much of its route an agent may have left and still arrive. A goal that is near but a long walk away is behind a
/// wall.
double arrival_range(const Agent& agent) {
    return std::max(2 * agent.errand.reach() + agent.traits.radius, agent.errand.pile);
}

void judge_arrival(const Member& member, const World& world) {
    const Agent& agent = member.agent;
    const Errand& errand = agent.errand;
    const double remaining = agent.remaining();
    const double radius = agent.traits.radius;
    if (agent.travel != Travel::moving || remaining > arrival_range(agent) || agent.lag != 0 || is_led_back(agent)) {
        return;
    }
    const double precision = (agent.traits.drive == Drive::game ? game_end_precision : end_precision) * radius;
    if (!is_zero(errand.place)) {
        const bool is_in_place = length(agent.cursor.aim + errand.place - agent.anchor()) <= place_tolerance * radius;
        if (remaining <= errand.pile && (is_in_place || agent.manner.stalled >= place_patience)) {
            reach_end(member, world);
        }
    } else if (world.distance(agent.feet(), errand.goal) <= errand.reach()) {
        finish(member, TravelReason::none);
    } else if (remaining <= std::max(precision, errand.pile)) {
        reach_end(member, world);
    }
}

}  // namespace

void judge_progress(const Movers& movers, const World& world, const Piles& piles) {
    const Movers on_route = movers.where([&](const Mover& mover) {
        Agent& agent = mover.agent;
        run_clocks(agent, world);
        if (!is_on_route(agent)) {
            return false;
        }
        agent.manner.gain += static_cast<float>(dot(plan(agent.velocity), unit_or_zero(agent.wanted)) * world.seconds);
        return true;
    });
    for (const Mover* mover : on_route.where([&](const Mover& mover) { return world.looks(mover.slot); })) {
        if (mover->agent.is_walking() && mover->agent.traits.cruise > 0) {
            const auto [whole, own] = piles.find(pile_key(mover->agent), mover->body.goal_reach);
            choose_place(mover->agent, world, own);
            watch_progress(*mover, world, whole, mover->hindrance);
        }
    }
    for (const Mover* mover : on_route) {
        // Most are too far for it to be worth a square root.
        const Agent& agent = mover->agent;
        if (std::abs(agent.cursor.aim.x - agent.anchor().x) + agent.cursor.beyond <= arrival_range(agent)) {
            judge_arrival(*mover, world);
        }
    }
}

}  // namespace byway::detail
