// Flat scenes that try a crowd, and measures of a run that are taken from positions alone.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "byway/crowd.hpp"
#include "support/support.hpp"

namespace byway::test {

struct Walker {
    AgentDef def;
    Destination destination;
};

struct Scenario {
    std::string name;
    Bounds floor;
    std::vector<Bounds> walls;
    std::vector<Walker> walkers;
    /// All must be there by then, in seconds.
    double limit = 0;
    /// How near its goal an agent must come, if not its `within`.
    double near = 0;
    int rate = 60;
};

struct Outcome {
    /// When each agent first came near enough, or infinity.
    std::vector<double> arrivals;
    double last = 0;
    /// How many say at the end that they have arrived, or have been removed.
    std::size_t arrived = 0;
    /// The deepest that a body was in another and in a wall, and the highest speed, as shares of its own.
    double overlap = 0;
    double wall = 0;
    double pace = 0;
    /// Turns of more than 90 degrees from one twentieth of a second to the next, for each second that an agent moves.
    double reversals = 0;
    /// How far all agents moved from 5 to 6 seconds after the last arrival.
    double residual = 0;
};

std::vector<Scenario> scenarios();
Scenario scenario(std::string_view name);
/// Moves each start by up to a sixth of the radius.
Scenario shaken(Scenario scenario, std::uint64_t seed);
NavMesh mesh_of(const Scenario& scenario);

/// `watch` is called after each step.
Outcome run(const Scenario& scenario, const std::function<void(const Crowd&, std::span<const AgentId>)>& watch = {});

/// The deepest that two of these discs are in each other, as a share of the smaller radius.
double deepest_overlap(std::span<const Vec3> centres, std::span<const double> radii);

}  // namespace byway::test
