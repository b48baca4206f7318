#include "mesh/disc_sweep.hpp"

namespace byway::detail {
namespace {

/// A move that closes on a wall by less than this share of its length runs along it.
constexpr double grazing = 1e-6;

/// A centre is never nearer to a wall than this, unless it starts so. Then it is clear which side it is on.
constexpr double least_distance = 1;

/// A centre this near a wall is on it, whichever side rounding has put it.
constexpr double on_the_wall = 0.01;

}  // namespace

void DiscSweep::meet_post(Vec2 post, double distance) {
    distance = std::max(distance, least_distance);
    const Vec2 away = from_ - post;
    const double closing = -dot(away, move_);
    const double beside = cross(away, move_);
    const double room = distance * distance * size_ * size_ - beside * beside;
    if (closing > 0 && room > 0) {
        const double share = std::max(0.0, (closing - std::sqrt(room)) / (size_ * size_));
        note(share, away + move_ * share);
    }
}

void DiscSweep::meet_wall(Vec2 a, Vec2 b, double distance) {
    distance = std::max(distance, least_distance);
    const Vec2 gap = from_ - nearest_on_segment(from_, a, b);
    if (length(gap) > size_ + distance) {
        return;
    }
    if (a == b) {
        meet_post(a, distance);
        return;
    }
    const Vec2 along = b - a;
    const Vec2 normal = left_of(along) * (1 / length(along));
    const double in_front = dot(from_ - a, normal);
    if (in_front < -on_the_wall) {
        return;
    }
    overlap_ = std::max(overlap_, distance - length(gap));
    distance = std::min(distance, std::max({distance - leeway_, in_front, least_distance}));
    if (length(gap) <= distance) {
        note(0, length(gap) > on_the_wall ? gap : normal);
        return;
    }
    meet_post(a, distance);
    meet_post(b, distance);
    if (const double closing = -dot(move_, normal); closing > 0) {
        const double share = std::max(0.0, (in_front - distance) / closing);
        if (const double place = dot(from_ + move_ * share - a, along); place >= 0 && place <= dot(along, along)) {
            note(share, normal);
        }
    }
}

/// Of the things that it touches from the start, the one that it heads most squarely into counts.
void DiscSweep::note(double share, Vec2 away) {
    const Vec2 normal = away * (1 / length(away));
    share = share * size_ < on_the_wall ? 0 : share;
    const bool is_first = share < share_ || (share == share_ && dot(normal, move_) < dot(normal_, move_));
    if (is_first && dot(normal, move_) < -grazing * size_) {
        share_ = share;
        normal_ = normal;
    }
}

}  // namespace byway::detail
