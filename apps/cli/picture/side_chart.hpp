// The picture of a jump map.
#pragma once

#include <vector>

#include "byway/jump_simulation.hpp"
#include "picture/picture.hpp"

namespace byway::cli {

/// Throws a UsageError if the frame leaves nothing of the level.
[[nodiscard]] Page compose_side(const JumpMap& map, const Subject& subject, const PictureOptions& options,
                                bool has_arcs);

/// Where the agents of a side scene have been.
class Trails {
  public:
    explicit Trails(Axes axes) : axes_(axes) {}

    void record(const JumpSimulation& simulation);
    /// With the trails as its route.
    [[nodiscard]] Subject subject() const;

  private:
    Axes axes_;
    std::vector<std::vector<Vec3>> points_;
};

}  // namespace byway::cli
