// glTF 2.0: the document, its scene and its nodes.
#include <algorithm>
#include <array>
#include <map>

#include "import/file.hpp"
#include "import/formats.hpp"
#include "import/gltf_meshes.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

constexpr auto known_extensions =
    std::to_array<std::string_view>({"KHR_mesh_quantization", "EXT_meshopt_compression", "KHR_meshopt_compression",
                                     "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing"});

/// Extensions with one of these in their name change how a level looks or sounds, not where its triangles are. Hidden
/// nodes are read too, since colliders are often hidden.
constexpr auto harmless_subjects = std::to_array<std::string_view>(
    {"_material", "_texture", "_light", "_technique", "_animation", "_audio", "_xmp", "_node_visibility"});

void check_asset(const Json& root) {
    const Json version = root.at("asset").at("version");
    if (const std::string number = version.is_text() ? std::string(version.text()) : join(version.number());
        !number.starts_with('2')) {
        version.refuse_as(ErrorCode::unsupported, "this is glTF ", in_quotes(number), "; export it as glTF 2.0");
    }
    for (const Json& required : root.items_at("extensionsRequired")) {
        const std::string_view name = required.text();
        const auto is_in_name = [&](std::string_view subject) { return name.find(subject) != std::string_view::npos; };
        if (std::ranges::count(known_extensions, name) == 0 && std::ranges::none_of(harmless_subjects, is_in_name)) {
            required.refuse_as(ErrorCode::unsupported, "the extension ", in_quotes(name),
                               " is not supported, and may change the geometry; export without it");
        }
    }
}

Matrix local_transform(const Json& node) {
    if (const std::optional<Json> matrix = node.find("matrix")) {
        return matrix->numbers<16>();
    }
    const std::optional<Json> position = node.find("translation");
    const std::optional<Json> rotation = node.find("rotation");
    const std::optional<Json> scale = node.find("scale");
    const auto [x, y, z, w] = rotation ? rotation->numbers<4>() : std::array<double, 4>{0, 0, 0, 1};
    return compose(position ? position->point() : Vec3{}, {x, y, z, w}, scale ? scale->point() : Vec3{1, 1, 1});
}

class GltfReader {
  public:
    GltfReader(const Json& root, std::optional<std::string_view> binary_chunk, ModelSource& source)
        : root_(root),
          warnings_(source.warnings),
          buffers_(root, source.files, source.file, source.bytes.size(), binary_chunk),
          accessors_(root, buffers_),
          meshes_(root, buffers_, accessors_, source.warnings),
          nodes_(root.items_at("nodes")),
          is_visited_(nodes_.size()),
          has_skins_(root.find("skins").has_value()) {}

    Model read() {
        model_.nodes.resize(nodes_.size());
        // A file with no nodes is a library of meshes.
        for (std::size_t i = 0, count = nodes_.empty() ? root_.items_at("meshes").size() : 0; i < count; ++i) {
            model_.add_instance({.mesh = mesh_for(i, std::nullopt)});
        }
        std::vector<Visit> pending;
        push_all(root_nodes(), {}, pending);
        while (!pending.empty()) {
            const Visit visit = pending.back();
            pending.pop_back();
            visit_node(visit, pending);
        }
        for (const MeshInstance& instance : skinned_) {
            place_skinned_mesh(instance);
        }
        return std::move(model_);
    }

  private:
    struct Visit {
        std::size_t node = 0;
        std::optional<std::size_t> parent = std::nullopt;
        Matrix parent_transform = identity;
        std::size_t depth = 1;
    };

    [[nodiscard]] std::vector<std::size_t> node_indices(const Json& owner, std::string_view key) const {
        std::vector<std::size_t> indices;
        for (const Json& index : owner.items_at(key)) {
            referred_to(root_, "nodes", index);
            indices.push_back(index.whole());
        }
        return indices;
    }

    /// Those of the default scene, or else of the first, or else every node without a parent.
    [[nodiscard]] std::vector<std::size_t> root_nodes() const {
        if (const std::optional<Json> scene = root_.find("scene")) {
            return node_indices(referred_to(root_, "scenes", *scene), "nodes");
        }
        if (const std::vector<Json> scenes = root_.items_at("scenes"); !scenes.empty()) {
            if (scenes.size() > 1) {
                warnings_.add("none of its ", scenes.size(), " scenes is the default, so only the first is read");
            }
            return node_indices(scenes[0], "nodes");
        }
        std::vector<bool> has_parent(nodes_.size());
        for (const Json& node : nodes_) {
            for (const std::size_t child : node_indices(node, "children")) {
                has_parent[child] = true;
            }
        }
        std::vector<std::size_t> roots;
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (!has_parent[i]) {
                roots.push_back(i);
            }
        }
        return roots;
    }

    /// Backwards, so that nodes are visited in the file's order.
    void push_all(const std::vector<std::size_t>& nodes, Visit visit, std::vector<Visit>& pending) {
        for (std::size_t i = nodes.size(); i-- > 0;) {
            visit.node = nodes[i];
            if (is_visited_[visit.node]) {
                nodes_[visit.node].refuse("is in the scene twice: it has two parents, or is its own ancestor");
            }
            is_visited_[visit.node] = true;
            pending.push_back(visit);
        }
    }

    void visit_node(const Visit& visit, std::vector<Visit>& pending) {
        const Json& node = nodes_[visit.node];
        node.blame([&] { limits::node_depth.check(visit.depth); });
        model_.nodes[visit.node] = {std::string(node.text_at("name")), visit.parent};
        const Matrix transform = multiply(visit.parent_transform, local_transform(node));
        if (has_skins_) {
            transforms_[visit.node] = transform;
        }
        if (const std::optional<Json> mesh = node.find("mesh")) {
            referred_to(root_, "meshes", *mesh);
            const MeshInstance instance = {mesh_for(mesh->whole(), node.find("weights")), transform, visit.node};
            if (node.find("skin")) {
                skinned_.push_back(instance);
            } else {
                place_mesh(node, instance);
            }
        }
        push_all(node_indices(node, "children"),
                 {.parent = visit.node, .parent_transform = transform, .depth = visit.depth + 1}, pending);
    }

    /// Reads a mesh once for each set of morph weights that it is used with.
    std::size_t mesh_for(std::size_t index, const std::optional<Json>& node_weights) {
        std::vector<double> weights;
        for (const Json& weight :
             node_weights ? node_weights->items() : root_.at("meshes").item(index).items_at("weights")) {
            weights.push_back(weight.number());
        }
        const auto [known, is_new] = known_meshes_.try_emplace({index, weights}, model_.meshes.size());
        if (is_new) {
            model_.meshes.push_back(meshes_.read(index, weights));
        }
        return known->second;
    }

    /// The format has joints place such a mesh, and its own node count for nothing. One prop's broken skin should not
    /// stop a level from loading.
    void place_skinned_mesh(MeshInstance instance) {
        const Json& node = nodes_[instance.node.value_or(0)];
        std::string placing = "placed by its first joint";
        try {
            instance.transform = skin_transform(referred_to(root_, "skins", node.at("skin")));
        } catch (const Problem& problem) {
            instance.transform = identity;
            placing = join("and not placed: ", problem.what());
        }
        warnings_.add("nodes[", instance.node.value_or(0), "]: a skinned mesh is read in its bind pose, ", placing);
        place_mesh(node, instance);
    }

    /// In the bind pose all joints agree, so the first stands for them.
    Matrix skin_transform(const Json& skin) {
        const Json joint = skin.at("joints").item(0);
        const auto placed = transforms_.find(joint.whole());
        if (placed == transforms_.end()) {
            joint.refuse("it is not in the scene");
        }
        const Matrix inverse_bind = first_inverse_bind(skin);
        if (inverse_bind == Matrix()) {
            skin.refuse("its first inverse bind matrix is all zeros");
        }
        return multiply(placed->second, inverse_bind);
    }

    Matrix first_inverse_bind(const Json& skin) {
        Matrix matrix = identity;
        if (const std::optional<Json> index = skin.find("inverseBindMatrices")) {
            const std::span<const double> numbers = accessors_.numbers(*index, matrix.size());
            std::copy_n(numbers.begin(), std::min(numbers.size(), matrix.size()), matrix.begin());
        }
        return matrix;
    }

    void place_mesh(const Json& node, const MeshInstance& instance) {
        if (const std::optional<Json> instancing = extension(node, "EXT_mesh_gpu_instancing")) {
            place_copies(instancing->at("attributes"), instance);
        } else {
            node.blame([&] { model_.add_instance(instance); });
        }
    }

    /// Any attribute gives the count, even one that only an application understands.
    [[nodiscard]] std::uint64_t copy_count(const Json& attributes) const {
        std::optional<std::uint64_t> count;
        for (const std::string_view key : attributes.keys()) {
            const std::uint64_t own = referred_to(root_, "accessors", attributes.at(key)).at("count").whole();
            if (count.value_or(own) != own) {
                attributes.refuse("their accessors differ in count");
            }
            count = own;
        }
        return count.value_or(1);
    }

    void place_copies(const Json& attributes, const MeshInstance& original) {
        const std::uint64_t count = copy_count(attributes);
        attributes.blame([&] {
            limits::instances.check(model_.instances.size() + count);
            buffers_.reserve(count * sizeof(MeshInstance));
        });
        const auto numbers = [&](std::string_view key, std::size_t width) {
            const std::optional<Json> index = attributes.find(key);
            return index ? accessors_.numbers(*index, width) : std::span<const double>();
        };
        const std::span<const double> t = numbers("TRANSLATION", 3);
        const std::span<const double> r = numbers("ROTATION", 4);
        const std::span<const double> s = numbers("SCALE", 3);
        for (std::size_t i = 0; i < count; ++i) {
            const Vec3 position = t.empty() ? Vec3{} : Vec3{t[3 * i], t[3 * i + 1], t[3 * i + 2]};
            const Quat rotation = r.empty() ? Quat{} : Quat{r[4 * i], r[4 * i + 1], r[4 * i + 2], r[4 * i + 3]};
            const Vec3 scale = s.empty() ? Vec3{1, 1, 1} : Vec3{s[3 * i], s[3 * i + 1], s[3 * i + 2]};
            MeshInstance copy = original;
            copy.transform = multiply(original.transform, compose(position, rotation, scale));
            attributes.blame([&] { model_.add_instance(copy); });
        }
    }

    Json root_;
    Warnings& warnings_;
    GltfBuffers buffers_;
    GltfAccessors accessors_;
    GltfMeshes meshes_;
    std::vector<Json> nodes_;
    std::vector<bool> is_visited_;
    bool has_skins_;
    /// Of the scene's nodes, if there are skins. Skinned meshes wait for these, since their joints may come later.
    std::map<std::size_t, Matrix> transforms_;
    std::vector<MeshInstance> skinned_;
    std::map<std::pair<std::size_t, std::vector<double>>, std::size_t> known_meshes_;
    Model model_;
};

}  // namespace

Model read_gltf(ModelSource& source) {
    GlbChunks chunks;
    if (source.bytes.starts_with("glTF")) {
        chunks = split_glb(source.bytes);
    } else if (extension_of(source.file) == ".glb" && !trimmed(source.bytes).starts_with('{')) {
        fail_damaged("this is not a GLB file: it does not start with 'glTF'");
    } else {
        source.bytes = decode_text(std::move(source.bytes));
        chunks.json = source.bytes;
    }
    const JsonDocument document(chunks.json, {});
    check_asset(document.root());
    return GltfReader(document.root(), chunks.binary, source).read();
}

}  // namespace byway::detail
