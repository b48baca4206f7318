// Boost.Graph's A*, set up to be as fast as it can be.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "byway/core.hpp"

namespace byway::bench {

/// A directed edge between two indices of places.
struct Arc {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    double cost = 0;
};

/// A diagonal step, rounded to 24 bits so that sums are exact. Otherwise rounding makes one of two equal ways look
/// cheaper, and Boost expands the cells behind it again.
inline constexpr double exact_diagonal = 23726566.0 / (1 << 24);

class BoostSearch {
  public:
    enum class Estimate : std::uint8_t { octile, straight_line };

    /// Places are in the plane of x and y.
    BoostSearch(std::span<const Vec3> places, std::span<const Arc> arcs, Estimate estimate);
    ~BoostSearch();

    /// Reads the path out, and returns its cost, or infinity if there is none.
    double find_path(std::uint32_t start, std::uint32_t goal);
    /// Of the last search.
    [[nodiscard]] std::size_t expansions() const;

  private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace byway::bench
