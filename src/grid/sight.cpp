// Lines of sight, followed from cell to cell in whole numbers.
#include "grid/grid_data.hpp"

namespace byway::detail::grid {
namespace {

class Sight {
  public:
    Sight(const Cells& cells, Local from, Local to)
        : cells_(cells), layout_(cells.layout()), from_(from), to_(to), end_(layout_.nearest_image(from, to)) {}

    [[nodiscard]] bool over_squares() const {
        const std::int64_t across = std::abs(end_.x - from_.x);
        const std::int64_t down = std::abs(end_.y - from_.y);
        for (Local at = from_; at != end_;) {
            // Compares how far along the line the next column and the next row begin.
            const std::int64_t order =
                (2 * std::abs(at.x - from_.x) + 1) * down - (2 * std::abs(at.y - from_.y) + 1) * across;
            const Local next = {order <= 0 ? at.x + (end_.x > from_.x ? 1 : -1) : at.x,
                                order >= 0 ? at.y + (end_.y > from_.y ? 1 : -1) : at.y};
            if (!passes(at, next)) {
                return false;
            }
            at = next;
        }
        return true;
    }

    /// A corner that is on the line counts as being on the side of `lean`, 1 or -1.
    [[nodiscard]] bool over_hexagons(std::int64_t lean) const {
        constexpr std::array<Axial, 6> round = {{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};
        const Axial start = layout_.axial(from_);
        const Axial end = layout_.axial(end_);
        for (Axial at = start; at != end;) {
            // In thirds of a step, the corner between two sides is the sum of their directions.
            const auto is_left = [&](Axial a, Axial b) {
                const Axial corner = {3 * (at.q - start.q) + a.q + b.q, 3 * (at.r - start.r) + a.r + b.r};
                return 2 * ((end.q - start.q) * corner.r - (end.r - start.r) * corner.q) + lean > 0;
            };
            std::size_t side = 0;
            while (is_left(round[(side + 5) % 6], round[side]) || !is_left(round[side], round[(side + 1) % 6])) {
                ++side;
            }
            const Axial next = {at.q + round[side].q, at.r + round[side].r};
            if (!passes(layout_.local(at), layout_.local(next))) {
                return false;
            }
            at = next;
        }
        return true;
    }

  private:
    /// The cells are neighbours, and have not been wrapped.
    [[nodiscard]] bool passes(Local from, Local to) const {
        const Local at = layout_.wrapped(from);
        Ways clear = cells_.open_round(at);
        Way taken = no_way;
        for (Way way = 0; way < 8; ++way) {
            const Local next = layout_.step(at, way);
            clear |= next == from_ || next == to_ ? bit(way) : 0;
            taken = moved(from, way) == to ? way : taken;
        }
        const Diagonals rule = layout_.def().diagonals;
        return has(cells_.moves(at, clear, rule == Diagonals::never ? Diagonals::only_if_no_obstacles : rule), taken);
    }

    const Cells& cells_;
    const Layout& layout_;
    Local from_;
    Local to_;
    Local end_;
};

}  // namespace

bool has_line_of_sight(const Cells& cells, Local from, Local to) {
    // Half way round a grid that wraps there are two lines, and both ends must choose the same one.
    if (cells.layout().index(to) < cells.layout().index(from)) {
        std::swap(from, to);
    }
    const Sight sight(cells, from, to);
    return cells.layout().is_hex() ? sight.over_hexagons(1) || sight.over_hexagons(-1) : sight.over_squares();
}

}  // namespace byway::detail::grid
