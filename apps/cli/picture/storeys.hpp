// Which heights a designer would call storeys.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "picture/model.hpp"

namespace byway::cli {

struct Storey {
    /// The height of most of its ground.
    double floor = 0;
    /// Ground from here up belongs to the next storey.
    double limit = infinity;
    /// Cutting the level here takes the storey's ceiling off, and keeps all of its ground.
    double cut = 0;
};

/// Beyond this many, colours cannot be told apart, and smaller floors join the storey nearest to them.
inline constexpr std::size_t most_storeys = 12;

/// The peaks in a histogram of the ground's area by height, from the lowest up. Any ground has at least one.
[[nodiscard]] std::vector<Storey> find_storeys(std::span<const Face> ground, double body_height);

[[nodiscard]] std::size_t storey_at(std::span<const Storey> storeys, double height);

}  // namespace byway::cli
