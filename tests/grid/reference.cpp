#include "grid/reference.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <queue>

namespace byway::test {
namespace {

constexpr double no_way = std::numeric_limits<double>::infinity();

int hex_steps(CellShape shape, Cell a, Cell b) {
    const int along = std::abs(hex_middle(shape, a).x - hex_middle(shape, b).x);
    const int across = std::abs(hex_middle(shape, a).y - hex_middle(shape, b).y);
    return across + std::max(0, (along - across) / 2);
}

/// Without wrapping.
bool share_a_side(CellShape shape, Cell a, Cell b) {
    return (is_hex(shape) ? hex_steps(shape, a, b) : std::abs(a.x - b.x) + std::abs(a.y - b.y)) == 1;
}

/// The cells under a unit, without wrapping.
std::vector<Cell> body(CellShape shape, Cell cell, int size) {
    std::vector<Cell> under;
    for (int dy = 1 - size; dy < size; ++dy) {
        for (int dx = 1 - size; dx < size; ++dx) {
            const Cell other = {cell.x + dx, cell.y + dy};
            if (is_hex(shape) ? hex_steps(shape, cell, other) < size : dx >= 0 && dy >= 0) {
                under.push_back(other);
            }
        }
    }
    return under;
}

bool stands_across_wall(const Model& model, const std::vector<Cell>& under) {
    return !model.walls.empty() && std::ranges::any_of(under, [&](Cell a) {
        return std::ranges::any_of(under, [&](Cell b) {
            return share_a_side(model.def.shape, a, b) && model.has_wall(model.wrapped(a), model.wrapped(b));
        });
    });
}

double measure(Metric metric, double dx, double dy) {
    const double most = std::max(std::abs(dx), std::abs(dy));
    const double least = std::min(std::abs(dx), std::abs(dy));
    switch (metric) {
        case Metric::euclidean:
            return std::sqrt(most * most + least * least);
        case Metric::manhattan:
            return most + least;
        case Metric::octile:
            return most + (std::sqrt(2.0) - 1) * least;
        case Metric::chebyshev:
            return most;
    }
    return no_way;
}

template <typename StepsOf>
std::vector<double> dijkstra(const Model& model, std::span<const Cell> sources, StepsOf steps_of) {
    using Entry = std::pair<double, std::size_t>;
    std::vector<double> costs(model.cells.size(), no_way);
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto offer = [&](Cell cell, double cost) {
        if (cost < costs[model.index(cell)]) {
            costs[model.index(cell)] = cost;
            open.emplace(cost, model.index(cell));
        }
    };
    for (const Cell source : sources) {
        offer(source, 0);
    }
    while (!open.empty()) {
        const auto [cost, index] = open.top();
        open.pop();
        if (cost == costs[index]) {
            for (const Step& step : steps_of(model.cells[index])) {
                offer(step.to, cost + step.cost);
            }
        }
    }
    return costs;
}

/// The rule for one of the two ways round a corner.
struct WayRound {
    bool is_open = false;
    bool has_wall = false;

    [[nodiscard]] bool is_clear() const { return is_open && !has_wall; }
};

bool allows_diagonal(Diagonals mode, WayRound one, WayRound other) {
    switch (mode) {
        case Diagonals::always:
            return !one.has_wall || !other.has_wall;
        case Diagonals::at_least_one_walkable:
            return one.is_clear() || other.is_clear();
        case Diagonals::only_if_no_obstacles:
            return one.is_clear() && other.is_clear();
        case Diagonals::never:
            break;
    }
    return false;
}

/// Cells as polygons with whole corners, so that every test is exact.
struct Lattice {
    /// On a map of up to 16 cells a side, a line that is moved by 1 passes no corner that it did not touch.
    static constexpr int scale = 64;

    [[nodiscard]] Cell middle(Cell cell) const {
        const Cell at = is_hex(shape) ? Cell{hex_middle(shape, cell).x, 3 * hex_middle(shape, cell).y}
                                      : Cell{2 * cell.x, 2 * cell.y};
        return {scale * at.x, scale * at.y};
    }

    [[nodiscard]] std::vector<Cell> corners(Cell cell) const {
        std::vector<Cell> all = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
        if (is_hex(shape)) {
            all = {{1, 1}, {0, 2}, {-1, 1}, {-1, -1}, {0, -2}, {1, -1}};
        }
        for (Cell& corner : all) {
            corner = {scale * corner.x + middle(cell).x, scale * corner.y + middle(cell).y};
        }
        return all;
    }

    [[nodiscard]] std::vector<Cell> shared_side(Cell a, Cell b) const {
        std::vector<Cell> side = corners(a);
        std::erase_if(side, [&](Cell corner) { return std::ranges::count(corners(b), corner) == 0; });
        return side;
    }

    CellShape shape;
};

/// Whether a line does more than touch a convex polygon, or a side.
bool crosses(const std::vector<Cell>& line, const std::vector<Cell>& polygon) {
    int least = std::numeric_limits<int>::max();
    const auto separate_along = [&](Cell axis) {
        const auto shadow = [&](Cell point) { return point.x * axis.x + point.y * axis.y; };
        const auto [line_low, line_high] = std::ranges::minmax(line, {}, shadow);
        const auto [low, high] = std::ranges::minmax(polygon, {}, shadow);
        least = std::min({least, shadow(line_high) - shadow(low), shadow(high) - shadow(line_low)});
    };
    separate_along({line[1].x - line[0].x, line[1].y - line[0].y});
    for (const std::vector<Cell>* points : {&line, &polygon}) {
        for (std::size_t index = 0; index < points->size(); ++index) {
            const Cell a = (*points)[index];
            const Cell b = (*points)[(index + 1) % points->size()];
            separate_along({a.y - b.y, b.x - a.x});
        }
    }
    return least > 0;
}

/// Whether the line between two cells, moved by `shift`, crosses a wall or another cell that is solid.
bool is_cut(const Model& model, Cell from, Cell to, Cell shift) {
    const Lattice lattice = {model.def.shape};
    const auto end = [&](Cell cell) {
        return Cell{lattice.middle(cell).x + shift.x, lattice.middle(cell).y + shift.y};
    };
    const std::vector<Cell> line = {end(from), end(to)};
    // A line along the edge of a map of hexagons may leave it.
    const auto [left, top, width, height] = model.def.region;
    const auto blocks = [&](Cell cell) {
        return model.is_solid(cell) && cell != from && cell != to && crosses(line, lattice.corners(cell));
    };
    const auto is_met = [&](const auto& wall) {
        return crosses(line, lattice.shared_side(model.cells[wall.first], model.cells[wall.second]));
    };
    return std::ranges::any_of(Model({.region = {left - 1, top - 1, width + 2, height + 2}}).cells, blocks) ||
           std::ranges::any_of(model.walls, is_met);
}

/// Of the corners of squares that lie exactly on the line.
bool sees_past_corners(const Model& model, Cell from, Cell to) {
    const Diagonals mode =
        model.def.diagonals == Diagonals::never ? Diagonals::only_if_no_obstacles : model.def.diagonals;
    const Cell sign = {to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
    for (int x = 0; x < std::abs(to.x - from.x); ++x) {
        for (int y = 0; y < std::abs(to.y - from.y); ++y) {
            const Cell a = {from.x + sign.x * x, from.y + sign.y * y};
            const Cell b = {a.x + sign.x, a.y + sign.y};
            const auto by = [&](Cell side) {
                return WayRound{!model.is_solid(side), model.has_wall(a, side) || model.has_wall(side, b)};
            };
            const bool is_on_line = (2 * x + 1) * std::abs(to.y - from.y) == (2 * y + 1) * std::abs(to.x - from.x);
            if (is_on_line && !allows_diagonal(mode, by({a.x, b.y}), by({b.x, a.y}))) {
                return false;
            }
        }
    }
    return true;
}

}  // namespace

bool is_hex(CellShape shape) { return shape >= CellShape::hex_axial; }

bool has_columns(CellShape shape) { return shape >= CellShape::hex_odd_columns; }

Cell hex_middle(CellShape shape, Cell cell) {
    const auto [along, across] = has_columns(shape) ? Cell{cell.y, cell.x} : cell;
    if (shape == CellShape::hex_axial) {
        return {2 * along + across, across};
    }
    const bool moves_odd = shape == CellShape::hex_odd_rows || shape == CellShape::hex_odd_columns;
    return {2 * along + ((across % 2 != 0) == moves_odd ? 1 : 0), across};
}

Model::Model(const GridDef& settings) : def(settings) {
    for (int y = 0; y < def.region.height; ++y) {
        for (int x = 0; x < def.region.width; ++x) {
            cells.push_back({def.region.x + x, def.region.y + y});
        }
    }
    solid.assign(cells.size(), 0);
    weights.assign(cells.size(), 1);
}

bool Model::contains(Cell cell) const {
    const auto [x, y, width, height] = def.region;
    return cell.x >= x && cell.x < x + width && cell.y >= y && cell.y < y + height;
}

std::size_t Model::index(Cell cell) const { return (cell.y - def.region.y) * def.region.width + cell.x - def.region.x; }

Cell Model::wrapped(Cell cell) const {
    const auto wrap = [](int at, int first, int count) { return first + ((at - first) % count + count) % count; };
    return {def.wrap_x ? wrap(cell.x, def.region.x, def.region.width) : cell.x,
            def.wrap_y ? wrap(cell.y, def.region.y, def.region.height) : cell.y};
}

std::vector<Cell> Model::beside(Cell cell) const {
    std::vector<Cell> found;
    found.reserve(6);
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const Cell other = {cell.x + dx, cell.y + dy};
            if (share_a_side(def.shape, cell, other)) {
                found.push_back(wrapped(other));
            }
        }
    }
    return found;
}

bool Model::has_wall(Cell a, Cell b) const {
    return !walls.empty() && contains(a) && contains(b) && walls.contains(std::minmax(index(a), index(b)));
}

double Model::nearness(Cell a, Cell b) const {
    // A narrow map of hexagons may be nearest several times round.
    const int turns = def.shape == CellShape::hex_axial ? 3 : 1;
    double least = no_way;
    for (int y = def.wrap_y ? -turns : 0; y <= (def.wrap_y ? turns : 0); ++y) {
        for (int x = def.wrap_x ? -turns : 0; x <= (def.wrap_x ? turns : 0); ++x) {
            const Cell image = {b.x + x * def.region.width, b.y + y * def.region.height};
            least = std::min(least, is_hex(def.shape) ? hex_steps(def.shape, a, image)
                                                      : measure(def.nearest_metric, a.x - image.x, a.y - image.y));
        }
    }
    return least;
}

void Model::set_wall(Cell a, Cell b, bool wall) {
    if (wall) {
        walls.insert(std::minmax(index(a), index(b)));
    } else {
        walls.erase(std::minmax(index(a), index(b)));
    }
}

Model Model::redefined(const GridDef& settings) const {
    Model model(settings);
    for (const Cell cell : model.cells) {
        if (contains(cell)) {
            model.solid[model.index(cell)] = solid[index(cell)];
            model.weights[model.index(cell)] = weights[index(cell)];
        }
    }
    for (const auto& [first, second] : walls) {
        const Cell a = cells[first];
        const Cell b = cells[second];
        if (model.contains(a) && model.contains(b) && std::ranges::count(model.beside(a), b) > 0) {
            model.set_wall(a, b, true);
        }
    }
    return model;
}

Walker::Walker(const Model& model, const GridFilter& filter, std::optional<Cell> start)
    : model_(&model), filter_(filter), places_(model.cells.size()) {
    const auto marked = [&](std::vector<std::uint8_t> marks, std::span<const Cell> cells, std::uint8_t mark) {
        for (const Cell cell : cells) {
            if (model.contains(cell)) {
                marks[model.index(cell)] = mark;
            }
        }
        return marks;
    };
    std::vector<std::uint8_t> solid = marked(model.solid, filter.blocked, 1);
    if (start && filter.ignore_blocked_start) {
        solid = marked(solid, covered(*start), 0);
    }
    std::vector<std::uint8_t> taken = marked(std::vector<std::uint8_t>(solid.size()), filter.pass_only, 1);
    if (start) {
        taken = marked(taken, covered(*start), 0);
    }
    for (const Cell at : model.cells) {
        Place& place = places_[model.index(at)];
        for (const Cell cell : covered(at)) {
            place.fits &= model.contains(cell) && solid[model.index(cell)] == 0;
            if (model.contains(cell)) {
                place.is_taken |= taken[model.index(cell)] != 0;
                place.weight = std::max(place.weight, model.weights[model.index(cell)]);
            }
        }
        place.fits &= !stands_across_wall(model, body(model.def.shape, at, filter.unit_size));
    }
}

std::vector<Cell> Walker::covered(Cell cell) const {
    std::vector<Cell> under = body(model_->def.shape, cell, filter_.unit_size);
    std::ranges::transform(under, under.begin(), [&](Cell part) { return model_->wrapped(part); });
    return under;
}

bool Walker::passes_corner(Cell from, Cell to) const {
    const auto by = [&](Cell side) {
        return WayRound{fits(side), model_->has_wall(from, side) || model_->has_wall(side, to)};
    };
    return allows_diagonal(model_->def.diagonals, by({from.x, to.y}), by({to.x, from.y}));
}

void Walker::add_step(std::vector<Step>& steps, Cell from, Cell to, double length) const {
    if (filter_.step_cost != nullptr) {
        length = filter_.step_cost(from, to, filter_.user);
    }
    if (length < no_way && (filter_.allows == nullptr || filter_.allows(from, to, filter_.user))) {
        steps.push_back({to, length * places_[model_->index(to)].weight});
    }
}

std::vector<Step> Walker::steps(Cell from) const {
    std::vector<Step> found;
    found.reserve(8);
    for (const Cell to : model_->beside(from)) {
        if (fits(to) && !model_->has_wall(from, to)) {
            add_step(found, from, to, 1);
        }
    }
    if (is_hex(model_->def.shape)) {
        return found;
    }
    for (const Cell step : {Cell{1, 1}, Cell{-1, 1}, Cell{-1, -1}, Cell{1, -1}}) {
        const Cell to = model_->wrapped({from.x + step.x, from.y + step.y});
        if (fits(to) && passes_corner(from, to)) {
            add_step(found, from, to, measure(model_->def.step_metric, 1, 1));
        }
    }
    return found;
}

std::optional<double> Walker::step_cost(Cell from, Cell to) const {
    const std::vector<Step> all = steps(from);
    const auto found = std::ranges::find(all, to, &Step::to);
    return found != all.end() ? std::optional(found->cost) : std::nullopt;
}

std::vector<double> Walker::costs_from(Cell start) const {
    return dijkstra(*model_, {&start, fits(start) ? 1U : 0U}, [&](Cell cell) { return steps(cell); });
}

std::vector<double> Walker::costs_to(std::span<const Cell> goals) const {
    std::vector<std::vector<Step>> backwards(model_->cells.size());
    for (const Cell from : model_->cells) {
        for (const Step& step : fits(from) ? steps(from) : std::vector<Step>()) {
            backwards[model_->index(step.to)].push_back({from, step.cost});
        }
    }
    std::vector<Cell> free_goals(goals.begin(), goals.end());
    std::erase_if(free_goals, [&](Cell goal) { return !can_stop(goal); });
    return dijkstra(*model_, free_goals, [&](Cell cell) { return backwards[model_->index(cell)]; });
}

std::vector<std::size_t> Walker::islands() const {
    std::vector<std::size_t> labels(model_->cells.size());
    std::size_t count = 0;
    for (const Cell seed : model_->cells) {
        if (!fits(seed) || labels[model_->index(seed)] != 0) {
            continue;
        }
        labels[model_->index(seed)] = ++count;
        for (std::vector<Cell> open = {seed}; !open.empty();) {
            const Cell cell = open.back();
            open.pop_back();
            for (const Step& step : steps(cell)) {
                if (std::exchange(labels[model_->index(step.to)], count) == 0) {
                    open.push_back(step.to);
                }
            }
        }
    }
    return labels;
}

bool line_of_sight(const Model& model, Cell from, Cell to) {
    if (from == to) {
        return true;
    }
    if (!is_hex(model.def.shape)) {
        return !is_cut(model, from, to, {}) && sees_past_corners(model, from, to);
    }
    const bool is_along = hex_middle(model.def.shape, from).y == hex_middle(model.def.shape, to).y;
    const Cell hair = is_along ? Cell{0, 1} : Cell{1, 0};
    return !is_cut(model, from, to, hair) || !is_cut(model, from, to, {-hair.x, -hair.y});
}

}  // namespace byway::test
