#include "grid_maps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <stdexcept>
#include <string_view>

#include "benchmark.hpp"
#include "levels.hpp"
#include "random.hpp"

namespace byway::bench {
namespace {

constexpr std::array<Cell, 8> steps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

constexpr std::uint32_t town_columns = 400;
constexpr std::uint32_t town_rows = 250;
constexpr double block_length = 100;

int below(std::mt19937& random, int count) { return static_cast<int>(random() % count); }

double distance(Vec3 a, Vec3 b) { return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)); }

void add_patch(CellMap& map, int size, std::mt19937& random) {
    const int width = size / 2 + below(random, size + 1);
    const int height = size / 2 + below(random, size + 1);
    const int left = below(random, map.width) - width / 2;
    const int top = below(random, map.height) - height / 2;
    const double weight = 1.5 + 0.5 * below(random, 8);
    for (int y = std::max(top, 0); y < std::min(top + height, map.height); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + width, map.width); ++x) {
            map.weights[map.index({x, y})] = weight;
        }
    }
}

std::vector<Vec3> town_places(std::mt19937& random) {
    std::vector<Vec3> places;
    for (std::uint32_t row = 0; row < town_rows; ++row) {
        for (std::uint32_t column = 0; column < town_columns; ++column) {
            places.push_back({block_length * (column + between(random, -0.35, 0.35)),
                              block_length * (row + between(random, -0.35, 0.35))});
        }
    }
    return places;
}

/// Rivers run between every 50 columns and rows, and have a bridge for one street in 20.
bool crosses_river(std::uint32_t from, std::uint32_t to) {
    return from % town_columns / 50 != to % town_columns / 50 || from / town_columns / 50 != to / town_columns / 50;
}

void add_street(Roads& roads, std::uint32_t from, std::uint32_t to, double chance, std::mt19937& random) {
    if (between(random, 0, 1) >= (crosses_river(from, to) ? chance / 16 : chance)) {
        return;
    }
    const double length = distance(roads.places[from], roads.places[to]);
    const int kind = below(random, 20);
    if (kind != 0) {
        roads.arcs.push_back({from, to, length});
    }
    if (kind != 1) {
        roads.arcs.push_back({to, from, length});
    }
}

}  // namespace

std::vector<std::string> cell_map_names() {
    return {"8room_000", "AR0602SR", "AcrosstheCape", "Aurora",      "Berlin_0_256", "Paris_0_1024",
            "arena",     "brc202d",  "den520d",       "maze512-4-0", "orz900d",      "random512-10-0"};
}

CellMap load_cell_map(const std::string& name) {
    std::ifstream in(data_file("grids/" + name + ".map"));
    CellMap map;
    std::string word;
    in >> word >> word >> word >> map.height >> word >> map.width >> word;
    for (char letter = 0; in >> letter;) {
        map.solid.push_back(std::string_view(".GS").find(letter) == std::string_view::npos ? 1 : 0);
    }
    if (map.solid.empty() || map.solid.size() != map.index({0, map.height})) {
        throw std::runtime_error(name + " does not have as many cells as it says");
    }
    return map;
}

std::vector<std::pair<Cell, Cell>> load_cell_trips(const std::string& name, std::size_t count) {
    struct Row {
        Cell start;
        Cell goal;
        double length = 0;
    };
    std::ifstream in(data_file("grids/" + name + ".map.scen"));
    std::string word;
    std::getline(in, word);
    std::vector<Row> rows;
    for (Row row;
         in >> word >> word >> word >> word >> row.start.x >> row.start.y >> row.goal.x >> row.goal.y >> row.length;) {
        rows.push_back(row);
    }
    if (rows.size() < count) {
        throw std::runtime_error(name + " has too few queries");
    }
    std::ranges::stable_sort(rows, {}, &Row::length);
    std::vector<std::pair<Cell, Cell>> trips;
    for (std::size_t index = 0; index < count; ++index) {
        const Row& row = rows[(2 * index + 1) * rows.size() / (2 * count)];
        trips.emplace_back(row.start, row.goal);
    }
    return trips;
}

void add_weight_patches(CellMap& map) {
    std::mt19937 random = fixed_random();
    map.weights.assign(map.solid.size(), 1);
    for (const int size : {64, 16, 4}) {
        for (int count = map.width * map.height / (10 * size * size); count > 0; --count) {
            add_patch(map, size, random);
        }
    }
}

CellMap repeated(const CellMap& map, int times) {
    CellMap large = {.width = map.width * times, .height = map.height * times};
    for (int y = 0; y < large.height; ++y) {
        for (int x = 0; x < large.width; ++x) {
            large.solid.push_back(map.solid[map.index({x % map.width, y % map.height})]);
        }
    }
    return large;
}

std::vector<Cell> open_cells(const CellMap& map) {
    std::vector<Cell> cells;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            if (map.is_open({x, y})) {
                cells.push_back({x, y});
            }
        }
    }
    return cells;
}

Grid grid_of(const CellMap& map, const Allocator* allocator) {
    const GridDef def = {.region = {0, 0, map.width, map.height}, .diagonals = Diagonals::only_if_no_obstacles};
    Grid grid = value_or_throw(Grid::create(def, map.solid, allocator));
    if (!map.weights.empty()) {
        for (const Cell cell : open_cells(map)) {
            succeed_or_throw(grid.set_weight(cell, map.weights[map.index(cell)]));
        }
    }
    return grid;
}

Roads roads_of(const CellMap& map) {
    const std::vector<Cell> cells = open_cells(map);
    Roads roads;
    std::vector<std::uint32_t> place_of(map.solid.size());
    for (const Cell cell : cells) {
        place_of[map.index(cell)] = static_cast<std::uint32_t>(roads.places.size());
        roads.places.push_back({static_cast<double>(cell.x), static_cast<double>(cell.y)});
    }
    for (const Cell from : cells) {
        for (const Cell step : steps) {
            const Cell to = {from.x + step.x, from.y + step.y};
            if (map.is_open(to) && map.is_open({to.x, from.y}) && map.is_open({from.x, to.y})) {
                const double length = step.x != 0 && step.y != 0 ? exact_diagonal : 1;
                const double weight = map.weights.empty() ? 1 : map.weights[map.index(to)];
                roads.arcs.push_back({place_of[map.index(from)], place_of[map.index(to)], length * weight});
            }
        }
    }
    return roads;
}

Roads town_roads() {
    std::mt19937 random = fixed_random();
    Roads roads = {town_places(random), {}};
    for (std::uint32_t place = 0; place < roads.places.size(); ++place) {
        const bool has_east = place % town_columns + 1 < town_columns;
        const bool has_south = place / town_columns + 1 < town_rows;
        if (has_east) {
            add_street(roads, place, place + 1, 0.8, random);
        }
        if (has_south) {
            add_street(roads, place, place + town_columns, 0.8, random);
        }
        if (has_east && has_south) {
            add_street(roads, place, place + town_columns + 1, 0.05, random);
        }
    }
    return roads;
}

Graph graph_of(const Roads& roads) {
    Graph graph;
    for (std::size_t index = 0; index < roads.places.size(); ++index) {
        succeed_or_throw(graph.add_point(index, roads.places[index]));
    }
    for (const Arc& arc : roads.arcs) {
        succeed_or_throw(graph.connect(arc.from, arc.to, {.two_way = false}));
    }
    return graph;
}

}  // namespace byway::bench
