// FBX, PLY and STL, through assimp.
#include <assimp/BaseImporter.h>
#include <assimp/config.h>
#include <assimp/scene.h>

#include <array>
#include <assimp/Importer.hpp>
#include <map>
#include <set>

#include "import/assimp_guards.hpp"
#include "import/formats.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"
#include "import/uri.hpp"

namespace byway::detail {
namespace {

/// Otherwise assimp tries its forty other readers on a file that the right one turns down.
void keep_only_reader(Assimp::Importer& importer, const char* extension) {
    const Assimp::BaseImporter* wanted = importer.GetImporter(extension);
    if (wanted == nullptr) {
        fail(ErrorCode::unsupported, "this build's assimp has no reader for .", extension);
    }
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        if (Assimp::BaseImporter* reader = importer.GetImporter(i); reader != wanted) {
            importer.UnregisterLoader(reader);
            delete reader;
        }
    }
}

const aiScene& load(Assimp::Importer& importer, const std::string& bytes, const char* extension) {
    keep_only_reader(importer, extension);
    for (const char* unused :
         {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
          AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS}) {
        importer.SetPropertyBool(unused, false);
    }
    // Without its helper nodes, assimp lets children inherit an offset that is meant for their parent's mesh alone.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, extension);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail_damaged("cannot be read: ", printable(importer.GetErrorString(), 240));
    }
    return *scene;
}

bool is_made_up(std::string_view name) {
    return name == AI_DEFAULT_MATERIAL_NAME || name == "RootNode" || name.starts_with("<STL_") ||
           name.find("$AssimpFbx$") != std::string_view::npos;
}

/// How a guard has handed names to assimp.
enum class Spelling : std::uint8_t { plain, percent_encoded };

Matrix transform_of(const aiNode& node) {
    const aiMatrix4x4& m = node.mTransformation;
    return from_columns({m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4});
}

struct PlacedNode {
    const aiNode* node = nullptr;
    std::optional<std::size_t> parent;
    Matrix transform = identity;
};

/// Parents before children. Helper nodes can make a tree many times deeper than its file's, too deep for recursion.
std::vector<PlacedNode> flatten(const aiScene& scene, const Matrix& root_transform) {
    std::vector<PlacedNode> nodes;
    std::vector<PlacedNode> pending = {{scene.mRootNode, std::nullopt, root_transform}};
    while (!pending.empty()) {
        const PlacedNode& parent = nodes.emplace_back(pending.back());
        pending.pop_back();
        for (unsigned i = parent.node->mNumChildren; i-- > 0;) {
            const aiNode* child = parent.node->mChildren[i];
            pending.push_back({child, nodes.size() - 1, multiply(parent.transform, transform_of(*child))});
        }
    }
    return nodes;
}

class SceneConverter {
  public:
    SceneConverter(const aiScene& scene, Spelling spelling, Warnings& warnings)
        : scene_(scene), spelling_(spelling), warnings_(warnings) {}

    /// `transform` stands in for that of the root, where some versions of assimp put their own change of axes.
    Model convert(const Matrix& transform) {
        for (const PlacedNode& placed : flatten(scene_, transform)) {
            add_node(*placed.node, placed.transform, placed.parent);
        }
        return std::move(model_);
    }

  private:
    /// Empty for the names that assimp makes up.
    [[nodiscard]] std::string own_name(const aiString& name) const {
        const std::string_view text = is_made_up(name.C_Str()) ? "" : name.C_Str();
        return spelling_ == Spelling::percent_encoded ? percent_decoded(text) : as_utf8(text);
    }

    void add_node(const aiNode& node, const Matrix& transform, std::optional<std::size_t> parent) {
        const std::size_t index = model_.nodes.size();
        model_.nodes.push_back({own_name(node.mName), parent});
        if (node.mNumMeshes > 0) {
            const std::size_t mesh = mesh_for({node.mMeshes, node.mMeshes + node.mNumMeshes});
            within(join("node ", in_quotes(node.mName.C_Str())),
                   [&] { model_.add_instance({mesh, transform, index}); });
        }
    }

    /// Assimp splits a mesh by material. The parts are joined again, or a solid would no longer be closed.
    std::size_t mesh_for(const std::vector<unsigned>& parts) {
        const auto [known, is_new] = known_meshes_.try_emplace(parts, model_.meshes.size());
        if (is_new) {
            ModelMesh& mesh = model_.meshes.emplace_back();
            for (const unsigned part : parts) {
                if (part < scene_.mNumMeshes) {
                    append(*scene_.mMeshes[part], mesh);
                }
            }
            mesh.finish();
        }
        return known->second;
    }

    void append(const aiMesh& part, ModelMesh& mesh) {
        const std::size_t first = mesh.triangle_count();
        const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
        limits::vertices.check(mesh.vertices.size() + part.mNumVertices);
        for (const aiVector3D& vertex : std::span(part.mVertices, part.HasPositions() ? part.mNumVertices : 0)) {
            mesh.vertices.push_back({vertex.x, vertex.y, vertex.z});
        }
        std::vector<std::uint32_t> corners;
        for (unsigned i = 0; part.HasFaces() && i < part.mNumFaces; ++i) {
            corners.clear();
            for (const unsigned corner : std::span(part.mFaces[i].mIndices, part.mFaces[i].mNumIndices)) {
                corners.push_back(base + std::min(corner, part.mNumVertices));
            }
            // Fewer corners make a point or a line.
            if (const char* flaw = corners.size() >= 3 ? mesh.add_face(corners) : nullptr) {
                const std::string name = own_name(part.mName);
                warnings_.add("skipped face ", i, name.empty() ? "" : " of " + in_quotes(name), ": ", flaw);
            }
        }
        mesh.name_from(first, own_name(part.mName));
        if (part.mMaterialIndex < scene_.mNumMaterials) {
            mesh.name_from(first, own_name(scene_.mMaterials[part.mMaterialIndex]->GetName()));
        }
    }

    const aiScene& scene_;
    Spelling spelling_;
    Warnings& warnings_;
    std::map<std::vector<unsigned>, std::size_t> known_meshes_;
    Model model_;
};

/// Versions of assimp differ in the types that they give these.
double fbx_setting(const aiScene& scene, const char* key, double otherwise) {
    float single = 0;
    std::int32_t whole = 0;
    if (scene.mMetaData == nullptr || scene.mMetaData->Get(key, otherwise)) {
        return otherwise;
    }
    if (scene.mMetaData->Get(key, single)) {
        return single;
    }
    return scene.mMetaData->Get(key, whole) ? whole : otherwise;
}

/// The least turn that brings the file's up axis to +y.
Matrix fbx_turn_upright(const aiScene& scene) {
    const double axis = fbx_setting(scene, "UpAxis", 1);
    const double sign = fbx_setting(scene, "UpAxisSign", 1) < 0 ? -1 : 1;
    if (axis == 0) {
        return from_columns({0, sign, 0}, {-sign, 0, 0}, {0, 0, 1});
    }
    return axis == 2 ? from_columns({1, 0, 0}, {0, 0, -sign}, {0, sign, 0})
                     : from_columns({1, 0, 0}, {0, sign, 0}, {0, 0, sign});
}

Matrix fbx_to_metres(const aiScene& scene) {
    const double centimetres = fbx_setting(scene, "UnitScaleFactor", 1);
    if (!std::isfinite(centimetres) || centimetres <= 0) {
        fail_damaged("its UnitScaleFactor must be above 0, but is ", centimetres);
    }
    return scaling(centimetres / 100);
}

void warn_of_lost_meshes(const aiScene& scene, const std::vector<std::string>& expected, Warnings& warnings) {
    std::multiset<std::string_view> found;
    for (const PlacedNode& placed : flatten(scene, identity)) {
        if (placed.node->mNumMeshes > 0) {
            found.insert(placed.node->mName.C_Str());
        }
    }
    if (found.size() >= expected.size()) {
        return;
    }
    // Assimp renames nodes that share a name, so only the count is sure.
    const auto lost = std::ranges::find_if(expected, [&](const std::string& name) { return !found.contains(name); });
    warnings.add("skipped ", expected.size() - found.size(), " of its ", expected.size(), " meshes",
                 lost != expected.end() ? ", such as " + in_quotes(*lost) : "",
                 ": a number is malformed, or an index is out of range");
}

}  // namespace

Model read_fbx(ModelSource& source) {
    Assimp::Importer importer;
    const CheckedFbx checked = checked_fbx(std::move(source.bytes));
    const aiScene& scene = load(importer, checked.bytes, "fbx");
    warn_of_lost_meshes(scene, checked.mesh_nodes, source.warnings);
    const Matrix turn = source.keep_axes ? identity : fbx_turn_upright(scene);
    return SceneConverter(scene, Spelling::plain, source.warnings).convert(multiply(turn, fbx_to_metres(scene)));
}

Model read_ply(ModelSource& source) {
    Assimp::Importer importer;
    const CheckedPly checked = checked_ply(std::move(source.bytes), source.warnings);
    const aiScene& scene = load(importer, checked.bytes, "ply");
    return SceneConverter(scene, Spelling::plain, source.warnings).convert(compose(checked.origin, {}, {1, 1, 1}));
}

Model read_stl(ModelSource& source) {
    Assimp::Importer importer;
    const aiScene& scene = load(importer, checked_stl(std::move(source.bytes)), "stl");
    return SceneConverter(scene, Spelling::percent_encoded, source.warnings).convert(identity);
}

}  // namespace byway::detail
