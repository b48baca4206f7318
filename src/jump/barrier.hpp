// A slab as one body meets it: the places where the middle of its feet would put it inside the slab.
#pragma once

#include "jump/build.hpp"

namespace byway::detail::jump {

/// Shares of the way along a line.
struct Stretch {
    double first = 0;
    double last = 1;

    [[nodiscard]] bool is_empty() const { return first > last; }
};

/// It is convex: its bounds, cut by a line above and a line below.
struct Barrier {
    Rect bounds = {};
    /// The heights of those lines at its left, and their slopes.
    double top_start = 0;
    double top_slope = 0;
    double bottom_start = 0;
    double bottom_slope = 0;
    std::uint32_t shape = 0;
    JumpRole role = JumpRole::solid;
    /// Whether its top is nowhere too steep.
    bool is_walkable = true;

    Barrier(const Slab& slab, const Build& build, JumpRole its_role, std::uint32_t its_shape);

    [[nodiscard]] double top(double x) const { return std::min(bounds.high.y, top_line(x)); }
    [[nodiscard]] double bottom(double x) const { return std::max(bounds.low.y, bottom_line(x)); }
    [[nodiscard]] double top_line(double x) const { return top_start + top_slope * (x - bounds.low.x); }
    [[nodiscard]] double bottom_line(double x) const { return bottom_start + bottom_slope * (x - bounds.low.x); }

    /// These two are false within `skin` of the edge.
    [[nodiscard]] bool spans(double x, double skin) const {
        return x > bounds.low.x + skin && x < bounds.high.x - skin;
    }
    [[nodiscard]] bool holds(Vec2 at, double skin) const {
        return spans(at.x, skin) && at.y < top(at.x) - skin && at.y > bottom(at.x) + skin;
    }
    /// Where a line is inside it. It is empty unless the line goes deeper than `skin`.
    [[nodiscard]] Stretch crossing(Vec2 from, Vec2 to, double skin) const;

    /// Whether the body can stand on its top here. Even a steep slab has a corner to rest on.
    [[nodiscard]] bool bears(double x) const { return is_walkable || top_line(x) >= bounds.high.y; }
    [[nodiscard]] double middle() const { return (bounds.low.x + bounds.high.x) / 2; }
};

}  // namespace byway::detail::jump
