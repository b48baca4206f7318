#include "jump/pilot.hpp"

namespace byway::detail::jump {
namespace {

/// The share of its deceleration that it plans with, which leaves some for a game whose bodies brake less well.
constexpr double braking_share = 0.7;
/// How far from a link's speed a take-off may be, as a share of the run speed.
constexpr double speed_leeway = 0.02;

double share_of(double wanted, double most) { return std::clamp(wanted / most, -1.0, 1.0); }

/// How far outside its interval a take-off may be. A game whose `move` is only on or off needs half a tick's run.
double take_off_leeway(const Build& build, const Link& link) {
    const double half_tick =
        0.55 * build.tick * std::max(std::abs(link.speed), build.has_inertia() ? 0 : build.body.run_speed);
    return std::clamp(half_tick, build.margin / 4, 0.95 * build.margin);
}

}  // namespace

JumpInput walk_to(const Chart& chart, const JumpState& state, Place target) {
    const Build& build = chart.build;
    const Vec2 away = chart.point(target) - plan(state.position);
    if (chart[target.span].is_ladder) {
        return {.move = share_of(away.x / build.tick, build.body.run_speed),
                .climb = share_of(away.y / build.tick, build.climb_speed)};
    }
    double speed = std::abs(away.x) / build.tick;
    if (build.has_inertia()) {
        // The speed from which it just stops, a tick at a time.
        const double braking = braking_share * build.body.ground_acceleration.value_or(0);
        const double half_step = braking * build.tick / 2;
        speed = std::min(speed, std::sqrt(2 * braking * std::abs(away.x) + half_step * half_step) - half_step);
    }
    return {.move = share_of(std::copysign(speed, away.x), build.body.run_speed)};
}

std::optional<JumpInput> Approach::steer(const Chart& chart, const JumpState& state, Place take_off, const Link& link) {
    const Build& build = chart.build;
    const Span& span = chart[take_off.span];
    const double at = span.along(plan(state.position));
    const double leeway = take_off_leeway(build, link);
    const bool is_there = at >= link.take_off[0] - leeway && at <= link.take_off[1] + leeway;
    const bool keeps_speed = build.has_inertia() || (span.is_ladder && build.body.air_acceleration);
    const bool has_speed =
        !keeps_speed || std::abs(state.velocity.x - link.speed) <= speed_leeway * build.body.run_speed;
    const bool is_in_line = !span.is_ladder || std::abs(state.position.x - span.from.x) <= build.margin / 4;
    if (is_there && has_speed && is_in_line) {
        return std::nullopt;
    }
    if (link.speed == 0) {
        return walk_to(chart, state, {take_off.span, std::clamp(at, link.take_off[0], link.take_off[1])});
    }

    // From here on, forward is the way of the run-up.
    const double sign = std::copysign(1.0, link.speed);
    const double to_first = sign * (link.take_off[sign > 0 ? 0 : 1] - at);
    const double to_last = sign * (link.take_off[sign > 0 ? 1 : 0] - at);
    is_under_way_ = to_first <= build.run_up(build.body.run_speed) + build.run_up(link.speed);
    if (!is_under_way_) {
        is_running_up_ = false;
        return JumpInput{.move = sign};
    }
    const double speed = sign * state.velocity.x;
    const double wanted = std::abs(link.speed);
    const double change = (wanted * wanted - speed * speed) * (speed > wanted ? -1 : 1);
    // A tick's run to spare, and a tick more if it must first turn round.
    const double spare = has_speed ? 0 : (wanted - std::min(speed, 0.0)) * build.tick;
    const double needed = change / (2 * build.body.ground_acceleration.value_or(infinity)) + spare;
    is_running_up_ = is_running_up_ ? to_last > -leeway : needed <= to_last && to_last > 0;
    if (is_running_up_) {
        return JumpInput{.move = link.speed / build.body.run_speed};
    }
    return walk_to(chart, state, {take_off.span, link.take_off[sign > 0 ? 1 : 0] - sign * build.run_up(link.speed)});
}

void Replay::begin(const Chart& chart, const JumpState& state, Place from, const Link& link, const Span& span) {
    *this = {};
    std::ranges::copy(span.presses_of(link), presses_.begin());
    press_count_ = link.press_count;
    last_tick_ = link.ticks + chart.build.ticks_in(0.5);
    shadow_ =
        poised({state.position.x, span.is_ladder ? state.position.y : chart.point(from).y}, span.is_ladder, link.speed);
}

std::optional<JumpInput> Replay::steer(const Chart& chart, const JumpState& state) {
    const Build& build = chart.build;
    const Vec2 drift = plan(shadow_.position) - plan(state.position);
    const double slack = build.body.width + 2 * build.tick * std::abs(shadow_.velocity.y);
    has_left_ = has_left_ || !is_held(state);
    if (ticks_ > last_tick_ || std::abs(drift.x) > build.body.width + build.stride() ||
        std::abs(drift.y) > slack + build.body.height / 2) {
        return std::nullopt;
    }
    std::size_t press = 0;
    for (std::uint32_t end = presses_[0].ticks; press + 1 < press_count_ && ticks_ >= end;
         end += presses_[press].ticks) {
        ++press;
    }
    ++ticks_;
    JumpInput input = presses_[press].input;
    if (!has_shadow_left_ || !is_held(shadow_)) {
        Physics(chart).tick(shadow_, input);
        has_shadow_left_ = has_shadow_left_ || !is_held(shadow_);
    }
    if (has_left_ && std::abs(drift.x) > build.margin / 8) {
        const double seconds = build.body.air_acceleration ? 0.15 : 2 * build.tick;
        input.move = std::clamp(input.move + drift.x / (seconds * build.body.run_speed), -1.0, 1.0);
    }
    return input;
}

std::optional<JumpInput> recover(const Chart& chart, const JumpState& state, std::optional<Place> wanted) {
    const bool is_rising = state.was_jump_held && state.velocity.y > 0;
    const bool may_jump =
        state.air_jumps_made < chart.build.body.air_jumps && !state.was_jump_held && state.velocity.y < 0;
    std::optional<JumpInput> safe;
    for (const bool jumps : {false, true}) {
        for (const double move : {0.0, 0.5, -0.5, 1.0, -1.0}) {
            const JumpInput input = {.move = move, .jump = jumps || is_rising};
            const std::optional<Place> landing =
                !jumps || may_jump ? fly_until_landing(chart, state, input) : std::nullopt;
            if (landing && (!wanted || chart.distance(*landing, *wanted) != infinity)) {
                return input;
            }
            safe = landing && !safe ? input : safe;
        }
    }
    return safe;
}

}  // namespace byway::detail::jump
