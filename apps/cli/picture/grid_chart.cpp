#include "picture/grid_chart.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "cells.hpp"
#include "picture/chart.hpp"
#include "picture/key.hpp"
#include "picture/raster.hpp"
#include "picture/symbols.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

constexpr Colour range_colour = Colour::from_hex(0x3DA5E8);
constexpr double range_opacity = 0.45;
constexpr Colour wall_colour = Colour::from_hex(0x7A2E12);
constexpr Colour flow_colour = Colour::from_hex(0x2F4FB8);
/// None is the colour of a weight, of a range or of the route.
constexpr std::array island_colours = {Colour::from_hex(0xA9DDB4), Colour::from_hex(0xCDB8F0),
                                       Colour::from_hex(0xF4B9DA), Colour::from_hex(0xD3E58A)};
/// The pixels that a cell needs for the lines round it, and for an arrow.
constexpr double least_outlined = 7;
constexpr double least_arrowed = 11;

/// The largest island is plain. On the others, a weight shows through the island's own colour.
Colour ground_colour(const WeightScale& weights, const DrawTag& tag) {
    const Colour weighted = weights.colour(tag.weight, palette::level);
    if (tag.owner == 0) {
        return weighted;
    }
    return mix(island_colours[(tag.owner - 1) % island_colours.size()], weighted, tag.weight == 1 ? 0 : 0.6);
}

WeightScale weights_of(const Grid& grid, const GridInfo& info) {
    WeightScale weights;
    const CellRect region = grid.def().region;
    for (int y = region.y; y < region.y + region.height && info.weighted_cells > 0; ++y) {
        for (int x = region.x; x < region.x + region.width; ++x) {
            if (!grid.is_solid({x, y})) {
                weights.include(grid.weight({x, y}).value_or(1));
            }
        }
    }
    return weights;
}

std::vector<LegendEntry> legend_of(const GridChart& shown, const GridInfo& info, const WeightScale& weights,
                                   double zoom) {
    std::vector<LegendEntry> entries;
    const auto add_swatch = [&](std::string label, Colour colour) {
        entries.push_back(swatch(std::move(label), colour, mix(colour, palette::ink, 0.45), zoom));
    };
    add_swatch("Open", palette::level);
    if (info.solid_cells > 0) {
        add_swatch("Solid", palette::flat_wall);
    }
    for (const double weight : weights.samples()) {
        add_swatch(weight_label(weight), weights.colour(weight, palette::level));
    }
    if (info.islands > 1) {
        const std::size_t colours = std::min<std::uint64_t>(info.islands - 1, island_colours.size());
        entries.push_back({counted(info.islands - 1, "other island"), [=](Page& page, Point at) {
                               for (std::size_t i = 0; i < colours; ++i) {
                                   const Point middle = {at.x + (i - (colours - 1) / 2.0) * 5 * zoom, at.y};
                                   page.marks.emplace_back(Disc{middle, 8 * zoom, palette::faint_ink});
                                   page.marks.emplace_back(Disc{middle, 7 * zoom, island_colours[i]});
                               }
                           }});
    }
    if (info.walls > 0) {
        entries.push_back({"Wall", [=](Page& page, Point at) {
                               page.marks.emplace_back(Strokes{dash_at(at, 11 * zoom), wall_colour, 4 * zoom});
                           }});
    }
    if (shown.range) {
        add_swatch(shown.range_label, mix(palette::level, range_colour, range_opacity));
    }
    if (shown.flow) {
        entries.push_back({"The way to the goal", [=](Page& page, Point at) {
                               const Polyline shaft = dash_at(at, 10 * zoom).front();
                               page.marks.emplace_back(
                                   Strokes{{shaft, arrowhead(shaft[0], shaft[1], 6 * zoom)}, flow_colour, 1.6 * zoom});
                           }});
    }
    return entries;
}

/// Cells go straight into an image, since there may be millions. Lines are kept only where they can be seen.
class CellCanvas final : public Canvas {
  public:
    CellCanvas(Chart& chart, const Bounds& frame, Axes axes, const WeightScale& weights, double cell_pixels)
        : chart_(&chart), raster_(chart, frame), axes_(axes), weights_(&weights), cell_pixels_(cell_pixels) {}

    [[nodiscard]] bool wants(DrawKind kind) const override {
        const bool is_side = kind == DrawKind::outline || kind == DrawKind::polygon_edge;
        return !is_side || cell_pixels_ >= least_outlined * chart_->zoom();
    }

    void triangle(Vec3 a, Vec3 b, Vec3 c, DrawTag tag) override {
        const Corners corners = {upright(a, axes_), upright(b, axes_), upright(c, axes_)};
        if (tag.kind == DrawKind::in_range) {
            raster_.fill(corners, range_colour, range_opacity);
        } else {
            raster_.fill(corners, tag.kind == DrawKind::ground ? ground_colour(*weights_, tag) : palette::flat_wall);
        }
    }

    void line(Vec3 from, Vec3 to, DrawTag tag) override {
        std::vector<Polyline>& sides = tag.kind == DrawKind::outline ? outlines_ : edges_;
        chart_->add_segment(tag.kind == DrawKind::obstacle ? walls_ : sides,
                            {upright(from, axes_), upright(to, axes_)});
    }

    void add_to_page() {
        const double zoom = chart_->zoom();
        chart_->page().marks.emplace_back(raster_.image());
        chart_->add_strokes({std::move(edges_), palette::ink, 0.7 * zoom, 0.16});
        chart_->add_strokes({std::move(outlines_), palette::ink, std::min(1.2 * zoom, cell_pixels_ / 12)});
        chart_->add_strokes({std::move(walls_), wall_colour, std::clamp(cell_pixels_ / 5, 0.8, 5 * zoom)});
    }

  private:
    Chart* chart_;
    Raster raster_;
    Axes axes_;
    const WeightScale* weights_;
    double cell_pixels_;
    std::vector<Polyline> edges_;
    std::vector<Polyline> outlines_;
    std::vector<Polyline> walls_;
};

/// What is drawn over the cells and beside them.
class GridPainter {
  public:
    GridPainter(Chart& chart, const Grid& grid, Axes axes)
        : chart_(&chart), grid_(&grid), def_(grid.def()), axes_(axes) {}

    /// The pixels from one cell to the next, along whichever axis has fewer.
    [[nodiscard]] double cell_pixels() const { return std::min(pixels_to({1, 0}), pixels_to({0, 1})); }

    /// Small cells have no room for arrows. The ways from a lattice of them are drawn, each until it joins another.
    void add_flow(const FlowField& flow) const {
        const double pixels = cell_pixels();
        const double zoom = chart_->zoom();
        const bool has_arrows = pixels >= least_arrowed * zoom;
        const int stride = has_arrows ? 1 : static_cast<int>(std::ceil(14 * zoom / pixels));
        const Cell last = last_cell(def_.region);
        std::vector<Polyline> lines;
        std::unordered_set<std::int64_t> passed;
        for (int y = def_.region.y + stride / 2; y <= last.y; y += stride) {
            for (int x = def_.region.x + stride / 2; x <= last.x; x += stride) {
                if (has_arrows) {
                    add_arrow(lines, flow, {x, y});
                } else {
                    add_stream(lines, flow, {x, y}, passed);
                }
            }
        }
        chart_->add_strokes({std::move(lines), flow_colour, (has_arrows ? 1.3 : 0.8) * zoom, 0.8});
    }

    /// The numbers of columns and rows, so that cells can be read off the picture.
    void add_rulers() const {
        Cell first = {def_.region.x, def_.region.y};
        const Cell last = last_cell(def_.region);
        const bool is_slanted = def_.shape >= CellShape::isometric_right && def_.shape <= CellShape::hex_axial;
        // In a frame, the numbers stand beside the first column and row that it shows.
        const Vec3 middle =
            chart_->camera().to_world({chart_->camera().width() / 2.0, chart_->camera().height() / 2.0, 0});
        while (!is_slanted && first.x < last.x && !chart_->shows({middle_of(first).x, middle.y, 0})) {
            ++first.x;
        }
        while (!is_slanted && first.y < last.y && !chart_->shows({middle.x, middle_of(first).y, 0})) {
            ++first.y;
        }
        add_ruler(first, last, &Cell::x, &Cell::y);
        add_ruler(first, last, &Cell::y, &Cell::x);
    }

  private:
    [[nodiscard]] Vec3 middle_of(Cell cell) const { return upright(grid_->position(cell), axes_); }
    [[nodiscard]] Point place(Cell cell) const { return chart_->place(middle_of(cell)); }
    /// Over two cells, so that staggered rows do not count.
    [[nodiscard]] double pixels_to(Cell step) const {
        return distance(place({0, 0}), place({2 * step.x, 2 * step.y})) / 2;
    }

    /// The cell after this one, on the far side of the edge if the step goes round it.
    [[nodiscard]] static Cell unwrapped(Cell cell, Cell next) {
        const auto beside = [](int from, int to) {
            return std::abs(to - from) <= 1 ? to : from + (to < from ? 1 : -1);
        };
        return {beside(cell.x, next.x), beside(cell.y, next.y)};
    }

    void add_arrow(std::vector<Polyline>& lines, const FlowField& flow, Cell cell) const {
        const std::optional<Cell> next = flow.next(cell);
        if (!next || !chart_->shows(middle_of(cell))) {
            return;
        }
        const Point middle = place(cell);
        const Point ahead = place(unwrapped(cell, *next));
        const double half = std::min(0.28 * cell_pixels(), 12 * chart_->zoom());
        const Point tip = between(middle, ahead, half / distance(middle, ahead));
        lines.push_back({between(tip, middle, 2), tip});
        lines.push_back(arrowhead(middle, tip, 0.7 * half));
    }

    void add_stream(std::vector<Polyline>& lines, const FlowField& flow, Cell cell,
                    std::unordered_set<std::int64_t>& passed) const {
        Cell turn = cell;
        Cell heading;
        const auto add_leg = [&](Cell end) {
            if (end != turn) {
                chart_->add_segment(lines, {middle_of(turn), middle_of(end)});
            }
            turn = end;
        };
        for (std::optional<Cell> next = flow.next(cell);
             next && passed.insert(std::int64_t{cell.y} * def_.region.width + cell.x).second; next = flow.next(cell)) {
            const Cell step = {next->x - cell.x, next->y - cell.y};
            if (step != std::exchange(heading, step) || is_hexagonal(def_)) {
                add_leg(cell);
            }
            if (unwrapped(cell, *next) != *next) {
                turn = *next;
            }
            cell = *next;
        }
        add_leg(cell);
    }

    void add_ruler(Cell first, Cell last, std::int32_t Cell::* along, std::int32_t Cell::* across) const {
        const double zoom = chart_->zoom();
        const double size = 12 * zoom;
        Cell unit;
        unit.*along = 1;
        const std::size_t digits = std::max(std::to_string(first.*along).size(), std::to_string(last.*along).size());
        const double half_width = 0.33 * size * static_cast<double>(digits);
        const std::int64_t every = round_count((2 * half_width + size) / pixels_to(unit));
        for (Cell cell = first; cell.*along <= last.*along; ++(cell.*along)) {
            if (cell.*along % every != 0 || !chart_->shows(middle_of(cell))) {
                continue;
            }
            Cell beyond = cell;
            beyond.*across -= 2;
            const Point from = place(cell);
            const Point to = place(beyond);
            const double span = distance(from, to);
            // The tip of a hexagon is two thirds of the way to the next row or column.
            const double half_cell = span * (is_hexagonal(def_) ? 0.34 : 0.3);
            const double clearance =
                half_cell + 0.7 * size + (half_width - 0.3 * size) * std::abs(to.x - from.x) / span;
            const Point at = between(from, to, clearance / span);
            add_centred(chart_->page(),
                        {{at.x, at.y + 0.36 * size}, std::to_string(cell.*along), size, palette::faint_ink});
        }
    }

    /// The least of 1, 2 and 5 times a power of ten that is at least `least`.
    [[nodiscard]] static std::int64_t round_count(double least) {
        constexpr std::array factors = {1, 2, 5};
        std::int64_t power = 1;
        for (; least > 5.0 * static_cast<double>(power) && power < INT32_MAX; power *= 10) {
        }
        const auto factor =
            std::ranges::find_if(factors, [&](int one) { return static_cast<double>(one * power) >= least; });
        return power * (factor == factors.end() ? 10 : *factor);
    }

    Chart* chart_;
    const Grid* grid_;
    GridDef def_;
    Axes axes_;
};

}  // namespace

Page compose_grid(const GridChart& shown, const Subject& subject, const PictureOptions& options) {
    const Grid& grid = *shown.grid;
    const GridInfo info = grid.info();
    const WeightScale weights = weights_of(grid, info);
    const double zoom = zoom_for(options);
    const Bounds& frame = options.frame;
    const std::array extent = {Vec3{frame.min.x, frame.min.y, 0}, Vec3{frame.max.x, frame.max.y, 0}};
    Chart chart(subject, options, legend_of(shown, info, weights, zoom), extent, 14 * zoom);

    const GridPainter painter(chart, grid, subject.axes);
    CellCanvas canvas(chart, frame, subject.axes, weights, painter.cell_pixels());
    grid.draw(canvas);
    if (shown.range) {
        shown.range->draw(canvas);
    }
    canvas.add_to_page();
    if (shown.flow) {
        painter.add_flow(*shown.flow);
    }
    painter.add_rulers();
    // On small cells a line of the full width would hide the walls that it passes.
    const double weight = std::clamp(painter.cell_pixels() / (14 * zoom), 0.6, 1.0);
    chart.add_route_line(weight);
    chart.add_pins(std::max(weight, 0.8));
    return chart.finish();
}

}  // namespace byway::cli
