#include "bake3d/faces.hpp"

namespace byway::detail {

void TileFaces::load(const Soup& soup, std::span<const std::uint32_t> triangles, TileKey key, const BakeBody& body) {
    blocks = Blocks(body);
    const auto is_floor = [&](std::uint32_t index) { return soup.triangles[index].kind == FaceKind::floor; };
    base = std::floor(soup.corners_of(soup.triangles[*std::ranges::find_if(triangles, is_floor)])[0].z);
    const Vec3 origin = {1.0 * key.x * body.tile_bits(), 1.0 * key.y * body.tile_bits(), base};

    faces.clear();
    faces.reserve(triangles.size());
    for (const std::uint32_t index : triangles) {
        Face& face = faces.emplace_back();
        static_cast<FaceFacts&>(face) = soup.triangles[index];
        face.corners = soup.corners_of(soup.triangles[index]);
        const Vec3 normal = normal_of(face.corners);
        for (Vec3& corner : face.corners) {
            corner = corner - origin;
            face.heights.include({static_cast<float>(corner.z), static_cast<float>(corner.z)});
        }
        face.looks_up = normal.z > 0;
        face.has_slope = 1000 * std::abs(normal.z) > std::abs(normal.x) + std::abs(normal.y);
        if (face.has_slope) {
            const Vec2 rise = plan(normal) * (-1 / normal.z) + Vec2{};  // adding zero turns -0 into 0
            face.slope = {face.corners[0].z - dot(rise, plan(face.corners[0])), rise};
        }
    }
}

void TileFaces::list_by_block(const BakeBody& body) {
    constexpr double half_size = bits_per_block / 2.0 + margin_bits;
    floor_heights_.assign(blocks.count(), {});
    pairs_.clear();
    const Squares with_margin = blocks.squares(margin_bits);
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        if (const Face& face = faces[index]; face.kind == FaceKind::floor) {
            with_margin.for_each_under(face.corners, [&](Point block) {
                pairs_.emplace_back(blocks.index_of(block), index);
                floor_heights_[blocks.index_of(block)].include(face.heights_over(centre_of_block(block), half_size));
            });
        }
    }
    floors.build_from(blocks.count(), pairs_);

    pairs_.clear();
    const Squares touched = blocks.squares(1);
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const Face& face = faces[index];
        if (face.kind == FaceKind::floor) {
            continue;
        }
        const double lowest = face.is_bevel ? -body.climb : face.lowest_blocking(body);
        const Range near = {static_cast<float>(face.heights.low - body.height),
                            static_cast<float>(face.heights.high - lowest)};
        (face.is_bevel ? with_margin : touched).for_each_under(face.corners, [&](Point block) {
            if (near.overlaps(floor_heights_[blocks.index_of(block)])) {
                pairs_.emplace_back(blocks.index_of(block), index);
            }
        });
    }
    others.build_from(blocks.count(), pairs_);
}

}  // namespace byway::detail
