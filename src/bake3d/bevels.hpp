// A short steep face at the rim of a floor is only the edge of a step. Its footprint counts as more of that floor.
#pragma once

#include "bake3d/faces.hpp"

namespace byway::detail {

class BevelFinder {
  public:
    /// Appends a floor to the tile's faces for each such bevel in a block.
    void add_floors(TileFaces& tile, std::uint32_t block, const BakeBody& body);

  private:
    /// An open edge of a floor.
    struct Rim {
        Vec3 from;
        Vec3 to;
        Bounds bounds;
        std::uint32_t floor = 0;
        /// The top of this rim and of all before it. Rims are sorted by their bottoms.
        double highest_so_far = 0;
    };

    void list_rims(const TileFaces& tile, std::uint32_t block);
    [[nodiscard]] std::uint32_t highest_floor_at(const Face& bevel, const TileFaces& tile, const BakeBody& body) const;

    Array<Rim> rims_;
};

}  // namespace byway::detail
