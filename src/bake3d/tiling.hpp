// Which tiles a level has, and which triangles each of them needs.
#pragma once

#include "bake3d/soup.hpp"
#include "core/groups.hpp"
#include "geometry/square_set.hpp"

namespace byway::detail {

struct Tiling {
    /// The wanted tiles that a floor touches.
    Array<TileKey> keys;
    /// For each of them, the triangles that come within its apron, in their order in the soup.
    Lists<std::uint32_t> triangles;
};

Result<Tiling> make_tiling(const Soup& soup, const BakeBody& body, const SquareSet& wanted);

}  // namespace byway::detail
