#include "mesh/field.hpp"

#include <tuple>

namespace byway::detail {
namespace {

/// Each aim adds to the cost of every estimate.
constexpr std::size_t most_aims = 32;

}  // namespace

PathReason Terms::set(const NavMesh& mesh, const Filter& filter) {
    const auto is_cost = [](double cost) { return std::isnormal(cost) && cost > 0; };
    mesh_ = MeshData::of(mesh);
    net_ = MeshData::net_of(mesh, filter.size);
    if (!std::ranges::all_of(filter.area_costs, is_cost) || (mesh_ != nullptr && net_ == nullptr)) {
        return PathReason::bad_input;
    }
    if (net_ == nullptr || (net_->polygon_count == 0 && mesh_->missing.empty())) {
        return PathReason::no_map;
    }
    excluded_ = filter.excluded_areas;
    excludes_ground_ = (excluded_ & net_->areas_used) != 0;
    cost_factor_ = filter.cost_factor;
    user_ = filter.user;

    const AreaTable& areas = mesh_->header->areas;
    // Links that are not priced cost their length in area 0.
    const std::uint64_t walked = (net_->areas_used | (mesh_->links.size() > 0 ? 1 : 0)) & ~excluded_;
    double cheapest = infinity;
    double dearest = 0;
    for (std::size_t area = 0; area < areas.size(); ++area) {
        rates_[area] = area < filter.area_costs.size() ? filter.area_costs[area] : areas[area].cost;
        if ((walked >> area & 1) != 0) {
            cheapest = std::min(cheapest, rates_[area]);
            dearest = std::max(dearest, rates_[area]);
        }
    }
    unit_ = walked != 0 ? cheapest : 1;
    is_uniform_ = dearest <= cheapest && !has_callback();
    for (std::size_t area = 0; area < areas.size(); ++area) {
        rates_[area] = allows(static_cast<Area>(area)) ? rates_[area] / unit_ : infinity;
    }
    return PathReason::none;
}

void Terms::set_plain(const MeshState& mesh, const Net& net) {
    *this = {};
    mesh_ = &mesh;
    net_ = &net;
    rates_.fill(1);
}

double Terms::factor(const Passage& passage) const {
    const double given = cost_factor_(passage, user_);
    return std::isnan(given) ? infinity : std::max(given, 1.0);
}

double Terms::factor(const Tile& tile, const Tile::Polygon& polygon) const {
    const auto index = static_cast<std::uint32_t>(&polygon - tile.polygons.data());
    const Spot spot = Spot::on(tile, index, tile.middle_of(polygon));
    return factor({.position = layout().to_world(spot.position(layout())), .area = polygon.area});
}

double Terms::price(const Dock& dock) const {
    if (dock.far_polygon == none || !allows(dock.area) ||
        (excludes_ground() && !allows(net_->tiles.find(dock.far_key)->polygons[dock.far_polygon].area))) {
        return infinity;
    }
    const double least = least_price(dock.price, dock.has_own_cost, dock.area);
    if (!has_callback()) {
        return least;
    }
    const Link& link = *mesh_->links.at(dock.link);
    const double times = factor({dock.way_in % 2 == 0 ? link.def.from : link.def.to,
                                 dock.area,
                                 {dock.link, link.generation},
                                 link.def.user_data});
    return times == infinity ? infinity : least * times;
}

void Field::start(const Spot& start, std::span<const Spot> goals, bool is_guided) {
    visits.start(terms.net(), *start.tile);
    goals_.clear();
    for (std::uint32_t index = 0; index < goals.size(); ++index) {
        if (const Spot& goal = goals[index]) {
            const Vec2 origin = visits.origin_of(goal.tile->key);
            goals_.push_back({goal.tile->key, goal.polygon, index, origin + goal.at, origin + nudged_end(goal)});
        }
    }
    std::ranges::sort(goals_, {}, [](const Goal& goal) { return std::tuple(goal.key, goal.polygon, goal.index); });
    aims_.clear();
    cap_ = 0;
    per_quantum_ = 0;
    if (!is_guided) {
        return;
    }

    const Spot& goal = goals[0];
    goal_edge_ = visits.in_polygon(goal.tile->key, goal.polygon);
    goal_edge_count_ = goal.in().edge_count;
    aims_.push_back({goals_[0].nudged, 0});
    cap_ = infinity;
    const double share_kept = list_cheap_links();
    aim_at_cheap_links();
    const Landmarks& landmarks = terms.net().landmarks;
    if (landmarks.measured > 0 && !goal.tile->marks.empty()) {
        goal_marks_ = goal.tile->marks_at(goal.in(), goal.at, landmarks.quantum);
        per_quantum_ = landmarks.quantum * share_kept;
    }
}

std::span<const Field::Goal> Field::find_goals(EdgeRef edge) const {
    const auto place = std::pair(visits.tile(edge).key, visits.edge(edge).polygon);
    const auto found =
        std::ranges::equal_range(goals_, place, {}, [](const Goal& goal) { return std::pair(goal.key, goal.polygon); });
    return {found.begin(), found.end()};
}

/// Returns the least share that a link costs now of what it did when the landmarks were measured, up to 1.
double Field::list_cheap_links() {
    cheap_links_.clear();
    double share = 1;
    const MeshState& mesh = terms.mesh();
    for (const std::uint32_t index : mesh.priced_links ? *mesh.priced_links : std::span<const std::uint32_t>()) {
        const LinkDef& def = mesh.links.at(index)->def;
        const double rate = terms.least_price(1, def.cost.has_value(), def.area);
        if (!def.enabled || rate == infinity || (!def.cost && rate >= 1)) {
            continue;
        }
        share = std::min(share, rate);
        for (const Lane& lane : terms.net().attachments.find(slot_key(index))->lanes) {
            const Vec2 from = visits.origin_of(lane.ends[0].key) + lane.ends[0].at;
            const Vec2 to = visits.origin_of(lane.ends[1].key) + lane.ends[1].at;
            const double price = rate * (def.cost ? *def.cost / terms.layout().step : length(to - from));
            if (lane.is_usable() && price < length(to - from)) {
                cheap_links_.push_back({from, to, price});
                if (def.two_way) {
                    cheap_links_.push_back({to, from, price});
                }
            }
        }
    }
    return share;
}

void Field::aim_at_cheap_links() {
    const Vec2 goal = aims_[0].at;
    for (CheapLink& link : cheap_links_) {
        link.rest = link.price + length(goal - link.to);
    }
    // Dijkstra's method, backwards from the goal. A link that is no better than the aims so far is of no use from
    // anywhere.
    for (auto next = cheap_links_.begin(); next != cheap_links_.end(); ++next) {
        std::iter_swap(next, std::ranges::min_element(next, cheap_links_.end(), {}, &CheapLink::rest));
        if (aims_.size() == most_aims || next - cheap_links_.begin() == 2 * most_aims) {
            cap_ = next->rest;
            return;
        }
        if (next->rest < straight_from(next->from)) {
            aims_.push_back({next->from, next->rest});
            for (CheapLink& link : std::span(next + 1, cheap_links_.end())) {
                link.rest = std::min(link.rest, link.price + length(next->from - link.to) + next->rest);
            }
        }
    }
}

}  // namespace byway::detail
