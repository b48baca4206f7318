// Finding the nearest cells of some kind, by branch and bound over boxes.
#pragma once

#include "grid/planes.hpp"

namespace byway::detail::grid {

/// Calls `visit` for every cell of the boxes whose `bound` is at most `limit`, nearer boxes first. `visit` lowers the
/// limit as it finds cells. A box is split between blocks until it is within one.
template <typename Bound, typename Visit>
void visit_nearest(Box box, const double& limit, const Bound& bound, const Visit& visit) {
    const std::int32_t width = box.high.x - box.low.x + 1;
    const std::int32_t height = box.high.y - box.low.y + 1;
    if (width * height <= 4) {
        box.for_each(visit);
        return;
    }
    const auto half = static_cast<std::int32_t>(std::bit_ceil(static_cast<std::uint32_t>(std::max(width, height))) / 2);
    std::array<Box, 2> parts = {box, box};
    if (width >= height) {
        parts[1].low.x += half;
        parts[0].high.x = parts[1].low.x - 1;
    } else {
        parts[1].low.y += half;
        parts[0].high.y = parts[1].low.y - 1;
    }
    const std::array<double, 2> bounds = {bound(parts[0]), bound(parts[1])};
    const std::size_t nearer = bounds[1] < bounds[0] ? 1 : 0;
    for (const std::size_t part : {nearer, 1 - nearer}) {
        if (bounds[part] <= limit && bounds[part] != infinity) {
            visit_nearest(parts[part], limit, bound, visit);
        }
    }
}

/// The cell that `accepts` takes whose middle is nearest to a point in plan view, and of equals the first by rows.
template <typename Accepts>
std::optional<Local> nearest_in_world(const Layout& layout, Vec3 point, double range, Accepts accepts) {
    const Vec2 target = layout.plan_of(point);
    if (!std::isfinite(dot(target, target)) || !(range >= 0)) {
        return std::nullopt;
    }
    const auto middle = [&](Local at) { return layout.plan_of(layout.position(layout.cell(at))); };
    // Between a box's corners, hexagons may stand half a cell further out.
    const Vec2 margin = Vec2{layout.def().cell_width, layout.def().cell_height} * (layout.is_hex() ? 0.51 : 0);
    const auto bound = [&](Box box) {
        Bounds span = no_bounds;
        for (const Local corner : {box.low, box.high, Local{box.low.x, box.high.y}, Local{box.high.x, box.low.y}}) {
            const Vec2 at = middle(corner);
            include(span, {at.x, at.y});
        }
        return length(target - Vec2{std::clamp(target.x, span.min.x - margin.x, span.max.x + margin.x),
                                    std::clamp(target.y, span.min.y - margin.y, span.max.y + margin.y)});
    };
    std::optional<Local> best;
    visit_nearest(layout.whole(), range, bound, [&](Local at) {
        const double away = length(middle(at) - target);
        const bool is_better = away < range || (away == range && (!best || layout.index(at) < layout.index(*best)));
        if (is_better && accepts(at)) {
            range = away;
            best = at;
        }
    });
    return best;
}

}  // namespace byway::detail::grid
