// The soup of one shape, kept from bake to bake.
#pragma once

#include "bake3d/soup.hpp"
#include "geometry/square_set.hpp"

namespace byway::detail {

class ShapeSoup {
  public:
    ShapeSoup(const SceneData& scene, const SceneShape& shape, const BakeSettings& settings, const BakeBody& body);

    /// Adds the tiles that the shape can matter to. Returns false if that might make them more than `most`.
    bool mark_tiles(const BakeBody& body, std::size_t most, SquareSet& tiles) const;

    /// Appends all that can matter to those tiles, in its order.
    void append_near(const SquareSet& tiles, const BakeBody& body, Soup& soup) const;

  private:
    Soup soup_;
    Bounds bounds_ = no_bounds;
    /// Of the triangles, a run at a time, so that an edit on a large terrain passes over most of it.
    Array<Bounds> runs_;
};

}  // namespace byway::detail
