// Times two rivals so that a busy machine hurts both alike.
#pragma once

#include <functional>
#include <vector>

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

/// The same for sides that are called with each of some items. It gives the mean processor time of a call.
template <typename Item, typename Ours, typename Peer>
Measurement best_for_each(const Options& options, const std::vector<Item>& items, Ours ours, Peer peer) {
    const auto mean_time = [&](auto& side) {
        const double start = processor_time();
        for (const Item& item : items) {
            side(item);
        }
        return (processor_time() - start) / static_cast<double>(items.size());
    };
    return best_in_turns(options, [&] { return mean_time(ours); }, [&] { return mean_time(peer); });
}

}  // namespace byway::bench
