// The polygons of a tile, listed by the squares of a grid that their boxes touch.
#pragma once

#include "core/groups.hpp"
#include "geometry/point.hpp"

namespace byway::detail {

class PolygonGrid {
  public:
    /// From anything with a `box`. There are about as many squares as polygons.
    template <typename Polygons>
    void build(const Polygons& polygons) {
        for (const auto& polygon : polygons) {
            extent_.include(polygon.box.min);
            extent_.include(polygon.box.max);
        }
        const Point size = polygons.empty() ? Point{} : extent_.max - extent_.min;
        while (((size.x >> shift_) + 1.0) * ((size.y >> shift_) + 1.0) > 2.0 * count_of(polygons) + 1) {
            ++shift_;
        }
        columns_ = (size.x >> shift_) + 1;
        lists_.build(static_cast<std::size_t>(columns_) * ((size.y >> shift_) + 1), [&](auto add) {
            for (std::uint32_t index = 0; index < polygons.size(); ++index) {
                for_each_square(polygons[index].box, [&](std::size_t square) { add(square, index); });
            }
        });
    }

    /// Holds all those whose boxes hold a point.
    [[nodiscard]] std::span<const std::uint32_t> at(Vec2 point) const {
        // Not by the squared distance, which is 0 for a point that is very nearly inside.
        const bool is_inside = point.x >= extent_.min.x && point.x <= extent_.max.x && point.y >= extent_.min.y &&
                               point.y <= extent_.max.y;
        if (!is_inside) {
            return {};
        }
        const Point from_corner = Point{floor_to_int(point.x), floor_to_int(point.y)} - extent_.min;
        return lists_[static_cast<std::size_t>(from_corner.y >> shift_) * columns_ + (from_corner.x >> shift_)];
    }

    /// Calls `visit(index)` at least once for each polygon whose box comes within `reach` of a point.
    template <typename Visit>
    void for_each_near(Vec2 point, double reach, Visit visit) const {
        if (extent_.min.x > extent_.max.x || extent_.squared_distance(point) > reach * reach) {
            return;
        }
        const auto inside = [&](double offset) {
            return Point{floor_to_int(std::clamp<double>(point.x + offset, extent_.min.x, extent_.max.x)),
                         floor_to_int(std::clamp<double>(point.y + offset, extent_.min.y, extent_.max.y))};
        };
        for_each_square({inside(-reach), inside(reach + 1)},
                        [&](std::size_t square) { std::ranges::for_each(lists_[square], visit); });
    }

    [[nodiscard]] std::size_t bytes() const { return lists_.bytes(); }

  private:
    template <typename Visit>
    void for_each_square(const Box& box, Visit visit) const {
        const Point first = box.min - extent_.min;
        const Point last = box.max - extent_.min;
        for (std::int32_t y = first.y >> shift_; y <= last.y >> shift_; ++y) {
            for (std::int32_t x = first.x >> shift_; x <= last.x >> shift_; ++x) {
                visit(static_cast<std::size_t>(y) * columns_ + x);
            }
        }
    }

    Box extent_;
    int shift_ = 0;
    std::int32_t columns_ = 0;
    Lists<std::uint32_t> lists_;
};

}  // namespace byway::detail
