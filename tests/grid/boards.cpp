#include "grid/boards.hpp"

#include <algorithm>
#include <cmath>

namespace byway {

std::ostream& operator<<(std::ostream& out, Cell cell) { return out << '(' << cell.x << ',' << cell.y << ')'; }

std::ostream& operator<<(std::ostream& out, const GridFilter& filter) {
    const auto list = [](std::span<const Cell> cells) {
        return testing::PrintToString(std::vector(cells.begin(), cells.end()));
    };
    return out << "size " << filter.unit_size << ", blocked " << list(filter.blocked) << ", pass only "
               << list(filter.pass_only) << (filter.ignore_blocked_start ? ", ignore start" : "")
               << (filter.allows != nullptr ? ", allows" : "") << (filter.step_cost != nullptr ? ", step cost" : "");
}

}  // namespace byway

namespace byway::test {
namespace {

/// Round the sizes of the words and blocks that a grid may be kept in.
int any_side(Random& random, int most) {
    constexpr std::array sides = {1, 2, 3, 4, 6, 8, 11, 15, 16, 17, 24, 33, 55, 56, 57, 63, 64, 65, 113, 127, 128, 129};
    return sides[random.below(std::ranges::upper_bound(sides, most) - sides.begin())];
}

GridDef any_def(const Recipe& recipe, Random& random) {
    GridDef def = {.shape = recipe.shape};
    // Few boards are large both ways, which keeps the reference quick.
    def.region = {0, 0, any_side(random, recipe.most),
                  any_side(random, random.below(6) == 0 ? recipe.most : std::min(recipe.most, 24))};
    if (random.below(2) == 0) {
        std::swap(def.region.width, def.region.height);
    }
    if (random.below(4) != 0) {
        def.region.x = random.below(100) - 70;
        def.region.y = random.below(100) - 70;
    }
    def.cell_width = 1 + random.below(4);
    def.cell_height = 0.5 * (1 + random.below(4));
    def.diagonals = static_cast<Diagonals>(random.below(4));
    def.step_metric = static_cast<Metric>(random.below(4));
    def.nearest_metric = static_cast<Metric>(random.below(4));
    const int axes = recipe.wraps ? 1 + random.below(3) : 0;
    def.wrap_x = (axes & 1) != 0;
    def.wrap_y = (axes & 2) != 0;
    const auto wrappable = [](int side, bool even) { return std::max(side, 3) + (even ? std::max(side, 3) % 2 : 0); };
    const bool is_staggered = def.shape > CellShape::hex_axial;
    if (def.wrap_x) {
        def.region.width = wrappable(def.region.width, is_staggered && has_columns(def.shape));
    }
    if (def.wrap_y) {
        def.region.height = wrappable(def.region.height, is_staggered && !has_columns(def.shape));
    }
    return def;
}

bool is_inside(CellRect rect, Cell cell) {
    return cell.x >= rect.x && cell.x < rect.x + rect.width && cell.y >= rect.y && cell.y < rect.y + rect.height;
}

/// The same for a step each time, and another for the step back.
int dice(Cell from, Cell to, int sides) {
    return Random(from.x * 7919 + from.y * 104729 + to.x * 31 + to.y * 1009).below(sides);
}

bool bars_some_steps(Cell from, Cell to, void* /*user*/) { return dice(from, to, 7) != 0; }

double uneven_length(Cell from, Cell to, void* /*user*/) {
    const int roll = dice(from, to, 11);
    return roll == 10 ? endless : 0.25 * roll;
}

/// The middle of a unit.
Vec3 middle_of(const Board& board, const Walker& walker, Cell cell) {
    const int more = is_hex(board.model.def.shape) ? 0 : static_cast<int>(std::sqrt(walker.covered(cell).size())) - 1;
    return mix(board.grid.position(cell), board.grid.position({cell.x + more, cell.y + more}), 0.5);
}

}  // namespace

void must(const Result<>& result) { EXPECT_TRUE(result) << result.error().message(); }

Grid open_grid(int width, int height, GridDef def) {
    def.region.width = width;
    def.region.height = height;
    return *Grid::create(def);
}

Grid drawn_grid(const std::vector<std::string_view>& rows, GridDef def) {
    Grid grid = open_grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), def);
    for (const Cell cell : Model(grid.def()).cells) {
        const char letter = rows[cell.y - def.region.y][cell.x - def.region.x];
        must(grid.set_solid(cell, letter == '#'));
        must(grid.set_weight(cell, letter >= '0' && letter <= '9' ? letter - '0' : 1));
    }
    return grid;
}

std::vector<Cell> cells_of(const Path& path) { return {path.cells().begin(), path.cells().end()}; }

std::vector<std::byte> saved(const Grid& grid) {
    std::vector<std::byte> bytes(grid.save());
    EXPECT_EQ(grid.save(bytes), bytes.size());
    return bytes;
}

Board::Board(const Recipe& recipe, std::uint64_t seed) : random(seed), model(any_def(recipe, random)), recipe_(recipe) {
    constexpr std::array percents = {0, 0, 1, 3, 10, 20, 30, 42};
    const int percent = percents[random.below(percents.size())];
    std::ranges::generate(model.solid, [&] { return random.below(100) < percent ? 1 + random.below(255) : 0; });
    grid = *Grid::create(model.def, model.solid);
    add_solids();
    add_weights();
    for (int count = recipe.walls ? 1 + random.below(1 + model.cells.size() / 10) : 0; count > 0; --count) {
        set_walls(true);
    }
}

Cell Board::any_cell() { return model.cells[random.below(model.cells.size())]; }

Cell Board::likely_cell(const Walker& walker) {
    Cell cell = any_cell();
    for (int tries = random.below(10) == 0 ? 0 : 20; tries > 0 && !walker.fits(cell); --tries) {
        cell = any_cell();
    }
    return cell;
}

/// It may reach out of the region.
CellRect Board::any_rect(int most) {
    const Cell middle = any_cell();
    const int width = 1 + random.below(most);
    const int height = 1 + random.below(most);
    return {middle.x - width / 2, middle.y - height / 2, width, height};
}

double Board::any_weight() {
    switch (recipe_.weights) {
        case Weights::plain:
            return 1;
        case Weights::noise:
            return random.between(1, 4);
        case Weights::below_one:
        case Weights::uniform:
            return random.between(0.05, 2);
        case Weights::zero:
            return random.below(3);
        case Weights::huge:
            return std::array{1e-30, 1e6, 1e18, Grid::max_weight}[random.below(4)];
        case Weights::patches:
            break;
    }
    return 1 + 0.5 * random.below(8);
}

void Board::set_solid(Cell cell, bool solid) {
    model.solid[model.index(cell)] = solid ? 1 : 0;
    must(grid.set_solid(cell, solid));
}

void Board::set_weight(Cell cell, double weight) {
    model.weights[model.index(cell)] = weight;
    must(grid.set_weight(cell, weight));
}

void Board::fill_solid(CellRect rect, bool solid) {
    for (const Cell cell : model.cells) {
        if (is_inside(rect, cell)) {
            model.solid[model.index(cell)] = solid ? 1 : 0;
        }
    }
    must(grid.fill_solid(rect, solid));
}

void Board::fill_weight(CellRect rect, double weight) {
    for (const Cell cell : model.cells) {
        if (is_inside(rect, cell)) {
            model.weights[model.index(cell)] = weight;
        }
    }
    must(grid.fill_weight(rect, weight));
}

/// On one side of each of a run of cells.
void Board::set_walls(bool wall) {
    Cell cell = any_cell();
    const Cell along = random.below(2) == 0 ? Cell{1, 0} : Cell{0, 1};
    const int side = random.below(model.beside(cell).size());
    for (int count = 1 + random.below(6); count > 0 && model.contains(cell); --count) {
        if (const Cell other = model.beside(cell)[side]; model.contains(other)) {
            model.set_wall(cell, other, wall);
            must(grid.set_wall(cell, other, wall));
        }
        cell = {cell.x + along.x, cell.y + along.y};
    }
}

void Board::redefine() {
    Recipe recipe = recipe_;
    recipe.wraps &= random.below(3) != 0;
    if (random.below(3) == 0) {
        recipe.shape = all_shapes[random.below(all_shapes.size())];
    }
    GridDef def = any_def(recipe, random);
    def.region.x = model.def.region.x + random.below(7) - 3;
    def.region.y = model.def.region.y + random.below(7) - 3;
    if (random.below(2) == 0) {
        const GridDef rules = std::exchange(def, model.def);
        def.diagonals = rules.diagonals;
        def.step_metric = rules.step_metric;
    }
    model = model.redefined(def);
    must(grid.redefine(def));
}

/// Blocks, and long lines, some of which have a door.
void Board::add_solids() {
    for (int count = random.below(2 + model.cells.size() / 150); count > 0; --count) {
        fill_solid(any_rect(7), random.below(4) != 0);
    }
    for (int count = random.below(4); count > 0; --count) {
        const Cell door = any_cell();
        const int reach = random.below(2) == 0 ? 200 : 10;
        fill_solid(random.below(2) == 0 ? CellRect{door.x - reach, door.y, 2 * reach, 1}
                                        : CellRect{door.x, door.y - reach, 1, 2 * reach},
                   true);
        const int width = random.below(5);
        fill_solid({door.x, door.y, width, width}, false);
    }
}

void Board::add_weights() {
    if (recipe_.weights == Weights::uniform) {
        fill_weight(model.def.region, any_weight());
    } else if (recipe_.weights == Weights::noise) {
        for (const Cell cell : model.cells) {
            set_weight(cell, any_weight());
        }
    } else if (recipe_.weights != Weights::plain) {
        for (int count = 1 + random.below(4 + model.cells.size() / 100); count > 0; --count) {
            const CellRect rect = any_rect(std::array{2, 6, 24}[random.below(3)]);
            fill_weight(rect, any_weight());
        }
    }
}

void Board::edit() {
    const int kind = random.below(40);
    const Cell cell = any_cell();
    const CellRect rect = any_rect(20);
    const bool is_set = random.below(2) == 0;
    const double weight = is_set ? any_weight() : 1;
    if (kind < 16) {
        set_solid(cell, !model.is_solid(cell));
    } else if (kind < 20) {
        fill_solid(rect, is_set && kind < 18);
    } else if (kind < 23) {
        fill_solid(is_set ? CellRect{cell.x, -500, 1, 1000} : CellRect{-500, cell.y, 1000, 1}, kind < 22);
    } else if (kind < 27) {
        set_weight(cell, weight);
    } else if (kind < 30) {
        fill_weight(kind == 29 ? model.def.region : rect, weight);
    } else if (kind < 39) {
        set_walls(is_set && recipe_.walls);
    } else {
        redefine();
    }
}

std::ostream& operator<<(std::ostream& out, const Model& model) {
    const GridDef& def = model.def;
    out << "region " << Cell{def.region.x, def.region.y} << ' ' << def.region.width << 'x' << def.region.height
        << ", shape " << static_cast<int>(def.shape) << ", diagonals " << static_cast<int>(def.diagonals)
        << ", metrics " << static_cast<int>(def.step_metric) << ' ' << static_cast<int>(def.nearest_metric) << ", wrap "
        << def.wrap_x << def.wrap_y << ", " << model.walls.size() << " walls";
    if (model.cells.size() > 300) {
        return out;
    }
    for (const auto& [a, b] : model.walls) {
        out << ' ' << model.cells[a] << '|' << model.cells[b];
    }
    for (const Cell cell : model.cells) {
        const char open = model.weights[model.index(cell)] == 1 ? '.' : '~';
        out << (cell.x == def.region.x ? "\n" : "") << (model.is_solid(cell) ? '#' : open);
    }
    return out << '\n';
}

Recipe any_recipe(std::uint64_t seed, int most) {
    Random random(~seed);
    return {.shape = random.below(2) == 0 ? CellShape::square : all_shapes[random.below(all_shapes.size())],
            .weights = random.below(3) == 0 ? Weights::plain : static_cast<Weights>(random.below(7)),
            .walls = random.below(3) == 0,
            .wraps = random.below(3) == 0,
            .most = most};
}

Unit::Unit(Board& board, int size) {
    Random& random = board.random;
    for (std::vector<Cell>* list : {&blocked_, &pass_only_}) {
        list->resize(random.below(2) * random.below(2 + board.model.cells.size() / (8 * size * size)));
        std::ranges::generate(*list, [&] { return board.any_cell(); });
    }
    filter = {.unit_size = size,
              .blocked = blocked_,
              .pass_only = pass_only_,
              .ignore_blocked_start = random.below(3) == 0,
              .allows = random.below(5) == 0 ? bars_some_steps : nullptr,
              .step_cost = random.below(5) == 0 ? uneven_length : nullptr};
}

bool same_cost(double a, double b) { return a == b || std::abs(a - b) <= 1e-10 * std::min(a, b); }

testing::AssertionResult is_walk(const Board& board, const Walker& walker, const Path& path, Cell start) {
    const std::span<const Cell> cells = path.cells();
    if (cells.empty() || cells.front() != start || cells.size() != path.corners().size()) {
        return testing::AssertionFailure() << "it does not begin at the start, or lacks corners";
    }
    double cost = 0;
    std::vector<std::uint32_t> landings;
    for (std::uint32_t index = 0; index < cells.size(); ++index) {
        const Cell to = cells[index];
        if (distance(path.corners()[index], middle_of(board, walker, to)) > 1e-9) {
            return testing::AssertionFailure() << "the corner of " << to << " is at " << path.corners()[index];
        }
        if (index == 0) {
            continue;
        }
        const Cell from = cells[index - 1];
        const std::optional<double> step = walker.step_cost(from, to);
        if (!step) {
            return testing::AssertionFailure() << "it steps from " << from << " to " << to;
        }
        cost += *step;
        if (std::abs(to.x - from.x) > 1 || std::abs(to.y - from.y) > 1) {
            landings.push_back(index);
        }
    }
    if (!std::ranges::equal(path.links(), landings, {}, &PathLink::landing)) {
        return testing::AssertionFailure() << "its links are not its steps round the edge";
    }
    if (!same_cost(cost, path.cost())) {
        return testing::AssertionFailure() << "its steps cost " << cost << ", and it says " << path.cost();
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult matches(const Grid& grid, const Model& model) {
    GridInfo counted = {.cells = model.cells.size(), .walls = model.walls.size()};
    for (const Cell cell : model.cells) {
        const double weight = model.weights[model.index(cell)];
        const auto has_its_wall = [&](Cell other) { return grid.has_wall(cell, other) == model.has_wall(cell, other); };
        if (grid.is_solid(cell) != model.is_solid(cell) || grid.weight(cell) != weight ||
            !std::ranges::all_of(model.beside(cell), has_its_wall)) {
            return testing::AssertionFailure() << "cell " << cell << " differs";
        }
        counted.solid_cells += model.is_solid(cell) ? 1 : 0;
        counted.weighted_cells += weight != 1 ? 1 : 0;
    }
    counted.islands = std::ranges::max(Walker(model).islands());
    const auto counts = [](const GridInfo& info) {
        return std::vector{info.cells, info.solid_cells, info.weighted_cells, info.walls, info.islands};
    };
    if (grid.def().region != model.def.region || counts(grid.info()) != counts(counted)) {
        return testing::AssertionFailure()
               << "it counts " << testing::PrintToString(counts(grid.info()))
               << " cells, solids, weights, walls and islands, and not " << testing::PrintToString(counts(counted));
    }
    return testing::AssertionSuccess();
}

}  // namespace byway::test
