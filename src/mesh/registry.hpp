// The obstacles or the links of a mesh, by id and by the tiles that they are near.
#pragma once

#include "mesh/shared_map.hpp"

namespace byway::detail {

/// A Thing has a `generation`, and `places`: boxes of tile keys, which need not be loaded.
template <typename Thing>
class Registry {
  public:
    static constexpr std::uint32_t most = 1 << 24;

    [[nodiscard]] std::size_t size() const { return things_.size(); }
    [[nodiscard]] const Thing* at(std::uint32_t index) const { return things_.find(slot_key(index)); }
    [[nodiscard]] std::shared_ptr<const Thing> share_of(std::uint32_t index) const {
        return things_.share_of(slot_key(index));
    }
    /// Null for a stale id.
    template <typename Kind>
    [[nodiscard]] const Thing* find(Id<Kind> id) const {
        const Thing* thing = at(id.index);
        return thing != nullptr && thing->generation == id.generation ? thing : nullptr;
    }

    /// The lowest, so that it depends only on what is there.
    std::uint32_t free_index() {
        while (at(first_free_) != nullptr) {
            ++first_free_;
        }
        return first_free_;
    }

    /// Null removes.
    void set(std::uint32_t index, std::shared_ptr<const Thing> thing) {
        if (const Thing* old = at(index)) {
            change_places(*old, [&](Array<std::uint32_t>& list) { std::erase(list, index); });
        }
        if (thing) {
            change_places(*thing, [&](Array<std::uint32_t>& list) { list.push_back(index); });
        } else {
            first_free_ = std::min(first_free_, index);
        }
        things_.set(slot_key(index), std::move(thing));
    }

    /// Calls `visit(index, thing)` in the order of the indices.
    template <typename Visit>
    void for_each(Visit visit) const {
        things_.for_each(
            [&](Point key, const Thing& thing) { visit(static_cast<std::uint32_t>(key.y << 4 | key.x), thing); });
    }

    /// Adds the indices of those that may be near a tile, in no particular order.
    void add_near(Point tile, Array<std::uint32_t>& indices) const {
        for (const Point key : {tile, all_tiles}) {
            if (const Array<std::uint32_t>* list = near_.find(key)) {
                indices.insert(indices.end(), list->begin(), list->end());
            }
        }
    }

    /// Calls `visit(thing)` for the same, without allocating.
    template <typename Visit>
    void for_each_near(Point tile, Visit visit) const {
        for (const Point key : {tile, all_tiles}) {
            if (const Array<std::uint32_t>* list = near_.find(key)) {
                std::ranges::for_each(*list, [&](std::uint32_t index) { visit(*at(index)); });
            }
        }
    }

    [[nodiscard]] std::size_t bytes() const { return things_.bytes() + near_.bytes() + size() * sizeof(Thing); }

  private:
    /// Things that cover very many tiles are listed once, under this key, which no tile has.
    static constexpr Point all_tiles = {1 << 29, 1 << 29};
    static constexpr double most_tiles_listed = 256;

    template <typename Change>
    void change_places(const Thing& thing, Change change) {
        for (const Box& box : thing.places) {
            if ((box.max.x - box.min.x + 1.0) * (box.max.y - box.min.y + 1.0) > most_tiles_listed) {
                change_list(near_, all_tiles, change);
                continue;
            }
            for (std::int32_t y = box.min.y; y <= box.max.y; ++y) {
                for (std::int32_t x = box.min.x; x <= box.max.x; ++x) {
                    change_list(near_, {x, y}, change);
                }
            }
        }
    }

    SharedMap<Thing> things_;
    SharedMap<Array<std::uint32_t>> near_;
    /// No lower index is free.
    std::uint32_t first_free_ = 0;
};

}  // namespace byway::detail
