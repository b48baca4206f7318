// A strategy game: a flat map in pixels, two sizes of unit, buildings as obstacles, and orders to a whole selection.
#include <algorithm>
#include <byway/byway.hpp>
#include <vector>

#include "expect.hpp"

namespace {

constexpr double dt = 1.0 / 30;
constexpr double soldier_radius = 6;
constexpr double tank_radius = 16;

// 960 by 640. A ridge along x = 480 has a pass 24 wide at y = 320, and one 96 wide at y = 560.
byway::NavMesh make_map() {
    byway::Scene scene(byway::Space::flat);
    const byway::Area marsh = take(scene.define_area("marsh", 5));
    const std::vector<byway::Vec3> outline = {{0, 0}, {960, 0}, {960, 640}, {0, 640}};
    scene.add_polygon(outline);
    scene.add_box({32, 308}, {.position = {480, 154}, .role = byway::Role::wall});
    scene.add_box({32, 180}, {.position = {480, 422}, .role = byway::Role::wall});
    scene.add_box({32, 32}, {.position = {480, 624}, .role = byway::Role::wall});
    scene.add_circle(40, {.position = {200, 100}, .role = byway::Role::paint, .area = marsh});
    const std::vector<byway::BodySize> tanks = {{.radius = tank_radius}};
    return take(byway::bake(scene, {.radius = soldier_radius, .more_sizes = tanks}));
}

void routes(const byway::NavMesh& mesh) {
    byway::MeshQuery query;
    EXPECT_NEAR(query.find_path(mesh, {300, 320}, {660, 320}).length(), 360, 0.01);

    // A tank does not fit the narrow pass, and the wide one begins at y = 512.
    const byway::Path tank =
        query.find_path(mesh, {300, 320}, {660, 320}, {.filter = {.size = *mesh.size_for(tank_radius)}});
    EXPECT(tank.status() == byway::PathStatus::complete);
    EXPECT_BETWEEN(tank.length(), 2 * std::hypot(164, 192) + 32, 600);

    // Round the marsh is cheaper than through it, but for a hovercraft.
    const byway::Area marsh = *mesh.find_area("marsh");
    EXPECT_BETWEEN(query.find_path(mesh, {100, 100}, {300, 100}).length(), 210, 225);
    const std::vector<double> costs(marsh + 1, 1.0);
    EXPECT_NEAR(query.find_path(mesh, {100, 100}, {300, 100}, {.filter = {.area_costs = costs}}).length(), 200, 0.01);
}

void buildings(byway::NavMesh mesh) {
    byway::MeshQuery query;
    const byway::Filter tank = {.size = *mesh.size_for(tank_radius)};
    const auto before = mesh.hash();

    // Two towers close the wide pass.
    byway::MeshEdit edit(mesh);
    const byway::ObstacleId tower = edit.add_obstacle({.position = {480, 536}, .size = {48, 48}});
    const byway::ObstacleId silo =
        edit.add_obstacle({.shape = byway::ObstacleShape::cylinder, .position = {480, 584}, .radius = 24});
    need(edit.apply());
    EXPECT(!query.is_reachable(mesh, {300, 320}, {660, 320}, tank));
    EXPECT(query.is_reachable(mesh, {300, 320}, {660, 320}));
    EXPECT(!query.is_walkable(mesh, {480, 536}));

    need(mesh.remove_obstacle(tower));
    EXPECT(query.is_reachable(mesh, {300, 320}, {660, 320}, tank));
    need(mesh.remove_obstacle(silo));
    EXPECT(!mesh.remove_obstacle(silo));
    EXPECT(mesh.hash() == before);
}

void group_order(byway::NavMesh mesh) {
    byway::Crowd crowd({.space = byway::Space::flat});
    std::vector<byway::AgentId> units;
    units.reserve(20);
    for (int i = 0; i < 20; ++i) {
        units.push_back(crowd.add(
            {.position = {200.0 + 16 * (i % 5), 290.0 + 16 * (i % 4)}, .radius = soldier_radius, .speed = 90}));
    }
    for (int i = 0; i < 3; ++i) {
        units.push_back(
            crowd.add({.position = {120, 280.0 + 40 * i}, .radius = tank_radius, .speed = 70, .priority = 1}));
    }
    const byway::Vec3 click = {800, 320};
    for (const byway::AgentId unit : units) {
        crowd.set_destination(unit, {.goal = click});
    }

    std::size_t arrivals = 0;
    double least_gap = INFINITY;
    for (int tick = 0; tick < 40 * 30 && arrivals < units.size(); ++tick) {
        if (tick == 30) {
            need(mesh.add_obstacle({.position = {640, 320}, .size = {64, 64}}));  // barracks, on their way
        }
        crowd.step(mesh, dt);
        for (const byway::Event& event : crowd.events()) {
            arrivals += event.kind == byway::EventKind::arrived ? 1 : 0;
        }
        for (std::size_t a = 0; a < units.size(); ++a) {
            const byway::Vec3 at = *crowd.position(units[a]);
            const double radius = crowd.def(units[a])->radius;
            EXPECT(std::abs(at.x - 640) > 32 || std::abs(at.y - 320) > 32);
            EXPECT(radius < tank_radius || std::abs(at.x - 480) > 16 || at.y > 512);
            for (std::size_t b = 0; b < a; ++b) {
                least_gap =
                    std::min(least_gap, distance(at, *crowd.position(units[b])) - radius - crowd.def(units[b])->radius);
            }
        }
    }
    EXPECT(arrivals == units.size());
    EXPECT_BETWEEN(least_gap, -0.5, 10);
    for (const byway::AgentId unit : units) {
        EXPECT_BETWEEN(distance(*crowd.position(unit), click), 0, 120);
    }

    EXPECT(crowd.remove(units[0]));
    EXPECT(!crowd.state(units[0]));
    EXPECT(!crowd.set_destination(units[0], {.goal = click}));
}

}  // namespace

int main() {
    const byway::NavMesh mesh = make_map();
    routes(mesh);
    buildings(mesh);
    group_order(mesh);
    return verdict();
}
