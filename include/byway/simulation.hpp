// Runs the agents and the script of a scene file. Link `byway::import`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "byway/crowd.hpp"
#include "byway/import.hpp"

namespace byway {

namespace detail {
struct SimulationData;
}

/// A scene in motion: its mesh, its crowd, its script, and the agents that patrol or wander. Agents are known by their
/// place in the file's list, with blocks written out (see `Level::agent_entry`), which is also their `user_data`.
class Simulation {
  public:
    /// `mesh` is what `level.bake` gave. Neither need outlive the call. An error names the file and the entry.
    static Result<Simulation> start(const Level& level, const NavMesh& mesh);

    /// A copy goes on exactly as the original would, so it is a point to rewind to.
    Simulation(const Simulation& other);
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(const Simulation& other);
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Applies the script's entries that are due, and moves time on by 1 / `rate`, with the same bits for any jobs. It
    /// may go on past the scene's end. If an entry is refused, no time passes, and the next call goes on without it.
    Result<> step(const Jobs& jobs = {});

    /// Goes on from the same step in an edited level. Agents are matched by their place in the list, and keep their
    /// bodies unless their entry's position has changed. Script entries that are past are in force: their obstacles,
    /// and each agent's newest order, which starts afresh only if it differs. An error changes nothing.
    Result<> change(const Level& level, const NavMesh& mesh);

    /// Steps a second.
    [[nodiscard]] double rate() const;
    /// How many steps the scene asks for, and how many have been made.
    [[nodiscard]] std::uint64_t planned_steps() const;
    [[nodiscard]] std::uint64_t steps() const;

    /// With those that have been removed.
    [[nodiscard]] std::size_t agent_count() const;
    /// For asking `crowd`. Null once the agent has been removed on arrival, or if there is no such agent.
    [[nodiscard]] AgentId agent(std::size_t index) const;
    /// Empty if it has none.
    [[nodiscard]] std::string_view agent_name(std::size_t index) const;
    /// The crowd's reason for the agent, or `nothing_found` while it has nowhere to wander to.
    [[nodiscard]] TravelReason reason(std::size_t index) const;

    [[nodiscard]] const Crowd& crowd() const;
    /// With the obstacles as they now are. Those that the script adds are numbered on from the file's `obstacles`.
    [[nodiscard]] const NavMesh& mesh() const;
    /// How many of the script's entries have added, moved or removed an obstacle so far.
    [[nodiscard]] std::uint64_t map_changes() const;
    /// Routes, steering targets and destination rings. The owner is the agent's place in the list.
    void draw(Canvas& canvas) const;
    /// Of the crowd, the mesh, and how far the script and each patrol or wander have come.
    [[nodiscard]] std::uint64_t hash() const;

  private:
    explicit Simulation(detail::SimulationData* data) : data_(data) {}
    detail::SimulationData* data_;
};

}  // namespace byway
