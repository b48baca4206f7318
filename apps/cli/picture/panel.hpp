// One view of the level on a page: the shaded image, with lines and the route over it.
#pragma once

#include <functional>

#include "byway/mesh.hpp"
#include "picture/camera.hpp"
#include "picture/colouring.hpp"
#include "picture/page.hpp"
#include "picture/view.hpp"

namespace byway::cli {

/// Carries on the last line if it ends where this one starts, so that dashes run on and corners are clean.
void extend(std::vector<Polyline>& lines, Point from, Point to);

/// A view, and where it is on the page.
struct Panel {
    const View* view = nullptr;
    Point corner = {};
    /// What is outside this is not drawn.
    Bounds box = {};
    double zoom = 1;

    [[nodiscard]] Point place(Vec3 point) const;
    void add_visible_parts(std::vector<Polyline>& lines, const Segment& segment) const;
};

/// Draws over a finished panel.
using PanelHook = std::function<void(Page&, const Panel&)>;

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
    PanelHook add_more = {};
};

/// The heights that a panel is about. What is above is cut away, and what is below is pale.
struct Slice {
    double bottom = -infinity;
    double top = infinity;
};

void add_panel(Page& page, const Stage& stage, const Camera& camera, Point corner, Slice slice);

}  // namespace byway::cli
