// Four floats or four 32-bit words at a time. The scalar twin gives the same bits, and runs where SSE2 does not.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#if !defined(BYWAY_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))
#define BYWAY_SSE2 1
#include <emmintrin.h>
#endif

// Whether there is also code for AVX2 and AVX-512, as `simd_wide.hpp` describes. clang-cl hides their intrinsics.
// MinGW's g++ does not align its stack for them (its bug 54412), so there the build must have told the assembler to
// allow that.
#if defined(BYWAY_SSE2) && defined(__x86_64__) && defined(__GNUC__)
#if !defined(_WIN32) || defined(__clang__) || defined(BYWAY_UNALIGNED_VECTOR_MOVES)
#define BYWAY_WIDE_VECTORS 1
#endif
#elif defined(BYWAY_SSE2) && defined(_MSC_VER) && !defined(_M_ARM64EC) && defined(_M_X64) && !defined(__clang__)
#define BYWAY_WIDE_VECTORS 1
#endif

namespace byway::detail {

/// A hint that this memory will be read soon.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

#ifdef BYWAY_SSE2

struct Floats {
    __m128 lanes;
};
struct Words {
    __m128i lanes;
};

inline Floats splat(float value) { return {_mm_set1_ps(value)}; }
inline Floats four_floats(float a, float b, float c, float d) { return {_mm_setr_ps(a, b, c, d)}; }
/// `first`, `first + step`, and so on.
inline Floats ramp(float first, float step) {
    return {_mm_add_ps(_mm_set1_ps(first), _mm_mul_ps(_mm_set1_ps(step), _mm_setr_ps(0, 1, 2, 3)))};
}
inline Floats operator+(Floats a, Floats b) { return {_mm_add_ps(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {_mm_sub_ps(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {_mm_mul_ps(a.lanes, b.lanes)}; }
inline Floats min(Floats a, Floats b) { return {_mm_min_ps(a.lanes, b.lanes)}; }
inline Floats max(Floats a, Floats b) { return {_mm_max_ps(a.lanes, b.lanes)}; }
inline Floats square_root(Floats a) { return {_mm_sqrt_ps(a.lanes)}; }
/// Zero in the lanes where `mask` is all ones.
inline Floats without(Floats a, Words mask) { return {_mm_andnot_ps(_mm_castsi128_ps(mask.lanes), a.lanes)}; }
/// All ones in the lanes where the comparison holds.
inline Words operator<=(Floats a, Floats b) { return {_mm_castps_si128(_mm_cmple_ps(a.lanes, b.lanes))}; }

/// 1 << floor(value), for values from 0 to 30. SSE2 cannot shift each lane by its own count, so this writes the count
/// into the exponent of a float.
inline Words power_of_two(Floats value) {
    const __m128i exponent = _mm_add_epi32(_mm_cvttps_epi32(value.lanes), _mm_set1_epi32(127));
    return {_mm_cvttps_epi32(_mm_castsi128_ps(_mm_slli_epi32(exponent, 23)))};
}

inline Words repeat(std::uint32_t word) { return {_mm_set1_epi32(static_cast<int>(word))}; }
inline Words operator&(Words a, Words b) { return {_mm_and_si128(a.lanes, b.lanes)}; }
inline Words operator|(Words a, Words b) { return {_mm_or_si128(a.lanes, b.lanes)}; }
inline Words operator-(Words a, Words b) { return {_mm_sub_epi32(a.lanes, b.lanes)}; }
inline Words operator<<(Words a, int count) { return {_mm_slli_epi32(a.lanes, count)}; }
inline Words operator>>(Words a, int count) { return {_mm_srli_epi32(a.lanes, count)}; }
inline Words without(Words a, Words b) { return {_mm_andnot_si128(b.lanes, a.lanes)}; }
inline Words is_zero(Words a) { return {_mm_cmpeq_epi32(a.lanes, _mm_setzero_si128())}; }
inline bool any(Words a) { return _mm_movemask_epi8(_mm_cmpeq_epi32(a.lanes, _mm_setzero_si128())) != 0xFFFF; }

/// Of the eight lanes of `low` and then `high`, the four that start at `First`.
template <int First>
Words slide(Words low, Words high) {
    return {_mm_or_si128(_mm_srli_si128(low.lanes, 4 * First), _mm_slli_si128(high.lanes, 16 - 4 * First))};
}

/// Lanes of `a` and `b` in turns: their first two, and their last two.
inline Words zip_low(Words a, Words b) { return {_mm_unpacklo_epi32(a.lanes, b.lanes)}; }
inline Words zip_high(Words a, Words b) { return {_mm_unpackhi_epi32(a.lanes, b.lanes)}; }

inline Floats load(const float* floats) { return {_mm_loadu_ps(floats)}; }
inline Words load(const std::uint32_t* words) { return {_mm_loadu_si128(reinterpret_cast<const __m128i*>(words))}; }
/// The words are taken as signed.
inline Floats to_floats(Words a) { return {_mm_cvtepi32_ps(a.lanes)}; }
/// Rounded towards zero. The values must be from 0 to 2^31 - 1.
inline Words to_words(Floats a) { return {_mm_cvttps_epi32(a.lanes)}; }
/// The top bit of each lane, with the first lane lowest.
inline unsigned lane_bits(Words a) { return static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(a.lanes))); }
inline void store(Floats a, float* floats) { _mm_storeu_ps(floats, a.lanes); }
inline void store(Words a, std::uint32_t* words) { _mm_storeu_si128(reinterpret_cast<__m128i*>(words), a.lanes); }

/// The low bytes of eight lanes, each below 256, with the first lane lowest.
inline std::uint64_t pack_bytes(Words low, Words high) {
    const __m128i halves = _mm_packs_epi32(low.lanes, high.lanes);
    std::uint64_t bytes = 0;
    _mm_storel_epi64(reinterpret_cast<__m128i*>(&bytes), _mm_packus_epi16(halves, halves));
    return bytes;
}

#else

struct Floats {
    std::array<float, 4> lanes;
};
struct Words {
    std::array<std::uint32_t, 4> lanes;
};

template <typename Wide, typename Lane>
Wide each_lane(Lane lane) {
    return {{lane(0), lane(1), lane(2), lane(3)}};
}

inline Floats splat(float value) { return {{value, value, value, value}}; }
inline Floats four_floats(float a, float b, float c, float d) { return {{a, b, c, d}}; }
inline Floats ramp(float first, float step) {
    return each_lane<Floats>([&](int i) { return first + step * static_cast<float>(i); });
}
inline Floats operator+(Floats a, Floats b) {
    return each_lane<Floats>([&](int i) { return a.lanes[i] + b.lanes[i]; });
}
inline Floats operator-(Floats a, Floats b) {
    return each_lane<Floats>([&](int i) { return a.lanes[i] - b.lanes[i]; });
}
inline Floats operator*(Floats a, Floats b) {
    return each_lane<Floats>([&](int i) { return a.lanes[i] * b.lanes[i]; });
}
inline Floats min(Floats a, Floats b) {
    return each_lane<Floats>([&](int i) { return a.lanes[i] < b.lanes[i] ? a.lanes[i] : b.lanes[i]; });
}
inline Floats max(Floats a, Floats b) {
    return each_lane<Floats>([&](int i) { return a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i]; });
}
inline Floats square_root(Floats a) {
    return each_lane<Floats>([&](int i) { return std::sqrt(a.lanes[i]); });
}
inline Floats without(Floats a, Words mask) {
    return each_lane<Floats>([&](int i) { return mask.lanes[i] != 0 ? 0.0F : a.lanes[i]; });
}
inline Words operator<=(Floats a, Floats b) {
    return each_lane<Words>([&](int i) { return a.lanes[i] <= b.lanes[i] ? ~0U : 0U; });
}
inline Words power_of_two(Floats value) {
    return each_lane<Words>([&](int i) { return 1U << static_cast<int>(value.lanes[i]); });
}

inline Words repeat(std::uint32_t word) { return {{word, word, word, word}}; }
inline Words operator&(Words a, Words b) {
    return each_lane<Words>([&](int i) { return a.lanes[i] & b.lanes[i]; });
}
inline Words operator|(Words a, Words b) {
    return each_lane<Words>([&](int i) { return a.lanes[i] | b.lanes[i]; });
}
inline Words operator-(Words a, Words b) {
    return each_lane<Words>([&](int i) { return a.lanes[i] - b.lanes[i]; });
}
inline Words operator<<(Words a, int count) {
    return each_lane<Words>([&](int i) { return a.lanes[i] << count; });
}
inline Words operator>>(Words a, int count) {
    return each_lane<Words>([&](int i) { return a.lanes[i] >> count; });
}
inline Words without(Words a, Words b) {
    return each_lane<Words>([&](int i) { return a.lanes[i] & ~b.lanes[i]; });
}
inline Words is_zero(Words a) {
    return each_lane<Words>([&](int i) { return a.lanes[i] == 0 ? ~0U : 0U; });
}
inline bool any(Words a) { return (a.lanes[0] | a.lanes[1] | a.lanes[2] | a.lanes[3]) != 0; }

template <int First>
Words slide(Words low, Words high) {
    return each_lane<Words>([&](int i) { return (i + First < 4 ? low : high).lanes[(i + First) % 4]; });
}

inline Words zip_low(Words a, Words b) { return {{a.lanes[0], b.lanes[0], a.lanes[1], b.lanes[1]}}; }
inline Words zip_high(Words a, Words b) { return {{a.lanes[2], b.lanes[2], a.lanes[3], b.lanes[3]}}; }

inline Floats load(const float* floats) { return {{floats[0], floats[1], floats[2], floats[3]}}; }
inline Words load(const std::uint32_t* words) { return {{words[0], words[1], words[2], words[3]}}; }
inline Floats to_floats(Words a) {
    return each_lane<Floats>([&](int i) { return static_cast<float>(static_cast<std::int32_t>(a.lanes[i])); });
}
inline Words to_words(Floats a) {
    return each_lane<Words>([&](int i) { return static_cast<std::uint32_t>(a.lanes[i]); });
}
inline unsigned lane_bits(Words a) {
    return a.lanes[0] >> 31 | a.lanes[1] >> 31 << 1 | a.lanes[2] >> 31 << 2 | a.lanes[3] >> 31 << 3;
}
inline void store(Floats a, float* floats) {
    for (int i = 0; i < 4; ++i) {
        floats[i] = a.lanes[i];
    }
}
inline void store(Words a, std::uint32_t* words) {
    for (int i = 0; i < 4; ++i) {
        words[i] = a.lanes[i];
    }
}

inline std::uint64_t pack_bytes(Words low, Words high) {
    std::uint64_t bytes = 0;
    for (int i = 0; i < 4; ++i) {
        bytes |= std::uint64_t{low.lanes[i]} << (8 * i) | std::uint64_t{high.lanes[i]} << (8 * i + 32);
    }
    return bytes;
}

#endif

/// The bits from floor(low) up to, but without, floor(high). `low` must not be negative, nor `high` over 30.
inline Words bits_between(Floats low, Floats high) {
    const Floats first = min(low, splat(30));
    return power_of_two(max(first, high)) - power_of_two(first);
}

}  // namespace byway::detail
