#include "geometry/overlay.hpp"

#include <array>

namespace byway::detail {

void Overlay::add_ring(std::span<const Point> ring, std::uint32_t channel) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        add(ring[i], ring[i + 1 == ring.size() ? 0 : i + 1], channel);
    }
}

void Overlay::add_box(Box box, std::uint32_t channel) {
    add_ring(std::array{box.min, Point{box.max.x, box.min.y}, box.max, Point{box.min.x, box.max.y}}, channel);
}

const PlanarMap& Overlay::run(Rule rule, std::uint32_t least_channels) {
    channels_ = std::max(channels_, least_channels);
    snapped_.run(strokes_);
    sweep_.clear();
    edges_.assign(1, {});
    windings_.assign(channels_, 0);
    map_.points.clear();
    map_.borders.clear();
    const std::span<const Point> points = snapped_.points();
    for (std::uint32_t point = 0; point < points.size(); ++point) {
        sweep_.advance(points[point]);
        start_edges(point, rule);
        record_borders(points[point]);
        sweep_.replace(starting_);
    }
    return map_;
}

/// Merges the fragments that leave a point into edges, and labels what lies above each.
void Overlay::start_edges(std::uint32_t point, Rule rule) {
    const std::span<const Point> points = snapped_.points();
    const std::span<Fragment> fragments = snapped_.fragments_from(point);
    // Fragments that tie end at the same point and are summed, so their order does not matter.
    if (fragments.size() > 1) {
        std::ranges::sort(fragments, [&](const Fragment& a, const Fragment& b) {
            return side(points[point], points[a.to], points[b.to]) > 0;
        });
    }
    starting_.clear();
    std::size_t below = sweep_.below() == none ? 0 : sweep_.below();
    for (std::size_t i = 0; i < fragments.size();) {
        const std::size_t edge = edges_.size();
        for (std::size_t channel = 0; channel < channels_; ++channel) {
            windings_.push_back(windings_[below * channels_ + channel]);
        }
        const std::span<std::int32_t> above = std::span(windings_).last(channels_);
        const std::uint32_t to = fragments[i].to;
        for (; i < fragments.size() && fragments[i].to == to; ++i) {
            above[fragments[i].channel] += fragments[i].winding;
        }
        starting_.push_back({points[point], points[to], count_of(edges_)});
        edges_.push_back({.above = rule(above)});
        below = edge;
    }
}

/// Ends and starts the borders at a point. One that runs straight on is not broken.
void Overlay::record_borders(Point point) {
    const std::uint32_t index = count_of(map_.points);
    int ended = 0;
    std::uint32_t last_ended = none;
    for (const SweepLine::Edge& edge : sweep_.ending()) {
        if (const std::uint32_t border = edges_[edge.id].border; border != none) {
            map_.borders[border].to = index;
            last_ended = border;
            ++ended;
        }
    }
    int started = 0;
    const SweepLine::Edge* last_started = nullptr;
    Label below = sweep_.below() == none ? 0 : edges_[sweep_.below()].above;
    for (const SweepLine::Edge& edge : starting_) {
        const Label above = edges_[edge.id].above;
        if (above != below) {
            edges_[edge.id].border = count_of(map_.borders);
            map_.borders.push_back({index, none, below, above});
            last_started = &edge;
            ++started;
        }
        below = above;
    }
    if (ended == 1 && started == 1 && side(map_.points[map_.borders[last_ended].from], point, last_started->to) == 0) {
        map_.borders.pop_back();
        edges_[last_started->id].border = last_ended;
    } else if (ended + started > 0) {
        map_.points.push_back(point);
    }
}

Array<Segment> outline_of(const PlanarMap& map) {
    Array<Segment> outline;
    for (const Border& border : map.borders) {
        if (border.below == 0) {
            outline.push_back({map.points[border.from], map.points[border.to]});
        } else if (border.above == 0) {
            outline.push_back({map.points[border.to], map.points[border.from]});
        }
    }
    return outline;
}

}  // namespace byway::detail
