#include "bake3d/bevels.hpp"

#include <bit>

namespace byway::detail {
namespace {

/// A bevel need not be welded to its floor: it may be this many bits away.
constexpr float slack = 2.5F;

Range heights_of(Vec3 from, Vec3 to) {
    return {static_cast<float>(std::min(from.z, to.z)), static_cast<float>(std::max(from.z, to.z))};
}

Extent extent_of(Vec3 from, Vec3 to) {
    Extent box;
    box.include(plan(from));
    box.include(plan(to));
    return box;
}

bool meets(Vec3 from, Vec3 to, const Extent& box, Range heights) {
    // Without branches: many fail, but each on another axis.
    const Extent own = extent_of(from, to);
    const auto [low, high] = heights_of(from, to);
    return std::max({own.west - box.east, box.west - own.east, own.south - box.north, box.south - own.north,
                     low - heights.high, heights.low - high}) <= 0;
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

void BevelFinder::add_floors(TileFaces& tile, std::uint32_t block) {
    bool has_rims = false;
    for (const std::uint32_t index : tile.others[block]) {
        if (!tile.faces[index].is_bevel) {
            continue;
        }
        if (!std::exchange(has_rims, true)) {
            list_rims(tile, block);
        }
        const std::uint32_t floor = highest_floor_at(tile.faces[index], tile);
        if (floor == none) {
            continue;
        }
        Face face = tile.faces[floor];
        face.corners = tile.faces[index].corners;
        face.extent = tile.faces[index].extent;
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
        for (std::uint32_t open = floor.open_edges; open != 0; open &= open - 1) {
            const auto corner = static_cast<std::uint32_t>(std::countr_zero(open));
            const Vec3 from = floor.corners[corner];
            const Vec3 to = floor.corners[(corner + 1) % 3];
            const Range heights = heights_of(from, to);
            rims_.push_back({rough_.thing(extent_of(from, to), heights), heights.low, heights.high, index, corner});
        }
    }
    // The order of rims that tie reaches no result.
    std::ranges::sort(rims_, {}, &Rim::bottom);
    float highest = -float_infinity;
    for (Rim& rim : rims_) {
        rim.highest_so_far = highest = std::max(highest, rim.highest_so_far);
    }
}

/// Of those that tie, the first.
std::uint32_t BevelFinder::highest_floor_at(const Face& bevel, const TileFaces& tile) const {
    const Extent box = bevel.extent.grown(slack);
    const Range heights = {bevel.heights.low - slack, bevel.heights.high + slack};
    const std::uint64_t probe = rough_.probe(box, heights);
    const Vec2 middle = plan(bevel.corners[0] + bevel.corners[1] + bevel.corners[2]) * (1.0 / 3);
    std::uint32_t best = none;
    double best_height = -infinity;
    auto rim = std::ranges::lower_bound(rims_, heights.low, {}, &Rim::highest_so_far);
    for (; rim != rims_.end() && rim->bottom <= heights.high; ++rim) {
        if (!RoughBoxes::meet(rim->box, probe)) {
            continue;
        }
        const Face& floor = tile.faces[rim->floor];
        const Vec3 from = floor.corners[rim->corner];
        const Vec3 to = floor.corners[(rim->corner + 1) % 3];
        const double height = floor.slope.at(middle);
        const auto is_within_a_step = [&](Vec3 corner) {
            return std::abs(corner.z - floor.slope.at(plan(corner))) <= body_.climb;
        };
        if ((height > best_height || (height == best_height && rim->floor < best)) && meets(from, to, box, heights) &&
            std::ranges::all_of(bevel.corners, is_within_a_step) && comes_near(from, to, bevel)) {
            best = rim->floor;
            best_height = height;
        }
    }
    return best;
}

}  // namespace byway::detail
