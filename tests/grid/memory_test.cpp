// How much memory grids take, and from where.
#include <algorithm>

#include "grid/boards.hpp"
#include "support/heap.hpp"

namespace byway::test {
namespace {

/// Everything that answers a question about a grid, with its memory.
struct Asker {
    explicit Asker(const Allocator* hook) : query(hook), path(hook), range(hook), field(hook) {}

    void ask(const Grid& grid) {
        constexpr std::array goals = {Cell{60, 60}, Cell{3, 50}};
        constexpr std::array others = {Cell{5, 5}, Cell{40, 9}};
        std::array<double, 2> costs = {};
        for (const GridFilter& filter : {GridFilter(), GridFilter{.unit_size = 2, .blocked = others}}) {
            EXPECT_EQ(query.find_path(grid, {0, 0}, goals[0], path, {.filter = filter}), PathStatus::complete);
            EXPECT_EQ(query.find_path(grid, {0, 0}, {21, 21}, path, {.partial = true, .filter = filter}),
                      PathStatus::partial);
            query.find_path(grid, {0, 0}, goals[0], path, {.budget = 2, .filter = filter});
            EXPECT_EQ(query.resume(grid, 0, path), PathStatus::complete);
            EXPECT_EQ(query.find_costs(grid, {0, 0}, goals, costs, filter), PathReason::none);
            EXPECT_EQ(query.find_range(grid, {0, 0}, 20, range, filter), PathReason::none);
            EXPECT_EQ(range.path_to({9, 0}, path), PathStatus::complete);
            EXPECT_EQ(query.find_flow(grid, goals, field, filter), PathReason::none);
            EXPECT_EQ(field.path_from({0, 0}, path), PathStatus::complete);
        }
    }

    GridQuery query;
    Path path;
    MovementRange range;
    FlowField field;
};

TEST(GridMemory, AllComesFromTheHooksAndNoneOnceWarm) {
    CountingAllocator counter;
    std::vector<std::byte> bytes(1 << 20);
    const std::size_t before = global_allocations;
    {
        Grid grid = *Grid::create({.region = {0, 0, 70, 70}}, {}, counter.hook());
        Asker asker(counter.hook());
        must(grid.fill_solid({20, 20, 9, 9}));
        for (const bool is_plain : {true, false}) {
            if (!is_plain) {
                must(grid.fill_weight({30, 0, 9, 50}, 2));
                must(grid.set_wall({50, 50}, {50, 51}));
            }
            asker.ask(grid);
            const std::size_t warm = counter.calls;
            asker.ask(grid);
            EXPECT_EQ(counter.calls, warm);
        }
        Grid copy = grid;
        must(copy.redefine({.region = {-5, -5, 90, 90}}));
        EXPECT_TRUE(Grid::load(std::span(bytes).first(copy.save(bytes)), counter.hook()));
        EXPECT_EQ(copy.info().islands, 1U);
        EXPECT_NE(copy.hash(), grid.hash());
        Scene scene(Space::flat, counter.hook());
        must(scene.add_grid(grid));
    }
    EXPECT_GT(counter.calls, 0U);
    EXPECT_EQ(global_allocations - before, counter.calls);
    EXPECT_EQ(counter.held, 0U);
}

TEST(GridMemory, APlainGridTakesUnderAByteACell) {
    CountingAllocator counter;
    Random random(1);
    std::vector<std::uint8_t> solid(512 * 512);
    std::ranges::generate(solid, [&] { return random.below(10) == 0 ? 1 : 0; });
    const Grid grid = *Grid::create({.region = {0, 0, 512, 512}}, solid, counter.hook());
    const GridInfo info = grid.info();
    EXPECT_LT(info.bytes, info.cells);
    EXPECT_NEAR(counter.held, info.bytes + info.island_bytes, 2048);
}

TEST(GridMemory, DoesNotGrowAsCellsChangeBackAndForth) {
    CountingAllocator counter;
    Grid grid = *Grid::create({.region = {0, 0, 64, 64}}, {}, counter.hook());
    const auto churn = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            must(grid.fill_solid({round % 64, 0, 1, 64}));
            must(grid.set_weight({round % 64, 7}, 2 + round));
            must(grid.fill_solid({round % 64, 0, 1, 64}, false));
        }
        return counter.held.load();
    };
    const std::size_t settled = churn(500);
    EXPECT_LE(churn(5000), settled + settled / 10);
}

}  // namespace
}  // namespace byway::test
