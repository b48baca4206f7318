#include "mesh/seams.hpp"

#include <numeric>

namespace byway::detail {
namespace {

/// An edge with nothing behind it that runs along a side of cells.
struct Rim {
    std::int32_t line = 0;
    std::int32_t low = 0;
    std::int32_t high = 0;
    std::uint32_t edge = 0;
    std::uint32_t layer = 0;

    friend auto operator<=>(const Rim&, const Rim&) = default;
};

bool runs_north(int side) { return side == east || side == west; }

Point on_line(int side, std::int32_t line, std::int32_t along) {
    return runs_north(side) ? Point{line, along} : Point{along, line};
}

/// The rims on one side of their polygons, on the lines from `first_line` to `last_line`, in order.
Array<Rim> rims_facing(const Sheet& sheet, int side, std::int32_t first_line, std::int32_t last_line) {
    Array<Rim> rims;
    const auto turned = [&](Point point) { return runs_north(side) ? point : Point{point.y, point.x}; };
    const bool rises = side == east || side == south;
    for (const Sheet::Polygon& polygon : sheet.polygons) {
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            const Point from = turned(sheet.edges[edge].from);
            if (from.x < first_line || from.x > last_line || from.x % steps_per_cell != 0) {
                continue;
            }
            const Point to = turned(sheet.edges[polygon.after(edge)].from);
            if (sheet.edges[edge].twin == none && to.x == from.x && (to.y > from.y) == rises) {
                rims.push_back({from.x, std::min(from.y, to.y), std::max(from.y, to.y), edge, polygon.layer});
            }
        }
    }
    std::ranges::sort(rims);
    return rims;
}

/// An edge can lead to only one polygon at each point.
bool is_taken(const Seam& seam, std::span<const Seam> earlier) {
    return std::ranges::any_of(earlier, [&](const Seam& other) {
        return (other.edges[0] == seam.edges[0] || other.edges[1] == seam.edges[1]) &&
               std::max(other.from, seam.from) < std::min(other.to, seam.to);
    });
}

/// Joins the `side` rims of `first` to the opposite ones of `second`, whose lines are `shift` lower.
void add_seams(const TileSource& first, const TileSource& second, int side, std::int32_t shift, const Layout& layout,
               Array<Seam>& seams) {
    const std::int32_t first_line = shift == 0 ? 1 : shift;
    const std::int32_t last_line = shift == 0 ? layout.tile - 1 : shift;
    const Array<Rim> near = rims_facing(*first.sheet, side, first_line, last_line);
    const Array<Rim> far = rims_facing(*second.sheet, opposite_side(side), first_line - shift, last_line - shift);
    const auto height = [&](const TileSource& tile, const Rim& rim, std::int32_t along, int inwards) {
        const Vec2 point = to_vec2(on_line(side, rim.line, along) + towards(inwards));
        return tile.surface->base + tile.surface->layers[rim.layer].ground.height_at(point);
    };
    const std::size_t first_seam = seams.size();
    for (const Rim& a : near) {
        auto b = std::ranges::lower_bound(far, a.line - shift, {}, &Rim::line);
        for (; b != far.end() && b->line == a.line - shift && b->low < a.high; ++b) {
            const std::int32_t low = std::max(a.low, b->low);
            const std::int32_t high = std::min(a.high, b->high);
            const std::int32_t middle = low + (high - low) / 2;
            if (low >= high || std::abs(height(first, a, middle, opposite_side(side)) -
                                        height(second, *b, middle, side)) >= layout.storey_gap()) {
                continue;
            }
            const Seam seam = {{a.edge, b->edge}, on_line(side, a.line, low), on_line(side, a.line, high)};
            if (!is_taken(seam, std::span(seams).subspan(first_seam))) {
                seams.push_back(seam);
            }
        }
    }
}

/// An edge with nothing behind it, on any line.
struct FreeRim {
    /// The line's shortest step, in sweep order, and how far it passes from zero.
    std::pair<Point, std::int64_t> line;
    Point low;
    Point high;
    std::uint32_t edge = 0;
    std::uint32_t layer = 0;
    bool rises = false;

    friend auto operator<=>(const FreeRim&, const FreeRim&) = default;
};

Array<FreeRim> free_rims(const Sheet& sheet) {
    Array<FreeRim> rims;
    for (const Sheet::Polygon& polygon : sheet.polygons) {
        for (std::uint32_t edge = polygon.first_edge; edge < polygon.first_edge + polygon.edge_count; ++edge) {
            if (sheet.edges[edge].twin == none) {
                const Point from = sheet.edges[edge].from;
                const auto [low, high] = std::minmax({from, sheet.edges[polygon.after(edge)].from});
                const std::int32_t steps = std::gcd(high.x - low.x, high.y - low.y);
                const Point step = {(high.x - low.x) / steps, (high.y - low.y) / steps};
                rims.push_back({{step, cross(step, low)}, low, high, edge, polygon.layer, from == low});
            }
        }
    }
    std::ranges::sort(rims);
    return rims;
}

Array<Seam> authored_seams(const TileSource& tile, const Layout& layout) {
    const Array<FreeRim> rims = free_rims(*tile.sheet);
    const auto height = [&](const FreeRim& rim, Vec2 point) {
        const Vec2 left = left_of(to_vec2(rim.line.first));
        return tile.surface->layers[rim.layer].ground.height_at(point + left * ((rim.rises ? 1 : -1) / length(left)));
    };
    Array<Seam> seams;
    std::size_t first_on_line = 0;
    for (auto a = rims.begin(); a != rims.end(); ++a) {
        first_on_line = a != rims.begin() && a[-1].line == a->line ? first_on_line : seams.size();
        for (auto b = a + 1; b != rims.end() && b->line == a->line && b->low < a->high; ++b) {
            const Seam seam = {
                {(a->rises ? a : b)->edge, (a->rises ? b : a)->edge}, b->low, std::min(a->high, b->high)};
            const Vec2 middle = to_vec2(seam.from + seam.to) * 0.5;
            if (a->rises != b->rises && std::abs(height(*a, middle) - height(*b, middle)) <= layout.climb + 4 &&
                !is_taken(seam, std::span(seams).subspan(first_on_line))) {
                seams.push_back(seam);
            }
        }
    }
    return seams;
}

}  // namespace

Array<Seam> seams_inside(const TileSource& tile, const Layout& layout) {
    if (layout.is_authored) {
        return authored_seams(tile, layout);
    }
    Array<Seam> seams;
    if (tile.surface->layers.size() > 1) {
        add_seams(tile, tile, east, 0, layout, seams);
        add_seams(tile, tile, north, 0, layout, seams);
    }
    return seams;
}

Array<Seam> seams_between(const TileSource& first, const TileSource& second, int side, const Layout& layout) {
    Array<Seam> seams;
    add_seams(first, second, side, layout.tile, layout, seams);
    return seams;
}

}  // namespace byway::detail
