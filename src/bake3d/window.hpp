// A cell and its margin as 28 by 28 bits, a row to a lane. Bit 0 is in the west, and row 0 in the south.
#pragma once

#include "bake3d/body.hpp"
#include "core/simd.hpp"

namespace byway::detail {

inline constexpr int window_size = bits_per_cell + 2 * margin_bits;

struct Window {
    static constexpr std::size_t groups = window_size / 4;
    static constexpr std::uint32_t full_row = (1U << window_size) - 1;

    std::array<Words, groups> rows;

    template <typename Make>
    static Window of(Make make) {
        return {{make(0), make(1), make(2), make(3), make(4), make(5), make(6)}};
    }
    static Window empty() {
        return of([](std::size_t /*i*/) { return repeat(0); });
    }
    static Window full() {
        return of([](std::size_t /*i*/) { return repeat(full_row); });
    }
    /// The cell without its margin.
    static Window core() {
        const Words row = repeat(0xFFFFU << margin_bits);
        const Words nothing = repeat(0);
        return {{nothing, slide<2>(nothing, row), row, row, row, slide<2>(row, nothing), nothing}};
    }
};

inline Window operator&(const Window& a, const Window& b) {
    return Window::of([&](std::size_t i) { return a.rows[i] & b.rows[i]; });
}
inline Window operator|(const Window& a, const Window& b) {
    return Window::of([&](std::size_t i) { return a.rows[i] | b.rows[i]; });
}
inline Window without(const Window& a, const Window& b) {
    return Window::of([&](std::size_t i) { return without(a.rows[i], b.rows[i]); });
}
inline bool any(const Window& a) {
    return any(a.rows[0] | a.rows[1] | a.rows[2] | a.rows[3] | a.rows[4] | a.rows[5] | a.rows[6]);
}

/// Moved by one bit, or not at all, along each axis. What comes in is empty.
template <int East, int North>
Window moved(const Window& a) {
    return Window::of([&](std::size_t i) {
        const Words below = i > 0 ? a.rows[i - 1] : repeat(0);
        const Words above = i + 1 < Window::groups ? a.rows[i + 1] : repeat(0);
        const Words shifted = North > 0 ? slide<3>(below, a.rows[i]) : slide<1>(a.rows[i], above);
        const Words rows = North != 0 ? shifted : a.rows[i];
        return East > 0 ? rows << 1 : rows >> -East;
    });
}

/// By the four neighbours of each bit.
inline Window grown(const Window& a) { return a | moved<1, 0>(a) | moved<-1, 0>(a) | moved<0, 1>(a) | moved<0, -1>(a); }

/// By the eight neighbours.
inline Window grown_squarely(const Window& a) {
    const Window wider = a | moved<1, 0>(a) | moved<-1, 0>(a);
    return wider | moved<0, 1>(wider) | moved<0, -1>(wider);
}

/// By an octagon, which is nearly the same in all directions.
inline Window grown_twice(const Window& a) { return grown(grown_squarely(a)); }

}  // namespace byway::detail
