// Which open cells are joined, kept up as the grid changes.
//
// Each block's cells fall into pieces that are joined within it, and pieces have edges to those in other blocks. Four
// blocks by four make a block of the next level, whose pieces are made of theirs, and so on up to a single block. A
// piece with no edges is an island. An edit makes its own block's pieces again, and goes up a level only if that
// changes them, so it costs at most a block or so for each level, whether or not it cuts an island in two.
#pragma once

#include <compare>
#include <span>

#include "core/groups.hpp"
#include "grid/cells.hpp"

namespace byway::detail::grid {

/// Names an island until the next edit.
using Island = std::uint64_t;

class Islands {
  public:
    Islands() = default;
    explicit Islands(const Cells& cells);

    /// Of an open cell.
    [[nodiscard]] Island of(Local at) const { return island_of(piece_at(at)); }
    /// Whether any cell in the same block as this one is in one of these islands.
    [[nodiscard]] bool block_has(Local at, std::span<const Island> islands) const;
    [[nodiscard]] std::uint64_t count() const;
    [[nodiscard]] std::size_t bytes() const;

    // These make an edit, and keep up with it. The first returns whether anything changed.
    bool set_open(Cells& cells, Box box, bool is_open);
    void set_wall(Cells& cells, Local at, Way side, bool is_there);

  private:
    struct Piece {
        std::uint32_t block = 0;
        std::uint32_t number = 0;

        friend auto operator<=>(const Piece&, const Piece&) = default;
    };
    struct Edge {
        /// A piece of the block that holds the edge.
        std::uint32_t from = 0;
        Piece to = {};

        friend auto operator<=>(const Edge&, const Edge&) = default;
    };
    struct Block {
        /// For each piece, the one that it is part of on the next level, or `none` if it has no edges.
        Array<std::uint32_t> parents;
        /// In order.
        Array<Edge> edges;
    };
    struct Level {
        std::uint32_t across = 0;
        std::uint32_t down = 0;
        Array<Block> blocks;
    };

    [[nodiscard]] Piece piece_at(Local at) const {
        const std::uint32_t block = blocks_.of(at);
        return {block, pieces_[block * Blocks::cells + Blocks::inner(at)]};
    }
    [[nodiscard]] Island island_of(Piece piece) const;
    [[nodiscard]] std::uint32_t block_above(std::size_t level, std::uint32_t block) const;
    /// Gives `visit` each block of the level below, and its place among the sixteen.
    template <typename Visit>
    void for_each_below(std::size_t level, std::uint32_t block, Visit visit) const;

    bool flip_within_piece(Cells& cells, Local at);
    void list_blocks(Box box);
    /// For the blocks in `dirty_`.
    void update(const Cells& cells);
    /// These two return how many pieces there are.
    std::uint32_t join_cells(const Cells& cells, std::uint32_t block);
    std::uint32_t join_pieces(std::size_t level, std::uint32_t block);
    /// Returns whether they have changed, and then leaves both the new and the old in `edges_`.
    bool find_edges(const Cells& cells, std::size_t level, std::uint32_t block);
    void list_cell_edges(const Cells& cells, std::uint32_t block);
    void list_piece_edges(std::size_t level, std::uint32_t block);

    Blocks blocks_;
    /// For each open cell, block by block.
    Array<std::uint8_t> pieces_;
    Array<Level> levels_;

    // Scratch for edits.
    Array<std::uint32_t> dirty_;
    Array<std::uint32_t> changed_;
    Array<std::uint32_t> beside_;
    Array<std::uint32_t> numbers_;
    Array<Edge> edges_;
    UnionFind groups_;
};

}  // namespace byway::detail::grid
