// The constrained Delaunay triangulation of a planar map.
#pragma once

#include "geometry/overlay.hpp"

namespace byway::detail {

/// Triangle t has the half-edges 3t to 3t + 2, anticlockwise.
struct Triangulation {
    struct HalfEdge {
        Point from;
        /// The same edge in the triangle behind it, or `none`.
        std::uint32_t twin = none;

        friend bool operator==(const HalfEdge&, const HalfEdge&) = default;
    };

    Array<HalfEdge> edges;
    Array<Label> labels;

    static std::uint32_t next(std::uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static std::uint32_t previous(std::uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

    /// Whether the edge lies inside a region, and not on one of the map's borders.
    [[nodiscard]] bool is_diagonal(std::uint32_t edge) const {
        return edges[edge].twin != none && labels[edges[edge].twin / 3] == labels[edge / 3];
    }
};

/// One sweep cuts triangles off each labelled region as soon as they can be seen (Hertel and Mehlhorn, "Fast
/// triangulation of simple polygons", 1983). Lawson's flips then give them a good shape. No point is added.
class Triangulator {
  public:
    /// The result is valid until the next run.
    const Triangulation& run(const PlanarMap& map);

  private:
    /// A corner of a front: the chain that bounds the uncut part of a region on the left.
    struct Corner {
        Point at;
        std::uint32_t below = none;
        std::uint32_t above = none;
        /// The line to the corner above: a border's index, or a number after those for a diagonal.
        std::uint32_t line = none;
    };

    struct Front {
        std::uint32_t bottom = none;
        std::uint32_t top = none;
        std::uint32_t rightmost = none;
        Label label = 0;
    };

    Front pass_endings(Point point, Front& under);
    Front split(Front& front, Point point);
    void extend_up(Front& front, Point point, std::uint32_t line);
    void extend_down(Front& front, Point point, std::uint32_t line);
    bool cut_off(std::uint32_t corner, Label label);
    void attach(std::uint32_t line, std::uint32_t half_edge);
    std::uint32_t new_line();
    void make_delaunay();
    void flip(std::uint32_t edge);

    SweepLine sweep_;
    Array<SweepLine::Edge> starting_;
    Array<Corner> corners_;
    /// The front of the region above each border.
    Array<Front> fronts_;
    /// For each line, the first half-edge that was put on it.
    Array<std::uint32_t> lines_;
    Array<std::uint32_t> suspects_;
    Triangulation result_;
};

}  // namespace byway::detail
