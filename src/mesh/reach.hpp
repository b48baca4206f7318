// What can be reached from a place, found on the small graph of regions and not on the polygons.
#pragma once

#include "core/heap.hpp"
#include "mesh/terms.hpp"
#include "mesh/visits.hpp"

namespace byway::detail {

/// It heeds excluded areas and the directions of links, but not the filter's callback.
class Reach {
  public:
    /// Spreads from `start`, nearest to the goal first, until it comes to the goal's region. If it does not, or there
    /// is no goal, it has found all that can be reached.
    bool spread(const Terms& terms, const Spot& start, const Spot& goal);

    /// The goal if it can be reached, and else the nearest place to `wanted` that can. The goal may be null.
    struct End {
        Spot spot;
        bool is_goal = false;
        /// Whether the way may go on in a tile that is not loaded.
        bool meets_missing_tile = false;
    };
    End find_end(const Terms& terms, const Spot& start, const Spot& goal, Vec3 wanted);

    /// After `spread`, whether a polygon was reached.
    bool holds(const Tile& tile, const Tile::Polygon& polygon);

  private:
    void add(EdgeRef in_polygon);
    bool spread_for(const Terms& terms, const Spot& start, const Spot& goal, std::size_t most_regions);
    bool is_in_pocket(const Terms& terms, const Spot& spot, const Spot& start);
    Spot nearest_to(const Layout& layout, Vec3 point);
    bool meets_missing_tile(const Terms& terms);

    Visits visits_;
    Notes<bool> is_reached_;
    /// Visits, each with a region.
    Array<std::pair<std::uint32_t, std::uint32_t>> reached_;
    /// Without a goal the order does not matter, and this is not used.
    Heap open_;
    const Tile* goal_tile_ = nullptr;
    bool meets_missing_link_ = false;
    /// Regions that are known to be out of reach.
    Array<RegionRef> pockets_;
    Array<std::uint32_t> near_links_;
};

}  // namespace byway::detail
