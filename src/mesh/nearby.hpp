// Questions about the ground round a place.
#pragma once

#include "byway/query.hpp"
#include "core/heap.hpp"
#include "core/index_map.hpp"
#include "mesh/locate.hpp"

namespace byway::detail {

/// Points that are given with a spot are in its tile.
class Nearby {
  public:
    struct Wall {
        Spot spot;
        /// Of unit length, into the ground.
        Vec2 normal;
    };

    /// The spot's distance is in plan view. It is null if there is no wall within `range`.
    Wall closest_wall(const Walkable& ground, const Spot& from, double range);
    /// The nearest place to `to` that can be walked to without leaving the circle that has both on its rim.
    Spot slide(const Walkable& ground, const Spot& from, Vec2 to);

    /// Starts a list of triangles to draw random points from.
    void clear_lots() { lots_.clear(); }
    /// Adds the part of a polygon that is inside a box of its tile.
    void add_lots(const Tile& tile, std::uint32_t polygon, const Bounds& box);
    /// Evenly by area. Null if there are no lots.
    Spot draw_lot(RandomState& random) const;

  private:
    struct Lot {
        /// The area of this triangle and all before it, doubled.
        double total = 0;
        const Tile* tile = nullptr;
        std::uint32_t polygon = 0;
        std::array<Vec2, 3> corners;
    };

    template <typename Visit>
    void spread(const Walkable& ground, const Spot& from, Vec2 centre, const double& reach, Visit visit);

    Array<std::pair<const Tile*, std::uint32_t>> reached_;
    IndexMap seen_;
    Heap open_;
    Array<Lot> lots_;
    Array<Vec3> clipped_;
    Array<Vec3> scratch_;
};

}  // namespace byway::detail
