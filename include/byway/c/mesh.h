/* The navmesh, and changes to it. */
#ifndef BYWAY_C_MESH_H
#define BYWAY_C_MESH_H

#include "byway/c/core.h"
#include "byway/c/draw.h"
#include "byway/c/path.h"

BYWAY_BEGIN

/* The box that a bake is kept to. Its sides count as ledges. */
typedef struct byway_bake_volume {
    byway_vec3 center;
    byway_vec3 half_extents;
} byway_bake_volume;

typedef struct byway_optional_bake_volume {
    bool is_set;
    byway_bake_volume value;
} byway_optional_bake_volume;

/* A size of body. Sizes that differ only in radius share most of a bake. */
typedef struct byway_body_size {
    uint32_t struct_size;
    double radius;
    double height;
    double climb;
    double slope;
} byway_body_size;
BYWAY_API byway_status byway_body_size_init(byway_body_size* body, size_t size);

/* The body that a mesh is made for, and how finely it is made, in world units. A 0 is chosen from the others. */
typedef struct byway_bake_settings {
    uint32_t struct_size;
    double radius;                    /* Paths keep this far from walls and ledges. 0.4. */
    double height;                    /* The least headroom. 1.8. */
    double climb;                     /* The tallest step. 0.4. */
    double slope;                     /* The steepest floor, in degrees up to 85. 45. */
    double cell;                      /* Edges are found to 1/16 of this. */
    double tile;                      /* The unit of parallel work, of edits and of streaming. */
    double max_radius;                /* The largest radius that can be added without the scene. */
    byway_optional_double min_island; /* Islands with less area are dropped. */
    double edge_error;                /* How far a straightened outline may stray. */
    double height_error;              /* How far a path may be from the ground. */
    bool two_sided;                   /* Whether faces that look down are floor too. */
    byway_optional_bake_volume volume;
    /* Sizes 1 and up. Settings that come out leave them out. */
    const byway_body_size* more_sizes;
    size_t more_size_count;
    bool landmarks; /* They make long searches faster. True. */
    bool y_down;    /* A flat mesh is shown with y running down. It changes no answer. */
} byway_bake_settings;
BYWAY_API byway_status byway_bake_settings_init(byway_bake_settings* settings, size_t size);

/* Figures about one size of a mesh. */
typedef struct byway_mesh_info {
    uint32_t struct_size;
    uint64_t triangles; /* That went into the bake. */
    byway_bounds bounds;
    uint64_t tiles;
    uint64_t polygons;
    uint64_t wall_edges;
    uint64_t islands;
    double walkable_area; /* In plan view, over all storeys. */
    uint64_t bytes;
    uint64_t obstacles;
    uint64_t links;
} byway_mesh_info;

/* A kind of ground. Areas are numbered from 0, which is plain ground, to 63. Crossing a unit of one costs `cost`. */
typedef struct byway_area_info {
    uint32_t struct_size;
    const char* name;
    double cost;
} byway_area_info;
BYWAY_API byway_status byway_area_info_init(byway_area_info* area, size_t size);

/* Tile (0, 0) has its lowest corner at the world's zero. */
typedef struct byway_tile_id {
    int32_t column;
    int32_t row;
} byway_tile_id;

typedef struct byway_obstacle_id {
    uint64_t value;
} byway_obstacle_id;

typedef int32_t byway_obstacle_shape;
enum { BYWAY_OBSTACLE_SHAPE_BOX = 0, BYWAY_OBSTACLE_SHAPE_CYLINDER = 1, BYWAY_OBSTACLE_SHAPE_POLYGON = 2 };

/* An upright shape that is cut out of the ground, grown by each size's radius. */
typedef struct byway_obstacle_def {
    uint32_t struct_size;
    byway_obstacle_shape shape;
    byway_vec3 position; /* Its centre, in height too. */
    byway_vec3 size;     /* For a box, the whole length of each side. */
    double radius;       /* For a cylinder. */
    double height;       /* For a cylinder or a polygon. */
    /* For a polygon, its corners from `position`. */
    const byway_vec3* points;
    size_t point_count;
    double yaw;               /* In degrees, turning +x towards the plan's other axis: +z if y is up. */
    byway_optional_int paint; /* If set, it carves nothing, and gives this area to the ground. */
    uint64_t user_data;
} byway_obstacle_def;
BYWAY_API byway_status byway_obstacle_def_init(byway_obstacle_def* def, size_t size);

/* A way between two places that is not walked: a jump, a ladder, a lift or a teleporter. */
typedef struct byway_link_def {
    uint32_t struct_size;
    byway_vec3 from;
    byway_vec3 to;
    bool two_way;               /* True. */
    byway_optional_double cost; /* By default its length, times the cost of its area. */
    int32_t area;
    bool enabled;                     /* True. */
    double width;                     /* A wide link can be crossed anywhere along its ends. */
    byway_optional_vec3 across;       /* The direction of those ends. By default square to the link. */
    byway_optional_double snap_range; /* How far an end may be moved to put it on the mesh. */
    byway_optional_double max_radius; /* The largest radius that can use it. */
    uint64_t user_data;
} byway_link_def;
BYWAY_API byway_status byway_link_def_init(byway_link_def* def, size_t size);

/* Where a link's ends are on the mesh. It can be used if both are there. */
typedef struct byway_link_ends {
    byway_optional_vec3 from;
    byway_optional_vec3 to;
} byway_link_ends;

/* The ground that bodies of one or more sizes can walk on. A copy is cheap, and nothing that is done to one shows in
 * another. Any number of threads may read one, while none changes it. */
typedef struct byway_nav_mesh byway_nav_mesh;

/* It is empty. */
BYWAY_API byway_status byway_nav_mesh_create(byway_nav_mesh** mesh);
BYWAY_API byway_status byway_nav_mesh_copy(const byway_nav_mesh* mesh, byway_nav_mesh** copy);
BYWAY_API void byway_nav_mesh_destroy(byway_nav_mesh* mesh);
/* Any damage is an error. The bytes are not kept. */
BYWAY_API byway_status byway_nav_mesh_load(const uint8_t* bytes, size_t byte_count,
                                           BYWAY_DEFAULT(NULL) const byway_allocator* allocator, byway_nav_mesh** mesh);
/* Like every `save`, it writes nothing unless all of it fits. */
BYWAY_API byway_status byway_nav_mesh_save(const byway_nav_mesh* mesh, uint8_t* bytes, size_t capacity, size_t* count);
/* The same ground for another radius, up to the bake's `max_radius`. */
BYWAY_API byway_status byway_nav_mesh_with_radius(const byway_nav_mesh* mesh, double radius,
                                                  BYWAY_DEFAULT(NULL) const byway_jobs* jobs, byway_nav_mesh** result);
/* A mesh of only these tiles, for streaming. */
BYWAY_API byway_status byway_nav_mesh_part(const byway_nav_mesh* mesh, const byway_tile_id* tiles, size_t tile_count,
                                           byway_nav_mesh** part);

/* Each edit takes effect on return, or changes nothing. */
BYWAY_API byway_status byway_nav_mesh_add_obstacle(byway_nav_mesh* mesh, const byway_obstacle_def* def,
                                                   byway_obstacle_id* id);
BYWAY_API byway_status byway_nav_mesh_set_obstacle(byway_nav_mesh* mesh, byway_obstacle_id id,
                                                   const byway_obstacle_def* def);
BYWAY_API byway_status byway_nav_mesh_remove_obstacle(byway_nav_mesh* mesh, byway_obstacle_id id);
BYWAY_API byway_status byway_nav_mesh_add_link(byway_nav_mesh* mesh, const byway_link_def* def, byway_link_id* id);
BYWAY_API byway_status byway_nav_mesh_set_link(byway_nav_mesh* mesh, byway_link_id id, const byway_link_def* def);
BYWAY_API byway_status byway_nav_mesh_remove_link(byway_nav_mesh* mesh, byway_link_id id);

/* Its points live until the mesh is changed. */
BYWAY_API byway_status byway_nav_mesh_get_obstacle(const byway_nav_mesh* mesh, byway_obstacle_id id,
                                                   byway_obstacle_def* def);
BYWAY_API byway_status byway_nav_mesh_get_link(const byway_nav_mesh* mesh, byway_link_id id, byway_link_def* def);
BYWAY_API byway_status byway_nav_mesh_get_link_ends(const byway_nav_mesh* mesh, byway_link_id id,
                                                    BYWAY_DEFAULT(0) int32_t size, byway_link_ends* ends);
BYWAY_API byway_status byway_nav_mesh_get_obstacles(const byway_nav_mesh* mesh, byway_obstacle_id* ids, size_t capacity,
                                                    size_t* count);
BYWAY_API byway_status byway_nav_mesh_get_links(const byway_nav_mesh* mesh, byway_link_id* ids, size_t capacity,
                                                size_t* count);
/* Those that are loaded. */
BYWAY_API byway_status byway_nav_mesh_get_tiles(const byway_nav_mesh* mesh, byway_tile_id* tiles, size_t capacity,
                                                size_t* count);
BYWAY_API byway_status byway_nav_mesh_get_tile_at(const byway_nav_mesh* mesh, byway_vec3 point, byway_tile_id* tile);
BYWAY_API byway_status byway_nav_mesh_get_sizes(const byway_nav_mesh* mesh, byway_body_size* sizes, size_t capacity,
                                                size_t* count);
/* The smallest size that holds a body. */
BYWAY_API byway_maybe byway_nav_mesh_get_size_for(const byway_nav_mesh* mesh, double radius,
                                                  BYWAY_DEFAULT(0) double height, int32_t* size);
/* Those that have a name, from area 0. The names live until the mesh is changed. */
BYWAY_API byway_status byway_nav_mesh_get_areas(const byway_nav_mesh* mesh, byway_area_info* areas, size_t capacity,
                                                size_t* count);
BYWAY_API byway_maybe byway_nav_mesh_find_area(const byway_nav_mesh* mesh, const char* name, int32_t* area);
/* Counts the edits since the bake. */
BYWAY_API byway_status byway_nav_mesh_get_revision(const byway_nav_mesh* mesh, uint64_t* revision);
/* Whether a path should be found again, because what it crosses has changed. */
BYWAY_API byway_status byway_nav_mesh_is_stale(const byway_nav_mesh* mesh, const byway_path* path, bool* is_stale);
BYWAY_API byway_status byway_nav_mesh_get_missing_landmarks(const byway_nav_mesh* mesh, int32_t* missing);
BYWAY_API byway_status byway_nav_mesh_is_empty(const byway_nav_mesh* mesh, bool* is_empty);
BYWAY_API byway_status byway_nav_mesh_get_space(const byway_nav_mesh* mesh, byway_space* space);
/* With the automatic ones filled in. */
BYWAY_API byway_status byway_nav_mesh_get_settings(const byway_nav_mesh* mesh, byway_bake_settings* settings);
BYWAY_API byway_status byway_nav_mesh_get_info(const byway_nav_mesh* mesh, BYWAY_DEFAULT(0) int32_t size,
                                               byway_mesh_info* info);
BYWAY_API byway_status byway_nav_mesh_get_hash(const byway_nav_mesh* mesh, byway_hash* hash);
BYWAY_API byway_status byway_nav_mesh_draw(const byway_nav_mesh* mesh, byway_drawing* drawing,
                                           BYWAY_DEFAULT(0) int32_t size);

/* A batch of changes to one mesh, which take effect together in `apply`. A change that cannot be made gives an id or a
 * number of 0, and `apply` then fails with the first such reason and changes nothing. */
typedef struct byway_mesh_edit byway_mesh_edit;

BYWAY_API byway_status byway_mesh_edit_create(byway_nav_mesh* mesh, byway_mesh_edit** edit);
BYWAY_API void byway_mesh_edit_destroy(byway_mesh_edit* edit);
BYWAY_API byway_status byway_mesh_edit_add_obstacle(byway_mesh_edit* edit, const byway_obstacle_def* def,
                                                    byway_obstacle_id* id);
BYWAY_API byway_status byway_mesh_edit_set_obstacle(byway_mesh_edit* edit, byway_obstacle_id id,
                                                    const byway_obstacle_def* def);
BYWAY_API byway_status byway_mesh_edit_remove_obstacle(byway_mesh_edit* edit, byway_obstacle_id id);
BYWAY_API byway_status byway_mesh_edit_add_link(byway_mesh_edit* edit, const byway_link_def* def, byway_link_id* id);
BYWAY_API byway_status byway_mesh_edit_set_link(byway_mesh_edit* edit, byway_link_id id, const byway_link_def* def);
BYWAY_API byway_status byway_mesh_edit_remove_link(byway_mesh_edit* edit, byway_link_id id);
/* Names the next free area, or changes the cost of one that has this name. */
BYWAY_API byway_status byway_mesh_edit_define_area(byway_mesh_edit* edit, const char* name,
                                                   BYWAY_DEFAULT(1) double cost, int32_t* area);
/* A size like the first but for its radius. */
BYWAY_API byway_status byway_mesh_edit_add_size(byway_mesh_edit* edit, double radius, int32_t* size);
/* Takes the tiles of a mesh that was baked with the same settings, in place of any that are there. */
BYWAY_API byway_status byway_mesh_edit_load_tiles(byway_mesh_edit* edit, const byway_nav_mesh* source);
BYWAY_API byway_status byway_mesh_edit_unload_tile(byway_mesh_edit* edit, byway_tile_id tile);
/* Takes all the tiles and the settings of a new bake, and drops the other tiles. Obstacles and links stay. */
BYWAY_API byway_status byway_mesh_edit_replace_ground(byway_mesh_edit* edit, const byway_nav_mesh* source);
/* Measures up to `most` landmarks again, after new ground or new links. */
BYWAY_API byway_status byway_mesh_edit_refresh_landmarks(byway_mesh_edit* edit, BYWAY_DEFAULT(1048576) int32_t most);
/* The batch is then empty, and can be used again. */
BYWAY_API byway_status byway_mesh_edit_apply(byway_mesh_edit* edit, BYWAY_DEFAULT(NULL) const byway_jobs* jobs);

BYWAY_END

#endif
