#include "jump/shapes.hpp"

#include "core/error.hpp"

namespace byway::detail::jump {
namespace {

constexpr std::size_t most_points = 10000;
/// Keeps the squares of distances finite.
constexpr double largest_coordinate = 1e30;

struct Edge {
    Vec2 left = {};
    Vec2 right = {};
    /// The slab that last had this edge as its bottom, and that slab's top edge.
    std::uint32_t slab = none;
    std::uint32_t lid = none;

    [[nodiscard]] double at(double x) const {
        return x == right.x ? right.y : left.y + (right.y - left.y) * ((x - left.x) / (right.x - left.x));
    }
};

void cut_line(Shape& shape) {
    for (std::size_t i = 1; i < shape.points.size(); ++i) {
        const auto [a, b] = std::minmax(shape.points[i - 1], shape.points[i], [](Vec2 p, Vec2 q) { return p.x < q.x; });
        const auto [low, high] = std::minmax(a.y, b.y);
        shape.slabs.push_back(a.x == b.x ? Slab{a.x, b.x, {low, low}, {high, high}}
                                         : Slab{a.x, b.x, {a.y, b.y}, {a.y, b.y}});
    }
}

/// Between the x of one corner and the next, the edges pair up into slabs. A pair that goes on lengthens its slab.
Result<> cut_polygon(Shape& shape, Axes axes) {
    Array<Edge> edges;
    Array<double> cuts;
    for (std::size_t i = 0; i < shape.points.size(); ++i) {
        const Vec2 a = shape.points[i];
        const Vec2 b = shape.points[(i + 1) % shape.points.size()];
        edges.push_back(a.x < b.x ? Edge{a, b} : Edge{b, a});
        cuts.push_back(a.x);
    }
    sort_and_merge(cuts);
    // Corners that were put on an edge by eye may be a little past it.
    const double leeway = 1e-4 * length(shape.bounds.high - shape.bounds.low);
    Array<std::pair<double, std::uint32_t>> stack;
    for (std::size_t i = 1; i < cuts.size(); ++i) {
        const double left = cuts[i - 1];
        const double right = cuts[i];
        stack.clear();
        for (std::uint32_t edge = 0; edge < edges.size(); ++edge) {
            if (edges[edge].left.x <= left && edges[edge].right.x >= right) {
                stack.emplace_back(edges[edge].at(left) + edges[edge].at(right), edge);
            }
        }
        std::ranges::sort(stack);
        for (std::size_t k = 1; k < stack.size(); ++k) {
            Edge& below = edges[stack[k - 1].second];
            const Edge& above = edges[stack[k].second];
            if (below.at(left) > above.at(left) + leeway || below.at(right) > above.at(right) + leeway) {
                return invalid("the polygon crosses itself near ", axes.out({left, below.at(left)}));
            }
            if (k % 2 == 0) {
                continue;
            }
            if (below.lid != stack[k].second || shape.slabs[below.slab].right != left) {
                below.slab = count_of(shape.slabs);
                below.lid = stack[k].second;
                shape.slabs.push_back({left, right, {below.at(left), 0}, {above.at(left), 0}});
            }
            Slab& slab = shape.slabs[below.slab];
            slab = {slab.left, right, {slab.bottom[0], below.at(right)}, {slab.top[0], above.at(right)}};
        }
    }
    return {};
}

Result<> check_tiles(const JumpTiles& tiles) {
    if (!tiles.cells.empty() && (tiles.columns == 0 || tiles.cells.size() % tiles.columns != 0)) {
        return invalid("the tiles have ", tiles.cells.size(), " cells, which is no whole number of rows of ",
                       tiles.columns);
    }
    if (!std::isfinite(tiles.cell_size) || tiles.cell_size <= 0) {
        return invalid("the tiles' cell_size is ", tiles.cell_size, ", but must be finite and above 0");
    }
    for (std::size_t cell = 0; cell < tiles.cells.size(); ++cell) {
        if (tiles.cells[cell] != JumpTiles::empty && tiles.cells[cell] > static_cast<std::uint8_t>(JumpRole::hazard)) {
            return invalid("tile ", cell % tiles.columns, ",", cell / tiles.columns, " is ", int{tiles.cells[cell]},
                           ", which is neither a role nor empty");
        }
    }
    return {};
}

}  // namespace

Result<Shape> Shape::make(const JumpShape& def, Axes axes) {
    if (def.role > JumpRole::hazard) {
        return invalid("the role is ", static_cast<int>(def.role), ", which is not a known one");
    }
    const std::size_t fewest = def.is_closed ? 3 : 2;
    if (!def.points.empty() && (def.points.size() < fewest || def.points.size() > most_points)) {
        return failure(def.points.size() < fewest ? ErrorCode::invalid_argument : ErrorCode::too_large, "it has ",
                       def.points.size(), " points, but must have from ", fewest, " to ", most_points);
    }
    Shape shape = {.role = def.role, .is_closed = def.is_closed, .user_data = def.user_data};
    const std::array<Vec3, 2> corners = {def.box.min, def.box.max};
    for (const Vec3 point : def.points.empty() ? std::span<const Vec3>(corners) : def.points) {
        if (!(std::abs(point.x) + std::abs(point.y) <= largest_coordinate)) {
            return invalid("it has the point ", point, ", which is not finite, or is beyond 1e30");
        }
        shape.bounds.include(axes.in(point));
    }
    if (def.points.empty() || def.role == JumpRole::ladder) {
        return shape;
    }
    for (const Vec3 point : def.points) {
        shape.points.push_back(axes.in(point));
    }
    if (!def.is_closed) {
        cut_line(shape);
    } else if (const Result<> cut = cut_polygon(shape, axes); !cut) {
        return cut.error();
    }
    return shape;
}

Result<> tile_shapes(const JumpTiles& tiles, bool is_merged, Array<JumpShape>& shapes, Array<std::size_t>& cells) {
    if (Result<> checked = check_tiles(tiles); !checked) {
        return checked;
    }
    const auto corner = [&](std::size_t cell, double beyond) {
        const std::size_t row = cell / tiles.columns;
        return Vec3{tiles.origin.x + (static_cast<double>(cell % tiles.columns) + beyond) * tiles.cell_size,
                    tiles.origin.y + (static_cast<double>(row) + beyond) * tiles.cell_size};
    };
    for (std::size_t first = 0; first < tiles.cells.size(); ++first) {
        const std::uint8_t kind = tiles.cells[first];
        const bool is_column = kind == static_cast<std::uint8_t>(JumpRole::ladder);
        const std::size_t stride = is_column ? tiles.columns : 1;
        const auto goes_on = [&](std::size_t cell) {
            return is_merged && cell >= stride && cell < tiles.cells.size() &&
                   (is_column || cell % tiles.columns != 0) && tiles.cells[cell] == kind &&
                   tiles.cells[cell - stride] == kind;
        };
        if (kind == JumpTiles::empty || goes_on(first)) {
            continue;
        }
        std::size_t last = first;
        while (goes_on(last + stride)) {
            last += stride;
        }
        shapes.push_back({.role = static_cast<JumpRole>(kind), .box = {corner(first, 0), corner(last, 1)}});
        cells.push_back(first);
    }
    return {};
}

}  // namespace byway::detail::jump
