// The commands, on a side-scroller's jump map.
#include <fmt/core.h>

#include <cstdio>

#include "body.hpp"
#include "byway/explain_jump.hpp"
#include "failure.hpp"
#include "maps/map.hpp"
#include "picture/side_chart.hpp"
#include "report.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

JumpPathOptions options_of(const RouteRequest& route) {
    return {.snap_range = route.options.snap_range, .budget = route.budget};
}

class SideMap final : public Map {
  public:
    explicit SideMap(JumpMapInput input) : input_(std::move(input)) {}

    Baked bake(const BakeRequest& request) override {
        const std::string bytes = bytes_of(input_.map);
        return {bytes,
                request.json ? bake_json(input_, bytes.size()) : bake_text(input_, request.output, bytes.size())};
    }

    std::string info(const InfoRequest& request) override {
        return request.json ? info_json(input_) : info_text(input_);
    }

    void print_paths(const PathRequest& request) override {
        Path path;
        for (const Query& query : request.read(Space::flat, Ends::points)) {
            search_.find_path(input_.map, query.start.point, query.goal.point, path, options_of(request.route));
            const std::string corners = request.queries ? "" : corners_text(path, Space::flat);
            std::fputs((request.json ? jump_path_json(path) : path_summary(path, measures_of(path)) + corners).c_str(),
                       stdout);
        }
    }

    std::string why(const WhyRequest& request) override {
        const auto explain = [&] {
            if (const std::optional<Query> route = request.route.query(Space::flat, Ends::points)) {
                return explain_route(input_.map, route->start.point, route->goal.point, options_of(request.route));
            }
            return explain_spot(input_.map,
                                request.spot.value_or(TypedPlace()).in(Space::flat, Ends::points, "--at").point);
        };
        const Explanation found = value_of(explain(), input_.file);
        return request.json ? why_json(found, Space::flat) : why_text(found, Barriers());
    }

    Drawing draw(const DrawRequest& request) override {
        check_space(request.picture, Space::flat);
        Subject subject;
        subject.axes = axes_of(request.picture, Space::flat, input_.map.def().y_down);
        subject.title = title_of(request.picture, input_.file);
        std::string report = "\n";
        if (const std::optional<Query> query = request.route.query(Space::flat, Ends::points)) {
            const Path path =
                search_.find_path(input_.map, query->start.point, query->goal.point, options_of(request.route));
            add_route(subject, path, query->start.point, query->goal.point);
            // The arcs take the place of the straight lines.
            subject.model.route.clear();
            ModelCanvas canvas(subject.model, subject.axes, false);
            search_.draw_route(input_.map, canvas);
            subject.route_label = "Route, " + rounded(path.cost(), 1) + " s";
            report += "Route " + path_summary(path, measures_of(path));
        }
        const JumpInfo info = input_.map.info();
        const JumpBody body = input_.map.body().value_or(JumpBody());
        subject.body.height = body.height;
        const PictureOptions options = view_of(request.picture, subject);
        subject.subtitle =
            fmt::format("{} · {} · body {:g} by {:g}{}", counted(info.floors, "floor"), counted(info.links, "link"),
                        body.width, body.height, view_text(options, subject.axes));
        return {compose_side(input_.map, subject, options, request.has_arcs), report};
    }

  private:
    JumpMapInput input_;
    JumpQuery search_;
};

}  // namespace

std::unique_ptr<Map> open_jump_map(Source source, const InputRequest& request) {
    const auto start = std::chrono::steady_clock::now();
    JumpMap map = source.level ? value_of(source.level->make_jump_map(request.body.rate))
                               : value_of(JumpMap::load(source.bytes()), source.file);
    if (source.level) {
        ThreadPool pool(request.threads.value_or(source.level->threads()));
        value_of(map.add_body(body_for(*source.level, request, map.def().rate), pool.jobs()), source.file);
    }
    if (map.info().shapes == 0 || map.body_count() == 0) {
        throw FileError(source.file,
                        map.body_count() == 0 ? "the jump map has no body" : "the level has nothing to stand on");
    }
    return std::make_unique<SideMap>(
        JumpMapInput{source.file, std::move(map), std::move(source.level), seconds_since(start)});
}

}  // namespace byway::cli
