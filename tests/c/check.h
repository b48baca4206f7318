/* Checks that stop a test program at the first failure, and a level that several of them use. */
#ifndef BYWAY_TESTS_CHECK_H
#define BYWAY_TESTS_CHECK_H

#include <byway/byway.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check_at(bool holds, const char* what, const char* file, int line) {
    if (!holds) {
        printf("%s:%d: failed: %s\nlast error: %s\n", file, line, what, byway_error_message());
        exit(1);
    }
}

#define CHECK(condition) check_at((condition), #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == BYWAY_OK)
#define NEAR(found, wanted, tolerance) CHECK(fabs((found) - (wanted)) <= (tolerance))
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(byway_error_message(), (words)) != NULL)
#define REFUSED(call, words) FAILS(call, BYWAY_INVALID_ARGUMENT, words)
/* Declares a struct that has its defaults. */
#define DEFAULT(type, name) \
    type name;              \
    OK(type##_init(&(name), sizeof(name)))

static inline byway_vec3 at(double x, double y) {
    const byway_vec3 point = {x, y, 0};
    return point;
}

static inline byway_cell cell(int32_t x, int32_t y) {
    const byway_cell place = {x, y};
    return place;
}

/* A flat floor from 0,0 to 20,10, with a wall from 9,0 to 11,8. */
static inline byway_scene* walled_scene(void) {
    byway_scene* scene = NULL;
    byway_shape_id id;
    DEFAULT(byway_shape_def, def);
    OK(byway_scene_create(BYWAY_SPACE_FLAT, NULL, &scene));
    def.position = at(10, 5);
    OK(byway_scene_add_box(scene, at(20, 10), &def, &id));
    def.position = at(10, 4);
    def.role = BYWAY_ROLE_WALL;
    def.layer = "walls";
    OK(byway_scene_add_box(scene, at(2, 8), &def, &id));
    return scene;
}

static inline byway_nav_mesh* walled_mesh(double radius) {
    byway_scene* scene = walled_scene();
    byway_nav_mesh* mesh = NULL;
    DEFAULT(byway_bake_settings, settings);
    settings.radius = radius;
    OK(byway_bake(scene, &settings, NULL, &mesh));
    byway_scene_destroy(scene);
    return mesh;
}

static inline double cost_of(const byway_path* path) {
    byway_path_status status;
    double cost = 0;
    OK(byway_path_get_status(path, &status));
    OK(byway_path_get_cost(path, &cost));
    return status == BYWAY_PATH_STATUS_COMPLETE ? cost : -1;
}

#endif
