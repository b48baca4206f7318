#include "picture/clip.hpp"

namespace byway::cli {
namespace {

struct HalfSpace {
    double Vec3::* axis;
    double limit;
    double sign;

    /// Negative outside.
    [[nodiscard]] double depth(Vec3 point) const { return sign * (point.*axis - limit); }

    [[nodiscard]] Vec3 crossing(Vec3 inside, Vec3 outside) const {
        Vec3 point = between(inside, outside, depth(inside) / (depth(inside) - depth(outside)));
        point.*axis = limit;
        return point;
    }
};

std::array<HalfSpace, 6> sides_of(const Bounds& box) {
    return {{{&Vec3::x, box.min.x, 1},
             {&Vec3::x, box.max.x, -1},
             {&Vec3::y, box.min.y, 1},
             {&Vec3::y, box.max.y, -1},
             {&Vec3::z, box.min.z, 1},
             {&Vec3::z, box.max.z, -1}}};
}

void clip_polygon(const std::vector<Vec3>& polygon, const HalfSpace& side, std::vector<Vec3>& kept) {
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 here = polygon[i];
        const Vec3 next = polygon[(i + 1) % polygon.size()];
        const bool is_inside = side.depth(here) >= 0;
        if (is_inside) {
            kept.push_back(here);
        }
        if (is_inside != (side.depth(next) >= 0)) {
            kept.push_back(is_inside ? side.crossing(here, next) : side.crossing(next, here));
        }
    }
}

std::vector<Face> clipped(const std::vector<Face>& faces, const Bounds& box) {
    std::vector<Face> kept;
    std::vector<Vec3> polygon;
    std::vector<Vec3> scratch;
    for (const Face& face : faces) {
        if (std::ranges::all_of(face.corners, [&](Vec3 corner) { return contains(box, corner); })) {
            kept.push_back(face);
            continue;
        }
        polygon.assign(face.corners.begin(), face.corners.end());
        for (const HalfSpace& side : sides_of(box)) {
            clip_polygon(polygon, side, scratch);
            polygon.swap(scratch);
        }
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            kept.push_back({{polygon[0], polygon[i - 1], polygon[i]}, face.normal, face.tag});
        }
    }
    return kept;
}

std::vector<Line> clipped(const std::vector<Line>& lines, const Bounds& box) {
    std::vector<Line> kept;
    for (const Line& line : lines) {
        if (const std::optional<Segment> part = cli::clipped(line.segment, box)) {
            kept.push_back({*part, line.tag});
        }
    }
    return kept;
}

std::optional<Vec3> clipped(std::optional<Vec3> point, const Bounds& box) {
    return point && contains(box, *point) ? point : std::nullopt;
}

}  // namespace

std::optional<Segment> clipped(Segment segment, const Bounds& box) {
    for (const HalfSpace& side : sides_of(box)) {
        const bool loses_from = side.depth(segment.from) < 0;
        const bool loses_to = side.depth(segment.to) < 0;
        if (loses_from && loses_to) {
            return std::nullopt;
        }
        if (loses_from) {
            segment.from = side.crossing(segment.to, segment.from);
        } else if (loses_to) {
            segment.to = side.crossing(segment.from, segment.to);
        }
    }
    return segment;
}

Model clipped(const Model& model, const Bounds& box) {
    return {clipped(model.level, box),       clipped(model.ground, box),
            clipped(model.outlines, box),    clipped(model.polygon_edges, box),
            clipped(model.overlays, box),    clipped(model.route, box),
            clipped(model.start, box),       clipped(model.end, box),
            clipped(model.missed_goal, box), model.action};
}

}  // namespace byway::cli
