#include "bake3d/walls.hpp"

#include "geometry/shares.hpp"

namespace byway::detail {
namespace {

/// How far outside an outline a wall may be, in bits. A tread that is too narrow to stand on may lie between.
constexpr double strip_width = 9;

/// A straightened corner may lie this many bits beyond the end of its wall. A shorter wall is only the end of another.
constexpr double corner_slack = 2;

/// Walls that are nearer together than this many bits are one.
constexpr double least_opening = 6;

/// A ceiling may be this many bits too high and still count, as the floor's height is not exact.
constexpr double ceiling_slack = 0.5;

/// Uneven ground is taken as straight for up to this many bits, if its middle is within a bit of the line.
constexpr double longest_straight = 4 * bits_per_cell;

/// A slope that rises less than this away from an edge runs along it, as the nose of a stair does.
constexpr double least_outward_rise = 0.25;

/// A triangle, cut at most twice.
struct Piece {
    std::array<Vec3, 5> corners;
    std::size_t count = 3;

    /// Keeps the part where `sign * (y - level)` is not negative.
    void cut(double level, double sign) {
        const std::array<Vec3, 5> old = corners;
        const std::size_t old_count = std::exchange(count, 0);
        for (std::size_t from = old_count - 1, to = 0; to < old_count; from = to++) {
            const double before = sign * (old[from].y - level);
            const double after = sign * (old[to].y - level);
            if ((before < 0) != (after < 0) && count < corners.size()) {
                corners[count++] = old[from] + (old[to] - old[from]) * (before / (before - after));
            }
            if (after >= 0 && count < corners.size()) {
                corners[count++] = old[to];
            }
        }
    }

    /// The least and the greatest x of the part between two heights.
    [[nodiscard]] std::pair<double, double> extent_between(double low, double high) const {
        std::pair extent = {infinity, -infinity};
        const auto add = [&](double x) { extent = {std::min(extent.first, x), std::max(extent.second, x)}; };
        for (std::size_t from = count - 1, to = 0; to < count; from = to++) {
            const Vec3 a = corners[from];
            const Vec3 b = corners[to];
            if (b.z >= low && b.z <= high) {
                add(b.x);
            }
            for (const double level : {low, high}) {
                if ((a.z < level) != (b.z < level)) {
                    add(a.x + (b.x - a.x) * (level - a.z) / (b.z - a.z));
                }
            }
        }
        return extent;
    }
};

bool is_steep_slope(const Face& face) { return face.kind != FaceKind::floor && face.has_slope && face.looks_up; }

/// Whether a layer is less than a cell wide on average. Most layers of a furnished level are such sills and rails.
bool is_sill(const Rings& outline) {
    std::int64_t twice_area = 0;
    double perimeter = 0;
    for_each_edge(outline, [&](RingPoint from, Point to) {
        twice_area += cross(from.at, to);
        perimeter += from.wall ? length(to_vec2(to - from.at)) : 0;
    });
    return static_cast<double>(twice_area) < perimeter * steps_per_cell;
}

}  // namespace

void WallFinder::prepare() {
    boxes_.resize(tile_.faces.size());
    std::ranges::transform(tile_.faces, boxes_.begin(), [&](const Face& face) {
        const double lowest = is_steep_slope(face) ? lowest_wall : face.lowest_blocking(body_);
        return rough_.thing(face.extent, {face.heights.low, static_cast<float>(face.heights.high - lowest)});
    });
}

Array<Segment> WallFinder::run(const Layer& layer) {
    if (is_sill(layer.outline)) {
        return {};
    }
    ground_ = &layer.ground;
    walls_.clear();
    for_each_edge(layer.outline, [&](RingPoint from, Point to) {
        if (from.wall && from.at != to) {
            run_edge(from.at, to);
        }
    });
    return walls_;
}

void WallFinder::run_edge(Point from, Point to) {
    start_ = to_vec2(from) * (1.0 / steps_per_bit);
    const Vec2 along = to_vec2(to - from) * (1.0 / steps_per_bit);
    const double size = length(along);
    heading_ = along * (1 / size);

    // The ground has no heights in the apron, but straightening may have moved an edge of the tile into it.
    const double margin = body_.edge_error + 1;
    const Shares inside = Shares{}.where_in_square(start_, along, -margin, body_.tile_bits() + margin);
    if (inside.is_empty()) {
        return;
    }
    const Stretch whole = {inside.first * size, inside.last * size};
    blocked_.clear();
    look_along(whole, floor_at(whole.first), floor_at(whole.last));

    const auto point_at = [&](double distance) {
        return round_to_point((start_ + heading_ * distance) * steps_per_bit);
    };
    for (const auto [first, last] : blocked_) {
        if (last - first > corner_slack || size <= least_opening) {
            walls_.push_back({point_at(first < whole.first + least_opening ? whole.first : first),
                              point_at(last > whole.last - least_opening ? whole.last : last)});
        }
    }
}

double WallFinder::floor_at(double distance) const {
    return ground_->height_at((start_ + heading_ * distance) * steps_per_bit) / steps_per_bit;
}

void WallFinder::look_along(Stretch stretch, double first_floor, double last_floor) {
    const double size = stretch.last - stretch.first;
    const bool is_uneven = !ground_->is_one_plane() && size > bits_per_cell;
    if (is_uneven || size > 2 * bits_per_block) {
        const double middle = (stretch.first + stretch.last) / 2;
        const double floor = floor_at(middle);
        const bool is_level = floor == first_floor && floor == last_floor;
        if (size > (is_level ? 2 * bits_per_block : longest_straight) ||
            std::abs(2 * floor - first_floor - last_floor) > 2) {
            look_along({stretch.first, middle}, first_floor, floor);
            look_along({middle, stretch.last}, floor, last_floor);
            return;
        }
    }
    const double rise = (last_floor - first_floor) / std::max(size, 1.0);
    const Vec2 shift = left_of(heading_) * ((body_.edge_error - strip_width) / 2);
    const Vec2 centre = start_ + heading_ * (stretch.first + size / 2) + shift;
    const double half_length = size / 2 + corner_slack;
    const double half_width = (strip_width + body_.edge_error) / 2;
    const Vec2 half = {std::abs(heading_.x) * half_length + std::abs(heading_.y) * half_width,
                       std::abs(heading_.y) * half_length + std::abs(heading_.x) * half_width};
    const Range heights = {static_cast<float>(std::min(first_floor, last_floor)),
                           static_cast<float>(std::max(first_floor, last_floor) + body_.height + ceiling_slack)};
    Extent box;
    box.include(centre - half);
    box.include(centre + half);
    look_in({stretch, first_floor - rise * stretch.first, rise, centre - half, centre + half, heights,
             rough_.probe(box, heights)});
}

void WallFinder::look_in(const Strip& strip) {
    const Box all = tile_.blocks.all();
    const auto block_at = [](Vec2 point) {
        return Point{floor_to_int(point.x / bits_per_block), floor_to_int(point.y / bits_per_block)};
    };
    const Point first = block_at(strip.min);
    const Point last = block_at(strip.max);
    for (const Lists<std::uint32_t>* faces : {&tile_.others, &tile_.floors}) {
        for (std::int32_t y = std::max(first.y, all.min.y); y <= std::min(last.y, all.max.y); ++y) {
            for (std::int32_t x = std::max(first.x, all.min.x); x <= std::min(last.x, all.max.x); ++x) {
                if (is_closed_by((*faces)[tile_.blocks.index_of({x, y})], strip)) {
                    return;
                }
            }
        }
    }
}

/// Adds what the faces block, until that is all of the strip.
bool WallFinder::is_closed_by(std::span<const std::uint32_t> faces, const Strip& strip) {
    const auto is_near = [boxes = boxes_.data(), probe = strip.probe](std::uint32_t face) {
        return RoughBoxes::meet(boxes[face], probe);
    };
    for (auto next = faces.begin(); (next = std::find_if(next, faces.end(), is_near)) != faces.end(); ++next) {
        if (const std::optional<Stretch> stretch = blocked_by(tile_.faces[*next], strip)) {
            add_blocked(*stretch);
            if (is_blocked({strip.along.first + corner_slack, strip.along.last - corner_slack})) {
                return true;
            }
        }
    }
    return false;
}

std::optional<WallFinder::Stretch> WallFinder::blocked_by(const Face& face, const Strip& strip) const {
    const bool slopes_up = is_steep_slope(face) && cross(face.slope.rise, heading_) > least_outward_rise;
    const double lowest = slopes_up ? lowest_wall : face.lowest_blocking(body_);
    const double highest = body_.height + ceiling_slack;
    if (face.heights.high < strip.heights.low + lowest || face.heights.low > strip.heights.high) {
        return std::nullopt;
    }
    // Along the edge, out from it, and over the ground.
    std::array<Vec3, 3> corners;
    Bounds bounds = no_bounds;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 offset = plan(face.corners[i]) - start_;
        const double along = dot(offset, heading_);
        corners[i] = {along, cross(offset, heading_), face.corners[i].z - strip.floor - strip.rise * along};
        include(bounds, corners[i]);
    }
    if (bounds.max.y < -body_.edge_error || bounds.min.y > strip_width ||
        bounds.max.x < strip.along.first - corner_slack || bounds.min.x > strip.along.last + corner_slack ||
        is_blocked({bounds.min.x, bounds.max.x})) {
        return std::nullopt;
    }
    Piece piece = {{corners[0], corners[1], corners[2], corners[2], corners[2]}};
    if (bounds.min.y < -body_.edge_error) {
        piece.cut(-body_.edge_error, 1);
    }
    if (bounds.max.y > strip_width) {
        piece.cut(strip_width, -1);
    }
    const auto [first, last] = piece.extent_between(lowest, highest);
    if (last < strip.along.first - corner_slack || first > strip.along.last + corner_slack) {
        return std::nullopt;
    }
    return Stretch{std::clamp(first, strip.along.first, strip.along.last),
                   std::clamp(last, strip.along.first, strip.along.last)};
}

bool WallFinder::is_blocked(Stretch stretch) const {
    return !blocked_.empty() && blocked_.back().first <= stretch.first && blocked_.back().last >= stretch.last;
}

void WallFinder::add_blocked(Stretch stretch) {
    const auto first =
        std::ranges::find_if(blocked_, [&](Stretch old) { return old.last + least_opening >= stretch.first; });
    auto end = first;
    for (; end != blocked_.end() && end->first - least_opening <= stretch.last; ++end) {
        stretch = {std::min(stretch.first, end->first), std::max(stretch.last, end->last)};
    }
    if (first == end) {
        blocked_.insert(first, stretch);
        return;
    }
    *first = stretch;
    blocked_.erase(first + 1, end);
}

}  // namespace byway::detail
