// A guard shoots from its post, and reloads in cover, under a small behaviour tree. A spot query finds the cover, and
// MoveTo tasks do the walking.
#include <algorithm>
#include <array>
#include <byway/byway.hpp>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace {

using byway::TaskStatus;

// The tree. Any other would do: a node is whatever can be ticked.
using Node = std::function<TaskStatus()>;

// Goes through its children while they end with `go_on`, and comes back to one that is running.
Node composite(TaskStatus go_on, std::vector<Node> children) {
    return [go_on, children = std::move(children), next = std::size_t{0}]() mutable {
        TaskStatus status = go_on;
        while (next < children.size() && status == go_on) {
            status = children[next]();
            next += status == go_on ? 1 : 0;
        }
        next = status == TaskStatus::running ? next : 0;
        return status;
    };
}

Node sequence(std::vector<Node> children) { return composite(TaskStatus::succeeded, std::move(children)); }
Node first_of(std::vector<Node> children) { return composite(TaskStatus::failed, std::move(children)); }

// A MoveTo is one move, so the node makes a new one each time that it starts.
Node walk(byway::AgentMover mover, std::function<std::optional<byway::Vec3>()> choose) {
    return [mover, choose = std::move(choose), task = byway::MoveTo()]() mutable {
        if (!task.is_under_way()) {
            task = byway::MoveTo::found(choose(), {.within = 0.1});
        }
        return task.tick(mover);
    };
}

// The level. Two walls, 4 long, stand on z = 0. The one at x = -4 is nearer to the post, but is behind a fence.
constexpr std::array<double, 2> walls = {-4, 6};
constexpr byway::Vec3 post = {0, 0, 3};
constexpr byway::Vec3 threat = {0, 0, -12};

byway::Scene yard() {
    byway::Scene scene;
    scene.add_box({30, 1, 30}, {.position = {0, -0.5, 0}});
    for (const double x : walls) {
        scene.add_box({4, 2, 0.5}, {.position = {x, 1, 0}});
    }
    scene.add_box({0.2, 1, 12}, {.position = {-2, 0.5, 6}});
    return scene;
}

// In place of a ray through the game's physics: does the line to the threat cross a wall, `margin` from its ends?
bool is_hidden(byway::Vec3 spot, double margin) {
    const double crossing = std::lerp(spot.x, threat.x, spot.z / (spot.z - threat.z));
    return spot.z > 0 && std::ranges::any_of(walls, [&](double x) { return std::abs(crossing - x) < 2 - margin; });
}

struct Guard {
    std::optional<byway::Vec3> find_cover() {
        const auto hidden = [](byway::Vec3 spot, void*) { return is_hidden(spot, 0.6) ? 1.0 : 0.0; };
        // The cheap test comes first. One search then gives the walk to each spot that is left, for filter and score.
        const std::array<byway::SpotFilter, 2> filters = {{{.test = byway::SpotTest::custom(hidden), .at_least = 1},
                                                           {.test = byway::SpotTest::path_distance(), .at_most = 15}}};
        const std::array<byway::SpotScore, 1> scores = {{{.test = byway::SpotTest::path_distance()}}};
        const byway::SpotDef def = {.from = *crowd.position(id),
                                    .donut = byway::SpotDonut{.inner_radius = 2, .outer_radius = 8, .rings = 4},
                                    .filters = filters,
                                    .scores = scores};
        if (const auto done = spots.find(def, byway::MeshCosts(mesh, query)); !done) {
            std::puts(done.error().message());
        }
        return spots.best();
    }

    TaskStatus reload() {
        const byway::Vec3 feet = *crowd.position(id);
        std::printf("Reloading at %.1f, %.1f\n", feet.x, feet.z);
        safe_reloads += is_hidden(feet, 0.4) && feet.x > 0 ? 1 : 0;
        ammo = 30;
        return TaskStatus::succeeded;
    }

    TaskStatus shoot() {
        ammo = std::max(ammo - 1, 0);
        return ammo > 0 ? TaskStatus::running : TaskStatus::succeeded;
    }

    Node tree() {
        const Node is_empty = [this] { return ammo == 0 ? TaskStatus::succeeded : TaskStatus::failed; };
        const Node take_cover = walk(crowd.mover(id), [this] { return find_cover(); });
        const Node take_post = walk(crowd.mover(id), [] { return post; });
        const Node recover = sequence({is_empty, take_cover, [this] { return reload(); }});
        const Node fight = sequence({take_post, [this] { return shoot(); }});
        return first_of({recover, fight});
    }

    const byway::NavMesh& mesh;
    byway::Crowd& crowd;
    byway::AgentId id = crowd.add({.position = post});
    byway::MeshQuery query = {};
    byway::SpotQuery spots = {};
    int ammo = 30;
    int safe_reloads = 0;
};

}  // namespace

int main() {
    const auto mesh = byway::bake(yard());
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }
    byway::Crowd crowd;
    Guard guard = {*mesh, crowd};
    const Node tree = guard.tree();
    for (int tick = 0; tick < 20 * 60; ++tick) {
        // The tree goes first, so that a move starts in the tick that asks for it.
        if (tree() == TaskStatus::failed) {
            std::puts("The guard is at a loss");
            return 1;
        }
        crowd.step(*mesh, 1.0 / 60);
    }
    return guard.safe_reloads >= 3 ? 0 : 1;
}
