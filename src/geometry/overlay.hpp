// Boolean operations on regions. Outlines may touch, cross, overlap and repeat.
#pragma once

#include <span>

#include "geometry/snap.hpp"
#include "geometry/sweep.hpp"

namespace byway::detail {

/// Names a kind of region. 0 is the outside.
using Label = std::uint8_t;

/// An edge between regions with different labels, from a point to a later one.
struct Border {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    Label below = 0;
    Label above = 0;
};

/// The plane, divided into labelled regions. Points are in sweep order. Borders meet only at their ends, and are sorted
/// by their first point and then from the lowest to the highest.
struct PlanarMap {
    Array<Point> points;
    Array<Border> borders;
};

class Overlay {
  public:
    /// Gives a region its label from the winding number of each channel there. All zeros must give 0.
    using Rule = Label (*)(std::span<const std::int32_t> windings);

    void clear() {
        strokes_.clear();
        channels_ = 0;
    }

    /// Each channel's segments must form closed loops, within `largest_coordinate`.
    void add(Point from, Point to, std::uint32_t channel) {
        if (from != to) {
            strokes_.push_back({from, to, channel});
            channels_ = std::max(channels_, channel + 1);
        }
    }
    void add_ring(std::span<const Point> ring, std::uint32_t channel);
    void add_box(Box box, std::uint32_t channel);

    /// The rule is given at least `least_channels` windings. The map is valid until the next run.
    const PlanarMap& run(Rule rule, std::uint32_t least_channels = 1);

  private:
    /// What is known of an edge of the snapped outlines.
    struct Crossed {
        Label above = 0;
        std::uint32_t border = none;
    };

    void start_edges(std::uint32_t point, Rule rule);
    void record_borders(Point point);

    Array<Stroke> strokes_;
    std::uint32_t channels_ = 0;
    SnapRounder snapped_;
    SweepLine sweep_;
    Array<SweepLine::Edge> starting_;
    /// By edge id. Edge 0 stands for the nothing below all edges.
    Array<Crossed> edges_;
    /// For each edge id, the winding of each channel just above it.
    Array<std::int32_t> windings_;
    PlanarMap map_;
};

/// The outline of everything that has a label.
Array<Segment> outline_of(const PlanarMap& map);

}  // namespace byway::detail
