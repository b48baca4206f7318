#include "picture/camera.hpp"

#include <numbers>

namespace byway::cli {

Camera::Camera(ViewAngles angles, const Model& model, int width, int height) : width_(width), height_(height) {
    const double yaw = angles.yaw * std::numbers::pi / 180;
    const double pitch = angles.pitch * std::numbers::pi / 180;
    right_ = {std::cos(yaw), std::sin(yaw), 0};
    forward_ = Vec3{-right_.y, right_.x, 0} * std::cos(pitch) - Vec3{0, 0, std::sin(pitch)};
    up_ = cross(right_, forward_);

    Bounds seen = nowhere;
    model.for_each_corner([&](Vec3 at) { include(seen, {dot(at, right_), dot(at, up_), dot(at, forward_)}); });
    if (is_empty(seen)) {
        return;
    }
    const Vec3 middle = between(seen.min, seen.max, 0.5);
    const Vec3 size = seen.max - seen.min;
    constexpr double margin = 1.03;
    constexpr double smallest_pixel = 1e-9;
    centre_ = right_ * middle.x + up_ * middle.y + forward_ * middle.z;
    pixel_size_ = std::max({margin * size.x / width, margin * size.y / height, smallest_pixel});
    scale_ = 1 / pixel_size_;
}

Camera Camera::magnified(int factor) const {
    Camera camera = *this;
    camera.width_ *= factor;
    camera.height_ *= factor;
    camera.scale_ *= factor;
    camera.pixel_size_ /= factor;
    return camera;
}

}  // namespace byway::cli
