/* Bakes a large level in shards, and merges them, from C. Link `byway::import_c`. A lite build has none of this. */
#ifndef BYWAY_WORLD_H
#define BYWAY_WORLD_H

#include "byway/import.h"

BYWAY_BEGIN

/* What a bake had to do. Tiles are baked and kept in groups of 4 by 4. */
typedef struct byway_world_work {
    uint32_t struct_size;
    uint64_t groups;
    uint64_t groups_baked; /* The others were in the cache. */
    uint64_t models_read;
} byway_world_work;

/* A level whose models stay on the disk until a tile needs them. */
typedef struct byway_world byway_world;

/* `cache` is the folder for finished tiles, or empty for none. Rules that say `ignored` also leave out the layers of
 * models. Of the options only the progress is used, as the models are surveyed. */
BYWAY_API byway_status byway_world_open(const char* path, const char* cache,
                                        BYWAY_DEFAULT(NULL) const byway_import_options* reading,
                                        BYWAY_DEFAULT(NULL) const byway_bake_options* options, byway_world** world);
BYWAY_API void byway_world_destroy(byway_world* world);
BYWAY_API byway_status byway_world_get_kind(const byway_world* world, byway_map_kind* kind);
/* The level's own. Their further sizes are left out. */
BYWAY_API byway_status byway_world_get_settings(const byway_world* world, byway_bake_settings* settings);
BYWAY_API byway_status byway_world_get_sizes(const byway_world* world, byway_body_size* sizes, size_t capacity,
                                             size_t* count);
BYWAY_API byway_status byway_world_keep_reachable_from(byway_world* world, byway_vec3 point);
/* How many groups of tiles all shards have together. With no settings, these three take the level's. */
BYWAY_API byway_status byway_world_count_groups(const byway_world* world,
                                                BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                                uint64_t* groups);
/* Writes the file of one shard, whole or not at all. They are numbered from 1 to `total`. */
BYWAY_API byway_status byway_world_bake_shard(const byway_world* world, uint32_t number, uint32_t total,
                                              const char* path, BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                              BYWAY_DEFAULT(NULL) const byway_bake_options* options,
                                              byway_world_work* work);
/* The level's mesh, by way of the cache. */
BYWAY_API byway_status byway_world_bake(byway_world* world, BYWAY_DEFAULT(NULL) const byway_bake_settings* settings,
                                        BYWAY_DEFAULT(NULL) const byway_bake_options* options, byway_nav_mesh** mesh);
/* They live until it is baked again or destroyed. */
BYWAY_API byway_status byway_world_get_warnings(const byway_world* world, const char** warnings, size_t capacity,
                                                size_t* count);

/* All the shards of one bake. Their files must stay while it lives. */
typedef struct byway_shard_set byway_shard_set;

/* A shard that is missing, doubled, damaged, or of other settings or another level is an error that names it. */
BYWAY_API byway_status byway_shard_set_open(const char* const* paths, size_t path_count, byway_shard_set** shards);
BYWAY_API void byway_shard_set_destroy(byway_shard_set* shards);
/* The mesh that a bake of the whole level gives. */
BYWAY_API byway_status byway_shard_set_merge(byway_shard_set* shards,
                                             BYWAY_DEFAULT(NULL) const byway_bake_options* options,
                                             byway_nav_mesh** mesh);
/* Writes a folder with base.byway and a file for each tile, and never holds the whole world. */
BYWAY_API byway_status byway_shard_set_write_tiles(const byway_shard_set* shards, const char* path,
                                                   BYWAY_DEFAULT(NULL) const byway_bake_options* options,
                                                   uint64_t* tiles);
/* Those of the last merge. */
BYWAY_API byway_status byway_shard_set_get_warnings(const byway_shard_set* shards, const char** warnings,
                                                    size_t capacity, size_t* count);

BYWAY_END

#endif
