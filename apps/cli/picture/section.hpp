// Where a level is cut through, drawn as on an architect's plan.
#pragma once

#include <span>
#include <vector>

#include "picture/depth_buffer.hpp"

namespace byway::cli {

/// Stands in a depth buffer for the inside of a solid that was cut open.
inline constexpr std::uint32_t cut_face = DepthBuffer::no_face - 1;

/// Where the faces cross `height`. Seen from above, each segment has the solid on its left.
[[nodiscard]] std::vector<Segment> section_at(std::span<const Face> faces, double height);

/// Covers what the section encloses within `frame` with `cut_face`. Walls that are only a sheet enclose nothing.
void cap_section(std::span<const Segment> section, const Bounds& frame, const Camera& camera, DepthBuffer& buffer);

}  // namespace byway::cli
