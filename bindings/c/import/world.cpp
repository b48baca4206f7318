// Worlds and their shards. They need the disk, so the WebAssembly build leaves this file out.
#include "byway/world.h"

#include "byway/world.hpp"
#include "reading.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are those of the C API.
BYWAY_HANDLE(byway_world, byway::c::Handle<byway::World>);
BYWAY_HANDLE(byway_shard_set, byway::c::Handle<byway::ShardSet>);
// NOLINTEND(readability-identifier-naming)

namespace byway::c {
BYWAY_TWINS(byway_world_work, WorldWork, SAME(groups), SAME(groups_baked), SAME(models_read));
}

using namespace byway;
using namespace byway::c;

void byway_world_destroy(byway_world* world) { delete world; }

void byway_shard_set_destroy(byway_shard_set* shards) { delete shards; }

byway_status byway_world_open(const char* path, const char* cache, const byway_import_options* reading,
                              const byway_bake_options* options, byway_world** world) {
    const auto open = [](std::string_view file, std::string_view folder, const ImportOptions& import,
                         const BakeOptions& how) {
        return World::open(path_of(file), {import, path_of(folder), how.progress, how.user});
    };
    return BYWAY_CALL(out(world), open, path, cache, maybe(reading), maybe(options));
}

byway_status byway_world_get_kind(const byway_world* world, byway_map_kind* kind) {
    return BYWAY_CALL(out(kind), &World::kind, world);
}

byway_status byway_world_get_settings(const byway_world* world, byway_bake_settings* settings) {
    return BYWAY_CALL(out(settings), &World::settings, world);
}

byway_status byway_world_get_sizes(const byway_world* world, byway_body_size* sizes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(sizes, capacity, count), [](const World& it) { return it.settings().more_sizes; }, world);
}

byway_status byway_world_keep_reachable_from(byway_world* world, byway_vec3 point) {
    return BYWAY_CALL(nothing, &World::keep_reachable_from, world, point);
}

byway_status byway_world_count_groups(const byway_world* world, const byway_bake_settings* settings, uint64_t* groups) {
    const auto count = [&](const World& it, const BakeSettings& given) {
        return it.group_count(settings != nullptr ? given : it.settings());
    };
    return BYWAY_CALL(out(groups), count, world, maybe(settings));
}

byway_status byway_world_bake_shard(const byway_world* world, uint32_t number, uint32_t total, const char* path,
                                    const byway_bake_settings* settings, const byway_bake_options* options,
                                    byway_world_work* work) {
    const auto bake = [&](const World& it, std::string_view file, const BakeSettings& given, const BakeOptions& how) {
        return it.bake_shard({number, total}, path_of(file), settings != nullptr ? given : it.settings(), how);
    };
    return BYWAY_CALL(out(work), bake, world, path, maybe(settings), maybe(options));
}

byway_status byway_world_bake(byway_world* world, const byway_bake_settings* settings,
                              const byway_bake_options* options, byway_nav_mesh** mesh) {
    const auto bake = [&](World& it, const BakeSettings& given, const BakeOptions& how) {
        return it.bake(settings != nullptr ? given : it.settings(), how);
    };
    return BYWAY_CALL(out(mesh), bake, world, maybe(settings), maybe(options));
}

byway_status byway_world_get_warnings(const byway_world* world, const char** warnings, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(warnings, capacity, count), listed(&World::warning_count, &World::warning), world);
}

byway_status byway_shard_set_open(const char* const* paths, size_t path_count, byway_shard_set** shards) {
    const auto open = [](std::span<const std::string_view> names) {
        return ShardSet::open(tabulate(names.size(), [&](std::size_t i) { return path_of(names[i]); }));
    };
    return BYWAY_CALL(out(shards), open, items(paths, path_count));
}

byway_status byway_shard_set_merge(byway_shard_set* shards, const byway_bake_options* options, byway_nav_mesh** mesh) {
    return BYWAY_CALL(out(mesh), &ShardSet::merge, shards, maybe(options));
}

byway_status byway_shard_set_write_tiles(const byway_shard_set* shards, const char* path,
                                         const byway_bake_options* options, uint64_t* tiles) {
    const auto write = [](const ShardSet& it, std::string_view folder, const BakeOptions& how) {
        return it.write_tiles(path_of(folder), how);
    };
    return BYWAY_CALL(out(tiles), write, shards, path, maybe(options));
}

byway_status byway_shard_set_get_warnings(const byway_shard_set* shards, const char** warnings, size_t capacity,
                                          size_t* count) {
    return BYWAY_CALL(list(warnings, capacity, count), listed(&ShardSet::warning_count, &ShardSet::warning), shards);
}
