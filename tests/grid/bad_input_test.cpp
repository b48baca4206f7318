// Bad input is refused with its cause, and changes nothing.
#include "grid/boards.hpp"

namespace byway::test {
namespace {

class GridBadInput : public testing::Test {
  public:
    ~GridBadInput() override {
        EXPECT_EQ(saved(grid), before);
        EXPECT_FALSE(grid.is_stale(earlier));
        EXPECT_TRUE(same_path(query.find_path(grid, {0, 0}, {3, 2}), earlier));
    }

    void expect_refused(const GridDef& def, ErrorCode code, std::string_view words) {
        EXPECT_TRUE(fails(Grid::create(def), code, words));
        EXPECT_TRUE(fails(grid.redefine(def), code, words));
    }

    Grid grid = drawn_grid({"..#.", ".3..", "...."});
    std::vector<std::byte> before = saved(grid);
    GridQuery query;
    Path earlier = query.find_path(grid, {0, 0}, {3, 2});
    MovementRange range;
    FlowField field;
};

constexpr ErrorCode invalid = ErrorCode::invalid_argument;
constexpr CellRect some = {0, 0, 4, 4};

TEST_F(GridBadInput, Settings) {
    expect_refused({.region = {0, 0, -1, 4}}, invalid, "region");
    expect_refused({.region = {0, 0, (1 << 20) + 1, 1}}, ErrorCode::too_large, "");
    expect_refused({.region = {0, 0, 1 << 20, 1 << 20}}, ErrorCode::too_large, "");
    EXPECT_FALSE(grid.redefine({.region = {INT32_MAX, 0, 4, 4}}));
    EXPECT_FALSE(grid.redefine({.region = {0, INT32_MIN, 4, 4}}));
    for (const double size : {0.0, -1.0, endless, not_a_number}) {
        expect_refused({.region = some, .cell_width = size}, invalid, "cell");
        expect_refused({.region = some, .cell_height = size}, invalid, "cell");
    }
    expect_refused({.region = some, .offset = {not_a_number}}, invalid, "offset");
    expect_refused({.region = some, .shape = CellShape{8}}, invalid, "shape");
    expect_refused({.region = some, .space = Space{3}}, invalid, "space");
    expect_refused({.region = some, .diagonals = Diagonals{4}}, invalid, "diagonal");
    expect_refused({.region = some, .step_metric = Metric{4}}, invalid, "metric");
    expect_refused({.region = some, .nearest_metric = Metric{4}}, invalid, "metric");
    expect_refused({.region = {0, 0, 2, 4}, .wrap_x = true}, invalid, "wrap");
    expect_refused({.region = {0, 0, 4, 5}, .shape = CellShape::hex_odd_rows, .wrap_y = true}, invalid, "wrap");
    expect_refused({.region = {0, 0, 5, 4}, .shape = CellShape::hex_even_columns, .wrap_x = true}, invalid, "wrap");
    EXPECT_TRUE(fails(Grid::create({.region = some}, std::vector<std::uint8_t>(15)), invalid, "15"));
}

TEST_F(GridBadInput, Edits) {
    for (const double weight : {-1.0, not_a_number, endless, 2 * Grid::max_weight}) {
        EXPECT_TRUE(fails(grid.set_weight({0, 0}, weight), invalid, "weight"));
        EXPECT_TRUE(fails(grid.fill_weight(some, weight), invalid, "weight"));
    }
    EXPECT_TRUE(fails(grid.set_solid({4, 0}), invalid, "4,0"));
    EXPECT_TRUE(fails(grid.set_weight({0, -1}, 2), invalid, "0,-1"));
    EXPECT_TRUE(fails(grid.set_wall({3, 0}, {4, 0}), invalid, "4,0"));
    for (const Cell other : {Cell{0, 0}, Cell{1, 1}, Cell{3, 0}}) {
        EXPECT_TRUE(fails(grid.set_wall({0, 0}, other), invalid));
        EXPECT_FALSE(grid.has_wall({0, 0}, other));
    }
    EXPECT_FALSE(Grid().set_solid({0, 0}));
}

TEST_F(GridBadInput, QuestionsAboutWhatIsNotThere) {
    const Grid empty;
    for (const Grid* map : {&empty, &std::as_const(grid)}) {
        for (const Cell outside : {Cell{4, 0}, Cell{-1, -1}, Cell{INT32_MIN, INT32_MAX}}) {
            EXPECT_TRUE(map->is_solid(outside));
            EXPECT_FALSE(map->weight(outside));
            EXPECT_FALSE(map->has_wall(outside, {3, 0}));
            EXPECT_FALSE(map->is_reachable(outside, outside) || map->is_reachable({0, 0}, outside));
        }
        EXPECT_FALSE(map->has_line_of_sight({0, 0}, {INT32_MAX, INT32_MIN}));
        for (const double far : {not_a_number, endless, -1e300}) {
            EXPECT_FALSE(map->cell_at({far, 0}));
            EXPECT_FALSE(map->nearest_open_cell({0, far}));
        }
        EXPECT_FALSE(map->nearest_open_cell({}, -1));
        EXPECT_FALSE(map->nearest_open_cell({}, not_a_number));
    }
    EXPECT_TRUE(range.cells().empty());
    EXPECT_EQ(range.path_to({0, 0}).status(), PathStatus::invalid);
    EXPECT_EQ(field.path_from({0, 0}).status(), PathStatus::invalid);
}

TEST_F(GridBadInput, Searches) {
    const std::array goals = {Cell{3, 2}, Cell{9, 9}};
    std::array<double, 2> costs = {};
    for (const int size : {0, -1, 65}) {
        const GridFilter filter = {.unit_size = size};
        EXPECT_EQ(query.find_path(grid, {0, 0}, {1, 0}, {.filter = filter}).reason(), PathReason::bad_input);
        EXPECT_EQ(query.find_costs(grid, {0, 0}, goals, costs, filter), PathReason::bad_input);
        EXPECT_EQ(query.find_range(grid, {0, 0}, 3, range, filter), PathReason::bad_input);
        EXPECT_EQ(query.find_flow(grid, goals, field, filter), PathReason::bad_input);
        EXPECT_TRUE(fails(GridCosts(grid, query, filter).validate(), invalid, "size"));
    }
    EXPECT_EQ(query.find_range(grid, {0, 0}, 3, range, {.blocked = goals}), PathReason::bad_input);
    EXPECT_EQ(query.find_range(grid, {0, 0}, 3, range, {.pass_only = goals}), PathReason::bad_input);
    EXPECT_EQ(query.find_range(grid, {0, 0}, -1, range), PathReason::bad_input);
    EXPECT_EQ(query.find_range(grid, {0, 0}, not_a_number, range), PathReason::bad_input);
    EXPECT_EQ(query.find_range(grid, {9, 0}, 1, range), PathReason::start_unknown);
    EXPECT_EQ(query.find_costs(grid, {0, 0}, goals, std::span(costs).first(1)), PathReason::bad_input);
    EXPECT_EQ(query.find_costs(grid, {0, 0}, goals, costs), PathReason::none);
    EXPECT_TRUE(same_cost(costs[0], earlier.cost()) && costs[1] == endless);
    EXPECT_NE(query.find_flow(grid, {}, field), PathReason::none);
    EXPECT_EQ(query.find_flow(Grid(), goals, field), PathReason::no_map);
}

TEST_F(GridBadInput, StepCostsThatAreNegativeOrNoNumber) {
    for (double length : {-1.0, not_a_number}) {
        const GridFilter filter = {.step_cost = [](Cell, Cell, void* user) { return *static_cast<double*>(user); },
                                   .user = &length};
        EXPECT_EQ(query.find_path(grid, {0, 0}, {3, 2}, {.filter = filter}).reason(), PathReason::bad_input);
        EXPECT_EQ(query.find_range(grid, {0, 0}, 9, range, filter), PathReason::bad_input);
        EXPECT_EQ(query.find_flow(grid, std::array{Cell{0, 0}}, field, filter), PathReason::bad_input);
    }
}

}  // namespace
}  // namespace byway::test
