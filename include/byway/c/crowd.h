/* Agents: characters that walk to their destinations, cross links, and keep out of each other's way. */
#ifndef BYWAY_C_CROWD_H
#define BYWAY_C_CROWD_H

#include "byway/c/core.h"
#include "byway/c/draw.h"
#include "byway/c/mesh.h"
#include "byway/c/path.h"
#include "byway/c/travel.h"

BYWAY_BEGIN

/* Who moves an agent's body. */
typedef int32_t byway_drive;
enum {
    BYWAY_DRIVE_CROWD = 0,
    /* The game reports the body with `set_body`, and reads where it should go from the state. */
    BYWAY_DRIVE_GAME = 1
};

/* How an agent turns. */
typedef int32_t byway_turning;
enum {
    BYWAY_TURNING_FOLLOWS = 0, /* It moves in any direction, and turns to face the way that it goes. */
    BYWAY_TURNING_LEADS = 1,   /* It walks only the way that it faces, and slows down to turn. */
    BYWAY_TURNING_OFF = 2      /* The game aims it. */
};

/* An agent's body and its ways, in world units and seconds. Default speeds and distances are given for a radius of 0.4,
 * and scale with the radius. */
typedef struct byway_agent_def {
    uint32_t struct_size;
    byway_vec3 position;                /* Of the body's origin, which is `base_offset` above its feet. */
    double radius;                      /* 0.4. */
    byway_optional_double speed;        /* 3.5. */
    byway_optional_double acceleration; /* 16/3 of its speed. */
    byway_optional_double height;       /* That of its size. */
    double base_offset;
    double throttle; /* From 0 to 1. It scales the speed. */
    bool auto_brake; /* It slows down as it nears its destination. True. */
    byway_drive drive;
    byway_turning turning;
    double turn_rate; /* In degrees a second. 720. */
    byway_vec3 facing;
    double priority; /* Higher goes first. */
    bool immovable;  /* It never gives way, and is never pushed. */
    bool returns;    /* It walks back after a push. */
    bool avoidance;  /* If false, it and the others pass through each other. True. */
    uint32_t avoidance_layers;
    uint32_t avoidance_mask;                /* It avoids those that have one of these layers. */
    byway_optional_double avoidance_radius; /* Towards other bodies. */
    byway_optional_double avoidance_range;  /* How far it looks for them. 12 radii. */
    int32_t avoidance_neighbors;            /* How many it steers round at once, up to 32. */
    double agent_horizon;                   /* How many seconds before a collision it starts to steer. */
    double obstacle_horizon;
    byway_optional_double avoidance_top_speed; /* The fastest that it gets out of the way. */
    byway_bits excluded_areas;                 /* Its centre keeps out of these. */
    /* By area, in place of the mesh's own costs. */
    const double* area_costs;
    size_t area_cost_count;
    bool fast_paths;
    byway_optional_double waypoint_tolerance; /* How near a corner it may turn for the next one. */
    byway_optional_double repath_distance;    /* It searches again when its goal has moved this far. */
    double least_repath_interval;
    double repath_interval;
    double patience;      /* After this long in a jam, it rests as unreachable. 30. */
    bool manual_links;    /* It waits on each link, for the game to take it across. */
    bool pursue_off_mesh; /* Where the mesh does not lead to its goal, it goes straight on. */
    bool remove_on_arrival;
    uint64_t user_data;
} byway_agent_def;
BYWAY_API byway_status byway_agent_def_init(byway_agent_def* def, size_t size);

/* What an agent stands on. */
typedef int32_t byway_footing;
enum {
    BYWAY_FOOTING_UNPLACED = 0, /* It has been added or warped since the last step. */
    BYWAY_FOOTING_MESH = 1,
    BYWAY_FOOTING_LINK = 2,     /* From when it starts to wind up until it lands. */
    BYWAY_FOOTING_OFF_MESH = 3, /* It walks back to the mesh, or pursues, or there is no mesh. */
    BYWAY_FOOTING_FALLING = 4
};

/* An agent, as the last step and the calls since have left it. */
typedef struct byway_agent_state {
    uint32_t struct_size;
    byway_vec3 position;
    byway_vec3 velocity;
    byway_vec3 facing;
    byway_travel travel;
    byway_travel_reason reason;
    byway_footing footing;
    byway_vec3 steering_target; /* The point of its route that it is making for. */
    byway_vec3 final_position;  /* The last point of its route. */
    double remaining_distance;
    byway_vec3 wanted_velocity; /* What it would do if it were alone. */
    byway_vec3 safe_velocity;   /* What it can do among the others. */
    byway_vec3 input;           /* The safe velocity over its speed. */
    bool is_reachable;          /* Its route leads to the goal. */
    bool is_finished;           /* It has no more walking to do. */
    bool is_pending;            /* It waits for a search. */
    bool is_stale;              /* The mesh has changed under its route. */
    bool is_blocked;            /* It has got no nearer for 3 seconds. */
    bool is_stopped;
    byway_link_id link; /* The one that it is on. */
    byway_vec3 link_from;
    byway_vec3 link_to;
    uint64_t user_data;
} byway_agent_state;

typedef int32_t byway_event_kind;
enum {
    BYWAY_EVENT_KIND_REFUSED = 0,      /* A call had bad input, and changed nothing. */
    BYWAY_EVENT_KIND_PATH_CHANGED = 1, /* It has a new route. */
    BYWAY_EVENT_KIND_WAYPOINT = 2,     /* It has passed a corner, or several. */
    BYWAY_EVENT_KIND_LINK_ENTERED = 3,
    BYWAY_EVENT_KIND_LINK_LEFT = 4,
    BYWAY_EVENT_KIND_ARRIVED = 5, /* It has reached its goal, and stopped. `finished` follows. */
    /* It has no more walking to do. If it has not arrived, the reason says why. */
    BYWAY_EVENT_KIND_FINISHED = 6,
    /* Other bodies, or something that the mesh lacks, keep it from getting nearer. */
    BYWAY_EVENT_KIND_BLOCKED = 7,
    /* It has left the ground; or, with the reason `endless_fall`, it is past all ground. */
    BYWAY_EVENT_KIND_FELL = 8,
    BYWAY_EVENT_KIND_LANDED = 9, /* After a fall. */
    /* Its ground is covered or gone, and it walks to the nearest that is left. */
    BYWAY_EVENT_KIND_DISPLACED = 10,
    /* It cannot be put on the mesh, and waits until it can. The reason says why. */
    BYWAY_EVENT_KIND_STRANDED = 11,
    BYWAY_EVENT_KIND_REMOVED = 12 /* By `remove_on_arrival`. Its id is now stale. */
};

/* The name in C++, such as "link_left". It is empty for a number that has none. */
BYWAY_API const char* byway_event_kind_name(byway_event_kind kind);
BYWAY_API const char* byway_footing_name(byway_footing footing);

typedef struct byway_crowd_event {
    uint32_t struct_size;
    byway_event_kind kind;
    byway_travel_reason reason;
    byway_agent_id agent;
    uint64_t user_data;
    byway_vec3 position; /* The agent's. For a waypoint, the corner's. */
    byway_link_id link;
    uint64_t link_user_data;
} byway_crowd_event;

typedef struct byway_crowd_def {
    uint32_t struct_size;
    byway_space space;      /* Which way is up while there is no mesh. */
    double gravity;         /* 9.81. */
    uint64_t search_budget; /* The most expansions in a step. 0: no limit. 20,000. */
    const byway_allocator* allocator;
} byway_crowd_def;
BYWAY_API byway_status byway_crowd_def_init(byway_crowd_def* def, size_t size);

/* The work of the last step. */
typedef struct byway_crowd_stats {
    uint32_t struct_size;
    uint64_t searches;
    uint64_t shared_routes;
    uint64_t repairs;
    uint64_t expansions;
    uint64_t pending; /* Agents that still wait for a search. */
} byway_crowd_stats;

typedef struct byway_crowd_obstacle_id {
    uint64_t value;
} byway_crowd_obstacle_id;

/* A set of agents that are stepped together. Calls may come in any order, and reading never changes anything. A call
 * for many agents stops at the first error, whose message gives the index; those before it have been done. */
typedef struct byway_crowd byway_crowd;

BYWAY_API byway_status byway_crowd_create(BYWAY_DEFAULT(NULL) const byway_crowd_def* def, byway_crowd** crowd);
/* It goes on exactly as the original would. */
BYWAY_API byway_status byway_crowd_copy(const byway_crowd* crowd, byway_crowd** copy);
BYWAY_API void byway_crowd_destroy(byway_crowd* crowd);
/* The next step puts it on the mesh. */
BYWAY_API byway_status byway_crowd_add(byway_crowd* crowd, const byway_agent_def* def, byway_agent_id* id);
/* If one is refused, none is added. */
BYWAY_API byway_status byway_crowd_add_all(byway_crowd* crowd, const byway_agent_def* defs, size_t def_count,
                                           BYWAY_EACH byway_agent_id* ids);
BYWAY_API byway_status byway_crowd_remove(byway_crowd* crowd, byway_agent_id id);
/* Changes all but its position. */
BYWAY_API byway_status byway_crowd_set(byway_crowd* crowd, byway_agent_id id, const byway_agent_def* def);
BYWAY_API byway_status byway_crowd_set_speed(byway_crowd* crowd, byway_agent_id id, double speed);
BYWAY_API byway_status byway_crowd_set_throttle(byway_crowd* crowd, byway_agent_id id, double throttle);
BYWAY_API byway_status byway_crowd_set_excluded_areas(byway_crowd* crowd, byway_agent_id id, byway_bits areas);
BYWAY_API byway_status byway_crowd_set_drive(byway_crowd* crowd, byway_agent_id id, byway_drive drive);
/* Cheap enough for every tick. */
BYWAY_API byway_status byway_crowd_set_destination(byway_crowd* crowd, byway_agent_id id,
                                                   const byway_destination* destination);
/* Gives each agent its own goal. */
BYWAY_API byway_status byway_crowd_set_goals(byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                             BYWAY_EACH const byway_vec3* goals,
                                             BYWAY_DEFAULT(0) byway_optional_double within);
/* The agent brakes, and is idle. */
BYWAY_API byway_status byway_crowd_clear_destination(byway_crowd* crowd, byway_agent_id id);
/* It searches again, and keeps its destination. Call it when a shorter way may have opened. */
BYWAY_API byway_status byway_crowd_repath(byway_crowd* crowd, byway_agent_id id);
/* Follows a path of the game's own, to its end. */
BYWAY_API byway_status byway_crowd_set_path(byway_crowd* crowd, byway_agent_id id, const byway_path* path,
                                            BYWAY_DEFAULT(0) byway_optional_double within);
/* The agent wants this velocity instead of following a route, until it is given none. */
BYWAY_API byway_status byway_crowd_set_wanted_velocity(byway_crowd* crowd, byway_agent_id id,
                                                       byway_optional_vec3 velocity);
BYWAY_API byway_status byway_crowd_set_wanted_velocities(byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                                         BYWAY_EACH const byway_vec3* velocities);
/* A stopped agent keeps its destination. */
BYWAY_API byway_status byway_crowd_stop(byway_crowd* crowd, byway_agent_id id);
BYWAY_API byway_status byway_crowd_resume(byway_crowd* crowd, byway_agent_id id);
/* Says where the body now is: on every tick if the game moves it, or after a shove. */
BYWAY_API byway_status byway_crowd_set_body(byway_crowd* crowd, byway_agent_id id, byway_vec3 position,
                                            BYWAY_DEFAULT(0) byway_vec3 velocity);
BYWAY_API byway_status byway_crowd_set_bodies(byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                              BYWAY_EACH const byway_vec3* positions,
                                              BYWAY_EACH const byway_vec3* velocities);
/* Puts it somewhere else, at rest. */
BYWAY_API byway_status byway_crowd_warp(byway_crowd* crowd, byway_agent_id id, byway_vec3 position);
BYWAY_API byway_status byway_crowd_finish_link(byway_crowd* crowd, byway_agent_id id);
/* A shape that agents avoid, and that carves nothing, so it is cheap to move on every tick. */
BYWAY_API byway_status byway_crowd_add_obstacle(byway_crowd* crowd, const byway_obstacle_def* def,
                                                byway_crowd_obstacle_id* id);
BYWAY_API byway_status byway_crowd_set_obstacle(byway_crowd* crowd, byway_crowd_obstacle_id id,
                                                const byway_obstacle_def* def);
BYWAY_API byway_status byway_crowd_remove_obstacle(byway_crowd* crowd, byway_crowd_obstacle_id id);
BYWAY_API byway_status byway_crowd_set_search_budget(byway_crowd* crowd, uint64_t expansions);
BYWAY_API byway_status byway_crowd_set_gravity(byway_crowd* crowd, double gravity);
/* Moves time on by 0 to 1 seconds. A longer step is an error. The mesh may be another on each call. */
BYWAY_API byway_status byway_crowd_step(byway_crowd* crowd, const byway_nav_mesh* mesh, double seconds,
                                        BYWAY_DEFAULT(NULL) const byway_jobs* jobs);
/* The same on open, level ground, where agents go straight and only avoid each other. */
BYWAY_API byway_status byway_crowd_step_in_the_open(byway_crowd* crowd, double seconds,
                                                    BYWAY_DEFAULT(NULL) const byway_jobs* jobs);
/* Of the last step. */
BYWAY_API byway_status byway_crowd_get_events(const byway_crowd* crowd, byway_crowd_event* events, size_t capacity,
                                              size_t* count);
BYWAY_API byway_status byway_crowd_get_stats(const byway_crowd* crowd, byway_crowd_stats* stats);
BYWAY_API byway_status byway_crowd_get_agents(const byway_crowd* crowd, byway_agent_id* ids, size_t capacity,
                                              size_t* count);
BYWAY_API byway_status byway_crowd_contains(const byway_crowd* crowd, byway_agent_id id, bool* is_there);
BYWAY_API byway_status byway_crowd_get_state(const byway_crowd* crowd, byway_agent_id id, byway_agent_state* state);
BYWAY_API byway_status byway_crowd_get_states(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                              BYWAY_EACH byway_agent_state* states);
/* Its area costs live until the agent is changed. */
BYWAY_API byway_status byway_crowd_get_def(const byway_crowd* crowd, byway_agent_id id, byway_agent_def* def);
BYWAY_API byway_maybe byway_crowd_get_destination(const byway_crowd* crowd, byway_agent_id id,
                                                  byway_destination* destination);
BYWAY_API byway_status byway_crowd_get_position(const byway_crowd* crowd, byway_agent_id id, byway_vec3* position);
BYWAY_API byway_status byway_crowd_get_positions(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                                 BYWAY_EACH byway_vec3* positions);
BYWAY_API byway_status byway_crowd_get_facings(const byway_crowd* crowd, const byway_agent_id* ids, size_t id_count,
                                               BYWAY_EACH byway_vec3* facings);
/* What a body that the game drives should move at. */
BYWAY_API byway_status byway_crowd_get_safe_velocities(const byway_crowd* crowd, const byway_agent_id* ids,
                                                       size_t id_count, BYWAY_EACH byway_vec3* velocities);
BYWAY_API byway_status byway_crowd_get_travel(const byway_crowd* crowd, byway_agent_id id, byway_travel* travel);
/* The corners that are still ahead. */
BYWAY_API byway_status byway_crowd_get_route(const byway_crowd* crowd, byway_agent_id id, byway_vec3* corners,
                                             size_t capacity, size_t* count);
/* A snapshot of all but the mesh and the events. */
BYWAY_API byway_status byway_crowd_save(const byway_crowd* crowd, uint8_t* bytes, size_t capacity, size_t* count);
/* Any damage is an error, and changes nothing. Ids are as they were. */
BYWAY_API byway_status byway_crowd_restore(byway_crowd* crowd, const uint8_t* bytes, size_t byte_count);
BYWAY_API byway_status byway_crowd_get_hash(const byway_crowd* crowd, byway_hash* hash);
BYWAY_API byway_status byway_crowd_draw(const byway_crowd* crowd, byway_drawing* drawing);

BYWAY_END

#endif
