#include "bake3d/trace.hpp"

namespace byway::detail {
namespace {

/// Where the edge on each side of a bit starts, going anticlockwise, and which way it runs.
constexpr std::array<Point, 4> edge_starts = {{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
constexpr std::array<Point, 4> headings = {towards(north), towards(west), towards(south), towards(east)};

Point outwards(int side) { return headings[(side + 3) & 3]; }
Point in_cell(Point bit) { return {bit.x & 15, bit.y & 15}; }
bool is_in_one_cell(Point a, Point b) { return ((a.x ^ b.x) | (a.y ^ b.y)) >> 4 == 0; }

/// The side of the next edge, by the side of this one and the four bits round its end: from the lowest, those to the
/// south-west, the south-east, the north-west and the north-east.
constexpr auto next_sides = [] {
    constexpr std::array<int, 4> ahead_on_the_left = {4, 1, 2, 8};
    std::array<std::array<std::uint8_t, 16>, 4> sides = {};
    for (int side = 0; side < 4; ++side) {
        for (int bits = 0; bits < 16; ++bits) {
            const bool goes_on = (bits & ahead_on_the_left[side]) != 0;
            const bool turns_right = (bits & ahead_on_the_left[(side + 3) % 4]) != 0;
            const int turn = turns_right ? 3 : 0;
            sides[side][bits] = static_cast<std::uint8_t>((side + (goes_on ? turn : 1)) % 4);
        }
    }
    return sides;
}();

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
            const Point first = {std::countr_zero(bits), node.is_slab ? 0 : row};
            trace_ring({index, block + Point{cell.x * bits_per_cell, cell.y * bits_per_cell} + first});
        }
    }
}

std::uint16_t& Tracer::untraced_row(const Place& place) {
    const Point bit = place.bit;
    const int row = nodes_.all[place.node].is_slab ? index_of_cell({bit.x >> 4, bit.y >> 4}) : bit.y & 15;
    return untraced_[first_row_[place.node] + row];
}

bool Tracer::is_beyond_apron(Point bit) const {
    const std::int32_t apron = body_.apron_cells * bits_per_cell;
    return std::min(bit.x, bit.y) < -apron || std::max(bit.x, bit.y) >= body_.tile_bits() + apron;
}

/// Moves to the next bit on one side, if that is ground of the set.
inline Tracer::Beyond Tracer::step(Place& place, int side) const {
    const Node& node = nodes_.all[place.node];
    const Point next = place.bit + outwards(side);
    const bool is_same_cell = is_in_one_cell(next, place.bit);
    if (is_same_cell ? nodes_.masks[node.mask].bits.has(next) : node.is_slab && node.is_in_cell_of(next)) {
        place.bit = next;
        return Beyond::ground;
    }
    if (is_same_cell && !node.has_sibling) {
        return Beyond::wall;
    }
    if (is_beyond_apron(next)) {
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

/// Of the bits along one side of a place's cell, those that have the same beyond them as the place has.
std::uint16_t Tracer::alike_on_side(const Place& place, int side, Beyond beyond) const {
    const std::uint16_t own = nodes_.all[place.node].sides[side];
    const Point next = place.bit + outwards(side);
    if (is_beyond_apron(next)) {
        return own;
    }
    std::uint16_t ground = 0;
    std::uint16_t cut = 0;
    for (const std::uint32_t link : nodes_.links[place.node]) {
        if (const Node& other = nodes_.all[link]; other.is_in_cell_of(next)) {
            (is_in_set(link) ? ground : cut) |= other.sides[opposite_side(side)];
        }
    }
    return own & ~ground & (beyond == Beyond::cut ? cut : ~cut);
}

/// The same inside the cell, for the bits in the place's row or column.
std::uint16_t Tracer::alike_in_cell(const Place& place, int side) const {
    const CellBits& bits = nodes_.masks[nodes_.all[place.node].mask].bits;
    const Point own = in_cell(place.bit);
    const Point next = own + outwards(side);
    return own.x == next.x ? bits.rows[own.y] & ~bits.rows[next.y] : bits.column(own.x) & ~bits.column(next.x);
}

/// Moves on to the last edge of a straight run in one cell.
void Tracer::skip_alike(Place& place, int side, std::uint16_t alike) {
    const Point heading = headings[side];
    const int along = heading.x != 0 ? place.bit.x & 15 : place.bit.y & 15;
    const int edges = heading.x + heading.y > 0 ? std::countr_one(static_cast<std::uint16_t>(alike >> along))
                                                : std::countl_one(static_cast<std::uint16_t>(alike << (15 - along)));
    if (side == south) {
        untraced_row(place) &= static_cast<std::uint16_t>(~(((1 << edges) - 1) << along));
    }
    place.bit = place.bit + Point{heading.x * (edges - 1), heading.y * (edges - 1)};
}

/// From an edge inside a cell, follows the outline until it comes to a side of the cell or to the ring's start. All
/// those edges are walls. The loop has no branch for the turns, which would be mispredicted.
void Tracer::cross_cell(Place& place, int& side, const Place& start) {
    // A point in the cell is one number, 32 * y + x.
    constexpr auto number_of = [](Point point) { return 32 * point.y + point.x; };
    constexpr auto is_inside = [](int number) { return (number & 15) != 0 && (number & 15 * 32) != 0; };
    static constexpr std::array<int, 4> moves = {32, -1, -32, 1};
    int end = number_of(in_cell(place.bit) + edge_starts[side]) + moves[side];
    if (!is_inside(end)) {
        return;
    }
    const std::uint16_t* const rows = nodes_.masks[nodes_.all[place.node].mask].bits.rows.data();
    std::uint16_t* const untraced = &untraced_[first_row_[place.node]];
    const int stop = place.node == start.node ? number_of(in_cell(start.bit)) : 0;
    std::size_t now = side;
    std::size_t count = 0;
    for (; is_inside(end) && end != stop; end += moves[now]) {
        const int x = end & 31;
        const std::ptrdiff_t y = end >> 5;
        const std::uint32_t both_rows = (rows[y - 1] | std::uint32_t{rows[y]} << 16) >> (x - 1) & 0x30003;
        const std::size_t next = next_sides[now][(both_rows | both_rows >> 14) & 15];
        turns_[count] = static_cast<std::uint16_t>(end);
        count += static_cast<std::size_t>(next != now);
        untraced[y] &= static_cast<std::uint16_t>(~(static_cast<int>(next == south) << x));
        now = next;
    }
    const Point corner = place.bit - in_cell(place.bit);
    const auto point_at = [&](int number) { return corner + Point{number & 31, number >> 5}; };
    for (const std::uint16_t turn : std::span(turns_).first(count)) {
        rings_.points.push_back({point_at(turn), true});
    }
    side = static_cast<int>(now);
    place.bit = point_at(end) - headings[now] - edge_starts[now];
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
            rings_.points.push_back({place.bit + edge_starts[side], beyond == Beyond::wall});
        }
        if (!is_in_one_cell(place.bit, place.bit + outwards(side))) {
            skip_alike(place, side, alike_on_side(place, side, beyond));
        } else if (!nodes_.all[place.node].has_sibling) {
            skip_alike(place, side, alike_in_cell(place, side));
            cross_cell(place, side, start);
        }
        last_side = side;
        last_beyond = beyond;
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
