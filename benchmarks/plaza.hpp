// The level and the errands that both crowds are given.
#pragma once

#include <cstddef>
#include <vector>

#include "searches.hpp"
#include "triangles.hpp"

namespace byway::bench {

/// The body of every agent, in metres and seconds.
namespace walker {
inline constexpr float radius = 0.3f;
inline constexpr float speed = 1.5f;
inline constexpr float acceleration = 8;
inline constexpr float within = 0.15f;
}  // namespace walker

/// Agents start on a square lattice, less its points that are in boxes.
struct Lattice {
    std::size_t agents = 0;
    double spacing = 2;
    /// The most that each is moved from its point, along each axis.
    double jitter = 0.5;
};

/// A floor at y = 0, a tenth of which is covered by boxes.
struct Plaza {
    Triangles level;
    /// In shuffled order. Each goal is 100 m from its start, in a random direction.
    std::vector<Trip> trips;
};

Plaza make_plaza(const Lattice& lattice);

}  // namespace byway::bench
