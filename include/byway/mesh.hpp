// The navmesh. query.hpp asks it questions, and edit.hpp changes it.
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

/// A size of body, with the meanings and limits of `BakeSettings`. Sizes that differ only in radius share most of a
/// bake.
struct BodySize {
    double radius = 0.4;
    double height = 1.8;
    double climb = 0.4;
    double slope = 45;

    friend bool operator==(const BodySize&, const BodySize&) = default;
};

/// The body that a mesh is made for, and how finely it is made. All lengths are in world units, from 0 to 1e12.
/// A setting that is left at 0 is chosen from the others. A flat scene has no use for those about heights.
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
    /// 0: from a fifth of `height`, which gives 0.25. In a flat scene it only sets the lattice, to 1/256 of it.
    double cell = 0;
    /// The unit of parallel work, of edits and of streaming. Rounded up to a multiple of 8 cells.
    /// 0: 128 cells, or in a flat scene more if the level or `max_radius` is large.
    double tile = 0;
    /// The largest radius that can be added without the scene. 0: twice the largest size's, and at least 4 cells.
    double max_radius = 0;
    /// Islands with less walkable area than this, in plan view, are dropped. By default 4 square cells, and none
    /// in a flat scene.
    std::optional<double> min_island = std::nullopt;
    /// How far an outline may stray when it is straightened. From 0.06 to 1 cell. 0: 0.08 cells.
    double edge_error = 0;
    /// How far a path that follows the ground may be from it, steps apart. 0: 0.2 cells.
    double height_error = 0;
    /// Whether faces that look down are floor too.
    bool two_sided = false;
    /// By default the whole scene is baked.
    std::optional<BakeVolume> volume = std::nullopt;
    /// The body above is size 0, and these are sizes 1 and up. `NavMesh::settings` leaves them out.
    std::span<const BodySize> more_sizes = {};
    /// Whether to measure landmarks, which make long searches faster. To add links first, turn this off and call
    /// `MeshEdit::refresh_landmarks` after.
    bool landmarks = true;
    /// Whether a flat mesh is shown with y running down. It is saved for pictures and editors, and changes no answer.
    bool y_down = false;
};

/// Figures about one size of a mesh.
struct MeshInfo {
    /// The triangles that went into the bake, and their bounds.
    std::uint64_t triangles = 0;
    Bounds bounds = {};
    std::uint64_t tiles = 0;
    std::uint64_t polygons = 0;
    /// Polygon edges with nothing behind them. Search time follows this number.
    std::uint64_t wall_edges = 0;
    /// Pieces of ground that only links could join.
    std::uint64_t islands = 0;
    /// In plan view, over all storeys.
    double walkable_area = 0;
    /// Memory held by all sizes, in bytes, whether or not it is shared with copies.
    std::uint64_t bytes = 0;
    std::uint64_t obstacles = 0;
    std::uint64_t links = 0;
};

/// A kind of ground. Crossing a unit of it costs `cost`, which is finite and above 0.
struct AreaInfo {
    std::string_view name = {};
    double cost = 1;
};

/// A tile's column and row, along the plan's two axes. Tile (0, 0) has its lowest corner at the world's zero.
struct TileId {
    std::int32_t column = 0;
    std::int32_t row = 0;

    friend bool operator==(const TileId&, const TileId&) = default;
};

/// Names an obstacle of a navmesh.
using ObstacleId = Id<struct ObstacleKind>;

/// Which of an obstacle's fields give its outline.
enum class ObstacleShape : std::uint8_t {
    box = 0,
    cylinder = 1,
    polygon = 2,
};

/// An upright shape that is cut out of the ground, grown by each size's radius, wherever it is in the body's way.
/// Only its own shape's measures are used. To leave those at their defaults and give new ones of another shape, such
/// as a `radius` of 2 for a box, is an error, since `shape` has most likely been forgotten.
struct ObstacleDef {
    ObstacleShape shape = ObstacleShape::box;
    /// Its centre, in height too.
    Vec3 position = {};
    /// For a box, the whole length of each side.
    Vec3 size = {1, 1, 1};
    /// For a cylinder.
    double radius = 0.5;
    /// For a cylinder or a polygon.
    double height = 2;
    /// For a polygon: its corners from `position`, in either direction. Their heights are ignored. They are copied.
    std::span<const Vec3> points = {};
    /// In degrees, turning +x towards the plan's other axis. With y up that is +z, so it is the opposite of a
    /// right-handed turn about +y, such as `rotation` gives.
    double yaw = 0;
    /// If set, it carves nothing and is not grown. It gives this area to the ground in its footprint, from a step below
    /// its bottom up to its top. Of two that overlap, the one that was added later wins.
    std::optional<Area> paint = std::nullopt;
    std::uint64_t user_data = 0;
};

/// A way between two places that is not walked: a jump, a ladder, a lift or a teleporter. It may be of any length.
struct LinkDef {
    Vec3 from = {};
    Vec3 to = {};
    bool two_way = true;
    /// 0 or more. By default its length, times the cost of its area.
    std::optional<double> cost = std::nullopt;
    /// A filter that excludes this area excludes the link.
    Area area = 0;
    /// No path takes a link that is switched off.
    bool enabled = true;
    /// A wide link can be crossed anywhere along two level segments, which are square to it and centred on its ends.
    double width = 0;
    /// For a wide link that is not square to its ends, or is upright: the direction of those segments.
    std::optional<Vec3> across = std::nullopt;
    /// How far an end may be moved to put it on the mesh. By default as for the ends of paths.
    std::optional<double> snap_range = std::nullopt;
    /// Only the sizes with at most this radius can use it.
    std::optional<double> max_radius = std::nullopt;
    std::uint64_t user_data = 0;
};

/// Where a link's ends are on the mesh. It can be used if both are there. An obstacle on an end takes that end away.
struct LinkEnds {
    std::optional<Vec3> from = std::nullopt;
    std::optional<Vec3> to = std::nullopt;
};

namespace detail {
struct MeshData;
}

/// The ground that bodies of one or more sizes can walk on, with its obstacles and links.
///
/// A NavMesh is a value over shared, immutable tiles: a copy costs a counter's increment, and nothing that is done to
/// one copy shows in another. Any number of threads may read and copy one, while none changes that very object. The
/// default one is empty. An edit takes effect on return, or is an error that changes nothing. `MeshEdit` has more of
/// them, and makes batches.
///
/// Calls that take a `size` answer as for an empty mesh if there is no such size. Those that fill a span return how
/// many elements there are, and write as many as fit.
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
    /// Returns the size of the saved mesh, and writes it if `buffer` is at least that large. Ids are kept.
    std::size_t save(std::span<std::byte> buffer = {}) const;

    /// The same ground, obstacles and links for one size: the first, with another radius, up to the bake's
    /// `max_radius`. It needs no source geometry.
    Result<NavMesh> with_radius(double radius, const Jobs& jobs = {}) const;

    /// Only the tiles under it are cut again. A stale id, in the calls that take one, is an error.
    Result<ObstacleId> add_obstacle(const ObstacleDef& def);
    Result<> set_obstacle(ObstacleId id, const ObstacleDef& def);
    Result<> remove_obstacle(ObstacleId id);
    Result<LinkId> add_link(const LinkDef& def);
    Result<> set_link(LinkId id, const LinkDef& def);
    Result<> remove_link(LinkId id);

    /// None for a stale id. An obstacle's `points` live until the mesh is changed.
    [[nodiscard]] std::optional<ObstacleDef> obstacle(ObstacleId id) const;
    [[nodiscard]] std::optional<LinkDef> link(LinkId id) const;
    [[nodiscard]] LinkEnds link_ends(LinkId id, int size = 0) const;
    /// The ids of all its obstacles, and of all its links.
    std::size_t obstacles(std::span<ObstacleId> ids = {}) const;
    std::size_t links(std::span<LinkId> ids = {}) const;

    /// The tiles that are loaded.
    std::size_t tiles(std::span<TileId> ids = {}) const;
    /// The tile under a point, whether or not it is loaded.
    [[nodiscard]] TileId tile_at(Vec3 point) const;
    /// A mesh of only these tiles, without obstacles or links. Save it as a blob, and give it to
    /// `MeshEdit::load_tiles`. It knows which of its neighbours are missing.
    [[nodiscard]] NavMesh part(std::span<const TileId> ids) const;

    /// Sizes are numbered from 0, in the order in which they were given.
    [[nodiscard]] int size_count() const;
    [[nodiscard]] BodySize size(int size) const;
    /// The smallest size that holds a body, or none.
    [[nodiscard]] std::optional<int> size_for(double radius, double height = 0) const;

    /// Counts the edits since the bake. A saved mesh keeps it.
    [[nodiscard]] std::uint64_t revision() const;
    /// Whether a path should be found again: the tiles or links that it crosses have changed, or the areas' costs. One
    /// that was not complete is stale after any edit. It takes a few steps for each tile, and none if nothing has
    /// changed.
    [[nodiscard]] bool is_stale(const Path& path) const;
    /// How many landmarks `MeshEdit::refresh_landmarks` has still to measure, over all sizes.
    [[nodiscard]] int missing_landmarks() const;

    /// Whether no size has anything to walk on.
    [[nodiscard]] bool empty() const;
    [[nodiscard]] Space space() const;
    /// The settings in force, with the automatic ones filled in.
    [[nodiscard]] BakeSettings settings() const;
    /// The number of areas that have a name, and each of them. The name lives until the mesh is changed.
    [[nodiscard]] int named_area_count() const;
    [[nodiscard]] AreaInfo area(Area area) const;
    [[nodiscard]] std::optional<Area> find_area(std::string_view name) const;
    /// Counted on each call, from every tile.
    [[nodiscard]] MeshInfo info(int size = 0) const;
    /// Of all that is saved but the counts of past edits. Equal on every platform and for any number of threads.
    [[nodiscard]] std::uint64_t hash() const;

    /// The ground at its true height, with its outlines and edges, the obstacles and the links.
    void draw(Canvas& canvas, int size = 0) const;

  private:
    friend struct detail::MeshData;
    const detail::MeshData* data_ = nullptr;
};

}  // namespace byway
