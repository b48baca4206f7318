// The members of Graph that change nothing.
#include "core/float_mode.hpp"
#include "graph/graph_data.hpp"
#include "search/path_data.hpp"

namespace byway {

using namespace detail;

namespace {

const Network& network_of(const Graph& graph) { return GraphData::of(graph).network; }

/// Counts all that it is given, and keeps what fits.
template <typename Item>
struct Filler {
    std::span<Item> room;
    std::size_t count = 0;

    void add(const Item& item) {
        if (count < room.size()) {
            room[count] = item;
        }
        ++count;
    }
};

/// The head is short of the end, where the point's own mark would hide it.
void draw_arrowhead(Canvas& canvas, Vec3 from, Vec3 to, Space space, DrawTag tag) {
    const Vec3 along = swap_up(to - from, space);
    const Vec3 across = along.x == 0 && along.y == 0 ? Vec3{along.z, 0, 0} : Vec3{-along.y, along.x, 0};
    const Vec3 tip = from + (to - from) * 0.75;
    for (const double side : {-0.05, 0.05}) {
        canvas.line(tip + swap_up(across * side - along * 0.1, space), tip, tag);
    }
}

}  // namespace

Space Graph::space() const { return GraphData::of(*this).space; }
std::size_t Graph::point_count() const { return network_of(*this).point_count(); }
std::size_t Graph::capacity() const { return network_of(*this).capacity(); }
bool Graph::has_point(PointId id) const { return network_of(*this).find(id) != none; }
PointId Graph::available_id() const { return GraphData::of(*this).free_ids.lowest(); }
std::uint64_t Graph::hash() const { return GraphData::of(*this).stamp() + (has_landmarks() ? 1U : 0U); }
bool Graph::has_landmarks() const { return GraphData::of(*this).landmarks.are_measured(); }

std::optional<Waypoint> Graph::point(PointId id) const {
    const Network& network = network_of(*this);
    const std::uint32_t slot = network.find(id);
    if (slot == none) {
        return std::nullopt;
    }
    return Waypoint{id, network.position(slot), network.facts(slot).weight, !network.is_enabled(slot)};
}

std::size_t Graph::point_ids(std::span<PointId> ids) const {
    const Network& network = network_of(*this);
    if (!ids.empty()) {
        const AllocatorScope scope(allocator_);
        Filler<PointId> filler = {ids};
        for (const std::uint32_t slot : network.slots_by_id()) {
            filler.add(network.id(slot));
        }
    }
    return network.point_count();
}

std::size_t Graph::connections(PointId id, std::span<Connection> found) const {
    const Network& network = network_of(*this);
    const std::uint32_t slot = network.find(id);
    Filler<Connection> filler = {found};
    for (const Arc& arc : slot != none ? network.arcs(slot) : std::span<const Arc>()) {
        if (arc.leaves) {
            filler.add({id, network.id(arc.to), network.given_cost(arc)});
        }
    }
    return filler.count;
}

bool Graph::are_connected(PointId from, PointId to, bool either_way) const {
    const Network& network = network_of(*this);
    const std::uint32_t a = network.find(from);
    const std::uint32_t b = network.find(to);
    const Arc* arc = a != none && b != none ? network.arc(a, b) : nullptr;
    return arc != nullptr && (either_way || arc->leaves);
}

std::optional<PointId> Graph::nearest_point(Vec3 to, bool include_disabled) const {
    const FloatModeScope mode;
    const GraphData& graph = GraphData::of(*this);
    const std::uint32_t slot =
        is_usable(graph.own(to)) ? graph.tree.nearest_point(graph.network, graph.own(to), include_disabled) : none;
    return slot != none ? std::optional(graph.network.id(slot)) : std::nullopt;
}

std::optional<SegmentPoint> Graph::nearest_position_on_segment(Vec3 to) const {
    const FloatModeScope mode;
    const GraphData& graph = GraphData::of(*this);
    return is_usable(graph.own(to)) ? graph.tree.closest_on_segment(graph.network, graph.own(to)) : std::nullopt;
}

bool Graph::is_reachable(PointId from, PointId to) const {
    const GraphData& graph = GraphData::of(*this);
    const std::uint32_t start = graph.network.find(from);
    const std::uint32_t goal = graph.network.find(to);
    if (start == none || goal == none || !graph.network.is_enabled(start) || !graph.network.is_enabled(goal)) {
        return false;
    }
    if (const GraphComponents& components = graph.components; components.is_filled()) {
        const bool is_one_component = components.of(start) == components.of(goal);
        if (is_one_component || components.island_of(start) != components.island_of(goal)) {
            return is_one_component;
        }
    }
    const std::scoped_lock lock(graph.shared.mutex);
    graph.shared.reach.start(graph.network, graph.components, start);
    return graph.shared.reach.leads_to(goal);
}

bool Graph::is_stale(const Path& path) const {
    const PathData* made = PathData::of(path);
    return made == nullptr || made->reason == PathReason::not_searched ||
           made->map_stamp != GraphData::of(*this).stamp();
}

std::size_t Graph::audit(std::span<const PointId> points, std::span<const Connection> connections,
                         std::span<GraphFault> faults) const {
    Filler<GraphFault> filler = {faults};
    for (const PointId id : points) {
        if (const std::optional<Waypoint> found = point(id); !found || found->disabled) {
            filler.add({found ? GraphFaultKind::disabled_point : GraphFaultKind::missing_point, id});
        }
    }
    for (const Connection& wanted : connections) {
        if (!are_connected(wanted.from, wanted.to, false)) {
            const bool is_reversed = are_connected(wanted.from, wanted.to);
            filler.add({is_reversed ? GraphFaultKind::reversed_connection : GraphFaultKind::missing_connection,
                        wanted.from, wanted.to});
        }
    }
    return filler.count;
}

GraphInfo Graph::info() const {
    const GraphData& graph = GraphData::of(*this);
    const Network& network = graph.network;
    GraphInfo info = {.points = network.point_count(),
                      .connections = network.pair_count(),
                      .one_way_connections = network.one_way_count(),
                      .bytes = sizeof(GraphData) + network.bytes() + graph.tree.bytes() + graph.components.bytes() +
                               graph.landmarks.bytes()};
    if (info.points == 0) {
        return info;
    }
    graph.components.fill(network);
    info.islands = graph.components.island_count();
    info.bounds = no_bounds;
    for (std::uint32_t slot = 0; slot < network.slot_count(); ++slot) {
        if (!network.facts(slot).is_removed) {
            include(info.bounds, network.position(slot));
            info.disabled_points += network.is_enabled(slot) ? 0U : 1U;
        }
    }
    return info;
}

void Graph::draw(Canvas& canvas) const {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator_);
    const Network& network = network_of(*this);
    const Array<std::uint32_t> slots = network.slots_by_id();
    for (const std::uint32_t slot : slots) {
        for (const Arc& arc : network.arcs(slot)) {
            const DrawTag tag = {.kind = arc.arrives ? DrawKind::connection : DrawKind::one_way,
                                 .owner = network.id(slot)};
            if (!arc.leaves || (arc.arrives && network.id(arc.to) < tag.owner) || !canvas.wants(tag.kind)) {
                continue;
            }
            canvas.line(network.position(slot), network.position(arc.to), tag);
            if (!arc.arrives) {
                draw_arrowhead(canvas, network.position(slot), network.position(arc.to), space(), tag);
            }
        }
    }
    for (const std::uint32_t slot : slots) {
        const DrawKind kind = network.is_enabled(slot) ? DrawKind::waypoint : DrawKind::waypoint_off;
        if (canvas.wants(kind)) {
            canvas.point(network.position(slot),
                         {.kind = kind, .owner = network.id(slot), .weight = network.facts(slot).weight});
        }
    }
}

}  // namespace byway
