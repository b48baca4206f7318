#include "mesh/paint.hpp"

namespace byway::detail {
namespace {

enum Channel : std::uint8_t { footprint = 0, wrong_height = 1, first_area = 2 };
constexpr Label fresh_paint = area_count;

Label label_after_painting(std::span<const std::int32_t> windings) {
    if (windings[footprint] != 0 && windings[wrong_height] == 0) {
        return fresh_paint;
    }
    for (std::size_t channel = first_area; channel < windings.size(); ++channel) {
        if (windings[channel] != 0) {
            return static_cast<Label>(channel - first_area);
        }
    }
    return 0;
}

}  // namespace

void find_wrong_heights(const Ground& ground, const Box& box, double low, double high, Array<Box>& runs) {
    if (ground.low >= low && ground.high <= high) {
        return;
    }
    static_assert(steps_per_cell == 1 << 8);
    const Box cells = {{box.min.x >> 8, box.min.y >> 8}, {box.max.x >> 8, box.max.y >> 8}};
    const auto is_wrong = [&](Point cell) {
        if (cell.x > cells.max.x || !ground.may_cover(cell)) {
            return false;
        }
        const double height = ground.height_at((to_vec2(cell) + Vec2{0.5, 0.5}) * steps_per_cell);
        return height < low || height > high;
    };
    for (std::int32_t y = cells.min.y; y <= cells.max.y; ++y) {
        for (std::int32_t x = cells.min.x; x <= cells.max.x; ++x) {
            const std::int32_t first = x;
            while (is_wrong({x, y})) {
                ++x;
            }
            if (x > first) {
                runs.push_back(
                    {{first * steps_per_cell, y * steps_per_cell}, {x * steps_per_cell, (y + 1) * steps_per_cell}});
            }
        }
    }
}

void paint(Array<Stroke>& areas, const Ground& ground, const Prism& prism, Area area, Overlay& overlay) {
    if (prism.footprint.empty() || ground.low > prism.high || ground.high < prism.low) {
        return;
    }
    overlay.clear();
    Box box;
    for (const Segment& segment : prism.footprint) {
        overlay.add(segment.from, segment.to, footprint);
        box.include(segment.from);
    }
    Array<Box> runs;
    find_wrong_heights(ground, box, prism.low, prism.high, runs);
    for (const Box& run : runs) {
        overlay.add_box(run, wrong_height);
    }
    for (const Stroke& stroke : areas) {
        overlay.add(stroke.from, stroke.to, first_area + stroke.channel);
    }
    const PlanarMap& map = overlay.run(label_after_painting, first_area);

    areas.clear();
    for (const Border& border : map.borders) {
        const Label above = border.above == fresh_paint ? area : border.above;
        const Label below = border.below == fresh_paint ? area : border.below;
        if (above != below && above != 0) {
            areas.push_back({map.points[border.from], map.points[border.to], above});
        }
        if (above != below && below != 0) {
            areas.push_back({map.points[border.to], map.points[border.from], below});
        }
    }
}

}  // namespace byway::detail
