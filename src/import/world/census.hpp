// Decides which islands a world keeps, as `prune` would, while it sees only a few groups at a time.
#pragma once

#include "core/groups.hpp"
#include "import/world/shard_file.hpp"

namespace byway::detail {

/// For one size. It holds a few numbers for each region of each tile, and no polygons.
class Census {
  public:
    Census(const MeshHeader& header, std::size_t size) : size_(size), layout_(header.layout_for(header.sizes[size])) {}

    /// `tiles` are those of a group, and of the groups to its east and north.
    void count(Point group, std::span<const TileSource> tiles, const Jobs& jobs);
    /// After all groups have been counted. A seed that is on no ground raises a Problem.
    void judge(const ShardSetData& shards, const Jobs& jobs);
    [[nodiscard]] TileSource pruned(const TileSource& source) const;

  private:
    [[nodiscard]] TileTable join_those_in(const Box& box, std::span<const TileSource> tiles, const Jobs& jobs) const;
    std::uint32_t first_region_of(const Tile& tile);
    /// `none` if there is no ground near it.
    std::uint32_t region_at(Vec3 seed, const ShardSetData& shards, const Jobs& jobs);

    std::size_t size_;
    Layout layout_;
    IndexMap first_regions_;
    Array<double> region_sizes_;
    Array<std::pair<std::uint32_t, std::uint32_t>> joins_;
    Array<bool> is_kept_;
};

}  // namespace byway::detail
