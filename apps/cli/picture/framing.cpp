#include "picture/framing.hpp"

namespace byway::cli {
namespace {

double width_of(const Bounds& box) { return std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

Bounds frame_around(const Bounds& box, double margin) {
    return frame_between(box.min - Vec3{margin, margin, 0}, box.max + Vec3{margin, margin, 0});
}

void include_route(Bounds& box, const Model& model) {
    for (const Line& line : model.route) {
        include(box, line.segment.to);
    }
    if (!is_empty(model.action)) {
        include(box, model.action.min);
        include(box, model.action.max);
    }
    for (const std::optional<Vec3>& point : {model.start, model.end, model.missed_goal}) {
        if (point) {
            include(box, *point);
        }
    }
}

/// Counts corners and not area, because detail is where the triangles are small.
Bounds detail_of(const Model& model) {
    std::vector<Vec3> points;
    for (const Face& face : model.level) {
        points.insert(points.end(), face.corners.begin(), face.corners.end());
    }
    if (model.level.empty()) {
        // Tiles cut even a plain into many pieces, but they do so along the axes.
        for (const auto& [segment, tag] : model.outlines) {
            if (segment.from.x != segment.to.x && segment.from.y != segment.to.y) {
                points.push_back(segment.from);
            }
        }
    }
    // Among a few shapes, a round one would pass for all the detail.
    constexpr std::size_t fewest_points = 1000;
    if (points.size() < fewest_points) {
        return nowhere;
    }
    Bounds box;
    const auto strays = static_cast<std::ptrdiff_t>(points.size() / 200);
    for (double Vec3::* const axis : {&Vec3::x, &Vec3::y}) {
        const auto value_at = [&](std::vector<Vec3>::iterator rank) {
            std::ranges::nth_element(points, rank, {}, axis);
            return (*rank).*axis;
        };
        box.min.*axis = value_at(points.begin() + strays);
        box.max.*axis = value_at(points.end() - 1 - strays);
    }
    return box;
}

}  // namespace

Bounds frame_between(Vec3 a, Vec3 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y), -infinity}, {std::max(a.x, b.x), std::max(a.y, b.y), infinity}};
}

Bounds route_frame(const Model& model, double body_height) {
    Bounds box = nowhere;
    include_route(box, model);
    return is_empty(box) ? everywhere : frame_around(box, std::max(3 * body_height, 0.15 * width_of(box)));
}

Bounds action_frame(const Model& model, double body_height) {
    Bounds whole = nowhere;
    model.for_each_corner([&](Vec3 corner) { include(whole, corner); });
    const Bounds frame = route_frame(model, body_height);
    return width_of(frame) > width_of(whole) / 2 ? everywhere : frame;
}

Bounds automatic_frame(const Model& model, double body_height) {
    Bounds whole = nowhere;
    model.for_each_corner([&](Vec3 corner) { include(whole, corner); });
    const bool is_legible_whole = width_of(whole) < 100 * body_height;
    Bounds detail = is_legible_whole ? nowhere : detail_of(model);
    if (is_empty(detail)) {
        return everywhere;
    }
    include_route(detail, model);
    const Bounds frame = frame_around(detail, std::max(3 * body_height, 0.1 * width_of(detail)));
    return width_of(frame) < width_of(whole) / 3 ? frame : everywhere;
}

}  // namespace byway::cli
