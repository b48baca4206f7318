#include "crowd/moving.hpp"

#include "crowd/contacts.hpp"
#include "crowd/crossing.hpp"
#include "crowd/follow.hpp"
#include "crowd/progress.hpp"
#include "crowd/steer.hpp"
#include "crowd/walking.hpp"
#include "crowd/yielding.hpp"

namespace byway::detail {
namespace {

/// Asks for the agents that come next, and their bodies. They lie all over memory, and a processor waits for only so
/// many lines at once, so it asks for a few between each two stages.
class Fetcher {
  public:
    Fetcher(const Roster& roster, const BodyGrid& grid, std::uint32_t place)
        : agents_(roster.agents), grid_(grid), place_(place), end_(std::min(place + Movers::capacity, grid.size())) {}

    /// Eight calls fetch as many as are taken up together.
    void fetch_some() {
        for (const std::uint32_t end = std::min(place_ + Movers::capacity / 8, end_); place_ < end; ++place_) {
            fetch(grid_.body_at(place_));
            if (const std::uint32_t slot = grid_.index_at(place_); slot < agents_.size()) {
                fetch(agents_[slot]);
            }
        }
    }

  private:
    std::span<const Agent> agents_;
    const BodyGrid& grid_;
    std::uint32_t place_;
    std::uint32_t end_;
};

/// Takes up the agents at some places, and finds the bodies round them.
Movers take_up(Roster& roster, const Surroundings& around, Run places, Scratch& scratch) {
    scratch.movers.clear();
    scratch.finds.clear();
    Movers movers;
    for (std::uint32_t place = places.first; place < places.first + places.count; ++place) {
        const std::uint32_t slot = around.grid.index_at(place);
        const Body& body = around.bodies[slot];
        // The others are free slots, landings and obstacles.
        if (body.owner != slot) {
            continue;
        }
        Mover& mover = scratch.movers.emplace_back(roster.member(slot), body);
        movers.add(mover);
        if (body.kind != BodyKind::absent) {
            const double reach = body.radius + contact_reach(body, around);
            mover.around = around.grid.find_near(body.at, reach, scratch.finds, place);
        }
    }
    return movers;
}

/// Deals with a mover that cannot move, or is on a link, or takes one now. Returns whether it is none of those.
bool walks(Mover& mover, const Surroundings& around, Scratch& scratch) {
    Agent& agent = mover.agent;
    const World& world = around.world;
    if (agent.footing == Footing::link) {
        cross_link(mover, world);
        return false;
    }
    if (agent.trouble != TravelReason::none && (agent.traits.drive == Drive::crowd || agent.size >= 0)) {
        agent.safe = {};
        return false;
    }
    if (agent.cursor.kind == Aim::take_off && is_ready_to_cross(agent)) {
        const Body claim = landing_body(mover.body, agent, *landing_of(mover, world), world);
        if (mover.body.kind == BodyKind::absent || is_landing_clear(claim, around, scratch, mover.hindrance)) {
            enter_link(mover, world);
            return false;
        }
    }
    return true;
}

void move_together(Roster& roster, const Surroundings& around, Run places, Scratch& scratch) {
    const World& world = around.world;
    const auto looks = [&](const Mover& mover) { return world.looks(mover.slot); };
    Fetcher next(roster, around.grid, places.first + places.count);
    next.fetch_some();
    const Movers movers = take_up(roster, around, places, scratch);
    next.fetch_some();
    for (Mover* mover : movers.where(looks)) {
        mover->ahead = look_ahead(*mover, around.grid, scratch.finds);
    }
    for (const std::uint32_t place : scratch.finds.all()) {
        fetch(around.grid.body_at(place));
    }
    const Movers walkers = movers.where([&](Mover& mover) { return walks(mover, around, scratch); });
    next.fetch_some();
    const Movers lookers = walkers.where(looks);
    for (const Mover* mover : lookers) {
        if (mover->body.kind != BodyKind::absent) {
            steer(*mover, around, scratch);
        }
    }
    for (const Mover* mover : lookers.where([&](const Mover& mover) { return world.looks_far(mover.slot); })) {
        if (follows_route(mover->agent)) {
            check_sight(mover->agent, world);
        }
    }
    next.fetch_some();
    const Movers touching = find_wishes(walkers, around, scratch);
    next.fetch_some();
    for (Mover* mover : touching) {
        mover->wish = give_way(*mover, around, scratch);
    }
    next.fetch_some();
    limit_velocities(walkers, touching, world, scratch);
    next.fetch_some();
    walk(walkers, world, scratch);
    turn_to_follow(movers, world, scratch.turn_limit);
    next.fetch_some();
    judge_progress(movers, world, around.piles);
}

}  // namespace

void move_agents(Roster& roster, const Surroundings& around, Run places, Scratch& scratch) {
    for (std::uint32_t done = 0; done < places.count; done += Movers::capacity) {
        move_together(roster, around, {places.first + done, std::min(places.count - done, Movers::capacity)}, scratch);
    }
}

}  // namespace byway::detail
