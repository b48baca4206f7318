#include "bake3d/raster.hpp"

namespace byway::detail {
namespace {

/// Half a bit, and a little for rounding.
constexpr float touching = 0.52F;

/// A triangle that is about this many bits wide, or less, is drawn as its longest edge. The corners of an upright face
/// are in line only up to rounding.
constexpr double thin = 0.002;

}  // namespace

/// The box takes care of edges along the axes.
inline void Convex::add_edge(Vec2 outwards, double limit) {
    if (outwards.x * outwards.y != 0) {
        add_limit(outwards, limit, touching);
    }
}

inline void Convex::add_both_sides(Vec2 from, Vec2 to) {
    is_thin_ = true;
    const Vec2 normal = left_of(to - from);
    const double limit = dot(normal, from);
    add_edge(normal, limit);
    add_edge(normal * -1, -limit);
}

Convex Convex::triangle(const std::array<Vec2, 3>& corners) {
    const auto [a, b, c] = corners;
    Extent box;
    for (const Vec2 corner : corners) {
        box.include(corner);
    }
    Convex shape;
    shape.extent = box.grown(touching);
    if (box.breadth() <= thin) {
        shape.is_thin_ = true;
        return shape;
    }
    const double twice_area = cross(b - a, c - a);
    if (std::abs(twice_area) <= thin * (box.east - box.west + (box.north - box.south))) {
        const double ab = dot(b - a, b - a);
        const double bc = dot(c - b, c - b);
        const double ca = dot(a - c, a - c);
        const bool is_ab = ab >= std::max(bc, ca);
        shape.add_both_sides(is_ab || ca >= bc ? a : b, is_ab ? b : c);
        return shape;
    }
    const double turn = std::copysign(1.0, twice_area);
    for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
        const Vec2 outwards = left_of(from - to) * turn;
        shape.add_edge(outwards, dot(outwards, from));
    }
    return shape;
}

Convex Convex::segment(Vec2 from, Vec2 to) {
    Convex shape;
    shape.extent.include(from);
    shape.extent.include(to);
    shape.extent = shape.extent.grown(touching);
    shape.add_both_sides(from, to);
    return shape;
}

/// The part has the triangle's own lines, a smaller box, and the two lines at which it has been cut.
Convex Convex::between(const std::array<Vec3, 3>& corners, double low, double high) const {
    const double bottom = std::min({corners[0].z, corners[1].z, corners[2].z});
    const double top = std::max({corners[0].z, corners[1].z, corners[2].z});
    if (top < low || bottom > high) {
        return {};
    }
    Convex part = *this;
    if (bottom >= low && top <= high) {
        return part;
    }
    Extent box;
    for (std::size_t first = 2, second = 0; second < 3; first = second++) {
        const Vec3 from = corners[first];
        const Vec3 to = corners[second];
        if (std::max(from.z, to.z) >= low && std::min(from.z, to.z) <= high) {
            // The length of a level edge is multiplied by zero, whatever it is divided by.
            const Vec2 per_height = plan(to - from) * (1 / (to.z != from.z ? to.z - from.z : 1));
            box.include(plan(from) + per_height * (std::min(std::max(from.z, low), high) - from.z));
            box.include(plan(to) + per_height * (std::min(std::max(to.z, low), high) - to.z));
        }
    }
    part.extent = box.grown(touching);
    if (!is_thin_) {
        const Vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        const Vec3 up = normal * std::copysign(1.0, normal.z);
        if (bottom < low) {
            part.add_edge(plan(up), dot(up, corners[0]) - up.z * low);
        }
        if (top > high) {
            part.add_edge(plan(up) * -1, up.z * high - dot(up, corners[0]));
        }
    }
    return part;
}

Cells Convex::cells(float margin) const {
    const Cells in_box = extent.cells({}, margin - touching);
    if (pair_count() == 0) {
        return in_box;
    }
    // Columns are counted in cells from the middle of the one before the first.
    constexpr float cell = bits_per_cell;
    const float reach = cell / 2 + margin - touching;
    const std::array<Floats, 2> middles = {ramp(0.5F, 1), ramp(4.5F, 1)};
    std::array<Floats, 2> low = {splat(0), splat(0)};
    std::array<Floats, 2> high = {splat(cells_per_block), splat(cells_per_block)};
    for (std::size_t line = 0; line < pair_count(); ++line) {
        const Line left = western.lines[line];
        const Line right = eastern.lines[line];
        const Floats left_start = splat((left.offset - reach * (1 + std::abs(left.lean))) / cell + 0.5F);
        const Floats right_start = splat((right.offset + reach * (1 + std::abs(right.lean))) / cell + 0.5F);
        for (std::size_t i = 0; i < 2; ++i) {
            low[i] = max(low[i], middles[i] * splat(left.lean) + left_start);
            high[i] = min(high[i], middles[i] * splat(right.lean) + right_start);
        }
    }
    return in_box & pack_bytes(bits_between(low[0], high[0]), bits_between(low[1], high[1]));
}

}  // namespace byway::detail
