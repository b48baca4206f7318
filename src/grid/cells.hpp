// What each cell of a grid is, and the steps that this allows.
#pragma once

#include "grid/planes.hpp"

namespace byway::detail::grid {

/// Bounds on a changing set of weights, within 0.4%. Counting them in bins keeps an edit's cost off the grid's size.
class WeightRange {
  public:
    void add(double weight, std::uint32_t count = 1);
    void remove(double weight);

    [[nodiscard]] double lowest() const { return start_of(bins_.front().key); }
    [[nodiscard]] double highest() const { return start_of(bins_.back().key + 1); }
    [[nodiscard]] std::size_t bytes() const { return bytes_held(bins_); }

  private:
    struct Bin {
        std::uint32_t key = 0;
        std::uint32_t count = 0;
    };

    /// A key is a weight's exponent and the top 8 bits of its fraction, which sort as the weights do.
    static constexpr int key_shift = 44;
    static std::uint32_t key_of(double weight) {
        return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(weight) >> key_shift);
    }
    static double start_of(std::uint32_t key) { return std::bit_cast<double>(std::uint64_t{key} << key_shift); }

    /// In order, and none empty.
    Array<Bin> bins_;
};

/// The steps from a square, given which of its neighbours are open.
constexpr Ways square_moves(Ways open, Diagonals rule) {
    const auto straight = static_cast<Ways>(open & straight_ways);
    const Ways after_one = std::rotl(straight, 1);
    const Ways before_one = std::rotr(straight, 1);
    switch (rule) {
        case Diagonals::always:
            return open;
        case Diagonals::at_least_one_walkable:
            return straight | (open & (after_one | before_one));
        case Diagonals::only_if_no_obstacles:
            return straight | (open & after_one & before_one);
        default:
            return straight;
    }
}

/// The directions of the set bits in a square of three rows of three.
inline constexpr std::array<Ways, 512> ways_in_square = [] {
    std::array<Ways, 512> table = {};
    for (unsigned square = 0; square < table.size(); ++square) {
        for (Way way = 0; way < 8; ++way) {
            table[square] |= static_cast<Ways>((square >> (3 * steps[way].y + steps[way].x + 4) & 1) << way);
        }
    }
    return table;
}();

class Cells {
  public:
    Cells() = default;
    /// All are solid.
    explicit Cells(const Layout& layout);

    [[nodiscard]] const Layout& layout() const { return layout_; }

    /// The cell may be one step outside the region.
    [[nodiscard]] bool is_open(Local at) const { return open_.get(at); }
    [[nodiscard]] double weight(Local at) const { return weights_.get(at); }
    [[nodiscard]] bool has_walls() const { return wall_count_ != 0; }
    [[nodiscard]] Ways walls(Local at) const { return wall_count_ == 0 ? 0 : walls_.get(at); }

    /// The directions of the open cells among the eight round one.
    [[nodiscard]] Ways open_round(Local at) const {
        if (layout_.wraps() && !Box{{1, 1}, {layout_.width() - 2, layout_.height() - 2}}.contains(at)) {
            return open_round_edge(at);
        }
        const auto three = [&](std::int32_t y) { return open_.rows.onwards(at.x - 1, y) & 7; };
        return ways_in_square[three(at.y - 1) | three(at.y) << 3 | three(at.y + 1) << 6];
    }
    /// The steps from a cell, whether or not it is open itself, if these cells round it are.
    [[nodiscard]] Ways moves(Local at, Ways open, Diagonals rule) const {
        if (layout_.is_hex()) {
            return open & layout_.sides(at) & ~walls(at);
        }
        return wall_count_ == 0 ? square_moves(open, rule) : moves_among_walls(at, open, rule);
    }
    [[nodiscard]] Ways moves(Local at) const { return moves(at, open_round(at), layout_.def().diagonals); }

    /// These two return whether anything changed.
    bool set_open(Local at, bool is_open);
    bool set_weight(Local at, double weight);
    void set_wall(Local at, Way side, bool is_there);
    /// Must follow changes of weights or walls in this box.
    void update_rough(Box changed);

    [[nodiscard]] const BitPlane& open() const { return open_; }
    /// The cells with a wall or a change of weight within one step, where a jump must stop. It is kept only for squares
    /// that do not wrap.
    [[nodiscard]] const BitPlane& rough() const { return rough_; }
    [[nodiscard]] bool has_rough() const { return rough_count_ != 0; }
    [[nodiscard]] const WeightRange& weight_range() const { return weight_range_; }

    /// Without the islands.
    [[nodiscard]] GridInfo info() const;

  private:
    [[nodiscard]] Ways open_round_edge(Local at) const;
    [[nodiscard]] Ways moves_among_walls(Local at, Ways open, Diagonals rule) const;

    Layout layout_;
    BitPlane open_;
    BitPlane rough_;
    SparsePlane<double> weights_;
    /// Each wall is in both of its cells.
    SparsePlane<Ways> walls_;
    WeightRange weight_range_;
    std::int64_t open_count_ = 0;
    std::int64_t rough_count_ = 0;
    std::int64_t weighted_count_ = 0;
    std::int64_t wall_count_ = 0;
};

}  // namespace byway::detail::grid
