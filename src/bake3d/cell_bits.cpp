#include "bake3d/cell_bits.hpp"

#include <bit>

namespace byway::detail {

CellBits CellBits::full() {
    CellBits bits;
    bits.rows.fill(0xFFFF);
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

}  // namespace byway::detail
