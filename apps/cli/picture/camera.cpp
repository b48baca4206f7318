#include "picture/camera.hpp"

#include <numbers>

namespace byway::cli {

Camera::Camera(ViewAngles angles, int width, int height) : width_(width), height_(height) {
    const double yaw = angles.yaw * std::numbers::pi / 180;
    const double pitch = angles.pitch * std::numbers::pi / 180;
    right_ = {std::cos(yaw), std::sin(yaw), 0};
    forward_ = Vec3{-right_.y, right_.x, 0} * std::cos(pitch) - Vec3{0, 0, std::sin(pitch)};
    up_ = cross(right_, forward_);
}

Camera::Camera(ViewAngles angles, const Model& model, int width, int height) : Camera(angles, width, height) {
    Bounds seen = nowhere;
    model.for_each_corner([&](Vec3 point) { include_seen(seen, point); });
    fit(seen);
}

Camera::Camera(ViewAngles angles, std::span<const Vec3> points, int width, int height) : Camera(angles, width, height) {
    Bounds seen = nowhere;
    for (const Vec3 point : points) {
        include_seen(seen, point);
    }
    fit(seen);
}

void Camera::include_seen(Bounds& seen, Vec3 point) const {
    include(seen, {dot(point, right_), dot(point, up_), dot(point, forward_)});
}

void Camera::fit(const Bounds& seen) {
    if (is_empty(seen)) {
        return;
    }
    const Vec3 middle = between(seen.min, seen.max, 0.5);
    const Vec3 size = seen.max - seen.min;
    constexpr double margin = 1.03;
    constexpr double smallest_pixel = 1e-9;
    centre_ = right_ * middle.x + up_ * middle.y + forward_ * middle.z;
    pixel_size_ = std::max({margin * size.x / width_, margin * size.y / height_, smallest_pixel});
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
