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

void Turf::measure_room(Foothold& foothold, Vec2 point) const {
    const Tile::Polygon& polygon = foothold.tile->polygons[foothold.polygon];
    const std::span<const Tile::Edge> edges = foothold.tile->edges_of(polygon);
    const Vec2 at = in_tile(*foothold.tile, point);
    double least = infinity;
    Vec2 from = to_vec2(edges.back().from);
    for (const Tile::Edge& edge : edges) {
        const Vec2 along = to_vec2(edge.from) - from;
        const double inside = std::max(cross(along, at - from), 0.0);
        least = std::min(least, inside * inside / dot(along, along));
        from = to_vec2(edge.from);
    }
    // A step less, so that rounding cannot make the disc's answers differ from the mesh's.
    foothold.room = (std::sqrt(least) - 1) * step;
    foothold.centre = point;
    foothold.ground = polygon.ground;
}

bool Turf::joins(const Spot& from, const Spot& to) const {
    const Vec2 end = plan(position_of(to));
    const Walk reached = walk(*from.tile, from.polygon, plan(position_of(from)), end);
    return reached.wall == Vec2{} &&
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

void add_walls_near(const Turf& turf, const Agent& agent, double reach, Array<NearWall>& walls) {
    if (agent.foothold.holds(agent.anchor(), reach)) {
        return;
    }
    // A wall that is missed here still stops the move itself.
    constexpr std::size_t most_polygons = 8;
    using Place = std::pair<const Tile*, std::uint32_t>;
    std::array<Place, most_polygons> places = {Place{agent.foothold.tile, agent.foothold.polygon}};
    std::size_t count = 1;
    const double reach_steps = reach / turf.step;
    for (std::size_t i = 0; i < count; ++i) {
        const Tile& tile = *places[i].first;
        const Tile::Polygon& polygon = tile.polygons[places[i].second];
        const Vec2 at = turf.in_tile(tile, agent.anchor());
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            const Vec2 from = to_vec2(tile.edges[edge].from);
            const Vec2 along = to_vec2(tile.edges[tile.after(edge)].from) - from;
            const double inside = cross(along, at - from);
            const double squared = dot(along, along);
            if (inside * inside > reach_steps * reach_steps * squared) {
                continue;
            }
            const double size = std::sqrt(squared);
            const double share = dot(at - from, along);
            Place next = {};
            if (tile.edges[edge].behind != none) {
                const auto [other, entrance] = behind(turf.walkable.tiles, tile, edge);
                next = {other, other->edges[entrance].polygon};
            }
            if (next.first == nullptr || !turf.walkable.allows(next.first->polygons[next.second].area)) {
                if (share >= 0 && share <= squared && inside >= -size) {
                    walls.push_back({left_of(along) * (-1 / size), std::max(inside / size, 0.0) * turf.step});
                }
            } else if (count < most_polygons && share >= -reach_steps * size && share <= squared + reach_steps * size &&
                       std::find(places.begin(), places.begin() + count, next) == places.begin() + count) {
                places[count++] = next;
            }
        }
    }
}

}  // namespace byway::detail
