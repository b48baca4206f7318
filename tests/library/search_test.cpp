// The exact search, against a visibility graph and against the true geometry.
#include <algorithm>
#include <cmath>
#include <map>

#include "support/support.hpp"

namespace byway::test {
namespace {

/// Shortest paths on a flat mesh, from its outline alone. It works in units fine enough to make its predicates exact.
class VisibilityGraph {
  public:
    explicit VisibilityGraph(const std::vector<Drawing::Line>& outline) {
        std::multimap<Spot, Spot> onward;
        for (const auto& [from, to] : outline) {
            walls_.emplace_back(spot_of(from), spot_of(to));
            onward.emplace(spot_of(from), spot_of(to));
        }
        for (const auto& [from, to] : walls_) {
            const auto [first, last] = onward.equal_range(to);
            if (std::any_of(first, last, [&](const auto& next) { return side(from, to, next.second) < 0; })) {
                corners_.push_back(to);
            }
        }
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            lengths_.emplace_back(corners_.size(), 0);
            for (std::size_t j = 0; j < i; ++j) {
                lengths_[i][j] = lengths_[j][i] = straight(corners_[i], corners_[j]);
            }
        }
    }

    /// Dijkstra's search. Infinite if there is no way.
    double shortest(Vec3 start, Vec3 goal) const {
        double best = straight(spot_of(start), spot_of(goal));
        std::vector<double> reached;
        std::vector<std::size_t> open;
        for (const Spot& corner : corners_) {
            open.push_back(reached.size());
            reached.push_back(straight(spot_of(start), corner));
        }
        while (!open.empty()) {
            const std::size_t next = *std::ranges::min_element(open, {}, [&](std::size_t i) { return reached[i]; });
            if (reached[next] >= best) {
                break;
            }
            std::erase(open, next);
            best = std::min(best, reached[next] + straight(corners_[next], spot_of(goal)));
            for (const std::size_t other : open) {
                reached[other] = std::min(reached[other], reached[next] + lengths_[next][other]);
            }
        }
        return best;
    }

    bool holds(Vec3 point) const { return holds_half_of(spot_of(point), spot_of(point)); }

  private:
    using Spot = std::pair<std::int64_t, std::int64_t>;
    static constexpr double units = 1 << 14;

    /// With the axes in this order, the ground lies to the left of the outline.
    static Spot spot_of(Vec3 point) { return {std::llround(point.x * units), std::llround(point.z * units)}; }
    static std::int64_t side(Spot a, Spot b, Spot c) {
        return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
    }
    static bool is_on(Spot a, Spot b, Spot point) {
        return std::min(a, b) <= point && point <= std::max(a, b) && side(a, b, point) == 0;
    }
    static bool straddle(Spot a, Spot b, Spot c, Spot d) {
        return (side(a, b, c) < 0 && side(a, b, d) > 0) || (side(a, b, c) > 0 && side(a, b, d) < 0);
    }

    /// Whether the midpoint of two spots is on the ground or its outline.
    bool holds_half_of(Spot a, Spot b) const {
        const Spot point = {a.first + b.first, a.second + b.second};
        bool inside = false;
        for (const auto& wall : walls_) {
            const Spot from = {2 * wall.first.first, 2 * wall.first.second};
            const Spot to = {2 * wall.second.first, 2 * wall.second.second};
            if (is_on(from, to, point)) {
                return true;
            }
            if ((from.first <= point.first) != (to.first <= point.first) &&
                (side(from, to, point) > 0) == (from < to)) {
                inside = !inside;
            }
        }
        return inside;
    }

    double straight(Spot a, Spot b) const {
        if (std::ranges::any_of(walls_, [&](const auto& wall) {
                return straddle(a, b, wall.first, wall.second) && straddle(wall.first, wall.second, a, b);
            })) {
            return endless;
        }
        // Between the corners that it grazes, the line is wholly on the ground or wholly off it.
        std::vector<Spot> stops = {a, b};
        for (const auto& wall : walls_) {
            if (is_on(a, b, wall.first)) {
                stops.push_back(wall.first);
            }
        }
        std::ranges::sort(stops);
        for (std::size_t i = 1; i < stops.size(); ++i) {
            if (!holds_half_of(stops[i - 1], stops[i])) {
                return endless;
            }
        }
        return std::hypot(static_cast<double>(a.first - b.first), static_cast<double>(a.second - b.second)) / units;
    }

    std::vector<std::pair<Spot, Spot>> walls_;
    std::vector<Spot> corners_;
    std::vector<std::vector<double>> lengths_;
};

constexpr double half_room = 10;

/// A square room with boxes in it.
struct BoxMap {
    struct Box {
        Placement place;
        Vec3 half;
    };

    Site site;
    std::vector<Box> boxes;

    BoxMap(Random& random, bool on_grid) {
        site.floor(-half_room, -half_room, half_room, half_room);
        for (int i = 0; i < (on_grid ? 24 : 14); ++i) {
            Box box = {{random.within({-9, 0, -9}, {9, 0, 9}), random.between(0, 90)},
                       random.within({0.05, 1, 0.05}, {3, 1, 1})};
            if (on_grid) {
                box = {{{2.0 * random.below(9) - 8, 0, 2.0 * random.below(9) - 8}},
                       {0.5 + random.below(2), 1, 0.5 + random.below(2)}};
            }
            site.place = box.place;
            site.wall(-box.half.x, -box.half.z, box.half.x, box.half.z);
            boxes.push_back(box);
        }
    }

    /// The distance to the nearest box or ledge.
    double clearance(Vec3 point) const {
        double least = half_room - std::max(std::abs(point.x), std::abs(point.z));
        for (const auto& [place, half] : boxes) {
            const Vec3 local = Placement{{}, -place.degrees}({point.x - place.offset.x, 0, point.z - place.offset.z});
            least = std::min(least, std::hypot(std::max(0.0, std::abs(local.x) - half.x),
                                               std::max(0.0, std::abs(local.z) - half.z)));
        }
        return least;
    }
};

/// Anywhere, or on a corner, an edge, a tile's border or a tile's corner.
Vec3 awkward_point(const Drawing& drawing, const VisibilityGraph& graph, double tile, Random& random) {
    const auto round_to = [](double value, double unit) { return std::round(value / unit) * unit; };
    for (;;) {
        const auto [from, to] = drawing.outline[random.below(drawing.outline.size())];
        const auto [a, b, c] = drawing.triangles[random.below(drawing.triangles.size())].corners;
        const Vec3 any = random.within({-half_room, 0, -half_room}, {half_room, 0, half_room});
        const std::array<Vec3, 7> choices = {{from,
                                              mix(from, to, 0.5),
                                              mix(a, c, 0.5),
                                              {round_to(any.x, 0x1p-12), 0, round_to(any.z, 0x1p-12)},
                                              {round_to(any.x, tile), 0, round_to(any.z, 0x1p-12)},
                                              {round_to(any.x, tile), 0, round_to(any.z, tile)},
                                              {round_to(any.x, 0.5), 0, round_to(any.z, 0.5)}}};
        if (const Vec3 point = choices[random.below(choices.size())]; graph.holds(point)) {
            return point;
        }
    }
}

void check_against_graph(const NavMesh& mesh, Random& random) {
    Drawing drawing;
    mesh.draw(drawing);
    ASSERT_FALSE(drawing.outline.empty());
    const VisibilityGraph graph(drawing.outline);
    MeshQuery query;
    for (int i = 0; i < 40; ++i) {
        const Vec3 a = awkward_point(drawing, graph, mesh.settings().tile, random);
        const Vec3 b = awkward_point(drawing, graph, mesh.settings().tile, random);
        const double expected = graph.shortest(a, b);
        for (const auto& [start, goal] : {std::pair(a, b), std::pair(b, a)}) {
            SCOPED_TRACE(testing::Message() << "from " << start << " to " << goal);
            const Path path = query.find_path(mesh, start, goal);
            ASSERT_EQ(path.status(), expected == endless ? PathStatus::partial : PathStatus::complete);
            ASSERT_LT(plan_distance(path.corners().front(), start), 1e-3);
            if (expected != endless) {
                ASSERT_LT(plan_distance(path.corners().back(), goal), 1e-3);
                ASSERT_NEAR(plan_length(path), expected, 1e-3);
                ASSERT_TRUE(path.is_shortest());
            }
        }
    }
}

void check_box_maps(bool on_grid, double radius) {
    for (int seed = 0; seed < cases(8); ++seed) {
        Random random(seed);
        const BoxMap map(random, on_grid);
        for (const double tile : {2, 6, 32}) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", tile " << tile << ", radius " << radius);
            ASSERT_NO_FATAL_FAILURE(
                check_against_graph(baked(map.site.scene, {.radius = radius, .tile = tile}), random));
        }
    }
}

TEST(ExactSearch, MatchesAVisibilityGraphAmongRandomBoxes) { check_box_maps(false, 0.4); }

TEST(ExactSearch, MatchesAVisibilityGraphAmongCollinearCorners) {
    check_box_maps(true, 0.4);
    check_box_maps(true, 0.25);
}

TEST(ExactSearch, MatchesAVisibilityGraphWithWallsAlongTileBorders) { check_box_maps(true, 0.5); }

/// Cells 2.5 wide, each open to the west or the south and a few to both, so that most of the ground is dead ends.
Site maze(Random& random) {
    Site site;
    site.floor(-half_room, -half_room, half_room, half_room);
    for (int row = 1; row < 8; ++row) {
        for (int column = 1; column < 8; ++column) {
            const double x = column * 2.5 - half_room;
            const double z = row * 2.5 - half_room;
            const int choice = random.below(9);
            if (choice < 4) {
                site.wall(x - 0.25, z - 0.25, x + 0.25, z + 2.75);
            } else if (choice < 8) {
                site.wall(x - 0.25, z - 0.25, x + 2.75, z + 0.25);
            }
        }
    }
    return site;
}

TEST(ExactSearch, MatchesAVisibilityGraphInAMaze) {
    for (int seed = 0; seed < cases(4); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        ASSERT_NO_FATAL_FAILURE(check_against_graph(baked(maze(random).scene, {.radius = 0.25}), random));
    }
}

TEST(ExactSearch, TakesLinksThatStartAndLandInDeadEnds) {
    MeshQuery query;
    Random random(1);
    const NavMesh plain = baked(maze(random).scene, {.radius = 0.25});
    Drawing drawing;
    plain.draw(drawing);
    const VisibilityGraph graph(drawing.outline);
    const auto in_a_cell = [&] { return Vec3{random.below(8) * 2.5 - 8.75, 0, random.below(8) * 2.5 - 8.75}; };
    int taken = 0;
    for (int i = 0; i < cases(100); ++i) {
        const auto [start, from, to, goal] = std::array{in_a_cell(), in_a_cell(), in_a_cell(), in_a_cell()};
        NavMesh mesh = plain;
        ASSERT_TRUE(mesh.add_link({.from = from, .to = to, .two_way = false, .cost = 1}));
        const double walking = graph.shortest(start, goal);
        const double expected = std::min(walking, graph.shortest(start, from) + 1 + graph.shortest(to, goal));
        taken += static_cast<int>(expected < walking);
        SCOPED_TRACE(i);
        ASSERT_NEAR(query.find_path(mesh, start, goal).cost(), expected, 1e-3);
        ASSERT_EQ(query.find_path(mesh, start, goal, {.fast = true}).status(), PathStatus::complete);
    }
    EXPECT_GT(taken, 10);
}

TEST(ExactSearch, CostsToManyGoalsMatchAVisibilityGraphOverSmallTiles) {
    for (int seed = 0; seed < cases(4); ++seed) {
        Random random(seed);
        const NavMesh mesh = baked(BoxMap(random, seed % 2 == 0).site.scene, {.tile = 2});
        Drawing drawing;
        mesh.draw(drawing);
        const VisibilityGraph graph(drawing.outline);
        std::array<Vec3, 30> places;
        std::ranges::generate(places, [&] { return awkward_point(drawing, graph, 2, random); });
        std::array<double, places.size()> costs = {};
        ASSERT_EQ(MeshQuery().find_costs(mesh, places[0], places, costs), PathReason::none);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const double expected = graph.shortest(places[0], places[i]);
            ASSERT_NEAR(std::min(costs[i], 1e9), std::min(expected, 1e9), 1e-3) << "seed " << seed << places[i];
        }
    }
}

TEST(Clearance, OutlinesAndPathsKeepTheRadiusFromTrueBoxes) {
    constexpr double least = 0.4 - 0.02;
    MeshQuery query;
    for (int seed = 0; seed < cases(20); ++seed) {
        Random random(seed);
        const BoxMap map(random, false);
        const NavMesh mesh = baked(map.site.scene, {.tile = seed % 2 == 0 ? 4.0 : 32.0});
        Drawing drawing;
        mesh.draw(drawing);
        for (const auto& [from, to] : drawing.outline) {
            for (const double share : {0.0, 0.25, 0.5, 0.75}) {
                ASSERT_GE(map.clearance(mix(from, to, share)), least) << "seed " << seed << mix(from, to, share);
            }
        }
        for (int i = 0; i < 10; ++i) {
            const Vec3 start = random.within({-9, 0, -9}, {9, 0, 9});
            const Path path = query.find_path(mesh, start, random.within({-9, 0, -9}, {9, 0, 9}), {.snap_range = 10});
            for (const Vec3 point : points_along(path, 0.1)) {
                ASSERT_GE(map.clearance(point), least) << "seed " << seed << point;
            }
        }
    }
}

TEST(Clearance, ThereIsGroundWhereverTheBodyFits) {
    for (int seed = 0; seed < cases(20); ++seed) {
        Random random(seed);
        const BoxMap map(random, false);
        const NavMesh mesh = baked(map.site.scene, {.tile = seed % 2 == 0 ? 4.0 : 32.0, .min_island = 0});
        for (int i = 0; i < 1000; ++i) {
            const Vec3 point = random.within({-half_room, 0, -half_room}, {half_room, 0, half_room});
            ASSERT_TRUE(map.clearance(point) < 0.4 * 1.09 + 0.06 || MeshQuery().ground_below(mesh, point))
                << "seed " << seed << point;
        }
    }
}

/// Towers side by side on one ground. Each has two decks, and a ramp, stairs, a spiral or nothing up to each.
struct Storeys {
    struct Stop {
        Vec3 at;
        /// Stops with the same number are joined. The ground is 0.
        int island = 0;
    };

    Site site;
    std::vector<Stop> stops;

    explicit Storeys(Random& random) {
        site.place = {random.within({-9, -9, -9}, {9, 9, 9}), random.below(3) == 0 ? 0 : random.between(0, 360)};
        site.floor(-16, -9, 16, 20);
        stops = {{site.place({-15, 0, -8})}, {site.place({15, 0, 19})}};
        for (const double z : {0, 13}) {
            const double height = random.between(2.4, 3.2);
            int island = 0;
            for (int level = 0; level < 2; ++level) {
                // The upper deck is the shorter, so that the way up to it stands on the lower one.
                const double edge = level == 0 ? -6 : 4;
                const double top = (level + 1) * height;
                site.floor(edge, z - 5, 12, z + 4, top);
                island =
                    add_way_up({edge, top, z + 2 * level}, height, random) ? island : static_cast<int>(stops.size());
                stops.push_back({site.place({random.between(9, 11), top, z + random.between(-4, 3)}), island});
            }
            stops.push_back({site.place({8, 0, z})});
        }
    }

    /// It arrives at `head`, going along x.
    bool add_way_up(Vec3 head, double height, Random& random) {
        const int steps = static_cast<int>(height / random.between(0.17, 0.24));
        const double run = steps * 0.3;
        const double foot = head.y - height;
        switch (random.below(5)) {
            case 0:
                site.strip({{head.x - run - 1, foot}, head}, head.z - 1, head.z + 1);
                return true;
            case 1:
            case 2:
                site.stairs({head.x - run, foot, head.z}, 2, 0.3, height / steps, steps,
                            random.below(2) == 0 ? 0.05 : 9);
                return true;
            case 3:
                for (int i = 0; i < steps; ++i) {
                    const double end = radians(-90) - i * 0.15;
                    site.wedge({head.x, head.y - i * height / steps, head.z}, end - 0.15, end, 0.1);
                }
                return true;
            default:
                return false;
        }
    }
};

TEST(Storeys, ReachAndLengthDoNotDependOnTheTileSize) {
    MeshQuery query;
    for (int seed = 0; seed < cases(12); ++seed) {
        Random random(seed);
        const Storeys level(random);
        std::vector<NavMesh> meshes;
        for (const double tile : {64, 2, 6, 16}) {
            meshes.push_back(baked(level.site.scene, {.tile = tile}));
        }
        for (const auto& [start, island] : level.stops) {
            for (const auto& [goal, goal_island] : level.stops) {
                const double expected = plan_length(query.find_path(meshes[0], goal, start));
                for (const NavMesh& mesh : meshes) {
                    SCOPED_TRACE(testing::Message() << "seed " << seed << ", tile " << mesh.settings().tile << ", from "
                                                    << start << " to " << goal);
                    const Path path = query.find_path(mesh, start, goal);
                    ASSERT_EQ(path.status(), island == goal_island ? PathStatus::complete : PathStatus::partial);
                    if (island == goal_island) {
                        ASSERT_NEAR(plan_length(path), expected, 0.08);
                    }
                }
            }
        }
    }
}

/// How far the point is above or below the nearest face that looks up.
double height_off(const Drawing& level, Vec3 point) {
    const auto area = [](Vec3 a, Vec3 b, Vec3 c) { return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z); };
    double least = endless;
    for (const Drawing::Triangle& triangle : level.triangles) {
        const auto [a, b, c] = triangle.corners;
        const double whole = area(a, b, c);
        const std::array shares = {area(point, b, c), area(a, point, c), area(a, b, point)};
        if (whole > 1e-6 && std::ranges::min(shares) >= -1e-9) {
            least = std::min(least, std::abs((shares[0] * a.y + shares[1] * b.y + shares[2] * c.y) / whole - point.y));
        }
    }
    return least;
}

TEST(Storeys, PathsStayOnTheGround) {
    constexpr double tallest_step = 0.27;
    MeshQuery query;
    for (int seed = 0; seed < cases(12); ++seed) {
        Random random(seed);
        const Storeys level(random);
        Drawing faces;
        level.site.scene.draw(faces);
        const NavMesh mesh = baked(level.site.scene, {.tile = seed % 2 == 0 ? 4.0 : 32.0});
        for (const Storeys::Stop& stop : level.stops) {
            for (const Vec3 point : points_along(query.find_path(mesh, level.stops[0].at, stop.at), 0.1)) {
                ASSERT_LE(height_off(faces, point), tallest_step + mesh.settings().height_error)
                    << "seed " << seed << point;
            }
        }
    }
}

}  // namespace
}  // namespace byway::test
