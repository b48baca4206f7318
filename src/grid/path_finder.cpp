#include "grid/path_finder.hpp"

#include "grid/nearest.hpp"

namespace byway::detail::grid {
namespace {

bool wraps_between(Cell a, Cell b) { return std::abs(a.x - b.x) > 1 || std::abs(a.y - b.y) > 1; }

/// A step round an edge has a heading of its own, so both of its ends are turns.
bool is_turn(const Layout& layout, Cell before, Cell at, Cell after) {
    const auto place = [&](Cell cell) {
        return layout.is_hex() ? layout.axial(*layout.find(cell)) : Axial{cell.x, cell.y};
    };
    return place(before).q + place(after).q != 2 * place(at).q || place(before).r + place(after).r != 2 * place(at).r;
}

void find_turns_and_links(const Layout& layout, bool turns_only, PathData& path) {
    Array<Cell>& cells = path.cells;
    std::uint32_t kept = 1;
    Cell before = cells.front();
    for (std::size_t i = 1; i < cells.size(); ++i) {
        const Cell at = cells[i];
        if (wraps_between(before, at)) {
            path.links.push_back({.landing = kept});
        }
        if (!turns_only || i + 1 == cells.size() || is_turn(layout, before, at, cells[i + 1])) {
            cells[kept++] = at;
        }
        before = at;
    }
    cells.resize(kept);
}

}  // namespace

void finish_path(const Layout& layout, int unit_size, bool turns_only, PathData& path) {
    if (turns_only || layout.wraps()) {
        find_turns_and_links(layout, turns_only, path);
    }
    path.corners.resize(path.cells.size());
    layout.positions(path.cells, layout.unit_shift(unit_size), path.corners);
    path.space = layout.def().space;
    path.measure();
}

void PathFinder::ask(Cell start, Cell goal, const GridPathOptions& options) {
    start_cell_ = start;
    goal_cell_ = goal;
    options_ = options;
    blocked_.assign(options.filter.blocked.begin(), options.filter.blocked.end());
    pass_only_.assign(options.filter.pass_only.begin(), options.filter.pass_only.end());
    options_.filter.blocked = blocked_;
    options_.filter.pass_only = pass_only_;
    phase_ = Phase::asked;
}

PathStatus PathFinder::resume(const GridData* grid, std::uint64_t budget, PathData& path) {
    if (phase_ == Phase::idle) {
        return path.fail(PathReason::not_searched);
    }
    if (grid == nullptr) {
        return path.fail(PathReason::no_map);
    }
    grid_ = grid;
    walker_.move_to(*grid);
    if (phase_ == Phase::asked || stamp_ != grid->stamp) {
        stamp_ = grid->stamp;
        phase_ = begin() ? Phase::searching : Phase::ended;
    }
    if (phase_ == Phase::searching) {
        search(budget);
    }
    path.space = grid->layout().def().space;
    path.map_stamp = stamp_;
    path.expansions = expansions_;
    if (end_ == none) {
        return path.fail(reason_);
    }
    trace(path);
    if (phase_ == Phase::searching) {
        path.reason = PathReason::budget;
        return path.status = PathStatus::out_of_budget;
    }
    path.is_shortest = options_.filter.step_cost == nullptr || options_.filter.estimate == nullptr;
    path.reason = reason_;
    return path.status = reason_ == PathReason::none ? PathStatus::complete : PathStatus::partial;
}

bool PathFinder::begin() {
    const Layout& layout = grid_->layout();
    const std::optional<Local> start = layout.find(start_cell_);
    const std::optional<Local> goal = layout.find(goal_cell_);
    end_ = none;
    expansions_ = 0;
    if (!start || !goal) {
        reason_ = start ? PathReason::goal_unknown : PathReason::start_unknown;
        return false;
    }
    start_ = *start;
    goal_ = *goal;
    if (!walker_.start(*grid_, options_.filter, start_)) {
        reason_ = PathReason::bad_input;
        return false;
    }
    if (!walker_.fits(start_)) {
        reason_ = PathReason::start_blocked;
        return false;
    }
    reason_ = judge_goal();
    if (reason_ != PathReason::none && !options_.partial) {
        return false;
    }
    diagonal_ = searched_diagonal(layout);
    targets_.assign(1, layout.index(goal_));
    if (reason_ != PathReason::none) {
        target_nearest_cells();
    }
    const GridFilter& filter = options_.filter;
    start_frontier(!options_.step_by_step && filter.unit_size == 1 && filter.blocked.empty() &&
                   filter.allows == nullptr && filter.step_cost == nullptr && allows_jumps(grid_->cells));
    return true;
}

PathReason PathFinder::judge_goal() {
    if (!walker_.fits(goal_)) {
        return PathReason::goal_blocked;
    }
    if (!walker_.can_stop(goal_)) {
        return PathReason::goal_taken;
    }
    return walker_.may_reach(goal_) ? PathReason::none : PathReason::no_way;
}

/// Finds them by the islands, and not by a flood.
void PathFinder::target_nearest_cells() {
    const Layout& layout = grid_->layout();
    double least = layout.nearness(start_, goal_);
    targets_.assign(1, layout.index(start_));
    const auto bound = [&](Box box) {
        const bool is_in_one_block = box.low.x / Blocks::side == box.high.x / Blocks::side &&
                                     box.low.y / Blocks::side == box.high.y / Blocks::side;
        // The solid cells under a blocked start are in no island.
        const bool is_beside_start = layout.least_nearness(box, start_) <= 2 * (options_.filter.unit_size - 1);
        return is_in_one_block && !is_beside_start && !grid_->islands.block_has(box.low, walker_.islands())
                   ? infinity
                   : layout.least_nearness(box, goal_);
    };
    visit_nearest(layout.whole(), least, bound, [&](Local at) {
        const double away = layout.nearness(at, goal_);
        if (away <= least && walker_.may_reach(at) && walker_.can_stop(at)) {
            if (away < std::exchange(least, away)) {
                targets_.clear();
            }
            targets_.push_back(layout.index(at));
        }
    });
    sort_and_merge(targets_);
}

void PathFinder::start_frontier(bool may_jump) {
    const Layout& layout = grid_->layout();
    const Local first = layout.local(targets_.front());
    aim_ = targets_.size() == 1 ? first : goal_;
    spread_ = 0;
    target_box_ = {first, first};
    for (const std::uint32_t target : targets_) {
        const Local at = layout.local(target);
        spread_ = std::max(spread_, distance(at, aim_));
        target_box_ = {{std::min(target_box_.low.x, at.x), std::min(target_box_.low.y, at.y)},
                       {std::max(target_box_.high.x, at.x), std::max(target_box_.high.y, at.y)}};
    }
    expand_jumps_ = may_jump ? jump_expander(grid_->cells) : nullptr;
    end_ = none;
    nodes_weighed_ = 0;
    frontier_.start(layout.cell_count());
    frontier_.offer(layout.index(start_), 0, none, no_way, [] { return 0.0; });
}

void PathFinder::search(std::uint64_t budget) {
    for (std::uint64_t spent = 0; budget == 0 || spent < budget; ++spent) {
        const std::uint32_t node = frontier_.take();
        if (node == none && expand_jumps_ != nullptr) {
            // The islands promised a way, so rounding has hidden it.
            start_frontier(false);
            continue;
        }
        if (node == none || walker_.has_failed()) {
            phase_ = Phase::ended;
            reason_ = reason_ == PathReason::none ? PathReason::barred : reason_;
            end_ = none;
            nodes_weighed_ = 0;
            if (walker_.has_failed()) {
                reason_ = PathReason::bad_input;
            } else if (options_.partial) {
                find_nearest_node();
            }
            return;
        }
        if (std::ranges::binary_search(targets_, frontier_[node].place)) {
            phase_ = Phase::ended;
            end_ = node;
            return;
        }
        ++expansions_;
        if (expand_jumps_ != nullptr) {
            expand_jumps_(grid_->cells, target_box_, frontier_, node);
        } else {
            expand_steps(node);
        }
    }
    find_nearest_node();
}

void PathFinder::expand_steps(std::uint32_t node) {
    const Layout& layout = grid_->layout();
    const Local at = layout.local(frontier_[node].place);
    const double cost = frontier_[node].cost;
    for_each_way(walker_.moves(at), [&](Way way) {
        const Local next = layout.step(at, way);
        const double step = walker_.step_cost(at, next, is_diagonal(way) ? diagonal_ : 1);
        if (step != infinity) {
            frontier_.offer(layout.index(next), cost + step, node, way, [&] { return estimate(next); });
        }
    });
}

double PathFinder::estimate(Local at) {
    if (options_.filter.step_cost != nullptr) {
        return reason_ == PathReason::none ? walker_.ask_estimate(at, goal_) : 0;
    }
    return grid_->cells.weight_range().lowest() * std::max(distance(at, aim_) - spread_, 0.0);
}

/// In steps, as the search counts them, with nothing in the way.
double PathFinder::distance(Local a, Local b) const {
    const Layout& layout = grid_->layout();
    const Local image = layout.wraps() ? layout.nearest_image(a, b) : b;
    if (layout.is_hex()) {
        return static_cast<double>(layout.hex_steps(a, image));
    }
    const std::int32_t across = std::abs(image.x - a.x);
    const std::int32_t down = std::abs(image.y - a.y);
    return std::max(across, down) + (diagonal_ - 1) * std::min(across, down);
}

void PathFinder::find_nearest_node() {
    const Layout& layout = grid_->layout();
    const auto rank = [&](std::uint32_t node) {
        return std::pair(layout.nearness(layout.local(frontier_[node].place), goal_), frontier_[node].cost);
    };
    std::pair<double, double> best = end_ != none ? rank(end_) : std::pair(infinity, infinity);
    for (; nodes_weighed_ < frontier_.nodes().size(); ++nodes_weighed_) {
        const std::pair<double, double> ranked = rank(nodes_weighed_);
        if (ranked < best && walker_.can_stop(layout.local(frontier_[nodes_weighed_].place))) {
            best = ranked;
            end_ = nodes_weighed_;
        }
    }
}

void PathFinder::trace(PathData& path) {
    const Layout& layout = grid_->layout();
    Local at = layout.local(frontier_[end_].place);
    path.cells.push_back(layout.cell(at));
    for (std::uint32_t node = frontier_[end_].parent; node != none; node = frontier_[node].parent) {
        for (const Local from = layout.local(frontier_[node].place); at != from;) {
            const Local before = expand_jumps_ != nullptr ? step_back(at, from, layout.def().diagonals) : from;
            const bool is_diagonal_step = before.x != at.x && before.y != at.y;
            path.cost += walker_.step_cost(before, at, layout.step_length(is_diagonal_step ? 1 : 0));
            at = before;
            path.cells.push_back(layout.cell(at));
        }
    }
    std::ranges::reverse(path.cells);
    finish_path(layout, options_.filter.unit_size, options_.turns_only, path);
}

}  // namespace byway::detail::grid
