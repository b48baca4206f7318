// Points on the integer lattice, and exact predicates on them.
#pragma once

#include <compare>
#include <cstdint>

#include "core/math.hpp"

namespace byway::detail {

/// Within this, no product in the kernel overflows 64 bits.
inline constexpr std::int32_t largest_coordinate = 1 << 28;

/// Ordered by x and then by y, which is the order of every sweep.
struct Point {
    std::int32_t x = 0;
    std::int32_t y = 0;

    friend auto operator<=>(const Point&, const Point&) = default;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline std::int64_t cross(Point a, Point b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }
inline std::int64_t dot(Point a, Point b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }

/// Positive if `c` is to the left of the line from `a` to `b`, and 0 on it. Twice the triangle's area.
inline std::int64_t side(Point a, Point b, Point c) { return cross(b - a, c - a); }

inline Vec2 to_vec2(Point point) { return {static_cast<double>(point.x), static_cast<double>(point.y)}; }
inline Point round_to_point(Vec2 point) { return {round_to_int(point.x), round_to_int(point.y)}; }

/// A number that sorts as the point does.
inline std::uint64_t sort_key(Point point) {
    constexpr std::uint32_t sign = 0x80000000;
    return std::uint64_t{static_cast<std::uint32_t>(point.x) ^ sign} << 32 |
           (static_cast<std::uint32_t>(point.y) ^ sign);
}

inline Point from_sort_key(std::uint64_t key) {
    constexpr std::uint32_t sign = 0x80000000;
    return {static_cast<std::int32_t>(static_cast<std::uint32_t>(key >> 32) ^ sign),
            static_cast<std::int32_t>(static_cast<std::uint32_t>(key) ^ sign)};
}

/// Part of the outline of a region that lies to its left.
struct Segment {
    Point from;
    Point to;
};

/// A closed rectangle.
struct Box {
    Point min = {INT32_MAX, INT32_MAX};
    Point max = {INT32_MIN, INT32_MIN};

    void include(Point point) {
        min = {std::min(min.x, point.x), std::min(min.y, point.y)};
        max = {std::max(max.x, point.x), std::max(max.y, point.y)};
    }
    [[nodiscard]] bool meets(const Box& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    [[nodiscard]] bool contains(Point point) const {
        return point.x >= min.x && point.x <= max.x && point.y >= min.y && point.y <= max.y;
    }
    [[nodiscard]] double squared_distance(Vec2 point) const {
        const double x = std::max({min.x - point.x, point.x - max.x, 0.0});
        const double y = std::max({min.y - point.y, point.y - max.y, 0.0});
        return x * x + y * y;
    }
};

}  // namespace byway::detail
