// The questions that a navmesh answers.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "byway/mesh.hpp"
#include "byway/path.hpp"

namespace byway {

/// A polygon or a link that a search is about to use.
struct Passage {
    /// The middle of the polygon, or where the link starts.
    Vec3 position = {};
    Area area = 0;
    /// Null for a polygon.
    LinkId link = {};
    std::uint64_t user_data = 0;
};

/// Who is asking.
struct Filter {
    /// One of the mesh's sizes. `NavMesh::size_for` chooses it for a body.
    int size = 0;
    /// Bit n keeps the body's centre out of area n.
    std::uint64_t excluded_areas = 0;
    /// By area, in place of the mesh's own costs. Each is finite and above 0. Areas past its end keep theirs.
    std::span<const double> area_costs = {};
    /// Multiplies the cost of a passage by 1 or more, or bars it by returning infinity. Only paths and costs call it.
    /// It must give the same answer throughout a search, and it rules out the exact one.
    double (*cost_factor)(const Passage& passage, void* user) = nullptr;
    void* user = nullptr;
};

/// A place on a mesh.
struct MeshPoint {
    /// On the ground itself.
    Vec3 position = {};
    /// From the point that was asked about.
    double distance = 0;
    Area area = 0;
};

/// How `MeshQuery::find_path` and `PathSearch` search.
struct PathOptions {
    /// How far an end may be moved to put it on the mesh. By default four radii, and at least four cells.
    std::optional<double> snap_range = std::nullopt;
    /// Adds corners so that the path stays within the bake's `height_error` of the ground, and rides over the edges of
    /// steps. Without it there are only the turns.
    bool follow_ground = true;
    /// The search stops as `out_of_budget` after this many expansions. 0: no limit. A `PathSearch` can go on from
    /// there.
    std::uint64_t budget = 0;
    /// Several times faster, for paths that are on average less than 1% longer.
    bool fast = false;
    Filter filter = {};
};

/// What a straight walk meets.
struct RayHit {
    /// False if it came to its end.
    bool blocked = false;
    /// Where it stopped, on the ground.
    Vec3 position = {};
    /// How much of the way that is, from 0 to 1.
    double fraction = 1;
    /// Level and of unit length, from the wall into the ground. Zero if it was not blocked.
    Vec3 normal = {};
};

/// A place on a wall of the mesh.
struct EdgePoint {
    Vec3 position = {};
    /// In plan view.
    double distance = 0;
    /// Level and of unit length, into the ground.
    Vec3 normal = {};
};

/// Where random points may lie.
struct RandomOptions {
    /// With `radius`, points are no further than that from `center`.
    Vec3 center = {};
    std::optional<double> radius = std::nullopt;
    /// Only points that a path from `center` can reach.
    bool reachable = false;
    Filter filter = {};
};

/// A convex polygon of the mesh.
struct MeshPolygon {
    /// On the ground, anticlockwise from above.
    std::span<const Vec3> corners = {};
    Area area = 0;
    TileId tile = {};
};

namespace detail {
struct QueryData;
struct SearchData;
}  // namespace detail

/// Scratch memory for questions about meshes. Use one for each thread. It keeps nothing of a mesh between calls, and
/// stops allocating once it is warm.
///
/// Points that start a walk are first moved on to the mesh, as the ends of paths are. An answer is none if that fails,
/// or if a number is not finite or a filter is not valid.
class MeshQuery {
  public:
    MeshQuery() = default;
    explicit MeshQuery(const Allocator* allocator) : allocator_(allocator) {}
    MeshQuery(MeshQuery&& other) noexcept;
    MeshQuery& operator=(MeshQuery&& other) noexcept;
    ~MeshQuery();

    /// The cheapest path, across tiles, storeys and links. Where all ground costs the same it is exactly the shortest
    /// in plan view, and otherwise within about 1% of the cheapest.
    [[nodiscard]] Path find_path(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options = {});
    /// The same, into a path whose memory is used again.
    PathStatus find_path(const NavMesh& mesh, Vec3 start, Vec3 goal, Path& path, const PathOptions& options = {});

    /// The cost of a path to each goal, in one search, or infinity where there is no way. `costs` has room for each
    /// goal. Returns `none`, or the reason that all are infinite. Ends are moved by up to the default `snap_range`.
    PathReason find_costs(const NavMesh& mesh, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                          const Filter& filter = {});

    /// Whether a path with the default `snap_range` would be complete, without searching for one.
    [[nodiscard]] bool is_reachable(const NavMesh& mesh, Vec3 start, Vec3 goal, const Filter& filter = {});

    /// The nearest place on the mesh, or none within `range`. A point over or under a polygon moves straight up or
    /// down.
    [[nodiscard]] std::optional<MeshPoint> nearest_point(const NavMesh& mesh, Vec3 point, double range,
                                                         const Filter& filter = {});
    /// The first place on the mesh straight below `point`, no further than `depth`. Ground up to a step above the point
    /// counts too, so that feet which have sunk a little find their own floor.
    [[nodiscard]] std::optional<MeshPoint> ground_below(const NavMesh& mesh, Vec3 point, double depth = 1e30,
                                                        const Filter& filter = {});
    /// Whether the mesh is within a step straight above or below the point.
    [[nodiscard]] bool is_walkable(const NavMesh& mesh, Vec3 point, const Filter& filter = {});

    /// Walks straight towards `to` in plan view, over whatever storey that leads to. Grazing a wall does not block it.
    [[nodiscard]] std::optional<RayHit> raycast(const NavMesh& mesh, Vec3 from, Vec3 to, const Filter& filter = {});
    /// Moves as near to `to` as a short walk can, along walls if it meets any. `distance` is how far short it stops.
    [[nodiscard]] std::optional<MeshPoint> slide(const NavMesh& mesh, Vec3 from, Vec3 to, const Filter& filter = {});
    /// The nearest wall or ledge of the ground that the point is on, or none within `range`.
    [[nodiscard]] std::optional<EdgePoint> nearest_edge(const NavMesh& mesh, Vec3 point, double range = 1e30,
                                                        const Filter& filter = {});

    /// Evenly spread by area. None if there is no such ground.
    [[nodiscard]] std::optional<Vec3> random_point(const NavMesh& mesh, RandomState& random,
                                                   const RandomOptions& options = {});
    /// Fills a span, for little more than the cost of one. Returns false if there is no such ground.
    bool random_points(const NavMesh& mesh, RandomState& random, std::span<Vec3> points,
                       const RandomOptions& options = {});

    /// The polygons whose bounds meet a box, which may be infinite. They live until this query's next call.
    [[nodiscard]] std::span<const MeshPolygon> polygons_in(const NavMesh& mesh, const Bounds& box,
                                                           const Filter& filter = {});

  private:
    detail::QueryData& data();

    const Allocator* allocator_ = nullptr;
    detail::QueryData* data_ = nullptr;
};

/// A search that is spread over several ticks. Its result is the same as `find_path`'s, however it is sliced. It holds
/// a copy of the mesh until it ends, so edits do not disturb it; ask `NavMesh::is_stale` about the result.
class PathSearch {
  public:
    PathSearch() = default;
    explicit PathSearch(const Allocator* allocator) : allocator_(allocator) {}
    PathSearch(PathSearch&& other) noexcept;
    PathSearch& operator=(PathSearch&& other) noexcept;
    ~PathSearch();

    /// Gives up any search before. The options are copied, but the filter's callback stays in use until the search
    /// ends. Their `budget` is not used.
    void start(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options = {});
    /// Does up to `budget` more expansions, where 0 is no limit, and fills the path with the best so far. The status is
    /// `out_of_budget` until the search ends.
    PathStatus resume(std::uint64_t budget, Path& path);

  private:
    const Allocator* allocator_ = nullptr;
    detail::SearchData* data_ = nullptr;
};

}  // namespace byway
