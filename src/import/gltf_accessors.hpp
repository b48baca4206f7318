// Typed arrays in a glTF file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "import/gltf_buffers.hpp"

namespace byway::detail {

class GltfAccessors {
  public:
    GltfAccessors(Json root, GltfBuffers& buffers) : root_(root), buffers_(buffers) {}

    /// The accessor that `index` refers to, as `width` numbers an element. They live as long as this object, since many
    /// primitives may share them.
    std::span<const double> numbers(const Json& index, std::size_t width);
    std::vector<std::uint32_t> indices(const Json& index);

  private:
    template <typename Number>
    std::vector<Number> read(const Json& accessor, std::size_t width);
    template <typename Number>
    std::vector<Number> read_stored(const Json& location, const Json& type, std::uint64_t count, std::size_t width);
    template <typename Number>
    void apply_sparse(const Json& accessor, const Json& sparse, std::size_t width, std::vector<Number>& numbers);

    Json root_;
    GltfBuffers& buffers_;
    std::map<std::uint64_t, std::vector<double>> known_;
};

/// Maps integers to the range from -1 or 0 to 1, if the accessor asks for that.
void normalize(const Json& accessor, std::span<double> numbers);

}  // namespace byway::detail
