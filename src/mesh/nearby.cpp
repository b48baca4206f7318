#include "mesh/nearby.hpp"

#include "core/hash.hpp"
#include "geometry/clip.hpp"

namespace byway::detail {
namespace {

/// From 0 up to 1, by SplitMix64.
double next_share(RandomState& random) {
    random.state += 0x9E3779B97F4A7C15;
    return static_cast<double>(scramble(random.state) >> 11) * 0x1p-53;
}

}  // namespace

/// Goes through the edges that come within `reach` of `centre`, nearest first. `reach` may shrink meanwhile.
/// Calls `visit(tile, edge, shift, is_wall)` for each edge of each polygon, where adding `shift` takes a point into its
/// tile.
template <typename Visit>
void Nearby::spread(const Walkable& ground, const Spot& from, Vec2 centre, const double& reach, Visit visit) {
    reached_.clear();
    seen_.clear();
    open_.clear();
    const auto add = [&](const Tile& tile, std::uint32_t polygon, double distance) {
        if (seen_.find_or_add(scramble(sort_key(tile.key)) + polygon, count_of(reached_)) == reached_.size()) {
            open_.push(distance, count_of(reached_));
            reached_.emplace_back(&tile, polygon);
        }
    };
    add(*from.tile, from.polygon, 0);
    while (!open_.empty()) {
        const auto [tile, index] = reached_[open_.pop().index];
        const Tile::Polygon& polygon = tile->polygons[index];
        const Vec2 shift = ground.layout.origin_of(from.tile->key - tile->key);
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            const auto [next, entrance] = tile->edges[edge].behind != none ? behind(ground.tiles, *tile, edge)
                                                                           : std::pair<const Tile*, std::uint32_t>();
            const bool is_open = next != nullptr && ground.allows(next->polygons[next->edges[entrance].polygon].area);
            visit(*tile, edge, shift, !is_open);
            const Vec2 point = centre + shift;
            const double distance = length(point - nearest_on_segment(point, to_vec2(tile->edges[edge].from),
                                                                      to_vec2(tile->edges[tile->after(edge)].from)));
            if (is_open && distance <= reach) {
                add(*next, next->edges[entrance].polygon, distance);
            }
        }
    }
}

Nearby::Wall Nearby::closest_wall(const Walkable& ground, const Spot& from, double range) {
    Wall best;
    spread(ground, from, from.at, range, [&](const Tile& tile, std::uint32_t edge, Vec2 shift, bool is_wall) {
        if (!is_wall) {
            return;
        }
        const Vec2 first = to_vec2(tile.edges[edge].from);
        const Vec2 last = to_vec2(tile.edges[tile.after(edge)].from);
        const Vec2 point = nearest_on_segment(from.at + shift, first, last);
        const Vec2 back = from.at + shift - point;
        if (const double distance = length(back); distance <= range && distance < best.spot.distance) {
            // At a corner the normal points straight at the asker.
            const Vec2 normal = (point == first || point == last) && distance > 1 ? back : left_of(last - first);
            best = {Spot::on(tile, tile.edges[edge].polygon, point), normal * (1 / length(normal))};
            range = best.spot.distance = distance;
        }
    });
    return best;
}

Spot Nearby::slide(const Walkable& ground, const Spot& from, Vec2 to) {
    Spot best = from;
    best.distance = infinity;
    double reach = length(to - from.at) / 2 + 1;
    spread(ground, from, (from.at + to) * 0.5, reach,
           [&](const Tile& tile, std::uint32_t edge, Vec2 shift, bool /*is_wall*/) {
               const std::uint32_t index = tile.edges[edge].polygon;
               if (edge != tile.polygons[index].first_edge) {
                   return;
               }
               const Vec2 point = nearest_in(tile.edges_of(tile.polygons[index]), to + shift);
               if (const double distance = length(point - to - shift); distance < best.distance) {
                   best = Spot::on(tile, index, point);
                   best.distance = distance;
                   reach = distance > 0 ? reach : -1;
               }
           });
    return best;
}

void Nearby::add_lots(const Tile& tile, std::uint32_t polygon, const Bounds& box) {
    clipped_.clear();
    for (const Tile::Edge& edge : tile.edges_of(tile.polygons[polygon])) {
        clipped_.push_back({1.0 * edge.from.x, 1.0 * edge.from.y, 0});
    }
    const Box& own = tile.polygons[polygon].box;
    if (own.min.x < box.min.x || own.min.y < box.min.y || own.max.x > box.max.x || own.max.y > box.max.y) {
        clip(clipped_, {{box.min.x, box.min.y, -infinity}, {box.max.x, box.max.y, infinity}}, scratch_);
    }
    for (std::size_t i = 2; i < clipped_.size(); ++i) {
        const std::array<Vec2, 3> corners = {plan(clipped_[0]), plan(clipped_[i - 1]), plan(clipped_[i])};
        if (const double area = cross(corners[1] - corners[0], corners[2] - corners[0]); area > 0) {
            lots_.push_back({(lots_.empty() ? 0 : lots_.back().total) + area, &tile, polygon, corners});
        }
    }
}

Spot Nearby::draw_lot(RandomState& random) const {
    if (lots_.empty()) {
        return {};
    }
    const Lot& lot = *std::ranges::lower_bound(lots_, next_share(random) * lots_.back().total, {}, &Lot::total);
    const double first = next_share(random);
    const double second = next_share(random);
    const auto [low, high] = std::minmax(first, second);
    return Spot::on(*lot.tile, lot.polygon,
                    lot.corners[0] * low + lot.corners[1] * (high - low) + lot.corners[2] * (1 - high));
}

}  // namespace byway::detail
