// What has come and gone between two states of a scene, and which tiles that touches.
#pragma once

#include "bake/batch.hpp"
#include "bake3d/shape_soup.hpp"

namespace byway::detail {

/// A shape as it was baked.
struct KnownShape {
    std::shared_ptr<const Shape> shape;
    Array<LayerRun> ignored;
    /// In a 3D scene, by batch.
    Array<ShapeSoup> soups;
    /// In a flat one.
    Array<Footprint::Piece> pieces;
};

/// In the scene's order.
using KnownShapes = Array<std::shared_ptr<const KnownShape>>;

struct SceneChanges {
    /// `before` must have been made for batches with the same settings.
    SceneChanges(const KnownShapes& before, const SceneData& scene, std::span<const Batch> batches);

    /// None if they may be more than `most`.
    [[nodiscard]] std::optional<SquareSet> touched_tiles(std::span<const Batch> batches, std::size_t most) const;

    KnownShapes now;
    Array<const KnownShape*> added;
    Array<const KnownShape*> removed;
};

}  // namespace byway::detail
