#include "mesh/field.hpp"

#include <tuple>

namespace byway::detail {
namespace {

/// Each aim adds to the cost of every estimate.
constexpr std::size_t most_aims = 32;

}  // namespace

void Field::start(const Spot& start, std::span<const Spot> goals, bool is_guided) {
    // A callback may make the inside of a pocket cheaper than the way past it.
    visits.start(terms.net(), *start.tile, is_guided && !terms.has_callback());
    mouth_ = {};
    mouth_vertices_ = {none, none};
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
    open_pocket_of(goal);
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

void Field::open_pocket_of(const Spot& goal) {
    if (goal.tile->pockets.empty() || goal.tile->pockets[goal.polygon].mouth == none) {
        return;
    }
    goal_pocket_ = goal.tile->pockets[goal.polygon];
    mouth_ = {goal_edge_.visit, goal_pocket_.mouth};
    mouth_polygon_ = visits.edge(mouth_).polygon;
    mouth_vertices_ = {visits.vertex_index(mouth_), visits.vertex_index(visits.after(mouth_))};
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
