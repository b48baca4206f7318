#include "levels.hpp"

#include <array>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <utility>

#include "benchmark.hpp"
#include "byway/import.hpp"

namespace byway::bench {
namespace {

struct LevelFile {
    std::string_view name;
    std::string_view file;
    ImportOptions options = {};
    bool two_sided = false;
};

constexpr auto level_files = std::to_array<LevelFile>({
    {.name = "nav_test", .file = "nav_test.obj"},
    {.name = "undulating", .file = "undulating.obj"},
    {.name = "collision_mesh_01", .file = "collision_mesh_01.obj", .options = {.scale = 0.01, .space = Space::z_up}},
    {.name = "zdm2", .file = "zdm2.glb"},
    {.name = "test_map", .file = "testMap.glb"},
    {.name = "bridges", .file = "bridges.glb", .two_sided = true},
    {.name = "tower", .file = "tower-big.glb", .options = {.scale = 5}},
    {.name = "floor_is_lava", .file = "floor_is_lava.ply", .options = {.space = Space::z_up}},
    {.name = "track", .file = "track-draco.glb"},
    {.name = "truck_town", .file = "truck_town/town_model.gltf"},
});

/// Collects a scene's triangles. It turns them to y up, the only way that Recast takes them.
class Welder : public Canvas {
  public:
    explicit Welder(Space space) : space_(space) {}

    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag /*tag*/) override {
        for (const Vec3 corner : {a, b, c}) {
            add(space_ == Space::y_up ? corner : Vec3{corner.x, corner.z, -corner.y});
        }
    }

    Triangles take() { return std::move(triangles_); }

  private:
    void add(Vec3 point) {
        const Vertex vertex = to_vertex(point);
        const auto [entry, is_new] = known_.try_emplace(vertex, static_cast<std::uint32_t>(known_.size()));
        if (is_new) {
            triangles_.vertices.push_back(vertex);
        }
        triangles_.indices.push_back(entry->second);
    }

    Space space_;
    Triangles triangles_;
    std::map<Vertex, std::uint32_t> known_;
};

Triangles read(const std::filesystem::path& file, const ImportOptions& options = {}) {
    const Level level = value_or_throw(Level::read(file, options));
    Welder welder(level.scene().space());
    level.scene().draw(welder);
    return welder.take();
}

Triangles read_listed(std::string_view name) {
    for (const LevelFile& level : level_files) {
        if (level.name == name) {
            Triangles triangles = read(data_file(std::filesystem::path("levels") / level.file), level.options);
            triangles.two_sided = level.two_sided;
            return triangles;
        }
    }
    throw std::invalid_argument("no level is named " + std::string(name));
}

void append_moved(Triangles& whole, const Triangles& part, double x, double z) {
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    for (const Vertex& vertex : part.vertices) {
        whole.vertices.push_back({static_cast<float>(vertex[0] + x), vertex[1], static_cast<float>(vertex[2] + z)});
    }
    for (const std::uint32_t index : part.indices) {
        whole.indices.push_back(first + index);
    }
}

/// A square kilometre of plane, with 11 by 13 copies of nav_test on it.
Triangles square_kilometre() {
    constexpr float ground = km_ground;
    Triangles whole = {.vertices = {{0, ground, 0}, {0, ground, 1028}, {1024, ground, 1028}, {1024, ground, 0}},
                       .indices = {0, 1, 2, 0, 2, 3}};
    const Triangles part = read_listed("nav_test");
    for (int column = 0; column < 11; ++column) {
        for (int row = 0; row < 13; ++row) {
            append_moved(whole, part, 29.889 + 93 * column, 47.3 + 79 * row);
        }
    }
    return whole;
}

}  // namespace

std::filesystem::path data_file(const std::filesystem::path& name) {
    const char* chosen = std::getenv("BYWAY_DATA");
    const std::filesystem::path folder = chosen != nullptr ? chosen : BYWAY_SOURCE_DIR "/../shared/data";
    std::filesystem::path file = (folder / name).lexically_normal();
    if (!std::filesystem::exists(file)) {
        throw Skipped(file.string() + " is absent; set BYWAY_DATA to the data's folder");
    }
    return file;
}

std::vector<std::string> level_names() {
    std::vector<std::string> names = {"demo"};
    for (const LevelFile& level : level_files) {
        names.emplace_back(level.name);
    }
    names.emplace_back("km");
    return names;
}

Triangles load_level(std::string_view name) {
    if (name == "demo") {
        return read(BYWAY_SOURCE_DIR "/levels/demo.json");
    }
    return name == "km" ? square_kilometre() : read_listed(name);
}

}  // namespace byway::bench
