// Grids for tests: drawn as text, or made at random together with their model.
#pragma once

#include <ostream>
#include <string_view>
#include <vector>

#include "byway/grid_query.hpp"
#include "grid/reference.hpp"
#include "support/support.hpp"

namespace byway {

std::ostream& operator<<(std::ostream& out, Cell cell);
std::ostream& operator<<(std::ostream& out, const GridFilter& filter);

}  // namespace byway

namespace byway::test {

inline constexpr double root_2 = 1.4142135623730951;
inline constexpr std::array all_diagonals = {Diagonals::always, Diagonals::never, Diagonals::at_least_one_walkable,
                                             Diagonals::only_if_no_obstacles};
inline constexpr std::array all_shapes = {
    CellShape::square,       CellShape::isometric_right, CellShape::isometric_down,  CellShape::hex_axial,
    CellShape::hex_odd_rows, CellShape::hex_even_rows,   CellShape::hex_odd_columns, CellShape::hex_even_columns};

/// Fails the test if a change was refused.
void must(const Result<>& result);
Grid open_grid(int width, int height, GridDef def = {});
/// '#' is solid, and a digit is a weight.
Grid drawn_grid(const std::vector<std::string_view>& rows, GridDef def = {});
std::vector<Cell> cells_of(const Path& path);
std::vector<std::byte> saved(const Grid& grid);

enum class Weights : std::uint8_t { plain, uniform, patches, noise, below_one, zero, huge };

/// What a random board may have.
struct Recipe {
    CellShape shape = CellShape::square;
    Weights weights = Weights::plain;
    bool walls = false;
    bool wraps = false;
    /// The longest side.
    int most = 129;
};

/// A grid and its model, which are changed together.
class Board {
  public:
    Board(const Recipe& recipe, std::uint64_t seed);

    [[nodiscard]] Cell any_cell();
    /// Mostly one where the walker fits.
    [[nodiscard]] Cell likely_cell(const Walker& walker);
    /// One random edit of any kind that the recipe allows.
    void edit();

    Random random;
    Model model;
    Grid grid;

  private:
    [[nodiscard]] CellRect any_rect(int most);
    [[nodiscard]] double any_weight();
    void set_solid(Cell cell, bool solid);
    void set_weight(Cell cell, double weight);
    void fill_solid(CellRect rect, bool solid);
    void fill_weight(CellRect rect, double weight);
    void set_walls(bool wall);
    void redefine();
    void add_solids();
    void add_weights();

    Recipe recipe_;
};

/// Its settings, and a picture if it is small.
std::ostream& operator<<(std::ostream& out, const Model& model);

/// Any shape, weights, walls and wrapping. Half have square cells.
Recipe any_recipe(std::uint64_t seed, int most = 129);

/// A random filter, and the lists that it points to.
class Unit {
  public:
    Unit(Board& board, int size);
    Unit(const Unit&) = delete;
    Unit& operator=(const Unit&) = delete;

    GridFilter filter;

  private:
    std::vector<Cell> blocked_;
    std::vector<Cell> pass_only_;
};

/// Equal but for rounding, or both infinite.
bool same_cost(double a, double b);
/// Each step may be taken, and the path has the cost, the corners and the links that its cells give.
testing::AssertionResult is_walk(const Board& board, const Walker& walker, const Path& path, Cell start);
/// The grid has the model's cells, walls and counts.
testing::AssertionResult matches(const Grid& grid, const Model& model);

}  // namespace byway::test
