// A barricade drops across a runner's way, and the only other way is through a door that slides open later.
// The runner gets one order. Nothing tells it that the mesh has changed.
#include <algorithm>
#include <byway/byway.hpp>
#include <cstdio>

namespace {

constexpr int rate = 60;

// A wall along x = 0, with a gateway at z = 0 and a doorway at z = 6. Both are 2 wide.
byway::Scene fort() {
    byway::Scene scene;
    scene.add_box({24, 1, 20}, {.position = {0, -0.5, 0}});
    scene.add_box({1, 3, 9}, {.position = {0, 1.5, -5.5}});
    scene.add_box({1, 3, 4}, {.position = {0, 1.5, 3}});
    scene.add_box({1, 3, 3}, {.position = {0, 1.5, 8.5}});
    return scene;
}

// The door slides into the wall, from the sixth second to the eighth.
byway::ObstacleDef door_at(double seconds) {
    return {.position = {0, 1.5, 6 + std::clamp(seconds - 6, 0.0, 2.0)}, .size = {0.3, 3, 2}};
}

}  // namespace

int main() {
    auto mesh = byway::bake(fort());
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }
    const byway::ObstacleId door = *mesh->add_obstacle(door_at(0));

    byway::Crowd crowd;
    const byway::AgentId runner = crowd.add({.position = {-9, 0, 0}});
    crowd.set_destination(runner, {.goal = {9, 0, 0}});

    bool waited = false;
    bool used_door = false;
    for (int tick = 0; tick < 20 * rate && crowd.travel(runner) != byway::Travel::arrived; ++tick) {
        const double seconds = static_cast<double>(tick) / rate;
        byway::MeshEdit edit(*mesh);
        if (tick == rate) {
            edit.add_obstacle({.position = {0, 0.5, 0}, .size = {1, 1, 3}});
        }
        if (tick > 6 * rate && tick <= 8 * rate) {
            edit.set_obstacle(door, door_at(seconds));
        }
        if (const auto done = edit.apply(); !done) {
            std::puts(done.error().message());
            return 1;
        }

        crowd.step(*mesh, 1.0 / rate);

        for (const byway::Event& event : crowd.events()) {
            if (event.kind == byway::EventKind::finished) {
                const bool shut_out = event.reason == byway::TravelReason::no_way;
                std::printf("%.1f s: %s\n", seconds, shut_out ? "no way through, so it waits" : "it is there");
                waited |= shut_out;
            }
        }
        const byway::Vec3 feet = *crowd.position(runner);
        used_door |= feet.x > -0.5 && feet.x < 0.5 && feet.z > 5;
    }
    return waited && used_door && crowd.travel(runner) == byway::Travel::arrived ? 0 : 1;
}
