// Stage 2 of a bake: a surface, shrunk by a radius and cut into convex polygons.
#pragma once

#include "geometry/convex.hpp"
#include "mesh/surface.hpp"

namespace byway::detail {

/// The polygons of one tile. They know nothing of other layers or tiles.
struct Sheet {
    struct Polygon {
        std::uint32_t first_edge = 0;
        std::uint32_t edge_count = 0;
        std::uint32_t layer = 0;
        Area area = 0;

        friend bool operator==(const Polygon&, const Polygon&) = default;

        /// The edge after one of its own.
        [[nodiscard]] std::uint32_t after(std::uint32_t edge) const {
            return edge + 1 == first_edge + edge_count ? first_edge : edge + 1;
        }
        [[nodiscard]] std::uint32_t before(std::uint32_t edge) const {
            return (edge == first_edge ? first_edge + edge_count : edge) - 1;
        }
    };

    /// The twin of an authored wall that has ground behind it too, and must not be joined to that.
    static constexpr std::uint32_t sealed = none - 1;

    /// Each polygon's edges lie together, anticlockwise, in the order of the polygons.
    /// Polygons are in the order of their layers, and twins are in one layer. Other edges that overlap, face each other
    /// and have the same ground are joined later.
    Array<Triangulation::HalfEdge> edges;
    Array<Polygon> polygons;

    friend bool operator==(const Sheet&, const Sheet&) = default;

    /// Appends a polygon of another sheet, whose twins are `shift` later here.
    void add(const Sheet& other, Polygon polygon, std::uint32_t shift);
};

/// Turns outlines into polygons. The ground is where both of the first two channels wind positively.
class LayerMesher {
  public:
    enum Channel : std::uint8_t { outline = 0, allowed = 1, first_area = 2 };

    /// Starts a layer, with all of the tile allowed.
    Overlay& start(const Layout& layout);
    /// Appends the layer's polygons.
    void finish(const Array<Stroke>& areas, std::uint32_t layer, Sheet& sheet);

  private:
    Overlay overlay_;
    Triangulator triangulator_;
    ConvexMerger merger_;
};

class SheetCutter {
  public:
    Sheet cut(const Surface& surface, const Layout& layout);

  private:
    Offsetter offsetter_;
    LayerMesher mesher_;
};

/// The polygons for which `keep` holds. No edge may lead from one that is kept to one that is not.
Sheet filtered(const Sheet& sheet, const Array<bool>& keep);

}  // namespace byway::detail
