#include "picture/model.hpp"

namespace byway::cli {

bool ModelCanvas::wants(DrawKind kind) const { return kind != DrawKind::polygon_edge || with_polygon_edges_; }

void ModelCanvas::point(Vec3 at, DrawTag tag) {
    if (tag.kind == DrawKind::route_start) {
        model_->start = upright(at, space_);
    } else if (tag.kind == DrawKind::route_end) {
        model_->end = upright(at, space_);
    }
}

void ModelCanvas::line(Vec3 from, Vec3 to, DrawTag tag) {
    const Line line = {{upright(from, space_), upright(to, space_)}, tag};
    if (tag.kind == DrawKind::outline) {
        model_->outlines.push_back(line);
    } else if (tag.kind == DrawKind::polygon_edge) {
        model_->polygon_edges.push_back(line);
    } else if (tag.kind == DrawKind::route) {
        model_->route.push_back(line);
    }
}

void ModelCanvas::triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) {
    const Corners corners = {upright(a, space_), upright(b, space_), upright(c, space_)};
    const Vec3 normal = area_normal(corners);
    if (const double size = length(normal); std::isnormal(size)) {
        (tag.kind == DrawKind::ground ? model_->ground : model_->level).push_back({corners, normal * (1 / size), tag});
    }
}

}  // namespace byway::cli
