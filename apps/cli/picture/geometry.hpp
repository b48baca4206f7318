// Shapes for pictures. Whatever the level's axes, these have z up.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "byway/core.hpp"

namespace byway::cli {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Bounds nowhere = {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}};
inline constexpr Bounds everywhere = {nowhere.max, nowhere.min};

using Corners = std::array<Vec3, 3>;

struct Segment {
    Vec3 from = {};
    Vec3 to = {};
};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 v, double factor) { return {v.x * factor, v.y * factor, v.z * factor}; }
inline double dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline Vec3 between(Vec3 a, Vec3 b, double share) { return a + (b - a) * share; }

/// Twice as long as the triangle's area.
inline Vec3 area_normal(const Corners& corners) { return cross(corners[1] - corners[0], corners[2] - corners[0]); }
inline double plan_area(const Corners& corners) { return std::abs(area_normal(corners).z) / 2; }
inline Vec3 centre_of(const Corners& corners) { return (corners[0] + corners[1] + corners[2]) * (1.0 / 3); }

/// How a level's axes lie on the page.
struct Axes {
    Space space = Space::y_up;
    /// For a 2D level whose y runs down, like the rows of a text file.
    bool y_down = false;

    [[nodiscard]] bool is_flat() const { return space == Space::flat; }
    /// Whether the plan's second axis runs down the page.
    [[nodiscard]] bool flips_plan() const { return space == Space::y_up || y_down; }
};

/// In 3D a turn and not a swap of axes, so that the level is not mirrored.
inline Vec3 upright(Vec3 point, Axes axes) {
    if (axes.is_flat()) {
        return {point.x, axes.y_down ? -point.y : point.y, 0};
    }
    return axes.space == Space::y_up ? Vec3{point.x, -point.z, point.y} : point;
}

inline bool is_empty(const Bounds& box) { return box.min.x > box.max.x; }

inline void include(Bounds& box, Vec3 point) {
    box.min = {std::min(box.min.x, point.x), std::min(box.min.y, point.y), std::min(box.min.z, point.z)};
    box.max = {std::max(box.max.x, point.x), std::max(box.max.y, point.y), std::max(box.max.z, point.z)};
}

inline bool contains(const Bounds& box, Vec3 point) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
           point.z >= box.min.z && point.z <= box.max.z;
}

}  // namespace byway::cli
