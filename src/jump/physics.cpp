#include "jump/physics.hpp"

namespace byway::detail::jump {

void Physics::gather(const Rect& rect) {
    seen_ = rect.grown(2 * build_.body.width, 2 * build_.body.width);
    std::size_t count = 0;
    const auto collect = [&](const Barrier& barrier) {
        if (count < few_.size()) {
            few_[count] = &barrier;
        }
        ++count;
    };
    chart_.for_each_barrier(seen_, collect);
    if (count > few_.size()) {
        // Among many small shapes it looks less far ahead, rather than allocate.
        seen_ = rect.grown(build_.body.width / 4, build_.body.width / 4);
        count = 0;
        chart_.for_each_barrier(seen_, collect);
    }
    if (count <= few_.size()) {
        near_ = std::span(few_).first(count);
        return;
    }
    many_.clear();
    chart_.for_each_barrier(seen_, [&](const Barrier& barrier) { many_.push_back(&barrier); });
    near_ = many_;
}

bool Physics::is_in(JumpRole role, Vec2 at) const {
    return std::ranges::any_of(near_,
                               [&](const Barrier* it) { return it->role == role && it->holds(at, build_.skin); });
}

bool Physics::is_free(Vec2 at) {
    look_at(Rect::at(at));
    return !is_in(JumpRole::solid, at);
}

double Physics::ladder_top(Vec2 at, bool may_stand_on_top) {
    const Vec2 probe = {at.x, may_stand_on_top ? at.y - 2 * build_.skin : at.y};
    look_at(Rect::at(probe));
    double top = -infinity;
    for (const Barrier* it : near_) {
        if (it->role == JumpRole::ladder && it->holds(probe, build_.skin)) {
            top = std::max(top, it->bounds.high.y);
        }
    }
    return top;
}

void Physics::tick(JumpState& state, const JumpInput& input) {
    if (build_.body.step == nullptr) {
        step(state, input);
        return;
    }
    has_scraped_ = false;
    JumpWorld world(*this);
    JumpState theirs = build_.axes.turned(state);
    build_.body.step(theirs, input, world, build_.body.user);
    if (is_finite(theirs.position) && is_finite(theirs.velocity)) {
        state = build_.axes.turned(theirs);
        look_at(Rect::at(plan(state.position)));
        state.is_hurt = state.is_hurt || is_in(JumpRole::hazard, plan(state.position));
    } else {
        state.is_hurt = true;
    }
}

void Physics::step(JumpState& state, const JumpInput& input) {
    if (input.drop && state.is_on_ladder) {
        state.is_on_ladder = false;
        state.velocity.y = 0;
    } else if (input.climb != 0 && !input.drop && build_.climb_speed > 0 && !state.is_on_ladder) {
        state.is_on_ladder = ladder_top(plan(state.position), input.climb < 0) != -infinity;
    }
    build_.accelerate(state, input);
    move(state, input);
}

void Physics::move(JumpState& state, const JumpInput& input) {
    const Vec2 start = plan(state.position);
    const Vec2 by = plan(state.velocity) * build_.tick;
    const bool follows = state.is_grounded && !state.is_on_ladder && by.y <= 0;
    const double rise = build_.body.step_height + build_.max_rise * std::abs(by.x) + build_.skin;
    Rect swept = Rect::at(start);
    swept.include(start + by);
    swept = swept.grown(0, follows ? rise : 2 * build_.skin);
    look_at(swept);
    has_scraped_ = false;
    state.is_grounded = false;
    state.is_hurt = false;

    Vec2 at = start;
    if (std::ranges::none_of(near_, [&](const Barrier* it) { return it->bounds.meets(swept); })) {
        at = start + by;
    } else {
        const double left = follows ? follow_floor(at, by.x, input.drop) : by.x;
        if (left != 0 && move_across(at, left) != 0) {
            state.velocity.x = 0;
        }
        state.is_hurt = is_in(JumpRole::hazard, at);
        if (by.y > 0) {
            move_up(state, at, by.y);
        } else if (by.y < 0 || !state.is_on_ladder) {
            move_down(state, at, start, -by.y, input.drop || state.is_on_ladder);
        }
        state.is_hurt = state.is_hurt || is_in(JumpRole::hazard, at);
    }
    if (state.is_on_ladder && (state.is_grounded || ladder_top(at, false) == -infinity)) {
        state.is_on_ladder = false;
        state.velocity.y = 0;
    }
    state.position = {at.x, at.y};
}

std::optional<double> Physics::floor_at(Vec2 at, double allowance, bool drops) {
    double floor = -infinity;
    for (const Barrier* it : near_) {
        // A slope is no reason to rise on to a level platform that it passes under.
        if (it->role != JumpRole::solid && it->top_slope == 0 &&
            it->bounds.high.y > at.y + build_.body.step_height + 8 * build_.skin) {
            continue;
        }
        if (it->role != JumpRole::hazard && (it->role == JumpRole::solid || !drops) && it->spans(at.x, build_.skin) &&
            it->bears(at.x) && std::abs(it->top(at.x) - at.y) <= allowance) {
            floor = std::max(floor, it->top(at.x));
        }
    }
    return floor != -infinity && !is_in(JumpRole::solid, {at.x, floor}) ? std::optional(floor) : std::nullopt;
}

double Physics::follow_floor(Vec2& at, double distance, bool drops) {
    double steepest = 0;
    for (const Barrier* it : near_) {
        const double x = std::clamp(at.x, it->bounds.low.x, it->bounds.high.x);
        if (it->is_walkable && it->role != JumpRole::hazard && std::abs(x - at.x) <= std::abs(distance) &&
            std::abs(it->top(x) - at.y) <=
                build_.body.step_height + build_.max_rise * std::abs(distance) + build_.skin) {
            steepest = std::max(steepest, std::abs(it->top_slope));
        }
    }
    if (steepest == 0 && build_.body.step_height == 0) {
        return distance;
    }
    // In strides that are too short to pass through a wall. Where one fails, it is halved to find the floor's end.
    double stride = std::clamp(distance, -build_.body.width / 2, build_.body.width / 2);
    while (distance != 0) {
        stride = std::abs(stride) < std::abs(distance) ? stride : distance;
        const double allowance = build_.body.step_height + steepest * std::abs(stride) + 8 * build_.skin;
        if (const std::optional<double> floor = floor_at({at.x + stride, at.y}, allowance, drops)) {
            at = {at.x + stride, *floor};
            distance -= stride;
        } else if (std::abs(stride) > build_.skin) {
            stride /= 2;
        } else {
            break;
        }
    }
    return distance;
}

double Physics::move_across(Vec2& at, double distance) {
    Rect way = Rect::at({at.x, at.y + build_.skin});
    way.include({at.x + distance, at.y + build_.skin});
    double share = 1;
    bool is_sloped = false;
    for (const Barrier* it : near_) {
        if (it->role != JumpRole::solid || !it->bounds.meets(way)) {
            continue;
        }
        // A body that is already inside may move, so that it can get out.
        const Stretch inside = it->crossing(at, {at.x + distance, at.y}, build_.skin);
        if (!inside.is_empty() && inside.first < share && !it->holds(at, 2 * build_.skin)) {
            share = inside.first;
            const double x = at.x + distance * share;
            is_sloped = it->spans(x, 2 * build_.skin);
        }
    }
    has_scraped_ = has_scraped_ || is_sloped;
    at.x += distance * share;
    return distance * (1 - share);
}

void Physics::move_up(JumpState& state, Vec2& at, double distance) {
    const double rungs_end = state.is_on_ladder ? ladder_top(at, false) : -infinity;
    double y = at.y + distance;
    for (const Barrier* it : near_) {
        if (it->role == JumpRole::solid && it->spans(at.x, build_.skin) && it->bottom(at.x) >= at.y - 2 * build_.skin &&
            it->bottom(at.x) < y) {
            y = std::max(it->bottom(at.x), at.y);
            state.velocity.y = 0;
        }
    }
    if (rungs_end != -infinity && y >= rungs_end - build_.skin) {
        y = rungs_end;
        state.is_grounded = true;
    }
    at.y = y;
}

const Barrier* Physics::find_ground(Vec2 at, Vec2 start, double lowest, bool drops) const {
    const Barrier* ground = nullptr;
    for (const Barrier* it : near_) {
        if (it->role == JumpRole::hazard || (it->role != JumpRole::solid && drops) || !it->spans(at.x, build_.skin)) {
            continue;
        }
        // Going sideways, the feet may have passed through a sloped platform.
        const double top = it->top(at.x);
        const bool was_above = at.y >= top - 2 * build_.skin || (it->role != JumpRole::solid && it->spans(start.x, 0) &&
                                                                 start.y >= it->top(start.x) - build_.skin);
        const bool is_higher = top > lowest || (top == lowest && (ground == nullptr || it->bears(at.x)));
        if (was_above && is_higher && (it->role == JumpRole::solid || it->bears(at.x))) {
            lowest = top;
            ground = it;
        }
    }
    return ground;
}

void Physics::move_down(JumpState& state, Vec2& at, Vec2 start, double distance, bool drops) {
    const double lowest = at.y - distance;
    const Barrier* ground = find_ground(at, start, lowest, drops);
    at.y = ground != nullptr ? ground->top(at.x) : lowest;
    if (ground != nullptr && !ground->bears(at.x)) {
        slide(state, at, *ground, lowest);
    } else if (ground != nullptr) {
        state.velocity.y = 0;
        state.is_grounded = true;
        has_scraped_ = false;
    }
}

void Physics::slide(JumpState& state, Vec2& at, const Barrier& slope, double lowest) {
    const double aside = (lowest - at.y) / slope.top_slope;
    look_at(Rect::at(at).grown(std::abs(aside), at.y - lowest));
    const bool is_wedged = move_across(at, aside) != 0;
    const Barrier* ground = find_ground(at, at, lowest, false);
    at.y = ground != nullptr ? ground->top(at.x) : lowest;
    state.is_grounded = is_wedged || (ground != nullptr && ground->bears(at.x));
    state.velocity.y = state.is_grounded ? 0 : state.velocity.y;
    has_scraped_ = true;
}

std::optional<Place> fly_until_landing(const Chart& chart, JumpState state, const JumpInput& input) {
    Physics physics(chart);
    const double lowest = state.position.y - 2 * chart.build.max_fall;
    for (std::uint32_t tick = chart.build.ticks_in(Build::longest_flight); tick > 0; --tick) {
        physics.tick(state, input);
        if (state.is_hurt || state.position.y < lowest) {
            break;
        }
        if (is_held(state)) {
            return chart.locate(plan(state.position), state.is_on_ladder, {chart.build.margin, chart.build.margin});
        }
    }
    return std::nullopt;
}

}  // namespace byway::detail::jump

namespace byway {

const JumpBody& JumpWorld::body() const { return physics_->build().body; }
double JumpWorld::seconds() const { return physics_->build().tick; }

void JumpWorld::step(JumpState& state, const JumpInput& input) {
    state = physics_->build().axes.turned(state);
    physics_->step(state, input);
    state = physics_->build().axes.turned(state);
}

void JumpWorld::move(JumpState& state, const JumpInput& input) {
    if (detail::is_finite(state.position) && detail::is_finite(state.velocity)) {
        state = physics_->build().axes.turned(state);
        physics_->move(state, input);
        state = physics_->build().axes.turned(state);
    }
}

}  // namespace byway
