// The cell pass for AVX-512.
#include "core/simd.hpp"

#ifdef BYWAY_WIDE_VECTORS

#define BYWAY_LANE_BITS 512
#include "bake3d/cell_masks.hpp"

namespace byway::detail {

std::shared_ptr<CellPass> make_cell_pass_512(const BakeBody& body, const TileFaces& tile, Nodes& nodes) {
    return share<bits512::CellMasks>(body, tile, nodes);
}

}  // namespace byway::detail

#endif
