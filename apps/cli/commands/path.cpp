#include "commands/commands.hpp"
#include "commands/common_flags.hpp"
#include "failure.hpp"
#include "maps/map.hpp"

namespace byway::cli {
namespace {

constexpr const char* examples = R"(Examples:
  byway path castle.glb --from -3,0,2 --to 12,6,-8
  byway path castle.byway --queries patrols.txt --json
  byway path yard.json --from 2,2 --to 18,2 --exclude water --cost mud=5
  byway path arena.map --queries arena.map.scen --fast
  byway path farm.tmx --as grid --from 1,1 --to 20,9 --diagonals never --turns-only
  byway path roads.json --from 1 --to 12

A queries file has one query a line: the start's numbers and then the goal's, split by white space or commas.
On a grid the ends are cells. On a graph they are ids, or positions that stand for the closest point.
A path that is not found is an answer too: the exit status is 0, and the output says why.)";

void run(const PathRequest& request, const GivenFlags& given) {
    if (request.route.is_given() == request.queries.has_value()) {
        throw UsageError("path needs either --from POINT and --to POINT, or --queries FILE");
    }
    open_map(request.input, given)->print_paths(request);
}

}  // namespace

void add_path_command(Parser& parser) {
    const auto request = std::make_shared<PathRequest>();
    const Flags flags = parser.add_command("path", "Find shortest paths", examples,
                                           [request](const GivenFlags& given) { run(*request, given); });
    add_route_flags(flags, request->route);
    add_search_flags(flags, request->route);
    flags.add({"--queries", "FILE", "Answer every line of a file, or a .scen file, in place of --from and --to"},
              [request](const std::string& text) { request->queries = text; });
    flags.only({MapKind::grid})
        .add_switch("--turns-only", "On a grid, leave out the cells where the path goes straight on",
                    [request] { request->route.turns_only = true; });
    flags.only({MapKind::mesh})
        .add_switch("--no-ground", "On a mesh, give only the turns, without the corners that follow the ground",
                    [request] { request->route.options.follow_ground = false; });
    flags.add_switch("--json", "Print one JSON object for each path", [request] { request->json = true; });
    add_size_flag(flags, request->input);
    add_input_flags(flags, request->input);
    add_grid_flags(flags, request->input);
}

}  // namespace byway::cli
