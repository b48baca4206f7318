#include "grid/jump_search.hpp"

#include <numbers>

namespace byway::detail::grid {
namespace {

/// Of the 57 cells that a read is sure to give, the first is behind the scan, and the last is only looked ahead to.
constexpr int scan_stride = 55;

/// A word of cells along a scan, in either direction.
template <int Sign>
struct Along {
    static constexpr std::uint64_t fresh = ((std::uint64_t{1} << scan_stride) - 1) << (Sign > 0 ? 1 : 63 - scan_stride);

    static std::uint64_t read(const BitLines& bits, std::int32_t along, std::int32_t line) {
        return Sign > 0 ? bits.onwards(along, line) : bits.backwards(along, line);
    }
    /// Puts in each cell's place the bit of the one behind it, or ahead of it.
    static std::uint64_t behind(std::uint64_t cells) { return Sign > 0 ? cells << 1 : cells >> 1; }
    static std::uint64_t ahead(std::uint64_t cells) { return Sign > 0 ? cells >> 1 : cells << 1; }
    static int first(std::uint64_t cells) { return Sign > 0 ? std::countr_zero(cells) : std::countl_zero(cells); }
    static bool has(std::uint64_t cells, int place) { return (cells >> (Sign > 0 ? place : 63 - place) & 1) != 0; }
};

struct Scan {
    /// To the last open cell that it came to.
    std::int32_t steps = 0;
    /// Whether paths may turn there. If not, a solid cell is next.
    bool has_turn = false;
};

/// With four neighbours, steps along y stand in for diagonal ones: they come first, and scans along x branch from them.
template <Diagonals Rule, bool HasRough>
class Jumper {
  public:
    Jumper(const Cells& cells, Box targets, Frontier& frontier, std::uint32_t node)
        : cells_(cells),
          targets_(targets),
          frontier_(frontier),
          node_(node),
          diagonal_(searched_diagonal(cells.layout())),
          lowest_weight_(cells.weight_range().lowest()),
          weight_(cells.weight({0, 0})) {}

    void expand() {
        const Frontier::Node node = frontier_[node_];
        const Local at = cells_.layout().local(node.place);
        const bool is_rough = HasRough && cells_.rough().get(at);
        const Ways open = cells_.open_round(at);
        Ways ways = is_rough ? cells_.moves(at, open, Rule) : square_moves(open, Rule);
        if (node.way != no_way) {
            ways &= is_rough ? ~bypassed(at, node.way, ways) : successors(open, node.way);
        }
        go_each(at, node.cost, ways, std::make_integer_sequence<Way, 8>());
    }

  private:
    static constexpr bool cuts_corners = Rule == Diagonals::always || Rule == Diagonals::at_least_one_walkable;
    static constexpr bool has_diagonals = Rule != Diagonals::never;

    static constexpr bool leads(Way way) { return has_diagonals ? is_diagonal(way) : steps[way].y != 0; }

    /// Each direction gets code of its own, which has no branches on it.
    template <Way... Directions>
    void go_each(Local from, double cost, Ways ways, std::integer_sequence<Way, Directions...> /*all*/) {
        ((has(ways, Directions) ? go<Directions>(from, cost) : void()), ...);
    }

    /// The ways on from a cell that was entered by `way`, which the cell before has no better way to.
    static Ways successors(Ways open, Way way) {
        Ways ways = bit(way);
        for (const int side : {-1, 1}) {
            const auto to = [&](int eighths) { return bit(turned(way, side * eighths)); };
            if (leads(way)) {
                ways |= to(has_diagonals ? 1 : 2) | (cuts_corners && (open & to(3)) == 0 ? to(2) : 0);
            } else if (cuts_corners) {
                ways |= (open & to(2)) == 0 ? to(1) : 0;
            } else {
                ways |= (open & to(3)) == 0 ? to(1) | to(2) : 0;
            }
        }
        return ways;
    }

    /// The neighbours of a rough cell that the cell before reaches more cheaply, or as cheaply and with a straight step
    /// last.
    Ways bypassed(Local at, Way way, Ways ways) const {
        const Local before = moved(at, opposite(way));
        const Ways from_before = cells_.moves(before, cells_.open_round(before), Rule);
        const double here = cells_.weight(at);
        Ways found = bit(opposite(way));
        for (const int side : {-1, 1}) {
            const auto to = [&](int eighths) { return turned(way, side * eighths); };
            const auto weight = [&](int eighths) { return cells_.weight(moved(at, to(eighths))); };
            const auto is_walled = [&](int from, Way towards) {
                return has(cells_.walls(moved(at, to(from))), towards);
            };
            const auto bypass = [&](int eighths, auto is_better) {
                found |= has(ways, to(eighths)) && is_better() ? bit(to(eighths)) : 0;
            };
            if (!has_diagonals) {
                bypass(2, [&] {
                    return !leads(way) && has(from_before, to(2)) && !is_walled(3, way) && weight(3) <= here;
                });
            } else if (is_diagonal(way) && has(from_before, to(1))) {
                found |= bit(to(3));
                bypass(2,
                       [&] { return !is_walled(3, to(1)) && weight(3) + weight(2) <= diagonal_ * (here + weight(2)); });
            } else if (!is_diagonal(way)) {
                found |= has(from_before, to(2)) ? bit(to(3)) : 0;
                bypass(2, [&] { return has(from_before, to(1)) && (diagonal_ - 1) * weight(2) < here; });
                bypass(1, [&] {
                    return has(from_before, to(1)) && !is_walled(2, way) &&
                           diagonal_ * weight(2) + weight(1) <= here + diagonal_ * weight(1);
                });
            }
        }
        return found;
    }

    template <Way Direction>
    void go(Local from, double cost) {
        const Local next = moved(from, Direction);
        weight_ = HasRough ? cells_.weight(next) : weight_;
        if (HasRough && cells_.rough().get(next)) {
            offer(next, cost + weight_ * (is_diagonal(Direction) ? diagonal_ : 1), Direction);
        } else if constexpr (leads(Direction)) {
            lead<Direction>(from, cost);
        } else if constexpr (!is_diagonal(Direction)) {
            branch<Direction>(from, cost);
        }
    }

    /// Goes a step at a time, and branches to both sides after each. The first step is known to be allowed.
    template <Way Direction>
    void lead(Local at, double cost) {
        constexpr Way left = turned(Direction, is_diagonal(Direction) ? -1 : -2);
        constexpr Way right = turned(Direction, is_diagonal(Direction) ? 1 : 2);
        const double step_cost = weight_ * (has_diagonals ? diagonal_ : 1);
        for (bool goes_on = true; goes_on;) {
            at = moved(at, Direction);
            cost += step_cost;
            const bool passes_corner = cuts_corners && !(cells_.is_open(moved(at, opposite(left))) &&
                                                         cells_.is_open(moved(at, opposite(right))));
            if (passes_corner || targets_.contains(at) || (HasRough && cells_.rough().get(at))) {
                offer(at, cost, Direction);
                return;
            }
            const bool is_left_open = branch<left>(at, cost);
            const bool is_right_open = branch<right>(at, cost);
            goes_on = cells_.is_open(moved(at, Direction));
            if (Rule == Diagonals::only_if_no_obstacles) {
                goes_on = goes_on && is_left_open && is_right_open;
            } else if (Rule == Diagonals::at_least_one_walkable) {
                goes_on = goes_on && (is_left_open || is_right_open);
            }
        }
    }

    /// Goes straight, and offers the first cell where a path may turn or end. Returns whether it could take a step.
    template <Way Direction>
    bool branch(Local from, double cost) {
        constexpr bool is_along_x = steps[Direction].y == 0;
        constexpr int sign = steps[Direction].x + steps[Direction].y;
        constexpr auto along = is_along_x ? &Local::x : &Local::y;
        constexpr auto across = is_along_x ? &Local::y : &Local::x;
        constexpr auto lines = is_along_x ? &BitPlane::rows : &BitPlane::columns;

        Scan end = scan<sign>(cells_.open().*lines, cells_.rough().*lines, from.*along, from.*across);
        if (from.*across >= targets_.low.*across && from.*across <= targets_.high.*across) {
            const std::int32_t near = sign * ((sign > 0 ? targets_.low : targets_.high).*along - from.*along);
            const std::int32_t far = sign * ((sign > 0 ? targets_.high : targets_.low).*along - from.*along);
            if (std::max(near, 1) <= std::min(far, end.steps)) {
                end = {std::max(near, 1), true};
            }
        }
        if (end.has_turn) {
            from.*along += sign * end.steps;
            offer(from, cost + weight_ * end.steps, Direction);
        }
        return end.steps > 0;
    }

    template <int Sign>
    static Scan scan(const BitLines& open, const BitLines& rough, std::int32_t from, std::int32_t line) {
        using Word = Along<Sign>;
        for (std::int32_t gone = 0;; gone += scan_stride) {
            const std::int32_t along = from + Sign * gone;
            const std::uint64_t middle = Word::read(open, along, line);
            const std::uint64_t left = Word::read(open, along, line - 1);
            const std::uint64_t right = Word::read(open, along, line + 1);
            // A path that cuts corners turns beside the last solid cell of a side, and any other after it.
            std::uint64_t turns = cuts_corners ? (~left & Word::ahead(left)) | (~right & Word::ahead(right))
                                               : (left & ~Word::behind(left)) | (right & ~Word::behind(right));
            if (HasRough) {
                turns |= Word::read(rough, along, line);
            }
            if (const std::uint64_t stops = (turns | ~middle) & Word::fresh; stops != 0) {
                const int first = Word::first(stops);
                const bool is_open = Word::has(middle, first);
                return {gone + first - (is_open ? 0 : 1), is_open};
            }
        }
    }

    void offer(Local at, double cost, Way way) {
        frontier_.offer(cells_.layout().index(at), cost, node_, way, [&] {
            const std::int32_t across = std::max({targets_.low.x - at.x, at.x - targets_.high.x, 0});
            const std::int32_t down = std::max({targets_.low.y - at.y, at.y - targets_.high.y, 0});
            return lowest_weight_ * (std::max(across, down) + (diagonal_ - 1) * std::min(across, down));
        });
    }

    const Cells& cells_;
    Box targets_;
    Frontier& frontier_;
    std::uint32_t node_;
    double diagonal_;
    double lowest_weight_;
    /// Of every cell that the present jump enters.
    double weight_;
};

template <Diagonals Rule, bool HasRough>
void expand(const Cells& cells, Box targets, Frontier& frontier, std::uint32_t node) {
    Jumper<Rule, HasRough>(cells, targets, frontier, node).expand();
}

template <Diagonals Rule>
ExpandJumps expander(bool has_rough) {
    return has_rough ? expand<Rule, true> : expand<Rule, false>;
}

}  // namespace

double searched_diagonal(const Layout& layout) {
    if (layout.is_hex() || layout.def().diagonals == Diagonals::never) {
        return layout.is_hex() ? 1 : 2;
    }
    constexpr double root_two = static_cast<double>(static_cast<std::int64_t>(std::numbers::sqrt2 * 0x1p32)) / 0x1p32;
    switch (layout.def().step_metric) {
        case Metric::manhattan:
            return 2 - 0x1p-28;
        case Metric::chebyshev:
            return 1 + 0x1p-28;
        default:
            return root_two;
    }
}

bool allows_jumps(const Cells& cells) {
    // The rule needs a step to make a difference to a path's cost, which rounding could hide.
    const GridDef& def = cells.layout().def();
    const bool has_near_ties = def.diagonals != Diagonals::never &&
                               (def.step_metric == Metric::manhattan || def.step_metric == Metric::chebyshev);
    const double widest_spread = has_near_ties ? 0x1p4 : 0x1p20;
    return !cells.layout().is_hex() && !cells.layout().wraps() &&
           cells.weight_range().highest() <= widest_spread * cells.weight_range().lowest();
}

ExpandJumps jump_expander(const Cells& cells) {
    switch (cells.layout().def().diagonals) {
        case Diagonals::always:
            return expander<Diagonals::always>(cells.has_rough());
        case Diagonals::never:
            return expander<Diagonals::never>(cells.has_rough());
        case Diagonals::at_least_one_walkable:
            return expander<Diagonals::at_least_one_walkable>(cells.has_rough());
        default:
            return expander<Diagonals::only_if_no_obstacles>(cells.has_rough());
    }
}

Local step_back(Local at, Local from, Diagonals rule) {
    const Local back = {from.x - at.x, from.y - at.y};
    const auto sign = [](std::int32_t value) { return std::clamp(value, -1, 1); };
    if (rule == Diagonals::never) {
        return back.x != 0 ? Local{at.x + sign(back.x), at.y} : Local{at.x, at.y + sign(back.y)};
    }
    return {at.x + (std::abs(back.x) >= std::abs(back.y) ? sign(back.x) : 0),
            at.y + (std::abs(back.y) >= std::abs(back.x) ? sign(back.y) : 0)};
}

}  // namespace byway::detail::grid
