// Bakes that go by shards or through a cache, and their merging.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "byway/world.hpp"
#include "maps/map.hpp"

namespace byway::cli {

struct WorldFlags {
    std::optional<Shard> shard;
    std::optional<std::filesystem::path> cache;
};

struct MergeRequest {
    std::vector<std::filesystem::path> shards;
    std::filesystem::path output;
    bool tiles = false;
    bool json = false;
    int threads = 0;
};

/// Throws a BadValue.
[[nodiscard]] Shard read_shard(std::string_view text);

/// Each writes its output, and prints its report.
void bake_world(const BakeRequest& request, const WorldFlags& flags, const GivenFlags& given);
void merge_shards(const MergeRequest& request);

}  // namespace byway::cli
