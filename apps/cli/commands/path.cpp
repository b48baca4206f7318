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

A queries file has six numbers a line, the start's and then the goal's, split by white space or commas.
A path that is not found is an answer too: the exit status is 0, and the output says why.)";

struct PathRequest {
    InputRequest input;
    RouteRequest route;
    std::optional<std::filesystem::path> queries;
    bool json = false;
};

std::vector<Query> queries_of(const PathRequest& request) {
    const std::optional<Query> query = request.route.query();
    if (query && !request.queries) {
        return {*query};
    }
    if (request.queries && !query) {
        return read_queries(*request.queries);
    }
    throw UsageError("path needs either --from POINT and --to POINT, or --queries FILE");
}

std::string answer(const PathRequest& request, const Path& path) {
    if (request.json) {
        return path_json(path);
    }
    return request.queries ? path_summary(path) : path_summary(path) + corners_text(path);
}

void run(const PathRequest& request) {
    // Read first, so that a slip in the queries does not cost a bake.
    const std::vector<Query> queries = queries_of(request);
    const Input input = load_input(request.input, IfEmpty::warn);
    MeshQuery search;
    Path path;
    for (const Query& query : queries) {
        search.find_path(input.mesh, query.start, query.goal, path, request.route.options);
        std::fputs(answer(request, path).c_str(), stdout);
    }
}

}  // namespace

void add_path_command(Parser& parser) {
    const auto request = std::make_shared<PathRequest>();
    const Flags flags = parser.add_command("path", "Find shortest paths", examples, [request] { run(*request); });
    add_route_flags(flags, request->route);
    flags.add({"--queries", "FILE", "Answer every line of a file, in place of --from and --to"},
              [request](const std::string& text) { request->queries = text; });
    flags.add_switch("--no-ground", "Give only the turns, without the corners that follow the ground",
                     [request] { request->route.options.follow_ground = false; });
    flags.add_switch("--json", "Print one JSON object for each path", [request] { request->json = true; });
    add_input_flags(flags, request->input);
}

}  // namespace byway::cli
