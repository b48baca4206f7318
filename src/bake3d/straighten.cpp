#include "bake3d/straighten.hpp"

#include "core/simd.hpp"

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

Floats splat_float(double value) { return splat(static_cast<float>(value)); }

std::array<float, 4> lanes_of(Floats values) {
    std::array<float, 4> lanes = {};
    store(values, lanes.data());
    return lanes;
}

double sum_of(Floats values) {
    const auto [a, b, c, d] = lanes_of(values);
    return (a + b) + (c + d);
}

/// Four points, as their distances along a line and to the left of it, times the length of its heading.
struct Offsets {
    Floats along;
    Floats beside;
};

class Frame {
  public:
    Frame(Vec2 origin, Vec2 heading)
        : x_(splat_float(origin.x)),
          y_(splat_float(origin.y)),
          cosine_(splat_float(heading.x)),
          sine_(splat_float(heading.y)) {}

    [[nodiscard]] Offsets of(const float* xs, const float* ys) const {
        const Floats x = load(xs) - x_;
        const Floats y = load(ys) - y_;
        return {cosine_ * x + sine_ * y, cosine_ * y - sine_ * x};
    }

  private:
    Floats x_;
    Floats y_;
    Floats cosine_;
    Floats sine_;
};

/// All ones in the lanes beyond the first `count`.
Words lanes_beyond(std::uint32_t count) { return splat(static_cast<float>(count)) <= ramp(0, 1); }

/// The sums for the line that best fits a chain of segments. Floats are enough because the segments are given along and
/// beside their chord, so the small distances that matter are never added to large ones.
class Moments {
  public:
    void add(const Offsets& from, const Offsets& to, Words unused) {
        const Floats run = to.along - from.along;
        const Floats rise = to.beside - from.beside;
        const Floats x = (from.along + to.along) * splat(0.5F);
        const Floats y = (from.beside + to.beside) * splat(0.5F);
        const Floats size = without(square_root(run * run + rise * rise), unused);
        const Floats twelfth = splat(1.0F / 12);
        weight_ = weight_ + size;
        x_ = x_ + size * x;
        y_ = y_ + size * y;
        xx_less_yy_ = xx_less_yy_ + size * (x * x - y * y + (run * run - rise * rise) * twelfth);
        xy_ = xy_ + size * (x * y + run * rise * twelfth);
    }

    [[nodiscard]] Vec2 centre() const { return Vec2{sum_of(x_), sum_of(y_)} * (1 / sum_of(weight_)); }

    /// The principal axis, of any length.
    [[nodiscard]] Vec2 axis() const {
        const Vec2 mean = centre();
        const double weight = sum_of(weight_);
        const Vec2 spread = {sum_of(xx_less_yy_) - (mean.x * mean.x - mean.y * mean.y) * weight,
                             2 * (sum_of(xy_) - mean.x * mean.y * weight)};
        return spread.x >= 0 ? Vec2{length(spread) + spread.x, spread.y} : Vec2{spread.y, length(spread) - spread.x};
    }

  private:
    Floats weight_ = splat(0);
    Floats x_ = splat(0);
    Floats y_ = splat(0);
    Floats xx_less_yy_ = splat(0);
    Floats xy_ = splat(0);
};

Vec2 unit_or_east(Vec2 vector) { return vector == Vec2{} ? Vec2{1, 0} : vector * (1 / length(vector)); }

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
    if (add_if_speck(ring)) {
        return;
    }
    start_samples(2 * ring.size());
    for (std::size_t i = 1; i < ring.size(); ++i) {
        sample_edge(ring[i - 1].at, ring[i].at);
    }
    sample_edge(ring.back().at, ring.front().at);

    // The point that is furthest from another is sure to be a corner, so the samples go on round to it.
    const std::uint32_t first = furthest(0, sample_count_, {}, 0);
    std::copy_n(xs_.data(), first + 1, &xs_[sample_count_]);
    std::copy_n(ys_.data(), first + 1, &ys_[sample_count_]);
    sample_count_ += first + 1;
    choose_breaks(first);
    for (std::size_t i = 0; i < lines_.size(); ++i) {
        add_corner(lines_[i == 0 ? lines_.size() - 1 : i - 1], lines_[i], sample(breaks_[i]));
    }
}

/// A speck of ground is dropped, and a speck of a hole becomes its box.
bool Straightener::add_if_speck(std::span<const RingPoint> ring) {
    Box box;
    std::int64_t twice_area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point next = ring[i + 1 == ring.size() ? 0 : i + 1].at;
        box.include(next);
        twice_area += side(ring[0].at, ring[i].at, next);
        if (std::max(box.max.x - box.min.x, box.max.y - box.min.y) > std::max<double>(speck, 2 * tolerance_)) {
            return false;
        }
    }
    if (twice_area < 0) {
        for (const Point corner : {box.min, Point{box.min.x, box.max.y}, box.max, Point{box.max.x, box.min.y}}) {
            add_point(to_vec2(corner), true);
        }
    }
    return true;
}

void Straightener::add_with_cuts(std::span<const RingPoint> ring) {
    const auto first_cut = static_cast<std::size_t>(std::ranges::find(ring, false, &RingPoint::wall) - ring.begin());
    const auto at = [&](std::size_t i) {
        return ring[first_cut + i - (first_cut + i < ring.size() ? 0 : ring.size())];
    };
    for (std::size_t i = 0; i < ring.size();) {
        const Vec2 start = to_vec2(at(i).at);
        add_point(start, false);
        if (!at(i).wall) {
            ++i;
            continue;
        }
        start_samples(ring.size());
        add_sample(start);
        for (; at(i).wall; ++i) {
            sample_edge(at(i).at, at(i + 1).at);
        }
        add_sample(to_vec2(at(i).at));
        choose_breaks(0);
        add_point(lines_.front().nearest_to(start), true);
        for (std::size_t line = 1; line < lines_.size(); ++line) {
            add_corner(lines_[line - 1], lines_[line], sample(breaks_[line]));
        }
        add_point(lines_.back().nearest_to(to_vec2(at(i).at)), false);
    }
}

void Straightener::start_samples(std::size_t edge_count) {
    sample_count_ = 0;
    xs_.resize(std::max(xs_.size(), 2 * edge_count + 8));
    ys_.resize(xs_.size());
}

inline void Straightener::add_sample(Vec2 point) {
    xs_[sample_count_] = static_cast<float>(point.x);
    ys_[sample_count_++] = static_cast<float>(point.y);
}

inline void Straightener::sample_edge(Point from, Point to) {
    const Point along = to - from;
    const Point heading = {std::min(std::max(along.x, -1), 1), std::min(std::max(along.y, -1), 1)};
    add_sample(to_vec2(from + from + heading) * 0.5);
    add_sample(to_vec2(to + to - heading) * 0.5);
    // An edge of one bit has one sample.
    sample_count_ -= static_cast<std::uint32_t>(along.x + along.y == heading.x + heading.y);
}

/// Of the samples between two, the first that is furthest from the segment that runs `along` from the first. It is
/// `none` if all are within the tolerance.
std::uint32_t Straightener::furthest(std::uint32_t first, std::uint32_t last, Vec2 along, double tolerance) const {
    // Distances are squared, and multiplied by the heading's squared length, which saves dividing.
    const Vec2 heading = along == Vec2{} ? Vec2{1, 0} : along;
    const Frame frame(sample(first), heading);
    const Floats end = splat_float(dot(along, along));
    const Floats count = splat(static_cast<float>(last - first));
    Floats errors = splat_float(tolerance * tolerance * dot(heading, heading));
    Floats places = splat(0);
    Floats place = ramp(1, 1);
    for (std::uint32_t i = first + 1; i < last; i += 4, place = place + splat(4)) {
        const Offsets offsets = frame.of(&xs_[i], &ys_[i]);
        const Floats past = offsets.along - min(max(offsets.along, splat(0)), end);
        const Floats error = without(offsets.beside * offsets.beside + past * past, count <= place);
        places = max(places, without(place, error <= errors));
        errors = max(errors, error);
    }
    // Counted back from the end, so that the greatest is the first. A lane that has found none is at `first`.
    const Words is_less = is_zero(splat(std::ranges::max(lanes_of(errors))) <= errors);
    const auto from_end = static_cast<std::uint32_t>(std::ranges::max(lanes_of(without(count - places, is_less))));
    return last - from_end == first ? none : last - from_end;
}

std::uint32_t Straightener::worst_between(std::uint32_t first, std::uint32_t last) const {
    return furthest(first, last, sample(last) - sample(first), tolerance_);
}

/// Fills `breaks_`, both ends included, and `lines_`.
void Straightener::choose_breaks(std::uint32_t first) {
    breaks_.assign(1, first);
    pending_.assign(1, sample_count_ - 1);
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
    const Vec2 from = sample(first);
    const Vec2 to = sample(last);
    const auto is_at_corner = [](Vec2 gap) { return dot(gap, gap) <= corner_length * corner_length; };
    if (length(to - from) > 4 * corner_length) {
        while (first + 1 < last && is_at_corner(sample(first + 1) - from)) {
            ++first;
        }
        while (first + 1 < last && is_at_corner(sample(last - 1) - to)) {
            --last;
        }
    }
    const Vec2 chord = unit_or_east(sample(last) - sample(first));
    const auto turned = [&](Vec2 offset) { return chord * offset.x + left_of(chord) * offset.y; };
    const Frame frame(sample(first), chord);
    Moments moments;
    for (std::uint32_t i = first; i < last; i += 4) {
        moments.add(frame.of(&xs_[i], &ys_[i]), frame.of(&xs_[i + 1], &ys_[i + 1]), lanes_beyond(last - i));
    }
    const Vec2 axis = unit_or_east(turned(moments.axis()));
    Line line = {sample(first) + turned(moments.centre()), axis * (dot(axis, to - from) < 0 ? -1 : 1)};

    const Frame fitted(sample(first), line.heading);
    Floats leftmost = splat(0);
    for (std::uint32_t i = first + 1; i <= last; i += 4) {
        leftmost = max(leftmost, without(fitted.of(&xs_[i], &ys_[i]).beside, lanes_beyond(last + 1 - i)));
    }
    const double cuts_in = std::ranges::max(lanes_of(leftmost)) + cross(line.heading, sample(first) - line.through);
    line.through = line.through + left_of(line.heading) * std::max(0.0, cuts_in - inward_share * tolerance_);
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
