#include "byway/query.hpp"

#include "core/float_mode.hpp"
#include "mesh/nearby.hpp"
#include "mesh/own_side.hpp"
#include "mesh/path_finder.hpp"
#include "mesh/ray.hpp"

namespace byway {

using namespace detail;

struct detail::QueryData {
    PathFinder finder;
    Terms terms;
    Nearby nearby;
    Array<MeshPolygon> polygons;
    Array<Vec3> corners;
};

struct detail::SearchData {
    NavMesh mesh;
    PathFinder finder;
    /// Kept once the search has ended, so that the mesh need not be.
    Path result{AllocatorScope::current()};
};

namespace {

/// A random point that falls outside its ball is drawn again, up to this often.
constexpr int most_draws = 1000;

/// None if the mesh has no such size, or a point or the filter is not usable.
template <typename... Points>
std::optional<Walkable> ground_for(const NavMesh& mesh, const Filter& filter, Points... points) {
    const Net* net = MeshData::net_of(mesh, filter.size);
    if (net == nullptr || !(is_usable(points, net->layout.space) && ...) || !has_usable_costs(filter)) {
        return std::nullopt;
    }
    return Walkable{net->tiles, net->layout, filter.excluded_areas};
}

Spot start_of_walk(const std::optional<Walkable>& ground, Vec3 point) {
    return ground ? nearest_spot(*ground, ground->layout.to_steps(point), ground->layout.snap_range) : Spot{};
}

Vec2 in_tile(const Layout& layout, const Tile& tile, Vec3 world) {
    return plan(layout.to_steps(world)) - layout.origin_of(tile.key);
}
Vec3 in_world(const Layout& layout, const Spot& spot) { return layout.to_world(spot.position(layout)); }
Vec3 direction_in_world(const Layout& layout, Vec2 direction) {
    return swap_up({direction.x, direction.y, 0}, layout.space) + Vec3{};
}

std::optional<MeshPoint> to_mesh_point(const Layout& layout, const Spot& spot) {
    if (!spot) {
        return std::nullopt;
    }
    return MeshPoint{in_world(layout, spot), spot.distance * layout.step, spot.in().area};
}

/// Calls `visit(tile, index, box)` for the polygons whose bounds may meet a box of steps. That `box` is in the tile.
template <typename Visit>
void for_each_polygon_in(const Walkable& ground, const Bounds& box, Visit visit) {
    ground.tiles.for_each_in(
        ground.layout.tiles_round(plan(box.min), plan(box.max), 1), [&](TileKey key, const Tile& tile) {
            const Vec2 corner = ground.layout.origin_of(key);
            const Vec3 origin = {corner.x, corner.y, tile.base()};
            const Bounds own = {box.min - origin, box.max - origin};
            for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
                const Tile::Polygon& polygon = tile.polygons[index];
                if (polygon.box.max.x >= own.min.x && polygon.box.min.x <= own.max.x &&
                    polygon.box.max.y >= own.min.y && polygon.box.min.y <= own.max.y && ground.allows(polygon.area) &&
                    polygon.ground->high >= own.min.z && polygon.ground->low <= own.max.z) {
                    visit(tile, index, own);
                }
            }
        });
}

}  // namespace

MeshQuery::MeshQuery(MeshQuery&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

MeshQuery& MeshQuery::operator=(MeshQuery&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

MeshQuery::~MeshQuery() { destroy(allocator_, data_); }

QueryData& MeshQuery::data() {
    if (data_ == nullptr) {
        data_ = create<QueryData>(allocator_);
    }
    return *data_;
}

Path MeshQuery::find_path(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options) {
    Path path(allocator_);
    find_path(mesh, start, goal, path, options);
    return path;
}

PathStatus MeshQuery::find_path(const NavMesh& mesh, Vec3 start, Vec3 goal, Path& path, const PathOptions& options) {
    const FloatModeScope mode;
    PathFinder& finder = data().finder;
    finder.start(mesh, start, goal, options, options.budget != 0);
    finder.resume(options.budget, PathData::reset(path));
    return path.status();
}

PathReason MeshQuery::find_costs(const NavMesh& mesh, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                                 const Filter& filter) {
    const FloatModeScope mode;
    return data().finder.find_costs(mesh, start, goals, costs, filter);
}

bool MeshQuery::is_reachable(const NavMesh& mesh, Vec3 start, Vec3 goal, const Filter& filter) {
    const FloatModeScope mode;
    return data().finder.is_reachable(mesh, start, goal, filter);
}

// The next three need no scratch memory. They are members so that all questions are asked in one way.
// NOLINTBEGIN(readability-convert-member-functions-to-static)

std::optional<MeshPoint> MeshQuery::nearest_point(const NavMesh& mesh, Vec3 point, double range, const Filter& filter) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, filter, point);
    if (!ground || std::isnan(range) || range < 0) {
        return std::nullopt;
    }
    const Layout& layout = ground->layout;
    return to_mesh_point(layout, nearest_spot(*ground, layout.to_steps(point), range / layout.step));
}

std::optional<MeshPoint> MeshQuery::ground_below(const NavMesh& mesh, Vec3 point, double depth, const Filter& filter) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, filter, point);
    if (!ground) {
        return std::nullopt;
    }
    const Layout& layout = ground->layout;
    return to_mesh_point(layout, spot_below(*ground, layout.to_steps(point), depth / layout.step));
}

std::optional<RayHit> MeshQuery::raycast(const NavMesh& mesh, Vec3 from, Vec3 to, const Filter& filter) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, filter, from, to);
    const Spot start = start_of_walk(ground, from);
    if (!start) {
        return std::nullopt;
    }
    const Layout& layout = ground->layout;
    Ray ray(*ground, *start.tile, start.polygon, start.at, in_tile(layout, *start.tile, to));
    while (ray.advance()) {
    }
    RayHit hit = {ray.wall() != none, in_world(layout, Spot::on(ray.tile(), ray.polygon(), ray.at())), ray.fraction()};
    if (hit.blocked) {
        const Array<Tile::Edge>& edges = ray.tile().edges;
        const Vec2 normal = left_of(to_vec2(edges[edges[ray.wall()].next].from - edges[ray.wall()].from));
        hit.normal = direction_in_world(layout, normal * (1 / length(normal)));
    }
    return hit;
}

// NOLINTEND(readability-convert-member-functions-to-static)

bool MeshQuery::is_walkable(const NavMesh& mesh, Vec3 point, const Filter& filter) {
    return ground_below(mesh, point, mesh.size(filter.size).climb, filter).has_value();
}

std::optional<MeshPoint> MeshQuery::slide(const NavMesh& mesh, Vec3 from, Vec3 to, const Filter& filter) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, filter, from, to);
    const Spot start = start_of_walk(ground, from);
    if (!start) {
        return std::nullopt;
    }
    const Layout& layout = ground->layout;
    const Spot end = data().nearby.slide(*ground, start, in_tile(layout, *start.tile, to));
    return to_mesh_point(layout, on_own_side(*ground, end, in_tile(layout, *end.tile, to)));
}

std::optional<EdgePoint> MeshQuery::nearest_edge(const NavMesh& mesh, Vec3 point, double range, const Filter& filter) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, filter, point);
    const Spot start = start_of_walk(ground, point);
    if (!start) {
        return std::nullopt;
    }
    const Layout& layout = ground->layout;
    const auto [spot, normal] = data().nearby.closest_wall(*ground, start, range / layout.step);
    if (!spot) {
        return std::nullopt;
    }
    return EdgePoint{in_world(layout, spot), spot.distance * layout.step, direction_in_world(layout, normal)};
}

std::optional<Vec3> MeshQuery::random_point(const NavMesh& mesh, RandomState& random, const RandomOptions& options) {
    Vec3 point;
    return random_points(mesh, random, {&point, 1}, options) ? std::optional(point) : std::nullopt;
}

bool MeshQuery::random_points(const NavMesh& mesh, RandomState& random, std::span<Vec3> points,
                              const RandomOptions& options) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, options.filter, options.center);
    const bool has_usable_radius = options.radius.value_or(0) >= 0;
    QueryData& scratch = data();
    if (!ground || !has_usable_radius || scratch.terms.set(mesh, options.filter) != PathReason::none) {
        return false;
    }
    Reach& reach = scratch.finder.reach();
    if (options.reachable) {
        const Spot start = start_of_walk(ground, options.center);
        if (!start) {
            return false;
        }
        reach.spread(scratch.terms, start, {});
    }
    const Layout& layout = ground->layout;
    const Vec3 centre = layout.to_steps(options.center);
    const double radius = options.radius.value_or(infinity) / layout.step;
    const Vec3 half = {radius, radius, radius};
    // The nearest place stands in for a draw when the ball holds next to no ground.
    NearestSpot nearest(layout, centre, radius);
    scratch.nearby.clear_lots();
    for_each_polygon_in(*ground, {centre - half, centre + half},
                        [&](const Tile& tile, std::uint32_t index, const Bounds& box) {
                            if (!options.reachable || reach.holds(tile, tile.polygons[index])) {
                                scratch.nearby.add_lots(tile, index, box);
                                nearest.consider(tile, index);
                            }
                        });
    if (!nearest.best()) {
        return false;
    }
    for (Vec3& point : points) {
        Spot spot;
        for (int draw = 0; draw < most_draws && !spot; ++draw) {
            spot = scratch.nearby.draw_lot(random);
            spot = spot && length(spot.position(layout) - centre) <= radius ? spot : Spot{};
        }
        point = in_world(layout, spot ? spot : nearest.best());
    }
    return true;
}

std::span<const MeshPolygon> MeshQuery::polygons_in(const NavMesh& mesh, const Bounds& box, const Filter& filter) {
    const FloatModeScope mode;
    const std::optional<Walkable> ground = ground_for(mesh, filter);
    const bool is_box =
        box.min.x <= box.max.x && box.min.y <= box.max.y && (box.min.z <= box.max.z || mesh.space() == Space::flat);
    if (!ground || !is_box) {
        return {};
    }
    const Layout& layout = ground->layout;
    QueryData& scratch = data();
    scratch.polygons.clear();
    scratch.corners.clear();
    for_each_polygon_in(*ground, {layout.to_steps(box.min), layout.to_steps(box.max)},
                        [&](const Tile& tile, std::uint32_t index, const Bounds& /*box*/) {
                            const Tile::Polygon& polygon = tile.polygons[index];
                            for (const Tile::Edge& edge : tile.edges_of(polygon)) {
                                scratch.corners.push_back(in_world(layout, Spot::on(tile, index, to_vec2(edge.from))));
                            }
                            const std::span<Vec3> corners = std::span(scratch.corners).last(polygon.edge_count);
                            if (layout.space == Space::y_up) {
                                std::ranges::reverse(corners);
                            }
                            scratch.polygons.push_back({corners, polygon.area, {tile.key.x, tile.key.y}});
                        });
    // The corners have moved as their array grew.
    std::span<const Vec3> rest = scratch.corners;
    for (MeshPolygon& polygon : scratch.polygons) {
        polygon.corners = rest.first(polygon.corners.size());
        rest = rest.subspan(polygon.corners.size());
    }
    return scratch.polygons;
}

PathSearch::PathSearch(PathSearch&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

PathSearch& PathSearch::operator=(PathSearch&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

PathSearch::~PathSearch() { destroy(allocator_, data_); }

void PathSearch::start(const NavMesh& mesh, Vec3 start, Vec3 goal, const PathOptions& options) {
    const FloatModeScope mode;
    if (data_ == nullptr) {
        data_ = create<SearchData>(allocator_);
    }
    data_->mesh = mesh;
    data_->finder.start(data_->mesh, start, goal, options, true);
    PathData::reset(data_->result).status = PathStatus::out_of_budget;
}

PathStatus PathSearch::resume(std::uint64_t budget, Path& path) {
    const FloatModeScope mode;
    if (data_ == nullptr) {
        return PathData::reset(path).status;
    }
    if (data_->result.status() == PathStatus::out_of_budget) {
        data_->finder.resume(budget, PathData::reset(data_->result));
    }
    if (data_->result.status() != PathStatus::out_of_budget) {
        data_->mesh = {};
    }
    path = data_->result;
    return path.status();
}

}  // namespace byway
