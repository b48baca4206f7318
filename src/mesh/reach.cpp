#include "mesh/reach.hpp"

#include "mesh/prune.hpp"

namespace byway::detail {
namespace {

/// Of all the pockets round one goal together.
constexpr std::size_t most_pocket_regions = 48;

}  // namespace

void Reach::add(EdgeRef in_polygon) {
    const std::uint32_t region = visits_.polygon(in_polygon).region;
    if (std::exchange(is_reached_[visits_[in_polygon.visit].first_region + region], true)) {
        return;
    }
    if (goal_tile_ != nullptr) {
        const Point gap = visits_.tile(in_polygon).key - goal_tile_->key;
        open_.push(static_cast<double>(dot(gap, gap)), count_of(reached_));
    }
    reached_.emplace_back(in_polygon.visit, region);
}

/// A goal that cannot be reached is mostly on a roof or in a yard, and the start in the wide world. So if the goal is
/// not found soon, the pockets round it are ruled out from within, which is far less work than spreading over
/// everything else.
Reach::End Reach::find_end(const Terms& terms, const Spot& start, const Spot& goal, Vec3 wanted) {
    if (goal) {
        const Point gap = goal.tile->key - start.tile->key;
        if (spread_for(terms, start, goal, 2 * static_cast<std::size_t>(std::abs(gap.x) + std::abs(gap.y)) + 8)) {
            return {goal, true};
        }
    }
    pockets_.clear();
    Spot end = goal ? goal : nearest_spot(terms.ground(), wanted, infinity);
    while (end && terms.mesh().missing.empty() && is_in_pocket(terms, end, start)) {
        end = nearest_spot(terms.ground(), wanted, infinity, pockets_);
    }
    if (spread(terms, start, end)) {
        return {end, goal && pockets_.empty()};
    }
    return {nearest_to(terms.layout(), wanted), false, meets_missing_tile(terms)};
}

/// Whether a spot's island is small, and has no link and not the start. If so, it is added to the pockets.
bool Reach::is_in_pocket(const Terms& terms, const Spot& spot, const Spot& start) {
    const std::size_t first = pockets_.size();
    pockets_.emplace_back(spot.tile, spot.in().region);
    for (std::size_t i = first; i < pockets_.size(); ++i) {
        const auto [tile, region] = pockets_[i];
        near_links_.clear();
        terms.mesh().links.add_near(tile->key, near_links_);
        if (pockets_.size() > most_pocket_regions || pockets_[i] == RegionRef(start.tile, start.in().region) ||
            !near_links_.empty()) {
            pockets_.resize(first);
            return false;
        }
        for (const std::uint32_t exit : tile->exits_of(tile->regions[region])) {
            const auto [next, edge] = behind(terms.net().tiles, *tile, exit);
            const Tile::Polygon& polygon = next->polygons[next->edges[edge].polygon];
            if (terms.allows(polygon.area) && std::ranges::count(pockets_, RegionRef(next, polygon.region)) == 0) {
                pockets_.emplace_back(next, polygon.region);
            }
        }
    }
    return true;
}

bool Reach::spread(const Terms& terms, const Spot& start, const Spot& goal) {
    return spread_for(terms, start, goal, SIZE_MAX);
}

bool Reach::spread_for(const Terms& terms, const Spot& start, const Spot& goal, std::size_t most_regions) {
    visits_.start(terms.net(), *start.tile);
    is_reached_.forget(false);
    reached_.clear();
    open_.clear();
    goal_tile_ = goal.tile;
    meets_missing_link_ = false;
    add({0, start.in().first_edge});
    const std::uint32_t goal_region =
        goal ? visits_[visits_.visit(goal.tile->key)].first_region + goal.in().region : none;

    for (std::size_t done = 0; done < std::min(reached_.size(), most_regions); ++done) {
        if (goal && is_reached_[goal_region]) {
            return true;
        }
        const auto [visit, region] = reached_[goal ? open_.pop().index : done];
        const Tile& tile = *visits_[visit].tile;
        for (const std::uint32_t exit : tile.exits_of(tile.regions[region])) {
            if (const EdgeRef next = visits_.behind({visit, exit}); terms.allows(visits_.polygon(next).area)) {
                add(next);
            }
        }
        for (const Dock& dock : visits_[visit].docks != nullptr ? *visits_[visit].docks : std::span<const Dock>()) {
            if (tile.polygons[dock.polygon].region != region || !terms.allows(dock.area)) {
                continue;
            }
            if (dock.far_polygon == none) {
                meets_missing_link_ = meets_missing_link_ || terms.mesh().missing.find(dock.far_key) != nullptr;
            } else if (const EdgeRef far = visits_.in_polygon(dock.far_key, dock.far_polygon);
                       terms.allows(visits_.polygon(far).area)) {
                add(far);
            }
        }
    }
    return false;
}

bool Reach::holds(const Tile& tile, const Tile::Polygon& polygon) {
    const std::uint32_t visit = visits_.find(tile.key);
    return visit != none && is_reached_[visits_[visit].first_region + polygon.region];
}

Spot Reach::nearest_to(const Layout& layout, Vec3 point) {
    NearestSpot nearest(layout, point, infinity);
    const auto squared_distance = [&](std::uint32_t visit) {
        return Box{{0, 0}, {layout.tile, layout.tile}}.squared_distance(nearest.point_in(*visits_[visit].tile));
    };
    const auto search = [&](std::uint32_t visit) {
        const Tile& tile = *visits_[visit].tile;
        for (std::uint32_t index = 0; index < tile.polygons.size(); ++index) {
            if (is_reached_[visits_[visit].first_region + tile.polygons[index].region]) {
                nearest.consider(tile, index);
            }
        }
    };
    // The nearest tile rules out most of the others.
    const std::uint32_t first =
        std::ranges::min(reached_, {}, [&](auto item) { return squared_distance(item.first); }).first;
    search(first);
    for (std::uint32_t visit = 0; visit < visits_.size(); ++visit) {
        if (visit != first && squared_distance(visit) <= nearest.reach() * nearest.reach()) {
            search(visit);
        }
    }
    return nearest.best();
}

bool Reach::meets_missing_tile(const Terms& terms) {
    const SharedMap<bool>& missing = terms.mesh().missing;
    for (std::uint32_t visit = 0; visit < visits_.size() && !missing.empty(); ++visit) {
        const Tile& tile = *visits_[visit].tile;
        for (const Tile::Polygon& polygon : tile.polygons) {
            if (is_reached_[visits_[visit].first_region + polygon.region] &&
                meets_missing(tile, polygon, terms.layout(), missing)) {
                return true;
            }
        }
    }
    return meets_missing_link_;
}

}  // namespace byway::detail
