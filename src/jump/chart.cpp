#include "jump/chart.hpp"

#include <tuple>

#include "core/error.hpp"

namespace byway::detail::jump {
namespace {

// In widths of the body.
constexpr double least_tile_size = 12;
constexpr double furthest = 1e7;
constexpr double longest = 1e5;

constexpr double most_tiles_of_barrier = 1024;

}  // namespace

Chart::Chart(const Build& its_build) : build(its_build) {
    int exponent = 0;
    std::frexp(least_tile_size * build.body.width, &exponent);
    tile_size_ = std::ldexp(1.0, exponent);
}

Result<> Chart::check(const Shape& shape) const {
    const auto [low, high] = shape.bounds;
    const double width = build.body.width;
    if (std::max({-low.x, -low.y, high.x, high.y}) > furthest * width) {
        return failure(ErrorCode::too_large, "a shape at ", build.axes.out(low),
                       " is over 10,000,000 times the body's width of ", width, " from zero");
    }
    if (std::max(high.x - low.x, high.y - low.y) > longest * width) {
        return failure(ErrorCode::too_large, "a shape at ", build.axes.out(low),
                       " is over 100,000 times as long as the body's width of ", width);
    }
    return {};
}

Rect Chart::reach_of(const Shape& shape) const {
    const double half = build.body.width / 2;
    return {shape.bounds.low - Vec2{half, build.body.height}, shape.bounds.high + Vec2{half, 0}};
}

double Chart::tiles_under(const Rect& rect) const {
    const Key low = key_at(rect.low);
    const Key high = key_at(rect.high);
    return (high.x - low.x + 1.0) * (high.y - low.y + 1.0);
}

Tile& Chart::tile_at(Key key) {
    const std::uint32_t index = tile_by_key_.find_or_add(key.bits(), count_of(tiles));
    if (index == tiles.size()) {
        const Vec2 low = Vec2{key.x + tile_phase, key.y + tile_phase} * tile_size_;
        tiles.push_back({.rect = {low, low + Vec2{tile_size_, tile_size_}}});
    }
    return tiles[index];
}

template <typename Visit>
void Chart::visit_tiles(const Rect& rect, Visit visit) {
    const Key low = key_at(rect.low);
    const Key high = key_at(rect.high);
    for (std::int32_t y = low.y; y <= high.y; ++y) {
        for (std::int32_t x = low.x; x <= high.x; ++x) {
            visit(tile_at({x, y}));
        }
    }
}

void Chart::add(const Shape& shape, std::uint32_t index) {
    shape.for_each_slab([&](const Slab& slab) {
        const Barrier barrier(slab, build, shape.role, index);
        const auto [low, high] = barrier.bounds;
        if (tiles_under(barrier.bounds) <= most_tiles_of_barrier) {
            visit_tiles(barrier.bounds, [&](Tile& tile) { tile.barriers.push_back(barrier); });
            return;
        }
        // Its spans still need tiles.
        large_.push_back(barrier);
        const auto make = [](Tile& /*tile*/) {};
        for (std::int32_t column = 0; low.x + column * tile_size_ < high.x; ++column) {
            const double left = low.x + column * tile_size_;
            const double right = std::min(left + tile_size_, high.x);
            Rect top = Rect::at({left, barrier.top(left)});
            top.include({right, barrier.top(right)});
            visit_tiles(top, make);
        }
        if (shape.role == JumpRole::ladder) {
            visit_tiles({{barrier.middle(), low.y}, {barrier.middle(), high.y}}, make);
        }
    });
}

void Chart::remove(const Shape& shape, std::uint32_t index) {
    const auto is_its = [&](const Barrier& barrier) { return barrier.shape == index; };
    for_each_tile(reach_of(shape), [&](std::uint32_t tile) { std::erase_if(tiles[tile].barriers, is_its); });
    std::erase_if(large_, is_its);
}

Array<SpanRef> Chart::all_spans() const {
    Array<SpanRef> found;
    for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
        for (std::uint32_t index = 0; index < tiles[tile].spans.size(); ++index) {
            found.push_back({tile, index});
        }
    }
    std::ranges::sort(found, {}, [&](SpanRef ref) {
        return std::tuple(tiles[ref.tile].rect.low.x, tiles[ref.tile].rect.low.y, ref.index);
    });
    return found;
}

bool Chart::is_inside(Vec2 at, JumpRole role) const {
    bool found = false;
    for_each_barrier(Rect::at(at), [&](const Barrier& barrier) {
        found = found || (barrier.role == role && barrier.holds(at, build.skin));
    });
    return found;
}

std::optional<Place> Chart::locate(Vec2 at, bool is_on_ladder, Vec2 leeway) const {
    if (is_on_ladder) {
        leeway = {build.ladder_reach(), leeway.x};
    }
    std::optional<Place> best;
    std::tuple<double, double, double> least;
    for_each_span(Rect::at(at).grown(leeway.x, leeway.y), [&](SpanRef ref, const Span& span) {
        const double along = std::clamp(span.along(at), span.low(), span.high());
        const Vec2 away = span.point(along) - at;
        const std::tuple rank(dot(away, away), span.from.x, span.from.y);
        if (span.is_ladder == is_on_ladder && std::abs(away.y) <= leeway.y && (!best || rank < least)) {
            best = {ref, along};
            least = rank;
        }
    });
    return best;
}

Place Chart::nearest_on(SpanRef ref, Vec2 to) const {
    const Span& span = (*this)[ref];
    const double middle = (span.low() + span.high()) / 2;
    const double low = span.ends[0] == End::ledge ? std::min(span.low() + build.margin, middle) : span.low();
    const double high = span.ends[1] == End::ledge ? std::max(span.high() - build.margin, middle) : span.high();
    const bool is_square = span.is_ladder || span.from.y == span.to.y;
    return {ref, std::clamp(span.along(is_square ? to : nearest_on_segment(to, span.from, span.to)), low, high)};
}

std::optional<Place> Chart::nearest(Vec2 to, double range) const {
    std::optional<Place> best;
    std::tuple<double, double, double> least;
    for_each_span(Rect::at(to).grown(range, range), [&](SpanRef ref, const Span& span) {
        const Place place = nearest_on(ref, to);
        const double away = length(point(place) - to);
        // A ladder must be clearly nearer than a floor, since a body is mostly wanted standing.
        const std::tuple rank(away + (span.is_ladder ? build.body.height / 2 : 0), span.from.y, span.from.x);
        if (away <= range && (!best || rank < least)) {
            best = place;
            least = rank;
        }
    });
    return best;
}

Chart::Walk Chart::walk(Place from, double distance) const {
    const std::size_t side = distance > 0 ? 1 : 0;
    const double goal = from.along + distance;
    for (SpanRef at = from.span;;) {
        const Span& span = (*this)[at];
        if (distance > 0 ? goal <= span.high() : goal >= span.low()) {
            return {{at, std::clamp(goal, span.low(), span.high())}};
        }
        if (span.ends[side] != End::joined) {
            return {{at, distance > 0 ? span.high() : span.low()}, span.ends[side]};
        }
        at = span.next[side];
    }
}

double Chart::distance(Place from, Place to) const {
    const double gap = to.along - from.along;
    // Where two spans meet, either may be the one that is named.
    const double leeway = 4 * build.skin;
    for (const std::size_t side : {0, 1}) {
        const double sign = side == 0 ? -1 : 1;
        for (SpanRef at = from.span; at && sign * gap >= -leeway; at = (*this)[at].next[side]) {
            if (at == to.span) {
                return std::abs(gap);
            }
            if (sign * (to.along - (side == 0 ? (*this)[at].low() : (*this)[at].high())) < -leeway) {
                break;
            }
        }
    }
    return infinity;
}

Place Chart::landing(const Link& link, double take_off) const {
    if (take_off <= link.take_off[0]) {
        return link.target;
    }
    const double share = (take_off - link.take_off[0]) / (link.take_off[1] - link.take_off[0]);
    return walk(link.target, share * (*this)[link.target.span].along(link.landing[1] - link.landing[0])).place;
}

double Chart::seconds(const Span& span, const Link& link) const {
    // On a ladder, it moves over to the middle.
    const double aside = link.lands_on_ladder ? build.ladder_reach() / build.body.run_speed : 0;
    return link.ticks * build.tick + aside + (span.is_ladder ? 0 : build.delay(link.speed));
}

std::size_t Chart::bytes() const {
    std::size_t total = bytes_held(tiles) + bytes_held(gates) + bytes_held(large_);
    for (const Tile& tile : tiles) {
        total += bytes_held(tile.barriers) + bytes_held(tile.spans);
        for (const Span& span : tile.spans) {
            total += bytes_held(span.links) + bytes_held(span.presses);
        }
    }
    return total;
}

}  // namespace byway::detail::jump
