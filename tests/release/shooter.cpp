// A shooter: a level of colliders with a door and a drop from a balcony, and guards who chase and take cover.
#include <byway/byway.hpp>
#include <cmath>
#include <vector>

#include "expect.hpp"

namespace {

constexpr double dt = 1.0 / 60;
constexpr std::uint64_t drop_tag = 7;

// A floor of 40 by 20. A wall along x = 0 has one doorway, from z = -1 to 1.
byway::Scene make_level() {
    byway::Scene scene;
    scene.add_box({40, 1, 20}, {.position = {0, -0.5, 0}});
    scene.add_box({1, 3, 9}, {.position = {0, 1.5, -5.5}, .role = byway::Role::wall});
    scene.add_box({1, 3, 9}, {.position = {0, 1.5, 5.5}, .role = byway::Role::wall});
    scene.add_box({4, 2.5, 4}, {.position = {-18, 1.25, -8}});                           // a balcony with no stairs
    scene.add_cylinder(1, 3, {.position = {10, 1.5, 5}, .role = byway::Role::wall});     // a pillar
    scene.add_sphere(0.5, {.position = {5, 0.5, 0}, .motion = byway::Motion::dynamic});  // a loose barrel
    scene.add_box({2, 3, 2}, {.position = {0, 1.5, 0}, .trigger = true});                // the alarm in the doorway
    return scene;
}

void run(byway::Crowd& crowd, const byway::NavMesh& mesh, int seconds) {
    for (int tick = 0; tick < seconds * 60; ++tick) {
        crowd.step(mesh, dt);
    }
}

void doors(const byway::Scene& scene, byway::NavMesh mesh) {
    byway::MeshQuery query;
    const byway::Vec3 west = {-10, 0, 0};
    const byway::Vec3 east = {10, 0, 0};

    // Neither the barrel nor the trigger is baked, so the way is straight.
    const byway::Path open = query.find_path(mesh, west, east);
    EXPECT(open.status() == byway::PathStatus::complete);
    EXPECT_NEAR(open.length(), 20, 0.01);
    EXPECT(!query.raycast(mesh, west, east)->blocked);
    EXPECT(!query.is_walkable(mesh, {10, 0, 5}));

    const auto door = take(mesh.add_obstacle({.position = {0, 1.5, 0}, .size = {0.2, 3, 2}}));
    EXPECT(mesh.is_stale(open));
    const byway::Path shut = query.find_path(mesh, west, east);
    EXPECT(shut.status() == byway::PathStatus::partial);
    EXPECT_NEAR(shut.corners().back().x, -0.5, 0.05);  // half the door, and the radius
    const auto why = take(byway::explain_route(mesh, west, east, {.scene = &scene}));
    EXPECT(why.cause == byway::Cause::obstacle);
    EXPECT(why.obstacle == door);

    // A guard waits at the door, and goes on by itself when it opens.
    byway::Crowd crowd;
    const byway::AgentId guard = crowd.add({.position = west, .speed = 4});
    crowd.set_destination(guard, {.goal = east});
    run(crowd, mesh, 6);
    EXPECT(crowd.travel(guard) == byway::Travel::unreachable);
    EXPECT(crowd.state(guard)->reason == byway::TravelReason::no_way);
    EXPECT(crowd.position(guard)->x < 0);
    need(mesh.remove_obstacle(door));
    run(crowd, mesh, 6);
    EXPECT(crowd.travel(guard) == byway::Travel::arrived);
    EXPECT(distance(*crowd.position(guard), east) <= 0.51);
}

void drop_and_chase(byway::NavMesh mesh) {
    const byway::Vec3 balcony = {-18, 2.5, -8};
    byway::Vec3 feet = {5, 0, -5};
    byway::MeshQuery query;
    EXPECT(!query.is_reachable(mesh, balcony, feet));
    const auto drop =
        take(mesh.add_link({.from = {-16.6, 2.5, -8}, .to = {-14.5, 0, -8}, .two_way = false, .user_data = drop_tag}));
    EXPECT(query.is_reachable(mesh, balcony, feet));
    EXPECT(!query.is_reachable(mesh, feet, balcony));
    const byway::Path down = query.find_path(mesh, balcony, feet);
    EXPECT(down.links().size() == 1 && down.links()[0].id == drop);

    byway::Crowd crowd;
    const byway::AgentId player = crowd.add({.position = feet, .drive = byway::Drive::game, .immovable = true});
    const byway::AgentId guard = crowd.add({.position = balcony, .speed = 5, .user_data = 42});
    crowd.set_destination(guard, {.target = player, .within = 1.5});
    int jumps = 0;
    bool caught = false;
    for (int tick = 0; tick < 30 * 60 && !caught; ++tick) {
        const byway::Vec3 velocity = {feet.x < 18 ? 2.0 : 0.0, 0, 0};
        feet.x += velocity.x * dt;
        crowd.set_body(player, feet, velocity);
        crowd.step(mesh, dt);
        for (const byway::Event& event : crowd.events()) {
            if (event.kind == byway::EventKind::link_entered) {
                EXPECT(event.link == drop && event.link_user_data == drop_tag && event.user_data == 42);
                ++jumps;
            }
            caught = caught || (event.agent == guard && event.kind == byway::EventKind::arrived);
        }
    }
    EXPECT(caught);
    EXPECT(jumps == 1);
    EXPECT_BETWEEN(distance(*crowd.position(guard), feet), 0.79, 1.51);
}

// The game's own line of fire: the pillar is all that stops a bullet here.
double is_hidden(byway::Vec3 spot, void* user) {
    const byway::Vec3 from = *static_cast<const byway::Vec3*>(user);
    const byway::Vec3 pillar = {10, 0, 5};
    const double along = distance(from, pillar) / distance(from, spot);
    const byway::Vec3 bullet = {std::lerp(from.x, spot.x, along), 0, std::lerp(from.z, spot.z, along)};
    return along < 1 && distance(bullet, pillar) < 0.7 ? 1 : 0;
}

void cover(const byway::NavMesh& mesh) {
    byway::Vec3 player = {10, 0, -6};
    byway::Crowd crowd;
    const byway::AgentId guard = crowd.add({.position = {14, 0, 4}});

    const std::vector<byway::SpotFilter> filters = {
        {.test = byway::SpotTest::distance(player), .at_least = 4},
        {.test = byway::SpotTest::custom(is_hidden, &player), .at_least = 1},
        {.test = byway::SpotTest::path_distance(), .at_most = 12},
    };
    const std::vector<byway::SpotScore> scores = {
        {.test = byway::SpotTest::path_distance(), .prefer = byway::Prefer::lower}};
    byway::MeshQuery query;
    byway::SpotQuery spots;
    need(spots.find({.from = *crowd.position(guard),
                     .grid = byway::SpotGrid{.half_width = 6, .spacing = 0.5},
                     .filters = filters,
                     .scores = scores},
                    byway::MeshCosts(mesh, query)));
    EXPECT(!spots.spots().empty());

    byway::MoveTo move = byway::MoveTo::found(spots.best(), {.within = 0.05});
    byway::TaskStatus status = byway::TaskStatus::running;
    for (int tick = 0; tick < 10 * 60 && status == byway::TaskStatus::running; ++tick) {
        byway::AgentMover mover = crowd.mover(guard);
        status = move.tick(mover);
        crowd.step(mesh, dt);
    }
    EXPECT(status == byway::TaskStatus::succeeded);
    const byway::Vec3 at = *crowd.position(guard);
    EXPECT(at.z > 6 && std::abs(at.x - 10) < 1);  // behind the pillar
    EXPECT(query.raycast(mesh, player, at)->blocked);
}

}  // namespace

int main() {
    const byway::Scene scene = make_level();
    const byway::NavMesh mesh = take(byway::bake(scene, {.radius = 0.4, .height = 1.8}));
    doors(scene, mesh);
    drop_and_chase(mesh);
    cover(mesh);
    return verdict();
}
