// Turns an outline that follows bits into one of long straight edges on the lattice.
//
// Douglas and Peucker's method chooses where to break it. Each part then gets the line that fits it best, and the
// corners are where those lines meet. So a wall's edge is found to a fraction of a bit, and a square corner stays
// square.
#pragma once

#include "bake3d/body.hpp"
#include "mesh/surface.hpp"

namespace byway::detail {

class Straightener {
  public:
    explicit Straightener(double tolerance) : tolerance_(tolerance) {}

    /// From bits to steps. Edges that are no walls stay exactly as they are, unless `all_walls`.
    Rings run(const Rings& traced, bool all_walls);

  private:
    struct Line {
        Vec2 through;
        /// Of unit length.
        Vec2 heading;

        [[nodiscard]] Vec2 nearest_to(Vec2 point) const { return through + heading * dot(point - through, heading); }
    };

    void add_closed(std::span<const RingPoint> ring);
    bool add_if_speck(std::span<const RingPoint> ring);
    void add_with_cuts(std::span<const RingPoint> ring);
    void start_samples(std::size_t edge_count);
    void add_sample(Vec2 point);
    void sample_edge(Point from, Point to);
    [[nodiscard]] Vec2 sample(std::uint32_t index) const { return {xs_[index], ys_[index]}; }
    void choose_breaks(std::uint32_t first);
    [[nodiscard]] std::uint32_t furthest(std::uint32_t first, std::uint32_t last, Vec2 along, double tolerance) const;
    [[nodiscard]] std::uint32_t worst_between(std::uint32_t first, std::uint32_t last) const;
    [[nodiscard]] Line fit(std::uint32_t first, std::uint32_t last) const;
    void add_corner(const Line& before, const Line& after, Vec2 near);
    void add_point(Vec2 bits, bool wall);

    double tolerance_;
    /// The middles of the first and the last bit of each edge. They lie along a slanting wall, as corners do not.
    /// There is room beyond the last, since they are read four at a time.
    Array<float> xs_;
    Array<float> ys_;
    std::uint32_t sample_count_ = 0;
    Array<std::uint32_t> breaks_;
    Array<std::uint32_t> pending_;
    Array<Line> lines_;
    Rings rings_;
};

}  // namespace byway::detail
