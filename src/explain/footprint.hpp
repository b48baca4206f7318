// The cells that a unit covers.
#pragma once

#include "byway/grid.hpp"
#include "core/memory.hpp"

namespace byway::detail {

[[nodiscard]] inline bool is_hexagonal(const GridDef& def) { return def.shape >= CellShape::hex_axial; }

/// Those under a unit of this size, its own first. They wrap as the grid does, and may lie outside it.
[[nodiscard]] Array<Cell> cells_under(const GridDef& def, Cell unit, int size);
/// The cells where a unit one size larger would cover all of the unit at `cell`.
[[nodiscard]] Array<Cell> larger_places(const GridDef& def, Cell cell);

}  // namespace byway::detail
