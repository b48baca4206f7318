#include "geometry/weld.hpp"

namespace byway::detail {

bool is_near_line(Point point, Point from, Point to) {
    const auto twice_area = static_cast<double>(side(from, to, point));
    return twice_area * twice_area <= rounding_gap * rounding_gap * static_cast<double>(dot(to - from, to - from));
}

/// Calls `visit(index)` in order. Columns of corners, as tile maps have, are searched and not walked.
template <typename Visit>
void Welder::for_each_in(const Box& box, Visit visit) const {
    constexpr std::ptrdiff_t long_column = 8;
    const auto end = corners_.end();
    for (auto at = std::lower_bound(corners_.begin(), end, box.min); at != end && at->x <= box.max.x;) {
        if (box.contains(*at)) {
            visit(static_cast<std::size_t>(at++ - corners_.begin()));
        } else if (end - at > long_column && at[long_column].x == at->x) {
            at = std::lower_bound(at, end, Point{at->y < box.min.y ? at->x : at->x + 1, box.min.y});
        } else {
            ++at;
        }
    }
}

void Welder::start(std::span<const Point> corners) {
    corners_.assign(corners.begin(), corners.end());
    std::ranges::sort(corners_);
    corners_.erase(std::ranges::unique(corners_).begin(), corners_.end());
    stand_ins_.assign(corners_.begin(), corners_.end());
    // A corner that has moved takes no others with it, or a finely drawn curve would shrink to a point.
    for (std::size_t i = 0; i < corners_.size(); ++i) {
        const Point corner = corners_[i];
        if (stand_ins_[i] == corner) {
            for_each_in({corner - Point{0, 1}, corner + Point{1, 1}}, [&](std::size_t other) {
                if (other > i && stand_ins_[other] == corners_[other]) {
                    stand_ins_[other] = corner;
                }
            });
        }
    }
}

std::span<const Point> Welder::corners_along(Point from, Point to) {
    Box box;
    box.include(from);
    box.include(to);
    const Point along = to - from;
    along_.clear();
    for_each_in({box.min - Point{1, 1}, box.max + Point{1, 1}}, [&](std::size_t index) {
        const Point corner = corners_[index];
        if (dot(corner - from, along) > 0 && dot(to - corner, along) > 0 && is_near_line(corner, from, to)) {
            along_.push_back(corner);
        }
    });
    // Ties are broken so that an edge that runs the other way gets the reverse order.
    std::ranges::sort(along_, {}, [&](Point corner) { return std::pair(dot(corner, along), cross(along, corner)); });
    return along_;
}

Point Welder::stand_in_for(Point corner) const {
    return stand_ins_[static_cast<std::size_t>(std::ranges::lower_bound(corners_, corner) - corners_.begin())];
}

void Welder::append_welded(std::span<const Point> ring, Array<Point>& welded) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        welded.push_back(stand_in_for(ring[i]));
        for (const Point corner : corners_along(ring[i], ring[i + 1 == ring.size() ? 0 : i + 1])) {
            welded.push_back(stand_in_for(corner));
        }
    }
}

}  // namespace byway::detail
