// Stage 1 of a 3D bake: from the triangles of one tile to its surface. docs/architecture.md describes the passes.
#pragma once

#include "bake3d/block_pass.hpp"
#include "bake3d/components.hpp"
#include "bake3d/ground_maker.hpp"
#include "bake3d/layering.hpp"
#include "bake3d/straighten.hpp"
#include "bake3d/trace.hpp"
#include "bake3d/walls.hpp"
#include "mesh/paint.hpp"

namespace byway::detail {

/// Holds the memory of all the passes, so one serves a thread for a whole bake.
class SurfaceBaker {
  public:
    SurfaceBaker(const Soup& soup, const BakeBody& body) : soup_(soup), body_(body) {}
    SurfaceBaker(const SurfaceBaker&) = delete;
    SurfaceBaker& operator=(const SurfaceBaker&) = delete;
    ~SurfaceBaker() = default;

    Surface bake(TileKey key, std::span<const std::uint32_t> triangles);

  private:
    [[nodiscard]] const Face* only_floor() const;
    Layer open_layer(const Face& floor);
    void find_layers(Array<Layer>& layers);
    Layer make_layer(std::span<const std::uint32_t> set, std::span<const std::uint32_t> shared);
    void paint_floor_areas(Layer& layer, std::span<const std::uint32_t> set);
    void paint_all(Layer& layer, Area area) const;
    void paint_volumes(Surface& surface);

    const Soup& soup_;
    const BakeBody& body_;
    TileFaces tile_;
    Nodes nodes_;
    BlockPass block_pass_{body_, tile_, nodes_};
    Linker linker_{body_, tile_, nodes_};
    Components components_{body_, soup_, tile_, nodes_};
    Layering layering_{body_, tile_, nodes_};
    Tracer tracer_{body_, nodes_};
    Straightener straightener_{body_.edge_error};
    GroundMaker ground_maker_{tile_, nodes_};
    WallFinder wall_finder_{body_, tile_};
    Offsetter offsetter_;
    Overlay overlay_;
};

}  // namespace byway::detail
