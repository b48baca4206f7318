// Sixteen floats or 32-bit words at a time, with the operations and the bits of `simd.hpp`. Include `simd_wide.hpp`,
// not this.
#pragma once

// g++ 12 takes the lanes that these intrinsics leave undefined for a mistake (its bug 105593).
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif

#include <array>

BYWAY_BEGIN_WIDE

inline constexpr std::size_t lane_count = 16;

struct Floats {
    __m512 lanes;
};
/// These are kept in containers. g++ aligns those only for the file's own flags, so no alignment is asked for.
struct Words {
#ifdef __GNUC__
    __m512i_u lanes;
#else
    __m512i lanes;
#endif
};

inline Floats splat(float value) { return {_mm512_set1_ps(value)}; }
inline Floats load(const float* floats) { return {_mm512_loadu_ps(floats)}; }
inline Floats operator+(Floats a, Floats b) { return {_mm512_add_ps(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {_mm512_sub_ps(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {_mm512_mul_ps(a.lanes, b.lanes)}; }
inline Floats min(Floats a, Floats b) { return {_mm512_min_ps(a.lanes, b.lanes)}; }
inline Floats max(Floats a, Floats b) { return {_mm512_max_ps(a.lanes, b.lanes)}; }

inline Words repeat(std::uint32_t word) { return {_mm512_set1_epi32(static_cast<int>(word))}; }
inline Words load(const std::uint32_t* words) { return {_mm512_loadu_si512(reinterpret_cast<const __m512i*>(words))}; }
inline Words operator&(Words a, Words b) { return {_mm512_and_si512(a.lanes, b.lanes)}; }
inline Words operator|(Words a, Words b) { return {_mm512_or_si512(a.lanes, b.lanes)}; }
inline Words operator-(Words a, Words b) { return {_mm512_sub_epi32(a.lanes, b.lanes)}; }
inline Words operator<<(Words a, int count) { return {_mm512_slli_epi32(a.lanes, count)}; }
inline Words operator>>(Words a, int count) { return {_mm512_srli_epi32(a.lanes, count)}; }
inline Words without(Words a, Words b) { return {_mm512_andnot_si512(b.lanes, a.lanes)}; }
inline unsigned nonzero_lanes(Words a) { return _mm512_test_epi32_mask(a.lanes, a.lanes); }
inline bool any(Words a) { return nonzero_lanes(a) != 0; }

template <int First>
Words slide(Words low, Words high) {
    return {_mm512_alignr_epi32(high.lanes, low.lanes, First)};
}

inline Words where_within(Words a, Floats value, Floats low, Floats high) {
    const __mmask16 is_over = _mm512_cmp_ps_mask(low.lanes, value.lanes, _CMP_LE_OQ);
    return {_mm512_maskz_mov_epi32(_mm512_mask_cmp_ps_mask(is_over, value.lanes, high.lanes, _CMP_LE_OQ), a.lanes)};
}

inline std::array<std::uint16_t, 16> gather_halves(const std::array<Words, 1>& groups) {
    std::array<std::uint16_t, 16> halves = {};
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(halves.data()), _mm512_cvtepi32_epi16(groups[0].lanes));
    return halves;
}

/// A shift by more than 31 leaves nothing, and a float that is too large becomes such a count.
inline Words bits_between(Floats low, Floats high) {
    const __m512i ones = _mm512_set1_epi32(-1);
    const Words from_low = {_mm512_sllv_epi32(ones, _mm512_cvttps_epi32(low.lanes))};
    return without(from_low, {_mm512_sllv_epi32(ones, _mm512_cvttps_epi32(max(high, splat(0)).lanes))});
}

BYWAY_END_WIDE
