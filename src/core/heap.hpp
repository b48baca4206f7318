// A priority queue. It is ours because standard libraries differ in how they order equal keys.
#pragma once

#include "core/memory.hpp"

namespace byway::detail {

/// Indices, lowest key first. Of equal keys, the highest index comes first: in a search that is the newest node,
/// which has come furthest.
class Heap {
  public:
    struct Entry {
        double key;
        std::uint32_t index;
    };

    [[nodiscard]] bool empty() const { return !has_front_ && entries_.empty(); }
    [[nodiscard]] const Entry& top() const { return has_front_ ? front_ : entries_.front(); }
    void clear() {
        entries_.clear();
        has_front_ = false;
    }

    void push(double key, std::uint32_t index) {
        Entry entry = {key, index};
        if (empty() || before(entry, top())) {
            std::swap(entry, front_);
            if (!std::exchange(has_front_, true)) {
                return;
            }
        }
        entries_.emplace_back();
        rise(entries_.size() - 1, entry);
    }

    Entry pop() {
        if (std::exchange(has_front_, false)) {
            return front_;
        }
        const Entry first = entries_.front();
        const Entry last = entries_.back();
        entries_.pop_back();
        if (entries_.empty()) {
            return first;
        }
        // The hole sinks to a leaf and `last` rises from there, which takes half the comparisons of sinking `last`.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < entries_.size(); child = 2 * hole + 1) {
            if (child + 1 < entries_.size()) {
                child += static_cast<std::size_t>(before(entries_[child + 1], entries_[child]));
            }
            entries_[hole] = entries_[child];
            hole = child;
        }
        rise(hole, last);
        return first;
    }

  private:
    static bool before(const Entry& a, const Entry& b) { return a.key == b.key ? a.index > b.index : a.key < b.key; }

    void rise(std::size_t hole, Entry entry) {
        while (hole > 0 && before(entry, entries_[(hole - 1) / 2])) {
            entries_[hole] = entries_[(hole - 1) / 2];
            hole = (hole - 1) / 2;
        }
        entries_[hole] = entry;
    }

    Array<Entry> entries_;
    /// A guided search mostly takes next what it has just pushed, so that is kept out of the tree.
    Entry front_ = {};
    bool has_front_ = false;
};

}  // namespace byway::detail
