// What the explanations of grids and graphs share. Both search a copy of the map on which barriers can be passed, at a
// price that no detour reaches, and then list those on the path.
#pragma once

#include <cmath>
#include <span>

#include "core/error.hpp"
#include "explain/wording.hpp"

namespace byway::detail {

/// A step costs 1, and no path has this many.
inline constexpr double barrier_price = 0x1p29;

/// Whether the callbacks of a grid's or a graph's filter bar a step.
template <typename Filter, typename Place>
bool bars(const Filter& filter, Place from, Place to) {
    return (filter.allows != nullptr && !filter.allows(from, to, filter.user)) ||
           (filter.step_cost != nullptr && std::isinf(filter.step_cost(from, to, filter.user)));
}

/// A `step_cost` for either kind of filter, whose `user` is a callable that gives the price of a step's barriers.
template <typename Price, typename Place>
double priced_step(Place from, Place to, void* price) {
    return 1 + (*static_cast<Price*>(price))(from, to);
}

/// Hands the one thing that is in the way to the caller.
template <typename Options>
Explanation only_barrier(const Explanation& barrier, const Options& options) {
    if (options.each != nullptr) {
        options.each(barrier, options.user);
    }
    return barrier;
}

/// Hands each to the caller, and sums them up as the first. There is at least one.
template <typename Options>
Explanation first_barrier(std::span<const Explanation> barriers, const Options& options) {
    for (const Explanation& barrier : barriers) {
        only_barrier(barrier, options);
    }
    Explanation first = barriers.front();
    first.measured = static_cast<double>(barriers.size());
    return with_text(first, barriers.size() == 1 ? join(first.message(), "; nothing else is in the way")
                                                 : join(first.message(), "; it is the first of ", barriers.size(),
                                                        " barriers, and no way has fewer"));
}

}  // namespace byway::detail
