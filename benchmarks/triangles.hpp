// A level in the form that a game would hand to either library.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "byway/core.hpp"

namespace byway::bench {

using Vertex = std::array<float, 3>;

inline Vertex to_vertex(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

/// Indexed triangles, with y up.
struct Triangles {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    /// Whether faces that look down are floor too.
    bool two_sided = false;
};

}  // namespace byway::bench
