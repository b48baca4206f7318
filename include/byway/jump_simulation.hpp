// Runs the agents and the script of a side-view scene file. Link `byway::import`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "byway/import.hpp"
#include "byway/jump_query.hpp"

namespace byway {

namespace detail {
struct JumpSimulationData;
}

/// An agent of a side scene.
struct JumpAgent {
    /// Empty if it has none. It lives as long as the simulation.
    std::string_view name = {};
    JumpState state = {};
    Travel travel = Travel::idle;
    TravelReason reason = TravelReason::none;
};

/// Each agent is a JumpFollower, moved by `JumpMap::step`. They pass through each other.
class JumpSimulation {
  public:
    /// Builds the level's map for a body. The level need not outlive the call. An error names the file and the entry.
    static Result<JumpSimulation> start(const Level& level, const JumpBody& body, const Jobs& jobs = {});
    /// `map` is what `level.make_jump_map()` gave, with a body added. The agents have its first body.
    static Result<JumpSimulation> start(const Level& level, const JumpMap& map);

    /// A copy goes on exactly as the original would, so it is a point to rewind to.
    JumpSimulation(const JumpSimulation& other);
    JumpSimulation(JumpSimulation&& other) noexcept;
    JumpSimulation& operator=(const JumpSimulation& other);
    JumpSimulation& operator=(JumpSimulation&& other) noexcept;
    ~JumpSimulation();

    /// Applies the script's entries that are due, and moves time on by 1 / `rate`. If an entry is refused, no time
    /// passes, and the next call goes on without it.
    Result<> step();
    /// Goes on from the same step in an edited level, as `Simulation::change` does. `map` is as for `start`. An agent
    /// whose body is now inside a solid or a hazard goes back to its entry's position. An error changes nothing.
    Result<> change(const Level& level, const JumpMap& map);

    [[nodiscard]] double rate() const;
    /// How many steps the scene asks for, and how many have been made.
    [[nodiscard]] std::uint64_t planned_steps() const;
    [[nodiscard]] std::uint64_t steps() const;
    [[nodiscard]] std::size_t agent_count() const;
    /// By its place in the file's list. One that has fallen out of the level stays where that was noticed.
    [[nodiscard]] std::optional<JumpAgent> agent(std::size_t index) const;
    /// With the obstacles as they now are.
    [[nodiscard]] const JumpMap& map() const;
    /// How many of the script's entries have added, moved or removed an obstacle so far.
    [[nodiscard]] std::uint64_t map_changes() const;
    /// Routes, from corner to corner, steering targets and destination rings. The owner is the agent's place in the
    /// list.
    void draw(Canvas& canvas) const;
    /// Of the map and the agents.
    [[nodiscard]] std::uint64_t hash() const;

  private:
    explicit JumpSimulation(detail::JumpSimulationData* data) : data_(data) {}
    detail::JumpSimulationData* data_;
};

}  // namespace byway
