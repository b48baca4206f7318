#include "byway/spots.hpp"

#include <algorithm>
#include <cmath>

#include "byway/mesh_costs.hpp"
#include "tasks/levels.hpp"

namespace byway::test {
namespace {

/// A side view, in which only the asker's own floor can be reached.
struct Floors : PathCosts {
    [[nodiscard]] Space space() const override { return Space::flat; }
    [[nodiscard]] PathReason find_costs(Vec3 start, std::span<const Vec3> goals,
                                        std::span<double> costs) const override {
        batches.push_back(goals.size());
        std::ranges::transform(goals, costs.begin(),
                               [&](Vec3 goal) { return goal.y == start.y ? std::abs(goal.x - start.x) : endless; });
        return PathReason::none;
    }

    mutable std::vector<std::size_t> batches;
};

std::vector<int> order_of(const SpotQuery& query) {
    std::vector<int> order;
    for (const FoundSpot& spot : query.spots()) {
        order.push_back(static_cast<int>(spot.index));
    }
    return order;
}

TEST(Spots, GeneratesLevelDonutsAndGridsInEachSpace) {
    SpotQuery query;
    for (const Space space : {Space::y_up, Space::z_up, Space::flat}) {
        const Vec3 from = {1, 2, space == Space::flat ? 0.0 : 3.0};
        const Vec3 given = {7, 7, 0};
        ASSERT_TRUE(query.find({.from = {1, 2, 3},
                                .donut = SpotDonut{2, 8, 3, 16},
                                .grid = SpotGrid{0.3, 0.1},
                                .points = {&given, 1},
                                .space = space}));
        const std::span<const FoundSpot> spots = query.spots();
        ASSERT_EQ(spots.size(), 48 + 49 + 1);
        for (const FoundSpot& spot : spots.first(48)) {
            const std::uint32_t ring = spot.index / 16;
            const double radius = 2 + 3.0 * ring;
            const double angle = radians(22.5 * spot.index);
            const Vec3 offset = {radius * std::cos(angle), radius * std::sin(angle)};
            const Vec3 expected =
                space == Space::y_up ? Vec3{1 + offset.x, 2, 3 + offset.y} : Vec3{1 + offset.x, 2 + offset.y, from.z};
            EXPECT_LT(distance(spot.position, expected), 1e-12);
        }
        EXPECT_NEAR(distance(spots[48].position, from), 0.3 * std::sqrt(2), 1e-12);
        EXPECT_EQ(spots[48 + 24].position, from);
        EXPECT_EQ(spots.back().position, given);
    }
}

TEST(Spots, AsksForPathsOnceAndOnlyForTheSpotsThatAreLeft) {
    const std::array<Vec3, 6> points = {{{20, 0}, {1, 0}, {2, 3}, {6, 0}, {-4, 0}, {9, 0}}};
    int calls = 0;
    const auto counted = [](Vec3 spot, void* user) {
        ++*static_cast<int*>(user);
        return spot.x == 6 ? not_a_number : 1;
    };
    const std::array<SpotFilter, 4> filters = {{{.test = SpotTest::distance(), .at_most = 10},
                                                {.test = SpotTest::path_distance(), .at_least = 4},
                                                {.test = SpotTest::custom(counted, &calls), .at_least = 1},
                                                {.test = SpotTest::path_distance(), .at_most = 9}}};
    const SpotScore score = {.test = SpotTest::path_distance(), .prefer = Prefer::higher};
    const Floors floors;
    SpotQuery query;
    ASSERT_TRUE(query.find({.points = points, .filters = filters, .scores = {&score, 1}}, floors));
    EXPECT_EQ(floors.batches, std::vector<std::size_t>{5});
    EXPECT_EQ(calls, 3);
    EXPECT_EQ(order_of(query), (std::vector{5, 4}));
    EXPECT_EQ(query.spots()[0].path_distance, 9);

    ASSERT_TRUE(query.find({.points = points, .filters = std::span(filters).first(1)}, floors));
    ASSERT_TRUE(query.find({.from = {100, 0}, .points = points, .filters = filters}, floors));
    EXPECT_FALSE(query.best());
    EXPECT_EQ(floors.batches.size(), 1);
}

TEST(Spots, AddsWeightedScoresAndRanksTheUnreachableLast) {
    const std::array<Vec3, 4> points = {{{0, 1}, {10, 0}, {4, 0}, {2, 0}}};
    const std::array<SpotScore, 2> scores = {
        {{.test = SpotTest::path_distance()},
         {.test = SpotTest::distance(Vec3{2, 0}), .prefer = Prefer::higher, .weight = 4}}};
    SpotQuery query;
    ASSERT_TRUE(query.find({.points = points, .scores = std::span(scores).first(1)}, Floors()));
    EXPECT_EQ(order_of(query), (std::vector{3, 2, 1, 0}));
    EXPECT_FALSE(query.spots()[3].path_distance);

    ASSERT_TRUE(query.find({.points = points, .scores = scores}, Floors()));
    EXPECT_EQ(order_of(query), (std::vector{1, 2, 0, 3}));
    EXPECT_DOUBLE_EQ(query.spots()[0].score, 4);
    EXPECT_DOUBLE_EQ(query.spots()[1].score, 0.75 + 1);
}

TEST(Spots, KnowsThatASpotBehindAWallIsALongWalk) {
    const NavMesh mesh = walled_room();
    MeshQuery mesh_query;
    SpotQuery query;
    const std::array<Vec3, 2> points = {{{11.5, 1}, {3, 1}}};
    SpotScore score = {.test = SpotTest::distance()};
    const SpotDef def = {.from = {8.5, 1}, .points = points, .scores = {&score, 1}};
    ASSERT_TRUE(query.find(def, MeshCosts(mesh, mesh_query)));
    EXPECT_EQ(query.best(), points[0]);
    score.test = SpotTest::path_distance();
    ASSERT_TRUE(query.find(def, MeshCosts(mesh, mesh_query)));
    EXPECT_EQ(query.best(), points[1]);
}

TEST(Spots, StandOnTheGroundAndCostWhatSinglePathsDo) {
    const NavMesh mesh = baked(yard().scene);
    MeshQuery mesh_query;
    SpotQuery query;
    RandomState random = {5};
    const SpotScore score = {.test = SpotTest::path_distance()};
    for (int run = 0; run < cases(10); ++run) {
        const Vec3 from = mesh_query.random_point(mesh, random).value_or(Vec3{});
        ASSERT_TRUE(
            query.find({.from = from, .donut = SpotDonut{1, 8}, .scores = {&score, 1}}, MeshCosts(mesh, mesh_query)));
        EXPECT_FALSE(query.spots().empty());
        for (const FoundSpot& spot : query.spots()) {
            EXPECT_TRUE(is_walkable(mesh, spot.position));
            const Path path = path_on(mesh, from, spot.position);
            ASSERT_EQ(spot.path_distance.has_value(), path.status() == PathStatus::complete);
            EXPECT_NEAR(spot.path_distance.value_or(path.cost()), path.cost(), 0.02 * path.cost());
        }
    }
}

TEST(Spots, SaysWhyTheMapGaveNothing) {
    const NavMesh mesh = walled_room();
    MeshQuery mesh_query;
    const MeshCosts map(mesh, mesh_query);
    SpotQuery query;
    const Vec3 outside = {-3, 5};
    ASSERT_TRUE(query.find({.points = {&outside, 1}}, map));
    EXPECT_FALSE(query.best());
    EXPECT_EQ(query.reason(), PathReason::goal_off_map);
    ASSERT_TRUE(query.find({.points = {&outside, 1}, .snap_range = 4}, map));
    EXPECT_LT(distance(query.best().value_or(outside), {0.5, 5}), 0.01);
    EXPECT_EQ(query.reason(), PathReason::none);

    const SpotFilter reachable = {.test = SpotTest::path_distance()};
    ASSERT_TRUE(query.find({.from = outside, .grid = SpotGrid{}, .filters = {&reachable, 1}}, map));
    EXPECT_FALSE(query.best());
    EXPECT_EQ(query.reason(), PathReason::start_off_map);

    const double free = 0;
    EXPECT_TRUE(fails(query.find({}, MeshCosts(NavMesh(), mesh_query)), ErrorCode::nothing_walkable));
    EXPECT_TRUE(fails(query.find({}, MeshCosts(mesh, mesh_query, {.size = 1})), ErrorCode::invalid_argument, "size"));
    EXPECT_TRUE(fails(query.find({}, MeshCosts(mesh, mesh_query, {.area_costs = {&free, 1}})),
                      ErrorCode::invalid_argument, "area_costs"));
}

TEST(Spots, NamesWhatIsWrongWithAQuery) {
    SpotQuery query;
    const auto refuses = [&](const SpotDef& def, std::string_view words, ErrorCode code = ErrorCode::invalid_argument) {
        EXPECT_TRUE(query.find({.grid = SpotGrid{}}));
        EXPECT_TRUE(fails(query.find(def), code, words));
        EXPECT_FALSE(query.best());
    };
    const Vec3 nowhere = {not_a_number, 0};
    refuses({.from = nowhere}, "from");
    refuses({.points = {&nowhere, 1}}, "points[0]");
    refuses({.snap_range = -1}, "snap_range");
    refuses({.donut = SpotDonut{3, 2}}, "inner_radius");
    refuses({.donut = SpotDonut{.rings = 0}}, "rings");
    refuses({.donut = SpotDonut{.center = nowhere}}, "center");
    refuses({.grid = SpotGrid{.spacing = 0}}, "spacing");
    refuses({.grid = SpotGrid{.half_width = -1}}, "half_width");
    refuses({.grid = SpotGrid{1e300, 1e-300}}, "candidates", ErrorCode::too_large);
    refuses({.donut = SpotDonut{.rings = 1 << 30, .points = 1 << 30}}, "candidates", ErrorCode::too_large);
    refuses({.filters = std::array{SpotFilter{.test = SpotTest::path_distance()}}}, "no PathCosts");
    refuses({.filters = std::array{SpotFilter{}, SpotFilter{.at_most = not_a_number}}}, "filters[1]");
    refuses({.scores = std::array{SpotScore{.test = SpotTest::custom(nullptr)}}}, "function");
    refuses({.scores = std::array{SpotScore{.test = SpotTest::distance(nowhere)}}}, "scores[0]");
    refuses({.scores = std::array{SpotScore{.weight = -1}}}, "weight");
}

TEST(Spots, AllocatesNothingOnceWarm) {
    const NavMesh mesh = walled_room();
    CountedMemory memory;
    {
        MeshQuery mesh_query(memory.hook());
        SpotQuery query(memory.hook());
        const SpotScore score = {.test = SpotTest::path_distance()};
        const SpotDef def = {.from = {8, 2}, .grid = SpotGrid{}, .scores = {&score, 1}};
        ASSERT_TRUE(query.find(def, MeshCosts(mesh, mesh_query)));
        const std::size_t warm = memory.calls;
        ASSERT_TRUE(query.find(def, MeshCosts(mesh, mesh_query)));
        EXPECT_GT(warm, 0);
        EXPECT_EQ(memory.calls, warm);
    }
    EXPECT_EQ(memory.held, 0);
}

}  // namespace
}  // namespace byway::test
