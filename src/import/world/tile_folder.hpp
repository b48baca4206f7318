// A world as a folder with a file for each tile.
#pragma once

#include "import/world/shard_file.hpp"

namespace byway::detail {

/// Returns how many tiles there are. A failure raises a Problem, and leaves the folder as it was.
std::uint64_t write_tile_folder(const ShardSetData& shards, const std::filesystem::path& folder,
                                const BakeOptions& options);

}  // namespace byway::detail
