#include "bake3d/faces.hpp"

namespace byway::detail {

Face::Face(const FaceFacts& facts, const std::array<Vec3, 3>& points, Vec3 normal)
    : FaceFacts(facts),
      corners(points),
      looks_up(normal.z > 0),
      has_slope(1000 * std::abs(normal.z) > std::abs(normal.x) + std::abs(normal.y)) {
    const auto& [a, b, c] = points;
    const auto range_of = [](double first, double second, double third) {
        return Range{static_cast<float>(std::min(std::min(first, second), third)),
                     static_cast<float>(std::max(std::max(first, second), third))};
    };
    const Range across = range_of(a.x, b.x, c.x);
    const Range along = range_of(a.y, b.y, c.y);
    extent = {across.low, along.low, across.high, along.high};
    heights = range_of(a.z, b.z, c.z);
    if (has_slope) {
        const Vec2 rise = plan(normal) * (-1 / normal.z) + Vec2{};  // adding zero turns -0 into 0
        slope = {a.z - dot(rise, plan(a)), rise};
        tilt = static_cast<float>(slope.spread(1));
    }
}

void TileFaces::load(const Soup& soup, std::span<const std::uint32_t> triangles, TileKey key, const BakeBody& body) {
    blocks = Blocks(body);
    const auto is_floor = [&](std::uint32_t index) { return soup.triangles[index].kind == FaceKind::floor; };
    base = std::floor(soup.corners_of(soup.triangles[*std::ranges::find_if(triangles, is_floor)])[0].z);
    const Vec3 origin = {1.0 * key.x * body.tile_bits(), 1.0 * key.y * body.tile_bits(), base};

    faces.clear();
    // With room for the floors that bevels add.
    faces.reserve(triangles.size() + triangles.size() / 4);
    for (const std::uint32_t index : triangles) {
        const auto [a, b, c] = soup.corners_of(soup.triangles[index]);
        faces.emplace_back(soup.triangles[index], std::array{a - origin, b - origin, c - origin}, normal_of({a, b, c}));
    }
}

void TileFaces::list_by_block(const BakeBody& body) {
    constexpr double half_size = bits_per_block / 2.0 + margin_bits;
    floor_heights_.assign(blocks.count(), {});
    pairs_.clear();
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        if (const Face& face = faces[index]; face.kind == FaceKind::floor) {
            blocks.for_each_under(face, margin_bits, [&](Point block) {
                pairs_.emplace_back(blocks.index_of(block), index);
                floor_heights_[blocks.index_of(block)].include(face.heights_over(centre_of_block(block), half_size));
            });
        }
    }
    floors.build_from(blocks.count(), pairs_);

    pairs_.clear();
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        const Face& face = faces[index];
        if (face.kind == FaceKind::floor) {
            continue;
        }
        const double lowest = face.is_bevel ? -body.climb : face.lowest_blocking(body);
        const Range near = {static_cast<float>(face.heights.low - body.height),
                            static_cast<float>(face.heights.high - lowest)};
        blocks.for_each_under(face, face.is_bevel ? margin_bits : 1, [&](Point block) {
            if (near.overlaps(floor_heights_[blocks.index_of(block)])) {
                pairs_.emplace_back(blocks.index_of(block), index);
            }
        });
    }
    others.build_from(blocks.count(), pairs_);
}

}  // namespace byway::detail
