#include "explain/hops.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "explain/inputs.hpp"

namespace byway::detail {
namespace {

/// A walk that takes more search than this is not a short one.
constexpr std::uint64_t walk_budget = 512;

Vec3 moved(Vec3 point, Vec2 offset) { return {point.x + offset.x, point.y + offset.y, point.z}; }

double plan_length(const OutlineEdge& segment) { return length(plan(segment.to - segment.from)); }

/// How far above its feet the ground itself may come within a body's radius.
double foot_room(const BodySize& body) {
    const Vec2 slope = direction(body.slope);
    return std::max(body.climb, std::min(body.radius * slope.y / slope.x, body.height / 2));
}

}  // namespace

HopFinder::HopFinder(const NavMesh& mesh, const Scene& scene, const JumpLinkSettings& settings)
    : mesh_(&mesh),
      settings_(settings),
      body_(mesh.size(settings.size)),
      filter_{.size = settings.size},
      accuracy_(accuracy_of(mesh)),
      spacing_(settings.spacing > 0 ? settings.spacing : 2 * std::max(body_.radius, mesh.settings().cell)),
      stride_(std::max(body_.radius, mesh.settings().cell) / 4),
      blockers_(scene, mesh),
      query_(settings.allocator),
      path_(settings.allocator) {}

Array<Hop> HopFinder::find_all() {
    const Array<OutlineEdge> outline = outline_of(*mesh_, settings_.size);
    Array<std::uint32_t> order(outline.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t index) { return std::pair(-plan_length(outline[index]), index); });
    Array<Hop> hops;
    for (const std::uint32_t index : order) {
        try_edge(outline[index], index, hops);
    }
    return hops;
}

std::optional<Vec3> HopFinder::ground_below(Vec3 point, double depth) {
    const std::optional<MeshPoint> ground = query_.ground_below(*mesh_, outside(point), depth, filter_);
    return ground ? std::optional(swap_up(ground->position, mesh_->space())) : std::nullopt;
}

void HopFinder::try_edge(const OutlineEdge& edge, std::uint32_t index, Array<Hop>& hops) {
    const double edge_length = plan_length(edge);
    if (edge_length < accuracy_) {
        return;
    }
    const Vec2 left = left_of(plan(edge.to - edge.from)) * (1 / edge_length);
    const int count = std::max(round_to_int(edge_length / spacing_), 1);
    for (int trial = 0; trial < count; ++trial) {
        const Vec3 on_edge = edge.from + (edge.to - edge.from) * ((trial + 0.5) / count);
        // Drawing does not say which side the ground is on.
        for (const Vec2 inwards : {left, left * -1}) {
            if (const auto ledge = ground_below(moved(on_edge, inwards * (accuracy_ / 4)), body_.climb + accuracy_)) {
                try_from({.ledge = *ledge, .edge = index, .trial = trial}, inwards * -1, hops);
                break;
            }
        }
    }
}

/// Looks further and further out, and takes the nearest landing on each piece of ground that it passes over.
void HopFinder::try_from(Hop hop, Vec2 outwards, Array<Hop>& hops) {
    // Both ends keep a radius from the ledges, and the outline is only so accurate.
    const double nearest = 2 * body_.radius + 3 * accuracy_;
    const double depth = std::max(settings_.max_drop, settings_.max_rise) + accuracy_;
    const int last_stride = floor_to_int(settings_.max_gap / stride_) + 1;
    std::optional<double> served_height;
    for (hop.strides = 0; hop.strides <= last_stride; ++hop.strides) {
        const double distance = nearest + std::min(hop.strides * stride_, settings_.max_gap);
        const std::optional<Vec3> landing = ground_below(moved(hop.ledge, outwards * distance), depth);
        const bool is_served =
            landing && served_height && std::abs(landing->z - *served_height) <= body_.climb + stride_;
        served_height = is_served ? std::optional(landing->z) : std::nullopt;
        if (!landing || is_served) {
            continue;
        }
        hop.landing = *landing;
        const double drop = hop.ledge.z - landing->z;
        hop.outwards = drop <= settings_.max_drop + accuracy_ && -drop <= settings_.max_rise + accuracy_;
        hop.inwards = drop <= settings_.max_rise + accuracy_ && -drop <= settings_.max_drop + accuracy_;
        if ((!hop.outwards && !hop.inwards) || !is_clear(hop, hop)) {
            continue;
        }
        served_height = landing->z;
        if ((hop.outwards && !is_short_walk(hop.ledge, hop.landing)) ||
            (hop.inwards && !is_short_walk(hop.landing, hop.ledge))) {
            hops.push_back(hop);
        }
    }
}

/// The body goes across at the height of the higher end, and straight up or down at the other.
bool HopFinder::is_clear(const Hop& a, const Hop& b) const {
    // The mesh lets a body come nearer to a wall than its radius, by the accuracy of the outline.
    const double radius = std::max(body_.radius - 2 * accuracy_, body_.radius / 2);
    const std::array<Vec2, 4> corners = {plan(a.ledge), plan(b.ledge), plan(b.landing), plan(a.landing)};
    if (mesh_->space() == Space::flat) {
        return !blockers_.touch({corners, radius, -1, 1});
    }
    const double ledge = std::max(a.ledge.z, b.ledge.z);
    const double landing = std::max(a.landing.z, b.landing.z);
    const double lift = foot_room(body_) + accuracy_;
    const double top = std::max(std::max(ledge, landing) + body_.height - accuracy_, std::max(ledge, landing) + lift);
    const std::span<const Vec2> lower_end = std::span(corners).subspan(ledge < landing ? 0 : 2, 2);
    return !blockers_.touch({corners, radius, std::max(ledge, landing) + lift, top}) &&
           !blockers_.touch({lower_end, radius, std::min(ledge, landing) + lift, top});
}

bool HopFinder::is_clear_between(const Hop& a, const Hop& b) {
    const std::optional<RayHit> hit = query_.raycast(*mesh_, outside(a.landing), outside(b.landing), filter_);
    return hit && !hit->blocked && is_clear(a, b);
}

bool HopFinder::is_short_walk(Vec3 from, Vec3 to) {
    if (settings_.min_detour == 0 || !query_.is_reachable(*mesh_, outside(from), outside(to), filter_)) {
        return false;
    }
    const PathOptions options = {.follow_ground = false, .budget = walk_budget, .filter = filter_};
    return query_.find_path(*mesh_, outside(from), outside(to), path_, options) == PathStatus::complete &&
           path_.length() <= settings_.min_detour * length(to - from);
}

}  // namespace byway::detail
