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

/// Adds, a run at a time, the cells under a box of steps whose ground is not from `low` to `high`.
void find_wrong_heights(const Ground& ground, const Box& box, double low, double high, Array<Box>& runs);

/// Paints the ground that is inside the prism. The footprint is followed exactly, and the heights cell by cell.
void paint(Array<Stroke>& areas, const Ground& ground, const Prism& prism, Area area, Overlay& overlay);

inline void paint(Layer& layer, const Prism& prism, Area area, Overlay& overlay) {
    paint(layer.areas, layer.ground, prism, area, overlay);
}

}  // namespace byway::detail
