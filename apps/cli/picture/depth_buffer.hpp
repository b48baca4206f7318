// Which face is nearest at each pixel.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "picture/camera.hpp"

namespace byway::cli {

class DepthBuffer {
  public:
    static constexpr std::uint32_t no_face = UINT32_MAX;

    struct Sample {
        float depth = std::numeric_limits<float>::infinity();
        /// An index into the faces that were drawn.
        std::uint32_t face = no_face;
    };

    /// Faces that look away are left out unless `two_sided`, as in a game. That opens up rooms seen from outside.
    DepthBuffer(const Camera& camera, std::span<const Face> faces, bool two_sided);

    /// Outside the buffer there is nothing.
    [[nodiscard]] Sample at(int x, int y) const {
        return x >= 0 && y >= 0 && x < width_ && y < height_ ? samples_[index(x, y)] : Sample{};
    }
    [[nodiscard]] Sample at(Vec3 screen) const {
        const bool is_inside = screen.x >= 0 && screen.y >= 0 && screen.x < width_ && screen.y < height_;
        return is_inside ? samples_[index(static_cast<int>(screen.x), static_cast<int>(screen.y))] : Sample{};
    }
    void set(int x, int y, Sample sample) { samples_[index(x, y)] = sample; }

  private:
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
    }
    void draw(Corners screen, std::uint32_t face);

    int width_;
    int height_;
    std::vector<Sample> samples_;
};

/// The first of `count` pixels whose middle is at or beyond `position`.
[[nodiscard]] inline int pixel_from(double position, int count) {
    return static_cast<int>(std::clamp(std::ceil(position - 0.5), 0.0, static_cast<double>(count)));
}

/// Where the line through `a` and `b` is at height `y`.
[[nodiscard]] inline Vec3 on_row(Vec3 a, Vec3 b, double y) { return between(a, b, (y - a.y) / (b.y - a.y)); }

}  // namespace byway::cli
