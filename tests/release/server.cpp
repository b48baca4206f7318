// A game server: one baked map, a copy of it for each match, matches on threads, rollback, and a peer that joins late.
#include <byway/byway.hpp>
#include <thread>
#include <utility>
#include <vector>

#include "expect.hpp"

namespace {

constexpr double dt = 1.0 / 20;
constexpr int match_ticks = 400;
using Bytes = std::vector<std::byte>;

template <typename Thing>
Bytes bytes_of(const Thing& thing) {
    Bytes bytes(thing.save());
    EXPECT(thing.save(bytes) == bytes.size());
    return bytes;
}

// What the build machine does: a floor of 30 by 30, with a wall along x = 0 from z = -10 to 10.
Bytes bake_map() {
    byway::Scene scene;
    scene.add_box({30, 1, 30}, {.position = {0, -0.5, 0}});
    scene.add_box({1, 3, 20}, {.position = {0, 1.5, 0}, .role = byway::Role::wall});
    byway::ThreadPool pool(2);
    const Bytes bytes = bytes_of(take(byway::bake(scene, {.tile = 16}, {.jobs = pool.jobs()})));
    EXPECT(bytes == bytes_of(take(byway::bake(scene, {.tile = 16}))));
    return bytes;
}

struct Match {
    byway::NavMesh mesh;
    byway::Crowd crowd;
    std::vector<byway::AgentId> bots;
    double barricade_z = 0;
    int tick = 0;

    Match(byway::NavMesh map, double side) : mesh(std::move(map)), barricade_z(12.5 * side) {
        for (int i = 0; i < 6; ++i) {
            bots.push_back(crowd.add({.position = {-10, 0, i - 2.5}}));
            crowd.set_destination(bots.back(), {.goal = {10, 0, 2.0 * i - 5}});
        }
    }

    void play_until(int last, const byway::Jobs& jobs = {}) {
        for (; tick < last; ++tick) {
            if (tick == 30) {
                need(mesh.add_obstacle({.position = {0, 1, barricade_z}, .size = {1, 2, 5}}));
            }
            crowd.step(mesh, dt, jobs);
        }
    }

    bool same_as(const Match& other) const {
        return mesh.hash() == other.mesh.hash() && crowd.hash() == other.crowd.hash();
    }
};

void matches_on_threads(const byway::NavMesh& map) {
    const auto untouched = map.hash();
    std::vector<Match> matches;
    matches.reserve(4);
    for (int i = 0; i < 4; ++i) {
        matches.emplace_back(map, i % 2 == 0 ? 1 : -1);
    }
    std::vector<std::thread> threads;
    threads.reserve(matches.size());
    for (Match& match : matches) {
        threads.emplace_back([&match] { match.play_until(match_ticks); });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }

    EXPECT(map.hash() == untouched);
    EXPECT(matches[0].same_as(matches[2]) && matches[1].same_as(matches[3]));
    EXPECT(!matches[0].same_as(matches[1]));
    byway::MeshQuery query;
    EXPECT(query.is_walkable(map, {0, 0, 12.5}));
    EXPECT(!query.is_walkable(matches[0].mesh, {0, 0, 12.5}) && query.is_walkable(matches[1].mesh, {0, 0, 12.5}));
    for (const Match& match : matches) {
        for (const byway::AgentId bot : match.bots) {
            EXPECT(match.crowd.travel(bot) == byway::Travel::arrived);
        }
    }

    byway::ThreadPool pool(3);
    Match pooled(map, 1);
    pooled.play_until(match_ticks, pool.jobs());
    EXPECT(pooled.same_as(matches[0]));
}

void rollback_and_join(const byway::NavMesh& map) {
    Match truth(map, 1);
    truth.play_until(100);

    Match match(map, 1);
    match.play_until(20);
    const Match snapshot = match;
    match.crowd.set_destination(match.bots[0], {.goal = {-14, 0, 0}});  // a wrong guess at a player's input
    match.play_until(60);
    match = snapshot;
    match.play_until(60);

    Match peer(take(byway::NavMesh::load(bytes_of(match.mesh))), 1);
    Bytes crowd = bytes_of(match.crowd);
    need(peer.crowd.restore(crowd));
    peer.tick = match.tick;
    match.play_until(100);
    peer.play_until(100);
    EXPECT(match.same_as(truth));
    EXPECT(peer.same_as(truth));

    crowd[crowd.size() / 2] ^= std::byte{1};
    EXPECT(!peer.crowd.restore(crowd));
    EXPECT(peer.same_as(truth));
}

}  // namespace

int main() {
    Bytes file = bake_map();
    const byway::NavMesh map = take(byway::NavMesh::load(file));
    EXPECT(bytes_of(map) == file);
    matches_on_threads(map);
    rollback_and_join(map);

    EXPECT(!byway::Grid::load(file));
    file.pop_back();
    EXPECT(!byway::NavMesh::load(file));
    return verdict();
}
