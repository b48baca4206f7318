// Reading a scene: what of it is baked, how large that is, and what it looks like.
#include "scene/scene_data.hpp"

#include "core/float_mode.hpp"
#include "geometry/triangulate.hpp"

namespace byway {
namespace detail {
namespace {

template <typename Element>
std::span<const Element> baked_part(const SceneData& scene, const SceneShape& entry, const Array<Element>& all,
                                    Array<Element>& scratch) {
    if (!entry.shape->is_baked || all.empty()) {
        return {};
    }
    if (!scene.has_ignored_part(entry)) {
        return all;
    }
    Array<bool> is_ignored(all.size(), false);
    for (const LayerRun& run : entry.layers) {
        if (scene.layers[run.layer].ignored) {
            std::fill_n(is_ignored.begin() + run.first, run.count, true);
        }
    }
    scratch.clear();
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!is_ignored[i]) {
            scratch.push_back(all[i]);
        }
    }
    return scratch;
}

Bounds baked_bounds(const SceneData& scene, const SceneShape& entry) {
    const Shape& shape = *entry.shape;
    if (shape.is_baked && !scene.has_ignored_part(entry)) {
        return shape.bounds;
    }
    Array<Corners> triangles;
    Array<Footprint::Piece> pieces;
    Bounds bounds = bounds_of(shape.mesh.vertices, scene.baked_triangles(entry, triangles));
    for (const Footprint::Piece& piece : scene.baked_pieces(entry, pieces)) {
        for (const Vec2 point : shape.footprint.outline(piece)) {
            include(bounds, {point.x, point.y, 0});
        }
    }
    return bounds;
}

/// The polygon is cut into triangles on a lattice of its own, too fine to be seen.
void fill_polygon(const Shape& shape, Canvas& canvas, DrawTag tag) {
    const Vec3 size = shape.bounds.max - shape.bounds.min;
    const double step = std::max({size.x, size.y, 1e-100}) / largest_coordinate;
    Array<Point> ring;
    for (const Vec2 point : shape.footprint.points) {
        ring.push_back(round_to_point((point - plan(shape.bounds.min)) * (1 / step)));
    }
    Overlay overlay;
    overlay.add_ring(ring, 0);
    Triangulator triangulator;
    const auto is_inside = [](std::span<const std::int32_t> windings) { return static_cast<Label>(windings[0] != 0); };
    const Array<Triangulation::HalfEdge>& edges = triangulator.run(overlay.run(is_inside)).edges;
    const auto at = [&](std::size_t i) {
        return shape.bounds.min + Vec3{edges[i].from.x * step, edges[i].from.y * step, 0};
    };
    for (std::size_t i = 0; i < edges.size(); i += 3) {
        canvas.triangle(at(i), at(i + 1), at(i + 2), tag);
    }
}

DrawKind kind_of(const Shape& shape) { return shape.role == Role::wall ? DrawKind::level_wall : DrawKind::level; }

void draw_footprints(const SceneData& scene, Canvas& canvas) {
    Array<Footprint::Piece> scratch;
    for (const SceneShape& entry : scene.shapes) {
        const Shape& shape = *entry.shape;
        if (shape.role == Role::paint || !canvas.wants(kind_of(shape))) {
            continue;
        }
        for (const Footprint::Piece& piece : scene.baked_pieces(entry, scratch)) {
            const DrawTag tag = {kind_of(shape), piece.area, shape.user_data};
            if (!shape.footprint.is_convex) {
                fill_polygon(shape, canvas, tag);
                continue;
            }
            const std::span<const Vec2> outline = shape.footprint.outline(piece);
            const auto at = [&](std::size_t i) { return Vec3{outline[i].x, outline[i].y, 0}; };
            for (std::size_t i = 2; i < outline.size(); ++i) {
                canvas.triangle(at(0), at(i - 1), at(i), tag);
            }
        }
    }
}

}  // namespace

Bounds bounds_of(std::span<const Vec3> vertices, std::span<const Corners> triangles) {
    Bounds bounds = no_bounds;
    for (const Corners& corners : triangles) {
        for (const std::uint32_t corner : corners) {
            include(bounds, vertices[corner]);
        }
    }
    return bounds;
}

Bounds bounds_of(std::span<const Vec2> points) {
    Bounds bounds = no_bounds;
    for (const Vec2 point : points) {
        include(bounds, {point.x, point.y, 0});
    }
    return bounds;
}

bool SceneData::has_ignored_part(const SceneShape& entry) const {
    return std::ranges::any_of(entry.layers, [&](const LayerRun& run) { return layers[run.layer].ignored; });
}

std::span<const Corners> SceneData::baked_triangles(const SceneShape& entry, Array<Corners>& scratch) const {
    return baked_part(*this, entry, entry.shape->mesh.triangles, scratch);
}

std::span<const Footprint::Piece> SceneData::baked_pieces(const SceneShape& entry,
                                                          Array<Footprint::Piece>& scratch) const {
    return baked_part(*this, entry, entry.shape->footprint.pieces, scratch);
}

}  // namespace detail

using namespace detail;

std::uint64_t Scene::triangle_count() const {
    const AllocatorScope scope(data_->allocator);
    Array<Corners> scratch;
    std::uint64_t count = 0;
    for (const SceneShape& entry : data_->shapes) {
        count += entry.shape->role == Role::paint ? 0 : data_->baked_triangles(entry, scratch).size();
    }
    return count;
}

Bounds Scene::bounds() const {
    const AllocatorScope scope(data_->allocator);
    Bounds bounds = no_bounds;
    for (const SceneShape& entry : data_->shapes) {
        const Bounds own = entry.shape->role == Role::paint ? no_bounds : baked_bounds(*data_, entry);
        if (is_finite(own.min)) {
            include(bounds, own.min);
            include(bounds, own.max);
        }
    }
    return is_finite(bounds.min) ? Bounds{swap_up(bounds.min, space()), swap_up(bounds.max, space())} : Bounds{};
}

void Scene::draw(Canvas& canvas) const {
    const AllocatorScope scope(data_->allocator);
    const FloatModeScope mode;
    const Space up = space();
    if (up == Space::flat) {
        draw_footprints(*data_, canvas);
        return;
    }
    data_->for_each_triangle([&](const Shape& shape, Vec3 a, Vec3 b, Vec3 c) {
        if (up == Space::y_up) {
            std::swap(b, c);
        }
        if (canvas.wants(kind_of(shape))) {
            canvas.triangle(swap_up(a, up), swap_up(b, up), swap_up(c, up),
                            {kind_of(shape), shape.area, shape.user_data});
        }
    });
}

}  // namespace byway
