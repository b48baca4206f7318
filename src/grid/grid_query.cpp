#include "core/error.hpp"
#include "core/float_mode.hpp"
#include "grid/fields.hpp"
#include "grid/nearest.hpp"
#include "grid/path_finder.hpp"

namespace byway {

using namespace detail;
using namespace detail::grid;

struct detail::GridQueryData {
    Walker walker;
    Frontier frontier;
    PathFinder finder{walker, frontier};
    /// The cells of the goals that `find_costs` waits for.
    Array<std::uint32_t> goals;
    /// For each node, its place in a range's list.
    Array<std::uint32_t> listed;
    Heap heap;
    Array<Cell> spots;

    /// Makes ready to spread from a cell, or says why it cannot.
    PathReason start_spread(const GridData* grid, Cell from, const GridFilter& filter) {
        finder.forget();
        if (grid == nullptr) {
            return PathReason::no_map;
        }
        const std::optional<Local> start = grid->layout().find(from);
        if (!start || !walker.start(*grid, filter, start)) {
            return start ? PathReason::bad_input : PathReason::start_unknown;
        }
        if (!walker.fits(*start)) {
            return PathReason::start_blocked;
        }
        frontier.start(grid->layout().cell_count());
        frontier.offer(grid->layout().index(*start), 0, none, no_way, [] { return 0.0; });
        return PathReason::none;
    }

    /// Dijkstra's search. It gives each node to `reach` in order of cost, until that returns false.
    template <typename Reach>
    PathReason spread(const Layout& layout, double max_cost, Reach reach) {
        for (std::uint32_t node = frontier.take(); node != none && reach(node); node = frontier.take()) {
            const Local at = layout.local(frontier[node].place);
            const double so_far = frontier[node].cost;
            for_each_way(walker.moves(at), [&](Way way) {
                const Local next = layout.step(at, way);
                const double cost = so_far + walker.step_cost(at, next, layout.step_length(way));
                if (cost <= max_cost && cost != infinity) {
                    frontier.offer(layout.index(next), cost, node, way, [] { return 0.0; });
                }
            });
        }
        return walker.has_failed() ? PathReason::bad_input : PathReason::none;
    }

    PathReason seed_flow(std::span<const Cell> ends, FlowData& flow) {
        heap.clear();
        PathReason if_none = PathReason::bad_input;
        for (const Cell end : ends) {
            const std::optional<Local> at = flow.layout.find(end);
            if (!at) {
                return PathReason::goal_unknown;
            }
            if_none = walker.fits(*at) ? PathReason::goal_taken : PathReason::goal_blocked;
            if (walker.can_stop(*at)) {
                flow.costs[flow.layout.index(*at)] = 0;
                heap.push(0, flow.layout.index(*at));
            }
        }
        return heap.empty() ? if_none : PathReason::none;
    }

    /// The same search from the goals, on the field's own arrays. Between cells that fit, every move can be reversed.
    void fill_flow(FlowData& flow) {
        const Layout& layout = flow.layout;
        while (!heap.empty()) {
            const auto [so_far, index] = heap.pop();
            if (so_far > flow.costs[index]) {
                continue;
            }
            const Local at = layout.local(index);
            for_each_way(walker.moves(at), [&, cost = so_far](Way way) {
                const Local from = layout.step(at, way);
                if (flow.costs[layout.index(from)] > cost && offer_flow(flow, from, opposite(way), at)) {
                    heap.push(flow.costs[layout.index(from)], layout.index(from));
                }
            });
        }
    }

    bool offer_flow(FlowData& flow, Local from, Way way, Local to) {
        const Layout& layout = flow.layout;
        const double cost = flow.costs[layout.index(to)] + walker.step_cost(from, to, layout.step_length(way));
        if (cost >= flow.costs[layout.index(from)]) {
            return false;
        }
        flow.costs[layout.index(from)] = cost;
        flow.ways[layout.index(from)] = way;
        return true;
    }

    void lead_out_of_solids(FlowData& flow) {
        flow.layout.whole().for_each([&](Local at) {
            if (!walker.fits(at)) {
                for_each_way(walker.moves(at), [&](Way way) { offer_flow(flow, at, way, flow.layout.step(at, way)); });
            }
        });
    }
};

GridQuery::GridQuery(GridQuery&& other) noexcept
    : allocator_(other.allocator_), data_(std::exchange(other.data_, nullptr)) {}

GridQuery& GridQuery::operator=(GridQuery&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    return *this;
}

GridQuery::~GridQuery() { destroy(allocator_, data_); }

GridQueryData& GridQuery::data() {
    if (data_ == nullptr) {
        data_ = create<GridQueryData>(allocator_);
    }
    return *data_;
}

Path GridQuery::find_path(const Grid& grid, Cell start, Cell goal, const GridPathOptions& options) {
    Path path(allocator_);
    find_path(grid, start, goal, path, options);
    return path;
}

PathStatus GridQuery::find_path(const Grid& grid, Cell start, Cell goal, Path& path, const GridPathOptions& options) {
    data().finder.ask(start, goal, options);
    return resume(grid, options.budget, path);
}

PathStatus GridQuery::resume(const Grid& grid, std::uint64_t budget, Path& path) {
    const FloatModeScope mode;
    return data().finder.resume(GridData::of(grid), budget, PathData::reset(path));
}

PathReason GridQuery::find_costs(const Grid& grid, Cell start, std::span<const Cell> goals, std::span<double> costs,
                                 const GridFilter& filter) {
    const FloatModeScope mode;
    GridQueryData& query = data();
    std::ranges::fill(costs, infinity);
    const PathReason refusal = query.start_spread(GridData::of(grid), start, filter);
    if (refusal != PathReason::none || costs.size() < goals.size()) {
        return refusal != PathReason::none ? refusal : PathReason::bad_input;
    }
    const Layout& layout = GridData::of(grid)->layout();
    const auto wanted = [&](Cell goal) {
        const std::optional<Local> at = layout.find(goal);
        return at && query.walker.may_reach(*at) && query.walker.can_stop(*at) ? layout.index(*at) : none;
    };
    query.goals.resize(goals.size());
    std::ranges::transform(goals, query.goals.begin(), wanted);
    std::erase(query.goals, none);
    sort_and_merge(query.goals);

    std::size_t waiting = query.goals.size();
    const PathReason reason = query.spread(layout, infinity, [&](std::uint32_t node) {
        waiting -= std::ranges::binary_search(query.goals, query.frontier[node].place) ? 1 : 0;
        return waiting > 0;
    });
    for (std::size_t i = 0; i < goals.size() && reason == PathReason::none; ++i) {
        const std::uint32_t index = wanted(goals[i]);
        if (const std::uint32_t node = index != none ? query.frontier.find(index) : none; node != none) {
            costs[i] = query.frontier[node].cost;
        }
    }
    return reason;
}

PathReason GridQuery::find_range(const Grid& grid, Cell start, double max_cost, MovementRange& range,
                                 const GridFilter& filter) {
    const FloatModeScope mode;
    GridQueryData& query = data();
    RangeData& out = RangeData::reset(range);
    const GridData* map = GridData::of(grid);
    const PathReason refusal = query.start_spread(map, start, filter);
    if (refusal != PathReason::none || std::isnan(max_cost) || max_cost < 0) {
        return refusal != PathReason::none ? refusal : PathReason::bad_input;
    }
    static_cast<FieldFacts&>(out) = {map->layout(), filter.unit_size, map->stamp};

    // Three steps of 0.1 are within 0.3, whatever the rounding says.
    constexpr double leeway = 1 + 1e-12;
    const PathReason reason = query.spread(map->layout(), max_cost * leeway, [&](std::uint32_t index) {
        const Frontier::Node& node = query.frontier[index];
        const Local at = out.layout.local(node.place);
        query.listed.resize(query.frontier.nodes().size());
        query.listed[index] = out.by_index.find_or_add(node.place, count_of(out.cells));
        out.cells.push_back({out.layout.cell(at), node.cost, query.walker.can_stop(at)});
        out.parents.push_back(node.parent != none ? query.listed[node.parent] : none);
        return true;
    });
    if (reason != PathReason::none) {
        RangeData::reset(range);
    }
    return reason;
}

PathReason GridQuery::find_flow(const Grid& grid, std::span<const Cell> goals, FlowField& field,
                                const GridFilter& filter) {
    const FloatModeScope mode;
    GridQueryData& query = data();
    query.finder.forget();
    FlowData& flow = FlowData::reset(field);
    const GridData* map = GridData::of(grid);
    if (map == nullptr || !query.walker.start(*map, filter, std::nullopt)) {
        return map == nullptr ? PathReason::no_map : PathReason::bad_input;
    }
    static_cast<FieldFacts&>(flow) = {map->layout(), filter.unit_size, map->stamp};
    flow.costs.assign(flow.layout.cell_count(), infinity);
    flow.ways.assign(flow.layout.cell_count(), no_way);

    PathReason reason = query.seed_flow(goals, flow);
    if (reason == PathReason::none) {
        query.fill_flow(flow);
        if (filter.ignore_blocked_start) {
            query.lead_out_of_solids(flow);
        }
        reason = query.walker.has_failed() ? PathReason::bad_input : reason;
    }
    if (reason != PathReason::none) {
        FlowData::reset(field);
    }
    return reason;
}

Space GridCosts::space() const { return grid_->def().space; }

PathReason GridCosts::find_costs(Vec3 start, std::span<const Vec3> goals, std::span<double> costs) const {
    const FloatModeScope mode;
    std::ranges::fill(costs, infinity);
    const GridData* map = GridData::of(*grid_);
    if (map == nullptr || !Walker::check(map->layout(), filter_)) {
        return map == nullptr ? PathReason::no_map : PathReason::bad_input;
    }
    const Layout& layout = map->layout();
    const Vec3 shift = layout.unit_shift(filter_.unit_size);
    const std::optional<Local> from = layout.local_at(start - shift);
    if (!from) {
        return PathReason::start_off_map;
    }
    constexpr Local nowhere = {-1, -1};
    Array<Cell>& cells = query_->data().spots;
    cells.resize(goals.size());
    std::ranges::transform(goals, cells.begin(),
                           [&](Vec3 goal) { return layout.cell(layout.local_at(goal - shift).value_or(nowhere)); });
    return query_->find_costs(*grid_, layout.cell(*from), cells, costs, filter_);
}

std::optional<Vec3> GridCosts::place(Vec3 start, Vec3 point, std::optional<double> range) const {
    const FloatModeScope mode;
    GridQueryData& query = query_->data();
    query.finder.forget();
    const GridData* map = GridData::of(*grid_);
    if (map == nullptr) {
        return std::nullopt;
    }
    const Layout& layout = map->layout();
    const Vec3 shift = layout.unit_shift(std::clamp(filter_.unit_size, 1, Walker::largest_unit));
    const bool is_read = start == start_ && query.walker.is_at(reading_, *map);
    if (!is_read && !query.walker.start(*map, filter_, layout.local_at(start - shift))) {
        return std::nullopt;
    }
    query.walker.move_to(*map);
    reading_ = query.walker.reading();
    start_ = start;
    const auto can_stop = [&](Local at) { return query.walker.can_stop(at); };
    std::optional<Local> at = layout.local_at(point - shift);
    if (!at || !can_stop(*at)) {
        at = range ? nearest_in_world(layout, point - shift, *range, can_stop) : std::nullopt;
    }
    return at ? std::optional(layout.position(layout.cell(*at)) + shift) : std::nullopt;
}

Result<> GridCosts::validate() const {
    const GridData* map = GridData::of(*grid_);
    // Each spot query begins here, and the lists may have changed since the last.
    reading_ = 0;
    if (map == nullptr) {
        return failure(ErrorCode::nothing_walkable, "the grid has no cells");
    }
    return Walker::check(map->layout(), filter_);
}

}  // namespace byway
