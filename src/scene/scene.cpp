#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "scene/footprints.hpp"
#include "scene/primitives.hpp"
#include "scene/scene_data.hpp"

namespace byway {
namespace detail {
namespace {

/// Indices are 32 bits wide, and the bake keeps three edges for each triangle.
constexpr std::size_t most_elements = 1'000'000'000;
/// Far beyond any level, and far short of where products overflow.
constexpr double farthest_flat_point = 1e15;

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
        scene.first_error = invalid("shape ", scene.next_serial, ": ", parts...);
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

auto shape_position(SceneData& scene, ShapeId id) {
    const auto found = std::ranges::lower_bound(scene.shapes, id.index, {}, &SceneShape::serial);
    return id.generation == 1 && found != scene.shapes.end() && found->serial == id.index ? found : scene.shapes.end();
}

/// None if the definition is refused.
std::optional<Affine> checked_transform(SceneData& scene, ShapeDef def) {
    if (scene.space == Space::flat) {
        def.position.z = 0;
    }
    const Affine transform = transform_of(def);
    if (!is_finite(transform.x + transform.y + transform.z + transform.origin)) {
        refuse(scene, "its transform is not finite, or its rotation is all zeros");
    } else if (def.area >= scene.areas.size()) {
        refuse(scene, "area ", def.area, " has not been defined");
    } else if (scene.next_serial == none) {
        refuse(scene, "the scene has used up its ids");
    } else {
        return transform;
    }
    return std::nullopt;
}

ShapeId add_shape(SceneData& scene, Shape shape, const ShapeDef& def) {
    shape.role = def.role;
    shape.area = def.area;
    shape.is_baked = def.motion == Motion::fixed && (!def.trigger || def.role == Role::paint);
    shape.user_data = def.user_data;
    SceneShape entry = {scene.next_serial, share<Shape>(std::move(shape)), {}};
    if (!def.layer.empty()) {
        entry.layers.push_back({find_or_add_layer(scene, def.layer), 0, entry.shape->element_count()});
    }
    scene.shapes.push_back(std::move(entry));
    return {scene.next_serial++, 1};
}

ShapeId add_footprint(SceneData& scene, Footprint footprint, const ShapeDef& def) {
    if (scene.space != Space::flat) {
        return refuse(scene, "circles, polygons and tile maps are only for flat scenes");
    }
    const std::optional<Affine> transform = checked_transform(scene, def);
    if (!transform) {
        return {};
    }
    Shape shape;
    for (Vec2& point : footprint.points) {
        const Vec3 given = {point.x, point.y, 0};
        point = plan(transform->place(given));
        if (!(length(point) <= farthest_flat_point)) {
            return refuse(scene, "its corner ", given, " is not finite, or lands over ", farthest_flat_point,
                          " from zero");
        }
        include(shape.bounds, {point.x, point.y, 0});
    }
    finish_footprint(footprint);
    shape.footprint = std::move(footprint);
    return add_shape(scene, std::move(shape), def);
}

/// Takes a mesh in the caller's axes.
ShapeId add_mesh(SceneData& scene, TriangleMesh mesh, const ShapeDef& def) {
    if (scene.space == Space::flat) {
        return add_footprint(scene, mesh_footprint(mesh, def.area), def);
    }
    const std::optional<Affine> transform = checked_transform(scene, def);
    if (!transform) {
        return {};
    }
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3 placed = transform->place(mesh.vertices[i]);
        if (!is_finite(placed)) {
            return refuse(scene, "vertex ", i, " (", mesh.vertices[i], ") is not finite");
        }
        mesh.vertices[i] = swap_up(placed, scene.space) + Vec3{};  // adding zero turns -0 into 0, for welding
    }
    const bool mirrors = dot(cross(transform->x, transform->y), transform->z) < 0;
    if (mirrors != (scene.space == Space::y_up)) {
        turn_over(mesh);
    }
    Shape shape;
    shape.bounds = bounds_of(mesh.vertices, mesh.triangles);
    shape.mesh = std::move(mesh);
    return add_shape(scene, std::move(shape), def);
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
    if (space() == Space::flat) {
        return add_footprint(*data_, box_footprint(plan(size), def.area), def);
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
    if (space() == Space::flat) {
        return add_circle(radius, def);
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
    if (space() == Space::flat) {
        return add_circle(radius, def);
    }
    return add_primitive(*data_, cylinder_mesh(radius, height, sides_in_world(radius, def)), def);
}

ShapeId Scene::add_convex_hull(std::span<const Vec3> points, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    Array<Vec3> flattened;
    if (space() == Space::flat) {
        for (const Vec3 point : points) {
            flattened.push_back({point.x, point.y, 0});
        }
        points = flattened;
    }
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

ShapeId Scene::add_circle(double radius, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (!is_size(radius)) {
        return refuse(*data_, "the radius must be finite and not negative, but is ", radius);
    }
    return add_footprint(*data_, circle_footprint(radius, def.role, def.area), def);
}

ShapeId Scene::add_polygon(std::span<const Vec3> points, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    if (points.size() < 3 || points.size() > most_elements) {
        return refuse(*data_, "a polygon needs from 3 to ", most_elements, " corners, but has ", points.size());
    }
    return add_footprint(*data_, polygon_footprint(points, def.area), def);
}

ShapeId Scene::add_tile_map(const TileMap& map, const ShapeDef& def) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const std::size_t count = map.cells.size();
    if (map.columns == 0 || count == 0 || count % map.columns != 0 || count > most_elements) {
        return refuse(*data_, count, " cells in ", map.columns, " columns are not a grid of 1 to ", most_elements,
                      " cells");
    }
    if (!is_size(map.cell_size) || map.cell_size == 0) {
        return refuse(*data_, "a tile map's cell size must be above 0, but is ", map.cell_size);
    }
    for (std::size_t i = 0; i < count && def.role != Role::wall; ++i) {
        if (map.cells[i] != TileMap::blocked && map.cells[i] >= data_->areas.size()) {
            return refuse(*data_, "cell ", i, " has area ", map.cells[i], ", which has not been defined");
        }
    }
    return add_footprint(*data_, tile_map_footprint(map, def.role), def);
}

Result<> Scene::remove(ShapeId shape) {
    const auto entry = shape_position(*data_, shape);
    if (entry == data_->shapes.end()) {
        return invalid("the id names no shape of this scene");
    }
    data_->shapes.erase(entry);
    return {};
}

void Scene::add_to_layer(ShapeId shape, std::string_view layer, std::size_t first_triangle,
                         std::size_t triangle_count) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const auto target = shape_position(*data_, shape);
    if (target == data_->shapes.end()) {
        if (!data_->first_error) {
            data_->first_error = invalid("layer '", layer, "': the id names no shape of this scene");
        }
        return;
    }
    const std::size_t elements = target->shape->element_count();
    const std::size_t first = std::min(first_triangle, elements);
    const std::size_t count = std::min(triangle_count, elements - first);
    if (!layer.empty() && count > 0) {
        target->layers.push_back(
            {find_or_add_layer(*data_, layer), static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)});
    }
}

Result<> Scene::ignore_layer(std::string_view layer, bool ignored) {
    const std::uint32_t index = find_layer(*data_, layer);
    if (index == none) {
        return invalid("there is no layer named '", layer, "'");
    }
    data_->layers[index].ignored = ignored;
    return {};
}

std::size_t Scene::layer_count() const { return data_->layers.size(); }

std::string_view Scene::layer_name(std::size_t index) const {
    return index < data_->layers.size() ? std::string_view(data_->layers[index].name) : std::string_view();
}

Result<Area> Scene::define_area(std::string_view name, double cost) {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    return detail::define_area(data_->areas, name, cost);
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

}  // namespace byway
