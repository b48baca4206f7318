#include "mesh/obstacle.hpp"

#include "core/error.hpp"
#include "geometry/clip.hpp"

namespace byway::detail {
namespace {

constexpr std::size_t most_points = 4096;

/// Ground this near an obstacle's top is on it, and not behind it. In steps.
constexpr double top_slack = 4;

/// A cylinder's outline may stick out by this share of its grown radius, or by as much as any rounded corner.
constexpr double cylinder_bulge = 0.02;

bool is_length(double value) { return std::isfinite(value) && value >= 0; }

bool crosses_itself(const Array<Vec2>& ring) {
    const auto parts = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) { return cross(b - a, c - a) * cross(b - a, d - a) < 0; };
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t j = 1; j < i; ++j) {
            const Vec2 next = ring[(i + 1) % ring.size()];
            if (parts(ring[i], next, ring[j - 1], ring[j]) && parts(ring[j - 1], ring[j], ring[i], next)) {
                return true;
            }
        }
    }
    return false;
}

Result<> check(const ObstacleDef& def, const MeshHeader& header) {
    const bool is_box = def.shape == ObstacleShape::box;
    const Vec3 size = is_box ? swap_up(def.size, header.space) : Vec3{def.radius, def.radius, def.height};
    if (def.shape > ObstacleShape::polygon || !is_finite(def.position) || !std::isfinite(def.yaw)) {
        return invalid("an obstacle needs a known shape, and a finite position and yaw");
    }
    if (!is_length(size.x) || !is_length(size.y)) {
        return invalid("an obstacle's size and radius must be finite and not negative");
    }
    if (header.space != Space::flat && (!is_length(size.z) || (size.z == 0 && !def.paint))) {
        return invalid("an obstacle's height must be finite and above 0, but is ", size.z);
    }
    if (def.paint && *def.paint >= header.areas.size()) {
        return invalid("an obstacle paints area ", *def.paint, ", which has not been defined");
    }
    if (def.shape == ObstacleShape::polygon &&
        (def.points.size() < 3 || def.points.size() > most_points || !std::ranges::all_of(def.points, is_finite))) {
        return invalid("an obstacle's polygon needs from 3 to ", most_points, " finite points");
    }
    return {};
}

/// From the obstacle's position, in world units and before it is turned.
Array<Vec2> own_corners(const ObstacleDef& def, Space space) {
    if (def.shape == ObstacleShape::box) {
        const Vec2 half = plan(swap_up(def.size, space)) * 0.5;
        return {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    }
    Array<Vec2> corners;
    double twice_area = 0;
    for (const Vec3 point : def.points) {
        corners.push_back(plan(swap_up(point, space)));
        twice_area += corners.size() > 2 ? cross(corners.end()[-2] - corners[0], corners.back() - corners[0]) : 0;
    }
    if (twice_area < 0) {
        std::ranges::reverse(corners);
    }
    return corners;
}

}  // namespace

Result<std::shared_ptr<const Obstacle>> Obstacle::make(const ObstacleDef& def, std::uint32_t generation,
                                                       const MeshHeader& header) {
    if (const Result<> checked = check(def, header); !checked) {
        return checked.error();
    }
    const auto made = share<Obstacle>();
    if (def.shape == ObstacleShape::polygon) {
        made->points.assign(def.points.begin(), def.points.end());
    }
    made->def = def;
    made->def.points = made->points;
    made->generation = generation;

    const Layout layout = header.layout_for(header.sizes[0]);
    const Vec3 centre = layout.to_steps(def.position);
    const double height = def.shape == ObstacleShape::box ? swap_up(def.size, header.space).z : def.height;
    const double half_height = header.space == Space::flat ? infinity : height / 2 / layout.step;
    const double radius = def.shape == ObstacleShape::cylinder ? def.radius / layout.step : 0;
    made->bounds = {centre - Vec3{radius, radius, half_height}, centre + Vec3{radius, radius, half_height}};
    if (def.shape != ObstacleShape::cylinder) {
        const Vec2 turn = direction(def.yaw) * (1 / layout.step);
        for (const Vec2 corner : own_corners(made->def, header.space)) {
            const Vec2 at = made->corners.emplace_back(plan(centre) + turn * corner.x + left_of(turn) * corner.y);
            include(made->bounds, {at.x, at.y, centre.z});
        }
    }
    const auto [low, high] = made->bounds;
    if (std::max({-low.x, -low.y, high.x, high.y, std::abs(centre.z)}) > 1024 * farthest_steps) {
        return failure(ErrorCode::too_large, "an obstacle reaches further from zero than any level can");
    }
    if (def.shape == ObstacleShape::polygon && crosses_itself(made->corners)) {
        return invalid("an obstacle's polygon crosses itself");
    }
    made->places[0] = layout.tiles_round(plan(low), plan(high), made->reach(1.0 * layout.apron_cells * steps_per_cell));
    return std::shared_ptr<const Obstacle>(made);
}

double Obstacle::reach(double erosion) const {
    const double radius = corners.empty() ? (bounds.max.x - bounds.min.x) / 2 : 0;
    return (def.paint ? 0 : arc_reach * erosion) + cylinder_bulge * radius + 2;
}

void Obstacle::outline(double margin, Array<Vec2>& ring) const {
    ring.assign(corners.begin(), corners.end());
    if (!corners.empty()) {
        return;
    }
    const double radius = (bounds.max.x - bounds.min.x) / 2 + margin;
    const double furthest = radius + std::max(cylinder_bulge * radius, (arc_reach - 1) * margin);
    int sides = 8;
    while (sides < 16 && radius > furthest * direction(180.0 / sides).x) {
        sides += 4;
    }
    const Vec2 half_turn = direction(180.0 / sides);
    const Vec2 turn = direction(360.0 / sides);
    Vec2 spoke = half_turn * (radius / half_turn.x);
    for (int i = 0; i < sides; ++i) {
        ring.push_back((plan(bounds.min) + plan(bounds.max)) * 0.5 + spoke);
        spoke = spoke * turn.x + left_of(spoke) * turn.y;
    }
}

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
                offsetter_.add_shrunk(std::array{RingPoint{from}, RingPoint{to}}, 2, overlay, LayerMesher::allowed);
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
    for (auto corner = clipped_.rbegin(); corner != clipped_.rend(); ++corner) {
        ring_.push_back({round_to_point(plan(*corner))});
    }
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
    const double growth = placed.obstacle->corners.empty() ? 0 : layout_->erosion;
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
