// Drawing a convex shape into the cells of a block or the bits of a cell, four rows at a time.
#pragma once

#include <span>

#include "bake3d/window.hpp"
#include "mesh/ground.hpp"

namespace byway::detail {

/// A convex shape in plan view, in bits from its block's corner. It may be as thin as a line or a point.
class Convex {
  public:
    /// Covers nothing.
    Convex() = default;
    /// Of at most five corners, anticlockwise or not.
    Convex(std::span<const Vec2> corners, bool anticlockwise);
    /// Where `dot(normal, point) <= limit`.
    static Convex half_plane(Vec2 normal, double limit);

    /// The cells of the block that come within `margin` of the shape.
    [[nodiscard]] Cells cells(float margin) const;

    /// Every bit that the shape touches, in the window of the cell with this corner.
    [[nodiscard]] Window touched(Point cell_corner) const;
    /// The same, but perhaps not in the window's margin.
    [[nodiscard]] Window touched_in_core(Point cell_corner) const;
    /// Only the bits whose centres it holds.
    [[nodiscard]] Window centres(Point cell_corner) const;

  private:
    /// x = lean * y + offset.
    struct Line {
        float lean;
        float offset;
    };

    struct Lines {
        std::array<Line, 4> lines;
        std::size_t count = 0;
    };

    /// Points on a square grid.
    struct Samples {
        float first_x = 0;
        float first_y = 0;
        float pitch = 1;
        float columns = 0;
    };

    void add_limit(Vec2 normal, double limit);
    static Samples bits_of(Point cell_corner, int first_row);
    template <std::size_t Groups>
    [[nodiscard]] std::array<Words, Groups> rows(const Samples& samples, float reach) const;

    float west_ = float_infinity;
    float east_ = -float_infinity;
    float south_ = float_infinity;
    float north_ = -float_infinity;
    Lines western_;
    Lines eastern_;
};

}  // namespace byway::detail
