#include "import/gltf_meshopt.hpp"

#include <meshoptimizer.h>

#include <array>

namespace byway::detail {
namespace {

constexpr auto mode_names = std::to_array<std::string_view>({"ATTRIBUTES", "TRIANGLES", "INDICES"});
/// COLOR is left out, because colours are never read.
constexpr auto filter_names = std::to_array<std::string_view>({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"});

/// The first byte of vertices in the second version of the codec, which meshoptimizer 0.23 brought.
constexpr unsigned char newer_vertex_header = 0xA1;
constexpr bool knows_newer_vertices = MESHOPTIMIZER_VERSION >= 230;

/// At best, two bits stand for one byte of each vertex in a block of 256.
constexpr std::uint64_t best_ratio = 1024;

}  // namespace

MeshoptStream::MeshoptStream(const Json& description, std::string_view bytes)
    : description_(description),
      bytes_(bytes),
      count_(description.at("count").whole()),
      stride_(description.at("byteStride").whole()),
      mode_(static_cast<Mode>(description.at("mode").choice(mode_names))) {
    if (const std::optional<Json> filter = description.find("filter")) {
        filter_ = static_cast<Filter>(filter->choice(filter_names));
    }
    if (!has_valid_layout()) {
        description.refuse("a count of ", count_, " and a stride of ", stride_, " do not suit its mode and filter");
    }
    if (bytes.empty() || decoded_size() > bytes.size() * best_ratio) {
        description.refuse(bytes.size(), " compressed bytes cannot hold ", count_, " elements");
    }
}

bool MeshoptStream::has_valid_layout() const {
    if (mode_ != Mode::attributes) {
        return filter_ == Filter::none && (stride_ == 2 || stride_ == 4) && (mode_ == Mode::indices || count_ % 3 == 0);
    }
    if (filter_ == Filter::octahedral || filter_ == Filter::quaternion) {
        return stride_ == 8 || (stride_ == 4 && filter_ == Filter::octahedral);
    }
    return stride_ > 0 && stride_ <= 256 && stride_ % 4 == 0;
}

bool MeshoptStream::is_decodable() const {
    return knows_newer_vertices || static_cast<unsigned char>(bytes_[0]) != newer_vertex_header;
}

std::string MeshoptStream::decode() const {
    if (!is_decodable()) {
        description_.refuse_as(ErrorCode::unsupported,
                               "this build's meshoptimizer is too old for these vertices; export with "
                               "EXT_meshopt_compression ('gltfpack -cc' in place of '-cz'), or without compression");
    }
    std::string output(decoded_size(), '\0');
    if (decompress(output.data()) != 0) {
        description_.refuse("the compressed data is damaged");
    }
    apply_filter(output.data());
    return output;
}

int MeshoptStream::decompress(char* output) const {
    const auto* input = reinterpret_cast<const unsigned char*>(bytes_.data());
    if (mode_ == Mode::attributes) {
        return meshopt_decodeVertexBuffer(output, count_, stride_, input, bytes_.size());
    }
    if (mode_ == Mode::triangles) {
        return meshopt_decodeIndexBuffer(output, count_, stride_, input, bytes_.size());
    }
    return meshopt_decodeIndexSequence(output, count_, stride_, input, bytes_.size());
}

void MeshoptStream::apply_filter(char* output) const {
    if (filter_ == Filter::octahedral) {
        meshopt_decodeFilterOct(output, count_, stride_);
    } else if (filter_ == Filter::quaternion) {
        meshopt_decodeFilterQuat(output, count_, stride_);
    } else if (filter_ == Filter::exponential) {
        meshopt_decodeFilterExp(output, count_, stride_);
    }
}

}  // namespace byway::detail
