// Explanations on waypoint graphs.
#include "byway/explain_graph.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/support.hpp"

namespace byway::test {
namespace {

using testing::HasSubstr;
using Barriers = std::vector<Explanation>;

/// Points 1 to `count` along x, each joined to the next.
Graph chain(PointId count) {
    Graph graph;
    for (PointId id = 1; id <= count; ++id) {
        EXPECT_TRUE(graph.add_point(id, {static_cast<double>(id), 0}));
        EXPECT_TRUE(id == 1 || graph.connect(id - 1, id));
    }
    return graph;
}

Barriers barriers_of(const Graph& graph, PointId start, PointId goal, const GraphFilter& filter = {}) {
    Barriers barriers;
    const auto collect = [](const Explanation& one, void* list) { static_cast<Barriers*>(list)->push_back(one); };
    EXPECT_TRUE(explain_route(graph, start, goal, {.filter = filter, .each = collect, .user = &barriers}));
    return barriers;
}

TEST(ExplainGraph, APointMayBeMissingDisabledOrBlocked) {
    Graph graph = chain(3);
    ASSERT_TRUE(graph.set_disabled(2));
    const std::array<PointId, 1> blocked = {3};
    EXPECT_EQ(explain_spot(graph, 1)->cause, Cause::none);
    EXPECT_EQ(explain_spot(graph, 2)->cause, Cause::disabled_point);
    EXPECT_EQ(explain_spot(graph, 3, {.filter = {.blocked = blocked}})->cause, Cause::blocked);
    EXPECT_EQ(explain_spot(graph, UINT64_MAX)->point, UINT64_MAX);
    EXPECT_THAT(explain_route(graph, 1, 9)->message(), HasSubstr("at the goal, there is no point 9"));
    EXPECT_THAT(explain_route(graph, 2, 1)->message(), HasSubstr("at the start, point 2 is disabled"));
    EXPECT_EQ(explain_route(Graph(), 1, 2)->cause, Cause::missing_point);
    EXPECT_EQ(explain_route(graph, 2, 1, {.filter = {.ignore_blocked_start = true}})->cause, Cause::none);
}

TEST(ExplainGraph, BarriersComeInTheOrderOfTheWay) {
    Graph graph = chain(5);
    ASSERT_TRUE(graph.disconnect(2, 3, false));
    ASSERT_TRUE(graph.set_disabled(4));
    const Barriers barriers = barriers_of(graph, 1, 5);
    ASSERT_EQ(barriers.size(), 2U);
    EXPECT_THAT(barriers[0].message(), HasSubstr("leads only from 3 to 2"));
    EXPECT_EQ(barriers[1].point, 4U);
    EXPECT_EQ(explain_route(graph, 1, 5)->cause, Cause::one_way);
    EXPECT_EQ(explain_route(graph, 1, 5)->measured, 2);
    EXPECT_EQ(explain_route(graph, 5, 1)->cause, Cause::disabled_point);
}

TEST(ExplainGraph, TheFilterIsBlamedBeforeTheGraph) {
    Graph graph = chain(5);
    ASSERT_TRUE(graph.connect(5, 1, {.two_way = false}));
    const std::array<PointId, 1> blocked = {2};
    const Barriers barriers =
        barriers_of(graph, 1, 5, {.blocked = blocked, .allows = [](PointId, PointId to, void*) { return to != 4; }});
    ASSERT_EQ(barriers.size(), 2U);
    EXPECT_EQ(barriers[0].cause, Cause::blocked);
    EXPECT_EQ(barriers[1].cause, Cause::barred);
    EXPECT_EQ(barriers[1].to_point, 4U);
}

Graph mended(Graph graph, const Explanation& barrier) {
    EXPECT_TRUE(barrier.cause == Cause::disabled_point
                    ? graph.set_disabled(barrier.point, false)
                    : graph.connect(barrier.point, barrier.to_point, {.two_way = false}));
    return graph;
}

/// The shortest new connection that makes a way, by trying each.
double shortest_bridge(const Graph& graph, PointId count) {
    double least = endless;
    for (PointId from = 0; from < count; ++from) {
        for (PointId to = 0; to < count; ++to) {
            if (from != to && mended(graph, {.point = from, .to_point = to}).is_reachable(0, 1)) {
                const Vec3 a = graph.point(from)->position;
                const Vec3 b = graph.point(to)->position;
                least = std::min(least, std::hypot(a.x - b.x, a.y - b.y, a.z - b.z));
            }
        }
    }
    return least;
}

TEST(ExplainGraph, MendingWhatIsNamedMakesAWay) {
    constexpr PointId count = 10;
    int gaps = 0;
    int several = 0;
    for (int seed = 0; seed < cases(400); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Graph graph(Space::y_up);
        for (PointId id = 0; id < count; ++id) {
            ASSERT_TRUE(graph.add_point(id, random.within({0, 0, 0}, {9, 9, 9}), random.between(0, 3)));
            ASSERT_TRUE(graph.set_disabled(id, id > 1 && random.below(4) == 0));
        }
        for (PointId i = 0; i < count; ++i) {
            const PointId from = random.below(count);
            ASSERT_TRUE(graph.connect(from, (from + 1 + random.below(count - 1)) % count, {random.below(2) == 0}));
        }
        const Barriers barriers = barriers_of(graph, 0, 1);
        Graph all_mended = graph;
        for (const Explanation& barrier : barriers) {
            ASSERT_FALSE(all_mended.is_reachable(0, 1));
            all_mended = mended(all_mended, barrier);
        }
        ASSERT_TRUE(all_mended.is_reachable(0, 1));
        several += barriers.size() > 1 ? 1 : 0;
        if (!barriers.empty() && barriers[0].cause == Cause::gap) {
            ++gaps;
            ASSERT_NEAR(barriers[0].measured.value_or(0), shortest_bridge(graph, count), 1e-9);
        }
    }
    EXPECT_GT(gaps, 40);
    EXPECT_GT(several, 20);
}

}  // namespace
}  // namespace byway::test
