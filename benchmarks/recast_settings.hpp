// How Recast and Detour are set up, for Byway's default body.
#pragma once

#include <stdexcept>
#include <string>

namespace byway::bench::recast {

inline constexpr float body_radius = 0.4f;
inline constexpr float body_height = 1.8f;
inline constexpr float body_climb = 0.4f;
inline constexpr float body_slope = 45;

inline constexpr float cell = 0.3f;
inline constexpr float cell_height = 0.2f;
// The body in cells, rounded as Recast's documentation asks: radius and height up, climb down.
inline constexpr int radius_cells = 2;
inline constexpr int height_cells = 9;
inline constexpr int climb_cells = 2;

inline constexpr int tile_cells = 64;
inline constexpr int border_cells = radius_cells + 3;
inline constexpr float tile_size = tile_cells * cell;
inline constexpr float border_size = border_cells * cell;

// The values that Recast's own tool starts with.
inline constexpr int least_region_cells = 8 * 8;
inline constexpr int merged_region_cells = 20 * 20;
inline constexpr int longest_edge_cells = 40;
inline constexpr float edge_error_cells = 1.3f;
inline constexpr float detail_spacing = 6 * cell;
inline constexpr float detail_error = cell_height;

inline void require(bool succeeded, const char* stage) {
    if (!succeeded) {
        throw std::runtime_error(std::string("Recast failed to ") + stage);
    }
}

}  // namespace byway::bench::recast
