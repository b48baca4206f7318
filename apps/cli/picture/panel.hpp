// One view of the level on a page: the shaded image, with lines and the route over it.
#pragma once

#include "byway/mesh.hpp"
#include "picture/camera.hpp"
#include "picture/colouring.hpp"
#include "picture/page.hpp"

namespace byway::cli {

/// What all the panels of a picture share.
struct Stage {
    /// The whole level, whose cut solids can be filled even where they leave the frame.
    std::span<const Face> whole_level;
    /// What is inside `frame`.
    const Model* model = nullptr;
    Bounds frame = everywhere;
    BakeSettings body = {};
    Colouring colouring = {};
    double zoom = 1;
    bool is_flat = false;
};

/// The heights that a panel is about. What is above is cut away, and what is below is pale.
struct Slice {
    double bottom = -infinity;
    double top = infinity;
};

void add_panel(Page& page, const Stage& stage, const Camera& camera, Point corner, Slice slice);

}  // namespace byway::cli
