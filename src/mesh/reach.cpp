#include "mesh/reach.hpp"

namespace byway::detail {

bool Reach::spread(const MeshData& mesh, const Spot& start, const Spot& goal) {
    visits_.start(mesh, *start.tile, 0);
    reached_.clear();
    open_.clear();
    const Spot& target = goal ? goal : start;
    const auto is_goal_after_adding = [&](std::uint32_t visit, std::uint32_t region) {
        if (std::exchange(visits_.mark(visit, region), 1) != 0) {
            return false;
        }
        const Tile* tile = visits_[visit].tile;
        const Point gap = tile->key - target.tile->key;
        open_.push(static_cast<double>(dot(gap, gap)), count_of(reached_));
        reached_.emplace_back(visit, region);
        return tile == goal.tile && region == tile->polygons[goal.polygon].region;
    };

    if (is_goal_after_adding(0, start.tile->polygons[start.polygon].region)) {
        return true;
    }
    while (!open_.empty()) {
        const auto [visit, region] = reached_[open_.pop().index];
        const Tile& tile = *visits_[visit].tile;
        for (const std::uint32_t exit : tile.exits_of(tile.regions[region])) {
            const EdgeRef next = visits_.behind({visit, exit});
            if (is_goal_after_adding(next.visit, visits_.polygon(next).region)) {
                return true;
            }
        }
    }
    return false;
}

Spot Reach::nearest_to(const Layout& layout, Vec3 point) {
    open_.clear();
    for (std::uint32_t visit = 0; visit < visits_.size(); ++visit) {
        const Vec2 in_tile = plan(point) - layout.origin_of(visits_[visit].tile->key);
        open_.push(Box{{0, 0}, {layout.tile, layout.tile}}.squared_distance(in_tile), visit);
    }
    NearestSpot nearest(layout, point, infinity);
    while (!open_.empty()) {
        const std::uint32_t visit = open_.pop().index;
        const Tile& tile = *visits_[visit].tile;
        if (!nearest.may_improve(tile)) {
            break;
        }
        for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
            if (visits_.mark(visit, tile.polygons[index].region) != 0) {
                nearest.consider(tile, index);
            }
        }
    }
    return nearest.best();
}

}  // namespace byway::detail
