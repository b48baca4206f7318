#include "byway_bake.hpp"

#include "byway/bake.hpp"

namespace byway::bench {

Scene scene_of(const Triangles& level) {
    Scene scene;
    scene.add_triangles(VertexBuffer{level.vertices.data(), level.vertices.size(), sizeof(Vertex)}, level.indices);
    return scene;
}

NavMesh bake_with_byway(const Triangles& level, const Options& options, const Jobs& jobs) {
    return value_or_throw(bake(scene_of(level), {.tile = options.tile, .two_sided = level.two_sided}, {.jobs = jobs}));
}

}  // namespace byway::bench
