// A courier goes round a swamp until it is drained, and drops off a ledge that cannot be climbed again.
#include <byway/byway.hpp>
#include <cstdio>
#include <cstdlib>

namespace {

enum Place : byway::PointId { camp, swamp, ridge, ledge, beach };

void check(const byway::Result<>& result) {
    if (!result) {
        std::puts(result.error().message());
        std::exit(1);
    }
}

void show(const char* title, const byway::Path& path) {
    std::printf("%s:", title);
    for (const byway::PointId id : path.point_ids()) {
        std::printf(" %d", static_cast<int>(id));
    }
    if (path.status() == byway::PathStatus::complete) {
        std::printf(", for %.0f\n", path.cost());
    } else {
        const std::string_view why = byway::describe(path.reason());
        std::printf(" %.*s\n", static_cast<int>(why.size()), why.data());
    }
}

}  // namespace

int main() {
    byway::Graph graph;
    check(graph.add_point(camp, {0, 0}));
    check(graph.add_point(swamp, {40, 0}, 4));  // a step into it costs four times its length
    check(graph.add_point(ridge, {40, 30}));
    check(graph.add_point(ledge, {80, 0}));
    check(graph.add_point(beach, {80, -10}));
    for (const Place between : {swamp, ridge}) {
        check(graph.connect(camp, between));
        check(graph.connect(between, ledge));
    }
    check(graph.connect(ledge, beach, {.two_way = false}));

    byway::GraphQuery query;
    const byway::Path round = query.find_path(graph, camp, beach);
    show("Round the swamp", round);

    check(graph.set_weight(swamp, 1));
    const byway::Path through = query.find_path(graph, camp, beach);
    show("Once it is drained", through);

    const byway::Path back = query.find_path(graph, beach, camp);
    show("Back again", back);

    return round.cost() == 110 && through.cost() == 90 && back.reason() == byway::PathReason::one_way ? 0 : 1;
}
