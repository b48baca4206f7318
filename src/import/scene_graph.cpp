// The waypoint graph of a scene file.
#include <array>

#include "core/math.hpp"
#include "import/scene_file.hpp"
#include "import/scene_values.hpp"

namespace byway::detail {
namespace {

void check(const Json& entry, const Result<>& result) {
    if (!result) {
        entry.refuse_as(result.error().code(), result.error().message());
    }
}

void add_point(const Json& entry, double scale, Graph& graph) {
    entry.allow_keys(std::to_array<std::string_view>({"id", "position", "weight", "disabled"}));
    const PointId id = entry.at("id").id();
    if (graph.has_point(id)) {
        entry.at("id").refuse("an earlier point has the id ", id, " too");
    }
    const Vec3 position = read_point(entry.at("position"), graph.space()) * scale;
    check(entry, graph.add_point(id, position, amount_at(entry, "weight").value_or(1)));
    if (const std::optional<Json> disabled = entry.find("disabled")) {
        check(entry, graph.set_disabled(id, disabled->boolean()));
    }
}

PointId read_end(const Json& value, const Graph& graph) {
    if (!graph.has_point(value.id())) {
        value.refuse("no point has the id ", value.id());
    }
    return value.id();
}

void add_connection(const Json& entry, Graph& graph) {
    entry.allow_keys(std::to_array<std::string_view>({"from", "to", "two_way", "cost"}));
    const PointId from = read_end(entry.at("from"), graph);
    const PointId to = read_end(entry.at("to"), graph);
    const std::optional<Json> two_way = entry.find("two_way");
    check(entry,
          graph.connect(from, to, {.two_way = !two_way || two_way->boolean(), .cost = amount_at(entry, "cost")}));
}

}  // namespace

Graph read_graph(const Json& block, double scale, Space space) {
    block.allow_keys(std::to_array<std::string_view>({"points", "connections"}));
    Graph graph(space);
    for (const Json& entry : block.at("points").items()) {
        add_point(entry, scale, graph);
    }
    for (const Json& entry : block.items_at("connections")) {
        add_connection(entry, graph);
    }
    return graph;
}

}  // namespace byway::detail
