#include "mesh/tile_table.hpp"

#include <tuple>

#include "core/index_map.hpp"
#include "core/parallel.hpp"

namespace byway::detail {
namespace {

struct NoScratch {};

/// Whether a neighbour that was joined to one tile fits the other too. Either may be null.
bool have_same_seams(const Tile* a, const Tile* b, int side) {
    const auto seams = [&](const Tile* tile) {
        return tile != nullptr ? tile->portals[side] : std::span<const std::uint32_t>();
    };
    const auto shape = [](const Tile* tile, std::uint32_t index) {
        const Tile::Edge& edge = tile->edges[index];
        return std::tuple(edge.from, tile->edges[edge.next].from, tile->polygons[edge.polygon].ground);
    };
    return std::ranges::equal(seams(a), seams(b),
                              [&](std::uint32_t i, std::uint32_t j) { return shape(a, i) == shape(b, j); });
}

/// The polygon of the same layer that holds a point, or is nearest to it.
const Tile::Polygon* polygon_holding(const Tile& tile, Vec2 point, std::uint32_t layer) {
    const Tile::Polygon* best = nullptr;
    double least = infinity;
    tile.grid.for_each_near(point, 2, [&](std::uint32_t index) {
        const Tile::Polygon& polygon = tile.polygons[index];
        if (least > 0 && polygon.layer == layer && polygon.box.squared_distance(point) <= 4) {
            const Vec2 gap = nearest_in(tile.edges_of(polygon), point) - point;
            if (dot(gap, gap) < least) {
                least = dot(gap, gap);
                best = &polygon;
            }
        }
    });
    return best;
}

/// Obstacles only make ways longer, so what holds for the ground without them is still safe.
void derive_marks(Tile& tile, const Tile& plain, double quantum) {
    tile.marks.resize(tile.vertices.size());
    Array<bool> is_done(tile.vertices.size());
    for (const Tile::Polygon& polygon : tile.polygons) {
        const Vec2 middle = tile.middle_of(polygon);
        for (const Tile::Edge& edge : tile.edges_of(polygon)) {
            if (is_done[edge.vertex]) {
                continue;
            }
            is_done[edge.vertex] = true;
            // From a little inside, because a vertex may touch ground that it is not joined to.
            const Vec2 at = to_vec2(edge.from);
            const Vec2 inside = at + (middle - at) * (1 / std::max(1.0, length(middle - at)));
            if (const Tile::Polygon* old = polygon_holding(plain, inside, polygon.layer)) {
                tile.marks[edge.vertex] = plain.marks_at(*old, at, quantum);
            }
        }
    }
}

class Joiner {
  public:
    Joiner(const TileTable& table, std::span<const TileChange> changes, const Layout& layout, Original original)
        : table_(table), changes_(changes), layout_(layout), original_(original) {
        for (std::uint32_t i = 0; i < changes.size(); ++i) {
            changed_.find_or_add(sort_key(changes[i].key), i);
        }
    }

    [[nodiscard]] bool is_changed(TileKey key) const { return changed_.find(sort_key(key)) != none; }

    [[nodiscard]] std::shared_ptr<const Tile> make(TileKey key) const {
        const TileSource* source = source_at(key);
        if (source == nullptr) {
            return nullptr;
        }
        std::array<const TileSource*, 4> neighbours = {};
        bool is_as_original = has_original_source(key);
        for (const int side : {east, north, west, south}) {
            neighbours[side] = source_at(key + towards(side));
            is_as_original = is_as_original && has_original_source(key + towards(side));
        }
        if (is_as_original) {
            return original_.tiles->share_of(key);
        }
        const auto tile = share<Tile>(make_tile(*source, neighbours, layout_));
        if (original_.quantum > 0 && !source->marks) {
            derive_marks(*tile, *original_.tiles->find(key), original_.quantum);
        }
        return tile;
    }

  private:
    [[nodiscard]] const TileSource* source_at(TileKey key) const {
        if (const std::uint32_t index = changed_.find(sort_key(key)); index != none) {
            return changes_[index].source.surface ? &changes_[index].source : nullptr;
        }
        const Tile* tile = table_.find(key);
        return tile != nullptr ? &tile->source : nullptr;
    }

    [[nodiscard]] bool has_original_source(TileKey key) const {
        if (original_.tiles == nullptr) {
            return false;
        }
        const TileSource* own = source_at(key);
        const Tile* other = original_.tiles->find(key);
        return own != nullptr && other != nullptr ? *own == other->source : own == nullptr && other == nullptr;
    }

    const TileTable& table_;
    std::span<const TileChange> changes_;
    const Layout& layout_;
    Original original_;
    IndexMap changed_;
};

}  // namespace

Array<TileKey> rejoin(TileTable& table, std::span<const TileChange> changes, const Layout& layout, Original original,
                      const Jobs& jobs) {
    const Joiner joiner(table, changes, layout, original);
    Array<TileKey> keys;
    Array<std::shared_ptr<const Tile>> tiles;
    const auto make_the_rest = [&] {
        const std::size_t first = tiles.size();
        tiles.resize(keys.size());
        parallel_for<NoScratch>(jobs, keys.size() - first, [&](std::size_t i, NoScratch& /*scratch*/) {
            tiles[first + i] = joiner.make(keys[first + i]);
        });
    };
    std::ranges::transform(changes, std::back_inserter(keys), &TileChange::key);
    make_the_rest();

    IndexMap added;
    for (std::size_t i = 0; i < changes.size(); ++i) {
        for (const int side : {east, north, west, south}) {
            const TileKey next = keys[i] + towards(side);
            if (!joiner.is_changed(next) && !have_same_seams(table.find(keys[i]), tiles[i].get(), side) &&
                added.find_or_add(sort_key(next), count_of(keys)) == keys.size()) {
                keys.push_back(next);
            }
        }
    }
    make_the_rest();
    for (std::size_t i = 0; i < keys.size(); ++i) {
        table.set(keys[i], tiles[i]);
    }
    return keys;
}

}  // namespace byway::detail
