// Reads models, 2D maps and scene files, and writes navmeshes as models. Link `byway::import`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "byway/bake.hpp"
#include "byway/core.hpp"
#include "byway/graph.hpp"
#include "byway/grid.hpp"
#include "byway/jump.hpp"
#include "byway/mesh.hpp"
#include "byway/scene.hpp"

namespace byway {

/// What a part of a tile map does.
enum class TileRole : std::uint8_t {
    solid = 0,
    floor = 1,  ///< If any rule says this, the rest of the map has no ground.
    costly = 2,
    ignored = 3,
    platform = 4,  ///< Only in a side view, which has no `floor` or `costly`.
    ladder = 5,    ///< Only in a side view.
    hazard = 6,    ///< Only in a side view.
};

/// Gives a role to the parts of a tile map that it names.
struct TileRule {
    /// The name of a layer or a group; a type or class of tiles, objects or entities; the name or number of an IntGrid
    /// value; a property that is true, or `PROPERTY=VALUE`; `shapes`, for tiles' collision shapes; or `LAYER:WHICH`,
    /// for one of those or a tile's id within that layer. Case does not matter.
    std::string_view what = {};
    TileRole role = TileRole::solid;
    /// For `costly`: the weight of its cells, and the cost of its area, which is named `what`. Above 0.
    double cost = 1;
};

/// What a layer of a tile map holds.
enum class TileLayerKind : std::uint8_t {
    tiles = 0,
    objects = 1,  ///< Tiled's objects, or LDtk's entities.
    values = 2,   ///< An IntGrid.
};

/// A layer of a tile map, or a name within one.
struct TileEntry {
    /// What a rule calls it: `layer`, or `layer:name`.
    std::string_view what = {};
    std::string_view layer = {};
    /// Empty for the layer as a whole.
    std::string_view name = {};
    TileLayerKind kind = TileLayerKind::tiles;
    /// The number of an IntGrid value, or 0.
    std::uint64_t value = 0;
    /// How many tiles, cells or objects there are.
    std::uint64_t count = 0;
    /// What they were taken as, or none if they differ.
    std::optional<TileRole> role = TileRole::ignored;
    /// For `costly`, the highest.
    double cost = 1;
    /// Whether the guess took any of them.
    bool guessed = false;
};

class FileSet;

/// What is set here wins over a scene file's `bake` block.
struct ImportOptions {
    /// Multiplies the geometry, obstacles and links. Settings and points are in world units, after this.
    std::optional<double> scale = std::nullopt;
    /// Which of the file's axes points up. The scene keeps the file's axes. A 2D file is always flat, and no other is.
    std::optional<Space> space = std::nullopt;
    /// For Tiled and LDtk maps. Later rules win. Unless one says what is solid or floor, that is guessed from names. A
    /// rule that matches nothing is an error, and so is a map with no good guess. Both list what the map has. For a
    /// scene file they follow the rules of its tile maps. Those that say `ignored` are passed over unless the file is
    /// itself a tile map: `Scene::ignore_layer` does that.
    std::span<const TileRule> tile_rules = {};
    /// The LDtk levels to read, or their world, by name. By default all of the first world.
    std::span<const std::string_view> levels = {};
    /// Reads a Tiled or LDtk map as a side-scroller's level. A scene file says itself whether it is one.
    bool side_view = false;
    /// If set, everything is read from here, and nothing from the disk. It need not outlive the call.
    const FileSet* files = nullptr;
};

namespace detail {
struct FileSetData;
struct LevelData;
}  // namespace detail

/// Triangles that move as one, of a model that another library has read.
struct ModelPart {
    /// Three for each vertex.
    std::span<const float> positions = {};
    /// Three for each triangle, anticlockwise seen from the walkable side. With none, the vertices are taken in order.
    std::span<const std::uint32_t> indices = {};
    /// Affine, column by column.
    std::optional<std::array<double, 16>> matrix = std::nullopt;
    /// The names by which it can be ignored.
    std::span<const std::string_view> layers = {};
};

/// Files in memory, for levels that come from an archive or a browser. Names are paths in UTF-8. One that the set lacks
/// is also found by its last part, if just one file ends in that. A model is parsed once, however often it is read.
/// Copies share their bytes. Any number of threads may read from a set while none changes it.
class FileSet {
  public:
    FileSet() = default;
    /// A level's file, first and under its name without folders, and all that it needs from the disk. Models and Tiled
    /// maps keep their names, but are stored decoded, in a private form that a lite build of this version reads too. An
    /// absolute path in a scene file is replaced by a plain name. It fails where `Level::read` would.
    static Result<FileSet> gather(const std::filesystem::path& file, const ImportOptions& options = {});

    FileSet(const FileSet& other);
    FileSet(FileSet&& other) noexcept;
    FileSet& operator=(const FileSet& other);
    FileSet& operator=(FileSet&& other) noexcept;
    ~FileSet();

    /// Copies the bytes. They take the place of any file of that name. An empty name is an error.
    Result<> add(std::string_view name, std::span<const std::byte> bytes);
    Result<> add(std::string_view name, std::string_view text) { return add(name, std::as_bytes(std::span(text))); }
    /// Stands for the model file of that name. A bad face is skipped, with a warning when the model is read. No
    /// triangles, or a bad matrix or count, is an error that changes nothing.
    Result<> add_model(std::string_view name, std::span<const ModelPart> parts);

    /// In the order in which they were first added. Names and bytes live until the set is changed.
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] std::string_view name(std::size_t index) const;
    /// None if there is no such file.
    [[nodiscard]] std::optional<std::span<const std::byte>> bytes(std::string_view name) const;

  private:
    friend struct detail::FileSetData;
    detail::FileSetData* data_ = nullptr;
};

/// An end of a scene's route: a point, a cell if the level's kind is a grid, or one of its graph's points.
struct LevelPlace {
    Vec3 point = {};
    std::optional<PointId> id = std::nullopt;
};

/// A scene file's `view`, which is only for pictures and editors. Its text lives as long as the level.
struct LevelView {
    std::string_view title = {};
    std::string_view note = {};
    /// Both, or neither.
    std::optional<LevelPlace> from = std::nullopt;
    std::optional<LevelPlace> to = std::nullopt;
};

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
    /// The same mesh, with the same hash, but only the tiles under shapes that differ from those of the baker's last
    /// level are baked. Landmarks are measured afresh, unless the settings turn them off.
    Result<NavMesh> bake(const BakeSettings& settings, const BakeOptions& options, Baker& baker);

    /// The kind of map that the file is meant as.
    [[nodiscard]] MapKind kind() const;
    /// Whether a 2D level is drawn with y running down.
    [[nodiscard]] bool is_y_down() const;
    [[nodiscard]] LevelView view() const;
    /// Agents are numbered from 0 in the order of the file's list, and an entry with a `block` stands for all of its
    /// agents, row by row. This gives the place in that list of the entry that an agent came from, or none if there is
    /// no such agent.
    [[nodiscard]] std::optional<std::size_t> agent_entry(std::size_t index) const;

    /// The cells of a .map, a Tiled or an LDtk map, or a scene file that has a `grid` or only a tile map. Positions
    /// are those of the scene. For any other file it is an error.
    [[nodiscard]] Result<Grid> make_grid() const;
    /// The `graph` of a scene file, or null. It lives as long as the level.
    [[nodiscard]] const Graph* graph() const;
    /// Whether it is a side-scroller's level, which has a jump map, and no navmesh or grid.
    [[nodiscard]] bool is_side_view() const;
    /// Its shapes, obstacles and links, to which `JumpMap::add_body` adds a graph. The rate is by default the file's.
    [[nodiscard]] Result<JumpMap> make_jump_map(std::optional<double> rate = std::nullopt) const;
    /// The `body` of a side scene.
    [[nodiscard]] std::optional<JumpBody> body() const;
    /// The width of a side view's tiles in world units, or 0 if it has none.
    [[nodiscard]] double tile_size() const;
    /// Whether the file is a map of Tiled or LDtk, whose y runs down.
    [[nodiscard]] bool is_tile_map() const;
    /// The LDtk levels that were read.
    [[nodiscard]] std::size_t level_count() const;
    [[nodiscard]] std::string_view level_name(std::size_t index) const;
    /// Each layer of a tile map, followed by the names in it. Their text lives as long as the level.
    [[nodiscard]] std::size_t tile_entry_count() const;
    [[nodiscard]] TileEntry tile_entry(std::size_t index) const;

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
    /// What was skipped and why, and what was guessed. After a bake they include the links that found no ground.
    [[nodiscard]] std::size_t warning_count() const;
    [[nodiscard]] std::string_view warning(std::size_t index) const;

  private:
    friend class Simulation;
    friend class JumpSimulation;
    explicit Level(detail::LevelData* data) : data_(data) {}
    detail::LevelData* data_;
};

/// What `export_mesh` can write.
enum class ModelFormat : std::uint8_t {
    obj = 0,
    gltf = 1,  ///< One text file, with its buffer embedded.
    glb = 2,
};

/// Returns the size in bytes of a model of one size's ground, and writes it if `buffer` is at least that large. It has
/// the mesh's own axes. Each area is a group in OBJ and a material in glTF, and the links that can be used are lines.
/// A mesh with no ground is the error `nothing_walkable`.
Result<std::size_t> export_mesh(const NavMesh& mesh, ModelFormat format, std::span<std::byte> buffer = {},
                                int size = 0);

}  // namespace byway
