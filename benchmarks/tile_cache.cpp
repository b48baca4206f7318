#include "tile_cache.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "recast_bake.hpp"
#include "recast_settings.hpp"

namespace byway::bench {
namespace {

using namespace recast;

constexpr int most_obstacles = 4096;

struct PlainCopy : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }

    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int /*room*/, int* written) override {
        std::copy_n(from, size, to);
        *written = size;
        return DT_SUCCESS;
    }

    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        return compress(from, std::min(size, room), to, room, written);
    }
};

struct FlagEveryPolygon : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* tile, unsigned char* /*areas*/, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

struct PackedLayer {
    std::unique_ptr<unsigned char, void (*)(void*)> data;
    int size = 0;
};

PackedLayer pack(const rcHeightfieldLayer& layer, int column, int row, int index) {
    dtTileCacheLayerHeader header = {};
    header.magic = DT_TILECACHE_MAGIC;
    header.version = DT_TILECACHE_VERSION;
    header.tx = column;
    header.ty = row;
    header.tlayer = index;
    std::ranges::copy(layer.bmin, header.bmin);
    std::ranges::copy(layer.bmax, header.bmax);
    header.hmin = static_cast<unsigned short>(layer.hmin);
    header.hmax = static_cast<unsigned short>(layer.hmax);
    header.width = static_cast<unsigned char>(layer.width);
    header.height = static_cast<unsigned char>(layer.height);
    header.minx = static_cast<unsigned char>(layer.minx);
    header.maxx = static_cast<unsigned char>(layer.maxx);
    header.miny = static_cast<unsigned char>(layer.miny);
    header.maxy = static_cast<unsigned char>(layer.maxy);

    PlainCopy copy;
    unsigned char* data = nullptr;
    int size = 0;
    require(
        dtStatusSucceed(dtBuildTileCacheLayer(&copy, &header, layer.heights, layer.areas, layer.cons, &data, &size)),
        "pack a layer");
    return {{data, dtFree}, size};
}

void add_layers(std::vector<PackedLayer>& packed, rcCompactHeightfield& ground, int column, int row) {
    rcContext context(false);
    const std::unique_ptr<rcHeightfieldLayerSet, void (*)(rcHeightfieldLayerSet*)> set(rcAllocHeightfieldLayerSet(),
                                                                                       rcFreeHeightfieldLayerSet);
    require(rcBuildHeightfieldLayers(&context, ground, border_cells, height_cells, *set), "find layers");
    for (int index = 0; index < set->nlayers; ++index) {
        packed.push_back(pack(set->layers[index], column, row, index));
    }
}

}  // namespace

TileCache::TileCache(const Triangles& level)
    : compressor_(std::make_unique<PlainCopy>()), process_(std::make_unique<FlagEveryPolygon>()) {
    std::vector<PackedLayer> layers;
    const Vertex origin = for_each_recast_ground(
        level, [&](rcCompactHeightfield& ground, int column, int row) { add_layers(layers, ground, column, row); });
    start(origin, static_cast<int>(std::bit_ceil(layers.size())));
    for (PackedLayer& layer : layers) {
        dtCompressedTileRef tile = 0;
        require(dtStatusSucceed(cache_.addTile(layer.data.release(), layer.size, DT_COMPRESSEDTILE_FREE_DATA, &tile)),
                "cache a layer");
        require(dtStatusSucceed(cache_.buildNavMeshTile(tile, &mesh_)), "make a tile from a layer");
    }
}

void TileCache::start(const Vertex& origin, int layers) {
    dtTileCacheParams cache = {};
    std::ranges::copy(origin, cache.orig);
    cache.cs = cell;
    cache.ch = cell_height;
    cache.width = tile_cells;
    cache.height = tile_cells;
    cache.walkableHeight = body_height;
    cache.walkableRadius = body_radius;
    cache.walkableClimb = body_climb;
    cache.maxSimplificationError = edge_error_cells;
    cache.maxTiles = layers;
    cache.maxObstacles = most_obstacles;
    require(dtStatusSucceed(cache_.init(&cache, &scratch_, compressor_.get(), process_.get())), "make a tile cache");
    start_tiled_mesh(mesh_, origin, layers);
}

dtObstacleRef TileCache::add(const ObstacleDef& def) {
    const auto [x, y, z] = def.position;
    dtObstacleRef obstacle = 0;
    dtStatus status = DT_FAILURE;
    if (def.shape == ObstacleShape::cylinder) {
        status =
            cache_.addObstacle(to_vertex({x, y - def.height / 2, z}).data(),
                               static_cast<float>(def.radius) + body_radius, static_cast<float>(def.height), &obstacle);
    } else {
        const Vec3 half = {def.size.x / 2 + body_radius, def.size.y / 2, def.size.z / 2 + body_radius};
        status = cache_.addBoxObstacle(to_vertex({x - half.x, y - half.y, z - half.z}).data(),
                                       to_vertex({x + half.x, y + half.y, z + half.z}).data(), &obstacle);
    }
    require(dtStatusSucceed(status), "add an obstacle");
    update();
    return obstacle;
}

void TileCache::remove(dtObstacleRef obstacle) {
    require(dtStatusSucceed(cache_.removeObstacle(obstacle)), "remove an obstacle");
    update();
}

void TileCache::update() {
    for (bool up_to_date = false; !up_to_date;) {
        require(dtStatusSucceed(cache_.update(0, &mesh_, &up_to_date)), "update the tile cache");
    }
}

}  // namespace byway::bench
