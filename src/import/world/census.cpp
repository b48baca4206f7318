#include "import/world/census.hpp"

#include "mesh/locate.hpp"

namespace byway::detail {

TileTable Census::join_those_in(const Box& box, std::span<const TileSource> tiles, const Jobs& jobs) const {
    Array<TileChange> changes;
    for (const TileSource& source : tiles) {
        if (box.contains(source.surface->key)) {
            changes.push_back({source.surface->key, source});
        }
    }
    TileTable table;
    rejoin(table, changes, layout_, {}, jobs);
    return table;
}

/// A tile's regions are the same whichever neighbours it has been joined to.
std::uint32_t Census::first_region_of(const Tile& tile) {
    const std::uint32_t first = first_regions_.find_or_add(sort_key(tile.key), count_of(region_sizes_));
    if (first == region_sizes_.size()) {
        std::ranges::transform(tile.regions, std::back_inserter(region_sizes_), &Tile::Region::size);
    }
    return first;
}

void Census::count(Point group, std::span<const TileSource> tiles, const Jobs& jobs) {
    const Box own = tiles_of_group(group);
    const TileTable table = join_those_in({own.min, own.max + Point{1, 1}}, tiles, jobs);
    const auto region_of = [&](const Tile& tile, std::uint32_t edge) {
        return first_region_of(tile) + tile.polygons[tile.edges[edge].polygon].region;
    };
    Array<std::pair<std::uint32_t, std::uint32_t>> joins;
    for (const Tile* tile : table.list()) {
        if (!own.contains(tile->key) || tile->regions.empty()) {
            continue;
        }
        first_region_of(*tile);
        for (const std::uint32_t exit : tile->exits) {
            const auto [next, entrance] = behind(table, *tile, exit);
            joins.emplace_back(std::minmax({region_of(*tile, exit), region_of(*next, entrance)}));
        }
    }
    sort_and_merge(joins);
    joins_.insert(joins_.end(), joins.begin(), joins.end());
}

std::uint32_t Census::region_at(Vec3 seed, const ShardSetData& shards, const Jobs& jobs) {
    const Vec3 point = layout_.to_steps(seed);
    const Box tiles = layout_.tiles_round(plan(point), plan(point), layout_.snap_range + layout_.tile);
    Array<GroundChange> ground(shards.recipe.header.sizes.size());
    shards.groups.for_each_in(groups_over(tiles), [&](Point group) { shards.read(group, ground); });
    const TileTable table = join_those_in(tiles, ground[size_].tiles, jobs);
    const Spot spot = nearest_spot({table, layout_}, point, layout_.snap_range);
    return spot ? first_region_of(*spot.tile) + spot.in().region : none;
}

void Census::judge(const ShardSetData& shards, const Jobs& jobs) {
    const MeshHeader& header = shards.recipe.header;
    const std::uint32_t regions = count_of(region_sizes_);
    UnionFind islands;
    islands.reset(regions);
    for (const auto& [a, b] : joins_) {
        islands.join(a, b);
    }
    Array<double> island_sizes(regions);
    for (std::uint32_t region = 0; region < regions; ++region) {
        island_sizes[islands.find(region)] += region_sizes_[region];
    }
    Array<bool> is_seeded(regions);
    for (const Vec3 seed : regions > 0 ? header.seeds : std::span<const Vec3>()) {
        const std::uint32_t region = region_at(seed, shards, jobs);
        if (region == none) {
            fail(ErrorCode::invalid_argument, "only the ground that can be reached from ", seed, " is to be kept, but ",
                 "no walkable ground is within ", layout_.snap_range * layout_.step, " of that point");
        }
        is_seeded[islands.find(region)] = true;
    }
    const double least = header.settings.min_island.value_or(0) / (layout_.step * layout_.step);
    for (std::uint32_t region = 0; region < regions; ++region) {
        const std::uint32_t island = islands.find(region);
        is_kept_.push_back(header.seeds.empty() ? island_sizes[island] >= least : is_seeded[island]);
    }
}

TileSource Census::pruned(const TileSource& source) const {
    const Tile tile = make_tile(source, {}, layout_);
    const std::uint32_t first = first_regions_.find(sort_key(tile.key));
    Array<bool> keep;
    for (const Tile::Polygon& polygon : tile.polygons) {
        keep.push_back(is_kept_[first + polygon.region]);
    }
    return {source.surface, share<Sheet>(filtered(*source.sheet, keep))};
}

}  // namespace byway::detail
