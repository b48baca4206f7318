#include <cstdio>

#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "queries.hpp"
#include "report.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway path castle.glb --from -3,0,2 --to 12,6,-8
  byway path castle.byway --queries patrols.txt --json
  byway path yard.json --from 2,2 --to 18,2 --exclude water --cost mud=5
  byway path arena.map --queries arena.map.scen --fast

A queries file has one query a line: the start's numbers and then the goal's, split by white space or commas.
A path that is not found is an answer too: the exit status is 0, and the output says why.)";

struct PathRequest {
    InputRequest input;
    RouteRequest route;
    std::optional<std::filesystem::path> queries;
    bool json = false;
};

std::vector<Query> queries_of(const PathRequest& request, Space space) {
    const std::optional<Query> query = request.route.query(space);
    return query ? std::vector{*query} : read_queries(request.queries.value_or(""), space);
}

std::string answer(const PathRequest& request, const Path& path, Space space) {
    if (request.json) {
        return path_json(path, space);
    }
    return request.queries ? path_summary(path) : path_summary(path) + corners_text(path, space);
}

void run(const PathRequest& request) {
    if (request.route.is_given() == request.queries.has_value()) {
        throw UsageError("path needs either --from POINT and --to POINT, or --queries FILE");
    }
    Input input = read_input(request.input);
    const std::vector<Query> queries = queries_of(request, input.space());
    finish_input(input, request.input, Purpose::look);

    const InputFilter filter(request.route.filter, input);
    PathOptions options = request.route.options;
    options.filter = filter.get();
    MeshQuery search;
    Path path;
    for (const Query& query : queries) {
        search.find_path(input.mesh, query.start, query.goal, path, options);
        std::fputs(answer(request, path, input.space()).c_str(), stdout);
    }
}

}  // namespace

void add_path_command(Parser& parser) {
    const auto request = std::make_shared<PathRequest>();
    const Flags flags = parser.add_command("path", "Find shortest paths", examples, [request] { run(*request); });
    add_route_flags(flags, request->route);
    add_search_flags(flags, request->route);
    flags.add({"--queries", "FILE", "Answer every line of a file, or a .scen file, in place of --from and --to"},
              [request](const std::string& text) { request->queries = text; });
    flags.add_switch("--no-ground", "Give only the turns, without the corners that follow the ground",
                     [request] { request->route.options.follow_ground = false; });
    flags.add_switch("--json", "Print one JSON object for each path", [request] { request->json = true; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
