#include "mesh/own_side.hpp"

#include "mesh/ray.hpp"

namespace byway::detail {
namespace {

/// In steps. It is more than a float rounds away within 16,000 cells of zero.
constexpr double set_back = 0.5;
/// Ground that is within this many steps of a spot touches it.
constexpr double touching = set_back / 4;

bool touches_edge(const Spot& spot) {
    const std::span<const Tile::Edge> edges = spot.tile->edges_of(spot.in());
    Vec2 from = to_vec2(edges.back().from);
    for (const Tile::Edge& edge : edges) {
        const Vec2 side = to_vec2(edge.from) - from;
        if (cross(side, spot.at - from) <= touching * length(side)) {
            return true;
        }
        from = to_vec2(edge.from);
    }
    return false;
}

/// Whether a wall lies between the insides of two polygons, at spots that touch.
bool is_walled_off(const Walkable& ground, const Spot& own, const Spot& other) {
    const Vec2 to = moved_inwards(other, set_back) + ground.layout.origin_of(other.tile->key - own.tile->key);
    Ray ray(ground, *own.tile, own.polygon, moved_inwards(own, set_back), to);
    while (ray.advance()) {
    }
    return ray.wall() != none;
}

bool touches_other_side(const Walkable& ground, const Spot& spot) {
    if (!touches_edge(spot)) {
        return false;
    }
    const Layout& layout = ground.layout;
    const Vec2 point = plan(spot.position(layout));
    bool touches = false;
    ground.tiles.for_each_in(layout.tiles_round(point, point, touching), [&](TileKey key, const Tile& tile) {
        const Vec2 at = point - layout.origin_of(key);
        tile.grid.for_each_near(at, touching, [&](std::uint32_t index) {
            const Tile::Polygon& polygon = tile.polygons[index];
            const Vec2 nearest = nearest_in(tile.edges_of(polygon), at);
            if (touches || &polygon == &spot.in() || !ground.allows(polygon.area) || length(nearest - at) > touching) {
                return;
            }
            const Spot other = Spot::on(tile, index, nearest);
            touches = std::abs(other.height - spot.height) <= layout.climb && is_walled_off(ground, spot, other);
        });
    });
    return touches;
}

bool has_ground_beyond(const Walkable& ground, const Spot& spot, Vec2 onwards) {
    const Vec3 beyond = spot.position(ground.layout) + Vec3{onwards.x, onwards.y, 0};
    return static_cast<bool>(spot_below(ground, beyond, ground.layout.climb + 1));
}

}  // namespace

Spot on_own_side(const Walkable& ground, const Spot& spot, Vec2 wanted) {
    const double shortfall = length(wanted - spot.at);
    const Vec2 onwards = shortfall > 0 ? (wanted - spot.at) * (1 / shortfall) : Vec2{};
    const bool is_barred = shortfall > 0 && has_ground_beyond(ground, spot, onwards);
    if (!is_barred && !touches_other_side(ground, spot)) {
        return spot;
    }
    // Straight back if that will do, or a body that pushes at a wall would creep along it.
    const Vec2 back = nearest_in(spot.tile->edges_of(spot.in()), spot.at - onwards * set_back);
    Spot moved = Spot::on(*spot.tile, spot.polygon, back);
    if (length(back - spot.at) < touching || touches_other_side(ground, moved)) {
        moved = Spot::on(*spot.tile, spot.polygon, moved_inwards(spot, set_back));
    }
    moved.distance = spot.distance + length(wanted - moved.at) - shortfall;
    return moved;
}

}  // namespace byway::detail
