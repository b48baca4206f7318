// Finding the agents' routes, in turn and within a budget.
#pragma once

#include "core/index_map.hpp"
#include "crowd/bodies.hpp"
#include "crowd/detour.hpp"
#include "mesh/path_finder.hpp"

namespace byway::detail {

class Planner {
  public:
    /// Serves the queue. `bodies` are those of the agents, by slot. `so_far` is from the step's earlier parts.
    CrowdStats plan(Roster& roster, const World& world, std::span<const Body> bodies, const CrowdStats& so_far);
    /// The slots whose routes that changed.
    [[nodiscard]] std::span<const std::uint32_t> served() const { return served_; }
    /// After the state has been replaced.
    void forget() { is_running_ = false; }

  private:
    bool serve(Roster& roster, const Member& member);
    bool open_inquiry(RouteRequest& inquiry, const Member& member);
    bool run(RouteRequest& inquiry, const Member& member);
    void take_found(const Member& member, Vec3 goal);
    bool splice_found(const Member& member, std::uint32_t corner);
    void share_routes(Roster& roster);
    bool take_from(const Member& member, const Member& leader);
    [[nodiscard]] std::uint64_t budget_left() const { return budget_ - std::min(budget_, stats_.expansions); }

    const World* world_ = nullptr;
    std::span<const Body> bodies_;
    std::uint64_t budget_ = 0;
    CrowdStats stats_;

    PathFinder finder_;
    /// Whether the finder holds the state's inquiry, and the mesh that it runs on.
    bool is_running_ = false;
    NavMesh searched_;
    Path found_{AllocatorScope::current()};
    Detour detour_;

    /// The agents that have made a whole search in this step, by where they are and where they go.
    IndexMap leaders_;
    Array<std::uint32_t> served_;
};

}  // namespace byway::detail
