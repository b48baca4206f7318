// The cell pass for AVX2.
#include "core/simd.hpp"

#ifdef BYWAY_WIDE_VECTORS

#define BYWAY_LANE_BITS 256
#include "bake3d/cell_masks.hpp"

namespace byway::detail {

std::shared_ptr<CellPass> make_cell_pass_256(const BakeBody& body, const TileFaces& tile, Nodes& nodes) {
    return share<bits256::CellMasks>(body, tile, nodes);
}

}  // namespace byway::detail

#endif
