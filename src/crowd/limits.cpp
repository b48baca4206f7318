#include "crowd/limits.hpp"

namespace byway::detail {

/// Returns the bound that was kept.
double Limits::tighten(Vec2 normal, double bound) {
    std::optional<Vec2> best = best_on({normal, bound}, limits_.size(), wish_);
    if (!best) {
        Vec2 furthest = normal * -top_speed_;
        for (std::size_t i = 0; i < limits_.size(); ++i) {
            if (dot(furthest, limits_[i].normal) > limits_[i].bound) {
                furthest = best_on(limits_[i], i, normal * (-64 * top_speed_)).value_or(velocity_);
            }
        }
        // A little short of the furthest that it can back away, which leaves the wish some say.
        const double now = dot(velocity_, normal);
        bound = std::clamp(dot(furthest, normal) + top_speed_ / 32, std::min(bound, now), now);
        best = best_on({normal, bound}, limits_.size(), wish_);
    }
    velocity_ = best.value_or(velocity_);
    return best ? bound : dot(velocity_, normal);
}

/// The velocity on a limit's line that is nearest to a wish, and keeps the first `count` limits.
std::optional<Vec2> Limits::best_on(const Limit& line, std::size_t count, Vec2 wish) const {
    if (std::abs(line.bound) > top_speed_) {
        return std::nullopt;
    }
    const Vec2 foot = line.normal * line.bound;
    const Vec2 along = left_of(line.normal);
    const double rounding = 1e-9 * top_speed_;
    double high = std::sqrt(top_speed_ * top_speed_ - line.bound * line.bound);
    double low = -high;
    for (const Limit& limit : std::span(limits_).first(count)) {
        const double slope = dot(along, limit.normal);
        const double room = limit.bound - dot(foot, limit.normal);
        const bool cuts_high = slope * high > room + rounding;
        const bool cuts_low = slope * low > room + rounding;
        if (cuts_high && cuts_low) {
            return std::nullopt;
        }
        if (cuts_high) {
            high = std::max(room / slope, low);
        } else if (cuts_low) {
            low = std::min(room / slope, high);
        }
    }
    return foot + along * std::clamp(dot(wish, along), low, high);
}

}  // namespace byway::detail
