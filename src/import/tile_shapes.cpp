#include "import/tile_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "import/limits.hpp"

namespace byway::detail {
namespace {

using Form = MapShape::Form;

/// Cells that one source covers whole.
struct Run {
    std::uint32_t lattice;
    std::uint32_t source;
    CellRect cells;
    Vec2 limit;
};

/// Joins runs that touch along a row.
void join_along_rows(std::vector<Run>& runs) {
    std::ranges::sort(runs, {},
                      [](const Run& run) { return std::tie(run.lattice, run.source, run.cells.y, run.cells.x); });
    std::size_t count = 0;
    for (const Run& run : runs) {
        Run& last = runs[std::max<std::size_t>(count, 1) - 1];
        if (count > 0 && last.lattice == run.lattice && last.source == run.source && last.cells.y == run.cells.y &&
            run.cells.x <= last.cells.x + last.cells.width) {
            last.cells = united(last.cells, run.cells);
        } else {
            runs[count++] = run;
        }
    }
    runs.resize(count);
}

/// Joins runs that have the same columns, in rows that touch.
void join_rows(std::vector<Run>& runs) {
    const auto columns = [](const Run& run) { return std::tie(run.lattice, run.source, run.cells.x, run.cells.width); };
    std::ranges::sort(runs, {}, [&](const Run& run) { return std::pair(columns(run), run.cells.y); });
    std::size_t count = 0;
    for (const Run& run : runs) {
        Run& last = runs[std::max<std::size_t>(count, 1) - 1];
        if (count > 0 && columns(last) == columns(run) && last.cells.y + last.cells.height == run.cells.y) {
            ++last.cells.height;
        } else {
            runs[count++] = run;
        }
    }
    runs.resize(count);
}

/// Whether it is a rectangle from one side of a square cell to the other, so that a row of them is one.
bool is_band(const Figure& figure, const TileLattice& lattice) {
    const std::vector<Vec2>& points = figure.points;
    if (lattice.shape != CellShape::square || !figure.is_closed || points.size() != 4) {
        return false;
    }
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 next = points[(i + 1) % 4];
        if (std::abs(next.x) != lattice.size.x / 2 || (next.x != points[i].x && next.y != points[i].y)) {
            return false;
        }
    }
    return points[0].x != points[2].x && points[1].x != points[3].x;
}

bool takes_shapes(TileRole role) {
    return role == TileRole::solid || role == TileRole::platform || role == TileRole::hazard;
}

class Picker {
  public:
    Picker(const TileModel& model, std::span<const Verdict> verdicts, std::span<const TileRule> rules)
        : model_(model), verdicts_(verdicts) {
        map_.lattices = model.lattices;
        map_.has_floors = std::ranges::count(verdicts, TileRole::floor, &Verdict::role) > 0 ||
                          std::ranges::count(rules, TileRole::floor, &TileRule::role) > 0;
        add_sources(rules);
        for (const Stamp& tile : model.tiles) {
            tiles_.push_back(figures_of(tile));
        }
        check_corners_of_tiles();
        for (const TileBlock& block : model.blocks) {
            add_block(block);
        }
        map_.grid_lattice = choose_grid_lattice();
        add_boxes(runs_, map_.shapes);
        for (const Stamp& object : model.objects) {
            for (const Figure* figure : figures_of(object)) {
                add_figure(*figure, {0, 0}, 0);
            }
        }
        add_extent();
        std::ranges::stable_sort(map_.shapes, {},
                                 [&](const MapShape& shape) { return map_.sources[shape.source].rank; });
    }

    MapShapes finish() { return std::move(map_); }

  private:
    void add_sources(std::span<const TileRule> rules) {
        std::map<std::tuple<std::uint32_t, std::string_view, TileRole, std::uint32_t>, std::uint32_t> known;
        for (std::size_t i = 0; i < model_.things.size(); ++i) {
            const Thing& thing = model_.things[i];
            const auto [role, rule, cost] = verdicts_[i];
            const std::string_view type = short_name(model_, thing);
            const auto [place, is_new] = known.try_emplace({thing.layer, type, role, rule}, map_.sources.size());
            if (is_new) {
                ShapeSource& source =
                    map_.sources.emplace_back(model_.layers[thing.layer].name, std::string(type), role);
                if (role == TileRole::costly) {
                    source.area = area_name(rules[rule - 1]);
                    source.cost = cost;
                    source.rank = rule;
                }
            }
            sources_.push_back(place->second);
        }
    }

    /// A solid tile blocks with its collision shapes, if it has any. Floors, costs and ladders go by the whole tile.
    [[nodiscard]] std::vector<const Figure*> figures_of(const Stamp& stamp) const {
        const Verdict whole = verdicts_[stamp.whole.thing];
        std::vector<const Figure*> figures;
        if (whole.role != TileRole::ignored && (!takes_shapes(whole.role) || stamp.collision_shapes.empty())) {
            figures.push_back(&stamp.whole);
        }
        for (const Figure& shape : stamp.collision_shapes) {
            const Verdict own = verdicts_[shape.thing];
            if (takes_shapes(own.role) || (own.role != TileRole::ignored && own != whole)) {
                figures.push_back(&shape);
            }
        }
        return figures;
    }

    /// A packed layer may place a tile millions of times, so its shapes are counted before any is made.
    void check_corners_of_tiles() const {
        std::vector<std::uint64_t> corners_of(tiles_.size() + 1);
        for (std::size_t i = 0; i < tiles_.size(); ++i) {
            for (const Figure* figure : tiles_[i]) {
                corners_of[i + 1] += is_band(*figure, model_.lattices[0]) ? 0 : figure->points.size();
            }
        }
        std::uint64_t corners = 0;
        for (const TileBlock& block : model_.blocks) {
            for (const std::uint32_t tile : block.tiles) {
                corners += corners_of[tile];
            }
        }
        limits::map_corners.check(corners);
    }

    void add_block(const TileBlock& block) {
        const auto tile_at = [&](std::int32_t x, std::int32_t y) {
            const Cell at = model_.stagger.tile_of({x, y});
            const auto row = static_cast<std::size_t>(at.y - block.rect.y);
            return block.tiles[row * static_cast<std::size_t>(block.rect.width) +
                               static_cast<std::size_t>(at.x - block.rect.x)];
        };
        for (const CellRect row : model_.stagger.rows_of(block.rect)) {
            for (std::int32_t x = row.x, end = x; x < row.x + row.width; x = end) {
                const std::uint32_t tile = tile_at(x, row.y);
                while (end < row.x + row.width && tile_at(end, row.y) == tile) {
                    ++end;
                }
                if (tile != 0) {
                    add_tiles(block, tiles_[tile - 1], {x, row.y, end - x, 1});
                }
            }
        }
    }

    void add_tiles(const TileBlock& block, std::span<const Figure* const> figures, CellRect cells) {
        const TileLattice& lattice = model_.lattices[block.lattice];
        for (const Figure* figure : figures) {
            if (!finest_ || lattice.size.x < model_.lattices[*finest_].size.x) {
                finest_ = block.lattice;
            }
            if (figure->points.empty()) {
                add_run({block.lattice, sources_[figure->thing], cells, block.limit});
            } else if (is_band(*figure, lattice)) {
                add_figure(*figure, lattice.middle({cells.x, cells.y}), (cells.width - 1) * lattice.size.x);
            } else {
                for (std::int32_t x = cells.x; x < cells.x + cells.width; ++x) {
                    add_figure(*figure, lattice.middle({x, cells.y}), 0);
                }
            }
        }
    }

    void add_run(const Run& run) {
        Run* last = runs_.empty() ? nullptr : &runs_.back();
        if (last != nullptr && last->lattice == run.lattice && last->source == run.source &&
            last->cells.y == run.cells.y && last->cells.x + last->cells.width == run.cells.x) {
            last->cells.width += run.cells.width;
        } else {
            limits::map_corners.check(4 * (runs_.size() + 1));
            runs_.push_back(run);
        }
    }

    /// The points right of its zero are moved on by `stretch`.
    void add_figure(const Figure& figure, Vec2 offset, double stretch) {
        if (figure.points.empty()) {
            return;
        }
        limits::map_corners.check(corners_ += figure.points.size());
        MapShape shape = {figure.is_closed ? Form::polygon : Form::polyline, sources_[figure.thing], figure.points};
        for (Vec2& point : shape.points) {
            point = point + offset + Vec2{point.x > 0 ? stretch : 0, 0};
        }
        map_.shapes.push_back(std::move(shape));
    }

    void add_boxes(std::vector<Run>& runs, std::vector<MapShape>& shapes) {
        join_along_rows(runs);
        if (!model_.lattices[0].is_hexagonal()) {
            join_rows(runs);
        }
        for (const Run& run : runs) {
            MapShape box = {Form::box, run.source, model_.lattices[run.lattice].outline(run.cells), run.lattice,
                            run.cells};
            limits::map_corners.check(corners_ += box.points.size());
            if (box.points[0].x >= run.limit.x || box.points[0].y >= run.limit.y) {
                continue;
            }
            for (Vec2& point : box.points) {
                box.form = point.x > run.limit.x || point.y > run.limit.y ? Form::polygon : box.form;
                point = {std::min(point.x, run.limit.x), std::min(point.y, run.limit.y)};
            }
            shapes.push_back(std::move(box));
        }
    }

    void add_extent() {
        std::vector<Run> runs;
        for (const auto& [lattice, rect] : model_.extents) {
            if (model_.stagger.axis == Stagger::Axis::neither && !model_.lattices[lattice].is_hexagonal()) {
                map_.extent.push_back({Form::box, 0, model_.lattices[lattice].outline(rect), lattice, rect});
                continue;
            }
            // Each hexagon of a row adds four corners to its outline.
            limits::map_corners.check(model_.lattices[lattice].is_hexagonal() ? 4 * cell_count(rect) : 0);
            for (const CellRect row : model_.stagger.rows_of(rect)) {
                runs.push_back({lattice, 0, row, {infinity, infinity}});
            }
        }
        add_boxes(runs, map_.extent);
    }

    /// The cells of the finest layer that is used, numbered from the one nearest to the map's zero.
    [[nodiscard]] TileLattice choose_grid_lattice() const {
        TileLattice lattice = model_.lattices[finest_.value_or(0)];
        TileLattice unmoved = model_.lattices[0];
        if (lattice.shape == CellShape::square) {
            unmoved = {.size = lattice.size, .origin = lattice.size * 0.5};
        }
        const Vec2 steps = unmoved.steps_to(lattice.origin);
        lattice.origin = unmoved.point_at(steps - Vec2{std::ceil(steps.x - 0.5), std::ceil(steps.y - 0.5)});
        return lattice;
    }

    const TileModel& model_;
    std::span<const Verdict> verdicts_;
    /// By thing.
    std::vector<std::uint32_t> sources_;
    /// What is picked of each of the model's tiles.
    std::vector<std::vector<const Figure*>> tiles_;
    std::vector<Run> runs_;
    std::optional<std::uint32_t> finest_;
    std::uint64_t corners_ = 0;
    MapShapes map_;
};

}  // namespace

MapShapes pick_shapes(const TileModel& model, std::span<const Verdict> verdicts, std::span<const TileRule> rules) {
    return Picker(model, verdicts, rules).finish();
}

// Area 0 has that name, and is everywhere else.
std::string_view area_name(const TileRule& rule) { return rule.what == "ground" ? "costly ground" : rule.what; }

}  // namespace byway::detail
