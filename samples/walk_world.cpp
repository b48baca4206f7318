// Walks across a folder from `byway merge --tiles`, with only the tiles round the walker in memory.
//     walk_world FOLDER X,Y,Z X,Y,Z
#include <algorithm>
#include <byway/byway.hpp>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr int rate = 30;
constexpr int reach = 2;  // in tiles, each way

template <typename T>
T checked(byway::Result<T> result) {
    if (!result) {
        std::puts(result.error().message());
        std::exit(1);
    }
    return *std::move(result);
}

byway::NavMesh load(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(stream), {});
    return checked(byway::NavMesh::load(std::as_bytes(std::span(bytes))));
}

// Leaves the mesh with just the tiles near one. A game would load the files on another thread.
bool stream_round(byway::TileId middle, const std::filesystem::path& folder, byway::NavMesh& mesh) {
    std::vector<byway::TileId> loaded(mesh.tiles());
    loaded.resize(mesh.tiles(loaded));
    byway::MeshEdit edit(mesh);
    for (const byway::TileId id : loaded) {
        if (std::abs(id.column - middle.column) > reach || std::abs(id.row - middle.row) > reach) {
            edit.unload_tile(id);
        }
    }
    for (int column = middle.column - reach; column <= middle.column + reach; ++column) {
        for (int row = middle.row - reach; row <= middle.row + reach; ++row) {
            const std::filesystem::path file = folder / (std::to_string(column) + "_" + std::to_string(row) + ".byway");
            if (std::ranges::count(loaded, byway::TileId{column, row}) == 0 && std::filesystem::exists(file)) {
                edit.load_tiles(load(file));
            }
        }
    }
    return static_cast<bool>(edit.apply());
}

bool read_point(const char* text, byway::Vec3& point) {
    char comma = 0;
    return static_cast<bool>(std::istringstream(text) >> point.x >> comma >> point.y >> comma >> point.z);
}

}  // namespace

int main(int argc, char** argv) {
    byway::Vec3 start;
    byway::Vec3 goal;
    if (argc != 4 || !read_point(argv[2], start) || !read_point(argv[3], goal)) {
        std::puts("usage: walk_world FOLDER X,Y,Z X,Y,Z");
        return 2;
    }
    const std::filesystem::path folder = argv[1];
    byway::NavMesh mesh = load(folder / "base.byway");  // the settings, obstacles and links

    byway::Crowd crowd;
    const byway::AgentId walker = crowd.add({.position = start});
    crowd.set_destination(walker, {.goal = goal, .within = 0.01});

    std::optional<byway::TileId> middle;
    std::size_t most_tiles = 0;
    int tick = 0;
    for (; tick < 3600 * rate && crowd.travel(walker) != byway::Travel::arrived; ++tick) {
        if (const byway::TileId here = mesh.tile_at(*crowd.position(walker)); here != middle) {
            middle = here;
            if (!stream_round(here, folder, mesh)) {
                std::puts("the tiles do not belong to this base.byway");
                return 1;
            }
            most_tiles = std::max(most_tiles, mesh.tiles());
        }
        crowd.step(mesh, 1.0 / rate);
    }
    const bool has_arrived = crowd.travel(walker) == byway::Travel::arrived;
    const byway::Vec3 feet = *crowd.position(walker);
    std::printf("%s at %.1f,%.1f,%.1f after %d s, with at most %zu tiles loaded\n", has_arrived ? "arrived" : "stopped",
                feet.x, feet.y, feet.z, tick / rate, most_tiles);
    return has_arrived ? 0 : 1;
}
