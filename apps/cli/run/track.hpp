// A moving point, as the few key frames from which straight lines give the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "picture/geometry.hpp"

namespace byway::cli {

struct KeyFrame {
    std::uint64_t step = 0;
    Vec3 at = {};
};

class Track {
  public:
    /// Steps must rise. The point stays within `tolerance` of the track on each axis, at its own step.
    void add(KeyFrame sample, double tolerance);
    /// Drops more key frames, which adds `tolerance` to the error.
    void coarsen(double tolerance);

    /// They start with the first sample, and end with the last.
    [[nodiscard]] const std::vector<KeyFrame>& keys() const { return keys_; }
    /// There must be a key frame. Before the first and after the last, it stands still.
    [[nodiscard]] Vec3 at(std::uint64_t step) const;

  private:
    std::vector<KeyFrame> keys_;
    /// The velocities from the last key frame but one that pass near enough to every sample since.
    Bounds velocities_ = everywhere;
};

}  // namespace byway::cli
