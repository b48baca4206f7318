#include "picture/model.hpp"

namespace byway::cli {
namespace {

/// A 2D level is seen from straight above, so any height keeps its layers apart.
constexpr double flat_layer = 1;

Corners facing_up_at(Corners corners, double height) {
    if (area_normal(corners).z < 0) {
        std::swap(corners[1], corners[2]);
    }
    for (Vec3& corner : corners) {
        corner.z = height;
    }
    return corners;
}

}  // namespace

bool ModelCanvas::wants(DrawKind kind) const { return kind != DrawKind::polygon_edge || with_polygon_edges_; }

void ModelCanvas::point(Vec3 at, DrawTag tag) {
    if (tag.kind == DrawKind::route_start) {
        model_->start = upright(at, axes_);
    } else if (tag.kind == DrawKind::route_end) {
        model_->end = upright(at, axes_);
    }
}

void ModelCanvas::line(Vec3 from, Vec3 to, DrawTag tag) {
    const Line line = {{upright(from, axes_), upright(to, axes_)}, tag};
    if (tag.kind == DrawKind::outline) {
        model_->outlines.push_back(line);
    } else if (tag.kind == DrawKind::polygon_edge) {
        model_->polygon_edges.push_back(line);
    } else if (tag.kind == DrawKind::route || tag.kind == DrawKind::route_link) {
        model_->route.push_back(line);
    } else {
        model_->overlays.push_back(line);
    }
}

void ModelCanvas::triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) {
    Corners corners = {upright(a, axes_), upright(b, axes_), upright(c, axes_)};
    if (axes_.is_flat()) {
        // Walls win over floors in the depth buffer, as they do in the bake.
        corners = facing_up_at(corners, tag.kind == DrawKind::level_wall ? flat_layer : 0);
    }
    const Vec3 normal = area_normal(corners);
    if (const double size = length(normal); std::isnormal(size)) {
        (tag.kind == DrawKind::ground ? model_->ground : model_->level).push_back({corners, normal * (1 / size), tag});
    }
}

void ModelCanvas::add_backdrop(const Bounds& box) {
    for (const Vec3 corner : {Vec3{box.min.x, box.max.y}, Vec3{box.max.x, box.min.y}}) {
        const Corners half = {upright(box.min, axes_), upright(corner, axes_), upright(box.max, axes_)};
        if (plan_area(half) > 0) {
            model_->level.push_back({facing_up_at(half, -flat_layer), {0, 0, 1}, {.kind = DrawKind::level_wall}});
        }
    }
}

}  // namespace byway::cli
