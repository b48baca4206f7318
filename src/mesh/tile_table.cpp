#include "mesh/tile_table.hpp"

namespace byway::detail {

void TileTable::put(std::span<const std::shared_ptr<const Tile>> tiles) {
    Array<std::pair<Point, std::uint32_t>> by_page;
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        by_page.emplace_back(page_key(tiles[i]->key), i);
        extent_.include(tiles[i]->key);
    }
    std::ranges::sort(by_page);
    for (auto next = by_page.begin(); next != by_page.end();) {
        const Point key = next->first;
        auto shelf = std::ranges::lower_bound(shelves_, key, {}, &Shelf::key);
        if (shelf == shelves_.end() || shelf->key != key) {
            shelf = shelves_.insert(shelf, {key, nullptr});
        }
        const std::shared_ptr<Page> page = shelf->page ? share<Page>(*shelf->page) : share<Page>();
        for (; next != by_page.end() && next->first == key; ++next) {
            (*page)[slot_of(tiles[next->second]->key)] = tiles[next->second];
        }
        shelf->page = page;
    }
}

Array<const Tile*> TileTable::list() const {
    Array<const Tile*> tiles;
    for_each_in(extent_, [&](const Tile& tile) { tiles.push_back(&tile); });
    return tiles;
}

}  // namespace byway::detail
