// One body's view of a level, in square tiles: its barriers, its spans, and the links between them.
#pragma once

#include "core/index_map.hpp"
#include "jump/barrier.hpp"

namespace byway::detail::jump {

/// Good until the next edit.
struct SpanRef {
    std::uint32_t tile = none;
    std::uint32_t index = 0;

    explicit operator bool() const { return tile != none; }
    [[nodiscard]] std::uint64_t key() const { return std::uint64_t{tile} << 32 | index; }
    friend bool operator==(const SpanRef&, const SpanRef&) = default;
};

struct Place {
    SpanRef span = {};
    /// Its x, or on a ladder its y.
    double along = 0;
};

enum class End : std::uint8_t { joined, wall, ledge, hazard };

struct Link {
    static constexpr std::size_t most_presses = 16;

    Leg kind = Leg::jump;
    std::array<double, 2> take_off = {};
    /// From each of those.
    std::array<Vec2, 2> landing = {};
    bool lands_on_ladder = false;
    double speed = 0;
    std::uint32_t ticks = 0;
    /// In its span's list.
    std::uint32_t first_press = 0;
    std::uint32_t press_count = 0;
    /// The first landing.
    Place target = {};
};

struct Span {
    Vec2 from = {};
    Vec2 to = {};
    bool is_ladder = false;
    bool has_platform = false;
    /// At `from` and at `to`. Where floors fork, walking takes the higher.
    std::array<End, 2> ends = {End::ledge, End::ledge};
    std::array<SpanRef, 2> next = {};

    bool is_searched = false;
    /// A change to a barrier outside this cannot change its links.
    Rect touched = {};
    Array<Link> links = {};
    Array<JumpPress> presses = {};

    [[nodiscard]] double along(Vec2 point) const { return is_ladder ? point.y : point.x; }
    [[nodiscard]] double low() const { return along(from); }
    [[nodiscard]] double high() const { return along(to); }
    [[nodiscard]] double slope() const { return to.x > from.x ? (to.y - from.y) / (to.x - from.x) : 0; }
    [[nodiscard]] Vec2 point(double at) const {
        return is_ladder ? Vec2{from.x, at} : Vec2{at, from.y == to.y ? from.y : from.y + slope() * (at - from.x)};
    }
    [[nodiscard]] std::span<const JumpPress> presses_of(const Link& link) const {
        return std::span(presses).subspan(link.first_press, link.press_count);
    }
};

struct Tile {
    Rect rect = {};
    /// All that meet it.
    Array<Barrier> barriers = {};
    /// By their ends.
    Array<Span> spans = {};
};

/// One direction of a custom link, with both ends on spans.
struct Gate {
    Place from = {};
    Place to = {};
    /// In the map's list.
    std::uint32_t link = 0;
};

class Chart {
  public:
    explicit Chart(const Build& its_build);

    Build build;
    /// In the order in which they were first needed, which no result depends on. None is ever removed.
    Array<Tile> tiles;
    /// By the key of the span that they leave.
    Array<Gate> gates;
    /// How far any span's `touched` has reached beyond its tile.
    Vec2 influence = {};

    /// An error if the shape is too large or too far out for this body.
    [[nodiscard]] Result<> check(const Shape& shape) const;
    /// Where a shape can be met by the feet.
    [[nodiscard]] Rect reach_of(const Shape& shape) const;
    void add(const Shape& shape, std::uint32_t index);
    void remove(const Shape& shape, std::uint32_t index);

    /// Gives `visit` the number of each tile that meets a rectangle.
    template <typename Visit>
    void for_each_tile(const Rect& rect, Visit visit) const;
    /// Gives it each barrier whose bounds meet a rectangle, once.
    template <typename Visit>
    void for_each_barrier(const Rect& rect, Visit visit) const;
    template <typename Visit>
    void for_each_span(const Rect& rect, Visit visit) const;
    /// In an order that depends only on the level.
    [[nodiscard]] Array<SpanRef> all_spans() const;

    [[nodiscard]] const Span& operator[](SpanRef ref) const { return tiles[ref.tile].spans[ref.index]; }
    Span& operator[](SpanRef ref) { return tiles[ref.tile].spans[ref.index]; }
    [[nodiscard]] Vec2 point(Place place) const { return (*this)[place.span].point(place.along); }
    [[nodiscard]] double speed_on(const Span& span) const {
        return span.is_ladder ? build.climb_speed : build.body.run_speed;
    }

    [[nodiscard]] bool is_inside(Vec2 at, JumpRole role) const;
    /// The nearest floor within `leeway` along x and y, or the ladder that is within reach.
    [[nodiscard]] std::optional<Place> locate(Vec2 at, bool is_on_ladder, Vec2 leeway) const;
    /// The same for a body that the built-in physics has moved.
    [[nodiscard]] std::optional<Place> locate(Vec2 at, bool is_on_ladder) const {
        return locate(at, is_on_ladder, {3 * build.skin, build.margin / 4});
    }
    /// On one span, and the margin short of a ledge.
    [[nodiscard]] Place nearest_on(SpanRef ref, Vec2 to) const;
    [[nodiscard]] std::optional<Place> nearest(Vec2 to, double range) const;

    struct Walk {
        Place place = {};
        /// What stopped it, or `joined` if nothing did.
        End end = End::joined;
    };
    [[nodiscard]] Walk walk(Place from, double distance) const;
    /// Infinity if walking does not lead there.
    [[nodiscard]] double distance(Place from, Place to) const;
    /// Where a link lands from this take-off.
    [[nodiscard]] Place landing(const Link& link, double take_off) const;
    /// With what it loses in taking off.
    [[nodiscard]] double seconds(const Span& span, const Link& link) const;

    [[nodiscard]] std::size_t bytes() const;

  private:
    struct Key {
        std::int32_t x = 0;
        std::int32_t y = 0;

        [[nodiscard]] std::uint64_t bits() const {
            return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
        }
    };

    /// Tiles start at an odd share of their size, so that their borders miss the round numbers that levels are made of.
    static constexpr double tile_phase = 0.380859375;

    [[nodiscard]] Key key_at(Vec2 point) const {
        const auto line = [&](double value) {
            return floor_to_int(std::clamp(value / tile_size_ - tile_phase, -1e9, 1e9));
        };
        return {line(point.x), line(point.y)};
    }
    [[nodiscard]] double tiles_under(const Rect& rect) const;
    Tile& tile_at(Key key);
    /// Makes them if they are not there.
    template <typename Visit>
    void visit_tiles(const Rect& rect, Visit visit);

    double tile_size_ = 1;
    IndexMap tile_by_key_;
    /// Barriers that would be in too many tiles. They are in none.
    Array<Barrier> large_;
};

template <typename Visit>
void Chart::for_each_tile(const Rect& rect, Visit visit) const {
    const Key low = key_at(rect.low);
    const Key high = key_at(rect.high);
    if ((high.x - low.x + 1.0) * (high.y - low.y + 1.0) > static_cast<double>(tiles.size() + 8)) {
        for (std::uint32_t tile = 0; tile < tiles.size(); ++tile) {
            const Key key = key_at(tiles[tile].rect.low);
            if (key.x >= low.x && key.x <= high.x && key.y >= low.y && key.y <= high.y) {
                visit(tile);
            }
        }
        return;
    }
    for (std::int32_t y = low.y; y <= high.y; ++y) {
        for (std::int32_t x = low.x; x <= high.x; ++x) {
            if (const std::uint32_t tile = tile_by_key_.find(Key{x, y}.bits()); tile != none) {
                visit(tile);
            }
        }
    }
}

template <typename Visit>
void Chart::for_each_barrier(const Rect& rect, Visit visit) const {
    for_each_tile(rect, [&](std::uint32_t index) {
        const Tile& tile = tiles[index];
        for (const Barrier& barrier : tile.barriers) {
            // It counts in the tile that has the lowest corner of the overlap.
            if (barrier.bounds.meets(rect) && std::max(barrier.bounds.low.x, rect.low.x) >= tile.rect.low.x &&
                std::max(barrier.bounds.low.y, rect.low.y) >= tile.rect.low.y) {
                visit(barrier);
            }
        }
    });
    for (const Barrier& barrier : large_) {
        if (barrier.bounds.meets(rect)) {
            visit(barrier);
        }
    }
}

template <typename Visit>
void Chart::for_each_span(const Rect& rect, Visit visit) const {
    for_each_tile(rect, [&](std::uint32_t tile) {
        for (std::uint32_t index = 0; index < tiles[tile].spans.size(); ++index) {
            const Span& span = tiles[tile].spans[index];
            if (span.from.x <= rect.high.x && span.to.x >= rect.low.x &&
                std::min(span.from.y, span.to.y) <= rect.high.y && std::max(span.from.y, span.to.y) >= rect.low.y) {
                visit(SpanRef{tile, index}, span);
            }
        }
    });
}

}  // namespace byway::detail::jump
