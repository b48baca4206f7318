// Cutting a convex polygon with a plane.
#pragma once

#include "core/math.hpp"
#include "core/memory.hpp"

namespace byway::detail {

/// Where an edge crosses the level at which one coordinate has a value. Both directions of an edge give the same bits,
/// so polygons that share it still do after the cut.
inline Vec3 crossing(Vec3 a, Vec3 b, double Vec3::* axis, double level) {
    if (a.*axis > b.*axis) {
        std::swap(a, b);
    }
    Vec3 point = a + (b - a) * ((level - a.*axis) / (b.*axis - a.*axis));
    point.*axis = level;
    return point;
}

/// Keeps the part of `polygon` where `sign * (coordinate - level)` is not negative.
inline void clip(Array<Vec3>& polygon, double Vec3::* axis, double level, double sign, Array<Vec3>& scratch) {
    scratch.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 from = polygon[i];
        const Vec3 to = polygon[i + 1 == polygon.size() ? 0 : i + 1];
        const double before = sign * (from.*axis - level);
        const double after = sign * (to.*axis - level);
        if (before >= 0) {
            scratch.push_back(from);
        }
        if ((before < 0 && after > 0) || (before > 0 && after < 0)) {
            scratch.push_back(crossing(from, to, axis, level));
        }
    }
    polygon.swap(scratch);
}

/// Keeps the part of `polygon` inside the bounds, which may be infinite.
inline void clip(Array<Vec3>& polygon, const Bounds& bounds, Array<Vec3>& scratch) {
    for (double Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        clip(polygon, axis, bounds.min.*axis, 1, scratch);
        clip(polygon, axis, bounds.max.*axis, -1, scratch);
    }
}

}  // namespace byway::detail
