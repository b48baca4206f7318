// Reads models, 2D maps and scene files, and writes navmeshes as models. Link `byway::import`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "byway/bake.hpp"
#include "byway/core.hpp"
#include "byway/graph.hpp"
#include "byway/grid.hpp"
#include "byway/mesh.hpp"
#include "byway/scene.hpp"

namespace byway {

/// What a part of a tile map does.
enum class TileRole : std::uint8_t {
    solid = 0,
    floor = 1,  ///< If any rule says this, the rest of the map has no ground.
    costly = 2,
    ignored = 3,
};

struct TileRule {
    /// The name of a layer or a group; a type or class of tiles, objects or entities; the name of an IntGrid value; or
    /// `LAYER:WHICH`, for a type, a value or a tile's id within that layer. Case does not matter.
    std::string_view what = {};
    TileRole role = TileRole::solid;
    /// For `costly`: the weight of its cells, and the cost of its area.
    double cost = 1;
};

/// What is set here wins over a scene file's `bake` block.
struct ImportOptions {
    /// Multiplies the geometry, obstacles and links. Settings and points are in world units, after this.
    std::optional<double> scale = std::nullopt;
    /// Which of the file's axes points up. The scene keeps the file's axes. A 2D file is always flat, and no other is.
    std::optional<Space> space = std::nullopt;
    /// For Tiled and LDtk maps. Later rules win. Unless one says what is solid or floor, that is guessed from names. A
    /// rule that matches nothing is an error, and so is a map with no good guess. Both list what the map has.
    std::span<const TileRule> tile_rules = {};
    /// The LDtk levels to read, by name. By default all of them.
    std::span<const std::string_view> levels = {};
};

namespace detail {
struct LevelData;
}

/// What a file holds.
class Level {
  public:
    /// Reads a model (.obj .gltf .glb .fbx .ply .stl), a 2D map (.map .mesh .tmx .tmj .ldtk), or a scene file or
    /// a Tiled map (.json). The names of objects, groups, nodes and materials become layers. An error names the file,
    /// the place in it and the cause. It never throws.
    static Result<Level> read(const std::filesystem::path& file, const ImportOptions& options = {});

    Level(Level&& other) noexcept;
    Level& operator=(Level&& other) noexcept;
    ~Level();

    /// The finished navmesh: the scene baked, or the polygons as they are, with the file's obstacles and links. The
    /// `user_data` of each is its place in the file's list. Each body among the file's agents that no size matches gets
    /// one, after those of the settings. An error names the file.
    Result<NavMesh> bake(const BakeSettings& settings, const BakeOptions& options = {});
    Result<NavMesh> bake() { return bake(settings()); }

    /// The cells of a .map, a Tiled or an LDtk map, with diagonal steps `only_if_no_obstacles`. Positions are those of
    /// the scene. For any other file it is an error.
    [[nodiscard]] Result<Grid> grid() const;
    /// The `graph` of a scene file, or null. It lives as long as the level.
    [[nodiscard]] const Graph* graph() const;

    /// Empty if the file has `polygons` instead.
    [[nodiscard]] Scene& scene();
    [[nodiscard]] const Scene& scene() const;
    /// The walkable polygons of a .mesh file. They live as long as the level.
    [[nodiscard]] std::optional<PolygonMesh> polygons() const;
    /// By `user_data`. Empty if it has none.
    [[nodiscard]] std::string_view obstacle_name(std::uint64_t index) const;
    [[nodiscard]] std::string_view link_name(std::uint64_t index) const;

    /// The defaults, changed by a scene file's `bake` block. In 2D the radius is 0 by default. `more_sizes` are the
    /// file's `sizes`, and live as long as the level.
    [[nodiscard]] BakeSettings settings() const;
    /// The `threads` of that block, or 0.
    [[nodiscard]] int threads() const;
    /// What was skipped, and why. After a bake they include the links that found no ground.
    [[nodiscard]] std::size_t warning_count() const;
    [[nodiscard]] std::string_view warning(std::size_t index) const;

  private:
    friend class Simulation;
    explicit Level(detail::LevelData* data) : data_(data) {}
    detail::LevelData* data_;
};

enum class ModelFormat : std::uint8_t {
    obj = 0,
    gltf = 1,  ///< One text file, with its buffer embedded.
    glb = 2,
};

/// The bytes of a model of one size's ground, in the mesh's own axes. Each area is a group in OBJ and a material in
/// glTF, and the links that can be used are lines. A mesh with no ground is the error `nothing_walkable`.
Result<std::string> export_mesh(const NavMesh& mesh, ModelFormat format, int size = 0);

}  // namespace byway
