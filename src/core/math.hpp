// Vector arithmetic and trigonometry. It is private so that users' compiler flags cannot change its rounding.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "byway/core.hpp"

namespace byway::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr float float_infinity = std::numeric_limits<float>::infinity();

/// A point or a direction in plan view.
struct Vec2 {
    double x = 0;
    double y = 0;

    friend bool operator==(const Vec2&, const Vec2&) = default;
};

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
inline double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` points to the left of `a`.
inline double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 left_of(Vec2 a) { return {-a.y, a.x}; }

inline Vec2 nearest_on_segment(Vec2 point, Vec2 a, Vec2 b) {
    const Vec2 along = b - a;
    const double reach = dot(point - a, along);
    const double whole = dot(along, along);
    if (reach <= 0) {
        return a;
    }
    return reach >= whole ? b : a + along * (reach / whole);
}

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline bool is_finite(Vec3 a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }
inline Vec2 plan(Vec3 a) { return {a.x, a.y}; }

/// Between the caller's axes and the library's, in which x and y are the plan and z is up. It is its own inverse.
/// For y up it mirrors, so the corners of a triangle change their direction.
inline Vec3 swap_up(Vec3 point, Space space) { return space == Space::y_up ? Vec3{point.x, point.z, point.y} : point; }

inline constexpr Bounds no_bounds = {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};

inline void include(Bounds& bounds, Vec3 point) {
    bounds.min = {std::min(bounds.min.x, point.x), std::min(bounds.min.y, point.y), std::min(bounds.min.z, point.z)};
    bounds.max = {std::max(bounds.max.x, point.x), std::max(bounds.max.y, point.y), std::max(bounds.max.z, point.z)};
}

/// For values that fit an int. Without SSE4, std::floor is a call.
inline std::int32_t floor_to_int(double value) {
    const auto whole = static_cast<std::int32_t>(value);
    return whole - static_cast<std::int32_t>(value < whole);
}

inline std::int32_t round_to_int(double value) { return floor_to_int(value + 0.5); }

/// The cosine and the sine of an angle, to about 1e-16. Exact at multiples of 90 degrees.
Vec2 direction(double degrees);

}  // namespace byway::detail
