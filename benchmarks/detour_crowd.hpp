// DetourCrowd, with the best avoidance that its own demo offers.
#pragma once

#include <DetourCrowd.h>

#include <cstddef>

#include "plaza.hpp"
#include "recast_bake.hpp"

namespace byway::bench {

class DetourCrowd {
  public:
    /// Bakes the level, and gives every agent its whole route. Throws if one has none.
    explicit DetourCrowd(const Plaza& plaza);

    void step(double seconds) { crowd_.update(static_cast<float>(seconds), nullptr); }
    [[nodiscard]] Vec3 position(std::size_t agent);

  private:
    void send(dtCrowdAgent& agent, Vec3 goal, const dtNavMeshQuery& query);

    DetourMesh mesh_;
    dtCrowd crowd_;
};

}  // namespace byway::bench
