#include "mesh/locate.hpp"

namespace byway::detail {
namespace {

/// In plan view. A point inside is returned as it is.
Vec2 nearest_in(std::span<const Tile::Edge> edges, Vec2 point) {
    Vec2 nearest = point;
    double least = infinity;
    Vec2 from = to_vec2(edges.back().from);
    for (const Tile::Edge& edge : edges) {
        const Vec2 to = to_vec2(edge.from);
        if (cross(to - from, point - from) < 0) {
            const Vec2 candidate = nearest_on_segment(point, from, to);
            const double squared = dot(point - candidate, point - candidate);
            if (squared < least) {
                least = squared;
                nearest = candidate;
            }
        }
        from = to;
    }
    return nearest;
}

Box tiles_round(const Layout& layout, Vec3 point, double range) {
    return {{layout.tile_at(point.x - range), layout.tile_at(point.y - range)},
            {layout.tile_at(point.x + range), layout.tile_at(point.y + range)}};
}

}  // namespace

bool NearestSpot::may_improve(const Tile& tile) const {
    const double reach = std::min(range_, rank_);
    return Box{{0, 0}, {layout_.tile, layout_.tile}}.squared_distance(point_in(tile)) <= reach * reach;
}

void NearestSpot::consider(const Tile& tile, std::uint32_t index) {
    const Tile::Polygon& polygon = tile.polygons[index];
    const Vec2 point = point_in(tile);
    const double reach = std::min(range_, rank_);
    if (polygon.box.squared_distance(point) > reach * reach) {
        return;
    }
    const Ground& ground = tile.ground_of(polygon);
    const double level = point_.z - tile.base();
    if (std::max(ground.low - level, level - ground.high) > reach + layout_.climb) {
        return;
    }
    const Vec2 at = nearest_in(tile.edges_of(polygon), point);
    const double height = ground.height_at(at);
    const double distance = length(Vec3{at.x - point.x, at.y - point.y, height - level});
    // Ground straight under or over the point gets a step's start, or on a slope the next polygon's edge would win.
    const double rank = at == point ? std::max(distance - layout_.climb, distance / 1024) : distance;
    if (distance <= range_ && rank < rank_) {
        rank_ = rank;
        best_ = {&tile, index, at, tile.base() + height, distance};
    }
}

Spot nearest_spot(const MeshData& mesh, Vec3 point, double range) {
    NearestSpot nearest(mesh.layout, point, range);
    const auto search = [&](const Tile& tile) {
        for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
            nearest.consider(tile, index);
        }
    };
    // The point's own tile usually rules out all the others.
    const Tile* own = mesh.tiles.find(tiles_round(mesh.layout, point, 0).min);
    if (own != nullptr) {
        search(*own);
    }
    mesh.tiles.for_each_in(tiles_round(mesh.layout, point, std::min(range, nearest.best().distance)),
                           [&](const Tile& tile) {
                               if (&tile != own && nearest.may_improve(tile)) {
                                   search(tile);
                               }
                           });
    return nearest.best();
}

Spot spot_below(const MeshData& mesh, Vec3 point, double depth) {
    // A point that an earlier query put on the mesh's edge may have been rounded to just outside it.
    constexpr double slack = 1e-3;
    Spot best;
    mesh.tiles.for_each_in(tiles_round(mesh.layout, point, slack), [&](const Tile& tile) {
        const Vec2 at = plan(point) - mesh.layout.origin_of(tile.key);
        for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
            const Tile::Polygon& polygon = tile.polygons[index];
            if (polygon.box.squared_distance(at) > slack * slack ||
                length(nearest_in(tile.edges_of(polygon), at) - at) > slack) {
                continue;
            }
            const double height = tile.base() + tile.ground_of(polygon).height_at(at);
            if (height <= point.z + mesh.layout.climb && height >= point.z - depth && (!best || height > best.height)) {
                best = {&tile, index, at, height, std::abs(height - point.z)};
            }
        }
    });
    return best;
}

}  // namespace byway::detail
