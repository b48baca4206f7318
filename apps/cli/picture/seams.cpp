#include "picture/seams.hpp"

namespace byway::cli {
namespace {

/// The camera never rolls, so the two lips of a crack are in one column of the picture and at one place in plan.
class SeamCloser {
  public:
    SeamCloser(DepthBuffer& ground, const Camera& camera, double tallest)
        : ground_(&ground),
          camera_(&camera),
          most_rows_(pixel_from(tallest * camera.up().z / camera.pixel_size(), camera.height()) + 1),
          row_length_(camera.pixel_size() / -camera.forward().z) {}

    void close_below(int x, int top) const {
        const DepthBuffer::Sample lip = ground_->at(x, top);
        // Through a crack one sees nothing, or ground that is further away.
        if (lip.face == DepthBuffer::no_face || ground_->at(x, top + 1).depth <= lip.depth + row_length_) {
            return;
        }
        for (int bottom = top + 2; bottom <= top + most_rows_; ++bottom) {
            if (meet_in_plan(x, top, bottom)) {
                fill(x, top, bottom);
                return;
            }
        }
    }

  private:
    [[nodiscard]] Vec3 position(int x, int y) const {
        return camera_->to_world({x + 0.5, y + 0.5, ground_->at(x, y).depth});
    }

    [[nodiscard]] bool meet_in_plan(int x, int top, int bottom) const {
        if (ground_->at(x, bottom).face == DepthBuffer::no_face) {
            return false;
        }
        const Vec3 apart = position(x, top) - position(x, bottom);
        return std::hypot(apart.x, apart.y) <= 2 * row_length_;
    }

    void fill(int x, int top, int bottom) const {
        const DepthBuffer::Sample upper = ground_->at(x, top);
        const float step = (ground_->at(x, bottom).depth - upper.depth) / static_cast<float>(bottom - top);
        for (int y = top + 1; y < bottom; ++y) {
            const float depth = upper.depth + step * static_cast<float>(y - top);
            if (depth < ground_->at(x, y).depth) {
                ground_->set(x, y, {depth, upper.face});
            }
        }
    }

    DepthBuffer* ground_;
    const Camera* camera_;
    int most_rows_;
    /// How much level ground one row of pixels covers.
    double row_length_;
};

}  // namespace

void close_seams(DepthBuffer& ground, const Camera& camera, double tallest) {
    const SeamCloser closer(ground, camera, tallest);
    for (int y = 0; y < camera.height(); ++y) {
        for (int x = 0; x < camera.width(); ++x) {
            closer.close_below(x, y);
        }
    }
}

}  // namespace byway::cli
