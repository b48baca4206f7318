// The squares of a grid that a triangle touches.
#pragma once

#include <array>

#include "geometry/point.hpp"

namespace byway::detail {

/// Square (0, 0) has its lowest corner at zero. Each square counts as `margin` larger on every side.
struct Squares {
    double size = 1;
    double margin = 0;
    /// Only these are visited.
    Box limits;
    double per_size = 1 / size;

    /// The first and the last square of a row or column that a range of coordinates touches.
    [[nodiscard]] Point span(double low, double high, std::int32_t first, std::int32_t last) const {
        return {floor_to_int(std::clamp((low - margin) * per_size, static_cast<double>(first), last + 1.0)),
                floor_to_int(std::clamp((high + margin) * per_size, first - 1.0, static_cast<double>(last)))};
    }

    [[nodiscard]] Box round(const std::array<Vec3, 3>& corners) const {
        const auto& [a, b, c] = corners;
        const Point columns = span(std::min({a.x, b.x, c.x}), std::max({a.x, b.x, c.x}), limits.min.x, limits.max.x);
        const Point rows = span(std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}), limits.min.y, limits.max.y);
        return {{columns.x, rows.x}, {columns.y, rows.y}};
    }

    /// Calls `visit(square)` for each one that is touched. For a small triangle that is all those round its box.
    template <typename Visit>
    void for_each_under(const std::array<Vec3, 3>& corners, Visit visit) const {
        const Box box = round(corners);
        const bool takes_box = is_small(corners);
        for (std::int32_t y = box.min.y; y <= box.max.y; ++y) {
            const Point columns = takes_box ? Point{box.min.x, box.max.x} : span_in_row(corners, y);
            for (std::int32_t x = columns.x; x <= columns.y; ++x) {
                visit(Point{x, y});
            }
        }
    }

    /// Whether `for_each_under` visits a square.
    [[nodiscard]] bool is_under(const std::array<Vec3, 3>& corners, Point square) const {
        if (!round(corners).contains(square)) {
            return false;
        }
        const Point columns = span_in_row(corners, square.y);
        return is_small(corners) || (square.x >= columns.x && square.x <= columns.y);
    }

  private:
    /// It does not depend on the margin or the limits, so more of either never loses a square.
    [[nodiscard]] bool is_small(const std::array<Vec3, 3>& corners) const {
        const Vec3 ab = corners[1] - corners[0];
        const Vec3 ac = corners[2] - corners[0];
        return std::max({std::abs(ab.x), std::abs(ab.y), std::abs(ac.x), std::abs(ac.y)}) < size / 2;
    }

    [[nodiscard]] Point span_in_row(const std::array<Vec3, 3>& corners, std::int32_t row) const {
        const double bottom = row * size - margin;
        const double top = (row + 1.0) * size + margin;
        double low = infinity;
        double high = -infinity;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 from = corners[i];
            const Vec3 to = corners[(i + 1) % 3];
            if (std::max(from.y, to.y) < bottom || std::min(from.y, to.y) > top) {
                continue;
            }
            // Dividing by much less could overflow.
            const double lean = std::abs(to.y - from.y) > 1e-100 ? (to.x - from.x) / (to.y - from.y) : 0;
            for (const Vec3 end : {from, to}) {
                const double x = end.x + lean * (std::clamp(end.y, bottom, top) - end.y);
                low = std::min(low, x);
                high = std::max(high, x);
            }
        }
        return span(low, high, limits.min.x, limits.max.x);
    }
};

}  // namespace byway::detail
