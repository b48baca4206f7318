#include "bake3d/bevels.hpp"

namespace byway::detail {
namespace {

/// A bevel need not be welded to its floor: it may be this many bits away.
constexpr double slack = 2.5;

Bounds bounds_of(std::span<const Vec3> points, double margin) {
    Bounds bounds = no_bounds;
    for (const Vec3 point : points) {
        include(bounds, point);
    }
    return {bounds.min - Vec3{margin, margin, margin}, bounds.max + Vec3{margin, margin, margin}};
}

bool overlap(const Bounds& a, const Bounds& b) {
    // Without branches: most pairs fail, but each on another axis.
    const Vec3 ahead = a.min - b.max;
    const Vec3 behind = b.min - a.max;
    return std::max({ahead.x, ahead.y, ahead.z, behind.x, behind.y, behind.z}) <= 0;
}

/// Whether a segment comes near a face that looks up.
bool comes_near(Vec3 from, Vec3 to, const Face& face) {
    double first = 0;
    double last = 1;
    const auto keep_below_slack = [&](Vec3 normal, Vec3 through) {
        const double limit = slack * length(normal);
        const double start = dot(normal, from - through) - limit;
        const double end = dot(normal, to - through) - limit;
        if (start > 0) {
            first = std::max(first, end < start ? start / (start - end) : 2);
        } else if (end > 0) {
            last = std::min(last, start / (start - end));
        }
    };
    const Vec3 normal = normal_of(face.corners);
    keep_below_slack(normal, face.corners[0]);
    keep_below_slack(normal * -1, face.corners[0]);
    for (std::size_t i = 0; i < 3; ++i) {
        keep_below_slack(cross(face.corners[(i + 1) % 3] - face.corners[i], normal), face.corners[i]);
    }
    return first <= last;
}

}  // namespace

void BevelFinder::add_floors(TileFaces& tile, std::uint32_t block, const BakeBody& body) {
    bool has_rims = false;
    for (const std::uint32_t index : tile.others[block]) {
        if (!tile.faces[index].is_bevel) {
            continue;
        }
        if (!std::exchange(has_rims, true)) {
            list_rims(tile, block);
        }
        const std::uint32_t floor = highest_floor_at(tile.faces[index], tile, body);
        if (floor == none) {
            continue;
        }
        Face face = tile.faces[floor];
        face.corners = tile.faces[index].corners;
        face.open_edges = 0b111;
        face.shell = none;
        face.bevel = tile.faces[index].has_slope ? index : none;
        face.heights = {};
        for (Vec3& corner : face.corners) {
            corner.z = face.slope.at(plan(corner));
            face.heights.include({static_cast<float>(corner.z), static_cast<float>(corner.z)});
        }
        tile.faces.push_back(face);
    }
}

void BevelFinder::list_rims(const TileFaces& tile, std::uint32_t block) {
    rims_.clear();
    for (const std::uint32_t index : tile.floors[block]) {
        const Face& floor = tile.faces[index];
        for (std::size_t i = 0; i < 3; ++i) {
            if ((floor.open_edges >> i & 1) != 0) {
                const std::array<Vec3, 2> ends = {floor.corners[i], floor.corners[(i + 1) % 3]};
                rims_.push_back({ends[0], ends[1], bounds_of(ends, 0), index});
            }
        }
    }
    // Rims that tie are of one floor, and their order reaches no result.
    std::ranges::sort(rims_, {}, [](const Rim& rim) { return std::pair(rim.bounds.min.z, rim.floor); });
    double highest = -infinity;
    for (Rim& rim : rims_) {
        rim.highest_so_far = highest = std::max(highest, rim.bounds.max.z);
    }
}

std::uint32_t BevelFinder::highest_floor_at(const Face& bevel, const TileFaces& tile, const BakeBody& body) const {
    const Bounds bounds = bounds_of(bevel.corners, slack);
    const Vec2 middle = plan(bevel.corners[0] + bevel.corners[1] + bevel.corners[2]) * (1.0 / 3);
    std::uint32_t best = none;
    double best_height = -infinity;
    const auto first = std::ranges::lower_bound(rims_, bounds.min.z, {}, &Rim::highest_so_far);
    for (const Rim& rim : std::span(first, rims_.end())) {
        if (rim.bounds.min.z > bounds.max.z) {
            break;
        }
        if (!overlap(rim.bounds, bounds)) {
            continue;
        }
        const Slope& slope = tile.faces[rim.floor].slope;
        const auto is_within_a_step = [&](Vec3 corner) {
            return std::abs(corner.z - slope.at(plan(corner))) <= body.climb;
        };
        if (slope.at(middle) > best_height && std::ranges::all_of(bevel.corners, is_within_a_step) &&
            comes_near(rim.from, rim.to, bevel)) {
            best = rim.floor;
            best_height = slope.at(middle);
        }
    }
    return best;
}

}  // namespace byway::detail
