// What every model format is read into, and how that goes into a scene.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "byway/scene.hpp"
#include "import/matrix.hpp"
#include "import/problem.hpp"

namespace byway::detail {

/// Triangles that share a name.
struct NamedRun {
    std::string name;
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Triangles that move as one. The baker looks for closed solids within each.
struct ModelMesh {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<NamedRun> runs;

    [[nodiscard]] std::size_t triangle_count() const { return indices.size() / 3; }
    /// Adds a face of any number of corners, or returns why it cannot be used.
    [[nodiscard]] const char* add_face(std::span<const std::uint32_t> corners);
    /// Names the triangles from `first` to the last one so far.
    void name_from(std::size_t first, std::string_view name);
    /// Clears the vertices that are not finite. No face uses them, but a scene would refuse them.
    void finish();
};

struct ModelNode {
    std::string name;
    std::optional<std::size_t> parent;
};

struct MeshInstance {
    std::size_t mesh = 0;
    Matrix transform = identity;
    std::optional<std::size_t> node = std::nullopt;
};

/// A count of what has gone into a scene, to hold it to the limits.
struct Load {
    std::uint64_t instances = 0;
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    std::uint64_t layer_entries = 0;
};

struct Model {
    std::vector<ModelMesh> meshes;
    std::vector<ModelNode> nodes;
    std::vector<MeshInstance> instances;
    /// Of the whole file.
    Warnings warnings = {};

    /// Leaves out an instance that has no triangles.
    void add_instance(const MeshInstance& instance);
    /// Only counts what `add_to` would add.
    void count_in(Load& load) const;
    /// Adds a shape for each instance. `def` has the role, the area and the like; its own transform is not used.
    void add_to(Scene& scene, ShapeDef def, const Matrix& transform, Load& load) const;
};

/// Turns what a scene has refused into a problem.
void check_status(const Scene& scene);

}  // namespace byway::detail
