#include "graph/landmarks.hpp"

#include "core/groups.hpp"
#include "search/frontier.hpp"

namespace byway::detail {

namespace {

/// The point with the lowest id in the largest island.
std::uint32_t first_seed(const Network& network) {
    UnionFind islands;
    islands.reset(network.slot_count());
    for (std::uint32_t slot = 0; slot < network.slot_count(); ++slot) {
        for (const Arc& arc : network.arcs(slot)) {
            islands.join(slot, arc.to);
        }
    }
    Array<std::uint32_t> sizes(network.slot_count());
    for (std::uint32_t slot = 0; slot < network.slot_count(); ++slot) {
        ++sizes[islands.find(slot)];
    }
    const Array<std::uint32_t> slots = network.slots_by_id();
    return *std::ranges::max_element(slots, {}, [&](std::uint32_t slot) { return sizes[islands.find(slot)]; });
}

/// For each point's arcs in turn, the cost of the cheaper direction.
Lists<double> two_way_costs(const Network& network) {
    Lists<double> costs;
    costs.build(network.slot_count(), [&](auto add) {
        for (std::uint32_t slot = 0; slot < network.slot_count(); ++slot) {
            for (const Arc& arc : network.arcs(slot)) {
                add(slot, std::min(arc.leaves ? network.open_cost(slot, arc) : infinity,
                                   arc.arrives ? network.open_cost(arc.to, *network.arc(arc.to, slot)) : infinity));
            }
        }
    });
    return costs;
}

void flood(const Network& network, const Lists<double>& costs, std::uint32_t from, Frontier& frontier) {
    const auto no_estimate = [] { return 0.0; };
    frontier.start(network.slot_count());
    frontier.offer(from, 0, none, 0, no_estimate);
    for (std::uint32_t node = frontier.take(); node != none; node = frontier.take()) {
        const std::uint32_t slot = frontier[node].place;
        const std::span<const Arc> arcs = network.arcs(slot);
        for (std::size_t i = 0; i < arcs.size(); ++i) {
            frontier.offer(arcs[i].to, frontier[node].cost + costs[slot][i], node, 0, no_estimate);
        }
    }
}

}  // namespace

void GraphLandmarks::measure(const Network& network) {
    rows_.assign(network.slot_count(), {});
    if (network.point_count() == 0) {
        return;
    }
    const Lists<double> costs = two_way_costs(network);
    Frontier frontier;
    flood(network, costs, first_seed(network), frontier);
    const Frontier::Node farthest = *std::ranges::max_element(frontier.nodes(), {}, &Frontier::Node::cost);
    // No two points are farther apart than by way of the seed.
    unit_ = farthest.cost > 0 ? 2 * farthest.cost : 1;
    // Each landmark is the point farthest from those before it.
    Array<double> gaps(network.slot_count(), infinity);
    const auto gap_of = [&](const Frontier::Node& node) { return gaps[node.place]; };
    std::uint32_t landmark = farthest.place;
    for (std::size_t i = 0; i < Row().size(); ++i) {
        flood(network, costs, landmark, frontier);
        for (const Frontier::Node& node : frontier.nodes()) {
            rows_[node.place][i] = static_cast<float>(node.cost / unit_);
            gaps[node.place] = std::min(gaps[node.place], node.cost);
        }
        landmark = std::ranges::max_element(frontier.nodes(), {}, gap_of)->place;
    }
}

}  // namespace byway::detail
