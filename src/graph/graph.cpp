// Making and editing a graph.
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "graph/graph_data.hpp"

namespace byway {

using namespace detail;

namespace {

struct EditScope {
    explicit EditScope(const Allocator* allocator) : memory(allocator) {}

    FloatModeScope mode;
    AllocatorScope memory;
};

bool is_amount(double value) { return value >= 0 && value <= largest_graph_number; }

Error unknown_point(PointId id) { return invalid("the graph has no point ", id); }

Error bad_position(PointId id, Vec3 position) {
    return invalid("the position of point ", id, " is ", position, ", but each coordinate must be a number within ",
                   largest_graph_number, " of 0");
}

Error bad_weight(PointId id, double weight) {
    return invalid("the weight of point ", id, " is ", weight, ", but must be from 0 to ", largest_graph_number);
}

Error too_many_points() {
    return failure(ErrorCode::too_large, "a graph holds at most ", most_graph_points, " points");
}

GraphData* copy_of(const GraphData& original, const Allocator* allocator) {
    auto* copy = create<GraphData>(allocator, original);
    copy->network.reserve(original.network.capacity());
    copy->components.reserve(copy->network);
    return copy;
}

}  // namespace

Result<std::uint32_t> GraphData::add_to_network(PointId id, Vec3 position, double weight) {
    if (network.find(id) != none) {
        return invalid("the graph already has a point ", id, "; use set_position or set_weight to change it");
    }
    if (!is_usable(own(position))) {
        return bad_position(id, position);
    }
    if (!is_amount(weight)) {
        return bad_weight(id, weight);
    }
    if (network.point_count() == most_graph_points) {
        return too_many_points();
    }
    return network.add(id, own(position), weight + 0.0);
}

Result<std::array<std::uint32_t, 2>> GraphData::connect_in_network(PointId from, PointId to, const ConnectionDef& def) {
    const std::uint32_t a = network.find(from);
    const std::uint32_t b = network.find(to);
    if (a == none || b == none) {
        return unknown_point(a == none ? from : to);
    }
    if (a == b) {
        return invalid("point ", from, " cannot be connected to itself");
    }
    if (def.cost && !is_amount(*def.cost)) {
        return invalid("the cost from point ", from, " to point ", to, " is ", *def.cost, ", but must be from 0 to ",
                       largest_graph_number);
    }
    if (network.pair_count() == most_graph_pairs && network.arc(a, b) == nullptr) {
        return failure(ErrorCode::too_large, "a graph holds at most ", most_graph_pairs, " connections");
    }
    const std::optional<double> cost = def.cost ? std::optional(*def.cost + 0.0) : std::nullopt;
    network.connect(a, b, cost);
    if (def.two_way) {
        network.connect(b, a, cost);
    }
    return std::array{a, b};
}

Graph::Graph(Space space, const Allocator* allocator)
    : allocator_(allocator), data_(create<GraphData>(allocator, space)) {}

Graph::Graph(const Graph& other) : allocator_(other.allocator_), data_(copy_of(GraphData::of(other), allocator_)) {}

Graph::Graph(Graph&& other) noexcept : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

Graph& Graph::operator=(const Graph& other) {
    if (this != &other) {
        destroy(allocator_, std::exchange(data_, copy_of(GraphData::of(other), allocator_)));
    }
    return *this;
}

Graph& Graph::operator=(Graph&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

Graph::~Graph() { destroy(allocator_, data_); }

Result<> Graph::add_point(PointId id, Vec3 position, double weight) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const Result<std::uint32_t> slot = graph.add_to_network(id, position, weight);
    if (!slot) {
        return slot.error();
    }
    graph.tree.insert(graph.network, *slot);
    graph.free_ids.note_added(graph.network);
    graph.components.drop();
    graph.finish_edit(1);
    return {};
}

Result<> Graph::remove_point(PointId id) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const std::uint32_t slot = graph.network.find(id);
    if (slot == none) {
        return unknown_point(id);
    }
    // To the components, a removed point is a disabled one.
    if (Result<> disabled = set_disabled(id); !disabled) {
        return disabled;
    }
    const std::size_t churn = 1 + graph.network.arcs(slot).size();
    for (const Arc& arc : graph.network.arcs(slot)) {
        graph.tree.loosen(graph.network, arc.to);
    }
    graph.network.remove(slot);
    graph.tree.erase(graph.network, slot, false);
    graph.free_ids.note_removed(id);
    graph.finish_edit(churn);
    return {};
}

Result<> Graph::set_position(PointId id, Vec3 position) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const std::uint32_t slot = graph.network.find(id);
    if (slot == none) {
        return unknown_point(id);
    }
    if (!is_usable(graph.own(position))) {
        return bad_position(id, position);
    }
    if (graph.own(position) != graph.network.position(slot)) {
        graph.network.set_position(slot, graph.own(position));
        graph.tree.move(graph.network, slot);
        graph.finish_edit(0);
    }
    return {};
}

Result<> Graph::set_weight(PointId id, double weight) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const std::uint32_t slot = graph.network.find(id);
    if (slot == none) {
        return unknown_point(id);
    }
    if (!is_amount(weight)) {
        return bad_weight(id, weight);
    }
    if (weight != graph.network.facts(slot).weight) {
        graph.network.set_terms(slot, weight + 0.0, !graph.network.is_enabled(slot));
        graph.finish_edit(0);
    }
    return {};
}

Result<> Graph::set_disabled(PointId id, bool disabled) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const std::uint32_t slot = graph.network.find(id);
    if (slot == none) {
        return unknown_point(id);
    }
    if (disabled == graph.network.is_enabled(slot)) {
        graph.network.set_terms(slot, graph.network.facts(slot).weight, disabled);
        graph.tree.toggle(graph.network, slot);
        graph.components.toggle(graph.network, slot);
        graph.note_change();
    }
    return {};
}

Result<> Graph::connect(PointId from, PointId to, const ConnectionDef& def) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const std::uint64_t before = graph.network.hash();
    const std::size_t pairs_before = graph.network.pair_count();
    const Result<std::array<std::uint32_t, 2>> slots = graph.connect_in_network(from, to, def);
    if (!slots) {
        return slots.error();
    }
    if (graph.network.hash() != before) {
        const auto [a, b] = *slots;
        graph.tree.connect(graph.network, a, b);
        graph.components.connect(graph.network, a, b);
        graph.finish_edit(graph.network.pair_count() - pairs_before);
    }
    return {};
}

Result<> Graph::disconnect(PointId from, PointId to, bool both_ways) {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    const std::uint32_t a = graph.network.find(from);
    const std::uint32_t b = graph.network.find(to);
    if (a == none || b == none) {
        return unknown_point(a == none ? from : to);
    }
    if (!are_connected(from, to, both_ways)) {
        return {};
    }
    graph.network.disconnect(a, b);
    if (both_ways) {
        graph.network.disconnect(b, a);
    }
    graph.tree.loosen(graph.network, a);
    graph.tree.loosen(graph.network, b);
    graph.components.disconnect(graph.network, a, b);
    graph.finish_edit(1);
    return {};
}

void Graph::measure_landmarks() {
    const EditScope scope(allocator_);
    GraphData& graph = GraphData::to_edit(*this);
    if (!graph.landmarks.are_measured()) {
        graph.tidy();
        graph.landmarks.measure(graph.network);
    }
}

void Graph::clear() { *this = Graph(space(), allocator_); }

Result<> Graph::reserve(std::size_t point_count) {
    if (point_count > most_graph_points) {
        return too_many_points();
    }
    GraphData& graph = GraphData::to_edit(*this);
    graph.network.reserve(point_count);
    graph.components.reserve(graph.network);
    return {};
}

}  // namespace byway
