// Whole steps of a crowd that walks among boxes.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "byway/bake.hpp"
#include "byway/crowd.hpp"
#include "byway_bake.hpp"
#include "detour_crowd.hpp"
#include "groups.hpp"
#include "memory.hpp"
#include "plaza.hpp"
#include "timing.hpp"

namespace byway::bench {
namespace {

constexpr const char* note =
    "The mean processor time of a whole step for one agent: following, avoidance and searches. The ratio is\n"
    "peer / ours. The peer is DetourCrowd, sampling 7 by 3 by 3 within 12 radii; Debian's build has assertions on.\n"
    "Each side bakes the same floor, a tenth of it under boxes. Agents of radius 0.3 start 2 m apart, or 0.8 when\n"
    "dense, and walk at 1.5 m/s to goals 100 m away. All have routes and have walked for a second before timing\n"
    "starts. The sides then take turns of 60 steps, four unless --repeat is given. Search budgets are the defaults.\n"
    "Speed is the mean distance between the ends of a turn, and progress how much nearer the goal it led, in m/s.\n"
    "Overlap is the mean depth of an agent in its nearest neighbour as turns end, in percent of the radius.\n"
    "agent_memory is all that the crowd of 10k holds after five seconds, for one agent.";

constexpr int steps_a_second = 60;
/// Long enough for agents in a jam to notice it, and to look for other ways.
constexpr int default_seconds = 4;

class BywayCrowd {
  public:
    /// Bakes the level, and gives every agent its whole route. Throws if one has none.
    BywayCrowd(const Plaza& plaza, const Options& options, const Allocator* allocator = nullptr)
        : mesh_(value_or_throw(bake(scene_of(plaza.level), {.radius = walker::radius, .tile = options.tile}))),
          crowd_({.search_budget = 0, .allocator = allocator}) {
        for (const Trip& trip : plaza.trips) {
            agents_.push_back(crowd_.add({.position = trip.start,
                                          .radius = walker::radius,
                                          .speed = walker::speed,
                                          .acceleration = walker::acceleration}));
            require(crowd_.set_destination(agents_.back(), {.goal = trip.goal, .within = walker::within}));
        }
        step(0);
        crowd_.set_search_budget(CrowdDef().search_budget);
        for (const AgentId agent : agents_) {
            if (const AgentState state = *crowd_.state(agent); state.is_pending || !state.is_reachable) {
                throw std::runtime_error("an agent has no route");
            }
        }
    }

    void step(double seconds) { require(crowd_.step(mesh_, seconds)); }
    [[nodiscard]] Vec3 position(std::size_t agent) const { return *crowd_.position(agents_[agent]); }

  private:
    void require(bool succeeded) const {
        if (!succeeded) {
            throw std::runtime_error(std::string(crowd_.error()));
        }
    }

    NavMesh mesh_;
    Crowd crowd_;
    std::vector<AgentId> agents_;
};

/// Sums over all agents and turns.
struct Tally {
    double processor_seconds = 0;
    double metres_moved = 0;
    double metres_gained = 0;
    double metres_overlapped = 0;
};

double plan_distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

/// The sum of each body's deepest overlap. A crowd gets on faster if its bodies pass into each other.
double total_overlap(std::vector<Vec3> bodies) {
    constexpr double width = 2 * walker::radius;
    std::ranges::sort(bodies, {}, &Vec3::x);
    std::vector<double> deepest(bodies.size());
    for (std::size_t a = 0; a < bodies.size(); ++a) {
        for (std::size_t b = a + 1; b < bodies.size() && bodies[b].x - bodies[a].x < width; ++b) {
            if (std::abs(bodies[b].z - bodies[a].z) < width) {
                const double depth = width - plan_distance(bodies[a], bodies[b]);
                deepest[a] = std::max(deepest[a], depth);
                deepest[b] = std::max(deepest[b], depth);
            }
        }
    }
    return std::accumulate(deepest.begin(), deepest.end(), 0.0);
}

template <typename Side>
std::vector<Vec3> positions_of(Side& side, std::size_t count) {
    std::vector<Vec3> positions(count);
    for (std::size_t agent = 0; agent < count; ++agent) {
        positions[agent] = side.position(agent);
    }
    return positions;
}

template <typename Side>
void walk_a_second(Side& side) {
    for (int step = 0; step < steps_a_second; ++step) {
        side.step(1.0 / steps_a_second);
    }
}

template <typename Side>
void take_turn(Side& side, const std::vector<Trip>& trips, Tally& tally) {
    const std::vector<Vec3> before = positions_of(side, trips.size());
    const double start = processor_time();
    walk_a_second(side);
    tally.processor_seconds += processor_time() - start;
    const std::vector<Vec3> after = positions_of(side, trips.size());
    for (std::size_t agent = 0; agent < trips.size(); ++agent) {
        const Vec3 goal = trips[agent].goal;
        tally.metres_moved += plan_distance(before[agent], after[agent]);
        tally.metres_gained += plan_distance(before[agent], goal) - plan_distance(after[agent], goal);
    }
    tally.metres_overlapped += total_overlap(after);
}

/// Notes how a side has moved, and returns its time for one step of one agent.
double summarize(const Tally& tally, double agent_seconds, const std::string& prefix, Measurement& row) {
    if (tally.metres_moved == 0) {
        throw std::runtime_error("one side's agents have not moved");
    }
    row.details[prefix + "speed"] = fmt::format("{:.2f}", tally.metres_moved / agent_seconds);
    row.details[prefix + "progress"] = fmt::format("{:.2f}", tally.metres_gained / agent_seconds);
    row.details[prefix + "overlap"] =
        fmt::format("{:.2f}", 100 * tally.metres_overlapped / agent_seconds / walker::radius);
    return tally.processor_seconds / (agent_seconds * steps_a_second);
}

// Each turn has other work than the last, so all of them count, and not only the best.
Measurement measure_steps(const Lattice& lattice, bool with_peer, const Options& options) {
    const Plaza plaza = make_plaza(lattice);
    BywayCrowd ours(plaza, options);
    walk_a_second(ours);
    std::optional<DetourCrowd> peer;
    if (with_peer && !options.ours_only) {
        walk_a_second(peer.emplace(plaza));
    }

    const int seconds = options.repeat > 0 ? options.repeat : default_seconds;
    Tally our_tally;
    Tally peer_tally;
    for (int turn = 0; turn < seconds; ++turn) {
        take_turn(ours, plaza.trips, our_tally);
        if (peer) {
            take_turn(*peer, plaza.trips, peer_tally);
        }
    }

    const double agent_seconds = static_cast<double>(plaza.trips.size()) * seconds;
    Measurement row = {.details = {{"agents", std::to_string(plaza.trips.size())}}};
    row.ours = summarize(our_tally, agent_seconds, "", row);
    if (peer) {
        row.peer = summarize(peer_tally, agent_seconds, "peer ", row);
    }
    return row;
}

Measurement measure_memory(const Options& options) {
    const Plaza plaza = make_plaza({.agents = 10000});
    std::size_t in_use = 0;
    const Allocator allocator = counting_into(in_use);
    BywayCrowd crowd(plaza, options, &allocator);
    for (int second = 0; second <= default_seconds; ++second) {
        walk_a_second(crowd);
    }
    return {.ours = static_cast<double>(in_use) / static_cast<double>(plaza.trips.size()),
            .unit = "bytes",
            .details = {{"agents", std::to_string(plaza.trips.size())}}};
}

Benchmark beside_peer(const std::string& name, const Lattice& lattice) {
    return {name, [lattice](const Options& options) { return measure_steps(lattice, true, options); }};
}

Benchmark alone(const std::string& name, const Lattice& lattice) {
    return {name, [lattice](const Options& options) { return measure_steps(lattice, false, options); }};
}

}  // namespace

Group crowd_group() {
    return {"crowd",
            note,
            {"agents", "speed", "peer speed", "progress", "peer progress", "overlap", "peer overlap"},
            {
                beside_peer("crowd.100", {.agents = 100}),
                alone("crowd.1k", {.agents = 1000}),
                beside_peer("crowd.10k", {.agents = 10000}),
                beside_peer("crowd.10k_dense", {.agents = 10000, .spacing = 0.8, .jitter = 0.05}),
                alone("crowd.100k", {.agents = 100000}),
                {"crowd.agent_memory", measure_memory},
            }};
}

}  // namespace byway::bench
