// Which open cells are joined, kept up as the grid changes.
//
// Each block's cells fall into pieces that are joined within it, and pieces have edges to those in other blocks. An
// edit makes only its own blocks' pieces again. Opening merges labels. Closing sends a front out over the pieces from
// each side of the cut, until they meet or all but one run out, so it costs as much as the way round, in blocks.
#pragma once

#include <span>

#include "core/groups.hpp"
#include "grid/cells.hpp"

namespace byway::detail::grid {

/// Names of islands, which can be merged. One is used again once nothing refers to it.
class Labels {
  public:
    /// Nothing holds it yet.
    std::uint32_t make();
    void hold(std::uint32_t label) { ++entries_[label].holders; }
    void drop(std::uint32_t label);
    void merge(std::uint32_t a, std::uint32_t b);

    /// Paths are not compressed, so that threads may share this. Merging by rank keeps them short.
    [[nodiscard]] std::uint32_t root(std::uint32_t label) const {
        while (entries_[label].parent != none) {
            label = entries_[label].parent;
        }
        return label;
    }
    [[nodiscard]] std::uint32_t root_count() const { return root_count_; }
    /// Above every label.
    [[nodiscard]] std::uint32_t limit() const { return count_of(entries_); }
    [[nodiscard]] std::size_t bytes() const { return bytes_held(entries_) + bytes_held(unused_); }

  private:
    struct Entry {
        std::uint32_t parent = none;
        /// Pieces, and labels that were merged into it.
        std::uint32_t holders = 0;
        std::uint32_t rank = 0;
    };

    Array<Entry> entries_;
    Array<std::uint32_t> unused_;
    std::uint32_t root_count_ = 0;
};

class Islands {
  public:
    Islands() = default;
    explicit Islands(const Cells& cells);

    /// Of an open cell. The number depends on past edits, so it may only be compared.
    [[nodiscard]] std::uint32_t of(Local at) const { return labels_.root(piece(piece_at(at)).label); }
    /// Whether any cell in the same block as this one is in one of these islands.
    [[nodiscard]] bool block_has(Local at, std::span<const std::uint32_t> islands) const;
    [[nodiscard]] const Labels& labels() const { return labels_; }
    [[nodiscard]] std::size_t bytes() const;

    // These make an edit, and keep up with it. The first returns whether anything changed.
    bool set_open(Cells& cells, Box box, bool is_open);
    void set_wall(Cells& cells, Local at, Way side, bool is_there);

  private:
    /// A block's number, and then 8 bits for a piece of it.
    using PieceId = std::uint32_t;

    struct Piece {
        std::uint32_t label = none;
        /// The front that has reached it, while a cut is being tested.
        std::uint32_t front = none;
    };
    struct Edge {
        PieceId from = 0;
        PieceId to = 0;

        friend bool operator==(const Edge&, const Edge&) = default;
    };
    struct Block {
        Array<Piece> pieces;
        Array<Edge> edges;
    };

    [[nodiscard]] PieceId piece_at(Local at) const {
        const std::uint32_t block = blocks_.of(at);
        return block << 8 | pieces_[block * Blocks::cells + Blocks::inner(at)];
    }
    [[nodiscard]] const Piece& piece(PieceId id) const { return contents_[id >> 8].pieces[id & 255]; }
    Piece& piece(PieceId id) { return contents_[id >> 8].pieces[id & 255]; }

    bool flip_within_piece(Cells& cells, Local at);
    void list_blocks(Box box);
    /// Takes `dirty_` and `cut_sides_`.
    void update(const Cells& cells, bool has_closed);
    void remove_edges(std::uint32_t block);
    void find_pieces(const Cells& cells, std::uint32_t block, bool keeps_labels);
    void find_edges(const Cells& cells, std::uint32_t block);
    void add_edge(Edge edge);
    void test_cuts(const Cells& cells);
    void test_cut(std::span<const std::uint64_t> starts);

    Blocks blocks_;
    /// For each open cell, block by block.
    Array<std::uint8_t> pieces_;
    Array<Block> contents_;
    Labels labels_;

    // Scratch for edits.
    Array<std::uint32_t> dirty_;
    Array<Local> cut_sides_;
    Array<Piece> old_pieces_;
    Array<std::uint64_t> starts_;
    Array<PieceId> reached_;
    Array<std::uint32_t> waiting_;
    Array<std::uint32_t> new_labels_;
    UnionFind groups_;
};

}  // namespace byway::detail::grid
