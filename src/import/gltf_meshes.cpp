#include "import/gltf_meshes.hpp"

#include <algorithm>
#include <numeric>

#include "import/gltf_draco.hpp"
#include "import/limits.hpp"

namespace byway::detail {
namespace {

/// Lower modes are points and lines.
constexpr std::uint64_t list_mode = 4;
constexpr std::uint64_t strip_mode = 5;
constexpr std::uint64_t fan_mode = 6;

std::vector<std::uint32_t> as_list(std::vector<std::uint32_t> corners, std::uint64_t mode) {
    if (mode == list_mode) {
        return corners;
    }
    std::vector<std::uint32_t> list;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == strip_mode) {
            list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        } else {
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
        }
    }
    return list;
}

}  // namespace

struct GltfMeshes::Primitive {
    /// Three indices a triangle.
    std::vector<std::uint32_t> indices;
    /// Three numbers a vertex: those of an accessor, unless the primitive has its own.
    std::span<const double> shared_positions = {};
    std::vector<double> own_positions = {};

    [[nodiscard]] std::span<const double> positions() const {
        return own_positions.empty() ? shared_positions : own_positions;
    }
};

ModelMesh GltfMeshes::read(std::size_t index, std::span<const double> weights) {
    const Json description = root_.at("meshes").item(index);
    const std::vector<Json> primitives = description.items_at("primitives");
    ModelMesh mesh;
    for (std::size_t i = 0; i < primitives.size(); ++i) {
        const Json& primitive = primitives[i];
        const std::uint64_t mode = primitive.whole_at("mode", list_mode);
        if (mode > fan_mode) {
            primitive.refuse(mode, " is not a primitive mode");
        }
        const std::string place = join("meshes[", index, "].primitives[", i, "]");
        const std::optional<Json> position = primitive.at("attributes").find("POSITION");
        if (!position) {
            warnings_.add(place, ": skipped, since it has no POSITION");
        }
        if (!position || mode < list_mode) {
            continue;
        }
        const std::optional<Json> draco = extension(primitive, "KHR_draco_mesh_compression");
        Primitive data = draco ? read_draco(primitive, *position, *draco) : read_plain(primitive, *position, mode);
        morph(primitive, weights, data);
        const std::size_t first = mesh.triangle_count();
        primitive.blame([&] { append(data, place, mesh); });
        if (const std::optional<Json> material = primitive.find("material")) {
            const std::string_view name = referred_to(root_, "materials", *material).text_at("name");
            material->blame([&] { buffers_.reserve(name.size()); });
            mesh.name_from(first, name);
        }
    }
    mesh.name_from(0, description.text_at("name"));
    mesh.finish();
    return mesh;
}

GltfMeshes::Primitive GltfMeshes::read_plain(const Json& primitive, const Json& position, std::uint64_t mode) {
    const std::span<const double> positions = accessors_.numbers(position, 3);
    std::vector<std::uint32_t> corners;
    if (const std::optional<Json> indices = primitive.find("indices")) {
        corners = accessors_.indices(*indices);
    } else {
        corners.resize(positions.size() / 3);
        std::iota(corners.begin(), corners.end(), 0U);
    }
    primitive.blame([&] { limits::triangles.check(mode == list_mode ? corners.size() / 3 : corners.size()); });
    return {.indices = as_list(std::move(corners), mode), .shared_positions = positions};
}

GltfMeshes::Primitive GltfMeshes::read_draco(const Json& primitive, const Json& position, const Json& compression) {
    const std::string_view bytes = buffers_.view(compression.at("bufferView"));
    const auto id = static_cast<std::uint32_t>(compression.at("attributes").at("POSITION").whole());
    // A strip has nearly a triangle for each corner, so this bounds every mode.
    const std::uint64_t corners =
        referred_to(root_, "accessors", primitive.find("indices").value_or(position)).at("count").whole();
    DracoTriangles decoded = compression.blame([&] {
        buffers_.check_room(draco_decoded_size(bytes, corners));
        return decode_draco(bytes, id);
    });
    normalize(referred_to(root_, "accessors", position), decoded.positions);
    return {.indices = std::move(decoded.indices), .own_positions = std::move(decoded.positions)};
}

void GltfMeshes::morph(const Json& primitive, std::span<const double> weights, Primitive& data) {
    const std::vector<Json> targets = primitive.items_at("targets");
    for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
        const std::optional<Json> position = targets[i].find("POSITION");
        if (!position || weights[i] == 0) {
            continue;
        }
        const std::span<const double> shifts = accessors_.numbers(*position, 3);
        if (shifts.size() != data.positions().size()) {
            position->refuse("has ", shifts.size() / 3, " vertices, but its primitive has ",
                             data.positions().size() / 3);
        }
        if (data.own_positions.empty()) {
            data.own_positions.assign(data.shared_positions.begin(), data.shared_positions.end());
        }
        for (std::size_t j = 0; j < shifts.size(); ++j) {
            data.own_positions[j] += weights[i] * shifts[j];
        }
    }
}

void GltfMeshes::append(const Primitive& data, const std::string& place, ModelMesh& mesh) {
    // Exporters may put a whole level in one accessor, so only the stretch that is in use is copied.
    const std::span<const double> positions = data.positions();
    std::size_t low = positions.size() / 3;
    std::size_t end = 0;
    for (const std::size_t index : data.indices) {
        if (index < positions.size() / 3) {
            low = std::min(low, index);
            end = std::max(end, index + 1);
        }
    }
    low = std::min(low, end);
    const std::size_t base = mesh.vertices.size();
    buffers_.reserve((end - low) * sizeof(Vec3) + data.indices.size() * sizeof(std::uint32_t));
    for (std::size_t i = low; i < end; ++i) {
        mesh.vertices.push_back({positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]});
    }
    for (std::size_t first = 0; first < data.indices.size(); first += 3) {
        std::array<std::uint32_t, 3> corners{};
        const std::size_t count = std::min<std::size_t>(3, data.indices.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            corners[i] = static_cast<std::uint32_t>(base + std::min<std::size_t>(data.indices[first + i], end) - low);
        }
        if (const char* flaw = mesh.add_face(std::span(corners).first(count))) {
            warnings_.add(place, ": skipped triangle ", first / 3, ": ", flaw);
        }
    }
}

}  // namespace byway::detail
