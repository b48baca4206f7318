// Where a thin body can stand in a tile, as small connected pieces of ground.
#pragma once

#include <bit>

#include "bake3d/cell_bits.hpp"
#include "bake3d/faces.hpp"
#include "mesh/ground.hpp"

namespace byway::detail {

/// A cell's place in its block.
inline Point cell_at(int index) { return {index & 7, index >> 3}; }
inline int index_of_cell(Point cell) { return (cell.y & 7) << 3 | (cell.x & 7); }

/// The cells of the same block that are next to these.
inline Cells cells_beside(Cells cells) {
    return (cells << 1 & ~west_column) | (cells & ~west_column) >> 1 | cells << 8 | cells >> 8;
}

template <typename Visit>
void for_each_cell(Cells cells, Visit visit) {
    for (; cells != 0; cells &= cells - 1) {
        visit(std::countr_zero(cells));
    }
}

/// A floor that a node stands on, and the cells in which it does.
struct Footing {
    std::uint32_t face = 0;
    Cells cells = 0;
};

/// Either a slab, which is whole cells of one block, or a piece of one cell.
struct Node {
    Point block;
    Cells cells = 0;
    Range heights;
    /// In `Nodes::masks`. Mask 0 is a whole cell.
    std::uint32_t mask = 0;
    std::uint32_t first_footing = 0;
    std::uint32_t footing_count = 0;
    std::array<std::uint16_t, 4> sides = {0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    Area area = 0;
    bool is_slab = false;
    /// Whether it is linked to another node in its own cell.
    bool has_sibling = false;

    /// The index in its block of its first cell.
    [[nodiscard]] int cell() const { return std::countr_zero(cells); }
    /// `bit` is from the tile's corner.
    [[nodiscard]] bool is_in_cell_of(Point bit) const {
        return (cells >> index_of_cell({bit.x >> 4, bit.y >> 4}) & 1) != 0 && block == Point{bit.x >> 7, bit.y >> 7};
    }
};

struct NodeMask {
    CellBits bits;
    /// All that the node's floors lie over, stood on or not.
    CellBits shade;
};

/// Nodes lie in the order of their blocks: first the slabs, and then the pieces in the order of their cells.
struct Nodes {
    struct Block {
        std::uint32_t first_slab = 0;
        std::uint32_t first_piece = 0;
        std::uint32_t end = 0;
        /// In `cell_starts`, if there are pieces.
        std::uint32_t table = none;
        /// Those that may have pieces.
        Cells piece_cells = 0;
    };

    Array<Node> all;
    Array<NodeMask> masks;
    Array<Footing> footings;
    Array<Block> blocks;
    /// The first piece of each cell, and an end.
    Array<std::array<std::uint32_t, 65>> cell_starts;
    /// The nodes that can be walked to from each.
    Lists<std::uint32_t> links;

    /// Adds a node that stands on the footings which have been added since the last one.
    void add(Node node) {
        node.first_footing = all.empty() ? 0 : all.back().first_footing + all.back().footing_count;
        node.footing_count = count_of(footings) - node.first_footing;
        all.push_back(node);
    }

    [[nodiscard]] std::span<const Footing> footings_of(const Node& node) const {
        return {footings.data() + node.first_footing, node.footing_count};
    }
    /// The first of the pieces in a cell, and their end.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> pieces_in(const Block& block, int cell) const {
        if (block.table == none) {
            return {0, 0};
        }
        return {cell_starts[block.table][cell], cell_starts[block.table][cell + 1]};
    }
    [[nodiscard]] bool holds(const Node& node, Point bit) const {
        return node.is_in_cell_of(bit) && masks[node.mask].bits.has(bit);
    }
    /// The height of a node's ground at a point in the window of one of its cells.
    [[nodiscard]] double height_at(const Node& node, int cell, Vec2 point, const Array<Face>& faces) const;
    /// Holds the heights there of the planes of all its floors in that cell.
    [[nodiscard]] Range planes_at(const Node& node, int cell, Vec2 point, const Array<Face>& faces) const;
};

}  // namespace byway::detail
