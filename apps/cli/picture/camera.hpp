// A view without perspective, so that one scale bar holds for the whole picture.
#pragma once

#include <span>

#include "picture/model.hpp"

namespace byway::cli {

/// In degrees. With no yaw, x runs to the right; a pitch of 90 looks straight down.
struct ViewAngles {
    double yaw = 0;
    double pitch = 90;
};

/// A place on screen is a Vec3 too: pixels to the right, pixels down, and depth in world units.
class Camera {
  public:
    /// Fits the whole model into `width` by `height` pixels.
    Camera(ViewAngles angles, const Model& model, int width, int height);
    /// The same for some points.
    Camera(ViewAngles angles, std::span<const Vec3> points, int width, int height);

    /// The same view with `factor` times as many pixels each way.
    [[nodiscard]] Camera magnified(int factor) const;

    [[nodiscard]] Vec3 to_screen(Vec3 point) const {
        const Vec3 offset = point - centre_;
        return {0.5 * width_ + dot(offset, right_) * scale_, 0.5 * height_ - dot(offset, up_) * scale_,
                dot(offset, forward_)};
    }

    [[nodiscard]] Vec3 to_world(Vec3 screen) const {
        return centre_ + right_ * ((screen.x - 0.5 * width_) * pixel_size_) +
               up_ * ((0.5 * height_ - screen.y) * pixel_size_) + forward_ * screen.z;
    }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// In world units.
    [[nodiscard]] double pixel_size() const { return pixel_size_; }
    [[nodiscard]] Vec3 right() const { return right_; }
    [[nodiscard]] Vec3 up() const { return up_; }
    [[nodiscard]] Vec3 forward() const { return forward_; }

  private:
    Camera(ViewAngles angles, int width, int height);
    void include_seen(Bounds& seen, Vec3 point) const;
    void fit(const Bounds& seen);

    Vec3 right_;
    Vec3 up_;
    Vec3 forward_;
    Vec3 centre_;
    int width_;
    int height_;
    double scale_ = 1;
    double pixel_size_ = 1;
};

}  // namespace byway::cli
