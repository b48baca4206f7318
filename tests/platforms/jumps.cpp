// Side-scrollers.
#include <array>

#include "run.hpp"

namespace hashes {
namespace {

constexpr Vec3 start = {1, 0, 0};
constexpr std::array<Vec3, 4> goals = {{{37, 0, 0}, {14, 4.1, 0}, {31, 7, 0}, {3, 0, 0}}};

/// Two floors with spikes between them, a hill, platforms, and a tower with a ladder.
JumpMap level() {
    static constexpr std::array<Vec3, 4> hill = {{{4, 0, 0}, {7.3, 1.4, 0}, {8.9, 1.1, 0}, {10.7, 0, 0}}};
    const std::array<JumpShape, 10> shapes = {{
        {.box = {{0, -1, 0}, {19, 0, 0}}},
        {.box = {{21.7, -1, 0}, {40, 0, 0}}},
        {.role = JumpRole::hazard, .box = {{19, -1, 0}, {21.7, -0.5, 0}}},
        {.points = hill},
        {.role = JumpRole::platform, .box = {{10.5, 1.9, 0}, {13.2, 2.1, 0}}},
        {.role = JumpRole::platform, .box = {{12.9, 3.9, 0}, {16.1, 4.1, 0}}},
        {.box = {{18.3, 4.6, 0}, {20.4, 5.2, 0}}},
        {.box = {{24, 0, 0}, {25.1, 1.3, 0}}},
        {.box = {{29, 6.5, 0}, {34, 7, 0}}},
        {.role = JumpRole::ladder, .box = {{28, 0, 0}, {29, 7, 0}}},
    }};
    JumpMap map;
    must(map.add_shapes(shapes));
    return map;
}

void add_jump_map(Digest& digest, const JumpMap& map) {
    digest.add(map.hash());
    for (int body = 0; body < map.body_count(); ++body) {
        require(map.info(body).links > 10, "a jump map has links");
        digest.add(map.highest_ledge(body), map.widest_gap(0.5, body));
        map.draw(digest, body);
    }
}

/// Visits each goal in turn, and is knocked into the air on the way.
void hash_follower(Digest& digest, const JumpMap& map, int body) {
    JumpQuery query;
    JumpFollower follower(body);
    JumpState state = map.state_at(start, {}, body);
    for (const Vec3 goal : goals) {
        follower.start({.goal = goal});
        for (int tick = 0; tick < 3000 && follower.travel() == Travel::moving; ++tick) {
            if (tick == 20) {
                state = map.state_at(state.position, {-2.1, 5.3, 0}, body);
            }
            const JumpInput input = follower.steer(map, query, state);
            require(map.step(state, input, body), "a body steps");
            digest.add(input.move, input.climb, input.jump, input.drop, state.position, state.velocity);
        }
        require(follower.travel() == Travel::arrived, "the follower arrives");
    }
}

}  // namespace

void hash_jump_maps(Run& run) {
    JumpMap map = level();
    must(map.add_body({}, run.jobs()));
    const JumpBody heavy = {.ground_acceleration = 40, .air_acceleration = 25, .terminal_speed = 18};
    must(map.add_body(with_jump(heavy, 2.4, 5), run.jobs()));
    add_jump_map(run.part("jump.links"), map);
    run.part("saved.jump").add(saved(map));

    run.ask_each<JumpQuery>("jump.paths", goals, [&](Vec3 from, JumpQuery& query, Digest& digest) {
        for (const Vec3 to : goals) {
            digest.add(query.find_path(map, from, to));
            digest.add(query.find_path(map, from, to, {.body = 1}));
        }
    });
    Digest& followed = run.part("jump.follower");
    hash_follower(followed, map, 0);
    hash_follower(followed, map, 1);
    JumpQuery query;
    hash_spots(run.part("spots.jump"), JumpCosts(map, query), {12, 0, 0}, 8);

    const std::array ledge = {JumpShape{.box = {{35.5, 1.5, 0}, {38.2, 1.9, 0}}}};
    must(map.add_shapes(ledge, {}, run.jobs()));
    add_jump_map(run.part("jump.edit"), map);
}

}  // namespace hashes
