// The limits that keep a small, damaged file from asking for all memory. docs/import.md lists them.
#pragma once

#include <cstdint>
#include <string_view>

#include "import/problem.hpp"

namespace byway::detail {

struct Limit {
    std::uint64_t most;
    std::string_view things;

    void check(std::uint64_t count) const {
        if (count > most) {
            fail(ErrorCode::too_large, "there are more than ", most, " ", things, ", which is the limit");
        }
    }
};

namespace limits {
inline constexpr Limit file_bytes = {4'000'000'000, "bytes"};
inline constexpr Limit decoded_bytes = {8'000'000'000, "bytes of decoded data"};
inline constexpr Limit triangles = {100'000'000, "triangles after instancing"};
inline constexpr Limit vertices = {300'000'000, "vertices after instancing"};
inline constexpr Limit instances = {4'000'000, "mesh instances"};
inline constexpr Limit layer_entries = {100'000'000, "entries in layers"};
inline constexpr Limit unstored_elements = {16'000'000, "elements in an accessor that has no buffer view"};
inline constexpr Limit concave_corners = {20'000, "corners in a concave face"};
inline constexpr Limit fbx_nodes = {4'000'000, "nodes after instancing"};
inline constexpr Limit node_depth = {1000, "levels of nested nodes"};
inline constexpr Limit agents = {1'000'000, "agents"};
inline constexpr Limit patrol_points = {10'000'000, "points in the orders of agents, with blocks written out"};
inline constexpr Limit script_entries = {1'000'000, "entries"};
inline constexpr Limit steps = {100'000'000, "steps (seconds times rate)"};
inline constexpr Limit nesting = {200, "levels of nesting"};
inline constexpr Limit map_tiles = {268'435'456, "tiles in all layers"};
inline constexpr Limit map_cells = {268'435'456, "cells"};
inline constexpr Limit map_side = {1'048'576, "cells along a side"};
inline constexpr Limit map_corners = {40'000'000, "corners of shapes"};
inline constexpr Limit map_levels = {20'000, "levels"};
inline constexpr Limit label_bytes = {256'000'000, "bytes of names and properties of different tiles and objects"};
inline constexpr Limit group_depth = {64, "levels of nested groups"};
inline constexpr Limit linked_files = {8, "tilesets and templates that name each other in turn"};
inline constexpr Limit map_files = {10'000, "files of tilesets and templates"};
inline constexpr Limit grid_crossings = {100'000'000, "crossings of outlines with rows and columns"};
inline constexpr Limit grid_coverage = {4'000'000'000, "cells under shapes, counted for each shape"};
}  // namespace limits

}  // namespace byway::detail
