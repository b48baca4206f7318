// Triangles merged into convex polygons.
#pragma once

#include "geometry/triangulate.hpp"

namespace byway::detail {

/// Each polygon's edges lie together, anticlockwise. A corner may be straight.
struct ConvexPolygons {
    struct Polygon {
        std::uint32_t first_edge = 0;
        std::uint32_t edge_count = 0;
        Label label = 0;
    };

    Array<Triangulation::HalfEdge> edges;
    Array<Polygon> polygons;
};

/// Takes out each diagonal that convexity does not need, the longest first.
class ConvexMerger {
  public:
    /// The result is valid until the next run.
    const ConvexPolygons& run(const Triangulation& triangles);

  private:
    /// A half-edge's neighbours round its polygon. `next` is `none` once it has been taken out.
    struct Links {
        std::uint32_t previous = none;
        std::uint32_t next = none;
    };

    void remove_diagonals(const Triangulation& triangles);
    void collect(const Triangulation& triangles);

    Array<Links> links_;
    Array<std::pair<std::int64_t, std::uint32_t>> diagonals_;
    Array<std::uint32_t> new_index_;
    ConvexPolygons result_;
};

}  // namespace byway::detail
