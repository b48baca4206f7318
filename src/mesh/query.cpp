#include "core/float_mode.hpp"
#include "mesh/exact_search.hpp"
#include "mesh/reach.hpp"

namespace byway {

using namespace detail;

struct detail::QueryData {
    Reach reach;
    ExactSearch search;
    RouteWriter writer;
};

namespace {

/// Finite, and small enough that its square is.
bool is_usable(Vec3 point) { return dot(point, point) < 1e200; }

std::optional<MeshPoint> to_mesh_point(const Layout& layout, const Spot& spot) {
    if (!spot) {
        return std::nullopt;
    }
    return MeshPoint{layout.to_world(spot.position(layout)), spot.distance * layout.step,
                     spot.tile->polygons[spot.polygon].area};
}

bool has_one_cost(const AreaTable& areas) {
    return std::ranges::all_of(areas, [&](const NamedArea& area) { return area.cost == areas[0].cost; });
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
    PathData& result = PathData::reset(path);
    const bool has_usable_range = options.snap_range.value_or(0) >= 0;
    if (!is_usable(start) || !is_usable(goal) || !has_usable_range) {
        return result.fail(PathReason::bad_input);
    }
    if (mesh.empty()) {
        return result.fail(PathReason::no_map);
    }
    const MeshData& map = *MeshData::of(mesh);
    const Layout& layout = map.layout;
    const double range = options.snap_range.value_or(map.snap_range()) / layout.step;
    const Spot from = nearest_spot(map, layout.to_steps(start), range);
    if (!from) {
        return result.fail(PathReason::start_off_map);
    }
    Spot to = nearest_spot(map, layout.to_steps(goal), range);
    result.start_moved = from.distance * layout.step;
    result.goal_moved = to ? to.distance * layout.step : 0;
    result.status = PathStatus::complete;
    result.reason = PathReason::none;

    QueryData& scratch = data();
    if (!scratch.reach.spread(map, from, to)) {
        result.status = PathStatus::partial;
        result.reason = to ? PathReason::unreachable : PathReason::goal_off_map;
        to = scratch.reach.nearest_to(layout, layout.to_steps(goal));
    }
    if (scratch.search.run(map, from, to, options.budget)) {
        result.is_shortest = has_one_cost(map.areas);
    } else {
        const bool is_spent = options.budget != 0 && scratch.search.expansions() == options.budget;
        result.status = is_spent ? PathStatus::out_of_budget : PathStatus::partial;
        result.reason = is_spent ? PathReason::budget : PathReason::unreachable;
    }
    result.expansions = scratch.search.expansions();
    scratch.writer.write(map, scratch.search.way(), options.follow_ground, result);
    return result.status;
}

// These two need no scratch memory yet. They are members so that all questions are asked in one way.

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
std::optional<MeshPoint> MeshQuery::nearest_point(const NavMesh& mesh, Vec3 point, double range) {
    const FloatModeScope mode;
    if (mesh.empty() || !is_usable(point) || std::isnan(range) || range < 0) {
        return std::nullopt;
    }
    const MeshData& map = *MeshData::of(mesh);
    return to_mesh_point(map.layout, nearest_spot(map, map.layout.to_steps(point), range / map.layout.step));
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static)
std::optional<MeshPoint> MeshQuery::ground_below(const NavMesh& mesh, Vec3 point, double depth) {
    const FloatModeScope mode;
    if (mesh.empty() || !is_usable(point)) {
        return std::nullopt;
    }
    const MeshData& map = *MeshData::of(mesh);
    return to_mesh_point(map.layout, spot_below(map, map.layout.to_steps(point), depth / map.layout.step));
}

}  // namespace byway
