#include "run/timeline.hpp"

#include <fmt/core.h>

#include "text.hpp"

namespace byway::cli {
namespace {

constexpr double hold_seconds = 1;

bool is_constant(const Values& values) {
    return std::ranges::all_of(values, [&](const auto& change) { return change.value == values[0].value; });
}

}  // namespace

Timeline::Timeline(std::uint64_t steps, double rate)
    : steps_(steps),
      rate_(rate),
      loop_steps_(steps + static_cast<std::uint64_t>(std::ceil(hold_seconds * rate))),
      decimals_(static_cast<int>(std::to_string(loop_steps_).size()) + 1) {}

Animated Timeline::switched(std::string_view attribute, const Values& values) const {
    return {fmt::format(R"( {}="{}")", attribute, values[0].value),
            is_constant(values)
                ? ""
                : fmt::format(R"(<animate attributeName="{}" calcMode="discrete"{}/>)", attribute, timing(values))};
}

Animated Timeline::transformed(std::string_view type, Values values) const {
    Animated animated = {fmt::format(R"x( transform="{}({})")x", type, values[0].value), {}};
    if (is_constant(values)) {
        return animated;
    }
    // SMIL wants a value at each end of the loop.
    if (values[0].step > 0) {
        values.insert(values.begin(), {0, values[0].value});
    }
    values.push_back({loop_steps_, values.back().value});
    animated.child = fmt::format(R"(<animateTransform attributeName="transform" type="{}"{}/>)", type, timing(values));
    return animated;
}

std::string Timeline::timing(const Values& values) const {
    std::vector<std::string> times;
    std::vector<std::string> list;
    for (const auto& [step, value] : values) {
        times.push_back(rounded(static_cast<double>(step) / static_cast<double>(loop_steps_), decimals_));
        list.push_back(value);
    }
    return fmt::format(R"( dur="{}s" repeatCount="indefinite" keyTimes="{}" values="{}")",
                       rounded(static_cast<double>(loop_steps_) / rate_, 4), joined(times, ";"), joined(list, ";"));
}

}  // namespace byway::cli
