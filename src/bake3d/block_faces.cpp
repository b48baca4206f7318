#include "bake3d/block_faces.hpp"

namespace byway::detail {
namespace {

/// A face that is no broader than this many bits along one axis touches nearly all the cells that its box does.
constexpr float slim = 6;

}  // namespace

BlockBlocker::BlockBlocker(const Face& face, Vec2 block_corner, Cells in_box)
    : face_(&face), block_corner_(block_corner), cells_(in_box) {
    if (face.extent.breadth() > slim) {
        cells_ = whole_.emplace(Convex::triangle(face.outline(block_corner))).cells(blocker_margin);
    }
}

void BlockBlocker::clip_for(const Slope& floor, const BakeBody& body) {
    if (!whole_) {
        whole_ = Convex::triangle(face_->outline(block_corner_));
    }
    const auto over_floor = [&](Vec3 corner) {
        return Vec3{corner.x - block_corner_.x, corner.y - block_corner_.y, corner.z - floor.at(plan(corner))};
    };
    const auto& [a, b, c] = face_->corners;
    clipped_for_ = &floor;
    clipped_ =
        whole_->between({over_floor(a), over_floor(b), over_floor(c)}, face_->lowest_blocking(body), body.height);
}

}  // namespace byway::detail
