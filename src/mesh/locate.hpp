// Finding places on a mesh. Points are in steps.
#pragma once

#include "mesh/tile_table.hpp"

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
    [[nodiscard]] const Tile::Polygon& in() const { return tile->polygons[polygon]; }
    [[nodiscard]] Vec3 position(const Layout& layout) const {
        const Vec2 point = layout.origin_of(tile->key) + at;
        return {point.x, point.y, height};
    }
    /// For a point of a polygon.
    static Spot on(const Tile& tile, std::uint32_t polygon, Vec2 at) {
        return {&tile, polygon, at, tile.base() + tile.polygons[polygon].ground->height_at(at), 0};
    }
};

/// The polygons that a question is about.
struct Walkable {
    const TileTable& tiles;
    const Layout& layout;
    std::uint64_t excluded = 0;

    [[nodiscard]] bool allows(Area area) const { return (excluded >> area & 1) == 0; }
};

/// Keeps the nearest of the polygons that it is shown.
class NearestSpot {
  public:
    NearestSpot(const Layout& layout, Vec3 point, double range) : layout_(&layout), point_(point), range_(range) {}

    /// How far away in plan view something could still be nearer than what has been found.
    [[nodiscard]] double reach() const { return std::min(range_, rank_); }
    [[nodiscard]] Vec2 point_in(const Tile& tile) const { return plan(point_) - layout_->origin_of(tile.key); }
    void consider(const Tile& tile, std::uint32_t index);
    [[nodiscard]] const Spot& best() const { return best_; }

  private:
    const Layout* layout_;
    Vec3 point_;
    double range_;
    Spot best_;
    /// What `best_` is ranked by.
    double rank_ = infinity;
};

/// A tile and one of its regions.
using RegionRef = std::pair<const Tile*, std::uint32_t>;

Spot nearest_spot(const Walkable& ground, Vec3 point, double range, std::span<const RegionRef> left_out = {});

/// The highest place under a point, from a step above it down to `depth` below.
Spot spot_below(const Walkable& ground, Vec3 point, double depth);

/// The exact search moves its ends this many steps into their polygons. That keeps them off every edge and every line
/// through two vertices, the only places where rounding could matter.
inline constexpr double nudge = 1.0 / 1024;

/// A point where a walk starts and one where it ends are moved differently, so that they line up with nothing.
Vec2 nudged_start(const Spot& spot);
Vec2 nudged_end(const Spot& spot);
/// Towards the middle of its polygon.
Vec2 moved_inwards(const Spot& spot, double steps);

}  // namespace byway::detail
