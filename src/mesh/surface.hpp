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

/// Calls `visit(start, end)`.
template <typename Visit>
void for_each_edge(const Rings& rings, Visit visit) {
    for (std::size_t index = 0; index < rings.size(); ++index) {
        const std::span<const RingPoint> ring = rings[index];
        for (std::size_t from = ring.size() - 1, to = 0; to < ring.size(); from = to++) {
            visit(ring[from], ring[to].at);
        }
    }
}

/// Ground that does not lie over itself. Coordinates are from the tile's lowest corner.
struct Layer {
    /// It reaches an apron's width beyond the ground that the layer owns, so that shrinking needs nothing else.
    Rings outline;
    /// The part of that apron, if any, which other layers of this tile own.
    Rings shared;
    /// The outlines of the areas other than 0, which do not overlap. The channel is the area.
    Array<Stroke> areas;
    Ground ground;
    /// In 3D, the stretches of the outline in this tile at which something is in a body's way. The rest of its
    /// `RingPoint::wall` edges are ledges. A layer that is less than a cell wide has none, and leaves that to the
    /// panels.
    Array<Segment> walls;
};

/// An upright face of the level. Its top and its bottom are straight.
struct Panel {
    struct End {
        Point at;
        float low = 0;
        float high = 0;
    };

    End from;
    End to;
};

struct Surface {
    TileKey key;
    /// Heights are from here, so that floats hold them well.
    double base = 0;
    Array<Layer> layers;
    /// Those that are more than a step and a cell high.
    Array<Panel> panels = {};
};

}  // namespace byway::detail
