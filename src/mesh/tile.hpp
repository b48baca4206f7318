// A tile as queries see it: its polygons, with their edges split so that each leads to one polygon or is a wall.
#pragma once

#include "mesh/polygon_grid.hpp"
#include "mesh/seams.hpp"

namespace byway::detail {

/// Immutable once made. It depends on its four neighbours' sources, and is made again when one of them changes.
struct Tile {
    struct Edge {
        Point from;
        /// The same edge seen from behind; or `portal(side, index)`; or `none` for a wall.
        std::uint32_t behind = none;
        std::uint32_t polygon = 0;
        /// Round the polygon.
        std::uint32_t next = 0;
        std::uint32_t previous = 0;
        /// The vertex at `from`, and whether a shortest path can ever turn there.
        std::uint32_t vertex = none;
        bool may_turn = false;
        /// Whether the polygon behind is in the tile, and has no other way out. A search need not load it to know.
        bool leads_to_dead_end = false;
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
    /// The mean of a polygon's vertices.
    [[nodiscard]] Vec2 middle_of(const Polygon& polygon) const;
    [[nodiscard]] double base() const { return source.surface->base; }
    [[nodiscard]] std::size_t bytes() const;
    /// What the marks of a polygon's vertices say about a point in it. The tile must have marks.
    [[nodiscard]] MarkRange marks_at(const Polygon& polygon, Vec2 point, double quantum) const;

    TileKey key;
    TileSource source;
    /// Polygons have the same indices as in the sheet.
    Array<Polygon> polygons;
    Array<Edge> edges;
    Array<Vertex> vertices;
    /// By vertex, or empty.
    Array<MarkRange> marks;
    Array<Region> regions;
    /// Edges that lead to another region.
    Array<std::uint32_t> exits;
    /// For each side, the edge of each seam.
    std::array<Array<std::uint32_t>, 4> portals;
    PolygonGrid grid;
    /// A bit for each area that it has.
    std::uint64_t areas = 0;
    /// A hash of its sheet.
    std::uint64_t stamp = 0;
};

/// `neighbours` are by side, and null where there is none.
Tile make_tile(const TileSource& source, const std::array<const TileSource*, 4>& neighbours, const Layout& layout);

/// In plan view. A point inside the polygon is returned as it is.
Vec2 nearest_in(std::span<const Tile::Edge> edges, Vec2 point);

}  // namespace byway::detail
