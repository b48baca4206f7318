// Times two rivals so that a busy machine hurts both alike.
#pragma once

#include <functional>

#include "benchmark.hpp"

namespace byway::bench {

/// Seconds from an arbitrary start.
using Clock = double (*)();
/// Does not count the time that other programs take from this one, so it suits work on one thread.
double processor_time();
double wall_time();

/// Does the work once, and returns the seconds that it took.
using Trial = std::function<double()>;

/// A trial that keeps the last result of `work`. Freeing the one before is not timed.
template <typename T, typename Work>
Trial trial(Clock clock, T& result, Work work) {
    return [clock, &result, work] {
        result = T();
        const double start = clock();
        result = work();
        return clock() - start;
    };
}

/// Runs the sides in turns, and keeps the best time of each.
Measurement best_in_turns(const Options& options, const Trial& ours, const Trial& peer);

}  // namespace byway::bench
