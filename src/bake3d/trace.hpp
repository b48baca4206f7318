// Follows the outlines of a set of nodes, bit by bit. It steps along links, so floors that only lie side by side in
// plan view get outlines of their own.
#pragma once

#include "bake3d/nodes.hpp"
#include "mesh/surface.hpp"

namespace byway::detail {

class Tracer {
  public:
    Tracer(const BakeBody& body, const Nodes& nodes) : body_(body), nodes_(nodes) {}

    /// The corners are in bits. An edge is no wall where the ground goes on, outside the set or beyond the apron.
    /// No two nodes of the set may lie over each other. The result is valid until the next run.
    const Rings& run(std::span<const std::uint32_t> set);

  private:
    /// A bit of a node.
    struct Place {
        std::uint32_t node = 0;
        Point bit;
    };

    enum class Beyond : std::uint8_t { ground, wall, cut };

    void mark_piece(std::uint32_t index);
    void mark_slab(std::uint32_t index);
    void trace_from(std::uint32_t index);
    void trace_ring(Place start);
    Beyond step(Place& place, int side) const;
    [[nodiscard]] std::uint16_t alike_on_side(const Place& place, int side, Beyond beyond) const;
    [[nodiscard]] std::uint16_t alike_in_cell(const Place& place, int side) const;
    void skip_alike(Place& place, int side, std::uint16_t alike);
    void cross_cell(Place& place, int& side, const Place& start);
    [[nodiscard]] bool is_beyond_apron(Point bit) const;
    std::uint16_t& untraced_row(const Place& place);
    [[nodiscard]] bool is_in_set(std::uint32_t node) const { return first_row_[node] != none; }

    const BakeBody& body_;
    const Nodes& nodes_;
    /// Every ring runs along the south side of some bit. These are the bits whose south sides are still to be traced:
    /// for a piece its 16 rows, and for a slab the lowest row of each of the 64 cells.
    Array<std::uint16_t> untraced_;
    /// For each node, where its rows start, or `none` if it is not in the set.
    Array<std::uint32_t> first_row_;
    /// Room for the corners in one cell, where an outline can pass each point twice.
    std::array<std::uint16_t, std::size_t{2} * bits_per_cell * bits_per_cell> turns_ = {};
    Rings rings_;
};

}  // namespace byway::detail
