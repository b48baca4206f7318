#include "mesh/ground.hpp"

#include "core/simd.hpp"

namespace byway::detail {
namespace {

/// A point this near a triangle is on it, in squared steps. It covers the rounding of corners to floats.
constexpr double touching = 0.01;

Point cell_of(Vec2 point) { return {floor_to_int(point.x / steps_per_cell), floor_to_int(point.y / steps_per_cell)}; }
Point block_of(Point cell) { return {cell.x >> 3, cell.y >> 3}; }
Cells bit_of(Point cell) { return Cells{1} << (8 * (cell.y & 7) + (cell.x & 7)); }

/// The best triangle so far for a point.
struct Choice {
    Vec2 point;
    const Plane* plane = nullptr;
    double outside = infinity;

    void consider(const Ground::Triangle& triangle) {
        const std::array<float, 6>& c = triangle.corners;
        const double distance =
            std::max(touching, squared_distance_outside({{{c[0], c[1]}, {c[2], c[3]}, {c[4], c[5]}}}, point));
        if (plane == nullptr || distance < outside ||
            (distance == outside && triangle.plane.at(point) > plane->at(point))) {
            plane = &triangle.plane;
            outside = distance;
        }
    }
};

}  // namespace

double squared_distance_outside(const std::array<Vec2, 3>& corners, Vec2 point) {
    double least = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[(i + 1) % 3];
        if (cross(to - from, point - from) <= 0) {
            const Vec2 gap = point - nearest_on_segment(point, from, to);
            least = std::min(least, dot(gap, gap));
        }
    }
    return least == infinity ? 0 : least;
}

std::span<const Ground::Entry> Ground::entries_in(Point block) const {
    const Point at = block - first_block;
    if (at.x < 0 || at.y < 0 || at.x >= block_count.x || at.y >= block_count.y) {
        return {};
    }
    const auto index = static_cast<std::uint32_t>(at.y * block_count.x + at.x);
    return {entries.data() + starts[index], starts[index + 1] - starts[index]};
}

void Ground::prefetch_at(Vec2 point) const {
    if (is_one_plane()) {
        return;
    }
    if (const std::span<const Entry> listed = entries_in(block_of(cell_of(point))); !listed.empty()) {
        prefetch(&triangles[listed.front().triangle].plane);
        prefetch(&triangles[listed.back().triangle]);
    }
}

bool Ground::may_cover(Point cell) const {
    return is_one_plane() || std::ranges::any_of(entries_in(block_of(cell)),
                                                 [&](const Entry& entry) { return (entry.cells & bit_of(cell)) != 0; });
}

const Plane& Ground::look_up(Vec2 point) const {
    const Point cell = cell_of(point);
    Choice choice = {point};
    const auto search = [&](Point in) {
        for (const Entry& entry : entries_in(block_of(in))) {
            if ((entry.cells & bit_of(in)) != 0) {
                choice.consider(triangles[entry.triangle]);
            }
        }
    };
    if (const std::span<const Entry> few = entries_in(block_of(cell)); few.size() == 1 && few[0].cells == all_cells) {
        return triangles[few[0].triangle].plane;
    }
    search(cell);
    // A point on the layer's border, or where its outline was straightened, may be in the next cell.
    for (std::int32_t reach = 1; reach <= 2 && choice.plane == nullptr; ++reach) {
        for (std::int32_t y = -reach; y <= reach; ++y) {
            for (std::int32_t x = -reach; x <= reach; ++x) {
                search(cell + Point{x, y});
            }
        }
    }
    return choice.plane != nullptr ? *choice.plane : plane;
}

}  // namespace byway::detail
