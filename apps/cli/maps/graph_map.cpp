// The commands, on a waypoint graph.
#include <fmt/core.h>

#include <cstdio>

#include "byway/explain_graph.hpp"
#include "failure.hpp"
#include "maps/map.hpp"
#include "picture/graph_chart.hpp"
#include "report.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

/// A point of the graph, and how far it is from the position that stood for it.
struct End {
    PointId id = 0;
    double moved = 0;
};

class GraphMap final : public Map {
  public:
    explicit GraphMap(GraphInput input) : input_(std::move(input)) {}

    Baked bake(const BakeRequest& request) override {
        const std::string bytes = bytes_of(input_.graph);
        return {bytes,
                request.json ? bake_json(input_, bytes.size()) : bake_text(input_, request.output, bytes.size())};
    }

    std::string info(const InfoRequest& request) override {
        return request.json ? info_json(input_) : info_text(input_);
    }

    void print_paths(const PathRequest& request) override {
        Path path;
        for (const Query& query : request.read(space(), Ends::points_or_ids)) {
            const Measures measures = find_path(query, request.route, path);
            const std::string answer =
                request.json ? graph_path_json(path, measures, space())
                             : path_summary(path, measures) + (request.queries ? "" : corners_text(path, space()));
            std::fputs(answer.c_str(), stdout);
        }
    }

    std::string why(const WhyRequest& request) override {
        std::vector<Explanation> barriers;
        const GraphExplainOptions options = {.each = collect_barrier, .user = &barriers};
        const auto explain = [&] {
            if (const std::optional<Query> route = request.route.query(space(), Ends::points_or_ids)) {
                return explain_route(input_.graph, end_at(route->start).id, end_at(route->goal).id, options);
            }
            // The question is about the point that is there, whether or not it can be used.
            const Place spot = request.spot.value_or(TypedPlace()).in(space(), Ends::points_or_ids, "--at");
            return explain_spot(input_.graph, end_at(spot, true).id, options);
        };
        const Explanation found = value_of(explain(), input_.file);
        return request.json ? why_json(found, barriers, input_.graph) : why_text(found, barriers);
    }

    Drawing draw(const DrawRequest& request) override {
        check_space(request.picture, space());
        Subject subject;
        subject.axes = axes_of(request.picture, space(), false);
        subject.title = title_of(request.picture, input_.file);
        std::string report = "\n";
        if (const std::optional<Query> query = request.route.query(space(), Ends::points_or_ids)) {
            Path path;
            const Measures measures = find_path(*query, request.route, path);
            add_route(subject, path, position_of(query->start), position_of(query->goal));
            subject.route_label = "Route, cost " + rounded(path.cost(), 1);
            report += "Route " + path_summary(path, measures);
        }
        const GraphInfo info = input_.graph.info();
        // A route's surroundings are measured in this, which is roughly half the distance between points.
        subject.body.height = length(info.bounds.max - info.bounds.min) / (3 * std::sqrt(info.points + 1.0));
        const PictureOptions options = view_of(request.picture, subject);
        subject.subtitle =
            fmt::format("{} · {} · {}{}", counted(info.points, "point"), counted(info.connections, "connection"),
                        counted(info.islands, "island"), view_text(options, subject.axes));
        std::optional<Page> page = compose_graph(input_.graph, subject, options);
        if (!page) {
            throw FileError(input_.file, info.points == 0
                                             ? "the graph has no points to draw"
                                             : "--frame leaves nothing to draw; `byway info` gives the graph's bounds");
        }
        return {*std::move(page), report};
    }

  private:
    [[nodiscard]] Space space() const { return input_.graph.space(); }

    /// A position stands for the closest point, which is an enabled one if there is any.
    [[nodiscard]] End end_at(const Place& place, bool include_disabled = false) const {
        const Graph& graph = input_.graph;
        if (place.id) {
            return {*place.id};
        }
        const std::optional<PointId> closest = graph.nearest_point(place.point, include_disabled);
        const PointId id = closest ? *closest : graph.nearest_point(place.point, true).value_or(0);
        const std::optional<Waypoint> point = graph.point(id);
        return {id, point ? length(point->position - place.point) : 0};
    }

    [[nodiscard]] std::optional<Vec3> position_of(const Place& place) const {
        const std::optional<Waypoint> point = input_.graph.point(end_at(place).id);
        return point ? std::optional(point->position) : std::nullopt;
    }

    Measures find_path(const Query& query, const RouteRequest& route, Path& path) {
        const End start = end_at(query.start);
        const End goal = end_at(query.goal);
        search_.find_path(input_.graph, start.id, goal.id, path, {.partial = true, .budget = route.budget});
        return {path.length(), start.moved, goal.moved};
    }

    GraphInput input_;
    GraphQuery search_;
};

}  // namespace

std::unique_ptr<Map> open_graph(Source source, const InputRequest& /*request*/) {
    if (source.level && source.level->graph() == nullptr) {
        throw FileError(source.file, "there is no graph; --as graph needs a scene file with a \"graph\"");
    }
    const auto start = std::chrono::steady_clock::now();
    Graph graph = source.level ? *source.level->graph() : value_of(Graph::load(source.bytes()), source.file);
    return std::make_unique<GraphMap>(GraphInput{source.file, std::move(graph), seconds_since(start)});
}

}  // namespace byway::cli
