// Explanations on grids. What they advise is tried, and compared with trying everything.
#include "byway/explain_grid.hpp"

#include <gmock/gmock.h>

#include <string>

#include "support/support.hpp"

namespace byway::test {
namespace {

using testing::HasSubstr;
using Barriers = std::vector<Explanation>;

Grid grid_of(const std::vector<std::string>& rows, GridDef def = {.diagonals = Diagonals::only_if_no_obstacles}) {
    std::vector<std::uint8_t> solid;
    for (const std::string& row : rows) {
        for (const char cell : row) {
            solid.push_back(cell == '#' ? 1 : 0);
        }
    }
    def.region = {0, 0, static_cast<int>(rows.front().size()), static_cast<int>(rows.size())};
    return *Grid::create(def, solid);
}

Explanation why(const Grid& grid, Cell start, Cell goal, const GridFilter& filter = {}, Barriers* barriers = nullptr) {
    const auto collect = [](const Explanation& barrier, void* list) {
        if (list != nullptr) {
            static_cast<Barriers*>(list)->push_back(barrier);
        }
    };
    return *explain_route(grid, start, goal, {.filter = filter, .each = collect, .user = barriers});
}

bool passes(const Grid& grid, Cell start, Cell goal, const GridFilter& filter = {}) {
    return GridQuery().find_path(grid, start, goal, {.filter = filter}).status() == PathStatus::complete;
}

TEST(ExplainGrid, ASpotSaysWhatKeepsTheUnitOff) {
    Grid grid = grid_of({"....", ".##.", "....", "...."});
    ASSERT_TRUE(grid.set_wall({0, 3}, {1, 3}));
    const std::array listed = {Cell{3, 0}};
    const auto spot = [&](Cell cell, const GridFilter& filter = {}) { return *explain_spot(grid, cell, {filter}); };
    EXPECT_EQ(spot({0, 0}).cause, Cause::none);
    EXPECT_EQ(spot({1, 1}).cause, Cause::solid_cell);
    EXPECT_THAT(spot({1, 1}).message(), HasSubstr("nearest open cell"));
    EXPECT_STREQ(spot({4, -1}).message(), "cell 4,-1 is outside the grid, which runs from 0,0 to 3,3");
    EXPECT_EQ(spot({INT32_MAX, INT32_MIN}, {.unit_size = 64}).cause, Cause::outside);
    EXPECT_EQ(spot({3, 0}, {.blocked = listed}).cause, Cause::blocked);
    EXPECT_EQ(spot({3, 0}, {.pass_only = listed}).cause, Cause::pass_only);
    EXPECT_STREQ(spot({0, 0}, {.unit_size = 2}).message(), "a unit of size 2 does not fit at 0,0: cell 1,1 is solid");
    EXPECT_EQ(spot({3, 2}, {.unit_size = 2}).cell, (Cell{4, 2}));
    EXPECT_EQ(spot({0, 2}, {.unit_size = 2}).cause, Cause::wall);
}

TEST(ExplainGrid, AnEndIsExplainedAsASpot) {
    const Grid grid = grid_of({"#..#"});
    EXPECT_EQ(why(grid, {1, 0}, {2, 0}).cause, Cause::none);
    EXPECT_THAT(why(grid, {0, 0}, {2, 0}).message(), HasSubstr("at the start, cell 0,0 is solid"));
    EXPECT_THAT(why(grid, {1, 0}, {9, 0}).message(), HasSubstr("at the goal, cell 9,0 is outside"));
    EXPECT_EQ(why(grid, {0, 0}, {3, 0}, {.ignore_blocked_start = true}).cell, (Cell{3, 0}));
}

TEST(ExplainGrid, TheThinnestPlaceIsNamedHoweverFarOrCostly) {
    Grid grid = grid_of({".###.", ".###.", ".###.", "..#..", ".###."});
    ASSERT_TRUE(grid.set_weight({1, 3}, 1e20));
    const Explanation found = why(grid, {0, 0}, {4, 0});
    EXPECT_EQ(found.cause, Cause::solid_cell);
    EXPECT_EQ(found.cell, (Cell{2, 3}));
    EXPECT_EQ(found.measured, 1);
}

TEST(ExplainGrid, ASqueezeNamesTheRule) {
    const Grid grid = grid_of({"..#.", "..#.", "##..", "...."});
    const Explanation found = why(grid, {0, 0}, {3, 3});
    EXPECT_EQ(found.cause, Cause::diagonal);
    EXPECT_EQ(found.cell, (Cell{1, 1}));
    EXPECT_EQ(found.to_cell, (Cell{2, 2}));
    EXPECT_THAT(found.message(), HasSubstr("'only_if_no_obstacles' forbids"));
}

TEST(ExplainGrid, AShutDoorIsNotTakenForASqueeze) {
    Grid grid = grid_of({".##.", ".#..", "....", ".#..", ".##."});
    ASSERT_TRUE(grid.set_wall({1, 2}, {2, 2}));
    EXPECT_THAT(why(grid, {0, 2}, {3, 2}).cause, testing::AnyOf(Cause::wall, Cause::solid_cell));
}

TEST(ExplainGrid, OfTwoGapsInARowTheNarrowerIsNamed) {
    const Grid grid = grid_of({"...#...#...", ".......#...", "...........", "...#...#..."});
    const Explanation found = why(grid, {0, 0}, {8, 0}, {.unit_size = 3});
    EXPECT_EQ(found.cause, Cause::narrow);
    EXPECT_EQ(found.cell, (Cell{7, 2}));
    EXPECT_EQ(found.measured, 1);
    EXPECT_EQ(found.needed, 3);
}

TEST(ExplainGrid, TheFilterIsBlamedOnlyWhereThereIsNoWayRound) {
    const Grid grid = grid_of({"....#..", ".......", "....#.."});
    const std::array blocked = {Cell{2, 1}, Cell{4, 1}};
    const Explanation found = why(grid, {0, 1}, {6, 1}, {.blocked = blocked});
    EXPECT_EQ(found.cause, Cause::blocked);
    EXPECT_EQ(found.cell, (Cell{4, 1}));
    EXPECT_EQ(found.measured, 1);

    const Explanation barred =
        why(grid, {0, 1}, {6, 1}, {.allows = [](Cell from, Cell, void*) { return from.x != 4; }});
    EXPECT_EQ(barred.cause, Cause::barred);
    EXPECT_EQ(barred.to_cell, (Cell{5, 1}));
}

TEST(ExplainGrid, BadInputIsAnError) {
    EXPECT_FALSE(explain_spot(Grid(), {0, 0}));
    EXPECT_FALSE(explain_route(grid_of({".."}), {0, 0}, {1, 0}, {.filter = {.unit_size = 0}}));
}

struct RandomGrid {
    Grid grid;
    Cell start;
    Cell goal;
    /// Every solid cell and wall.
    Barriers shut;
};

RandomGrid random_grid(Random& random, int side, int solid_in_100) {
    const GridDef def = {.region = {-2, 3, side, side},
                         .shape = static_cast<CellShape>(random.below(2) == 0 ? 0 : random.below(8)),
                         .diagonals = static_cast<Diagonals>(random.below(4)),
                         .wrap_x = random.below(4) == 0,
                         .wrap_y = random.below(4) == 0};
    const auto any_cell = [&] { return Cell{-2 + random.below(side), 3 + random.below(side)}; };
    RandomGrid made = {*Grid::create(def), any_cell(), any_cell(), {}};
    const Grid open = made.grid;
    for (int i = 0; i < side * side; ++i) {
        const Cell cell = {-2 + i % side, 3 + i / side};
        if (random.below(100) < solid_in_100 && cell != made.start && cell != made.goal) {
            EXPECT_TRUE(made.grid.set_solid(cell));
            made.shut.push_back({.cause = Cause::solid_cell, .cell = cell});
        }
        std::array<Cell, 8> round;
        const Cell other = round[random.below(open.neighbors(cell, round))];
        if (random.below(200) < solid_in_100 && made.grid.set_wall(cell, other)) {
            made.shut.push_back({.cause = Cause::wall, .cell = cell, .to_cell = other});
        }
    }
    return made;
}

Grid opened(Grid grid, const Barriers& barriers) {
    for (const Explanation& barrier : barriers) {
        if (barrier.cause == Cause::diagonal) {
            GridDef def = grid.def();
            def.diagonals = Diagonals::always;
            EXPECT_TRUE(grid.redefine(def));
        } else {
            EXPECT_TRUE(barrier.cause == Cause::wall ? grid.set_wall(barrier.cell, barrier.to_cell, false)
                                                     : grid.set_solid(barrier.cell, false));
        }
    }
    return grid;
}

/// Whether opening any `count` of `rest` makes a way.
bool can_open(const RandomGrid& made, const Grid& grid, std::span<const Explanation> rest, std::size_t count) {
    if (count == 0) {
        return grid.is_reachable(made.start, made.goal);
    }
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (can_open(made, opened(grid, {rest[i]}), rest.subspan(i + 1), count - 1)) {
            return true;
        }
    }
    return false;
}

TEST(ExplainGrid, OpeningWhatIsNamedMakesAWayAndNothingLessDoes) {
    int several = 0;
    for (int seed = 0; seed < cases(600); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const RandomGrid made = random_grid(random, 6, 60);
        Barriers barriers;
        const Explanation found = why(made.grid, made.start, made.goal, {}, &barriers);
        ASSERT_EQ(found.cause == Cause::none, passes(made.grid, made.start, made.goal));
        ASSERT_TRUE(passes(opened(made.grid, barriers), made.start, made.goal));
        if (found.cause != Cause::diagonal && barriers.size() >= 2 && barriers.size() <= 3) {
            ++several;
            ASSERT_EQ(found.measured, barriers.size());
            ASSERT_FALSE(can_open(made, made.grid, made.shut, barriers.size() - 1));
        }
    }
    EXPECT_GT(several, 40);
}

TEST(ExplainGrid, ItAgreesWithSearchesForAnyUnitAndFilter) {
    int narrow = 0;
    int blocked_ways = 0;
    for (int seed = 0; seed < cases(3000); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const auto [grid, start, goal, shut] = random_grid(random, 12, 3 + random.below(10));
        const int size = 1 + random.below(3);
        std::vector<Cell> blocked(random.below(size == 1 ? 90 : 12));
        std::ranges::generate(blocked, [&] { return Cell{-2 + random.below(12), 3 + random.below(12)}; });
        const GridFilter filter = {.unit_size = size, .blocked = blocked};
        const auto can_stand = [&](Cell cell) { return explain_spot(grid, cell, {filter})->cause == Cause::none; };
        ASSERT_EQ(can_stand(goal), passes(grid, goal, goal, filter));
        Barriers barriers;
        const Explanation found = why(grid, start, goal, filter, &barriers);
        ASSERT_EQ(found.cause == Cause::none, passes(grid, start, goal, filter));
        if (found.cause == Cause::narrow) {
            ++narrow;
            const int fits = static_cast<int>(found.measured.value_or(0));
            ASSERT_TRUE(passes(grid, start, goal, {.unit_size = fits}));
            ASSERT_FALSE(passes(grid, start, goal, {.unit_size = fits + 1}));
        } else if (found.cause == Cause::blocked && can_stand(start) && can_stand(goal)) {
            ++blocked_ways;
            for (const Explanation& barrier : barriers) {
                ASSERT_GT(std::erase(blocked, barrier.cell), 0U);
            }
            ASSERT_TRUE(passes(grid, start, goal, {.unit_size = size, .blocked = blocked}));
        }
    }
    EXPECT_GT(narrow, 10);
    EXPECT_GT(blocked_ways, 10);
}

}  // namespace
}  // namespace byway::test
