#include "explain/breaks.hpp"

#include <algorithm>
#include <cmath>

#include "explain/inputs.hpp"
#include "explain/outline.hpp"

namespace byway::detail {
namespace {

constexpr double most_samples = 8192;

struct Sample {
    Vec3 position;
    /// The link that lands here.
    const PathLink* link = nullptr;
};

Array<Sample> samples_along(const Path& route, double spacing) {
    const std::span<const Vec3> corners = route.corners();
    std::span<const PathLink> links = route.links();
    Array<Sample> samples = {{corners.front()}};
    for (std::size_t index = 1; index < corners.size(); ++index) {
        if (!links.empty() && links.front().landing == index) {
            samples.push_back({corners[index], links.data()});
            links = links.subspan(1);
            continue;
        }
        const Vec3 leg = corners[index] - corners[index - 1];
        const int count = floor_to_int(length(leg) / spacing) + 1;
        for (int step = 1; step <= count; ++step) {
            samples.push_back({corners[index - 1] + leg * (static_cast<double>(step) / count)});
        }
    }
    return samples;
}

double distance_to(const OutlineEdge& segment, Vec2 point) {
    return length(nearest_on_segment(point, plan(segment.from), plan(segment.to)) - point);
}

/// Those that come within `reach` of a place in plan view, and are on its storey.
void keep_near(Array<OutlineEdge>& segments, Vec3 place, double reach, double storey) {
    std::erase_if(segments, [&](const OutlineEdge& segment) {
        const auto [low, high] = std::minmax(segment.from.z, segment.to.z);
        return distance_to(segment, plan(place)) > reach || low > place.z + storey || high < place.z - storey;
    });
}

bool crosses(const OutlineEdge& leg, Vec2 a, Vec2 b) {
    const Vec2 from = plan(leg.from);
    const Vec2 to = plan(leg.to);
    return (cross(b - a, from - a) < 0) != (cross(b - a, to - a) < 0) &&
           (cross(to - from, a - from) < 0) != (cross(to - from, b - from) < 0);
}

}  // namespace

Break find_break(Inquiry& inquiry, const Path& route, const Variant& failing) {
    const double accuracy = accuracy_of(inquiry.mesh());
    const Array<Sample> samples = samples_along(route, std::max(4 * accuracy, route.length() / most_samples));
    MeshQuery& query = inquiry.query();
    const auto has_ground = [&](std::size_t index) {
        return query.is_walkable(failing.mesh, samples[index].position, failing.filter);
    };
    const auto is_reached = [&](std::size_t index) {
        return query.is_reachable(failing.mesh, samples.front().position, samples[index].position, failing.filter);
    };
    // From the far end, because the route may cut through things that the real body can go round.
    std::size_t last = samples.size() - 1;
    while (last > 0 && !(has_ground(last) && is_reached(last))) {
        --last;
    }
    const std::size_t beyond = std::min(last + 1, samples.size() - 1);
    std::size_t resumes = beyond;
    while (resumes + 1 < samples.size() && !has_ground(resumes)) {
        ++resumes;
    }
    return {.last = samples[last].position,
            .first_beyond = samples[beyond].position,
            .middle = samples[(last + resumes + 1) / 2].position,
            .link = samples[beyond].link != nullptr ? std::optional(*samples[beyond].link) : std::nullopt};
}

std::optional<Opening> narrowest_opening(const Variant& thin, const Path& route, Vec3 place, double reach) {
    const Space space = thin.mesh.space();
    const Vec3 center = swap_up(place, space);
    const double storey = thin.mesh.size(thin.filter.size).height / 2;
    Array<OutlineEdge> walls = outline_of(thin.mesh, thin.filter.size);
    keep_near(walls, center, reach, storey);
    Array<OutlineEdge> legs;
    for (std::size_t index = 1; index < route.corners().size(); ++index) {
        legs.push_back({swap_up(route.corners()[index - 1], space), swap_up(route.corners()[index], space)});
    }
    keep_near(legs, center, reach, storey);

    // The shortest line between two segments starts at an end of one of them. `center` serves between long ones.
    std::optional<Opening> best;
    for (const OutlineEdge& one : walls) {
        const Vec2 abreast = nearest_on_segment(plan(center), plan(one.from), plan(one.to));
        for (const Vec2 a : {abreast, plan(one.from), plan(one.to)}) {
            for (const OutlineEdge& other : walls) {
                const Vec2 b = nearest_on_segment(a, plan(other.from), plan(other.to));
                const Vec2 middle = (a + b) * 0.5;
                if ((!best || length(b - a) < best->width) && length(middle - plan(center)) <= reach &&
                    std::ranges::any_of(legs, [&](const OutlineEdge& leg) { return crosses(leg, a, b); })) {
                    best = {swap_up({middle.x, middle.y, center.z}, space), length(b - a)};
                }
            }
        }
    }
    if (best) {
        best->width += 2 * thinnest_radius(thin.mesh);
    }
    return best;
}

}  // namespace byway::detail
