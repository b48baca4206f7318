// Closing the hairline cracks that rounding opens between outlines which met before it.
#pragma once

#include <span>

#include "core/memory.hpp"
#include "geometry/point.hpp"

namespace byway::detail {

/// A point on an edge can be this many steps from it once it and the edge's ends have been rounded.
inline constexpr double rounding_gap = 1.5;

bool is_near_line(Point point, Point from, Point to);

class Welder {
  public:
    /// Takes the corners of all outlines. Nothing depends on their order.
    void start(std::span<const Point> corners);

    /// The corners beside an edge and between its ends, in order along it. They are valid until the next call.
    std::span<const Point> corners_along(Point from, Point to);

    /// Appends a ring, bent through the corners along its edges, with corners that are a step apart made one.
    void append_welded(std::span<const Point> ring, Array<Point>& welded);

  private:
    template <typename Visit>
    void for_each_in(const Box& box, Visit visit) const;
    [[nodiscard]] Point stand_in_for(Point corner) const;

    /// Sorted.
    Array<Point> corners_;
    Array<Point> stand_ins_;
    Array<Point> along_;
};

}  // namespace byway::detail
