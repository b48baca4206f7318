// Why a unit cannot stand or go somewhere on a grid.
#pragma once

#include "byway/explain.hpp"
#include "byway/grid.hpp"
#include "byway/grid_query.hpp"

namespace byway {

/// Who is asking about a grid.
struct GridExplainOptions {
    GridFilter filter = {};
    /// Is given each thing that is in the way of a route, in order from the start.
    void (*each)(const Explanation& barrier, void* user) = nullptr;
    void* user = nullptr;
    /// For scratch memory.
    const Allocator* allocator = nullptr;
};

/// Why the unit cannot stop on a cell. These two fail only on a grid with no cells, or a filter that is not valid.
Result<Explanation> explain_spot(const Grid& grid, Cell cell, const GridExplainOptions& options = {});

/// Why a path is not complete. An end where the unit cannot be is explained as a spot. Otherwise the cause is the first
/// of these whose removal, with those before it, opens a way: the filter's steps and blocked cells, the unit's size,
/// the rule for diagonals, and solid cells and walls.
///
/// For `narrow`, `measured` is the largest size that gets through and `needed` is the unit's. For the others, it names
/// the first barrier on the way that has the fewest, and `measured` is how many that has.
///
/// It copies the grid and may search all of it several times, so it is for tools rather than for every frame.
Result<Explanation> explain_route(const Grid& grid, Cell start, Cell goal, const GridExplainOptions& options = {});

}  // namespace byway
