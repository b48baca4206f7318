#include "detour_query.hpp"

#include <cmath>

#include "recast_settings.hpp"

namespace byway::bench {
namespace {

constexpr int most_nodes = 65535;

}  // namespace

DetourQuery::DetourQuery(const dtNavMesh& mesh) : corridor_(most_nodes), corners_(most_nodes) {
    recast::require(dtStatusSucceed(query_.init(&mesh, most_nodes)), "make a query");
}

DetourQuery::Place DetourQuery::locate(Vec3 point) const {
    const Vertex reach = to_vertex({snap_range, snap_range, snap_range});
    Place place;
    query_.findNearestPoly(to_vertex(point).data(), reach.data(), &filter_, &place.polygon, place.position.data());
    return place;
}

bool DetourQuery::find_path(Vec3 start, Vec3 goal) {
    corner_count_ = 0;
    const Place from = locate(start);
    const Place to = locate(goal);
    int count = 0;
    query_.findPath(from.polygon, to.polygon, from.position.data(), to.position.data(), &filter_, corridor_.data(),
                    &count, most_nodes);
    if (count == 0) {
        return false;
    }
    query_.findStraightPath(from.position.data(), to.position.data(), corridor_.data(), count, corners_.front().data(),
                            nullptr, nullptr, &corner_count_, most_nodes);
    return corridor_[count - 1] == to.polygon;
}

double DetourQuery::path_length() const {
    double length = 0;
    for (int index = 1; index < corner_count_; ++index) {
        length += std::hypot(corners_[index][0] - corners_[index - 1][0], corners_[index][2] - corners_[index - 1][2]);
    }
    return length;
}

std::optional<Vec3> DetourQuery::nearest_point(Vec3 point) const {
    const auto [polygon, position] = locate(point);
    return polygon != 0 ? std::optional(Vec3{position[0], position[1], position[2]}) : std::nullopt;
}

bool DetourQuery::raycast(Vec3 from, Vec3 to) const {
    const Place start = locate(from);
    dtRaycastHit hit = {};
    query_.raycast(start.polygon, start.position.data(), to_vertex(to).data(), &filter_, 0, &hit);
    return hit.t < 1;
}

}  // namespace byway::bench
