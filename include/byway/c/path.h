/* The answer of a search, on any kind of map. */
#ifndef BYWAY_C_PATH_H
#define BYWAY_C_PATH_H

#include "byway/c/core.h"
#include "byway/c/draw.h"

BYWAY_BEGIN

typedef int32_t byway_path_status;
enum {
    BYWAY_PATH_STATUS_INVALID = 0,  /* There are no corners. The reason says why. */
    BYWAY_PATH_STATUS_COMPLETE = 1, /* The path reaches the goal. */
    /* The goal cannot be reached. The path ends at the reachable point nearest to it. */
    BYWAY_PATH_STATUS_PARTIAL = 2,
    /* The search was stopped. The path can be walked, and leads as near as the search came. */
    BYWAY_PATH_STATUS_OUT_OF_BUDGET = 3
};

/* Why a path is not complete. */
typedef int32_t byway_path_reason;
enum {
    BYWAY_PATH_REASON_NONE = 0,
    BYWAY_PATH_REASON_NOT_SEARCHED = 1,  /* The path has not been filled yet. */
    BYWAY_PATH_REASON_BAD_INPUT = 2,     /* A point or an option is not a finite number, or is out of range. */
    BYWAY_PATH_REASON_NO_MAP = 3,        /* The map has nothing to walk on. */
    BYWAY_PATH_REASON_START_OFF_MAP = 4, /* No ground is within range of the start. */
    BYWAY_PATH_REASON_GOAL_OFF_MAP = 5,  /* No ground is within range of the goal. */
    BYWAY_PATH_REASON_NO_WAY = 6,        /* No way joins the start's ground to the goal's. */
    BYWAY_PATH_REASON_BUDGET = 7,        /* The search used up its budget. */
    BYWAY_PATH_REASON_NOT_LOADED = 8,    /* An end, or perhaps the way, is in a tile that is not loaded. */
    /* The graph has no such point, or the cell is outside the grid. */
    BYWAY_PATH_REASON_START_UNKNOWN = 9,
    BYWAY_PATH_REASON_GOAL_UNKNOWN = 10, /* The same for the goal. */
    /* The start is disabled or solid, or the body does not fit there. */
    BYWAY_PATH_REASON_START_BLOCKED = 11,
    BYWAY_PATH_REASON_GOAL_BLOCKED = 12, /* The same for the goal. */
    BYWAY_PATH_REASON_GOAL_TAKEN = 13,   /* The goal is a cell to pass, but not to stop on. */
    /* The ends are joined, but only by going against a one-way connection. */
    BYWAY_PATH_REASON_ONE_WAY = 14,
    BYWAY_PATH_REASON_BARRED = 15 /* There is a way, but the query's filter bars it. */
};

/* How a side-scroller's body gets from one corner to the next. */
typedef int32_t byway_leg;
enum {
    BYWAY_LEG_WALK = 0,
    BYWAY_LEG_FALL = 1, /* Off a ledge, or the side of a ladder. */
    BYWAY_LEG_DROP = 2, /* Through a one-way platform, or by letting go of a ladder. */
    BYWAY_LEG_JUMP = 3,
    BYWAY_LEG_CLIMB = 4,
    BYWAY_LEG_CUSTOM = 5 /* By a link of the game's own. */
};

/* The name in C++, such as "out_of_budget". It is empty for a number that has none. */
BYWAY_API const char* byway_path_status_name(byway_path_status status);
BYWAY_API const char* byway_path_reason_name(byway_path_reason reason);
BYWAY_API const char* byway_leg_name(byway_leg leg);
/* The reason as a phrase to show to a person. */
BYWAY_API const char* byway_describe_path_reason(byway_path_reason reason);

/* A link that a path crosses. */
typedef struct byway_path_link {
    byway_link_id id;
    /* The index of the corner where it lands. The corner before is its take-off. */
    uint32_t landing;
    uint64_t user_data;
} byway_path_link;

/* A route of any length. It keeps its memory, so refilling a warm one does not allocate. */
typedef struct byway_path byway_path;

BYWAY_API byway_status byway_path_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_path** path);
BYWAY_API byway_status byway_path_copy(const byway_path* path, byway_path** copy);
BYWAY_API void byway_path_destroy(byway_path* path);
BYWAY_API byway_status byway_path_get_status(const byway_path* path, byway_path_status* status);
BYWAY_API byway_status byway_path_get_reason(const byway_path* path, byway_path_reason* reason);
/* Both ends, and the points between. */
BYWAY_API byway_status byway_path_get_corners(const byway_path* path, byway_vec3* corners, size_t capacity,
                                              size_t* count);
/* On a grid, the cell of each corner. */
BYWAY_API byway_status byway_path_get_cells(const byway_path* path, byway_cell* cells, size_t capacity, size_t* count);
/* On a graph, the point of each corner. */
BYWAY_API byway_status byway_path_get_point_ids(const byway_path* path, byway_point_id* ids, size_t capacity,
                                                size_t* count);
/* On a jump map, one for each pair of corners. */
BYWAY_API byway_status byway_path_get_legs(const byway_path* path, byway_leg* legs, size_t capacity, size_t* count);
BYWAY_API byway_status byway_path_get_links(const byway_path* path, byway_path_link* links, size_t capacity,
                                            size_t* count);
/* Along the corners, in three dimensions. */
BYWAY_API byway_status byway_path_get_length(const byway_path* path, double* length);
/* Length in plan view times the cost of each area, plus the costs of links. On a jump map, seconds. */
BYWAY_API byway_status byway_path_get_cost(const byway_path* path, double* cost);
/* Whether it is certain that no path to the same end costs less. */
BYWAY_API byway_status byway_path_is_shortest(const byway_path* path, bool* is_shortest);
/* How far the start was moved to put it on the map. */
BYWAY_API byway_status byway_path_get_start_moved(const byway_path* path, double* distance);
BYWAY_API byway_status byway_path_get_goal_moved(const byway_path* path, double* distance);
/* The work that the search did, in the unit of its budget. */
BYWAY_API byway_status byway_path_get_expansions(const byway_path* path, uint64_t* expansions);
BYWAY_API byway_status byway_path_draw(const byway_path* path, byway_drawing* drawing);

BYWAY_END

#endif
