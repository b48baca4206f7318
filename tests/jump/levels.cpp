#include "jump/levels.hpp"

#include <algorithm>

namespace byway::test {

std::vector<JumpShape> two_floors(double gap, double rise) {
    const double bottom = std::min(rise, 0.0) - 1;
    return {box(-10, bottom, 0, 0), box(gap, bottom, gap + 10, rise)};
}

bool reaches(const JumpMap& map, Vec3 start, Vec3 goal, int body) {
    return JumpQuery().find_path(map, start, goal, {.body = body}).status() == PathStatus::complete;
}

Vec3 any_place(const JumpMap& map, Random& random) {
    const std::vector<JumpSpan> spans = spans_of(map);
    for (;;) {
        const JumpSpan& span = spans[random.below(spans.size())];
        const Vec3 at = *map.nearest_point(mix(span.from, span.to, random.between(0, 1)), endless);
        if (map.state_at(at).is_grounded) {
            return at;
        }
    }
}

std::vector<std::byte> saved(const JumpMap& map) {
    std::vector<std::byte> bytes(map.save());
    EXPECT_EQ(map.save(bytes), bytes.size());
    return bytes;
}

testing::AssertionResult same_graph(const JumpMap& a, const JumpMap& b, int body_a, int body_b, double flip) {
    const auto same_point = [&](Vec3 p, Vec3 q) { return p == Vec3{q.x, q.y * flip}; };
    const auto same_span = [&](const JumpSpan& p, const JumpSpan& q) {
        return same_point(p.from, q.from) && same_point(p.to, q.to) && p.is_ladder == q.is_ladder && p.floor == q.floor;
    };
    const auto same_press = [](const JumpPress& p, const JumpPress& q) {
        return p.input == q.input && p.ticks == q.ticks;
    };
    const auto same_link = [&](const JumpLink& p, const JumpLink& q) {
        return p.kind == q.kind && same_point(p.take_off_from, q.take_off_from) &&
               same_point(p.take_off_to, q.take_off_to) && same_point(p.landing_from, q.landing_from) &&
               same_point(p.landing_to, q.landing_to) && p.take_off_speed == q.take_off_speed &&
               p.seconds == q.seconds && p.from_span == q.from_span && p.to_span == q.to_span &&
               std::ranges::equal(p.presses, q.presses, same_press);
    };
    if (!std::ranges::equal(spans_of(a, body_a), spans_of(b, body_b), same_span)) {
        return testing::AssertionFailure() << "the spans differ";
    }
    const std::vector<JumpLink> first = links_of(a, body_a);
    const std::vector<JumpLink> second = links_of(b, body_b);
    const auto [p, q] = std::ranges::mismatch(first, second, same_link);
    if (p == first.end() && q == second.end()) {
        return testing::AssertionSuccess();
    }
    const JumpLink& link = p != first.end() ? *p : *q;
    return testing::AssertionFailure() << "of " << first.size() << " and " << second.size()
                                       << " links, the first to differ is from " << link.take_off_from << " to "
                                       << link.landing_from;
}

void springy_step(JumpState& state, const JumpInput& input, JumpWorld& world, void* user) {
    const bool takes_off = state.is_grounded && input.jump && !state.was_jump_held;
    world.step(state, input);
    state.velocity.y *= takes_off ? *static_cast<const double*>(user) : 1;
}

}  // namespace byway::test
