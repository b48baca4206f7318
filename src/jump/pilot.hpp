// The inputs for one stretch of a route: along a span, up to a take-off, through a link, or out of a fall.
#pragma once

#include "jump/physics.hpp"

namespace byway::detail::jump {

/// Along the floor or the ladder that the body is on, so that it stops at `target`.
JumpInput walk_to(const Chart& chart, const JumpState& state, Place target);

/// Brings a body to a link's take-off, with the speed that it needs.
class Approach {
  public:
    /// None once the link can start in this tick.
    std::optional<JumpInput> steer(const Chart& chart, const JumpState& state, Place take_off, const Link& link);

    /// Whether it is backing away for a run-up, or making one.
    [[nodiscard]] bool is_under_way() const { return is_under_way_; }

  private:
    bool is_under_way_ = false;
    bool is_running_up_ = false;
};

/// Plays a link's inputs, and leans against any drift from where they should have taken the body.
class Replay {
  public:
    void begin(const Chart& chart, const JumpState& state, Place from, const Link& link, const Span& span);
    /// None if the body is too far from where it should be.
    std::optional<JumpInput> steer(const Chart& chart, const JumpState& state);

    /// Whether the body has been in the air since it began.
    [[nodiscard]] bool has_left() const { return has_left_; }

  private:
    std::array<JumpPress, Link::most_presses> presses_ = {};
    std::uint32_t press_count_ = 0;
    std::uint32_t ticks_ = 0;
    std::uint32_t last_tick_ = 0;
    bool has_left_ = false;
    /// The body as the map's own physics moves it. It waits where it lands.
    JumpState shadow_ = {};
    bool has_shadow_left_ = false;
};

/// For a body in the air with no link to follow: an input that lands it unhurt, on the floor of `wanted` if it can.
/// None if no input lands it.
std::optional<JumpInput> recover(const Chart& chart, const JumpState& state, std::optional<Place> wanted);

}  // namespace byway::detail::jump
