#include "import/model.hpp"

#include <algorithm>

#include "import/limits.hpp"
#include "import/polygon.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

/// Visits the instance's node, then each of its ancestors.
template <typename Visit>
void for_each_node(const Model& model, const MeshInstance& instance, const Visit& visit) {
    for (std::optional<std::size_t> node = instance.node; node; node = model.nodes[*node].parent) {
        visit(model.nodes[*node]);
    }
}

}  // namespace

const char* ModelMesh::add_face(std::span<const std::uint32_t> corners) {
    if (corners.size() < 3) {
        return "it has fewer than three corners";
    }
    for (const std::uint32_t corner : corners) {
        if (corner >= vertices.size()) {
            return "a vertex index is out of range";
        }
        if (!is_finite(vertices[corner])) {
            return "one of its vertices is NaN or infinite";
        }
    }
    limits::triangles.check(triangle_count() + corners.size() - 2);
    triangulate(vertices, corners, indices);
    return nullptr;
}

void ModelMesh::name_from(std::size_t first, std::string_view name) {
    if (!name.empty() && first < triangle_count()) {
        runs.push_back({as_utf8(name), first, triangle_count() - first});
    }
}

void ModelMesh::finish() {
    std::ranges::replace_if(vertices, [](Vec3 vertex) { return !is_finite(vertex); }, Vec3{});
}

void Model::add_instance(const MeshInstance& instance) {
    if (!std::ranges::all_of(instance.transform, [](double number) { return std::isfinite(number); })) {
        fail_damaged("a transform is NaN or infinite, or its rotation is all zeros");
    }
    if (meshes[instance.mesh].triangle_count() > 0) {
        limits::instances.check(instances.size() + 1);
        instances.push_back(instance);
    }
}

void Model::count_in(Load& load) const {
    for (const MeshInstance& instance : instances) {
        const ModelMesh& mesh = meshes[instance.mesh];
        load.instances += 1;
        load.triangles += mesh.triangle_count();
        load.vertices += mesh.vertices.size();
        load.layer_entries += mesh.runs.size();
        for_each_node(*this, instance, [&](const ModelNode&) { ++load.layer_entries; });
        limits::instances.check(load.instances);
        limits::triangles.check(load.triangles);
        limits::vertices.check(load.vertices);
        limits::layer_entries.check(load.layer_entries);
    }
}

void Model::add_to(Scene& scene, ShapeDef def, const Matrix& transform, Load& load) const {
    count_in(load);
    def.position = {};
    def.rotation = {};
    def.scale = {1, 1, 1};
    for (const MeshInstance& instance : instances) {
        const ModelMesh& mesh = meshes[instance.mesh];
        def.matrix = multiply(transform, instance.transform);
        const ShapeId shape = scene.add_triangles(mesh.vertices, mesh.indices, def);
        check_status(scene);
        for_each_node(*this, instance, [&](const ModelNode& node) { scene.add_to_layer(shape, node.name); });
        for (const NamedRun& run : mesh.runs) {
            scene.add_to_layer(shape, run.name, run.first, run.count);
        }
    }
}

void check_status(const Scene& scene) {
    if (const Result<> status = scene.status(); !status) {
        // The scene's own numbering of shapes means nothing to the author of a file.
        std::string_view message = status.error().message();
        if (const std::size_t colon = message.find(": ");
            message.starts_with("shape ") && colon != std::string_view::npos) {
            message.remove_prefix(colon + 2);
        }
        fail(status.error().code(), message);
    }
}

}  // namespace byway::detail
