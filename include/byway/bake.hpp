// From a scene to a navmesh.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "byway/core.hpp"
#include "byway/mesh.hpp"
#include "byway/scene.hpp"

namespace byway {

/// How a bake is run. Nothing here changes the mesh that it makes.
struct BakeOptions {
    Jobs jobs = {};
    /// Called on the baking thread as tiles are finished, last with `done == total`. Return false to cancel.
    bool (*progress)(std::size_t done, std::size_t total, void* user) = nullptr;
    /// For `progress`.
    void* user = nullptr;
    /// For the mesh, and for the bake's scratch memory.
    const Allocator* allocator = nullptr;
    /// Return an empty mesh instead of the error `nothing_walkable`.
    bool allow_empty = false;
};

/// Finds the ground that a body can walk on. The mesh is ready for queries on return, and does not refer to the scene.
/// If nothing is walkable, the error says why and what to try.
Result<NavMesh> bake(const Scene& scene, const BakeSettings& settings = {}, const BakeOptions& options = {});

/// Bakes only the tiles from `first` to `last`, both included, for `MeshEdit::load_tiles`. The scene need hold only the
/// shapes that come within 1.1 times `max_radius` and two cells of them. The result may be empty, and ground that meets
/// a tile beyond them is never dropped as an island. In a flat scene give `settings.tile`, or it follows the scene's
/// width.
Result<NavMesh> bake_tiles(const Scene& scene, TileId first, TileId last, const BakeSettings& settings = {},
                           const BakeOptions& options = {});

namespace detail {
struct BakerData;
}

/// Bakes a level again and again, at the cost of what has changed since the last time. One thread may use it at a time.
class Baker {
  public:
    Baker() = default;
    Baker(const Baker&) = delete;
    Baker(Baker&& other) noexcept;
    Baker& operator=(const Baker&) = delete;
    Baker& operator=(Baker&& other) noexcept;
    ~Baker();

    /// Gives the polygons that `byway::bake` would, for `MeshEdit::replace_ground`. Shapes are known again by their
    /// content, in any scene, and only the tiles under those that came or went are baked. A new radius under the same
    /// `max_radius` cuts the polygons again, and any other new setting bakes everything. A flat scene keeps the
    /// automatic tile of its first bake. A bake that fails or is cancelled leaves the baker as it was. The baker holds
    /// memory from the allocators of the scene and the options.
    Result<NavMesh> bake(const Scene& scene, const BakeSettings& settings = {}, const BakeOptions& options = {});

  private:
    detail::BakerData* data_ = nullptr;
};

/// A navmesh that was made by hand or by another tool.
struct PolygonMesh {
    Space space = Space::y_up;
    std::span<const Vec3> vertices = {};
    /// The corners of all polygons, one polygon after another, in either direction.
    std::span<const std::uint32_t> indices = {};
    /// How many corners each polygon has. If empty, all have three.
    std::span<const std::uint32_t> corner_counts = {};
    /// Empty, or one for each polygon.
    std::span<const Area> areas = {};
    /// Empty, or one for each index: not 0 if the edge from that corner to the next is a wall, even with ground behind
    /// it.
    std::span<const std::uint8_t> walls = {};
    /// The names and costs of the areas from 0 up. If empty, there is only plain ground.
    std::span<const AreaInfo> area_infos = {};
};

/// Uses the polygons as they are: nothing is shrunk and no island is dropped. Corners are rounded to the lattice,
/// concave polygons are cut into convex ones, and those with no area in plan view are left out. Polygons are joined
/// where their edges lie on one line and at one height, whether or not they share vertices. The mesh is a single tile.
Result<NavMesh> make_mesh(const PolygonMesh& polygons, const BakeSettings& settings = {},
                          const BakeOptions& options = {});

/// Looks for the usual mistakes that still bake to something: the wrong up axis, centimetres, faces that look down.
/// The "error" is advice, to be shown as a warning.
Result<> check_scene(const Scene& scene, const BakeSettings& settings = {});

}  // namespace byway
