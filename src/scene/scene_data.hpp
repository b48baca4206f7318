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

Bounds bounds_of(std::span<const Vec3> vertices, std::span<const Corners> triangles);
Bounds bounds_of(std::span<const Vec2> points);

/// Some triangles of a shape that are in a layer.
struct LayerRun {
    std::uint32_t layer = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    friend bool operator==(const LayerRun&, const LayerRun&) = default;
};

/// A shape of a flat scene, as closed outlines.
struct Footprint {
    struct Piece {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        Area area = 0;
    };

    /// How many pieces or edges share one of `stretches`.
    static constexpr std::size_t stretch = 64;

    Array<Vec2> points;
    Array<Piece> pieces;
    /// The pieces are convex and anticlockwise, or else there is one, of any form.
    bool is_convex = true;
    /// The bounds of the convex pieces, or of that one's edges, so that a bake can pass over those that are far away.
    Array<Bounds> stretches;

    [[nodiscard]] std::span<const Vec2> outline(const Piece& piece) const {
        return std::span(points).subspan(piece.first, piece.count);
    }
};

/// It never changes, so scenes share it.
struct Shape {
    /// In world units and the library's axes (z up), anticlockwise from the front. Empty in a flat scene.
    TriangleMesh mesh;
    Footprint footprint;
    Bounds bounds = no_bounds;
    Role role = Role::solid;
    Area area = 0;
    /// False for movers and triggers.
    bool is_baked = true;
    std::uint64_t user_data = 0;

    /// Its triangles or pieces, which is what layers count.
    [[nodiscard]] std::uint32_t element_count() const { return count_of(mesh.triangles) + count_of(footprint.pieces); }
};

/// A shape as one scene has it.
struct SceneShape {
    /// The index of its id. None is used twice.
    std::uint32_t serial = 0;
    std::shared_ptr<const Shape> shape;
    Array<LayerRun> layers;
};

struct SceneLayer {
    String name;
    bool ignored = false;
};

struct SceneData {
    const Allocator* allocator = nullptr;
    Space space = Space::y_up;
    /// By serial.
    Array<SceneShape> shapes;
    std::uint32_t next_serial = 0;
    Array<SceneLayer> layers;
    /// Indices of `layers`, sorted by name.
    Array<std::uint32_t> layers_by_name;
    AreaTable areas = plain_ground();
    /// In the caller's axes.
    Array<Vec3> seeds;
    std::optional<Error> first_error;

    static const SceneData& of(const Scene& scene) { return *scene.data_; }

    /// The triangles of a shape that take part in a bake. `scratch` may be used to hold them.
    std::span<const Corners> baked_triangles(const SceneShape& entry, Array<Corners>& scratch) const;
    /// The same for the pieces of its footprint.
    std::span<const Footprint::Piece> baked_pieces(const SceneShape& entry, Array<Footprint::Piece>& scratch) const;
    [[nodiscard]] bool has_ignored_part(const SceneShape& entry) const;

    /// Calls `visit(shape, a, b, c)` for each triangle that is stood on or blocks.
    template <typename Visit>
    void for_each_triangle(Visit visit) const {
        const AllocatorScope scope(allocator);
        Array<Corners> scratch;
        for (const SceneShape& entry : shapes) {
            const Shape& shape = *entry.shape;
            if (shape.role == Role::paint) {
                continue;
            }
            const Array<Vec3>& vertices = shape.mesh.vertices;
            for (const Corners& corners : baked_triangles(entry, scratch)) {
                visit(shape, vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
            }
        }
    }
};

}  // namespace byway::detail
