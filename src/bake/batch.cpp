#include "bake/batch.hpp"

#include "bake2d/flat_baker.hpp"
#include "bake3d/advice.hpp"
#include "bake3d/surface_baker.hpp"
#include "core/error.hpp"
#include "core/parallel.hpp"

namespace byway::detail {
namespace {

bool share_surfaces(const BodySize& a, const BodySize& b, Space space) {
    return space == Space::flat || (a.height == b.height && a.climb == b.climb && a.slope == b.slope);
}

/// One thread's scratch memory.
class Workbench {
  public:
    /// Makes one of a batch's surfaces if it is still to be made, and cuts it for each size.
    void run(Batch& batch, std::size_t tile, const MeshHeader& header, std::span<GroundChange> changes) {
        if (tile < batch.keys().size()) {
            if (Surface made = make_surface(batch, tile); !made.layers.empty()) {
                batch.surfaces[tile] = share<Surface>(std::move(made));
            }
        }
        if (const std::shared_ptr<const Surface>& surface = batch.surfaces[tile]) {
            for (const std::uint32_t size : batch.sizes) {
                changes[size].tiles[tile] = {
                    surface, share<Sheet>(cutter_.cut(*surface, header.layout_for(header.sizes[size])))};
            }
        }
    }

  private:
    Surface make_surface(const Batch& batch, std::size_t tile) {
        const TileKey key = batch.keys()[tile];
        if (batch.layout.space == Space::flat) {
            return flat_baker_.bake(key, batch.flat_tiling.pieces[tile], batch.settings, batch.layout);
        }
        SurfaceBaker& baker = baker_ && batch_ == &batch ? *baker_ : baker_.emplace(batch.soup, batch.body);
        batch_ = &batch;
        return baker.bake(key, batch.tiling.triangles[tile]);
    }

    /// The one that `baker_` was made for.
    const Batch* batch_ = nullptr;
    std::optional<SurfaceBaker> baker_;
    FlatBaker flat_baker_;
    SheetCutter cutter_;
};

}  // namespace

Result<MeshHeader> header_for(const Scene& scene, const BakeSettings& settings) {
    return header_for(scene, scene.bounds(), scene.triangle_count(), settings);
}

Result<MeshHeader> header_for(const Scene& scene, const Bounds& bounds, std::uint64_t triangles,
                              const BakeSettings& settings) {
    if (const Result<> status = scene.status(); !status) {
        return status.error();
    }
    const SceneData& data = SceneData::of(scene);
    const auto [low, high] = bounds;
    Result<MeshHeader> header = MeshHeader::resolve(data.space, settings, std::max(high.x - low.x, high.y - low.y));
    if (!header) {
        return header;
    }
    const double farthest = std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z});
    const double limit = farthest_steps * header->settings.cell / steps_per_cell;
    if (farthest > limit) {
        return failure(ErrorCode::too_large, "the level reaches ", farthest, " from zero, but with cells of ",
                       header->settings.cell, " it can reach at most ", limit);
    }
    header->areas = data.areas;
    header->seeds = data.seeds;
    header->source_triangles = triangles;
    header->source_bounds = {low, high};
    return header;
}

Batch::Batch(const MeshHeader& header, std::uint32_t first_size)
    : sizes({first_size}),
      settings(header.settings_for(header.sizes[first_size])),
      layout(header.layout_for(header.sizes[first_size])),
      body(settings, layout) {}

Result<> Batch::plan(const SceneData& scene, const SquareSet& wanted) {
    if (scene.space == Space::flat) {
        Result<FlatTiling> made = make_flat_tiling(scene, settings, layout, wanted);
        if (!made) {
            return made.error();
        }
        flat_tiling = std::move(*made);
    } else {
        Result<Tiling> made = make_tiling(soup, body, wanted);
        if (!made) {
            return made.error();
        }
        tiling = std::move(*made);
    }
    surfaces.resize(keys().size());
    return {};
}

Array<Batch> batches_for(const MeshHeader& header) {
    Array<Batch> batches;
    for (std::uint32_t size = 0; size < header.sizes.size(); ++size) {
        const auto alike = std::ranges::find_if(batches, [&](const Batch& batch) {
            return share_surfaces(header.sizes[batch.sizes[0]], header.sizes[size], header.space);
        });
        if (alike != batches.end()) {
            alike->sizes.push_back(size);
        } else {
            batches.emplace_back(header, size);
        }
    }
    return batches;
}

Result<Array<GroundChange>> run_batches(std::span<Batch> batches, const MeshHeader& header,
                                        const BakeOptions& options) {
    Array<GroundChange> changes(header.sizes.size());
    std::size_t total = 0;
    for (const Batch& batch : batches) {
        total += batch.surfaces.size();
        for (const std::uint32_t size : batch.sizes) {
            changes[size].tiles.resize(batch.surfaces.size());
        }
    }
    const auto run_tile = [&](std::size_t tile, Workbench& bench) {
        std::size_t batch = 0;
        for (; tile >= batches[batch].surfaces.size(); ++batch) {
            tile -= batches[batch].surfaces.size();
        }
        bench.run(batches[batch], tile, header, changes);
    };
    const auto report = [&](std::size_t done) {
        return options.progress == nullptr || options.progress(done, total, options.user);
    };
    const auto report_but_last = [&](std::size_t done) { return done == total || report(done); };
    if (!parallel_for<Workbench>(options.jobs, total, run_tile, report_but_last) || !report(total)) {
        return failure(ErrorCode::cancelled, "the bake was cancelled");
    }
    for (GroundChange& change : changes) {
        std::erase_if(change.tiles, [](const TileSource& source) { return !source.surface; });
    }
    return changes;
}

Error nothing_walkable(const SceneData& scene, const MeshHeader& header, bool has_surface) {
    return scene.space == Space::flat ? explain_empty_flat_bake(scene, header.settings, has_surface)
                                      : explain_empty_bake(scene, header.settings, has_surface);
}

}  // namespace byway::detail
