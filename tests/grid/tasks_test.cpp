// MoveTo, PathFollower and spot queries, on a grid.
#include "byway/tasks.hpp"

#include "byway/follower.hpp"
#include "byway/spots.hpp"
#include "grid/boards.hpp"

namespace byway::test {
namespace {

Grid courtyard(Space space = Space::flat) {
    return drawn_grid({"...#...#.",  //
                       "...#...#.",  //
                       ".......#."},
                      {.cell_width = 2, .cell_height = 2, .space = space, .diagonals = Diagonals::never});
}

/// Ticks a task, and moves a body for it as a game would.
TaskStatus run(MoveTo& task, const Grid& grid, Vec3& body) {
    Journey journey;
    PathFollower follower;
    std::uint64_t ticket = 0;
    for (int tick = 0; tick < 1000 && task.tick(journey) == TaskStatus::running; ++tick) {
        if (std::exchange(ticket, journey.ticket()) != journey.ticket()) {
            const Cell goal = *grid.cell_at(journey.destination()->goal);
            must(follower.follow(GridQuery().find_path(grid, *grid.cell_at(body), goal, {.partial = true})));
        }
        const FollowState state = follower.advance(3, 0.1);
        body = state.position;
        EXPECT_FALSE(grid.is_solid(*grid.cell_at(body)));
        journey.report(state.travel, state.reason);
    }
    return task.tick(journey);
}

TEST(GridTasks, MoveToArrivesOrFailsAsNearAsItCanGet) {
    for (const Space space : {Space::flat, Space::y_up, Space::z_up}) {
        const Grid grid = courtyard(space);
        Vec3 body = grid.position({0, 0});
        MoveTo task = MoveTo::point(grid.position({5, 0}));
        EXPECT_EQ(run(task, grid, body), TaskStatus::succeeded);
        EXPECT_EQ(body, grid.position({5, 0}));
        task = MoveTo::point(grid.position({8, 1}));
        EXPECT_EQ(run(task, grid, body), TaskStatus::failed);
        EXPECT_EQ(task.reason(), TravelReason::no_way);
        EXPECT_EQ(body, grid.position({6, 1}));
    }
}

TEST(GridTasks, AFollowerWaitsAtTheEdgeOfAGridThatWraps) {
    const Grid grid = open_grid(10, 1, {.wrap_x = true});
    PathFollower follower;
    must(follower.follow(GridQuery().find_path(grid, {1, 0}, {8, 0}), {.manual_links = true}));
    const FollowState state = follower.advance(1, 5);
    EXPECT_TRUE(state.is_waiting);
    EXPECT_EQ(state.link_from, grid.position({0, 0}));
    EXPECT_EQ(state.link_to, grid.position({9, 0}));
    EXPECT_TRUE(follower.finish_link());
    EXPECT_EQ(follower.advance(1, 1.5).travel, Travel::arrived);
}

TEST(GridTasks, ASpotQueryRanksCellsByTheirPaths) {
    const Grid grid = courtyard();
    GridQuery query;
    // Behind the wall, in the open, in the wall, shut off, and on a friend.
    const std::array points = {Vec3{8.3, 0.4}, Vec3{0.2, 3.9}, Vec3{6, 0}, Vec3{16, 0}, Vec3{2, 0}};
    const std::array friends = {Cell{1, 0}};
    const std::array filters = {SpotFilter{SpotTest::path_distance()}};
    const std::array scores = {SpotScore{SpotTest::path_distance()}};
    SpotQuery spots;
    must(spots.find({.from = {4, 0}, .points = points, .filters = filters, .scores = scores},
                    GridCosts(grid, query, {.pass_only = friends})));
    ASSERT_EQ(spots.spots().size(), 2U);
    EXPECT_EQ(spots.best(), grid.position({0, 2}));
    EXPECT_EQ(spots.spots()[0].path_distance, 4);
    EXPECT_EQ(spots.spots()[1].position, grid.position({4, 0}));
    EXPECT_EQ(spots.spots()[1].path_distance, 6);
}

TEST(GridTasks, ASpotIsMovedToTheNearestCellThatTheUnitCanStopOn) {
    const Grid grid = courtyard();
    GridQuery query;
    const std::array enemies = {Cell{4, 0}};
    EXPECT_FALSE(GridCosts(grid, query).place({}, {6.4, 0}, std::nullopt));
    EXPECT_FALSE(GridCosts(grid, query).place({}, {6.4, 0}, 1.5));
    EXPECT_EQ(GridCosts(grid, query).place({}, {6.4, 0}, 3), grid.position({4, 0}));
    EXPECT_EQ(GridCosts(grid, query, {.blocked = enemies}).place({}, {6.4, 0}, 3), grid.position({2, 0}));
    const Grid empty;
    EXPECT_FALSE(GridCosts(empty, query).validate());
}

TEST(GridTasks, ASpotMayBeTheUnitsOwnCellButNoOtherThatIsOccupied) {
    const Grid grid = drawn_grid({"#..#"});
    GridQuery query;
    const std::array points = {Vec3{3, 0}, Vec3{2, 0}, Vec3{0, 0}};
    const std::array scores = {SpotScore{SpotTest::path_distance()}};
    SpotQuery spots;
    must(spots.find({.points = points, .scores = scores}, GridCosts(grid, query, {.ignore_blocked_start = true})));
    ASSERT_EQ(spots.spots().size(), 2U);
    EXPECT_EQ(spots.spots()[0].path_distance, 0);
    EXPECT_EQ(spots.spots()[1].path_distance, 2);
    EXPECT_FALSE(GridCosts(grid, query).place({}, {0, 0}, std::nullopt));

    const std::array friends = {Cell{1, 0}, Cell{2, 0}};
    const GridCosts among_friends(grid, query, {.pass_only = friends});
    EXPECT_EQ(among_friends.place({1, 0}, {2, 0}, 5), grid.position({1, 0}));
    EXPECT_EQ(among_friends.place({2, 0}, {1, 0}, 5), grid.position({2, 0}));
}

TEST(GridTasks, TheFiltersListsAreReadOnceForAllTheSpotsOfAQuery) {
    Grid grid = open_grid(4, 2);
    GridQuery query;
    std::array enemies = {Cell{1, 0}};
    const GridCosts map(grid, query, {.blocked = enemies});
    EXPECT_FALSE(map.place({}, {1, 0}, std::nullopt));
    enemies[0] = {2, 0};
    EXPECT_FALSE(map.place({}, {1, 0}, std::nullopt));
    must(map.validate());
    EXPECT_TRUE(map.place({}, {1, 0}, std::nullopt));

    // Other uses of the query, and changes to the grid, do not leave it with the wrong tables.
    EXPECT_TRUE(GridCosts(grid, query).place({}, {2, 0}, std::nullopt));
    EXPECT_FALSE(map.place({}, {2, 0}, std::nullopt));
    EXPECT_EQ(query.find_path(grid, {0, 0}, {2, 0}).cost(), 2);
    EXPECT_FALSE(map.place({}, {2, 0}, std::nullopt));
    must(grid.redefine({.region = {-1, 0, 5, 2}}));
    EXPECT_TRUE(map.place({}, {1, 0}, std::nullopt));
    EXPECT_FALSE(map.place({}, {2, 0}, std::nullopt));
}

TEST(GridTasks, ASpotOfALargeUnitIsWhereItsPathEnds) {
    const Grid grid = open_grid(8, 8, {.diagonals = Diagonals::never});
    GridQuery query;
    const Path path = query.find_path(grid, {0, 0}, {4, 2}, {.filter = {.unit_size = 3}});
    const GridCosts map(grid, query, {.unit_size = 3});
    const Vec3 end = path.corners().back();
    EXPECT_EQ(map.place({}, end, std::nullopt), end);
    double cost = 0;
    EXPECT_EQ(map.find_costs(path.corners().front(), {&end, 1}, {&cost, 1}), PathReason::none);
    EXPECT_EQ(cost, 6);
}

}  // namespace
}  // namespace byway::test
