#include "tasks/course.hpp"

namespace byway::detail {
namespace {

/// A leg is upright if it rises by more than this for each unit of its run. The steepest floor, at 85 degrees,
/// has 11.4.
constexpr double upright_rise = 12;

/// A bend of fewer radians than this is rounding in the corners that follow the ground, and no turn.
constexpr double least_turn = 1e-6;

}  // namespace

void Course::set(const Path& path, Space space, const FollowOptions& options) {
    corners_.clear();
    points_.clear();
    goal_in_sight_.reset();
    links_.assign(path.links().begin(), path.links().end());
    for (const Vec3 point : path.corners()) {
        corners_.push_back({.at = swap_up(point, space)});
    }
    if (corners_.empty()) {
        return;
    }
    if (corners_.size() == 1) {
        corners_.push_back(corners_.front());
    }
    for (std::uint32_t index = 0; index < links_.size(); ++index) {
        corners_[links_[index].landing].link = index;
    }
    if (path.status() == PathStatus::complete) {
        if (size() == 2 && links_.empty()) {
            goal_in_sight_ = corners_.back().at;
        }
        cut_short(options.within, links_.empty() ? 0 : links_.back().landing);
    }
    find_upright_legs(options.height_tolerance);
    measure();
    find_stops();
    for (const Corner& corner : corners_) {
        points_.push_back(swap_up(corner.at, space));
    }
}

const PathLink* Course::link_to(std::uint32_t corner) const {
    return corner < size() && corners_[corner].link != none ? &links_[corners_[corner].link] : nullptr;
}

Straight Course::straight_to(std::uint32_t corner) const {
    Straight straight;
    straight.first = corners_[corner].stop_before;
    straight.last = corners_[corner].stop;
    straight.from = corners_[straight.first].at;
    straight.to = corners_[straight.last].at;
    straight.is_upright = corners_[straight.last].is_upright;
    const Vec3 offset = straight.counted(straight.to - straight.from);
    straight.length = detail::length(offset);
    straight.heading = straight.length > 0 ? offset * (1 / straight.length) : Vec3{};
    return straight;
}

Vec3 Course::point_at(const Straight& straight, double along) const {
    const auto between = std::span(corners_).subspan(straight.first + 1, straight.last - straight.first - 1);
    const auto passed = std::ranges::upper_bound(between, along, {}, &Corner::along) - between.begin();
    const Corner& from = corners_[straight.first + static_cast<std::uint32_t>(passed)];
    const Corner& to = corners_[straight.first + static_cast<std::uint32_t>(passed) + 1];
    if (along >= to.along) {
        return to.at;
    }
    return along <= from.along ? from.at
                               : from.at + (to.at - from.at) * ((along - from.along) / (to.along - from.along));
}

/// Measured in three dimensions, as a destination's `within` is.
void Course::cut_short(double distance, std::uint32_t last_landing) {
    while (distance > 0 && size() - 1 > last_landing) {
        const Vec3 before = corners_[size() - 2].at;
        Vec3& end = corners_.back().at;
        const double leg = detail::length(end - before);
        if (distance < leg) {
            end = end + (before - end) * (distance / leg);
            return;
        }
        if (size() == 2) {
            end = before;
            return;
        }
        distance -= leg;
        corners_.pop_back();
    }
}

/// Of the leg that leads to a corner, or 0 if that is not steep enough to be upright.
double Course::sheer_rise(std::uint32_t index) const {
    const Vec3 leg = corners_[index].at - corners_[index - 1].at;
    return std::abs(leg.z) > upright_rise * detail::length(plan(leg)) ? leg.z : 0;
}

/// The face of a step is not upright, because a body gets up it by walking on. Short legs in a row, as on a ladder,
/// are.
void Course::find_upright_legs(double height_tolerance) {
    for (std::uint32_t first = 1, end = 1; first < size(); first = end) {
        double rise = sheer_rise(first);
        for (end = first + 1; end < size() && rise * sheer_rise(end) > 0; ++end) {
            rise += sheer_rise(end);
        }
        for (Corner& corner : std::span(corners_).subspan(first, end - first)) {
            corner.is_upright = std::abs(rise) > height_tolerance;
        }
    }
}

void Course::measure() {
    for (std::uint32_t index = 1; index < size(); ++index) {
        Corner& corner = corners_[index];
        const Vec3 leg = corner.at - corners_[index - 1].at;
        corner.along =
            corners_[index - 1].along + (corner.is_upright ? detail::length(leg) : detail::length(plan(leg)));
    }
}

bool Course::is_stop(std::uint32_t index, std::uint32_t stop_before) const {
    if (index + 1 == size()) {
        return true;
    }
    const Corner& corner = corners_[index];
    const Corner& next = corners_[index + 1];
    if (corner.link != none || next.link != none || corner.is_upright || next.is_upright) {
        return true;
    }
    const Vec2 in = plan(corner.at - corners_[stop_before].at);
    const Vec2 out = plan(next.at - corner.at);
    return dot(in, out) < 0 || std::abs(cross(in, out)) > least_turn * detail::length(in) * detail::length(out);
}

void Course::find_stops() {
    std::uint32_t stop_before = 0;
    for (std::uint32_t index = 1; index < size(); ++index) {
        if (is_stop(index, stop_before)) {
            for (std::uint32_t on_straight = stop_before + 1; on_straight <= index; ++on_straight) {
                corners_[on_straight].stop_before = stop_before;
                corners_[on_straight].stop = index;
            }
            stop_before = index;
        }
    }
}

}  // namespace byway::detail
