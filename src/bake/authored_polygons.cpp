// Rounding authored polygons to the lattice, without opening a crack or leaving one concave.

#include "bake/authored.hpp"
#include "geometry/weld.hpp"

namespace byway::detail {
namespace {

using Corner = AuthoredPolygons::Corner;

/// Twice the area, in plan view.
template <typename Ring, typename Place>
double area_of(const Ring& ring, Place place) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        sum += cross(place(ring[i - 1]) - place(ring[0]), place(ring[i]) - place(ring[0]));
    }
    return sum;
}

void reverse(Array<Corner>& ring) {
    std::ranges::reverse(ring);
    // Each flag now belongs to the edge before its corner.
    for (std::size_t i = 0; i + 1 < ring.size(); ++i) {
        std::swap(ring[i].wall, ring[i + 1].wall);
    }
}

/// Of corners that coincide the last stays, because its edge is the one that has a length.
void drop_repeats(Array<Corner>& ring) {
    const Point first = ring[0].at;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (ring[i].at != (i + 1 < ring.size() ? ring[i + 1].at : first)) {
            ring[kept++] = ring[i];
        }
    }
    ring.resize(kept);
}

AuthoredPolygons rounded(const PolygonMesh& mesh, const Layout& layout, double base) {
    AuthoredPolygons result;
    Array<Corner> ring;
    const auto place = [&](std::uint32_t vertex) { return layout.to_steps(mesh.vertices[vertex]) - Vec3{0, 0, base}; };
    for (std::size_t polygon = 0, first = 0; first < mesh.indices.size(); ++polygon) {
        const auto indices = mesh.indices.subspan(first, mesh.corner_counts.empty() ? 3 : mesh.corner_counts[polygon]);
        ring.clear();
        for (const std::uint32_t vertex : indices) {
            const Vec3 at = place(vertex);
            ring.push_back({round_to_point(plan(at)), mesh.space == Space::flat ? 0 : at.z,
                            !mesh.walls.empty() && mesh.walls[first] != 0});
            ++first;
        }
        drop_repeats(ring);
        const double before = area_of(indices, [&](std::uint32_t vertex) { return plan(place(vertex)); });
        const double after = area_of(ring, [](const Corner& corner) { return to_vec2(corner.at); });
        // A sliver that rounding has turned over would lie on its neighbours.
        if (before * after > 0) {
            if (after < 0) {
                reverse(ring);
            }
            result.add(ring, mesh.areas.empty() ? Area{0} : mesh.areas[polygon]);
        }
    }
    return result;
}

/// Where a corner stood on the middle of a slanted edge, rounding has moved it off. The edge is bent to meet it again.
class JunctionMender {
  public:
    JunctionMender(const AuthoredPolygons& mesh, const Layout& layout)
        : mesh_(mesh), climb_(layout.climb), twins_(match_edges(mesh, layout)) {
        Array<Point> points;
        for (const Sheet::Polygon& polygon : mesh.polygons) {
            for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
                if (twins_[edge] == none) {
                    const std::uint32_t next = polygon.after(edge);
                    ends_.push_back({mesh.corners[edge].at, edge, edge, next});
                    ends_.push_back({mesh.corners[next].at, next, edge, next});
                    points.insert(points.end(), {mesh.corners[edge].at, mesh.corners[next].at});
                }
            }
        }
        std::ranges::sort(ends_);
        welder_.start(points);
    }

    AuthoredPolygons run() {
        AuthoredPolygons result;
        Array<Corner> ring;
        for (const Sheet::Polygon& polygon : mesh_.polygons) {
            ring.clear();
            for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
                ring.push_back(mesh_.corners[edge]);
                if (twins_[edge] == none) {
                    add_junctions(polygon, edge, ring);
                }
            }
            result.add(ring, polygon.area);
        }
        return result;
    }

  private:
    /// An end of an edge that has no twin.
    struct End {
        Point at;
        std::uint32_t corner = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;

        friend auto operator<=>(const End&, const End&) = default;
    };

    static bool run_against(Point a, Point b, Point c, Point d) {
        return dot(b - a, d - c) < 0 &&
               ((is_near_line(c, a, b) && is_near_line(d, a, b)) || (is_near_line(a, c, d) && is_near_line(b, c, d)) ||
                (is_near_line(c, a, b) && is_near_line(a, c, d)) || (is_near_line(d, a, b) && is_near_line(b, c, d)));
    }

    void add_junctions(const Sheet::Polygon& polygon, std::uint32_t edge, Array<Corner>& ring) {
        const Corner& from = mesh_.corners[edge];
        const Corner& to = mesh_.corners[polygon.after(edge)];
        for (const Point point : welder_.corners_along(from.at, to.at)) {
            const double height = height_along(from, to, to_vec2(point));
            const auto meets = [&](const End& end) {
                const bool is_own =
                    end.from >= polygon.first_edge && end.from < polygon.first_edge + polygon.edge_count;
                return !is_own && std::abs(mesh_.corners[end.corner].height - height) <= climb_ &&
                       run_against(from.at, to.at, mesh_.corners[end.from].at, mesh_.corners[end.to].at);
            };
            if (std::ranges::any_of(std::ranges::equal_range(ends_, point, {}, &End::at), meets)) {
                ring.push_back({point, height, false});
            }
        }
    }

    const AuthoredPolygons& mesh_;
    double climb_;
    Array<std::uint32_t> twins_;
    Array<End> ends_;
    Welder welder_;
};

bool is_convex(std::span<const Corner> ring) {
    // A star also turns only left, but goes to and fro more than once.
    int reversals = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point a = ring[i].at;
        const Point b = ring[(i + 1) % ring.size()].at;
        const Point c = ring[(i + 2) % ring.size()].at;
        if (side(a, b, c) < 0 || (side(a, b, c) == 0 && dot(b - a, c - b) <= 0)) {
            return false;
        }
        reversals += static_cast<int>((a < b) != (b < c));
    }
    return reversals == 2;
}

class ConcaveCutter {
  public:
    void cut(std::span<const Corner> ring, Area area, AuthoredPolygons& result) {
        overlay_.clear();
        for (std::size_t i = 0; i < ring.size(); ++i) {
            overlay_.add(ring[i].at, ring[(i + 1) % ring.size()].at, 0);
        }
        const auto is_inside = [](std::span<const std::int32_t> windings) {
            return static_cast<Label>(windings[0] != 0);
        };
        const ConvexPolygons& made = merger_.run(triangulator_.run(overlay_.run(is_inside)));
        for (const ConvexPolygons::Polygon& polygon : made.polygons) {
            piece_.clear();
            for (std::uint32_t i = 0; i < polygon.edge_count; ++i) {
                const auto [from, twin] = made.edges[polygon.first_edge + i];
                add_edge(ring, from, made.edges[polygon.first_edge + (i + 1) % polygon.edge_count].from, twin != none);
            }
            result.add(piece_, area);
        }
    }

  private:
    static std::size_t nearest_edge(std::span<const Corner> ring, Vec2 point) {
        std::pair<double, std::size_t> best = {infinity, 0};
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 gap =
                point - nearest_on_segment(point, to_vec2(ring[i].at), to_vec2(ring[(i + 1) % ring.size()].at));
            best = std::min(best, {dot(gap, gap), i});
        }
        return best.second;
    }

    /// The kernel leaves out straight corners. They are put back, as each may start a wall or meet a neighbour's.
    void add_edge(std::span<const Corner> ring, Point from, Point to, bool is_diagonal) {
        stops_.assign(1, from);
        for (const Corner& corner : ring) {
            if (!is_diagonal && side(from, to, corner.at) == 0 && dot(corner.at - from, to - corner.at) > 0) {
                stops_.push_back(corner.at);
            }
        }
        std::ranges::sort(stops_, {}, [&](Point stop) { return dot(stop, to - from); });
        stops_.erase(std::ranges::unique(stops_).begin(), stops_.end());
        stops_.push_back(to);
        for (std::size_t i = 0; i + 1 < stops_.size(); ++i) {
            const Vec2 at = to_vec2(stops_[i]);
            const std::size_t edge = nearest_edge(ring, at);
            const bool wall = !is_diagonal && ring[nearest_edge(ring, (at + to_vec2(stops_[i + 1])) * 0.5)].wall;
            piece_.push_back({stops_[i], height_along(ring[edge], ring[(edge + 1) % ring.size()], at), wall});
        }
    }

    Overlay overlay_;
    Triangulator triangulator_;
    ConvexMerger merger_;
    Array<Point> stops_;
    Array<Corner> piece_;
};

/// An edge, with its ends in sweep order.
struct SortedEdge {
    Point first;
    Point last;
    std::uint32_t edge = 0;
    std::uint32_t next = 0;

    friend auto operator<=>(const SortedEdge&, const SortedEdge&) = default;
};

/// Joins or seals the open edges that face each other, if their ends are no further apart in height than `rise`.
void pair_up(const AuthoredPolygons& mesh, std::span<const SortedEdge> alike, double rise, bool seals,
             Array<std::uint32_t>& twins) {
    const auto is_near = [&](std::uint32_t a, std::uint32_t b) {
        return mesh.corners[a].at == mesh.corners[b].at &&
               std::abs(mesh.corners[a].height - mesh.corners[b].height) <= rise;
    };
    for (const SortedEdge& a : alike) {
        for (const SortedEdge& b : alike) {
            if (twins[a.edge] == none && twins[b.edge] == none && is_near(a.edge, b.next) && is_near(a.next, b.edge)) {
                twins[a.edge] = seals ? Sheet::sealed : b.edge;
                twins[b.edge] = seals ? Sheet::sealed : a.edge;
            }
        }
    }
}

}  // namespace

Array<std::uint32_t> AuthoredPolygons::owners() const {
    Array<std::uint32_t> found;
    found.reserve(corners.size());
    for (std::uint32_t polygon = 0; polygon < polygons.size(); ++polygon) {
        found.insert(found.end(), polygons[polygon].edge_count, polygon);
    }
    return found;
}

double height_along(const Corner& from, const Corner& to, Vec2 point) {
    const Vec2 along = to_vec2(to.at - from.at);
    const double share = std::clamp(dot(point - to_vec2(from.at), along) / dot(along, along), 0.0, 1.0);
    return from.height + (to.height - from.height) * share;
}

Array<std::uint32_t> match_edges(const AuthoredPolygons& mesh, const Layout& layout) {
    Array<std::uint32_t> twins(mesh.corners.size(), none);
    Array<SortedEdge> edges;
    for (const Sheet::Polygon& polygon : mesh.polygons) {
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            const auto [first, last] = std::minmax(mesh.corners[edge].at, mesh.corners[polygon.after(edge)].at);
            if (mesh.corners[edge].wall) {
                twins[edge] = Sheet::sealed;
            } else {
                edges.push_back({first, last, edge, polygon.after(edge)});
            }
        }
    }
    std::ranges::sort(edges);
    for (std::size_t begin = 0, end = 0; begin < edges.size(); begin = end) {
        while (end < edges.size() && edges[end].first == edges[begin].first && edges[end].last == edges[begin].last) {
            ++end;
        }
        const std::span<const SortedEdge> alike = std::span(edges).subspan(begin, end - begin);
        pair_up(mesh, alike, layout.climb, false, twins);
        // A ledge that is too tall to climb, but lower than a storey, would be joined later if it were left open.
        pair_up(mesh, alike, layout.storey_gap(), true, twins);
    }
    return twins;
}

AuthoredPolygons convex_polygons(const PolygonMesh& mesh, const Layout& layout, double base) {
    const AuthoredPolygons on_lattice = rounded(mesh, layout, base);
    const AuthoredPolygons mended = JunctionMender(on_lattice, layout).run();
    AuthoredPolygons result;
    ConcaveCutter cutter;
    for (const Sheet::Polygon& polygon : mended.polygons) {
        if (const std::span<const Corner> ring = mended.outline(polygon); is_convex(ring)) {
            result.add(ring, polygon.area);
        } else {
            cutter.cut(ring, polygon.area, result);
        }
    }
    return result;
}

}  // namespace byway::detail
