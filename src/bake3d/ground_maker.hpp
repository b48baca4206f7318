// The Ground of a layer, from the floors that its nodes stand on.
#pragma once

#include "bake3d/nodes.hpp"

namespace byway::detail {

/// From bits to steps.
Plane plane_of(const Slope& slope);

class GroundMaker {
  public:
    GroundMaker(const TileFaces& tile, const Nodes& nodes) : tile_(tile), nodes_(nodes) {}

    /// The nodes must be in order, and one at least must be in the tile itself.
    Ground run(std::span<const std::uint32_t> set);

  private:
    /// Returns whether the block's floors all have one plane.
    bool gather_block(std::span<const std::uint32_t> set);
    void add_block(Point block);
    [[nodiscard]] std::uint32_t true_face(const Footing& footing) const;

    const TileFaces& tile_;
    const Nodes& nodes_;
    Array<std::uint32_t> in_core_;
    Array<Footing> gathered_;
    /// For each face, its place in `gathered_` and in the ground's triangles, or `none`.
    Array<std::uint32_t> gathered_at_;
    Array<std::uint32_t> triangle_of_;
    Array<std::uint32_t> faces_used_;
    Ground ground_;
};

}  // namespace byway::detail
