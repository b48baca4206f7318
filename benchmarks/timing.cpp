#include "timing.hpp"

#include <algorithm>
#include <chrono>
#include <ctime>
#include <limits>

namespace byway::bench {
namespace {

bool wants_more(const Options& options, int rounds, double seconds) {
    if (options.repeat > 0) {
        return rounds < options.repeat;
    }
    return rounds < 3 || (rounds < 50 && seconds < 2);
}

}  // namespace

double processor_time() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double wall_time() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Measurement best_in_turns(const Options& options, const Trial& ours, const Trial& peer) {
    constexpr double never = std::numeric_limits<double>::infinity();
    Measurement best = {.ours = never};
    const double start = wall_time();
    for (int rounds = 0; wants_more(options, rounds, wall_time() - start); ++rounds) {
        best.ours = std::min(best.ours, ours());
        if (!options.ours_only) {
            best.peer = std::min(best.peer.value_or(never), peer());
        }
    }
    return best;
}

}  // namespace byway::bench
