// Giving part of a layer an area.
#pragma once

#include "mesh/surface.hpp"

namespace byway::detail {

/// An upright prism in a tile.
struct Prism {
    /// Closed outlines. The prism is wherever their winding number is not 0.
    Array<Segment> footprint;
    /// From the tile's base.
    double low = -infinity;
    double high = infinity;
};

/// Paints the ground that is inside the prism. The footprint is followed exactly, and the heights cell by cell.
void paint(Layer& layer, const Prism& prism, Area area, Overlay& overlay);

}  // namespace byway::detail
