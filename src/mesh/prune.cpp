#include "mesh/prune.hpp"

#include "core/error.hpp"
#include "core/hash.hpp"
#include "core/parallel.hpp"
#include "mesh/islands.hpp"
#include "mesh/locate.hpp"

namespace byway::detail {
namespace {

class Pruner {
  public:
    explicit Pruner(const Pruning& pruning) : in_(pruning) {}

    Result<> find_seeded_islands() {
        const Islands& islands = islands_.emplace(in_.whole);
        is_seeded_.assign(islands.sizes().size(), false);
        const Layout& layout = in_.layout;
        for (const Vec3 seed : in_.header.seeds) {
            if (const Spot spot = nearest_spot({in_.whole, layout}, layout.to_steps(seed), layout.snap_range)) {
                is_seeded_[islands.of(*spot.tile, spot.in())] = true;
            } else if (!is_seeded_.empty()) {
                return invalid("only the ground that can be reached from ", seed, " is to be kept, but no walkable ",
                               "ground is within ", layout.snap_range * layout.step, " of that point");
            }
        }
        return {};
    }

    TileSource pruned(const Tile& tile) {
        is_region_kept_.clear();
        keep_.clear();
        for (const Tile::Polygon& polygon : tile.polygons) {
            // Regions are numbered in the order of their first polygons.
            if (polygon.region == is_region_kept_.size()) {
                is_region_kept_.push_back(islands_ ? is_seeded_[islands_->of(tile, polygon)]
                                                   : is_large_enough(tile, polygon.region));
            }
            keep_.push_back(is_region_kept_[polygon.region]);
        }
        if (std::ranges::count(is_region_kept_, false) == 0) {
            return tile.source;
        }
        return {tile.source.surface, share<Sheet>(filtered(*tile.source.sheet, keep_))};
    }

  private:
    /// Spreads only until the island is known to be.
    bool is_large_enough(const Tile& first, std::uint32_t first_region) {
        double wanted = in_.header.settings.min_island.value_or(0) / (in_.layout.step * in_.layout.step);
        reached_.clear();
        seen_.clear();
        const auto add = [&](const Tile& tile, std::uint32_t region) {
            const std::uint64_t name = scramble(sort_key(tile.key)) + region;
            if (seen_.find_or_add(name, count_of(reached_)) == reached_.size()) {
                reached_.emplace_back(&tile, region);
                wanted -= tile.regions[region].size;
            }
        };
        add(first, first_region);
        for (std::size_t i = 0; i < reached_.size() && wanted > 0; ++i) {
            const auto [tile, region] = reached_[i];
            for (const Tile::Polygon& polygon :
                 in_.missing.empty() ? std::span<const Tile::Polygon>() : tile->polygons) {
                if (polygon.region == region && meets_missing(*tile, polygon, in_.layout, in_.missing)) {
                    return true;
                }
            }
            for (const std::uint32_t exit : tile->exits_of(tile->regions[region])) {
                const auto [next, edge] = behind(in_.whole, *tile, exit);
                add(*next, next->polygons[next->edges[edge].polygon].region);
            }
        }
        return wanted <= 0;
    }

    const Pruning& in_;
    std::optional<Islands> islands_;
    Array<bool> is_seeded_;
    Array<bool> is_region_kept_;
    Array<bool> keep_;
    Array<std::pair<const Tile*, std::uint32_t>> reached_;
    IndexMap seen_;
};

}  // namespace

bool meets_missing(const Tile& tile, const Tile::Polygon& polygon, const Layout& layout,
                   const SharedMap<bool>& missing) {
    const Box& box = polygon.box;
    const std::array<bool, 4> touches = {box.max.x == layout.tile, box.max.y == layout.tile, box.min.x == 0,
                                         box.min.y == 0};
    return std::ranges::any_of(std::array{east, north, west, south}, [&](int side) {
        return touches[side] && missing.find(tile.key + towards(side)) != nullptr;
    });
}

Result<Array<TileChange>> prune(const Pruning& pruning, const TileTable& old, std::span<const TileKey> changed) {
    Array<TileKey> keys;
    IndexMap listed;
    const auto add = [&](TileKey key) {
        if (listed.find_or_add(sort_key(key), count_of(keys)) == keys.size()) {
            keys.push_back(key);
        }
    };
    std::ranges::for_each(changed, add);
    Pruner pruner(pruning);
    if (!pruning.header.seeds.empty() && pruning.missing.empty()) {
        if (const Result<> found = pruner.find_seeded_islands(); !found) {
            return found.error();
        }
        pruning.whole.for_each([&](TileKey key, const Tile& /*tile*/) { add(key); });
    }

    Array<TileChange> changes;
    // The list grows as changes spread.
    for (std::size_t done = 0; done < keys.size();) {
        const TileKey key = keys[done++];
        const Tile* tile = pruning.whole.find(key);
        const Tile* before = old.find(key);
        const TileSource source = tile != nullptr ? pruner.pruned(*tile) : TileSource{};
        const bool is_same = tile != nullptr && before != nullptr
                                 ? source.surface == before->source.surface && *source.sheet == *before->source.sheet
                                 : tile == nullptr && before == nullptr;
        if (!is_same) {
            changes.push_back({key, source});
            for (const int side : {east, north, west, south}) {
                add(key + towards(side));
            }
        }
    }
    return changes;
}

Result<Array<TileChange>> cut_again(std::span<const Tile* const> tiles, const MeshHeader& header, const Layout& layout,
                                    const SharedMap<bool>& missing, const Jobs& jobs) {
    Array<TileChange> changes(tiles.size());
    parallel_for<SheetCutter>(jobs, tiles.size(), [&](std::size_t index, SheetCutter& cutter) {
        const std::shared_ptr<const Surface>& surface = tiles[index]->source.surface;
        changes[index] = {surface->key, {surface, share<Sheet>(cutter.cut(*surface, layout))}};
    });
    TileTable whole;
    const Array<TileKey> keys = rejoin(whole, changes, layout, {}, jobs);
    return prune({header, layout, whole, missing}, {}, keys);
}

}  // namespace byway::detail
