// Two ways to put indices into groups.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>

#include "core/memory.hpp"

namespace byway::detail {

/// Disjoint sets. Each is named by its lowest member, whatever the order of the joins.
class UnionFind {
  public:
    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), 0U);
    }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

  private:
    Array<std::uint32_t> parents_;
};

/// Items sorted into numbered lists by a counting sort. Each list keeps the order in which its items came.
template <typename Item>
class Lists {
  public:
    /// `produce(add)` is called twice, and must call `add(list, item)` for the same items each time.
    template <typename Produce>
    void build(std::size_t list_count, Produce produce) {
        starts_.assign(list_count + 2, 0);
        produce([&](std::size_t list, const Item& /*item*/) { ++starts_[list + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        produce([&](std::size_t list, const Item& item) { items_[starts_[list + 1]++] = item; });
    }

    /// From pairs of a list and an item.
    void build_from(std::size_t list_count, const Array<std::pair<std::uint32_t, Item>>& pairs) {
        build(list_count, [&](auto add) {
            for (const auto& [list, item] : pairs) {
                add(list, item);
            }
        });
    }

    std::span<Item> operator[](std::size_t list) {
        return {items_.data() + starts_[list], starts_[list + 1] - starts_[list]};
    }
    std::span<const Item> operator[](std::size_t list) const {
        return {items_.data() + starts_[list], starts_[list + 1] - starts_[list]};
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_held(starts_) + bytes_held(items_); }

  private:
    Array<std::uint32_t> starts_;
    Array<Item> items_;
};

}  // namespace byway::detail
