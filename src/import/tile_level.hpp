// From the file of a Tiled or LDtk map to its shapes, and to a level.
#pragma once

#include <filesystem>
#include <string_view>

#include "import/files.hpp"
#include "import/level_data.hpp"

namespace byway::detail {

bool is_tile_map_extension(std::string_view extension);
/// Tells one from a scene file.
bool is_tile_map(const Json& root);

/// The level gets its warnings and its entries.
MapShapes read_tile_map(const Files& files, const std::filesystem::path& file, const ImportOptions& options,
                        LevelData& level);
LevelData read_tile_level(const Files& files, const std::filesystem::path& file, const ImportOptions& options);

}  // namespace byway::detail
