// Dropping the islands that are too small, or that no seed is on.
#pragma once

#include "mesh/header.hpp"
#include "mesh/tile_table.hpp"

namespace byway::detail {

struct Pruning {
    const MeshHeader& header;
    const Layout& layout;
    /// The tiles with all their islands.
    const TileTable& whole;
    /// Ground that meets one of these may go on there, so it is kept. Seeds are then not used.
    const SharedMap<bool>& missing;
};

/// The changes that turn `old`, which was pruned before the tiles at `changed` were, into the pruned `whole`.
/// Without seeds it looks only as far as islands have changed. A seed that is on no ground is an error.
Result<Array<TileChange>> prune(const Pruning& pruning, const TileTable& old, std::span<const TileKey> changed);

/// Whether a polygon lies along a side of its tile that has a missing tile behind it.
bool meets_missing(const Tile& tile, const Tile::Polygon& polygon, const Layout& layout,
                   const SharedMap<bool>& missing);

/// The tiles' surfaces, shrunk for another layout and pruned.
Result<Array<TileChange>> cut_again(std::span<const Tile* const> tiles, const MeshHeader& header, const Layout& layout,
                                    const SharedMap<bool>& missing, const Jobs& jobs);

}  // namespace byway::detail
