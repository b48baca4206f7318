// Many agents on random errands for a long time, in a level that keeps changing.
#pragma once

#include <functional>

#include "byway/crowd.hpp"

namespace byway::test {

struct SoakResult {
    /// Goals within 5 of the agent are left out.
    int reached = 0;
    /// Goals that had a way to them when the agent gave up, or that it was still on its way to after two minutes.
    int missed = 0;
    /// Steps that an agent spent off the mesh, other than while it walked out from under an obstacle or said that it
    /// could not.
    int off_mesh = 0;
    /// Times that an agent got nowhere for ten seconds and did not say so.
    int silent = 0;
    /// As a share of a radius.
    double overlap = 0;
};

/// The mesh has y up, and the default body. `watch` is called after each step.
SoakResult soak(NavMesh mesh, int agents, double seconds, std::uint64_t seed,
                const std::function<void(const Crowd&, std::span<const AgentId>)>& watch = {});

}  // namespace byway::test
