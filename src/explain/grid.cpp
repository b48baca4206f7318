// Explanations on grids. One rule at a time is lifted from a copy of the grid, until there is a way.
#include <algorithm>
#include <array>

#include "byway/explain_grid.hpp"
#include "core/float_mode.hpp"
#include "explain/barriers.hpp"
#include "explain/footprint.hpp"

namespace byway {

using namespace detail;

namespace {

std::string text_of(Cell cell) { return join(cell.x, ",", cell.y); }

std::string_view text_of(Diagonals rule) {
    constexpr auto names =
        std::to_array<std::string_view>({"always", "never", "at_least_one_walkable", "only_if_no_obstacles"});
    return names[static_cast<std::size_t>(rule)];
}

std::uint64_t key_of(Cell cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32U | static_cast<std::uint32_t>(cell.x);
}

bool lists(std::span<const Cell> cells, Cell cell) { return std::ranges::find(cells, cell) != cells.end(); }

bool can_step(const Grid& grid, Cell from, Cell to) {
    std::array<Cell, 8> found;
    return lists(std::span(found).first(grid.neighbors(from, found)), to);
}

Explanation at_cell(const Grid& grid, Cause cause, Cell cell, std::string_view text) {
    return with_text({.cause = cause, .position = grid.position(cell), .cell = cell, .to_cell = cell}, text);
}

Explanation at_step(const Grid& grid, Cause cause, Cell from, Cell to, std::string_view text) {
    Explanation found = at_cell(grid, cause, from, text);
    found.to_cell = to;
    return found;
}

Explanation solid_cell(const Grid& grid, Cell cell) {
    return at_cell(grid, Cause::solid_cell, cell, join("cell ", text_of(cell), " is solid"));
}

Explanation blocked_cell(const Grid& grid, Cell cell) {
    return at_cell(grid, Cause::blocked, cell, join("the filter blocks cell ", text_of(cell)));
}

Explanation wall_between(const Grid& grid, Cell from, Cell to) {
    return at_step(grid, Cause::wall, from, to, join("a wall stands between ", text_of(from), " and ", text_of(to)));
}

Explanation outside_cell(const Grid& grid, Cell cell) {
    const auto [x, y, width, height] = grid.def().region;
    return at_cell(grid, Cause::outside, cell,
                   join("cell ", text_of(cell), " is outside the grid, which runs from ", text_of({x, y}), " to ",
                        text_of({x + width - 1, y + height - 1})));
}

/// What keeps a unit off these cells, other than being unable to stop on them.
std::optional<Explanation> obstruction(const Grid& grid, std::span<const Cell> cells, const GridFilter& filter) {
    for (const Cell cell : cells) {
        if (!grid.contains(cell)) {
            return outside_cell(grid, cell);
        }
        if (grid.is_solid(cell)) {
            return solid_cell(grid, cell);
        }
        if (lists(filter.blocked, cell)) {
            return blocked_cell(grid, cell);
        }
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
        for (const Cell other : cells.subspan(i + 1)) {
            if (grid.has_wall(cells[i], other)) {
                return wall_between(grid, cells[i], other);
            }
        }
    }
    return std::nullopt;
}

Explanation why_not_stop(const Grid& grid, Cell cell, const GridFilter& filter) {
    if (!grid.contains(cell)) {
        return outside_cell(grid, cell);
    }
    const Array<Cell> under = cells_under(grid.def(), cell, filter.unit_size);
    std::optional<Explanation> found = obstruction(grid, under, filter);
    if (const auto taken = std::ranges::find_first_of(under, filter.pass_only); !found && taken != under.end()) {
        found = at_cell(grid, Cause::pass_only, *taken,
                        join("cell ", text_of(*taken), " may be passed, but not stopped on"));
    }
    if (!found) {
        return at_cell(grid, Cause::none, cell, nothing_in_the_way);
    }
    if (filter.unit_size > 1) {
        return with_text(*found, join("a unit of size ", filter.unit_size, " does not fit at ", text_of(cell), ": ",
                                      found->message()));
    }
    if (found->cause != Cause::solid_cell) {
        return *found;
    }
    const std::optional<Cell> open = grid.nearest_open_cell(found->position);
    return with_text(*found, join(found->message(), open ? "; the nearest open cell is " + text_of(*open)
                                                         : std::string(", and so is every other")));
}

/// Finds what parts two cells where the unit can be.
class RouteInquiry {
  public:
    RouteInquiry(const Grid& grid, Cell start, Cell goal, const GridExplainOptions& options)
        : options_(&options),
          grid_(options.allocator),
          query_(options.allocator),
          path_(options.allocator),
          def_(grid.def()),
          start_(start),
          goal_(goal) {
        grid_ = grid;
        // Weights would multiply the price of a barrier. None of the edits here can fail: their cells are in the grid.
        static_cast<void>(grid_.fill_weight(def_.region, 1));
        const Array<Cell> own = filter().ignore_blocked_start ? cells_under(def_, start, size()) : Array<Cell>();
        for (const Cell cell : own) {
            static_cast<void>(grid_.set_solid(cell, false));
        }
        for (const Cell cell : filter().blocked) {
            if (!lists(own, cell)) {
                blocked_.push_back(key_of(cell));
            }
        }
        sort_and_merge(blocked_);
    }

    Result<Explanation> run() {
        if (passes(size())) {
            return blame_filter();
        }
        if (grid_.is_reachable(start_, goal_)) {
            return only_barrier(narrowest_gap(), *options_);
        }
        // The other rules need a straight way round each corner, so they all join the same cells.
        GridDef looser = def_;
        looser.diagonals = Diagonals::always;
        Grid loose(options_->allocator);
        loose = grid_;
        if (loose.redefine(looser) && loose.is_reachable(start_, goal_)) {
            if (Result<Explanation> squeeze = blame_diagonals(loose)) {
                return squeeze;
            }
        }
        const Result<Grid> open = Grid::create(def_, {}, options_->allocator);
        if (!open) {
            return open.error();
        }
        return blame_solids(*open);
    }

  private:
    using Barriers = Array<Explanation>;

    [[nodiscard]] const GridFilter& filter() const { return options_->filter; }
    [[nodiscard]] int size() const { return filter().unit_size; }

    bool passes(int unit_size) {
        return query_.find_path(grid_, start_, goal_, path_, {.filter = {.unit_size = unit_size}}) ==
               PathStatus::complete;
    }

    /// `list(from, to, barriers)` counts those of one step, and adds them to `barriers` unless that is null.
    template <typename List>
    Result<Explanation> fewest(const Grid& passable, int unit_size, const List& list) {
        auto price = [&](Cell from, Cell to) { return barrier_price * list(from, to, nullptr); };
        const GridFilter priced = {
            .unit_size = unit_size, .step_cost = priced_step<decltype(price), Cell>, .user = &price};
        query_.find_path(passable, start_, goal_, path_, {.filter = priced});
        Barriers barriers;
        const std::span<const Cell> cells = path_.cells();
        for (std::size_t i = 1; i < cells.size(); ++i) {
            list(cells[i - 1], cells[i], &barriers);
        }
        if (barriers.empty()) {
            return invalid("the filter's callbacks must give the same answers each time that they are asked");
        }
        return first_barrier(barriers, *options_);
    }

    [[nodiscard]] bool is_blocked(Cell cell) const { return std::ranges::binary_search(blocked_, key_of(cell)); }

    /// The blocked cells that the unit comes to cover by a step.
    [[nodiscard]] Array<Cell> blockers_of(Cell from, Cell to) const {
        if (blocked_.empty()) {
            return {};
        }
        const Array<Cell> behind = cells_under(def_, from, size());
        Array<Cell> found = cells_under(def_, to, size());
        std::erase_if(found, [&](Cell cell) { return !is_blocked(cell) || lists(behind, cell); });
        return found;
    }

    /// Such a step may need the cell out of the way, and is left to the two straight steps that say so.
    [[nodiscard]] bool grazes_blocked_cell(Cell from, Cell to) const {
        return is_diagonal(from, to) && def_.diagonals != Diagonals::always &&
               !(blockers_of(from, {to.x, from.y}).empty() && blockers_of(from, {from.x, to.y}).empty());
    }

    Result<Explanation> blame_filter() {
        return fewest(grid_, size(), [&](Cell from, Cell to, Barriers* barriers) {
            if (grazes_blocked_cell(from, to)) {
                return HUGE_VAL;
            }
            const bool is_barred = bars(filter(), from, to);
            const Array<Cell> blockers = blockers_of(from, to);
            if (barriers != nullptr) {
                if (is_barred) {
                    barriers->push_back(
                        at_step(grid_, Cause::barred, from, to,
                                join("the filter bars the step from ", text_of(from), " to ", text_of(to))));
                }
                for (const Cell cell : blockers) {
                    // A larger unit may come to cover the same cell twice.
                    const auto is_same = [&](const Explanation& one) {
                        return one.cause == Cause::blocked && one.cell == cell;
                    };
                    if (std::ranges::none_of(*barriers, is_same)) {
                        barriers->push_back(blocked_cell(grid_, cell));
                    }
                }
            }
            return static_cast<double>(blockers.size()) + (is_barred ? 1 : 0);
        });
    }

    /// Where the largest unit that gets through leaves, for the last time, the ground that the next size can reach.
    Explanation narrowest_gap() {
        int fits = size() - 1;
        while (!passes(fits) && fits > 1) {
            --fits;
        }
        MovementRange reach(options_->allocator);
        query_.find_range(grid_, start_, HUGE_VAL, reach, {.unit_size = fits + 1});
        const auto is_beyond = [&](Cell cell) {
            return std::ranges::none_of(larger_places(def_, cell), [&](Cell at) { return reach.find(at).has_value(); });
        };
        const std::span<const Cell> cells = path_.cells();
        std::size_t gap = cells.size() - 1;
        while (gap > 0 && is_beyond(cells[gap - 1])) {
            --gap;
        }
        Explanation found = at_cell(grid_, Cause::narrow, cells[gap],
                                    join("the gap at ", text_of(cells[gap]), " lets through a unit of size ", fits,
                                         " at most; this one's size is ", size()));
        found.measured = fits;
        found.needed = size();
        return found;
    }

    /// Fails if every way slips past the end of a wall. That is a shut door, and the rule is not to blame.
    Result<Explanation> blame_diagonals(const Grid& loose) {
        return fewest(loose, 1, [&](Cell from, Cell to, Barriers* barriers) {
            const bool is_squeeze = !can_step(grid_, from, to) && !has_way_round(from, to);
            if (is_squeeze && !(grid_.is_solid({to.x, from.y}) && grid_.is_solid({from.x, to.y}))) {
                return HUGE_VAL;
            }
            if (is_squeeze && barriers != nullptr) {
                barriers->push_back(
                    at_step(grid_, Cause::diagonal, from, to,
                            join("the diagonal step from ", text_of(from), " to ", text_of(to), " squeezes between ",
                                 text_of({to.x, from.y}), " and ", text_of({from.x, to.y}), ", which the rule '",
                                 text_of(def_.diagonals), "' forbids and 'always' allows")));
            }
            return is_squeeze ? 1.0 : 0.0;
        });
    }

    [[nodiscard]] bool is_diagonal(Cell from, Cell to) const {
        return !is_hexagonal(def_) && from.x != to.x && from.y != to.y;
    }

    [[nodiscard]] bool has_way_round(Cell from, Cell to) const {
        return std::ranges::any_of(std::array{Cell{to.x, from.y}, Cell{from.x, to.y}},
                                   [&](Cell side) { return can_step(grid_, from, side) && can_step(grid_, side, to); });
    }

    Result<Explanation> blame_solids(const Grid& open) {
        Result<Explanation> found = fewest(open, 1, [&](Cell from, Cell to, Barriers* barriers) {
            if (is_diagonal(from, to)) {
                return add_corner(from, to, barriers);
            }
            return add_wall(from, to, barriers) + add_solid(to, barriers);
        });
        if (found && size() > 1) {
            return with_text(*found, join(found->message(), "; a unit of size ", size(), " may meet more"));
        }
        return found;
    }

    /// Where every squeeze is allowed, only walls stop one. Otherwise it opens no way that two straight steps do not.
    double add_corner(Cell from, Cell to, Barriers* barriers) const {
        if (def_.diagonals != Diagonals::always) {
            return HUGE_VAL;
        }
        const auto walls_by = [&](Cell side, Barriers* added) {
            const double first = add_wall(from, side, added);
            return first + add_wall(side, to, added);
        };
        const Cell across = {to.x, from.y};
        const Cell down = {from.x, to.y};
        const double walls = walls_by(walls_by(across, nullptr) <= walls_by(down, nullptr) ? across : down, barriers);
        return walls + add_solid(to, barriers);
    }

    double add_wall(Cell from, Cell to, Barriers* barriers) const {
        const bool is_there = grid_.has_wall(from, to);
        if (is_there && barriers != nullptr) {
            barriers->push_back(wall_between(grid_, from, to));
        }
        return is_there ? 1 : 0;
    }

    double add_solid(Cell cell, Barriers* barriers) const {
        const bool is_there = grid_.is_solid(cell);
        if (is_there && barriers != nullptr) {
            barriers->push_back(solid_cell(grid_, cell));
        }
        return is_there ? 1 : 0;
    }

    const GridExplainOptions* options_;
    /// Without weights, and with the start open if the filter says so.
    Grid grid_;
    GridQuery query_;
    Path path_;
    GridDef def_;
    Cell start_;
    Cell goal_;
    /// The keys of the blocked cells, sorted.
    Array<std::uint64_t> blocked_;
};

}  // namespace

Result<Explanation> explain_spot(const Grid& grid, Cell cell, const GridExplainOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    GridQuery query(options.allocator);
    if (const Result<> checked = GridCosts(grid, query, options.filter).validate(); !checked) {
        return checked.error();
    }
    return why_not_stop(grid, cell, options.filter);
}

Result<Explanation> explain_route(const Grid& grid, Cell start, Cell goal, const GridExplainOptions& options) {
    const AllocatorScope scope(options.allocator);
    const FloatModeScope mode;
    GridQuery query(options.allocator);
    if (const Result<> checked = GridCosts(grid, query, options.filter).validate(); !checked) {
        return checked.error();
    }
    const auto as_spot = [&](std::string_view end, Cell cell) {
        const Explanation spot = why_not_stop(grid, cell, options.filter);
        return only_barrier(with_text(spot, join("at the ", end, ", ", spot.message())), options);
    };
    switch (query.find_path(grid, start, goal, {.filter = options.filter}).reason()) {
        case PathReason::none:
            return at_cell(grid, Cause::none, goal, nothing_in_the_way);
        case PathReason::bad_input:
            return invalid("the filter's step_cost and estimate must give numbers of 0 or more");
        case PathReason::start_unknown:
        case PathReason::start_blocked:
            return as_spot("start", start);
        case PathReason::goal_unknown:
        case PathReason::goal_blocked:
        case PathReason::goal_taken:
            return as_spot("goal", goal);
        default:
            return RouteInquiry(grid, start, goal, options).run();
    }
}

}  // namespace byway
