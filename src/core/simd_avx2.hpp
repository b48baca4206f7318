// Eight floats or 32-bit words at a time, with the operations and the bits of `simd.hpp`. Include `simd_wide.hpp`, not
// this.
#pragma once

#include <immintrin.h>

#include <array>

BYWAY_BEGIN_WIDE

inline constexpr std::size_t lane_count = 8;

struct Floats {
    __m256 lanes;
};
/// These are kept in containers. g++ aligns those only for the file's own flags, so no alignment is asked for.
struct Words {
#ifdef __GNUC__
    __m256i_u lanes;
#else
    __m256i lanes;
#endif
};

inline Floats splat(float value) { return {_mm256_set1_ps(value)}; }
inline Floats load(const float* floats) { return {_mm256_loadu_ps(floats)}; }
inline Floats operator+(Floats a, Floats b) { return {_mm256_add_ps(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {_mm256_sub_ps(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {_mm256_mul_ps(a.lanes, b.lanes)}; }
inline Floats min(Floats a, Floats b) { return {_mm256_min_ps(a.lanes, b.lanes)}; }
inline Floats max(Floats a, Floats b) { return {_mm256_max_ps(a.lanes, b.lanes)}; }

inline Words repeat(std::uint32_t word) { return {_mm256_set1_epi32(static_cast<int>(word))}; }
inline Words load(const std::uint32_t* words) { return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(words))}; }
inline Words operator&(Words a, Words b) { return {_mm256_and_si256(a.lanes, b.lanes)}; }
inline Words operator|(Words a, Words b) { return {_mm256_or_si256(a.lanes, b.lanes)}; }
inline Words operator-(Words a, Words b) { return {_mm256_sub_epi32(a.lanes, b.lanes)}; }
inline Words operator<<(Words a, int count) { return {_mm256_slli_epi32(a.lanes, count)}; }
inline Words operator>>(Words a, int count) { return {_mm256_srli_epi32(a.lanes, count)}; }
inline Words without(Words a, Words b) { return {_mm256_andnot_si256(b.lanes, a.lanes)}; }
inline bool any(Words a) { return _mm256_testz_si256(a.lanes, a.lanes) == 0; }
inline unsigned nonzero_lanes(Words a) {
    const __m256i is_zero = _mm256_cmpeq_epi32(a.lanes, _mm256_setzero_si256());
    return static_cast<unsigned>(_mm256_movemask_ps(_mm256_castsi256_ps(is_zero))) ^ 0xFF;
}

template <int First>
Words slide(Words low, Words high) {
    const __m256i middle = _mm256_permute2x128_si256(low.lanes, high.lanes, 0x21);
    if constexpr (First < 4) {
        return {_mm256_alignr_epi8(middle, low.lanes, 4 * First)};
    } else {
        return {_mm256_alignr_epi8(high.lanes, middle, 4 * (First - 4))};
    }
}

inline Words where_within(Words a, Floats value, Floats low, Floats high) {
    const __m256 is_within = _mm256_and_ps(_mm256_cmp_ps(low.lanes, value.lanes, _CMP_LE_OQ),
                                           _mm256_cmp_ps(value.lanes, high.lanes, _CMP_LE_OQ));
    return a & Words{_mm256_castps_si256(is_within)};
}

inline std::array<std::uint16_t, 16> gather_halves(const std::array<Words, 2>& groups) {
    std::array<std::uint16_t, 16> halves = {};
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(halves.data()), (groups[0] | groups[1] << 16).lanes);
    return halves;
}

/// A shift by more than 31 leaves nothing, and a float that is too large becomes such a count.
inline Words bits_between(Floats low, Floats high) {
    const __m256i ones = _mm256_set1_epi32(-1);
    const Words from_low = {_mm256_sllv_epi32(ones, _mm256_cvttps_epi32(low.lanes))};
    return without(from_low, {_mm256_sllv_epi32(ones, _mm256_cvttps_epi32(max(high, splat(0)).lanes))});
}

BYWAY_END_WIDE
