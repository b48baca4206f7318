/* Reads models, 2D maps and scene files, and runs scenes, from C. Link `byway::import_c`, beside `byway::c`. */
#ifndef BYWAY_IMPORT_H
#define BYWAY_IMPORT_H

#include "byway/byway.h"

BYWAY_BEGIN

/* What a part of a tile map does. */
typedef int32_t byway_tile_role;
enum {
    BYWAY_TILE_ROLE_SOLID = 0,
    BYWAY_TILE_ROLE_FLOOR = 1, /* If any rule says this, the rest of the map has no ground. */
    BYWAY_TILE_ROLE_COSTLY = 2,
    BYWAY_TILE_ROLE_IGNORED = 3,
    BYWAY_TILE_ROLE_PLATFORM = 4,
    BYWAY_TILE_ROLE_LADDER = 5,
    BYWAY_TILE_ROLE_HAZARD = 6
};

/* What a part of a Tiled or LDtk map does. */
typedef struct byway_tile_rule {
    uint32_t struct_size;
    const char* what; /* The name of a layer, a type, a value or a property. */
    byway_tile_role role;
    double cost; /* If it is costly. 1. */
} byway_tile_rule;
BYWAY_API byway_status byway_tile_rule_init(byway_tile_rule* rule, size_t size);

/* Triangles that move as one, of a model that another library has read. */
typedef struct byway_model_part {
    uint32_t struct_size;
    /* Three floats for each vertex. */
    const float* positions;
    size_t position_count;
    const uint32_t* indices;
    size_t index_count;
    /* None, or the 16 numbers of an affine matrix, column by column. */
    const double* matrix;
    size_t matrix_count;
    /* The names by which it can be ignored. */
    const char* const* layers;
    size_t layer_count;
} byway_model_part;
BYWAY_API byway_status byway_model_part_init(byway_model_part* part, size_t size);

/* Files that are held in memory, for levels that come from an archive or a browser. */
typedef struct byway_file_set byway_file_set;

/* What is set here wins over a scene file's `bake` block. */
typedef struct byway_import_options {
    uint32_t struct_size;
    byway_optional_double scale; /* Multiplies the geometry. */
    bool z_up;                   /* The file's z points up. */
    /* For Tiled and LDtk maps. Later rules win. Unless one says what is solid or floor, that is guessed. */
    const byway_tile_rule* tile_rules;
    size_t tile_rule_count;
    /* The LDtk levels to read. By default all. */
    const char* const* levels;
    size_t level_count;
    bool side_view;              /* Reads a tile map as a side-scroller's level. */
    const byway_file_set* files; /* If given, everything is read from here, and nothing from the disk. */
} byway_import_options;
BYWAY_API byway_status byway_import_options_init(byway_import_options* options, size_t size);

BYWAY_API byway_status byway_file_set_create(byway_file_set** files);
/* A level's file and all that it names, from the disk, in a form that every build can read. The first is the level's.
 */
BYWAY_API byway_status byway_file_set_gather(const char* path, BYWAY_DEFAULT(NULL) const byway_import_options* options,
                                             byway_file_set** files);
/* Copies share their bytes. */
BYWAY_API byway_status byway_file_set_copy(const byway_file_set* files, byway_file_set** copy);
BYWAY_API void byway_file_set_destroy(byway_file_set* files);
/* The bytes are copied. They take the place of any file of that name. */
BYWAY_API byway_status byway_file_set_add(byway_file_set* files, const char* name, const uint8_t* bytes,
                                          size_t byte_count);
/* Stands for the model file of that name. */
BYWAY_API byway_status byway_file_set_add_model(byway_file_set* files, const char* name, const byway_model_part* parts,
                                                size_t part_count);
/* They live until the set is changed. */
BYWAY_API byway_status byway_file_set_get_names(const byway_file_set* files, const char** names, size_t capacity,
                                                size_t* count);
BYWAY_API byway_status byway_file_set_get_bytes(const byway_file_set* files, const char* name, uint8_t* bytes,
                                                size_t capacity, size_t* count);

typedef int32_t byway_tile_layer_kind;
enum {
    BYWAY_TILE_LAYER_KIND_TILES = 0,
    BYWAY_TILE_LAYER_KIND_OBJECTS = 1, /* Tiled's objects, or LDtk's entities. */
    BYWAY_TILE_LAYER_KIND_VALUES = 2   /* An IntGrid. */
};

/* A layer of a tile map, or a name within one. */
typedef struct byway_tile_entry {
    uint32_t struct_size;
    const char* what; /* What a rule calls it. */
    const char* layer;
    const char* name; /* Empty for the layer as a whole. */
    byway_tile_layer_kind kind;
    uint64_t value; /* The number of an IntGrid value, or 0. */
    uint64_t count;
    bool is_mixed; /* Its parts have different roles. */
    byway_tile_role role;
    double cost;
    bool guessed;
} byway_tile_entry;

/* What a file holds. The texts that it gives live until it is baked again or destroyed. */
typedef struct byway_level byway_level;

/* Reads a model, a 2D map or a scene file. The path is in UTF-8. An error names the file, the place and the cause. */
BYWAY_API byway_status byway_level_read(const char* path, BYWAY_DEFAULT(NULL) const byway_import_options* options,
                                        byway_level** level);
BYWAY_API void byway_level_destroy(byway_level* level);
/* The kind of map that it is meant as. */
BYWAY_API byway_status byway_level_get_kind(const byway_level* level, byway_map_kind* kind);
/* The finished navmesh, with the file's obstacles and links, by default with its own settings. With a baker, only what
 * has changed since that baker's last level is baked. */
BYWAY_API byway_status byway_level_bake(byway_level* level, BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                        BYWAY_DEFAULT(NULL) const byway_bake_options* options,
                                        BYWAY_DEFAULT(NULL) byway_baker* baker, byway_nav_mesh** mesh);
BYWAY_API byway_status byway_level_make_grid(const byway_level* level, byway_grid** grid);
BYWAY_API byway_status byway_level_make_graph(const byway_level* level, byway_graph** graph);
/* Its shapes and links, with no body yet. The rate is by default the file's. */
BYWAY_API byway_status byway_level_make_jump_map(const byway_level* level, BYWAY_DEFAULT(0) byway_optional_double rate,
                                                 byway_jump_map** map);
/* Whether a 2D level is drawn with y running down. */
BYWAY_API byway_status byway_level_is_y_down(const byway_level* level, bool* is_y_down);
/* For each agent, the place of its entry in the file's list. An entry with a `block` stands for many. */
BYWAY_API byway_status byway_level_get_agent_entries(const byway_level* level, uint32_t* entries, size_t capacity,
                                                     size_t* count);
/* That of a side scene. */
BYWAY_API byway_maybe byway_level_get_body(const byway_level* level, byway_jump_body* body);
/* The width of a side view's tiles, or 0. */
BYWAY_API byway_status byway_level_get_tile_size(const byway_level* level, double* width);
/* A copy, which can be changed and put back. */
BYWAY_API byway_status byway_level_get_scene(const byway_level* level, byway_scene** scene);
BYWAY_API byway_status byway_level_set_scene(byway_level* level, const byway_scene* scene);
/* The defaults, changed by a scene file's `bake` block. */
BYWAY_API byway_status byway_level_get_settings(const byway_level* level, byway_bake_settings* settings);
/* The file's further sizes, which the settings leave out. */
BYWAY_API byway_status byway_level_get_sizes(const byway_level* level, byway_body_size* sizes, size_t capacity,
                                             size_t* count);
/* By user data. Empty if it has none. */
BYWAY_API byway_status byway_level_get_obstacle_name(const byway_level* level, uint64_t index, const char** name);
BYWAY_API byway_status byway_level_get_link_name(const byway_level* level, uint64_t index, const char** name);
/* The LDtk levels that were read. */
BYWAY_API byway_status byway_level_get_level_names(const byway_level* level, const char** names, size_t capacity,
                                                   size_t* count);
BYWAY_API byway_status byway_level_get_tile_entries(const byway_level* level, byway_tile_entry* entries,
                                                    size_t capacity, size_t* count);
/* What was skipped and why, and what was guessed. */
BYWAY_API byway_status byway_level_get_warnings(const byway_level* level, const char** warnings, size_t capacity,
                                                size_t* count);

typedef int32_t byway_model_format;
enum {
    BYWAY_MODEL_FORMAT_OBJ = 0,
    BYWAY_MODEL_FORMAT_GLTF = 1, /* One text file, with its buffer embedded. */
    BYWAY_MODEL_FORMAT_GLB = 2
};

/* The bytes of a model of one size's ground. It writes nothing unless all of them fit. */
BYWAY_API byway_status byway_export_mesh(const byway_nav_mesh* mesh, byway_model_format format,
                                         BYWAY_DEFAULT(0) int32_t size, uint8_t* bytes, size_t capacity, size_t* count);

/* An agent of a scene file. */
typedef struct byway_scene_agent {
    uint32_t struct_size;
    const char* name; /* It lives until the simulation is changed. */
    bool is_removed;
    byway_vec3 position;
    byway_vec3 velocity;
    byway_travel travel;
    byway_travel_reason reason;
    byway_vec3 facing;
    double radius; /* In a side scene, half of its width. */
    double height;
} byway_scene_agent;

/* A scene in motion: its agents and its script, on a navmesh or seen from the side. */
typedef struct byway_simulation byway_simulation;

/* `mesh` is what the level baked. */
BYWAY_API byway_status byway_simulation_start(const byway_level* level, const byway_nav_mesh* mesh,
                                              byway_simulation** simulation);
/* For a side scene. `map` is the level's, with one body added. */
BYWAY_API byway_status byway_simulation_start_side(const byway_level* level, const byway_jump_map* map,
                                                   byway_simulation** simulation);
/* It goes on exactly as the original would, so it is a point to rewind to. */
BYWAY_API byway_status byway_simulation_copy(const byway_simulation* simulation, byway_simulation** copy);
BYWAY_API void byway_simulation_destroy(byway_simulation* simulation);
/* Goes on from the same moment in an edited level. Agents keep their bodies unless their entry has moved. */
BYWAY_API byway_status byway_simulation_change(byway_simulation* simulation, const byway_level* level,
                                               const byway_nav_mesh* mesh);
BYWAY_API byway_status byway_simulation_change_side(byway_simulation* simulation, const byway_level* level,
                                                    const byway_jump_map* map);
/* Applies the script's entries that are due, and moves time on by `steps` / rate. */
BYWAY_API byway_status byway_simulation_step(byway_simulation* simulation, BYWAY_DEFAULT(1) uint32_t steps,
                                             BYWAY_DEFAULT(NULL) const byway_jobs* jobs);
BYWAY_API byway_status byway_simulation_get_rate(const byway_simulation* simulation, double* rate);
/* How many steps the scene asks for. */
BYWAY_API byway_status byway_simulation_get_planned_steps(const byway_simulation* simulation, uint64_t* steps);
BYWAY_API byway_status byway_simulation_get_steps(const byway_simulation* simulation, uint64_t* steps);
/* In the order of the file's list. */
BYWAY_API byway_status byway_simulation_get_agents(const byway_simulation* simulation, byway_scene_agent* agents,
                                                   size_t capacity, size_t* count);
/* These three give copies, of what there is now. */
BYWAY_API byway_status byway_simulation_get_crowd(const byway_simulation* simulation, byway_crowd** crowd);
BYWAY_API byway_status byway_simulation_get_mesh(const byway_simulation* simulation, byway_nav_mesh** mesh);
BYWAY_API byway_status byway_simulation_get_jump_map(const byway_simulation* simulation, byway_jump_map** map);
/* Counts the changes that the script has made to the map. */
BYWAY_API byway_status byway_simulation_get_map_changes(const byway_simulation* simulation, uint64_t* changes);
BYWAY_API byway_status byway_simulation_get_hash(const byway_simulation* simulation, byway_hash* hash);
/* Routes, steering targets and destinations, each with its agent's place in the list as the owner. */
BYWAY_API byway_status byway_simulation_draw(const byway_simulation* simulation, byway_drawing* drawing);

BYWAY_END

#endif
