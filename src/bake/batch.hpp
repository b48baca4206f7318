// Both stages of a bake, for some of a level's tiles.
#pragma once

#include "bake2d/flat_tiling.hpp"
#include "bake3d/tiling.hpp"
#include "byway/bake.hpp"
#include "mesh/builder.hpp"

namespace byway::detail {

/// Checks the scene and the settings.
Result<MeshHeader> header_for(const Scene& scene, const BakeSettings& settings);
/// The same for a level that has more than the scene holds. Its bounds are in the caller's axes.
Result<MeshHeader> header_for(const Scene& scene, const Bounds& bounds, std::uint64_t triangles,
                              const BakeSettings& settings);

/// The work for the sizes that differ only in radius, and so share their surfaces.
struct Batch {
    Batch(const MeshHeader& header, std::uint32_t first_size);

    /// Lists those of the wanted tiles that have any floor. For a 3D scene `soup` must have been filled.
    Result<> plan(const SceneData& scene, const SquareSet& wanted);
    [[nodiscard]] const Array<TileKey>& keys() const {
        return layout.space == Space::flat ? flat_tiling.keys : tiling.keys;
    }

    Array<std::uint32_t> sizes;
    BakeSettings settings;
    Layout layout;
    BakeBody body;
    Soup soup;
    Tiling tiling;
    FlatTiling flat_tiling;
    /// A place for each of the keys, which stays null if it has no ground. Any after those only need to be cut.
    Array<std::shared_ptr<const Surface>> surfaces;
};

Array<Batch> batches_for(const MeshHeader& header);

/// Fills in the batches' surfaces, and returns them with their sheets, by size.
Result<Array<GroundChange>> run_batches(std::span<Batch> batches, const MeshHeader& header, const BakeOptions& options);

/// `has_surface` is whether a thin body could stand anywhere.
Error nothing_walkable(const SceneData& scene, const MeshHeader& header, bool has_surface);

}  // namespace byway::detail
