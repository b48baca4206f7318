#include "mesh/tile_bytes.hpp"

namespace byway::detail {
namespace {

/// Beyond any tile with its apron, and far enough inside `largest_coordinate` to be shrunk.
constexpr std::int32_t largest_in_tile = 1 << 22;

void require(ByteReader& in, bool holds) {
    if (!holds) {
        in.fail();
    }
}

void get_point(ByteReader& in, Point& point) {
    in.get(point.x, point.y);
    require(in, Box{{-largest_in_tile, -largest_in_tile}, {largest_in_tile, largest_in_tile}}.contains(point));
}

template <typename... Floats>
void get_finite(ByteReader& in, Floats&... numbers) {
    in.get(numbers...);
    require(in, (std::isfinite(numbers) && ...));
}

void put_rings(ByteWriter& out, const Rings& rings) {
    out.put_list(rings.points, [&](const RingPoint& point) { out.put(point.at.x, point.at.y, point.wall); });
    out.put_list(rings.ends, [&](std::uint32_t end) { out.put(end); });
}

void get_rings(ByteReader& in, Rings& rings) {
    in.get_list(rings.points, 9, [&](RingPoint& point) {
        std::uint8_t wall = 0;
        get_point(in, point.at);
        in.get(wall);
        point.wall = wall != 0;
    });
    in.get_list(rings.ends, 4, [&](std::uint32_t& end) { in.get(end); });
    require(in,
            std::ranges::is_sorted(rings.ends) && (rings.ends.empty() ? 0 : rings.ends.back()) == rings.points.size());
}

void put_ground(ByteWriter& out, const Ground& ground) {
    const auto put_plane = [&](const Plane& plane) { out.put(plane.at_origin, plane.along_x, plane.along_y); };
    put_plane(ground.plane);
    out.put(ground.low, ground.high, ground.first_block.x, ground.first_block.y, ground.block_count.x,
            ground.block_count.y);
    out.put_list(ground.triangles, [&](const Ground::Triangle& triangle) {
        std::apply([&](auto... numbers) { out.put(numbers...); }, triangle.corners);
        put_plane(triangle.plane);
    });
    out.put_list(ground.entries, [&](const Ground::Entry& entry) { out.put(entry.cells, entry.triangle); });
    out.put_list(ground.starts, [&](std::uint32_t start) { out.put(start); });
}

void get_ground(ByteReader& in, Ground& ground) {
    const auto get_plane = [&](Plane& plane) { get_finite(in, plane.at_origin, plane.along_x, plane.along_y); };
    get_plane(ground.plane);
    get_finite(in, ground.low, ground.high);
    get_point(in, ground.first_block);
    get_point(in, ground.block_count);
    in.get_list(ground.triangles, 36, [&](Ground::Triangle& triangle) {
        std::apply([&](auto&... numbers) { get_finite(in, numbers...); }, triangle.corners);
        get_plane(triangle.plane);
    });
    in.get_list(ground.entries, 12, [&](Ground::Entry& entry) {
        in.get(entry.cells, entry.triangle);
        require(in, entry.triangle < ground.triangles.size());
    });
    in.get_list(ground.starts, 4, [&](std::uint32_t& start) { in.get(start); });
    const Point count = ground.block_count;
    require(in, ground.is_one_plane() ||
                    (count.x > 0 && count.y > 0 && std::int64_t{count.x} * count.y + 1 == std::ssize(ground.starts) &&
                     std::ranges::is_sorted(ground.starts) && ground.starts.back() == ground.entries.size()));
}

/// Whether as many strokes of each channel end at each point as start there.
bool form_loops(const Array<Stroke>& strokes) {
    Array<std::pair<std::uint32_t, Point>> starts;
    Array<std::pair<std::uint32_t, Point>> ends;
    for (const Stroke& stroke : strokes) {
        starts.emplace_back(stroke.channel, stroke.from);
        ends.emplace_back(stroke.channel, stroke.to);
    }
    std::ranges::sort(starts);
    std::ranges::sort(ends);
    return starts == ends;
}

/// Whether a polygon only turns left, and goes round once.
bool is_convex(const Sheet& sheet, const Sheet::Polygon& polygon) {
    int reversals = 0;
    for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
        const Point a = sheet.edges[polygon.before(edge)].from;
        const Point b = sheet.edges[edge].from;
        const Point c = sheet.edges[polygon.after(edge)].from;
        if (side(a, b, c) < 0 || (side(a, b, c) == 0 && dot(b - a, c - b) <= 0)) {
            return false;
        }
        reversals += static_cast<int>((a < b) != (b < c));
    }
    return reversals == 2;
}

bool twins_agree(const Sheet& sheet) {
    Array<Point> ends;
    for (const Sheet::Polygon& polygon : sheet.polygons) {
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            ends.push_back(sheet.edges[polygon.after(edge)].from);
        }
    }
    for (std::uint32_t edge = 0; edge < sheet.edges.size(); ++edge) {
        const std::uint32_t twin = sheet.edges[edge].twin;
        if (twin != none &&
            (twin >= sheet.edges.size() || sheet.edges[twin].twin != edge || sheet.edges[twin].from != ends[edge])) {
            return false;
        }
    }
    return true;
}

}  // namespace

void put_surface(ByteWriter& out, const Surface& surface) {
    out.put(surface.key.x, surface.key.y, surface.base);
    out.put_list(surface.layers, [&](const Layer& layer) {
        put_rings(out, layer.outline);
        put_rings(out, layer.shared);
        out.put_list(layer.areas, [&](const Stroke& stroke) {
            out.put(stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y, static_cast<Area>(stroke.channel));
        });
        put_ground(out, layer.ground);
    });
}

Surface get_surface(ByteReader& in, const MeshHeader& header) {
    Surface surface;
    in.get(surface.key.x, surface.key.y);
    get_finite(in, surface.base);
    const Vec2 origin = header.layout.origin_of(surface.key);
    require(in, std::max({std::abs(origin.x), std::abs(origin.y), std::abs(surface.base)}) < 1.5 * farthest_steps);
    in.get_list(surface.layers, 68, [&](Layer& layer) {
        get_rings(in, layer.outline);
        get_rings(in, layer.shared);
        in.get_list(layer.areas, 17, [&](Stroke& stroke) {
            Area area = 0;
            get_point(in, stroke.from);
            get_point(in, stroke.to);
            in.get(area);
            stroke.channel = area;
            require(in, area < header.areas.size());
        });
        require(in, form_loops(layer.areas));
        get_ground(in, layer.ground);
    });
    return surface;
}

void put_sheet(ByteWriter& out, const Sheet& sheet) {
    out.put_list(sheet.edges,
                 [&](const Triangulation::HalfEdge& edge) { out.put(edge.from.x, edge.from.y, edge.twin); });
    out.put_list(sheet.polygons,
                 [&](const Sheet::Polygon& polygon) { out.put(polygon.edge_count, polygon.layer, polygon.area); });
}

Sheet get_sheet(ByteReader& in, const Surface& surface, const MeshHeader& header) {
    Sheet sheet;
    in.get_list(sheet.edges, 12, [&](Triangulation::HalfEdge& edge) {
        in.get(edge.from.x, edge.from.y, edge.twin);
        require(in, Box{{0, 0}, {header.layout.tile, header.layout.tile}}.contains(edge.from));
    });
    std::uint32_t edges_used = 0;
    in.get_list(sheet.polygons, 9, [&](Sheet::Polygon& polygon) {
        in.get(polygon.edge_count, polygon.layer, polygon.area);
        polygon.first_edge = edges_used;
        require(in, !in.failed() && polygon.edge_count <= sheet.edges.size() - edges_used &&
                        polygon.layer < surface.layers.size() && polygon.area < header.areas.size() &&
                        is_convex(sheet, polygon));
        edges_used += polygon.edge_count;
    });
    require(in, !in.failed() && edges_used == sheet.edges.size() && twins_agree(sheet));
    return sheet;
}

}  // namespace byway::detail
