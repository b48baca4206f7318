// An authored mesh on its way to becoming one tile.
#pragma once

#include "byway/bake.hpp"
#include "mesh/sheet.hpp"

namespace byway::detail {

/// Anticlockwise polygons on the tile's lattice.
struct AuthoredPolygons {
    struct Corner {
        Point at;
        /// In steps, from the tile's base.
        double height = 0;
        /// Whether the edge to the next corner is one.
        bool wall = false;
    };

    Array<Corner> corners;
    Array<Sheet::Polygon> polygons;

    [[nodiscard]] std::span<const Corner> outline(const Sheet::Polygon& polygon) const {
        return std::span(corners).subspan(polygon.first_edge, polygon.edge_count);
    }
    void add(std::span<const Corner> ring, Area area) {
        polygons.push_back({count_of(corners), count_of(ring), 0, area});
        corners.insert(corners.end(), ring.begin(), ring.end());
    }
    /// The polygon of each edge.
    [[nodiscard]] Array<std::uint32_t> owners() const;
};

/// The height of an edge where it passes a point.
double height_along(const AuthoredPolygons::Corner& from, const AuthoredPolygons::Corner& to, Vec2 point);

/// The convex polygons of a mesh that has been checked. `base` is the tile's, in steps.
AuthoredPolygons convex_polygons(const PolygonMesh& mesh, const Layout& layout, double base);

/// For each edge, the one that runs back along it within a step's height, or `Sheet::sealed`, or `none`.
Array<std::uint32_t> match_edges(const AuthoredPolygons& mesh, const Layout& layout);

/// Gives each polygon a layer in which no other lies over or under it. Twins are kept together where they can be.
void assign_layers(AuthoredPolygons& mesh, std::span<const std::uint32_t> twins, const Layout& layout);

Result<Array<Layer>> make_layers(const AuthoredPolygons& mesh);

}  // namespace byway::detail
