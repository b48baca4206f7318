// Searches with known answers.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "core/hash.hpp"
#include "grid/boards.hpp"

namespace byway::test {
namespace {

using testing::ElementsAre;

constexpr GridDef four_way = {.diagonals = Diagonals::never};

/// Infinite if there is no complete path. It is checked with and without jumping.
double cost_of(const Grid& grid, Cell start, Cell goal, const GridFilter& filter = {}) {
    GridQuery query;
    const Path path = query.find_path(grid, start, goal, {.filter = filter});
    const Path stepped = query.find_path(grid, start, goal, {.step_by_step = true, .filter = filter});
    EXPECT_EQ(path.reason(), stepped.reason());
    EXPECT_PRED2(same_cost, path.cost(), stepped.cost());
    return path.status() == PathStatus::complete ? path.cost() : endless;
}

PathReason reason_of(const Grid& grid, Cell start, Cell goal, const GridPathOptions& options = {}) {
    return GridQuery().find_path(grid, start, goal, options).reason();
}

/// A tenth of it is boxes.
Grid field_of_boxes(Random& random) {
    Grid grid = open_grid(192, 192);
    for (int count = 0; count < 410; ++count) {
        must(grid.fill_solid({random.below(192), random.below(192), 3, 3}));
    }
    return grid;
}

TEST(GridLikeGodot, DiagonalsDependOnTheCellsBesideTheStep) {
    constexpr std::array one_solid = {root_2, 2.0, root_2, 2.0};
    constexpr std::array both_solid = {root_2, endless, endless, endless};
    constexpr std::array round_the_middle = {2 + root_2, 4.0, 2 + root_2, 4.0};
    for (std::size_t mode = 0; mode < all_diagonals.size(); ++mode) {
        const GridDef def = {.diagonals = all_diagonals[mode]};
        EXPECT_PRED2(same_cost, cost_of(drawn_grid({".#", ".."}, def), {0, 0}, {1, 1}), one_solid[mode]);
        EXPECT_PRED2(same_cost, cost_of(drawn_grid({".#", "#."}, def), {0, 0}, {1, 1}), both_solid[mode]);
        EXPECT_PRED2(same_cost, cost_of(drawn_grid({"...", ".#.", "..."}, def), {0, 0}, {2, 2}),
                     round_the_middle[mode]);
    }
}

TEST(GridLikeGodot, CostsAreInCellsByTheStepMetric) {
    for (const auto& [metric, diagonal] : {std::pair(Metric::euclidean, root_2), std::pair(Metric::manhattan, 2.0),
                                           std::pair(Metric::octile, root_2), std::pair(Metric::chebyshev, 1.0)}) {
        const Grid grid = open_grid(8, 8, {.cell_width = 64, .cell_height = 32, .step_metric = metric});
        EXPECT_DOUBLE_EQ(cost_of(grid, {0, 0}, {3, 4}), 3 * diagonal + 1);
        EXPECT_DOUBLE_EQ(cost_of(grid, {3, 4}, {0, 0}), 3 * diagonal + 1);
    }
    EXPECT_EQ(cost_of(open_grid(4, 4, four_way), {0, 0}, {3, 3}), 6);
}

TEST(GridLikeGodot, TheGoalsWeightCountsAndTheStartsDoesNot) {
    EXPECT_EQ(cost_of(drawn_grid({"7.3"}), {0, 0}, {2, 0}), 4);
    EXPECT_EQ(cost_of(drawn_grid({"7.3"}), {2, 0}, {0, 0}), 8);
}

TEST(GridLikeGodot, APathToTheStartIsOneCell) {
    const Path path = GridQuery().find_path(drawn_grid({".5"}), {1, 0}, {1, 0});
    EXPECT_EQ(path.status(), PathStatus::complete);
    EXPECT_THAT(cells_of(path), ElementsAre(Cell{1, 0}));
    EXPECT_EQ(path.cost(), 0);
}

TEST(GridLikeGodot, APartialPathToASolidGoalEndsBesideIt) {
    Grid grid = open_grid(5, 5);
    must(grid.set_solid({2, 2}));
    const Path path = GridQuery().find_path(grid, {0, 0}, {2, 2}, {.partial = true});
    ASSERT_EQ(path.status(), PathStatus::partial);
    EXPECT_THAT(path.cells().back(), testing::AnyOf(Cell{2, 1}, Cell{1, 2}));
    EXPECT_DOUBLE_EQ(path.cost(), 1 + root_2);
}

TEST(GridSearch, AnEmptyPathSaysWhy) {
    const Grid grid = drawn_grid({"...#."});
    const std::array middle = {Cell{1, 0}};
    EXPECT_EQ(reason_of(Grid(), {0, 0}, {0, 0}), PathReason::no_map);
    EXPECT_EQ(reason_of(grid, {-1, 0}, {9, 0}), PathReason::start_unknown);
    EXPECT_EQ(reason_of(grid, {0, 0}, {5, 0}, {.partial = true}), PathReason::goal_unknown);
    EXPECT_EQ(reason_of(grid, {3, 0}, {3, 0}, {.partial = true}), PathReason::start_blocked);
    EXPECT_EQ(reason_of(grid, {0, 0}, {3, 0}), PathReason::goal_blocked);
    EXPECT_EQ(reason_of(grid, {0, 0}, {4, 0}), PathReason::no_way);
    EXPECT_EQ(reason_of(grid, {0, 0}, {2, 0}, {.filter = {.blocked = middle}}), PathReason::barred);
    EXPECT_EQ(reason_of(grid, {0, 0}, {1, 0}, {.filter = {.pass_only = middle}}), PathReason::goal_taken);
    EXPECT_EQ(reason_of(grid, {0, 0}, {2, 0}, {.filter = {.pass_only = middle}}), PathReason::none);
    EXPECT_EQ(reason_of(grid, {3, 0}, {4, 0}, {.filter = {.ignore_blocked_start = true}}), PathReason::none);
}

TEST(GridSearch, AnUnreachableGoalCostsNoFlood) {
    Grid grid = open_grid(1024, 1024);
    must(grid.fill_solid({898, 898, 5, 5}));
    must(grid.fill_solid({899, 899, 3, 3}, false));
    GridQuery query;
    Random random(1);
    for (int agent = 0; agent < 200; ++agent) {
        const Cell start = {random.below(890), random.below(1024)};
        EXPECT_FALSE(grid.is_reachable(start, {900, 900}));
        const Path path = query.find_path(grid, start, {900, 900});
        ASSERT_EQ(path.reason(), PathReason::no_way);
        ASSERT_EQ(path.expansions(), 0U);
    }
    const Path near = query.find_path(grid, {0, 900}, {900, 900}, {.partial = true, .step_by_step = true});
    EXPECT_EQ(near.cells().back(), (Cell{897, 900}));
    EXPECT_LT(near.expansions(), 10000U);
    must(grid.set_solid({902, 900}, false));
    EXPECT_TRUE(grid.is_reachable({0, 0}, {900, 900}));
    EXPECT_EQ(query.find_path(grid, {0, 0}, {900, 900}).status(), PathStatus::complete);
}

TEST(GridSearch, ACheapRoadIsTakenThoughItLeadsAway) {
    Grid grid = open_grid(11, 5, four_way);
    must(grid.fill_weight({0, 4, 11, 1}, 0.1));
    EXPECT_NEAR(cost_of(grid, {0, 2}, {10, 2}), 4.1, 1e-12);
}

TEST(GridSearch, MudIsCrossedOnlyIfThatIsCheaper) {
    Grid grid = open_grid(20, 11);
    must(grid.fill_weight({8, 2, 4, 7}, 3));
    EXPECT_NEAR(cost_of(grid, {2, 5}, {18, 5}), 8 + 8 * root_2, 1e-12);
    must(grid.fill_weight({8, 2, 4, 7}, 1.2));
    EXPECT_NEAR(cost_of(grid, {2, 5}, {18, 5}), 16.8, 1e-12);
}

TEST(GridSearch, APartialPathEndsAtTheWallWithJumpingOnOrOff) {
    Grid grid = open_grid(10, 5);
    must(grid.fill_solid({6, 0, 1, 5}));
    for (const Cell goal : {Cell{9, 2}, Cell{6, 2}}) {
        for (const bool steps : {false, true}) {
            const Path path = GridQuery().find_path(grid, {0, 2}, goal, {.partial = true, .step_by_step = steps});
            ASSERT_EQ(path.status(), PathStatus::partial);
            EXPECT_EQ(path.cells().back(), (Cell{5, 2}));
            EXPECT_EQ(path.cost(), 5);
        }
    }
}

TEST(GridSearch, AStraightPathHasNoKinksAtSeams) {
    const Grid grid = open_grid(64, 36);
    EXPECT_EQ(GridQuery().find_path(grid, {32, 35}, {32, 18}).cells().size(), 18U);
    EXPECT_THAT(cells_of(GridQuery().find_path(grid, {32, 35}, {32, 18}, {.turns_only = true})),
                ElementsAre(Cell{32, 35}, Cell{32, 18}));
}

TEST(GridSearch, JumpingDoesNotIgnoreWeights) {
    Grid grid = open_grid(5, 3);
    must(grid.set_weight({2, 1}, 100));
    EXPECT_DOUBLE_EQ(cost_of(grid, {0, 1}, {4, 1}), 2 + 2 * root_2);
}

TEST(GridSearch, JumpingSavesMostOfTheWork) {
    for (const Diagonals mode : all_diagonals) {
        Grid grid = open_grid(200, 200, {.diagonals = mode});
        must(grid.fill_solid({100, 0, 1, 190}));
        GridQuery query;
        EXPECT_LT(20 * query.find_path(grid, {0, 0}, {199, 0}).expansions(),
                  query.find_path(grid, {0, 0}, {199, 0}, {.step_by_step = true}).expansions());
    }
}

/// A lane with a door in its side. If a jump missed the door or stopped short, the search would have to take steps.
void expect_jumps_to_the_door(Diagonals mode, bool is_upright, int door) {
    constexpr int length = 190;
    const auto cell = [&](int along, int across) { return is_upright ? Cell{across, along} : Cell{along, across}; };
    Grid grid = open_grid(cell(length, 3).x, cell(length, 3).y, {.diagonals = mode});
    must(grid.fill_solid(is_upright ? CellRect{1, 0, 2, length} : CellRect{0, 1, length, 2}));
    must(grid.set_solid(cell(door, 1), false));
    must(grid.set_solid(cell(door, 2), false));
    GridQuery query;
    for (int offset = 0; offset < 8; ++offset) {
        for (const Cell start : {cell(offset, 0), cell(length - 1 - offset, 0)}) {
            const Path path = query.find_path(grid, start, cell(door, 2));
            ASSERT_EQ(path.status(), PathStatus::complete);
            ASSERT_LT(path.expansions(), 10U) << start << " to " << cell(door, 2);
        }
    }
}

TEST(GridSearch, JumpsFindADoorAtEveryDistanceAndAlignment) {
    for (const Diagonals mode : all_diagonals) {
        for (int door = 0; door < 190 && !HasFailure(); ++door) {
            expect_jumps_to_the_door(mode, false, door);
            expect_jumps_to_the_door(mode, true, door);
        }
    }
}

TEST(GridSearch, AMassOrderKeepsToTheBudgetOfEachTick) {
    constexpr std::uint64_t budget = 5000;
    Random random(2);
    Grid grid = field_of_boxes(random);
    must(grid.set_solid({96, 96}, false));
    GridQuery query;
    Path path;
    std::uint64_t left = budget;
    int ticks = 1;
    for (int agent = 0; agent < 800; ++agent) {
        const Cell start = {random.below(192), random.below(192)};
        GridPathOptions options = {.step_by_step = agent % 2 == 0};
        const Path whole = query.find_path(grid, start, {96, 96}, options);
        options.budget = left;
        query.find_path(grid, start, {96, 96}, path, options);
        for (std::uint64_t before = 0;; query.resume(grid, left, path)) {
            const std::uint64_t used = path.expansions() - std::exchange(before, path.expansions());
            ASSERT_LE(used, left);
            left -= used;
            if (left == 0) {
                left = budget;
                ++ticks;
            }
            if (path.status() != PathStatus::out_of_budget) {
                break;
            }
            ASSERT_GT(used, 0U);
        }
        ASSERT_TRUE(same_path(path, whole));
    }
    EXPECT_GT(ticks, 5);
}

TEST(GridSearch, EightThreadsGetTheSerialAnswers) {
    Random random(3);
    Grid grid = field_of_boxes(random);
    must(grid.fill_solid({0, 170, 192, 1}));
    const auto answers_on = [](const Grid& map) {
        Random trips(4);
        GridQuery query;
        std::vector<std::vector<Cell>> answers;
        for (int count = 0; count < 1000; ++count) {
            const Cell start = {trips.below(192), trips.below(192)};
            const Cell goal = {trips.below(192), trips.below(192)};
            answers.push_back(cells_of(query.find_path(map, start, goal, {.partial = true})));
            answers.back().push_back(map.is_reachable(start, goal) ? start : goal);
        }
        return answers;
    };
    // The threads are the first to read the grid after its edits.
    std::array<std::vector<std::vector<Cell>>, 8> results;
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (auto& result : results) {
        threads.emplace_back([&] { result = answers_on(grid); });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
    EXPECT_EQ(std::ranges::count(results, answers_on(grid)), 8);
}

TEST(GridSearch, ASlicedSearchStartsAgainIfTheGridChanges) {
    Grid grid = open_grid(40, 3, four_way);
    GridQuery query;
    Path path;
    EXPECT_EQ(query.resume(grid, 0, path), PathStatus::invalid);
    EXPECT_EQ(path.reason(), PathReason::not_searched);
    ASSERT_EQ(query.find_path(grid, {0, 1}, {39, 1}, path, {.budget = 10, .step_by_step = true}),
              PathStatus::out_of_budget);
    must(grid.set_solid({2, 1}));
    EXPECT_EQ(query.resume(grid, 0, path), PathStatus::complete);
    EXPECT_EQ(path.cost(), 41);

    query.find_path(Grid(grid), {0, 1}, {39, 1}, path, {.budget = 10, .step_by_step = true});
    query.resume(Grid(grid), 5, path);
    EXPECT_EQ(path.expansions(), 15U);
    MovementRange range;
    query.find_range(grid, {0, 0}, 2, range);
    query.resume(grid, 0, path);
    EXPECT_EQ(path.reason(), PathReason::not_searched);
}

TEST(GridSearch, AnEstimateThatIsLowButUnevenStillGivesTheCheapestPath) {
    struct Hints {
        const Model* model;
        std::vector<double> costs;
    };
    for (int seed = 0; seed < cases(100); ++seed) {
        Board board({.weights = Weights::noise, .most = 24}, seed);
        GridFilter filter = {.step_cost = [](Cell from, Cell to, void*) { return from.x < to.x ? 1.0 : 2.5; }};
        const Walker walker(board.model, filter);
        const Cell start = board.likely_cell(walker);
        const Cell goal = board.likely_cell(walker);
        Hints hints = {&board.model, walker.costs_to({&goal, 1})};
        const double least = hints.costs[board.model.index(start)];
        for (double& cost : hints.costs) {
            cost = cost < endless ? cost * board.random.between(0, 1) : 0;
        }
        filter.user = &hints;
        filter.estimate = [](Cell from, Cell /*goal*/, void* user) {
            const auto& known = *static_cast<const Hints*>(user);
            return known.costs[known.model->index(from)];
        };
        ASSERT_PRED2(same_cost, cost_of(board.grid, start, goal, filter), least) << "seed " << seed;
    }
}

TEST(GridSearch, APathThatTheCallersEstimateGuidedDoesNotClaimToBeShortest) {
    const Grid grid = drawn_grid({".9.", "..."}, four_way);
    GridQuery query;
    const auto one = [](Cell, Cell, void*) { return 1.0; };
    const auto too_high = [](Cell from, Cell, void*) { return 100.0 * from.y; };
    const Path misled = query.find_path(grid, {0, 0}, {2, 0}, {.filter = {.step_cost = one, .estimate = too_high}});
    EXPECT_EQ(misled.cost(), 10);
    EXPECT_FALSE(misled.is_shortest());
    for (const GridFilter& filter : {GridFilter{.step_cost = one}, GridFilter{.estimate = too_high}}) {
        const Path path = query.find_path(grid, {0, 0}, {2, 0}, {.filter = filter});
        EXPECT_EQ(path.cost(), 4);
        EXPECT_TRUE(path.is_shortest());
    }
}

void add_path(detail::Hasher& hasher, const Path& path) {
    hasher.add(static_cast<std::uint64_t>(path.reason()), path.cost(), path.length(), path.expansions());
    for (const Vec3 corner : path.corners()) {
        hasher.add(corner.x, corner.y, corner.z);
    }
}

/// Of paths of every kind, with their costs and the work that they took. Only braces fix the order of random draws.
std::uint64_t hash_of_paths(GridDef def, bool is_rough) {
    def.cell_width = 0.3;
    def.cell_height = 0.7;
    Grid grid = open_grid(70, 40, def);
    Random random(7);
    const auto any_cell = [&] { return Cell{random.below(69), random.below(40)}; };
    for (int count = 0; count < 150; ++count) {
        must(grid.fill_solid({random.below(70), random.below(40), random.below(5), random.below(5)}));
    }
    for (int count = 0; count < 12 && is_rough; ++count) {
        const Cell at = any_cell();
        must(grid.fill_weight({at.x, at.y, 9, 6}, (7 + 3 * count) / 10.0));
        must(grid.set_wall(at, {at.x + 1, at.y}));
    }
    detail::Hasher hasher;
    GridQuery query;
    MovementRange range;
    FlowField field;
    for (int trip = 0; trip < 20; ++trip) {
        const std::array ends = {any_cell(), any_cell()};
        for (const GridPathOptions& options : {GridPathOptions{.partial = true}, GridPathOptions{.step_by_step = true},
                                               GridPathOptions{.partial = true, .filter = {.unit_size = 2}}}) {
            add_path(hasher, query.find_path(grid, ends[0], ends[1], options));
        }
        query.find_range(grid, ends[0], 40, range);
        add_path(hasher, range.path_to(ends[1]));
        query.find_flow(grid, std::span(ends).last(1), field);
        add_path(hasher, field.path_from(ends[0]));
    }
    return hasher.value;
}

TEST(GridSearch, PathsHaveTheSameBitsOnEveryPlatform) {
    detail::Hasher squares;
    for (const Diagonals mode : all_diagonals) {
        squares.add(hash_of_paths({.diagonals = mode}, false), hash_of_paths({.diagonals = mode}, true));
    }
    EXPECT_EQ(squares.value, 16653287674998883366U);
    detail::Hasher shapes;
    for (const CellShape shape : all_shapes) {
        shapes.add(hash_of_paths({.shape = shape, .diagonals = Diagonals::always, .wrap_x = true}, true));
    }
    EXPECT_EQ(shapes.value, 15237453184355264024U);
}

TEST(GridRange, IsADiamondOnOpenGroundAndGoesRoundWalls) {
    Grid grid = open_grid(9, 9, four_way);
    GridQuery query;
    MovementRange range;
    ASSERT_EQ(query.find_range(grid, {4, 4}, 4, range), PathReason::none);
    EXPECT_EQ(range.cells().size(), 41U);
    must(grid.fill_solid({5, 1, 1, 7}));
    EXPECT_EQ(range.path_to({6, 4}).cost(), 2);
    ASSERT_EQ(query.find_range(grid, {4, 4}, 4, range), PathReason::none);
    EXPECT_FALSE(range.find({6, 4}));
    EXPECT_FALSE(range.find({-1, 4}));
    EXPECT_EQ(cost_of(grid, {4, 4}, {6, 4}), 10);
}

TEST(GridRange, CostsToManyGoalsTakeOneSearch) {
    Grid grid = open_grid(9, 9, four_way);
    must(grid.fill_solid({5, 1, 1, 7}));
    const std::vector<Cell> goals = Model(grid.def()).cells;
    std::vector<double> costs(goals.size());
    std::size_t steps = 0;
    const auto count_step = [](Cell, Cell, void* user) { return ++*static_cast<std::size_t*>(user) > 0; };
    ASSERT_EQ(GridQuery().find_costs(grid, {4, 4}, goals, costs, {.allows = count_step, .user = &steps}),
              PathReason::none);
    EXPECT_LE(steps, 4 * goals.size());
    for (std::size_t index = 0; index < goals.size(); ++index) {
        EXPECT_EQ(costs[index], cost_of(grid, {4, 4}, goals[index]));
    }
}

TEST(GridFlow, PointsToTheNextCellAndRestsOnTheGoal) {
    Grid grid = drawn_grid({"..#.", "#.#."}, {.cell_width = 2, .cell_height = 2, .diagonals = Diagonals::never});
    FlowField field;
    EXPECT_FALSE(field.cost({0, 0}));
    ASSERT_EQ(GridQuery().find_flow(grid, std::array{Cell{1, 1}}, field), PathReason::none);
    EXPECT_EQ(field.direction({0, 0}), (Vec3{1, 0}));
    EXPECT_LT(distance(*field.direction({0.4, -0.9}), {1.6 / std::hypot(1.6, 0.9), 0.9 / std::hypot(1.6, 0.9)}), 1e-12);
    EXPECT_EQ(field.direction({2.5, 2}), (Vec3{-1, 0}));
    EXPECT_EQ(field.direction({2, 2}), Vec3{});
    for (const Vec3 lost : {Vec3{6, 0}, Vec3{4, 0}, Vec3{-9, 0}, Vec3{not_a_number, 0}}) {
        EXPECT_FALSE(field.direction(lost));
    }
    EXPECT_FALSE(field.is_stale(grid));
    must(grid.set_solid({2, 0}, false));
    EXPECT_TRUE(field.is_stale(grid));
    grid = Grid();
    EXPECT_EQ(field.path_from({0, 0}).cost(), 2);
}

TEST(GridKinds, HexagonsAreCountedInSteps) {
    const Grid grid = open_grid(9, 9, {.region = {-4, -4}, .shape = CellShape::hex_axial});
    EXPECT_EQ(cost_of(grid, {0, 0}, {3, -1}), 3);
    EXPECT_EQ(cost_of(grid, {0, 0}, {3, 1}), 4);
}

TEST(GridKinds, TheEdgesOfAWrappingGridAreOneStepApart) {
    const Path path = GridQuery().find_path(open_grid(10, 4, {.wrap_x = true}), {0, 0}, {9, 0});
    EXPECT_EQ(path.cost(), 1);
    ASSERT_EQ(path.links().size(), 1U);
    EXPECT_FALSE(path.links()[0].id);
}

TEST(GridKinds, ALineOfSightGoesTheShortWayRound) {
    const Grid grid = drawn_grid({"..#.....#."}, {.wrap_x = true});
    EXPECT_TRUE(grid.has_line_of_sight({1, 0}, {9, 0}));
    EXPECT_FALSE(grid.has_line_of_sight({1, 0}, {7, 0}));
}

TEST(GridKinds, ALargeUnitRefusesANarrowGapAndTakesAWideOne) {
    Grid grid = drawn_grid({"..#..", ".....", "..#..", "..#.."});
    EXPECT_EQ(reason_of(grid, {0, 0}, {3, 0}), PathReason::none);
    EXPECT_EQ(reason_of(grid, {0, 0}, {3, 0}, {.filter = {.unit_size = 2}}), PathReason::barred);
    must(grid.set_solid({2, 0}, false));
    EXPECT_EQ(cost_of(grid, {0, 0}, {3, 0}, {.unit_size = 2}), 3);
}

TEST(GridKinds, TheLargestUnitFitsItsOwnSquare) {
    EXPECT_EQ(cost_of(open_grid(70, 64), {0, 0}, {6, 0}, {.unit_size = 64}), 6);
    EXPECT_EQ(reason_of(open_grid(70, 63), {0, 0}, {6, 0}, {.filter = {.unit_size = 64}}), PathReason::start_blocked);
}

TEST(GridKinds, AWallBetweenCellsIsWalkedRound) {
    for (const Diagonals mode : all_diagonals) {
        Grid grid = open_grid(2, 2, {.diagonals = mode});
        must(grid.set_wall({0, 0}, {1, 0}));
        const bool cuts_corners = mode == Diagonals::always || mode == Diagonals::at_least_one_walkable;
        EXPECT_DOUBLE_EQ(cost_of(grid, {0, 0}, {1, 0}), cuts_corners ? 1 + root_2 : 3);
        must(grid.set_wall({1, 1}, {0, 1}));
        EXPECT_EQ(cost_of(grid, {0, 0}, {1, 1}), endless);
    }
}

}  // namespace
}  // namespace byway::test
