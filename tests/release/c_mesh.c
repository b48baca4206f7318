/* From C: a bake, paths, edits, saving, drawing, a crowd, and a guard who is sent to a spot. */
#include <string.h>

#include "expect.h"

static byway_mesh_query* query;
static byway_path* path;

static bool count_progress(size_t done, size_t total, void* user) {
    *(int*)user += done == total ? 1 : 0;
    return true;
}

/* A floor of 20 by 20, cut by a wall along x = 0 that has a doorway of 1.2 at z = 0. Mud lies from x = 4 to 6. */
static byway_nav_mesh* bake_level(void) {
    byway_scene* scene;
    byway_shape_def def;
    byway_shape_id id;
    OK(byway_scene_create(BYWAY_SPACE_Y_UP, NULL, &scene));
    OK(byway_shape_def_init(&def, sizeof def));
    const byway_vec3 corners[] = {{-10, 0, -10}, {-10, 0, 10}, {10, 0, 10}, {10, 0, -10}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    OK(byway_scene_add_triangles(scene, corners, 4, indices, 6, NULL, &id));
    def.role = BYWAY_ROLE_WALL;
    def.position = point(0, 1.5, -5.3);
    OK(byway_scene_add_box(scene, point(1, 3, 9.4), &def, &id));
    def.position.z = 5.3;
    OK(byway_scene_add_box(scene, point(1, 3, 9.4), &def, &id));
    def.role = BYWAY_ROLE_PAINT;
    def.position = point(5, 0, 0);
    OK(byway_scene_define_area(scene, "mud", 3, &def.area));
    OK(byway_scene_add_box(scene, point(2, 1, 22), &def, &id));
    EXPECT(byway_scene_add_sphere(scene, -1, NULL, &id) == BYWAY_INVALID_ARGUMENT);

    byway_body_size ogre;
    byway_bake_settings settings;
    byway_bake_options options;
    byway_jobs* jobs;
    byway_nav_mesh* mesh;
    int finishes = 0;
    OK(byway_body_size_init(&ogre, sizeof ogre));
    OK(byway_bake_settings_init(&settings, sizeof settings));
    OK(byway_bake_options_init(&options, sizeof options));
    OK(byway_jobs_create(2, &jobs));
    ogre.radius = 0.9;
    settings.more_sizes = &ogre;
    settings.more_size_count = 1;
    options.jobs = jobs;
    options.progress = count_progress;
    options.user = &finishes;
    OK(byway_bake(scene, &settings, &options, &mesh));
    EXPECT(finishes > 0);
    byway_jobs_destroy(jobs);
    byway_scene_destroy(scene);
    return mesh;
}

static double cost_across(const byway_nav_mesh* mesh, const byway_filter* filter) {
    byway_path_options options;
    OK(byway_path_options_init(&options, sizeof options));
    options.filter = filter;
    OK(byway_mesh_query_find_path(query, mesh, point(-8, 0, 0), point(8, 0, 0), &options, path));
    return cost_of(path);
}

static void ask(const byway_nav_mesh* mesh) {
    byway_vec3 corners[64];
    size_t count;
    EXPECT(is_near(cost_across(mesh, NULL), 14 + 2 * 3, 0.2));
    OK(byway_path_get_corners(path, corners, 64, &count));
    EXPECT(count >= 2 && count <= 64 && is_near(corners[count - 1].x, 8, 0.01));

    byway_filter filter;
    const double costs[] = {1, 1};
    OK(byway_filter_init(&filter, sizeof filter));
    filter.area_costs = costs;
    filter.area_cost_count = 2;
    EXPECT(is_near(cost_across(mesh, &filter), 16, 0.01));
    OK(byway_nav_mesh_get_size_for(mesh, 0.8, 0, &filter.size));
    EXPECT(filter.size == 1 && cost_across(mesh, &filter) < 0);

    byway_explain_options options;
    byway_explanation why = {.struct_size = sizeof why};
    OK(byway_explain_options_init(&options, sizeof options));
    options.filter = &filter;
    OK(byway_nav_mesh_explain_route(mesh, point(-8, 0, 0), point(8, 0, 0), &options, &why));
    EXPECT(why.cause == BYWAY_CAUSE_NARROW && is_near(why.measured.value, 1.2, 0.1) && strlen(why.message) > 0);

    byway_ray_hit hit = {.struct_size = sizeof hit};
    byway_mesh_point found = {.struct_size = sizeof found};
    OK(byway_mesh_query_raycast(query, mesh, point(-8, 0, 5), point(8, 0, 5), NULL, &hit));
    EXPECT(hit.blocked && is_near(hit.position.x, -0.9, 0.05) && is_near(hit.normal.x, -1, 0.01));
    OK(byway_mesh_query_nearest_point(query, mesh, point(5, 2, 5), 3, NULL, &found));
    EXPECT(found.area == 1 && is_near(found.distance, 2, 0.05));
    EXPECT(byway_mesh_query_nearest_point(query, mesh, point(50, 0, 0), 3, NULL, &found) == BYWAY_NONE);

    byway_drawing* drawing;
    OK(byway_drawing_create(&drawing));
    OK(byway_nav_mesh_draw(mesh, drawing, 0));
    OK(byway_drawing_get_vertices(drawing, NULL, 0, &count));
    EXPECT(count > 0 && count % 3 == 0);
    byway_drawing_destroy(drawing);
}

static void edit_and_save(const byway_nav_mesh* original) {
    byway_nav_mesh* mesh;
    byway_obstacle_def door;
    byway_obstacle_id door_id;
    bool is_stale;
    OK(byway_nav_mesh_copy(original, &mesh));
    OK(byway_obstacle_def_init(&door, sizeof door));
    door.position = point(0, 1, 0);
    door.size = point(0.2, 2, 2);
    EXPECT(cost_across(mesh, NULL) > 0);
    OK(byway_nav_mesh_add_obstacle(mesh, &door, &door_id));
    OK(byway_nav_mesh_is_stale(mesh, path, &is_stale));
    EXPECT(is_stale && cost_across(mesh, NULL) < 0 && cost_across(original, NULL) > 0);

    byway_mesh_edit* edit;
    byway_link_def vault;
    byway_link_id vault_id;
    OK(byway_mesh_edit_create(mesh, &edit));
    OK(byway_link_def_init(&vault, sizeof vault));
    vault.from = point(-2, 0, 0);
    vault.to = point(2, 0, 0);
    vault.cost = (byway_optional_double){true, 30};
    vault.user_data = 7;
    OK(byway_mesh_edit_add_link(edit, &vault, &vault_id));
    OK(byway_mesh_edit_apply(edit, NULL));
    byway_mesh_edit_destroy(edit);

    size_t size;
    OK(byway_nav_mesh_save(mesh, NULL, 0, &size));
    uint8_t* bytes = malloc(size);
    OK(byway_nav_mesh_save(mesh, bytes, size, &size));
    byway_nav_mesh_destroy(mesh);
    EXPECT(byway_nav_mesh_load(bytes, size - 1, NULL, &mesh) == BYWAY_DAMAGED_DATA);
    OK(byway_nav_mesh_load(bytes, size, NULL, &mesh));
    free(bytes);

    byway_path_link crossed;
    EXPECT(is_near(cost_across(mesh, NULL), 6 + 30 + 4 + 2 * 3, 0.3));
    OK(byway_path_get_links(path, &crossed, 1, &size));
    EXPECT(size == 1 && crossed.id.value == vault_id.value && crossed.user_data == 7);
    OK(byway_nav_mesh_remove_obstacle(mesh, door_id));
    EXPECT(byway_nav_mesh_remove_obstacle(mesh, door_id) == BYWAY_INVALID_ARGUMENT);
    EXPECT(is_near(cost_across(mesh, NULL), 20, 0.2));
    byway_nav_mesh_destroy(mesh);
}

static int count_arrivals(byway_crowd* crowd, const byway_nav_mesh* mesh, int ticks) {
    int arrivals = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        byway_crowd_event events[32] = {{.struct_size = sizeof events[0]}};
        size_t count;
        OK(byway_crowd_step(crowd, mesh, 1.0 / 30, NULL));
        OK(byway_crowd_get_events(crowd, events, 32, &count));
        for (size_t i = 0; i < count && i < 32; ++i) {
            arrivals += events[i].kind == BYWAY_EVENT_KIND_ARRIVED ? 1 : 0;
        }
    }
    return arrivals;
}

/* Two agents meet in the doorway. A snapshot from before that goes on to the same end. */
static void walk(const byway_nav_mesh* mesh) {
    byway_crowd* crowd;
    byway_agent_def defs[2];
    byway_agent_id ids[2];
    const byway_vec3 goals[] = {{8, 0, 3}, {-8, 0, -3}};
    OK(byway_crowd_create(NULL, &crowd));
    for (int i = 0; i < 2; ++i) {
        OK(byway_agent_def_init(&defs[i], sizeof defs[i]));
        defs[i].position = goals[1 - i];
        defs[i].user_data = 10 + i;
    }
    OK(byway_crowd_add_all(crowd, defs, 2, ids));
    OK(byway_crowd_set_goals(crowd, ids, 2, goals, (byway_optional_double){true, 0.1}));
    EXPECT(count_arrivals(crowd, mesh, 30) == 0);

    size_t size;
    byway_hash first;
    byway_hash second;
    OK(byway_crowd_save(crowd, NULL, 0, &size));
    uint8_t* snapshot = malloc(size);
    OK(byway_crowd_save(crowd, snapshot, size, &size));
    EXPECT(count_arrivals(crowd, mesh, 600) == 2);
    OK(byway_crowd_get_hash(crowd, &first));
    OK(byway_crowd_restore(crowd, snapshot, size));
    free(snapshot);
    EXPECT(count_arrivals(crowd, mesh, 600) == 2);
    OK(byway_crowd_get_hash(crowd, &second));
    EXPECT(first == second);

    byway_agent_state states[2] = {{.struct_size = sizeof states[0]}};
    OK(byway_crowd_get_states(crowd, ids, 2, states));
    EXPECT(states[1].travel == BYWAY_TRAVEL_ARRIVED && states[1].footing == BYWAY_FOOTING_MESH);
    EXPECT(states[1].user_data == 11 && is_near(states[1].position.x, -8, 0.11));
    OK(byway_crowd_remove(crowd, ids[0]));
    EXPECT(byway_crowd_set_speed(crowd, ids[0], 1) == BYWAY_INVALID_ARGUMENT);
    byway_crowd_destroy(crowd);
}

/* The post behind the wall is nearer in a straight line, but further to walk. */
static void go_to_the_nearest_post(const byway_nav_mesh* mesh) {
    const byway_vec3 posts[] = {{2, 0, 8}, {-8, 0, 8}};
    byway_spot_query* spots;
    byway_spot_score score;
    byway_spot_def def;
    byway_vec3 best;
    OK(byway_spot_query_create(NULL, &spots));
    OK(byway_spot_score_init(&score, sizeof score));
    OK(byway_spot_def_init(&def, sizeof def));
    score.measure = BYWAY_SPOT_MEASURE_PATH_DISTANCE;
    def.from = point(-2, 0, 8);
    def.points = posts;
    def.point_count = 2;
    def.scores = &score;
    def.score_count = 1;
    OK(byway_spot_query_find_on_mesh(spots, &def, mesh, query, NULL));
    OK(byway_spot_query_get_best(spots, &best));
    EXPECT(is_near(best.x, -8, 0.01));
    byway_spot_query_destroy(spots);

    byway_crowd* crowd;
    byway_agent_def body;
    byway_agent_id guard;
    byway_move_to* task;
    byway_task_status status = BYWAY_TASK_STATUS_RUNNING;
    OK(byway_crowd_create(NULL, &crowd));
    OK(byway_agent_def_init(&body, sizeof body));
    body.position = def.from;
    OK(byway_crowd_add(crowd, &body, &guard));
    OK(byway_move_to_point(best, NULL, &task));
    for (int tick = 0; tick < 150 && status == BYWAY_TASK_STATUS_RUNNING; ++tick) {
        OK(byway_move_to_tick_agent(task, crowd, guard, &status));
        OK(byway_crowd_step(crowd, mesh, 1.0 / 30, NULL));
    }
    EXPECT(status == BYWAY_TASK_STATUS_SUCCEEDED);
    byway_move_to_destroy(task);
    byway_crowd_destroy(crowd);
}

int main(void) {
    byway_nav_mesh* mesh = bake_level();
    OK(byway_mesh_query_create(NULL, &query));
    OK(byway_path_create(NULL, &path));
    ask(mesh);
    edit_and_save(mesh);
    walk(mesh);
    go_to_the_nearest_post(mesh);
    byway_path_destroy(path);
    byway_mesh_query_destroy(query);
    byway_nav_mesh_destroy(mesh);
    return 0;
}
