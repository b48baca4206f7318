// Pockets: the dead ends of a tile. A pocket is a tree of polygons of one area, with a single edge to the rest of that
// area. No shortest way goes into one unless it ends there, so a search takes its entrance for a wall. What is left is
// the trunk, which on maps with ragged walls is a quarter of the polygons and has half of the corners.
#pragma once

#include "mesh/tile.hpp"

namespace byway::detail {

/// Fills in all that a tile knows of its pockets. Its edges and vertices must be complete.
void find_pockets(Tile& tile);

}  // namespace byway::detail
