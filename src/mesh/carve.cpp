#include "mesh/carve.hpp"

#include "geometry/clip.hpp"

namespace byway::detail {
namespace {

/// Ground this near an obstacle's top is on it, and not behind it. In steps.
constexpr double top_slack = 4;
/// What a wall of no thickness gets on each side, in steps.
constexpr double hairline_growth = 2;

/// Whether an outline is under about two steps wide, so that rounding could close it up.
bool is_hairline(std::span<const Vec2> outline) {
    double twice_area = 0;
    double perimeter = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 side = outline[(i + 1) % outline.size()] - outline[i];
        twice_area += cross(outline[i] - outline[0], side);
        perimeter += length(side);
    }
    return std::abs(twice_area) <= 2 * perimeter;
}

}  // namespace

std::shared_ptr<const Sheet> Carver::carve(const Tile& plain, std::span<const Obstacle* const> obstacles,
                                           const Layout& layout) {
    layout_ = &layout;
    origin_ = layout.origin_of(plain.key);
    offsetter_.set_rounding({.bulge = layout.rounding.bulge});
    const auto in_tile = [&](Vec3 corner, double margin) {
        const Vec2 point = plan(corner) - origin_ + Vec2{margin, margin};
        return round_to_point(
            {std::clamp(point.x, -1.0, layout.tile + 1.0), std::clamp(point.y, -1.0, layout.tile + 1.0)});
    };

    const Sheet& old = *plain.source.sheet;
    Sheet sheet;
    bool is_changed = false;
    // A layer's polygons lie together.
    for (std::size_t first = 0, end = 0; first < old.polygons.size(); first = end) {
        while (end < old.polygons.size() && old.polygons[end].layer == old.polygons[first].layer) {
            ++end;
        }
        const Ground& ground = *plain.polygons[first].ground;
        in_layer_.clear();
        for (const Obstacle* obstacle : obstacles) {
            const double reach = obstacle->reach(layout.erosion);
            const bool paints = obstacle->def.paint.has_value();
            const Placed placed = {
                obstacle,
                {in_tile(obstacle->bounds.min, -reach), in_tile(obstacle->bounds.max, reach)},
                obstacle->bounds.min.z - plain.base() - (paints ? layout.climb : layout.height) + top_slack,
                obstacle->bounds.max.z - plain.base() + (paints ? top_slack : -top_slack)};
            const auto is_under = [&](const Tile::Polygon& polygon) { return polygon.box.meets(placed.box); };
            if (ground.low <= placed.high && ground.high >= placed.low &&
                std::ranges::any_of(std::span(plain.polygons).subspan(first, end - first), is_under)) {
                in_layer_.push_back(placed);
            }
        }
        const std::span<const Sheet::Polygon> polygons = std::span(old.polygons).subspan(first, end - first);
        if (!in_layer_.empty()) {
            carve_layer(plain, polygons, sheet);
            is_changed = true;
            continue;
        }
        const std::uint32_t shift = count_of(sheet.edges) - polygons[0].first_edge;
        for (const Sheet::Polygon& polygon : polygons) {
            sheet.add(old, polygon, shift);
        }
    }
    // A copy holds no spare memory.
    return is_changed ? share<Sheet>(sheet) : plain.source.sheet;
}

void Carver::carve_layer(const Tile& plain, std::span<const Sheet::Polygon> polygons, Sheet& sheet) {
    const std::uint32_t layer = polygons[0].layer;
    const Ground& ground = plain.source.surface->layers[layer].ground;
    Overlay& overlay = mesher_.start(*layout_);
    add_outlines(*plain.source.sheet, polygons, overlay);
    for (const Placed& placed : in_layer_) {
        placed.obstacle->def.paint ? paint_with(placed, ground) : cut_out(placed, ground, overlay);
    }
    mesher_.finish(areas_, layer, sheet);
}

/// Gives the overlay the outline of a layer's polygons, and fills `areas_`.
void Carver::add_outlines(const Sheet& sheet, std::span<const Sheet::Polygon> polygons, Overlay& overlay) {
    area_of_edge_.resize(sheet.edges.size());
    for (const Sheet::Polygon& polygon : polygons) {
        std::fill_n(area_of_edge_.begin() + polygon.first_edge, polygon.edge_count, polygon.area);
    }
    areas_.clear();
    for (const Sheet::Polygon& polygon : polygons) {
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            const auto [from, twin] = sheet.edges[edge];
            const Point to = sheet.edges[polygon.after(edge)].from;
            if (twin >= Sheet::sealed) {
                overlay.add(from, to, LayerMesher::outline);
            }
            if (twin == Sheet::sealed) {
                // The two sides of a wall of no thickness would cancel, so it gets a little.
                offsetter_.add_shrunk(std::array{RingPoint{from}, RingPoint{to}}, hairline_growth, overlay,
                                      LayerMesher::allowed);
            }
            if (polygon.area != 0 && (twin >= Sheet::sealed || area_of_edge_[twin] != polygon.area)) {
                areas_.push_back({from, to, polygon.area});
            }
        }
    }
}

/// Fills `ring_`. What is cut off is too far from the tile to matter.
void Carver::clip_to_tile(const Obstacle& obstacle, double margin) {
    obstacle.outline(margin, corners_);
    clipped_.clear();
    for (const Vec2 corner : corners_) {
        clipped_.push_back({corner.x - origin_.x, corner.y - origin_.y, 0});
    }
    const double beyond = arc_reach * margin + steps_per_block;
    clip(clipped_, {{-beyond, -beyond, -infinity}, {layout_->tile + beyond, layout_->tile + beyond, infinity}},
         scratch_);
    ring_.clear();
    for (const Vec3 corner : clipped_) {
        ring_.push_back({round_to_point(plan(corner))});
    }
    std::ranges::reverse(ring_);
}

void Carver::paint_with(const Placed& placed, const Ground& ground) {
    clip_to_tile(*placed.obstacle, 0);
    Prism prism = {{}, placed.low, placed.high};
    for (std::size_t i = 0; i < ring_.size(); ++i) {
        prism.footprint.push_back({ring_[i].at, ring_[(i + 1) % ring_.size()].at});
    }
    paint(areas_, ground, prism, placed.obstacle->def.paint.value_or(0), side_overlay_);
}

void Carver::cut_out(const Placed& placed, const Ground& ground, Overlay& overlay) {
    clip_to_tile(*placed.obstacle, layout_->erosion);
    const double least_growth = is_hairline(corners_) ? hairline_growth : 0;
    const double growth = placed.obstacle->corners.empty() ? 0 : std::max<double>(layout_->erosion, least_growth);
    // A box of no size is still a pole.
    if (ring_.size() > 1 && std::ranges::count(ring_, ring_[0].at, &RingPoint::at) == std::ssize(ring_)) {
        ring_[1].at.x += 1;
    }
    wrong_heights_.clear();
    find_wrong_heights(ground, placed.box, placed.low, placed.high, wrong_heights_);
    if (wrong_heights_.empty()) {
        offsetter_.add_shrunk(ring_, growth, overlay, LayerMesher::allowed);
        return;
    }
    side_overlay_.clear();
    offsetter_.add_shrunk(ring_, growth, side_overlay_, 0);
    for (const Box& run : wrong_heights_) {
        side_overlay_.add_box(run, 1);
    }
    const auto is_cut = [](std::span<const std::int32_t> windings) {
        return static_cast<Label>(windings[0] < 0 && windings[1] == 0);
    };
    for (const Segment& segment : outline_of(side_overlay_.run(is_cut, 2))) {
        overlay.add(segment.to, segment.from, LayerMesher::allowed);
    }
}

}  // namespace byway::detail
