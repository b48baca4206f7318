#include "edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "byway/bake.hpp"
#include "byway_bake.hpp"
#include "memory.hpp"
#include "searches.hpp"
#include "tile_cache.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr std::size_t obstacle_count = 200;
constexpr double cylinder_radius = 1;

ObstacleDef cylinder_on(Vec3 ground) {
    return {.shape = ObstacleShape::cylinder,
            .position = {ground.x, ground.y + 0.5, ground.z},
            .radius = cylinder_radius,
            .height = 2};
}

void add_and_remove(NavMesh& mesh, Vec3 place) {
    succeed_or_throw(mesh.remove_obstacle(value_or_throw(mesh.add_obstacle(cylinder_on(place)))));
}

/// Of the tiles that cylinders at these places cut into.
std::size_t bytes_of_tiles_under(const NavMesh& mesh, const std::vector<Vec3>& places) {
    const double reach = cylinder_radius + mesh.size(0).radius;
    std::vector<TileId> tiles;
    for (const Vec3& place : places) {
        for (const double x : {place.x - reach, place.x + reach}) {
            for (const double z : {place.z - reach, place.z + reach}) {
                const TileId tile = mesh.tile_at({x, place.y, z});
                if (std::ranges::find(tiles, tile) == tiles.end()) {
                    tiles.push_back(tile);
                }
            }
        }
    }
    // A part has tables of its own, so the tiles are counted as what they add to the mesh that lacks them.
    std::vector<TileId> all(mesh.tiles());
    all.resize(mesh.tiles(all));
    std::vector<TileId> others = all;
    std::erase_if(others, [&](TileId tile) { return std::ranges::find(tiles, tile) != tiles.end(); });
    return mesh.part(all).info().bytes - mesh.part(others).info().bytes;
}

}  // namespace

Measurement measure_obstacle(const Triangles& level, const NavMesh& mesh, const Options& options) {
    NavMesh ours = mesh;
    const std::unique_ptr<TileCache> peer = options.ours_only ? nullptr : std::make_unique<TileCache>(level);
    return best_for_each(
        options, random_places(mesh, obstacle_count), [&](Vec3 place) { add_and_remove(ours, place); },
        [&](Vec3 place) { peer->remove(peer->add(cylinder_on(place))); });
}

Measurement measure_obstacle_scale(const Triangles& level, const NavMesh& mesh, const Options& options) {
    constexpr double side = 320;
    const BakeVolume tenth = {.center = {side / 2, 0, side / 2}, .half_extents = {side / 2, 100, side / 2}};
    NavMesh small = value_or_throw(bake(scene_of(level), {.tile = options.tile, .volume = tenth}));
    NavMesh large = mesh;
    Options both_sides = options;
    both_sides.ours_only = false;
    const Measurement times = best_for_each(
        both_sides, random_places(small, obstacle_count), [&](Vec3 place) { add_and_remove(large, place); },
        [&](Vec3 place) { add_and_remove(small, place); });
    const double in_small = times.peer.value_or(0);
    return {.ours = times.ours / in_small,
            .unit = "times",
            .details = {{"made of", fmt::format("{:.0f} us / {:.0f} us", times.ours * 1e6, in_small * 1e6)}}};
}

Measurement measure_copy_memory(const NavMesh& mesh) {
    std::vector<std::byte> file(mesh.save());
    file.resize(mesh.save(file));
    std::size_t in_use = 0;
    const Allocator allocator = counting_into(in_use);
    const NavMesh original = value_or_throw(NavMesh::load(file, &allocator));

    const std::size_t before = in_use;
    const std::vector<Vec3> places = random_places(mesh, 10);
    NavMesh copy = original;
    for (const Vec3& place : places) {
        value_or_throw(copy.add_obstacle(cylinder_on(place)));
    }
    const double added = static_cast<double>(in_use - before) / 1000;
    const double replaced = static_cast<double>(bytes_of_tiles_under(original, places)) / 1000;
    return {.ours = added / replaced,
            .unit = "times",
            .details = {{"made of", fmt::format("{:.0f} kB / {:.0f} kB", added, replaced)}}};
}

}  // namespace byway::bench
