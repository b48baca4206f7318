#include "searches.hpp"

#include <fmt/format.h>

#include <memory>
#include <optional>
#include <stdexcept>

#include "byway/query.hpp"
#include "detour_query.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

double plan_length(const Path& path) {
    const std::span<const Vec3> corners = path.corners();
    double length = 0;
    for (std::size_t index = 1; index < corners.size(); ++index) {
        length += std::hypot(corners[index].x - corners[index - 1].x, corners[index].z - corners[index - 1].z);
    }
    return length;
}

/// Also checks the outcome.
double excess_of(const char* side, const Trip& trip, bool complete, double length) {
    if (complete != std::isfinite(trip.shortest)) {
        throw std::runtime_error(fmt::format("{} finds {} way from {},{},{} to {},{},{}", side, complete ? "a" : "no",
                                             trip.start.x, trip.start.y, trip.start.z, trip.goal.x, trip.goal.y,
                                             trip.goal.z));
    }
    return complete ? length / trip.shortest - 1 : 0;
}

/// Whether Detour has the same ground there, and does not snap to another storey or across a wall.
bool peer_has(const DetourQuery& peer, Vec3 point) {
    const std::optional<Vec3> found = peer.nearest_point(point);
    return found && std::hypot(found->x - point.x, found->z - point.z) < 0.01 && std::abs(found->y - point.y) < 0.5;
}

/// The first `count` pairs of random places that `choose` makes a trip of, and on which the peer agrees with it.
template <typename Choose>
std::vector<Trip> choose_trips(const Rivals& rivals, std::size_t count, Choose choose) {
    const std::unique_ptr<DetourQuery> peer = query_for(rivals.peer);
    const auto peer_agrees = [&](const Trip& trip) {
        return peer_has(*peer, trip.start) && peer_has(*peer, trip.goal) &&
               peer->find_path(trip.start, trip.goal) == std::isfinite(trip.shortest);
    };
    const std::vector<Vec3> places = random_places(rivals.ours, 200 * count);
    std::vector<Trip> trips;
    for (std::size_t index = 0; index < places.size() && trips.size() < count; index += 2) {
        const std::optional<Trip> trip = choose(places[index], places[index + 1]);
        if (trip && (!peer || peer_agrees(*trip))) {
            trips.push_back(*trip);
        }
    }
    if (trips.size() < count) {
        throw std::runtime_error(fmt::format("only {} of {} trips were found", trips.size(), count));
    }
    return trips;
}

}  // namespace

Measurement SearchFigures::row() const {
    Measurement row = time;
    row.details["excess %"] = fmt::format("{:.3f}", 100 * excess);
    row.details["expansions"] = fmt::format("{:.0f}", expansions);
    if (time.peer) {
        row.details["peer excess %"] = fmt::format("{:.3f}", 100 * peer_excess);
    }
    return row;
}

SearchFigures measure_searches(const Rivals& rivals, const std::vector<Trip>& trips, bool fast,
                               const Options& options) {
    const std::unique_ptr<DetourQuery> peer = query_for(rivals.peer);
    const PathOptions path_options = {.follow_ground = false, .fast = fast};
    MeshQuery query;
    Path path;
    SearchFigures figures;
    const auto count = static_cast<double>(trips.size());
    // This round also warms both sides.
    for (const Trip& trip : trips) {
        const PathStatus status = query.find_path(rivals.ours, trip.start, trip.goal, path, path_options);
        figures.excess += excess_of("Byway", trip, status == PathStatus::complete, plan_length(path)) / count;
        figures.expansions += static_cast<double>(path.expansions()) / count;
        if (peer) {
            const bool complete = peer->find_path(trip.start, trip.goal);
            figures.peer_excess += excess_of("Detour", trip, complete, peer->path_length()) / count;
        }
    }
    figures.time = best_for_each(
        options, trips,
        [&](const Trip& trip) { query.find_path(rivals.ours, trip.start, trip.goal, path, path_options); },
        [&](const Trip& trip) { peer->find_path(trip.start, trip.goal); });
    return figures;
}

std::vector<Vec3> random_places(const NavMesh& mesh, std::size_t count) {
    std::vector<Vec3> places(count);
    RandomState random = {1};
    if (!MeshQuery().random_points(mesh, random, places)) {
        throw std::runtime_error("the mesh has no ground");
    }
    return places;
}

std::vector<Trip> connected_trips(const Rivals& rivals, std::size_t count) {
    MeshQuery query;
    return choose_trips(rivals, count, [&](Vec3 start, Vec3 goal) -> std::optional<Trip> {
        if (!query.is_reachable(rivals.ours, start, goal)) {
            return std::nullopt;
        }
        return Trip{start, goal, plan_length(query.find_path(rivals.ours, start, goal, {.follow_ground = false}))};
    });
}

std::vector<Trip> unreachable_trips(const Rivals& rivals, std::size_t count, double ground_height) {
    MeshQuery query;
    return choose_trips(rivals, count, [&](Vec3 start, Vec3 goal) {
        const bool suits = std::abs(start.y - ground_height) < 0.05 && !query.is_reachable(rivals.ours, start, goal);
        return suits ? std::optional(Trip{start, goal}) : std::nullopt;
    });
}

}  // namespace byway::bench
