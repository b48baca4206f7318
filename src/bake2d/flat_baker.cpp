#include "bake2d/flat_baker.hpp"

#include <bit>
#include <iterator>

#include "geometry/clip.hpp"

namespace byway::detail {
namespace {

enum Channel : std::uint8_t { floors = 0, walls = 1, in_apron = 2, in_volume = 3, channel_count = 4 };

/// In steps. Rounding and welding could close up a thinner wall.
constexpr double thinnest_wall = 4;

Label is_ground(std::span<const std::int32_t> windings) {
    return static_cast<Label>(windings[floors] > 0 && windings[walls] <= 0 && windings[in_apron] > 0 &&
                              windings[in_volume] > 0);
}

Label is_wound_round(std::span<const std::int32_t> windings) { return static_cast<Label>(windings[0] != 0); }

bool misses(const Bounds& a, const Bounds& b) {
    return a.max.x < b.min.x || a.min.x > b.max.x || a.max.y < b.min.y || a.min.y > b.max.y;
}

Vec3 farthest_from(Vec3 point, const Array<Vec3>& polygon) {
    return *std::ranges::max_element(polygon, {}, [&](Vec3 other) { return dot(other - point, other - point); });
}

/// The least rectangle round a polygon that has a side along a line.
struct Strip {
    Strip(const Array<Vec3>& polygon, Vec3 from, Vec3 to) : origin(plan(from)), along(plan(to - from)) {
        along = along * (1 / length(along));
        for (const Vec3 corner : polygon) {
            const Vec2 offset = {dot(plan(corner) - origin, along), cross(along, plan(corner) - origin)};
            low = {std::min(low.x, offset.x), std::min(low.y, offset.y)};
            high = {std::max(high.x, offset.x), std::max(high.y, offset.y)};
        }
    }

    [[nodiscard]] double width() const { return high.y - low.y; }
    [[nodiscard]] Vec3 at(double ahead, double left) const {
        const Vec2 point = origin + along * ahead + left_of(along) * left;
        return {point.x, point.y, 0};
    }

    Vec2 origin;
    Vec2 along;
    Vec2 low;
    Vec2 high;
};

/// The strip round a wall that is little more than a line.
std::optional<Strip> thin_strip_of(const Array<Vec3>& wall) {
    const Vec3 from = farthest_from(wall[0], wall);
    const Vec3 to = farthest_from(from, wall);
    if (length(to - from) < thinnest_wall) {
        return std::nullopt;
    }
    // Across its diagonal a box seems up to twice as wide as it is.
    const Strip by_diagonal(wall, from, to);
    if (by_diagonal.width() >= 2 * thinnest_wall) {
        return std::nullopt;
    }
    std::pair longest = {wall.back(), wall[0]};
    for (std::size_t i = 1; i < wall.size(); ++i) {
        if (length(wall[i] - wall[i - 1]) > length(longest.second - longest.first)) {
            longest = {wall[i - 1], wall[i]};
        }
    }
    const Strip by_edge(wall, longest.first, longest.second);
    const Strip& narrower = by_edge.width() < by_diagonal.width() ? by_edge : by_diagonal;
    return narrower.width() < thinnest_wall ? std::optional(narrower) : std::nullopt;
}

/// Replaces such a wall by one that still blocks.
void thicken(Array<Vec3>& wall) {
    if (const std::optional<Strip> strip = thin_strip_of(wall)) {
        const double right = (strip->low.y + strip->high.y - thinnest_wall) / 2;
        const double left = right + thinnest_wall;
        wall = {strip->at(strip->low.x, right), strip->at(strip->high.x, right), strip->at(strip->high.x, left),
                strip->at(strip->low.x, left)};
    }
}

/// Of the edges that leave the end of `edge`, the one that turns furthest left. So where two regions touch at a point,
/// each keeps a corner of its own.
std::size_t edge_after(const Array<Segment>& edges, Segment edge) {
    const auto leaving = std::ranges::equal_range(edges, edge.to, {}, &Segment::from);
    const auto turns_further = [&](const Segment& a, const Segment& b) {
        const bool a_turns_left = side(edge.from, edge.to, a.to) > 0;
        const bool b_turns_left = side(edge.from, edge.to, b.to) > 0;
        return a_turns_left != b_turns_left ? a_turns_left : side(edge.to, b.to, a.to) > 0;
    };
    return static_cast<std::size_t>(std::ranges::min_element(leaving, turns_further) - edges.begin());
}

bool is_on_side(Segment edge, const Box& box) {
    return (edge.from.x == edge.to.x && (edge.from.x == box.min.x || edge.from.x == box.max.x)) ||
           (edge.from.y == edge.to.y && (edge.from.y == box.min.y || edge.from.y == box.max.y));
}

Rings rings_of(Array<Segment> edges, const Box& apron) {
    std::ranges::sort(edges, {}, [](const Segment& edge) { return std::pair(edge.from, edge.to); });
    Rings rings;
    rings.points.reserve(edges.size());
    Array<bool> is_used(edges.size(), false);
    for (std::size_t first = 0; first < edges.size(); ++first) {
        if (is_used[first]) {
            continue;
        }
        for (std::size_t edge = first; !is_used[edge]; edge = edge_after(edges, edges[edge])) {
            is_used[edge] = true;
            rings.points.push_back({edges[edge].from, !is_on_side(edges[edge], apron)});
        }
        rings.end_ring();
    }
    return rings;
}

}  // namespace

Surface FlatBaker::bake(TileKey key, std::span<const FlatPiece> pieces, const BakeSettings& settings,
                        const Layout& layout) {
    const std::int32_t reach = layout.apron_cells * steps_per_cell;
    const double low = -reach - clip_margin;
    const double high = layout.tile - low;
    per_step_ = 1 / layout.step;
    origin_ = layout.origin_of(key);
    window_ = {{low, low, -infinity}, {high, high, infinity}};
    outlines_.clear();
    corners_.clear();
    for (const FlatPiece& piece : pieces) {
        add_outline(piece);
    }
    make_edges();

    Surface surface = {key, 0, {}};
    Layer layer;
    layer.outline = find_ground({{-reach, -reach}, {layout.tile + reach, layout.tile + reach}}, settings.volume);
    if (layer.outline.size() > 0) {
        paint_floors(layer);
        paint_over(layer);
        surface.layers.push_back(std::move(layer));
    }
    return surface;
}

Vec3 FlatBaker::to_tile(Vec2 world) const {
    return {world.x * per_step_ - origin_.x, world.y * per_step_ - origin_.y, 0};
}

Point FlatBaker::on_lattice(Vec3 point) const {
    return round_to_point(
        {std::clamp(point.x, window_.min.x, window_.max.x), std::clamp(point.y, window_.min.y, window_.max.y)});
}

/// A stretch of a long outline that misses the window becomes its chord, which winds round the window in the same way.
void FlatBaker::load(const FlatPiece& piece) {
    const Footprint& footprint = piece.shape->footprint;
    const std::span<const Vec2> outline = piece.outline();
    const bool is_long = !footprint.is_convex && footprint.stretches.size() > 1;
    const auto is_far = [&](const Bounds& bounds) {
        return misses({to_tile(plan(bounds.min)), to_tile(plan(bounds.max))}, window_);
    };
    polygon_.clear();
    for (std::size_t first = 0; first < outline.size(); first += Footprint::stretch) {
        const std::size_t count =
            is_long && is_far(footprint.stretches[first / Footprint::stretch]) ? 1 : Footprint::stretch;
        for (std::size_t i = first; i < std::min(first + count, outline.size()); ++i) {
            polygon_.push_back(to_tile(outline[i]));
        }
    }
    if (piece.shape->role != Role::wall) {
        return;
    }
    // Chords may be thin where the whole outline is not.
    if (polygon_.size() < outline.size() && thin_strip_of(polygon_)) {
        polygon_.clear();
        std::ranges::transform(outline, std::back_inserter(polygon_), [&](Vec2 point) { return to_tile(point); });
    }
    thicken(polygon_);
}

void FlatBaker::add_outline(const FlatPiece& piece) {
    load(piece);
    clip(polygon_, window_, scratch_);
    if (polygon_.size() < 3) {
        return;
    }
    const std::uint32_t first = count_of(corners_);
    for (const Vec3 corner : polygon_) {
        corners_.push_back(on_lattice(corner));
    }
    outlines_.push_back(
        {piece.shape->role, piece.piece.area, piece.shape->footprint.is_convex, first, count_of(corners_)});
}

/// Afterwards each outline winds once round what it covers, so outlines can be summed.
void FlatBaker::make_edges() {
    welder_.start(corners_);
    edges_.clear();
    for (Outline& outline : outlines_) {
        ring_.clear();
        welder_.append_welded(std::span(corners_).subspan(outline.first, outline.end - outline.first), ring_);
        outline.first = count_of(edges_);
        if (outline.is_convex) {
            for (std::size_t i = 0; i < ring_.size(); ++i) {
                edges_.push_back({ring_[i], ring_[i + 1 == ring_.size() ? 0 : i + 1]});
            }
        } else {
            overlay_.clear();
            overlay_.add_ring(ring_, 0);
            std::ranges::copy(outline_of(overlay_.run(is_wound_round)), std::back_inserter(edges_));
        }
        outline.end = count_of(edges_);
    }
}

std::span<const Segment> FlatBaker::edges_of(const Outline& outline) const {
    return std::span(edges_).subspan(outline.first, outline.end - outline.first);
}

Rings FlatBaker::find_ground(const Box& apron, const std::optional<BakeVolume>& volume) {
    overlay_.clear();
    for (const Outline& outline : outlines_) {
        if (outline.role == Role::paint) {
            continue;
        }
        for (const Segment& edge : edges_of(outline)) {
            overlay_.add(edge.from, edge.to, outline.role == Role::wall ? walls : floors);
        }
    }
    overlay_.add_box(apron, in_apron);
    const auto corner = [&](double sign) {
        return on_lattice(to_tile(plan(volume->center + volume->half_extents * sign)));
    };
    overlay_.add_box(volume ? Box{corner(-1), corner(1)} : apron, in_volume);
    return rings_of(outline_of(overlay_.run(is_ground, channel_count)), apron);
}

void FlatBaker::paint_floors(Layer& layer) {
    std::uint64_t areas = 0;
    for (const Outline& outline : outlines_) {
        areas |= outline.role == Role::solid && outline.area != 0 ? std::uint64_t{1} << outline.area : 0;
    }
    for (; areas != 0; areas &= areas - 1) {
        const auto area = static_cast<Area>(std::countr_zero(areas));
        Prism prism;
        for (const Outline& outline : outlines_) {
            if (outline.role == Role::solid && outline.area == area) {
                std::ranges::copy(edges_of(outline), std::back_inserter(prism.footprint));
            }
        }
        paint(layer, prism, area, overlay_);
    }
}

/// Paint of one area that comes in a row goes on together.
void FlatBaker::paint_over(Layer& layer) {
    Prism prism;
    Area area = 0;
    for (const Outline& outline : outlines_) {
        if (outline.role != Role::paint) {
            continue;
        }
        if (outline.area != area) {
            paint(layer, prism, area, overlay_);
            prism.footprint.clear();
            area = outline.area;
        }
        std::ranges::copy(edges_of(outline), std::back_inserter(prism.footprint));
    }
    paint(layer, prism, area, overlay_);
}

}  // namespace byway::detail
