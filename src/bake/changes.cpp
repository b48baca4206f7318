#include "bake/changes.hpp"

#include <bit>

#include "core/hash.hpp"

namespace byway::detail {
namespace {

std::shared_ptr<const KnownShape> learn(const SceneData& scene, const SceneShape& entry, const Array<LayerRun>& ignored,
                                        std::span<const Batch> batches) {
    KnownShape known = {entry.serial, entry.shape, ignored, {}, {}};
    if (scene.space == Space::flat) {
        Array<Footprint::Piece> scratch;
        const std::span<const Footprint::Piece> pieces = scene.baked_pieces(entry, scratch);
        known.pieces.assign(pieces.begin(), pieces.end());
    } else {
        for (const Batch& batch : batches) {
            known.soups.emplace_back(scene, entry, batch.settings, batch.body);
        }
    }
    return share<KnownShape>(std::move(known));
}

using Fingerprinted = std::pair<std::uint64_t, FlatPiece>;

/// The floors and walls, sorted by fingerprint. Paint goes to `paint`.
Array<Fingerprinted> fingerprints_of(const Array<const KnownShape*>& shapes, Array<Fingerprinted>& paint) {
    Array<Fingerprinted> pieces;
    for (const KnownShape* known : shapes) {
        const Shape& shape = *known->shape;
        for (const Footprint::Piece& piece : known->pieces) {
            std::uint64_t print =
                scramble(std::uint64_t{piece.area} << 8 | static_cast<std::uint64_t>(shape.role) << 1 |
                         static_cast<std::uint64_t>(shape.footprint.is_convex));
            for (const Vec2 point : shape.footprint.outline(piece)) {
                print = scramble(scramble(print ^ std::bit_cast<std::uint64_t>(point.x)) ^
                                 std::bit_cast<std::uint64_t>(point.y));
            }
            (shape.role == Role::paint ? paint : pieces).emplace_back(print, FlatPiece{&shape, piece});
        }
    }
    // Pieces that tie are the same.
    std::ranges::sort(pieces, {}, &Fingerprinted::first);
    return pieces;
}

/// The order of floors and walls does not matter, so a piece that went and came again has changed nothing. That makes
/// it cheap to replace a tile map by one with a few other cells.
bool mark_flat_tiles(const SceneChanges& changes, const Layout& layout, std::size_t most, SquareSet& tiles) {
    Array<Fingerprinted> changed;
    const Array<Fingerprinted> went = fingerprints_of(changes.removed, changed);
    const Array<Fingerprinted> came = fingerprints_of(changes.added, changed);
    std::ranges::set_symmetric_difference(went, came, std::back_inserter(changed), {}, &Fingerprinted::first,
                                          &Fingerprinted::first);
    for (const Fingerprinted& entry : changed) {
        const Box box = tiles_near(entry.second.bounds(), layout);
        if (points_in(box) + static_cast<double>(tiles.added().size()) > static_cast<double>(most)) {
            return false;
        }
        SquareSet(box).for_each_in(box, [&](TileKey key) { tiles.add(key); });
    }
    return true;
}

}  // namespace

SceneChanges::SceneChanges(const KnownShapes& before, const SceneData& scene, std::span<const Batch> batches) {
    now.reserve(scene.shapes.size());
    Array<LayerRun> ignored;
    auto old = before.begin();
    for (const SceneShape& entry : scene.shapes) {
        for (; old != before.end() && (*old)->serial < entry.serial; ++old) {
            removed.push_back(old->get());
        }
        ignored.clear();
        std::ranges::copy_if(entry.layers, std::back_inserter(ignored),
                             [&](const LayerRun& run) { return scene.layers[run.layer].ignored; });
        if (old != before.end() && (*old)->shape == entry.shape && (*old)->ignored == ignored) {
            now.push_back(*old++);
        } else {
            added.push_back(now.emplace_back(learn(scene, entry, ignored, batches)).get());
        }
    }
    for (; old != before.end(); ++old) {
        removed.push_back(old->get());
    }
}

std::optional<SquareSet> SceneChanges::touched_tiles(std::span<const Batch> batches, std::size_t most) const {
    SquareSet tiles;
    const auto mark = [&](const KnownShape* known) {
        for (std::size_t batch = 0; batch < batches.size(); ++batch) {
            if (!known->soups[batch].mark_tiles(batches[batch].body, most, tiles)) {
                return false;
            }
        }
        return true;
    };
    const Layout& layout = batches[0].layout;
    const bool are_few = layout.space == Space::flat
                             ? mark_flat_tiles(*this, layout, most, tiles)
                             : std::ranges::all_of(removed, mark) && std::ranges::all_of(added, mark);
    return are_few ? std::optional(std::move(tiles)) : std::nullopt;
}

}  // namespace byway::detail
