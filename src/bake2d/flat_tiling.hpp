// Which tiles a flat level has, and which pieces of its shapes each of them needs.
#pragma once

#include "core/groups.hpp"
#include "geometry/square_set.hpp"
#include "mesh/layout.hpp"
#include "scene/scene_data.hpp"

namespace byway::detail {

/// Shapes are cut off this many steps beyond a tile's apron, so that rounding and welding the cuts does not show in it.
inline constexpr std::int32_t clip_margin = 8;

struct FlatPiece {
    const Shape* shape = nullptr;
    Footprint::Piece piece;

    [[nodiscard]] std::span<const Vec2> outline() const { return shape->footprint.outline(piece); }
    [[nodiscard]] Bounds bounds() const { return bounds_of(outline()); }
};

/// The tiles to which something within these bounds can matter.
Box tiles_near(const Bounds& bounds, const Layout& layout);

struct FlatTiling {
    /// The tiles that the bounds of a floor touch.
    Array<TileKey> keys;
    /// For each of them, what may come within its apron, in the scene's order.
    Lists<FlatPiece> pieces;
};

Result<FlatTiling> make_flat_tiling(const SceneData& scene, const BakeSettings& settings, const Layout& layout,
                                    const SquareSet& wanted);

/// `has_surface` is whether a body with no radius could stand anywhere.
Error explain_empty_flat_bake(const SceneData& scene, const BakeSettings& settings, bool has_surface);

}  // namespace byway::detail
