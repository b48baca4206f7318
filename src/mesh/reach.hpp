// What can be reached from a place, found on the small graph of regions and not on the polygons.
#pragma once

#include "core/heap.hpp"
#include "mesh/locate.hpp"
#include "mesh/visits.hpp"

namespace byway::detail {

class Reach {
  public:
    /// Spreads from `start`, nearest to the goal first, until it comes to the goal's region. If it does not, or there
    /// is no goal, it has found all that can be reached.
    bool spread(const MeshData& mesh, const Spot& start, const Spot& goal);

    /// The nearest place to a point in the regions that were reached.
    Spot nearest_to(const Layout& layout, Vec3 point);

  private:
    Visits<std::uint8_t, &Tile::regions> visits_;
    /// Visits, each with a region.
    Array<std::pair<std::uint32_t, std::uint32_t>> reached_;
    Heap open_;
};

}  // namespace byway::detail
