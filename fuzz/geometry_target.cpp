// The planar kernel, checked against winding numbers and distances that are worked out from the input alone.
//
// An input is a byte for the scale, one for the distance to shrink by, and then 5 for each corner: x and y as bytes
// that are scaled, the same in single steps, and flags. So corners often coincide, or miss each other by a hair.
#include <algorithm>
#include <array>
#include <cmath>

#include "geometry/convex.hpp"
#include "geometry/offset.hpp"
#include "targets.hpp"

namespace byway::fuzz {
namespace {

using namespace detail;

constexpr std::size_t corner_size = 5;
constexpr std::size_t most_corners = 40;
/// How far snap rounding may move an outline: half the diagonal of a step, and a little more.
constexpr double snap_error = 0.75;

/// By channel.
using Outlines = std::array<std::vector<Segment>, 2>;
using Areas = std::array<std::int64_t, 4>;

Label label_of(std::span<const std::int32_t> windings) {
    return static_cast<Label>((windings[0] > 0 ? 1 : 0) | (windings[1] % 2 != 0 ? 2 : 0));
}

Label is_inside(std::span<const std::int32_t> windings) { return windings[0] > 0 ? 1 : 0; }

Outlines outlines_in(std::string_view corners, std::int32_t scale) {
    Outlines outlines;
    std::vector<Point> ring;
    for (; corners.size() >= corner_size; corners.remove_prefix(corner_size)) {
        const auto number = [&](std::size_t i) {
            return static_cast<std::int32_t>(static_cast<unsigned char>(corners[i]) ^ 128U) - 128;
        };
        ring.push_back({number(0) * scale + number(2), number(1) * scale + number(3)});
        if ((number(4) & 2) != 0 || corners.size() < 2 * corner_size) {
            for (std::size_t i = 0; i < ring.size(); ++i) {
                outlines[number(4) & 1].push_back({ring[i], ring[(i + 1) % ring.size()]});
            }
            ring.clear();
        }
    }
    return outlines;
}

std::int32_t winding_at(std::span<const Segment> outline, Point at) {
    std::int32_t winding = 0;
    for (const auto& [from, to] : outline) {
        if ((from.y <= at.y) != (to.y <= at.y) && (side(from, to, at) > 0) == (to.y > from.y)) {
            winding += to.y > from.y ? 1 : -1;
        }
    }
    return winding;
}

double distance_to(std::span<const Segment> outline, Point at) {
    double least = infinity;
    for (const auto& [from, to] : outline) {
        const auto along = static_cast<double>(dot(at - from, to - from));
        const double share = along > 0 ? std::min(along / static_cast<double>(dot(to - from, to - from)), 1.0) : 0;
        least = std::min(least, length(to_vec2(at - from) - to_vec2(to - from) * share));
    }
    return least;
}

/// Twice the area of each label but 0.
Areas areas_of(const PlanarMap& map) {
    Areas areas = {};
    for (const Border& border : map.borders) {
        const std::int64_t swept = cross(map.points[border.from], map.points[border.to]);
        areas[border.above] += swept;
        areas[border.below] -= swept;
    }
    areas[0] = 0;
    return areas;
}

void check_triangles(const Triangulation& triangles, Areas areas) {
    for (std::uint32_t edge = 0; edge < triangles.edges.size(); ++edge) {
        const auto [from, twin] = triangles.edges[edge];
        const Point to = triangles.edges[Triangulation::next(edge)].from;
        require(twin == none || (triangles.edges[twin].twin == edge && triangles.edges[twin].from == to),
                "twins agree");
        if (edge % 3 == 0) {
            const std::int64_t area = side(from, to, triangles.edges[edge + 2].from);
            require(area > 0, "a triangle is anticlockwise");
            areas[triangles.labels[edge / 3]] -= area;
        }
    }
    require(areas == Areas{}, "the triangles have the area of their regions");
}

void check_polygons(const ConvexPolygons& polygons, Areas areas) {
    for (const ConvexPolygons::Polygon& polygon : polygons.polygons) {
        const auto corner = [&](std::uint32_t i) {
            return polygons.edges[polygon.first_edge + i % polygon.edge_count].from;
        };
        for (std::uint32_t i = 0; i < polygon.edge_count; ++i) {
            require(side(corner(i), corner(i + 1), corner(i + 2)) >= 0, "a polygon is convex");
            areas[polygon.label] -= cross(corner(i), corner(i + 1));
        }
    }
    require(areas == Areas{}, "the polygons have the area of their regions");
}

Triangulation cut_up(const PlanarMap& map) {
    Triangulator triangulator;
    const Triangulation& triangles = triangulator.run(map);
    check_triangles(triangles, areas_of(map));
    check_polygons(ConvexMerger().run(triangles), areas_of(map));
    return triangles;
}

/// The middles of up to about 50 triangles.
std::vector<Point> samples_in(const Triangulation& triangles) {
    std::vector<Point> samples;
    for (std::size_t i = 0; i < triangles.labels.size(); i += 1 + triangles.labels.size() / 50) {
        const Point sum =
            triangles.edges[3 * i].from + triangles.edges[3 * i + 1].from + triangles.edges[3 * i + 2].from;
        samples.push_back({sum.x / 3, sum.y / 3});
    }
    return samples;
}

Label label_at(const PlanarMap& map, Point at) {
    std::int32_t label = 0;
    for (const Border& border : map.borders) {
        const Point from = map.points[border.from];
        const Point to = map.points[border.to];
        label += from.x <= at.x && at.x < to.x && side(from, to, at) > 0 ? border.above - border.below : 0;
    }
    return static_cast<Label>(label);
}

void check_labels(const PlanarMap& map, const Outlines& outlines, std::span<const Point> samples) {
    for (const Point at : samples) {
        const std::array windings = {winding_at(outlines[0], at), winding_at(outlines[1], at)};
        require(std::min(distance_to(outlines[0], at), distance_to(outlines[1], at)) <= snap_error ||
                    label_at(map, at) == label_of(windings),
                "a region has the label of its winding numbers");
    }
}

/// The outlines of all triangles together. Rings that touch at a corner stay apart.
std::vector<std::vector<RingPoint>> rings_round(const Triangulation& triangles) {
    std::vector<std::vector<RingPoint>> rings;
    std::vector<bool> is_done(triangles.edges.size());
    for (std::uint32_t first = 0; first < triangles.edges.size(); ++first) {
        if (triangles.edges[first].twin != none || is_done[first]) {
            continue;
        }
        std::vector<RingPoint>& ring = rings.emplace_back();
        for (std::uint32_t edge = first; !is_done[edge];) {
            is_done[edge] = true;
            ring.push_back({triangles.edges[edge].from});
            edge = Triangulation::next(edge);
            while (triangles.edges[edge].twin != none) {
                edge = Triangulation::next(triangles.edges[edge].twin);
            }
        }
    }
    return rings;
}

void check_shrinking(const PlanarMap& map, const Triangulation& triangles, double distance) {
    // Shifts and the corners of arcs are rounded to the lattice, and then crossings are.
    constexpr double slack = 3;
    Overlay overlay;
    Offsetter offsetter;
    for (const std::vector<RingPoint>& ring : rings_round(triangles)) {
        offsetter.add_shrunk(ring, distance, overlay, 0);
    }
    const PlanarMap& shrunk = overlay.run(is_inside);
    const Array<Segment> outline = outline_of(map);
    for (const std::vector<Point>& samples : {samples_in(triangles), samples_in(cut_up(shrunk))}) {
        for (const Point at : samples) {
            const double depth = distance_to(outline, at) * (winding_at(outline, at) > 0 ? 1 : -1);
            require(label_at(shrunk, at) != 0 ? depth >= distance - slack : depth <= arc_reach * distance + slack,
                    "what is left after shrinking is what lies that deep");
        }
    }
}

}  // namespace

bool run_geometry(std::string_view input) {
    if (input.size() < 2) {
        return false;
    }
    const std::int32_t scale = 1 << static_cast<unsigned char>(input[0]) % 21;
    const double distance = static_cast<unsigned char>(input[1]) * static_cast<double>(scale) / 8;
    const Outlines outlines = outlines_in(input.substr(2, most_corners * corner_size), scale);

    Overlay overlay;
    for (std::uint32_t channel = 0; channel < outlines.size(); ++channel) {
        for (const Segment& segment : outlines[channel]) {
            overlay.add(segment.from, segment.to, channel);
        }
    }
    const PlanarMap& map = overlay.run(label_of, 2);
    const Triangulation triangles = cut_up(map);
    check_labels(map, outlines, samples_in(triangles));
    // Where the map has no triangles, these find what it has lost.
    for (const std::vector<Segment>& outline : outlines) {
        for (const Segment& segment : outline) {
            check_labels(map, outlines, std::array{segment.from + Point{2, 1}});
        }
    }
    if (triangles.labels.size() < 100) {
        check_shrinking(map, triangles, distance);
    }
    return !triangles.labels.empty();
}

}  // namespace byway::fuzz
