#include "mesh/tile.hpp"

#include "core/groups.hpp"
#include "core/hash.hpp"
#include "mesh/pockets.hpp"

namespace byway::detail {
namespace {

/// The part of a sheet's edge that lies on a seam.
struct Opening {
    std::uint32_t edge = 0;
    /// How far along the edge it starts, times the edge's length.
    std::int64_t start = 0;
    Point from;
    Point to;
    /// A portal, or the index of a seam inside the tile.
    std::uint32_t leads_to = 0;
};

std::uint64_t stamp_of(const TileSource& source, const Layout& layout) {
    Hasher hasher;
    // The same numbers are other ground on another lattice.
    hasher.add(layout.step, layout.step * layout.tile, layout.origin.x, layout.origin.y);
    hasher.add(source.surface->base);
    for (const Triangulation::HalfEdge& edge : source.sheet->edges) {
        hasher.add(sort_key(edge.from));
    }
    for (const Sheet::Polygon& polygon : source.sheet->polygons) {
        const Ground& ground = source.surface->layers[polygon.layer].ground;
        hasher.add(std::uint64_t{polygon.edge_count} << 8 | polygon.area, double{ground.low} + ground.high);
    }
    return hasher.value;
}

class TileMaker {
  public:
    explicit TileMaker(const TileSource& source) : sheet_(*source.sheet) {
        tile_.key = source.surface->key;
        tile_.source = source;
        tile_.base_height = source.surface->base;
        edge_ends_.resize(sheet_.edges.size());
        for (const Sheet::Polygon& polygon : sheet_.polygons) {
            for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
                edge_ends_[edge] = sheet_.edges[polygon.after(edge)].from;
            }
        }
    }

    void open_inside(const Array<Seam>& seams) {
        seam_edges_.assign(seams.size(), none);
        for (std::uint32_t i = 0; i < seams.size(); ++i) {
            open(seams[i].edges[0], seams[i].from, seams[i].to, i);
            open(seams[i].edges[1], seams[i].from, seams[i].to, i);
        }
    }

    void open_side(int side, const Array<Seam>& seams, std::int32_t tile_size) {
        const bool is_first = side == east || side == north;
        const Point shift = is_first ? Point{} : Point{towards(side).x * tile_size, towards(side).y * tile_size};
        tile_.portals[side].resize(seams.size());
        for (std::uint32_t i = 0; i < seams.size(); ++i) {
            open(seams[i].edges[is_first ? 0 : 1], seams[i].from + shift, seams[i].to + shift, Tile::portal(side, i));
        }
    }

    Tile finish(const Layout& layout) {
        copy_polygons();
        find_vertices();
        find_pockets(tile_);
        find_regions();
        find_main_ground();
        copy_marks();
        tile_.grid.build(tile_.polygons);
        tile_.stamp = stamp_of(tile_.source, layout);
        return std::move(tile_);
    }

  private:
    void open(std::uint32_t edge, Point from, Point to, std::uint32_t leads_to) {
        const Point along = edge_ends_[edge] - sheet_.edges[edge].from;
        if (dot(to - from, along) < 0) {
            std::swap(from, to);
        }
        openings_.push_back({edge, dot(from - sheet_.edges[edge].from, along), from, to, leads_to});
    }

    void copy_polygons() {
        std::ranges::sort(openings_, {}, [](const Opening& opening) { return std::pair(opening.edge, opening.start); });
        tile_.polygons.reserve(sheet_.polygons.size());
        tile_.edges.reserve(sheet_.edges.size() + 2 * openings_.size());
        new_index_.resize(sheet_.edges.size());
        for (const Sheet::Polygon& old : sheet_.polygons) {
            Tile::Polygon& polygon = tile_.polygons.emplace_back();
            static_cast<Sheet::Polygon&>(polygon) = old;
            polygon.first_edge = count_of(tile_.edges);
            for (std::uint32_t edge = old.first_edge; edge < old.first_edge + old.edge_count; ++edge) {
                new_index_[edge] = count_of(tile_.edges);
                polygon.box.include(sheet_.edges[edge].from);
                copy_edge(edge);
            }
            polygon.edge_count = count_of(tile_.edges) - polygon.first_edge;
            polygon.ground = &tile_.source.surface->layers[old.layer].ground;
            for (std::uint32_t edge = polygon.first_edge; edge < tile_.edges.size(); ++edge) {
                tile_.edges[edge].next = polygon.after(edge);
                tile_.edges[edge].previous = polygon.before(edge);
            }
            tile_.areas |= std::uint64_t{1} << old.area;
        }
        for (std::size_t edge = 0; edge < sheet_.edges.size(); ++edge) {
            if (sheet_.edges[edge].twin < Sheet::sealed) {
                tile_.edges[new_index_[edge]].behind = new_index_[sheet_.edges[edge].twin];
            }
        }
    }

    /// Copies an edge as its openings and the walls between them.
    void copy_edge(std::uint32_t edge) {
        const std::uint32_t polygon = count_of(tile_.polygons) - 1;
        Point reached = sheet_.edges[edge].from;
        for (; next_opening_ < openings_.size() && openings_[next_opening_].edge == edge; ++next_opening_) {
            const Opening& opening = openings_[next_opening_];
            if (opening.from != reached) {
                tile_.edges.push_back({reached, none, polygon});
            }
            const std::uint32_t added = count_of(tile_.edges);
            tile_.edges.push_back({opening.from, opening.leads_to, polygon});
            if (!Tile::is_inside(opening.leads_to)) {
                tile_.portals[Tile::side_of(opening.leads_to)][(opening.leads_to - Tile::first_portal) >> 2] = added;
            } else if (const std::uint32_t twin = std::exchange(seam_edges_[opening.leads_to], added); twin != none) {
                tile_.edges[added].behind = twin;
                tile_.edges[twin].behind = added;
            }
            reached = opening.to;
        }
        if (reached != edge_ends_[edge]) {
            tile_.edges.push_back({reached, none, polygon});
        }
    }

    /// Whether the polygon behind an edge is in the tile and has the same area.
    [[nodiscard]] bool is_plain(std::uint32_t edge) const {
        const Tile::Edge& own = tile_.edges[edge];
        return Tile::is_inside(own.behind) &&
               (std::has_single_bit(tile_.areas) ||
                tile_.polygons[own.polygon].area == tile_.polygons[tile_.edges[own.behind].polygon].area);
    }

    void find_vertices() {
        tile_.vertices.reserve(tile_.edges.size() / 2);
        for (std::uint32_t edge = 0; edge < tile_.edges.size(); ++edge) {
            if (!is_plain(edge)) {
                add_vertex(edge);
            }
        }
        // What is left are the fans that close.
        for (std::uint32_t edge = 0; edge < tile_.edges.size(); ++edge) {
            if (tile_.edges[edge].vertex == none) {
                add_vertex(edge);
            }
        }
    }

    /// For the fan that starts at an edge and runs anticlockwise.
    void add_vertex(std::uint32_t first) {
        Array<Tile::Edge>& edges = tile_.edges;
        fan_.assign(1, first);
        std::uint32_t last = tile_.before(first);
        for (; is_plain(last) && edges[last].behind != first; last = tile_.before(fan_.back())) {
            fan_.push_back(edges[last].behind);
        }
        Tile::Vertex vertex;
        bool may_turn = !is_plain(last);
        if (edges[first].behind == none && edges[last].behind == none) {
            vertex = tile_.vertex_between(first, last);
            may_turn = vertex.juts();
        }
        for (const std::uint32_t edge : fan_) {
            edges[edge].vertex = count_of(tile_.vertices);
            edges[edge].turn = may_turn ? Tile::Edge::in_trunk : Tile::Edge::never;
        }
        tile_.vertices.push_back(vertex);
    }

    /// A vertex that a seam has put on an edge takes its marks from that edge's ends.
    void copy_marks() {
        const SheetMarks* marks = tile_.source.marks.get();
        if (marks == nullptr) {
            return;
        }
        tile_.marks.resize(tile_.vertices.size());
        for (const Sheet::Polygon& polygon : sheet_.polygons) {
            for (std::uint32_t old = polygon.first_edge; old < polygon.first_edge + polygon.edge_count; ++old) {
                const std::uint32_t end = polygon.after(old);
                const MarkRange first = MarkRange::of(marks->rows[marks->row_of_edge[old]]);
                tile_.marks[tile_.edges[new_index_[old]].vertex] = first;
                for (std::uint32_t edge = tile_.after(new_index_[old]); edge != new_index_[end];
                     edge = tile_.after(edge)) {
                    const Point at = tile_.edges[edge].from;
                    MarkRange& range = tile_.marks[tile_.edges[edge].vertex];
                    range.narrow(first, length(to_vec2(at - sheet_.edges[old].from)) / marks->quantum);
                    range.narrow(MarkRange::of(marks->rows[marks->row_of_edge[end]]),
                                 length(to_vec2(at - edge_ends_[old])) / marks->quantum);
                }
            }
        }
    }

    void find_regions() {
        UnionFind groups;
        groups.reset(tile_.polygons.size());
        for (const Tile::Edge& edge : tile_.edges) {
            if (Tile::is_inside(edge.behind)) {
                const std::uint32_t other = tile_.edges[edge.behind].polygon;
                if (tile_.polygons[other].area == tile_.polygons[edge.polygon].area) {
                    groups.join(edge.polygon, other);
                }
            }
        }
        for (std::uint32_t index = 0; index < tile_.polygons.size(); ++index) {
            Tile::Polygon& polygon = tile_.polygons[index];
            if (groups.find(index) == index) {
                polygon.region = count_of(tile_.regions);
                tile_.regions.push_back({.area = polygon.area});
            }
            polygon.region = tile_.polygons[groups.find(index)].region;
            const std::span<const Tile::Edge> edges = tile_.edges_of(polygon);
            for (std::size_t i = 2; i < edges.size(); ++i) {
                tile_.regions[polygon.region].size +=
                    static_cast<double>(side(edges[0].from, edges[i - 1].from, edges[i].from)) / 2;
            }
        }
        list_exits();
    }

    void find_main_ground() {
        const auto size_of_region = [&](const Tile::Polygon& polygon) { return tile_.regions[polygon.region].size; };
        const auto largest = std::ranges::max_element(tile_.polygons, {}, size_of_region);
        tile_.main_ground = largest != tile_.polygons.end() ? largest->ground : nullptr;
    }

    void list_exits() {
        const auto region_of = [&](std::uint32_t edge) { return tile_.polygons[tile_.edges[edge].polygon].region; };
        for (std::uint32_t edge = 0; edge < tile_.edges.size(); ++edge) {
            const std::uint32_t behind = tile_.edges[edge].behind;
            if (behind != none && (!Tile::is_inside(behind) || region_of(behind) != region_of(edge))) {
                tile_.exits.push_back(edge);
            }
        }
        std::ranges::sort(tile_.exits, {}, [&](std::uint32_t edge) { return std::pair(region_of(edge), edge); });
        for (std::uint32_t i = count_of(tile_.exits); i-- > 0;) {
            Tile::Region& region = tile_.regions[region_of(tile_.exits[i])];
            region.first_exit = i;
            ++region.exit_count;
        }
    }

    const Sheet& sheet_;
    Tile tile_;
    Array<Point> edge_ends_;
    /// For each of the sheet's edges, the first that was made from it.
    Array<std::uint32_t> new_index_;
    Array<std::uint32_t> fan_;
    Array<Opening> openings_;
    std::size_t next_opening_ = 0;
    /// For each seam inside the tile, the edge that was made for it last.
    Array<std::uint32_t> seam_edges_;
};

std::size_t bytes_of(const Layer& layer) {
    const Ground& ground = layer.ground;
    return bytes_held(layer.outline.points) + bytes_held(layer.outline.ends) + bytes_held(layer.shared.points) +
           bytes_held(layer.shared.ends) + bytes_held(layer.areas) + bytes_held(layer.walls) +
           bytes_held(ground.starts) + bytes_held(ground.entries) + bytes_held(ground.triangles);
}

}  // namespace

Tile make_tile(const TileSource& source, const std::array<const TileSource*, 4>& neighbours, const Layout& layout) {
    TileMaker maker(source);
    maker.open_inside(seams_inside(source, layout));
    for (const int side : {east, north}) {
        if (const TileSource* next = neighbours[side]) {
            maker.open_side(side, seams_between(source, *next, side, layout), layout.tile);
        }
        if (const TileSource* previous = neighbours[opposite_side(side)]) {
            maker.open_side(opposite_side(side), seams_between(*previous, source, side, layout), layout.tile);
        }
    }
    return maker.finish(layout);
}

std::size_t Tile::bytes() const {
    std::size_t total = sizeof(Tile) + sizeof(Surface) + sizeof(Sheet) + bytes_held(polygons) + bytes_held(edges) +
                        bytes_held(vertices) + bytes_held(trunk_vertices) + bytes_held(pockets) + bytes_held(marks) +
                        grid.bytes() + bytes_held(regions) + bytes_held(exits) + bytes_held(source.sheet->edges) +
                        bytes_held(source.sheet->polygons) + bytes_held(source.surface->layers) +
                        bytes_held(source.surface->panels);
    if (source.marks) {
        total += bytes_held(source.marks->rows) + bytes_held(source.marks->row_of_edge);
    }
    for (const Array<std::uint32_t>& side : portals) {
        total += bytes_held(side);
    }
    for (const Layer& layer : source.surface->layers) {
        total += bytes_of(layer);
    }
    return total;
}

Vec2 Tile::middle_of(const Polygon& polygon) const {
    Vec2 sum;
    for (const Edge& edge : edges_of(polygon)) {
        sum = sum + to_vec2(edge.from);
    }
    return sum * (1.0 / polygon.edge_count);
}

MarkRange Tile::marks_at(const Polygon& polygon, Vec2 point, double quantum) const {
    MarkRange range;
    for (const Edge& edge : edges_of(polygon)) {
        range.narrow(marks[edge.vertex], length(point - to_vec2(edge.from)) / quantum);
    }
    return range;
}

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

}  // namespace byway::detail
