#include "mesh/corridor.hpp"

namespace byway::detail {

void Corridor::start(const Field& field, EdgeRef in_polygon, Vec2 from, const Dock* arrives_by) {
    gates_.assign(
        1, {from, from, from, field.terms.rate(field.visits.tile(in_polygon), field.visits.polygon(in_polygon))});
    edges_.assign(1, in_polygon);
    arrives_by_ = arrives_by;
}

void Corridor::enter(const Field& field, EdgeRef edge, Vec2 guess) {
    const Visits& visits = field.visits;
    const double rate = field.terms.is_uniform() ? 1 : field.terms.rate(visits.tile(edge), visits.polygon(edge));
    gates_.push_back({visits.from(edge), visits.to(edge), guess, rate});
    edges_.push_back(edge);
}

/// Where the rate changes the way bends, and those points are found first. Between them it is a taut string.
void Corridor::finish(const Field& field, Vec2 to, double doubt, Way& way) {
    gates_.push_back({to, to, to, gates_.back().rate});
    if (std::ranges::any_of(gates_, [&](const Gate& gate) { return gate.rate != gates_[0].rate; })) {
        settle_crossings(doubt);
    }
    for (std::size_t first = 0, last = 1; last < gates_.size(); ++last) {
        if (last + 1 == gates_.size() || gates_[last].rate != gates_[first].rate) {
            gates_[last].left = gates_[last].right = gates_[last].crossing;
            pull_taut(field, first, last, way);
            first = last;
        }
    }
}

/// The cost is convex in the crossings, but moving one at a time stalls where two meet. So all are moved together, to
/// the best of a few places each, and those are drawn closer each round.
void Corridor::settle_crossings(double doubt) {
    constexpr int rounds = 14;
    constexpr double shrink = 0.6;
    trials_.resize(gates_.size());
    for (int round = 0; round < rounds; ++round) {
        move_crossings(doubt);
        doubt *= shrink;
    }
}

void Corridor::move_crossings(double spacing) {
    // The present place comes first, and so wins a tie.
    constexpr std::array<double, tries> offsets = {0, -0.5, 0.5, -1.25, 1.25};
    std::array<double, tries> costs = {};
    for (std::size_t i = 0; i < gates_.size(); ++i) {
        const Gate& gate = gates_[i];
        const Vec2 along = gate.right - gate.left;
        const Vec2 step = along * (gate.left != gate.right ? spacing / length(along) : 0);
        const std::array<double, tries> before = costs;
        for (std::size_t here = 0; here < tries; ++here) {
            const Vec2 place = trials_[i].places[here] =
                nearest_on_segment(gate.crossing + step * offsets[here], gate.left, gate.right);
            costs[here] = i == 0 ? 0 : infinity;
            for (std::uint8_t there = 0; there < tries && i > 0; ++there) {
                const double cost = before[there] + gates_[i - 1].rate * length(place - trials_[i - 1].places[there]);
                if (cost < costs[here]) {
                    costs[here] = cost;
                    trials_[i].best_before[here] = there;
                }
            }
        }
    }
    std::size_t best = 0;
    for (std::size_t i = gates_.size(); i-- > 0; best = trials_[i].best_before[best]) {
        gates_[i].crossing = trials_[i].places[best];
    }
}

/// The funnel method (Lee and Preparata, "Euclidean shortest paths in the presence of rectilinear barriers", 1984).
Corridor::Turn Corridor::next_turn(Vec2 apex, std::size_t start, std::size_t last) const {
    // The rays that bound what the apex sees, and the gates that they come from. A zero ray bounds nothing.
    Vec2 left;
    Vec2 right;
    std::size_t left_gate = start;
    std::size_t right_gate = start;
    for (std::size_t i = start + 1; i <= last; ++i) {
        const Vec2 new_left = gates_[i].left - apex;
        const Vec2 new_right = gates_[i].right - apex;
        // A gate that the apex is on hides nothing.
        if (i < last && cross(new_right, new_left) <= least_bend && dot(new_right, new_left) <= 0) {
            left = right = {};
            continue;
        }
        if (cross(left, new_right) > 0) {
            return {left_gate, true};
        }
        if (cross(right, new_left) < 0) {
            return {right_gate, false};
        }
        if (cross(left, new_left) <= 0) {
            left = new_left;
            left_gate = i;
        }
        if (cross(right, new_right) >= 0) {
            right = new_right;
            right_gate = i;
        }
    }
    return {last, false};
}

void Corridor::pull_taut(const Field& field, std::size_t first, std::size_t last, Way& way) {
    Vec2 apex = gates_[first].crossing;
    bool is_loose = true;
    for (std::size_t start = first; start < last;) {
        const auto [turn, is_left] = next_turn(apex, start, last);
        const Vec2 corner = is_left ? gates_[turn].left : gates_[turn].right;
        way.add(field, {std::span(edges_).subspan(start, turn - start), apex, corner, is_loose,
                        start == 0 ? arrives_by_ : nullptr});
        if (turn < last) {
            const EdgeRef vertex = is_left ? edges_[turn] : field.visits.after(edges_[turn]);
            const Tile::Edge& edge = field.visits.edge(vertex);
            is_loose =
                edge.turn == Tile::Edge::never || field.visits.tile(vertex).vertices[edge.vertex].first_edge == none;
        }
        apex = corner;
        start = turn;
    }
}

}  // namespace byway::detail
