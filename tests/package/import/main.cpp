// Reads a floor and crosses it. Linking this needs every library that the readers use.
#include <byway/byway.hpp>
#include <byway/import.hpp>
#include <cstdio>
#include <string>

int main() {
    byway::Result<byway::Level> level = byway::Level::read("floor.obj");
    if (!level) {
        std::puts(level.error().message());
        return 1;
    }
    const byway::Result<byway::NavMesh> mesh = level->bake();
    if (!mesh) {
        std::puts(mesh.error().message());
        return 1;
    }
    byway::MeshQuery query;
    const byway::Path path = query.find_path(*mesh, {-3, 0, -4}, {3, 0, 4});
    std::printf("Byway %s found a path of length %.2f\n", std::string(byway::version()).c_str(), path.length());
}
