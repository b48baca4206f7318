// The height of a layer: the level's own floor triangles, listed by the cells in which they are stood on.
#pragma once

#include <array>
#include <span>

#include "core/memory.hpp"
#include "mesh/layout.hpp"

namespace byway::detail {

/// Heights over a tile, from its base.
struct Plane {
    float at_origin = 0;
    float along_x = 0;
    float along_y = 0;

    [[nodiscard]] double at(Vec2 point) const { return at_origin + along_x * point.x + along_y * point.y; }
    friend bool operator==(const Plane&, const Plane&) = default;
};

/// The cells of a block: bit 8 * row + column.
using Cells = std::uint64_t;
inline constexpr Cells all_cells = ~Cells{0};

/// How far a point is outside an anticlockwise triangle, squared.
double squared_distance_outside(const std::array<Vec2, 3>& corners, Vec2 point);

struct Ground {
    struct Triangle {
        /// Anticlockwise: x and y of each corner.
        std::array<float, 6> corners = {};
        Plane plane;
    };
    struct Entry {
        Cells cells = 0;
        std::uint32_t triangle = 0;
    };

    /// The plane of the whole layer, if there are no entries.
    Plane plane;
    /// No ground is outside this range.
    float low = 0;
    float high = 0;
    /// The blocks that have lists, and where each one's entries start, row by row and with an end.
    Point first_block;
    Point block_count;
    Array<std::uint32_t> starts;
    Array<Entry> entries;
    Array<Triangle> triangles;

    [[nodiscard]] bool is_one_plane() const { return entries.empty(); }
    /// Of the highest triangle that holds the point, or else of the nearest, as in a crack.
    [[nodiscard]] const Plane& plane_at(Vec2 point) const { return is_one_plane() ? plane : look_up(point); }
    [[nodiscard]] double height_at(Vec2 point) const { return plane_at(point).at(point); }
    /// A hint that the height at a point will be asked for.
    void prefetch_at(Vec2 point) const;
    /// Whether the layer has ground in a cell of the tile.
    [[nodiscard]] bool may_cover(Point cell) const;

  private:
    [[nodiscard]] const Plane& look_up(Vec2 point) const;
    [[nodiscard]] std::span<const Entry> entries_in(Point block) const;
};

}  // namespace byway::detail
