// An enemy chases the player round a wall.
#include <algorithm>
#include <byway/byway.hpp>
#include <cstdio>

int main() {
    byway::Scene scene;
    scene.add_box({30, 1, 30}, {.position = {0, -0.5, 0}});  // the floor
    scene.add_box({1, 3, 12}, {.position = {0, 1.5, 0}});    // a wall
    const auto mesh = byway::bake(scene);
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }

    byway::Vec3 feet = {8, 0, -4};
    byway::Crowd crowd;
    const byway::AgentId player = crowd.add({.position = feet, .drive = byway::Drive::game, .immovable = true});
    const byway::AgentId enemy = crowd.add({.position = {-8, 0, 0}, .speed = 4});
    crowd.set_destination(enemy, {.target = player, .within = 1.2});

    const double dt = 1.0 / 60;
    for (int tick = 0; tick < 20 * 60; ++tick) {
        // In place of the player's controls: a run along the wall, and on to the edge of the level.
        const double run = std::min(3 * dt, 14 - feet.z);
        feet.z += run;
        crowd.set_body(player, feet, {0, 0, run / dt});

        crowd.step(*mesh, dt);

        for (const byway::Event& event : crowd.events()) {
            if (event.agent == enemy && event.kind == byway::EventKind::arrived) {
                std::printf("Caught after %.1f s, at %.1f, %.1f\n", tick * dt, event.position.x, event.position.z);
                return 0;
            }
        }
    }
    std::puts("The player got away");
    return 1;
}
