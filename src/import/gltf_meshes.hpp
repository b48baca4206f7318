// The triangles of a glTF mesh.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "import/gltf_accessors.hpp"
#include "import/model.hpp"

namespace byway::detail {

class GltfMeshes {
  public:
    GltfMeshes(Json root, GltfBuffers& buffers, GltfAccessors& accessors, Warnings& warnings)
        : root_(root), buffers_(buffers), accessors_(accessors), warnings_(warnings) {}

    /// All primitives together, with their morph targets blended in by `weights`.
    ModelMesh read(std::size_t index, std::span<const double> weights);

  private:
    struct Primitive;

    Primitive read_plain(const Json& primitive, const Json& position, std::uint64_t mode);
    Primitive read_draco(const Json& primitive, const Json& position, const Json& compression);
    void morph(const Json& primitive, std::span<const double> weights, Primitive& data);
    void append(const Primitive& data, const std::string& place, ModelMesh& mesh);

    Json root_;
    GltfBuffers& buffers_;
    GltfAccessors& accessors_;
    Warnings& warnings_;
};

}  // namespace byway::detail
