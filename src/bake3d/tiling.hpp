// Which tiles a level has, and which triangles each of them needs.
#pragma once

#include "bake3d/soup.hpp"
#include "core/groups.hpp"

namespace byway::detail {

/// A square of 64 km with the default settings.
inline constexpr std::size_t most_tiles = std::size_t{1} << 22;

struct Tiling {
    /// The tiles that a floor touches.
    Array<TileKey> keys;
    /// For each of them, the triangles that come within its apron, in their order in the soup.
    Lists<std::uint32_t> triangles;
};

Result<Tiling> make_tiling(const Soup& soup, const Body& body);

}  // namespace byway::detail
