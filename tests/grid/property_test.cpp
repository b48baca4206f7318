// Searches of random grids, against Dijkstra's algorithm.
#include <algorithm>
#include <cmath>

#include "grid/boards.hpp"

namespace byway::test {
namespace {

/// All that the reference knows of the paths from one cell.
class Judge {
  public:
    Judge(const Board& board, Cell start, const GridFilter& filter)
        : board_(&board),
          start_(start),
          walker_(board.model, filter, start),
          costs_(walker_.costs_from(start)),
          unfiltered_(plain_islands(filter.ignore_blocked_start)) {}

    [[nodiscard]] const Walker& walker() const { return walker_; }
    [[nodiscard]] double cost(Cell cell) const { return costs_[board_->model.index(cell)]; }

    [[nodiscard]] PathReason reason(Cell goal) const {
        if (!walker_.fits(start_)) {
            return PathReason::start_blocked;
        }
        if (!walker_.can_stop(goal)) {
            return walker_.fits(goal) ? PathReason::goal_taken : PathReason::goal_blocked;
        }
        if (cost(goal) < endless) {
            return PathReason::none;
        }
        const bool is_joined = unfiltered_[board_->model.index(start_)] == unfiltered_[board_->model.index(goal)];
        return is_joined ? PathReason::barred : PathReason::no_way;
    }

    void check(const Path& path, Cell goal, bool partial) const {
        const PathReason why = reason(goal);
        ASSERT_EQ(path.reason(), why);
        if (why == PathReason::start_blocked || (why != PathReason::none && !partial)) {
            ASSERT_EQ(path.status(), PathStatus::invalid);
            ASSERT_TRUE(path.cells().empty() && path.corners().empty());
            return;
        }
        ASSERT_EQ(path.status(), why == PathReason::none ? PathStatus::complete : PathStatus::partial);
        ASSERT_TRUE(is_walk(*board_, walker_, path, start_));
        ASSERT_PRED2(same_cost, path.cost(), cost(path.cells().back()));
        ASSERT_TRUE(path.is_shortest());
        if (why == PathReason::none) {
            ASSERT_EQ(path.cells().back(), goal);
        } else {
            check_partial_end(path.cells().back(), goal);
        }
    }

  private:
    /// For a unit of one cell, which nothing bars.
    [[nodiscard]] std::vector<std::size_t> plain_islands(bool opens_start) const {
        Model model = board_->model;
        for (const Cell cell : walker_.covered(start_)) {
            if (opens_start && model.contains(cell)) {
                model.solid[model.index(cell)] = 0;
            }
        }
        return Walker(model).islands();
    }

    void check_partial_end(Cell end, Cell goal) const {
        ASSERT_TRUE(walker_.can_stop(end));
        const double gap = board_->model.nearness(end, goal);
        for (const Cell cell : board_->model.cells) {
            if (cost(cell) < endless && walker_.can_stop(cell)) {
                const double other = board_->model.nearness(cell, goal);
                const bool is_cheaper = cost(cell) < cost(end) && !same_cost(cost(cell), cost(end));
                ASSERT_FALSE(same_cost(other, gap) ? is_cheaper : other < gap) << cell << " is better than " << end;
            }
        }
    }

    const Board* board_;
    Cell start_;
    Walker walker_;
    std::vector<double> costs_;
    std::vector<std::size_t> unfiltered_;
};

/// One query and one path serve every board, as stale scratch memory is a likely fault.
class GridProperty : public testing::Test {
  public:
    /// Calls `check(board)` until it fails.
    template <typename RecipeOf, typename Check>
    static void for_boards(int count, RecipeOf recipe_of, Check check) {
        for (int seed = 0; seed < cases(count) && !HasFailure(); ++seed) {
            const Recipe recipe = recipe_of(seed);
            Board board(recipe, seed * 1000 + count + static_cast<int>(recipe.weights));
            SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << board.model);
            check(board);
        }
    }

    void check_paths(Board& board, const GridFilter& filter = {}, int goals = 12) {
        const Cell start = board.likely_cell(Walker(board.model, filter));
        const Judge judge(board, start, filter);
        for (int index = 0; index < goals && !HasFailure(); ++index) {
            const Cell goal = board.likely_cell(judge.walker());
            const GridPathOptions options = {
                .partial = index % 3 != 0, .step_by_step = index % 4 == 3, .filter = filter};
            SCOPED_TRACE(testing::Message() << start << " to " << goal << (options.partial ? ", partial" : "")
                                            << (options.step_by_step ? ", step by step, " : ", ") << filter);
            const PathStatus status = query.find_path(board.grid, start, goal, path, options);
            EXPECT_EQ(status, path.status());
            judge.check(path, goal, options.partial);
        }
    }

    void check_recipe(int count, const Recipe& recipe) {
        for_boards(count, [&](int /*seed*/) { return recipe; }, [&](Board& board) { check_paths(board); });
    }

    /// On boards of every kind, with a random filter. Every third unit is large.
    template <typename Check>
    static void for_units(int count, Check check) {
        const auto recipe_of = [](int seed) { return any_recipe(seed, 65); };
        for_boards(count, recipe_of, [&](Board& board) {
            const Unit unit(board, board.random.below(3) == 0 ? 2 : 1);
            const GridFilter filter = board.random.below(4) == 0 ? GridFilter() : unit.filter;
            SCOPED_TRACE(testing::Message() << filter);
            check(board, filter);
        });
    }

    GridQuery query;
    Path path;
};

TEST_F(GridProperty, PathsOnPlainSquaresAreTheCheapest) { check_recipe(1200, {}); }
TEST_F(GridProperty, PathsWithOneWeightAreTheCheapest) { check_recipe(200, {.weights = Weights::uniform}); }
TEST_F(GridProperty, PathsOverPatchesAreTheCheapest) { check_recipe(800, {.weights = Weights::patches}); }
TEST_F(GridProperty, PathsOverNoiseAreTheCheapest) { check_recipe(150, {.weights = Weights::noise}); }
TEST_F(GridProperty, PathsWithWeightsBelowOneAreTheCheapest) { check_recipe(400, {.weights = Weights::below_one}); }
TEST_F(GridProperty, PathsOverFreeCellsAreTheCheapest) { check_recipe(300, {.weights = Weights::zero}); }
TEST_F(GridProperty, PathsWithHugeWeightsAreTheCheapest) { check_recipe(300, {.weights = Weights::huge}); }
TEST_F(GridProperty, PathsAmongWallsAreTheCheapest) { check_recipe(300, {.walls = true}); }
TEST_F(GridProperty, PathsRoundTheEdgeAreTheCheapest) { check_recipe(300, {.wraps = true}); }

TEST_F(GridProperty, PathsOnEveryShapeAreTheCheapest) {
    const auto recipe_of = [](int seed) {
        Recipe recipe = any_recipe(seed);
        recipe.shape = all_shapes[seed % all_shapes.size()];
        return recipe;
    };
    for_boards(640, recipe_of, [&](Board& board) { check_paths(board); });
}

TEST_F(GridProperty, PathsWithAFilterAreTheCheapest) {
    const auto recipe_of = [](int seed) { return any_recipe(seed); };
    for_boards(700, recipe_of, [&](Board& board) { check_paths(board, Unit(board, 1).filter); });
}

TEST_F(GridProperty, PathsOfLargeUnitsAreTheCheapest) {
    const auto recipe_of = [](int seed) { return any_recipe(seed, 65); };
    for_boards(600, recipe_of, [&](Board& board) {
        const Unit unit(board, board.random.below(3) == 0 ? 3 : 2);
        check_paths(board, board.random.below(2) == 0 ? unit.filter : GridFilter{.unit_size = unit.filter.unit_size});
    });
}

void check_reachability(Board& board) {
    const std::vector<std::size_t> islands = Walker(board.model).islands();
    for (int count = 0; count < 50; ++count) {
        const Cell a = board.any_cell();
        const Cell b = board.any_cell();
        const std::size_t island = islands[board.model.index(a)];
        ASSERT_EQ(board.grid.is_reachable(a, b), island != 0 && island == islands[board.model.index(b)]) << a << b;
    }
}

TEST_F(GridProperty, CellsIslandsAndPathsStayRightThroughEdits) {
    const auto recipe_of = [](int seed) { return any_recipe(seed, seed % 4 == 0 ? 129 : 33); };
    for_boards(160, recipe_of, [&](Board& board) {
        for (int round = 0; round < 15 && !HasFailure(); ++round) {
            for (int edits = 1 + board.random.below(6); edits > 0; --edits) {
                board.edit();
            }
            SCOPED_TRACE(testing::Message() << "round " << round << ": " << board.model);
            ASSERT_TRUE(matches(board.grid, board.model));
            check_reachability(board);
            check_paths(board, {}, 3);
        }
    });
}

// Near the density where the open cells fall apart, many single edits split an island or join two.
TEST_F(GridProperty, IslandsAreCountedRightAfterEverySingleEdit) {
    const auto recipe_of = [](int seed) { return any_recipe(seed, 33); };
    for_boards(60, recipe_of, [](Board& board) {
        for (int count = 0; count < 400; ++count) {
            const Cell cell = board.any_cell();
            const bool is_solid = board.random.below(100) < (count % 200 < 100 ? 70 : 30);
            board.model.solid[board.model.index(cell)] = is_solid ? 1 : 0;
            must(board.grid.set_solid(cell, is_solid));
            ASSERT_EQ(board.grid.info().islands, std::ranges::max(Walker(board.model).islands())) << count;
        }
    });
}

// Islands are kept in several levels of blocks, which a small grid does not have.
TEST_F(GridProperty, ALargeGridHasTheIslandsOfAFreshOneAfterEachCut) {
    for (int seed = 0; seed < cases(4); ++seed) {
        Random random(seed);
        Grid grid = open_grid(300, 290,
                              {.shape = all_shapes[seed % 2 == 0 ? 0 : 3],
                               .diagonals = all_diagonals[seed % 4],
                               .wrap_x = seed % 3 == 1});
        for (int round = 0; round < 40; ++round) {
            const int line = random.below(10) * 29;
            must(grid.fill_solid(round % 2 == 0 ? CellRect{line, 0, 1, 290} : CellRect{0, line, 300, 1}));
            for (int doors = random.below(8); doors > 0; --doors) {
                must(grid.set_solid({random.below(10) * 29, random.below(20) * 14 + 3}, random.below(4) == 0));
            }
            const Grid fresh = *Grid::load(saved(grid));
            ASSERT_EQ(grid.info().islands, fresh.info().islands);
            FlowField flood;
            const Cell from = *grid.nearest_open_cell(grid.position({random.below(300), random.below(290)}));
            GridQuery().find_flow(grid, std::array{from}, flood);
            for (int probe = 0; probe < 300; ++probe) {
                const Cell to = {random.below(300), random.below(290)};
                ASSERT_EQ(grid.is_reachable(from, to), flood.cost(to).has_value());
            }
        }
    }
}

TEST_F(GridProperty, NeighboursAreTheStepsThatMayBeTaken) {
    const auto recipe_of = [](int seed) { return any_recipe(seed, 17); };
    for_boards(300, recipe_of, [](Board& board) {
        const Walker walker(board.model);
        for (const Cell cell : board.model.cells) {
            std::array<Cell, 8> room;
            const std::span found(room.data(), board.grid.neighbors(cell, room));
            if (walker.fits(cell)) {
                ASSERT_TRUE(std::ranges::is_permutation(found, walker.steps(cell), {}, {}, &Step::to)) << cell;
            }
        }
    });
}

TEST_F(GridProperty, JumpingCostsTheSameAsStepping) {
    const auto recipe_of = [](int seed) { return Recipe{.weights = static_cast<Weights>(seed % 7)}; };
    for_boards(500, recipe_of, [&](Board& board) {
        for (int count = 0; count < 30; ++count) {
            const Cell start = board.any_cell();
            const Cell goal = board.any_cell();
            const Path stepped = query.find_path(board.grid, start, goal, {.partial = true, .step_by_step = true});
            ASSERT_EQ(query.find_path(board.grid, start, goal, path, {.partial = true}), stepped.status());
            ASSERT_PRED2(same_cost, path.cost(), stepped.cost()) << start << " to " << goal;
        }
    });
}

TEST_F(GridProperty, ASlicedSearchEndsAsAWholeOneDoes) {
    for_units(600, [&](Board& board, const GridFilter& filter) {
        const Cell start = board.likely_cell(Walker(board.model, filter));
        const Walker walker(board.model, filter, start);
        const Cell goal = board.likely_cell(walker);
        SCOPED_TRACE(testing::Message() << start << " to " << goal);
        GridPathOptions options = {.partial = board.random.below(2) == 0, .filter = filter};
        const Path whole = query.find_path(board.grid, start, goal, options);
        options.budget = 1 + board.random.below(1 + whole.expansions() / 2);
        query.find_path(board.grid, start, goal, path, options);
        for (std::uint64_t allowed = options.budget; path.status() == PathStatus::out_of_budget;) {
            ASSERT_EQ(path.reason(), PathReason::budget);
            ASSERT_LE(path.expansions(), allowed);
            ASSERT_LE(allowed, whole.expansions());
            ASSERT_TRUE(is_walk(board, walker, path, start));
            const std::uint64_t more = 1 + board.random.below(1 + whole.expansions() / 4);
            allowed += more;
            query.resume(board.grid, more, path);
        }
        ASSERT_TRUE(same_path(path, whole));
        ASSERT_EQ(cells_of(path), cells_of(whole));
        ASSERT_EQ(path.reason(), whole.reason());
        ASSERT_EQ(path.expansions(), whole.expansions());
    });
}

TEST_F(GridProperty, TurnsOnlyKeepsTheCourseAndTheCost) {
    for_units(400, [&](Board& board, const GridFilter& filter) {
        const Walker walker(board.model, filter);
        const Cell start = board.likely_cell(walker);
        const Cell goal = board.likely_cell(walker);
        const Path full = query.find_path(board.grid, start, goal, {.partial = true, .filter = filter});
        query.find_path(board.grid, start, goal, path, {.partial = true, .turns_only = true, .filter = filter});
        const std::span<const Vec3> at = full.corners();
        const auto lands = [&](std::size_t index) {
            return std::ranges::count(full.links(), index, &PathLink::landing);
        };
        std::vector<Cell> turns;
        for (std::size_t index = 0; index < at.size(); ++index) {
            if (index == 0 || index + 1 == at.size() || lands(index) + lands(index + 1) > 0 ||
                distance(mix(at[index - 1], at[index + 1], 0.5), at[index]) > 1e-9) {
                turns.push_back(full.cells()[index]);
            }
        }
        ASSERT_EQ(cells_of(path), turns);
        ASSERT_EQ(path.links().size(), full.links().size());
        ASSERT_PRED2(same_cost, path.cost(), full.cost());
        ASSERT_PRED2(same_cost, path.length(), full.length());
    });
}

TEST_F(GridProperty, CostsToManyGoalsAreThoseOfPaths) {
    for_units(500, [&](Board& board, const GridFilter& filter) {
        const Cell start = board.likely_cell(Walker(board.model, filter));
        const Judge judge(board, start, filter);
        std::vector<Cell> goals(1 + board.random.below(12));
        std::ranges::generate(goals, [&] { return board.any_cell(); });
        std::vector<double> costs(goals.size());
        ASSERT_EQ(query.find_costs(board.grid, start, goals, costs, filter), judge.reason(start));
        for (std::size_t index = 0; index < goals.size(); ++index) {
            const Cell goal = goals[index];
            ASSERT_PRED2(same_cost, costs[index], judge.reason(goal) == PathReason::none ? judge.cost(goal) : endless)
                << start << " to " << goal;
        }
    });
}

void check_reached(const Board& board, const Judge& judge, const MovementRange& range, Cell cell, double most) {
    SCOPED_TRACE(cell);
    const std::optional<ReachedCell> reached = range.find(cell);
    const Path way = range.path_to(cell);
    ASSERT_EQ(reached.has_value(), judge.cost(cell) < endless && judge.cost(cell) <= most);
    if (!reached) {
        ASSERT_EQ(way.reason(), PathReason::no_way);
        return;
    }
    ASSERT_PRED2(same_cost, reached->cost, judge.cost(cell));
    ASSERT_EQ(reached->can_stop, judge.walker().can_stop(cell));
    ASSERT_EQ(way.reason(), judge.reason(cell));
    if (reached->can_stop) {
        ASSERT_TRUE(is_walk(board, judge.walker(), way, range.cells().front().cell));
        ASSERT_EQ(way.cells().back(), cell);
        ASSERT_PRED2(same_cost, way.cost(), judge.cost(cell));
    }
}

TEST_F(GridProperty, ARangeHoldsTheCellsWithinItsCost) {
    MovementRange range;
    for_units(500, [&](Board& board, const GridFilter& filter) {
        const Cell start = board.likely_cell(Walker(board.model, filter));
        const Judge judge(board, start, filter);
        const double most = board.random.below(5) == 0 ? endless : board.random.between(0, 20);
        ASSERT_EQ(query.find_range(board.grid, start, most, range, filter), judge.reason(start));
        const auto is_within = [&](Cell cell) { return judge.cost(cell) < endless && judge.cost(cell) <= most; };
        ASSERT_EQ(std::ssize(range.cells()), std::ranges::count_if(board.model.cells, is_within));
        ASSERT_TRUE(std::ranges::all_of(range.cells(), is_within, &ReachedCell::cell));
        ASSERT_TRUE(std::ranges::is_sorted(range.cells(), {}, &ReachedCell::cost));
        for (int count = 0; count < 10 && !range.cells().empty() && !HasFailure(); ++count) {
            ASSERT_EQ(range.cells().front().cell, start);
            check_reached(board, judge, range, board.any_cell(), most);
            check_reached(board, judge, range, range.cells()[board.random.below(range.cells().size())].cell, most);
        }
    });
}

/// Lets a unit of one cell take one step out of each solid cell.
void add_ways_out(const Model& model, const Walker& walker, std::vector<double>& costs) {
    for (const Cell cell : model.cells) {
        for (const Step& step : walker.fits(cell) ? std::vector<Step>() : walker.steps(cell)) {
            costs[model.index(cell)] = std::min(costs[model.index(cell)], step.cost + costs[model.index(step.to)]);
        }
    }
}

TEST_F(GridProperty, AFlowFieldLeadsTheCheapestWayToTheNearestGoal) {
    FlowField field;
    for_units(500, [&](Board& board, GridFilter filter) {
        filter.ignore_blocked_start &= filter.unit_size == 1;
        const Walker walker(board.model, filter);
        std::vector<Cell> goals(1 + board.random.below(4));
        std::ranges::generate(goals, [&] { return board.likely_cell(walker); });
        SCOPED_TRACE(testing::PrintToString(goals));
        const bool has_goal = std::ranges::any_of(goals, [&](Cell goal) { return walker.can_stop(goal); });
        ASSERT_EQ(query.find_flow(board.grid, goals, field, filter) == PathReason::none, has_goal);
        std::vector<double> costs = walker.costs_to(goals);
        if (filter.ignore_blocked_start) {
            add_ways_out(board.model, walker, costs);
        }
        for (const Cell cell : board.model.cells) {
            ASSERT_PRED2(same_cost, field.cost(cell).value_or(endless), costs[board.model.index(cell)]) << cell;
        }
        for (int count = 0; count < 8; ++count) {
            const Cell start = board.any_cell();
            ASSERT_EQ(field.path_from(start, path) == PathStatus::complete, field.cost(start).has_value());
            ASSERT_EQ(field.next(start), path.cells().size() > 1 ? std::optional(path.cells()[1]) : std::nullopt);
            if (field.cost(start)) {
                ASSERT_TRUE(is_walk(board, walker, path, start));
                ASSERT_PRED2(same_cost, path.cost(), *field.cost(start));
                ASSERT_GT(std::ranges::count(goals, path.cells().back()), 0);
            }
        }
    });
}

TEST_F(GridProperty, LineOfSightIsThatOfExactGeometry) {
    const auto recipe_of = [](int seed) { return any_recipe(seed, 11); };
    for_boards(700, recipe_of, [](Board& board) {
        const bool wraps = board.model.def.wrap_x || board.model.def.wrap_y;
        for (int count = 0; count < 30; ++count) {
            const Cell a = board.any_cell();
            const Cell b = board.any_cell();
            const bool sees = board.grid.has_line_of_sight(a, b);
            ASSERT_EQ(sees, board.grid.has_line_of_sight(b, a)) << a << b;
            ASSERT_TRUE(wraps || sees == line_of_sight(board.model, a, b)) << a << b;
        }
    });
}

}  // namespace
}  // namespace byway::test
