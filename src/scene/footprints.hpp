// The shapes of a flat scene as outlines, before they are placed.
#pragma once

#include "scene/scene_data.hpp"

namespace byway::detail {

Footprint box_footprint(Vec2 size, Area area);
/// It errs on the side that keeps bodies off walls and on floors.
Footprint circle_footprint(double radius, Role role, Area area);
Footprint polygon_footprint(std::span<const Vec3> points, Area area);
/// A piece for each triangle.
Footprint mesh_footprint(const TriangleMesh& mesh, Area area);
/// Rectangles of like cells, sorted by area.
Footprint tile_map_footprint(const TileMap& map, Role role);

/// Once the points are placed, turns convex pieces anticlockwise and measures the stretches.
void finish_footprint(Footprint& footprint);

}  // namespace byway::detail
