// A bridge over a path. One agent climbs on to the deck, and another walks under it, and under the first.
#include <array>
#include <byway/byway.hpp>
#include <cmath>
#include <cstdio>

namespace {

constexpr double deck_height = 3;

byway::Scene bridge() {
    byway::Scene scene;
    scene.add_box({40, 1, 20}, {.position = {0, -0.5, 0}});
    scene.add_box({8, 0.4, 4}, {.position = {0, deck_height - 0.2, 0}});
    // A wedge from the ground at x = 12 up to the deck's end, and the same turned round.
    const std::array<byway::Vec3, 6> ramp = {
        {{12, 0, -2}, {12, 0, 2}, {4, 0, -2}, {4, 0, 2}, {4, deck_height, -2}, {4, deck_height, 2}}};
    scene.add_convex_hull(ramp);
    scene.add_convex_hull(ramp, {.rotation = byway::rotation({0, 1, 0}, 180)});
    return scene;
}

// Steps the crowd until an agent has arrived. Returns how far it walked, in plan view, or -1 if it never does.
double walk(byway::Crowd& crowd, const byway::NavMesh& mesh, byway::AgentId agent, byway::Vec3 goal) {
    crowd.set_destination(agent, {.goal = goal, .within = 0.1});
    double walked = 0;
    for (int tick = 0; tick < 30 * 60 && crowd.travel(agent) == byway::Travel::moving; ++tick) {
        const byway::Vec3 before = *crowd.position(agent);
        crowd.step(mesh, 1.0 / 60);
        const byway::Vec3 after = *crowd.position(agent);
        walked += std::hypot(after.x - before.x, after.z - before.z);
    }
    return crowd.travel(agent) == byway::Travel::arrived ? walked : -1;
}

}  // namespace

int main() {
    const auto mesh = byway::bake(bridge());
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }
    byway::Crowd crowd;

    // The goal is straight overhead. Its height says which storey is meant, so the way there is round by a ramp.
    const byway::AgentId lookout = crowd.add({.position = {0, 0, 0}});
    const double climb = walk(crowd, *mesh, lookout, {0, deck_height, 0});
    const double height = crowd.position(lookout)->y;
    std::printf("The lookout walked %.1f m, and stands %.2f m up\n", climb, height);

    // Bodies on other storeys are ignored, so this one has no need to swerve.
    const byway::AgentId traveller = crowd.add({.position = {0, 0, -8}});
    const double passage = walk(crowd, *mesh, traveller, {0, 0, 8});
    const double swerve = std::abs(crowd.position(traveller)->x);
    std::printf("The traveller walked %.1f m, and ends %.2f m off the path's middle\n", passage, swerve);

    const bool went_up = climb > 20 && std::abs(height - deck_height) < 0.1;
    const bool went_straight = passage > 15.8 && passage < 16.01 && swerve < 0.01;
    return went_up && went_straight ? 0 : 1;
}
