/* A user's first program: it bakes a box and crosses it. */
#include <byway/byway.h>
#include <stdio.h>

int main(void) {
    byway_scene* scene = NULL;
    byway_shape_id box;
    byway_nav_mesh* mesh = NULL;
    byway_mesh_query* query = NULL;
    byway_path* path = NULL;
    double length = 0;
    const bool failed =
        byway_scene_create(BYWAY_SPACE_Y_UP, NULL, &scene) ||
        byway_scene_add_box(scene, (byway_vec3){10, 1, 10}, NULL, &box) || byway_bake(scene, NULL, NULL, &mesh) ||
        byway_mesh_query_create(NULL, &query) || byway_path_create(NULL, &path) ||
        byway_mesh_query_find_path(query, mesh, (byway_vec3){-3, 0, -4}, (byway_vec3){3, 0, 4}, NULL, path) ||
        byway_path_get_length(path, &length);
    if (failed) {
        puts(byway_error_message());
    } else {
        printf("Byway %s found a path of length %.2f\n", byway_version(), length);
    }
    byway_path_destroy(path);
    byway_mesh_query_destroy(query);
    byway_nav_mesh_destroy(mesh);
    byway_scene_destroy(scene);
    return failed;
}
