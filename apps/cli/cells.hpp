// Grids as users name and measure them.
#pragma once

#include <string>
#include <string_view>

#include "byway/grid.hpp"
#include "byway/path.hpp"

namespace byway::cli {

/// The names of the library's enumerators, in their order.
inline constexpr const char* diagonal_names = "always|never|at_least_one_walkable|only_if_no_obstacles";
inline constexpr const char* metric_names = "euclidean|manhattan|octile|chebyshev";
/// The position of each has a bit for x, and one for y.
inline constexpr const char* wrap_names = "none|x|y|xy";

[[nodiscard]] std::string_view name_of(CellShape shape);
[[nodiscard]] std::string_view name_of(Diagonals diagonals);
[[nodiscard]] std::string_view name_of(Metric metric);
[[nodiscard]] std::string_view wrap_name(const GridDef& def);
[[nodiscard]] bool is_hexagonal(const GridDef& def);

/// As `x,y`.
[[nodiscard]] std::string cell_text(Cell cell);
/// The corner opposite the first cell.
[[nodiscard]] Cell last_cell(CellRect rect);
/// Of the cells' outlines, in the world.
[[nodiscard]] Bounds bounds_of(const Grid& grid, CellRect rect);
/// A straight step is 1, and so is any on hexagons. A diagonal one is the square root of 2.
[[nodiscard]] double length_in_cells(const Path& path, const Grid& grid);

}  // namespace byway::cli
