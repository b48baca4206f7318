// Faces made ready to be drawn in one block.
#pragma once

#include "bake3d/faces.hpp"
#include "bake3d/raster.hpp"

namespace byway::detail {

struct BlockFloor {
    std::uint32_t face = 0;
    /// The cells whose windows it touches, and those whose windows an open edge of it touches.
    Cells cells = 0;
    Cells open = 0;
    /// The cells that it comes near enough to take ground in. In the others it only supports.
    Cells close = 0;
    /// The cells in which it may be stood on, but a closer look is needed to tell.
    Cells unsure = 0;
    Convex shape;
};

struct BlockBlocker {
    std::uint32_t face = 0;
    Cells cells = 0;
    Convex shape;
    /// The last floor that it was clipped for, and the part of it that is in the way there.
    bool is_clipped = false;
    Slope clipped_for;
    Convex clipped;
};

}  // namespace byway::detail
