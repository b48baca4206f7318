// What the opaque pointers of the C API point to.
#pragma once

#include <memory>
#include <vector>

#include "byway/byway.h"
#include "byway/byway.hpp"

BYWAY_BEGIN
/// Sets the message of this thread's last error, and returns `status`. It is exported only for byway::import_c.
BYWAY_API byway_status byway_private_fail(byway_status status, const char* message);
BYWAY_END

namespace byway::c {

/// Owns what a call's arguments were converted into, where the C++ types only point to it.
using Storage = std::vector<std::shared_ptr<void>>;

template <typename T>
struct Handle {
    explicit Handle(T held) : value(std::move(held)) {}

    T value;
};

/// For an object that goes on using callbacks after the call that gave them.
template <typename T>
struct Keeper : Handle<T> {
    using Handle<T>::Handle;

    Storage kept;
};

/// For an answer whose reason the C++ call returns.
template <typename T>
struct Answer : Handle<T> {
    using Handle<T>::Handle;

    PathReason reason = PathReason::not_searched;
};

class Drawing final : public Canvas {
  public:
    [[nodiscard]] bool wants(DrawKind kind) const override { return (hidden >> static_cast<int>(kind) & 1) == 0; }
    void point(Vec3 at, DrawTag tag) override { add(BYWAY_PRIMITIVE_POINTS, {at}, tag); }
    void line(Vec3 from, Vec3 to, DrawTag tag) override { add(BYWAY_PRIMITIVE_LINES, {from, to}, tag); }
    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override { add(BYWAY_PRIMITIVE_TRIANGLES, {a, b, c}, tag); }

    struct Run {
        byway_primitive primitive = 0;
        DrawTag tag = {};
        std::size_t first_vertex = 0;
        std::size_t vertex_count = 0;
    };

    /// A bit for each kind.
    std::uint64_t hidden = 0;
    Vec3 origin;
    std::vector<float> coordinates;
    std::vector<Run> runs;

  private:
    void add(byway_primitive primitive, std::initializer_list<Vec3> vertices, DrawTag tag) {
        if (!wants(tag.kind)) {
            return;
        }
        const auto goes_on = [&](const Run& run) {
            return run.primitive == primitive && run.tag.kind == tag.kind && run.tag.area == tag.area &&
                   run.tag.owner == tag.owner && run.tag.weight == tag.weight;
        };
        if (runs.empty() || !goes_on(runs.back())) {
            runs.push_back({primitive, tag, coordinates.size() / 3});
        }
        runs.back().vertex_count += vertices.size();
        for (const Vec3 vertex : vertices) {
            for (const double offset : {vertex.x - origin.x, vertex.y - origin.y, vertex.z - origin.z}) {
                coordinates.push_back(static_cast<float>(offset));
            }
        }
    }
};

}  // namespace byway::c

// NOLINTBEGIN(readability-identifier-naming,bugprone-macro-parentheses): the names are those of the C API.

#define BYWAY_HANDLE(name, ...)   \
    struct name : __VA_ARGS__ {   \
        using Base = __VA_ARGS__; \
        using Base::Base;         \
    }

BYWAY_HANDLE(byway_allocator, byway::c::Handle<byway::Allocator>);
BYWAY_HANDLE(byway_jobs, byway::c::Keeper<byway::Jobs>);
BYWAY_HANDLE(byway_drawing, byway::c::Handle<byway::c::Drawing>);
BYWAY_HANDLE(byway_path, byway::c::Handle<byway::Path>);
BYWAY_HANDLE(byway_scene, byway::c::Handle<byway::Scene>);
BYWAY_HANDLE(byway_baker, byway::c::Handle<byway::Baker>);
BYWAY_HANDLE(byway_random, byway::c::Handle<byway::RandomState>);
BYWAY_HANDLE(byway_mesh_query, byway::c::Handle<byway::MeshQuery>);
BYWAY_HANDLE(byway_path_search, byway::c::Keeper<byway::PathSearch>);
BYWAY_HANDLE(byway_grid, byway::c::Handle<byway::Grid>);
BYWAY_HANDLE(byway_grid_query, byway::c::Keeper<byway::GridQuery>);
BYWAY_HANDLE(byway_movement_range, byway::c::Answer<byway::MovementRange>);
BYWAY_HANDLE(byway_flow_field, byway::c::Answer<byway::FlowField>);
BYWAY_HANDLE(byway_graph, byway::c::Handle<byway::Graph>);
BYWAY_HANDLE(byway_graph_query, byway::c::Handle<byway::GraphQuery>);
BYWAY_HANDLE(byway_jump_map, byway::c::Keeper<byway::JumpMap>);
BYWAY_HANDLE(byway_jump_query, byway::c::Handle<byway::JumpQuery>);
BYWAY_HANDLE(byway_jump_follower, byway::c::Handle<byway::JumpFollower>);
BYWAY_HANDLE(byway_crowd, byway::c::Handle<byway::Crowd>);
BYWAY_HANDLE(byway_journey, byway::c::Handle<byway::Journey>);
BYWAY_HANDLE(byway_move_to, byway::c::Handle<byway::MoveTo>);
BYWAY_HANDLE(byway_path_follower, byway::c::Handle<byway::PathFollower>);
BYWAY_HANDLE(byway_spot_query, byway::c::Handle<byway::SpotQuery>);

struct byway_jump_world {
    byway::JumpWorld& value;
};

/// Its edits share the mesh, so that it may be destroyed before them.
struct byway_nav_mesh {
    explicit byway_nav_mesh(byway::NavMesh mesh) : owner(std::make_shared<byway::NavMesh>(std::move(mesh))) {}
    byway_nav_mesh(const byway_nav_mesh& other) : byway_nav_mesh(other.value) {}

    std::shared_ptr<byway::NavMesh> owner;
    byway::NavMesh& value = *owner;
};

struct byway_mesh_edit {
    explicit byway_mesh_edit(std::shared_ptr<byway::NavMesh> edited) : mesh(std::move(edited)), value(*mesh) {}

    std::shared_ptr<byway::NavMesh> mesh;
    byway::MeshEdit value;
};

// NOLINTEND(readability-identifier-naming,bugprone-macro-parentheses)
