// A side-scroller's shapes, cut into upright slabs. Inside this module y is always up.
#pragma once

#include "byway/jump.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"

namespace byway::detail::jump {

struct Rect {
    Vec2 low = {infinity, infinity};
    Vec2 high = {-infinity, -infinity};

    static Rect at(Vec2 point) { return {point, point}; }

    [[nodiscard]] bool meets(const Rect& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
    }
    [[nodiscard]] bool holds(const Rect& other) const {
        return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y && other.high.y <= high.y;
    }
    [[nodiscard]] Rect grown(double x, double y) const { return {low - Vec2{x, y}, high + Vec2{x, y}}; }
    void include(Vec2 point) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
};

/// Between the caller's axes and the module's. Adding zero keeps a negative zero out of results.
struct Axes {
    double up = 1;

    [[nodiscard]] Vec2 in(Vec3 point) const { return {point.x, point.y * up + 0.0}; }
    [[nodiscard]] Vec3 out(Vec2 point) const { return {point.x, point.y * up + 0.0, 0}; }
    /// It is its own inverse.
    [[nodiscard]] JumpState turned(JumpState state) const {
        state.position = out(plan(state.position));
        state.velocity = out(plan(state.velocity));
        return state;
    }
};

/// A trapezoid with upright sides.
struct Slab {
    double left = 0;
    double right = 0;
    /// Each at the left, and at the right.
    std::array<double, 2> bottom = {};
    std::array<double, 2> top = {};
};

struct Shape {
    JumpRole role = JumpRole::solid;
    bool is_closed = true;
    Rect bounds = {};
    /// Both are empty for a box.
    Array<Vec2> points = {};
    Array<Slab> slabs = {};
    std::uint64_t user_data = 0;

    static Result<Shape> make(const JumpShape& def, Axes axes);

    template <typename Visit>
    void for_each_slab(Visit visit) const {
        if (slabs.empty()) {
            visit(Slab{bounds.low.x, bounds.high.x, {bounds.low.y, bounds.low.y}, {bounds.high.y, bounds.high.y}});
        }
        std::ranges::for_each(slabs, visit);
    }
};

/// Boxes for the tiles, and for each the cell that it starts in. If merged, ladders are columns and the rest are rows.
Result<> tile_shapes(const JumpTiles& tiles, bool is_merged, Array<JumpShape>& shapes, Array<std::size_t>& cells);

}  // namespace byway::detail::jump
