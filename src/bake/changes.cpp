#include "bake/changes.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "core/hash.hpp"

namespace byway::detail {
namespace {

std::shared_ptr<const KnownShape> learn(const SceneData& scene, const SceneShape& entry, const Array<LayerRun>& ignored,
                                        std::span<const Batch> batches) {
    KnownShape known = {entry.shape, ignored, {}, {}};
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

bool is_same(const Shape& a, const Shape& b) {
    const auto whole = [](const Shape& shape) {
        return std::tie(shape.role, shape.area, shape.is_baked, shape.footprint.is_convex, shape.mesh.vertices,
                        shape.mesh.triangles, shape.footprint.points);
    };
    const auto fields = [](const Footprint::Piece& piece) { return std::tuple(piece.first, piece.count, piece.area); };
    return &a == &b ||
           (whole(a) == whole(b) && std::ranges::equal(a.footprint.pieces, b.footprint.pieces, {}, fields, fields));
}

/// Finds the shapes of a scene among those of the last bake, by content. The order of shapes can matter, so a shape is
/// only looked for after the last one that was found.
class ShapeFinder {
  public:
    explicit ShapeFinder(const KnownShapes& before) : before_(before) {}

    /// A place in the old list, from `first` on, or its size.
    std::size_t find(const Shape& shape, const Array<LayerRun>& ignored, std::size_t first) {
        const auto matches = [&](std::size_t index) {
            const auto extent = [](const LayerRun& run) { return std::pair(run.first, run.count); };
            return is_same(*before_[index]->shape, shape) &&
                   std::ranges::equal(before_[index]->ignored, ignored, {}, extent, extent);
        };
        // Most edits need no index.
        constexpr std::size_t near = 8;
        for (std::size_t index = first; index < first + near; ++index) {
            if (index == before_.size() || matches(index)) {
                return index;
            }
        }
        make_index();
        const std::uint64_t key = key_of(shape);
        for (auto it = std::ranges::lower_bound(index_, std::pair(key, first)); it != index_.end() && it->first == key;
             ++it) {
            if (matches(it->second)) {
                return it->second;
            }
        }
        return before_.size();
    }

  private:
    static std::uint64_t key_of(const Shape& shape) {
        const auto [low, high] = shape.bounds;
        Hasher hasher = {shape.element_count()};
        hasher.add(low.x, low.y, low.z, high.x, high.y, high.z);
        return hasher.value;
    }

    void make_index() {
        if (index_.empty()) {
            for (std::size_t index = 0; index < before_.size(); ++index) {
                index_.emplace_back(key_of(*before_[index]->shape), index);
            }
            std::ranges::sort(index_);
        }
    }

    const KnownShapes& before_;
    Array<std::pair<std::uint64_t, std::size_t>> index_;
};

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
    ShapeFinder finder(before);
    std::size_t next = 0;
    const auto remove_up_to = [&](std::size_t end) {
        for (; next < end; ++next) {
            removed.push_back(before[next].get());
        }
    };
    for (const SceneShape& entry : scene.shapes) {
        ignored.clear();
        std::ranges::copy_if(entry.layers, std::back_inserter(ignored),
                             [&](const LayerRun& run) { return scene.layers[run.layer].ignored; });
        if (const std::size_t found = finder.find(*entry.shape, ignored, next); found < before.size()) {
            remove_up_to(found);
            now.push_back(before[next++]);
        } else {
            added.push_back(now.emplace_back(learn(scene, entry, ignored, batches)).get());
        }
    }
    remove_up_to(before.size());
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
