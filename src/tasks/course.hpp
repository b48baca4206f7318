// A path, measured for following. Its points are in the library's axes, with z up.
#pragma once

#include "byway/follower.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"

namespace byway::detail {

/// The line between two stops. A stop is a corner that a body must touch: a turn in plan view, or an end of the path,
/// of a link or of an upright leg. The corners between stops only follow the ground's height.
struct Straight {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    Vec3 from;
    Vec3 to;
    /// Of unit length, or zero if the straight has no length.
    Vec3 heading;
    double length = 0;
    bool is_upright = false;

    /// The part of an offset that counts here: all of it if upright, and else its plan.
    [[nodiscard]] Vec3 counted(Vec3 offset) const { return {offset.x, offset.y, is_upright ? offset.z : 0}; }
    /// How far along it a point is. This may be before its start or past its end.
    [[nodiscard]] double reach_of(Vec3 point) const { return dot(point - from, heading); }
    [[nodiscard]] Vec3 at(double reach) const { return reach >= length ? to : from + heading * std::max(reach, 0.0); }
    [[nodiscard]] double distance_to(Vec3 point) const { return detail::length(counted(point - at(reach_of(point)))); }
};

class Course {
  public:
    struct Corner {
        Vec3 at;
        /// From the start.
        double along = 0;
        /// The stops at both ends of the straight that leads here.
        std::uint32_t stop_before = 0;
        std::uint32_t stop = 0;
        /// The index of the link that lands here.
        std::uint32_t link = none;
        /// Of the leg that leads here.
        bool is_upright = false;
    };

    /// There are then two corners or more, or none if the path has none.
    void set(const Path& path, Space space, const FollowOptions& options);

    [[nodiscard]] std::uint32_t size() const { return count_of(corners_); }
    [[nodiscard]] const Corner& operator[](std::uint32_t index) const { return corners_[index]; }
    [[nodiscard]] double length() const { return corners_.empty() ? 0 : corners_.back().along; }
    /// The corners in the caller's axes.
    [[nodiscard]] std::span<const Vec3> points() const { return points_; }
    /// The goal of a complete path that is one straight walk. A body may start within range of that.
    [[nodiscard]] const std::optional<Vec3>& goal_in_sight() const { return goal_in_sight_; }
    /// Null if no link lands on that corner, or it is past the end.
    [[nodiscard]] const PathLink* link_to(std::uint32_t corner) const;

    /// The straight that leads to a corner other than the first, or through it.
    [[nodiscard]] Straight straight_to(std::uint32_t corner) const;
    /// The point of the path that is `along` from its start, but within that straight.
    [[nodiscard]] Vec3 point_at(const Straight& straight, double along) const;

  private:
    void cut_short(double distance, std::uint32_t last_landing);
    [[nodiscard]] double sheer_rise(std::uint32_t index) const;
    void find_upright_legs(double height_tolerance);
    void measure();
    [[nodiscard]] bool is_stop(std::uint32_t index, std::uint32_t stop_before) const;
    void find_stops();

    Array<Corner> corners_;
    Array<Vec3> points_;
    Array<PathLink> links_;
    std::optional<Vec3> goal_in_sight_;
};

}  // namespace byway::detail
