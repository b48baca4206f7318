// The shapes that rules pick from a tile map, and the scene and the grid that are made of them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "byway/import.hpp"
#include "import/tile_rules.hpp"

namespace byway::detail {

/// Where some shapes came from, and what they do.
struct ShapeSource {
    std::string layer;
    /// The type or the IntGrid value, if they have one.
    std::string type;
    TileRole role = TileRole::floor;
    /// For `costly`.
    std::string area = {};
    double cost = 1;
    /// Where costs overlap, the highest rank wins.
    std::uint32_t rank = 0;
};

/// In the map's pixels, with y down.
struct MapShape {
    enum class Form : std::uint8_t {
        box,  ///< Whole cells. It is slanted on an isometric map, and a row of hexagons on a hexagonal one.
        polygon,
        polyline,
    };

    Form form = Form::polygon;
    std::uint32_t source = 0;
    std::vector<Vec2> points = {};
    /// Of a box.
    std::uint32_t lattice = 0;
    CellRect cells = {};
};

struct MapShapes {
    std::vector<TileLattice> lattices;
    /// The one whose cells a grid has.
    TileLattice grid_lattice;
    std::vector<ShapeSource> sources;
    /// In the order of their sources' ranks.
    std::vector<MapShape> shapes;
    /// The boxes that the map itself covers. They have no source.
    std::vector<MapShape> extent;
    /// If so, the ground is the floors and the costly shapes. Otherwise it is the extent.
    bool has_floors = false;
};

MapShapes pick_shapes(const TileModel& model, std::span<const Verdict> verdicts, std::span<const TileRule> rules);

/// The name of the area that a costly rule paints.
std::string_view area_name(const TileRule& rule);

/// `place` moves all the shapes, and may give them a layer.
void add_to_scene(const MapShapes& map, const ShapeDef& place, Scene& scene);
Grid make_grid(const MapShapes& map, double scale);

}  // namespace byway::detail
