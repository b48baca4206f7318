// What the maps in fixtures/0.1 must hold, whether they are loaded or made from their scene files. Every figure follows
// from the scene's own numbers, so none depends on how a release bakes or searches.
#pragma once

#include <algorithm>
#include <byway/byway.hpp>
#include <cmath>
#include <cstdint>
#include <vector>

#include "expect.hpp"

inline byway::ObstacleId obstacle_of(const byway::NavMesh& mesh, std::uint64_t user_data) {
    std::vector<byway::ObstacleId> ids(mesh.obstacles());
    EXPECT(mesh.obstacles(ids) == ids.size());
    const auto found = std::ranges::find(ids, user_data, [&](auto id) { return mesh.obstacle(id)->user_data; });
    return found == ids.end() ? byway::ObstacleId() : *found;
}

inline byway::LinkId link_of(const byway::NavMesh& mesh, std::uint64_t user_data) {
    std::vector<byway::LinkId> ids(mesh.links());
    EXPECT(mesh.links(ids) == ids.size());
    const auto found = std::ranges::find(ids, user_data, [&](auto id) { return mesh.link(id)->user_data; });
    return found == ids.end() ? byway::LinkId() : *found;
}

/// The name of the area at a point, or nothing if it is not walkable.
inline std::string_view area_at(const byway::NavMesh& mesh, byway::Vec3 point) {
    const auto found = byway::MeshQuery().nearest_point(mesh, point, 0.1);
    return found ? mesh.area(found->area).name : "";
}

inline void expect_keep_ground(const byway::NavMesh& mesh) {
    const byway::BakeSettings settings = mesh.settings();
    EXPECT(mesh.space() == byway::Space::y_up && settings.tile == 16 && settings.max_radius == 1.5);
    EXPECT(mesh.size_count() == 3);
    EXPECT(mesh.size(0) == byway::BodySize{0.4, 1.8, 0.3, 40});
    EXPECT(mesh.size(1) == byway::BodySize{0.9, 1.8, 0.3, 40});
    EXPECT(mesh.size(2) == byway::BodySize{0.2, 0.6, 0.1, 15});
    EXPECT(mesh.named_area_count() == 3);
    EXPECT(mesh.area(mesh.find_area("mud").value()).cost == 3 && mesh.area(mesh.find_area("planks").value()).cost == 2);

    // A row of five shapes that block, with floor between them, and four that are left out.
    byway::MeshQuery query;
    for (const double x : {3, 7, 11, 15, 20}) {
        EXPECT(!query.is_walkable(mesh, {x, 0, 3}) && query.is_walkable(mesh, {x + 2, 0, 3}));
    }
    EXPECT(!query.is_walkable(mesh, {21, 0, 4}) && query.is_walkable(mesh, {21, 0, 2}));  // the model's yaw
    EXPECT_NEAR(query.find_path(mesh, {23, 0, 3}, {36, 0, 3}).length(), 13, 0.01);

    EXPECT(area_at(mesh, {7, 0, 12}) == "mud" && area_at(mesh, {11, 0, 12}) == "ground");
    EXPECT(area_at(mesh, {33, 1, 20}) == "planks");
    EXPECT(area_at(mesh, {10, 1, 30}) == "ground" && area_at(mesh, {15, 1, 31}).empty());  // the heightfield
    EXPECT_NEAR(query.ground_below(mesh, {34.5, 5, 20}).value().position.y, 1.5, 0.05);

    // The doorway is 1.2 wide, and the ramp has a slope of 18 degrees.
    EXPECT_NEAR(query.find_path(mesh, {15, 0, 12}, {25, 0, 12}).length(), 10, 0.01);
    EXPECT_BETWEEN(query.find_path(mesh, {15, 0, 12}, {25, 0, 12}, {.filter = {.size = 1}}).length(),
                   2 * std::hypot(4.5, 4.9) + 1, 15.5);
    EXPECT(query.is_reachable(mesh, {28, 0, 20}, {38, 2, 20}));
    EXPECT(!query.is_reachable(mesh, {28, 0, 20}, {38, 2, 20}, {.size = 2}));
}

inline void expect_keep_things(byway::NavMesh mesh) {
    byway::MeshQuery query;
    EXPECT(mesh.obstacles() == 3 && mesh.links() == 2);
    EXPECT(!query.is_walkable(mesh, {14, 0, 18}) && query.is_walkable(mesh, {14, 0, 16}));  // the crate's yaw
    EXPECT(area_at(mesh, {25, 0, 21}) == "mud");
    const byway::ObstacleDef barrel = mesh.obstacle(obstacle_of(mesh, 1)).value();
    EXPECT(barrel.shape == byway::ObstacleShape::cylinder && barrel.position == byway::Vec3{26, 0.5, 16});
    EXPECT(barrel.radius == 0.5 && barrel.height == 1);
    EXPECT(query.is_walkable(mesh, {27.2, 0, 16}) && !query.is_walkable(mesh, {27.2, 0, 16}, {.size = 1}));
    need(mesh.remove_obstacle(obstacle_of(mesh, 1)));
    EXPECT(query.is_walkable(mesh, {26, 0, 16}));

    const byway::Path up = query.find_path(mesh, {9, 0, 20}, {4, 3, 20});
    EXPECT(up.links().size() == 1 && up.links()[0].id == link_of(mesh, 0));
    EXPECT_NEAR(up.cost(), 2 + 10 + 1, 0.05);

    byway::LinkDef drop = mesh.link(link_of(mesh, 1)).value();
    EXPECT(drop.from == byway::Vec3{38, 2, 18.6} && drop.to == byway::Vec3{38, 0, 16.5} &&
           drop.across == byway::Vec3{1, 0, 0});
    EXPECT(!drop.two_way && !drop.enabled && !drop.cost && drop.area == mesh.find_area("mud"));
    EXPECT(drop.width == 2 && drop.snap_range == 1 && drop.max_radius == 0.5);
    EXPECT(query.find_path(mesh, {38, 2, 20}, {38, 0, 15}).links().empty());
    drop.enabled = true;
    need(mesh.set_link(link_of(mesh, 1), drop));
    EXPECT(query.find_path(mesh, {38, 2, 20}, {38, 0, 15}).links().size() == 1);

    // Another radius is cut from the mesh alone.
    EXPECT(query.raycast(take(mesh.with_radius(0.7)), {15, 0, 12}, {25, 0, 12}).value().blocked);
    EXPECT(!query.raycast(take(mesh.with_radius(0.5)), {15, 0, 12}, {25, 0, 12}).value().blocked);
}

inline void expect_keep(const byway::NavMesh& mesh) {
    expect_keep_ground(mesh);
    expect_keep_things(mesh);
}

// Scaled by a half and cut by the volume, the floor runs from x = -6 to 2 and y = 0 to 4, at z = 5. It faces down.
inline void expect_terrace(const byway::NavMesh& mesh) {
    const byway::BakeSettings settings = mesh.settings();
    EXPECT(mesh.space() == byway::Space::z_up && settings.two_sided && settings.min_island == 1);
    EXPECT(settings.cell == 0.125 && settings.edge_error == 0.015 && settings.height_error == 0.04);
    EXPECT(settings.volume.value().center == byway::Vec3{0, 2, 5});
    EXPECT(settings.volume.value().half_extents == byway::Vec3{6, 4, 3});
    EXPECT_NEAR(mesh.info().walkable_area, 7.5 * 3.5, 0.5);
    byway::MeshQuery query;
    EXPECT_NEAR(query.find_path(mesh, {-5, 1, 5}, {-1, 3, 5}).length(), std::hypot(4, 2), 0.01);
    EXPECT(!query.is_walkable(mesh, {-7, 2, 5}) && !query.is_walkable(mesh, {4.5, 2, 5}));
}

inline void expect_town(const byway::NavMesh& mesh) {
    byway::MeshQuery query;
    EXPECT(mesh.space() == byway::Space::flat && mesh.settings().y_down && mesh.size(0).radius == 4);
    EXPECT(!query.is_walkable(mesh, {80, 180}) && !query.is_walkable(mesh, {3, 60}) &&
           query.is_walkable(mesh, {5, 60}));
    EXPECT(!query.is_walkable(mesh, {80, 78}) && query.is_walkable(mesh, {98, 60}));  // the wall's yaw
    EXPECT(area_at(mesh, {258, 60}) == "pond" && area_at(mesh, {262, 60}) == "ground");
    for (const byway::Vec3 obstacle : {byway::Vec3{252, 180}, {290, 210}, {190, 210}}) {
        EXPECT(!query.is_walkable(mesh, obstacle));
    }
    EXPECT_NEAR(query.find_path(mesh, {20, 100}, {170, 220}).cost(), 10 + 5 + 10, 0.3);
    EXPECT_BETWEEN(query.find_path(mesh, {170, 220}, {20, 100}).cost(), std::hypot(10, 100) + std::hypot(140, 20), 252);
}

inline void expect_plain(const byway::NavMesh& mesh) {
    byway::MeshQuery query;
    EXPECT(mesh.tiles() == 3 && mesh.obstacles() == 1 && mesh.links() == 1);
    EXPECT_NEAR(query.find_path(mesh, {-6, 0, 6}, {14, 0, 6}).length(), 20, 0.01);
    EXPECT(!query.is_walkable(mesh, {12, 0, 4}));
    EXPECT(mesh.link_ends(link_of(mesh, 0)).to);
}

inline void expect_hexes(const byway::Grid& grid) {
    const byway::GridDef def = grid.def();
    EXPECT(def.region == byway::CellRect{0, 0, 6, 4} && def.shape == byway::CellShape::hex_odd_rows && def.wrap_x &&
           !def.wrap_y);
    EXPECT(def.cell_width == 10 && def.cell_height == 8);
    EXPECT_NEAR(grid.position({0, 1}).x - grid.position({0, 0}).x, 5, 1e-9);
    EXPECT(grid.info().solid_cells == 4 && grid.info().weighted_cells == 2 && grid.weight({3, 2}) == 3);
    const byway::Path round = byway::GridQuery().find_path(grid, {1, 0}, {3, 0});
    EXPECT(round.cost() == 4 && round.links().size() == 1);
}

inline void expect_roads(const byway::Graph& graph) {
    EXPECT(graph.space() == byway::Space::y_up && graph.point_count() == 4 && graph.point(3).value().disabled);
    EXPECT(graph.point(2).value().position == byway::Vec3{4, 3, 0});
    byway::GraphQuery query;
    EXPECT(query.find_path(graph, 1, UINT64_MAX).cost() == 5 * 4 + 7);
    EXPECT(query.find_path(graph, UINT64_MAX, 1).reason() == byway::PathReason::one_way);
    byway::Graph mended = graph;
    need(mended.set_disabled(3, false));
    EXPECT(query.find_path(mended, UINT64_MAX, 1).cost() == 8);
}

/// Whether a follower brings the first body to the goal within 20 seconds, unhurt and without a miss.
inline bool can_go(const byway::JumpMap& map, byway::Vec3 start, byway::Vec3 goal) {
    byway::JumpQuery query;
    byway::JumpFollower follower;
    follower.start({.goal = goal});
    byway::JumpState state = map.state_at(start);
    for (int tick = 0; tick < 20 * map.def().rate && follower.travel() == byway::Travel::moving && !state.is_hurt;
         ++tick) {
        map.step(state, follower.steer(map, query, state));
    }
    return follower.travel() == byway::Travel::arrived && follower.misses() == 0 &&
           distance(state.position, goal) <= map.body()->width;
}

inline void expect_cliffs(const byway::JumpMap& map) {
    EXPECT(map.def().rate == 50 && !map.def().y_down && map.info().shapes == 9);
    const byway::JumpBody body = map.body().value();
    EXPECT(body.width == 0.5 && body.height == 1.5 && body.run_speed == 5 && body.jump_speed == 10 &&
           body.gravity == 25);
    EXPECT(body.max_slope == 40 && body.step_height == 0.1 && body.air_jumps == 0 && body.air_jump_speed == 8);
    EXPECT(body.ground_acceleration == 60 && body.air_acceleration == 40 && body.terminal_speed == 20);
    EXPECT(body.released_speed == 4 && body.climb_speed == 3 && body.margin == 0.125 && body.max_fall == 10);
    EXPECT(!map.fits({4.5, 0.1}) && !map.fits({30, 10}) && !map.fits({24.5, 10}));
    EXPECT(!map.fits({35, 11.5}) && map.fits({36.5, 9.5}));  // the last box but one stands upright

    byway::JumpQuery query;
    const byway::Path up = query.find_path(map, {1, 0}, {13, 6});
    EXPECT(std::ranges::count(up.legs(), byway::Leg::jump) > 0 && std::ranges::count(up.legs(), byway::Leg::climb) > 0);
    EXPECT(can_go(map, {1, 0}, {13, 6}) && can_go(map, {13, 6}, {18, 0.55}));
    const byway::Path lift = query.find_path(map, {14, 0}, {43, 0});
    EXPECT(std::ranges::count(lift.legs(), byway::Leg::custom) == 1);
    EXPECT_NEAR(lift.cost(), 5 / 5.0 + 2 + 2 / 5.0, 0.3);
    EXPECT(query.find_path(map, {43, 0}, {14, 0}).status() != byway::PathStatus::complete);
}

// Tiles of 16 from x = 100. The floor is at y = 80, with spikes in its third tile, and the planks at y = 16.
inline void expect_mine(const byway::JumpMap& map) {
    EXPECT(map.def().y_down && map.body().value().air_jumps == 1);
    EXPECT(map.fits({125, 70}) && !map.fits({108, 90}) && !map.fits({140, 90}));
    EXPECT(can_go(map, {108, 80}, {220, 16}) && can_go(map, {220, 16}, {108, 80}));
}
