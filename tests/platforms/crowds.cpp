// Crowds, in which one differing bit soon moves every agent.
#include <array>
#include <set>

#include "scenes.hpp"

namespace hashes {
namespace {

constexpr double tick = 1.0 / 30;

/// A crowd whose steps go into a digest.
struct Trial {
    Trial(Run& run, const std::string& name) : jobs(run.jobs()), digest(run.part("crowd." + name)) {}

    AgentId send(const AgentDef& def, const Destination& destination) {
        const AgentId id = agents.emplace_back(crowd.add(def));
        require(crowd.set_destination(id, destination), "an agent takes its destination");
        return id;
    }

    /// Without a mesh, on open ground.
    void step(const NavMesh* mesh, int count, double seconds = tick) {
        for (int i = 0; i < count; ++i) {
            require(mesh != nullptr ? crowd.step(*mesh, seconds, jobs) : crowd.step(seconds, jobs), "a crowd steps");
            for (const Event& event : crowd.events()) {
                digest.add(event.kind, event.reason, event.agent.index, event.position, event.link.index);
                seen.insert(event.kind);
            }
            digest.add(crowd.stats().expansions);
        }
        for (const AgentId id : agents) {
            const AgentState state = *crowd.state(id);
            digest.add(state.position, state.velocity, state.facing, state.travel, state.footing);
            digest.add(state.remaining_distance, state.wanted_velocity, state.safe_velocity, crowd.route(id));
        }
        digest.add(crowd.hash());
    }

    Jobs jobs;
    Digest& digest;
    Crowd crowd;
    std::vector<AgentId> agents;
    std::set<EventKind> seen;
};

/// Two blocks of agents, nearly touching, change rooms through one door.
void hash_doorway(Run& run) {
    Scene scene;
    scene.add_box({40, 1, 24}, {.position = {0, -0.5, 0}});
    for (const double z : {-7.0, 7.0}) {
        scene.add_box({0.5, 3, 10}, {.position = {0, 1.5, z}});
    }
    const NavMesh mesh = must(bake(scene));

    Trial trial(run, "dense");
    for (int i = 0; i < 400; ++i) {
        const double side = i % 2 == 0 ? 1 : -1;
        const int row = i / 2 % 20;
        const int rank = i / 40;
        const AgentDef def = {.position = {side * (1.5 + rank * 0.85), 0, (row - 9.5) * 0.85},
                              .radius = i % 7 == 0 ? 0.3 : 0.4,
                              .priority = i % 31 == 0 ? 1.0 : 0.0};
        trial.send(def, {.goal = {side * -15, 0, 0}});
    }
    trial.step(&mesh, 90);
    require(trial.seen.contains(EventKind::waypoint), "agents pass the door's corners");

    const std::vector<std::byte> bytes = saved(trial.crowd);
    run.part("crowd.snapshot").add(bytes);
    Trial restored(run, "restored");
    must(restored.crowd.restore(bytes));
    restored.step(&mesh, 10);
    trial.step(&mesh, 10);
    require(restored.crowd.hash() == trial.crowd.hash(), "a restored crowd goes on as the original does");
}

/// Agents in a ring cross its middle, where everything is a tie, past an obstacle that moves.
void hash_open_ground(Run& run) {
    Trial trial(run, "open");
    constexpr int count = 60;
    for (int i = 0; i < count; ++i) {
        const Quat turn = rotation({0, 1, 0}, 720.0 * i / count);  // holds the sine and cosine of half that
        const Turning turning = i % 3 == 0 ? Turning::leads : Turning::follows;
        trial.send({.position = {9 * turn.w, 0, 9 * turn.y}, .turning = turning},
                   {.goal = {-9 * turn.w, 0, -9 * turn.y}});
    }
    const CrowdObstacleId cart = trial.crowd.add_obstacle({.position = {0, 0.5, 0}});
    for (int i = 0; i < 20; ++i) {
        trial.crowd.set_obstacle(cart, {.position = {0.1 * i, 0.5, 0}, .size = {2, 1, 1}, .yaw = 3.0 * i});
        trial.step(nullptr, 6);
    }
}

/// Agents cross links and chase each other, on a small budget for searches, while the mesh changes.
void hash_links(Run& run, const Scene& scene, NavMesh mesh) {
    MeshEdit edit(mesh);
    must(add_jump_links(edit, mesh, scene, {.max_drop = 3.5}));
    must(edit.apply());

    Trial trial(run, "links");
    trial.crowd.set_search_budget(400);
    MeshQuery query;
    RandomState random = {7};
    for (int i = 0; i < 60; ++i) {
        std::array<Vec3, 2> ends;
        require(query.random_points(mesh, random, ends), "there is ground for agents");
        const AgentId target = i % 6 == 5 ? trial.agents.back() : AgentId();
        trial.send({.position = ends[0], .fast_paths = i % 2 == 0}, {.goal = ends[1], .target = target});
    }
    trial.step(&mesh, 60);
    must(mesh.add_obstacle({.position = {-3, 1, 9}, .size = {6, 2, 3}, .yaw = 20}));
    trial.step(&mesh, 40, 0.1);
    require(trial.seen.contains(EventKind::link_left), "agents cross links");
}

/// Some start in the air, some are thrown, and some run over ledges.
void hash_falls(Run& run, const NavMesh& mesh) {
    Trial trial(run, "falling");
    Dice dice(8);
    for (int i = 0; i < 40; ++i) {
        const Vec3 position = dice.within({{-9, 9.5, -7}, {9, 13, 7}});
        const AgentId id = trial.send({.position = position, .pursue_off_mesh = true},
                                      {.goal = dice.within({{-25, 0, 17}, {25, 0, 20}})});
        if (i % 3 == 0) {
            trial.crowd.set_body(id, position, dice.within({{-6, 0, -6}, {6, 3, 6}}));
        }
    }
    for (int i = 0; i < 10; ++i) {
        trial.step(&mesh, 15);
    }
    require(trial.seen.contains(EventKind::fell) && trial.seen.contains(EventKind::landed), "agents fall and land");
}

}  // namespace

void hash_crowds(Run& run) {
    hash_doorway(run);
    hash_open_ground(run);
    const Scene scene = storeys();
    const NavMesh mesh = must(bake(scene, {}, {.jobs = run.jobs()}));
    hash_links(run, scene, mesh);
    hash_falls(run, mesh);
}

}  // namespace hashes
