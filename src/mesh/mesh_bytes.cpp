#include "mesh/mesh_bytes.hpp"

#include <tuple>

#include "core/error.hpp"

namespace byway::detail {
namespace {

/// What a header has in place of the space.
constexpr auto flat_with_y_down = Space{3};

/// Beyond any tile with its apron, and far enough inside `largest_coordinate` to be shrunk.
constexpr std::int32_t largest_in_tile = 1 << 27;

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
    Array<std::uint32_t> layers;
    for (const Sheet::Polygon& polygon : sheet.polygons) {
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            ends.push_back(sheet.edges[polygon.after(edge)].from);
            layers.push_back(polygon.layer);
        }
    }
    for (std::uint32_t edge = 0; edge < sheet.edges.size(); ++edge) {
        const std::uint32_t twin = sheet.edges[edge].twin;
        if (twin < Sheet::sealed && (twin >= sheet.edges.size() || sheet.edges[twin].twin != edge ||
                                     sheet.edges[twin].from != ends[edge] || layers[twin] != layers[edge])) {
            return false;
        }
    }
    return true;
}

void put_point(ByteWriter& out, Vec3 point) { out.put(point.x, point.y, point.z); }
void get_point(ByteReader& in, Vec3& point) { get_finite(in, point.x, point.y, point.z); }

bool get_flag(ByteReader& in) {
    std::uint8_t flag = 0;
    in.get(flag);
    require(in, flag <= 1);
    return flag != 0;
}

template <typename Number>
void put_optional(ByteWriter& out, std::optional<Number> number) {
    out.put(number.has_value(), number.value_or(0));
}

template <typename Number>
void get_optional(ByteReader& in, std::optional<Number>& number) {
    const bool is_set = get_flag(in);
    Number value = 0;
    in.get(value);
    number = is_set ? std::optional(value) : std::nullopt;
}

}  // namespace

void put_header(ByteWriter& out, const MeshHeader& header) {
    const BakeSettings& s = header.settings;
    out.put(s.y_down ? flat_with_y_down : header.space, header.is_authored, s.two_sided, s.volume.has_value());
    out.put(s.cell, s.tile, s.max_radius, s.min_island.value_or(0), s.edge_error, s.height_error, header.origin.x,
            header.origin.y);
    out.put_list(header.sizes,
                 [&](const BodySize& size) { out.put(size.radius, size.height, size.climb, size.slope); });
    put_point(out, s.volume.value_or(BakeVolume{}).center);
    put_point(out, s.volume.value_or(BakeVolume{}).half_extents);
    out.put(header.source_triangles);
    put_point(out, header.source_bounds.min);
    put_point(out, header.source_bounds.max);
    out.put_list(header.seeds, [&](Vec3 seed) { put_point(out, seed); });
    out.put_list(header.areas, [&](const NamedArea& area) {
        out.put(area.cost);
        out.put_list(area.name, [&](char letter) { out.put(letter); });
    });
}

Result<MeshHeader> get_header(ByteReader& in) {
    MeshHeader header;
    BakeSettings& s = header.settings;
    in.get(header.space);
    s.y_down = header.space == flat_with_y_down;
    header.space = s.y_down ? Space::flat : header.space;
    header.is_authored = get_flag(in);
    s.two_sided = get_flag(in);
    const bool has_volume = get_flag(in);
    get_finite(in, s.cell, s.tile, s.max_radius, s.min_island.emplace(), s.edge_error, s.height_error, header.origin.x,
               header.origin.y);
    in.get_list(header.sizes, 32, [&](BodySize& size) { in.get(size.radius, size.height, size.climb, size.slope); });
    BakeVolume volume;
    get_point(in, volume.center);
    get_point(in, volume.half_extents);
    s.volume = has_volume ? std::optional(volume) : std::nullopt;
    in.get(header.source_triangles);
    get_point(in, header.source_bounds.min);
    get_point(in, header.source_bounds.max);
    in.get_list(header.seeds, 24, [&](Vec3& seed) { get_point(in, seed); });
    in.get_list(header.areas, 12, [&](NamedArea& area) {
        get_finite(in, area.cost);
        in.get_list(area.name, 1, [&](char& letter) { in.get(letter); });
        require(in, area.cost > 0);
    });
    if (in.failed() || header.space > Space::flat || header.sizes.empty() || header.areas.empty() ||
        header.areas.size() > area_count || length(header.origin) > 2 * farthest_steps) {
        return invalid("its header is malformed");
    }

    // An authored mesh's one tile may be larger than a bake's.
    BakeSettings given = header.settings_for(header.sizes[0]);
    given.more_sizes = std::span(header.sizes).subspan(1);
    given.tile = header.is_authored ? 0 : given.tile;
    const Result<MeshHeader> resolved = MeshHeader::resolve(header.space, given);
    if (!resolved) {
        return resolved.error();
    }
    const double tile = s.tile;
    s = resolved->settings;
    if (header.is_authored && (tile < s.cell || tile / s.cell * steps_per_cell > largest_in_tile / 2.0)) {
        return invalid("its tile is too large or too small");
    }
    s.tile = header.is_authored ? tile : s.tile;
    return header;
}

void put_landmarks(ByteWriter& out, const Landmarks& landmarks) {
    out.put(landmarks.are_needless, landmarks.measured, landmarks.quantum, landmarks.measurement);
    out.put_list(landmarks.places, [&](Vec3 place) { put_point(out, place); });
}

Landmarks get_landmarks(ByteReader& in) {
    Landmarks landmarks;
    landmarks.are_needless = get_flag(in);
    in.get(landmarks.measured);
    get_finite(in, landmarks.quantum);
    in.get(landmarks.measurement);
    in.get_list(landmarks.places, 24, [&](Vec3& place) { get_point(in, place); });
    require(in, landmarks.measured >= 0 && landmarks.measured <= std::ssize(landmarks.places) &&
                    landmarks.quantum >= 1e-3 &&
                    (landmarks.places.empty() || landmarks.places.size() == landmark_count));
    return landmarks;
}

void put_marks(ByteWriter& out, const SheetMarks& marks) {
    out.put_list(marks.rows, [&](const MarkRow& row) { std::apply([&](auto... mark) { out.put(mark...); }, row); });
    out.put_list(marks.row_of_edge, [&](std::uint32_t row) { out.put(row); });
}

SheetMarks get_marks(ByteReader& in, const Sheet& sheet, const Landmarks& landmarks) {
    SheetMarks marks = {landmarks.measurement, landmarks.quantum, {}, {}};
    in.get_list(marks.rows, sizeof(MarkRow), [&](MarkRow& row) {
        for (std::int16_t& mark : row) {
            in.get(mark);
            require(in, mark >= 0 && mark <= largest_mark);
        }
    });
    in.get_list(marks.row_of_edge, 4, [&](std::uint32_t& row) {
        in.get(row);
        require(in, row < marks.rows.size());
    });
    require(in, marks.row_of_edge.size() == sheet.edges.size());
    return marks;
}

void put_obstacle(ByteWriter& out, const ObstacleDef& def) {
    out.put(def.shape, def.position.x, def.position.y, def.position.z, def.size.x, def.size.y, def.size.z, def.radius,
            def.height, def.yaw, def.user_data);
    put_optional(out, def.paint);
    out.put_list(def.points, [&](Vec3 point) { put_point(out, point); });
}

ObstacleDef get_obstacle(ByteReader& in, Array<Vec3>& points) {
    ObstacleDef def;
    in.get(def.shape, def.position.x, def.position.y, def.position.z, def.size.x, def.size.y, def.size.z, def.radius,
           def.height, def.yaw, def.user_data);
    get_optional(in, def.paint);
    in.get_list(points, 24, [&](Vec3& point) { get_point(in, point); });
    def.points = points;
    return def;
}

void put_link(ByteWriter& out, const LinkDef& def) {
    put_point(out, def.from);
    put_point(out, def.to);
    put_point(out, def.across.value_or(Vec3{}));
    out.put(def.across.has_value(), def.two_way, def.enabled, def.area, def.width, def.user_data);
    put_optional(out, def.cost);
    put_optional(out, def.snap_range);
    put_optional(out, def.max_radius);
}

LinkDef get_link(ByteReader& in) {
    LinkDef def;
    Vec3 across;
    get_point(in, def.from);
    get_point(in, def.to);
    get_point(in, across);
    def.across = get_flag(in) ? std::optional(across) : std::nullopt;
    def.two_way = get_flag(in);
    def.enabled = get_flag(in);
    in.get(def.area, def.width, def.user_data);
    get_optional(in, def.cost);
    get_optional(in, def.snap_range);
    get_optional(in, def.max_radius);
    return def;
}

void put_surface(ByteWriter& out, const Surface& surface) {
    out.put(surface.key.x, surface.key.y, surface.base);
    out.put_list(surface.layers, [&](const Layer& layer) {
        put_rings(out, layer.outline);
        put_rings(out, layer.shared);
        out.put_list(layer.areas, [&](const Stroke& stroke) {
            out.put(stroke.from.x, stroke.from.y, stroke.to.x, stroke.to.y, static_cast<Area>(stroke.channel));
        });
        put_ground(out, layer.ground);
        out.put_list(layer.walls,
                     [&](const Segment& wall) { out.put(wall.from.x, wall.from.y, wall.to.x, wall.to.y); });
    });
    out.put_list(surface.panels, [&](const Panel& panel) {
        for (const Panel::End& end : {panel.from, panel.to}) {
            out.put(end.at.x, end.at.y, end.low, end.high);
        }
    });
}

Surface get_surface(ByteReader& in, const MeshHeader& header) {
    Surface surface;
    in.get(surface.key.x, surface.key.y);
    get_finite(in, surface.base);
    const Vec2 origin = header.layout_for({}).origin_of(surface.key);
    require(in, std::max({std::abs(origin.x), std::abs(origin.y), std::abs(surface.base)}) < 1.5 * farthest_steps);
    in.get_list(surface.layers, 72, [&](Layer& layer) {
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
        in.get_list(layer.walls, 16, [&](Segment& wall) {
            get_point(in, wall.from);
            get_point(in, wall.to);
        });
    });
    in.get_list(surface.panels, 32, [&](Panel& panel) {
        for (Panel::End* end : {&panel.from, &panel.to}) {
            get_point(in, end->at);
            get_finite(in, end->low, end->high);
            require(in, end->low <= end->high);
        }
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
    const std::int32_t tile = header.layout_for({}).tile;
    in.get_list(sheet.edges, 12, [&](Triangulation::HalfEdge& edge) {
        in.get(edge.from.x, edge.from.y, edge.twin);
        require(in, Box{{0, 0}, {tile, tile}}.contains(edge.from));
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
    require(in, !in.failed() && edges_used == sheet.edges.size() && twins_agree(sheet) &&
                    std::ranges::is_sorted(sheet.polygons, {}, &Sheet::Polygon::layer));
    return sheet;
}

}  // namespace byway::detail
