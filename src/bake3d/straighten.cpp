#include "bake3d/straighten.hpp"

namespace byway::detail {
namespace {

/// An outline that fits a square of this many bits is taken as its box.
constexpr std::int32_t speck = 3;

/// So many bits at each end of a part may belong to the corner, and are left out of the fit.
constexpr double corner_length = 1.6;

/// A line may cut into what is blocked by this share of the tolerance. Blocked bits are overdrawn by about as much.
constexpr double inward_share = 0.6;

/// Lines that meet at less than this, as a cosine, need only one corner even if they cross far away.
constexpr double slight_turn = 0.7;

/// The sums for the line that best fits a chain of segments.
class Moments {
  public:
    void add(Vec2 from, Vec2 to) {
        const Vec2 along = to - from;
        const Vec2 middle = (from + to) * 0.5;
        const double size = length(along);
        weight_ += size;
        sum_ = sum_ + middle * size;
        xx_ += size * (middle.x * middle.x + along.x * along.x / 12);
        xy_ += size * (middle.x * middle.y + along.x * along.y / 12);
        yy_ += size * (middle.y * middle.y + along.y * along.y / 12);
    }

    [[nodiscard]] Vec2 centre() const { return sum_ * (1 / weight_); }

    /// The principal axis, of any length.
    [[nodiscard]] Vec2 axis() const {
        const Vec2 spread = {xx_ - yy_ - (sum_.x * sum_.x - sum_.y * sum_.y) / weight_,
                             2 * (xy_ - sum_.x * sum_.y / weight_)};
        return spread.x >= 0 ? Vec2{length(spread) + spread.x, spread.y} : Vec2{spread.y, length(spread) - spread.x};
    }

  private:
    double weight_ = 0;
    Vec2 sum_;
    double xx_ = 0;
    double xy_ = 0;
    double yy_ = 0;
};

}  // namespace

Rings Straightener::run(const Rings& traced, bool all_walls) {
    rings_.points.clear();
    rings_.ends.clear();
    for (std::size_t index = 0; index < traced.size(); ++index) {
        const std::span<const RingPoint> ring = traced[index];
        const std::size_t first = rings_.points.size();
        all_walls || std::ranges::all_of(ring, &RingPoint::wall) ? add_closed(ring) : add_with_cuts(ring);
        if (rings_.points.size() > first) {
            rings_.end_ring();
        }
    }
    return rings_;
}

void Straightener::add_closed(std::span<const RingPoint> ring) {
    Box box;
    std::int64_t twice_area = 0;
    samples_.clear();
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point next = ring[i + 1 == ring.size() ? 0 : i + 1].at;
        box.include(next);
        twice_area += side(ring[0].at, ring[i].at, next);
        sample_edge(ring[i].at, next);
    }
    if (std::max(box.max.x - box.min.x, box.max.y - box.min.y) <= std::max<double>(speck, 2 * tolerance_)) {
        if (twice_area < 0) {
            for (const Point corner : {box.min, Point{box.min.x, box.max.y}, box.max, Point{box.max.x, box.min.y}}) {
                add_point(to_vec2(corner), true);
            }
        }
        return;
    }

    // The point that is furthest from another is sure to be a corner.
    const Vec2 any = samples_[0];
    std::ranges::rotate(samples_,
                        std::ranges::max_element(samples_, {}, [&](Vec2 p) { return dot(p - any, p - any); }));
    samples_.push_back(samples_.front());
    choose_breaks();
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        add_corner(lines_[i == 0 ? lines_.size() - 1 : i - 1], lines_[i], samples_[breaks_[i]]);
    }
}

void Straightener::add_with_cuts(std::span<const RingPoint> ring) {
    const auto first_cut = static_cast<std::size_t>(std::ranges::find(ring, false, &RingPoint::wall) - ring.begin());
    const auto at = [&](std::size_t i) { return ring[(first_cut + i) % ring.size()]; };
    for (std::size_t i = 0; i < ring.size();) {
        add_point(to_vec2(at(i).at), false);
        if (!at(i).wall) {
            ++i;
            continue;
        }
        samples_.assign(1, to_vec2(at(i).at));
        for (; at(i).wall; ++i) {
            sample_edge(at(i).at, at(i + 1).at);
        }
        samples_.push_back(to_vec2(at(i).at));
        choose_breaks();
        add_point(lines_.front().nearest_to(samples_.front()), true);
        for (std::size_t line = 1; line < lines_.size(); ++line) {
            add_corner(lines_[line - 1], lines_[line], samples_[breaks_[line]]);
        }
        add_point(lines_.back().nearest_to(samples_.back()), false);
    }
}

void Straightener::sample_edge(Point from, Point to) {
    const Point along = to - from;
    const std::int32_t size = std::abs(along.x + along.y);
    const Vec2 half_bit = to_vec2(along) * (0.5 / size);
    samples_.push_back(to_vec2(from) + half_bit);
    if (size > 1) {
        samples_.push_back(to_vec2(to) - half_bit);
    }
}

/// The sample that is furthest from the segment between two others, or `none` if all are within the tolerance.
std::uint32_t Straightener::worst_between(std::uint32_t first, std::uint32_t last) const {
    const Vec2 from = samples_[first];
    const Vec2 along = samples_[last] - from;
    const double squared_size = dot(along, along);
    // Distances are squared, and multiplied by `scale`, which saves dividing.
    const double scale = squared_size > 0 ? squared_size : 1;
    std::uint32_t worst = none;
    double worst_error = tolerance_ * tolerance_ * scale;
    for (std::uint32_t i = first + 1; i < last; ++i) {
        const Vec2 offset = samples_[i] - from;
        const double beside = cross(along, offset);
        const double past = std::max({-dot(along, offset), dot(along, offset) - squared_size, 0.0});
        const double error = squared_size > 0 ? beside * beside + past * past : dot(offset, offset);
        if (error > worst_error) {
            worst = i;
            worst_error = error;
        }
    }
    return worst;
}

/// Fills `breaks_`, both ends included, and `lines_`.
void Straightener::choose_breaks() {
    breaks_.assign(1, 0);
    pending_.assign(1, count_of(samples_) - 1);
    while (!pending_.empty()) {
        const std::uint32_t last = pending_.back();
        if (const std::uint32_t worst = worst_between(breaks_.back(), last); worst != none) {
            pending_.push_back(worst);
            continue;
        }
        // A wall that runs beside the chord gets broken anywhere along it.
        if (breaks_.size() > 1 && worst_between(breaks_[breaks_.size() - 2], last) == none) {
            breaks_.pop_back();
        }
        breaks_.push_back(last);
        pending_.pop_back();
    }
    lines_.clear();
    for (std::size_t i = 1; i < breaks_.size(); ++i) {
        lines_.push_back(fit(breaks_[i - 1], breaks_[i]));
    }
}

Straightener::Line Straightener::fit(std::uint32_t first, std::uint32_t last) const {
    const Vec2 from = samples_[first];
    const Vec2 to = samples_[last];
    const auto is_at_corner = [](Vec2 gap) { return dot(gap, gap) <= corner_length * corner_length; };
    if (length(to - from) > 4 * corner_length) {
        while (first + 1 < last && is_at_corner(samples_[first + 1] - from)) {
            ++first;
        }
        while (first + 1 < last && is_at_corner(samples_[last - 1] - to)) {
            --last;
        }
    }
    Moments moments;
    for (std::uint32_t i = first; i < last; ++i) {
        moments.add(samples_[i] - from, samples_[i + 1] - from);
    }
    const Vec2 axis = moments.axis() == Vec2{} ? Vec2{1, 0} : moments.axis();
    Line line = {from + moments.centre(), axis * ((dot(axis, to - from) < 0 ? -1 : 1) / length(axis))};

    double cuts_in = 0;
    for (std::uint32_t i = first; i <= last; ++i) {
        cuts_in = std::max(cuts_in, cross(line.heading, samples_[i] - line.through) - inward_share * tolerance_);
    }
    line.through = line.through + left_of(line.heading) * cuts_in;
    return line;
}

void Straightener::add_corner(const Line& before, const Line& after, Vec2 near) {
    const Vec2 end = before.nearest_to(near);
    const Vec2 start = after.nearest_to(near);
    const double sine = cross(before.heading, after.heading);
    const double ahead = cross(start - end, after.heading);
    // A sharp corner would make a spike, which narrows the way past it.
    const double reach = dot(before.heading, after.heading) < -0.2 ? tolerance_ / 2 : tolerance_ + 1;
    if (std::abs(ahead) < reach * std::abs(sine)) {
        add_point(end + before.heading * (ahead / sine), true);
    } else if (dot(before.heading, after.heading) > slight_turn) {
        add_point((end + start) * 0.5, true);
    } else {
        add_point(end, true);
        add_point(start, true);
    }
}

void Straightener::add_point(Vec2 bits, bool wall) {
    const Point at = round_to_point(bits * steps_per_bit);
    const bool has_begun = rings_.points.size() > (rings_.ends.empty() ? 0 : rings_.ends.back());
    if (has_begun && rings_.points.back().at == at) {
        rings_.points.back().wall = wall;
    } else {
        rings_.points.push_back({at, wall});
    }
}

}  // namespace byway::detail
