// Scenes and bakes.
#include "call.hpp"
#include "scene/scene_data.hpp"

using namespace byway;
using namespace byway::c;

namespace {

/// A scene keeps its first complaint for the bake. Here each call has a status, so the complaint is taken out.
Result<> complaint_of(Scene& scene) {
    auto& data = const_cast<detail::SceneData&>(detail::SceneData::of(scene));
    const std::optional<Error> error = std::exchange(data.first_error, std::nullopt);
    return error ? Result<>(*error) : Result<>();
}

template <typename Add>
auto checked(Add add) {
    return [=](Scene& scene, const auto&... arguments) {
        const ShapeId id = std::invoke(add, scene, arguments...);
        return after(complaint_of(scene), [&] { return id; });
    };
}

}  // namespace

BYWAY_INIT(byway_shape_def, def)
BYWAY_INIT(byway_bake_options, options)
BYWAY_INIT(byway_polygon_mesh, polygons)

void byway_scene_destroy(byway_scene* scene) { delete scene; }

void byway_baker_destroy(byway_baker* baker) { delete baker; }

byway_status byway_scene_create(byway_space space, const byway_allocator* allocator, byway_scene** scene) {
    return BYWAY_CALL(out(scene), construct<Scene>, as<Space>(space), maybe(allocator));
}

byway_status byway_scene_copy(const byway_scene* scene, byway_scene** copy) {
    return BYWAY_CALL(out(copy), itself, scene);
}

byway_status byway_scene_add_triangles(byway_scene* scene, const byway_vec3* vertices, size_t vertex_count,
                                       const uint32_t* indices, size_t index_count, const byway_shape_def* def,
                                       byway_shape_id* id) {
    const auto add = [](Scene& it, auto points, auto corners, const ShapeDef& place) {
        return it.add_triangles(points, corners, place);
    };
    return BYWAY_CALL(out(id), checked(add), scene, items(vertices, vertex_count), items(indices, index_count),
                      maybe(def));
}

byway_status byway_scene_add_vertex_buffer(byway_scene* scene, const float* floats, size_t float_count, size_t stride,
                                           const uint32_t* indices, size_t index_count, const byway_shape_def* def,
                                           byway_shape_id* id) {
    if (stride < 3 || stride > SIZE_MAX / sizeof(float)) {
        return fail(detail::invalid("the stride counts floats, and must be at least 3, but is ", stride));
    }
    const auto add = [&](Scene& it, std::span<const float> buffer, auto corners, const ShapeDef& place) {
        // The last vertex needs only its position.
        const std::size_t vertices = buffer.size() < 3 ? 0 : (buffer.size() - 3) / stride + 1;
        return it.add_triangles(VertexBuffer{buffer.data(), vertices, stride * sizeof(float)}, corners, place);
    };
    return BYWAY_CALL(out(id), checked(add), scene, items(floats, float_count), items(indices, index_count),
                      maybe(def));
}

byway_status byway_scene_add_box(byway_scene* scene, byway_vec3 size, const byway_shape_def* def, byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_box), scene, size, maybe(def));
}

byway_status byway_scene_add_sphere(byway_scene* scene, double radius, const byway_shape_def* def, byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_sphere), scene, radius, maybe(def));
}

byway_status byway_scene_add_capsule(byway_scene* scene, double radius, double height, const byway_shape_def* def,
                                     byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_capsule), scene, radius, height, maybe(def));
}

byway_status byway_scene_add_cylinder(byway_scene* scene, double radius, double height, const byway_shape_def* def,
                                      byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_cylinder), scene, radius, height, maybe(def));
}

byway_status byway_scene_add_convex_hull(byway_scene* scene, const byway_vec3* points, size_t point_count,
                                         const byway_shape_def* def, byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_convex_hull), scene, items(points, point_count), maybe(def));
}

byway_status byway_scene_add_heightfield(byway_scene* scene, const float* heights, size_t height_count, size_t columns,
                                         double spacing, const byway_shape_def* def, byway_shape_id* id) {
    const auto add = [&](Scene& it, auto samples, const ShapeDef& place) {
        return it.add_heightfield({samples, columns, spacing}, place);
    };
    return BYWAY_CALL(out(id), checked(add), scene, items(heights, height_count), maybe(def));
}

byway_status byway_scene_add_circle(byway_scene* scene, double radius, const byway_shape_def* def, byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_circle), scene, radius, maybe(def));
}

byway_status byway_scene_add_polygon(byway_scene* scene, const byway_vec3* points, size_t point_count,
                                     const byway_shape_def* def, byway_shape_id* id) {
    return BYWAY_CALL(out(id), checked(&Scene::add_polygon), scene, items(points, point_count), maybe(def));
}

byway_status byway_scene_add_tile_map(byway_scene* scene, const uint8_t* cells, size_t cell_count, size_t columns,
                                      double cell_size, const byway_shape_def* def, byway_shape_id* id) {
    const auto add = [&](Scene& it, auto areas, const ShapeDef& place) {
        return it.add_tile_map({areas, columns, cell_size}, place);
    };
    return BYWAY_CALL(out(id), checked(add), scene, items(cells, cell_count), maybe(def));
}

byway_status byway_scene_add_grid(byway_scene* scene, const byway_grid* grid) {
    return BYWAY_CALL(nothing, &Scene::add_grid, scene, grid);
}

byway_status byway_scene_remove(byway_scene* scene, byway_shape_id id) {
    return BYWAY_CALL(nothing, &Scene::remove, scene, id);
}

byway_status byway_scene_add_to_layer(byway_scene* scene, byway_shape_id id, const char* layer, uint32_t first_triangle,
                                      uint32_t triangles) {
    const auto add = [&](Scene& it, ShapeId shape, std::string_view name) {
        it.add_to_layer(shape, name, first_triangle, triangles == UINT32_MAX ? SIZE_MAX : triangles);
        return complaint_of(it);
    };
    return BYWAY_CALL(nothing, add, scene, id, layer);
}

byway_status byway_scene_ignore_layer(byway_scene* scene, const char* layer, bool ignored) {
    return BYWAY_CALL(nothing, &Scene::ignore_layer, scene, layer, ignored);
}

byway_status byway_scene_get_layers(const byway_scene* scene, const char** names, size_t capacity, size_t* count) {
    const auto get = [](const Scene& it) {
        return tabulate(it.layer_count(), [&](std::size_t i) { return it.layer_name(i); });
    };
    return BYWAY_CALL(list(names, capacity, count), get, scene);
}

byway_status byway_scene_define_area(byway_scene* scene, const char* name, double cost, int32_t* area) {
    return BYWAY_CALL(out(area), &Scene::define_area, scene, name, cost);
}

byway_status byway_scene_keep_reachable_from(byway_scene* scene, byway_vec3 point) {
    const auto keep = [](Scene& it, Vec3 seed) {
        it.keep_reachable_from(seed);
        return complaint_of(it);
    };
    return BYWAY_CALL(nothing, keep, scene, point);
}

byway_status byway_scene_get_space(const byway_scene* scene, byway_space* space) {
    return BYWAY_CALL(out(space), &Scene::space, scene);
}

byway_status byway_scene_get_triangle_count(const byway_scene* scene, uint64_t* triangles) {
    return BYWAY_CALL(out(triangles), &Scene::triangle_count, scene);
}

byway_status byway_scene_get_bounds(const byway_scene* scene, byway_bounds* bounds) {
    return BYWAY_CALL(out(bounds), &Scene::bounds, scene);
}

byway_maybe byway_scene_check(const byway_scene* scene, const byway_bake_settings* settings, const char** advice) {
    const auto check = [](const Scene& it, const BakeSettings& body) -> std::optional<std::string_view> {
        const Result<> sound = check_scene(it, body);
        if (sound) {
            return std::nullopt;
        }
        fail(sound.error());
        return byway_error_message();
    };
    return BYWAY_CALL(out(advice), check, scene, maybe(settings));
}

byway_status byway_scene_draw(const byway_scene* scene, byway_drawing* drawing) {
    return BYWAY_CALL(nothing, &Scene::draw, scene, drawing);
}

byway_status byway_bake(const byway_scene* scene, const byway_bake_settings* settings,
                        const byway_bake_options* options, byway_nav_mesh** mesh) {
    return BYWAY_CALL(out(mesh), bake, scene, maybe(settings), maybe(options));
}

byway_status byway_bake_tiles(const byway_scene* scene, byway_tile_id first, byway_tile_id last,
                              const byway_bake_settings* settings, const byway_bake_options* options,
                              byway_nav_mesh** mesh) {
    return BYWAY_CALL(out(mesh), bake_tiles, scene, first, last, maybe(settings), maybe(options));
}

byway_status byway_baker_create(byway_baker** baker) { return BYWAY_CALL(out(baker), construct<Baker>); }

byway_status byway_baker_bake(byway_baker* baker, const byway_scene* scene, const byway_bake_settings* settings,
                              const byway_bake_options* options, byway_nav_mesh** mesh) {
    return BYWAY_CALL(out(mesh), &Baker::bake, baker, scene, maybe(settings), maybe(options));
}

byway_status byway_make_mesh(const byway_polygon_mesh* polygons, const byway_bake_settings* settings,
                             const byway_bake_options* options, byway_nav_mesh** mesh) {
    return BYWAY_CALL(out(mesh), make_mesh, polygons, maybe(settings), maybe(options));
}
