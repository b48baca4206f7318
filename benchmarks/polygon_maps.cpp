#include "polygon_maps.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <ranges>
#include <stdexcept>

#include "byway/bake.hpp"
#include "levels.hpp"
#include "recast_settings.hpp"

namespace byway::bench {
namespace {

constexpr const char* scenario_map = "scene_mp_2p_01";
constexpr std::size_t most_corners = DT_VERTS_PER_POLYGON;
constexpr unsigned short no_index = 0xFFFF;

std::vector<int> read_indices(std::istream& in, std::size_t count, int least, std::size_t limit) {
    std::vector<int> indices(count);
    for (int& index : indices) {
        if (!(in >> index) || index < least || index >= static_cast<int>(limit)) {
            throw std::runtime_error("a map has a bad index");
        }
    }
    return indices;
}

std::size_t read_count(std::istream& in, int least, std::size_t most) {
    return read_indices(in, 1, least, most + 1).front();
}

/// Each row ends in "sx sy gx gy length", after `skipped` other words.
std::vector<Trip> read_trips(std::istream& in, int skipped) {
    std::vector<Trip> trips;
    while (true) {
        std::string word;
        for (int count = 0; count < skipped; ++count) {
            in >> word;
        }
        Trip trip;
        if (!(in >> trip.start.x >> trip.start.z >> trip.goal.x >> trip.goal.z >> trip.shortest)) {
            return trips;
        }
        trips.push_back(trip);
    }
}

std::vector<Trip> load_trips(const std::string& name) {
    if (name != scenario_map) {
        // The centres of cells, because a corner may belong to two rooms.
        std::ifstream in(data_file("grids/" + name + ".euclid-centre.tsv"));
        return read_trips(in, 0);
    }
    std::ifstream in(data_file("meshes/" + name + ".mesh.scen"));
    std::string version;
    std::getline(in, version);
    return read_trips(in, 4);
}

/// Detour's corners run the other way round, and its neighbours lie across the edge that starts at their corner.
std::vector<unsigned short> detour_polygons(const PolygonMap& map) {
    std::vector<unsigned short> table(map.polygons.size() * 2 * most_corners, no_index);
    auto row = table.begin();
    for (const PolygonMap::Polygon& polygon : map.polygons) {
        const auto narrow = [](int index) { return static_cast<unsigned short>(index); };
        std::ranges::transform(std::views::reverse(polygon.corners), row, narrow);
        std::ranges::transform(std::views::reverse(polygon.neighbours), row + most_corners, narrow);
        row += 2 * most_corners;
    }
    return table;
}

/// Sets the tile's bounds, and returns the vertices in cells of 16 bits.
std::vector<unsigned short> detour_vertices(const PolygonMap& map, dtNavMeshCreateParams& tile) {
    const auto [west, east] = std::ranges::minmax(map.vertices, {}, &Vec3::x);
    const auto [south, north] = std::ranges::minmax(map.vertices, {}, &Vec3::z);
    std::ranges::copy(to_vertex({west.x, 0, south.z}), tile.bmin);
    std::ranges::copy(to_vertex({east.x, 1, north.z}), tile.bmax);
    tile.cs = static_cast<float>(std::max(east.x - west.x, north.z - south.z) / 60000);
    tile.ch = tile.cs;
    std::vector<unsigned short> cells;
    for (const Vec3& vertex : map.vertices) {
        for (const double offset : {vertex.x - west.x, 0.0, vertex.z - south.z}) {
            cells.push_back(static_cast<unsigned short>(std::lround(offset / tile.cs)));
        }
    }
    return cells;
}

}  // namespace

std::vector<std::string> map_names() {
    return {"brc202d", scenario_map, "orz900d", "Paris_0_1024", "AcrosstheCape", "maze512-4-0", "Aurora", "8room_000"};
}

PolygonMap load_map(const std::string& name) {
    std::ifstream in(data_file("meshes/" + name + ".m6.mesh"));
    std::string magic;
    int format = 0;
    if (!(in >> magic >> format) || magic != "mesh" || format != 2) {
        throw std::runtime_error(name + " is not a mesh of format 2");
    }
    PolygonMap map;
    // The most that one of Detour's tiles can hold.
    map.vertices.resize(read_count(in, 3, no_index - 1));
    map.polygons.resize(read_count(in, 1, no_index / 2));
    for (Vec3& vertex : map.vertices) {
        in >> vertex.x >> vertex.z;
        read_indices(in, read_count(in, 0, no_index), -1, map.polygons.size());
    }
    for (PolygonMap::Polygon& polygon : map.polygons) {
        const std::size_t count = read_count(in, 3, most_corners);
        polygon.corners = read_indices(in, count, 0, map.vertices.size());
        polygon.neighbours = read_indices(in, count, -1, map.polygons.size());
    }
    return map;
}

std::vector<Trip> load_long_trips(const std::string& name, std::size_t count) {
    std::vector<Trip> all = load_trips(name);
    std::ranges::stable_sort(all, std::ranges::greater(), &Trip::shortest);
    const std::size_t quarter = all.size() / 4;
    count = std::min(count, quarter);
    std::vector<Trip> chosen(count);
    for (std::size_t index = 0; index < count; ++index) {
        chosen[index] = all[index * quarter / count];
    }
    return chosen;
}

NavMesh byway_mesh_of(const PolygonMap& map) {
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> counts;
    std::vector<std::uint8_t> walls;
    for (const auto& [corners, neighbours] : map.polygons) {
        counts.push_back(static_cast<std::uint32_t>(corners.size()));
        for (std::size_t index = 0; index < corners.size(); ++index) {
            indices.push_back(corners[index]);
            walls.push_back(neighbours[(index + 1) % corners.size()] < 0 ? 1 : 0);
        }
    }
    return value_or_throw(
        make_mesh({.vertices = map.vertices, .indices = indices, .corner_counts = counts, .walls = walls}));
}

DetourMesh detour_mesh_of(const PolygonMap& map) {
    dtNavMeshCreateParams tile = {};
    const std::vector<unsigned short> vertices = detour_vertices(map, tile);
    const std::vector<unsigned short> polygons = detour_polygons(map);
    const std::vector<unsigned short> flags(map.polygons.size(), 1);
    const std::vector<unsigned char> areas(map.polygons.size(), 0);
    tile.verts = vertices.data();
    tile.vertCount = static_cast<int>(map.vertices.size());
    tile.polys = polygons.data();
    tile.polyCount = static_cast<int>(map.polygons.size());
    tile.polyFlags = flags.data();
    tile.polyAreas = areas.data();
    tile.nvp = most_corners;
    tile.walkableClimb = recast::body_climb;
    tile.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    recast::require(dtCreateNavMeshData(&tile, &data, &size), "pack a map");
    auto mesh = std::make_unique<dtNavMesh>();
    recast::require(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "load a map");
    // Undo the rounding to cells, so that both sides have the very same polygons.
    float* coordinate = mesh->getTileAt(0, 0, 0)->verts;
    for (const Vec3& vertex : map.vertices) {
        coordinate = std::ranges::copy(to_vertex(vertex), coordinate).out;
    }
    return mesh;
}

}  // namespace byway::bench
