// Assimp follows an FBX file's nesting and its tree of nodes by recursion, and believes the sizes of arrays.
#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "import/assimp_guards.hpp"
#include "import/fbx_records.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

using Id = std::int64_t;

/// Text files write "Model::Floor", and binary ones "Floor\0\1Model".
std::string_view without_class(std::string_view name) {
    constexpr std::string_view prefix = "Model::";
    return name.starts_with(prefix) ? name.substr(prefix.size()) : name.substr(0, name.find('\0'));
}

/// Assimp crashes on some flaws in normals and the like, and drops the whole mesh for others. A bake needs none of
/// them.
bool is_best_hidden(const FbxRecord& record) {
    constexpr std::string_view vertex_data = "LayerElement";
    if (record.name.starts_with(vertex_data)) {
        return record.name != vertex_data && record.name != "LayerElementMaterial";
    }
    return record.name == "Deformer" || (record.name == "Layer" && record.integers.empty());
}

/// The nodes of a file, and what hangs from them.
class Outline {
  public:
    void add(const FbxRecord& record) {
        const std::span<const Id> integers = record.integers;
        const std::string_view text = record.texts.empty() ? "" : record.texts[0];
        if (record.name == "PolygonVertexIndex" && record.has_elements) {
            meshes_.insert(last_geometry_);
        } else if (record.name == "C" && text == "OO" && integers.size() >= 2) {
            children_[integers[1]].push_back(integers[0]);
        } else if (record.name == "Geometry" && !integers.empty()) {
            last_geometry_ = integers[0];
        } else if (record.name == "Model" && !integers.empty()) {
            nodes_[integers[0]] = without_class(text);
        } else if (record.name == "FBXVersion" && !integers.empty()) {
            version_ = integers[0];
        }
    }

    void check_version() const {
        if (!version_) {
            fail_damaged("this is not an FBX file: it has no 'FBXVersion'");
        }
        if (*version_ < 7100) {
            fail(ErrorCode::unsupported, "this is FBX version ", *version_, "; export it as FBX 2011 (7100) or later");
        }
    }

    /// Goes every way down from the root, as assimp will.
    std::vector<std::string> mesh_nodes() {
        constexpr Id root = 0;
        std::vector<std::string> names;
        visit(root, names);
        return names;
    }

  private:
    void visit(Id node, std::vector<std::string>& names) {
        limits::node_depth.check(path_.size());
        limits::fbx_nodes.check(++visits_);
        if (!path_.insert(node).second) {
            fail_damaged("the node ", in_quotes(nodes_[node]), " is its own ancestor");
        }
        bool has_mesh = false;
        for (const Id child : children_[node]) {
            has_mesh = has_mesh || meshes_.contains(child);
            if (nodes_.contains(child)) {
                visit(child, names);
            }
        }
        if (has_mesh && nodes_.contains(node)) {
            names.emplace_back(nodes_[node]);
        }
        path_.erase(node);
    }

    std::optional<std::int64_t> version_;
    std::map<Id, std::string_view> nodes_;
    std::map<Id, std::vector<Id>> children_;
    std::set<Id> meshes_;
    Id last_geometry_ = 0;
    std::set<Id> path_;
    std::uint64_t visits_ = 0;
};

}  // namespace

CheckedFbx checked_fbx(std::string bytes) {
    if (!is_binary_fbx(bytes)) {
        bytes = decode_text(std::move(bytes));
    }
    Outline outline;
    for_each_fbx_record(bytes, [&](const FbxRecord& record) {
        outline.add(record);
        if (is_best_hidden(record)) {
            // Assimp passes over a record whose name it does not know.
            bytes[record.name.data() - bytes.data()] = '_';
        }
    });
    outline.check_version();
    std::vector<std::string> mesh_nodes = outline.mesh_nodes();
    return {std::move(bytes), std::move(mesh_nodes)};
}

}  // namespace byway::detail
