// A tile as queries see it: its polygons, with their edges split so that each leads to one polygon or is a wall.
#pragma once

#include <iterator>

#include "mesh/polygon_grid.hpp"
#include "mesh/seams.hpp"

namespace byway::detail {

/// Immutable once made. It depends on its four neighbours' sources, and is made again when one of them changes.
struct Tile {
    struct Edge {
        /// Whether a shortest path can turn where the edge starts. `pockets.hpp` says what pockets and the trunk are.
        enum Turn : std::uint32_t {
            never,
            into_pocket,  ///< Only on its way into or out of a pocket. The edge is in the trunk.
            in_trunk,
            in_pocket,
        };
        static constexpr std::uint32_t most_indices = (1U << 29) - 1;

        Point from;
        /// The same edge seen from behind; or `portal(side, index)`; or `none` for a wall.
        std::uint32_t behind = none;
        std::uint32_t polygon = 0;
        /// Round the polygon.
        std::uint32_t next = 0;
        std::uint32_t previous = 0;
        /// At `from`.
        std::uint32_t vertex = none;
        /// The polygon's next edge that is no wall, and in the trunk leads to no pocket; or any, if it has none.
        std::uint32_t next_exit : 29 = 0;
        std::uint32_t turn : 2 = never;
        std::uint32_t leads_to_pocket : 1 = 0;
    };

    struct Polygon : Sheet::Polygon {
        std::uint32_t region = 0;
        Box box;
        const Ground* ground = nullptr;
    };

    /// The meeting point of a fan of polygons of one area. Other fans at that point have vertices of their own.
    struct Vertex {
        /// The wall that leaves the vertex, or `none` unless the fan runs from wall to wall.
        std::uint32_t first_edge = none;
        /// The two walls, from the vertex. The ground lies anticlockwise from the first to the second.
        Point first_wall;
        Point last_wall;

        /// Walls that run the same way are the two sides of a wall of no thickness.
        [[nodiscard]] bool juts() const {
            const std::int64_t bend = cross(first_wall, last_wall);
            return bend < 0 || (bend == 0 && dot(first_wall, last_wall) > 0);
        }
    };

    /// A polygon, with all that lies deeper behind it.
    struct Pocket {
        /// The edge of the trunk that leads to it, or `none` for a polygon of the trunk.
        std::uint32_t mouth = none;
        /// Among the polygons behind one polygon of the trunk, these have `count` places, from this one on.
        std::uint32_t place = 0;
        std::uint32_t count = 1;

        [[nodiscard]] bool holds(const Pocket& other) const {
            return other.mouth == mouth && other.place - place < count;
        }
    };

    /// Polygons of one area that are joined inside the tile.
    struct Region {
        /// In `exits`.
        std::uint32_t first_exit = 0;
        std::uint32_t exit_count = 0;
        /// In plan view, in squared steps.
        double size = 0;
        Area area = 0;
    };

    static constexpr std::uint32_t first_portal = 0x80000000;
    static std::uint32_t portal(int side, std::uint32_t index) {
        return first_portal | index << 2 | static_cast<std::uint32_t>(side);
    }
    static bool is_inside(std::uint32_t behind) { return behind < first_portal; }
    static int side_of(std::uint32_t portal) { return static_cast<int>(portal & 3); }

    /// The edge that a neighbour's portal leads to.
    [[nodiscard]] std::uint32_t edge_behind(std::uint32_t neighbours_portal) const {
        return portals[opposite_side(side_of(neighbours_portal))][(neighbours_portal - first_portal) >> 2];
    }
    [[nodiscard]] std::uint32_t after(std::uint32_t edge) const { return edges[edge].next; }
    [[nodiscard]] std::uint32_t before(std::uint32_t edge) const { return edges[edge].previous; }
    [[nodiscard]] std::span<const Edge> edges_of(const Polygon& polygon) const {
        return {edges.data() + polygon.first_edge, polygon.edge_count};
    }
    [[nodiscard]] std::span<const std::uint32_t> exits_of(const Region& region) const {
        return {exits.data() + region.first_exit, region.exit_count};
    }
    /// For the edge that leaves a vertex, and the one that comes to it.
    [[nodiscard]] Vertex vertex_between(std::uint32_t first, std::uint32_t last) const {
        return {first, edges[after(first)].from - edges[first].from, edges[last].from - edges[first].from};
    }
    /// The mean of a polygon's vertices.
    [[nodiscard]] Vec2 middle_of(const Polygon& polygon) const;
    [[nodiscard]] double base() const { return base_height; }
    [[nodiscard]] std::size_t bytes() const;
    /// What the marks of a polygon's vertices say about a point in it. The tile must have marks.
    [[nodiscard]] MarkRange marks_at(const Polygon& polygon, Vec2 point, double quantum) const;

    // What it takes to find a point comes first, so that it lies in few lines of the cache.
    TileKey key;
    double base_height = 0;
    /// That of the largest region, which is the best guess at where a point will be found. Null if there is none.
    const Ground* main_ground = nullptr;
    /// Polygons have the same indices as in the sheet.
    Array<Polygon> polygons;
    Array<Edge> edges;
    PolygonGrid grid;
    /// For each side, the edge of each seam.
    std::array<Array<std::uint32_t>, 4> portals;

    TileSource source;
    Array<Vertex> vertices;
    /// The same with the entrances of pockets for walls, and a pocket for each polygon. Empty if it has no pockets.
    Array<Vertex> trunk_vertices;
    Array<Pocket> pockets;
    /// By vertex, or empty.
    Array<MarkRange> marks;
    Array<Region> regions;
    /// Edges that lead to another region.
    Array<std::uint32_t> exits;
    /// A bit for each area that it has.
    std::uint64_t areas = 0;
    /// A hash of its sheet.
    std::uint64_t stamp = 0;
};

/// The edges of a polygon that come after one of its own: all of them, or only those on the round of `next_exit`.
class EdgesRound {
  public:
    EdgesRound(const Tile::Edge* edges, std::uint32_t own, bool only_exits)
        : edges_(edges), own_(own), edge_(own), only_exits_(only_exits) {
        ++*this;
    }

    [[nodiscard]] EdgesRound begin() const { return *this; }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    std::uint32_t operator*() const { return edge_; }
    /// The round may pass the first edge by. Counted from that, with wrapping, indices rise until it does.
    bool operator==(std::default_sentinel_t /*end*/) const { return edge_ - own_ <= last_ - own_; }
    void operator++() {
        last_ = edge_;
        edge_ = only_exits_ ? edges_[last_].next_exit : edges_[last_].next;
    }

  private:
    const Tile::Edge* edges_;
    std::uint32_t own_;
    std::uint32_t edge_;
    std::uint32_t last_ = 0;
    bool only_exits_;
};

/// `neighbours` are by side, and null where there is none.
Tile make_tile(const TileSource& source, const std::array<const TileSource*, 4>& neighbours, const Layout& layout);

/// In plan view. A point inside the polygon is returned as it is.
Vec2 nearest_in(std::span<const Tile::Edge> edges, Vec2 point);

}  // namespace byway::detail
