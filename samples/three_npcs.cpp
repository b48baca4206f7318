// A patroller walks its round, a wanderer roams, and a chaser follows the wanderer.
#include <array>
#include <byway/byway.hpp>
#include <cstddef>
#include <cstdio>

namespace {

constexpr double dt = 1.0 / 60;

byway::Scene yard() {
    byway::Scene scene;
    scene.add_box({30, 1, 30}, {.position = {0, -0.5, 0}});
    scene.add_box({6, 3, 6}, {.position = {0, 1.5, 0}});   // a hut
    scene.add_box({1, 2, 10}, {.position = {7, 1, -9}});   // a wall across the patrol's way
    scene.add_cylinder(1.5, 2, {.position = {-7, 1, 6}});  // a well
    return scene;
}

// Answers events: as it arrives at one post, it sets off for the next.
struct Patroller {
    static constexpr std::array<byway::Vec3, 4> posts = {{{11, 0, -11}, {11, 0, 11}, {-11, 0, 11}, {-11, 0, -11}}};

    void start(byway::Crowd& crowd) const { crowd.set_destination(id, {.goal = posts[visited % posts.size()]}); }

    void handle(byway::Crowd& crowd, const byway::Event& event) {
        if (event.agent == id && event.kind == byway::EventKind::arrived) {
            ++visited;
            start(crowd);
        }
    }

    byway::AgentId id;
    std::size_t visited = 0;
};

// Polls its state: once it has rested for two seconds, it picks a place nearby that it can reach.
struct Wanderer {
    void update(byway::Crowd& crowd, const byway::NavMesh& mesh, byway::MeshQuery& query) {
        const byway::AgentState state = *crowd.state(id);
        rested = state.is_finished ? rested + dt : 0;
        if (rested < 2) {
            return;
        }
        strolls += state.travel == byway::Travel::arrived ? 1 : 0;
        if (auto place =
                query.random_point(mesh, random, {.center = state.position, .radius = 10, .reachable = true})) {
            crowd.set_destination(id, {.goal = *place});
        }
        rested = 0;
    }

    byway::AgentId id;
    byway::RandomState random = {7};
    double rested = 0;
    int strolls = 0;
};

}  // namespace

int main() {
    const auto mesh = byway::bake(yard());
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }

    byway::Crowd crowd;
    byway::MeshQuery query;
    Patroller patroller = {crowd.add({.position = {-11, 0, -11}})};
    patroller.start(crowd);
    Wanderer wanderer = {crowd.add({.position = {9, 0, 5}, .speed = 2})};
    // The chaser needs one order. It stops beside its target, and goes on when the target leaves.
    const byway::AgentId chaser = crowd.add({.position = {-9, 0, -2}, .speed = 3});
    crowd.set_destination(chaser, {.target = wanderer.id, .within = 1.5});

    int catches = 0;
    for (int tick = 0; tick < 60 * 60; ++tick) {
        wanderer.update(crowd, *mesh, query);
        crowd.step(*mesh, dt);
        for (const byway::Event& event : crowd.events()) {
            patroller.handle(crowd, event);
            catches += event.agent == chaser && event.kind == byway::EventKind::arrived ? 1 : 0;
        }
    }

    std::printf("In a minute: %zu posts, %d strolls and %d catches\n", patroller.visited, wanderer.strolls, catches);
    return patroller.visited >= 8 && wanderer.strolls >= 5 && catches >= 2 ? 0 : 1;
}
