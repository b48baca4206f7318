// A mesh's tiles, and how they are replaced.
#pragma once

#include "mesh/shared_map.hpp"
#include "mesh/tile.hpp"

namespace byway::detail {

using TileTable = SharedMap<Tile>;

/// A source with no surface removes the tile.
struct TileChange {
    TileKey key;
    TileSource source;
};

/// What tiles that are joined again may take from another table.
struct Original {
    /// A tile that has the same source and neighbours there is shared, and not made again.
    const TileTable* tiles = nullptr;
    /// If above 0, tiles that have obstacles take their marks, of this quantum, from the same tiles there.
    double quantum = 0;
};

/// Makes the changes, whose keys must differ, and joins the neighbours again where their seams have moved.
/// Returns the keys of all tiles that were replaced or removed.
Array<TileKey> rejoin(TileTable& table, std::span<const TileChange> changes, const Layout& layout, Original original,
                      const Jobs& jobs);

/// The tile and the edge behind one that is not a wall.
inline std::pair<const Tile*, std::uint32_t> behind(const TileTable& table, const Tile& tile, std::uint32_t edge) {
    const std::uint32_t code = tile.edges[edge].behind;
    if (Tile::is_inside(code)) {
        return {&tile, code};
    }
    const Tile* next = table.find(tile.key + towards(Tile::side_of(code)));
    return {next, next->edge_behind(code)};
}

}  // namespace byway::detail
