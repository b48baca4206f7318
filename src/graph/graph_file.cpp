// Saving and loading a graph. Only its content is saved, in the order of ids, so equal graphs give equal bytes.
#include "core/chunks.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "graph/graph_data.hpp"

namespace byway {

using namespace detail;

namespace {

constexpr std::uint32_t connections_tag = tag("CONN");
/// It is empty. The landmarks are measured again, and come out the same.
constexpr std::uint32_t landmarks_tag = tag("MARK");

void put_points(ByteWriter& out, const GraphData& graph, std::span<const std::uint32_t> slots) {
    const Network& network = graph.network;
    out.put(static_cast<std::uint8_t>(graph.space));
    out.put_list(slots, [&](std::uint32_t slot) {
        const Vec3 at = network.position(slot);
        out.put(network.id(slot), at.x, at.y, at.z, network.facts(slot).weight,
                static_cast<std::uint8_t>(!network.is_enabled(slot)));
    });
}

void put_connections(ByteWriter& out, const Network& network, std::span<const std::uint32_t> slots) {
    for (const std::uint32_t slot : slots) {
        out.put(static_cast<std::uint32_t>(std::ranges::count_if(network.arcs(slot), &Arc::leaves)));
        for (const Arc& arc : network.arcs(slot)) {
            if (!arc.leaves) {
                continue;
            }
            const std::optional<double> cost = network.given_cost(arc);
            out.put(network.id(arc.to), static_cast<std::uint8_t>(cost.has_value()));
            if (cost) {
                out.put(*cost);
            }
        }
    }
}

bool get_flag(ByteReader& in) {
    std::uint8_t flag = 0;
    in.get(flag);
    if (flag > 1) {
        in.fail();
    }
    return flag == 1;
}

/// Fills the network with the checks of the public edits, which refuse all that a caller could not have made. The rest
/// is built once, at the end.
class Loader {
  public:
    explicit Loader(const Allocator* allocator) : allocator_(allocator), graph_(Space::flat, allocator) {}

    Result<> take(std::uint32_t chunk_tag, ByteReader& in) {
        const std::ptrdiff_t place = std::ranges::find(order, chunk_tag) - order.begin();
        if (place == std::ssize(order)) {
            return skip_unknown_chunk(chunk_tag, MapKind::graph);
        }
        if (place != chunks_read_++) {
            in.fail();
            return {};
        }
        Result<> read;
        if (chunk_tag != landmarks_tag) {
            read = chunk_tag == graph_tag ? get_points(in) : get_connections(in);
        }
        if (in.remaining() != 0 && read) {
            in.fail();
        }
        return read || in.failed() ? Result<>() : damaged_map(MapKind::graph, read.error().message());
    }

    Result<Graph> finish() {
        if (chunks_read_ < 2) {
            return damaged_map(MapKind::graph, "its points or its connections are missing");
        }
        GraphData& graph = GraphData::to_edit(graph_);
        graph.tree.fill(graph.network);
        graph.note_change();
        graph.tidy();
        graph.components.reserve(graph.network);
        if (chunks_read_ == std::ssize(order)) {
            graph.landmarks.measure(graph.network);
        }
        return std::move(graph_);
    }

  private:
    static constexpr std::array<std::uint32_t, 3> order = {graph_tag, connections_tag, landmarks_tag};

    Result<> get_points(ByteReader& in) {
        constexpr std::size_t point_size = 41;
        std::uint8_t space = 0;
        in.get(space);
        if (space > static_cast<std::uint8_t>(Space::flat)) {
            in.fail();
        }
        in.get_list(points_, point_size, [&](Waypoint& point) {
            in.get(point.id, point.position.x, point.position.y, point.position.z, point.weight);
            point.disabled = get_flag(in);
        });
        graph_ = Graph(static_cast<Space>(space), allocator_);
        if (Result<> reserved = graph_.reserve(points_.size()); !reserved) {
            return reserved;
        }
        GraphData& graph = GraphData::to_edit(graph_);
        for (std::size_t i = 0; i < points_.size(); ++i) {
            const Waypoint& point = points_[i];
            if (i > 0 && point.id <= points_[i - 1].id) {
                in.fail();
            }
            const Result<std::uint32_t> slot = graph.add_to_network(point.id, point.position, point.weight);
            if (!slot) {
                return slot.error();
            }
            if (point.disabled) {
                graph.network.set_terms(*slot, graph.network.facts(*slot).weight, true);
            }
        }
        return {};
    }

    /// Calls `visit(slot, to, def)` for each step, until that fails. A point's slot is its place in the file.
    template <typename Visit>
    Result<> for_each_step(ByteReader& in, Visit visit) const {
        for (std::size_t slot = 0; slot < points_.size(); ++slot) {
            std::uint32_t count = 0;
            in.get(count);
            for (std::uint32_t i = 0; i < count && !in.failed(); ++i) {
                PointId to = 0;
                ConnectionDef def = {.two_way = false};
                in.get(to);
                if (get_flag(in)) {
                    in.get(def.cost.emplace());
                }
                if (Result<> visited = visit(slot, to, def); !visited) {
                    return visited;
                }
            }
        }
        return {};
    }

    Result<> get_connections(ByteReader& in) {
        GraphData& graph = GraphData::to_edit(graph_);
        ByteReader ahead = in;
        Array<std::uint32_t> steps(points_.size());
        std::size_t total = 0;
        const auto count = [&](std::size_t slot, PointId /*to*/, const ConnectionDef& /*def*/) {
            ++steps[slot];
            return ++total <= 2 * most_graph_pairs ? Result<>() : invalid("it has too many connections");
        };
        if (Result<> counted = for_each_step(ahead, count); !counted) {
            return counted;
        }
        graph.network.reserve_arcs(steps);
        return for_each_step(in, [&](std::size_t slot, PointId to, const ConnectionDef& def) {
            const auto slots = graph.connect_in_network(points_[slot].id, to, def);
            return slots ? Result<>() : slots.error();
        });
    }

    const Allocator* allocator_;
    Graph graph_;
    Array<Waypoint> points_;
    std::ptrdiff_t chunks_read_ = 0;
};

}  // namespace

Result<Graph> Graph::load(std::span<const std::byte> bytes, const Allocator* allocator) {
    const FloatModeScope mode;
    const AllocatorScope scope(allocator);
    Loader loader(allocator);
    const auto take = [&](std::uint32_t chunk_tag, ByteReader& in) { return loader.take(chunk_tag, in); };
    if (const Result<> read = read_chunks(bytes, MapKind::graph, take); !read) {
        return read.error();
    }
    return loader.finish();
}

std::size_t Graph::save(std::span<std::byte> buffer) const {
    const AllocatorScope scope(allocator_);
    const GraphData& graph = GraphData::of(*this);
    const Array<std::uint32_t> slots = graph.network.slots_by_id();
    ChunkWriter file;
    file.put_chunk(graph_tag, [&](ByteWriter& out) { put_points(out, graph, slots); });
    file.put_chunk(connections_tag, [&](ByteWriter& out) { put_connections(out, graph.network, slots); });
    if (has_landmarks()) {
        file.put_chunk(landmarks_tag, [](ByteWriter& /*out*/) {});
    }
    return copy_out(file.finish(), buffer);
}

}  // namespace byway
