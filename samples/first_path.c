#include <byway/byway.h>
#include <stdio.h>
#include <stdlib.h>

static void check(byway_status status) {
    if (status != BYWAY_OK) {
        puts(byway_error_message());
        exit(1);
    }
}

int main(void) {
    byway_scene* scene;
    byway_shape_id id;
    byway_shape_def def;
    check(byway_scene_create(BYWAY_SPACE_Y_UP, NULL, &scene));
    check(byway_shape_def_init(&def, sizeof def));
    def.position.y = -0.5;
    check(byway_scene_add_box(scene, (byway_vec3){20, 1, 20}, &def, &id)); /* the floor */
    def.position.y = 1.5;
    check(byway_scene_add_box(scene, (byway_vec3){1, 3, 8}, &def, &id)); /* a wall */

    byway_nav_mesh* mesh;
    byway_mesh_query* query;
    byway_path* path;
    check(byway_bake(scene, NULL, NULL, &mesh));
    check(byway_mesh_query_create(NULL, &query));
    check(byway_path_create(NULL, &path));
    check(byway_mesh_query_find_path(query, mesh, (byway_vec3){-8, 0, 1}, (byway_vec3){8, 0, 1}, NULL, path));

    byway_vec3 corners[16];
    size_t count;
    check(byway_path_get_corners(path, corners, 16, &count));
    for (size_t i = 0; i < count && i < 16; ++i) {
        printf("%.2f, %.2f, %.2f\n", corners[i].x, corners[i].y, corners[i].z);
    }

    byway_path_destroy(path);
    byway_mesh_query_destroy(query);
    byway_nav_mesh_destroy(mesh);
    byway_scene_destroy(scene);
    return count > 2 ? 0 : 1;
}
