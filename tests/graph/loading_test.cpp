// A loaded graph is built in one pass, and must go on as one that was built point by point.
#include "graph/graphs.hpp"

namespace byway::test {
namespace {

void edit_at_random(Graph& graph, Random& random, int edits) {
    for (int i = 0; i < edits; ++i) {
        const auto id = static_cast<PointId>(random.below(400));
        const auto other = static_cast<PointId>(random.below(400));
        const int kind = random.below(10);
        if (!graph.has_point(id)) {
            must(graph.add_point(id, random.within({}, {50, 50})));
        } else if (kind == 0) {
            must(graph.remove_point(id));
        } else if (kind == 1) {
            must(graph.set_disabled(id, random.below(2) == 0));
        } else if (kind == 2) {
            must(graph.set_position(id, random.within({}, {50, 50})));
        } else if (other != id && graph.has_point(other)) {
            must(graph.connect(id, other, {.two_way = kind % 2 == 0}));
        }
    }
}

void expect_same_answers(const Graph& loaded, const Graph& original, Random& random) {
    ASSERT_EQ(loaded.hash(), original.hash());
    EXPECT_EQ(loaded.available_id(), original.available_id());
    EXPECT_EQ(loaded.info().islands, original.info().islands);
    for (int i = 0; i < 50; ++i) {
        const Vec3 point = random.within({-5, -5}, {55, 55});
        ASSERT_EQ(loaded.nearest_point(point), original.nearest_point(point)) << point;
        ASSERT_EQ(loaded.nearest_position_on_segment(point).value_or(SegmentPoint()).position,
                  original.nearest_position_on_segment(point).value_or(SegmentPoint()).position);
        const auto start = static_cast<PointId>(random.below(400));
        const PointId goal = original.nearest_point(point).value_or(0);
        ASSERT_TRUE(
            same_search(GraphQuery().find_path(loaded, start, goal), GraphQuery().find_path(original, start, goal)));
    }
}

TEST(GraphFile, ALoadedGraphAnswersAndTakesEditsAsItsOriginalDoes) {
    for (const int first_edits : {0, 1, 20, 300, 2000}) {
        SCOPED_TRACE(first_edits);
        Random random(7);
        Graph original;
        edit_at_random(original, random, first_edits);
        Graph loaded = *Graph::load(saved(original));
        for (const int edits : {0, 1, 30, 1000}) {
            Random same = random;
            edit_at_random(original, random, edits);
            edit_at_random(loaded, same, edits);
            ASSERT_NO_FATAL_FAILURE(expect_same_answers(loaded, original, random));
        }
    }
}

}  // namespace
}  // namespace byway::test
