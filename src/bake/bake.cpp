// Bakes that remember nothing.
#include "byway/bake.hpp"

#include "bake/batch.hpp"
#include "bake3d/advice.hpp"
#include "core/float_mode.hpp"
#include "scene/tile_limit.hpp"

namespace byway {

using namespace detail;

namespace {

Result<Array<GroundChange>> bake_box(const SceneData& scene, const MeshHeader& header, const Box& tiles,
                                     const BakeOptions& options) {
    Array<Batch> batches = batches_for(header);
    for (Batch& batch : batches) {
        if (scene.space != Space::flat) {
            batch.soup = make_soup(scene, scene.shapes, batch.settings, batch.body);
        }
        if (const Result<> planned = batch.plan(scene, SquareSet(tiles)); !planned) {
            return planned.error();
        }
    }
    return run_batches(batches, header, options);
}

/// A tile with no ground must still replace the one that a mesh had there, and count as loaded.
void add_empty_tiles(GroundChange& change, const Box& tiles) {
    SquareSet baked;
    for (const TileSource& source : change.tiles) {
        baked.add(source.surface->key);
    }
    const auto nothing = share<Sheet>();
    SquareSet(tiles).for_each_in(tiles, [&](TileKey key) {
        if (!baked.contains(key)) {
            change.tiles.push_back({share<Surface>(Surface{key, 0, {}}), nothing});
        }
    });
}

Array<TileKey> tiles_beside(const Box& tiles) {
    Array<TileKey> beside;
    for (std::int32_t x = tiles.min.x; x <= tiles.max.x; ++x) {
        beside.insert(beside.end(), {{x, tiles.min.y - 1}, {x, tiles.max.y + 1}});
    }
    for (std::int32_t y = tiles.min.y; y <= tiles.max.y; ++y) {
        beside.insert(beside.end(), {{tiles.min.x - 1, y}, {tiles.max.x + 1, y}});
    }
    std::ranges::sort(beside);
    return beside;
}

Result<> check_range(const Box& tiles, const Layout& layout) {
    const std::int32_t last = layout.tile_at(farthest_steps);
    const Box world = {{-last, -last}, {last, last}};
    if (points_in(tiles) == 0 || !world.contains(tiles.min) || !world.contains(tiles.max)) {
        return invalid("the tiles from ", tiles.min.x, ",", tiles.min.y, " to ", tiles.max.x, ",", tiles.max.y,
                       " must be in order, and within ", last, " of zero");
    }
    if (points_in(tiles) > most_tiles) {
        return failure(ErrorCode::too_large, "more than ", most_tiles, " tiles were asked for");
    }
    return {};
}

}  // namespace

Result<NavMesh> bake(const Scene& scene, const BakeSettings& settings, const BakeOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    const Result<MeshHeader> header = header_for(scene, settings);
    if (!header) {
        return header.error();
    }
    const Result<Array<GroundChange>> changes = bake_box(SceneData::of(scene), *header, everywhere, options);
    if (!changes) {
        return changes.error();
    }
    Result<NavMesh> mesh = MeshBuilder().build(*header, *changes, {}, options.jobs);
    if (mesh && mesh->empty() && !options.allow_empty) {
        return nothing_walkable(SceneData::of(scene), *header, !changes->front().tiles.empty());
    }
    return mesh;
}

Result<NavMesh> bake_tiles(const Scene& scene, TileId first, TileId last, const BakeSettings& settings,
                           const BakeOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    Result<MeshHeader> header = header_for(scene, settings);
    if (!header) {
        return header.error();
    }
    const Box tiles = {{first.column, first.row}, {last.column, last.row}};
    const Layout layout = header->layout_for(header->sizes[0]);
    if (const Result<> range = check_range(tiles, layout); !range) {
        return range.error();
    }
    // A seed in another tile would be on no ground.
    std::erase_if(header->seeds, [&](Vec3 seed) {
        const Vec3 at = layout.to_steps(seed);
        return !tiles.contains({layout.tile_at(at.x), layout.tile_at(at.y)});
    });
    Result<Array<GroundChange>> changes = bake_box(SceneData::of(scene), *header, tiles, options);
    if (!changes) {
        return changes.error();
    }
    for (GroundChange& change : *changes) {
        add_empty_tiles(change, tiles);
    }
    return MeshBuilder().build(*header, *changes, tiles_beside(tiles), options.jobs);
}

Result<> check_scene(const Scene& scene, const BakeSettings& settings) {
    const FloatModeScope mode;
    const Result<MeshHeader> header = MeshHeader::resolve(scene.space(), settings);
    if (!header) {
        return header.error();
    }
    if (const std::optional<std::string> mistake = find_mistake(SceneData::of(scene), header->settings)) {
        return invalid(*mistake);
    }
    return {};
}

}  // namespace byway
