// The decoded form of a model.
#include <algorithm>
#include <limits>

#include "import/decoded.hpp"
#include "import/limits.hpp"

namespace byway::detail {
namespace {

bool is_single(double number) {
    return std::abs(number) <= std::numeric_limits<float>::max() && static_cast<float>(number) == number;
}

void write_mesh(DecodedWriter& out, const ModelMesh& mesh) {
    const bool are_single = std::ranges::all_of(
        mesh.vertices, [](Vec3 vertex) { return is_single(vertex.x) && is_single(vertex.y) && is_single(vertex.z); });
    out.flag(are_single);
    out.list(mesh.vertices, [&](Vec3 vertex) {
        for (const double number : {vertex.x, vertex.y, vertex.z}) {
            are_single ? out.single(static_cast<float>(number)) : out.number(number);
        }
    });
    out.list(mesh.indices, [&](std::uint32_t index) { out.whole(index); });
    out.list(mesh.runs, [&](const NamedRun& run) {
        out.text(run.name);
        out.whole(run.first);
        out.whole(run.count);
    });
}

ModelMesh read_mesh(DecodedReader& in) {
    ModelMesh mesh;
    const bool are_single = in.flag();
    const auto number = [&] { return are_single ? in.single() : in.number(); };
    in.list([&] { mesh.vertices.push_back({number(), number(), number()}); });
    limits::vertices.check(mesh.vertices.size());
    in.list([&] { mesh.indices.push_back(static_cast<std::uint32_t>(in.below(mesh.vertices.size()))); });
    DecodedReader::expect(mesh.indices.size() % 3 == 0, "the count of corners");
    in.list([&] {
        NamedRun run = {in.text(), in.below(mesh.triangle_count())};
        run.count = in.below(mesh.triangle_count() - run.first + 1);
        mesh.runs.push_back(std::move(run));
    });
    return mesh;
}

void write_node_index(DecodedWriter& out, std::optional<std::size_t> node) { out.whole(node ? *node + 1 : 0); }

std::optional<std::size_t> read_node_index(DecodedReader& in) {
    const std::size_t number = in.below(SIZE_MAX);
    return number > 0 ? std::optional(number - 1) : std::nullopt;
}

/// The chain of parents must stay among the nodes, and end. A reader may add a node or two to those of its file.
void check_ancestors(const Model& model, std::optional<std::size_t> node) {
    for (std::uint64_t depth = 0; node; node = model.nodes[*node].parent) {
        DecodedReader::expect(*node < model.nodes.size() && ++depth <= limits::node_depth.most + 2, "a node's parent");
    }
}

void write_matrix(DecodedWriter& out, const Matrix& matrix) {
    std::ranges::for_each(matrix, [&](double number) { out.number(number); });
}

Matrix read_matrix(DecodedReader& in) {
    Matrix matrix{};
    std::ranges::generate(matrix, [&] { return in.number(); });
    return matrix;
}

}  // namespace

std::string encode_model(const Model& model, const Model& with_own_axes) {
    DecodedWriter out(DecodedKind::model);
    out.list(model.meshes, [&](const ModelMesh& mesh) { write_mesh(out, mesh); });
    out.list(model.nodes, [&](const ModelNode& node) {
        out.text(node.name);
        write_node_index(out, node.parent);
    });
    std::size_t index = 0;
    out.list(model.instances, [&](const MeshInstance& instance) {
        const Matrix& unturned = with_own_axes.instances.at(index++).transform;
        out.whole(instance.mesh);
        write_matrix(out, instance.transform);
        write_node_index(out, instance.node);
        out.flag(unturned != instance.transform);
        if (unturned != instance.transform) {
            write_matrix(out, unturned);
        }
    });
    out.warnings(model.warnings);
    return out.finish();
}

Model decode_model(std::string_view bytes, bool keep_axes) {
    DecodedReader in(bytes, DecodedKind::model);
    Model model;
    in.list([&] { model.meshes.push_back(read_mesh(in)); });
    in.list([&] { model.nodes.push_back({in.text(), read_node_index(in)}); });
    in.list([&] {
        MeshInstance instance = {in.below(model.meshes.size()), read_matrix(in), read_node_index(in)};
        check_ancestors(model, instance.node);
        const Matrix unturned = in.flag() ? read_matrix(in) : instance.transform;
        instance.transform = keep_axes ? unturned : instance.transform;
        model.add_instance(instance);
    });
    model.warnings = in.warnings();
    in.finish();
    DecodedReader::expect(!model.instances.empty(), "the count of triangles");
    return model;
}

}  // namespace byway::detail
