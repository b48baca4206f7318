#include "mesh/builder.hpp"

#include "mesh/draft.hpp"
#include "mesh/landmarks.hpp"
#include "mesh/prune.hpp"

namespace byway::detail {

Result<NavMesh> MeshBuilder::build(const MeshHeader& header, std::span<const GroundChange> changes,
                                   std::span<const TileKey> missing, const Jobs& jobs) {
    const MeshData* last = MeshData::of(last_);
    const bool have_seeds_changed = last != nullptr && last->header->seeds != header.seeds;
    Draft draft(last_);
    draft.set_header(header);
    draft.state().revision = 0;
    for (const TileKey key : missing) {
        draft.mark_missing(key);
    }

    Array<TileTable> whole = whole_;
    whole.resize(header.sizes.size());
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const Net& net = draft.state().nets[size];
        Array<TileChange> tiles;
        for (const TileSource& source : changes[size].tiles) {
            tiles.push_back({source.surface->key, source});
        }
        for (const TileKey key : changes[size].removed) {
            tiles.push_back({key, {}});
        }
        Array<TileKey> changed = rejoin(whole[size], tiles, net.layout, {}, jobs);
        if (have_seeds_changed) {
            whole[size].for_each([&](TileKey key, const Tile& /*tile*/) { changed.push_back(key); });
        }
        const Result<Array<TileChange>> pruned =
            prune({header, net.layout, whole[size], draft.state().missing}, net.plain, changed);
        if (!pruned) {
            return pruned.error();
        }
        draft.change_ground(size, *pruned, whole[size]);
    }

    NavMesh mesh = draft.finish(jobs);
    if (last == nullptr && header.settings.landmarks && missing.empty()) {
        mesh = with_landmarks(mesh, INT32_MAX, jobs);
    }
    whole_ = std::move(whole);
    last_ = mesh;
    return mesh;
}

}  // namespace byway::detail
