#include "picture/section.hpp"

#include <map>
#include <utility>

namespace byway::cli {
namespace {

using PlanKey = std::pair<double, double>;

PlanKey key_of(Vec3 point) { return {point.x, point.y}; }

/// Always worked out from below, so that both faces of an edge get the same bits and their segments join.
Vec3 crossing(Vec3 below, Vec3 above, double height) {
    const Vec3 point = between(below, above, (height - below.z) / (above.z - below.z));
    return {point.x, point.y, height};
}

/// Walks from segment to segment, and takes a loop off the trail whenever the trail meets itself.
std::vector<Segment> closed_loops(std::span<const Segment> section) {
    std::multimap<PlanKey, Segment> unused;
    for (const Segment& segment : section) {
        unused.emplace(key_of(segment.from), segment);
    }
    std::vector<Segment> loops;
    std::vector<Segment> trail;
    std::map<PlanKey, std::size_t> trail_position;
    const auto shorten_to = [&](std::size_t size) {
        for (; trail.size() > size; trail.pop_back()) {
            trail_position.erase(key_of(trail.back().from));
        }
    };
    while (!unused.empty()) {
        const auto next = trail.empty() ? unused.begin() : unused.find(key_of(trail.back().to));
        if (next == unused.end()) {
            shorten_to(trail.size() - 1);
            continue;
        }
        trail_position[next->first] = trail.size();
        trail.push_back(next->second);
        unused.erase(next);
        if (const auto met = trail_position.find(key_of(trail.back().to)); met != trail_position.end()) {
            loops.insert(loops.end(), trail.begin() + static_cast<std::ptrdiff_t>(met->second), trail.end());
            shorten_to(met->second);
        }
    }
    return loops;
}

struct RowCrossing {
    Vec3 screen;
    /// 1 on the way into a solid from the left, -1 on the way out.
    int winding;
};

std::vector<std::vector<RowCrossing>> crossings_by_row(std::span<const Segment> loops, const Camera& camera) {
    std::vector<std::vector<RowCrossing>> rows(static_cast<std::size_t>(camera.height()));
    for (const Segment& segment : loops) {
        const Vec3 from = camera.to_screen(segment.from);
        const Vec3 to = camera.to_screen(segment.to);
        const int end = pixel_from(std::max(from.y, to.y), camera.height());
        for (int y = pixel_from(std::min(from.y, to.y), camera.height()); y < end; ++y) {
            rows[static_cast<std::size_t>(y)].push_back({on_row(from, to, y + 0.5), to.y > from.y ? 1 : -1});
        }
    }
    return rows;
}

void cap_run(Vec3 left, Vec3 right, int y, const Bounds& frame, const Camera& camera, DepthBuffer& buffer) {
    // The camera never rolls, so a level cut has one depth all along a row.
    const int end = pixel_from(right.x, camera.width());
    for (int x = pixel_from(left.x, camera.width()); x < end; ++x) {
        if (contains(frame, camera.to_world({x + 0.5, left.y, left.z}))) {
            buffer.set(x, y, {static_cast<float>(left.z), cut_face});
        }
    }
}

}  // namespace

std::vector<Segment> section_at(std::span<const Face> faces, double height) {
    std::vector<Segment> section;
    for (const Face& face : faces) {
        Segment segment;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 here = face.corners[i];
            const Vec3 next = face.corners[(i + 1) % 3];
            if (here.z > height && next.z <= height) {
                segment.from = crossing(next, here, height);
            } else if (here.z <= height && next.z > height) {
                segment.to = crossing(here, next, height);
            }
        }
        if (segment.from != segment.to) {
            section.push_back(segment);
        }
    }
    return section;
}

void cap_section(std::span<const Segment> section, const Bounds& frame, const Camera& camera, DepthBuffer& buffer) {
    auto rows = crossings_by_row(closed_loops(section), camera);
    for (int y = 0; y < camera.height(); ++y) {
        std::vector<RowCrossing>& row = rows[static_cast<std::size_t>(y)];
        std::ranges::sort(row, {}, [](const RowCrossing& crossing) { return crossing.screen.x; });
        int winding = 0;
        for (std::size_t i = 0; i + 1 < row.size(); ++i) {
            winding += row[i].winding;
            if (winding > 0) {
                cap_run(row[i].screen, row[i + 1].screen, y, frame, camera, buffer);
            }
        }
    }
}

}  // namespace byway::cli
