// Points and lengths as they come from the caller.
#pragma once

#include "byway/travel.hpp"
#include "core/math.hpp"

namespace byway::detail {

/// Still in the caller's axes, but without the z that a flat map ignores.
inline Vec3 in_space(Vec3 point, Space space) { return space == Space::flat ? Vec3{point.x, point.y, 0} : point; }

/// Finite, and near enough to zero that distances between such points are too.
inline bool is_measurable(Vec3 point) { return dot(point, point) < 1e300; }

inline bool is_amount(double value) { return std::isfinite(value) && value >= 0; }

inline bool is_valid(const Destination& destination) {
    return is_finite(destination.goal) && is_amount(destination.within.value_or(0));
}

}  // namespace byway::detail
