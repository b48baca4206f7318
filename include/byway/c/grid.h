/* Maps of square or hexagonal cells, and the questions that they answer. */
#ifndef BYWAY_C_GRID_H
#define BYWAY_C_GRID_H

#include "byway/c/core.h"
#include "byway/c/draw.h"
#include "byway/c/path.h"

BYWAY_BEGIN

/* The cells from (x, y) up to, but without, (x + width, y + height). */
typedef struct byway_cell_rect {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
} byway_cell_rect;

/* Each gives the middle of cell (x, y), in units of the cell's width and height. The first three have the neighbours of
 * a square grid, and the others six each. */
typedef int32_t byway_cell_shape;
enum {
    BYWAY_CELL_SHAPE_SQUARE = 0,          /* (x, y) */
    BYWAY_CELL_SHAPE_ISOMETRIC_RIGHT = 1, /* ((x + y + 1) / 2, (y - x + 1) / 2) */
    BYWAY_CELL_SHAPE_ISOMETRIC_DOWN = 2,  /* ((x - y + 1) / 2, (x + y + 1) / 2) */
    BYWAY_CELL_SHAPE_HEX_AXIAL = 3,       /* (x + y / 2, y) */
    BYWAY_CELL_SHAPE_HEX_ODD_ROWS = 4,    /* (x, y), with odd rows moved half a cell along x */
    BYWAY_CELL_SHAPE_HEX_EVEN_ROWS = 5,   /* The same for even rows */
    BYWAY_CELL_SHAPE_HEX_ODD_COLUMNS = 6, /* (x, y), with odd columns moved half a cell along y */
    BYWAY_CELL_SHAPE_HEX_EVEN_COLUMNS = 7 /* The same for even columns */
};

/* When a diagonal step is allowed, by the two cells beside it. */
typedef int32_t byway_diagonals;
enum {
    BYWAY_DIAGONALS_ALWAYS = 0, /* Even between two solid cells. */
    BYWAY_DIAGONALS_NEVER = 1,
    BYWAY_DIAGONALS_AT_LEAST_ONE_WALKABLE = 2,
    BYWAY_DIAGONALS_ONLY_IF_NO_OBSTACLES = 3
};

/* A distance between square cells. A diagonal step is the square root of 2, 2, that root again, and 1. */
typedef int32_t byway_metric;
enum { BYWAY_METRIC_EUCLIDEAN = 0, BYWAY_METRIC_MANHATTAN = 1, BYWAY_METRIC_OCTILE = 2, BYWAY_METRIC_CHEBYSHEV = 3 };

typedef struct byway_grid_def {
    uint32_t struct_size;
    byway_cell_rect region;
    byway_cell_shape shape;
    double cell_width; /* In world units. Costs do not depend on it. */
    double cell_height;
    byway_vec3 offset;           /* Added to every position. */
    byway_space space;           /* Flat. */
    byway_diagonals diagonals;   /* Only if there are no obstacles. */
    byway_metric step_metric;    /* A step costs its length by this, times the weight that it enters. */
    byway_metric nearest_metric; /* Which cell is nearest to a goal that cannot be reached. */
    bool wrap_x;                 /* Joins the last column to the first. */
    bool wrap_y;
} byway_grid_def;
BYWAY_API byway_status byway_grid_def_init(byway_grid_def* def, size_t size);

typedef struct byway_grid_info {
    uint32_t struct_size;
    uint64_t cells;
    uint64_t solid_cells;
    uint64_t weighted_cells;
    uint64_t walls;
    uint64_t islands;
    uint64_t bytes;
    uint64_t island_bytes;
} byway_grid_info;

/* Cells that are open or solid, each with a weight, and walls between them. An edit takes effect on return. Any number
 * of threads may read and search a grid while none edits it. */
typedef struct byway_grid byway_grid;

/* If `solid` is given, it has a byte for each cell, row by row: 0 for open. */
BYWAY_API byway_status byway_grid_create(const byway_grid_def* def, BYWAY_DEFAULT(NULL) const uint8_t* solid,
                                         size_t solid_count, BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                         byway_grid** grid);
BYWAY_API byway_status byway_grid_copy(const byway_grid* grid, byway_grid** copy);
BYWAY_API void byway_grid_destroy(byway_grid* grid);
BYWAY_API byway_status byway_grid_load(const uint8_t* bytes, size_t byte_count,
                                       BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_grid** grid);
BYWAY_API byway_status byway_grid_save(const byway_grid* grid, uint8_t* bytes, size_t capacity, size_t* count);
BYWAY_API byway_status byway_grid_get_def(const byway_grid* grid, byway_grid_def* def);
/* Changes any of the settings. Cells that are in both regions stay as they were. */
BYWAY_API byway_status byway_grid_redefine(byway_grid* grid, const byway_grid_def* def);
/* Drops the cells, and keeps the other settings. */
BYWAY_API byway_status byway_grid_clear(byway_grid* grid);
BYWAY_API byway_status byway_grid_set_solid(byway_grid* grid, byway_cell cell, BYWAY_DEFAULT(true) bool solid);
/* From 0 to 1e30. */
BYWAY_API byway_status byway_grid_set_weight(byway_grid* grid, byway_cell cell, double weight);
BYWAY_API byway_status byway_grid_fill_solid(byway_grid* grid, byway_cell_rect rect, BYWAY_DEFAULT(true) bool solid);
BYWAY_API byway_status byway_grid_fill_weight(byway_grid* grid, byway_cell_rect rect, double weight);
/* Puts a wall on the side that two cells share, or takes it away. */
BYWAY_API byway_status byway_grid_set_wall(byway_grid* grid, byway_cell a, byway_cell b, BYWAY_DEFAULT(true) bool wall);
BYWAY_API byway_status byway_grid_contains(const byway_grid* grid, byway_cell cell, bool* is_inside);
/* Outside the region everything is. */
BYWAY_API byway_status byway_grid_is_solid(const byway_grid* grid, byway_cell cell, bool* is_solid);
/* None outside the region. */
BYWAY_API byway_maybe byway_grid_get_weight(const byway_grid* grid, byway_cell cell, double* weight);
BYWAY_API byway_status byway_grid_has_wall(const byway_grid* grid, byway_cell a, byway_cell b, bool* has_wall);
/* The cells that one step from this one can enter. There are at most 8. */
BYWAY_API byway_status byway_grid_get_neighbors(const byway_grid* grid, byway_cell cell, byway_cell* cells,
                                                size_t capacity, size_t* count);
/* The middle of a cell, in the world. */
BYWAY_API byway_status byway_grid_get_position(const byway_grid* grid, byway_cell cell, byway_vec3* position);
/* Its 4 or 6 corners. */
BYWAY_API byway_status byway_grid_get_outline(const byway_grid* grid, byway_cell cell, byway_vec3* corners,
                                              size_t capacity, size_t* count);
BYWAY_API byway_maybe byway_grid_get_cell_at(const byway_grid* grid, byway_vec3 point, byway_cell* cell);
BYWAY_API byway_maybe byway_grid_nearest_open_cell(const byway_grid* grid, byway_vec3 point,
                                                   BYWAY_DEFAULT(1e30) double range, byway_cell* cell);
/* It does not search. */
BYWAY_API byway_status byway_grid_is_reachable(const byway_grid* grid, byway_cell from, byway_cell to,
                                               bool* is_reachable);
BYWAY_API byway_status byway_grid_has_line_of_sight(const byway_grid* grid, byway_cell from, byway_cell to,
                                                    bool* is_clear);
/* Whether the grid has changed since a path was found on it. */
BYWAY_API byway_status byway_grid_is_stale(const byway_grid* grid, const byway_path* path, bool* is_stale);
BYWAY_API byway_status byway_grid_get_info(const byway_grid* grid, byway_grid_info* info);
BYWAY_API byway_status byway_grid_get_hash(const byway_grid* grid, byway_hash* hash);
BYWAY_API byway_status byway_grid_draw(const byway_grid* grid, byway_drawing* drawing);

typedef bool (*byway_cell_test_fn)(byway_cell from, byway_cell to, void* user);
typedef double (*byway_cell_cost_fn)(byway_cell from, byway_cell to, void* user);

/* Who is asking. The callbacks must give the same answers throughout a search, and must not use the query. */
typedef struct byway_grid_filter {
    uint32_t struct_size;
    int32_t unit_size; /* The unit covers this many cells a side, from 1 to 64. */
    /* Cells that are solid for this query. */
    const byway_cell* blocked;
    size_t blocked_count;
    /* Cells that may be passed, but not stopped on. */
    const byway_cell* pass_only;
    size_t pass_only_count;
    bool ignore_blocked_start;    /* The cells under the unit at the start count as open. */
    byway_cell_test_fn allows;    /* Whether a step may be taken. */
    byway_cell_cost_fn step_cost; /* The length of a step: 0 or more, or infinity to bar it. */
    byway_cell_cost_fn estimate;  /* From a cell to the goal. It guides a search that has a step cost. */
    void* user;
} byway_grid_filter;
BYWAY_API byway_status byway_grid_filter_init(byway_grid_filter* filter, size_t size);

typedef struct byway_grid_path_options {
    uint32_t struct_size;
    bool partial;      /* If the goal cannot be reached, lead to the nearest cell that can. */
    bool turns_only;   /* Leaves out the cells where the path goes straight on. */
    uint64_t budget;   /* The search stops after this many expansions. 0: no limit. */
    bool step_by_step; /* Turns jump point search off. */
    const byway_grid_filter* filter;
} byway_grid_path_options;
BYWAY_API byway_status byway_grid_path_options_init(byway_grid_path_options* options, size_t size);

/* A cell that a unit can get to. */
typedef struct byway_reached_cell {
    uint32_t struct_size;
    byway_cell cell;
    double cost;
    bool can_stop;
} byway_reached_cell;

/* Where a unit can go in one turn, and how. */
typedef struct byway_movement_range byway_movement_range;

BYWAY_API byway_status byway_movement_range_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                                   byway_movement_range** range);
BYWAY_API void byway_movement_range_destroy(byway_movement_range* range);
/* Why it has no cells, if it has none. */
BYWAY_API byway_status byway_movement_range_get_reason(const byway_movement_range* range, byway_path_reason* reason);
/* Cheapest first, from the start itself. */
BYWAY_API byway_status byway_movement_range_get_cells(const byway_movement_range* range, byway_reached_cell* cells,
                                                      size_t capacity, size_t* count);
BYWAY_API byway_maybe byway_movement_range_find(const byway_movement_range* range, byway_cell cell,
                                                byway_reached_cell* found);
BYWAY_API byway_status byway_movement_range_path_to(const byway_movement_range* range, byway_cell cell,
                                                    BYWAY_FILL byway_path* path);
BYWAY_API byway_status byway_movement_range_draw(const byway_movement_range* range, byway_drawing* drawing);

/* The cheapest way from every cell to the nearest of some goals, for any number of units to read. */
typedef struct byway_flow_field byway_flow_field;

BYWAY_API byway_status byway_flow_field_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                               byway_flow_field** field);
BYWAY_API void byway_flow_field_destroy(byway_flow_field* field);
/* Why it has no way from any cell, if it has none. */
BYWAY_API byway_status byway_flow_field_get_reason(const byway_flow_field* field, byway_path_reason* reason);
BYWAY_API byway_maybe byway_flow_field_get_cost(const byway_flow_field* field, byway_cell cell, double* cost);
/* The cell to step to. None where there is no way, and on a goal. */
BYWAY_API byway_maybe byway_flow_field_get_next(const byway_flow_field* field, byway_cell cell, byway_cell* next);
/* Of unit length, from a point in the world towards the middle of the next cell. */
BYWAY_API byway_maybe byway_flow_field_get_direction(const byway_flow_field* field, byway_vec3 point,
                                                     byway_vec3* direction);
/* The same for many points. It is zero where there is no way. */
BYWAY_API byway_status byway_flow_field_get_directions(const byway_flow_field* field, const byway_vec3* points,
                                                       size_t point_count, BYWAY_EACH byway_vec3* directions);
BYWAY_API byway_status byway_flow_field_path_from(const byway_flow_field* field, byway_cell cell,
                                                  BYWAY_FILL byway_path* path);
BYWAY_API byway_status byway_flow_field_is_stale(const byway_flow_field* field, const byway_grid* grid, bool* is_stale);
BYWAY_API byway_status byway_flow_field_draw(const byway_flow_field* field, byway_drawing* drawing);

/* Scratch memory for searches of grids. Use one for each thread. */
typedef struct byway_grid_query byway_grid_query;

BYWAY_API byway_status byway_grid_query_create(BYWAY_DEFAULT(NULL) const byway_allocator* allocator,
                                               byway_grid_query** query);
BYWAY_API void byway_grid_query_destroy(byway_grid_query* query);
/* The cheapest path, with a corner in the middle of each cell. */
BYWAY_API byway_status byway_grid_query_find_path(byway_grid_query* query, const byway_grid* grid, byway_cell start,
                                                  byway_cell goal,
                                                  BYWAY_DEFAULT(NULL) const byway_grid_path_options* options,
                                                  BYWAY_FILL byway_path* path);
/* Gives the last search up to `budget` more expansions, where 0 is no limit. */
BYWAY_API byway_status byway_grid_query_resume(byway_grid_query* query, const byway_grid* grid, uint64_t budget,
                                               BYWAY_FILL byway_path* path);
/* The cost to each goal, in one search, or infinity where there is no way. The reason says why all are infinite. */
BYWAY_API byway_status byway_grid_query_find_costs(byway_grid_query* query, const byway_grid* grid, byway_cell start,
                                                   const byway_cell* goals, size_t goal_count,
                                                   BYWAY_DEFAULT(NULL) const byway_grid_filter* filter,
                                                   BYWAY_EACH double* costs, byway_path_reason* reason);
/* Every cell that costs at most `max_cost` to get to. */
BYWAY_API byway_status byway_grid_query_find_range(byway_grid_query* query, const byway_grid* grid, byway_cell start,
                                                   double max_cost, BYWAY_DEFAULT(NULL) const byway_grid_filter* filter,
                                                   BYWAY_FILL byway_movement_range* range);
BYWAY_API byway_status byway_grid_query_find_flow(byway_grid_query* query, const byway_grid* grid,
                                                  const byway_cell* goals, size_t goal_count,
                                                  BYWAY_DEFAULT(NULL) const byway_grid_filter* filter,
                                                  BYWAY_FILL byway_flow_field* field);

BYWAY_END

#endif
