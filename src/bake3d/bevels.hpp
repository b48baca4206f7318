// A short steep face at the rim of a floor is only the edge of a step. Its footprint counts as more of that floor.
#pragma once

#include "bake3d/rough_box.hpp"

namespace byway::detail {

class BevelFinder {
  public:
    explicit BevelFinder(const BakeBody& body) : body_(body) {}

    /// Appends a floor to the tile's faces for each such bevel in a block.
    void add_floors(TileFaces& tile, std::uint32_t block);

  private:
    /// An open edge of a floor.
    struct Rim {
        std::uint64_t box = 0;
        float bottom = 0;
        /// The top of this rim and of all before it. Rims are sorted by their bottoms.
        float highest_so_far = 0;
        std::uint32_t floor = 0;
        /// The one at which it starts.
        std::uint32_t corner = 0;
    };

    void list_rims(const TileFaces& tile, std::uint32_t block);
    [[nodiscard]] std::uint32_t highest_floor_at(const Face& bevel, const TileFaces& tile) const;

    const BakeBody& body_;
    RoughBoxes rough_{body_};
    Array<Rim> rims_;
};

}  // namespace byway::detail
