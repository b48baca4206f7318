#include "byway/bake.hpp"

#include "bake3d/advice.hpp"
#include "bake3d/surface_baker.hpp"
#include "bake3d/tiling.hpp"
#include "core/error.hpp"
#include "core/parallel.hpp"
#include "mesh/assemble.hpp"

namespace byway {

using namespace detail;

namespace {

Result<MeshHeader> header_for(const Scene& scene, const BakeSettings& settings) {
    if (const Result<> status = scene.status(); !status) {
        return status.error();
    }
    const Result<BakeSettings> resolved = resolve(settings);
    if (!resolved) {
        return resolved.error();
    }
    const SceneData& data = SceneData::of(scene);
    const MeshHeader header = {.settings = *resolved,
                               .layout = Layout(*resolved, data.space),
                               .areas = data.areas,
                               .seeds = data.seeds,
                               .source_triangles = scene.triangle_count(),
                               .source_bounds = scene.bounds()};
    const auto [low, high] = header.source_bounds;
    const double farthest = std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z});
    if (farthest > farthest_steps * header.layout.step) {
        return failure(ErrorCode::too_large, "the level reaches ", farthest, " from zero, but with cells of ",
                       resolved->cell, " it can reach at most ", farthest_steps * header.layout.step);
    }
    return header;
}

struct Workbench {
    std::optional<SurfaceBaker> baker;
    SheetCutter cutter;
};

/// Both stages, for each tile that has any surface.
Result<Array<TileSource>> bake_tiles(const SceneData& scene, const MeshHeader& header, const BakeOptions& options) {
    const Body body(header.settings, header.layout);
    const Soup soup = make_soup(scene, header.settings, body);
    const Result<Tiling> tiling = make_tiling(soup, body);
    if (!tiling) {
        return tiling.error();
    }

    const std::size_t total = tiling->keys.size();
    Array<TileSource> sources(total);
    const auto bake_tile = [&](std::size_t index, Workbench& bench) {
        SurfaceBaker& baker = bench.baker ? *bench.baker : bench.baker.emplace(soup, body);
        const auto surface = share<Surface>(baker.bake(tiling->keys[index], tiling->triangles[index]));
        if (!surface->layers.empty()) {
            sources[index] = {surface, share<Sheet>(bench.cutter.cut(*surface, header.layout))};
        }
    };
    const auto report = [&](std::size_t done) {
        return options.progress == nullptr || options.progress(done, total, options.progress_user);
    };
    const auto report_but_last = [&](std::size_t done) { return done == total || report(done); };
    if (!parallel_for<Workbench>(options.jobs, total, bake_tile, report_but_last) || !report(total)) {
        return failure(ErrorCode::cancelled, "the bake was cancelled");
    }
    std::erase_if(sources, [](const TileSource& source) { return !source.surface; });
    return sources;
}

}  // namespace

Result<NavMesh> bake(const Scene& scene, const BakeSettings& settings, const BakeOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    const Result<MeshHeader> header = header_for(scene, settings);
    if (!header) {
        return header.error();
    }
    const Result<Array<TileSource>> sources = bake_tiles(SceneData::of(scene), *header, options);
    if (!sources) {
        return sources.error();
    }
    Result<NavMesh> mesh = assemble_and_prune(*header, *sources, options.jobs);
    if (mesh && mesh->empty() && !options.allow_empty) {
        return explain_empty_bake(SceneData::of(scene), header->settings, !sources->empty());
    }
    return mesh;
}

Result<> check_scene(const Scene& scene, const BakeSettings& settings) {
    const FloatModeScope mode;
    const Result<BakeSettings> resolved = resolve(settings);
    if (!resolved) {
        return resolved.error();
    }
    if (const std::optional<std::string> mistake = find_mistake(SceneData::of(scene), *resolved)) {
        return invalid(*mistake);
    }
    return {};
}

}  // namespace byway
