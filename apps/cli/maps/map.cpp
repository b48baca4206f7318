#include "maps/map.hpp"

#include <array>

namespace byway::cli {

std::vector<Query> PathRequest::read(Space space, Ends ends) const {
    const std::optional<Query> query = route.query(space, ends);
    return query ? std::vector{*query} : read_queries(queries.value_or(""), space, ends);
}

std::unique_ptr<Map> open_map(const InputRequest& request, const GivenFlags& given) {
    return open_map(read_source(request, given), request);
}

std::unique_ptr<Map> open_map(Source source, const InputRequest& request) {
    constexpr std::array openers = {open_mesh, open_grid, open_graph, open_jump_map};
    const auto open = openers.at(static_cast<std::size_t>(source.kind));
    return open(std::move(source), request);
}

void add_route(Subject& subject, const Path& path, std::optional<Vec3> start, std::optional<Vec3> goal) {
    ModelCanvas canvas(subject.model, subject.axes, false);
    path.draw(canvas);
    if (goal && path.status() != PathStatus::complete) {
        subject.model.missed_goal = upright(*goal, subject.axes);
    }
    if (start && path.status() == PathStatus::invalid) {
        subject.model.start = upright(*start, subject.axes);
    }
}

void collect_barrier(const Explanation& barrier, void* barriers) {
    static_cast<std::vector<Explanation>*>(barriers)->push_back(barrier);
}

}  // namespace byway::cli
