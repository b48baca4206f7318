#include "bake3d/links.hpp"

namespace byway::detail {
namespace {

/// A cell's lowest corner, in bits from the tile's.
Point corner_of(Point block, int cell) {
    return {block.x * bits_per_block + cell_at(cell).x * bits_per_cell,
            block.y * bits_per_block + cell_at(cell).y * bits_per_cell};
}

/// The bit that is `along` one side of a cell.
Point on_side(int side, int along) {
    const int across = side == east || side == north ? bits_per_cell - 1 : 0;
    return side == east || side == west ? Point{across, along} : Point{along, across};
}

}  // namespace

void list_both_ways(std::size_t node_count, const Array<Linker::NodePair>& pairs, Lists<std::uint32_t>& lists) {
    lists.build(node_count, [&](auto add) {
        for (const auto& [a, b] : pairs) {
            add(a, b);
            add(b, a);
        }
    });
}

void Linker::run() {
    links_.clear();
    rivals_.clear();
    for (const Nodes::Block& block : nodes_.blocks) {
        for (std::uint32_t slab = block.first_slab; slab < block.first_piece; ++slab) {
            link_slab(slab, block);
        }
        for (std::uint32_t piece = block.first_piece; piece < block.end; ++piece) {
            link_piece(piece, block);
        }
    }
    list_both_ways(nodes_.all.size(), links_, nodes_.links);
}

const Nodes::Block* Linker::block_at(Point block) const {
    return tile_.blocks.all().contains(block) ? &nodes_.blocks[tile_.blocks.index_of(block)] : nullptr;
}

/// To the later slabs of its block, and to those of the blocks to its east and north.
void Linker::link_slab(std::uint32_t slab, const Nodes::Block& block) {
    const Node& node = nodes_.all[slab];
    const auto link_at = [&](std::uint32_t other, Cells touching) {
        if (touching != 0) {
            link_if_level(slab, other, corner_of(node.block, std::countr_zero(touching)) + Point{8, 8});
        }
    };
    for (std::uint32_t other = slab + 1; other < block.first_piece; ++other) {
        if ((node.cells & nodes_.all[other].cells) != 0) {
            rivals_.emplace_back(slab, other);
        } else {
            link_at(other, node.cells & cells_beside(nodes_.all[other].cells));
        }
    }
    if (const Nodes::Block* next = block_at(node.block + towards(east))) {
        for (std::uint32_t other = next->first_slab; other < next->first_piece; ++other) {
            link_at(other, node.cells & (nodes_.all[other].cells & west_column) << 7);
        }
    }
    if (const Nodes::Block* next = block_at(node.block + towards(north))) {
        for (std::uint32_t other = next->first_slab; other < next->first_piece; ++other) {
            link_at(other, node.cells & (nodes_.all[other].cells & south_row) << 56);
        }
    }
}

void Linker::link_piece(std::uint32_t piece, const Nodes::Block& block) {
    const Node& node = nodes_.all[piece];
    for (std::uint32_t slab = block.first_slab; slab < block.first_piece; ++slab) {
        if ((nodes_.all[slab].cells & node.cells) != 0) {
            rivals_.emplace_back(slab, piece);
        }
    }
    for (std::uint32_t other = piece + 1; other < block.end && nodes_.all[other].cells == node.cells; ++other) {
        compare_in_cell(piece, other);
    }
    for (const int side : {east, north, west, south}) {
        if (node.sides[side] != 0) {
            link_across(piece, side);
        }
    }
}

/// To the slabs on any side, but only to the pieces to the east and north: the others have linked themselves.
void Linker::link_across(std::uint32_t piece, int side) {
    const Node& node = nodes_.all[piece];
    const Point next = cell_at(node.cell()) + towards(side);
    const Nodes::Block* block = block_at(node.block + Point{next.x >> 3, next.y >> 3});
    if (block == nullptr) {
        return;
    }
    const auto link_at = [&](std::uint32_t other, std::uint16_t touching) {
        link_if_level(piece, other, corner_of(node.block, node.cell()) + on_side(side, std::countr_zero(touching)));
    };
    const int cell = index_of_cell(next);
    for (std::uint32_t slab = block->first_slab; slab < block->first_piece; ++slab) {
        if ((nodes_.all[slab].cells >> cell & 1) != 0) {
            link_at(slab, node.sides[side]);
        }
    }
    if (side == west || side == south) {
        return;
    }
    for (auto [other, end] = nodes_.pieces_in(*block, cell); other < end; ++other) {
        if (const std::uint16_t touching = node.sides[side] & nodes_.all[other].sides[opposite_side(side)]) {
            link_at(other, touching);
        }
    }
}

void Linker::compare_in_cell(std::uint32_t a, std::uint32_t b) {
    if (nodes_.all[a].heights.low > nodes_.all[b].heights.low) {
        std::swap(a, b);
    }
    Node& lower = nodes_.all[a];
    Node& upper = nodes_.all[b];
    const NodeMask& low = nodes_.masks[lower.mask];
    const NodeMask& high = nodes_.masks[upper.mask];
    // A layer's ground is the highest of its floors, so none of them may hang over another's bits.
    const bool is_storey_apart = upper.heights.high - lower.heights.low > body_.height;
    if ((is_storey_apart ? high.shade : high.bits).meets(low.bits)) {
        rivals_.emplace_back(a, b);
    } else if (lower.area != upper.area && low.bits.touches(high.bits) &&
               link_if_level(a, b, corner_of(lower.block, lower.cell()) + Point{8, 8})) {
        lower.has_sibling = upper.has_sibling = true;
    }
}

/// Nodes whose bits touch, near this one, are either within a step or a storey apart.
bool Linker::link_if_level(std::uint32_t a, std::uint32_t b, Point bit) {
    const Node& first = nodes_.all[a];
    const Node& second = nodes_.all[b];
    const float most = std::max(first.heights.high - second.heights.low, second.heights.high - first.heights.low);
    const float least = std::max(first.heights.low - second.heights.high, second.heights.low - first.heights.high);
    if (most >= body_.storey_gap) {
        const Vec2 point = to_vec2(bit) + Vec2{0.5, 0.5};
        if (least >= body_.storey_gap || std::abs(nodes_.height_at(first, point, tile_.faces) -
                                                  nodes_.height_at(second, point, tile_.faces)) >= body_.storey_gap) {
            return false;
        }
    }
    links_.emplace_back(a, b);
    return true;
}

}  // namespace byway::detail
