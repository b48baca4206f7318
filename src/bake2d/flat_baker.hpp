// Stage 1 of a flat bake: a tile's floors less its walls.
#pragma once

#include "bake2d/flat_tiling.hpp"
#include "geometry/weld.hpp"
#include "mesh/paint.hpp"

namespace byway::detail {

/// Holds scratch memory, so one serves a thread for a whole bake.
class FlatBaker {
  public:
    Surface bake(TileKey key, std::span<const FlatPiece> pieces, const BakeSettings& settings, const Layout& layout);

  private:
    /// A piece on the tile's lattice. Its corners are in `corners_`, and then its edges in `edges_`.
    struct Outline {
        Role role = Role::solid;
        Area area = 0;
        bool is_convex = true;
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    [[nodiscard]] Vec3 to_tile(Vec2 world) const;
    [[nodiscard]] Point on_lattice(Vec3 point) const;
    void load(const FlatPiece& piece);
    void add_outline(const FlatPiece& piece);
    void make_edges();
    [[nodiscard]] std::span<const Segment> edges_of(const Outline& outline) const;
    Rings find_ground(const Box& apron, const std::optional<BakeVolume>& volume);
    void paint_floors(Layer& layer);
    void paint_over(Layer& layer);

    double per_step_ = 1;
    Vec2 origin_;
    /// Where shapes are cut off.
    Bounds window_;
    Array<Vec3> polygon_;
    Array<Vec3> scratch_;
    Array<Outline> outlines_;
    Array<Point> corners_;
    Array<Point> ring_;
    Array<Segment> edges_;
    Welder welder_;
    Overlay overlay_;
};

}  // namespace byway::detail
