// SMIL elements, all on one loop: the run, and then a short hold of its end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "run/recording.hpp"

namespace byway::cli {

/// Values of an attribute, by step.
using Values = std::vector<Change<std::string>>;

/// An attribute with its first value, which a viewer that does not animate shows, and the child that changes it.
struct Animated {
    std::string attribute;
    std::string child;
};

class Timeline {
  public:
    Timeline(std::uint64_t steps, double rate);

    [[nodiscard]] std::uint64_t steps() const { return steps_; }
    [[nodiscard]] double rate() const { return rate_; }

    /// Each value holds until the next. The first must be at step 0.
    [[nodiscard]] Animated switched(std::string_view attribute, const Values& values) const;
    /// A transform of a type such as "translate", which glides from each value to the next. There must be one.
    [[nodiscard]] Animated transformed(std::string_view type, Values values) const;

  private:
    [[nodiscard]] std::string timing(const Values& values) const;

    std::uint64_t steps_;
    double rate_;
    /// With the hold.
    std::uint64_t loop_steps_;
    /// Enough to tell one step from the next, as a share of the loop.
    int decimals_;
};

}  // namespace byway::cli
