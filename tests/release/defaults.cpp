// The documented defaults that are worked out when they are needed, and so are not in the list of the C API.
#include <algorithm>
#include <byway/byway.hpp>

#include "expect.hpp"

namespace {

void baking(const byway::NavMesh& mesh) {
    const byway::BakeSettings settings = mesh.settings();
    EXPECT(settings.cell == 0.25 && settings.tile == 32 && settings.max_radius == 1 && settings.min_island == 0.25);
    EXPECT_NEAR(settings.edge_error, 0.02, 1e-9);
    EXPECT_NEAR(settings.height_error, 0.05, 1e-9);
}

// An end is moved on to the mesh from four radii away, and a link costs its length.
void paths(byway::NavMesh mesh) {
    byway::MeshQuery query;
    EXPECT(query.find_path(mesh, {0, 0, 19.6 + 1.5}, {}).status() == byway::PathStatus::complete);
    EXPECT(query.find_path(mesh, {0, 0, 19.6 + 1.7}, {}).reason() == byway::PathReason::start_off_map);
    need(mesh.add_link({.from = {18, 0, 0}, .to = {28, 0, 0}}));
    EXPECT_NEAR(query.find_path(mesh, {28, 0, 0}, {18, 0, 0}).cost(), 10, 0.01);
}

// Speed, acceleration and the stopping distance scale with the radius.
void agents(double scale) {
    byway::Crowd crowd;
    const byway::AgentId agent = crowd.add({.radius = 0.4 * scale});
    const byway::Vec3 goal = {10 * scale, 0, 0};
    crowd.set_destination(agent, {.goal = goal});
    double top_speed = 0;
    int ticks_below_half = 0;
    for (int tick = 0; tick < 600; ++tick) {
        crowd.step(0.01);
        top_speed = std::max(top_speed, distance(crowd.state(agent)->velocity, {}) / scale);
        ticks_below_half += top_speed < 3.5 / 2 ? 1 : 0;
    }
    EXPECT_NEAR(top_speed, 3.5, 0.01);
    EXPECT_NEAR(ticks_below_half * 0.01, 0.5 / (16.0 / 3), 0.02);
    EXPECT_BETWEEN(distance(*crowd.position(agent), goal) / scale, 0.4, 0.501);
}

void jump_bodies() {
    byway::JumpMap map;
    const byway::JumpBody body = map.body(take(map.add_body({.width = 1}))).value();
    EXPECT(body.margin == 0.2 && body.max_fall == 32);
    EXPECT(body.climb_speed == body.run_speed && body.air_jump_speed == body.jump_speed);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an empty optional fails the test
    byway::Scene scene;
    scene.add_box({40, 1, 40}, {.position = {0, -0.5, 0}});
    scene.add_box({4, 1, 4}, {.position = {28, -0.5, 0}});
    const byway::NavMesh mesh = take(byway::bake(scene));
    baking(mesh);
    paths(mesh);
    agents(1);
    agents(20);
    jump_bodies();
    return verdict();
}
