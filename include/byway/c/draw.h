/* Debug drawing: Byway says what is where, and the host renders it. */
#ifndef BYWAY_C_DRAW_H
#define BYWAY_C_DRAW_H

#include "byway/c/core.h"

BYWAY_BEGIN

/* What a primitive stands for. */
typedef int32_t byway_draw_kind;
enum {
    BYWAY_DRAW_KIND_LEVEL = 0,        /* Triangles of solid source geometry. */
    BYWAY_DRAW_KIND_LEVEL_WALL = 1,   /* Triangles of source geometry that blocks but is never floor. */
    BYWAY_DRAW_KIND_GROUND = 2,       /* Triangles of the walkable sheet. They follow the ground's height. */
    BYWAY_DRAW_KIND_OUTLINE = 3,      /* Lines round the walkable sheet. */
    BYWAY_DRAW_KIND_POLYGON_EDGE = 4, /* Lines between the mesh's polygons. */
    BYWAY_DRAW_KIND_ROUTE = 5,        /* The lines of a path. */
    BYWAY_DRAW_KIND_ROUTE_START = 6,  /* The point where a path starts. */
    BYWAY_DRAW_KIND_ROUTE_END = 7,    /* The point where a path ends. */
    /* The lines of a link's arc, with an arrowhead at each end where it lands. */
    BYWAY_DRAW_KIND_LINK = 8,
    BYWAY_DRAW_KIND_LINK_OFF = 9,         /* The same for a link that is switched off. */
    BYWAY_DRAW_KIND_LINK_LOOSE = 10,      /* The same for a link with an end that is on no ground. */
    BYWAY_DRAW_KIND_OBSTACLE = 11,        /* The lines round an obstacle, before it is grown by the radius. */
    BYWAY_DRAW_KIND_PAINTED = 12,         /* The same for one that paints an area. */
    BYWAY_DRAW_KIND_ROUTE_LINK = 13,      /* The lines of a path that cross a link. */
    BYWAY_DRAW_KIND_AGENT = 14,           /* The ring round an agent's feet, and a line the way that it faces. */
    BYWAY_DRAW_KIND_STEERING_TARGET = 15, /* The point that an agent is making for. */
    BYWAY_DRAW_KIND_DESTINATION = 16,     /* The ring round a goal, as wide as how near counts as there. */
    BYWAY_DRAW_KIND_WAYPOINT = 17,        /* A point of a graph. */
    BYWAY_DRAW_KIND_WAYPOINT_OFF = 18,    /* One that is disabled. */
    BYWAY_DRAW_KIND_CONNECTION = 19,      /* The line of a two-way connection. */
    BYWAY_DRAW_KIND_ONE_WAY = 20,         /* The line of a one-way connection, and its arrowhead. */
    BYWAY_DRAW_KIND_IN_RANGE = 21,        /* Triangles of the cells that a unit can move to. */
    BYWAY_DRAW_KIND_FLOW = 22,            /* The line from a cell towards the next in a flow field. */
    BYWAY_DRAW_KIND_PLATFORM = 23,        /* Triangles of a one-way platform, and the line of its top. */
    BYWAY_DRAW_KIND_LADDER = 24,          /* Triangles of a ladder. */
    BYWAY_DRAW_KIND_HAZARD = 25,          /* Triangles of what a body must not touch. */
    BYWAY_DRAW_KIND_SPAN = 26,            /* The line along which a body's feet can stand or climb. */
    BYWAY_DRAW_KIND_JUMP_ARC = 27,        /* The lines of a jump, from the middle of its take-off. */
    BYWAY_DRAW_KIND_FALL_ARC = 28,        /* The same for a fall, a drop or a climb. */
    BYWAY_DRAW_KIND_TAKE_OFF = 29         /* The line of the places that a link may start from. */
};

typedef int32_t byway_primitive;
enum { BYWAY_PRIMITIVE_POINTS = 0, BYWAY_PRIMITIVE_LINES = 1, BYWAY_PRIMITIVE_TRIANGLES = 2 };

/* Vertices in a row that stand for the same thing. Triangles are anticlockwise, seen from their front. */
typedef struct byway_draw_run {
    uint32_t struct_size;
    byway_primitive primitive;
    byway_draw_kind kind;
    int32_t area;
    /* For shapes, obstacles, links and agents, their user data. For the ground, its island. For a waypoint, its id. */
    byway_key owner;
    /* Of a grid's cell or a graph's point. */
    double weight;
    size_t first_vertex;
    size_t vertex_count;
} byway_draw_run;

/* Collects what the `draw` calls make, ready for a vertex buffer. Each call adds to it. */
typedef struct byway_drawing byway_drawing;

BYWAY_API byway_status byway_drawing_create(byway_drawing** drawing);
BYWAY_API void byway_drawing_destroy(byway_drawing* drawing);
/* Drops the vertices, and keeps the memory and the settings. */
BYWAY_API byway_status byway_drawing_clear(byway_drawing* drawing);
/* A kind that is not shown costs nothing. At first all are. */
BYWAY_API byway_status byway_drawing_show(byway_drawing* drawing, byway_draw_kind kind,
                                          BYWAY_DEFAULT(true) bool is_shown);
/* Later vertices are measured from here, so that floats are enough far from the world's zero. */
BYWAY_API byway_status byway_drawing_set_origin(byway_drawing* drawing, byway_vec3 origin);
/* Three floats for each vertex. */
BYWAY_API byway_status byway_drawing_get_vertices(const byway_drawing* drawing, float* coordinates, size_t capacity,
                                                  size_t* count);
BYWAY_API byway_status byway_drawing_get_runs(const byway_drawing* drawing, byway_draw_run* runs, size_t capacity,
                                              size_t* count);
/* A colour that suits a kind, as 0xRRGGBBAA. */
BYWAY_API byway_status byway_color_of(byway_draw_kind kind, uint32_t* color);

BYWAY_END

#endif
