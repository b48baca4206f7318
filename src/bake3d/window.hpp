// The bits of a cell and its margin, 28 by 28, with a row to a lane. Bit 0 is in the west. It is wide code.
//
// Sixteen rows are dealt in turn to as many vectors as they fill, so that moving them north or south only renames the
// vectors, but for one. A Core is the cell's own rows. A Window has sixteen more, which go on northwards from the core
// and come round to it from the south. Four of those are spare, and keep the two margins apart.
#pragma once

#include "bake3d/cell_bits.hpp"
#include "bake3d/raster.hpp"
#include "core/simd_wide.hpp"

BYWAY_BEGIN_WIDE

inline constexpr std::size_t core_groups = bits_per_cell / lane_count;

template <std::size_t Groups>
struct Rows {
    std::array<Words, Groups> groups;
};

using Core = Rows<core_groups>;
using Window = Rows<2 * core_groups>;

/// For each lane of a window, the middle of its row from the cell's corner, and the bits that the window has there.
struct RowTable {
    std::array<float, 2 * bits_per_cell> middles;
    std::array<std::uint32_t, 2 * bits_per_cell> bits;
};

inline constexpr RowTable row_table = [] {
    RowTable table = {};
    for (std::size_t i = 0; i < table.bits.size(); ++i) {
        const auto dealt = static_cast<int>(i / 16 * 16 + i % 16 / lane_count + i % lane_count * core_groups);
        const int row = dealt < 24 ? dealt : dealt - 32;
        table.middles[i] = static_cast<float>(row) + 0.5F;
        table.bits[i] = row >= -margin_bits && row < bits_per_cell + margin_bits ? (1U << window_size) - 1 : 0;
    }
    return table;
}();

/// Not a loop, which g++ would turn into a slow call of memset.
template <std::size_t... Group>
inline Rows<sizeof...(Group)> with_each_row(std::uint32_t row, std::index_sequence<Group...> /*groups*/) {
    return {{(static_cast<void>(Group), repeat(row))...}};
}

template <std::size_t Groups = 2 * core_groups>
inline Rows<Groups> no_bits() {
    return with_each_row(0, std::make_index_sequence<Groups>());
}

/// Without the margin's columns.
inline Core whole_cell() { return with_each_row(0xFFFFU << margin_bits, std::make_index_sequence<core_groups>()); }

template <std::size_t Groups = 2 * core_groups>
inline Rows<Groups> all_bits() {
    Rows<Groups> bits;
    for (std::size_t i = 0; i < Groups; ++i) {
        bits.groups[i] = load(&row_table.bits[i * lane_count]);
    }
    return bits;
}

inline Core core_of(const Window& window) {
    Core core;
    for (std::size_t i = 0; i < core_groups; ++i) {
        core.groups[i] = window.groups[i];
    }
    return core;
}

template <std::size_t Groups>
inline Rows<Groups> operator&(const Rows<Groups>& a, const Rows<Groups>& b) {
    Rows<Groups> both;
    for (std::size_t i = 0; i < Groups; ++i) {
        both.groups[i] = a.groups[i] & b.groups[i];
    }
    return both;
}

template <std::size_t Groups>
inline Rows<Groups> operator|(const Rows<Groups>& a, const Rows<Groups>& b) {
    Rows<Groups> either;
    for (std::size_t i = 0; i < Groups; ++i) {
        either.groups[i] = a.groups[i] | b.groups[i];
    }
    return either;
}

template <std::size_t Groups>
inline Rows<Groups> without(const Rows<Groups>& a, const Rows<Groups>& b) {
    Rows<Groups> rest;
    for (std::size_t i = 0; i < Groups; ++i) {
        rest.groups[i] = without(a.groups[i], b.groups[i]);
    }
    return rest;
}

template <std::size_t Groups>
inline Rows<Groups> all_but(const Rows<Groups>& a) {
    return without(all_bits<Groups>(), a);
}

template <std::size_t Groups>
inline bool any(const Rows<Groups>& a) {
    Words all = a.groups[0];
    for (std::size_t i = 1; i < Groups; ++i) {
        all = all | a.groups[i];
    }
    return any(all);
}

/// The rows just south of those in a group, or just north of them.
template <int North, std::size_t Groups>
inline Words rows_beside(const Rows<Groups>& a, std::size_t group) {
    if (group % core_groups != (North > 0 ? core_groups - 1 : 0)) {
        return a.groups[group + North];
    }
    const std::size_t other_end = group ^ (core_groups - 1);
    const Words beyond = Groups > core_groups ? a.groups[(other_end + core_groups) % Groups] : repeat(0);
    return North > 0 ? slide<1>(a.groups[other_end], beyond) : slide<lane_count - 1>(beyond, a.groups[other_end]);
}

/// Moved by one bit, or not at all, along each axis. Up to four moves bring in nothing from outside.
template <int East, int North, std::size_t Groups>
inline Rows<Groups> moved(const Rows<Groups>& a) {
    Rows<Groups> result = a;
    for (std::size_t i = 0; i < Groups; ++i) {
        if constexpr (North != 0) {
            result.groups[i] = rows_beside<-North>(a, i);
        }
        if constexpr (East != 0) {
            result.groups[i] = East > 0 ? result.groups[i] << 1 : result.groups[i] >> 1;
        }
    }
    return result;
}

/// By the four neighbours of each bit.
template <std::size_t Groups>
inline Rows<Groups> grown(const Rows<Groups>& a) {
    return a | moved<1, 0>(a) | moved<-1, 0>(a) | moved<0, 1>(a) | moved<0, -1>(a);
}

/// By the eight neighbours.
inline Window grown_squarely(const Window& a) {
    const Window wider = a | moved<1, 0>(a) | moved<-1, 0>(a);
    return wider | moved<0, 1>(wider) | moved<0, -1>(wider);
}

/// By an octagon, which is nearly the same in all directions.
inline Window grown_twice(const Window& a) { return grown(grown_squarely(a)); }

/// The bits whose middles are in a shape, for the cell with this corner in its block. It has no branch for each row,
/// which would be mispredicted.
template <std::size_t Groups = 2 * core_groups>
inline Rows<Groups> draw(const Convex& shape, Point corner) {
    // Columns are counted from the middle of the one before the window's first.
    const float origin = static_cast<float>(corner.x - margin_bits) - 0.5F;
    const auto y = static_cast<float>(corner.y);
    const Floats south = splat(std::max(shape.extent.south, y - margin_bits));
    const Floats north = splat(std::min(shape.extent.north, y + bits_per_cell + margin_bits));
    std::array<Floats, Groups> middles;
    std::array<Floats, Groups> low;
    std::array<Floats, Groups> high;
    for (std::size_t i = 0; i < Groups; ++i) {
        middles[i] = load(&row_table.middles[i * lane_count]) + splat(y);
        low[i] = splat(std::max(shape.extent.west, origin));
        high[i] = splat(std::min(shape.extent.east, origin + window_size));
    }
    for (std::size_t line = 0; line < shape.pair_count(); ++line) {
        const Convex::Line western = shape.western.lines[line];
        const Convex::Line eastern = shape.eastern.lines[line];
        for (std::size_t i = 0; i < Groups; ++i) {
            low[i] = max(low[i], middles[i] * splat(western.lean) + splat(western.offset));
            high[i] = min(high[i], middles[i] * splat(eastern.lean) + splat(eastern.offset));
        }
    }
    Rows<Groups> bits;
    for (std::size_t i = 0; i < Groups; ++i) {
        const Words row = bits_between(low[i] - splat(origin), high[i] - splat(origin));
        bits.groups[i] = where_within(row, middles[i], south, north);
    }
    return bits;
}

inline CellBits cell_bits_of(const Core& core) {
    std::array<Words, core_groups> rows;
    for (std::size_t i = 0; i < core_groups; ++i) {
        rows[i] = core.groups[i] >> margin_bits & repeat(0xFFFF);
    }
    return {gather_halves(rows)};
}

/// A quick test, which misses the pieces that have two runs of bits in one row.
inline bool is_plainly_one_piece(const Core& bits) {
    const Core starts = without(bits, moved<1, 0>(bits));
    const Core on_row_before = bits & moved<0, 1>(bits);
    Words later_starts = repeat(0);
    unsigned first_rows = 0;
    for (std::size_t i = 0; i < core_groups; ++i) {
        later_starts = later_starts | (starts.groups[i] & (starts.groups[i] - repeat(1)));
        first_rows |= (nonzero_lanes(bits.groups[i]) ^ nonzero_lanes(on_row_before.groups[i])) << i * lane_count;
    }
    return (first_rows & (first_rows - 1)) == 0 && !any(later_starts);
}

/// The bits that are joined, side to side, to the first. There must be one.
inline Core first_piece_of(const Core& bits) {
    if (is_plainly_one_piece(bits)) {
        return bits;
    }
    const Point first = cell_bits_of(bits).first();
    const Floats middle = splat(static_cast<float>(first.y) + 0.5F);
    Core piece;
    for (std::size_t i = 0; i < core_groups; ++i) {
        const Words column = repeat(1U << (first.x + margin_bits));
        piece.groups[i] = where_within(column, load(&row_table.middles[i * lane_count]), middle, middle);
    }
    for (bool has_grown = true; has_grown;) {
        const Core before = grown(piece) & bits;
        piece = grown(before) & bits;
        has_grown = any(without(piece, before));
    }
    return piece;
}

BYWAY_END_WIDE
