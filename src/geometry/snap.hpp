// Snap rounding: any segments in, segments that meet only at their ends out.
//
// Every end and every rounded crossing makes its lattice square "hot", and each segment is bent through the centre of
// every hot square that it meets. No segment moves by more than half a step on each axis, and no new crossing can
// appear (Hobby, "Practical segment intersection with finite precision output", 1999).
#pragma once

#include <span>

#include "core/groups.hpp"
#include "geometry/point.hpp"

namespace byway::detail {

/// A segment of the outline of one of several regions, which are told apart by their channel.
struct Stroke {
    Point from;
    Point to;
    std::uint32_t channel = 0;
};

/// A straight piece of a stroke, from a point to a later one.
struct Fragment {
    std::uint32_t to = 0;
    std::uint32_t channel = 0;
    /// What crossing it from below adds to the channel's winding number.
    std::int32_t winding = 0;
};

class SnapRounder {
  public:
    /// The strokes must form closed loops.
    void run(std::span<const Stroke> strokes);

    /// In sweep order.
    [[nodiscard]] std::span<const Point> points() const { return points_; }
    /// The fragments that start at a point, in no particular order.
    std::span<Fragment> fragments_from(std::uint32_t point) { return fragments_[point]; }

  private:
    /// A stroke turned to run in sweep order.
    struct Span {
        Point first;
        Point last;
        std::int32_t low = 0;
        std::int32_t high = 0;
        std::uint32_t channel = 0;
        std::int32_t winding = 0;
    };

    void sort_spans(std::span<const Stroke> strokes);
    void find_hot_points(std::span<const Stroke> strokes);
    void bend(const Span& span, std::uint32_t first_candidate);

    Array<std::uint64_t> keys_;
    Array<Span> spans_;
    Array<Point> points_;
    Array<std::uint32_t> route_;
    Array<std::pair<std::uint32_t, Fragment>> pieces_;
    Lists<Fragment> fragments_;
};

}  // namespace byway::detail
