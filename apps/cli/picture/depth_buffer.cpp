#include "picture/depth_buffer.hpp"

namespace byway::cli {

DepthBuffer::DepthBuffer(const Camera& camera, std::span<const Face> faces, bool two_sided)
    : width_(camera.width()), height_(camera.height()), samples_(index(0, height_)) {
    for (std::size_t i = 0; i < faces.size(); ++i) {
        if (two_sided || dot(faces[i].normal, camera.forward()) < 0) {
            const auto& [a, b, c] = faces[i].corners;
            draw({camera.to_screen(a), camera.to_screen(b), camera.to_screen(c)}, static_cast<std::uint32_t>(i));
        }
    }
}

void DepthBuffer::draw(Corners screen, std::uint32_t face) {
    // Each edge is followed from its top end, so two faces agree on the edge that they share and leave no cracks.
    std::ranges::sort(screen, {}, &Vec3::y);
    const auto& [top, middle, bottom] = screen;
    const int end_row = pixel_from(bottom.y, height_);
    for (int y = pixel_from(top.y, height_); y < end_row; ++y) {
        const double row = y + 0.5;
        Vec3 left = on_row(top, bottom, row);
        Vec3 right = row < middle.y ? on_row(top, middle, row) : on_row(middle, bottom, row);
        if (left.x > right.x) {
            std::swap(left, right);
        }
        const double slope = right.x > left.x ? (right.z - left.z) / (right.x - left.x) : 0;
        const int end = pixel_from(right.x, width_);
        for (int x = pixel_from(left.x, width_); x < end; ++x) {
            const auto depth = static_cast<float>(left.z + (x + 0.5 - left.x) * slope);
            if (Sample& sample = samples_[index(x, y)]; depth < sample.depth) {
                sample = {depth, face};
            }
        }
    }
}

}  // namespace byway::cli
