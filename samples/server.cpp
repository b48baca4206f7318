// A server bakes its map once, and runs 100 matches on it, on several threads. Each match has its own copy of the
// mesh, which shares every tile that the match has not changed, so no match needs a lock or sees another's gates.
#include <byway/byway.hpp>
#include <cstddef>
#include <cstdio>
#include <thread>
#include <utility>
#include <vector>

namespace {

constexpr int rate = 30;
constexpr std::size_t threads = 4;

// A wall along x = 0, with a gateway at z = -6 and another at z = 6.
byway::Scene arena() {
    byway::Scene scene;
    scene.add_box({100, 1, 20}, {.position = {0, -0.5, 0}});
    scene.add_box({1, 3, 9}, {.position = {0, 1.5, 0}});
    scene.add_box({1, 3, 2.5}, {.position = {0, 1.5, -8.75}});
    scene.add_box({1, 3, 2.5}, {.position = {0, 1.5, 8.75}});
    return scene;
}

class Match {
  public:
    Match(byway::NavMesh map, double shut_gate) : mesh_(std::move(map)), shut_gate_(shut_gate) {
        if (const auto gate = mesh_.add_obstacle({.position = {0, 1.5, shut_gate}, .size = {1, 3, 4}}); !gate) {
            std::puts(gate.error().message());
        }
        for (int lane = -3; lane <= 3; ++lane) {
            const byway::AgentId creep = creeps_.add({.position = {-15, 0, 2.0 * lane}, .remove_on_arrival = true});
            creeps_.set_destination(creep, {.goal = {15, 0, 0}, .within = 1});
        }
    }

    void tick() {
        creeps_.step(mesh_, 1.0 / rate);
        for (const byway::Event& event : creeps_.events()) {
            score_ += event.kind == byway::EventKind::removed ? 1 : 0;
            const bool at_wall = event.position.x > -1 && event.position.x < 1;
            if (event.kind == byway::EventKind::waypoint && at_wall) {
                ++(event.position.z * shut_gate_ > 0 ? turns_at_shut_gate_ : turns_at_open_gate_);
            }
        }
    }

    bool went_well() const { return score_ == 7 && turns_at_open_gate_ > 0 && turns_at_shut_gate_ == 0; }

  private:
    byway::NavMesh mesh_;
    byway::Crowd creeps_;
    double shut_gate_;
    int score_ = 0;
    int turns_at_open_gate_ = 0;
    int turns_at_shut_gate_ = 0;
};

void host(std::vector<Match>& matches, std::size_t first) {
    for (int tick = 0; tick < 20 * rate; ++tick) {
        for (std::size_t index = first; index < matches.size(); index += threads) {
            matches[index].tick();
        }
    }
}

}  // namespace

int main() {
    const auto map = byway::bake(arena());
    if (!map) {
        std::puts(map.error().message());
        return 1;
    }

    std::vector<Match> matches;
    matches.reserve(100);
    for (int index = 0; index < 100; ++index) {
        matches.emplace_back(*map, index % 3 == 0 ? -6 : 6);
    }
    std::vector<std::thread> workers;
    workers.reserve(threads);
    for (std::size_t first = 0; first < threads; ++first) {
        workers.emplace_back([&matches, first] { host(matches, first); });
    }
    for (std::thread& worker : workers) {
        worker.join();
    }

    int good = 0;
    for (const Match& match : matches) {
        good += match.went_well() ? 1 : 0;
    }
    std::printf("In %d of %zu matches, every creep came through the open gate\n", good, matches.size());
    return good == 100 && map->obstacles() == 0 ? 0 : 1;
}
