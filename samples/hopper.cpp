// A frog that hops round a wall and leaps a gap. It is no agent: queries give the route, and the game does the moving.
#include <algorithm>
#include <byway/byway.hpp>
#include <cmath>
#include <cstdio>
#include <optional>

namespace {

constexpr double hop_length = 1.5;

struct Hop {
    byway::Vec3 landing;
    bool is_leap = false;
};

// Two banks with a gap between them, and a wall on the first.
byway::Scene pond() {
    byway::Scene scene;
    scene.add_box({14, 1, 12}, {.position = {-7, -0.5, 0}});
    scene.add_box({8, 1, 12}, {.position = {7, 0.5, 0}});
    scene.add_box({1, 3, 8}, {.position = {-7, 1.5, 0}});
    return scene;
}

// Plans afresh before each hop, so a goal that moves or a mesh that changes needs no more code.
std::optional<Hop> next_hop(const byway::NavMesh& mesh, byway::MeshQuery& query, byway::Vec3 feet, byway::Vec3 goal) {
    const byway::Path path = query.find_path(mesh, feet, goal, {.follow_ground = false});
    for (std::size_t index = 1; index < path.corners().size(); ++index) {
        const byway::Vec3 corner = path.corners()[index];
        // The stretch that ends at a link's landing is not ground, and is taken in one go.
        if (!path.links().empty() && path.links().front().landing == index) {
            return Hop{.landing = corner, .is_leap = true};
        }
        const double distance = std::hypot(corner.x - feet.x, corner.z - feet.z);
        if (distance < 0.01) {
            continue;  // It sits on this corner.
        }
        const double share = std::min(1.0, hop_length / distance);
        const byway::Vec3 aim = {std::lerp(feet.x, corner.x, share), feet.y, std::lerp(feet.z, corner.z, share)};
        // Sliding finds the ground's true height there, on this storey.
        if (const auto ground = query.slide(mesh, feet, aim)) {
            return Hop{.landing = ground->position};
        }
    }
    return std::nullopt;
}

// Where the frog is, at a share of its time in the air.
byway::Vec3 on_arc(byway::Vec3 from, const Hop& hop, double share) {
    const double lift = (hop.is_leap ? 2 : 0.5) * 4 * share * (1 - share);
    return {std::lerp(from.x, hop.landing.x, share), std::lerp(from.y, hop.landing.y, share) + lift,
            std::lerp(from.z, hop.landing.z, share)};
}

}  // namespace

int main() {
    auto mesh = byway::bake(pond());
    if (!mesh || !mesh->add_link({.from = {-0.5, 0, 0}, .to = {3.5, 1, 0}})) {
        std::puts("The pond cannot be made");
        return 1;
    }

    byway::MeshQuery query;
    const byway::Vec3 fly = {9, 1, 4};
    byway::Vec3 feet = {-12, 0, 1};
    int leaps = 0;
    for (int hops = 0; hops < 50; ++hops) {
        const std::optional<Hop> hop = next_hop(*mesh, query, feet, fly);
        if (!hop) {
            break;
        }
        const byway::Vec3 top = on_arc(feet, *hop, 0.5);  // A game would draw every frame of the arc.
        feet = hop->landing;
        leaps += hop->is_leap ? 1 : 0;
        std::printf("%s %.1f high, to %.1f, %.1f\n", hop->is_leap ? "Leap" : "Hop", top.y, feet.x, feet.z);
        if (!query.is_walkable(*mesh, feet)) {
            std::puts("Splash");
            return 1;
        }
    }
    return leaps == 1 && std::hypot(feet.x - fly.x, feet.y - fly.y, feet.z - fly.z) < 0.05 ? 0 : 1;
}
