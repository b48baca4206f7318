// A body's build: its numbers with the defaults filled in, and what follows from them.
#pragma once

#include "jump/shapes.hpp"

namespace byway::detail::jump {

struct Build {
    /// No flight is followed for longer.
    static constexpr double longest_flight = 20;

    /// `air_jump_speed`, `climb_speed`, `margin` and `max_fall` are set.
    JumpBody body = {};
    Axes axes = {};
    /// Seconds.
    double tick = 1;
    double margin = 0;
    double max_fall = 0;
    double climb_speed = 0;
    /// Shapes that overlap by less than this only touch.
    double skin = 0;
    /// The steepest floor's rise for each unit along x.
    double max_rise = 0;
    /// The ticks between the moments at which a search may change its inputs.
    std::uint32_t period = 1;

    static Result<Build> make(const JumpBody& body, const JumpMapDef& def);

    /// Whether the speed that it takes off with matters.
    [[nodiscard]] bool has_inertia() const { return body.ground_acceleration.has_value(); }
    /// How far it runs in a period.
    [[nodiscard]] double stride() const { return body.run_speed * tick * period; }
    /// How far from a ladder's line it may take hold.
    [[nodiscard]] double ladder_reach() const { return std::min(body.width / 2 + margin, 0.95 * body.width); }
    /// How much of it must be on the floor that it lands on. It is more than a proof's shortest stride.
    [[nodiscard]] double footing() const { return margin / 3; }
    /// How far a proof moves the body up and down.
    [[nodiscard]] double nudge() const { return margin / 8; }
    [[nodiscard]] std::uint32_t ticks_in(double seconds) const {
        return static_cast<std::uint32_t>(seconds / tick) + 1;
    }
    /// The floor that it takes to get from rest to a speed, with two ticks to spare.
    [[nodiscard]] double run_up(double speed) const;
    /// The seconds that it loses by slowing down to a speed, and getting back to a run.
    [[nodiscard]] double delay(double speed) const;
    [[nodiscard]] double default_snap_range() const { return std::max(body.height, 2 * body.width); }
    /// At least as far as any flight goes along x.
    [[nodiscard]] double furthest_flight() const;

    /// The first half of the built-in tick: all but taking hold of ladders, and moving.
    void accelerate(JumpState& state, const JumpInput& input) const;

    [[nodiscard]] double highest_ledge() const;
    [[nodiscard]] std::optional<double> widest_gap(double rise) const;
};

}  // namespace byway::detail::jump
