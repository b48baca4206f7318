#include "bake3d/cell_bits.hpp"

#include <bit>

namespace byway::detail {
namespace {

/// The runs of `row` that hold a bit of `seeds`.
std::uint32_t runs_with(std::uint32_t seeds, std::uint32_t row) {
    seeds &= row;
    const bool is_one_run = ((row + (row & (0 - row))) & row) == 0;
    if (seeds == 0 || is_one_run) {
        return seeds == 0 ? 0 : row;
    }
    for (std::uint32_t before = 0; before != seeds;) {
        before = seeds;
        seeds |= (seeds << 1 | seeds >> 1) & row;
    }
    return seeds;
}

}  // namespace

CellBits CellBits::full() {
    CellBits bits;
    bits.rows.fill(0xFFFF);
    return bits;
}

CellBits CellBits::core_of(const Window& window) {
    std::array<std::uint32_t, window_size> all;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    for (std::size_t i = 0; i < Window::groups; ++i) {
        store(window.rows[i] >> margin_bits, &all[4 * i]);
    }
    CellBits bits;
    for (std::size_t i = 0; i < bits.rows.size(); ++i) {
        bits.rows[i] = static_cast<std::uint16_t>(all[i + margin_bits]);
    }
    return bits;
}

bool CellBits::touches(const CellBits& other) const {
    std::uint32_t common = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        common |= static_cast<std::uint32_t>(rows[i] | rows[i] << 1 | rows[i] >> 1) & other.rows[i];
    }
    for (std::size_t i = 1; i < rows.size(); ++i) {
        common |= static_cast<std::uint32_t>((rows[i] & other.rows[i - 1]) | (rows[i - 1] & other.rows[i]));
    }
    return common != 0;
}

int CellBits::count() const {
    int total = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(rows)) {
        total += std::popcount(word);
    }
    return total;
}

Point CellBits::first() const {
    std::int32_t y = 0;
    while (rows[y] == 0) {
        ++y;
    }
    return {std::countr_zero(rows[y]), y};
}

std::array<std::uint16_t, 4> CellBits::sides() const {
    std::array<std::uint16_t, 4> bits = {0, rows.back(), 0, rows.front()};
    for (std::size_t y = 0; y < rows.size(); ++y) {
        bits[east] |= static_cast<std::uint16_t>((rows[y] >> 15) << y);
        bits[west] |= static_cast<std::uint16_t>((rows[y] & 1) << y);
    }
    return bits;
}

CellBits CellBits::take_piece() {
    CellBits piece;
    const Point seed = first();
    const auto take = [&](std::int32_t y, std::uint32_t seeds) {
        const auto runs = static_cast<std::uint16_t>(runs_with(seeds, rows[y]));
        piece.rows[y] |= runs;
        rows[y] ^= runs;
        return runs != 0;
    };
    take(seed.y, 1U << seed.x);
    for (bool went_down = true; went_down;) {
        for (std::int32_t y = seed.y + 1; y < bits_per_cell; ++y) {
            take(y, piece.rows[y - 1]);
        }
        went_down = false;
        for (std::int32_t y = any() ? bits_per_cell - 2 : -1; y >= seed.y; --y) {
            went_down = take(y, piece.rows[y + 1]) || went_down;
        }
    }
    return piece;
}

}  // namespace byway::detail
