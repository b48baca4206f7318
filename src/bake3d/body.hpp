// The settings as stage 1 uses them. Its unit, for heights too, is the bit: a sixteenth of a cell.
#pragma once

#include "mesh/layout.hpp"

namespace byway::detail {

inline constexpr std::int32_t bits_per_cell = 16;
inline constexpr std::int32_t bits_per_block = bits_per_cell * cells_per_block;
inline constexpr std::int32_t steps_per_bit = steps_per_cell / bits_per_cell;

/// How far beyond a cell the floors that affect it can be: closing a crack looks 5 bits out, and the gap between a
/// ledge and the floor under it takes one more.
inline constexpr std::int32_t margin_bits = 6;
/// A cell's window is the cell and its margin.
inline constexpr std::int32_t window_size = bits_per_cell + 2 * margin_bits;

/// A step or a ceiling this near its limit still passes. It is 4 mm with the default cell.
inline constexpr double height_slack = 0.256;

/// A shape whose role is wall blocks from this far above the floor.
inline constexpr double lowest_wall = 1.28;

/// Added to a bit's corner, this gives a point that no level's edges run through.
inline constexpr Vec2 off_every_edge = {0.4731071, 0.5318309};

struct BakeBody {
    BakeBody(const BakeSettings& settings, const Layout& layout)
        : bit(settings.cell / bits_per_cell),
          climb(settings.climb / bit + height_slack),
          height(settings.height / bit - height_slack),
          storey_gap(layout.storey_gap() / steps_per_bit),
          edge_error(settings.edge_error / bit),
          min_island(settings.min_island.value_or(0) / (bit * bit)),
          tile_cells(layout.tile / steps_per_cell),
          apron_cells(layout.apron_cells) {}

    /// In world units.
    double bit;
    /// Both with their slack.
    double climb;
    double height;
    double storey_gap;
    double edge_error;
    double min_island;
    std::int32_t tile_cells;
    std::int32_t apron_cells;

    [[nodiscard]] std::int32_t tile_bits() const { return tile_cells * bits_per_cell; }
    /// How far outside a tile a triangle can matter to it.
    [[nodiscard]] double reach() const { return apron_cells * bits_per_cell + margin_bits + 1; }
};

}  // namespace byway::detail
