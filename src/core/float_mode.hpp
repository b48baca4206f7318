// Games often flush denormals to zero or change the rounding mode. Both belong to the thread, and change our bits.
#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64) && !defined(__GNUC__)
#include <intrin.h>
#endif

namespace byway::detail {

/// Sets the IEEE defaults while it lives.
class FloatModeScope {
  public:
    FloatModeScope() : outer_(read()) {
        if ((outer_ & mode_bits) != 0) {
            write(outer_ & ~mode_bits);
        }
    }
    FloatModeScope(const FloatModeScope&) = delete;
    FloatModeScope& operator=(const FloatModeScope&) = delete;
    ~FloatModeScope() {
        if ((outer_ & mode_bits) != 0) {
            write(outer_);
        }
    }

  private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint64_t mode_bits = 0xE040;  // MXCSR: flush to zero, rounding, denormals are zero
    static std::uint64_t read() { return _mm_getcsr(); }
    static void write(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__) && defined(__GNUC__)
    static constexpr std::uint64_t mode_bits = 0x1C00000;  // FPCR: flush to zero, rounding
    static std::uint64_t read() {
        std::uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#elif defined(_M_ARM64)
    static constexpr std::uint64_t mode_bits = 0x1C00000;
    static constexpr int fpcr = 0x5A20;  // ARM64_SYSREG(3, 3, 4, 4, 0)
    static std::uint64_t read() { return static_cast<std::uint64_t>(_ReadStatusReg(fpcr)); }
    static void write(std::uint64_t mode) { _WriteStatusReg(fpcr, static_cast<std::int64_t>(mode)); }
#else
    // WebAssembly has no modes. On any other processor, the caller must leave them at their defaults.
    static constexpr std::uint64_t mode_bits = 0;
    static std::uint64_t read() { return 0; }
    static void write(std::uint64_t /*mode*/) {}
#endif

    std::uint64_t outer_;
};

}  // namespace byway::detail
