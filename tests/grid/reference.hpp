// The rules of grid.hpp and grid_query.hpp, written as plainly as can be, to check the library against.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "byway/grid_query.hpp"

namespace byway::test {

bool is_hex(CellShape shape);
bool has_columns(CellShape shape);
/// The middle of a hexagon. `x` counts half cells along its row or column, and `y` counts those rows or columns.
Cell hex_middle(CellShape shape, Cell cell);

/// A grid as lists.
struct Model {
    explicit Model(const GridDef& settings);

    [[nodiscard]] bool contains(Cell cell) const;
    [[nodiscard]] std::size_t index(Cell cell) const;
    /// Brought into the region along the axes that wrap.
    [[nodiscard]] Cell wrapped(Cell cell) const;
    /// The cells that share a side with one, wrapped. Some may be outside.
    [[nodiscard]] std::vector<Cell> beside(Cell cell) const;
    [[nodiscard]] bool is_solid(Cell cell) const { return !contains(cell) || solid[index(cell)] != 0; }
    [[nodiscard]] bool has_wall(Cell a, Cell b) const;
    /// By `nearest_metric`, or in steps between hexagons, the short way round.
    [[nodiscard]] double nearness(Cell a, Cell b) const;

    void set_wall(Cell a, Cell b, bool wall);
    [[nodiscard]] Model redefined(const GridDef& settings) const;

    GridDef def;
    std::vector<Cell> cells;
    std::vector<std::uint8_t> solid;
    std::vector<double> weights;
    /// Indices, the lower first.
    std::set<std::pair<std::size_t, std::size_t>> walls;
};

struct Step {
    Cell to;
    double cost = 0;
};

/// One unit on a model. Lists of costs are by the index of a cell, with infinity where there is no way.
class Walker {
  public:
    explicit Walker(const Model& model, const GridFilter& filter = {}, std::optional<Cell> start = std::nullopt);

    [[nodiscard]] bool fits(Cell cell) const { return model_->contains(cell) && places_[model_->index(cell)].fits; }
    [[nodiscard]] bool can_stop(Cell cell) const { return fits(cell) && !places_[model_->index(cell)].is_taken; }
    /// The cells under a unit that stands there, wrapped.
    [[nodiscard]] std::vector<Cell> covered(Cell cell) const;
    [[nodiscard]] std::vector<Step> steps(Cell from) const;
    [[nodiscard]] std::optional<double> step_cost(Cell from, Cell to) const;

    [[nodiscard]] std::vector<double> costs_from(Cell start) const;
    [[nodiscard]] std::vector<double> costs_to(std::span<const Cell> goals) const;
    /// A number for each cell: its island, from 1, or 0 if it is solid.
    [[nodiscard]] std::vector<std::size_t> islands() const;

  private:
    struct Place {
        bool fits = true;
        bool is_taken = false;
        double weight = 0;
    };

    [[nodiscard]] bool passes_corner(Cell from, Cell to) const;
    void add_step(std::vector<Step>& steps, Cell from, Cell to, double length) const;

    const Model* model_;
    GridFilter filter_;
    std::vector<Place> places_;
};

/// For small maps that do not wrap.
bool line_of_sight(const Model& model, Cell from, Cell to);

}  // namespace byway::test
