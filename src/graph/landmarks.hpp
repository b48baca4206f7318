// Lower bounds on costs from the triangle inequality (Goldberg and Harrelson, 2005).
#pragma once

#include "graph/network.hpp"

namespace byway::detail {

/// Each point's cost from a few that lie far apart in the largest island. They are measured with every point enabled
/// and every connection open both ways, so they hold whatever is disabled or barred, and depend on nothing else.
class GraphLandmarks {
  public:
    using Row = std::array<float, 8>;

    void measure(const Network& network);
    void drop() { rows_.clear(); }
    [[nodiscard]] bool are_measured() const { return !rows_.empty(); }
    [[nodiscard]] const Row& row(std::uint32_t slot) const { return rows_[slot]; }
    [[nodiscard]] std::size_t bytes() const { return bytes_held(rows_); }

    /// At most the cost between two points of one island. It may be below 0.
    [[nodiscard]] double bound(const Row& a, const Row& b) const {
        std::array<float, 4> gaps = {};
        for (std::size_t i = 0; i < 4; ++i) {
            gaps[i] = std::max(std::abs(a[i] - b[i]), std::abs(a[i + 4] - b[i + 4]));
        }
        return (std::max({gaps[0], gaps[1], gaps[2], gaps[3]}) - rounding) * unit_;
    }

  private:
    /// More than two entries and their difference can be off by, as none is much above 1.
    static constexpr double rounding = 0x1p-21;

    /// In units of `unit_`, so that any graph fits a float. Zeros on other islands.
    Array<Row> rows_;
    double unit_ = 0;
};

}  // namespace byway::detail
