#include "core/math.hpp"

#include <cfloat>
#include <numbers>

#include "core/float_mode.hpp"

// Either would change results without a word. See docs/determinism.md.
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Byway cannot be compiled with fast-math: give that flag to your own targets only"
#endif
#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Byway needs each step of arithmetic to be rounded: compile it with -msse2 -mfpmath=sse"
#endif

namespace byway {
namespace detail {

Vec2 direction(double degrees) {
    const double in_circle = std::fmod(degrees, 360);  // fmod is exact, so it is the same everywhere
    const double quarters = std::floor(in_circle / 90 + 0.5);
    const double angle = (in_circle - 90 * quarters) * (std::numbers::pi / 180);

    // Taylor series in Horner's form. Within 45 degrees, the first term left out is below 1e-20.
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * angle * angle / (power * (power - 1));
        sine = 1 - sine * angle * angle / (power * (power + 1));
    }
    Vec2 result = {cosine, sine * angle};
    const int turns = std::isfinite(quarters) ? static_cast<int>(quarters) & 3 : 0;
    for (int i = 0; i < turns; ++i) {
        result = left_of(result);
    }
    return result;
}

}  // namespace detail

Quat rotation(Vec3 axis, double degrees) {
    const detail::FloatModeScope mode;
    const detail::Vec2 half = detail::direction(degrees / 2);
    const double factor = half.y / detail::length(axis);
    return {axis.x * factor, axis.y * factor, axis.z * factor, half.x};
}

}  // namespace byway
