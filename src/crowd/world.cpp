#include "crowd/world.hpp"

#include "core/hash.hpp"
#include "mesh/ray.hpp"

namespace byway::detail {

Turf::Walk Turf::walk(const Tile& tile, std::uint32_t polygon, Vec2 from, Vec2 to) const {
    Ray ray(walkable, tile, polygon, in_tile(tile, from), in_tile(tile, to));
    while (ray.advance()) {
    }
    Walk result = {&ray.tile(), ray.polygon(), ray.fraction(), {}};
    if (ray.wall() != none) {
        const Array<Tile::Edge>& edges = ray.tile().edges;
        result.wall = unit_or_zero(left_of(to_vec2(edges[ray.wall()].from - edges[edges[ray.wall()].next].from)));
    }
    return result;
}

bool Turf::measure_room(Foothold& foothold, Vec2 point) const {
    const Tile::Polygon& polygon = foothold.tile->polygons[foothold.polygon];
    const std::span<const Tile::Edge> edges = foothold.tile->edges_of(polygon);
    const Vec2 at = in_tile(*foothold.tile, point);
    // The square of the distance to an edge's line, but negative outside that.
    double least = infinity;
    Vec2 from = to_vec2(edges.back().from);
    for (const Tile::Edge& edge : edges) {
        const Vec2 along = to_vec2(edge.from) - from;
        const double inside = cross(along, at - from);
        least = std::min(least, inside * std::abs(inside) / dot(along, along));
        from = to_vec2(edge.from);
    }
    // A step less, so that rounding cannot make the disc's answers differ from the mesh's.
    foothold.room = {point, (std::sqrt(std::abs(least)) - 1) * (least > 0 ? step : 0)};
    return least > 0 || (least > -grazing * grazing / 4 && !is_past_tip(polygon, at));
}

bool Turf::joins(const Spot& from, const Spot& to) const {
    const Vec2 end = plan(position_of(to));
    const Walk reached = walk(*from.tile, from.polygon, plan(position_of(from)), end);
    return is_zero(reached.wall) &&
           std::abs(spot_at(*reached.tile, reached.polygon, end).height - to.height) <= walkable.layout.storey_gap();
}

std::uint64_t fingerprint_of(const NavMesh& mesh) {
    const MeshData* data = MeshData::of(mesh);
    if (data == nullptr) {
        return 0;
    }
    Hasher hasher;
    hasher.add(data->revision, data->costs_stamp, std::uint64_t{data->links.size()});
    for (const Net& net : data->nets) {
        net.tiles.for_each([&](TileKey key, const Tile& tile) { hasher.add(sort_key(key) + tile.stamp); });
        net.attachments.for_each([&](TileKey key, const Attachment& link) { hasher.add(sort_key(key) + link.stamp); });
    }
    return hasher.value;
}

}  // namespace byway::detail
