// Grids and waypoint graphs.
#include <algorithm>
#include <array>
#include <atomic>

#include "run.hpp"

namespace hashes {
namespace {

constexpr CellRect region = {-20, 7, 90, 70};
constexpr Cell middle = {25, 42};

Cell any_cell(Dice& dice) { return {region.x + dice.below(region.width), region.y + dice.below(region.height)}; }

/// With rocks, swamps and walls, but for a clearing in the middle.
Grid rough_grid(GridDef def) {
    def.region = region;
    Grid grid = must(Grid::create(def));
    Dice dice(9);
    for (int i = 0; i < 220; ++i) {
        const Cell cell = any_cell(dice);
        const CellRect rect = {cell.x, cell.y, 1 + dice.below(4), 1 + dice.below(4)};
        must(i % 4 == 0 ? grid.fill_weight(rect, dice.between(0.5, 4)) : grid.fill_solid(rect));
        if (const Cell beside = {cell.x - 1, cell.y}; grid.contains({cell.x - 2, cell.y})) {
            must(grid.set_wall(beside, {cell.x - 2, cell.y}));
        }
    }
    must(grid.fill_solid({middle.x - 3, middle.y - 3, 7, 7}, false));
    return grid;
}

void hash_fields(Digest& digest, const Grid& grid, std::span<const Trip<Cell>> trips) {
    GridQuery query;
    MovementRange range;
    require(query.find_range(grid, middle, 14.5, range) == PathReason::none, "a range is found");
    for (const ReachedCell& reached : range.cells()) {
        digest.add(reached.cell, reached.cost);
    }
    FlowField field;
    require(query.find_flow(grid, std::array{middle}, field) == PathReason::none, "a flow field is filled");
    field.draw(digest);
    for (const Trip<Cell>& trip : trips) {
        digest.add(field.cost(trip.from), field.direction(grid.position(trip.from)), field.path_from(trip.to));
    }
}

void hash_grid(Run& run, const std::string& name, const GridDef& def, const GridFilter& filter = {}) {
    const Grid grid = rough_grid(def);
    run.part("saved.grid_" + name).add(grid.hash(), saved(grid), grid.info().islands);

    Dice dice(10);
    std::vector<Trip<Cell>> trips(24);
    std::ranges::generate(trips, [&] { return Trip<Cell>{any_cell(dice), any_cell(dice)}; });
    std::atomic<std::size_t> complete = 0;
    run.ask_each<GridQuery>("grid." + name, trips, [&](const Trip<Cell>& trip, GridQuery& query, Digest& digest) {
        const Path path = query.find_path(grid, trip.from, trip.to, {.partial = true, .filter = filter});
        complete += path.status() == PathStatus::complete ? 1 : 0;
        digest.add(path, grid.has_line_of_sight(trip.from, trip.to), grid.nearest_open_cell(grid.position(trip.to)));
    });
    require(complete >= trips.size() / 4, "the grid " + name + " has complete paths");

    hash_fields(run.part("fields." + name), grid, trips);
    GridQuery query;
    hash_spots(run.part("spots.grid_" + name), GridCosts(grid, query), grid.position(middle), 8);
}

constexpr int graph_side = 30;

/// Ids need more than 32 bits.
PointId point_id(int index) { return static_cast<PointId>(index) * 0x1'0000'0003; }

/// Streets that are straight in one half, where many ways tie, and crooked in the other.
Graph streets() {
    Graph graph(Space::z_up);
    Dice dice(11);
    for (int i = 0; i < graph_side * graph_side; ++i) {
        const int column = i % graph_side;
        const int row = i / graph_side;
        const bool is_crooked = row > graph_side / 2;
        const Vec3 shift = is_crooked ? dice.within({{-0.4, -0.4, 0}, {0.4, 0.4, 1}}) : Vec3();
        must(graph.add_point(point_id(i), {column + shift.x, row + shift.y, shift.z}, 1 + shift.z));
        for (const int before : {column > 0 ? i - 1 : -1, i - graph_side}) {
            if (before >= 0 && dice.below(8) != 0) {
                must(graph.connect(point_id(i), point_id(before), {.two_way = dice.below(10) != 0}));
            }
        }
    }
    return graph;
}

void hash_graph_paths(Run& run, const std::string& name, const Graph& graph) {
    Dice dice(12);
    std::vector<Trip<Vec3>> trips(40);
    const Bounds box = graph.info().bounds;
    std::ranges::generate(trips, [&] { return Trip<Vec3>{dice.within(box), dice.within(box)}; });
    std::atomic<std::size_t> complete = 0;
    run.ask_each<GraphQuery>(name, trips, [&](const Trip<Vec3>& trip, GraphQuery& query, Digest& digest) {
        const PointId start = *graph.nearest_point(trip.from);
        const Path path = query.find_path(graph, start, *graph.nearest_point(trip.to), {.partial = true});
        complete += path.status() == PathStatus::complete ? 1 : 0;
        const SegmentPoint nearest = *graph.nearest_position_on_segment(trip.from);
        digest.add(path, nearest.position, nearest.from, nearest.to, nearest.fraction);
    });
    require(complete >= trips.size() / 4, name + " has complete paths");
}

}  // namespace

void hash_grids(Run& run) {
    hash_grid(run, "square", {.diagonals = Diagonals::only_if_no_obstacles});
    hash_grid(run, "isometric", {.shape = CellShape::isometric_down, .cell_width = 1.7, .wrap_x = true},
              {.unit_size = 2});
    hash_grid(run, "hexagons", {.shape = CellShape::hex_odd_rows, .cell_height = 0.866});
}

void hash_graphs(Run& run) {
    Graph graph = streets();
    hash_graph_paths(run, "graph.paths", graph);
    for (int i = 50; i < graph_side * graph_side; i += 37) {
        must(i % 2 == 0 ? graph.remove_point(point_id(i)) : graph.set_disabled(point_id(i)));
    }
    graph.measure_landmarks();
    hash_graph_paths(run, "graph.landmarks", graph);
    run.part("saved.graph").add(graph.hash(), saved(graph), graph.info().islands);
    GraphQuery query;
    hash_spots(run.part("spots.graph"), GraphCosts(graph, query), {15, 15, 0}, 8);
}

}  // namespace hashes
