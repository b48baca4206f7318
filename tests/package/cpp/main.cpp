// A user's first program: it bakes a box and crosses it.
#include <byway/byway.hpp>
#include <cstdio>
#include <string>

int main() {
    byway::Scene scene;
    scene.add_box({10, 1, 10}, {.position = {0, -0.5, 0}});
    const byway::Result<byway::NavMesh> mesh = byway::bake(scene);
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }
    byway::MeshQuery query;
    const byway::Path path = query.find_path(*mesh, {-3, 0, -4}, {3, 0, 4});
    std::printf("Byway %s found a path of length %.2f\n", std::string(byway::version()).c_str(), path.length());
}
