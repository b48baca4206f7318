// Waypoint graphs and their queries.
#include "call.hpp"

using namespace byway;
using namespace byway::c;

namespace {

Result<> check_point(const Graph& graph, PointId id) {
    return graph.has_point(id) ? Result<>() : detail::invalid("the graph has no point ", id);
}

}  // namespace

BYWAY_INIT(byway_waypoint, point)
BYWAY_INIT(byway_connection_def, def)
BYWAY_INIT(byway_connection, connection)
BYWAY_INIT(byway_graph_filter, filter)
BYWAY_INIT(byway_graph_path_options, options)

void byway_graph_destroy(byway_graph* graph) { delete graph; }

void byway_graph_query_destroy(byway_graph_query* query) { delete query; }

byway_status byway_graph_create(byway_space space, const byway_allocator* allocator, byway_graph** graph) {
    return BYWAY_CALL(out(graph), construct<Graph>, as<Space>(space), maybe(allocator));
}

byway_status byway_graph_copy(const byway_graph* graph, byway_graph** copy) {
    return BYWAY_CALL(out(copy), itself, graph);
}

byway_status byway_graph_load(const uint8_t* bytes, size_t byte_count, const byway_allocator* allocator,
                              byway_graph** graph) {
    return BYWAY_CALL(out(graph), load<Graph>, items(bytes, byte_count), maybe(allocator));
}

byway_status byway_graph_save(const byway_graph* graph, uint8_t* bytes, size_t capacity, size_t* count) {
    return BYWAY_CALL(list(bytes, capacity, count), save_into(bytes, capacity), graph);
}

byway_status byway_graph_add_point(byway_graph* graph, byway_point_id id, byway_vec3 position, double weight) {
    return BYWAY_CALL(nothing, &Graph::add_point, graph, id, position, weight);
}

byway_status byway_graph_add_points(byway_graph* graph, const byway_waypoint* points, size_t point_count) {
    const auto add = [](Graph& it, std::span<const Waypoint> all) {
        return for_each_index(all.size(), [&](std::size_t i) {
            const Result<> added = it.add_point(all[i].id, all[i].position, all[i].weight);
            return added && all[i].disabled ? it.set_disabled(all[i].id) : added;
        });
    };
    return BYWAY_CALL(nothing, add, graph, items(points, point_count));
}

byway_status byway_graph_remove_point(byway_graph* graph, byway_point_id id) {
    return BYWAY_CALL(nothing, &Graph::remove_point, graph, id);
}

byway_status byway_graph_set_position(byway_graph* graph, byway_point_id id, byway_vec3 position) {
    return BYWAY_CALL(nothing, &Graph::set_position, graph, id, position);
}

byway_status byway_graph_set_weight(byway_graph* graph, byway_point_id id, double weight) {
    return BYWAY_CALL(nothing, &Graph::set_weight, graph, id, weight);
}

byway_status byway_graph_set_disabled(byway_graph* graph, byway_point_id id, bool disabled) {
    return BYWAY_CALL(nothing, &Graph::set_disabled, graph, id, disabled);
}

byway_status byway_graph_connect(byway_graph* graph, byway_point_id from, byway_point_id to,
                                 const byway_connection_def* def) {
    return BYWAY_CALL(nothing, &Graph::connect, graph, from, to, maybe(def));
}

byway_status byway_graph_connect_all(byway_graph* graph, const byway_connection* connections, size_t connection_count,
                                     bool two_way) {
    const auto connect = [&](Graph& it, std::span<const Connection> all) {
        return for_each_index(
            all.size(), [&](std::size_t i) { return it.connect(all[i].from, all[i].to, {two_way, all[i].cost}); });
    };
    return BYWAY_CALL(nothing, connect, graph, items(connections, connection_count));
}

byway_status byway_graph_disconnect(byway_graph* graph, byway_point_id from, byway_point_id to, bool both_ways) {
    return BYWAY_CALL(nothing, &Graph::disconnect, graph, from, to, both_ways);
}

byway_status byway_graph_clear(byway_graph* graph) { return BYWAY_CALL(nothing, &Graph::clear, graph); }

byway_status byway_graph_reserve(byway_graph* graph, size_t points) {
    return BYWAY_CALL(nothing, &Graph::reserve, graph, points);
}

byway_status byway_graph_measure_landmarks(byway_graph* graph) {
    return BYWAY_CALL(nothing, &Graph::measure_landmarks, graph);
}

byway_status byway_graph_has_landmarks(const byway_graph* graph, bool* has_landmarks) {
    return BYWAY_CALL(out(has_landmarks), &Graph::has_landmarks, graph);
}

byway_status byway_graph_get_space(const byway_graph* graph, byway_space* space) {
    return BYWAY_CALL(out(space), &Graph::space, graph);
}

byway_status byway_graph_get_point_count(const byway_graph* graph, size_t* points) {
    return BYWAY_CALL(out(points), &Graph::point_count, graph);
}

byway_status byway_graph_get_capacity(const byway_graph* graph, size_t* points) {
    return BYWAY_CALL(out(points), &Graph::capacity, graph);
}

byway_status byway_graph_get_available_id(const byway_graph* graph, byway_point_id* id) {
    return BYWAY_CALL(out(id), &Graph::available_id, graph);
}

byway_status byway_graph_get_info(const byway_graph* graph, byway_graph_info* info) {
    return BYWAY_CALL(out(info), &Graph::info, graph);
}

byway_status byway_graph_get_hash(const byway_graph* graph, byway_hash* hash) {
    return BYWAY_CALL(out(hash), &Graph::hash, graph);
}

byway_status byway_graph_has_point(const byway_graph* graph, byway_point_id id, bool* has_point) {
    return BYWAY_CALL(out(has_point), &Graph::has_point, graph, id);
}

byway_status byway_graph_get_point(const byway_graph* graph, byway_point_id id, byway_waypoint* point) {
    const auto get = [&](const Graph& it) { return after(check_point(it, id), [&] { return it.point(id); }); };
    return BYWAY_CALL(out(point), get, graph);
}

byway_status byway_graph_get_point_ids(const byway_graph* graph, byway_point_id* ids, size_t capacity, size_t* count) {
    const auto get = [&](const Graph& it) { return it.point_ids({ids, capacity}); };
    return BYWAY_CALL(list(ids, capacity, count), get, graph);
}

byway_status byway_graph_get_connections(const byway_graph* graph, byway_point_id id, byway_connection* connections,
                                         size_t capacity, size_t* count) {
    const auto get = [&](const Graph& it) {
        const auto fill = [&](auto found) { return it.connections(id, found); };
        return after(check_point(it, id), [&] { return gather<Connection>(fill); });
    };
    return BYWAY_CALL(list(connections, capacity, count), get, graph);
}

byway_status byway_graph_are_connected(const byway_graph* graph, byway_point_id from, byway_point_id to,
                                       bool either_way, bool* are_connected) {
    return BYWAY_CALL(out(are_connected), &Graph::are_connected, graph, from, to, either_way);
}

byway_maybe byway_graph_nearest_point(const byway_graph* graph, byway_vec3 to, bool include_disabled,
                                      byway_point_id* id) {
    return BYWAY_CALL(out(id), &Graph::nearest_point, graph, to, include_disabled);
}

byway_maybe byway_graph_nearest_position_on_segment(const byway_graph* graph, byway_vec3 to,
                                                    byway_segment_point* found) {
    return BYWAY_CALL(out(found), &Graph::nearest_position_on_segment, graph, to);
}

byway_status byway_graph_is_reachable(const byway_graph* graph, byway_point_id from, byway_point_id to,
                                      bool* is_reachable) {
    return BYWAY_CALL(out(is_reachable), &Graph::is_reachable, graph, from, to);
}

byway_status byway_graph_is_stale(const byway_graph* graph, const byway_path* path, bool* is_stale) {
    return BYWAY_CALL(out(is_stale), &Graph::is_stale, graph, path);
}

byway_status byway_graph_audit(const byway_graph* graph, const byway_point_id* points, size_t point_count,
                               const byway_connection* connections, size_t connection_count, byway_graph_fault* faults,
                               size_t capacity, size_t* count) {
    const auto audit = [](const Graph& it, auto ids, auto steps) {
        return gather<GraphFault>([&](auto found) { return it.audit(ids, steps, found); });
    };
    return BYWAY_CALL(list(faults, capacity, count), audit, graph, items(points, point_count),
                      items(connections, connection_count));
}

byway_status byway_graph_draw(const byway_graph* graph, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &Graph::draw, graph, drawing);
}

byway_status byway_graph_query_create(const byway_allocator* allocator, byway_graph_query** query) {
    return BYWAY_CALL(out(query), construct<GraphQuery>, maybe(allocator));
}

byway_status byway_graph_query_find_path(byway_graph_query* query, const byway_graph* graph, byway_point_id start,
                                         byway_point_id goal, const byway_graph_path_options* options,
                                         byway_path* path) {
    return BYWAY_CALL(nothing, find_path, query, graph, start, goal, path, maybe(options));
}

byway_status byway_graph_query_resume(byway_graph_query* query, const byway_graph* graph, uint64_t budget,
                                      byway_path* path) {
    return BYWAY_CALL(nothing, &GraphQuery::resume, query, graph, budget, path);
}

byway_status byway_graph_query_find_costs(byway_graph_query* query, const byway_graph* graph, byway_point_id start,
                                          const byway_point_id* goals, size_t goal_count,
                                          const byway_graph_filter* filter, double* costs, byway_path_reason* reason) {
    return BYWAY_CALL(out(reason), find_costs, query, graph, start, items(goals, goal_count), each(costs, goal_count),
                      maybe(filter));
}
