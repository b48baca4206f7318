// Finds the nodes of a tile, looking no closer than it must.
//
// Floors whose heights overlap form a level. Where a level has no open edge and nothing over it, it is simply ground.
// That is tried for the cells of a whole block at once, then for each remaining cell with its own heights, and only
// what is still unsure goes to the masks of the cell pass.
#pragma once

#include "bake3d/bevels.hpp"
#include "bake3d/cell_pass.hpp"

namespace byway::detail {

/// Which of a block's items are in each of its cells: a bit for each item and cell.
class CellIndex {
  public:
    void reset(std::size_t item_count) {
        words_ = (item_count + 63) / 64;
        bits_.assign(64 * words_, 0);
    }
    void add(std::size_t item, Cells cells) {
        std::uint64_t* const words = &bits_[item / 64 * 64];
        for_each_cell(cells, [&](int cell) { words[cell] |= std::uint64_t{1} << item % 64; });
    }
    /// Calls `visit(item)`, in order.
    template <typename Visit>
    void for_each_in(int cell, Visit visit) const {
        for (std::size_t word = 0; word < words_; ++word) {
            for_each_cell(bits_[64 * word + cell], [&](int bit) { visit(64 * word + bit); });
        }
    }

  private:
    std::size_t words_ = 0;
    Array<std::uint64_t> bits_;
};

class BlockPass {
  public:
    BlockPass(const BakeBody& body, TileFaces& tile, Nodes& nodes);

    /// Replaces the nodes, but does not link them.
    void run();

  private:
    /// One of the tile's faces that may be in the way. It is made ready only if it comes near a level.
    struct Candidate {
        std::uint32_t face = 0;
        /// Of the floors that it may block.
        Range heights;
        std::uint32_t blocker = none;
    };

    void run_block(std::uint32_t index);
    void gather_faces(std::uint32_t block);
    void add_floor(const Face& face);
    void find_levels(std::span<PlacedFloor> floors, Cells among);
    static void narrow_close_cells(Level& level);
    [[nodiscard]] bool is_one_sheet(const Level& level) const;
    [[nodiscard]] std::pair<Cells, Cells> exposed_and_unsure(const Level& level) const;
    Cells blocked_cells(const Level& level, Cells among);
    void add_slabs(const Level& level, Cells cells, Cells active);
    void add_whole_cells(const Level& level, Cells cells, bool is_slab);
    void run_cells(Cells unsure, Nodes::Block& block);
    void run_cell(int cell);

    const BakeBody& body_;
    TileFaces& tile_;
    Nodes& nodes_;
    BevelFinder bevels_{body_};
    std::shared_ptr<CellPass> cell_pass_;

    Point block_;
    Array<BlockFloor> floors_;
    Array<Candidate> candidates_;
    Array<BlockBlocker> blockers_;
    /// In the order of their heights over the block.
    Array<PlacedFloor> in_block_;
    CellIndex floors_by_cell_;
    CellIndex blockers_by_cell_;
    /// These have room for all of the block's, so that the loops over cells need not ask.
    Array<PlacedFloor> in_cell_;
    Array<CellBlocker> cell_blockers_;
    Array<Level> room_for_levels_;
    /// Of the block or of a cell.
    std::span<Level> levels_;
};

}  // namespace byway::detail
