// How the world is divided. Inside a mesh every length, heights too, is in lattice steps.
#pragma once

#include "byway/mesh.hpp"
#include "geometry/offset.hpp"

namespace byway::detail {

inline constexpr std::int32_t steps_per_cell = 256;
inline constexpr std::int32_t cells_per_block = 8;
inline constexpr std::int32_t steps_per_block = steps_per_cell * cells_per_block;

/// How far from zero a level may reach: 134 million units with the default cell.
inline constexpr double farthest_steps = 0x1p37;

/// A tile's column and row. Tile (0, 0) has its lowest corner at the world's zero.
using TileKey = Point;

/// The sides of a tile or a cell, anticlockwise.
enum Side : std::uint8_t { east = 0, north = 1, west = 2, south = 3 };

constexpr int opposite_side(int side) { return side ^ 2; }
constexpr Point towards(int side) {
    return {static_cast<int>(side == east) - static_cast<int>(side == west),
            static_cast<int>(side == north) - static_cast<int>(side == south)};
}

/// The settings of one size, in steps.
struct Layout {
    Space space = Space::y_up;
    bool is_authored = false;
    /// Where tile (0, 0) has its corner, from the world's zero. All other points are from there.
    Vec2 origin;
    /// In world units: a power of two, so converting loses nothing.
    double step = 1;
    std::int32_t tile = steps_per_block;
    /// How far the surface of a tile reaches into its neighbours, in cells.
    std::int32_t apron_cells = 0;
    /// How far the surface is shrunk.
    double erosion = 0;
    Rounding rounding;
    double climb = 0;
    double height = 0;
    double height_error = 0;
    /// How far a point may be moved on to the mesh by default.
    double snap_range = 0;

    /// Floors that touch in plan view are within a step of each other, or a body's height apart. This lies between.
    [[nodiscard]] double storey_gap() const { return (climb + height) / 2; }
    [[nodiscard]] Vec2 origin_of(TileKey key) const { return to_vec2(key) * tile; }
    /// The column or row that a coordinate lies in. Far ones are clamped to just beyond any level.
    [[nodiscard]] std::int32_t tile_at(double steps) const {
        return floor_to_int(std::clamp(steps, -2 * farthest_steps, 2 * farthest_steps) / tile);
    }
    [[nodiscard]] TileKey tile_at(Vec2 point) const { return {tile_at(point.x), tile_at(point.y)}; }
    /// The keys of the tiles that come within `margin` of a box.
    [[nodiscard]] Box tiles_round(Vec2 min, Vec2 max, double margin) const {
        return {tile_at(min - Vec2{margin, margin}), tile_at(max + Vec2{margin, margin})};
    }
    [[nodiscard]] Vec3 to_steps(Vec3 world) const {
        const Vec3 steps = swap_up(world, space) * (1 / step);
        return {steps.x - origin.x, steps.y - origin.y, space == Space::flat ? 0 : steps.z};
    }
    [[nodiscard]] Vec3 to_world(Vec3 steps) const {
        return swap_up((steps + Vec3{origin.x, origin.y, 0}) * step, space);
    }
};

}  // namespace byway::detail
