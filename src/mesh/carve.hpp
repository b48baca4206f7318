// Cutting obstacles out of a tile's polygons.
#pragma once

#include "mesh/obstacle.hpp"
#include "mesh/paint.hpp"
#include "mesh/tile.hpp"

namespace byway::detail {

class Carver {
  public:
    /// The polygons of a tile that has no obstacles, less these, which are in the order of their generations.
    /// Returns the tile's own sheet if none of them touches it.
    std::shared_ptr<const Sheet> carve(const Tile& plain, std::span<const Obstacle* const> obstacles,
                                       const Layout& layout);

  private:
    /// An obstacle as one layer of one tile sees it.
    struct Placed {
        const Obstacle* obstacle = nullptr;
        Box box;
        /// The ground that it changes is between these heights.
        double low = 0;
        double high = 0;
    };

    void carve_layer(const Tile& plain, std::span<const Sheet::Polygon> polygons, Sheet& sheet);
    void add_outlines(const Sheet& sheet, std::span<const Sheet::Polygon> polygons, Overlay& overlay);
    void clip_to_tile(const Obstacle& obstacle, double margin);
    void paint_with(const Placed& placed, const Ground& ground);
    void cut_out(const Placed& placed, const Ground& ground, Overlay& overlay);

    const Layout* layout_ = nullptr;
    Vec2 origin_;
    Array<Placed> in_layer_;
    Array<Stroke> areas_;
    Array<Area> area_of_edge_;
    Array<Vec2> corners_;
    Array<Vec3> clipped_;
    Array<Vec3> scratch_;
    /// The last obstacle that was clipped, clockwise.
    Array<RingPoint> ring_;
    Array<Box> wrong_heights_;
    Offsetter offsetter_;
    Overlay side_overlay_;
    LayerMesher mesher_;
};

}  // namespace byway::detail
