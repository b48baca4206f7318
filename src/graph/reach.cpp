#include "graph/reach.hpp"

namespace byway::detail {

void GraphReach::start(const Network& network, const GraphComponents& components, std::uint32_t slot) {
    network_ = &network;
    components_ = &components;
    start_ = slot;
    for (Spread* spread : {&forwards_, &downstream_, &either_way_, &from_goal_}) {
        spread->start(network.slot_count());
    }
    forwards_.add(slot);
    either_way_.add(slot);
}

/// No answer means that the components are filled.
std::optional<bool> GraphReach::probe(Spread& from_start, Along along, std::uint32_t goal) {
    constexpr std::size_t batch = 16;
    from_goal_.start(network_->slot_count());
    from_goal_.add(goal);
    // A disabled start cannot be met from behind, but its neighbours can.
    if (from_start.members().size() == 1 && !from_start.is_spent()) {
        advance(from_start, *network_, along);
    }
    for (std::size_t met = 0, round = 0; !components_->is_filled(); ++round) {
        for (; met < from_goal_.members().size(); ++met) {
            if (from_start.has(from_goal_.members()[met])) {
                return true;
            }
        }
        if (from_start.is_spent() || from_goal_.is_spent()) {
            return from_start.has(goal);
        }
        if (round % batch == 0 && !components_->may_spend(*network_, 2 * batch)) {
            components_->fill(*network_);
        }
        advance(from_start, *network_, along);
        advance(from_goal_, *network_, along == Along::forwards ? Along::backwards : along);
    }
    return std::nullopt;
}

bool GraphReach::components_lead_to(std::uint32_t goal) {
    if (network_->is_enabled(start_) && components_->island_of(start_) != components_->island_of(goal)) {
        return false;
    }
    if (downstream_.members().empty()) {
        highest_ = 0;
        const auto begin_at = [&](std::uint32_t slot) {
            if (network_->is_enabled(slot)) {
                downstream_.add(components_->of(slot));
                highest_ = std::max(highest_, components_->of(slot));
            }
        };
        begin_at(start_);
        for (const Arc& arc : network_->arcs(start_)) {
            if (arc.leaves) {
                begin_at(arc.to);
            }
        }
    }
    const std::uint32_t wanted = components_->of(goal);
    while (wanted <= highest_ && !downstream_.has(wanted) && !downstream_.is_spent()) {
        for (const std::uint32_t exit : components_->exits(downstream_.take())) {
            downstream_.add(exit);
        }
    }
    return downstream_.has(wanted);
}

bool GraphReach::leads_to(std::uint32_t goal) {
    if (goal == start_) {
        return true;
    }
    const std::optional<bool> probed =
        components_->is_filled() ? std::nullopt : probe(forwards_, Along::forwards, goal);
    return probed ? *probed : components_lead_to(goal);
}

PathReason GraphReach::obstacle(std::uint32_t goal) {
    if (network_->one_way_count() == 0) {
        return PathReason::no_way;
    }
    std::optional<bool> is_joined = probe(either_way_, Along::either_way, goal);
    if (!is_joined) {
        is_joined = std::ranges::any_of(network_->arcs(start_), [&](const Arc& arc) {
            return network_->is_enabled(arc.to) && components_->island_of(arc.to) == components_->island_of(goal);
        });
    }
    return *is_joined ? PathReason::one_way : PathReason::no_way;
}

GraphReach::Nearest GraphReach::nearest(const PointTree& tree, Vec3 to, const Spread& blocked) {
    Nearest best = {squared_distance(network_->position(start_), to), start_};
    const auto consider = [&](std::uint32_t slot) {
        const double distance = squared_distance(network_->position(slot), to);
        if (distance > best.squared_distance || slot == best.slot || slot == start_ || !network_->is_enabled(slot) ||
            blocked.has(slot) || !leads_to(slot)) {
            return;
        }
        best = {distance, distance < best.squared_distance ? slot : none};
    };
    // A start on a small island is quicker to answer from its own points than from all that lie nearer, so a slow
    // spread races the tree.
    double limit = best.squared_distance;
    std::size_t visits = 0;
    tree.visit_near(to, limit, [&](std::uint32_t slot) {
        consider(slot);
        if (++visits % 32 == 0 && !forwards_.is_spent()) {
            advance(forwards_, *network_, Along::forwards);
        }
        limit = forwards_.is_spent() ? -1 : best.squared_distance;
    });
    if (forwards_.is_spent()) {
        std::ranges::for_each(forwards_.members(), consider);
    }
    return best;
}

}  // namespace byway::detail
