// EXT_meshopt_compression and KHR_meshopt_compression.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "import/json.hpp"

namespace byway::detail {

/// One compressed buffer view. The constructor checks all that meshoptimizer would only assert.
class MeshoptStream {
  public:
    MeshoptStream(const Json& description, std::string_view bytes);

    /// Whether the meshoptimizer that is linked knows this version of the codec.
    [[nodiscard]] bool is_decodable() const;
    [[nodiscard]] std::uint64_t decoded_size() const { return count_ * stride_; }
    [[nodiscard]] std::string decode() const;

  private:
    enum class Mode : std::uint8_t { attributes, triangles, indices };
    enum class Filter : std::uint8_t { none, octahedral, quaternion, exponential };

    [[nodiscard]] bool has_valid_layout() const;
    [[nodiscard]] int decompress(char* output) const;
    void apply_filter(char* output) const;

    Json description_;
    std::string_view bytes_;
    std::uint64_t count_;
    std::uint64_t stride_;
    Mode mode_;
    Filter filter_ = Filter::none;
};

}  // namespace byway::detail
