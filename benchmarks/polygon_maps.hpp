// Published maps of convex polygons, which both libraries can take as they are.
#pragma once

#include <string>
#include <vector>

#include "byway/mesh.hpp"
#include "recast_bake.hpp"
#include "searches.hpp"

namespace byway::bench {

/// On the plane y = 0.
struct PolygonMap {
    struct Polygon {
        std::vector<int> corners;
        /// Each lies across the edge that ends at the corner of its index, or is -1 for a wall.
        std::vector<int> neighbours;
    };

    std::vector<Vec3> vertices;
    std::vector<Polygon> polygons;
};

std::vector<std::string> map_names();
/// These two throw Skipped if the map's files are absent.
PolygonMap load_map(const std::string& name);
/// Up to `count`, evenly chosen from the longest quarter of the map's own queries.
std::vector<Trip> load_long_trips(const std::string& name, std::size_t count);

NavMesh byway_mesh_of(const PolygonMap& map);
DetourMesh detour_mesh_of(const PolygonMap& map);

}  // namespace byway::bench
