// Affine transforms, in the layout of ShapeDef::matrix.
#pragma once

#include <array>
#include <cstddef>

#include "byway/core.hpp"
#include "core/math.hpp"

namespace byway::detail {

/// 4 x 4, column by column.
using Matrix = std::array<double, 16>;

constexpr Matrix from_columns(Vec3 x, Vec3 y, Vec3 z, Vec3 origin = {}) {
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1};
}

constexpr Matrix scaling(double factor) { return from_columns({factor, 0, 0}, {0, factor, 0}, {0, 0, factor}); }

inline constexpr Matrix identity = scaling(1);

/// Scales, turns and moves, in that order. A rotation of all zeros gives NaN.
inline Matrix compose(Vec3 position, Quat rotation, Vec3 scale) {
    const auto [x, y, z, w] = rotation;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    return from_columns(Vec3{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)} * scale.x,
                        Vec3{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)} * scale.y,
                        Vec3{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)} * scale.z, position);
}

/// Applies `inner` first.
inline Matrix multiply(const Matrix& outer, const Matrix& inner) {
    Matrix product{};
    for (std::size_t column = 0; column < 4; ++column) {
        for (std::size_t row = 0; row < 4; ++row) {
            for (std::size_t i = 0; i < 4; ++i) {
                product[4 * column + row] += outer[4 * i + row] * inner[4 * column + i];
            }
        }
    }
    return product;
}

}  // namespace byway::detail
