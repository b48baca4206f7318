// The navmesh, and the questions that it answers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "byway/core.hpp"
#include "byway/draw.hpp"
#include "byway/path.hpp"

namespace byway {

/// The box that a bake is kept to. Its sides count as ledges.
struct BakeVolume {
    Vec3 center = {};
    Vec3 half_extents = {};
};

/// The body that a mesh is made for, and how finely it is made. All lengths are in world units.
/// A setting whose default is 0 is then chosen from the others.
struct BakeSettings {
    /// Paths keep this far from walls and ledges.
    double radius = 0.4;
    /// The least headroom.
    double height = 1.8;
    /// The tallest step. Less than `height`.
    double climb = 0.4;
    /// The steepest floor, in degrees, up to 85.
    double slope = 45;
    /// Edges are found to 1/16 of a cell, and cracks up to 0.3 cells wide are closed. Rounded down to a power of two.
    /// 0: from a fifth of `height`, which gives 0.25.
    double cell = 0;
    /// The unit of parallel work. Rounded up to a multiple of 8 cells, at most 4096. 0: 128 cells.
    double tile = 0;
    /// The largest radius that `NavMesh::with_radius` will take. 0: twice `radius`, and at least 4 cells.
    double max_radius = 0;
    /// Islands with less walkable area than this, in plan view, are dropped.
    double min_island = 0.25;
    /// How far an outline may stray when it is straightened. From 0.06 to 1 cell. 0: 0.08 cells.
    double edge_error = 0;
    /// How far a path that follows the ground may be from it, steps apart. 0: 0.2 cells.
    double height_error = 0;
    /// Whether faces that look down are floor too.
    bool two_sided = false;
    /// By default the whole scene is baked.
    std::optional<BakeVolume> volume = std::nullopt;
};

/// Figures about a mesh.
struct MeshInfo {
    /// The triangles that went into the bake, and their bounds.
    std::uint64_t triangles = 0;
    Bounds bounds = {};
    std::uint64_t tiles = 0;
    std::uint64_t polygons = 0;
    /// Polygon edges with nothing behind them. Search time follows this number.
    std::uint64_t wall_edges = 0;
    /// Pieces of ground that no path joins.
    std::uint64_t islands = 0;
    /// In plan view, over all storeys.
    double walkable_area = 0;
    /// Memory held, in bytes, whether or not it is shared with copies.
    std::uint64_t bytes = 0;
};

/// A kind of ground. Crossing a unit of it costs `cost`.
struct AreaInfo {
    std::string_view name = {};
    double cost = 1;
};

namespace detail {
struct MeshData;
struct QueryData;
}  // namespace detail

/// The ground that one size of body can walk on.
///
/// A NavMesh is a value over shared, immutable tiles: a copy costs a counter's increment, and nothing that is done to
/// one copy shows in another. Any number of threads may read and copy one. The default one is empty.
class NavMesh {
  public:
    NavMesh() = default;
    NavMesh(const NavMesh& other);
    NavMesh(NavMesh&& other) noexcept;
    NavMesh& operator=(const NavMesh& other);
    NavMesh& operator=(NavMesh&& other) noexcept;
    ~NavMesh();

    /// Reads what `save` wrote. Any damage is an error. The bytes are not kept.
    static Result<NavMesh> load(std::span<const std::byte> bytes, const Allocator* allocator = nullptr);
    /// Returns the size of the saved mesh, and writes it if `buffer` is at least that large.
    [[nodiscard]] std::size_t save(std::span<std::byte> buffer = {}) const;

    /// The same ground for a body of another radius, up to the bake's `max_radius`. It needs no source geometry.
    Result<NavMesh> with_radius(double radius, const Jobs& jobs = {}) const;

    /// Whether there is nothing to walk on.
    [[nodiscard]] bool empty() const;
    [[nodiscard]] Space space() const;
    /// The settings in force, with the automatic ones filled in.
    [[nodiscard]] BakeSettings settings() const;
    /// The number of areas that have a name, and each of them. The name lives as long as the mesh.
    [[nodiscard]] int named_areas() const;
    [[nodiscard]] AreaInfo area(Area area) const;
    /// Counted on each call, from every tile.
    [[nodiscard]] MeshInfo info() const;
    /// Of all the baked data. Equal on every platform and for any number of threads.
    [[nodiscard]] std::uint64_t hash() const;

    void draw(Canvas& canvas) const;

  private:
    friend struct detail::MeshData;
    const detail::MeshData* data_ = nullptr;
};

/// A place on a mesh.
struct MeshPoint {
    /// On the ground itself.
    Vec3 position = {};
    /// From the point that was asked about.
    double distance = 0;
    Area area = 0;
};

struct PathOptions {
    /// How far an end may be moved to put it on the mesh. By default four radii, and at least four cells.
    std::optional<double> snap_range = std::nullopt;
    /// Adds corners so that the path stays within the bake's `height_error` of the ground, and rides over the edges of
    /// steps. Without it there are only the turns.
    bool follow_ground = true;
    /// The search stops as `out_of_budget` after this many expansions. 0: no limit.
    std::uint64_t budget = 0;
};

/// Scratch memory for questions about meshes. Use one for each thread. It keeps nothing of a mesh between calls, and
/// stops allocating once it is warm.
class MeshQuery {
  public:
    MeshQuery() = default;
    explicit MeshQuery(const Allocator* allocator) : allocator_(allocator) {}
    MeshQuery(MeshQuery&& other) noexcept;
    MeshQuery& operator=(MeshQuery&& other) noexcept;
    ~MeshQuery();

    /// The shortest path in plan view, across tiles and storeys.
    [[nodiscard]] Path find_path(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options = {});
    /// The same, into a path whose memory is used again.
    PathStatus find_path(const NavMesh& mesh, Vec3 start, Vec3 goal, Path& path, const PathOptions& options = {});

    /// The nearest place on the mesh, or none within `range`. A point over or under a polygon moves straight up or down.
    [[nodiscard]] std::optional<MeshPoint> nearest_point(const NavMesh& mesh, Vec3 point, double range);
    /// The first place on the mesh straight below `point`, no further than `depth`. Ground up to a step above the point
    /// counts too, so that feet which have sunk a little find their own floor.
    [[nodiscard]] std::optional<MeshPoint> ground_below(const NavMesh& mesh, Vec3 point, double depth = 1e30);

  private:
    detail::QueryData& data();

    const Allocator* allocator_ = nullptr;
    detail::QueryData* data_ = nullptr;
};

}  // namespace byway
