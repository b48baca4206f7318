// Trying inputs from one span, to see where they take the body.
#pragma once

#include "jump/physics.hpp"

namespace byway::detail::jump {

enum class Fate : std::uint8_t { going, arrived, failed };

struct Runner {
    JumpState state = {};
    Fate fate = Fate::going;
    /// Whether it has been in the air.
    bool has_left = false;
    /// Where it arrived.
    Place landing = {};
};

/// Some inputs that seem to lead somewhere.
struct Candidate {
    double take_off = 0;
    double speed = 0;
    Place landing = {};
    std::uint32_t ticks = 0;
    /// In the explorer's list.
    std::uint32_t first_press = 0;
    std::uint32_t press_count = 0;
};

class Trial {
  public:
    Trial(const Chart& chart, SpanRef source);

    [[nodiscard]] const Chart& chart() const { return chart_; }
    [[nodiscard]] SpanRef source() const { return source_; }
    [[nodiscard]] const Span& span() const { return chart_[source_]; }
    Physics& physics() { return physics_; }

    /// A body at a take-off, which may be beyond the span's end. A wall holds it back. There is none past a ledge, or
    /// without room for the run-up.
    [[nodiscard]] std::optional<Runner> start(double take_off, double speed) const;
    void tick(Runner& runner, const JumpInput& input);

  private:
    const Chart& chart_;
    SpanRef source_;
    Physics physics_;
    /// The spans that it can walk to, as far as it could fly. A landing there is of no use.
    Array<SpanRef> own_floor_;
};

/// Whether each of two places can be walked to from the other.
inline bool is_same_floor(const Chart& chart, Place a, Place b) {
    return a.span == b.span || (chart.distance(a, b) != infinity && chart.distance(b, a) != infinity);
}

}  // namespace byway::detail::jump
