// Bakes, edits and queries of navmeshes.
#include <array>
#include <atomic>

#include "scenes.hpp"

namespace hashes {
namespace {

using Trips = std::vector<Trip<Vec3>>;

void add_mesh(Digest& digest, const NavMesh& mesh) {
    digest.add(mesh.hash());
    for (int size = 0; size < mesh.size_count(); ++size) {
        const MeshInfo info = mesh.info(size);
        require(info.polygons > 0, "each size has ground");
        digest.add(info.polygons, info.wall_edges, info.islands, info.walkable_area);
        mesh.draw(digest, size);
    }
}

NavMesh hash_bake(Run& run, const std::string& name, const Scene& scene, const BakeSettings& settings) {
    NavMesh mesh = must(bake(scene, settings, {.jobs = run.jobs()}));
    add_mesh(run.part("bake." + name), mesh);
    const std::vector<std::byte> bytes = saved(mesh);
    run.part("saved." + name).add(bytes, must(NavMesh::load(bytes)).hash());
    return mesh;
}

Trips trips_on(const NavMesh& mesh, std::size_t count) {
    MeshQuery query;
    RandomState random = {5};
    std::vector<Vec3> points(2 * count);
    require(query.random_points(mesh, random, points), "there is ground for random points");
    Trips trips;
    for (std::size_t i = 0; i < count; ++i) {
        trips.push_back({points[2 * i], points[2 * i + 1]});
    }
    return trips;
}

void hash_paths(Run& run, const std::string& name, const NavMesh& mesh, const PathOptions& options) {
    const Trips trips = trips_on(mesh, 40);
    std::atomic<std::size_t> complete = 0;
    run.ask_each<MeshQuery>(name, trips, [&](const Trip<Vec3>& trip, MeshQuery& query, Digest& digest) {
        const Path path = query.find_path(mesh, trip.from, trip.to, options);
        complete += path.status() == PathStatus::complete ? 1 : 0;
        digest.add(path);
    });
    require(complete >= trips.size() / 4, name + " has complete paths");
}

void add_short_queries(const NavMesh& mesh, const Trip<Vec3>& trip, MeshQuery& query, Digest& digest) {
    const Vec3 anywhere = {trip.from.x, trip.to.y, trip.to.z};
    digest.add(query.nearest_point(mesh, anywhere, 6), query.ground_below(mesh, anywhere));
    digest.add(query.is_walkable(mesh, anywhere), query.is_reachable(mesh, trip.from, trip.to));
    digest.add(query.slide(mesh, trip.from, trip.to));
    if (const std::optional<RayHit> hit = query.raycast(mesh, trip.from, trip.to)) {
        digest.add(hit->blocked, hit->position, hit->fraction, hit->normal);
    }
    if (const std::optional<EdgePoint> edge = query.nearest_edge(mesh, trip.from)) {
        digest.add(edge->position, edge->distance, edge->normal);
    }
    RandomState random = {digest.value()};
    digest.add(query.random_point(mesh, random, {.center = trip.from, .radius = 5, .reachable = true}));
    for (const MeshPolygon& polygon : query.polygons_in(mesh, {trip.from, trip.from})) {
        digest.add(polygon.corners, polygon.area);
    }
}

void hash_queries(Run& run, const std::string& name, const NavMesh& mesh) {
    constexpr std::array<double, 2> even_costs = {1, 1};
    hash_paths(run, "exact." + name, mesh, {.filter = {.area_costs = even_costs}});
    hash_paths(run, "fast." + name, mesh, {.fast = true, .filter = {.area_costs = even_costs}});
    hash_paths(run, "weighted." + name, mesh, {});

    const Trips trips = trips_on(mesh, 60);
    run.ask_each<MeshQuery>("queries." + name, trips, [&](const Trip<Vec3>& trip, MeshQuery& query, Digest& digest) {
        add_short_queries(mesh, trip, query, digest);
    });

    std::vector<Vec3> goals;
    for (const Trip<Vec3>& trip : trips) {
        goals.push_back(trip.to);
    }
    MeshQuery query;
    std::vector<double> costs(goals.size());
    const PathReason reason = query.find_costs(mesh, trips[0].from, goals, costs);
    run.part("costs." + name).add(reason, costs);
}

void hash_filters(Run& run, const NavMesh& mesh) {
    hash_paths(run, "paths.excluded_area", mesh, {.filter = {.excluded_areas = 2}});
    hash_paths(run, "paths.larger_size", mesh, {.filter = {.size = 1}});
    const auto shun_east = [](const Passage& passage, void* /*user*/) { return passage.position.x > 3 ? 2.3 : 1.0; };
    hash_paths(run, "paths.cost_factor", mesh, {.filter = {.cost_factor = shun_east}});

    const auto slice = [&](const Trip<Vec3>& trip, PathSearch& search, Digest& digest) {
        Path path;
        search.start(mesh, trip.from, trip.to);
        while (search.resume(25, path) == PathStatus::out_of_budget) {
            digest.add(path);
        }
        digest.add(path);
    };
    run.ask_each<PathSearch>("paths.sliced", trips_on(mesh, 10), slice);
}

void hash_follower(Digest& digest, const NavMesh& mesh) {
    MeshQuery query;
    PathFollower follower;
    for (const Trip<Vec3>& trip : trips_on(mesh, 5)) {
        must(follower.follow(query.find_path(mesh, trip.from, trip.to)));
        FollowState state = follower.advance(3.3, 0.1);
        for (int tick = 0; tick < 200 && !state.is_finished; ++tick) {
            state = tick % 2 == 0 ? follower.steer(state.position, 3.3, 0.1) : follower.advance(3.3, 0.1);
            digest.add(state.position, state.velocity, state.remaining_distance, follower.events().size());
        }
    }
}

void hash_obstacles(Run& run, NavMesh mesh) {
    constexpr std::array<Vec3, 5> outline = {{{-1, 0, -1}, {1.3, 0, -0.7}, {0.2, 0, 0}, {1, 0, 1.1}, {-0.8, 0, 1}}};
    constexpr std::array shapes = {ObstacleShape::box, ObstacleShape::cylinder, ObstacleShape::polygon};
    Dice dice(6);
    MeshEdit edit(mesh);
    std::vector<ObstacleId> ids;
    for (std::size_t i = 0; i < 24; ++i) {
        ObstacleDef def = {.shape = shapes[i % 3], .position = dice.within({{-18, 0, -18}, {18, 1, 18}})};
        def.points = def.shape == ObstacleShape::polygon ? outline : std::span<const Vec3>();
        def.yaw = dice.between(0, 360);
        def.paint = i % 5 == 0 ? std::optional<Area>(1) : std::nullopt;
        ids.push_back(edit.add_obstacle(def));
    }
    edit.add_link({.from = {-17, 0, -17}, .to = {16, 0, 17}, .cost = 4, .width = 1.5, .snap_range = 4});
    must(edit.apply(run.jobs()));
    Digest& digest = run.part("edit.obstacles");
    add_mesh(digest, mesh);

    edit.set_obstacle(ids[0], {.position = {0.1, 0.5, -0.2}, .size = {9, 1, 0.5}, .yaw = 17});
    edit.remove_obstacle(ids[1]);
    edit.add_size(0.55);
    edit.refresh_landmarks();
    must(edit.apply(run.jobs()));
    add_mesh(digest, mesh);
    digest.add(saved(mesh));
    hash_paths(run, "edit.paths", mesh, {});
}

void hash_new_ground(Run& run) {
    Scene scene = storeys();
    const BakeSettings settings = {.tile = 8};
    const BakeOptions options = {.jobs = run.jobs()};
    Baker baker;
    NavMesh mesh = must(baker.bake(scene, settings, options));
    scene.add_sphere(1.7, {.position = {-11.3, 0.4, 10.9}});
    MeshEdit edit(mesh);
    edit.replace_ground(must(baker.bake(scene, settings, options)));
    edit.unload_tile({0, 0});
    must(edit.apply(run.jobs()));
    add_mesh(run.part("edit.new_ground"), mesh);

    edit.load_tiles(must(bake_tiles(scene, {0, 0}, {0, 0}, settings, options)));
    must(edit.apply(run.jobs()));
    add_mesh(run.part("edit.streamed"), mesh);
}

/// The polygons of a bake, as if another tool had made them.
void hash_authored(Run& run, const NavMesh& source) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> counts;
    MeshQuery query;
    for (const MeshPolygon& polygon : query.polygons_in(source, {{-99, -99, -99}, {99, 99, 99}})) {
        counts.push_back(static_cast<std::uint32_t>(polygon.corners.size()));
        for (const Vec3 corner : polygon.corners) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.push_back(corner);
        }
    }
    const PolygonMesh polygons = {.vertices = vertices, .indices = indices, .corner_counts = counts};
    add_mesh(run.part("bake.authored"), must(make_mesh(polygons, {}, {.jobs = run.jobs()})));
}

void hash_generated_links(Run& run, const Scene& scene, NavMesh mesh) {
    MeshEdit edit(mesh);
    require(must(add_jump_links(edit, mesh, scene, {.max_drop = 3.5})) > 5, "links are generated");
    edit.refresh_landmarks();
    must(edit.apply(run.jobs()));
    add_mesh(run.part("links.generated"), mesh);
    constexpr std::array<double, 2> even_costs = {1, 1};
    hash_paths(run, "links.exact", mesh, {.filter = {.area_costs = even_costs}});
    hash_paths(run, "links.weighted", mesh, {});
}

void hash_explanations(Run& run, const Scene& scene, const NavMesh& mesh) {
    Digest& digest = run.part("explanations");
    const ExplainOptions options = {.scene = &scene, .jobs = run.jobs()};
    for (const Vec3 spot : {Vec3{2.3, 0, 3}, Vec3{1, 0, 7}, Vec3{20, 0, 1}}) {
        const Explanation why = must(explain_spot(mesh, spot, options));
        digest.add(why.cause, why.position, why.measured, why.needed, std::string_view(why.message()));
    }
}

}  // namespace

void hash_meshes(Run& run) {
    constexpr std::array more_sizes = {BodySize{.radius = 0.7}, BodySize{.radius = 0.2, .height = 0.9, .slope = 30}};
    const NavMesh yard = hash_bake(run, "colliders", colliders(), {.tile = 16});
    const NavMesh hills = hash_bake(run, "terrain", terrain(), {.tile = 16});
    const Scene house = storeys();
    const NavMesh floors = hash_bake(run, "storeys", house, {.tile = 16});
    const NavMesh sizes = hash_bake(run, "sizes", house, {.more_sizes = more_sizes});
    const NavMesh distant = hash_bake(run, "distant", colliders({400'003.7, 2'000.3, -900'011.1}), {});
    const NavMesh town = hash_bake(run, "flat", flat_town(), {.tile = 32});
    hash_bake(run, "flat_distant", flat_town({-70'000.3, 51'234.9, 0}), {.radius = 0.23});
    add_mesh(run.part("bake.other_radius"), must(hills.with_radius(0.61, run.jobs())));
    hash_authored(run, floors);

    hash_queries(run, "colliders", yard);
    hash_queries(run, "terrain", hills);
    hash_queries(run, "storeys", floors);
    hash_queries(run, "distant", distant);
    hash_queries(run, "flat", town);
    hash_filters(run, sizes);
    hash_follower(run.part("paths.follower"), floors);
    MeshQuery query;
    hash_spots(run.part("spots.mesh"), MeshCosts(floors, query), {-11, 0, 2}, 8);

    hash_obstacles(run, yard);
    hash_new_ground(run);
    hash_generated_links(run, house, floors);
    hash_explanations(run, house, floors);
}

}  // namespace hashes
