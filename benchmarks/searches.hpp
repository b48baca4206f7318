// Times the same searches on both sides.
#pragma once

#include <DetourNavMesh.h>

#include <cmath>
#include <cstddef>
#include <vector>

#include "benchmark.hpp"
#include "byway/mesh.hpp"

namespace byway::bench {

struct Trip {
    Vec3 start = {};
    Vec3 goal = {};
    /// In plan view. Infinite if there is no way.
    double shortest = INFINITY;
};

/// One level on both sides. Without a peer, only ours is measured.
struct Rivals {
    const NavMesh& ours;
    const dtNavMesh* peer;
};

/// Means over some trips.
struct SearchFigures {
    /// Of one search.
    Measurement time = {};
    /// Length over the shortest, as a share of it.
    double excess = 0;
    double peer_excess = 0;
    double expansions = 0;

    /// The time, with the others as its details.
    [[nodiscard]] Measurement row() const;
};

/// Throws if a side does not complete a trip that has a way, or completes one that has none.
SearchFigures measure_searches(const Rivals& rivals, const std::vector<Trip>& trips, bool fast, const Options& options);

/// Evenly spread over the mesh, and the same on each run.
std::vector<Vec3> random_places(const NavMesh& mesh, std::size_t count);
/// Between random places that both sides connect. Our exact path counts as the shortest.
std::vector<Trip> connected_trips(const Rivals& rivals, std::size_t count);
/// From the ground at `ground_height` to places that both sides have, and that neither can get to.
std::vector<Trip> unreachable_trips(const Rivals& rivals, std::size_t count, double ground_height);

}  // namespace byway::bench
