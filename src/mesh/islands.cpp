#include "mesh/islands.hpp"

#include "core/groups.hpp"

namespace byway::detail {

Islands::Islands(const TileTable& table) {
    const Array<const Tile*> tiles = table.list();
    Array<double> region_sizes;
    for (const Tile* tile : tiles) {
        first_regions_.find_or_add(sort_key(tile->key), count_of(region_sizes));
        for (const Tile::Region& region : tile->regions) {
            region_sizes.push_back(region.size);
        }
    }

    UnionFind groups;
    groups.reset(region_sizes.size());
    const auto region_at = [&](const Tile& tile, std::uint32_t edge) {
        return region_index(tile, tile.polygons[tile.edges[edge].polygon]);
    };
    for (const Tile* tile : tiles) {
        for (const std::uint32_t edge : tile->exits) {
            const auto [next, entrance] = behind(table, *tile, edge);
            groups.join(region_at(*tile, edge), region_at(*next, entrance));
        }
    }

    Array<std::uint32_t> leaders;
    for (std::uint32_t region = 0; region < region_sizes.size(); ++region) {
        if (groups.find(region) == region) {
            leaders.push_back(region);
        } else {
            region_sizes[groups.find(region)] += region_sizes[region];
        }
    }
    std::ranges::sort(leaders, {}, [&](std::uint32_t leader) { return std::pair(-region_sizes[leader], leader); });
    by_region_.resize(region_sizes.size());
    for (const std::uint32_t leader : leaders) {
        by_region_[leader] = count_of(sizes_);
        sizes_.push_back(region_sizes[leader]);
    }
    for (std::uint32_t region = 0; region < region_sizes.size(); ++region) {
        by_region_[region] = by_region_[groups.find(region)];
    }
}

}  // namespace byway::detail
