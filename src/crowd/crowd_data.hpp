// What a Crowd holds.
#pragma once

#include "crowd/stepper.hpp"

namespace byway::detail {

struct CrowdData {
    Roster roster;
    Stepper stepper;
    /// Of the last step, and of the calls that have been refused since.
    Array<Event> events;
    Array<Event> refusals;
    CrowdStats stats;
    String error;

    /// Always returns false.
    bool refuse(AgentId id, TravelReason reason, std::string_view message);
    /// Puts a state in place of the present one.
    void replace(Roster&& other);
};

}  // namespace byway::detail
