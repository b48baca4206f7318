#include "jump/explorer.hpp"

#include "core/hash.hpp"

namespace byway::detail::jump {
namespace {

constexpr std::array<double, 3> moves = {0, 1, -1};
/// Seconds in which a body must get off its own floor or ladder.
constexpr double longest_walk_off = 2;
/// An air jump is tried only once the upward speed is below this share of a jump's. Sooner gains little.
constexpr double air_jump_below = 0.3;

/// Calls `visit` for both ends, which reach furthest, and then for places between them at most `stride` apart.
template <typename Visit>
void for_each_take_off(const Span& span, const Build& build, double stride, Visit visit) {
    const auto inset = [&](End end) { return end == End::ledge ? build.margin + build.skin : 0; };
    const double low = span.low() + inset(span.ends[0]);
    const double high = span.high() - inset(span.ends[1]);
    if (low > high) {
        return;
    }
    const auto parts = static_cast<int>(std::ceil((high - low) / stride));
    visit(low, -1);
    visit(high, 1);
    for (int part = 1; part < parts; ++part) {
        visit(low + (high - low) * part / parts, 0);
    }
}

}  // namespace

void Explorer::explore(Trial& trial) {
    trial_ = &trial;
    build_ = &trial.chart().build;
    candidates.clear();
    presses.clear();
    nodes_.clear();
    seen_.clear();
    touched = Rect::at(trial.span().from);
    touched.include(trial.span().to);
    const double spread = 2 * build_->margin;
    const double starting = std::sqrt(2 * spread / build_->body.ground_acceleration.value_or(infinity));
    lag_ = build_->ticks_in(std::max(spread / build_->body.run_speed, starting)) + 2;
    find_lowest_landing();

    trial.span().is_ladder ? start_from_ladder() : start_from_floor();
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        if (nodes_[node].forks) {
            fork(node);
        }
    }
}

void Explorer::find_lowest_landing() {
    Rect below = touched.grown(build_->furthest_flight(), 0);
    below.low.y -= build_->max_fall;
    lowest_ = touched.low.y;
    trial_->chart().for_each_span(
        below, [&](SpanRef /*ref*/, const Span& span) { lowest_ = std::min({lowest_, span.from.y, span.to.y}); });
    lowest_ = std::max(lowest_, below.low.y) - build_->margin;
}

void Explorer::start_from_floor() {
    const Span& span = trial_->span();
    const double run = build_->body.run_speed;
    const std::array<double, 5> all_speeds = {0, run, -run, run / 2, -run / 2};
    const std::span<const double> speeds = std::span(all_speeds).first(build_->has_inertia() ? all_speeds.size() : 1);

    trial_->chart().for_each_span(touched.grown(build_->ladder_reach(), build_->body.height),
                                  [&](SpanRef, const Span& other) {
                                      if (other.is_ladder) {
                                          start(std::clamp(other.from.x, span.low(), span.high()), 0, {.climb = 1});
                                          start(std::clamp(other.from.x, span.low(), span.high()), 0, {.climb = -1});
                                      }
                                  });
    const double stride = std::max(build_->stride(), build_->body.width / 2);
    for_each_take_off(span, *build_, stride, [&](double take_off, double outwards) {
        for (const double speed : speeds) {
            if (outwards != 0 && speed * outwards >= 0 && span.ends[outwards < 0 ? 0 : 1] != End::joined) {
                start(take_off, speed, {.move = speed == 0 ? outwards : speed / run});
            }
        }
        for (const double move : moves) {
            if (span.has_platform) {
                start(take_off, 0, {.move = move, .drop = true});
            }
        }
    });
    for (const double speed : speeds) {
        for_each_take_off(span, *build_, stride,
                          [&](double take_off, double /*outwards*/) { start_jumps(take_off, speed); });
    }
}

void Explorer::start_from_ladder() {
    const double stride = std::max(build_->body.height / 2, build_->body.width);
    for_each_take_off(trial_->span(), *build_, stride, [&](double take_off, double outwards) {
        if (outwards != 0 && trial_->span().ends[outwards < 0 ? 0 : 1] != End::joined) {
            start(take_off, 0, {.climb = outwards});
        }
        for (const double move : moves) {
            start(take_off, 0, {.move = move, .drop = move == 0});
        }
        start_jumps(take_off, 0);
    });
}

void Explorer::start_jumps(double take_off, double speed) {
    const JumpBody& body = build_->body;
    if (body.jump_speed == 0) {
        return;
    }
    if (speed != 0) {
        start(take_off, speed, {.move = speed / body.run_speed, .jump = true});
        return;
    }
    for (const double move : moves) {
        start(take_off, 0, {.move = move, .jump = true});
    }
    // With little control in the air, how far it goes is chosen as it leaves.
    if (body.air_acceleration && !build_->has_inertia()) {
        start(take_off, 0, {.move = 0.5, .jump = true});
        start(take_off, 0, {.move = -0.5, .jump = true});
    }
}

void Explorer::start(double take_off, double speed, const JumpInput& input) {
    const std::optional<Runner> first = trial_->start(take_off - build_->margin, speed);
    const std::optional<Runner> second = trial_->start(take_off + build_->margin, speed);
    if (first && second) {
        nodes_.push_back({.pair = {*first, *second}, .take_off = take_off, .speed = speed});
        // The first flights are the simplest, and go furthest.
        fly(count_of(nodes_) - 1, input, true);
    }
}

/// Buttons are let go as soon as they have done their work.
JumpInput Explorer::carried_on(JumpInput input, const JumpState& state) const {
    input.drop = false;
    input.jump = input.jump && build_->body.released_speed && state.velocity.y > *build_->body.released_speed;
    return input;
}

void Explorer::fork(std::uint32_t node) {
    const JumpState state = nodes_[node].pair[0].state;
    const JumpInput last = nodes_[node].press.input;
    const JumpInput held = carried_on(last, state);
    const JumpBody& body = build_->body;
    for (const double move : moves) {
        if (move != held.move && body.air_acceleration != 0.0) {
            fly(node, {.move = move, .jump = held.jump});
        }
    }
    if (held.jump) {
        fly(node, {.move = held.move});
    }
    if (!last.jump && state.air_jumps_made < body.air_jumps && state.velocity.y < air_jump_below * body.jump_speed) {
        const Span& span = trial_->span();
        const double to_end = std::min(nodes_[node].take_off - span.low(), span.high() - nodes_[node].take_off);
        fly(node, {.move = held.move, .jump = true}, nodes_[node].is_bold && to_end < 2 * build_->margin);
    }
    if (build_->climb_speed > 0 && trial_->physics().ladder_top(plan(state.position), false) != -infinity) {
        fly(node, {.climb = 1});
    }
}

void Explorer::fly(std::uint32_t from, JumpInput input, bool is_bold) {
    Node node = nodes_[from];
    node.is_bold = is_bold;
    std::uint64_t last_key = 0;
    bool had_parted = false;
    for (node.parent = from;; node.parent = count_of(nodes_) - 1) {
        const Vec3 before = node.pair[0].state.position;
        if (!advance(node, input)) {
            finish(node);
            return;
        }
        const JumpState& state = node.pair[0].state;
        touched.include(plan(state.position));
        if (state.position.y < lowest_ && state.velocity.y < 0 && state.air_jumps_made >= build_->body.air_jumps) {
            touched.include({state.position.x, trial_->span().from.y - build_->max_fall});
            return;
        }
        const bool is_flying = node.pair[0].has_left && node.pair[1].has_left;
        const bool has_parted = is_flying && have_parted(node);
        if (is_flying
                ? (has_parted && had_parted) || input.climb != 0 || state.position.y < lowest_ - build_->max_fall ||
                      node.ticks > build_->ticks_in(Build::longest_flight)
                : state.position == before || node.ticks > build_->ticks_in(longest_walk_off)) {
            return;
        }
        had_parted = has_parted;

        const std::uint64_t key = is_flying && !has_parted ? key_of(state) : last_key;
        node.forks = key != last_key && seen_.find_or_add(key, count_of(nodes_)) == nodes_.size();
        if (key != last_key && !node.forks && !is_bold) {
            return;
        }
        last_key = key;
        nodes_.push_back(node);
        input = carried_on(input, state);
    }
}

bool Explorer::advance(Node& node, const JumpInput& input) {
    auto& [first, second] = node.pair;
    node.press = {input, 0};
    // Once one has landed, the other has a few ticks to follow.
    for (std::uint32_t left = build_->period; left > 0; --left) {
        const bool were_both_going = first.fate == second.fate;
        for (Runner& runner : node.pair) {
            if (runner.fate == Fate::going) {
                trial_->tick(runner, input);
            }
        }
        ++node.press.ticks;
        ++node.ticks;
        if (first.fate == Fate::failed || second.fate == Fate::failed ||
            (first.fate == Fate::arrived && second.fate == Fate::arrived)) {
            return false;
        }
        left = were_both_going && first.fate != second.fate ? 2 * lag_ : left;
    }
    return first.fate == second.fate;
}

/// Whether one has met something that the other missed.
bool Explorer::have_parted(const Node& node) const {
    const Vec3 gap = node.pair[0].state.position - node.pair[1].state.position;
    const double faster = node.pair[0].state.velocity.y - node.pair[1].state.velocity.y;
    return std::abs(gap.x) > 2 * build_->margin + build_->body.width ||
           std::abs(faster) > lag_ * build_->tick * build_->body.gravity;
}

std::uint64_t Explorer::key_of(const JumpState& state) const {
    const JumpBody& body = build_->body;
    const Vec2 from_span = plan(state.position) - trial_->span().from;
    // The odd offset keeps states that lie on a lattice away from the borders of the bins.
    const auto bin = [](double value, double size) {
        return std::int64_t{floor_to_int(std::clamp(value / size + 0.371, -1e9, 1e9))};
    };
    // After an air jump there are many times as many states, so the bins are wider.
    const double widening = state.air_jumps_made > 0 ? 2 : 1;
    const double stride = widening * std::max(build_->stride(), body.width / 2);
    const double speed_step = widening * widening * 0.75 * body.gravity * build_->tick * build_->period;
    Hasher hasher;
    hasher.add(bin(from_span.x, stride * (body.air_acceleration ? 1 : 0.75)) << 32 ^ bin(from_span.y, stride),
               bin(state.velocity.y, speed_step) << 32 ^
                   (body.air_acceleration ? bin(state.velocity.x, widening * body.run_speed / 3) << 8 : 0) ^
                   state.air_jumps_made << 1 ^ (body.released_speed && state.was_jump_held ? 1 : 0));
    return hasher.value;
}

void Explorer::finish(const Node& node) {
    const auto& [first, second] = node.pair;
    touched.include(plan(first.state.position));
    if (first.fate != Fate::arrived || second.fate != Fate::arrived ||
        !is_same_floor(trial_->chart(), first.landing, second.landing)) {
        return;
    }
    const std::uint32_t begin = count_of(presses);
    presses.push_back(node.press);
    for (std::uint32_t at = node.parent; nodes_[at].parent != none; at = nodes_[at].parent) {
        if (nodes_[at].press.input == presses.back().input) {
            presses.back().ticks += nodes_[at].press.ticks;
        } else {
            presses.push_back(nodes_[at].press);
        }
    }
    std::reverse(presses.begin() + begin, presses.end());
    if (presses.size() - begin <= Link::most_presses) {
        const Place middle =
            trial_->chart().walk(first.landing, (second.landing.along - first.landing.along) / 2).place;
        candidates.push_back({node.take_off, node.speed, middle, node.ticks, begin, count_of(presses) - begin});
    }
}

}  // namespace byway::detail::jump
