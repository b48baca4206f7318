/* The questions that a navmesh answers. */
#ifndef BYWAY_C_QUERY_H
#define BYWAY_C_QUERY_H

#include "byway/c/core.h"
#include "byway/c/mesh.h"
#include "byway/c/path.h"

BYWAY_BEGIN

/* A polygon or a link that a search is about to use. */
typedef struct byway_passage {
    uint32_t struct_size;
    byway_vec3 position; /* The middle of the polygon, or where the link starts. */
    int32_t area;
    byway_link_id link; /* Null for a polygon. */
    uint64_t user_data;
} byway_passage;

/* Multiplies the cost of a passage by 1 or more, or bars it by returning infinity. */
typedef double (*byway_cost_factor_fn)(const byway_passage* passage, void* user);

/* Who is asking. */
typedef struct byway_filter {
    uint32_t struct_size;
    int32_t size;              /* One of the mesh's sizes. */
    byway_bits excluded_areas; /* The body's centre keeps out of these. */
    /* By area, in place of the mesh's own costs. */
    const double* area_costs;
    size_t area_cost_count;
    byway_cost_factor_fn cost_factor;
    void* user;
} byway_filter;
BYWAY_API byway_status byway_filter_init(byway_filter* filter, size_t size);

typedef struct byway_path_options {
    uint32_t struct_size;
    byway_optional_double snap_range; /* How far an end may be moved on to the mesh. By default four radii. */
    bool follow_ground;               /* Adds corners so that the path keeps to the ground's height. True. */
    uint64_t budget;                  /* The search stops after this many expansions. 0: no limit. */
    bool fast;                        /* Several times faster, for paths that are on average less than 1% longer. */
    const byway_filter* filter;
} byway_path_options;
BYWAY_API byway_status byway_path_options_init(byway_path_options* options, size_t size);

/* A path without its corners. */
typedef struct byway_path_summary {
    uint32_t struct_size;
    byway_path_status status;
    byway_path_reason reason;
    double length;
    double cost;
} byway_path_summary;

/* A place on a mesh. */
typedef struct byway_mesh_point {
    uint32_t struct_size;
    byway_vec3 position;
    double distance; /* From the point that was asked about. */
    int32_t area;
} byway_mesh_point;

/* What a straight walk meets. */
typedef struct byway_ray_hit {
    uint32_t struct_size;
    bool blocked;
    byway_vec3 position; /* Where it stopped, on the ground. */
    double fraction;     /* How much of the way that is. */
    byway_vec3 normal;   /* From the wall into the ground. */
} byway_ray_hit;

/* A place on a wall of the mesh. */
typedef struct byway_edge_point {
    uint32_t struct_size;
    byway_vec3 position;
    double distance;   /* In plan view. */
    byway_vec3 normal; /* Into the ground. */
} byway_edge_point;

/* A stream of random numbers. Start it with any seed; the same seed gives the same numbers everywhere. */
typedef struct byway_random byway_random;

BYWAY_API byway_status byway_random_create(BYWAY_DEFAULT(0) byway_key seed, byway_random** random);
BYWAY_API void byway_random_destroy(byway_random* random);
/* As the seed of another stream, it goes on from here. */
BYWAY_API byway_status byway_random_get_state(const byway_random* random, byway_key* state);

typedef struct byway_random_options {
    uint32_t struct_size;
    byway_vec3 center;
    byway_optional_double radius; /* Points are no further than this from the centre. */
    bool reachable;               /* Only points that a path from the centre can reach. */
    const byway_filter* filter;
} byway_random_options;
BYWAY_API byway_status byway_random_options_init(byway_random_options* options, size_t size);

/* A convex polygon of the mesh. */
typedef struct byway_mesh_polygon {
    uint32_t struct_size;
    /* Anticlockwise from above. They live until the query's next call. */
    const byway_vec3* corners;
    size_t corner_count;
    int32_t area;
    byway_tile_id tile;
} byway_mesh_polygon;

/* Scratch memory for questions about meshes. Use one for each thread. Points that start a walk are first moved on to
 * the mesh, and an answer is none if that fails. */
typedef struct byway_mesh_query byway_mesh_query;

BYWAY_API byway_status byway_mesh_query_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                               byway_mesh_query** query);
BYWAY_API void byway_mesh_query_destroy(byway_mesh_query* query);
/* The cheapest path. To find none is no error: the path has a status and a reason. */
BYWAY_API byway_status byway_mesh_query_find_path(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 start,
                                                  byway_vec3 goal,
                                                  BYWAY_DEFAULT(NULL) const byway_path_options* options,
                                                  BYWAY_FILL byway_path* path);
/* One search for each start and its goal. */
BYWAY_API byway_status byway_mesh_query_measure_paths(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                      const byway_vec3* starts, size_t start_count,
                                                      BYWAY_EACH const byway_vec3* goals,
                                                      BYWAY_DEFAULT(NULL) const byway_path_options* options,
                                                      BYWAY_EACH byway_path_summary* paths);
/* The cost to each goal, in one search, or infinity where there is no way. The reason says why all are infinite. */
BYWAY_API byway_status byway_mesh_query_find_costs(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                   byway_vec3 start, const byway_vec3* goals, size_t goal_count,
                                                   BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                   BYWAY_EACH double* costs, byway_path_reason* reason);
/* Whether a path would be complete, without searching for one. */
BYWAY_API byway_status byway_mesh_query_is_reachable(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                     byway_vec3 start, byway_vec3 goal,
                                                     BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                     bool* is_reachable);
/* The nearest place on the mesh within `range`. */
BYWAY_API byway_maybe byway_mesh_query_nearest_point(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                     byway_vec3 point, double range,
                                                     BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                     byway_mesh_point* found);
/* The same for many points. Where there is none, its coordinates are NaN. */
BYWAY_API byway_status byway_mesh_query_nearest_points(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                       const byway_vec3* points, size_t point_count, double range,
                                                       BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                       BYWAY_EACH byway_vec3* found);
/* The first place on the mesh straight below a point. */
BYWAY_API byway_maybe byway_mesh_query_ground_below(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                    byway_vec3 point, BYWAY_DEFAULT(1e30) double depth,
                                                    BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                    byway_mesh_point* found);
/* Whether the mesh is within a step straight above or below the point. */
BYWAY_API byway_status byway_mesh_query_is_walkable(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                    byway_vec3 point, BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                    bool* is_walkable);
/* Walks straight towards `to` in plan view. */
BYWAY_API byway_maybe byway_mesh_query_raycast(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 from,
                                               byway_vec3 to, BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                               byway_ray_hit* hit);
/* Moves as near to `to` as a short walk can, along walls if it meets any. */
BYWAY_API byway_maybe byway_mesh_query_slide(byway_mesh_query* query, const byway_nav_mesh* mesh, byway_vec3 from,
                                             byway_vec3 to, BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                             byway_mesh_point* found);
/* The nearest wall or ledge of the ground that the point is on. */
BYWAY_API byway_maybe byway_mesh_query_nearest_edge(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                    byway_vec3 point, BYWAY_DEFAULT(1e30) double range,
                                                    BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                    byway_edge_point* found);
/* Evenly spread by area. */
BYWAY_API byway_maybe byway_mesh_query_random_point(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                    byway_random* random,
                                                    BYWAY_DEFAULT(NULL) const byway_random_options* options,
                                                    byway_vec3* point);
/* Many, for little more than the cost of one. */
BYWAY_API byway_maybe byway_mesh_query_random_points(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                     byway_random* random, size_t point_count,
                                                     BYWAY_DEFAULT(NULL) const byway_random_options* options,
                                                     BYWAY_EACH byway_vec3* points);
/* The polygons whose bounds meet a box. */
BYWAY_API byway_status byway_mesh_query_polygons_in(byway_mesh_query* query, const byway_nav_mesh* mesh,
                                                    byway_bounds box, BYWAY_DEFAULT(NULL) const byway_filter* filter,
                                                    byway_mesh_polygon* polygons, size_t capacity, size_t* count);

/* A search that is spread over several ticks. It holds a copy of the mesh, so edits do not disturb it. */
typedef struct byway_path_search byway_path_search;

BYWAY_API byway_status byway_path_search_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                                byway_path_search** search);
BYWAY_API void byway_path_search_destroy(byway_path_search* search);
BYWAY_API byway_status byway_path_search_start(byway_path_search* search, const byway_nav_mesh* mesh, byway_vec3 start,
                                               byway_vec3 goal, BYWAY_DEFAULT(NULL) const byway_path_options* options);
/* Does up to `budget` more expansions, where 0 is no limit. The path is out of budget until the search ends. */
BYWAY_API byway_status byway_path_search_resume(byway_path_search* search, uint64_t budget,
                                                BYWAY_FILL byway_path* path);

BYWAY_END

#endif
