// The questions that a navmesh answers.
#include <limits>

#include "call.hpp"

using namespace byway;
using namespace byway::c;

BYWAY_INIT(byway_filter, filter)
BYWAY_INIT(byway_path_options, options)
BYWAY_INIT(byway_random_options, options)

void byway_random_destroy(byway_random* random) { delete random; }

void byway_mesh_query_destroy(byway_mesh_query* query) { delete query; }

void byway_path_search_destroy(byway_path_search* search) { delete search; }

byway_status byway_random_create(byway_key seed, byway_random** random) {
    return BYWAY_CALL(out(random), [&] { return RandomState{seed}; });
}

byway_status byway_random_get_state(const byway_random* random, byway_key* state) {
    return BYWAY_CALL(out(state), &RandomState::state, random);
}

byway_status byway_mesh_query_create(const byway_allocator* allocator, byway_mesh_query** query) {
    return BYWAY_CALL(out(query), construct<MeshQuery>, maybe(allocator));
}

byway_status byway_mesh_query_find_path(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 start,
                                        byway_vec3 goal, const byway_path_options* options, byway_path* path) {
    return BYWAY_CALL(nothing, find_path, query, mesh, start, goal, path, maybe(options));
}

byway_status byway_mesh_query_measure_paths(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                            const byway_vec3* starts, size_t start_count, const byway_vec3* goals,
                                            const byway_path_options* options, byway_path_summary* paths) {
    const auto measure = [](MeshQuery& it, const NavMesh& map, auto from, auto to, PathOptions how, auto found) {
        Path path;
        for (std::size_t i = 0; i < from.size(); ++i) {
            it.find_path(map, from[i], to[i], path, how);
            found.set(i, path);
        }
    };
    return BYWAY_CALL(nothing, measure, query, mesh, items(starts, start_count), items(goals, start_count),
                      maybe(options), each(paths, start_count));
}

byway_status byway_mesh_query_find_costs(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 start,
                                         const byway_vec3* goals, size_t goal_count, const byway_filter* filter,
                                         double* costs, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), find_costs, query, mesh, start, items(goals, goal_count), each(costs, goal_count),
                      maybe(filter));
}

byway_status byway_mesh_query_is_reachable(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 start,
                                           byway_vec3 goal, const byway_filter* filter, bool* is_reachable) {
    return BYWAY_CALL(out(is_reachable), &MeshQuery::is_reachable, query, mesh, start, goal, maybe(filter));
}

byway_maybe byway_mesh_query_nearest_point(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 point,
                                           double range, const byway_filter* filter, byway_mesh_point* found) {
    // A pointer to this member gets the wrong signature in Emscripten 4.0.
    const auto find = [](MeshQuery& it, const auto&... arguments) { return it.nearest_point(arguments...); };
    return BYWAY_CALL(out(found), find, query, mesh, point, range, maybe(filter));
}

byway_status byway_mesh_query_nearest_points(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                             const byway_vec3* points, size_t point_count, double range,
                                             const byway_filter* filter, byway_vec3* found) {
    const auto find = [&](MeshQuery& it, const NavMesh& map, auto near, const Filter& who, auto places) {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        for (std::size_t i = 0; i < near.size(); ++i) {
            places.set(i, it.nearest_point(map, near[i], range, who).value_or(MeshPoint{{nan, nan, nan}}).position);
        }
    };
    return BYWAY_CALL(nothing, find, query, mesh, items(points, point_count), maybe(filter), each(found, point_count));
}

byway_maybe byway_mesh_query_ground_below(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 point,
                                          double depth, const byway_filter* filter, byway_mesh_point* found) {
    return BYWAY_CALL(out(found), &MeshQuery::ground_below, query, mesh, point, depth, maybe(filter));
}

byway_status byway_mesh_query_is_walkable(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 point,
                                          const byway_filter* filter, bool* is_walkable) {
    return BYWAY_CALL(out(is_walkable), &MeshQuery::is_walkable, query, mesh, point, maybe(filter));
}

byway_maybe byway_mesh_query_raycast(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 from,
                                     byway_vec3 to, const byway_filter* filter, byway_ray_hit* hit) {
    return BYWAY_CALL(out(hit), &MeshQuery::raycast, query, mesh, from, to, maybe(filter));
}

byway_maybe byway_mesh_query_slide(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 from, byway_vec3 to,
                                   const byway_filter* filter, byway_mesh_point* found) {
    return BYWAY_CALL(out(found), &MeshQuery::slide, query, mesh, from, to, maybe(filter));
}

byway_maybe byway_mesh_query_nearest_edge(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 point,
                                          double range, const byway_filter* filter, byway_edge_point* found) {
    return BYWAY_CALL(out(found), &MeshQuery::nearest_edge, query, mesh, point, range, maybe(filter));
}

byway_maybe byway_mesh_query_random_point(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_random* random,
                                          const byway_random_options* options, byway_vec3* point) {
    return BYWAY_CALL(out(point), &MeshQuery::random_point, query, mesh, random, maybe(options));
}

byway_maybe byway_mesh_query_random_points(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_random* random,
                                           size_t point_count, const byway_random_options* options,
                                           byway_vec3* points) {
    const auto fill = [](MeshQuery& it, const NavMesh& map, RandomState& state, auto found,
                         const RandomOptions& where) {
        const bool has_ground = it.random_points(map, state, {view_as<Vec3>(found.items), found.count}, where);
        return has_ground ? std::optional(true) : std::nullopt;
    };
    return BYWAY_CALL(nothing, fill, query, mesh, random, each(points, point_count), maybe(options));
}

byway_status byway_mesh_query_polygons_in(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_bounds box,
                                          const byway_filter* filter, byway_mesh_polygon* polygons, size_t capacity,
                                          size_t* count) {
    return BYWAY_CALL(list(polygons, capacity, count), &MeshQuery::polygons_in, query, mesh, box, maybe(filter));
}

byway_status byway_path_search_create(const byway_allocator* allocator, byway_path_search** search) {
    return BYWAY_CALL(out(search), construct<PathSearch>, maybe(allocator));
}

byway_status byway_path_search_start(byway_path_search* search, const byway_nav_mesh* mesh, byway_vec3 start,
                                     byway_vec3 goal, const byway_path_options* options) {
    const auto begin = [](byway_path_search& it, const Storage& kept, const auto&... arguments) {
        it.kept = kept;
        it.value.start(arguments...);
    };
    return BYWAY_CALL(nothing, begin, whole(search), storage, mesh, start, goal, maybe(options));
}

byway_status byway_path_search_resume(byway_path_search* search, uint64_t budget, byway_path* path) {
    return BYWAY_CALL(nothing, &PathSearch::resume, search, budget, path);
}
