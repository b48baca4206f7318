// A grid as one query sees it: with the unit's size, the filter's lists and its callbacks.
#pragma once

#include "byway/grid_query.hpp"
#include "core/index_map.hpp"
#include "grid/grid_data.hpp"

namespace byway::detail::grid {

class Walker {
  public:
    static constexpr int largest_unit = 64;

    static Result<> check(const Layout& layout, const GridFilter& filter);

    /// Returns false if the filter is not valid. Its lists are not used after this.
    bool start(const GridData& grid, const GridFilter& filter, std::optional<Local> from);
    /// Goes on with an equal grid.
    void move_to(const GridData& grid) { grid_ = &grid; }

    [[nodiscard]] const GridFilter& filter() const { return filter_; }
    /// Counts the starts, from 1.
    [[nodiscard]] std::uint64_t reading() const { return reading_; }
    /// Whether it is as that start left it, and the grid is too.
    [[nodiscard]] bool is_at(std::uint64_t wanted, const GridData& grid) const {
        return wanted != 0 && wanted == reading_ && stamp_ == grid.stamp;
    }
    /// Whether a callback has given a number that is no cost.
    [[nodiscard]] bool has_failed() const { return has_failed_; }

    bool fits(Local at) { return filter_.unit_size == 1 ? is_open(at) : footing(at) != infinity; }
    bool can_stop(Local at) { return fits(at) && !is_taken(at); }
    /// False only if the islands rule out a way from the start.
    [[nodiscard]] bool may_reach(Local at) const;
    [[nodiscard]] std::span<const Island> islands() const { return islands_; }

    Ways moves(Local at) { return is_plain_ ? grid_->cells.moves(at) : filtered_moves(at); }
    /// Of a step that `moves` has, and whose length is `usual` unless the filter says otherwise. Infinity if barred.
    double step_cost(Local from, Local to, double usual) {
        const double weight = filter_.unit_size == 1 ? grid_->cells.weight(to) : footing(to);
        if (filter_.allows == nullptr && filter_.step_cost == nullptr) {
            return usual * weight;
        }
        const double length = ask_length(from, to, usual);
        return length == infinity ? infinity : length * weight;
    }
    /// By the filter's callback, or 0.
    double ask_estimate(Local from, Local goal);

  private:
    /// Calls `test` for the cells under a unit until it is false, and returns whether it never was. It gets each
    /// wrapped and as it is. They may be outside the region.
    template <typename Test>
    bool all_under(Local at, Test test) const;
    [[nodiscard]] bool covers(Local at, Local other) const;
    void note_start(Local from);

    [[nodiscard]] bool is_open(Local at) const {
        const std::uint32_t forced = has_overrides_ ? overrides_.find(grid_->layout().index(at)) : none;
        return forced == none ? grid_->cells.is_open(at) : forced != 0;
    }
    [[nodiscard]] bool is_taken(Local at) const;
    /// The highest weight under a large unit, or infinity if it does not fit.
    double footing(Local at);
    Ways filtered_moves(Local at);
    double ask_length(Local from, Local to, double usual);
    double checked(double answer);

    const GridData* grid_ = nullptr;
    std::uint64_t stamp_ = 0;
    std::uint64_t reading_ = 0;
    GridFilter filter_ = {};
    bool is_plain_ = true;
    bool has_overrides_ = false;
    bool has_taken_ = false;
    bool has_failed_ = false;
    /// By cell: 1 if it counts as open, and 0 if as solid.
    IndexMap overrides_;
    /// By cell: 1 if it cannot be stopped on.
    IndexMap taken_;
    IndexMap footing_by_cell_;
    Array<double> footings_;
    /// Those that the start is in or beside.
    Array<Island> islands_;
};

}  // namespace byway::detail::grid
