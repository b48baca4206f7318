#include "bake3d/raster.hpp"

namespace byway::detail {
namespace {

/// A line that is more nearly level than this is tilted to it. Across a block that moves it by a thousandth of a bit.
constexpr double least_tilt = 1e-5;

/// Half a bit, and a little for rounding.
constexpr float touching = 0.52F;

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

/// The samples within `reach` of the shape along both axes. It has no branch for each row, which would be mispredicted.
template <std::size_t Groups>
std::array<Words, Groups> Convex::rows(const Samples& samples, float reach) const {
    const Floats first_y = ramp(samples.first_y, samples.pitch);
    const auto y = [&](std::size_t group) { return first_y + splat(static_cast<float>(4 * group) * samples.pitch); };
    // Limits are counted in samples from the one before the first.
    const float density = 1 / samples.pitch;
    const auto in_samples = [&](float x) { return (x - samples.first_x) * density + 1; };
    const auto clamped = [&](float count) { return splat(std::min(std::max(count, 0.0F), samples.columns)); };

    std::array<Floats, Groups> low;   // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<Floats, Groups> high;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    low.fill(clamped(in_samples(west_ - reach)));
    high.fill(clamped(in_samples(east_ + reach)));
    for (const auto [lean, offset] : std::span(western_.lines).first(western_.count)) {
        const Floats start = splat(in_samples(offset - reach * (1 + std::abs(lean))));
        for (std::size_t i = 0; i < Groups; ++i) {
            low[i] = max(low[i], y(i) * splat(lean * density) + start);
        }
    }
    for (const auto [lean, offset] : std::span(eastern_.lines).first(eastern_.count)) {
        const Floats start = splat(in_samples(offset + reach * (1 + std::abs(lean))));
        for (std::size_t i = 0; i < Groups; ++i) {
            high[i] = min(high[i], y(i) * splat(lean * density) + start);
        }
    }
    std::array<Words, Groups> words;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i < Groups; ++i) {
        const Floats first = min(low[i], splat(samples.columns));
        const Words row = power_of_two(max(first, high[i])) - power_of_two(first);
        words[i] = row & (splat(south_ - reach) <= y(i)) & (y(i) <= splat(north_ + reach));
    }
    return words;
}

Cells Convex::cells(float margin) const {
    constexpr float cell = bits_per_cell;
    const auto [south, north] = rows<2>({cell / 2, cell / 2, cell, cells_per_block}, cell / 2 + margin);
    return pack_bytes(south, north);
}

Convex::Samples Convex::bits_of(Point cell_corner, int first_row) {
    return {static_cast<float>(cell_corner.x - margin_bits) + 0.5F,
            static_cast<float>(cell_corner.y - margin_bits + first_row) + 0.5F, 1, window_size};
}

Window Convex::touched(Point cell_corner) const { return {rows<Window::groups>(bits_of(cell_corner, 0), touching)}; }
Window Convex::centres(Point cell_corner) const { return {rows<Window::groups>(bits_of(cell_corner, 0), 0)}; }

Window Convex::touched_in_core(Point cell_corner) const {
    const std::array<Words, 5> middle = rows<5>(bits_of(cell_corner, 4), touching);
    return {{repeat(0), middle[0], middle[1], middle[2], middle[3], middle[4], repeat(0)}};
}

}  // namespace byway::detail
