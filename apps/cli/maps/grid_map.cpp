// The commands, on a grid.
#include <fmt/core.h>

#include <cstdio>

#include "byway/explain_grid.hpp"
#include "cells.hpp"
#include "failure.hpp"
#include "maps/map.hpp"
#include "picture/framing.hpp"
#include "picture/grid_chart.hpp"
#include "report.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

/// A number too large for a cell is outside every grid, and so is what it becomes here.
Cell cell_of(Vec3 point) {
    const auto whole = [](double number) { return static_cast<std::int32_t>(std::clamp(number, -2e9, 2e9)); };
    return {whole(point.x), whole(point.y)};
}

std::optional<Cell> cell_of(const std::optional<TypedPlace>& place, std::string_view flag) {
    return place ? std::optional(cell_of(place->in(Space::flat, Ends::cells, flag).point)) : std::nullopt;
}

void apply_rules(Grid& grid, const GridRules& rules, const std::filesystem::path& file) {
    GridDef def = grid.def();
    if (is_hexagonal(def) && (rules.diagonals || rules.metric)) {
        throw UsageError(fmt::format("{}: {} means nothing for hexagons, where every step counts 1", file.string(),
                                     rules.diagonals ? "--diagonals" : "--metric"));
    }
    if (!rules.diagonals && !rules.metric && !rules.wrap) {
        return;
    }
    def.diagonals = rules.diagonals.value_or(def.diagonals);
    def.step_metric = rules.metric.value_or(def.step_metric);
    if (rules.wrap) {
        def.wrap_x = (*rules.wrap)[0];
        def.wrap_y = (*rules.wrap)[1];
    }
    if (const Result<> redefined = grid.redefine(def); !redefined) {
        throw FileError(file, redefined.error().message());
    }
}

GridPathOptions options_of(const RouteRequest& route) {
    return {.partial = true,
            .turns_only = route.turns_only,
            .budget = route.budget,
            .filter = {.unit_size = route.unit_size}};
}

class GridMap final : public Map {
  public:
    explicit GridMap(GridInput input) : input_(std::move(input)) {}

    Baked bake(const BakeRequest& request) override {
        const std::string bytes = bytes_of(input_.grid);
        return {bytes,
                request.json ? bake_json(input_, bytes.size()) : bake_text(input_, request.output, bytes.size())};
    }

    std::string info(const InfoRequest& request) override {
        return request.json ? info_json(input_) : info_text(input_);
    }

    void print_paths(const PathRequest& request) override {
        const GridPathOptions options = options_of(request.route);
        Path path;
        for (const Query& query : request.read(Space::flat, Ends::cells)) {
            search_.find_path(input_.grid, cell_of(query.start.point), cell_of(query.goal.point), path, options);
            const std::string answer = request.json ? path_json(path, input_.grid)
                                                    : summary_of(path) + (request.queries ? "" : cells_text(path));
            std::fputs(answer.c_str(), stdout);
        }
    }

    std::string why(const WhyRequest& request) override {
        std::vector<Explanation> barriers;
        const GridExplainOptions options = {
            .filter = options_of(request.route).filter, .each = collect_barrier, .user = &barriers};
        const std::optional<Cell> spot = cell_of(request.spot, "--at");
        const Cell start = cell_of(request.route.from, "--from").value_or(Cell());
        const Cell goal = cell_of(request.route.to, "--to").value_or(Cell());
        const Explanation found = value_of(
            spot ? explain_spot(input_.grid, *spot, options) : explain_route(input_.grid, start, goal, options),
            input_.file);
        return request.json ? why_json(found, barriers, input_.grid) : why_text(found, barriers);
    }

    Drawing draw(const DrawRequest& request) override {
        const Grid& grid = input_.grid;
        const GridPathOptions path_options = options_of(request.route);
        const std::optional<Cell> start = cell_of(request.route.from, "--from");
        const std::optional<Cell> goal = cell_of(request.route.to, "--to");
        Subject subject;
        subject.axes = axes_of(request.picture, grid.def().space, true);
        subject.title = title_of(request.picture, input_.file);
        GridChart chart = {.grid = &grid};
        std::string report = "\n";
        if (start && goal) {
            const Path path = search_.find_path(grid, *start, *goal, path_options);
            add_route(subject, path, grid.position(*start), grid.position(*goal));
            subject.route_label = "Route, cost " + rounded(path.cost(), 1);
            report += "Route " + summary_of(path);
        } else if (start || goal) {
            (start ? subject.model.start : subject.model.end) =
                upright(grid.position(start ? *start : *goal), subject.axes);
        }
        if (request.range && start) {
            check(search_.find_range(grid, *start, *request.range, chart.range.emplace(), path_options.filter),
                  "movement range", *start, path_options.filter);
            chart.range_label = "Within a cost of " + rounded(*request.range);
            report += fmt::format("The range has {}\n", counted(chart.range->cells().size(), "cell"));
        }
        if (request.flow && goal) {
            check(search_.find_flow(grid, std::span(&*goal, 1), chart.flow.emplace(), path_options.filter),
                  "flow field", *goal, path_options.filter);
        }
        PictureOptions options = request.picture.options;
        options.frame = frame_of(request.picture, subject);
        subject.subtitle = subtitle_of(request.picture);
        return {compose_grid(chart, subject, options), report};
    }

  private:
    [[nodiscard]] std::string summary_of(const Path& path) const {
        return path_summary(path, {.length = length_in_cells(path, input_.grid)});
    }

    /// Only the cell itself can be why a range or a field was not made.
    void check(PathReason reason, const char* what, Cell cell, const GridFilter& filter) const {
        if (reason != PathReason::none) {
            const Explanation why = value_of(explain_spot(input_.grid, cell, {.filter = filter}), input_.file);
            throw FileError(input_.file, fmt::format("there is no {}: {}", what, why.message()));
        }
    }

    /// The cells from one corner of `--frame` to the other, with both.
    [[nodiscard]] CellRect framed_cells(const PictureRequest& picture) const {
        const CellRect region = input_.grid.def().region;
        if (picture.framing != Framing::given) {
            return region;
        }
        const Bounds corners =
            frame_between({picture.frame[0], picture.frame[1]}, {picture.frame[2], picture.frame[3]});
        const Cell first = {std::max(cell_of(corners.min).x, region.x), std::max(cell_of(corners.min).y, region.y)};
        const Cell last = {std::min(cell_of(corners.max).x, last_cell(region).x),
                           std::min(cell_of(corners.max).y, last_cell(region).y)};
        if (first.x > last.x || first.y > last.y) {
            throw FileError(input_.file, fmt::format("--frame leaves nothing to draw; the cells run from {} to {}",
                                                     cell_text({region.x, region.y}), cell_text(last_cell(region))));
        }
        return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
    }

    [[nodiscard]] Bounds frame_of(const PictureRequest& picture, const Subject& subject) const {
        const Bounds cells = bounds_of(input_.grid, framed_cells(picture));
        const Bounds whole = frame_between(upright(cells.min, subject.axes), upright(cells.max, subject.axes));
        if (picture.framing != Framing::route) {
            return whole;
        }
        const Bounds route = route_frame(subject.model, input_.grid.def().cell_width);
        const Bounds shared = {{std::max(route.min.x, whole.min.x), std::max(route.min.y, whole.min.y), -infinity},
                               {std::min(route.max.x, whole.max.x), std::min(route.max.y, whole.max.y), infinity}};
        return shared.min.x < shared.max.x && shared.min.y < shared.max.y ? shared : whole;
    }

    [[nodiscard]] std::string subtitle_of(const PictureRequest& picture) const {
        const GridDef def = input_.grid.def();
        const GridInfo info = input_.grid.info();
        std::vector<std::string> parts = {
            fmt::format("{} × {} cells", def.region.width, def.region.height),
            fmt::format("{} open, in {}", info.cells - info.solid_cells, counted(info.islands, "island"))};
        if (!is_hexagonal(def)) {
            parts.push_back(fmt::format("diagonals {}", name_of(def.diagonals)));
        }
        if (def.wrap_x || def.wrap_y) {
            parts.push_back(fmt::format("wraps in {}", wrap_name(def)));
        }
        if (picture.framing == Framing::given || picture.framing == Framing::route) {
            parts.emplace_back("a part is shown");
        }
        return joined(parts, " · ");
    }

    GridInput input_;
    GridQuery search_;
};

}  // namespace

std::unique_ptr<Map> open_grid(Source source, const InputRequest& request) {
    const auto start = std::chrono::steady_clock::now();
    Grid grid = source.level ? value_of(source.level->make_grid()) : value_of(Grid::load(source.bytes()), source.file);
    apply_rules(grid, request.grid, source.file);
    if (grid.def().region.width == 0 || grid.def().region.height == 0) {
        throw FileError(source.file, "the grid has no cells");
    }
    return std::make_unique<GridMap>(
        GridInput{source.file, std::move(grid), std::move(source.level), seconds_since(start)});
}

}  // namespace byway::cli
