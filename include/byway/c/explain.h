/* Why a body cannot stand or go somewhere, and the jumps that would take it there. These are for tools. */
#ifndef BYWAY_C_EXPLAIN_H
#define BYWAY_C_EXPLAIN_H

#include "byway/c/bake.h"
#include "byway/c/core.h"
#include "byway/c/graph.h"
#include "byway/c/grid.h"
#include "byway/c/jump.h"
#include "byway/c/mesh.h"
#include "byway/c/query.h"

BYWAY_BEGIN

/* What is in the way. Each says what an Explanation's `measured` and `needed` are, if it has them. */
typedef int32_t byway_cause;
enum {
    BYWAY_CAUSE_NONE = 0,          /* The spot is walkable, or the route is complete. */
    BYWAY_CAUSE_NARROW = 1,        /* The width of an opening, and the body's. */
    BYWAY_CAUSE_NEAR_WALL = 2,     /* The distance to a wall or a ledge, and the radius. */
    BYWAY_CAUSE_STEP = 3,          /* The height of a step, and the climb. */
    BYWAY_CAUSE_SLOPE = 4,         /* The ground's slope, and the steepest allowed, in degrees. */
    BYWAY_CAUSE_HEADROOM = 5,      /* The headroom, and the body's height. */
    BYWAY_CAUSE_EXCLUDED_AREA = 6, /* The filter excludes `area`. */
    BYWAY_CAUSE_OBSTACLE = 7,      /* `obstacle` blocks the way. */
    /* `link` is switched off, or is for smaller bodies: its `max_radius`, and the radius. */
    BYWAY_CAUSE_LINK_OFF = 8,
    BYWAY_CAUSE_LINK_ONE_WAY = 9, /* `link` leads only the other way. */
    /* The bake dropped this ground: its area, and `min_island`, if that is why. */
    BYWAY_CAUSE_ISLAND = 10,
    BYWAY_CAUSE_NO_FLOOR = 11,     /* There is nothing to stand on. The distance to the nearest ground. */
    BYWAY_CAUSE_INSIDE_SOLID = 12, /* The spot is inside the level's geometry. */
    /* No setting joins the two pieces of ground. The distance between their edges. */
    BYWAY_CAUSE_GAP = 13,
    BYWAY_CAUSE_NOT_LOADED = 14,  /* The spot, or perhaps the way, is in a tile that is not loaded. */
    BYWAY_CAUSE_COST_FACTOR = 15, /* The filter's `cost_factor` bars every way. */
    BYWAY_CAUSE_OUTSIDE = 16,     /* `cell` is outside the grid. */
    BYWAY_CAUSE_SOLID_CELL = 17,  /* `cell` is solid. */
    BYWAY_CAUSE_WALL = 18,        /* A wall stands between `cell` and `to_cell`. */
    BYWAY_CAUSE_DIAGONAL = 19,    /* The grid's rule forbids the diagonal step from `cell` to `to_cell`. */
    BYWAY_CAUSE_PASS_ONLY = 20,   /* `cell` may be passed, but not stopped on. */
    BYWAY_CAUSE_BLOCKED = 21,     /* The filter lists `cell` or `point` as blocked. */
    /* The filter's `allows` or `step_cost` bars the step between the two cells or points. */
    BYWAY_CAUSE_BARRED = 22,
    BYWAY_CAUSE_MISSING_POINT = 23,  /* The graph has no `point`. */
    BYWAY_CAUSE_DISABLED_POINT = 24, /* `point` is disabled. */
    /* The way needs a step from `point` to `to_point`, whose connection leads only back. */
    BYWAY_CAUSE_ONE_WAY = 25,
    /* A hazard is in the way. Its width, and the most that the body clears, if that is why. */
    BYWAY_CAUSE_HAZARD = 26,
    BYWAY_CAUSE_FALL = 27 /* The depth of a fall, and the body's `max_fall`. */
};

/* The name in C++, such as "near_wall". It is empty for a number that has none. */
BYWAY_API const char* byway_cause_name(byway_cause cause);

typedef struct byway_explanation {
    uint32_t struct_size;
    byway_cause cause;
    byway_vec3 position;            /* Where the trouble is. */
    byway_optional_double measured; /* What is there, for a cause that has figures. */
    byway_optional_double needed;   /* The body's limit. */
    int32_t area;                   /* The fields from here on name what is to blame, if the cause has one. */
    byway_obstacle_id obstacle;
    byway_link_id link;
    byway_cell cell;
    byway_cell to_cell;
    byway_point_id point;
    byway_point_id to_point;
    char message[256]; /* Such as "0.72 wide at 4.1,0,9.0; the body needs 0.8". */
} byway_explanation;

typedef struct byway_explain_options {
    uint32_t struct_size;
    /* What the mesh was baked from. Without it, slopes, headroom and solids come back as a gap or no floor. */
    const byway_scene* scene;
    const byway_filter* filter;
    byway_optional_double snap_range;
    const byway_jobs* jobs;
    const byway_allocator* allocator;
} byway_explain_options;
BYWAY_API byway_status byway_explain_options_init(byway_explain_options* options, size_t size);

/* Why a point is not walkable. */
BYWAY_API byway_status byway_nav_mesh_explain_spot(const byway_nav_mesh* mesh, byway_vec3 point,
                                                   BYWAY_DEFAULT(NULL) const byway_explain_options* options,
                                                   byway_explanation* why);
/* Why a path is not complete. */
BYWAY_API byway_status byway_nav_mesh_explain_route(const byway_nav_mesh* mesh, byway_vec3 start, byway_vec3 goal,
                                                    BYWAY_DEFAULT(NULL) const byway_explain_options* options,
                                                    byway_explanation* why);
/* Why the unit cannot stop on a cell. */
BYWAY_API byway_status byway_grid_explain_spot(const byway_grid* grid, byway_cell cell,
                                               BYWAY_DEFAULT(NULL) const byway_grid_filter* filter,
                                               byway_explanation* why);
/* Why a path is not complete: the first barrier on the way that has the fewest. */
BYWAY_API byway_status byway_grid_explain_route(const byway_grid* grid, byway_cell start, byway_cell goal,
                                                BYWAY_DEFAULT(NULL) const byway_grid_filter* filter,
                                                byway_explanation* why);
/* All the barriers on that way, in order. */
BYWAY_API byway_status byway_grid_find_barriers(const byway_grid* grid, byway_cell start, byway_cell goal,
                                                BYWAY_DEFAULT(NULL) const byway_grid_filter* filter,
                                                byway_explanation* barriers, size_t capacity, size_t* count);
/* Why a path cannot end at a point. */
BYWAY_API byway_status byway_graph_explain_spot(const byway_graph* graph, byway_point_id point,
                                                BYWAY_DEFAULT(NULL) const byway_graph_filter* filter,
                                                byway_explanation* why);
/* Why a path is not complete: the first barrier on the way that has the fewest. */
BYWAY_API byway_status byway_graph_explain_route(const byway_graph* graph, byway_point_id start, byway_point_id goal,
                                                 BYWAY_DEFAULT(NULL) const byway_graph_filter* filter,
                                                 byway_explanation* why);
/* All the barriers on that way, in order. */
BYWAY_API byway_status byway_graph_find_barriers(const byway_graph* graph, byway_point_id start, byway_point_id goal,
                                                 BYWAY_DEFAULT(NULL) const byway_graph_filter* filter,
                                                 byway_explanation* barriers, size_t capacity, size_t* count);
/* Why a point is not on a span. */
BYWAY_API byway_status byway_jump_map_explain_spot(const byway_jump_map* map, byway_vec3 point,
                                                   BYWAY_DEFAULT(0) int32_t body, byway_explanation* why);
/* Why a path is not complete: the first leap that the body cannot make. */
BYWAY_API byway_status byway_jump_map_explain_route(const byway_jump_map* map, byway_vec3 start, byway_vec3 goal,
                                                    BYWAY_DEFAULT(NULL) const byway_jump_path_options* options,
                                                    byway_explanation* why);

/* What a body on a navmesh can jump, in world units. */
typedef struct byway_jump_link_settings {
    uint32_t struct_size;
    double max_drop;   /* 3. */
    double max_rise;   /* 1. */
    double max_gap;    /* From ledge to ledge. 2. */
    double spacing;    /* Between trial jumps. 0: the body's width. */
    double min_detour; /* No link is made where the walk is at most this many times as long. 2. */
    int32_t size;
    int32_t area; /* Given to every link. */
    uint64_t user_data;
    const byway_allocator* allocator;
} byway_jump_link_settings;
BYWAY_API byway_status byway_jump_link_settings_init(byway_jump_link_settings* settings, size_t size);

/* The jumps and drops from the mesh's ledges that the body can make, as links that could be added. */
BYWAY_API byway_status byway_nav_mesh_find_jump_links(const byway_nav_mesh* mesh, const byway_scene* scene,
                                                      BYWAY_DEFAULT(NULL) const byway_jump_link_settings* settings,
                                                      byway_link_def* links, size_t capacity, size_t* count);
/* Adds them to the batch, and says how many there are. */
BYWAY_API byway_status byway_mesh_edit_add_jump_links(byway_mesh_edit* edit, const byway_scene* scene,
                                                      BYWAY_DEFAULT(NULL) const byway_jump_link_settings* settings,
                                                      size_t* added);

BYWAY_END

#endif
