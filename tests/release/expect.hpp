// The checks of the release programs. A failed one is printed, and makes the program's exit status 1.
#pragma once

#include <byway/core.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>

inline int failures = 0;

inline void expect(bool holds, const char* text, const char* file, int line) {
    if (!holds) {
        std::printf("%s:%d: expected %s\n", file, line, text);
        ++failures;
    }
}

inline void expect_between(double value, double least, double most, const char* text, const char* file, int line) {
    if (const bool is_between = value >= least && value <= most; !is_between) {
        std::printf("%s:%d: %s is %g, not from %g to %g\n", file, line, text, value, least, most);
        ++failures;
    }
}

#define EXPECT(...) expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define EXPECT_BETWEEN(value, least, most) expect_between(value, least, most, #value, __FILE__, __LINE__)
#define EXPECT_NEAR(value, wanted, slack) EXPECT_BETWEEN(value, (wanted) - (slack), (wanted) + (slack))

/// Ends the program if the result is an error.
template <typename Result>
void need(const Result& result) {
    if (!result) {
        std::puts(result.error().message());
        std::exit(1);
    }
}

/// The result's value. Ends the program if it is an error.
template <typename Result>
auto take(Result result) {
    need(result);
    return std::move(*result);
}

inline double distance(byway::Vec3 a, byway::Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

inline int verdict() { return failures == 0 ? 0 : 1; }
