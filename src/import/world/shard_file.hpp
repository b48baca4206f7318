// The file of a shard, and a whole set of them. Each call that fails raises a Problem, which names the file.
#pragma once

#include "geometry/square_set.hpp"
#include "import/world/groups.hpp"

namespace byway::detail {

inline constexpr std::string_view shard_magic = "BYWAYSHD";

/// A record for each of the shard's groups must follow.
void start_shard_file(DraftFile& file, const WorldPlan& plan, Shard shard);

struct ShardSetData {
    /// Where a group's record is.
    struct Place {
        std::size_t file = 0;
        std::uint64_t offset = 0;
    };

    /// Reads every record once, to check it.
    explicit ShardSetData(std::span<const std::filesystem::path> shards);

    /// Appends the tiles of a group, by size. A key that names none adds nothing.
    void read(Point group, Array<GroundChange>& ground) const;

    std::vector<std::filesystem::path> files;
    Recipe recipe;
    SquareSet groups;
    /// In the order of `groups`.
    std::vector<Place> places;
    std::vector<std::string> warnings;
};

}  // namespace byway::detail
