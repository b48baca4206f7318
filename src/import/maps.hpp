// The readers of 2D maps.
#pragma once

#include <string_view>

#include "import/level_data.hpp"

namespace byway::detail {

/// A Moving AI `.map` (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).
LevelData read_grid_map(std::string_view text, double scale);
/// A `.mesh` of the Polyanya benchmarks, in format 2 or 3.
LevelData read_polygon_map(std::string_view text, double scale);

}  // namespace byway::detail
