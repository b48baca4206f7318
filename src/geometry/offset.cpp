#include "geometry/offset.hpp"

namespace byway::detail {
namespace {

/// One vertex rounds up to 46.5 degrees: a little over 45, so that a corner that is nearly square needs only two.
/// It then lies 1.0884 radii out, within `arc_reach`.
constexpr double cosine_of_one_vertex = 0.6884;

/// The tip of a very thin wall may come out with its two sides crossed. Any turn of over 135 degrees is therefore
/// rounded like a tip, which is never wrong: the arc is within the distance of the corner.
constexpr double cosine_of_hairpin = -0.7;
constexpr double cosine_of_sharp_turn = 0.3;

}  // namespace

void Offsetter::add_shrunk(std::span<const RingPoint> ring, double distance, Overlay& overlay, std::uint32_t channel) {
    distance_ = distance;
    const double half_cosine = distance / (distance + rounding_.bulge);
    const double cosine = std::max(cosine_of_one_vertex, 2 * half_cosine * half_cosine - 1);
    widest_turn_ = {cosine, std::sqrt(1 - cosine * cosine)};
    edges_.clear();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point from = ring[i].at;
        const Point to = ring[i + 1 == ring.size() ? 0 : i + 1].at;
        if (from != to) {
            const Vec2 along = to_vec2(to - from);
            const double size = length(along);
            const Vec2 normal = left_of(along) * (1 / size);
            const bool moves = ring[i].wall && distance >= 1;  // less than a step cannot be shown on the lattice
            edges_.push_back({from, normal, moves ? round_to_point(normal * distance) : Point{}, size, moves});
        }
    }
    curve_.clear();
    for (std::size_t i = 0; i < edges_.size(); ++i) {
        add_corner(edges_[i == 0 ? edges_.size() - 1 : i - 1], edges_[i]);
    }
    overlay.add_ring(curve_, channel);
}

void Offsetter::add_corner(const Edge& before, const Edge& after) {
    const Point corner = after.from;
    if (before.wall && after.wall) {
        const double cosine = dot(before.normal, after.normal);
        const double sine = cross(before.normal, after.normal);
        const bool is_doubtful = std::min(before.length, after.length) < rounding_.doubtful_edge;
        if (sine <= 0 || cosine < (is_doubtful ? cosine_of_sharp_turn : cosine_of_hairpin)) {
            add_arc(corner, before.normal, after.normal, sine > 0);
            return;
        }
        // The strips overlap. If the overlap takes at most half of each, cutting it off changes nothing else.
        const double overlap = distance_ * std::max(sine, sine / (1 + cosine));
        if (2 * overlap <= std::min(before.length, after.length)) {
            add_mitre(corner, before.normal, after.normal);
            return;
        }
        // Rounding can turn a slight overlap into a crack, which must be covered.
        if (cross(before.shift, after.shift) <= 0) {
            curve_.insert(curve_.end(), {corner + before.shift, corner + after.shift});
            return;
        }
    }
    curve_.insert(curve_.end(), {corner + before.shift, corner, corner + after.shift});
}

/// Tangents to the circle, clockwise from one normal to the other.
void Offsetter::add_arc(Point centre, Vec2 from, Vec2 to, bool over_half) {
    while (over_half || dot(from, to) < 2 * widest_turn_.x * widest_turn_.x - 1) {
        const Vec2 next = from * widest_turn_.x - left_of(from) * widest_turn_.y;
        add_mitre(centre, from, next);
        from = next;
        over_half = over_half && cross(from, to) > 0;
    }
    if (dot(from, to) < widest_turn_.x) {
        const Vec2 middle = (from + to) * (1 / length(from + to));
        add_mitre(centre, from, middle);
        from = middle;
    }
    add_mitre(centre, from, to);
}

/// The point where the tangents with these normals meet.
void Offsetter::add_mitre(Point centre, Vec2 from, Vec2 to) {
    curve_.push_back(centre + round_to_point((from + to) * (distance_ / (1 + dot(from, to)))));
}

}  // namespace byway::detail
