// From a scene to a navmesh.
#pragma once

#include <cstddef>

#include "byway/core.hpp"
#include "byway/mesh.hpp"
#include "byway/scene.hpp"

namespace byway {

/// How a bake is run. Nothing here changes the mesh that it makes.
struct BakeOptions {
    Jobs jobs = {};
    /// Called on the baking thread as tiles are finished, last with `done == total`. Return false to cancel.
    bool (*progress)(std::size_t done, std::size_t total, void* user) = nullptr;
    void* progress_user = nullptr;
    /// For the mesh, and for the bake's scratch memory.
    const Allocator* allocator = nullptr;
    /// Return an empty mesh instead of the error `nothing_walkable`.
    bool allow_empty = false;
};

/// Finds the ground that a body can walk on. The mesh is ready for queries on return, and does not refer to the scene.
/// If nothing is walkable, the error says why and what to try.
Result<NavMesh> bake(const Scene& scene, const BakeSettings& settings = {}, const BakeOptions& options = {});

/// Looks for the usual mistakes that still bake to something: the wrong up axis, centimetres, faces that look down.
/// The "error" is advice, to be shown as a warning.
Result<> check_scene(const Scene& scene, const BakeSettings& settings = {});

}  // namespace byway
