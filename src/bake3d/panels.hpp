// Keeps the large upright faces of a tile, for bodies that are in the air and so have no outline to go by.
#pragma once

#include "bake3d/faces.hpp"
#include "mesh/surface.hpp"

namespace byway::detail {

Array<Panel> find_panels(const TileFaces& tile, const BakeBody& body);

}  // namespace byway::detail
