#include <byway/byway.hpp>
#include <cstdio>

int main() {
    byway::Scene scene;
    scene.add_box({20, 1, 20}, {.position = {0, -0.5, 0}});  // the floor
    scene.add_box({1, 3, 8}, {.position = {0, 1.5, 0}});     // a wall

    const auto mesh = byway::bake(scene, {.radius = 0.4, .height = 1.8});
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }

    byway::MeshQuery query;  // scratch memory: one for each thread
    const byway::Path path = query.find_path(*mesh, {-8, 0, 1}, {8, 0, 1});
    for (const byway::Vec3& corner : path.corners()) {
        std::printf("%.2f, %.2f, %.2f\n", corner.x, corner.y, corner.z);
    }
    return path.status() == byway::PathStatus::complete ? 0 : 1;
}
