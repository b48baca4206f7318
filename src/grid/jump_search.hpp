// Jump point search (Harabor and Grastien, 2011), with their scans of bit rows and without the nodes on diagonals
// (2014). Of the equally cheap paths it follows only those that take their diagonal steps first.
//
// That rule looks only at the eight cells round a step, so it holds wherever those have one weight and no wall. Jumps
// stop at the other, rough, cells, whose neighbours are weighed one by one (after Carlson and others, 2023).
#pragma once

#include "grid/cells.hpp"
#include "search/frontier.hpp"

namespace byway::detail::grid {

/// What a diagonal step counts in a search. It is strictly between 1 and 2, so that of equally cheap paths the
/// straightest wins, and has few enough bits for sums to be exact, so that ties are seen.
double searched_diagonal(const Layout& layout);

/// Whether jumps find the cheapest path on this grid.
bool allows_jumps(const Cells& cells);

/// Offers the successors of a node. Jumps stop in `targets`, and estimates are to that box.
using ExpandJumps = void (*)(const Cells& cells, Box targets, Frontier& frontier, std::uint32_t node);
ExpandJumps jump_expander(const Cells& cells);

/// The cell before `at`, on the jump that came to it from `from`.
Local step_back(Local at, Local from, Diagonals rule);

}  // namespace byway::detail::grid
