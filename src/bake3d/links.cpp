#include "bake3d/links.hpp"

namespace byway::detail {
namespace {

/// The middle of a bit that is `along` one side of a cell, from the cell's corner.
Vec2 on_side(int side, int along) {
    const int across = side == east || side == north ? bits_per_cell - 1 : 0;
    return to_vec2(side == east || side == west ? Point{across, along} : Point{along, across}) + Vec2{0.5, 0.5};
}

/// The cells of a block that have one of these next to them on a side: of its own, or of the block on that side.
Cells next_to(Cells own, Cells beside, int side) {
    switch (side) {
        case east:
            return (own & ~west_column) >> 1 | (beside & west_column) << 7;
        case north:
            return own >> 8 | beside << 56;
        case west:
            return (own << 1 & ~west_column) | (beside >> 7 & west_column);
        default:
            return own << 8 | beside >> 56;
    }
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
    for (std::uint32_t index = 0; index < nodes_.blocks.size(); ++index) {
        block_ = &nodes_.blocks[index];
        if (block_->first_slab == block_->end) {
            continue;
        }
        for (const int side : {east, north, west, south}) {
            const Point next = tile_.blocks.at(index) + towards(side);
            beside_[side] =
                tile_.blocks.all().contains(next) ? nodes_.blocks[tile_.blocks.index_of(next)] : Nodes::Block{};
        }
        for (std::uint32_t slab = block_->first_slab; slab < block_->first_piece; ++slab) {
            link_slab(slab);
            link_slab_to_pieces(slab);
        }
        for (std::uint32_t piece = block_->first_piece; piece < block_->end; ++piece) {
            link_piece(piece);
        }
    }
    list_both_ways(nodes_.all.size(), links_, nodes_.links);
}

/// Nodes whose bits touch are either within a step there or a storey apart. `find_contact()` says where they touch,
/// which matters only if their ranges of heights leave a doubt.
template <typename FindContact>
inline bool Linker::link_if_level(std::uint32_t a, std::uint32_t b, FindContact find_contact) {
    const Range first = nodes_.all[a].heights;
    const Range second = nodes_.all[b].heights;
    if (std::max(first.high - second.low, second.high - first.low) >= body_.storey_gap &&
        (std::max(first.low - second.high, second.low - first.high) >= body_.storey_gap ||
         !are_level_at(nodes_.all[a], nodes_.all[b], find_contact()))) {
        return false;
    }
    links_.emplace_back(a, b);
    return true;
}

bool Linker::are_level_at(const Node& a, const Node& b, const Contact& contact) const {
    const Vec2 point = corner_of_block(a.block) + to_vec2(cell_at(contact.cell)) * bits_per_cell + contact.point;
    const int other_cell = index_of_cell(cell_at(contact.cell) + contact.to_other);
    // A node's height is on the plane of one of the floors, and it seldom matters which.
    const Range first = nodes_.planes_at(a, contact.cell, point, tile_.faces);
    const Range second = nodes_.planes_at(b, other_cell, point, tile_.faces);
    return std::max(first.high - second.low, second.high - first.low) < body_.storey_gap ||
           std::abs(nodes_.height_at(a, contact.cell, point, tile_.faces) -
                    nodes_.height_at(b, other_cell, point, tile_.faces)) < body_.storey_gap;
}

/// To the later slabs of its block, and to those of the blocks to its east and north.
void Linker::link_slab(std::uint32_t slab) {
    const Cells cells = nodes_.all[slab].cells;
    const auto contact_at = [](Cells touching, int side) {
        return Contact{std::countr_zero(touching), on_side(side, bits_per_cell / 2), towards(side)};
    };
    for (std::uint32_t other = slab + 1; other < block_->first_piece; ++other) {
        const Cells others = nodes_.all[other].cells;
        if ((cells & others) != 0) {
            rivals_.emplace_back(slab, other);
        } else if ((cells & cells_beside(others)) != 0) {
            link_if_level(slab, other, [&] {
                int side = east;
                for (; (cells & next_to(others, 0, side)) == 0; ++side) {
                }
                return contact_at(cells & next_to(others, 0, side), side);
            });
        }
    }
    for (const int side : {east, north}) {
        for (std::uint32_t other = beside_[side].first_slab; other < beside_[side].first_piece; ++other) {
            const Cells others = nodes_.all[other].cells;
            if (const Cells touching = cells & next_to(0, others, side)) {
                link_if_level(slab, other, [&] { return contact_at(touching, side); });
            }
        }
    }
}

template <int Side>
inline const Nodes::Block& Linker::block_beside(int cell) const {
    const Point next = cell_at(cell) + towards(Side);
    return (next.x | next.y) >> 3 == 0 ? *block_ : beside_[Side];
}

/// From one cell of a node, whose bits along that side are `own`.
template <int Side>
inline void Linker::link_to_pieces(std::uint32_t node, int cell, std::uint16_t own) {
    const int next = index_of_cell(cell_at(cell) + towards(Side));
    for (auto [other, end] = nodes_.pieces_in(block_beside<Side>(cell), next); other < end; ++other) {
        if (const std::uint16_t touching = own & nodes_.all[other].sides[opposite_side(Side)]) {
            link_if_level(node, other,
                          [&] { return Contact{cell, on_side(Side, std::countr_zero(touching)), towards(Side)}; });
        }
    }
}

template <int Side>
inline void Linker::link_side_of_slab(std::uint32_t slab) {
    for_each_cell(nodes_.all[slab].cells & next_to(block_->piece_cells, beside_[Side].piece_cells, Side),
                  [&](int cell) { link_to_pieces<Side>(slab, cell, 0xFFFF); });
}

void Linker::link_slab_to_pieces(std::uint32_t slab) {
    for_each_cell(nodes_.all[slab].cells & block_->piece_cells, [&](int cell) {
        for (auto [piece, end] = nodes_.pieces_in(*block_, cell); piece < end; ++piece) {
            rivals_.emplace_back(slab, piece);
        }
    });
    link_side_of_slab<east>(slab);
    link_side_of_slab<north>(slab);
    link_side_of_slab<west>(slab);
    link_side_of_slab<south>(slab);
}

/// To the later pieces of its cell, and to those to its east and north.
void Linker::link_piece(std::uint32_t piece) {
    const Node& node = nodes_.all[piece];
    for (std::uint32_t other = piece + 1; other < block_->end && nodes_.all[other].cells == node.cells; ++other) {
        compare_in_cell(piece, other);
    }
    link_to_pieces<east>(piece, node.cell(), node.sides[east]);
    link_to_pieces<north>(piece, node.cell(), node.sides[north]);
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
               link_if_level(a, b, [&] { return Contact{lower.cell(), {8.5, 8.5}, {}}; })) {
        lower.has_sibling = upper.has_sibling = true;
    }
}

}  // namespace byway::detail
