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

    /// Adds every bit that the shape touches to the window of the cell with this corner.
    void draw(Point cell_corner, Window& window) const { draw(cell_corner, 0.52F, window); }
    /// Only the bits whose centres it holds.
    void draw_centres(Point cell_corner, Window& window) const { draw(cell_corner, 0, window); }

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

    /// Columns of samples: where the first is, and how many there are to a bit.
    struct Columns {
        float first = 0;
        float density = 1;
        float count = 0;
    };

    void add_limit(Vec2 normal, double limit);
    void draw(Point cell_corner, float reach, Window& window) const;
    [[nodiscard]] Words rows(Floats y, const Columns& columns, float reach) const;

    float west_ = float_infinity;
    float east_ = -float_infinity;
    float south_ = float_infinity;
    float north_ = -float_infinity;
    Lines western_;
    Lines eastern_;
};

}  // namespace byway::detail
