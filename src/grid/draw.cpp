// Debug drawing of a grid.
#include "core/index_map.hpp"
#include "grid/grid_data.hpp"

namespace byway::detail::grid {
namespace {

/// By island: 0 for the largest, and of equals the one whose first cell comes first.
IndexMap rank_islands(const GridData& grid) {
    struct Found {
        Island island = 0;
        std::uint32_t size = 0;
        std::uint32_t first = 0;
    };
    Array<Found> found;
    IndexMap places;
    grid.layout().whole().for_each([&](Local at) {
        if (grid.cells.is_open(at)) {
            const Island island = grid.islands.of(at);
            const std::uint32_t place = places.find_or_add(island, count_of(found));
            ++(place < found.size() ? found[place] : found.emplace_back(Found{island, 0, place})).size;
        }
    });
    std::ranges::sort(found, {}, [](const Found& one) { return std::pair(~one.size, one.first); });
    places.clear();
    for (std::uint32_t rank = 0; rank < found.size(); ++rank) {
        places.find_or_add(found[rank].island, rank);
    }
    return places;
}

/// The side of an outline that faces a neighbour.
std::pair<Vec3, Vec3> side_towards(const Layout& layout, const CellOutline& outline, Cell neighbour) {
    const Vec3 middle = layout.position(neighbour);
    std::pair<Vec3, Vec3> nearest;
    double least = infinity;
    for (std::size_t i = 0; i < outline.count; ++i) {
        const Vec3 a = outline.corners[i];
        const Vec3 b = outline.corners[(i + 1) % outline.count];
        const Vec2 away = layout.plan_of((a + b) * 0.5 - middle);
        const double in_cells = length(Vec2{away.x / layout.def().cell_width, away.y / layout.def().cell_height});
        if (in_cells < least) {
            least = in_cells;
            nearest = {a, b};
        }
    }
    return nearest;
}

void draw_sides(const Cells& cells, Local at, DrawTag tag, Canvas& canvas) {
    const Layout& layout = cells.layout();
    const Ways open = cells.open_round(at);
    for_each_way(layout.sides(at), [&](Way way) {
        const bool is_shared = has(open, way) && layout.contains(moved(at, way));
        if (is_shared && way >= 4) {
            return;
        }
        tag.kind = has(open, way) ? DrawKind::polygon_edge : DrawKind::outline;
        if (has(open & cells.walls(at), way)) {
            tag.kind = DrawKind::obstacle;
        }
        if (canvas.wants(tag.kind)) {
            const auto [a, b] = side_towards(layout, layout.outline(layout.cell(at)), layout.cell(moved(at, way)));
            canvas.line(a, b, tag);
        }
    });
}

}  // namespace

void fill_cell(Canvas& canvas, const Layout& layout, Cell cell, DrawTag tag) {
    const auto [corners, count] = layout.outline(cell);
    for (std::size_t i = 2; i < count; ++i) {
        if (layout.def().space == Space::y_up) {
            canvas.triangle(corners[0], corners[i], corners[i - 1], tag);
        } else {
            canvas.triangle(corners[0], corners[i - 1], corners[i], tag);
        }
    }
}

void draw(const GridData& grid, Canvas& canvas) {
    const Layout& layout = grid.layout();
    const IndexMap ranks = rank_islands(grid);
    layout.whole().for_each([&](Local at) {
        const bool is_open = grid.cells.is_open(at);
        const DrawTag tag = {.kind = is_open ? DrawKind::ground : DrawKind::level_wall,
                             .owner = is_open ? ranks.find(grid.islands.of(at)) : 0,
                             .weight = grid.cells.weight(at)};
        if (canvas.wants(tag.kind)) {
            fill_cell(canvas, layout, layout.cell(at), tag);
        }
        if (is_open) {
            draw_sides(grid.cells, at, tag, canvas);
        }
    });
}

}  // namespace byway::detail::grid
