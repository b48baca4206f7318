/* Baking, searching, editing and drawing a navmesh. */
#include "check.h"

/* From 1,2 to 19,2, over the wall's two corners. */
static const double way_round = 10 + 2 + 10;

static double cost_across(const byway_nav_mesh* mesh, const byway_path_options* options) {
    byway_mesh_query* query = NULL;
    byway_path* path = NULL;
    OK(byway_mesh_query_create(NULL, &query));
    OK(byway_path_create(NULL, &path));
    OK(byway_mesh_query_find_path(query, mesh, at(1, 2), at(19, 2), options, path));
    const double cost = cost_of(path);
    byway_path_destroy(path);
    byway_mesh_query_destroy(query);
    return cost;
}

static void queries_give_the_closed_forms(void) {
    byway_nav_mesh* mesh = walled_mesh(0);
    byway_mesh_query* query = NULL;
    OK(byway_mesh_query_create(NULL, &query));
    NEAR(cost_across(mesh, NULL), way_round, 1e-9);

    byway_ray_hit hit = {.struct_size = sizeof hit};
    OK(byway_mesh_query_raycast(query, mesh, at(1, 2), at(19, 2), NULL, &hit));
    CHECK(hit.blocked && hit.position.x == 9 && hit.normal.x == -1);
    byway_mesh_point near = {.struct_size = sizeof near};
    CHECK(byway_mesh_query_nearest_point(query, mesh, at(-3, 2), 1, NULL, &near) == BYWAY_NONE);
    OK(byway_mesh_query_nearest_point(query, mesh, at(-3, 2), 4, NULL, &near));
    NEAR(near.distance, 3, 1e-9);

    const byway_vec3 starts[2] = {{1, 2, 0}, {-50, 2, 0}};
    const byway_vec3 goals[2] = {{4, 6, 0}, {19, 2, 0}};
    byway_path_summary paths[2] = {{.struct_size = sizeof paths[0]}};
    OK(byway_mesh_query_measure_paths(query, mesh, starts, 2, goals, NULL, paths));
    CHECK(paths[0].length == 5 && paths[1].reason == BYWAY_PATH_REASON_START_OFF_MAP);
    double costs[2];
    byway_path_reason reason;
    OK(byway_mesh_query_find_costs(query, mesh, starts[0], goals, 2, NULL, costs, &reason));
    NEAR(costs[1], way_round, 0.3);
    byway_mesh_query_destroy(query);
    byway_nav_mesh_destroy(mesh);
}

static double bar_links(const byway_passage* passage, void* calls) {
    ++*(int*)calls;
    return passage->link.value != 0 && passage->user_data == 7 ? INFINITY : 1;
}

static void links_obstacles_and_callbacks_change_the_way(void) {
    byway_nav_mesh* mesh = walled_mesh(0);
    byway_link_id link_id;
    DEFAULT(byway_link_def, link);
    link.from = at(8, 2);
    link.to = at(12, 2);
    link.cost = (byway_optional_double){true, 1};
    link.user_data = 7;
    OK(byway_nav_mesh_add_link(mesh, &link, &link_id));
    NEAR(cost_across(mesh, NULL), 7 + 1 + 7, 1e-9);

    int calls = 0;
    DEFAULT(byway_filter, filter);
    DEFAULT(byway_path_options, options);
    filter.cost_factor = bar_links;
    filter.user = &calls;
    options.filter = &filter;
    NEAR(cost_across(mesh, &options), way_round, 0.3);
    CHECK(calls > 0);
    OK(byway_nav_mesh_remove_link(mesh, link_id));
    REFUSED(byway_nav_mesh_get_link(mesh, link_id, &link), "stale");

    byway_obstacle_id door_id;
    DEFAULT(byway_obstacle_def, door);
    door.position = at(10, 9);
    door.size = at(1, 4);
    OK(byway_nav_mesh_add_obstacle(mesh, &door, &door_id));
    byway_explanation why = {.struct_size = sizeof why};
    OK(byway_nav_mesh_explain_route(mesh, at(1, 2), at(19, 2), NULL, &why));
    CHECK(why.cause == BYWAY_CAUSE_OBSTACLE && why.obstacle.value == door_id.value && strstr(why.message, "obstacle"));
    byway_nav_mesh_destroy(mesh);
}

static void an_edit_changes_its_mesh_and_no_copy_and_may_outlive_it(void) {
    byway_nav_mesh* mesh = walled_mesh(0);
    byway_nav_mesh* copy = NULL;
    byway_mesh_edit* edit = NULL;
    int32_t area = 0;
    OK(byway_nav_mesh_copy(mesh, &copy));
    OK(byway_mesh_edit_create(mesh, &edit));
    OK(byway_mesh_edit_define_area(edit, "ground", 2, &area));
    OK(byway_mesh_edit_apply(edit, NULL));
    NEAR(cost_across(mesh, NULL), 2 * way_round, 1e-9);
    NEAR(cost_across(copy, NULL), way_round, 1e-9);
    byway_nav_mesh_destroy(mesh);
    OK(byway_mesh_edit_define_area(edit, "mud", 2, &area));
    OK(byway_mesh_edit_apply(edit, NULL));
    byway_mesh_edit_destroy(edit);
    byway_nav_mesh_destroy(copy);
}

static void a_saved_mesh_loads_and_a_cut_one_does_not(void) {
    byway_nav_mesh* mesh = walled_mesh(0.5);
    byway_nav_mesh* loaded = NULL;
    size_t size = 0;
    byway_hash hashes[2];
    OK(byway_nav_mesh_save(mesh, NULL, 0, &size));
    uint8_t* bytes = malloc(size);
    OK(byway_nav_mesh_save(mesh, bytes, size, &size));
    CHECK(byway_nav_mesh_load(bytes, size - 1, NULL, &loaded) == BYWAY_DAMAGED_DATA && loaded == NULL);
    OK(byway_nav_mesh_load(bytes, size, NULL, &loaded));
    OK(byway_nav_mesh_get_hash(mesh, &hashes[0]));
    OK(byway_nav_mesh_get_hash(loaded, &hashes[1]));
    CHECK(hashes[0] == hashes[1]);
    free(bytes);
    byway_nav_mesh_destroy(loaded);
    byway_nav_mesh_destroy(mesh);
}

static void the_drawn_ground_has_the_walkable_area(void) {
    byway_nav_mesh* mesh = walled_mesh(0);
    byway_drawing* drawing = NULL;
    static float xyz[30000];
    static byway_draw_run runs[1000] = {{.struct_size = sizeof runs[0]}};
    size_t count = 0;
    OK(byway_drawing_create(&drawing));
    OK(byway_drawing_show(drawing, BYWAY_DRAW_KIND_POLYGON_EDGE, false));
    OK(byway_nav_mesh_draw(mesh, drawing, 0));
    OK(byway_drawing_get_vertices(drawing, xyz, 30000, &count));
    OK(byway_drawing_get_runs(drawing, runs, 1000, &count));
    double area = 0;
    for (const byway_draw_run* run = runs; run < runs + count; ++run) {
        CHECK(run->kind == BYWAY_DRAW_KIND_GROUND || run->kind == BYWAY_DRAW_KIND_OUTLINE);
        for (size_t i = 0; run->primitive == BYWAY_PRIMITIVE_TRIANGLES && i < run->vertex_count; i += 3) {
            const float* v = xyz + 3 * (run->first_vertex + i);
            area += ((v[3] - v[0]) * (v[7] - v[1]) - (v[4] - v[1]) * (v[6] - v[0])) / 2;
        }
    }
    NEAR(area, 20 * 10 - 2 * 8, 1e-3);
    byway_drawing_destroy(drawing);
    byway_nav_mesh_destroy(mesh);
}

static void a_vertex_buffer_is_read_by_its_stride_and_matrix(void) {
    const float floats[] = {0, 0, 0, 9, 0, 0, 8, 9, 8, 0, 8, 9, 8, 0, 0};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const double doubled[16] = {2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1};
    byway_scene* scene = NULL;
    byway_shape_id id;
    byway_bounds bounds;
    DEFAULT(byway_shape_def, def);
    def.matrix = doubled;
    def.matrix_count = 16;
    OK(byway_scene_create(BYWAY_SPACE_Y_UP, NULL, &scene));
    OK(byway_scene_add_vertex_buffer(scene, floats, 15, 4, indices, 6, &def, &id));
    OK(byway_scene_get_bounds(scene, &bounds));
    CHECK(bounds.max.x == 16 && bounds.max.y == 5 && bounds.max.z == 8);
    byway_scene_destroy(scene);
}

int main(void) {
    queries_give_the_closed_forms();
    links_obstacles_and_callbacks_change_the_way();
    an_edit_changes_its_mesh_and_no_copy_and_may_outlive_it();
    a_saved_mesh_loads_and_a_cut_one_does_not();
    the_drawn_ground_has_the_walkable_area();
    a_vertex_buffer_is_read_by_its_stride_and_matrix();
    return 0;
}
