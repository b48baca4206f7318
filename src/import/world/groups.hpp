// The squares of tiles in which a world is baked and kept. Each call that fails raises a Problem.
#pragma once

#include "import/world/recipe.hpp"
#include "import/world/survey.hpp"

namespace byway::detail {

/// A side. Smaller groups would waste less after a change, but read each model more often.
inline constexpr std::int32_t tiles_per_group = 4;

Box tiles_of_group(Point group);
Box groups_over(const Box& tiles);

struct Group {
    Point key;
    /// Of all that its tiles depend on.
    std::uint64_t hash = 0;
    /// A guess at how long it takes.
    std::uint64_t weight = 0;
    /// Those that can matter to it, in their order.
    std::vector<std::uint32_t> parts = {};
};

/// It is the same on every machine, so that shards need not agree on anything.
struct WorldPlan {
    WorldPlan(const WorldData& world, const BakeSettings& settings);

    [[nodiscard]] std::span<const Group> groups_of(Shard shard) const;

    Recipe recipe;
    /// Along a Z-order curve, so that any run of them is compact.
    std::vector<Group> groups;
    /// Of the recipe and all groups.
    std::uint64_t hash = 0;
};

/// A group's surfaces, and the whole sheets of each size, as the cache and the shards hold them.
std::string write_group(Point key, std::span<const GroundChange> ground, const MeshHeader& header);
Point key_of_group(std::string_view bytes);
/// Appends its tiles, by size.
void read_group(std::string_view bytes, const MeshHeader& header, Array<GroundChange>& ground);

}  // namespace byway::detail
