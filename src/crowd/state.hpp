// All that decides what a crowd does next. A snapshot holds this, and nothing else.
#pragma once

#include "crowd/departures.hpp"
#include "crowd/hurdle.hpp"

namespace byway::detail {

/// The search that the budget has cut short. It is for the agent at the head of the queue.
struct RouteRequest {
    bool is_open = false;
    bool is_repair = false;
    /// In the caller's axes.
    Vec3 start;
    Vec3 goal;
    /// For a repair, the corner of the route that it leads to.
    std::uint32_t corner = 0;
    std::uint64_t expansions = 0;
};

/// Set in the tickets that an AgentMover gives.
inline constexpr std::uint64_t awaited_by_task = std::uint64_t{1} << 63U;

struct CrowdState {
    /// Agents' points are in the library's axes for this space.
    Space space = Space::y_up;
    double gravity = CrowdDef().gravity;
    std::uint64_t search_budget = CrowdDef().search_budget;
    double time = 0;
    std::uint32_t last_generation = 0;
    std::uint64_t last_ticket = 0;

    /// By slot.
    Array<Agent> agents;
    Array<Belongings> belongings;
    Array<std::uint32_t> free_slots;
    Array<Hurdle> hurdles;
    /// The agents that wait for a search, oldest first. Some may have been removed since.
    Array<AgentId> queue;
    RouteRequest inquiry;
    Departures departures;

    [[nodiscard]] bool contains(AgentId id) const {
        return id && id.index < agents.size() && agents[id.index].generation == id.generation;
    }
};

/// A crowd's state, and what each agent has to tell or ask.
struct Roster : CrowdState {
    /// By slot. They last from the end of one step to the end of the next.
    Array<std::uint16_t> marks;

    Member member(std::uint32_t slot) { return {agents[slot], belongings[slot], marks[slot], slot}; }
};

/// For an agent that is about to be removed on arrival.
inline void note_departure(Roster& roster, std::uint32_t slot) {
    const Agent& agent = roster.agents[slot];
    if ((agent.errand.ticket & awaited_by_task) == 0) {
        return;
    }
    // This leaves room for all that can go in one step.
    roster.departures.add({{slot, agent.generation}, agent.errand.ticket}, roster.agents.size() + 1024);
}

/// A search that has begun is of no use once the agent's place, goal or terms are other ones.
inline void cancel_inquiry(Roster& roster, const Member& member) {
    if (!roster.queue.empty() && roster.queue.front().index == member.slot) {
        roster.inquiry = {};
    }
}

}  // namespace byway::detail
