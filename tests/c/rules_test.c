/* The rules that every function follows: errors, sizes, lists and hooks. */
#include "check.h"

static void errors_name_the_argument_and_change_nothing(void) {
    byway_scene* scene = walled_scene();
    byway_nav_mesh* mesh = NULL;
    byway_shape_id id;
    DEFAULT(byway_shape_def, def);
    REFUSED(byway_bake(scene, NULL, NULL, NULL), "byway_bake: mesh is null");
    REFUSED(byway_scene_add_polygon(scene, NULL, 3, NULL, &id), "points is null");
    def.role = 3;
    REFUSED(byway_scene_add_circle(scene, 1, &def, &id), "def.role is 3, but must be from 0 to 2");
    def.role = BYWAY_ROLE_SOLID;
    def.area = 256;
    REFUSED(byway_scene_add_circle(scene, 1, &def, &id), "def.area is 256");
    REFUSED(byway_scene_add_circle(scene, NAN, NULL, &id), "shape");
    OK(byway_bake(scene, NULL, NULL, &mesh));
    CHECK(strcmp(byway_path_status_name(BYWAY_PATH_STATUS_PARTIAL), "partial") == 0 && *byway_leg_name(99) == 0);
    byway_nav_mesh_destroy(mesh);
    byway_scene_destroy(scene);
}

/* What a program has whose header is from before the other fields. */
typedef struct {
    uint32_t struct_size;
    double radius;
} early_settings;

static void a_shorter_struct_gets_defaults_and_is_not_overrun(void) {
    byway_scene* scene = walled_scene();
    byway_nav_mesh* mesh = NULL;
    early_settings early[2] = {{0, 0}, {77, 77}};
    byway_bake_settings* as_whole = (void*)early;
    REFUSED(byway_bake(scene, as_whole, NULL, &mesh), "settings has a struct_size of 0");
    REFUSED(byway_bake_settings_init(as_whole, sizeof *as_whole + 8), "no newer than the library");
    OK(byway_bake_settings_init(as_whole, sizeof early[0]));
    CHECK(early[0].radius == 0.4);
    early[0].radius = 0.25;
    OK(byway_bake(scene, as_whole, NULL, &mesh));

    byway_body_size size = {.struct_size = sizeof size};
    size_t count = 0;
    OK(byway_nav_mesh_get_sizes(mesh, &size, 1, &count));
    CHECK(count == 1 && size.radius == 0.25 && size.slope == 45);
    OK(byway_nav_mesh_get_settings(mesh, as_whole));
    CHECK(early[0].struct_size == sizeof early[0] && early[1].struct_size == 77 && early[1].radius == 77);
    byway_nav_mesh_destroy(mesh);
    byway_scene_destroy(scene);
}

static void a_list_gives_its_whole_count_and_writes_what_fits(void) {
    byway_nav_mesh* mesh = walled_mesh(0);
    byway_mesh_query* query = NULL;
    byway_path* path = NULL;
    byway_vec3 corners[3] = {{0, 0, 0}, {0, 0, 0}, {-1, -1, -1}};
    size_t count = 0;
    OK(byway_mesh_query_create(NULL, &query));
    OK(byway_path_create(NULL, &path));
    OK(byway_mesh_query_find_path(query, mesh, at(1, 2), at(19, 2), NULL, path));
    OK(byway_path_get_corners(path, corners, 2, &count));
    CHECK(count == 4 && corners[1].x == 9 && corners[1].y == 8 && corners[2].x == -1);
    REFUSED(byway_path_get_corners(path, NULL, 2, &count), "corners is null");
    REFUSED(byway_path_get_corners(path, corners, 2, NULL), "count is null");
    byway_path_destroy(path);
    byway_mesh_query_destroy(query);
    byway_nav_mesh_destroy(mesh);
}

/* The block that malloc gave is kept just before the aligned one. */
static void* allocate(size_t size, size_t alignment, void* held) {
    char* block = malloc(size + alignment + sizeof block);
    char* aligned = block + sizeof block;
    aligned += (alignment - (uintptr_t)aligned % alignment) % alignment;
    memcpy(aligned - sizeof block, (const void*)&block, sizeof block);
    *(size_t*)held += size;
    return aligned;
}

static void release(void* memory, size_t size, size_t alignment, void* held) {
    char* block = NULL;
    (void)alignment;
    memcpy((void*)&block, (char*)memory - sizeof block, sizeof block);
    *(size_t*)held -= size;
    free(block);
}

static void* run_at_once(byway_task_fn task, void* data, void* tasks) {
    ++*(int*)tasks;
    task(data);
    return NULL;
}

static void wait_for_nothing(void* handle, void* user) {
    (void)handle;
    (void)user;
}

static bool cancel(size_t done, size_t total, void* user) {
    (void)user;
    return done > total;
}

static void hooks_are_used_and_change_no_bits(void) {
    byway_scene* scene = walled_scene();
    byway_allocator* allocator = NULL;
    byway_jobs* jobs[2];
    byway_hash hashes[2];
    size_t held = 0;
    int tasks = 0;
    DEFAULT(byway_bake_settings, settings);
    DEFAULT(byway_bake_options, options);
    settings.tile = 4;
    OK(byway_allocator_create(allocate, release, &held, &allocator));
    OK(byway_jobs_from_hooks(2, run_at_once, wait_for_nothing, &tasks, &jobs[0]));
    OK(byway_jobs_create(3, &jobs[1]));
    byway_nav_mesh* mesh = NULL;
    for (int i = 0; i < 2; ++i) {
        options.jobs = jobs[i];
        options.allocator = i == 0 ? allocator : NULL;
        OK(byway_bake(scene, &settings, &options, &mesh));
        OK(byway_nav_mesh_get_hash(mesh, &hashes[i]));
        CHECK((held > 0) == (i == 0));
        byway_nav_mesh_destroy(mesh);
        byway_jobs_destroy(jobs[i]);
    }
    CHECK(hashes[0] == hashes[1] && tasks > 0 && held == 0);
    options.jobs = NULL;
    options.progress = cancel;
    CHECK(byway_bake(scene, &settings, &options, &mesh) == BYWAY_CANCELLED);
    byway_allocator_destroy(allocator);
    byway_scene_destroy(scene);
}

int main(void) {
    errors_name_the_argument_and_change_nothing();
    a_shorter_struct_gets_defaults_and_is_not_overrun();
    a_list_gives_its_whole_count_and_writes_what_fits();
    hooks_are_used_and_change_no_bits();
    return 0;
}
