#include "jump/spans.hpp"

#include <tuple>

namespace byway::detail::jump {
namespace {

/// In skins: how far apart along x the ends of two spans may be and still meet, and how far in height.
constexpr double join_leeway = 3;
constexpr double height_leeway = 8;

Span part_of(const Span& span, double low, double high) {
    return {.from = span.point(low),
            .to = span.point(high),
            .is_ladder = span.is_ladder,
            .has_platform = span.has_platform};
}

/// Works in a rectangle a little larger than the tile, so that what happens at its border is seen from both sides.
class SpanFinder {
  public:
    SpanFinder(const Chart& chart, const Rect& tile)
        : chart_(chart),
          build_(chart.build),
          tile_(tile),
          area_(tile.grown(build_.body.width, build_.body.step_height + build_.body.width * (1 + build_.max_rise))) {
        chart.for_each_barrier(area_.grown(build_.margin, 0),
                               [&](const Barrier& barrier) { near_.push_back(barrier); });
    }

    Array<Span> find() {
        for (const Barrier& barrier : near_) {
            if (barrier.role != JumpRole::hazard) {
                add_top(barrier);
            }
            if (barrier.role == JumpRole::ladder && build_.climb_speed > 0) {
                add_ladder(barrier);
            }
        }
        merge();
        Array<Span> lines = std::exchange(spans_, {});
        for (const Span& line : lines) {
            add_clear_parts(line);
        }
        lines = std::exchange(spans_, {});
        for (const Span& line : lines) {
            add_cut_at_forks(line, lines);
        }
        put_in_order();
        return std::move(spans_);
    }

  private:
    void put_in_order() {
        std::ranges::sort(spans_, {}, [](const Span& it) {
            return std::tuple(it.is_ladder, it.from.x, it.from.y, it.to.x, it.to.y, it.has_platform);
        });
    }

    /// A sloped top has a level part too, where the body rests on its highest corner.
    void add_top(const Barrier& barrier) {
        const double left = std::max(barrier.bounds.low.x + 2 * build_.skin, area_.low.x);
        const double right = std::min(barrier.bounds.high.x - 2 * build_.skin, area_.high.x);
        const auto add = [&](double from, double to, bool is_level) {
            from = std::max(from, left);
            to = std::min(to, right);
            const auto at = [&](double x) { return Vec2{x, is_level ? barrier.bounds.high.y : barrier.top_line(x)}; };
            if (from < to && (is_level || barrier.is_walkable)) {
                spans_.push_back({.from = at(from), .to = at(to), .has_platform = barrier.role != JumpRole::solid});
            }
        };
        const double width = build_.body.width;
        if (barrier.top_slope > 0) {
            add(left, barrier.bounds.high.x - width, false);
            add(barrier.bounds.high.x - width, right, true);
        } else if (barrier.top_slope < 0) {
            add(left, barrier.bounds.low.x + width, true);
            add(barrier.bounds.low.x + width, right, false);
        } else {
            add(left, right, true);
        }
    }

    void add_ladder(const Barrier& ladder) {
        const double low = ladder.bounds.low.y + build_.body.height / 2;
        const double high = ladder.bounds.high.y - build_.margin;
        // One that is narrower than the body may be against a wall.
        const double spare = std::max(build_.body.width - (ladder.bounds.high.x - ladder.bounds.low.x) / 2, 0.0);
        const std::array<double, 3> lines = {ladder.middle(), ladder.middle() - spare, ladder.middle() + spare};
        const auto clear = std::ranges::find_if(
            lines, [&](double x) { return spare == 0 || !chart_.is_inside({x, (low + high) / 2}, JumpRole::solid); });
        const double x = clear != lines.end() ? *clear : ladder.middle();
        if (std::max(low, area_.low.y) < std::min(high, area_.high.y)) {
            spans_.push_back(
                {.from = {x, std::max(low, area_.low.y)}, .to = {x, std::min(high, area_.high.y)}, .is_ladder = true});
        }
    }

    /// Joins those that are on one line, and touch.
    void merge() {
        put_in_order();
        Array<Span> merged;
        for (const Span& span : spans_) {
            const auto goes_on = [&](const Span& other) {
                const auto is_on = [&](Vec2 point) {
                    return length(other.point(other.along(point)) - point) <= build_.skin;
                };
                return other.is_ladder == span.is_ladder && span.low() <= other.high() + build_.skin &&
                       span.high() >= other.low() && is_on(span.from) && is_on(span.to);
            };
            const auto found = std::ranges::find_if(merged, goes_on);
            if (found == merged.end()) {
                merged.push_back(span);
                continue;
            }
            const bool has_platform = found->has_platform || span.has_platform;
            *found = part_of(*found, std::min(found->low(), span.low()), std::max(found->high(), span.high()));
            found->has_platform = has_platform;
        }
        spans_ = std::move(merged);
    }

    /// The room under a platform from which the body steps up on to it.
    [[nodiscard]] Barrier step_under(Barrier platform) const {
        platform.bottom_start = platform.top_start - build_.body.step_height;
        platform.bottom_slope = platform.top_slope;
        return platform;
    }

    /// Takes out what is in a solid, within the margin of a hazard, or within a step under a platform.
    void add_clear_parts(const Span& line) {
        const double whole = line.high() - line.low();
        cuts_.clear();
        for (const Barrier& barrier : near_) {
            const bool is_platform = barrier.role != JumpRole::solid && barrier.role != JumpRole::hazard;
            if (is_platform && (line.is_ladder || build_.body.step_height == 0)) {
                continue;
            }
            const double spare = barrier.role == JumpRole::hazard || line.is_ladder ? build_.margin : 0;
            const Stretch inside =
                (is_platform ? step_under(barrier) : barrier)
                    .crossing(line.point(line.low() - spare), line.point(line.high() + spare), build_.skin);
            if (!inside.is_empty()) {
                const auto at = [&](double share) { return line.low() - spare + share * (whole + 2 * spare); };
                cuts_.emplace_back(at(inside.first) - spare, at(inside.last) + spare);
            }
        }
        std::ranges::sort(cuts_);
        double from = line.low();
        bool is_after_wall = false;
        const auto add = [&](double to, bool is_before_wall) {
            // A body that exactly fills a shaft has a single place to stand.
            const double least = is_after_wall && is_before_wall && from > line.low() ? -build_.skin : 4 * build_.skin;
            if (to - from >= least && !chart_.is_inside(line.point((from + to) / 2), JumpRole::solid)) {
                spans_.push_back(part_of(line, from, std::max(from, to)));
            }
        };
        for (const auto& [first, last] : cuts_) {
            add(std::min(first, line.high()), first < line.high());
            from = std::max(from, last);
            is_after_wall = true;
        }
        add(line.high(), false);
    }

    /// A floor is cut where another ends on it, or crosses it, so that floors meet only at their ends.
    void add_cut_at_forks(const Span& line, const Array<Span>& all) {
        forks_.clear();
        const double step = build_.body.step_height + height_leeway * build_.skin;
        for (const Span& other : all) {
            if (line.is_ladder || other.is_ladder || &other == &line || other.to.x < line.from.x ||
                other.from.x > line.to.x) {
                continue;
            }
            const double first = other.from.y - line.point(other.from.x).y;
            const double last = other.to.y - line.point(other.to.x).y;
            if (std::abs(first) <= step) {
                forks_.push_back(other.from.x);
            }
            if (std::abs(last) <= step) {
                forks_.push_back(other.to.x);
            }
            if (first * last < 0) {
                forks_.push_back(other.from.x + (other.to.x - other.from.x) * first / (first - last));
            }
        }
        std::ranges::sort(forks_);
        const double least = join_leeway * build_.skin;
        double from = line.low();
        for (const double fork : forks_) {
            if (fork > from + least && fork < line.high() - least) {
                add_within_tile(part_of(line, std::exchange(from, fork), fork));
            }
        }
        add_within_tile(part_of(line, from, line.high()));
    }

    void add_within_tile(const Span& span) {
        double low = span.low();
        double high = span.high();
        const auto clip = [&](double first, double last) {
            low = std::max(low, std::min(first, last));
            high = std::min(high, std::max(first, last));
        };
        clip(span.along(tile_.low), span.along(tile_.high));
        if (span.is_ladder ? span.from.x < tile_.low.x || span.from.x >= tile_.high.x
                           : span.slope() == 0 && (span.from.y < tile_.low.y || span.from.y >= tile_.high.y)) {
            return;
        }
        if (!span.is_ladder && span.slope() != 0) {
            clip(span.from.x + (tile_.low.y - span.from.y) / span.slope(),
                 span.from.x + (tile_.high.y - span.from.y) / span.slope());
        }
        if (low < high || (low == high && span.low() == span.high())) {
            spans_.push_back(part_of(span, low, high));
        }
    }

    const Chart& chart_;
    const Build& build_;
    Rect tile_;
    Rect area_;
    Array<Barrier> near_;
    Array<Span> spans_;
    Array<std::pair<double, double>> cuts_;
    Array<double> forks_;
};

/// The span that walking leads on to, beyond one end.
SpanRef find_next(const Chart& chart, const Span& span, std::size_t side) {
    const Build& build = chart.build;
    const Vec2 end = side == 0 ? span.from : span.to;
    const double sign = side == 0 ? -1 : 1;
    const double step = span.is_ladder ? 0 : build.body.step_height;
    const Vec2 leeway = {join_leeway * build.skin, step + (height_leeway + join_leeway * build.max_rise) * build.skin};
    SpanRef best;
    std::pair<double, double> highest;
    chart.for_each_span(Rect::at(end).grown(leeway.x, leeway.y), [&](SpanRef ref, const Span& other) {
        const Vec2 near = side == 0 ? other.to : other.from;
        const Vec2 far = side == 0 ? other.from : other.to;
        const bool leads_on = sign * other.along(far - end) > 0;
        const std::pair rank(other.point(other.along(end) + sign * build.margin).y, other.along(far));
        if (other.is_ladder == span.is_ladder && leads_on && std::abs(near.x - end.x) <= leeway.x &&
            std::abs(near.y - end.y) <= leeway.y && (!best || rank > highest)) {
            best = ref;
            highest = rank;
        }
    });
    return best;
}

End kind_of_end(const Chart& chart, const Span& span, std::size_t side) {
    const auto beyond = [&](double distance) {
        return span.point(side == 0 ? span.low() - distance : span.high() + distance);
    };
    // The head may meet a ceiling that comes down gently.
    const Vec2 next = beyond(4 * chart.build.skin);
    if (span.is_ladder || chart.is_inside(next, JumpRole::solid) ||
        chart.is_inside(next + Vec2{0, 4 * chart.build.skin}, JumpRole::solid)) {
        return End::wall;
    }
    return chart.is_inside(beyond(chart.build.margin + 4 * chart.build.skin), JumpRole::hazard) ? End::hazard
                                                                                                : End::ledge;
}

}  // namespace

Array<Span> find_spans(const Chart& chart, const Rect& tile) { return SpanFinder(chart, tile).find(); }

void find_ends(Chart& chart, SpanRef ref) {
    Span& span = chart[ref];
    for (const std::size_t side : {0, 1}) {
        span.next[side] = find_next(chart, span, side);
        span.ends[side] = span.next[side] ? End::joined : kind_of_end(chart, span, side);
    }
}

}  // namespace byway::detail::jump
