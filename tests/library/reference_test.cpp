// Queries on edited meshes, against slow answers that share no code with them.
#include <algorithm>
#include <cmath>

#include "support/support.hpp"

namespace byway::test {
namespace {

constexpr double width = 30;
constexpr Vec3 extent = {width, width};

/// A turned box of ground. An infinite cost makes it a wall.
struct Patch {
    Vec3 centre;
    Vec3 half;
    double cosine = 1;
    double sine = 0;
    double cost = endless;

    [[nodiscard]] Vec3 to_world(double x, double y) const {
        return {centre.x + cosine * x - sine * y, centre.y + sine * x + cosine * y};
    }
    [[nodiscard]] std::array<double, 2> to_local(Vec3 point) const {
        const double x = point.x - centre.x;
        const double y = point.y - centre.y;
        return {cosine * x + sine * y, cosine * y - sine * x};
    }
    /// Whether a corner is so near the other's border that the lattice decides if there is a gap.
    [[nodiscard]] bool nearly_touches(const Patch& other) const {
        return std::ranges::any_of(std::array{Vec3{1, 1}, Vec3{1, -1}, Vec3{-1, 1}, Vec3{-1, -1}}, [&](Vec3 sign) {
            const auto [x, y] = other.to_local(to_world(sign.x * half.x, sign.y * half.y));
            return std::abs(std::max(std::abs(x) - other.half.x, std::abs(y) - other.half.y)) < 0.004;
        });
    }
    /// The shares of a segment at which it enters and leaves.
    [[nodiscard]] std::pair<double, double> clip(Vec3 a, Vec3 b) const {
        const std::array<double, 2> from = to_local(a);
        const std::array<double, 2> to = to_local(b);
        std::pair<double, double> inside = {0, 1};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const double reach = axis == 0 ? half.x : half.y;
            const double first = (-reach - from[axis]) / (to[axis] - from[axis]);
            const double second = (reach - from[axis]) / (to[axis] - from[axis]);
            inside = {std::max(inside.first, std::min(first, second)),
                      std::min(inside.second, std::max(first, second))};
        }
        return inside;
    }
};

/// A flat square for a body of no radius, as a mesh and as a list of boxes and links.
class Field {
  public:
    /// Patches have the areas 1 and up, and do not overlap each other.
    Field(Random& random, const std::vector<double>& patch_costs, int link_count) {
        mesh = baked(floor_plan({{{0, 0}, extent}}), {.radius = 0, .tile = random.below(2) == 0 ? 8.0 : 32.0});
        edit_mesh(mesh, [&](MeshEdit& edit) {
            for (std::size_t i = 0; i < patch_costs.size(); ++i) {
                const double cost = patch_costs[i];
                const Area area = edit.define_area(std::to_string(i), cost == endless ? 1 : cost);
                filter.excluded_areas |= cost == endless ? 1U << area : 0;
                const Vec3 centre = {i % 2 == 0 ? 8.0 : 22.0, i < 2 ? 8.0 : 22.0};
                add(edit, {centre, random.within({3, 1}, {5.5, 4})}, cost, area, random);
            }
            for (int i = 0; i < 10; ++i) {
                add(edit, {random.within({}, extent), random.within({1, 0.2}, {5, 0.6})}, endless, std::nullopt,
                    random);
            }
        });
        while (std::ssize(links_) < link_count) {
            LinkDef link = {.from = open_point(random), .to = open_point(random), .two_way = random.below(2) == 0};
            link.enabled = random.below(5) != 0;
            if (random.below(3) != 0) {
                link.cost = random.between(0, 8);
            }
            EXPECT_TRUE(mesh.add_link(link));
            links_.push_back(link);
        }
        join_nodes();
    }

    Vec3 open_point(Random& random) const {
        for (;;) {
            const Vec3 point = random.within({}, extent);
            if (std::ranges::none_of(patches_, [&](const Patch& patch) {
                    const auto [x, y] = patch.to_local(point);
                    return patch.cost == endless && std::abs(x) < patch.half.x + 0.01 &&
                           std::abs(y) < patch.half.y + 0.01;
                })) {
                return point;
            }
        }
    }

    /// Dijkstra's search, over the corners of walls, the ends of links, and points along the borders of areas.
    [[nodiscard]] std::vector<double> cheapest(Vec3 start, const std::vector<Vec3>& goals) const {
        std::vector<double> reached;
        std::vector<std::size_t> open;
        for (const Vec3 node : nodes_) {
            open.push_back(reached.size());
            reached.push_back(straight(start, node));
        }
        std::vector<double> best(goals.size());
        std::ranges::transform(goals, best.begin(), [&](Vec3 goal) { return straight(start, goal); });
        while (!open.empty()) {
            const std::size_t next = *std::ranges::min_element(open, {}, [&](std::size_t i) { return reached[i]; });
            std::erase(open, next);
            for (const std::size_t other : open) {
                reached[other] = std::min(reached[other], reached[next] + costs_[next][other]);
            }
            for (std::size_t i = 0; i < goals.size(); ++i) {
                best[i] = std::min(best[i], reached[next] + straight(nodes_[next], goals[i]));
            }
        }
        return best;
    }

    /// What it costs to follow a path. A leg along a border is on its cheaper side.
    [[nodiscard]] double cost_along(const Path& path) const {
        double sum = 0;
        for (std::uint32_t i = 1; i < path.corners().size(); ++i) {
            const Vec3 a = path.corners()[i - 1];
            const Vec3 b = path.corners()[i];
            const auto crossed = std::ranges::find(path.links(), i, &PathLink::landing);
            if (crossed != path.links().end()) {
                sum += mesh.link(crossed->id).value().cost.value_or(distance(a, b));
                continue;
            }
            double least = endless;
            for (const Vec3 shift : {Vec3{0.002, 0}, {-0.002, 0}, {0, 0.002}, {0, -0.002}}) {
                least = std::min(least, over_areas({a.x + shift.x, a.y + shift.y}, {b.x + shift.x, b.y + shift.y}));
            }
            sum += least;
        }
        return sum;
    }

    NavMesh mesh;
    Filter filter;

  private:
    void add(MeshEdit& edit, Patch patch, double cost, std::optional<Area> paint, Random& random) {
        const double yaw = random.between(0, 180);
        patch = {patch.centre, patch.half, std::cos(radians(yaw)), std::sin(radians(yaw)), cost};
        const auto is_doubtful = [&](const Patch& other) {
            return patch.nearly_touches(other) || other.nearly_touches(patch);
        };
        if (patch.nearly_touches({mix({}, extent, 0.5), mix({}, extent, 0.5)}) ||
            std::ranges::any_of(patches_, is_doubtful)) {
            return;
        }
        edit.add_obstacle(
            {.position = patch.centre, .size = {2 * patch.half.x, 2 * patch.half.y, 1}, .yaw = yaw, .paint = paint});
        patches_.push_back(patch);

        // Nodes lie just on the cheaper side of the border.
        const double x = patch.half.x + (cost > 1 ? 1e-6 : -1e-6);
        const double y = patch.half.y + (cost > 1 ? 1e-6 : -1e-6);
        const std::array corners = {patch.to_world(x, y), patch.to_world(-x, y), patch.to_world(-x, -y),
                                    patch.to_world(x, -y)};
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 next = corners[(i + 1) % 4];
            const int pieces = cost == endless ? 1 : static_cast<int>(distance(corners[i], next) / 0.25);
            for (int piece = 0; piece < pieces; ++piece) {
                const Vec3 node = mix(corners[i], next, static_cast<double>(piece) / pieces);
                if (std::min(node.x, node.y) > 0 && std::max(node.x, node.y) < width) {
                    nodes_.push_back(node);
                }
            }
        }
    }

    void join_nodes() {
        std::size_t end = nodes_.size();
        for (const LinkDef& link : links_) {
            nodes_.insert(nodes_.end(), {link.from, link.to});
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            costs_.emplace_back(nodes_.size(), 0);
            for (std::size_t j = 0; j < i; ++j) {
                costs_[i][j] = costs_[j][i] = straight(nodes_[i], nodes_[j]);
            }
        }
        for (const LinkDef& link : links_) {
            const double cost = link.enabled ? link.cost.value_or(distance(link.from, link.to)) : endless;
            costs_[end][end + 1] = std::min(costs_[end][end + 1], cost);
            costs_[end + 1][end] = std::min(costs_[end + 1][end], link.two_way ? cost : endless);
            end += 2;
        }
    }

    [[nodiscard]] double over_areas(Vec3 a, Vec3 b) const {
        double factor = 1;
        for (const Patch& patch : patches_) {
            if (patch.cost != endless) {
                const auto [in, out] = patch.clip(a, b);
                factor += std::max(0.0, out - in) * (patch.cost - 1);
            }
        }
        return factor * distance(a, b);
    }

    [[nodiscard]] double straight(Vec3 a, Vec3 b) const {
        const auto blocks = [&](const Patch& patch) {
            const auto [in, out] = patch.clip(a, b);
            return patch.cost == endless && in < out;
        };
        return std::ranges::any_of(patches_, blocks) ? endless : over_areas(a, b);
    }

    std::vector<Patch> patches_;
    std::vector<LinkDef> links_;
    std::vector<Vec3> nodes_;
    std::vector<std::vector<double>> costs_;
};

testing::AssertionResult legs_are_clear(const NavMesh& mesh, const Path& path, const Filter& filter) {
    MeshQuery query;
    const std::span<const Vec3> corners = path.corners();
    for (std::uint32_t i = 1; i < corners.size(); ++i) {
        if (std::ranges::count(path.links(), i, &PathLink::landing) == 0) {
            const std::optional<RayHit> hit = query.raycast(mesh, corners[i - 1], corners[i], filter);
            if (!hit || hit->blocked) {
                return testing::AssertionFailure() << "blocked from " << corners[i - 1] << " to " << corners[i];
            }
        }
    }
    return testing::AssertionSuccess();
}

/// Calls `check` with a path, the cost that `find_costs` gives and the reference's, for each route that there is.
template <typename Check>
void for_each_route(const std::vector<double>& patch_costs, int seeds, bool fast, Check check) {
    MeshQuery query;
    for (int seed = 0; seed < cases(seeds) && !testing::Test::HasFailure(); ++seed) {
        Random random(seed);
        const Field field(random, patch_costs, seed % 2 * 5);
        for (int round = 0; round < 4; ++round) {
            const Vec3 start = field.open_point(random);
            std::vector<Vec3> goals(8);
            std::ranges::generate(goals, [&] { return field.open_point(random); });
            const std::vector<double> expected = field.cheapest(start, goals);
            std::vector<double> costs(goals.size());
            query.find_costs(field.mesh, start, goals, costs, field.filter);
            for (std::size_t i = 0; i < goals.size(); ++i) {
                SCOPED_TRACE(testing::Message() << "seed " << seed << ", from " << start << " to " << goals[i]);
                const Path path = query.find_path(field.mesh, start, goals[i], {.fast = fast, .filter = field.filter});
                const bool has_way = expected[i] != endless;
                ASSERT_EQ(path.status(), has_way ? PathStatus::complete : PathStatus::partial);
                ASSERT_EQ(query.is_reachable(field.mesh, start, goals[i], field.filter), has_way);
                ASSERT_EQ(costs[i] != endless, has_way);
                ASSERT_TRUE(legs_are_clear(field.mesh, path, field.filter));
                ASSERT_NEAR(path.cost(), field.cost_along(path), 0.02 + 0.002 * path.cost());
                if (has_way) {
                    check(path, costs[i], expected[i]);
                }
            }
        }
    }
}

/// What rounding to the lattice can add to a path, or take from it.
constexpr double rounding = 0.01;

struct MeanExcess {
    void add(double cost, double least) {
        sum += std::abs(cost / least - 1);
        ++count;
    }
    [[nodiscard]] double value() const { return sum / count; }

    double sum = 0;
    int count = 0;
};

TEST(ExactSearch, MatchesAVisibilityGraphWithLinksAndMasks) {
    for_each_route({endless, endless, endless}, 40, false, [](const Path& path, double cost, double expected) {
        EXPECT_TRUE(path.is_shortest());
        EXPECT_NEAR(path.cost(), expected, rounding);
        EXPECT_NEAR(cost, path.cost(), 1e-4);
    });
}

TEST(FastSearch, IsWithinOnePercentOnAverage) {
    MeanExcess excess;
    for_each_route({endless}, 30, true, [&](const Path& path, double /*cost*/, double expected) {
        excess.add(path.cost(), expected);
        EXPECT_TRUE(!path.is_shortest() || path.cost() < expected + rounding);
    });
    EXPECT_LT(excess.value(), 0.01);
}

TEST(WeightedSearch, IsWithinOnePercentOfADenseGraphOnAverage) {
    MeanExcess of_paths;
    MeanExcess of_costs;
    for_each_route({3, 0.4, 1.5, endless}, 16, false, [&](const Path& path, double cost, double expected) {
        of_paths.add(path.cost(), expected);
        of_costs.add(cost, expected);
        EXPECT_TRUE(!path.is_shortest() || path.cost() < expected + rounding);
    });
    EXPECT_LT(of_paths.value(), 0.01);
    EXPECT_LT(of_costs.value(), 0.01);
}

/// Answers from the outline of a flat mesh, line by line.
struct Outline : Drawing {
    static double side(Vec3 a, Vec3 b, Vec3 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

    [[nodiscard]] bool holds(Vec3 point) const {
        const auto is_above = [&](const Line& wall) {
            return (wall.from.x <= point.x) != (wall.to.x <= point.x) &&
                   (side(wall.from, wall.to, point) < 0) == (wall.from.x < wall.to.x);
        };
        return std::ranges::count_if(outline, is_above) % 2 == 1;
    }
    [[nodiscard]] double clearance(Vec3 point) const {
        double least = endless;
        for (const auto& [a, b] : outline) {
            const double share =
                ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / std::pow(distance(a, b), 2);
            least = std::min(least, distance(point, mix(a, b, std::clamp(share, 0.0, 1.0))));
        }
        return least;
    }
    [[nodiscard]] double first_crossing(Vec3 from, Vec3 to) const {
        double least = 1;
        for (const auto& [a, b] : outline) {
            if (side(from, to, a) * side(from, to, b) < 0 && side(a, b, from) * side(a, b, to) < 0) {
                least = std::min(least, side(a, b, from) / (side(a, b, from) - side(a, b, to)));
            }
        }
        return least;
    }
};

void check_spot(const NavMesh& mesh, const Outline& walls, Vec3 point, Vec3 target) {
    MeshQuery query;
    const double clearance = walls.clearance(point);
    const bool is_inside = walls.holds(point);
    ASSERT_NEAR(query.nearest_point(mesh, point, 100).value().distance, is_inside ? 0 : clearance, 1e-4);
    ASSERT_EQ(query.is_walkable(mesh, point), is_inside);
    if (!is_inside) {
        return;
    }
    const EdgePoint edge = query.nearest_edge(mesh, point).value();
    ASSERT_NEAR(edge.distance, clearance, 1e-4);
    ASSERT_NEAR(distance(edge.position, point), clearance, 1e-4);
    ASSERT_NEAR(distance(edge.normal, {}), 1, 1e-9);

    const RayHit hit = query.raycast(mesh, point, target).value();
    const double fraction = walls.first_crossing(point, target);
    ASSERT_EQ(hit.blocked, fraction < 1);
    ASSERT_LT(distance(hit.position, mix(point, target, fraction)), 1e-3);
    ASSERT_NEAR(hit.fraction, fraction, 1e-3);
    ASSERT_NEAR(distance(hit.normal, {}), hit.blocked ? 1 : 0, 1e-9);
    ASSERT_LE(hit.normal.x * (target.x - point.x) + hit.normal.y * (target.y - point.y), 0);

    const MeshPoint slid = query.slide(mesh, point, target).value();
    ASSERT_LE(slid.distance, distance(hit.position, target) + 1e-3);
    ASSERT_TRUE(query.is_reachable(mesh, point, slid.position));
    for (const bool fast : {false, true}) {
        ASSERT_TRUE(legs_are_clear(mesh, query.find_path(mesh, point, target, {.fast = fast}), {}));
    }
}

TEST(SpotsAndRays, MatchASearchOfEveryWall) {
    for (int seed = 0; seed < cases(8); ++seed) {
        Random random(seed);
        NavMesh mesh = baked(pillared_hall(width, 15, random), {.tile = seed % 2 == 0 ? 4.0 : 16.0});
        for (int i = 0; i < 10; ++i) {
            ASSERT_TRUE(mesh.add_obstacle(
                {.shape = static_cast<ObstacleShape>(i % 2), .position = random.within({}, extent), .yaw = 20.0 * i}));
        }
        Outline walls;
        mesh.draw(walls);
        for (int i = 0; i < 200; ++i) {
            const Vec3 point = random.within({-3, -3}, {width + 3, width + 3});
            const Vec3 target = mix(point, random.within({-3, -3}, extent), random.between(0.1, 1));
            ASSERT_NO_FATAL_FAILURE(check_spot(mesh, walls, point, target)) << "seed " << seed << point << target;
        }
    }
}

}  // namespace
}  // namespace byway::test
