// A straight walk across the polygons.
#pragma once

#include "mesh/locate.hpp"

namespace byway::detail {

/// A walk that strays no more than this many steps into a wall only grazes it.
inline constexpr double grazing = 1.0 / 64;

/// A point far beyond a sliver's tip only grazes the lines of both its sides, but is outside its box.
inline bool is_past_tip(const Tile::Polygon& polygon, Vec2 at) {
    const Box& box = polygon.box;
    return std::max({box.min.x - at.x, at.x - box.max.x, box.min.y - at.y, at.y - box.max.y}) > 2 * grazing;
}

/// Steps from polygon to polygon along a segment.
class Ray {
  public:
    /// Both points are in the tile.
    Ray(const Walkable& ground, const Tile& tile, std::uint32_t polygon, Vec2 from, Vec2 to)
        : ground_(ground),
          tile_(&tile),
          entrance_(tile.polygons[polygon].first_edge + tile.polygons[polygon].edge_count - 1),
          from_(from),
          along_(to - from),
          slack_(grazing * length(along_)) {}

    /// Goes on to the next polygon. Returns false at the segment's end, or at a wall.
    bool advance();

    [[nodiscard]] const Tile& tile() const { return *tile_; }
    [[nodiscard]] std::uint32_t polygon() const { return tile_->edges[entrance_].polygon; }
    /// How much of the segment is behind.
    [[nodiscard]] double fraction() const { return fraction_; }
    [[nodiscard]] Vec2 at() const { return from_ + along_ * fraction_; }
    [[nodiscard]] Vec2 end() const { return from_ + along_; }
    /// The edge of the tile that has stopped it, or `none`.
    [[nodiscard]] std::uint32_t wall() const { return wall_; }

  private:
    using Place = std::pair<const Tile*, std::uint32_t>;

    [[nodiscard]] Place open_behind(const Tile& tile, std::uint32_t edge) const;
    [[nodiscard]] bool ends_outside(const Tile& tile, std::uint32_t edge) const;
    [[nodiscard]] double side_of(std::uint32_t edge) const;
    [[nodiscard]] double far_end_of(std::uint32_t edge) const;
    [[nodiscard]] std::pair<std::uint32_t, Place> find_exit() const;
    [[nodiscard]] bool leads_between(Place leaving) const;
    std::uint32_t go_to_tip();
    bool pass_vertex(std::uint32_t leaving);
    void enter(Place edge);

    Walkable ground_;
    const Tile* tile_;
    /// An edge of the polygon, which is tried last. Going by edges alone saves a read of the polygon.
    std::uint32_t entrance_;
    Vec2 from_;
    Vec2 along_;
    /// `grazing`, times the segment's length.
    double slack_;
    double fraction_ = 0;
    std::uint32_t wall_ = none;
    /// Polygons entered without getting further.
    int idle_steps_ = 0;
};

}  // namespace byway::detail
