// The queue of the mesh searches. A key and its index are one word, so that comparing them takes no branch.
#pragma once

#include <bit>

#include "core/heap.hpp"

namespace byway::detail {

/// Indices below 2^31, lowest key first. Of equal keys, the highest index comes first.
///
/// Keys are rounded to floats, from a base. Past a very dear link they would all round alike, and the search would lose
/// its order. So keys that are far above the base wait, unrounded, and the base moves up when only they are left. None
/// should be pushed that is much below the last one that was popped.
class RoughHeap {
  public:
    [[nodiscard]] bool empty() const { return !has_near() && far_.empty(); }
    /// What will probably be popped next, or `none`.
    [[nodiscard]] std::uint32_t peek() const {
        return has_near() ? index_of(front_ != nothing ? front_ : words_[0]) : none;
    }
    void clear() {
        words_.assign(branches, nothing);
        size_ = 0;
        front_ = nothing;
        far_.clear();
        base_ = 0;
    }

    void push(double key, std::uint32_t index) { push(key, index, 0); }
    /// It comes after all that have no higher a key, however those were rounded.
    void push_behind(double key, std::uint32_t index) { push(key, index, 1); }

    std::uint32_t pop() {
        if (!has_near()) {
            move_base();
        }
        if (front_ != nothing) {
            return index_of(std::exchange(front_, nothing));
        }
        Word* words = words_.data();
        const Word first = words[0];
        const Word last = std::exchange(words[--size_], nothing);
        if (size_ == 0) {
            return index_of(first);
        }
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size_; child = branches * hole + 1) {
            const std::size_t left = child + static_cast<std::size_t>(words[child + 1] < words[child]);
            const std::size_t right = child + 2 + static_cast<std::size_t>(words[child + 3] < words[child + 2]);
            const std::size_t least = words[right] < words[left] ? right : left;
            words[hole] = words[least];
            hole = least;
        }
        rise(hole, last);
        return index_of(first);
    }

  private:
    using Word = std::uint64_t;
    static constexpr Word nothing = ~Word{0};
    static constexpr std::size_t branches = 4;
    /// Floats tell keys apart to about a cell, this many steps above the base.
    static constexpr double near_span = 0x1p32;
    /// In place of infinity, which cannot be a base.
    static constexpr double highest_key = 0x1p80;

    static std::uint32_t index_of(Word word) { return ~static_cast<std::uint32_t>(word); }

    [[nodiscard]] bool has_near() const { return size_ != 0 || front_ != nothing; }

    /// `delay` is 1 to round the key up by one more place, or else 0.
    void push(double key, std::uint32_t index, std::uint32_t delay) {
        if (key - base_ >= near_span) {
            far_.push(std::min(key, highest_key), index << 1 | delay);
            return;
        }
        const auto rounded = std::bit_cast<std::uint32_t>(static_cast<float>(std::max(key - base_, 0.0)));
        push_word(Word{rounded + delay} << 32 | ~index);
    }

    void move_base() {
        base_ = far_.top().key;
        while (!far_.empty() && far_.top().key - base_ < near_span) {
            const auto [key, tagged] = far_.pop();
            push(key, tagged >> 1, tagged & 1);
        }
    }

    void push_word(Word word) {
        if (word < std::min(front_, words_[0])) {
            word = std::exchange(front_, word);
            if (word == nothing) {
                return;
            }
        }
        if (size_ + branches == words_.size()) {
            words_.push_back(nothing);
        }
        rise(size_++, word);
    }

    void rise(std::size_t hole, Word word) {
        Word* words = words_.data();
        while (hole > 0 && word < words[(hole - 1) / branches]) {
            words[hole] = words[(hole - 1) / branches];
            hole = (hole - 1) / branches;
        }
        words[hole] = word;
    }

    /// A tree of `size_` words, and then enough of `nothing` that each parent has all its children.
    Array<Word> words_;
    std::size_t size_ = 0;
    /// A guided search mostly takes next what it has just pushed, so that is kept out of the tree.
    Word front_ = nothing;
    double base_ = 0;
    /// Each has its index times two, plus its delay.
    Heap far_;
};

}  // namespace byway::detail
