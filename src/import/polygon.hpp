// Cutting faces into triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "byway/core.hpp"

namespace byway::detail {

/// Appends n - 2 triangles that turn the same way as the face, whatever its shape. They cover it exactly if it does not
/// cross itself, seen along its mean normal. `corners` must name at least three finite vertices.
void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices);

}  // namespace byway::detail
