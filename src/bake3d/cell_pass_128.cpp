// The cell pass for any processor.
#define BYWAY_LANE_BITS 128
#include "bake3d/cell_masks.hpp"

namespace byway::detail {

std::shared_ptr<CellPass> make_cell_pass_128(const BakeBody& body, const TileFaces& tile, Nodes& nodes) {
    return share<bits128::CellMasks>(body, tile, nodes);
}

}  // namespace byway::detail
