#include "uses.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "targets.hpp"

namespace byway::fuzz {
namespace {

constexpr double tick = 1.0 / 20;

/// The first few of what a call lists.
template <typename Item, typename List>
std::vector<Item> first_few(const List& list) {
    std::vector<Item> items(4);
    items.resize(std::min(items.size(), list(std::span(items))));
    return items;
}

/// The first, the last and one between, or none.
template <typename Item>
std::vector<Item> spread_of(std::span<const Item> items) {
    return items.empty() ? std::vector<Item>() : std::vector{items.front(), items[items.size() / 2], items.back()};
}

void check(const Path& path) {
    const auto is_finite = [](Vec3 at) { return std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z); };
    require(std::ranges::all_of(path.corners(), is_finite), "a path's corners are finite");
    require(path.corners().empty() == (path.status() == PathStatus::invalid), "a valid path has corners");
}

template <typename Map>
void save_and_load(const Map& map) {
    const std::string bytes = saved(map);
    const Result<Map> again = Map::load(bytes_of(bytes));
    require(static_cast<bool>(again), again ? "" : again.error().message());
    require(saved(*again) == bytes, "a saved map loads as the same map");
}

/// Points that are on the mesh, wherever that has got to.
std::vector<Vec3> places_on(const NavMesh& mesh, MeshQuery& query, const Filter& filter) {
    constexpr double far = 1e300;
    std::vector<Vec3> places;
    for (const MeshPolygon& polygon :
         spread_of(query.polygons_in(mesh, {{-far, -far, -far}, {far, far, far}}, filter))) {
        places.push_back(polygon.corners[0]);
    }
    RandomState random;
    if (const std::optional<Vec3> point = query.random_point(mesh, random, {.filter = filter})) {
        places.push_back(*point);
    }
    return places;
}

void ask_about(const NavMesh& mesh, int size) {
    MeshQuery query;
    const Filter filter = {.size = size};
    const std::vector<Vec3> places = places_on(mesh, query, filter);
    std::vector<double> costs(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Vec3 from = places[i];
        const Vec3 to = places[(i + 1) % places.size()];
        const Filter own = {.size = size, .excluded_areas = i == 1 ? 2U : 0U};
        check(query.find_path(mesh, from, to, {.fast = i % 2 == 0, .filter = own}));
        std::ignore = query.raycast(mesh, from, to, own);
        std::ignore = query.slide(mesh, from, to, own);
        std::ignore = query.nearest_edge(mesh, from, 10, own);
        std::ignore = query.ground_below(mesh, from, 10, own);
        std::ignore = query.nearest_point(mesh, {from.x + 1, from.y + 1, from.z + 1}, 10, own);
    }
    if (!places.empty()) {
        query.find_costs(mesh, places[0], places, costs, filter);
    }
}

/// One of them leaves the polygons, and so walks on the surfaces under them.
void send_agents(const NavMesh& mesh, std::span<const Vec3> places) {
    Crowd crowd;
    const double radius = std::max(mesh.size(0).radius, 0.01);
    for (std::size_t i = 0; i < 2; ++i) {
        const Vec3 at = places[i];
        const AgentId agent =
            crowd.add({.position = {at.x, at.y + 0.5, at.z}, .radius = radius, .pursue_off_mesh = i == 1});
        crowd.set_destination(agent, {.goal = i == 0 ? places.back() : Vec3{at.x + 9, at.y, at.z + 5}});
    }
    for (int step = 0; step < 6; ++step) {
        crowd.step(mesh, 2 * tick);
    }
}

void edit(NavMesh& mesh, std::span<const Vec3> places) {
    MeshEdit batch(mesh);
    for (const ObstacleId id : first_few<ObstacleId>([&](auto ids) { return mesh.obstacles(ids); })) {
        id.index % 2 == 0 ? batch.remove_obstacle(id) : batch.set_obstacle(id, *mesh.obstacle(id));
    }
    for (const LinkId id : first_few<LinkId>([&](auto ids) { return mesh.links(ids); })) {
        id.index % 2 == 0 ? batch.remove_link(id) : batch.set_link(id, *mesh.link(id));
    }
    batch.add_obstacle({.position = places[1]});
    batch.add_link({.from = places.front(), .to = places.back()});
    batch.refresh_landmarks(1);
    std::ignore = batch.apply();
}

std::vector<Cell> cells_of(const Grid& grid) {
    const auto [x, y, width, height] = grid.def().region;
    return {{x, y}, {x + width - 1, y + height - 1}, {x + width / 2, y + height / 2}, {x + width - 1, y}};
}

void ask_about(const Grid& grid) {
    GridQuery query;
    const std::vector<Cell> cells = cells_of(grid);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell from = grid.nearest_open_cell(grid.position(cells[i])).value_or(cells[i]);
        const Cell to = cells[(i + 1) % cells.size()];
        const GridFilter filter = {.unit_size = i == 3 ? 2 : 1};
        const Path jumped = query.find_path(grid, from, to, {.partial = true, .filter = filter});
        const Path stepped = query.find_path(grid, from, to, {.partial = true, .step_by_step = true, .filter = filter});
        check(jumped);
        require(jumped.status() == stepped.status(), "both searches of a grid agree");
        require(i == 3 || grid.is_reachable(from, to) == (jumped.status() == PathStatus::complete),
                "a grid knows what can be reached");
        std::ignore = grid.has_line_of_sight(from, to);
        std::ignore = grid.cell_at(grid.outline(from).corners[0]);
    }
    MovementRange range;
    FlowField flow;
    query.find_range(grid, cells[2], 5, range);
    query.find_flow(grid, cells, flow);
    check(flow.path_from({cells[2].x, cells[0].y}));
}

void ask_about(const Graph& graph, std::span<const PointId> ids) {
    GraphQuery query;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const PointId to = ids[(i + 1) % ids.size()];
        const Path path = query.find_path(graph, ids[i], to, {.partial = true});
        check(path);
        require(graph.is_reachable(ids[i], to) == (path.status() == PathStatus::complete),
                "a graph knows what can be reached");
    }
    std::ignore = graph.nearest_point({1, 2, 3});
    std::ignore = graph.nearest_position_on_segment({1, 2, 3});
}

void follow_route(const JumpMap& map, int body) {
    std::vector<JumpSpan> spans(map.spans({}, body));
    if (map.spans(spans, body) == 0) {
        return;
    }
    JumpQuery query;
    Canvas canvas;
    const std::vector<JumpSpan> ends = spread_of<JumpSpan>(spans);
    for (const JumpSpan& end : ends) {
        check(query.find_path(map, end.to, ends[0].from, {.body = body}));
        query.draw_route(map, canvas);
    }
    JumpFollower follower(body);
    JumpState state = map.state_at(ends[0].to, {}, body);
    follower.start({.goal = ends[2].from});
    for (int step = 0; step < 100; ++step) {
        map.step(state, follower.steer(map, query, state), body);
    }
}

}  // namespace

void check(const Error& error) {
    const std::string_view message = error.message();
    // After a quotation mark, those words may be the input's own.
    const std::string_view own_words = message.substr(0, message.find_first_of("'\""));
    require(!message.empty() && own_words.find(": cannot be read: ") == std::string_view::npos, message);
}

void walk_on(const NavMesh& mesh) {
    MeshQuery query;
    const std::vector<Vec3> places = places_on(mesh, query, {});
    if (!places.empty()) {
        check(query.find_path(mesh, places.front(), places.back()));
    }
    const std::string bytes = saved(mesh);
    const Result<NavMesh> again = NavMesh::load(bytes_of(bytes));
    require(static_cast<bool>(again), again ? "" : again.error().message());
}

void use(NavMesh mesh) {
    Canvas canvas;
    const int last = mesh.size_count() - 1;
    std::ignore = mesh.info(last);
    mesh.draw(canvas, last);
    ask_about(mesh, 0);
    std::ignore = mesh.with_radius(mesh.settings().max_radius / 2);

    MeshQuery query;
    if (const std::vector<Vec3> places = places_on(mesh, query, {}); places.size() >= 2) {
        send_agents(mesh, places);
        edit(mesh, places);
        ask_about(mesh, last);
    }
    save_and_load(mesh);
}

void use(Grid grid) {
    Canvas canvas;
    if (grid.info().cells > 0) {
        grid.draw(canvas);
        ask_about(grid);
        const Cell middle = cells_of(grid)[2];
        std::ignore = grid.set_solid(middle, !grid.is_solid(middle));
        std::ignore = grid.fill_weight({middle.x, middle.y, 2, 2}, 3);
        std::ignore = grid.set_wall(middle, {middle.x + 1, middle.y});
        ask_about(grid);
    }
    save_and_load(grid);
}

void use(Graph graph) {
    Canvas canvas;
    std::vector<PointId> all(graph.info().points);
    graph.point_ids(all);
    graph.draw(canvas);
    if (const std::vector<PointId> ids = spread_of<PointId>(all); !ids.empty()) {
        ask_about(graph, ids);
        std::ignore = graph.remove_point(ids[1]);
        std::ignore = graph.add_point(graph.available_id(), {1, 1, 1});
        std::ignore = graph.connect(ids[0], ids[2]);
        graph.measure_landmarks();
        ask_about(graph, ids);
    }
    save_and_load(graph);
}

void use(JumpMap map) {
    Canvas canvas;
    const int body = std::max(map.body_count() - 1, 0);
    map.draw(canvas, body);
    follow_route(map, body);
    std::vector<JumpLink> links(map.info(body).links);
    map.links(links, body);
    // Far from the seeds' shapes, since searching their jumps again would take most of the time.
    if (const Result<JumpShapeId> added = map.add_shape({.role = JumpRole::hazard, .box = {{900, 0}, {901, 1}}})) {
        require(static_cast<bool>(map.remove_shape(*added)), "a new shape can be removed");
    }
    std::ignore = map.add_link({.from = {1, 0}, .to = {5, 1}});
    save_and_load(map);
}

void use(Crowd crowd, const NavMesh& mesh) {
    Canvas canvas;
    crowd.draw(canvas);
    for (int step = 0; step < 4; ++step) {
        crowd.step(mesh, tick);
    }
    const std::vector<AgentId> agents = first_few<AgentId>([&](auto ids) { return crowd.agents(ids); });
    for (const AgentId id : agents) {
        require(crowd.state(id) && crowd.def(id), "a listed agent has a state");
        crowd.finish_link(id);
    }
    if (!agents.empty()) {
        crowd.set_destination(agents.back(), {.target = crowd.add({.position = {1, 0, 1}})});
        crowd.remove(agents.front());
    }
    for (int step = 0; step < 4; ++step) {
        crowd.step(mesh, tick);
    }
    crowd.step(tick);
    crowd.draw(canvas);
    std::ignore = crowd.hash();
    std::ignore = Crowd().restore(bytes_of(saved(crowd)));
}

}  // namespace byway::fuzz
