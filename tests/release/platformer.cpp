// A platformer in pixels, with y down: a companion is led over a pit and up to a ledge, and moved by the game's own
// physics.
#include <algorithm>
#include <array>
#include <byway/byway.hpp>

#include "expect.hpp"

namespace {

constexpr double dt = 1.0 / 60;
constexpr double body_width = 12;
constexpr double body_height = 24;
constexpr double run_speed = 120;
constexpr double jump_speed = 300;  // 50 high, and 80 across
constexpr double gravity = 900;

struct Block {
    double left, top, right, bottom;
    bool one_way = false;
};

constexpr auto blocks = std::to_array<Block>({
    {0, 200, 160, 232},
    {208, 200, 480, 232},        // beyond a pit of 48
    {300, 164, 360, 168, true},  // a platform 36 up
    {390, 128, 480, 140},        // the ledge, 36 above that
    {640, 200, 720, 232},        // beyond a pit of 160
});

// The game's controller, which knows nothing of Byway.
struct Body {
    double x = 0, y = 0, vx = 0, vy = 0;
    bool grounded = true;
    bool held = false;

    bool is_beside(const Block& block) const {
        return x + body_width / 2 > block.left && x - body_width / 2 < block.right;
    }
    bool overlaps(const Block& block) const {
        return is_beside(block) && y > block.top && y - body_height < block.bottom;
    }

    void tick(double stick, bool jump, bool drop) {
        if (jump && !held && grounded) {
            vy = -jump_speed;
        }
        held = jump;
        vx = stick * run_speed;
        vy += gravity * dt;
        x += vx * dt;
        for (const Block& block : blocks) {
            if (!block.one_way && overlaps(block)) {
                x = vx > 0 ? block.left - body_width / 2 : block.right + body_width / 2;
            }
        }
        const double before = y;
        y += vy * dt;
        grounded = false;
        for (const Block& block : blocks) {
            if (is_beside(block) && before <= block.top && y >= block.top && !(block.one_way && drop)) {
                y = block.top;
                vy = 0;
                grounded = true;
            } else if (!block.one_way && overlaps(block)) {
                y = block.bottom + body_height;
                vy = 0;
            }
        }
    }
};

// The seconds that it takes to lead the body to the goal.
double lead(const byway::JumpMap& map, byway::JumpFollower& follower, Body& body, byway::Vec3 goal) {
    byway::JumpQuery query;
    follower.start({.goal = goal, .within = 4});
    int ticks = 0;
    for (; follower.travel() == byway::Travel::moving && ticks < 30 * 60; ++ticks) {
        const byway::JumpInput input = follower.steer(map, query, map.state_at({body.x, body.y}, {body.vx, body.vy}));
        body.tick(input.move, input.jump, input.drop);
    }
    return ticks * dt;
}

}  // namespace

int main() {
    byway::JumpMap map = take(byway::JumpMap::create({.rate = 60, .y_down = true}));
    for (const Block& block : blocks) {
        need(map.add_shape({.role = block.one_way ? byway::JumpRole::platform : byway::JumpRole::solid,
                            .box = {{block.left, block.top}, {block.right, block.bottom}}}));
    }
    const auto companion = take(map.add_body({.width = body_width,
                                              .height = body_height,
                                              .run_speed = run_speed,
                                              .jump_speed = jump_speed,
                                              .gravity = gravity}));
    EXPECT_BETWEEN(map.highest_ledge(companion), 40, 50);
    EXPECT_BETWEEN(*map.widest_gap(0, companion), 60, 80 + body_width);

    // Over the pit, on to the platform and on to the ledge: three jumps, and no quicker than running.
    byway::JumpQuery query;
    const byway::Path path = query.find_path(map, {20, 200}, {450, 128});
    EXPECT(path.status() == byway::PathStatus::complete);
    EXPECT(std::ranges::count(path.legs(), byway::Leg::jump) == 3);
    EXPECT_BETWEEN(path.cost(), 430 / run_speed - 0.01, 430 / run_speed + 1.5);

    byway::JumpFollower follower(companion);
    Body body = {.x = 20, .y = 200};
    EXPECT_NEAR(lead(map, follower, body, {450, 128}), path.cost(), 0.5);
    EXPECT(follower.travel() == byway::Travel::arrived);
    EXPECT(body.grounded && body.y == 128 && std::abs(body.x - 450) <= 4);
    lead(map, follower, body, {20, 200});
    EXPECT(follower.travel() == byway::Travel::arrived);
    EXPECT(body.y == 200 && std::abs(body.x - 20) <= 4);
    EXPECT(follower.misses() == 0);

    // The far pit is too wide, until a bridge is let down.
    EXPECT(query.find_path(map, {20, 200}, {680, 200}).status() != byway::PathStatus::complete);
    EXPECT(take(byway::explain_route(map, {20, 200}, {680, 200})).cause == byway::Cause::gap);
    const auto bridge = take(map.add_shape({.box = {{480, 200}, {640, 208}}}));
    EXPECT(query.find_path(map, {20, 200}, {680, 200}).status() == byway::PathStatus::complete);
    need(map.remove_shape(bridge));
    lead(map, follower, body, {680, 200});
    EXPECT(follower.travel() == byway::Travel::unreachable);
    EXPECT(body.grounded);
    return verdict();
}
