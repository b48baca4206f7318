// The walls and ledges of a mesh, as segments.
#pragma once

#include "byway/mesh.hpp"
#include "core/memory.hpp"

namespace byway::detail {

/// In the library's axes.
struct OutlineEdge {
    Vec3 from;
    Vec3 to;
};

Array<OutlineEdge> outline_of(const NavMesh& mesh, int size);

}  // namespace byway::detail
