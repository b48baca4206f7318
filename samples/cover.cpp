// A guard in a side-scroller sees the player, and runs for cover. Box2D moves him; Byway only says what to press.
#include <box2d/box2d.h>

#include <array>
#include <byway/byway.hpp>
#include <cstdio>

namespace {

constexpr float tick = 1.0F / 60;
constexpr byway::JumpBody guard = {.width = 0.6, .height = 1.6, .run_speed = 6, .jump_speed = 12, .gravity = 30};
constexpr byway::Vec3 player_eye = {1, 9};

// The ground, a pit, more ground, a step, a deck, and a crate on the deck to hide behind.
constexpr std::array<byway::Bounds, 5> level = {
    {{{0, -1}, {8, 0}}, {{11, -1}, {30, 0}}, {{15, 0}, {18, 1.8}}, {{18, 0}, {30, 3.5}}, {{22, 3.5}, {23, 5.5}}}};

b2Vec2 to_box2d(double x, double y) { return {static_cast<float>(x), static_cast<float>(y)}; }

b2Body* add_box(b2World& world, byway::Bounds box, b2BodyType type) {
    b2BodyDef def;
    def.type = type;
    def.position = to_box2d((box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2);
    def.fixedRotation = true;
    const b2Vec2 half = to_box2d((box.max.x - box.min.x) / 2, (box.max.y - box.min.y) / 2);
    b2PolygonShape shape;
    shape.SetAsBox(half.x, half.y);
    b2Body* body = world.CreateBody(&def);
    // Friction would hold him up against walls, which the map's physics does not know of.
    body->CreateFixture(&shape, 1)->SetFriction(0);
    return body;
}

struct Sight final : b2RayCastCallback {
    float ReportFixture(b2Fixture* fixture, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                        float /*share*/) override {
        is_blocked = is_blocked || fixture->GetBody()->GetType() == b2_staticBody;
        return 1;
    }

    bool is_blocked = false;
};

double is_hidden(byway::Vec3 feet, void* world) {
    Sight sight;
    static_cast<b2World*>(world)->RayCast(&sight, to_box2d(player_eye.x, player_eye.y),
                                          to_box2d(feet.x, feet.y + guard.height));
    return sight.is_blocked ? 1 : 0;
}

byway::JumpState state_of(const b2Body& body, const byway::JumpMap& map) {
    return map.state_at({body.GetPosition().x, body.GetPosition().y - guard.height / 2},
                        {body.GetLinearVelocity().x, body.GetLinearVelocity().y});
}

/// The game's character controller, which would serve a human player too.
void press(b2Body& body, const byway::JumpInput& input, bool is_grounded) {
    const double up = input.jump && is_grounded ? guard.jump_speed : body.GetLinearVelocity().y;
    body.SetLinearVelocity(to_box2d(input.move * guard.run_speed, up));
}

}  // namespace

int main() {
    b2World world(to_box2d(0, -guard.gravity));
    byway::JumpMap map;
    for (const byway::Bounds& box : level) {
        add_box(world, box, b2_staticBody);
        if (!map.add_shape({.box = box})) {
            return 1;
        }
    }
    if (const auto added = map.add_body(guard); !added) {
        std::puts(added.error().message());
        return 1;
    }
    b2Body& body = *add_box(world, {{3.7, 0.02}, {4.3, 1.62}}, b2_dynamicBody);

    // Of the spots that the player cannot see, the one that he gets to soonest.
    byway::JumpQuery query;
    byway::SpotQuery spots;
    const std::array filters = {byway::SpotFilter{.test = byway::SpotTest::custom(is_hidden, &world), .at_least = 1},
                                byway::SpotFilter{.test = byway::SpotTest::path_distance()}};
    const std::array scores = {byway::SpotScore{.test = byway::SpotTest::path_distance()}};
    const byway::SpotDef def = {.from = state_of(body, map).position,
                                .grid = byway::SpotGrid{.half_width = 26, .spacing = 0.5},
                                .filters = filters,
                                .scores = scores};
    if (const auto found = spots.find(def, byway::JumpCosts(map, query)); !found) {
        std::puts(found.error().message());
        return 1;
    }

    byway::JumpFollower follower;
    byway::MoveTo run = byway::MoveTo::found(spots.best(), {.within = 0.1});
    int ticks = 0;
    int jumps = 0;
    for (bool was_jumping = false; run.tick(follower) == byway::TaskStatus::running && ticks < 1200; ++ticks) {
        const byway::JumpState state = state_of(body, map);
        const byway::JumpInput input = follower.steer(map, query, state);
        press(body, input, state.is_grounded);
        world.Step(tick, 8, 3);
        if (input.jump && !was_jumping) {
            std::printf("%.2f s: jumps at %.1f, %.1f\n", ticks * tick, state.position.x, state.position.y);
            ++jumps;
        }
        was_jumping = input.jump;
    }
    const byway::Vec3 feet = state_of(body, map).position;
    std::printf("%.2f s: stands at %.1f, %.1f, after %u misses\n", ticks * tick, feet.x, feet.y, follower.misses());
    return run.tick(follower) == byway::TaskStatus::succeeded && jumps >= 3 && is_hidden(feet, &world) == 1 ? 0 : 1;
}
