/* Between an AI and its movement: tasks, following a path without a crowd, and choosing where to go. */
#ifndef BYWAY_C_TASKS_H
#define BYWAY_C_TASKS_H

#include "byway/c/core.h"
#include "byway/c/crowd.h"
#include "byway/c/graph.h"
#include "byway/c/grid.h"
#include "byway/c/jump.h"
#include "byway/c/query.h"
#include "byway/c/travel.h"

BYWAY_BEGIN

/* The destination and the travel of a character that the game moves in its own way. */
typedef struct byway_journey byway_journey;

BYWAY_API byway_status byway_journey_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                            byway_journey** journey);
BYWAY_API byway_status byway_journey_copy(const byway_journey* journey, byway_journey** copy);
BYWAY_API void byway_journey_destroy(byway_journey* journey);
BYWAY_API byway_status byway_journey_start(byway_journey* journey, const byway_destination* destination);
BYWAY_API byway_status byway_journey_cancel(byway_journey* journey);
/* Tells this setting of a destination from all others. 0 if there is none. */
BYWAY_API byway_status byway_journey_get_ticket(const byway_journey* journey, byway_key* ticket);
BYWAY_API byway_status byway_journey_get_travel(const byway_journey* journey, byway_travel* travel);
BYWAY_API byway_status byway_journey_get_reason(const byway_journey* journey, byway_travel_reason* reason);
BYWAY_API byway_status byway_journey_get_route(const byway_journey* journey, byway_vec3* points, size_t capacity,
                                               size_t* count);
/* None if the character is to stand still. */
BYWAY_API byway_maybe byway_journey_get_destination(const byway_journey* journey, byway_destination* destination);
/* For the game's movement, to say how it goes. */
BYWAY_API byway_status byway_journey_report(byway_journey* journey, byway_travel travel,
                                            BYWAY_DEFAULT(BYWAY_TRAVEL_REASON_NONE) byway_travel_reason reason);
BYWAY_API byway_status byway_journey_set_route(byway_journey* journey, const byway_vec3* points, size_t point_count);
/* Says where the goal now is, and keeps the ticket. */
BYWAY_API byway_status byway_journey_move_goal(byway_journey* journey, byway_vec3 goal);
BYWAY_API byway_status byway_journey_draw(const byway_journey* journey, byway_drawing* drawing, byway_vec3 feet,
                                          byway_space space, BYWAY_DEFAULT(0) uint64_t owner);

typedef int32_t byway_task_status;
enum { BYWAY_TASK_STATUS_RUNNING = 0, BYWAY_TASK_STATUS_SUCCEEDED = 1, BYWAY_TASK_STATUS_FAILED = 2 };

typedef struct byway_move_options {
    uint32_t struct_size;
    byway_optional_double within; /* How near counts as there. */
    bool graceful;                /* An interruption does not stop the move. */
} byway_move_options;
BYWAY_API byway_status byway_move_options_init(byway_move_options* options, size_t size);

/* One move, as a task that any behaviour tree can tick. Give it the same character on each call. It succeeds on
 * arrival, and fails if the goal is unreachable or its destination is replaced. Interrupt it when the tree leaves it
 * early. */
typedef struct byway_move_to byway_move_to;

BYWAY_API byway_status byway_move_to_point(byway_vec3 goal, BYWAY_DEFAULT(NULL) const byway_move_options* options,
                                           byway_move_to** task);
/* Wherever that agent goes. */
BYWAY_API byway_status byway_move_to_target(byway_agent_id agent, BYWAY_DEFAULT(NULL) const byway_move_options* options,
                                            byway_move_to** task);
/* To a spot that may be missing, in which case it fails. */
BYWAY_API byway_status byway_move_to_found(byway_optional_vec3 spot,
                                           BYWAY_DEFAULT(NULL) const byway_move_options* options, byway_move_to** task);
BYWAY_API byway_status byway_move_to_copy(const byway_move_to* task, byway_move_to** copy);
BYWAY_API void byway_move_to_destroy(byway_move_to* task);
BYWAY_API byway_status byway_move_to_tick_agent(byway_move_to* task, byway_crowd* crowd, byway_agent_id agent,
                                                byway_task_status* status);
BYWAY_API byway_status byway_move_to_tick_journey(byway_move_to* task, byway_journey* journey,
                                                  byway_task_status* status);
BYWAY_API byway_status byway_move_to_tick_jump_follower(byway_move_to* task, byway_jump_follower* follower,
                                                        byway_task_status* status);
BYWAY_API byway_status byway_move_to_interrupt_agent(byway_move_to* task, byway_crowd* crowd, byway_agent_id agent,
                                                     byway_task_status* status);
BYWAY_API byway_status byway_move_to_interrupt_journey(byway_move_to* task, byway_journey* journey,
                                                       byway_task_status* status);
BYWAY_API byway_status byway_move_to_interrupt_jump_follower(byway_move_to* task, byway_jump_follower* follower,
                                                             byway_task_status* status);
BYWAY_API byway_status byway_move_to_is_under_way(const byway_move_to* task, bool* is_under_way);
/* Why it failed. */
BYWAY_API byway_status byway_move_to_get_reason(const byway_move_to* task, byway_travel_reason* reason);

typedef struct byway_follow_options {
    uint32_t struct_size;
    double within; /* It stops this far short of the end. */
    /* A body further than this from the line is off the route. By default how far it goes in 0.3 seconds. */
    byway_optional_double tolerance;
    double height_tolerance; /* Feet further than this above or below it are on another storey. 1. */
    double base_offset;      /* How far the body's origin is above its feet. */
    bool manual_links;       /* It waits at each link, for the game to take it across. */
} byway_follow_options;
BYWAY_API byway_status byway_follow_options_init(byway_follow_options* options, size_t size);

typedef struct byway_follow_state {
    uint32_t struct_size;
    byway_vec3 position; /* Where the body's origin is to be at the end of this tick. */
    byway_vec3 velocity; /* What it should move at in this tick. */
    byway_vec3 steering_target;
    double remaining_distance;
    byway_travel travel;
    byway_travel_reason reason;
    bool is_finished;
    bool is_off_route; /* It is steered back, but a wall may be in the way: search again. */
    bool is_waiting;   /* At a link. */
    bool is_on_link;
    byway_path_link link;
    byway_vec3 link_from;
    byway_vec3 link_to;
} byway_follow_state;

typedef int32_t byway_follow_event_kind;
enum {
    /* A position, a speed or a time was not finite, or was below 0. It stands still for this tick. */
    BYWAY_FOLLOW_EVENT_KIND_REFUSED = 0,
    BYWAY_FOLLOW_EVENT_KIND_WAYPOINT = 1, /* It has passed a corner between the path's ends. */
    BYWAY_FOLLOW_EVENT_KIND_LINK_ENTERED = 2,
    BYWAY_FOLLOW_EVENT_KIND_LINK_LEFT = 3,
    BYWAY_FOLLOW_EVENT_KIND_ARRIVED = 4,  /* It is at the end of a complete path. `finished` follows. */
    BYWAY_FOLLOW_EVENT_KIND_FINISHED = 5, /* Once for each path, of any status. */
    BYWAY_FOLLOW_EVENT_KIND_OFF_ROUTE = 6 /* The body has just left the route. */
};

typedef struct byway_follow_event {
    uint32_t struct_size;
    byway_follow_event_kind kind;
    uint32_t corner; /* The one that it reached, or was making for. */
    byway_vec3 position;
    byway_path_link link;
} byway_follow_event;

/* Leads a body along a path of any kind of map, or moves a point along it. It avoids nobody. */
typedef struct byway_path_follower byway_path_follower;

BYWAY_API byway_status byway_path_follower_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                                  byway_path_follower** follower);
BYWAY_API byway_status byway_path_follower_copy(const byway_path_follower* follower, byway_path_follower** copy);
BYWAY_API void byway_path_follower_destroy(byway_path_follower* follower);
/* The path is copied. */
BYWAY_API byway_status byway_path_follower_follow(byway_path_follower* follower, const byway_path* path,
                                                  BYWAY_DEFAULT(NULL) const byway_follow_options* options);
BYWAY_API byway_status byway_path_follower_clear(byway_path_follower* follower);
/* For a body that the game moves, by the state's velocity for `seconds`. */
BYWAY_API byway_status byway_path_follower_steer(byway_path_follower* follower, byway_vec3 body, double speed,
                                                 double seconds, byway_follow_state* state);
/* For a point that the follower moves. */
BYWAY_API byway_status byway_path_follower_advance(byway_path_follower* follower, double speed, double seconds,
                                                   byway_follow_state* state);
BYWAY_API byway_status byway_path_follower_finish_link(byway_path_follower* follower);
BYWAY_API byway_status byway_path_follower_get_state(const byway_path_follower* follower, byway_follow_state* state);
/* Of the last tick. */
BYWAY_API byway_status byway_path_follower_get_events(const byway_path_follower* follower, byway_follow_event* events,
                                                      size_t capacity, size_t* count);
BYWAY_API byway_status byway_path_follower_get_route(const byway_path_follower* follower, byway_vec3* corners,
                                                     size_t capacity, size_t* count);

/* Level rings of spots, evenly spaced from the inner radius to the outer. */
typedef struct byway_spot_donut {
    uint32_t struct_size;
    double inner_radius;        /* 1. */
    double outer_radius;        /* 5. */
    int32_t rings;              /* 3. */
    int32_t points;             /* On each ring. 16. */
    byway_optional_vec3 center; /* By default the query's `from`. */
} byway_spot_donut;
BYWAY_API byway_status byway_spot_donut_init(byway_spot_donut* donut, size_t size);

/* A level square of spots, with one at its centre. */
typedef struct byway_spot_grid {
    uint32_t struct_size;
    double half_width;          /* 5. */
    double spacing;             /* 1. */
    byway_optional_vec3 center; /* By default the query's `from`. */
} byway_spot_grid;
BYWAY_API byway_status byway_spot_grid_init(byway_spot_grid* grid, size_t size);

typedef int32_t byway_spot_measure;
enum {
    BYWAY_SPOT_MEASURE_DISTANCE = 0, /* In a straight line, in three dimensions. */
    /* The cost of a path from the query's `from`. On plain ground, its length in plan view. */
    BYWAY_SPOT_MEASURE_PATH_DISTANCE = 1,
    BYWAY_SPOT_MEASURE_CUSTOM = 2
};

/* For a test of yes or no, return 1 or 0. A number that is not finite is no answer. */
typedef double (*byway_spot_test_fn)(byway_vec3 spot, void* user);

/* Keeps the spots that have an answer, and whose answer is within the limits that are set. */
typedef struct byway_spot_filter {
    uint32_t struct_size;
    byway_spot_measure measure;
    byway_optional_vec3 to;  /* For a distance. By default the query's `from`. */
    byway_spot_test_fn test; /* For a custom measure. */
    void* user;
    byway_optional_double at_least;
    byway_optional_double at_most;
} byway_spot_filter;
BYWAY_API byway_status byway_spot_filter_init(byway_spot_filter* filter, size_t size);

typedef int32_t byway_prefer;
enum { BYWAY_PREFER_LOWER = 0, BYWAY_PREFER_HIGHER = 1 };

/* Gives the best answer among the spots `weight`, the worst 0, and the others their share. */
typedef struct byway_spot_score {
    uint32_t struct_size;
    byway_spot_measure measure;
    byway_optional_vec3 to;  /* For a distance. By default the query's `from`. */
    byway_spot_test_fn test; /* For a custom measure. */
    void* user;
    byway_prefer prefer;
    double weight; /* 1. */
} byway_spot_score;
BYWAY_API byway_status byway_spot_score_init(byway_spot_score* score, size_t size);

/* The candidates are those of the donut, the grid and the points, in this order. */
typedef struct byway_spot_def {
    uint32_t struct_size;
    byway_vec3 from; /* The feet of the character who asks. */
    const byway_spot_donut* donut;
    const byway_spot_grid* grid;
    const byway_vec3* points;
    size_t point_count;
    /* Each sees only the spots that those before it kept. */
    const byway_spot_filter* filters;
    size_t filter_count;
    /* They are added up. */
    const byway_spot_score* scores;
    size_t score_count;
    byway_optional_double snap_range; /* How far a candidate may be moved to put it on the map. */
    byway_space space;                /* Which way is up if there is no map. */
} byway_spot_def;
BYWAY_API byway_status byway_spot_def_init(byway_spot_def* def, size_t size);

typedef struct byway_found_spot {
    uint32_t struct_size;
    byway_vec3 position;
    double score;
    byway_optional_double path_distance;
    uint32_t index; /* Its place among the candidates. */
} byway_found_spot;

/* The scratch memory and the answer of spot queries. To find no spot is not an error. Use one for each thread. */
typedef struct byway_spot_query byway_spot_query;

BYWAY_API byway_status byway_spot_query_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                               byway_spot_query** spots);
BYWAY_API void byway_spot_query_destroy(byway_spot_query* spots);
/* Without a map. Candidates stay where they are, and a test of path distance is an error. */
BYWAY_API byway_status byway_spot_query_find(byway_spot_query* spots, const byway_spot_def* def);
BYWAY_API byway_status byway_spot_query_find_on_mesh(byway_spot_query* spots, const byway_spot_def* def,
                                                     const byway_nav_mesh* mesh, byway_mesh_query* query,
                                                     BYWAY_DEFAULT(NULL) const byway_filter* filter);
/* A spot may lie on the unit's own cell, the one under `from`, as a path may end there. */
BYWAY_API byway_status byway_spot_query_find_on_grid(byway_spot_query* spots, const byway_spot_def* def,
                                                     const byway_grid* grid, byway_grid_query* query,
                                                     BYWAY_DEFAULT(NULL) const byway_grid_filter* filter);
BYWAY_API byway_status byway_spot_query_find_on_graph(byway_spot_query* spots, const byway_spot_def* def,
                                                      const byway_graph* graph, byway_graph_query* query,
                                                      BYWAY_DEFAULT(NULL) const byway_graph_filter* filter);
BYWAY_API byway_status byway_spot_query_find_on_jump_map(byway_spot_query* spots, const byway_spot_def* def,
                                                         const byway_jump_map* map, byway_jump_query* query,
                                                         BYWAY_DEFAULT(0) int32_t body);
BYWAY_API byway_maybe byway_spot_query_get_best(const byway_spot_query* spots, byway_vec3* position);
/* All that passed, by falling score. */
BYWAY_API byway_status byway_spot_query_get_spots(const byway_spot_query* spots, byway_found_spot* found,
                                                  size_t capacity, size_t* count);
/* Why the map had no answer for any spot. */
BYWAY_API byway_status byway_spot_query_get_reason(const byway_spot_query* spots, byway_path_reason* reason);

BYWAY_END

#endif
