// A copy of the mesh with the bodies that will not move carved out of it, for the agents that they hold up.
#pragma once

#include <tuple>

#include "crowd/bodies.hpp"
#include "crowd/state.hpp"

namespace byway::detail {

/// The copy follows from the mesh and the bodies alone, so it need not be saved.
class Detour {
  public:
    /// The state and the bodies must stay as they are until the step's searches are over.
    void begin_step(const CrowdState& state, const World& world, std::span<const Body> bodies);

    /// A hash of the bodies that will not move for this one.
    std::uint64_t blockers(const Body& asker);
    const NavMesh& mesh_for(const Body& asker, const World& world);

  private:
    template <typename Visit>
    void for_each_blocker(const Body& asker, Visit visit) const;

    const CrowdState* state_ = nullptr;
    std::span<const Body> bodies_;
    /// The last answer of `blockers` in this step, and for whom: a priority, a mask, and a slot that is left out.
    std::optional<std::tuple<float, std::uint32_t, std::uint32_t>> asked_;
    std::uint64_t answer_ = 0;

    NavMesh base_;
    NavMesh carved_;
    std::uint64_t carved_blockers_ = 0;
};

}  // namespace byway::detail
