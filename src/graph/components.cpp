#include "graph/components.hpp"

#include <bit>

namespace byway::detail {

namespace {

/// An edit looks at this many points for a way round what it took away, before it gives up the cache.
constexpr std::size_t detour_limit = 1024;

}  // namespace

void GraphComponents::Tables::close_component(const Network& network, std::uint32_t first_place) {
    const std::uint32_t component = count_of(exit_starts) - 1;
    const std::span<const std::uint32_t> members = std::span(stack).subspan(first_place);
    for (const std::uint32_t slot : members) {
        components[slot] = component;
    }
    for (const std::uint32_t slot : network.one_way_count() > 0 ? members : members.first(0)) {
        for (const Arc& arc : network.arcs(slot)) {
            if (arc.cost < infinity && components[arc.to] != component) {
                exits.push_back(components[arc.to]);
            }
        }
    }
    exit_starts.push_back(count_of(exits));
    stack.resize(first_place);
}

/// Tarjan (1972), with a stack of its own, since a chain may be as deep as the graph is large.
void GraphComponents::Tables::explore(const Network& network, std::uint32_t root) {
    const auto enter = [&](std::uint32_t slot) {
        places[slot] = count_of(stack);
        visits.push_back({slot, 0, places[slot]});
        stack.push_back(slot);
    };
    enter(root);
    while (!visits.empty()) {
        Visit& visit = visits.back();
        const std::span<const Arc> arcs = network.arcs(visit.slot);
        if (visit.next_arc < arcs.size()) {
            const Arc& arc = arcs[visit.next_arc++];
            if (arc.cost < infinity && places[arc.to] == none) {
                enter(arc.to);
            } else if (arc.cost < infinity && components[arc.to] == none) {
                visit.lowest = std::min(visit.lowest, places[arc.to]);
            }
            continue;
        }
        const Visit done = visit;
        visits.pop_back();
        if (done.lowest == places[done.slot]) {
            close_component(network, done.lowest);
        } else {
            visits.back().lowest = std::min(visits.back().lowest, done.lowest);
        }
    }
}

void GraphComponents::Tables::join_islands() {
    islands.resize(exit_starts.size() - 1);
    joined.reset(islands.size());
    for (std::uint32_t component = 0; component < islands.size(); ++component) {
        for (std::uint32_t i = exit_starts[component]; i < exit_starts[component + 1]; ++i) {
            joined.join(component, exits[i]);
        }
    }
    island_count = 0;
    for (std::uint32_t component = 0; component < islands.size(); ++component) {
        islands[component] = joined.find(component);
        island_count += islands[component] == component ? 1U : 0U;
    }
}

void GraphComponents::Tables::fill(const Network& network) {
    components.assign(network.slot_count(), none);
    places.assign(network.slot_count(), none);
    exit_starts.assign(1, 0);
    exits.clear();
    for (std::uint32_t slot = 0; slot < network.slot_count(); ++slot) {
        if (places[slot] == none && network.is_enabled(slot)) {
            explore(network, slot);
        }
    }
    join_islands();
}

void GraphComponents::fill(const Network& network) const {
    if (is_filled()) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    if (!is_filled()) {
        tables_.fill(network);
        is_filled_.store(true, std::memory_order_release);
    }
}

bool GraphComponents::may_spend(const Network& network, std::size_t visits) const {
    return spent_.fetch_add(visits, std::memory_order_relaxed) < network.point_count() / 2;
}

std::span<const std::uint32_t> GraphComponents::exits(std::uint32_t component) const {
    const std::uint32_t first = tables_.exit_starts[component];
    return std::span(tables_.exits).subspan(first, tables_.exit_starts[component + 1] - first);
}

void GraphComponents::reserve(const Network& network) {
    if (slot_room_ < network.capacity()) {
        drop();
        slot_room_ = network.capacity();
        for (auto* table :
             {&tables_.components, &tables_.places, &tables_.islands, &tables_.exit_starts, &tables_.stack}) {
            table->reserve(slot_room_ + 1);
        }
        tables_.visits.reserve(slot_room_);
        tables_.joined.reset(slot_room_);
    }
    if (exit_room_ < network.one_way_count()) {
        exit_room_ = std::bit_ceil(network.one_way_count());
        tables_.exits.reserve(exit_room_);
    }
}

void GraphComponents::drop() {
    is_filled_.store(false, std::memory_order_relaxed);
    spent_.store(0, std::memory_order_relaxed);
}

bool GraphComponents::leads_to_all(const Network& network, std::uint32_t from, std::span<const Arc> ends, Along along) {
    nearby_.start(network.slot_count());
    nearby_.add(from);
    return std::ranges::all_of(ends, [&](const Arc& end) {
        while (network.is_enabled(end.to) && !nearby_.has(end.to)) {
            if (nearby_.is_spent() || nearby_.members().size() > detour_limit) {
                return false;
            }
            advance(nearby_, network, along);
        }
        return true;
    });
}

/// Nothing changes if the point lies within one component, and its neighbours can do without it.
void GraphComponents::toggle(const Network& network, std::uint32_t slot) {
    if (!is_filled()) {
        drop();
        return;
    }
    const std::span<const Arc> arcs = network.arcs(slot);
    std::uint32_t neighbour = none;
    bool is_within_one = true;
    bool leaves = false;
    bool arrives = false;
    for (const Arc& arc : arcs) {
        if (network.is_enabled(arc.to)) {
            is_within_one = is_within_one && (neighbour == none || of(neighbour) == of(arc.to));
            neighbour = arc.to;
            leaves = leaves || arc.leaves;
            arrives = arrives || arc.arrives;
        }
    }
    const bool is_inside = is_within_one && leaves && arrives;
    if (is_inside && network.is_enabled(slot)) {
        tables_.components[slot] = of(neighbour);
    } else if (!is_inside || !leads_to_all(network, neighbour, arcs, Along::forwards) ||
               (network.one_way_count() > 0 && !leads_to_all(network, neighbour, arcs, Along::backwards))) {
        drop();
    }
}

void GraphComponents::connect(const Network& network, std::uint32_t a, std::uint32_t b) {
    if (!is_filled() || (network.is_enabled(a) && network.is_enabled(b) && of(a) != of(b))) {
        drop();
    }
}

void GraphComponents::disconnect(const Network& network, std::uint32_t a, std::uint32_t b) {
    if (!network.is_enabled(a) || !network.is_enabled(b)) {
        return;
    }
    const std::array<Arc, 1> end = {{{.to = b}}};
    if (!is_filled() || !leads_to_all(network, a, end, Along::forwards) ||
        !leads_to_all(network, a, end, Along::backwards)) {
        drop();
    }
}

std::size_t GraphComponents::bytes() const {
    return slot_room_ * (6 * sizeof(std::uint32_t) + sizeof(Tables::Visit)) + exit_room_ * sizeof(std::uint32_t) +
           nearby_.bytes();
}

}  // namespace byway::detail
