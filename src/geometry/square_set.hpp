// A set of the squares of a grid.
#pragma once

#include "core/index_map.hpp"
#include "geometry/point.hpp"

namespace byway::detail {

inline constexpr Box everywhere = {{-largest_coordinate, -largest_coordinate},
                                   {largest_coordinate, largest_coordinate}};

/// How many points a box holds.
inline double points_in(const Box& box) {
    return std::max(0.0, 1.0 + box.max.x - box.min.x) * std::max(0.0, 1.0 + box.max.y - box.min.y);
}

inline Box overlap_of(const Box& a, const Box& b) {
    return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
            {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

/// Either a whole box, or squares that were added one by one.
class SquareSet {
  public:
    SquareSet() = default;
    explicit SquareSet(Box whole) : extent_(whole), is_box_(true) {}

    void add(Point square) {
        if (index_of_.find_or_add(sort_key(square), count_of(added_)) == added_.size()) {
            added_.push_back(square);
            extent_.include(square);
        }
    }

    [[nodiscard]] bool is_box() const { return is_box_; }
    [[nodiscard]] const Box& extent() const { return extent_; }
    [[nodiscard]] const Array<Point>& added() const { return added_; }
    /// In `added`, or `none`.
    [[nodiscard]] std::uint32_t index_of(Point square) const { return index_of_.find(sort_key(square)); }
    [[nodiscard]] bool contains(Point square) const {
        return extent_.contains(square) && (is_box_ || index_of(square) != none);
    }

    /// Calls `visit(square)` for those in a box. It walks the box or the set, whichever is smaller.
    template <typename Visit>
    void for_each_in(Box box, Visit visit) const {
        box = overlap_of(box, extent_);
        const double size = points_in(box);
        if (!is_box_ && size > static_cast<double>(added_.size())) {
            for (const Point square : added_) {
                if (box.contains(square)) {
                    visit(square);
                }
            }
            return;
        }
        for (std::int32_t y = box.min.y; y <= box.max.y && size > 0; ++y) {
            for (std::int32_t x = box.min.x; x <= box.max.x; ++x) {
                if (contains({x, y})) {
                    visit(Point{x, y});
                }
            }
        }
    }

    [[nodiscard]] bool meets(const Box& box) const {
        if (is_box_) {
            return points_in(overlap_of(box, extent_)) > 0;
        }
        bool found = false;
        for_each_in(box, [&](Point /*square*/) { found = true; });
        return found;
    }

  private:
    Box extent_;
    bool is_box_ = false;
    Array<Point> added_;
    IndexMap index_of_;
};

}  // namespace byway::detail
