#include "bake3d/raster.hpp"

namespace byway::detail {
namespace {

/// A line that is more nearly level than this is tilted to it. Across a block that moves it by a thousandth of a bit.
constexpr double least_tilt = 1e-5;

}  // namespace

Convex::Convex(std::span<const Vec2> corners, bool anticlockwise) {
    Vec2 from = corners.back();
    for (const Vec2 to : corners) {
        west_ = std::min(west_, static_cast<float>(to.x));
        east_ = std::max(east_, static_cast<float>(to.x));
        south_ = std::min(south_, static_cast<float>(to.y));
        north_ = std::max(north_, static_cast<float>(to.y));
        // The box takes care of edges along the axes. The others are pushed out to the furthest corner, because the
        // corners of an upright face are in line only up to rounding.
        if (to.x != from.x && to.y != from.y) {
            const Vec2 outwards = left_of(anticlockwise ? from - to : to - from);
            double limit = -infinity;
            for (const Vec2 corner : corners) {
                limit = std::max(limit, dot(outwards, corner));
            }
            add_limit(outwards, limit);
        }
        from = to;
    }
}

Convex Convex::half_plane(Vec2 normal, double limit) {
    Convex shape;
    std::swap(shape.west_, shape.east_);
    std::swap(shape.south_, shape.north_);
    shape.add_limit(normal, limit);
    return shape;
}

void Convex::add_limit(Vec2 normal, double limit) {
    const double across = std::max(std::abs(normal.x), least_tilt * std::abs(normal.y));
    const double per_x = (normal.x < 0 ? -1 : 1) / across;
    Lines& side = normal.x < 0 ? western_ : eastern_;
    if (side.count < side.lines.size()) {
        side.lines[side.count++] = {static_cast<float>(-normal.y * per_x), static_cast<float>(limit * per_x)};
    }
}

/// The samples within `reach` of the shape along both axes.
inline Words Convex::rows(Floats y, const Columns& columns, float reach) const {
    Floats low = splat(west_ - reach);
    Floats high = splat(east_ + reach);
    for (std::size_t i = 0; i < western_.count; ++i) {
        const auto [lean, offset] = western_.lines[i];
        low = max(low, y * splat(lean) + splat(offset - reach * (1 + std::abs(lean))));
    }
    for (std::size_t i = 0; i < eastern_.count; ++i) {
        const auto [lean, offset] = eastern_.lines[i];
        high = min(high, y * splat(lean) + splat(offset + reach * (1 + std::abs(lean))));
    }
    const auto samples_before = [&](Floats x) {
        const Floats count = x * splat(columns.density) + splat(1 - columns.first * columns.density);
        return min(max(count, splat(0)), splat(columns.count));
    };
    const Floats first = samples_before(low);
    const Words row = power_of_two(max(first, samples_before(high))) - power_of_two(first);
    return row & (splat(south_ - reach) <= y) & (y <= splat(north_ + reach));
}

Cells Convex::cells(float margin) const {
    constexpr float cell = bits_per_cell;
    const Columns columns = {cell / 2, 1 / cell, cells_per_block};
    const float reach = cell / 2 + margin;
    return pack_bytes(rows(ramp(0.5F * cell, cell), columns, reach), rows(ramp(4.5F * cell, cell), columns, reach));
}

void Convex::draw(Point cell_corner, float reach, Window& window) const {
    const Columns columns = {static_cast<float>(cell_corner.x - margin_bits) + 0.5F, 1, window_size};
    float y = static_cast<float>(cell_corner.y - margin_bits) + 0.5F;
    for (Words& group : window.rows) {
        if (y <= north_ + reach && y + 3 >= south_ - reach) {
            group = group | rows(ramp(y, 1), columns, reach);
        }
        y += 4;
    }
}

}  // namespace byway::detail
