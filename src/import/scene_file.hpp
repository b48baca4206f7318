// Byway's own JSON scene file.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "import/files.hpp"
#include "import/json.hpp"
#include "import/level_data.hpp"

namespace byway::detail {

LevelData read_scene_file(const Files& files, const std::filesystem::path& file, const ImportOptions& options);

/// What the shapes of a scene file depend on.
struct SceneContext {
    const Files& files;
    std::filesystem::path file;
    double scale = 1;
    /// Whether the up axis was given, by the caller or by the file.
    bool keep_axes = false;
    /// By area number.
    std::vector<std::string_view> area_names = {};
    /// Of all its tile maps so far.
    std::uint64_t map_corners = 0;
    /// The caller's, for their rules and levels.
    ImportOptions options = {};
    bool has_tile_map = false;
    /// Whether `geometry` has just one entry.
    bool has_one_shape = false;
};

/// Each adds the entries of one of the file's lists to the level.
void add_geometry(std::span<const Json> entries, SceneContext& context, LevelData& level);
void add_obstacles(std::span<const Json> entries, const SceneContext& context, LevelData& level);
void add_links(std::span<const Json> entries, const SceneContext& context, LevelData& level);
/// The agents, the script and the clock. The level must have its obstacles.
void add_run(const Json& root, const SceneContext& context, LevelData& level);

/// An entry of `geometry`. The areas of its rules are added to the context.
MapShapes read_scene_tile_map(const Json& entry, SceneContext& context, LevelData& level);
void add_tile_map(const Json& entry, const ShapeDef& place, SceneContext& context, LevelData& level);

/// The level must have its geometry.
void add_grid(const Json& block, LevelData& level);
/// The level's kind, `y_down` and `view`. It must have its maps.
void add_view(const Json& root, LevelData& level);

Graph read_graph(const Json& block, double scale, Space space);
LevelObstacle read_obstacle(const Json& entry, const SceneContext& context, Space space);

}  // namespace byway::detail
