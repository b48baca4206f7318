#include "crowd/limits.hpp"

#include "crowd/world.hpp"

namespace byway::detail {

void Limits::start(Vec2 wish, double top_speed) {
    limits_.clear();
    wish_ = wish;
    top_speed_ = top_speed;
    velocity_ = no_longer_than(wish, top_speed);
}

/// Returns the bound that was kept.
double Limits::tighten(Vec2 normal, double bound) {
    constexpr int most_halvings = 3;
    const double now = dot(velocity_, normal);
    bound = std::max(bound, -0.99 * top_speed_);
    for (int tries = 0; tries <= most_halvings && bound < now; ++tries) {
        if (move_on_to(normal, bound)) {
            return bound;
        }
        bound = bound < 0 && now > 0 && tries == 1 ? 0 : (bound + now) / 2;
    }
    return now;
}

/// The best velocity lies on the new limit's line, if any does.
bool Limits::move_on_to(Vec2 normal, double bound) {
    const Vec2 foot = normal * bound;
    const Vec2 along = left_of(normal);
    const double rounding = 1e-9 * top_speed_;
    double high = std::sqrt(std::max(top_speed_ * top_speed_ - bound * bound, 0.0));
    double low = -high;
    for (const Limit& limit : limits_) {
        const double slope = dot(along, limit.normal);
        const double room = limit.bound - dot(foot, limit.normal);
        if (slope * high > room + rounding && slope * low > room + rounding) {
            return false;
        }
        if (slope * high > room + rounding) {
            high = std::max(room / slope, low);
        } else if (slope * low > room + rounding) {
            low = std::min(room / slope, high);
        }
    }
    velocity_ = foot + along * std::clamp(dot(wish_, along), low, high);
    return true;
}

}  // namespace byway::detail
