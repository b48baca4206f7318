#include "import/gltf_accessors.hpp"

#include <algorithm>
#include <limits>
#include <type_traits>

#include "import/bytes.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace byway::detail {
namespace {

/// Calls `visit` with a zero of the type that a `componentType` stands for.
template <typename Visit>
auto with_component(const Json& type, const Visit& visit) {
    switch (type.whole()) {
        case 5120:
            return visit(std::int8_t{});
        case 5121:
            return visit(std::uint8_t{});
        case 5122:
            return visit(std::int16_t{});
        case 5123:
            return visit(std::uint16_t{});
        case 5125:
            return visit(std::uint32_t{});
        case 5126:
            return visit(float{});
        default:
            type.refuse(type.whole(), " is not a component type");
    }
}

void check_width(const Json& accessor, std::size_t width) {
    const std::string wanted =
        width == 1 ? "SCALAR" : join(width == 16 ? "MAT" : "VEC", std::min<std::size_t>(width, 4));
    if (const Json type = accessor.at("type"); type.text() != wanted) {
        type.refuse("is ", in_quotes(type.text()), ", but is used where ", wanted, " is needed");
    }
}

}  // namespace

/// `location` has `bufferView` and `byteOffset`.
template <typename Number>
std::vector<Number> GltfAccessors::read_stored(const Json& location, const Json& type, std::uint64_t count,
                                               std::size_t width) {
    const Json view = location.at("bufferView");
    const std::string_view bytes = buffers_.view(view);
    const std::uint64_t offset = location.whole_at("byteOffset", 0);
    const std::uint64_t given_stride = referred_to(root_, "bufferViews", view).whole_at("byteStride", 0);
    return with_component(type, [&]<typename Component>(Component) {
        if (std::is_integral_v<Number> && !std::is_unsigned_v<Component>) {
            type.refuse("indices must be unsigned integers");
        }
        const std::uint64_t size = width * sizeof(Component);
        const std::uint64_t stride = given_stride != 0 ? given_stride : size;
        if (stride < size) {
            location.refuse("its elements of ", size, " bytes do not fit the stride of ", stride);
        }
        if (count > 0 && offset + (count - 1) * stride + size > bytes.size()) {
            location.refuse("its ", count, " elements run past the end of a buffer view of ", bytes.size(), " bytes");
        }
        location.blame([&] { buffers_.reserve(count * width * sizeof(Number)); });
        std::vector<Number> numbers(count * width);
        for (std::size_t element = 0; element < count; ++element) {
            for (std::size_t i = 0; i < width; ++i) {
                const char* at = &bytes[offset + element * stride + i * sizeof(Component)];
                numbers[element * width + i] = static_cast<Number>(+load_number<Component>(at));
            }
        }
        return numbers;
    });
}

template <typename Number>
void GltfAccessors::apply_sparse(const Json& accessor, const Json& sparse, std::size_t width,
                                 std::vector<Number>& numbers) {
    const std::uint64_t count = sparse.at("count").whole();
    const Json places = sparse.at("indices");
    const auto elements = read_stored<std::uint32_t>(places, places.at("componentType"), count, 1);
    const auto values = read_stored<Number>(sparse.at("values"), accessor.at("componentType"), count, width);
    for (std::size_t i = 0; i < count; ++i) {
        if (elements[i] >= numbers.size() / width) {
            places.refuse("names element ", elements[i], ", but there are only ", numbers.size() / width);
        }
        std::copy_n(&values[i * width], width, &numbers[elements[i] * width]);
    }
}

template <typename Number>
std::vector<Number> GltfAccessors::read(const Json& accessor, std::size_t width) {
    const std::uint64_t count = accessor.at("count").whole();
    std::vector<Number> numbers;
    if (accessor.find("bufferView")) {
        numbers = read_stored<Number>(accessor, accessor.at("componentType"), count, width);
    } else {
        accessor.blame([&] {
            limits::unstored_elements.check(count);
            buffers_.reserve(count * width * sizeof(Number));
        });
        numbers.resize(count * width);
    }
    if (const std::optional<Json> sparse = accessor.find("sparse")) {
        apply_sparse(accessor, *sparse, width, numbers);
    }
    return numbers;
}

std::span<const double> GltfAccessors::numbers(const Json& index, std::size_t width) {
    const Json accessor = referred_to(root_, "accessors", index);
    check_width(accessor, width);
    auto known = known_.find(index.whole());
    if (known == known_.end()) {
        known = known_.emplace(index.whole(), read<double>(accessor, width)).first;
        normalize(accessor, known->second);
    }
    return known->second;
}

std::vector<std::uint32_t> GltfAccessors::indices(const Json& index) {
    const Json accessor = referred_to(root_, "accessors", index);
    check_width(accessor, 1);
    return read<std::uint32_t>(accessor, 1);
}

void normalize(const Json& accessor, std::span<double> numbers) {
    const std::optional<Json> normalized = accessor.find("normalized");
    if (!normalized || !normalized->boolean()) {
        return;
    }
    with_component(accessor.at("componentType"), [&]<typename Component>(Component) {
        if constexpr (std::is_integral_v<Component>) {
            for (double& number : numbers) {
                number = std::max(number / std::numeric_limits<Component>::max(), -1.0);
            }
        }
    });
}

}  // namespace byway::detail
