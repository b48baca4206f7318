/* Scenes, and baking them into navmeshes. */
#ifndef BYWAY_C_BAKE_H
#define BYWAY_C_BAKE_H

#include "byway/c/core.h"
#include "byway/c/draw.h"
#include "byway/c/grid.h"
#include "byway/c/mesh.h"

BYWAY_BEGIN

typedef struct byway_shape_id {
    uint64_t value;
} byway_shape_id;

/* What a shape does to the ground. */
typedef int32_t byway_role;
enum {
    BYWAY_ROLE_SOLID = 0, /* Blocks, and is floor where it is flat enough. */
    BYWAY_ROLE_WALL = 1,  /* Blocks, however low it is, and is never floor. */
    /* Gives its area to the ground in its footprint, from a step below its bottom up to its top. */
    BYWAY_ROLE_PAINT = 2
};

/* How a collider moves. Only fixed ones are baked, so a physics world can be handed over whole. */
typedef int32_t byway_motion;
enum {
    BYWAY_MOTION_FIXED = 0,
    BYWAY_MOTION_KINEMATIC = 1, /* Agents and animated movers. */
    BYWAY_MOTION_DYNAMIC = 2
};

/* Where a shape is and what it does. It is scaled, turned and moved, in that order, and then `matrix` is applied. */
typedef struct byway_shape_def {
    uint32_t struct_size;
    byway_vec3 position;
    byway_quat rotation;
    byway_vec3 scale;
    /* None, or the 16 numbers of an affine matrix, column by column. */
    const double* matrix;
    size_t matrix_count;
    byway_role role;
    int32_t area; /* Of its floors, or the one that it paints. */
    byway_motion motion;
    bool trigger;      /* A trigger is left out, unless it paints. */
    const char* layer; /* A name by which it can be ignored. */
    uint64_t user_data;
} byway_shape_def;
BYWAY_API byway_status byway_shape_def_init(byway_shape_def* def, size_t size);

/* The level that a bake starts from. Shapes are copied in. One that cannot be used is an error, and is left out.
 * Primitives are centred on their origin, with their axis up. */
typedef struct byway_scene byway_scene;

BYWAY_API byway_status byway_scene_create(BYWAY_DEFAULT(BYWAY_SPACE_Y_UP) byway_space space,
                                          BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_scene** scene);
/* Copies share their geometry. */
BYWAY_API byway_status byway_scene_copy(const byway_scene* scene, byway_scene** copy);
BYWAY_API void byway_scene_destroy(byway_scene* scene);
/* Three indices a triangle, anticlockwise seen from the walkable side. */
BYWAY_API byway_status byway_scene_add_triangles(byway_scene* scene, const byway_vec3* vertices, size_t vertex_count,
                                                 const uint32_t* indices, size_t index_count,
                                                 BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* The same from a vertex buffer, which has a position at the start of every `stride` floats. */
BYWAY_API byway_status byway_scene_add_vertex_buffer(byway_scene* scene, const float* floats, size_t float_count,
                                                     size_t stride, const uint32_t* indices, size_t index_count,
                                                     BYWAY_DEFAULT(NULL) const byway_shape_def* def,
                                                     byway_shape_id* id);
/* `size` is the whole length of each side. */
BYWAY_API byway_status byway_scene_add_box(byway_scene* scene, byway_vec3 size,
                                           BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
BYWAY_API byway_status byway_scene_add_sphere(byway_scene* scene, double radius,
                                              BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* `height` includes both caps. */
BYWAY_API byway_status byway_scene_add_capsule(byway_scene* scene, double radius, double height,
                                               BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
BYWAY_API byway_status byway_scene_add_cylinder(byway_scene* scene, double radius, double height,
                                                BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
BYWAY_API byway_status byway_scene_add_convex_hull(byway_scene* scene, const byway_vec3* points, size_t point_count,
                                                   BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* Row by row, with columns along x. A NaN leaves a hole. */
BYWAY_API byway_status byway_scene_add_heightfield(byway_scene* scene, const float* heights, size_t height_count,
                                                   size_t columns, BYWAY_DEFAULT(1) double spacing,
                                                   BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* For a flat scene. */
BYWAY_API byway_status byway_scene_add_circle(byway_scene* scene, double radius,
                                              BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* For a flat scene. It may be concave. */
BYWAY_API byway_status byway_scene_add_polygon(byway_scene* scene, const byway_vec3* points, size_t point_count,
                                               BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* For a flat scene. Each cell is an area, or 255 if it is blocked. */
BYWAY_API byway_status byway_scene_add_tile_map(byway_scene* scene, const uint8_t* cells, size_t cell_count,
                                                size_t columns, BYWAY_DEFAULT(1) double cell_size,
                                                BYWAY_DEFAULT(NULL) const byway_shape_def* def, byway_shape_id* id);
/* For a flat scene. A grid's open cells become floor, and its weights areas. */
BYWAY_API byway_status byway_scene_add_grid(byway_scene* scene, const byway_grid* grid);
BYWAY_API byway_status byway_scene_remove(byway_scene* scene, byway_shape_id id);
/* Puts a shape, or a run of its triangles, in one more layer. */
BYWAY_API byway_status byway_scene_add_to_layer(byway_scene* scene, byway_shape_id id, const char* layer,
                                                BYWAY_DEFAULT(0) uint32_t first_triangle,
                                                BYWAY_DEFAULT(4294967295) uint32_t triangles);
/* Leaves everything in a layer out of the bake, or takes it back in. */
BYWAY_API byway_status byway_scene_ignore_layer(byway_scene* scene, const char* layer,
                                                BYWAY_DEFAULT(true) bool ignored);
/* The names live until the scene is changed. */
BYWAY_API byway_status byway_scene_get_layers(const byway_scene* scene, const char** names, size_t capacity,
                                              size_t* count);
/* Names the next free area, or changes the cost of one that has this name. */
BYWAY_API byway_status byway_scene_define_area(byway_scene* scene, const char* name, BYWAY_DEFAULT(1) double cost,
                                               int32_t* area);
/* Once a scene has such points, only the ground that can be reached from one of them is kept. */
BYWAY_API byway_status byway_scene_keep_reachable_from(byway_scene* scene, byway_vec3 point);
BYWAY_API byway_status byway_scene_get_space(const byway_scene* scene, byway_space* space);
BYWAY_API byway_status byway_scene_get_triangle_count(const byway_scene* scene, uint64_t* triangles);
BYWAY_API byway_status byway_scene_get_bounds(const byway_scene* scene, byway_bounds* bounds);
/* Advice on a mistake that still bakes to something, such as the wrong up axis. It lives as long as an error's message.
 */
BYWAY_API byway_maybe byway_scene_check(const byway_scene* scene,
                                        BYWAY_DEFAULT(NULL) const byway_bake_settings* settings, const char** advice);
BYWAY_API byway_status byway_scene_draw(const byway_scene* scene, byway_drawing* drawing);

/* Called on the baking thread as tiles are finished. Return false to cancel. */
typedef bool (*byway_progress_fn)(size_t done, size_t total, void* user);

/* How a bake is run. Nothing here changes the mesh that it makes. */
typedef struct byway_bake_options {
    uint32_t struct_size;
    const byway_jobs* jobs;
    byway_progress_fn progress;
    void* user;
    const byway_allocator* allocator;
    bool allow_empty; /* Give an empty mesh, in place of the error for nothing walkable. */
} byway_bake_options;
BYWAY_API byway_status byway_bake_options_init(byway_bake_options* options, size_t size);

/* Finds the ground that a body can walk on. The mesh is ready for queries, and does not refer to the scene. */
BYWAY_API byway_status byway_bake(const byway_scene* scene, BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                  BYWAY_DEFAULT(NULL) const byway_bake_options* options, byway_nav_mesh** mesh);
/* Only the tiles from `first` to `last`, both included. */
BYWAY_API byway_status byway_bake_tiles(const byway_scene* scene, byway_tile_id first, byway_tile_id last,
                                        BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                        BYWAY_DEFAULT(NULL) const byway_bake_options* options, byway_nav_mesh** mesh);

/* Bakes a level again and again, at the cost of what has changed since the last time. */
typedef struct byway_baker byway_baker;

BYWAY_API byway_status byway_baker_create(byway_baker** baker);
BYWAY_API void byway_baker_destroy(byway_baker* baker);
BYWAY_API byway_status byway_baker_bake(byway_baker* baker, const byway_scene* scene,
                                        BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                        BYWAY_DEFAULT(NULL) const byway_bake_options* options, byway_nav_mesh** mesh);

/* A navmesh that was made by hand or by another tool. */
typedef struct byway_polygon_mesh {
    uint32_t struct_size;
    byway_space space;
    const byway_vec3* vertices;
    size_t vertex_count;
    /* The corners of all polygons, one polygon after another. */
    const uint32_t* indices;
    size_t index_count;
    /* How many corners each polygon has. If there are none, all have three. */
    const uint32_t* corner_counts;
    size_t polygon_count;
    /* None, or one for each polygon. */
    const uint8_t* areas;
    size_t area_count;
    /* None, or one for each index: not 0 if the edge to the next corner is a wall, even with ground behind it. */
    const uint8_t* walls;
    size_t wall_count;
    const byway_area_info* area_infos;
    size_t area_info_count;
} byway_polygon_mesh;
BYWAY_API byway_status byway_polygon_mesh_init(byway_polygon_mesh* polygons, size_t size);

/* Uses the polygons as they are: nothing is shrunk. */
BYWAY_API byway_status byway_make_mesh(const byway_polygon_mesh* polygons,
                                       BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                       BYWAY_DEFAULT(NULL) const byway_bake_options* options, byway_nav_mesh** mesh);

BYWAY_END

#endif
