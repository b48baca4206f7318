// The close look at one cell: which of its bits each floor can be stood on. `cell_masks.hpp` does it, once for each
// width of vector.
#pragma once

#include "bake3d/block_faces.hpp"
#include "bake3d/nodes.hpp"

namespace byway::detail {

class CellPass {
  public:
    CellPass() = default;
    CellPass(const CellPass&) = delete;
    CellPass& operator=(const CellPass&) = delete;
    virtual ~CellPass() = default;

    /// Adds the cell's pieces to the nodes.
    virtual void run(Point block, int cell, std::span<const Level> levels, std::span<const CellBlocker> blockers) = 0;
};

/// All give the same bits. One that is wider than `widest_vector_bits()` must not be made.
std::shared_ptr<CellPass> make_cell_pass_128(const BakeBody& body, const TileFaces& tile, Nodes& nodes);
std::shared_ptr<CellPass> make_cell_pass_256(const BakeBody& body, const TileFaces& tile, Nodes& nodes);
std::shared_ptr<CellPass> make_cell_pass_512(const BakeBody& body, const TileFaces& tile, Nodes& nodes);

}  // namespace byway::detail
