// The edges that a vertical line crosses as it sweeps over points in order, from the lowest edge to the highest.
#pragma once

#include <algorithm>
#include <span>

#include "core/memory.hpp"
#include "geometry/point.hpp"

namespace byway::detail {

/// Edges must meet only at their ends. A vertical edge counts as leaning to the right, so its left side is "above".
class SweepLine {
  public:
    struct Edge {
        Point from;
        Point to;
        std::uint32_t id = 0;
    };

    void clear() { edges_.clear(); }

    /// Moves the line to the next point.
    void advance(Point point) {
        const auto is_below = [&](const Edge& edge) { return side(edge.from, edge.to, point) > 0; };
        first_ = static_cast<std::size_t>(std::ranges::partition_point(edges_, is_below) - edges_.begin());
        ending_ = 0;
        while (first_ + ending_ < edges_.size() && edges_[first_ + ending_].to == point) {
            ++ending_;
        }
    }

    /// The id of the edge that passes under the point, or `none`.
    [[nodiscard]] std::uint32_t below() const { return first_ > 0 ? edges_[first_ - 1].id : none; }
    /// The edges that end at the point, lowest first.
    [[nodiscard]] std::span<const Edge> ending() const { return {edges_.data() + first_, ending_}; }

    /// Replaces those by the edges that start at the point, lowest first.
    void replace(std::span<const Edge> starting) {
        const auto at = [&](std::size_t offset) {
            return edges_.begin() + static_cast<std::ptrdiff_t>(first_ + offset);
        };
        if (starting.size() > ending_) {
            edges_.insert(at(0), starting.size() - ending_, {});
        } else if (starting.size() < ending_) {
            edges_.erase(at(starting.size()), at(ending_));
        }
        std::ranges::copy(starting, at(0));
    }

  private:
    Array<Edge> edges_;
    std::size_t first_ = 0;
    std::size_t ending_ = 0;
};

}  // namespace byway::detail
