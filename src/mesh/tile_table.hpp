// Tiles by key. Copies of a table share its pages, and a change copies only the page that it is in.
#pragma once

#include "mesh/tile.hpp"

namespace byway::detail {

class TileTable {
  public:
    /// Null if there is none.
    [[nodiscard]] const Tile* find(TileKey key) const {
        const auto shelf = std::ranges::lower_bound(shelves_, page_key(key), {}, &Shelf::key);
        return shelf != shelves_.end() && shelf->key == page_key(key) ? (*shelf->page)[slot_of(key)].get() : nullptr;
    }

    /// Adds tiles, or replaces those with the same keys.
    void put(std::span<const std::shared_ptr<const Tile>> tiles);

    /// A box round the keys of all tiles.
    [[nodiscard]] const Box& extent() const { return extent_; }

    /// Calls `visit(tile)` for the tiles with keys in a box, in an order that depends only on the keys.
    template <typename Visit>
    void for_each_in(const Box& keys, Visit visit) const {
        auto shelf = std::ranges::lower_bound(shelves_, page_key(keys.min), {}, &Shelf::key);
        for (; shelf != shelves_.end() && shelf->key <= page_key(keys.max); ++shelf) {
            const Point first = {shelf->key.x * page_size, shelf->key.y * page_size};
            const Point last = {std::min(keys.max.x, first.x + page_size - 1),
                                std::min(keys.max.y, first.y + page_size - 1)};
            for (std::int32_t y = std::max(keys.min.y, first.y); y <= last.y; ++y) {
                for (std::int32_t x = std::max(keys.min.x, first.x); x <= last.x; ++x) {
                    if (const Tile* tile = (*shelf->page)[slot_of({x, y})].get()) {
                        visit(*tile);
                    }
                }
            }
        }
    }

    /// All tiles, in that order.
    [[nodiscard]] Array<const Tile*> list() const;
    [[nodiscard]] std::size_t bytes() const { return bytes_held(shelves_) + shelves_.size() * sizeof(Page); }

  private:
    static constexpr std::int32_t page_size = 16;
    using Page = std::array<std::shared_ptr<const Tile>, std::size_t{page_size} * page_size>;
    struct Shelf {
        Point key;
        std::shared_ptr<const Page> page;
    };

    static Point page_key(TileKey key) { return {key.x >> 4, key.y >> 4}; }
    static std::size_t slot_of(TileKey key) { return static_cast<std::size_t>((key.y & 15) << 4 | (key.x & 15)); }

    /// Sorted by key.
    Array<Shelf> shelves_;
    Box extent_;
};

}  // namespace byway::detail
