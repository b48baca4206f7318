// How much of a scene one bake takes on.
#pragma once

#include "core/error.hpp"

namespace byway::detail {

/// A square of 64 km with the default settings.
inline constexpr std::size_t most_tiles = std::size_t{1} << 22;
/// Of shapes listed by tile. It keeps the lists' indices within 32 bits.
inline constexpr std::size_t most_tile_entries = std::size_t{1} << 30;

inline Error too_many_tiles(double tile_width) {
    return failure(ErrorCode::too_large, "the level's floors cover more than ", most_tiles, " tiles, each ", tile_width,
                   " wide; check its scale, or use a larger tile or a bake volume");
}

}  // namespace byway::detail
