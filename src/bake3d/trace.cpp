#include "bake3d/trace.hpp"

namespace byway::detail {
namespace {

/// Where the edge on one side of a bit starts, going anticlockwise.
Point start_of_edge(Point bit, int side) {
    return bit +
           Point{static_cast<int>(side == east || side == north), static_cast<int>(side == north || side == west)};
}

/// The cells of `node`'s block that are just north of cells of `other`.
Cells north_of(const Node& other, const Node& node) {
    if (other.block == node.block) {
        return other.cells << 8;
    }
    return other.block == node.block + towards(south) ? other.cells >> 56 : 0;
}

}  // namespace

const Rings& Tracer::run(std::span<const std::uint32_t> set) {
    rings_.points.clear();
    rings_.ends.clear();
    first_row_.resize(nodes_.all.size(), none);
    // Nodes with nothing to trace all point at these rows.
    untraced_.assign(64, 0);
    for (const std::uint32_t node : set) {
        first_row_[node] = 0;
    }
    for (const std::uint32_t node : set) {
        nodes_.all[node].is_slab ? mark_slab(node) : mark_piece(node);
    }
    for (const std::uint32_t node : set) {
        if (first_row_[node] != 0) {
            trace_from(node);
        }
    }
    for (const std::uint32_t node : set) {
        first_row_[node] = none;
    }
    return rings_;
}

void Tracer::mark_piece(std::uint32_t index) {
    const Node& node = nodes_.all[index];
    const CellBits& bits = nodes_.masks[node.mask].bits;
    CellBits ground = bits;
    std::uint16_t row_below = 0;
    for (const std::uint32_t link : nodes_.links[index]) {
        const Node& other = nodes_.all[link];
        if (is_in_set(link) && (north_of(other, node) & node.cells) != 0) {
            row_below |= other.sides[north];
        } else if (is_in_set(link) && other.cells == node.cells && other.block == node.block) {
            ground.add(nodes_.masks[other.mask].bits);
        }
    }
    CellBits open;
    open.rows[0] = bits.rows[0] & ~row_below;
    for (std::size_t y = 1; y < open.rows.size(); ++y) {
        open.rows[y] = bits.rows[y] & ~ground.rows[y - 1];
    }
    if (open.any()) {
        first_row_[index] = count_of(untraced_);
        untraced_.insert(untraced_.end(), open.rows.begin(), open.rows.end());
    }
}

void Tracer::mark_slab(std::uint32_t index) {
    const Node& node = nodes_.all[index];
    Cells open = node.cells & ~(node.cells << 8);
    for (const std::uint32_t link : nodes_.links[index]) {
        if (is_in_set(link) && nodes_.all[link].sides[north] == 0xFFFF) {
            open &= ~north_of(nodes_.all[link], node);
        }
    }
    if (open == 0) {
        return;
    }
    const std::uint32_t first = first_row_[index] = count_of(untraced_);
    untraced_.resize(untraced_.size() + 64);
    for_each_cell(open, [&](int cell) { untraced_[first + cell] = 0xFFFF; });
    for (const std::uint32_t link : nodes_.links[index]) {
        const Node& other = nodes_.all[link];
        for_each_cell(is_in_set(link) ? open & north_of(other, node) : 0,
                      [&](int cell) { untraced_[first + cell] &= ~other.sides[north]; });
    }
}

void Tracer::trace_from(std::uint32_t index) {
    const Node& node = nodes_.all[index];
    const Point block = {node.block.x * bits_per_block, node.block.y * bits_per_block};
    for (int row = 0; row < (node.is_slab ? 64 : bits_per_cell); ++row) {
        while (const std::uint16_t bits = untraced_[first_row_[index] + row]) {
            const Point cell = cell_at(node.is_slab ? row : node.cell());
            const Point in_cell = {std::countr_zero(bits), node.is_slab ? 0 : row};
            trace_ring({index, block + Point{cell.x * bits_per_cell, cell.y * bits_per_cell} + in_cell});
        }
    }
}

std::uint16_t& Tracer::untraced_row(const Place& place) {
    const Point bit = place.bit;
    const int row = nodes_.all[place.node].is_slab ? index_of_cell({bit.x >> 4, bit.y >> 4}) : bit.y & 15;
    return untraced_[first_row_[place.node] + row];
}

/// Moves to the next bit on one side, if that is ground of the set.
inline Tracer::Beyond Tracer::step(Place& place, int side) const {
    const Node& node = nodes_.all[place.node];
    const Point next = place.bit + towards(side);
    const bool is_same_cell = ((next.x ^ place.bit.x) | (next.y ^ place.bit.y)) >> 4 == 0;
    if (is_same_cell ? nodes_.masks[node.mask].bits.has(next) : nodes_.holds(node, next)) {
        place.bit = next;
        return Beyond::ground;
    }
    if (is_same_cell && !node.has_sibling) {
        return Beyond::wall;
    }
    const std::int32_t apron = body_.apron_cells * bits_per_cell;
    if (std::min(next.x, next.y) < -apron || std::max(next.x, next.y) >= body_.tile_bits() + apron) {
        return Beyond::cut;
    }
    Beyond beyond = Beyond::wall;
    for (const std::uint32_t link : nodes_.links[place.node]) {
        if (nodes_.holds(nodes_.all[link], next)) {
            if (is_in_set(link)) {
                place = {link, next};
                return Beyond::ground;
            }
            beyond = Beyond::cut;
        }
    }
    return beyond;
}

/// Keeps the ground on its left. At the end of each edge it swings clockwise round that point until it meets the next.
void Tracer::trace_ring(Place start) {
    const std::size_t first_point = rings_.points.size();
    Place place = start;
    int side = south;
    int last_side = -1;
    Beyond beyond = step(place, side);
    Beyond last_beyond = beyond;
    do {
        if (side == south) {
            untraced_row(place) &= static_cast<std::uint16_t>(~(1 << (place.bit.x & 15)));
        }
        if (side != last_side || beyond != last_beyond) {
            rings_.points.push_back({start_of_edge(place.bit, side), beyond == Beyond::wall});
            last_side = side;
            last_beyond = beyond;
        }
        side = (side + 1) & 3;
        while ((beyond = step(place, side)) == Beyond::ground) {
            side = (side + 3) & 3;
        }
    } while (side != south || place.bit != start.bit || place.node != start.node);
    // The start was in the middle of an edge.
    if (last_side == south && last_beyond == beyond) {
        rings_.points[first_point] = rings_.points.back();
        rings_.points.pop_back();
    }
    rings_.end_ring();
}

}  // namespace byway::detail
