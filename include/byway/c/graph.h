/* Maps of waypoints and the connections between them, and the questions that they answer. */
#ifndef BYWAY_C_GRAPH_H
#define BYWAY_C_GRAPH_H

#include "byway/c/core.h"
#include "byway/c/draw.h"
#include "byway/c/path.h"

BYWAY_BEGIN

typedef struct byway_waypoint {
    uint32_t struct_size;
    byway_point_id id;
    byway_vec3 position;
    double weight; /* Multiplies the cost of every step into it. 1. */
    bool disabled;
} byway_waypoint;
BYWAY_API byway_status byway_waypoint_init(byway_waypoint* point, size_t size);

typedef struct byway_connection_def {
    uint32_t struct_size;
    bool two_way;               /* True. */
    byway_optional_double cost; /* In place of the distance between the points. */
} byway_connection_def;
BYWAY_API byway_status byway_connection_def_init(byway_connection_def* def, size_t size);

/* One direction of a connection. */
typedef struct byway_connection {
    uint32_t struct_size;
    byway_point_id from;
    byway_point_id to;
    byway_optional_double cost;
} byway_connection;
BYWAY_API byway_status byway_connection_init(byway_connection* connection, size_t size);

/* A place on a connection. */
typedef struct byway_segment_point {
    uint32_t struct_size;
    byway_vec3 position;
    double distance;
    byway_point_id from;
    byway_point_id to;
    double fraction; /* How far along it is. */
} byway_segment_point;

typedef int32_t byway_graph_fault_kind;
enum {
    BYWAY_GRAPH_FAULT_KIND_MISSING_POINT = 0,
    BYWAY_GRAPH_FAULT_KIND_DISABLED_POINT = 1,
    BYWAY_GRAPH_FAULT_KIND_MISSING_CONNECTION = 2,
    BYWAY_GRAPH_FAULT_KIND_REVERSED_CONNECTION = 3 /* It leads only the other way. */
};

/* What an audit found. `to` is only for connections. */
typedef struct byway_graph_fault {
    uint32_t struct_size;
    byway_graph_fault_kind kind;
    byway_point_id point;
    byway_point_id to;
} byway_graph_fault;

typedef struct byway_graph_info {
    uint32_t struct_size;
    uint64_t points;
    uint64_t disabled_points;
    uint64_t connections;
    uint64_t one_way_connections;
    uint64_t islands;
    byway_bounds bounds;
    uint64_t bytes;
} byway_graph_info;

/* Points with ids of the caller's choosing. An edit takes effect on return. Any number of threads may read and search a
 * graph while none edits it. */
typedef struct byway_graph byway_graph;

BYWAY_API byway_status byway_graph_create(BYWAY_DEFAULT(BYWAY_SPACE_FLAT) byway_space space,
                                          BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_graph** graph);
BYWAY_API byway_status byway_graph_copy(const byway_graph* graph, byway_graph** copy);
BYWAY_API void byway_graph_destroy(byway_graph* graph);
BYWAY_API byway_status byway_graph_load(const uint8_t* bytes, size_t byte_count,
                                        BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_graph** graph);
BYWAY_API byway_status byway_graph_save(const byway_graph* graph, uint8_t* bytes, size_t capacity, size_t* count);
/* An id that is in use is an error. */
BYWAY_API byway_status byway_graph_add_point(byway_graph* graph, byway_point_id id, byway_vec3 position,
                                             BYWAY_DEFAULT(1) double weight);
/* It stops at the first error, whose message gives the index. Those before it stay. */
BYWAY_API byway_status byway_graph_add_points(byway_graph* graph, const byway_waypoint* points, size_t point_count);
/* With its connections. */
BYWAY_API byway_status byway_graph_remove_point(byway_graph* graph, byway_point_id id);
BYWAY_API byway_status byway_graph_set_position(byway_graph* graph, byway_point_id id, byway_vec3 position);
BYWAY_API byway_status byway_graph_set_weight(byway_graph* graph, byway_point_id id, double weight);
BYWAY_API byway_status byway_graph_set_disabled(byway_graph* graph, byway_point_id id,
                                                BYWAY_DEFAULT(true) bool disabled);
/* Directions add up: a one-way call leaves the way back as it is. */
BYWAY_API byway_status byway_graph_connect(byway_graph* graph, byway_point_id from, byway_point_id to,
                                           BYWAY_DEFAULT(NULL) const byway_connection_def* def);
/* It stops at the first error, whose message gives the index. Those before it stay. */
BYWAY_API byway_status byway_graph_connect_all(byway_graph* graph, const byway_connection* connections,
                                               size_t connection_count, BYWAY_DEFAULT(true) bool two_way);
BYWAY_API byway_status byway_graph_disconnect(byway_graph* graph, byway_point_id from, byway_point_id to,
                                              BYWAY_DEFAULT(true) bool both_ways);
BYWAY_API byway_status byway_graph_clear(byway_graph* graph);
BYWAY_API byway_status byway_graph_reserve(byway_graph* graph, size_t points);
/* Makes long searches about twice as fast, until a change other than disabling a point. */
BYWAY_API byway_status byway_graph_measure_landmarks(byway_graph* graph);
BYWAY_API byway_status byway_graph_has_landmarks(const byway_graph* graph, bool* has_landmarks);
BYWAY_API byway_status byway_graph_get_space(const byway_graph* graph, byway_space* space);
BYWAY_API byway_status byway_graph_get_point_count(const byway_graph* graph, size_t* points);
BYWAY_API byway_status byway_graph_get_capacity(const byway_graph* graph, size_t* points);
BYWAY_API byway_status byway_graph_has_point(const byway_graph* graph, byway_point_id id, bool* has_point);
BYWAY_API byway_status byway_graph_get_point(const byway_graph* graph, byway_point_id id, byway_waypoint* point);
/* The lowest id that is not in use. */
BYWAY_API byway_status byway_graph_get_available_id(const byway_graph* graph, byway_point_id* id);
/* In rising order. */
BYWAY_API byway_status byway_graph_get_point_ids(const byway_graph* graph, byway_point_id* ids, size_t capacity,
                                                 size_t* count);
/* Those that leave a point. */
BYWAY_API byway_status byway_graph_get_connections(const byway_graph* graph, byway_point_id id,
                                                   byway_connection* connections, size_t capacity, size_t* count);
BYWAY_API byway_status byway_graph_are_connected(const byway_graph* graph, byway_point_id from, byway_point_id to,
                                                 BYWAY_DEFAULT(true) bool either_way, bool* are_connected);
/* Of equally near points, the lowest id. */
BYWAY_API byway_maybe byway_graph_nearest_point(const byway_graph* graph, byway_vec3 to,
                                                BYWAY_DEFAULT(false) bool include_disabled, byway_point_id* id);
BYWAY_API byway_maybe byway_graph_nearest_position_on_segment(const byway_graph* graph, byway_vec3 to,
                                                              byway_segment_point* found);
/* It does not search. */
BYWAY_API byway_status byway_graph_is_reachable(const byway_graph* graph, byway_point_id from, byway_point_id to,
                                                bool* is_reachable);
BYWAY_API byway_status byway_graph_is_stale(const byway_graph* graph, const byway_path* path, bool* is_stale);
/* Checks that these points are there and enabled, and that these connections can be taken. */
BYWAY_API byway_status byway_graph_audit(const byway_graph* graph, const byway_point_id* points, size_t point_count,
                                         const byway_connection* connections, size_t connection_count,
                                         byway_graph_fault* faults, size_t capacity, size_t* count);
BYWAY_API byway_status byway_graph_get_info(const byway_graph* graph, byway_graph_info* info);
BYWAY_API byway_status byway_graph_get_hash(const byway_graph* graph, byway_hash* hash);
BYWAY_API byway_status byway_graph_draw(const byway_graph* graph, byway_drawing* drawing);

typedef bool (*byway_point_test_fn)(byway_point_id from, byway_point_id to, void* user);
typedef double (*byway_point_cost_fn)(byway_point_id from, byway_point_id to, void* user);

/* Who is asking. The callbacks must give the same answers throughout a search, and must not use the query. */
typedef struct byway_graph_filter {
    uint32_t struct_size;
    /* Points that are disabled for this query. */
    const byway_point_id* blocked;
    size_t blocked_count;
    bool ignore_blocked_start;     /* The start counts as enabled. */
    byway_point_test_fn allows;    /* Whether a step may be taken. */
    byway_point_cost_fn step_cost; /* The length of a step: 0 or more, or infinity to bar it. */
    byway_point_cost_fn estimate;  /* From a point to the goal, in place of the graph's own. */
    void* user;
} byway_graph_filter;
BYWAY_API byway_status byway_graph_filter_init(byway_graph_filter* filter, size_t size);

typedef struct byway_graph_path_options {
    uint32_t struct_size;
    bool partial;    /* If the goal cannot be reached, lead to the nearest point that can. */
    uint64_t budget; /* The search stops after this many expansions. 0: no limit. */
    const byway_graph_filter* filter;
} byway_graph_path_options;
BYWAY_API byway_status byway_graph_path_options_init(byway_graph_path_options* options, size_t size);

/* Scratch memory for searches of graphs. Use one for each thread. */
typedef struct byway_graph_query byway_graph_query;

BYWAY_API byway_status byway_graph_query_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                                byway_graph_query** query);
BYWAY_API void byway_graph_query_destroy(byway_graph_query* query);
/* The cheapest path, with a corner at each of its points. */
BYWAY_API byway_status byway_graph_query_find_path(byway_graph_query* query, const byway_graph* graph,
                                                   byway_point_id start, byway_point_id goal,
                                                   BYWAY_DEFAULT(NULL) const byway_graph_path_options* options,
                                                   BYWAY_FILL byway_path* path);
/* Gives the last search up to `budget` more expansions, where 0 is no limit. */
BYWAY_API byway_status byway_graph_query_resume(byway_graph_query* query, const byway_graph* graph, uint64_t budget,
                                                BYWAY_FILL byway_path* path);
/* The cost to each goal, in one search, or infinity where there is no way. The reason says why all are infinite. */
BYWAY_API byway_status byway_graph_query_find_costs(byway_graph_query* query, const byway_graph* graph,
                                                    byway_point_id start, const byway_point_id* goals,
                                                    size_t goal_count,
                                                    BYWAY_DEFAULT(NULL) const byway_graph_filter* filter,
                                                    BYWAY_EACH double* costs, byway_path_reason* reason);

BYWAY_END

#endif
