// Read before each source of one build, so that the library meets what another compiler, such as MSVC, could show it:
// no GNU extensions, and a sort that leaves equal items in another order.
#pragma once

// The standard library itself needs the extensions, so it comes first.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cfenv>
#include <charconv>
#include <cmath>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <thread>
#include <vector>

#undef __GNUC__
#undef __clang__

namespace std::ranges {

template <random_access_range Range, typename Less = ranges::less, typename Projection = identity>
void reverse_and_sort(Range&& range, Less less = {}, Projection projection = {}) {
    ranges::reverse(range);
    ranges::sort(range, less, projection);
}

template <random_access_iterator Iterator, typename Less = ranges::less, typename Projection = identity>
void reverse_and_sort(Iterator first, Iterator last, Less less = {}, Projection projection = {}) {
    ranges::reverse(first, last);
    ranges::sort(first, last, less, projection);
}

}  // namespace std::ranges

#define sort reverse_and_sort
