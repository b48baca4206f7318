// What a Scene holds.
#pragma once

#include <array>
#include <optional>

#include "byway/scene.hpp"
#include "core/math.hpp"
#include "core/memory.hpp"
#include "mesh/areas.hpp"

namespace byway::detail {

using Corners = std::array<std::uint32_t, 3>;

struct TriangleMesh {
    Array<Vec3> vertices;
    Array<Corners> triangles;
};

/// Some triangles of a shape that are in a layer.
struct LayerRun {
    std::uint32_t layer = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct Shape {
    /// In world units and the library's axes (z up), anticlockwise from the front.
    TriangleMesh mesh;
    Array<LayerRun> layers;
    Role role = Role::solid;
    Area area = 0;
    /// False for movers and triggers.
    bool is_baked = true;
    std::uint64_t user_data = 0;
};

struct SceneLayer {
    String name;
    bool ignored = false;
};

struct SceneData {
    const Allocator* allocator = nullptr;
    Space space = Space::y_up;
    Array<Shape> shapes;
    Array<SceneLayer> layers;
    /// Indices of `layers`, sorted by name.
    Array<std::uint32_t> layers_by_name;
    AreaTable areas = plain_ground();
    /// In the caller's axes.
    Array<Vec3> seeds;
    std::optional<Error> first_error;

    static const SceneData& of(const Scene& scene) { return *scene.data_; }

    /// The triangles of a shape that take part in a bake. `scratch` may be used to hold them.
    std::span<const Corners> baked_triangles(const Shape& shape, Array<Corners>& scratch) const;

    /// Calls `visit(shape, a, b, c)` for each triangle that is stood on or blocks.
    template <typename Visit>
    void for_each_triangle(Visit visit) const {
        const AllocatorScope scope(allocator);
        Array<Corners> scratch;
        for (const Shape& shape : shapes) {
            if (shape.role == Role::paint) {
                continue;
            }
            const Array<Vec3>& vertices = shape.mesh.vertices;
            for (const Corners& corners : baked_triangles(shape, scratch)) {
                visit(shape, vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
            }
        }
    }
};

}  // namespace byway::detail
