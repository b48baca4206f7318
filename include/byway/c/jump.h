/* Side-scrollers: places to stand, the inputs that lead between them, and a follower that presses them. */
#ifndef BYWAY_C_JUMP_H
#define BYWAY_C_JUMP_H

#include "byway/c/core.h"
#include "byway/c/draw.h"
#include "byway/c/path.h"
#include "byway/c/travel.h"

BYWAY_BEGIN

typedef int32_t byway_jump_role;
enum {
    BYWAY_JUMP_ROLE_SOLID = 0,
    /* Its top is a floor that can be jumped up through, and dropped down through. */
    BYWAY_JUMP_ROLE_PLATFORM = 1,
    /* It is climbed along the middle of its bounds, and its top is a platform. */
    BYWAY_JUMP_ROLE_LADDER = 2,
    BYWAY_JUMP_ROLE_HAZARD = 3 /* No route touches it. */
};

typedef struct byway_jump_shape_id {
    uint64_t value;
} byway_jump_shape_id;

/* A box, or if it has points, a polygon. */
typedef struct byway_jump_shape {
    uint32_t struct_size;
    byway_jump_role role;
    byway_bounds box;
    const byway_vec3* points;
    size_t point_count;
    bool is_closed; /* If not, the points are a line of no thickness. True. */
    uint64_t user_data;
} byway_jump_shape;
BYWAY_API byway_status byway_jump_shape_init(byway_jump_shape* shape, size_t size);

/* Square tiles, row by row. Columns run along +x from `origin`, and rows along +y. */
typedef struct byway_jump_tiles {
    uint32_t struct_size;
    /* Each is a role, or 255 if it is empty. */
    const uint8_t* cells;
    size_t cell_count;
    size_t columns;
    double cell_size;
    byway_vec3 origin;
} byway_jump_tiles;
BYWAY_API byway_status byway_jump_tiles_init(byway_jump_tiles* tiles, size_t size);

/* What is pressed during one tick. */
typedef struct byway_jump_input {
    double move;  /* From -1 to 1, as a share of the run speed. */
    double climb; /* The same for ladders, where 1 is up. */
    bool jump;    /* A jump starts in the tick in which this is first held. */
    bool drop;    /* The body falls through platforms, and lets go of ladders. */
} byway_jump_input;

/* A body between two ticks. */
typedef struct byway_jump_state {
    uint32_t struct_size;
    byway_vec3 position; /* The middle of its feet. */
    byway_vec3 velocity;
    bool is_grounded;
    bool is_on_ladder;
    bool was_jump_held;
    int32_t air_jumps_made;
    bool is_hurt; /* Whether the last tick touched a hazard. */
    /* For a step function of the game's own, such as for timers. Each link starts with zeros. */
    double memory[4];
} byway_jump_state;
BYWAY_API byway_status byway_jump_state_init(byway_jump_state* state, size_t size);

/* The level, as a step function sees it. It lives only during that call. */
typedef struct byway_jump_world byway_jump_world;

/* Moves a body on by one tick. It must depend only on its arguments, and may be called from several threads at once. */
typedef void (*byway_jump_step_fn)(BYWAY_INOUT byway_jump_state* state, const byway_jump_input* input,
                                   byway_jump_world* world, void* user);

/* The length of a tick. */
BYWAY_API byway_status byway_jump_world_get_seconds(const byway_jump_world* world, double* seconds);
/* The whole of the built-in tick. */
BYWAY_API byway_status byway_jump_world_step(byway_jump_world* world, BYWAY_INOUT byway_jump_state* state,
                                             const byway_jump_input* input);
/* Its second half: moves the body by its velocity, and stops it at what it meets. */
BYWAY_API byway_status byway_jump_world_move(byway_jump_world* world, BYWAY_INOUT byway_jump_state* state,
                                             const byway_jump_input* input);

/* An upright box, and how it moves, in world units and seconds. None may be below 0, whichever way y points. */
typedef struct byway_jump_body {
    uint32_t struct_size;
    double width;                              /* 0.6. */
    double height;                             /* 1.6. */
    double run_speed;                          /* 6. */
    double jump_speed;                         /* What a jump sets the upward speed to. 12. */
    double gravity;                            /* 30. */
    byway_optional_double ground_acceleration; /* By default the speed changes at once. */
    byway_optional_double air_acceleration;    /* 0 is no control at all. */
    byway_optional_double terminal_speed;
    byway_optional_double released_speed; /* While jump is not held, the upward speed is cut to this. */
    int32_t air_jumps;                    /* 1 for a double jump. */
    byway_optional_double air_jump_speed;
    byway_optional_double climb_speed;
    double max_slope; /* In degrees. 50. */
    double step_height;
    byway_optional_double margin;   /* Every link lands from a take-off that is this far out. */
    byway_optional_double max_fall; /* How far below its take-off a link may land. */
    byway_jump_step_fn step;        /* In place of the built-in tick. */
    void* user;
} byway_jump_body;
BYWAY_API byway_status byway_jump_body_init(byway_jump_body* body, size_t size);

/* The body, with the jump speed and gravity that take it on to a ledge `height` high, and `distance` in a running jump.
 */
BYWAY_API byway_status byway_with_jump(const byway_jump_body* body, double height, double distance,
                                       BYWAY_DEFAULT(60) double rate, byway_jump_body* result);

/* A straight stretch along which a body's feet can be. */
typedef struct byway_jump_span {
    uint32_t struct_size;
    byway_vec3 from;
    byway_vec3 to;
    bool is_ladder;
    uint32_t floor; /* Spans that can be walked between have the same number. */
} byway_jump_span;

/* Inputs that are held for some ticks. */
typedef struct byway_jump_press {
    byway_jump_input input;
    uint32_t ticks;
} byway_jump_press;

/* A way from one floor or ladder to another, which has been proved by stepping the body. */
typedef struct byway_jump_link {
    uint32_t struct_size;
    byway_leg kind;
    byway_vec3 take_off_from; /* It may start anywhere between these two. */
    byway_vec3 take_off_to;
    byway_vec3 landing_from; /* Where it lands from each of those. */
    byway_vec3 landing_to;
    double take_off_speed;
    double run_up;
    double seconds;
    /* The last is held until the body lands. They live until the next edit. */
    const byway_jump_press* presses;
    size_t press_count;
    uint32_t from_span;
    uint32_t to_span;
} byway_jump_link;

/* A way that the game carries out itself: a door, a lift, a spring or a wall jump. */
typedef struct byway_custom_link {
    uint32_t struct_size;
    byway_vec3 from;
    byway_vec3 to;
    double seconds;    /* 1. */
    bool two_way;      /* True. */
    byway_bits bodies; /* Those that may use it. All. */
    uint64_t user_data;
} byway_custom_link;
BYWAY_API byway_status byway_custom_link_init(byway_custom_link* link, size_t size);

typedef struct byway_jump_map_def {
    uint32_t struct_size;
    double rate; /* The game's physics ticks in a second. 60. */
    bool y_down;
} byway_jump_map_def;
BYWAY_API byway_status byway_jump_map_def_init(byway_jump_map_def* def, size_t size);

typedef struct byway_jump_info {
    uint32_t struct_size;
    uint64_t shapes;
    byway_bounds bounds;
    uint64_t spans;
    uint64_t floors;
    uint64_t links;
    uint64_t custom_links;
    uint64_t bytes;
    uint64_t spans_searched; /* By the last edit. */
} byway_jump_info;

/* Shapes, and a graph for each of up to 64 bodies. An edit rebuilds what is near it, so it is quickest to add the
 * bodies last. Any number of threads may read and search a map while none edits it. */
typedef struct byway_jump_map byway_jump_map;

BYWAY_API byway_status byway_jump_map_create(BYWAY_DEFAULT(NULL) const byway_jump_map_def* def,
                                             BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                             byway_jump_map** map);
BYWAY_API byway_status byway_jump_map_copy(const byway_jump_map* map, byway_jump_map** copy);
BYWAY_API void byway_jump_map_destroy(byway_jump_map* map);
BYWAY_API byway_status byway_jump_map_load(const uint8_t* bytes, size_t byte_count,
                                           BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_jump_map** map);
BYWAY_API byway_status byway_jump_map_save(const byway_jump_map* map, uint8_t* bytes, size_t capacity, size_t* count);
/* A step function cannot be saved, so give it back after loading. */
BYWAY_API byway_status byway_jump_map_restore_step(byway_jump_map* map, int32_t body, byway_jump_step_fn step,
                                                   void* user);
BYWAY_API byway_status byway_jump_map_add_shape(byway_jump_map* map, const byway_jump_shape* shape,
                                                byway_jump_shape_id* id);
/* As one edit. */
BYWAY_API byway_status byway_jump_map_add_shapes(byway_jump_map* map, const byway_jump_shape* shapes,
                                                 size_t shape_count, BYWAY_DEFAULT(NULL) const byway_jobs* jobs,
                                                 BYWAY_EACH byway_jump_shape_id* ids);
/* Runs of tiles are merged. For tiles that can be removed, add shapes. */
BYWAY_API byway_status byway_jump_map_add_tiles(byway_jump_map* map, const byway_jump_tiles* tiles,
                                                BYWAY_DEFAULT(NULL) const byway_jobs* jobs);
BYWAY_API byway_status byway_jump_map_set_shape(byway_jump_map* map, byway_jump_shape_id id,
                                                const byway_jump_shape* shape);
BYWAY_API byway_status byway_jump_map_remove_shape(byway_jump_map* map, byway_jump_shape_id id);
BYWAY_API byway_status byway_jump_map_add_link(byway_jump_map* map, const byway_custom_link* link, byway_link_id* id);
BYWAY_API byway_status byway_jump_map_set_link(byway_jump_map* map, byway_link_id id, const byway_custom_link* link);
BYWAY_API byway_status byway_jump_map_remove_link(byway_jump_map* map, byway_link_id id);
/* Builds its graph, and gives its number. They count from 0. */
BYWAY_API byway_status byway_jump_map_add_body(byway_jump_map* map, const byway_jump_body* body,
                                               BYWAY_DEFAULT(NULL) const byway_jobs* jobs, int32_t* number);
BYWAY_API byway_status byway_jump_map_get_def(const byway_jump_map* map, byway_jump_map_def* def);
BYWAY_API byway_status byway_jump_map_get_body_count(const byway_jump_map* map, int32_t* bodies);
/* With its defaults filled in, and without its step function. */
BYWAY_API byway_status byway_jump_map_get_body(const byway_jump_map* map, BYWAY_DEFAULT(0) int32_t body,
                                               byway_jump_body* found);
/* One tick of the body's physics, for a game that has none of its own. */
BYWAY_API byway_status byway_jump_map_step(const byway_jump_map* map, BYWAY_INOUT byway_jump_state* state,
                                           const byway_jump_input* input, BYWAY_DEFAULT(0) int32_t body);
/* The state of a body that is here and moves like this. Set `is_on_ladder` in it while the game's body climbs. */
BYWAY_API byway_status byway_jump_map_get_state_at(const byway_jump_map* map, byway_vec3 position,
                                                   BYWAY_DEFAULT(0) byway_vec3 velocity, BYWAY_DEFAULT(0) int32_t body,
                                                   byway_jump_state* state);
/* Whether the body would be clear of solids and hazards. */
BYWAY_API byway_status byway_jump_map_fits(const byway_jump_map* map, byway_vec3 position,
                                           BYWAY_DEFAULT(0) int32_t body, bool* fits);
BYWAY_API byway_maybe byway_jump_map_nearest_point(const byway_jump_map* map, byway_vec3 point, double range,
                                                   BYWAY_DEFAULT(0) int32_t body, byway_vec3* found);
BYWAY_API byway_status byway_jump_map_get_highest_ledge(const byway_jump_map* map, BYWAY_DEFAULT(0) int32_t body,
                                                        double* height);
/* That the body clears to land `rise` higher. None if that is too high. */
BYWAY_API byway_maybe byway_jump_map_get_widest_gap(const byway_jump_map* map, double rise,
                                                    BYWAY_DEFAULT(0) int32_t body, double* width);
BYWAY_API byway_status byway_jump_map_get_spans(const byway_jump_map* map, BYWAY_DEFAULT(0) int32_t body,
                                                byway_jump_span* spans, size_t capacity, size_t* count);
BYWAY_API byway_status byway_jump_map_get_links(const byway_jump_map* map, BYWAY_DEFAULT(0) int32_t body,
                                                byway_jump_link* links, size_t capacity, size_t* count);
BYWAY_API byway_status byway_jump_map_is_stale(const byway_jump_map* map, const byway_path* path, bool* is_stale);
BYWAY_API byway_status byway_jump_map_get_info(const byway_jump_map* map, BYWAY_DEFAULT(0) int32_t body,
                                               byway_jump_info* info);
BYWAY_API byway_status byway_jump_map_get_hash(const byway_jump_map* map, byway_hash* hash);
BYWAY_API byway_status byway_jump_map_draw(const byway_jump_map* map, byway_drawing* drawing,
                                           BYWAY_DEFAULT(0) int32_t body);

typedef struct byway_jump_path_options {
    uint32_t struct_size;
    int32_t body;
    byway_optional_double snap_range; /* How far an end may be moved to put it on a span. */
    uint64_t budget;                  /* The search stops after this many expansions. 0: no limit. */
} byway_jump_path_options;
BYWAY_API byway_status byway_jump_path_options_init(byway_jump_path_options* options, size_t size);

/* Scratch memory for searches of jump maps. Use one for each thread. */
typedef struct byway_jump_query byway_jump_query;

BYWAY_API byway_status byway_jump_query_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                               byway_jump_query** query);
BYWAY_API void byway_jump_query_destroy(byway_jump_query* query);
/* The quickest way. Its cost is in seconds, and it has legs. */
BYWAY_API byway_status byway_jump_query_find_path(byway_jump_query* query, const byway_jump_map* map, byway_vec3 start,
                                                  byway_vec3 goal,
                                                  BYWAY_DEFAULT(NULL) const byway_jump_path_options* options,
                                                  BYWAY_FILL byway_path* path);
/* The seconds to each goal, in one search, or infinity where there is no way. The reason says why all are infinite. */
BYWAY_API byway_status byway_jump_query_find_costs(byway_jump_query* query, const byway_jump_map* map, byway_vec3 start,
                                                   const byway_vec3* goals, size_t goal_count,
                                                   BYWAY_DEFAULT(NULL) const byway_jump_path_options* options,
                                                   BYWAY_EACH double* costs, byway_path_reason* reason);
/* The last path, with the arcs that the body would fly. The map must be unchanged. */
BYWAY_API byway_status byway_jump_query_draw_route(const byway_jump_query* query, const byway_jump_map* map,
                                                   byway_drawing* drawing);

/* Says what to press, tick by tick, to take one body to its destination. It never moves the body. */
typedef struct byway_jump_follower byway_jump_follower;

BYWAY_API byway_status byway_jump_follower_create(BYWAY_DEFAULT(0) int32_t body,
                                                  BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                                  byway_jump_follower** follower);
BYWAY_API byway_status byway_jump_follower_copy(const byway_jump_follower* follower, byway_jump_follower** copy);
BYWAY_API void byway_jump_follower_destroy(byway_jump_follower* follower);
/* Call it once before each physics tick. */
BYWAY_API byway_status byway_jump_follower_steer(byway_jump_follower* follower, const byway_jump_map* map,
                                                 byway_jump_query* query, const byway_jump_state* state,
                                                 byway_jump_input* input);
BYWAY_API byway_status byway_jump_follower_start(byway_jump_follower* follower, const byway_destination* destination);
BYWAY_API byway_status byway_jump_follower_cancel(byway_jump_follower* follower);
/* Tells this setting of a destination from all others. 0 if there is none. */
BYWAY_API byway_status byway_jump_follower_get_ticket(const byway_jump_follower* follower, byway_key* ticket);
BYWAY_API byway_status byway_jump_follower_get_travel(const byway_jump_follower* follower, byway_travel* travel);
BYWAY_API byway_status byway_jump_follower_get_reason(const byway_jump_follower* follower, byway_travel_reason* reason);
/* The points that are still ahead. */
BYWAY_API byway_status byway_jump_follower_get_route(const byway_jump_follower* follower, byway_vec3* points,
                                                     size_t capacity, size_t* count);
/* With the goal as it was last moved. None if it has none. */
BYWAY_API byway_maybe byway_jump_follower_get_destination(const byway_jump_follower* follower,
                                                          byway_destination* destination);
/* For a destination with a target: where that now is. */
BYWAY_API byway_status byway_jump_follower_move_goal(byway_jump_follower* follower, byway_vec3 goal);
BYWAY_API byway_status byway_jump_follower_lose_target(byway_jump_follower* follower);
/* What it is doing. */
BYWAY_API byway_status byway_jump_follower_get_leg(const byway_jump_follower* follower, byway_leg* leg);
/* The custom link at whose start it stands. The game takes the body across, and then finishes it. */
BYWAY_API byway_maybe byway_jump_follower_get_waiting_link(const byway_jump_follower* follower, byway_path_link* link);
BYWAY_API byway_status byway_jump_follower_finish_link(byway_jump_follower* follower);
/* How often it has had to plan again, because of a miss or a knock. */
BYWAY_API byway_status byway_jump_follower_get_misses(const byway_jump_follower* follower, uint32_t* misses);
/* The ring round the goal, the steering target, and the route from the body's `feet`. */
BYWAY_API byway_status byway_jump_follower_draw(const byway_jump_follower* follower, const byway_jump_map* map,
                                                byway_drawing* drawing, byway_vec3 feet,
                                                BYWAY_DEFAULT(0) uint64_t owner);

BYWAY_END

#endif
