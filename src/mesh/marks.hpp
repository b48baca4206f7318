// Distances to landmarks (Goldberg and Harrelson, "Computing the shortest path: A* search meets graph theory", 2005).
// A way between two points is at least as long as the difference of their distances to any landmark.
#pragma once

#include <algorithm>
#include <array>

#include "core/memory.hpp"

namespace byway::detail {

inline constexpr int landmark_count = 16;
inline constexpr std::int16_t largest_mark = 32000;

/// The distance to each landmark, in quanta and rounded down. The loops over it compile to two vector operations.
using MarkRow = std::array<std::int16_t, landmark_count>;

/// What is known of a point's distances. It fills one line of the cache.
struct alignas(64) MarkRange {
    MarkRow low = {};
    MarkRow high = filled(largest_mark + 1);

    static constexpr MarkRow filled(std::int16_t value) {
        MarkRow row = {};
        row.fill(value);
        return row;
    }

    static MarkRange of(const MarkRow& row) {
        MarkRange range = {row, row};
        for (std::int16_t& high : range.high) {
            ++high;
        }
        return range;
    }

    /// Takes in what is known of a point that is a walk of `quanta` away.
    void narrow(const MarkRange& other, double quanta) {
        const auto slack = static_cast<std::int16_t>(std::min(quanta + 0.999, double{largest_mark}));
        const auto room = static_cast<std::int16_t>(largest_mark + 1 - slack);
        for (std::size_t i = 0; i < low.size(); ++i) {
            low[i] = std::max(low[i], static_cast<std::int16_t>(other.low[i] - slack));
            high[i] = std::min(high[i], static_cast<std::int16_t>(std::min(other.high[i], room) + slack));
        }
    }

    /// No way from here to there is shorter, in quanta.
    [[nodiscard]] int least_way_to(const MarkRange& other) const {
        std::int16_t least = 0;
        for (std::size_t i = 0; i < low.size(); ++i) {
            const auto ahead = static_cast<std::int16_t>(low[i] - other.high[i]);
            const auto behind = static_cast<std::int16_t>(other.low[i] - high[i]);
            least = std::max(least, ahead > behind ? ahead : behind);
        }
        return least;
    }
};

/// The marks of a sheet's corners.
struct SheetMarks {
    /// Marks can be compared only if they are from one measurement.
    std::uint64_t measurement = 0;
    /// In steps.
    double quantum = 1;
    Array<MarkRow> rows;
    Array<std::uint32_t> row_of_edge;
};

}  // namespace byway::detail
