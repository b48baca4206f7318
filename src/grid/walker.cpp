#include "grid/walker.hpp"

#include "core/error.hpp"

namespace byway::detail::grid {
namespace {

const Cell* first_outside(const Layout& layout, std::span<const Cell> cells) {
    const auto found = std::ranges::find_if(cells, [&](Cell cell) { return !layout.find(cell); });
    return found != cells.end() ? &*found : nullptr;
}

bool is_size(int unit_size) { return unit_size >= 1 && unit_size <= Walker::largest_unit; }

}  // namespace

Result<> Walker::check(const Layout& layout, const GridFilter& filter) {
    if (!is_size(filter.unit_size)) {
        return invalid("the filter's unit_size is ", filter.unit_size, ", but must be from 1 to ", largest_unit);
    }
    for (const std::span<const Cell> list : {filter.blocked, filter.pass_only}) {
        if (const Cell* cell = first_outside(layout, list)) {
            return invalid("the filter lists cell ", cell->x, ",", cell->y, ", which is outside the grid");
        }
    }
    return {};
}

/// Whether `other`, which is not wrapped, is under a unit.
bool Walker::covers(Local at, Local other) const {
    const int reach = filter_.unit_size - 1;
    return grid_->layout().is_hex() ? grid_->layout().hex_steps(at, other) <= reach
                                    : Box{at, {at.x + reach, at.y + reach}}.contains(other);
}

template <typename Test>
bool Walker::all_under(Local at, Test test) const {
    const int reach = filter_.unit_size - 1;
    const int back = grid_->layout().is_hex() ? reach : 0;
    for (Local under = {0, at.y - back}; under.y <= at.y + reach; ++under.y) {
        for (under.x = at.x - back; under.x <= at.x + reach; ++under.x) {
            if (covers(at, under) && !test(grid_->layout().wrapped(under), under)) {
                return false;
            }
        }
    }
    return true;
}

bool Walker::start(const GridData& grid, const GridFilter& filter, std::optional<Local> from) {
    const Layout& layout = grid.layout();
    if (!is_size(filter.unit_size) || first_outside(layout, filter.blocked) != nullptr ||
        first_outside(layout, filter.pass_only) != nullptr) {
        return false;
    }
    grid_ = &grid;
    stamp_ = grid.stamp;
    ++reading_;
    filter_ = filter;
    has_failed_ = false;
    has_overrides_ = !filter.blocked.empty();
    has_taken_ = !filter.pass_only.empty();
    overrides_.clear();
    taken_.clear();
    footing_by_cell_.clear();
    footings_.clear();
    islands_.clear();

    // The first entry for a cell stands, so the start's come before the lists.
    if (from) {
        note_start(*from);
    }
    for (const Cell cell : filter.blocked) {
        overrides_.find_or_add(layout.index(*layout.find(cell)), 0);
    }
    for (const Cell cell : filter.pass_only) {
        taken_.find_or_add(layout.index(*layout.find(cell)), 1);
    }
    is_plain_ = filter.unit_size == 1 && !has_overrides_;
    return true;
}

void Walker::note_start(Local from) {
    const Layout& layout = grid_->layout();
    all_under(from, [&](Local at, Local /*unwrapped*/) {
        if (!layout.contains(at)) {
            return true;
        }
        if (has_taken_) {
            taken_.find_or_add(layout.index(at), 0);
        }
        if (filter_.ignore_blocked_start) {
            overrides_.find_or_add(layout.index(at), 1);
        }
        if (grid_->cells.is_open(at)) {
            islands_.push_back(grid_->islands.of(at));
        } else if (filter_.ignore_blocked_start) {
            has_overrides_ = true;
            for_each_way(grid_->cells.moves(at),
                         [&](Way way) { islands_.push_back(grid_->islands.of(layout.step(at, way))); });
        }
        return true;
    });
    sort_and_merge(islands_);
}

bool Walker::may_reach(Local at) const {
    return grid_->cells.is_open(at) ? std::ranges::binary_search(islands_, grid_->islands.of(at)) : is_open(at);
}

bool Walker::is_taken(Local at) const {
    return has_taken_ && !all_under(at, [&](Local under, Local /*unwrapped*/) {
               return taken_.find(grid_->layout().index(under)) != 1;
           });
}

double Walker::footing(Local at) {
    const std::uint32_t slot = footing_by_cell_.find_or_add(grid_->layout().index(at), count_of(footings_));
    if (slot < footings_.size()) {
        return footings_[slot];
    }
    double highest = 0;
    const bool does_fit = all_under(at, [&](Local under, Local unwrapped) {
        if (!grid_->layout().contains(under) || !is_open(under)) {
            return false;
        }
        highest = std::max(highest, grid_->cells.weight(under));
        bool is_divided = false;
        for_each_way(grid_->cells.walls(under), [&](Way way) { is_divided |= covers(at, moved(unwrapped, way)); });
        return !is_divided;
    });
    return footings_.emplace_back(does_fit ? highest : infinity);
}

Ways Walker::filtered_moves(Local at) {
    const Layout& layout = grid_->layout();
    Ways open = 0;
    for_each_way(layout.is_hex() ? layout.sides(at) : 0xFF, [&](Way way) {
        const Local next = layout.step(at, way);
        open |= layout.contains(next) && fits(next) ? bit(way) : 0;
    });
    if (filter_.unit_size == 1) {
        return grid_->cells.moves(at, open, layout.def().diagonals);
    }
    // Any wall that a large unit would cross is under it before the step or after.
    return layout.is_hex() ? open : square_moves(open, layout.def().diagonals);
}

double Walker::ask_length(Local from, Local to, double usual) {
    const Cell a = grid_->layout().cell(from);
    const Cell b = grid_->layout().cell(to);
    if (filter_.allows != nullptr && !filter_.allows(a, b, filter_.user)) {
        return infinity;
    }
    return filter_.step_cost != nullptr ? checked(filter_.step_cost(a, b, filter_.user)) : usual;
}

double Walker::ask_estimate(Local from, Local goal) {
    const Layout& layout = grid_->layout();
    return filter_.estimate != nullptr ? checked(filter_.estimate(layout.cell(from), layout.cell(goal), filter_.user))
                                       : 0;
}

double Walker::checked(double answer) {
    if (answer >= 0) {
        return answer;
    }
    has_failed_ = true;
    return infinity;
}

}  // namespace byway::detail::grid
