#include <algorithm>
#include <cstring>

#include "bake3d/primitives.hpp"
#include "bake3d/scene_data.hpp"
#include "core/error.hpp"
#include "core/float_mode.hpp"

namespace byway {
namespace detail {
namespace {

/// Indices are 32 bits wide, and the bake keeps three edges for each triangle.
constexpr std::size_t most_elements = 1'000'000'000;

struct Affine {
    Vec3 x;
    Vec3 y;
    Vec3 z;
    Vec3 origin;

    [[nodiscard]] Vec3 turn(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] Vec3 place(Vec3 v) const { return turn(v) + origin; }
};

Affine transform_of(const ShapeDef& def) {
    const auto [x, y, z, w] = def.rotation;
    const double s = 2 / (x * x + y * y + z * z + w * w);
    const Affine local = {Vec3{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)} * def.scale.x,
                          Vec3{s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)} * def.scale.y,
                          Vec3{s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)} * def.scale.z,
                          def.position};
    if (!def.matrix) {
        return local;
    }
    const std::array<double, 16>& m = *def.matrix;
    const Affine outer = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    return {outer.turn(local.x), outer.turn(local.y), outer.turn(local.z), outer.place(local.origin)};
}

void turn_over(TriangleMesh& mesh) {
    for (Corners& corners : mesh.triangles) {
        std::swap(corners[1], corners[2]);
    }
}

template <typename... Parts>
ShapeId refuse(SceneData& scene, const Parts&... parts) {
    if (!scene.first_error) {
        scene.first_error = invalid("shape ", scene.shapes.size(), ": ", parts...);
    }
    return {};
}

auto layer_position(const SceneData& scene, std::string_view name) {
    return std::ranges::lower_bound(scene.layers_by_name, name, {},
                                    [&](std::uint32_t layer) { return std::string_view(scene.layers[layer].name); });
}

std::uint32_t find_layer(const SceneData& scene, std::string_view name) {
    const auto position = layer_position(scene, name);
    return position != scene.layers_by_name.end() && scene.layers[*position].name == name ? *position : none;
}

std::uint32_t find_or_add_layer(SceneData& scene, std::string_view name) {
    if (const std::uint32_t layer = find_layer(scene, name); layer != none) {
        return layer;
    }
    scene.layers_by_name.insert(layer_position(scene, name), count_of(scene.layers));
    scene.layers.push_back({String(name)});
    return count_of(scene.layers) - 1;
}

/// Takes a mesh in the caller's axes.
ShapeId add_mesh(SceneData& scene, TriangleMesh mesh, const ShapeDef& def) {
    const Affine transform = transform_of(def);
    if (!is_finite(transform.x + transform.y + transform.z + transform.origin)) {
        return refuse(scene, "its transform is not finite, or its rotation is all zeros");
    }
    if (def.area >= scene.areas.size()) {
        return refuse(scene, "area ", def.area, " has not been defined");
    }
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3 placed = transform.place(mesh.vertices[i]);
        if (!is_finite(placed)) {
            return refuse(scene, "vertex ", i, " (", mesh.vertices[i], ") is not finite");
        }
        mesh.vertices[i] = swap_up(placed, scene.space) + Vec3{};  // adding zero turns -0 into 0, for welding
    }
    const bool mirrors = dot(cross(transform.x, transform.y), transform.z) < 0;
    if (mirrors != (scene.space == Space::y_up)) {
        turn_over(mesh);
    }
    Shape shape = {.mesh = std::move(mesh),
                   .layers = {},
                   .role = def.role,
                   .area = def.area,
                   .is_baked = def.motion == Motion::fixed && (!def.trigger || def.role == Role::paint),
                   .user_data = def.user_data};
    if (!def.layer.empty()) {
        shape.layers.push_back({find_or_add_layer(scene, def.layer), 0, count_of(shape.mesh.triangles)});
    }
    scene.shapes.push_back(std::move(shape));
    return {count_of(scene.shapes) - 1, 1};
}

/// Takes a mesh with z up.
ShapeId add_primitive(SceneData& scene, TriangleMesh mesh, const ShapeDef& def) {
    if (scene.space == Space::y_up) {
        for (Vec3& vertex : mesh.vertices) {
            vertex = swap_up(vertex, scene.space);
        }
        turn_over(mesh);
    }
    return add_mesh(scene, std::move(mesh), def);
}

ShapeId add_indexed(SceneData& scene, Array<Vec3> vertices, std::span<const std::uint32_t> indices,
                    const ShapeDef& def) {
    if (indices.size() % 3 != 0) {
        return refuse(scene, indices.size(), " indices are not a whole number of triangles");
    }
    if (std::max(vertices.size(), indices.size() / 3) > most_elements) {
        return refuse(scene, "it has more than ", most_elements, " vertices or triangles");
    }
    TriangleMesh mesh = {std::move(vertices), Array<Corners>(indices.size() / 3)};
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] >= mesh.vertices.size()) {
            return refuse(scene, "triangle ", i / 3, " uses vertex ", indices[i], ", but there are only ",
                          mesh.vertices.size());
        }
        mesh.triangles[i / 3][i % 3] = indices[i];
    }
    return add_mesh(scene, std::move(mesh), def);
}

bool is_size(double value) { return std::isfinite(value) && value >= 0; }

int sides_in_world(double radius, const ShapeDef& def) {
    const Affine transform = transform_of(def);
    return sides_for(radius * std::max({length(transform.x), length(transform.y), length(transform.z)}));
}

}  // namespace

std::span<const Corners> SceneData::baked_triangles(const Shape& shape, Array<Corners>& scratch) const {
    if (!shape.is_baked) {
        return {};
    }
    const auto is_ignored = [&](const LayerRun& run) { return layers[run.layer].ignored; };
    if (std::ranges::none_of(shape.layers, is_ignored)) {
        return shape.mesh.triangles;
    }
    scratch = shape.mesh.triangles;
    for (const LayerRun& run : shape.layers) {
        if (is_ignored(run)) {
            std::fill_n(scratch.begin() + run.first, run.count, Corners{none, none, none});
        }
    }
    std::erase(scratch, Corners{none, none, none});
    return scratch;
}

}  // namespace detail

using namespace detail;

Scene::Scene(Space space, const Allocator* allocator) : data_(create<SceneData>(allocator)) {
    data_->allocator = allocator;
    data_->space = space;
}

Scene::Scene(const Scene& other) : data_(create<SceneData>(other.data_->allocator, *other.data_)) {}

Scene::Scene(Scene&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

Scene& Scene::operator=(const Scene& other) {
    if (this != &other) {
        *this = Scene(other);
    }
    return *this;
}

Scene& Scene::operator=(Scene&& other) noexcept {
    std::swap(data_, other.data_);
    return *this;
}

Scene::~Scene() {
    if (data_ != nullptr) {
        destroy(data_->allocator, data_);
    }
}

ShapeId Scene::add_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                             const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    return add_indexed(*data_, {vertices.begin(), vertices.end()}, indices, def);
}

ShapeId Scene::add_triangles(VertexBuffer vertices, std::span<const std::uint32_t> indices, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    std::array<float, 3> position{};
    if (vertices.stride < sizeof(position) || (vertices.data == nullptr && vertices.count > 0) ||
        vertices.count > most_elements) {
        return refuse(*data_, "a vertex buffer needs data, a stride of 12 bytes or more, and at most ", most_elements,
                      " vertices");
    }
    Array<Vec3> points(vertices.count);
    for (std::size_t i = 0; i < vertices.count; ++i) {
        std::memcpy(position.data(), static_cast<const char*>(vertices.data) + i * vertices.stride, sizeof(position));
        points[i] = {position[0], position[1], position[2]};
    }
    return add_indexed(*data_, std::move(points), indices, def);
}

ShapeId Scene::add_box(Vec3 size, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (!is_size(size.x) || !is_size(size.y) || !is_size(size.z)) {
        return refuse(*data_, "a box's size must be finite and not negative, but is ", size);
    }
    return add_mesh(*data_, box_mesh(size), def);
}

ShapeId Scene::add_sphere(double radius, const ShapeDef& def) { return add_capsule(radius, 2 * radius, def); }

ShapeId Scene::add_capsule(double radius, double height, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (!is_size(radius)) {
        return refuse(*data_, "the radius must be finite and not negative, but is ", radius);
    }
    if (!is_size(height - 2 * radius)) {
        return refuse(*data_, "a capsule's height must be finite and at least two radii, but is ", height);
    }
    return add_primitive(*data_, capsule_mesh(radius, height, sides_in_world(radius, def)), def);
}

ShapeId Scene::add_cylinder(double radius, double height, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (!is_size(radius) || !is_size(height)) {
        return refuse(*data_, "a cylinder's radius and height must be finite and not negative, but are ", radius,
                      " and ", height);
    }
    return add_primitive(*data_, cylinder_mesh(radius, height, sides_in_world(radius, def)), def);
}

ShapeId Scene::add_convex_hull(std::span<const Vec3> points, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!std::isfinite(dot(points[i], points[i]))) {
            return refuse(*data_, "point ", i, " (", points[i], ") of the hull is not finite");
        }
    }
    TriangleMesh mesh = hull_mesh(points);
    if (mesh.triangles.empty()) {
        return refuse(*data_, "a hull needs three points that are not on one line");
    }
    return add_mesh(*data_, std::move(mesh), def);
}

ShapeId Scene::add_heightfield(const Heightfield& field, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const std::size_t count = field.heights.size();
    if (field.columns < 2 || count % field.columns != 0 || count / field.columns < 2 || count > most_elements / 2) {
        return refuse(*data_, count, " heights in ", field.columns, " columns are not a grid of 2 x 2 to ",
                      most_elements / 2, " samples");
    }
    if (!is_size(field.spacing) || field.spacing == 0) {
        return refuse(*data_, "a heightfield's spacing must be above 0, but is ", field.spacing);
    }
    return add_primitive(*data_, heightfield_mesh(field), def);
}

void Scene::add_to_layer(ShapeId shape, std::string_view layer, std::size_t first_triangle,
                         std::size_t triangle_count) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (shape.generation != 1 || shape.index >= data_->shapes.size()) {
        if (!data_->first_error) {
            data_->first_error = invalid("layer '", layer, "': the id names no shape of this scene");
        }
        return;
    }
    Shape& target = data_->shapes[shape.index];
    const std::size_t first = std::min(first_triangle, target.mesh.triangles.size());
    const std::size_t count = std::min(triangle_count, target.mesh.triangles.size() - first);
    if (!layer.empty() && count > 0) {
        target.layers.push_back(
            {find_or_add_layer(*data_, layer), static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)});
    }
}

Result<> Scene::ignore_layer(std::string_view layer) {
    const std::uint32_t index = find_layer(*data_, layer);
    if (index == none) {
        return invalid("there is no layer named '", layer, "'");
    }
    data_->layers[index].ignored = true;
    return {};
}

std::size_t Scene::layer_count() const { return data_->layers.size(); }

std::string_view Scene::layer_name(std::size_t index) const {
    return index < data_->layers.size() ? std::string_view(data_->layers[index].name) : std::string_view();
}

Result<Area> Scene::define_area(std::string_view name, double cost) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (name.empty() || !std::isfinite(cost) || cost <= 0) {
        return invalid("area '", name, "' needs a name and a finite cost above 0, and has the cost ", cost);
    }
    AreaTable& areas = data_->areas;
    auto known = std::ranges::find_if(areas, [&](const NamedArea& area) { return area.name == name; });
    if (known == areas.end()) {
        if (areas.size() == area_count) {
            return failure(ErrorCode::too_large, "area '", name, "' is one too many: there are ", area_count,
                           ", with plain ground");
        }
        known = areas.insert(areas.end(), {String(name), cost});
    }
    known->cost = cost;
    return static_cast<Area>(known - areas.begin());
}

void Scene::keep_reachable_from(Vec3 point) {
    if (is_finite(point)) {
        data_->seeds.push_back(point);
    } else if (!data_->first_error) {
        data_->first_error = invalid("the point to keep ground from (", point, ") is not finite");
    }
}

Result<> Scene::status() const {
    const std::optional<Error>& error = data_->first_error;
    return error ? Result<>(*error) : Result<>();
}

Space Scene::space() const { return data_->space; }

std::uint64_t Scene::triangle_count() const {
    std::uint64_t count = 0;
    data_->for_each_triangle([&](const Shape&, Vec3, Vec3, Vec3) { ++count; });
    return count;
}

Bounds Scene::bounds() const {
    Bounds bounds = no_bounds;
    data_->for_each_triangle([&](const Shape&, Vec3 a, Vec3 b, Vec3 c) {
        include(bounds, a);
        include(bounds, b);
        include(bounds, c);
    });
    return is_finite(bounds.min) ? Bounds{swap_up(bounds.min, space()), swap_up(bounds.max, space())} : Bounds{};
}

void Scene::draw(Canvas& canvas) const {
    const Space up = space();
    data_->for_each_triangle([&](const Shape& shape, Vec3 a, Vec3 b, Vec3 c) {
        const DrawKind kind = shape.role == Role::wall ? DrawKind::level_wall : DrawKind::level;
        if (up == Space::y_up) {
            std::swap(b, c);
        }
        if (canvas.wants(kind)) {
            canvas.triangle(swap_up(a, up), swap_up(b, up), swap_up(c, up), {kind, shape.area, shape.user_data});
        }
    });
}

}  // namespace byway
