// Finding places on a mesh. Points are in steps from the world's zero.
#pragma once

#include "mesh/mesh_data.hpp"

namespace byway::detail {

/// A place in a polygon.
struct Spot {
    const Tile* tile = nullptr;
    std::uint32_t polygon = 0;
    /// In the tile.
    Vec2 at;
    /// From the world's zero.
    double height = 0;
    /// From the point that was asked about.
    double distance = infinity;

    explicit operator bool() const { return tile != nullptr; }
    [[nodiscard]] Vec3 position(const Layout& layout) const {
        const Vec2 point = layout.origin_of(tile->key) + at;
        return {point.x, point.y, height};
    }
};

/// Keeps the nearest of the polygons that it is shown.
class NearestSpot {
  public:
    NearestSpot(const Layout& layout, Vec3 point, double range) : layout_(layout), point_(point), range_(range) {}

    /// Whether anything in a tile could be nearer than what has been found.
    [[nodiscard]] bool may_improve(const Tile& tile) const;
    void consider(const Tile& tile, std::uint32_t index);
    [[nodiscard]] const Spot& best() const { return best_; }

  private:
    [[nodiscard]] Vec2 point_in(const Tile& tile) const { return plan(point_) - layout_.origin_of(tile.key); }

    const Layout& layout_;
    Vec3 point_;
    double range_;
    Spot best_;
    /// What `best_` is ranked by.
    double rank_ = infinity;
};

Spot nearest_spot(const MeshData& mesh, Vec3 point, double range);

/// The highest place under a point, from a step above it down to `depth` below.
Spot spot_below(const MeshData& mesh, Vec3 point, double depth);

}  // namespace byway::detail
