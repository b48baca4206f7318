// For code that is compiled once for each width of vector, and chosen at run time.
//
// A source file defines BYWAY_LANE_BITS as 128, 256 or 512, and includes that code. The code stands between
// BYWAY_BEGIN_WIDE and BYWAY_END_WIDE, which give it a namespace of its own and allow it the instructions of its width.
// The file itself has the usual flags. With a flag such as -mavx2, the linker could pick its copies of shared inline
// functions for the whole program, which would then crash on older processors. So nothing may be included between the
// two macros, and no vector may be passed by value to or from anything outside them.
#pragma once

#include "core/simd.hpp"

#ifndef BYWAY_LANE_BITS
#define BYWAY_LANE_BITS 128
#endif

#define BYWAY_PRAGMA(text) _Pragma(#text)
#if BYWAY_LANE_BITS == 128 || !defined(__GNUC__)
#define BYWAY_PUSH_TARGET(features)
#define BYWAY_POP_TARGET
#elif defined(__clang__)
#define BYWAY_PUSH_TARGET(features) \
    BYWAY_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define BYWAY_POP_TARGET BYWAY_PRAGMA(clang attribute pop)
#else
#define BYWAY_PUSH_TARGET(features) BYWAY_PRAGMA(GCC push_options) BYWAY_PRAGMA(GCC target(features))
#define BYWAY_POP_TARGET BYWAY_PRAGMA(GCC pop_options)
#endif

// clang-format off
#if BYWAY_LANE_BITS == 512
#define BYWAY_BEGIN_WIDE BYWAY_PUSH_TARGET("avx2,avx512f,avx512vl,avx512dq,avx512bw") namespace byway::detail::bits512 {
#elif BYWAY_LANE_BITS == 256
#define BYWAY_BEGIN_WIDE BYWAY_PUSH_TARGET("avx2") namespace byway::detail::bits256 {
#else
#define BYWAY_BEGIN_WIDE namespace byway::detail::bits128 {
#endif
#define BYWAY_END_WIDE } BYWAY_POP_TARGET
// clang-format on

#if BYWAY_LANE_BITS == 512
#include "core/simd_avx512.hpp"
#elif BYWAY_LANE_BITS == 256
#include "core/simd_avx2.hpp"
#else

#include <bit>

BYWAY_BEGIN_WIDE

// What each width has beyond the arithmetic of `simd.hpp`.

using detail::Floats;
using detail::Words;

inline constexpr std::size_t lane_count = 4;

/// A bit for each lane that is not zero, with the first lane lowest.
inline unsigned nonzero_lanes(Words a) { return lane_bits(is_zero(a)) ^ 0xF; }

/// Zero in the lanes where `value` is not from `low` to `high`.
inline Words where_within(Words a, Floats value, Floats low, Floats high) {
    return a & (low <= value) & (value <= high);
}

/// Sixteen numbers below 2^16 that were dealt to the groups in turn, like cards, in their first order.
inline std::array<std::uint16_t, 16> gather_halves(const std::array<Words, 4>& groups) {
    constexpr std::size_t low = std::endian::native == std::endian::little ? 0 : 1;
    const Words first_pairs = groups[low] | groups[1 - low] << 16;
    const Words second_pairs = groups[2 + low] | groups[3 - low] << 16;
    std::array<std::uint32_t, 8> pairs = {};
    store(zip_low(first_pairs, second_pairs), pairs.data());
    store(zip_high(first_pairs, second_pairs), pairs.data() + 4);
    return std::bit_cast<std::array<std::uint16_t, 16> >(pairs);
}

BYWAY_END_WIDE

#endif
