#include "jump/barrier.hpp"

namespace byway::detail::jump {

Barrier::Barrier(const Slab& slab, const Build& build, JumpRole its_role, std::uint32_t its_shape)
    : bounds{{slab.left - build.body.width / 2, std::min(slab.bottom[0], slab.bottom[1]) - build.body.height},
             {slab.right + build.body.width / 2, std::max(slab.top[0], slab.top[1])}},
      top_start(bounds.high.y),
      bottom_start(bounds.low.y),
      shape(its_shape),
      role(its_role) {
    const double width = slab.right - slab.left;
    if (width <= build.skin) {
        return;
    }
    // A box rests on a slope by its uphill corner, and meets a sloped ceiling with the corner where that is lower.
    const double whole = bounds.high.x - bounds.low.x;
    top_slope = (slab.top[1] - slab.top[0]) / width;
    top_start = top_slope >= 0 ? slab.top[0] : slab.top[1] - top_slope * whole;
    bottom_slope = (slab.bottom[1] - slab.bottom[0]) / width;
    bottom_start = (bottom_slope <= 0 ? slab.bottom[0] : slab.bottom[1] - bottom_slope * whole) - build.body.height;
    is_walkable = std::abs(top_slope) <= build.max_rise;
}

Stretch Barrier::crossing(Vec2 from, Vec2 to, double skin) const {
    const auto depths = [&](Vec2 at) {
        return std::array{at.x - bounds.low.x,  bounds.high.x - at.x,  at.y - bounds.low.y,
                          bounds.high.y - at.y, top_line(at.x) - at.y, at.y - bottom_line(at.x)};
    };
    const std::array<double, 6> first = depths(from);
    const std::array<double, 6> last = depths(to);
    const auto deeper_than = [&](double depth) {
        Stretch inside;
        for (std::size_t side = 0; side < first.size(); ++side) {
            const double a = first[side] - depth;
            const double b = last[side] - depth;
            if (a <= 0 && b <= 0) {
                return Stretch{1, 0};
            }
            inside.first = a < 0 ? std::max(inside.first, a / (a - b)) : inside.first;
            inside.last = b < 0 ? std::min(inside.last, a / (a - b)) : inside.last;
        }
        return inside;
    };
    return deeper_than(skin).is_empty() ? Stretch{1, 0} : deeper_than(0);
}

}  // namespace byway::detail::jump
