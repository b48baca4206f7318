// What a MovementRange and a FlowField hold.
#pragma once

#include "grid/walker.hpp"

namespace byway::detail {

/// What both need to turn cells into a Path.
struct FieldFacts {
    grid::Layout layout = {};
    int unit_size = 1;
    std::uint64_t stamp = 0;
};

struct RangeData : FieldFacts {
    Array<ReachedCell> cells;
    /// For each of those, the one before it on the way, or `none`.
    Array<std::uint32_t> parents;
    IndexMap by_index;

    /// Empties a range, which keeps its memory, and opens it for filling.
    static RangeData& reset(MovementRange& range);
};

struct FlowData : FieldFacts {
    /// By cell. Infinity where there is no way.
    Array<double> costs;
    Array<grid::Way> ways;

    static FlowData& reset(FlowField& field);
};

}  // namespace byway::detail
