// The pieces of a mesh that no path joins.
#pragma once

#include "core/index_map.hpp"
#include "mesh/tile_table.hpp"

namespace byway::detail {

class Islands {
  public:
    explicit Islands(const TileTable& table);

    /// In plan view and squared steps, largest first.
    [[nodiscard]] std::span<const double> sizes() const { return sizes_; }
    /// An index into `sizes`.
    [[nodiscard]] std::uint32_t of(const Tile& tile, const Tile::Polygon& polygon) const {
        return by_region_[region_index(tile, polygon)];
    }

  private:
    [[nodiscard]] std::uint32_t region_index(const Tile& tile, const Tile::Polygon& polygon) const {
        return first_regions_.find(sort_key(tile.key)) + polygon.region;
    }

    IndexMap first_regions_;
    Array<std::uint32_t> by_region_;
    Array<double> sizes_;
};

}  // namespace byway::detail
