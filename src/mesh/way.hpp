// The way that a search has found, in plan view.
#pragma once

#include "mesh/field.hpp"

namespace byway::detail {

/// A corner nearer than this to the straight line past it is left out, in steps.
inline constexpr double least_bend = 8 * nudge;

/// Where a ray from `root` meets the line through `from` and `to`, as a multiple of the ray.
inline double reach_of(Vec2 root, Vec2 ray, Vec2 from, Vec2 to) {
    const double across = cross(ray, to - from);
    return across != 0 ? cross(from - root, to - from) / across : 0;
}

/// A straight piece of a way, over one layer and at one rate. It ends where the next begins, unless a link lands there.
struct Stretch {
    const Tile* tile = nullptr;
    /// The one that it starts in.
    const Tile::Polygon* polygon = nullptr;
    /// In the tile.
    Vec2 from;
    Vec2 to;
    double rate = 1;
    /// Whether the way turns at `from`, and whether nothing is known to force it to.
    bool turns = false;
    bool is_loose = false;
    const Dock* arrives_by = nullptr;
};

/// A straight line of a way, in a Field's coordinates.
struct Leg {
    /// An edge of the polygon that it starts in, and then the edges by which it enters the others.
    std::span<const EdgeRef> edges;
    Vec2 from;
    Vec2 to;
    bool is_loose = false;
    const Dock* arrives_by = nullptr;
};

class Way {
  public:
    [[nodiscard]] std::span<const Stretch> stretches() const { return stretches_; }

    /// In the terms' steps.
    [[nodiscard]] double cost(const Terms& terms) const;

    void clear() { stretches_.clear(); }
    void add(const Field& field, const Leg& leg);
    /// Makes it one straight line, if that is open.
    bool try_straight(const Terms& terms, const Spot& start, const Spot& goal);

    /// Takes out loose turns where a straight line is no dearer, and crosses wide links where that is shortest.
    void polish(const Terms& terms);

  private:
    /// The stretches of one straight line.
    using Line = std::span<const Stretch>;

    [[nodiscard]] Line line_at(std::size_t first) const;
    static bool cast(const Terms& terms, const Spot& from, const Spot& to, Array<Stretch>& stretches);
    void straighten(const Terms& terms);
    void slide_link(const Terms& terms, std::size_t before, std::size_t after);

    Array<Stretch> stretches_;
    Array<Stretch> trial_;
    Array<Stretch> polished_;
    Vec2 last_turn_;
};

}  // namespace byway::detail
