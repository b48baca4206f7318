// The maps that the group "grid" searches, in a form that either side can be made from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "boost_search.hpp"
#include "byway/graph.hpp"
#include "byway/grid.hpp"

namespace byway::bench {

/// Cells row by row. A diagonal step needs both cells beside it open.
struct CellMap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> solid = {};
    /// Empty if all are 1.
    std::vector<double> weights = {};

    [[nodiscard]] std::size_t index(Cell cell) const { return static_cast<std::size_t>(cell.y) * width + cell.x; }
    [[nodiscard]] bool is_open(Cell cell) const {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width && cell.y < height && solid[index(cell)] == 0;
    }
};

/// The maps of Moving AI.
std::vector<std::string> cell_map_names();
/// These two throw Skipped if the map's files are absent.
CellMap load_cell_map(const std::string& name);
/// The starts and goals of `count` of the map's own queries, evenly chosen from the shortest to the longest.
std::vector<std::pair<Cell, Cell>> load_cell_trips(const std::string& name, std::size_t count);

/// Lays rectangles of about 4, 16 and 64 cells a side, weighing 1.5 to 5. Each size covers about a tenth of the map.
void add_weight_patches(CellMap& map);
/// The map, `times` over along each axis.
CellMap repeated(const CellMap& map, int times);
std::vector<Cell> open_cells(const CellMap& map);
Grid grid_of(const CellMap& map, const Allocator* allocator = nullptr);

struct Roads {
    std::vector<Vec3> places;
    std::vector<Arc> arcs;
};

/// Its places are `open_cells`, in that order.
Roads roads_of(const CellMap& map);
/// 100,000 junctions near a lattice, cut by rivers with few bridges. A fifth of the streets are missing, and a
/// tenth of the rest are one-way.
Roads town_roads();
/// A place's id is its index.
Graph graph_of(const Roads& roads);

}  // namespace byway::bench
