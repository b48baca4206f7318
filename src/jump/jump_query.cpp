#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "jump/route.hpp"

namespace byway {

using namespace detail;
using namespace detail::jump;

JumpQueryData& JumpQueryData::of(JumpQuery& query) {
    if (query.data_ == nullptr) {
        query.data_ = create<JumpQueryData>(query.allocator_);
    }
    return *query.data_;
}

JumpQuery::JumpQuery(JumpQuery&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

JumpQuery& JumpQuery::operator=(JumpQuery&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

JumpQuery::~JumpQuery() { destroy(allocator_, data_); }

Path JumpQuery::find_path(const JumpMap& map, Vec3 start, Vec3 goal, const JumpPathOptions& options) {
    Path path(allocator_);
    find_path(map, start, goal, path, options);
    return path;
}

PathStatus JumpQuery::find_path(const JumpMap& map, Vec3 start, Vec3 goal, Path& path, const JumpPathOptions& options) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    auto& [router, route] = JumpQueryData::of(*this);
    router.find_route(map, start, goal, options, route);
    PathData& out = PathData::reset(path);
    static_cast<PathFacts&>(out) = route;
    if (route.status == PathStatus::invalid) {
        return out.status;
    }
    const Chart& chart = *JumpMapData::chart_of(map, options.body);
    out.corners.push_back(chart.build.axes.out(chart.point(route.start)));
    for_each_corner(chart, route, 0, [&](Vec2 corner, Leg leg, const Hop* hop) {
        if (hop != nullptr && leg != Leg::walk && leg != Leg::climb) {
            out.links.push_back(path_link(*JumpMapData::of(map), *hop, count_of(out.corners)));
        }
        out.corners.push_back(chart.build.axes.out(corner));
        out.legs.push_back(leg);
    });
    out.measure();
    return out.status;
}

PathReason JumpQuery::find_costs(const JumpMap& map, Vec3 start, std::span<const Vec3> goals, std::span<double> costs,
                                 const JumpPathOptions& options) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    return JumpQueryData::of(*this).router.find_costs(map, start, goals, costs, options);
}

void JumpQuery::draw_route(const JumpMap& map, Canvas& canvas) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    const Chart* chart = data_ != nullptr ? JumpMapData::chart_of(map, data_->route.size) : nullptr;
    if (chart == nullptr || data_->route.status == PathStatus::invalid ||
        data_->route.map_stamp != JumpMapData::of(map)->stamp) {
        return;
    }
    const Vec3 start = chart->build.axes.out(chart->point(data_->route.start));
    Vec3 at = start;
    for_each_corner(*chart, data_->route, 0, [&](Vec2 corner, Leg leg, const Hop* hop) {
        const Vec3 from = std::exchange(at, chart->build.axes.out(corner));
        const DrawTag tag = {.kind = leg == Leg::custom ? DrawKind::route_link : DrawKind::route};
        if (hop != nullptr && leg != Leg::custom) {
            draw_flight(*chart, hop->take_off, (*chart)[hop->take_off.span].links[hop->link], tag, canvas);
        } else if (canvas.wants(tag.kind)) {
            canvas.line(from, at, tag);
        }
    });
    for (const auto& [point, kind] : {std::pair(start, DrawKind::route_start), std::pair(at, DrawKind::route_end)}) {
        if (canvas.wants(kind)) {
            canvas.point(point, {.kind = kind});
        }
    }
}

PathReason JumpCosts::find_costs(Vec3 start, std::span<const Vec3> goals, std::span<double> costs) const {
    return query_->find_costs(*map_, start, goals, costs, {.body = body_});
}

std::optional<Vec3> JumpCosts::place(Vec3 /*start*/, Vec3 point, std::optional<double> range) const {
    const Chart* chart = JumpMapData::chart_of(*map_, body_);
    return chart != nullptr ? map_->nearest_point(point, range.value_or(chart->build.default_snap_range()), body_)
                            : std::nullopt;
}

Result<> JumpCosts::validate() const {
    if (JumpMapData::chart_of(*map_, body_) == nullptr) {
        return invalid("the jump map has ", map_->body_count(), " bodies, and none with the number ", body_);
    }
    return {};
}

}  // namespace byway
