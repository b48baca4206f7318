#include "bake3d/vector_width.hpp"

#include <algorithm>
#include <bit>

#include "core/simd.hpp"

#if defined(BYWAY_WIDE_VECTORS) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(BYWAY_WIDE_VECTORS)
#include <cpuid.h>
#endif

#ifndef BYWAY_MAX_VECTOR_BITS
#define BYWAY_MAX_VECTOR_BITS 512
#endif

namespace byway::detail {
namespace {

#ifdef BYWAY_WIDE_VECTORS

struct Registers {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    std::uint32_t d = 0;
};

Registers cpu_id(int leaf) {
    Registers answer;
#ifdef _MSC_VER
    std::array<int, 4> words = {};
    __cpuidex(words.data(), leaf, 0);
    answer = std::bit_cast<Registers>(words);
#else
    __cpuid_count(leaf, 0, answer.a, answer.b, answer.c, answer.d);
#endif
    return answer;
}

/// A bit for each kind of register that the operating system saves when it changes threads.
std::uint32_t saved_registers() {
#ifdef _MSC_VER
    return static_cast<std::uint32_t>(_xgetbv(0));
#else
    std::uint32_t low = 0;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#endif
}

bool has_all(std::uint32_t word, std::uint32_t bits) { return (word & bits) == bits; }

int ask_processor() {
    constexpr std::uint32_t popcnt_xgetbv_and_avx = 1U << 23 | 1U << 27 | 1U << 28;
    constexpr std::uint32_t avx2 = 1U << 5;
    constexpr std::uint32_t avx512_f_dq_bw_and_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    // Not used. The processors that lack it, which are those before Ice Lake, slow their clocks for 512 bits.
    constexpr std::uint32_t avx512_vbmi2 = 1U << 6;
    constexpr std::uint32_t xmm_and_ymm = 0x06;
    constexpr std::uint32_t masks_and_zmm = 0xE0;

    if (cpu_id(0).a < 7 || !has_all(cpu_id(1).c, popcnt_xgetbv_and_avx)) {
        return 128;
    }
    const Registers features = cpu_id(7);
    const std::uint32_t saved = saved_registers();
    if (!has_all(features.b, avx2) || !has_all(saved, xmm_and_ymm)) {
        return 128;
    }
    const bool has_avx512 = has_all(features.b, avx512_f_dq_bw_and_vl) && has_all(features.c, avx512_vbmi2);
    return has_avx512 && has_all(saved, masks_and_zmm) ? 512 : 256;
}

#else

int ask_processor() { return 128; }

#endif

}  // namespace

int widest_vector_bits() {
    // Asked once, since a virtual machine takes microseconds to answer.
    static const int bits = std::min(ask_processor(), BYWAY_MAX_VECTOR_BITS);
    return bits;
}

}  // namespace byway::detail
