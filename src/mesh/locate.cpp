#include "mesh/locate.hpp"

#include "core/simd.hpp"

namespace byway::detail {
namespace {

bool holds(const Tile& tile, const Tile::Polygon& polygon, Vec2 point) {
    if (point.x < polygon.box.min.x || point.x > polygon.box.max.x || point.y < polygon.box.min.y ||
        point.y > polygon.box.max.y) {
        return false;
    }
    const std::span<const Tile::Edge> edges = tile.edges_of(polygon);
    Vec2 from = to_vec2(edges.back().from);
    for (const Tile::Edge& edge : edges) {
        if (cross(to_vec2(edge.from) - from, point - from) < 0) {
            return false;
        }
        from = to_vec2(edge.from);
    }
    return true;
}

/// The polygons that may hold a point. In a large world each read misses the cache, so as many as possible are begun at
/// once: those for the height do not wait for the polygon to be known.
std::span<const std::uint32_t> fetch_candidates(const Tile& tile, Vec2 at) {
    prefetch(tile.main_ground);
    prefetch(&tile.main_ground->entries);
    const std::span<const std::uint32_t> candidates = tile.grid.at(at);
    prefetch(candidates.data());
    tile.main_ground->prefetch_at(at);
    for (const std::uint32_t index : candidates) {
        prefetch(&tile.polygons[index]);
    }
    for (const std::uint32_t index : candidates) {
        if (const Tile::Polygon& polygon = tile.polygons[index]; polygon.box.squared_distance(at) == 0) {
            prefetch(&tile.edges[polygon.first_edge]);
            prefetch(&tile.edges[polygon.first_edge + polygon.edge_count - 1]);
            prefetch(polygon.ground);
        }
    }
    return candidates;
}

/// Towards a mean of the vertices whose weights have no pattern.
Vec2 nudged(const Spot& spot, double weight, double distance) {
    Vec2 sum;
    double total = 0;
    for (const Tile::Edge& edge : spot.tile->edges_of(spot.in())) {
        weight += weight > 1.3819660112501 ? -0.3819660112501 : 0.6180339887499;
        sum = sum + (to_vec2(edge.from) - spot.at) * weight;
        total += weight;
    }
    return spot.at + sum * (1 / std::max(total, length(sum) / distance));
}

}  // namespace

Vec2 nudged_start(const Spot& spot) { return nudged(spot, 1.1415926, nudge); }
Vec2 nudged_end(const Spot& spot) { return nudged(spot, 1.7182818, nudge); }
Vec2 moved_inwards(const Spot& spot, double steps) { return nudged(spot, 1, steps); }

void NearestSpot::consider(const Tile& tile, std::uint32_t index) {
    const Tile::Polygon& polygon = tile.polygons[index];
    const Vec2 point = point_in(tile);
    const double squared_reach = reach() * reach();
    if (polygon.box.squared_distance(point) > squared_reach) {
        return;
    }
    const Ground& ground = *polygon.ground;
    const double level = point_.z - tile.base();
    if (std::max(ground.low - level, level - ground.high) > reach() + layout_->climb) {
        return;
    }
    const Vec2 at = nearest_in(tile.edges_of(polygon), point);
    if (dot(at - point, at - point) > squared_reach) {
        return;
    }
    const double height = ground.height_at(at);
    const double distance = length(Vec3{at.x - point.x, at.y - point.y, height - level});
    // Ground straight under or over the point gets a step's start, or on a slope the next polygon's edge would win.
    const double rank = at == point ? std::max(distance - layout_->climb, distance / 1024) : distance;
    if (distance <= range_ && rank < rank_) {
        rank_ = rank;
        best_ = {&tile, index, at, tile.base() + height, distance};
    }
}

Spot nearest_spot(const Walkable& ground, Vec3 point, double range, std::span<const RegionRef> left_out) {
    const Layout& layout = ground.layout;
    const auto counts = [&](const Tile& tile, std::uint32_t index) {
        const Tile::Polygon& polygon = tile.polygons[index];
        return ground.allows(polygon.area) && std::ranges::count(left_out, RegionRef(&tile, polygon.region)) == 0;
    };
    NearestSpot nearest(layout, point, range);
    const Tile* own = ground.tiles.find(layout.tile_at(plan(point)));
    if (own != nullptr && own->main_ground != nullptr) {
        const Vec2 at = nearest.point_in(*own);
        const std::span<const std::uint32_t> candidates = fetch_candidates(*own, at);
        for (const std::uint32_t index : candidates) {
            if (holds(*own, own->polygons[index], at) && counts(*own, index)) {
                nearest.consider(*own, index);
                // Within a step, so no other storey can be nearer.
                if (nearest.best().distance <= layout.climb && nearest.best().distance < layout.height / 2) {
                    return nearest.best();
                }
            }
        }
    }
    // In growing squares, because the range may be the whole world.
    for (double reach = layout.snap_range;; reach *= 4) {
        reach = std::min(reach, nearest.reach());
        ground.tiles.for_each_in(layout.tiles_round(plan(point), plan(point), reach), [&](TileKey, const Tile& tile) {
            tile.grid.for_each_near(nearest.point_in(tile), std::min(reach, nearest.reach()), [&](std::uint32_t index) {
                if (counts(tile, index)) {
                    nearest.consider(tile, index);
                }
            });
        });
        if (reach >= nearest.reach() || reach > length(point) + 4 * farthest_steps) {
            return nearest.best();
        }
    }
}

Spot spot_below(const Walkable& ground, Vec3 point, double depth) {
    // A point that an earlier query put on the mesh's edge may have been rounded to just outside it.
    constexpr double slack = 1e-3;
    const Layout& layout = ground.layout;
    Spot best;
    ground.tiles.for_each_in(layout.tiles_round(plan(point), plan(point), slack), [&](TileKey key, const Tile& tile) {
        const Vec2 at = plan(point) - layout.origin_of(key);
        tile.grid.for_each_near(at, slack, [&](std::uint32_t index) {
            const Tile::Polygon& polygon = tile.polygons[index];
            if (polygon.box.squared_distance(at) > slack * slack || !ground.allows(polygon.area) ||
                length(nearest_in(tile.edges_of(polygon), at) - at) > slack) {
                return;
            }
            const double height = tile.base() + polygon.ground->height_at(at);
            if (height <= point.z + layout.climb && height >= point.z - depth && (!best || height > best.height)) {
                best = {&tile, index, at, height, std::abs(height - point.z)};
            }
        });
    });
    return best;
}

}  // namespace byway::detail
