#include <cstdio>

#include "byway/explain.hpp"
#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "report.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway why castle.glb --at 4,0,9
  byway why castle.glb --from -3,0,2 --to 12,6,-8 --radius 0.6

Ask the source level if you have it: a baked file cannot tell steps, slopes and low ceilings from gaps.)";

struct WhyRequest {
    InputRequest input;
    RouteRequest route;
    std::optional<TypedPoint> spot;
    bool json = false;
};

void run(const WhyRequest& request) {
    if (request.route.is_given() == request.spot.has_value()) {
        throw UsageError("why needs either --at POINT, or --from POINT and --to POINT");
    }
    Input input = read_input(request.input);
    const std::optional<Query> route = request.route.query(input.space());
    const Vec3 spot = request.spot ? request.spot->in(input.space(), "--at") : Vec3{};
    finish_input(input, request.input, Purpose::look);

    const InputFilter filter(request.route.filter, input);
    ThreadPool pool(request.input.threads.value_or(0));
    const ExplainOptions options = {.scene = input.scene(),
                                    .filter = filter.get(),
                                    .snap_range = request.route.options.snap_range,
                                    .jobs = pool.jobs()};
    const Explanation found = value_of(
        route ? explain_route(input.mesh, route->start, route->goal, options) : explain_spot(input.mesh, spot, options),
        input.file);
    std::fputs((request.json ? why_json(found, input) : why_text(found, input)).c_str(), stdout);
}

}  // namespace

void add_why_command(Parser& parser) {
    const auto request = std::make_shared<WhyRequest>();
    const Flags flags = parser.add_command("why", "Say why a spot is not walkable, or a route not complete", examples,
                                           [request] { run(*request); });
    flags.add({"--at", "POINT", "The spot, as x,y,z or in 2D x,y"},
              [request](const std::string& text) { request->spot = read_point(text); });
    add_route_flags(flags, request->route);
    flags.add_switch("--json", "Print one JSON object", [request] { request->json = true; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
