// Searches, against a plain Dijkstra search over the spans and the links that a map lists.
#include <algorithm>
#include <cmath>
#include <map>
#include <queue>

#include "jump/levels.hpp"

namespace byway::test {
namespace {

/// Each floor is a line. Its nodes are the two ends of a search, and five take-offs and landings for each link.
class PlainGraph {
  public:
    explicit PlainGraph(const JumpMap& map) : spans_(spans_of(map)), links_(links_of(map)), body_(*map.body()) {}

    [[nodiscard]] double seconds(Vec3 start, Vec3 goal) const {
        std::map<Node, std::vector<std::pair<Node, double>>> edges;
        for (const JumpLink& link : links_) {
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                const Node to = node(link.to_span, mix(link.landing_from, link.landing_to, share));
                edges[to];
                edges[node(link.from_span, mix(link.take_off_from, link.take_off_to, share))].emplace_back(
                    to, link.seconds + stretch(link));
            }
        }
        edges[standing(start)];
        edges[standing(goal)];
        for (auto a = edges.begin(), b = std::next(a); b != edges.end(); a = b++) {
            if (a->first.floor == b->first.floor) {
                const double walk = (b->first.along - a->first.along) / a->first.speed;
                a->second.emplace_back(b->first, walk);
                b->second.emplace_back(a->first, walk);
            }
        }
        std::map<Node, double> done;
        std::priority_queue<std::pair<double, Node>> open;
        for (open.emplace(0, standing(start)); !open.empty();) {
            const auto [negated, at] = open.top();
            open.pop();
            if (done.emplace(at, -negated).second) {
                for (const auto& [next, time] : edges[at]) {
                    open.emplace(negated - time, next);
                }
            }
        }
        return done.contains(standing(goal)) ? done[standing(goal)] : endless;
    }

    /// What the legs of a path add up to, or infinity if one is neither along a floor nor a listed link.
    [[nodiscard]] double seconds(const Path& path) const {
        double total = 0;
        for (std::size_t i = 0; i < path.legs().size(); ++i) {
            const Vec3 from = path.corners()[i];
            const Vec3 to = path.corners()[i + 1];
            const Leg leg = path.legs()[i];
            double least = endless;
            for (const JumpLink& link : links_) {
                const Vec3 middle = mix(link.take_off_from, link.take_off_to, 0.5);
                const double whole = distance(link.take_off_from, link.take_off_to);
                const double share = whole > 0 ? distance(link.take_off_from, from) / whole : 0;
                const Vec3 off = mix(link.landing_from, link.landing_to, share);
                if (link.kind == leg && distance(middle, from) <= whole / 2 + 1e-3 &&
                    distance(mix(link.take_off_from, link.take_off_to, share), from) < 1e-3 &&
                    std::abs(spans_[link.to_span].is_ladder ? off.y - to.y : off.x - to.x) < 1e-3 &&
                    on_floor(spans_[link.to_span].floor, to)) {
                    least = std::min(least, link.seconds);
                }
            }
            for (const JumpSpan& span : spans_) {
                if (leg == (span.is_ladder ? Leg::climb : Leg::walk) && is_on(span, from) && on_floor(span.floor, to)) {
                    least = span.is_ladder ? std::abs(to.y - from.y) / *body_.climb_speed
                                           : std::abs(to.x - from.x) / body_.run_speed;
                }
            }
            total += least;
        }
        return total;
    }

  private:
    struct Node {
        std::uint32_t floor = 0;
        double along = 0;
        double speed = 0;

        friend auto operator<=>(const Node&, const Node&) = default;
    };

    static bool is_on(const JumpSpan& span, Vec3 at) {
        const double share = span.is_ladder ? (at.y - span.from.y) / (span.to.y - span.from.y)
                                            : (at.x - span.from.x) / (span.to.x - span.from.x);
        return distance(mix(span.from, span.to, std::clamp(share, 0.0, 1.0)), at) < 2e-3;
    }
    [[nodiscard]] bool on_floor(std::uint32_t floor, Vec3 at) const {
        return std::ranges::any_of(spans_, [&](const JumpSpan& it) { return it.floor == floor && is_on(it, at); });
    }
    [[nodiscard]] Node node(std::uint32_t span, Vec3 at) const {
        const JumpSpan& it = spans_[span];
        return it.is_ladder ? Node{it.floor, at.y, *body_.climb_speed} : Node{it.floor, at.x, body_.run_speed};
    }
    /// Paths take a link at the nearest point of its interval. Another point can save only the time by which crossing
    /// its landings takes longer than crossing its take-offs, which for most links is none.
    [[nodiscard]] double stretch(const JumpLink& link) const {
        const auto across = [&](std::uint32_t span, Vec3 a, Vec3 b) {
            return std::abs(node(span, a).along - node(span, b).along) / node(span, a).speed;
        };
        return std::max(across(link.to_span, link.landing_from, link.landing_to) -
                            across(link.from_span, link.take_off_from, link.take_off_to),
                        0.0);
    }
    [[nodiscard]] Node standing(Vec3 at) const {
        return {*floor_of(spans_, {.position = at, .is_grounded = true}, body_.width), at.x, body_.run_speed};
    }

    std::vector<JumpSpan> spans_;
    std::vector<JumpLink> links_;
    JumpBody body_;
};

/// Floors that fork are not lines.
bool has_fork(const JumpMap& map) {
    const std::vector<JumpSpan> spans = spans_of(map);
    return std::ranges::any_of(spans, [&](const JumpSpan& a) {
        return std::ranges::any_of(spans, [&](const JumpSpan& b) {
            return &a != &b && a.floor == b.floor && std::min(a.to.x, b.to.x) > std::max(a.from.x, b.from.x) + 0.01;
        });
    });
}

TEST(JumpPaths, AreMadeOfLinksAndNoWayOverTheGraphIsQuicker) {
    const std::array<JumpBody, 3> bodies = {{{}, {.climb_speed = 2}, {.ground_acceleration = 30}}};
    JumpQuery query;
    int complete = 0;
    for (int seed = 0; seed < cases(12); ++seed) {
        JumpMap map = random_level(seed, {.columns = 30});
        ASSERT_TRUE(map.add_body(bodies[seed % 3]));
        const PlainGraph plain(map);
        Random random(seed);
        for (int i = has_fork(map) ? 0 : 25; i > 0; --i) {
            const Vec3 start = any_place(map, random);
            const Vec3 goal = any_place(map, random);
            SCOPED_TRACE(testing::Message() << seed << ": from " << start << " to " << goal);
            const Path path = query.find_path(map, start, goal);
            const double best = plain.seconds(start, goal);
            ASSERT_EQ(path.status(), best == endless ? PathStatus::partial : PathStatus::complete);
            ASSERT_EQ(path.legs().size() + 1, path.corners().size());
            EXPECT_NEAR(path.cost(), plain.seconds(path), 2e-3);
            EXPECT_LE(path.cost(), best + 2e-3);
            EXPECT_TRUE(path.is_shortest() ? path.links().empty() : path.legs().size() > 1 || !path.links().empty());
            complete += best != endless ? 1 : 0;
        }
    }
    EXPECT_GT(complete, 80);
}

TEST(JumpPaths, CostsToManyGoalsAreThoseOfPaths) {
    JumpQuery query;
    for (int seed = 0; seed < cases(6); ++seed) {
        JumpMap map = random_level(seed, {.columns = 30});
        ASSERT_TRUE(map.add_body({.climb_speed = 1 + 2.0 * (seed % 6)}));
        Random random(seed);
        if (seed % 2 == 1) {
            ASSERT_TRUE(map.add_link({any_place(map, random), any_place(map, random), 0.1, true}));
        }
        std::vector<Vec3> goals(40);
        std::ranges::generate(goals, [&] { return random.within({0, 0}, {30, 13}); });
        goals.insert(goals.end(), {goals[0], {not_a_number, 0}, {500, 0}});
        std::vector<double> costs(goals.size());
        for (int i = 0; i < 8; ++i) {
            const Vec3 start = any_place(map, random);
            ASSERT_EQ(query.find_costs(map, start, goals, costs, {.budget = 1}), PathReason::none);
            for (std::size_t goal = 0; goal < goals.size(); ++goal) {
                const Path path = query.find_path(map, start, goals[goal]);
                EXPECT_TRUE(path.status() == PathStatus::complete ? std::abs(costs[goal] - path.cost()) < 1e-6
                                                                  : costs[goal] == endless)
                    << seed << ": from " << start << " to " << goals[goal] << ", " << costs[goal] << " against "
                    << path.cost();
            }
        }
    }
}

TEST(JumpPaths, AWalkTakesItsLengthAlongXOverTheRunSpeed) {
    const std::array<Vec3, 4> hill = {{{0, 0}, {4, 3}, {40, 3}, {40, 0}}};
    const JumpMap map = map_of({box(-10, -1, 0, 0), {.points = hill}});
    const Path path = JumpQuery().find_path(map, home, {37, 3});
    EXPECT_NEAR(path.cost(), 7, 1e-9);
    EXPECT_EQ(path.corners().size(), 4U);
    EXPECT_TRUE(path.links().empty());
    EXPECT_EQ(JumpQuery().find_path(map, home, home).cost(), 0);
}

TEST(JumpPaths, ABudgetIsKeptAndLeavesAPathThatCanBeFollowed) {
    std::vector<JumpShape> stones;
    stones.reserve(10);
    for (int i = 0; i < 10; ++i) {
        stones.push_back(box(6 * i, -1, 6 * i + 3, 0));
    }
    const JumpMap map = map_of(stones);
    JumpQuery query;
    const Path whole = query.find_path(map, {1, 0}, {56, 0});
    ASSERT_EQ(whole.links().size(), 9U);
    double furthest = 0;
    for (std::uint64_t budget = 1; budget < whole.expansions(); ++budget) {
        const Path path = query.find_path(map, {1, 0}, {56, 0}, {.budget = budget});
        EXPECT_EQ(path.status(), PathStatus::out_of_budget);
        EXPECT_EQ(path.reason(), PathReason::budget);
        EXPECT_EQ(path.expansions(), budget);
        EXPECT_FALSE(path.is_shortest());
        EXPECT_NEAR(path.cost(), PlainGraph(map).seconds(path), 2e-3);
        EXPECT_GE(path.corners().back().x, std::exchange(furthest, path.corners().back().x) - 0.2);
    }
    EXPECT_TRUE(same_path(query.find_path(map, {1, 0}, {56, 0}, {.budget = whole.expansions()}), whole));
}

TEST(JumpPaths, APartialPathEndsAtTheNearestPlaceAndSaysWhy) {
    const JumpMap map = map_of(two_floors(8));
    JumpQuery query;
    for (const auto& [goal, reason] :
         {std::pair(Vec3{12, 0}, PathReason::no_way), std::pair(Vec3{12, 30}, PathReason::goal_off_map)}) {
        const Path path = query.find_path(map, home, goal);
        EXPECT_EQ(path.status(), PathStatus::partial);
        EXPECT_EQ(path.reason(), reason);
        // Half a width past the ledge, less the margin.
        EXPECT_LT(distance(path.corners().back(), {0.18, 0}), 1e-3);
    }
}

TEST(JumpPaths, EndsAreMovedOnToSpans) {
    const JumpMap map = map_of(two_floors(4));
    JumpQuery query;
    const Path path = query.find_path(map, {-5, 9, 3}, {9, 1, not_a_number});
    ASSERT_EQ(path.status(), PathStatus::complete);
    EXPECT_EQ(path.corners().front(), home);
    EXPECT_NEAR(path.start_moved(), 9, 1e-9);
    EXPECT_NEAR(path.goal_moved(), 1, 1e-9);
    EXPECT_EQ(query.find_path(map, home, {9, 1}, {.snap_range = 0.5}).reason(), PathReason::goal_off_map);
    EXPECT_EQ(query.find_path(map, home, {9, 99}, {.snap_range = endless}).status(), PathStatus::complete);
}

TEST(JumpPaths, ACustomLinkIsTakenOnlyIfItIsQuickerAndOnlyItsWay) {
    JumpMap map = map_of({box(-10, -1, 50, 0)});
    ASSERT_TRUE(map.add_body({}));
    const LinkId door =
        *map.add_link({.from = {0, 0}, .to = {30, 0}, .seconds = 2, .two_way = false, .bodies = 1, .user_data = 7});
    JumpQuery query;
    const Path path = query.find_path(map, {6, 0}, {36, 0});
    EXPECT_NEAR(path.cost(), 1 + 2 + 1, 1e-9);
    ASSERT_EQ(path.links().size(), 1U);
    EXPECT_EQ(path.links()[0].id, door);
    EXPECT_EQ(path.links()[0].user_data, 7U);
    EXPECT_EQ(path.corners()[path.links()[0].landing], (Vec3{30, 0}));
    EXPECT_NEAR(query.find_path(map, {12, 0}, {36, 0}).cost(), 4, 1e-9);
    EXPECT_NEAR(query.find_path(map, {36, 0}, {6, 0}).cost(), 5, 1e-9);
    EXPECT_NEAR(query.find_path(map, {6, 0}, {36, 0}, {.body = 1}).cost(), 5, 1e-9);

    EXPECT_FALSE(map.is_stale(path));
    ASSERT_TRUE(map.remove_link(door));
    EXPECT_TRUE(map.is_stale(path));
    EXPECT_NEAR(query.find_path(map, {6, 0}, {36, 0}).cost(), 5, 1e-9);
}

TEST(JumpPaths, APathIsStaleOnAMapThatDiffersInAnyWay) {
    const Path path = JumpQuery().find_path(map_of(two_floors(4)), home, {9, 0});
    EXPECT_FALSE(map_of(two_floors(4)).is_stale(path));
    double boost = 1.3;
    for (const JumpBody& body : {JumpBody{.air_acceleration = 0}, JumpBody{.air_jumps = 1}, JumpBody{.margin = 0.5},
                                 JumpBody{.step = springy_step, .user = &boost}}) {
        EXPECT_TRUE(map_of(two_floors(4), body).is_stale(path));
    }
    const std::array<Vec3, 3> points = {{{-9, 0}, {0, -3}, {9, 0}}};
    const Path on_top = JumpQuery().find_path(map_of({{.points = points}}), home, {5, 0});
    EXPECT_TRUE(map_of({{.points = points, .is_closed = false}}).is_stale(on_top));
}

}  // namespace
}  // namespace byway::test
