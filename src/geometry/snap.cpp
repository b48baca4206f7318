#include "geometry/snap.hpp"

#include <algorithm>

namespace byway::detail {
namespace {

/// floor(a * b / divisor + 1/2), exactly, for a positive divisor and a result that fits a coordinate.
std::int32_t rounded_ratio(std::int64_t a, std::int64_t b, std::int64_t divisor) {
    // The product may need 90 bits. The estimate is within 1, so the remainder is small, and wrapping finds it.
    std::int32_t ratio = round_to_int(static_cast<double>(a) * static_cast<double>(b) / static_cast<double>(divisor));
    const auto wrap = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    const auto twice_remainder = static_cast<std::int64_t>(2 * (wrap(a) * wrap(b) - wrap(ratio) * wrap(divisor)));
    if (twice_remainder >= divisor) {
        ++ratio;
    } else if (twice_remainder < -divisor) {
        --ratio;
    }
    return ratio;
}

bool opposite(std::int64_t a, std::int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

/// Whether the line meets the unit square round `centre`, which holds only its lower and left sides.
bool meets_square(Point from, Point to, Point centre) {
    const Point along = to - from;
    const std::int64_t twice_offset = 2 * cross(along, centre - from);
    const bool through_inside = std::abs(twice_offset) < std::int64_t{std::abs(along.x)} + std::abs(along.y);
    return through_inside || twice_offset == std::int64_t{along.x} - along.y;
}

}  // namespace

void SnapRounder::run(std::span<const Stroke> strokes) {
    sort_spans(strokes);
    find_hot_points(strokes);
    pieces_.clear();
    std::uint32_t first_candidate = 0;
    for (const Span& span : spans_) {
        while (points_[first_candidate].x < span.first.x) {
            ++first_candidate;
        }
        bend(span, first_candidate);
    }
    fragments_.build_from(points_.size(), pieces_);
}

void SnapRounder::sort_spans(std::span<const Stroke> strokes) {
    keys_.clear();
    for (std::uint32_t i = 0; i < strokes.size(); ++i) {
        keys_.push_back(sort_key({std::min(strokes[i].from.x, strokes[i].to.x), static_cast<std::int32_t>(i)}));
    }
    std::ranges::sort(keys_);
    spans_.clear();
    for (const std::uint64_t key : keys_) {
        const auto [from, to, channel] = strokes[static_cast<std::size_t>(from_sort_key(key).y)];
        const bool forward = from < to;
        spans_.push_back({.first = forward ? from : to,
                          .last = forward ? to : from,
                          .low = std::min(from.y, to.y),
                          .high = std::max(from.y, to.y),
                          .channel = channel,
                          .winding = forward ? 1 : -1});
    }
}

void SnapRounder::find_hot_points(std::span<const Stroke> strokes) {
    keys_.clear();
    for (const Stroke& stroke : strokes) {
        keys_.push_back(sort_key(stroke.from));
    }
    for (auto a = spans_.begin(); a != spans_.end(); ++a) {
        for (auto b = a + 1; b != spans_.end() && b->first.x < a->last.x; ++b) {
            if (std::max(a->low, b->low) > std::min(a->high, b->high)) {
                continue;
            }
            const std::int64_t before = side(b->first, b->last, a->first);
            const std::int64_t after = side(b->first, b->last, a->last);
            if (opposite(before, after) &&
                opposite(side(a->first, a->last, b->first), side(a->first, a->last, b->last))) {
                const Point along = a->last - a->first;
                const std::int64_t whole = std::abs(before) + std::abs(after);
                keys_.push_back(sort_key(a->first + Point{rounded_ratio(along.x, std::abs(before), whole),
                                                          rounded_ratio(along.y, std::abs(before), whole)}));
            }
        }
    }
    sort_and_merge(keys_);
    points_.resize(keys_.size());
    std::ranges::transform(keys_, points_.begin(), from_sort_key);
}

void SnapRounder::bend(const Span& span, std::uint32_t first_candidate) {
    route_.clear();
    const bool falls = span.last.y < span.first.y;
    const auto rise = static_cast<std::uint32_t>(span.high - span.low);
    for (std::uint32_t i = first_candidate; i < points_.size() && points_[i].x <= span.last.x; ++i) {
        if (static_cast<std::uint32_t>(points_[i].y - span.low) > rise ||
            !meets_square(span.first, span.last, points_[i])) {
            continue;
        }
        // A falling span meets the points of one column from the top down.
        auto place = route_.end();
        while (falls && place != route_.begin() && points_[place[-1]].x == points_[i].x) {
            --place;
        }
        route_.insert(place, i);
    }
    for (std::size_t i = 1; i < route_.size(); ++i) {
        const std::uint32_t from = route_[i - 1];
        const std::uint32_t to = route_[i];
        pieces_.push_back(
            {std::min(from, to), {std::max(from, to), span.channel, from < to ? span.winding : -span.winding}});
    }
}

}  // namespace byway::detail
