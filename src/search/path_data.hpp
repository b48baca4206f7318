// What a Path holds, for the searches that fill it.
#pragma once

#include "byway/path.hpp"
#include "core/memory.hpp"

namespace byway::detail {

/// All of a path but its lists.
struct PathFacts {
    PathStatus status = PathStatus::invalid;
    PathReason reason = PathReason::not_searched;
    bool is_shortest = false;
    /// That of the map, for whoever follows the path.
    Space space = Space::y_up;
    double length = 0;
    double cost = 0;
    double start_moved = 0;
    double goal_moved = 0;
    std::uint64_t expansions = 0;
    /// What the map needs to tell whether the path is stale.
    int size = 0;
    std::uint64_t map_stamp = 0;
    std::uint64_t costs_stamp = 0;
};

struct PathData : PathFacts {
    /// In the caller's axes.
    Array<Vec3> corners;
    Array<Cell> cells;
    Array<PointId> point_ids;
    Array<Leg> legs;
    Array<PathLink> links;
    /// The map's stamp for each of those, and the key and the stamp of each part of it that the path crosses.
    Array<std::uint64_t> link_stamps;
    Array<std::pair<std::uint64_t, std::uint64_t>> part_stamps;

    /// Null for a path that has never been filled.
    static const PathData* of(const Path& path) { return path.data_; }
    static PathData* of(Path& path) { return path.data_; }

    /// Empties a path, which keeps its memory, and opens it for filling.
    static PathData& reset(Path& path);

    PathStatus fail(PathReason why) {
        reason = why;
        return status = PathStatus::invalid;
    }

    /// Sets `length` from the corners.
    void measure();
};

}  // namespace byway::detail
