// Shrinking a region by a distance.
//
// Each ring is replaced by its raw offset curve, loops and all. That curve is the ring less a strip along each edge and
// a wedge at each corner, so the shrunk region is where its winding number is positive (Chen and McMains, "Polygon
// offsetting by computing winding numbers", 2005). An Overlay finds that.
#pragma once

#include <span>

#include "geometry/overlay.hpp"

namespace byway::detail {

/// How far the corners of an arc may lie outside the true circle, as a multiple of its radius.
inline constexpr double arc_reach = 1.09;

/// A corner of a ring, whose region lies to the left.
struct RingPoint {
    Point at;
    /// Whether the edge to the next corner is a wall. Other edges stay where they are.
    bool wall = true;
};

struct Rounding {
    /// The corners of arcs stay within this many steps of the true circle, if that is less than `arc_reach`.
    double bulge = infinity;
    /// An outline that was fitted to samples may have tiny loops. A shorter edge than this may be running backwards, so
    /// sharp turns beside it are rounded whichever way they go.
    double doubtful_edge = 0;
};

class Offsetter {
  public:
    void set_rounding(Rounding rounding) { rounding_ = rounding; }

    /// Adds the curve that lies `distance` (0 or more) to the left of the ring's walls. To grow a region, shrink what
    /// surrounds it: reverse the ring, and look for negative windings. A ring of two points is a wall of no thickness.
    void add_shrunk(std::span<const RingPoint> ring, double distance, Overlay& overlay, std::uint32_t channel);

  private:
    struct Edge {
        Point from;
        /// Of unit length, to the left.
        Vec2 normal;
        /// From the edge to its offset copy.
        Point shift;
        double length = 0;
        bool wall = true;
    };

    void add_corner(const Edge& before, const Edge& after);
    void add_arc(Point centre, Vec2 from, Vec2 to, bool over_half);
    void add_mitre(Point centre, Vec2 from, Vec2 to);

    Rounding rounding_;
    double distance_ = 0;
    /// The cosine and the sine of the most that one vertex rounds.
    Vec2 widest_turn_;
    Array<Edge> edges_;
    Array<Point> curve_;
};

}  // namespace byway::detail
