#include "run/track.hpp"

#include <utility>

namespace byway::cli {

void Track::add(KeyFrame sample, double tolerance) {
    const auto per_step = [&](const KeyFrame& from) { return 1 / static_cast<double>(sample.step - from.step); };
    const auto velocity_from = [&](const KeyFrame& from) { return (sample.at - from.at) * per_step(from); };
    if (keys_.size() >= 2 && contains(velocities_, velocity_from(keys_[keys_.size() - 2]))) {
        keys_.back() = sample;
    } else {
        keys_.push_back(sample);
        velocities_ = everywhere;
    }
    if (keys_.size() < 2) {
        return;
    }
    const KeyFrame& anchor = keys_[keys_.size() - 2];
    const Vec3 velocity = velocity_from(anchor);
    const double leeway = tolerance * per_step(anchor);
    for (double Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        velocities_.min.*axis = std::max(velocities_.min.*axis, velocity.*axis - leeway);
        velocities_.max.*axis = std::min(velocities_.max.*axis, velocity.*axis + leeway);
    }
}

void Track::coarsen(double tolerance) {
    for (const KeyFrame& key : std::exchange(keys_, {})) {
        add(key, tolerance);
    }
}

Vec3 Track::at(std::uint64_t step) const {
    const auto next = std::ranges::upper_bound(keys_, step, {}, &KeyFrame::step);
    if (next == keys_.begin() || next == keys_.end()) {
        return next == keys_.begin() ? keys_.front().at : keys_.back().at;
    }
    const KeyFrame& last = *std::prev(next);
    return between(last.at, next->at,
                   static_cast<double>(step - last.step) / static_cast<double>(next->step - last.step));
}

}  // namespace byway::cli
