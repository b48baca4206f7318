// Where a thin upright body can stand in one tile. Bakers make surfaces, and every radius is cut from them.
#pragma once

#include "geometry/offset.hpp"
#include "mesh/ground.hpp"

namespace byway::detail {

/// Closed outlines, one after another, each with its region on the left.
struct Rings {
    Array<RingPoint> points;
    Array<std::uint32_t> ends;

    [[nodiscard]] std::size_t size() const { return ends.size(); }
    std::span<const RingPoint> operator[](std::size_t ring) const {
        const std::uint32_t first = ring == 0 ? 0 : ends[ring - 1];
        return {points.data() + first, ends[ring] - first};
    }
    void end_ring() { ends.push_back(count_of(points)); }
};

/// Ground that does not lie over itself. Coordinates are from the tile's lowest corner.
struct Layer {
    /// It reaches an apron's width beyond the ground that the layer owns, so that shrinking needs nothing else.
    Rings outline;
    /// The part of that apron, if any, which other layers of this tile own.
    Rings shared;
    /// The outlines of the areas other than 0, which do not overlap. The channel is the area.
    Array<Stroke> areas;
    Ground ground;
};

struct Surface {
    TileKey key;
    /// Heights are from here, so that floats hold them well.
    double base = 0;
    Array<Layer> layers;
};

}  // namespace byway::detail
