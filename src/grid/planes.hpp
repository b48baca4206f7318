// Two ways to keep something for every cell.
#pragma once

#include <algorithm>
#include <cstring>

#include "core/memory.hpp"
#include "grid/layout.hpp"

namespace byway::detail::grid {

/// A bit for each cell, line by line, inside a border of zeros. Eight bytes may be read on either side of any cell.
class BitLines {
  public:
    BitLines() = default;
    BitLines(std::int32_t length, std::int32_t lines)
        : pitch_(length / 8 + 1), bytes_(static_cast<std::size_t>((lines + 2) * pitch_ + 2 * margin)) {}

    /// `along` and `line` may each be one step outside.
    [[nodiscard]] bool get(std::int32_t along, std::int32_t line) const {
        return (*byte(along, line) >> (along & 7) & 1) != 0;
    }
    void set(std::int32_t along, std::int32_t line, bool value) {
        std::uint8_t& bits = bytes_[offset(along, line)];
        bits = static_cast<std::uint8_t>((bits & ~(1U << (along & 7))) | (value ? 1U : 0U) << (along & 7));
    }

    /// At least 57 cells from this one on, from the lowest bit up.
    [[nodiscard]] std::uint64_t onwards(std::int32_t along, std::int32_t line) const {
        return word(byte(along, line)) >> (along & 7);
    }
    /// At least 57 cells from this one back, from the highest bit down.
    [[nodiscard]] std::uint64_t backwards(std::int32_t along, std::int32_t line) const {
        return word(byte(along, line) - 7) << (~along & 7);
    }

    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }

  private:
    static_assert(std::endian::native == std::endian::little);
    static constexpr std::ptrdiff_t margin = 8;

    [[nodiscard]] std::size_t offset(std::int32_t along, std::int32_t line) const {
        return static_cast<std::size_t>(margin + (line + 1) * pitch_ + (along >> 3));
    }
    [[nodiscard]] const std::uint8_t* byte(std::int32_t along, std::int32_t line) const {
        return bytes_.data() + offset(along, line);
    }
    static std::uint64_t word(const std::uint8_t* first) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, first, sizeof bits);
        return bits;
    }

    std::ptrdiff_t pitch_ = 0;
    Array<std::uint8_t> bytes_;
};

/// The same bits by rows and by columns, so that a scan in either direction reads words.
struct BitPlane {
    BitLines rows;
    BitLines columns;

    BitPlane() = default;
    explicit BitPlane(const Layout& layout)
        : rows(layout.width(), layout.height()), columns(layout.height(), layout.width()) {}

    [[nodiscard]] bool get(Local at) const { return rows.get(at.x, at.y); }
    void set(Local at, bool value) {
        rows.set(at.x, at.y, value);
        columns.set(at.y, at.x, value);
    }
    [[nodiscard]] std::size_t bytes() const { return rows.bytes().size() + columns.bytes().size(); }
};

/// The region in squares of 16 cells a side.
class Blocks {
  public:
    static constexpr std::int32_t side = 16;
    static constexpr std::uint32_t cells = side * side;

    Blocks() = default;
    explicit Blocks(const Layout& layout)
        : last_(layout.whole().high),
          across_(static_cast<std::uint32_t>((layout.width() + side - 1) / side)),
          count_(across_ * static_cast<std::uint32_t>((layout.height() + side - 1) / side)) {}

    [[nodiscard]] std::uint32_t count() const { return count_; }
    [[nodiscard]] std::uint32_t across() const { return across_; }
    [[nodiscard]] std::uint32_t of(Local at) const {
        return static_cast<std::uint32_t>(at.y >> 4) * across_ + static_cast<std::uint32_t>(at.x >> 4);
    }
    /// A cell's place in its block.
    static std::uint32_t inner(Local at) { return static_cast<std::uint32_t>((at.y & 15) << 4 | (at.x & 15)); }
    [[nodiscard]] Box box(std::uint32_t block) const {
        const Local low = {static_cast<std::int32_t>(block % across_) * side,
                           static_cast<std::int32_t>(block / across_) * side};
        return {low, {std::min(low.x + side - 1, last_.x), std::min(low.y + side - 1, last_.y)}};
    }

  private:
    Local last_ = {};
    std::uint32_t across_ = 0;
    std::uint32_t count_ = 0;
};

/// A value for each cell, with memory only for the blocks in which one has been set.
template <typename T>
class SparsePlane {
  public:
    SparsePlane() = default;
    SparsePlane(const Layout& layout, T usual) : blocks_(layout), starts_(blocks_.count(), none), usual_(usual) {}

    [[nodiscard]] T get(Local at) const {
        const std::uint32_t start = starts_[blocks_.of(at)];
        return start == none ? usual_ : values_[start + Blocks::inner(at)];
    }
    void set(Local at, T value) {
        std::uint32_t& start = starts_[blocks_.of(at)];
        if (start == none) {
            start = count_of(values_);
            if (values_.size() == values_.capacity()) {
                values_.reserve(next_room() * Blocks::cells);
            }
            values_.insert(values_.end(), Blocks::cells, usual_);
        }
        values_[start + Blocks::inner(at)] = value;
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_held(starts_) + bytes_held(values_); }

  private:
    /// In blocks. It doubles, in steps that end at the whole grid, so the last step holds only one and a half of that.
    [[nodiscard]] std::size_t next_room() const {
        std::size_t room = starts_.size();
        while (room > 1 && (room + 1) / 2 > values_.size() / Blocks::cells) {
            room = (room + 1) / 2;
        }
        return room;
    }

    Blocks blocks_;
    Array<std::uint32_t> starts_;
    Array<T> values_;
    T usual_ = {};
};

}  // namespace byway::detail::grid
