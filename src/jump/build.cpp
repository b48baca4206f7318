#include "jump/build.hpp"

#include "core/error.hpp"
#include "core/float_mode.hpp"

namespace byway::detail::jump {
namespace {

constexpr double margin_share = 0.2;

struct Limit {
    std::string_view name;
    std::optional<double> value;
    bool may_be_zero = false;
    double most = 1e12;
};

Result<> check_numbers(const JumpBody& body) {
    const std::array<Limit, 16> limits = {{
        {"width", body.width},
        {"height", body.height, false, 1000 * body.width},
        {"run_speed", body.run_speed},
        {"jump_speed", body.jump_speed, true},
        {"gravity", body.gravity},
        {"ground_acceleration", body.ground_acceleration},
        {"air_acceleration", body.air_acceleration, true},
        {"terminal_speed", body.terminal_speed},
        {"released_speed", body.released_speed, true},
        {"air_jumps", body.air_jumps, true, 3},
        {"air_jump_speed", body.air_jump_speed, true},
        {"climb_speed", body.climb_speed, true},
        {"max_slope", body.max_slope, true, 80},
        {"step_height", body.step_height, true, body.height},
        {"margin", body.margin, false, body.width},
        {"max_fall", body.max_fall},
    }};
    for (const auto& [name, given, may_be_zero, most] : limits) {
        const double value = given.value_or(most);
        if (std::isnan(value) || value > most || value < (may_be_zero ? 0 : 1e-12)) {
            return invalid("the body's ", name, " is ", value, ", but must be ", may_be_zero ? "0 or more" : "above 0",
                           ", and at most ", most);
        }
    }
    return {};
}

/// These catch a mix of units, such as a width in tiles with a speed in pixels.
Result<> check_proportions(const JumpBody& body, double tick) {
    const double speed = std::max(body.jump_speed, body.air_jump_speed.value_or(0));
    if (2 * speed / body.gravity > Build::longest_flight / 2) {
        return invalid("a jump at ", speed, " under a gravity of ", body.gravity, " lasts ", 2 * speed / body.gravity,
                       " s, but may last at most ", Build::longest_flight / 2);
    }
    if (speed * speed / (2 * body.gravity) > 1000 * body.width) {
        return invalid("the body jumps over 1,000 times as high as its width of ", body.width);
    }
    if (body.run_speed * tick > 8 * body.width) {
        return invalid("the body runs over 8 times its width of ", body.width, " in a tick");
    }
    if (body.width > 600 * body.run_speed) {
        return invalid("the body takes over ten minutes to run its width of ", body.width);
    }
    if (body.ground_acceleration && body.run_speed / *body.ground_acceleration > Build::longest_flight / 2) {
        return invalid("the body takes over ", Build::longest_flight / 2, " s to get to its run speed");
    }
    return {};
}

struct Leap {
    double apex = 0;
    /// Along x, when the feet last come down to the height that was asked about.
    double distance = 0;
};

/// A running jump under an open sky. Each air jump is made once the upward speed is down to `next_at`.
Leap leap(const Build& build, double rise, double next_at) {
    JumpState state = {.velocity = {build.body.run_speed, 0}, .is_grounded = true};
    Leap found;
    for (std::uint32_t tick = 0; tick < build.ticks_in(2 * Build::longest_flight); ++tick) {
        const bool has_more = state.air_jumps_made < build.body.air_jumps;
        const bool lets_go = tick > 0 && has_more && state.was_jump_held && state.velocity.y <= next_at;
        build.accelerate(state, {.move = 1, .jump = !lets_go});
        state.is_grounded = false;
        const double before = state.position.y;
        state.position = state.position + state.velocity * build.tick;
        found.apex = std::max(found.apex, state.position.y);
        found.distance = before >= rise && state.position.y < rise ? state.position.x : found.distance;
        if (!has_more && state.velocity.y < 0 && state.position.y < rise) {
            break;
        }
    }
    return found;
}

}  // namespace

Result<Build> Build::make(const JumpBody& body, const JumpMapDef& def) {
    Build build = {.body = body, .axes = {def.y_down ? -1.0 : 1.0}, .tick = 1 / def.rate};
    if (const Result<> checked = check_numbers(body); !checked) {
        return checked.error();
    }
    if (const Result<> checked = check_proportions(body, build.tick); !checked) {
        return checked.error();
    }
    // A body that cannot stop at once takes off in whichever tick brings it nearest.
    const double least_margin = body.ground_acceleration ? 0.6 * body.run_speed * build.tick : 0;
    if (least_margin > body.width) {
        return invalid("a body with a ground_acceleration may run at most 1.6 times its width in a tick");
    }
    const double apex = body.jump_speed * body.jump_speed / (2 * body.gravity);
    build.margin = std::max({body.margin.value_or(margin_share * body.width), least_margin, body.width / 256});
    build.max_fall = body.max_fall.value_or(std::max(32 * body.width, 8 * apex));
    build.climb_speed = body.climb_speed.value_or(body.run_speed);
    build.body.margin = build.margin;
    build.body.max_fall = build.max_fall;
    build.body.climb_speed = build.climb_speed;
    build.body.air_jump_speed = body.air_jump_speed.value_or(body.jump_speed);
    build.skin = body.width / 4096;
    const Vec2 steepest = direction(body.max_slope);
    build.max_rise = steepest.y / steepest.x * (1 + 1e-9);

    // Half a width's run, but at least 15 choices a second, and at most 24 in a jump.
    const double seconds =
        std::max(std::min(body.width / 2 / body.run_speed, 1.0 / 15), body.jump_speed / body.gravity / 12);
    build.period = static_cast<std::uint32_t>(std::max(round_to_int(seconds / build.tick), 1));
    return build;
}

double Build::run_up(double speed) const {
    return speed == 0 ? 0
                      : speed * speed / (2 * body.ground_acceleration.value_or(infinity)) + 2 * std::abs(speed) * tick;
}

double Build::delay(double speed) const {
    const double lack = body.run_speed - std::abs(speed);
    return lack * lack / (body.run_speed * body.ground_acceleration.value_or(infinity));
}

double Build::furthest_flight() const {
    const double jumping = 2 * (body.jump_speed + body.air_jumps * body.air_jump_speed.value_or(0)) / body.gravity;
    const double falling = std::sqrt(2 * max_fall / body.gravity) + max_fall / body.terminal_speed.value_or(infinity);
    return body.run_speed * std::min(jumping + falling, longest_flight) + 2 * body.width;
}

void Build::accelerate(JumpState& state, const JumpInput& input) const {
    Vec3& velocity = state.velocity;
    const bool is_held = state.is_grounded || state.is_on_ladder;
    const std::optional<double>& acceleration = is_held ? body.ground_acceleration : body.air_acceleration;
    state.air_jumps_made = is_held ? 0 : state.air_jumps_made;
    if (input.jump && !state.was_jump_held && (is_held ? body.jump_speed > 0 : state.air_jumps_made < body.air_jumps)) {
        velocity.y = is_held ? body.jump_speed : body.air_jump_speed.value_or(0);
        state.air_jumps_made += is_held ? 0 : 1;
        state.is_on_ladder = false;
    }
    state.was_jump_held = input.jump;

    const double wanted = std::clamp(input.move, -1.0, 1.0) * body.run_speed;
    if (state.is_on_ladder) {
        velocity = {wanted, std::clamp(input.climb, -1.0, 1.0) * climb_speed};
        return;
    }
    velocity.x = acceleration ? std::clamp(wanted, velocity.x - *acceleration * tick, velocity.x + *acceleration * tick)
                              : wanted;
    if (body.released_speed && !input.jump) {
        velocity.y = std::min(velocity.y, *body.released_speed);
    }
    velocity.y = std::max(velocity.y - body.gravity * tick, -body.terminal_speed.value_or(infinity));
}

double Build::highest_ledge() const { return std::max(leap(*this, 0, 0).apex - nudge(), body.step_height); }

std::optional<double> Build::widest_gap(double rise) const {
    double distance = 0;
    for (int i = 0; i <= (body.air_jumps > 0 ? 8 : 0); ++i) {
        distance = std::max(distance, leap(*this, rise, -body.jump_speed * i / 6).distance);
    }
    if (distance == 0 || rise > highest_ledge() || rise < -max_fall) {
        return std::nullopt;
    }
    return distance + body.width - 2 * margin - footing();
}

}  // namespace byway::detail::jump

/// With the speed updated before the position, a jump is the parabola of a speed that is half a tick's gravity less.
byway::JumpBody byway::with_jump(JumpBody body, double height, double distance, double rate) {
    const detail::FloatModeScope mode;
    const double apex = height + body.margin.value_or(detail::jump::margin_share * body.width) / 2;
    const double seconds = distance / body.run_speed;
    body.gravity = 8 * apex / (seconds * seconds);
    body.jump_speed = 4 * apex / seconds + body.gravity / rate / 2;
    return body;
}
