// Random numbers that are the same on every run and with every standard library.
#pragma once

#include <random>

namespace byway::bench {

inline std::mt19937 fixed_random() { return std::mt19937(1); }  // NOLINT(bugprone-random-generator-seed)

/// The standard's distributions differ from one library to the next, but its engines do not.
inline double between(std::mt19937& random, double low, double high) {
    return low + (high - low) * static_cast<double>(random()) / std::mt19937::max();
}

}  // namespace byway::bench
