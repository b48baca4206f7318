// The exact kernel, against brute force and Clipper.
#include <rapidcheck.h>

#include <polyclipping/clipper.hpp>
#include <set>
#include <sstream>

#include "geometry/convex.hpp"
#include "geometry/offset.hpp"
#include "support/support.hpp"

namespace byway::test {
namespace {

using namespace detail;

using Ring = std::vector<Point>;
/// Ring i belongs to channel i % 2.
using Rings = std::vector<Ring>;
/// Rings of small numbers, which RapidCheck can shrink and print, and which coincide and line up all the time.
using Sketch = std::vector<std::vector<std::pair<int, int>>>;

enum class Kind : std::uint8_t { tiny, aligned, nearly_aligned, general, slivers, huge };

Point spread(Point point, Kind kind, Random& random) {
    const auto jitter = [&](int reach) { return random.below(2 * reach + 1) - reach; };
    switch (kind) {
        case Kind::tiny:
            return point;
        case Kind::aligned:
            return {point.x * 840, point.y * 840};
        case Kind::nearly_aligned:
            return {point.x * 500 + jitter(1), point.y * 500 + jitter(1)};
        case Kind::general:
            return {point.x * 500 + jitter(250), point.y * 500 + jitter(250)};
        case Kind::slivers:
            return {point.x * 100000 + jitter(3), point.x * 37000 + point.y};
        case Kind::huge:
            break;
    }
    const auto far = [&](int value) {
        return std::clamp(value * (largest_coordinate / 4) + jitter(1), -largest_coordinate, largest_coordinate);
    };
    return {far(point.x), far(point.y)};
}

/// Checks a property on rings of every kind. They may cross themselves, and two points stand for a rectangle.
void for_all_rings(int count, const std::function<void(const Rings&, Random&)>& property) {
    const auto coordinate = rc::gen::resize(100, rc::gen::inRange(-4, 5));
    const auto corner = rc::gen::pair(coordinate, coordinate);
    const auto ring = rc::gen::scale(0.08, rc::gen::container<Sketch::value_type>(corner));
    const auto sketches = rc::gen::withSize(
        [=](int size) { return rc::gen::container<Sketch>(1 + static_cast<std::size_t>(size) / 20, ring); });
    using enum Kind;
    for (const Kind kind : {tiny, aligned, nearly_aligned, general, slivers, huge}) {
        const auto one_case = [&] {
            const Sketch sketch = *sketches;
            Random random(*rc::gen::arbitrary<std::uint64_t>());
            Rings rings;
            for (const auto& corners : sketch) {
                Ring& made = rings.emplace_back();
                for (const auto& [x, y] : corners) {
                    made.push_back(spread({x, y}, kind, random));
                }
                if (made.size() == 2) {
                    made = {made[0], {made[1].x, made[0].y}, made[1], {made[0].x, made[1].y}};
                }
            }
            if (random.below(4) == 0) {
                rings.push_back(rings.front());
            }
            property(rings, random);
        };
        const rc::detail::TestParams settings = {.seed = static_cast<std::uint64_t>(kind), .maxSuccess = cases(count)};
        const rc::detail::TestResult result = rc::detail::checkTestable(one_case, rc::detail::TestMetadata(), settings);
        if (!result.is<rc::detail::SuccessResult>()) {
            std::ostringstream message;
            rc::detail::printResultMessage(result, message);
            ADD_FAILURE() << "rings of kind " << static_cast<int>(kind) << ": " << message.str();
        }
    }
}

/// Far quicker to compile than RC_ASSERT.
void require(bool holds, const char* claim) {
    if (!holds) {
        RC_FAIL(claim);
    }
}

std::vector<Stroke> strokes_of(const Rings& rings) {
    std::vector<Stroke> strokes;
    for (std::uint32_t ring = 0; ring < rings.size(); ++ring) {
        for (std::size_t i = 0; i < rings[ring].size(); ++i) {
            const Stroke stroke = {rings[ring][i], rings[ring][(i + 1) % rings[ring].size()], ring % 2};
            if (stroke.from != stroke.to) {
                strokes.push_back(stroke);
            }
        }
    }
    return strokes;
}

/// One bit for each channel that winds round the place.
Label which_channels(std::span<const std::int32_t> windings) {
    return static_cast<Label>((windings[0] != 0 ? 1 : 0) + (windings[1] != 0 ? 2 : 0));
}

Label where_positive(std::span<const std::int32_t> windings) { return windings[0] > 0 ? 1 : 0; }

PlanarMap map_of(const Rings& rings) {
    static Overlay overlay;  // kept, so that what one run leaves behind would show in the next
    overlay.clear();
    for (std::uint32_t i = 0; i < rings.size(); ++i) {
        overlay.add_ring(rings[i], i % 2);
    }
    return overlay.run(which_channels, 2);
}

/// What an edge adds to the winding number round a point.
int winding_of(Point from, Point to, Point point) {
    if ((from.x <= point.x) == (to.x <= point.x)) {
        return 0;
    }
    const std::int64_t where = side(from, to, point);
    return from.x < to.x ? static_cast<int>(where > 0) : -static_cast<int>(where < 0);
}

int label_at(const PlanarMap& map, Point point) {
    int label = 0;
    for (const Border& border : map.borders) {
        label += (border.above - border.below) * winding_of(map.points[border.from], map.points[border.to], point);
    }
    return label;
}

double distance_to(Point point, Point from, Point to) {
    return length(to_vec2(point) - nearest_on_segment(to_vec2(point), to_vec2(from), to_vec2(to)));
}

double distance_to(Point point, const std::vector<Stroke>& strokes) {
    double least = infinity;
    for (const Stroke& stroke : strokes) {
        least = std::min(least, distance_to(point, stroke.from, stroke.to));
    }
    return least;
}

Point point_near(const std::vector<Stroke>& strokes, double reach, Random& random) {
    const Stroke& stroke = strokes[random.below(strokes.size())];
    const double share = std::clamp(random.between(-0.2, 1.2), 0.0, 1.0);
    const Vec2 aside = {random.between(-reach, reach), random.between(-reach, reach)};
    return round_to_point(to_vec2(stroke.from) + to_vec2(stroke.to - stroke.from) * share + aside);
}

void require_meeting_only_at_ends(const std::vector<Segment>& segments) {
    const auto straddles = [](Segment a, Segment b) {
        const std::int64_t first = side(a.from, a.to, b.from);
        const std::int64_t second = side(a.from, a.to, b.to);
        return (first < 0 && second > 0) || (first > 0 && second < 0);
    };
    const auto holds = [](Segment a, Point p) { return side(a.from, a.to, p) == 0 && dot(a.from - p, a.to - p) < 0; };
    for (const Segment a : segments) {
        for (const Segment b : segments) {
            require(!straddles(a, b) || !straddles(b, a), "no two segments cross");
            require(!holds(a, b.from) && !holds(a, b.to), "no segment ends inside another");
        }
    }
}

/// Twice the area with a label. Sums wrap, so that huge partial sums do no harm.
std::int64_t twice_area(const PlanarMap& map, Label label) {
    std::uint64_t sum = 0;
    for (const Border& border : map.borders) {
        const int sign = static_cast<int>(border.above == label) - static_cast<int>(border.below == label);
        sum += static_cast<std::uint64_t>(sign * cross(map.points[border.from], map.points[border.to]));
    }
    return static_cast<std::int64_t>(sum);
}

ClipperLib::Paths clipper_paths(const Rings& rings, std::size_t channel, ClipperLib::cInt scale) {
    ClipperLib::Paths paths;
    for (std::size_t i = channel; i < rings.size(); i += 2) {
        paths.emplace_back();
        for (const Point point : rings[i]) {
            paths.back().emplace_back(point.x * scale, point.y * scale);
        }
    }
    return paths;
}

/// By the even-odd rule, slab by slab, since Clipper sometimes returns a ring the wrong way round where rings touch.
double area_of(const ClipperLib::Paths& paths) {
    std::vector<std::pair<Vec2, Vec2>> edges;
    std::vector<double> cuts;
    const auto real = [](ClipperLib::IntPoint p) { return Vec2{static_cast<double>(p.X), static_cast<double>(p.Y)}; };
    for (const ClipperLib::Path& path : paths) {
        for (std::size_t i = 0; i < path.size(); ++i) {
            edges.emplace_back(real(path[i]), real(path[(i + 1) % path.size()]));
            cuts.push_back(real(path[i]).x);
        }
    }
    std::ranges::sort(cuts);
    double area = 0;
    for (std::size_t slab = 1; slab < cuts.size(); ++slab) {
        const double x = (cuts[slab - 1] + cuts[slab]) / 2;
        std::vector<double> heights;
        for (const auto& [a, b] : edges) {
            if ((a.x < x) != (b.x < x)) {
                heights.push_back(a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
            }
        }
        std::ranges::sort(heights);
        for (std::size_t i = 1; i < heights.size(); i += 2) {
            area += (heights[i] - heights[i - 1]) * (cuts[slab] - cuts[slab - 1]);
        }
    }
    return area;
}

TEST(SnapRounding, LeavesClosedLoopsThatMeetOnlyAtEndsAndStayNearTheInput) {
    SnapRounder rounder;
    for_all_rings(200, [&](const Rings& rings, Random& /*random*/) {
        const std::vector<Stroke> strokes = strokes_of(rings);
        rounder.run(strokes);
        const std::span<const Point> points = rounder.points();
        std::vector<Segment> pieces;
        std::vector<int> flow(2 * points.size());
        for (std::uint32_t from = 0; from < points.size(); ++from) {
            require(from == 0 || points[from - 1] < points[from], "points are in order");
            for (const Fragment& fragment : rounder.fragments_from(from)) {
                const Segment piece = {points[from], points[fragment.to]};
                const auto is_source = [&](const Stroke& stroke) {
                    return stroke.channel == fragment.channel &&
                           distance_to(piece.from, stroke.from, stroke.to) < 0.7072 &&
                           distance_to(piece.to, stroke.from, stroke.to) < 0.7072;
                };
                require(from < fragment.to, "fragments run forwards");
                require(std::ranges::any_of(strokes, is_source), "each fragment is within half a step of a stroke");
                flow[2 * from + fragment.channel] += fragment.winding;
                flow[2 * fragment.to + fragment.channel] -= fragment.winding;
                pieces.push_back(piece);
            }
        }
        require(std::ranges::all_of(flow, [](int sum) { return sum == 0; }), "loops stay closed");
        require_meeting_only_at_ends(pieces);
    });
}

TEST(Overlay, GivesASortedPlanarMap) {
    for_all_rings(200, [](const Rings& rings, Random& /*random*/) {
        const PlanarMap map = map_of(rings);
        std::vector<Segment> segments;
        for (const Border& border : map.borders) {
            require(border.from < border.to && border.to < map.points.size(), "borders run forwards");
            require(border.above != border.below, "borders part different labels");
            const Segment next = {map.points[border.from], map.points[border.to]};
            if (!segments.empty()) {
                const Segment last = segments.back();
                require(last.from < next.from || (last.from == next.from && side(last.from, last.to, next.to) > 0),
                        "borders are sorted");
            }
            segments.push_back(next);
        }
        require_meeting_only_at_ends(segments);
    });
}

TEST(Overlay, LabelsPlacesAsTheirWindingNumbersSay) {
    for_all_rings(200, [](const Rings& rings, Random& random) {
        const PlanarMap map = map_of(rings);
        const std::vector<Stroke> strokes = strokes_of(rings);
        for (int i = 0; i < 100 && !strokes.empty(); ++i) {
            const Point point = point_near(strokes, i % 2 == 0 ? 3 : 300, random);
            std::array<std::int32_t, 2> windings = {};
            for (const Stroke& stroke : strokes) {
                windings[stroke.channel] += winding_of(stroke.from, stroke.to, point);
            }
            require(distance_to(point, strokes) < 0.7072 || label_at(map, point) == which_channels(windings),
                    "the label is right");
        }
    });
}

TEST(Overlay, FindsTheAreasThatClipperFinds) {
    for_all_rings(200, [](const Rings& rings, Random& /*random*/) {
        constexpr ClipperLib::cInt scale = 1024;  // so that Clipper's own rounding does not count
        const PlanarMap map = map_of(rings);
        const auto ours = [&](Label label) { return static_cast<double>(twice_area(map, label)) / 2; };
        const auto theirs = [&](ClipperLib::ClipType operation) {
            ClipperLib::Clipper clipper;
            ClipperLib::Paths result;
            clipper.AddPaths(clipper_paths(rings, 0, scale), ClipperLib::ptSubject, true);
            clipper.AddPaths(clipper_paths(rings, 1, scale), ClipperLib::ptClip, true);
            clipper.Execute(operation, result, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
            return area_of(result) / (scale * scale);
        };
        double slack = 0;
        for (const Stroke& stroke : strokes_of(rings)) {
            slack += 0.71 * length(to_vec2(stroke.to - stroke.from));
        }
        require(std::abs(ours(1) - theirs(ClipperLib::ctDifference)) <= slack, "the difference agrees");
        require(std::abs(ours(3) - theirs(ClipperLib::ctIntersection)) <= slack, "the intersection agrees");
        require(std::abs(ours(1) + ours(2) + ours(3) - theirs(ClipperLib::ctUnion)) <= slack, "the union agrees");
    });
}

TEST(Overlay, DoesNotDependOnTheOrderOfItsInput) {
    for_all_rings(100, [](const Rings& rings, Random& random) {
        std::vector<Stroke> strokes = strokes_of(rings);
        Overlay overlay;
        for (; !strokes.empty(); strokes.pop_back()) {
            std::swap(strokes.back(), strokes[random.below(strokes.size())]);
            overlay.add(strokes.back().from, strokes.back().to, strokes.back().channel);
        }
        const PlanarMap& shuffled = overlay.run(which_channels, 2);
        const PlanarMap map = map_of(rings);
        const auto fields = [](const Border& b) { return std::tuple(b.from, b.to, b.below, b.above); };
        require(map.points == shuffled.points && std::ranges::equal(map.borders, shuffled.borders, {}, fields, fields),
                "the maps are equal");
    });
}

/// Convex faces tile a map if their edges pair up, but for those that are exactly its borders.
void require_tiling(const PlanarMap& map, const ConvexPolygons& faces) {
    std::vector<std::pair<Point, Label>> sides(faces.edges.size());  // each edge's far end, and its face's label
    std::array<std::int64_t, 4> areas = {};
    for (const auto& [first, count, label] : faces.polygons) {
        std::int64_t area = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const Point from = faces.edges[first + i].from;
            const Point to = faces.edges[first + (i + 1) % count].from;
            for (std::uint32_t other = first; other < first + count; ++other) {
                require(from != to && side(from, to, faces.edges[other].from) >= 0, "faces are convex");
            }
            sides[first + i] = {to, label};
            area += side(faces.edges[first].from, from, to);
        }
        require(area > 0 && label != 0, "faces have an area and a label");
        areas[label] += area;
    }
    std::multiset<std::tuple<std::uint64_t, std::uint64_t, Label>> found;
    for (std::uint32_t edge = 0; edge < sides.size(); ++edge) {
        const auto [from, twin] = faces.edges[edge];
        require(twin == none || (faces.edges[twin].twin == edge && sides[twin].first == from), "twins are mutual");
        if (twin == none || sides[twin].second != sides[edge].second) {
            found.emplace(sort_key(from), sort_key(sides[edge].first), sides[edge].second);
        }
    }
    std::ptrdiff_t outer_edges = 0;
    decltype(found) expected;
    for (const Border& border : map.borders) {
        expected.emplace(sort_key(map.points[border.from]), sort_key(map.points[border.to]), border.above);
        expected.emplace(sort_key(map.points[border.to]), sort_key(map.points[border.from]), border.below);
        outer_edges += static_cast<int>(border.above == 0 || border.below == 0);
    }
    std::erase_if(expected, [](const auto& edge) { return std::get<2>(edge) == 0; });
    require(found == expected, "the faces' outer edges are the map's borders");
    require(std::ranges::count(faces.edges, none, &Triangulation::HalfEdge::twin) == outer_edges,
            "faces are joined across borders between labels");
    for (Label label = 1; label < 4; ++label) {
        require(areas[label] == twice_area(map, label), "each label keeps its area");
    }
}

TEST(Triangulator, TilesEachRegionWithDelaunayTriangles) {
    Triangulator triangulator;
    for_all_rings(200, [&](const Rings& rings, Random& /*random*/) {
        const PlanarMap map = map_of(rings);
        const Triangulation& triangles = triangulator.run(map);
        ConvexPolygons faces = {triangles.edges, {}};
        for (const Label label : triangles.labels) {
            faces.polygons.push_back({3 * count_of(faces.polygons), 3, label});
        }
        require_tiling(map, faces);
        const auto opposite_angle = [&](std::uint32_t edge) {
            const Point apex = triangles.edges[Triangulation::previous(edge)].from;
            const Point a = triangles.edges[edge].from - apex;
            const Point b = triangles.edges[Triangulation::next(edge)].from - apex;
            return std::atan2(static_cast<double>(cross(a, b)), static_cast<double>(dot(a, b)));
        };
        for (std::uint32_t edge = 0; edge < triangles.edges.size(); ++edge) {
            require(!triangles.is_diagonal(edge) ||
                        opposite_angle(edge) + opposite_angle(triangles.edges[edge].twin) < radians(180.001),
                    "no diagonal needs a flip");
        }
    });
}

TEST(ConvexMerger, TilesEachRegionWithConvexPolygons) {
    Triangulator triangulator;
    ConvexMerger merger;
    for_all_rings(200, [&](const Rings& rings, Random& /*random*/) {
        const PlanarMap map = map_of(rings);
        require_tiling(map, merger.run(triangulator.run(map)));
    });
}

TEST(ConvexMerger, GivesBackAConvexPolygonWhole) {
    const PlanarMap map = map_of({{{0, 0}, {10, -3}, {20, 0}, {24, 9}, {18, 20}, {3, 17}, {-4, 8}}});
    EXPECT_EQ(ConvexMerger().run(Triangulator().run(map)).polygons.size(), 1U);
}

/// The outline of everything labelled, as rings that turn left where regions touch.
Rings rings_of(const PlanarMap& map) {
    Array<Segment> rest = outline_of(map);
    Rings rings;
    while (!rest.empty()) {
        const Segment first = rest.front();
        Ring& ring = rings.emplace_back();
        for (Segment last = first; ring.empty() || last.from != first.from || last.to != first.to;) {
            ring.push_back(last.from);
            const Point along = last.to - last.from;
            const auto next = std::ranges::max_element(rest, {}, [&](const Segment& segment) {
                const Point out = segment.to - segment.from;
                return segment.from != last.to
                           ? -infinity
                           : std::atan2(static_cast<double>(cross(along, out)), static_cast<double>(dot(along, out)));
            });
            last = *next;
            rest.erase(next);
        }
    }
    return rings;
}

PlanarMap shrunk(const Rings& rings, double by) {
    Overlay overlay;
    Offsetter offsetter;
    for (const Ring& ring : rings) {
        std::vector<RingPoint> corners(ring.size());
        std::ranges::transform(ring, corners.begin(), [](Point point) { return RingPoint{point}; });
        offsetter.add_shrunk(corners, by, overlay, 0);
    }
    return overlay.run(where_positive);
}

/// Leaves room for offset curves within `largest_coordinate`.
Rings halved_if_huge(Rings rings) {
    for (Ring& ring : rings) {
        for (Point& point : ring) {
            const auto fit = [](int value) { return std::abs(value) > (1 << 24) ? value / 2 : value; };
            point = {fit(point.x), fit(point.y)};
        }
    }
    return rings;
}

TEST(Offsetter, KeepsWhatIsFarFromWallsAndNothingThatIsNear) {
    for_all_rings(200, [](const Rings& rings, Random& random) {
        const PlanarMap region = map_of(halved_if_huge(rings));
        const Rings outline = rings_of(region);
        const std::vector<Stroke> walls = strokes_of(outline);
        const double by = std::array{0.0, 2.5, 40.0, 250.0, 409.6, 420.0}[random.below(6)];
        const PlanarMap map = shrunk(outline, by);
        constexpr double rounding = 1.5;
        for (const Point corner : map.points) {
            require(distance_to(corner, walls) >= by - rounding, "no corner is near a wall");
        }
        for (int i = 0; i < 100 && !walls.empty(); ++i) {
            const Point point = point_near(walls, 1.5 * by + 4, random);
            const double room = distance_to(point, walls) * (label_at(region, point) != 0 ? 1 : -1);
            require(room >= by - rounding || label_at(map, point) == 0, "what is near a wall goes");
            require(room <= by * arc_reach + rounding || label_at(map, point) == 1, "what is far from walls stays");
        }
    });
}

TEST(Offsetter, LeavesAnAreaBetweenThoseOfClippersRoundOffsets) {
    for_all_rings(50, [](const Rings& rings, Random& random) {
        const Rings outline = rings_of(map_of(halved_if_huge(rings)));
        const double by = random.between(20, 400);
        const auto theirs = [&](double inwards) {
            ClipperLib::ClipperOffset offset;
            ClipperLib::Paths result;
            offset.AddPaths(clipper_paths(outline, 0, 1), ClipperLib::jtRound, ClipperLib::etClosedPolygon);
            offset.AddPaths(clipper_paths(outline, 1, 1), ClipperLib::jtRound, ClipperLib::etClosedPolygon);
            offset.Execute(result, -inwards);
            return area_of(result);
        };
        const double ours = static_cast<double>(twice_area(shrunk(outline, by), 1)) / 2;
        require(ours <= theirs(by - 3) && ours >= theirs(by * arc_reach + 3), "the area is between");
    });
}

TEST(Offsetter, MovesOnlyWalls) {
    Overlay overlay;
    const std::array<RingPoint, 4> ring = {{{{0, 0}}, {{100, 0}, false}, {{100, 60}}, {{0, 60}, false}}};
    Offsetter().add_shrunk(ring, 10, overlay, 0);
    EXPECT_EQ(twice_area(overlay.run(where_positive), 1), 2 * 100 * 40);
}

TEST(Offsetter, GivesAWallOfNoThicknessRoundEnds) {
    const PlanarMap map = shrunk({{{0, 0}, {4000, 0}, {4000, 4000}, {0, 4000}}, {{1000, 2000}, {3000, 2000}}}, 100);
    const double ends = 3800.0 * 3800 - 2000 * 200 - static_cast<double>(twice_area(map, 1)) / 2;
    EXPECT_NEAR(ends, 8 * 100 * 100 * std::tan(radians(22.5)), 300);  // an octagon round the circle
}

}  // namespace
}  // namespace byway::test
