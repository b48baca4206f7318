// The commands, on a navmesh.
#include <fmt/core.h>

#include <cstdio>

#include "failure.hpp"
#include "maps/map.hpp"
#include "report.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

std::string subtitle_of(const Subject& subject, const MeshInfo& info, const PictureOptions& options) {
    const BakeSettings& body = subject.body;
    std::vector<std::string> parts = {
        subject.axes.is_flat() ? fmt::format("Radius {:g}", body.radius)
                               : fmt::format("Radius {:g}, height {:g}, climb {:g}, slope {:g}°", body.radius,
                                             body.height, body.climb, body.slope),
        info.polygons == 0
            ? "nothing is walkable"
            : fmt::format("walkable area {} in {}", rounded(info.walkable_area, info.walkable_area < 100 ? 1 : 0),
                          counted(info.islands, "island"))};
    return joined(parts, " · ") + view_text(options, subject.axes);
}

std::string answer(const PathRequest& request, const Path& path, Space space) {
    if (request.json) {
        return path_json(path, space);
    }
    return path_summary(path, measures_of(path)) + (request.queries ? "" : corners_text(path, space));
}

PathOptions options_of(const RouteRequest& route, const InputFilter& filter) {
    PathOptions options = route.options;
    options.budget = route.budget;
    options.filter = filter.get();
    return options;
}

class MeshMap final : public Map {
  public:
    explicit MeshMap(Input input) : input_(std::move(input)) {}

    Baked bake(const BakeRequest& request) override {
        finish_input(input_, request.input, Purpose::save);
        const std::string bytes = bytes_of(input_.mesh);
        return {bytes,
                request.json ? bake_json(input_, bytes.size()) : bake_text(input_, request.output, bytes.size())};
    }

    std::string info(const InfoRequest& request) override {
        finish_input(input_, request.input, Purpose::look);
        return request.json ? info_json(input_) : info_text(input_);
    }

    void print_paths(const PathRequest& request) override {
        const std::vector<Query> queries = request.read(input_.space(), Ends::points);
        finish_input(input_, request.input, Purpose::look);

        const InputFilter filter(request.route.filter, input_);
        const PathOptions options = options_of(request.route, filter);
        MeshQuery search;
        Path path;
        for (const Query& query : queries) {
            search.find_path(input_.mesh, query.start.point, query.goal.point, path, options);
            std::fputs(answer(request, path, input_.space()).c_str(), stdout);
        }
    }

    std::string why(const WhyRequest& request) override {
        const std::optional<Query> route = request.route.query(input_.space(), Ends::points);
        const Vec3 spot = request.spot ? request.spot->in(input_.space(), Ends::points, "--at").point : Vec3{};
        finish_input(input_, request.input, Purpose::look);

        const InputFilter filter(request.route.filter, input_);
        ThreadPool pool(request.input.threads.value_or(0));
        const ExplainOptions options = {.scene = input_.scene(),
                                        .filter = filter.get(),
                                        .snap_range = request.route.options.snap_range,
                                        .jobs = pool.jobs()};
        const Explanation found =
            value_of(route ? explain_route(input_.mesh, route->start.point, route->goal.point, options)
                           : explain_spot(input_.mesh, spot, options),
                     input_.file);
        return request.json ? why_json(found, input_) : why_text(found, input_);
    }

    Drawing draw(const DrawRequest& request) override {
        const PictureRequest& picture = request.picture;
        check_space(picture, input_.space());
        const std::optional<Query> query = request.route.query(input_.space(), Ends::points);
        finish_input(input_, request.input, Purpose::look);

        Subject subject = subject_of(picture, input_, input_.mesh);
        std::string route_report;
        if (query) {
            const InputFilter filter(request.route.filter, input_);
            const Path path = MeshQuery().find_path(input_.mesh, query->start.point, query->goal.point,
                                                    options_of(request.route, filter));
            add_route(subject, path, query->start.point, query->goal.point);
            subject.route_label = fmt::format("Route, {} long", rounded(path.length(), 1));
            route_report = "Route " + path_summary(path, measures_of(path));
        }
        const PictureOptions options = options_for(picture, subject, input_.file);
        subject.subtitle = subtitle_of(subject, input_.mesh.info(input_.size), options);
        return {
            compose(subject, options),
            fmt::format("{}\n{}{}",
                        subject.axes.is_flat() ? "" : "; the level has " + counted(subject.storeys.size(), "storey"),
                        route_report, framing_note(picture, options, subject.axes))};
    }

  private:
    Input input_;
};

}  // namespace

std::unique_ptr<Map> open_mesh(Source source, const InputRequest& request) {
    return std::make_unique<MeshMap>(start_input(std::move(source), request));
}

}  // namespace byway::cli
