// Scenes in which waypoint searches commonly go wrong, and graphs under the library's other parts.
#include <thread>

#include "byway/follower.hpp"
#include "byway/spots.hpp"
#include "byway/tasks.hpp"
#include "graph/graphs.hpp"

namespace byway::test {
namespace {

TEST(GraphScenes, AGoalInARingCostsNoFloodUntilTheRingOpens) {
    Graph graph = lattice(128, 128);
    const PointId goal = 100 * 128 + 100;
    for (const PointId id : {goal - 1, goal + 1, goal - 128, goal + 128}) {
        must(graph.set_disabled(id));
    }
    GraphQuery query;
    for (PointId start = 0; start < 200; ++start) {
        const Path path = query.find_path(graph, start, goal);
        EXPECT_EQ(path.reason(), PathReason::no_way);
        EXPECT_EQ(path.expansions(), 0U);
        EXPECT_FALSE(graph.is_stale(path));
    }
    must(graph.connect(goal, 0, {.two_way = false}));
    const Path against = query.find_path(graph, 5, goal);
    EXPECT_EQ(against.reason(), PathReason::one_way);
    EXPECT_EQ(against.expansions(), 0U);
    EXPECT_TRUE(graph.is_reachable(goal, 5));
    must(graph.set_disabled(goal - 1, false));
    EXPECT_TRUE(graph.is_stale(against));
    EXPECT_EQ(query.find_path(graph, 0, goal).cost(), 200);
}

TEST(GraphScenes, ATeleporterBehindTheStartIsTaken) {
    Graph graph = graph_of({{5, 2}, {10, 2}, {90, 2}, {95, 2}}, {{0, 1}, {1, 2}, {2, 3}});
    must(graph.connect(0, 3, {.cost = 0}));
    const Path path = GraphQuery().find_path(graph, 1, 2);
    EXPECT_EQ(ids_of(path), (Ids{1, 0, 3, 2}));
    EXPECT_EQ(path.cost(), 10);
    EXPECT_EQ(path.length(), 100);
    EXPECT_TRUE(path.is_shortest());
}

TEST(GraphScenes, TheEstimateRecoversWhenTheCheapThingGoes) {
    Graph graph = lattice(40, 40);
    const auto work = [&] { return GraphQuery().find_path(graph, 800, 839).expansions(); };
    EXPECT_EQ(work(), 39U);
    must(graph.set_weight(0, 0));
    EXPECT_GT(work(), 500U);
    must(graph.set_disabled(0));
    EXPECT_EQ(work(), 39U);
    must(graph.connect(1, 5, {.cost = 0.5}));
    EXPECT_GT(work(), 500U);
    must(graph.disconnect(1, 5));
    EXPECT_EQ(work(), 39U);
    must(graph.connect(1, 2, {.cost = 1}));
    must(graph.set_position(1, {-50, 0}));
    EXPECT_GT(work(), 500U);
    must(graph.remove_point(1));
    EXPECT_EQ(work(), 39U);
}

TEST(GraphScenes, LandmarksGuideASearchPastATeleporterUntilTheGraphIsReshaped) {
    Graph graph = lattice(40, 40);
    must(graph.connect(0, 2, {.cost = 0}));
    const Path plain = GraphQuery().find_path(graph, 800, 839);
    graph.measure_landmarks();
    must(graph.set_disabled(1599));
    EXPECT_TRUE(Graph::load(saved(graph))->has_landmarks());
    const Path guided = GraphQuery().find_path(graph, 800, 839);
    EXPECT_EQ(guided.cost(), plain.cost());
    EXPECT_LT(guided.expansions(), plain.expansions() / 5);
    must(graph.connect(801, 838, {.cost = 1}));
    EXPECT_FALSE(graph.has_landmarks());
    EXPECT_EQ(GraphQuery().find_path(graph, 800, 839).cost(), 3);
}

TEST(GraphScenes, APartialPathGoesStraightToTheWall) {
    Graph graph = lattice(10, 5);
    for (PointId y = 0; y < 5; ++y) {
        must(graph.set_disabled(y * 10 + 6));
    }
    for (const auto& [goal, reason] : {std::pair{29U, PathReason::no_way}, {26U, PathReason::goal_blocked}}) {
        const Path path = GraphQuery().find_path(graph, 20, goal, {.partial = true});
        EXPECT_EQ(path.status(), PathStatus::partial);
        EXPECT_EQ(path.reason(), reason);
        EXPECT_EQ(ids_of(path), (Ids{20, 21, 22, 23, 24, 25}));
        EXPECT_EQ(path.expansions(), 5U);
    }
}

TEST(GraphScenes, APartialPathFromASmallIslandFindsItsShore) {
    Graph graph = lattice(60, 60);
    for (PointId i = 0; i < 3; ++i) {
        must(graph.set_disabled(i * 60 + 3));
        must(graph.set_disabled(180 + i));
    }
    EXPECT_EQ(GraphQuery().find_path(graph, 0, 3599, {.partial = true}).corners().back(), (Vec3{2, 2}));
}

TEST(GraphScenes, CostsToManyGoalsGiveAMovementRangeInOneSearch) {
    Graph graph = lattice(9, 9);
    Ids all(81);
    graph.point_ids(all);
    std::vector<double> costs(81);
    GraphQuery query;
    int steps_tried = 0;
    const GraphFilter counting = {
        .allows = [](PointId, PointId, void* count) { return ++*static_cast<int*>(count) > 0; }, .user = &steps_tried};
    EXPECT_EQ(query.find_costs(graph, 40, all, costs, counting), PathReason::none);
    EXPECT_EQ(std::ranges::count_if(costs, [](double cost) { return cost <= 4; }), 41);
    EXPECT_LE(steps_tried, 2 * 144);
    for (PointId y = 1; y < 8; ++y) {
        must(graph.set_disabled(y * 9 + 5));
    }
    EXPECT_EQ(query.find_costs(graph, 40, all, costs), PathReason::none);
    EXPECT_EQ(costs[42], 10);
    EXPECT_EQ(costs[41], endless);
}

TEST(GraphScenes, ASearchStartsAgainOnAChangedGraph) {
    Graph graph = lattice(20, 20);
    GraphQuery query;
    Path path;
    EXPECT_EQ(query.resume(graph, 0, path), PathStatus::invalid);
    EXPECT_EQ(path.reason(), PathReason::not_searched);
    Ids blocked = {10};
    EXPECT_EQ(query.find_path(graph, 0, 19, path, {.budget = 4, .filter = {.blocked = blocked}}),
              PathStatus::out_of_budget);
    EXPECT_EQ(path.reason(), PathReason::budget);
    EXPECT_FALSE(path.is_shortest());
    blocked[0] = 19;
    must(graph.remove_point(2));
    EXPECT_EQ(query.resume(graph, 0, path), PathStatus::complete);
    blocked[0] = 10;
    EXPECT_TRUE(same_search(path, GraphQuery().find_path(graph, 0, 19, {.filter = {.blocked = blocked}})));
    EXPECT_EQ(query.find_costs(graph, 0, {}, {}), PathReason::none);
    EXPECT_EQ(query.resume(graph, 0, path), PathStatus::invalid);
}

TEST(GraphScenes, EightThreadsMatchOne) {
    constexpr std::size_t count = 1600;
    Graph graph = lattice(40, 40);
    Random random(27);
    const auto any = [](Random& source) { return static_cast<PointId>(source.below(count)); };
    const auto ask = [&](const Graph& map, std::uint64_t seed) {
        Random own(seed);
        GraphQuery query;
        std::vector<Path> paths;
        for (int i = 0; i < 250; ++i) {
            const PointId start = any(own);
            const PointId goal = map.nearest_point(own.within({}, {40, 40})).value_or(0);
            paths.push_back(query.find_path(map, start, goal, {.partial = i % 2 == 0}));
            EXPECT_EQ(map.is_reachable(start, goal), paths.back().status() == PathStatus::complete);
        }
        return paths;
    };
    // Each round's edits leave the threads to race for what the graph works out on demand.
    for (int round = 0; round < 4; ++round) {
        for (int i = 0; i < 130; ++i) {
            must(graph.set_disabled(any(random)));
            const PointId id = any(random) % (count - 1);
            must(graph.disconnect(id, id + 1, false));
        }
        const Graph alone = graph;
        std::array<std::vector<Path>, 8> answers;
        std::vector<std::thread> threads;
        threads.reserve(answers.size());
        for (std::size_t i = 0; i < answers.size(); ++i) {
            threads.emplace_back([&, i] { answers[i] = i == 7 ? ask(Graph(graph), i) : ask(graph, i); });
        }
        std::ranges::for_each(threads, &std::thread::join);
        for (std::size_t i = 0; i < answers.size(); ++i) {
            EXPECT_TRUE(std::ranges::equal(answers[i], ask(alone, i), same_search));
        }
    }
}

TEST(GraphScenes, ALongOneWayChainIsKnownEndToEnd) {
    constexpr PointId count = 100'000;
    Graph graph;
    for (PointId id = 0; id < count; ++id) {
        must(graph.add_point(id, {static_cast<double>(id), 0}));
        must(id > 0 ? graph.connect(id - 1, id, {.two_way = false}) : Result<>());
    }
    EXPECT_EQ(graph.info().islands, 1U);
    GraphQuery query;
    EXPECT_EQ(query.find_path(graph, 0, count - 1).corners().size(), count);
    EXPECT_EQ(query.find_path(graph, count / 2, 7).reason(), PathReason::one_way);
}

TEST(GraphScenes, TheLowestOfManyCoincidentPointsIsTheClosest) {
    Graph graph;
    for (PointId id = 5000; id > 0; --id) {
        must(graph.add_point(id, {3, 4}));
    }
    must(graph.add_point(0, {1e100, -1e100}));
    for (PointId id = 1; id <= 5000; ++id) {
        ASSERT_EQ(graph.nearest_point({}), id);
        must(id % 2 == 0 ? graph.remove_point(id) : graph.set_disabled(id));
    }
    EXPECT_EQ(graph.nearest_point({}), 0U);
    EXPECT_EQ(graph.nearest_point({}, true), 1U);
}

/// Ticks a task, with movement as a game would write it, and returns where the character ends.
Vec3 walk(const Graph& graph, MoveTo& task, Vec3 feet) {
    Journey journey;
    PathFollower follower;
    EXPECT_EQ(task.tick(journey), TaskStatus::running);
    const PointId goal = *graph.nearest_point(journey.destination()->goal);
    must(follower.follow(GraphQuery().find_path(graph, *graph.nearest_point(feet), goal, {.partial = true})));
    for (int tick = 0; tick < 1000 && task.tick(journey) == TaskStatus::running; ++tick) {
        const FollowState state = follower.advance(3, 1.0 / 60);
        feet = state.position;
        journey.report(state.travel, state.reason);
    }
    EXPECT_FALSE(task.is_under_way());
    return feet;
}

TEST(GraphTasks, MoveToWalksToTheBestSpotOrSaysThatItCannot) {
    Graph graph = lattice(9, 9);
    for (PointId y = 0; y < 8; ++y) {
        must(graph.set_disabled(y * 9 + 5));
    }
    GraphQuery query;
    SpotQuery spots;
    const std::array<Vec3, 3> candidates = {{{6.1, 0}, {0.2, 3.1}, {40, 40}}};
    const std::array<SpotScore, 1> scores = {{{.test = SpotTest::path_distance()}}};
    must(spots.find({.from = {4, 0}, .points = candidates, .scores = scores, .snap_range = 1},
                    GraphCosts(graph, query)));
    ASSERT_EQ(spots.spots().size(), 2U);
    EXPECT_EQ(spots.spots()[0].path_distance, 7);
    EXPECT_EQ(spots.spots()[1].path_distance, 18);

    MoveTo task = MoveTo::found(spots.best());
    EXPECT_EQ(walk(graph, task, {4, 0}), (Vec3{0, 3}));
    EXPECT_EQ(task.reason(), TravelReason::none);

    must(graph.set_disabled(8 * 9 + 5));
    task = MoveTo::point({8, 2});
    EXPECT_EQ(walk(graph, task, {0, 0}), (Vec3{4, 2}));
    EXPECT_EQ(task.reason(), TravelReason::no_way);
    EXPECT_TRUE(fails(spots.find({.points = candidates}, GraphCosts(Graph(), query)), ErrorCode::nothing_walkable,
                      "no points"));
}

TEST(GraphTasks, SpotCostsStartFromAnOccupiedPointIfTheFilterAllows) {
    Graph graph = lattice(5, 1);
    must(graph.set_disabled(0));
    GraphQuery query;
    const std::array<Vec3, 1> goals = {{{4, 0}}};
    std::array<double, 1> costs = {};
    EXPECT_EQ(GraphCosts(graph, query, {.ignore_blocked_start = true}).find_costs({}, goals, costs), PathReason::none);
    EXPECT_EQ(costs[0], 4);
    EXPECT_EQ(GraphCosts(graph, query).find_costs({not_a_number, 0}, goals, costs), PathReason::bad_input);
    EXPECT_EQ(costs[0], endless);
}

TEST(GraphTasks, ASpotMayBeTheCharactersOwnPointButNoOtherThatIsOccupied) {
    Graph graph = lattice(5, 1);
    must(graph.set_disabled(0));
    GraphQuery query;
    SpotQuery spots;
    Ids blocked = {4};
    const std::array<Vec3, 2> candidates = {{{0, 0}, {4, 0}}};
    const std::array<SpotScore, 1> scores = {{{.test = SpotTest::path_distance()}}};
    const GraphCosts map(graph, query, {.blocked = blocked, .ignore_blocked_start = true});
    must(spots.find({.points = candidates, .scores = scores}, map));
    ASSERT_EQ(spots.spots().size(), 2U);
    EXPECT_EQ(spots.spots()[0].path_distance, 0);
    EXPECT_EQ(spots.spots()[1].position, (Vec3{3, 0}));
    EXPECT_EQ(spots.spots()[1].path_distance, 3);

    // Another filter on the same query, and then a change to the list.
    EXPECT_EQ(GraphCosts(graph, query).place({}, {4, 0}, std::nullopt), (Vec3{4, 0}));
    EXPECT_EQ(map.place({}, {4, 0}, std::nullopt), (Vec3{3, 0}));
    blocked[0] = 0;
    must(map.validate());
    EXPECT_EQ(map.place({}, {4, 0}, std::nullopt), (Vec3{4, 0}));
}

TEST(GraphTasks, AFollowerHasNoWayAgainstAOneWayConnection) {
    Graph graph;
    must(graph.add_point(0, {0, 0}));
    must(graph.add_point(1, {5, 0}));
    must(graph.connect(1, 0, {.two_way = false}));
    PathFollower follower;
    must(follower.follow(GraphQuery().find_path(graph, 0, 1)));
    EXPECT_EQ(follower.state().reason, TravelReason::no_way);
}

TEST(GraphTasks, AFollowersDefaultToleranceSuitsAnyUnit) {
    for (const double unit : {0.01, 1.0, 64.0}) {
        Graph graph;
        must(graph.add_point(0, {0, 0}));
        must(graph.add_point(1, {20 * unit, 0}));
        must(graph.connect(0, 1));
        PathFollower follower;
        must(follower.follow(GraphQuery().find_path(graph, 0, 1)));
        EXPECT_FALSE(follower.steer({0, 0.5 * unit}, 0, 0.01).is_off_route) << unit;
        EXPECT_FALSE(follower.steer({unit, 0.5 * unit}, 3.5 * unit, 0.01).is_off_route) << unit;
        EXPECT_FALSE(follower.steer({unit, 0.5 * unit}, 0, 0.01).is_off_route) << unit;
        EXPECT_TRUE(follower.steer({unit, 2 * unit}, 3.5 * unit, 0.01).is_off_route) << unit;
    }
}

TEST(GraphTasks, AFollowerKnowsWhichWayIsUp) {
    Graph graph(Space::z_up);
    must(graph.add_point(0, {0, 0, 2}));
    must(graph.add_point(1, {0, 10, 2}));
    must(graph.connect(0, 1));
    PathFollower follower;
    must(follower.follow(GraphQuery().find_path(graph, 0, 1), {.base_offset = 1}));
    EXPECT_EQ(follower.advance(5, 1).position, (Vec3{0, 5, 3}));
}

}  // namespace
}  // namespace byway::test
