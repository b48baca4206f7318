// Searches and edits of grids and waypoint graphs.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <string>

#include "byway/graph_query.hpp"
#include "byway/grid_query.hpp"
#include "grid_maps.hpp"
#include "groups.hpp"
#include "memory.hpp"
#include "random.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr const char* note =
    "The mean processor time of one search with its path, the best of several turns. The ratio is peer / ours.\n"
    "The peer is Boost.Graph's A* on a compressed sparse row graph. It stops at the goal, breaks ties towards it on\n"
    "grids, and resets only the vertices that it touched. Every cost must agree with the peer's.\n"
    "movingai and weighted are geometric means over the maps, with 64 and 32 of each one's queries, short and long.\n"
    "weighted adds patches of 4, 16 and 64 cells a side. graph is a road network of 100,000 waypoints.\n"
    "There our side has landmarks, measured outside the timing, and the peer has none. graph.plain is without them.\n"
    "memory is that of Paris_0_1024, without its islands. set_solid and set_weight change an open cell and change it\n"
    "back, on Berlin_0_256 and on 16 of it side by side. bridge does that to one of the two bridges at the\n"
    "ends of a river that crosses an open map 256 cells wide, or 1,024, or 4,096.";

constexpr std::size_t plain_trip_count = 64;
constexpr std::size_t weighted_trip_count = 32;
constexpr std::size_t road_trip_count = 100;
constexpr std::size_t edit_count = 20000;

/// The same trip as each side names it.
template <typename Name>
struct Errand {
    Name start = {};
    Name goal = {};
    std::uint32_t peer_start = 0;
    std::uint32_t peer_goal = 0;
};

/// Means over some trips.
struct Figures {
    Measurement time = {};
    double expansions = 0;
    double peer_expansions = 0;

    [[nodiscard]] Measurement row() const {
        Measurement row = time;
        row.details["expansions"] = fmt::format("{:.0f}", expansions);
        if (time.peer) {
            row.details["peer expansions"] = fmt::format("{:.0f}", peer_expansions);
        }
        return row;
    }
};

void check_cost(const Path& path, double peer_cost) {
    // The peer's diagonal is rounded.
    if (std::abs(path.cost() - peer_cost) > 1e-7 * path.cost()) {
        throw std::runtime_error(fmt::format("a path costs {}, and the peer's {}", path.cost(), peer_cost));
    }
}

template <typename Query, typename Map, typename Name>
Figures measure_trips(const Map& map, BoostSearch* peer, const std::vector<Errand<Name>>& trips,
                      const Options& options) {
    Query query;
    Path path;
    const auto ours = [&](const Errand<Name>& trip) { return query.find_path(map, trip.start, trip.goal, path); };
    const auto theirs = [&](const Errand<Name>& trip) { return peer->find_path(trip.peer_start, trip.peer_goal); };
    const auto count = static_cast<double>(trips.size());
    Figures figures;
    // This round also warms both sides.
    for (const Errand<Name>& trip : trips) {
        if (ours(trip) != PathStatus::complete) {
            throw std::runtime_error(fmt::format("Byway finds no way: {}", describe(path.reason())));
        }
        figures.expansions += static_cast<double>(path.expansions()) / count;
        if (peer != nullptr) {
            check_cost(path, theirs(trip));
            figures.peer_expansions += static_cast<double>(peer->expansions()) / count;
        }
    }
    figures.time = best_for_each(options, trips, ours, theirs);
    return figures;
}

std::unique_ptr<BoostSearch> peer_on(const Roads& roads, BoostSearch::Estimate estimate) {
    return std::make_unique<BoostSearch>(roads.places, roads.arcs, estimate);
}

Figures measure_map(const std::string& name, bool weighted, const Options& options) {
    CellMap map = load_cell_map(name);
    if (weighted) {
        add_weight_patches(map);
    }
    const std::vector<Cell> cells = open_cells(map);
    const auto place_of = [&](Cell cell) {
        const auto found = std::ranges::lower_bound(cells, map.index(cell), {}, [&](Cell at) { return map.index(at); });
        return static_cast<std::uint32_t>(found - cells.begin());
    };
    std::vector<Errand<Cell>> trips;
    for (const auto& [start, goal] : load_cell_trips(name, weighted ? weighted_trip_count : plain_trip_count)) {
        trips.push_back({start, goal, place_of(start), place_of(goal)});
    }
    const auto peer = options.ours_only ? nullptr : peer_on(roads_of(map), BoostSearch::Estimate::octile);
    return measure_trips<GridQuery>(grid_of(map), peer.get(), trips, options);
}

/// Measures each map once, for its own row and for the mean.
class MapFigures {
  public:
    explicit MapFigures(bool weighted) : weighted_(weighted) {}

    const Figures& on(const std::string& name, const Options& options) {
        if (!figures_.contains(name)) {
            figures_[name] = measure_map(name, weighted_, options);
        }
        return figures_.at(name);
    }

    Figures geometric_mean(const Options& options) {
        const std::vector<std::string> names = cell_map_names();
        const double share = 1 / static_cast<double>(names.size());
        Figures mean = {.time = {.ours = 1}, .expansions = 1, .peer_expansions = 1};
        for (const std::string& name : names) {
            const Figures& figures = on(name, options);
            mean.time.ours *= std::pow(figures.time.ours, share);
            if (figures.time.peer) {
                mean.time.peer = mean.time.peer.value_or(1) * std::pow(*figures.time.peer, share);
            }
            mean.expansions *= std::pow(figures.expansions, share);
            mean.peer_expansions *= std::pow(figures.peer_expansions, share);
        }
        return mean;
    }

  private:
    bool weighted_;
    std::map<std::string, Figures> figures_;
};

void add_maps(Group& group, const std::string& name, bool weighted) {
    const auto all = std::make_shared<MapFigures>(weighted);
    for (const std::string& map : cell_map_names()) {
        group.benchmarks.push_back(
            {fmt::format("{}.{}", name, map), [=](const Options& options) { return all->on(map, options).row(); }});
    }
    group.benchmarks.push_back({name, [=](const Options& options) { return all->geometric_mean(options).row(); }});
}

Measurement measure_graph(bool with_landmarks, const Options& options) {
    const Roads roads = town_roads();
    Graph graph = graph_of(roads);
    if (with_landmarks) {
        graph.measure_landmarks();
    }
    std::mt19937 random = fixed_random();
    std::vector<Errand<PointId>> trips;
    while (trips.size() < road_trip_count) {
        const auto start = static_cast<std::uint32_t>(random() % roads.places.size());
        const auto goal = static_cast<std::uint32_t>(random() % roads.places.size());
        if (graph.is_reachable(start, goal)) {
            trips.push_back({start, goal, start, goal});
        }
    }
    const auto peer = options.ours_only ? nullptr : peer_on(roads, BoostSearch::Estimate::straight_line);
    return measure_trips<GraphQuery>(graph, peer.get(), trips, options).row();
}

Measurement measure_memory(const Options& /*options*/) {
    std::size_t held = 0;
    const Allocator allocator = counting_into(held);
    const Grid grid = grid_of(load_cell_map("Paris_0_1024"), &allocator);
    const GridInfo info = grid.info();
    const auto per_cell = [&](std::uint64_t bytes) {
        return static_cast<double>(bytes) / static_cast<double>(info.cells);
    };
    return {.ours = per_cell(held - info.island_bytes),
            .unit = "B/cell",
            .details = {{"islands B/cell", fmt::format("{:.2f}", per_cell(info.island_bytes))}}};
}

void flip_solid(Grid& grid, Cell cell) {
    succeed_or_throw(grid.set_solid(cell, true));
    succeed_or_throw(grid.set_solid(cell, false));
}

void flip_weight(Grid& grid, Cell cell) {
    succeed_or_throw(grid.set_weight(cell, 3));
    succeed_or_throw(grid.set_weight(cell, 1));
}

using Flip = void (*)(Grid&, Cell);

Measurement measure_edits(Flip flip, int times, Options options) {
    const CellMap map = repeated(load_cell_map("Berlin_0_256"), times);
    const std::vector<Cell> open = open_cells(map);
    std::mt19937 random = fixed_random();
    std::vector<Cell> cells(edit_count);
    std::ranges::generate(cells, [&] { return open[random() % open.size()]; });
    Grid grid = grid_of(map);
    options.ours_only = true;
    return best_for_each(options, cells, [&](Cell cell) { flip(grid, cell); }, [](Cell /*cell*/) {});
}

/// The hardest edit for the islands: only the far side of the map shows that it cuts nothing off.
Measurement measure_bridge(std::int32_t side, Options options) {
    Grid grid = *Grid::create({.region = {0, 0, side, side}});
    succeed_or_throw(grid.fill_solid({side / 2 + 3, 1, 1, side - 2}));
    const std::vector<Cell> cells(edit_count / 10, {side / 2 + 3, 0});
    options.ours_only = true;
    return best_for_each(options, cells, [&](Cell cell) { flip_solid(grid, cell); }, [](Cell /*cell*/) {});
}

void add_edits(Group& group, const std::string& name, Flip flip) {
    group.benchmarks.push_back({name, [=](const Options& options) { return measure_edits(flip, 1, options); }});
    group.benchmarks.push_back(
        {name + ".16x", [=](const Options& options) { return measure_edits(flip, 4, options); }});
}

}  // namespace

Group grid_group() {
    Group group = {"grid", note, {"expansions", "peer expansions", "islands B/cell"}};
    add_maps(group, "grid.movingai", false);
    add_maps(group, "grid.weighted", true);
    group.benchmarks.push_back({"grid.graph", [](const Options& options) { return measure_graph(true, options); }});
    group.benchmarks.push_back(
        {"grid.graph.plain", [](const Options& options) { return measure_graph(false, options); }});
    group.benchmarks.push_back({"grid.memory", measure_memory});
    add_edits(group, "grid.set_solid", flip_solid);
    add_edits(group, "grid.set_weight", flip_weight);
    for (const auto& [name, side] :
         {std::pair("grid.bridge", 256), {"grid.bridge.16x", 1024}, {"grid.bridge.256x", 4096}}) {
        group.benchmarks.push_back(
            {name, [width = side](const Options& options) { return measure_bridge(width, options); }});
    }
    return group;
}

}  // namespace byway::bench
