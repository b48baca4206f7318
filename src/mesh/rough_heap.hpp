// The queue of the mesh searches. A key and its index are one word, so that comparing them takes no branch.
#pragma once

#include <bit>

#include "core/memory.hpp"

namespace byway::detail {

/// Indices, lowest key first. Keys must not be negative, and are rounded to floats. Of equal keys, the highest index
/// comes first.
class RoughHeap {
  public:
    [[nodiscard]] bool empty() const { return size_ == 0 && front_ == nothing; }
    [[nodiscard]] std::uint32_t top() const { return index_of(front_ != nothing ? front_ : words_[0]); }
    void clear() {
        words_.assign(branches, nothing);
        size_ = 0;
        front_ = nothing;
    }

    void push(double key, std::uint32_t index) { push_word(word_of(key, index)); }
    /// It comes after all that have no higher a key, however those were rounded.
    void push_behind(double key, std::uint32_t index) { push_word(word_of(key, index) + (Word{1} << 32)); }

    std::uint32_t pop() {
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

    static Word word_of(double key, std::uint32_t index) {
        return Word{std::bit_cast<std::uint32_t>(static_cast<float>(key))} << 32 | ~index;
    }
    static std::uint32_t index_of(Word word) { return ~static_cast<std::uint32_t>(word); }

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
};

}  // namespace byway::detail
