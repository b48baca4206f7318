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
    double length = 0;
    double cost = 0;
    double start_moved = 0;
    double goal_moved = 0;
    std::uint64_t expansions = 0;
};

struct PathData : PathFacts {
    /// In the caller's axes.
    Array<Vec3> corners;
    Array<std::uint32_t> link_landings;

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
