// The 16 by 16 bits of one cell.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "bake3d/body.hpp"

namespace byway::detail {

/// Bit 0 is in the west, and row 0 in the south.
struct CellBits {
    std::array<std::uint16_t, bits_per_cell> rows = {};

    static CellBits full();

    [[nodiscard]] bool has(Point bit) const { return (rows[bit.y & 15] >> (bit.x & 15) & 1) != 0; }
    [[nodiscard]] bool any() const {
        const auto [a, b, c, d] = std::bit_cast<std::array<std::uint64_t, 4>>(rows);
        return (a | b | c | d) != 0;
    }
    [[nodiscard]] bool meets(const CellBits& other) const {
        std::uint16_t common = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            common |= rows[i] & other.rows[i];
        }
        return common != 0;
    }
    void add(const CellBits& other) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i] |= other.rows[i];
        }
    }

    /// Whether a bit of one is on or beside a bit of the other.
    [[nodiscard]] bool touches(const CellBits& other) const;
    [[nodiscard]] int count() const;
    /// The first bit that is set. There must be one.
    [[nodiscard]] Point first() const;
    /// The bits along each Side, from the west or the south.
    [[nodiscard]] std::array<std::uint16_t, 4> sides() const {
        return {column(15), rows.back(), column(0), rows.front()};
    }

    [[nodiscard]] std::uint16_t column(int x) const {
        std::uint64_t bits = 0;
        for (std::size_t y = 0; y < rows.size(); y += 4) {
            const std::uint64_t four = std::uint64_t{rows[y]} | std::uint64_t{rows[y + 1]} << 16 |
                                       std::uint64_t{rows[y + 2]} << 32 | std::uint64_t{rows[y + 3]} << 48;
            bits |= (four >> x & 0x0001000100010001) << y;
        }
        // Row y has its bit at 16 * (y % 4) + y / 4 * 4.
        return static_cast<std::uint16_t>(bits | bits >> 15 | bits >> 30 | bits >> 45);
    }
};

}  // namespace byway::detail
