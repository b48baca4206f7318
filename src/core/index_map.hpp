// A hash table from 64-bit keys to indices. It cannot be iterated, so its order never reaches a result.
#pragma once

#include "core/memory.hpp"

namespace byway::detail {

class IndexMap {
  public:
    /// Costs as much as what was added, not as the largest size that the table has had.
    void clear() {
        for (const std::uint32_t slot : used_) {
            slots_[slot].index = none;
        }
        used_.clear();
    }

    /// Makes room, so that this many keys can be added without allocating.
    void reserve(std::size_t count) {
        while (2 * count >= slots_.size()) {
            grow();
        }
        used_.reserve(count);
    }

    /// The key's index. A new key gets `fresh`.
    std::uint32_t find_or_add(std::uint64_t key, std::uint32_t fresh) {
        if (2 * used_.size() >= slots_.size()) {
            grow();
        }
        const std::uint32_t slot = slot_for(key);
        if (slots_[slot].index == none) {
            slots_[slot] = {key, fresh};
            used_.push_back(slot);
        }
        return slots_[slot].index;
    }

    /// The key's index, or `none`.
    [[nodiscard]] std::uint32_t find(std::uint64_t key) const {
        return slots_.empty() ? none : slots_[slot_for(key)].index;
    }

  private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t index = none;
    };

    [[nodiscard]] std::uint32_t slot_for(std::uint64_t key) const {
        const std::uint32_t last = count_of(slots_) - 1;
        auto slot = static_cast<std::uint32_t>(((key ^ key >> 29) * 0x9E3779B97F4A7C15) >> 32) & last;
        while (slots_[slot].index != none && slots_[slot].key != key) {
            slot = (slot + 1) & last;
        }
        return slot;
    }

    void grow() {
        Array<Slot> old(slots_.empty() ? 64 : 2 * slots_.size(), slots_.get_allocator());
        old.swap(slots_);
        for (std::uint32_t& slot : used_) {
            const Slot moved = old[slot];
            slot = slot_for(moved.key);
            slots_[slot] = moved;
        }
    }

    Array<Slot> slots_;
    Array<std::uint32_t> used_;
};

}  // namespace byway::detail
