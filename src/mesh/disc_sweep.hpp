// A disc that moves in a straight line in plan view, and the first thing that it meets. Lengths are in steps.
#pragma once

#include "core/math.hpp"

namespace byway::detail {

/// A disc that is already too near something may not get nearer.
class DiscSweep {
  public:
    /// The move is not zero. The disc may pass the ends of walls `leeway` nearer than it should. One that is too near a
    /// wall needs that, or it would catch on each joint as it slid along.
    DiscSweep(Vec2 from, Vec2 move, double leeway) : from_(from), move_(move), size_(length(move)), leeway_(leeway) {}

    [[nodiscard]] Vec2 from() const { return from_; }
    [[nodiscard]] double size() const { return size_; }
    [[nodiscard]] bool has_hit() const { return share_ < 1; }
    /// How much of the move is free.
    [[nodiscard]] double share() const { return share_; }
    /// Of unit length, away from what was met.
    [[nodiscard]] Vec2 normal() const { return normal_; }
    /// The most by which it starts too near a wall.
    [[nodiscard]] double overlap() const { return overlap_; }

    /// Keeps the disc's centre `distance` from a point.
    void meet_post(Vec2 post, double distance);
    /// The same for a wall whose open side is on its left. It does not stop what starts behind it.
    void meet_wall(Vec2 a, Vec2 b, double distance);

  private:
    void note(double share, Vec2 away);

    Vec2 from_;
    Vec2 move_;
    double size_;
    double leeway_;
    double overlap_ = 0;
    double share_ = 1;
    Vec2 normal_;
};

}  // namespace byway::detail
