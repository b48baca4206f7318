// A tactics game: battles on a grid, with movement ranges and lines of sight, and a campaign map that is a waypoint
// graph.
#include <algorithm>
#include <byway/byway.hpp>
#include <vector>

#include "expect.hpp"

namespace {

// 12 by 9 cells of 32 pixels. Column 6 is a wall with a gate in row 4.
byway::Grid make_field() {
    byway::Grid grid = take(byway::Grid::create({.region = {0, 0, 12, 9},
                                                 .cell_width = 32,
                                                 .cell_height = 32,
                                                 .offset = {16, 16},
                                                 .diagonals = byway::Diagonals::never}));
    need(grid.fill_solid({6, 0, 1, 9}));
    need(grid.set_solid({6, 4}, false));
    return grid;
}

void movement(byway::Grid grid) {
    byway::GridQuery query;
    byway::MovementRange range;
    const byway::Cell knight = {3, 4};
    query.find_range(grid, knight, 2, range);
    EXPECT(range.cells().size() == 13);  // a diamond: 1 + 4 + 8

    // An enemy takes its own cell and the one behind it. A friend can be passed, but not stood on.
    const std::vector<byway::Cell> enemies = {{2, 4}};
    const std::vector<byway::Cell> friends = {{4, 4}};
    query.find_range(grid, knight, 2, range, {.blocked = enemies, .pass_only = friends});
    EXPECT(range.cells().size() == 11);
    EXPECT(std::ranges::count_if(range.cells(), [](const byway::ReachedCell& cell) { return cell.can_stop; }) == 10);
    const byway::Path move = range.path_to({5, 4});
    EXPECT(move.status() == byway::PathStatus::complete && move.cost() == 2 && move.cells().size() == 3);
    EXPECT_NEAR(move.length(), 64, 1e-9);
    EXPECT(range.path_to({9, 4}).status() != byway::PathStatus::complete);

    // The walk is animated with a follower.
    byway::PathFollower follower;
    need(follower.follow(move, {.tolerance = 16}));
    int ticks = 0;
    while (!follower.advance(128, 1.0 / 64).is_finished && ticks < 100) {
        ++ticks;
    }
    EXPECT_NEAR(ticks, 32, 1);
    EXPECT(grid.cell_at(follower.state().position) == byway::Cell{5, 4});

    need(grid.set_weight({6, 4}, 3));  // rubble in the gate
    EXPECT(grid.is_stale(move));
    EXPECT(query.find_path(grid, {0, 0}, {11, 0}).cost() == 11 + 8 + 2);
    EXPECT(query.find_path(grid, {0, 0}, {10, 0}, {.filter = {.unit_size = 2}}).reason() == byway::PathReason::barred);

    byway::FlowField field;
    const std::vector<byway::Cell> keep = {{11, 0}};
    query.find_flow(grid, keep, field);
    EXPECT(field.cost({0, 0}) == 21);
    EXPECT(field.next({5, 4}) == byway::Cell{6, 4});

    need(grid.set_wall({6, 4}, {7, 4}));  // the portcullis
    EXPECT(!grid.is_reachable({0, 0}, {11, 0}));
    const byway::Path siege = query.find_path(grid, {0, 4}, {11, 4}, {.partial = true});
    EXPECT(siege.status() == byway::PathStatus::partial && siege.cells().back() == byway::Cell{6, 4});
    // Lifting the portcullis would do, and so would a breach of one cell.
    const byway::Cause cause = take(byway::explain_route(grid, {0, 4}, {11, 4})).cause;
    EXPECT(cause == byway::Cause::wall || cause == byway::Cause::solid_cell);
    EXPECT(!grid.set_solid({12, 0}, true));
}

void sight(const byway::Grid& grid) {
    EXPECT(grid.has_line_of_sight({0, 4}, {11, 4}));
    EXPECT(!grid.has_line_of_sight({0, 0}, {11, 0}));
    EXPECT(grid.has_line_of_sight({0, 0}, {6, 0}));  // the wall itself is seen
    for (int y = 0; y < 9; ++y) {
        EXPECT(grid.has_line_of_sight({2, 2}, {10, y}) == grid.has_line_of_sight({10, y}, {2, 2}));
    }
}

void campaign() {
    enum : std::uint64_t { castle = 1, swamp, pass, harbour, island };
    byway::Graph graph;
    need(graph.add_point(castle, {0, 0}));
    need(graph.add_point(swamp, {40, 0}, 4));
    need(graph.add_point(pass, {40, 30}));
    need(graph.add_point(harbour, {80, 0}));
    need(graph.add_point(island, {200, 0}));
    need(graph.connect(castle, swamp));
    need(graph.connect(swamp, harbour));
    need(graph.connect(castle, pass));
    need(graph.connect(pass, harbour));
    need(graph.connect(harbour, island, {.two_way = false, .cost = 10}));  // a ferry
    EXPECT(!graph.add_point(castle, {1, 1}));

    byway::GraphQuery query;
    const byway::Path summer = query.find_path(graph, castle, island);
    EXPECT(summer.cost() == 50 + 50 + 10);
    EXPECT(std::ranges::equal(summer.point_ids(), std::vector<std::uint64_t>{castle, pass, harbour, island}));
    EXPECT(query.find_path(graph, island, castle).reason() == byway::PathReason::one_way);
    EXPECT(take(byway::explain_route(graph, island, castle)).cause == byway::Cause::one_way);

    need(graph.set_disabled(pass, true));
    EXPECT(graph.is_stale(summer));
    EXPECT(query.find_path(graph, castle, harbour).cost() == 40 * 4 + 40);
    const std::vector<byway::PointId> enemy = {swamp};
    EXPECT(query.find_path(graph, castle, harbour, {.filter = {.blocked = enemy}}).reason() ==
           byway::PathReason::barred);
    EXPECT(graph.nearest_point({41, 29}) == swamp);

    std::vector<std::byte> bytes(graph.save());
    EXPECT(graph.save(bytes) == bytes.size());
    EXPECT(take(byway::Graph::load(bytes)).hash() == graph.hash());
}

}  // namespace

int main() {
    movement(make_field());
    sight(make_field());
    campaign();
    return verdict();
}
