// Immutable things by key. Copies of a map share its pages, and a change copies only the page that it is in.
#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "core/memory.hpp"
#include "geometry/point.hpp"

namespace byway::detail {

template <typename T>
class SharedMap {
  public:
    /// Null if there is none.
    [[nodiscard]] const T* find(Point key) const {
        const std::shared_ptr<const T>* found = slot(key);
        return found != nullptr ? found->get() : nullptr;
    }
    [[nodiscard]] std::shared_ptr<const T> share_of(Point key) const {
        const std::shared_ptr<const T>* found = slot(key);
        return found != nullptr ? *found : nullptr;
    }

    /// Null removes. While a map is changed, the one that it was copied from must live: a page that nothing else holds
    /// is then one of its own making, which no other thread can have seen.
    void set(Point key, std::shared_ptr<const T> value) {
        if (find(key) == value.get()) {
            return;
        }
        auto shelf = std::ranges::lower_bound(shelves_, page_key(key), {}, &Shelf::key);
        if (shelf == shelves_.end() || shelf->key != page_key(key)) {
            shelf = shelves_.insert(shelf, {page_key(key), 0, share<Page>()});
        } else if (shelf->page.use_count() > 1) {
            shelf->page = share<Page>(*shelf->page);
        }
        std::shared_ptr<const T>& place = (*shelf->page)[slot_of(key)];
        const int gain = static_cast<int>(value != nullptr) - static_cast<int>(place != nullptr);
        place = std::move(value);
        size_ += static_cast<std::size_t>(gain);
        shelf->count += gain;
        if (shelf->count == 0) {
            shelves_.erase(shelf);
        }
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }

    /// Calls `visit(key, thing)` for the keys in a box, in an order that depends only on the keys.
    template <typename Visit>
    void for_each_in(const Box& keys, Visit visit) const {
        auto shelf = std::ranges::lower_bound(shelves_, page_key(keys.min), {}, &Shelf::key);
        for (; shelf != shelves_.end() && shelf->key <= page_key(keys.max); ++shelf) {
            visit_page(*shelf, keys, visit);
        }
    }
    template <typename Visit>
    void for_each(Visit visit) const {
        for_each_in(everywhere, visit);
    }

    /// The same, but it may leave out the things that `other` has too.
    template <typename Visit>
    void for_each_not_in(const SharedMap& other, Visit visit) const {
        for (const Shelf& shelf : shelves_) {
            const auto twin = std::ranges::lower_bound(other.shelves_, shelf.key, {}, &Shelf::key);
            if (twin == other.shelves_.end() || twin->page != shelf.page) {
                visit_page(shelf, everywhere, visit);
            }
        }
    }

    [[nodiscard]] Array<const T*> list() const {
        Array<const T*> all;
        for_each([&](Point /*key*/, const T& thing) { all.push_back(&thing); });
        return all;
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_held(shelves_) + shelves_.size() * sizeof(Page); }

  private:
    static constexpr std::int32_t page_size = 16;
    static constexpr Box everywhere = {{-(1 << 30), -(1 << 30)}, {1 << 30, 1 << 30}};
    using Page = std::array<std::shared_ptr<const T>, std::size_t{page_size} * page_size>;
    struct Shelf {
        std::uint64_t key = 0;
        int count = 0;
        std::shared_ptr<Page> page;
    };

    static std::uint64_t page_key(Point key) { return sort_key({key.x >> 4, key.y >> 4}); }
    static std::size_t slot_of(Point key) { return static_cast<std::size_t>((key.y & 15) << 4 | (key.x & 15)); }

    [[nodiscard]] const std::shared_ptr<const T>* slot(Point key) const {
        const auto shelf = std::ranges::lower_bound(shelves_, page_key(key), {}, &Shelf::key);
        return shelf != shelves_.end() && shelf->key == page_key(key) ? &(*shelf->page)[slot_of(key)] : nullptr;
    }

    template <typename Visit>
    static void visit_page(const Shelf& shelf, const Box& keys, Visit& visit) {
        const Point first = {from_sort_key(shelf.key).x * page_size, from_sort_key(shelf.key).y * page_size};
        const Point last = {std::min(keys.max.x, first.x + page_size - 1),
                            std::min(keys.max.y, first.y + page_size - 1)};
        for (std::int32_t y = std::max(keys.min.y, first.y); y <= last.y; ++y) {
            for (std::int32_t x = std::max(keys.min.x, first.x); x <= last.x; ++x) {
                if (const T* thing = (*shelf.page)[slot_of({x, y})].get()) {
                    visit(Point{x, y}, *thing);
                }
            }
        }
    }

    /// Sorted by key.
    Array<Shelf> shelves_;
    std::size_t size_ = 0;
};

/// Puts numbered things into a map, 256 to a page and in order.
inline Point slot_key(std::uint32_t index) {
    return {static_cast<std::int32_t>(index & 15), static_cast<std::int32_t>(index >> 4)};
}

/// Changes a copy of the list at a key. An empty list is removed.
template <typename Item, typename Change>
void change_list(SharedMap<Array<Item>>& lists, Point key, Change change) {
    const Array<Item>* old = lists.find(key);
    Array<Item> list = old != nullptr ? *old : Array<Item>();
    change(list);
    lists.set(key, list.empty() ? nullptr : share<Array<Item>>(std::move(list)));
}

}  // namespace byway::detail
