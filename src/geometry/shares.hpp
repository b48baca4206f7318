// Cutting a segment.
#pragma once

#include "core/math.hpp"

namespace byway::detail {

/// Part of a segment, whose start is 0 and whose end is 1.
struct Shares {
    double first = 0;
    double last = 1;

    [[nodiscard]] bool is_empty() const { return first >= last; }

    /// The part in which `at_start + change * share` is not negative.
    [[nodiscard]] Shares where_positive(double at_start, double change) const {
        if ((at_start < 0) == (at_start + change < 0)) {
            return at_start < 0 ? Shares{1, 0} : *this;
        }
        const double zero = -at_start / change;
        return at_start < 0 ? Shares{std::max(first, zero), last} : Shares{first, std::min(last, zero)};
    }

    /// The part in which both coordinates are from `low` to `high`.
    [[nodiscard]] Shares where_in_square(Vec2 start, Vec2 along, double low, double high) const {
        return where_positive(start.x - low, along.x)
            .where_positive(start.y - low, along.y)
            .where_positive(high - start.x, -along.x)
            .where_positive(high - start.y, -along.y);
    }
};

}  // namespace byway::detail
