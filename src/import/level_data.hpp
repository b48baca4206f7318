// What a Level holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "byway/import.hpp"
#include "import/run_plan.hpp"
#include "import/side_level.hpp"
#include "import/tile_shapes.hpp"

namespace byway::detail {

struct LevelLink {
    std::string name;
    LinkDef def;
};

/// What a PolygonMesh refers to.
struct LevelPolygons {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> corner_counts;
    std::vector<std::uint8_t> walls;
};

/// The cells of a .map, row by row: 0 for open.
struct LevelCells {
    CellRect region;
    std::vector<std::uint8_t> solid;
};

struct OwnedView {
    std::string title;
    std::string note;
    std::optional<LevelPlace> from;
    std::optional<LevelPlace> to;
};

/// The body of a 2D level is a point, unless it is given a radius.
inline constexpr BakeSettings flat_settings = {.radius = 0};

struct LevelData {
    Scene scene;
    /// Without its further sizes.
    BakeSettings settings = {};
    std::vector<BodySize> sizes = {};
    int threads = 0;
    std::optional<LevelPolygons> polygons = std::nullopt;
    /// A grid is made of one of these two, when it is asked for.
    std::optional<LevelCells> cells = std::nullopt;
    std::optional<MapShapes> map_shapes = std::nullopt;
    /// That of a scene file with a `grid`.
    std::optional<Grid> grid = std::nullopt;
    bool is_tile_map = false;
    /// What it is meant as, unless it is a side view.
    MapKind kind = MapKind::mesh;
    bool y_down = false;
    OwnedView view = {};
    std::optional<SideLevel> side = std::nullopt;
    double scale = 1;
    std::vector<OwnedTileEntry> tile_entries = {};
    std::vector<std::string> level_names = {};
    std::optional<Graph> graph = std::nullopt;
    std::vector<LevelObstacle> obstacles = {};
    std::vector<LevelLink> links = {};
    RunPlan run = {};
    std::string file_name = {};
    std::vector<std::string> warnings = {};
    /// These are about the last bake alone.
    std::vector<std::string> bake_warnings = {};
};

/// Such as "links[2] ('ferry')".
std::string place_of(std::string_view list, std::size_t index, std::string_view name);

/// A problem if the space that was asked for does not suit the file.
void check_space(bool is_flat, std::optional<Space> wanted);

/// A problem if there are rules or levels, for a file that has no tile map.
void check_no_tile_options(const ImportOptions& options);

}  // namespace byway::detail
