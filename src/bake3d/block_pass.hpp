// Finds the nodes of a tile, looking no closer than it must.
//
// Floors whose heights overlap form a level. Where a level has no open edge and nothing over it, it is simply ground.
// That is tried for the cells of a whole block at once, then for each remaining cell with its own heights, and only
// what is still unsure goes to the masks of the cell pass.
#pragma once

#include "bake3d/bevels.hpp"
#include "bake3d/cell_pass.hpp"

namespace byway::detail {

class BlockPass {
  public:
    BlockPass(const BakeBody& body, TileFaces& tile, Nodes& nodes)
        : body_(body), tile_(tile), nodes_(nodes), cell_pass_(body, tile, nodes) {}

    /// Replaces the nodes, but does not link them.
    void run();

  private:
    /// One of `floors_`, with its heights over the block or the cell.
    struct Sorted {
        Range heights;
        std::uint32_t floor = 0;
    };

    struct Level {
        std::span<const Sorted> floors;
        Range heights;
        Cells cells = 0;
        Cells open = 0;
        Cells close = 0;
        Area area = 0;
        bool has_one_area = true;
    };

    /// One of the tile's faces that may be in the way. It is made ready only if it comes near a level.
    struct Candidate {
        std::uint32_t face = 0;
        /// Of the floors that it may block.
        Range heights;
        std::uint32_t blocker = none;
    };

    void run_block(std::uint32_t index);
    void add_floor(std::uint32_t index);
    void find_levels(Cells among);
    [[nodiscard]] bool is_one_sheet(const Level& level) const;
    [[nodiscard]] std::pair<Cells, Cells> exposed_and_unsure(std::size_t index) const;
    Cells blocked_cells(const Level& level);
    void add_slabs(const Level& level, Cells cells, Cells active);
    void add_whole_cells(const Level& level, Cells cells, bool is_slab);
    void run_cells(Cells unsure, Nodes::Block& block);
    void run_cell(int cell);

    const BakeBody& body_;
    TileFaces& tile_;
    Nodes& nodes_;
    BevelFinder bevels_;
    CellPass cell_pass_;

    Point block_;
    Array<BlockFloor> floors_;
    Array<Candidate> candidates_;
    Array<BlockBlocker> blockers_;
    Array<Sorted> sorted_;
    Array<Level> levels_;
    Lists<std::uint32_t> floors_by_cell_;
    Lists<std::uint32_t> blockers_by_cell_;
    Array<CellFloor> cell_floors_;
    Array<CellBlocker> cell_blockers_;
};

}  // namespace byway::detail
