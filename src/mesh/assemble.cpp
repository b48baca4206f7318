#include "mesh/assemble.hpp"

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "mesh/islands.hpp"
#include "mesh/locate.hpp"

namespace byway::detail {
namespace {

struct NoScratch {};

/// Puts new sources into a mesh that nothing else refers to yet, and joins them and their neighbours again.
void replace_tiles(MeshData& mesh, std::span<const TileSource> changed, const Jobs& jobs) {
    Array<const TileSource*> sources;
    IndexMap index_of;
    const auto add = [&](const TileSource& source) {
        if (index_of.find_or_add(sort_key(source.surface->key), count_of(sources)) == sources.size()) {
            sources.push_back(&source);
        }
    };
    std::ranges::for_each(changed, add);
    for (const TileSource& source : changed) {
        const TileKey key = source.surface->key;
        const Tile* old = mesh.tiles.find(key);
        mesh.polygon_count += source.sheet->polygons.size() - (old != nullptr ? old->polygons.size() : 0);
        for (const int side : {east, north, west, south}) {
            if (const Tile* neighbour = mesh.tiles.find(key + towards(side))) {
                add(neighbour->source);
            }
        }
    }

    Array<std::shared_ptr<const Tile>> tiles(sources.size());
    parallel_for<NoScratch>(jobs, sources.size(), [&](std::size_t index, NoScratch& /*scratch*/) {
        std::array<const TileSource*, 4> neighbours = {};
        for (const int side : {east, north, west, south}) {
            const TileKey key = sources[index]->surface->key + towards(side);
            if (const std::uint32_t found = index_of.find(sort_key(key)); found != none) {
                neighbours[side] = sources[found];
            } else if (const Tile* unchanged = mesh.tiles.find(key)) {
                neighbours[side] = &unchanged->source;
            }
        }
        tiles[index] = share<Tile>(make_tile(*sources[index], neighbours, mesh.layout));
    });
    mesh.tiles.put(tiles);
}

Result<Array<bool>> islands_to_keep(const MeshData& mesh, const Islands& islands) {
    const Layout& layout = mesh.layout;
    Array<bool> keep(islands.sizes().size(), false);
    if (mesh.seeds.empty() || mesh.polygon_count == 0) {
        for (std::size_t i = 0; i < keep.size(); ++i) {
            keep[i] = islands.sizes()[i] * layout.step * layout.step >= mesh.settings.min_island;
        }
        return keep;
    }
    for (const Vec3 seed : mesh.seeds) {
        const Spot spot = nearest_spot(mesh, layout.to_steps(seed), mesh.snap_range() / layout.step);
        if (!spot) {
            return invalid("only the ground that can be reached from ", seed, " is to be kept, but no walkable ground",
                           " is within ", mesh.snap_range(), " of that point");
        }
        keep[islands.of(*spot.tile, spot.tile->polygons[spot.polygon])] = true;
    }
    return keep;
}

}  // namespace

NavMesh assemble(const MeshHeader& header, std::span<const TileSource> sources, const Jobs& jobs) {
    auto* data = create<MeshData>(AllocatorScope::current(), header);
    replace_tiles(*data, sources, jobs);
    return MeshData::adopt(data);
}

Result<NavMesh> assemble_and_prune(const MeshHeader& header, std::span<const TileSource> sources, const Jobs& jobs) {
    auto* data = create<MeshData>(AllocatorScope::current(), header);
    NavMesh mesh = MeshData::adopt(data);
    replace_tiles(*data, sources, jobs);

    const Islands islands(data->tiles);
    const Result<Array<bool>> keep_island = islands_to_keep(*data, islands);
    if (!keep_island) {
        return keep_island.error();
    }
    Array<TileSource> pruned;
    Array<bool> keep;
    for (const Tile* tile : data->tiles.list()) {
        keep.clear();
        for (const Tile::Polygon& polygon : tile->polygons) {
            keep.push_back((*keep_island)[islands.of(*tile, polygon)]);
        }
        if (std::find(keep.begin(), keep.end(), false) != keep.end()) {
            pruned.push_back({tile->source.surface, share<Sheet>(filtered(*tile->source.sheet, keep))});
        }
    }
    replace_tiles(*data, pruned, jobs);
    return mesh;
}

}  // namespace byway::detail
