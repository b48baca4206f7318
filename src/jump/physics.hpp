// The built-in tick. docs/side-scrollers.md states its rules.
#pragma once

#include "jump/chart.hpp"

namespace byway::detail::jump {

/// Steps one body at a time. It remembers the barriers round the last place, so the chart must not change meanwhile.
class Physics {
  public:
    explicit Physics(const Chart& chart) : chart_(chart), build_(chart.build) {}

    [[nodiscard]] const Build& build() const { return build_; }

    /// By the body's own step function, if it has one.
    void tick(JumpState& state, const JumpInput& input);
    void step(JumpState& state, const JumpInput& input);
    void move(JumpState& state, const JumpInput& input);

    /// Whether the last tick slid, or met a sloped face in the air without landing. Engines differ most there.
    [[nodiscard]] bool has_scraped() const { return has_scraped_; }
    /// Whether the body is clear of solids.
    bool is_free(Vec2 at);
    /// The top of the highest ladder that the body overlaps, or minus infinity.
    double ladder_top(Vec2 at, bool may_stand_on_top);

  private:
    /// Makes `near_` hold every barrier that meets this.
    void look_at(const Rect& rect) {
        if (!seen_.holds(rect)) {
            gather(rect);
        }
    }
    void gather(const Rect& rect);

    /// These return how much of the distance is left.
    double follow_floor(Vec2& at, double distance, bool drops);
    double move_across(Vec2& at, double distance);
    std::optional<double> floor_at(Vec2 at, double allowance, bool drops);
    void move_up(JumpState& state, Vec2& at, double distance);
    void move_down(JumpState& state, Vec2& at, Vec2 start, double distance, bool drops);
    /// The highest top on the way down to `lowest`.
    const Barrier* find_ground(Vec2 at, Vec2 start, double lowest, bool drops) const;
    void slide(JumpState& state, Vec2& at, const Barrier& slope, double lowest);
    [[nodiscard]] bool is_in(JumpRole role, Vec2 at) const;

    const Chart& chart_;
    const Build& build_;
    Rect seen_ = {};
    std::span<const Barrier* const> near_ = {};
    /// `near_` is in the first if it fits, so that most steps allocate nothing.
    std::array<const Barrier*, 64> few_ = {};
    Array<const Barrier*> many_;
    bool has_scraped_ = false;
};

/// Gives the input of each tick in turn. The last is held for ever.
class Playback {
  public:
    explicit Playback(std::span<const JumpPress> presses) : rest_(presses) {}

    const JumpInput& next() {
        if (rest_.size() > 1 && used_ >= rest_.front().ticks) {
            rest_ = rest_.subspan(1);
            used_ = 0;
        }
        ++used_;
        return rest_.front().input;
    }

  private:
    std::span<const JumpPress> rest_;
    std::uint32_t used_ = 0;
};

/// A body that is about to take a link.
inline JumpState poised(Vec2 at, bool is_on_ladder, double speed) {
    return {
        .position = {at.x, at.y}, .velocity = {speed, 0}, .is_grounded = !is_on_ladder, .is_on_ladder = is_on_ladder};
}

inline bool is_held(const JumpState& state) { return state.is_grounded || state.is_on_ladder; }

/// Lets a body go on with one input, and returns where it comes to a span unhurt.
std::optional<Place> fly_until_landing(const Chart& chart, JumpState state, const JumpInput& input);

}  // namespace byway::detail::jump
