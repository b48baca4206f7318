#include "mesh/sheet.hpp"

namespace byway::detail {
namespace {

enum Channel : std::uint8_t { shrunk = 0, owned = 1, first_area = 2 };

/// The area, plus 1.
Label walkable_area(std::span<const std::int32_t> windings) {
    if (windings[shrunk] <= 0 || windings[owned] <= 0) {
        return 0;
    }
    std::size_t channel = windings.size() - 1;
    while (channel > first_area && windings[channel] == 0) {
        --channel;
    }
    return static_cast<Label>(std::max<std::size_t>(channel, first_area) - first_area + 1);
}

/// Whether a ring can change what is walkable in the tile.
bool matters(std::span<const RingPoint> ring, const Layout& layout) {
    Box box;
    for (const RingPoint& point : ring) {
        box.include(point.at);
    }
    const double reach = arc_reach * layout.erosion + 1;
    return std::min(box.max.x, box.max.y) >= -reach && std::max(box.min.x, box.min.y) <= layout.tile + reach;
}

/// Whether the layer may be wide enough for the body. Most layers of a furnished level are sills and shelves that are
/// not.
bool has_room(const Rings& outline, double erosion) {
    Box box;
    for (const RingPoint& point : outline.points) {
        if (!point.wall) {
            return true;
        }
        box.include(point.at);
    }
    return !outline.points.empty() && std::min(box.max.x - box.min.x, box.max.y - box.min.y) >= 2 * erosion - 2;
}

}  // namespace

Sheet SheetCutter::cut(const Surface& surface, const Layout& layout) {
    Sheet sheet;
    offsetter_ = Offsetter(layout.rounding);
    for (std::uint32_t index = 0; index < surface.layers.size(); ++index) {
        if (!add_outline(surface.layers[index], layout)) {
            continue;
        }
        const ConvexPolygons& made = merger_.run(triangulator_.run(overlay_.run(walkable_area, first_area)));
        const std::uint32_t first = count_of(sheet.edges);
        for (const auto& [from, twin] : made.edges) {
            sheet.edges.push_back({from, twin == none ? none : first + twin});
        }
        for (const ConvexPolygons::Polygon& polygon : made.polygons) {
            sheet.polygons.push_back(
                {first + polygon.first_edge, polygon.edge_count, index, static_cast<Area>(polygon.label - 1)});
        }
    }
    sheet.edges.shrink_to_fit();
    sheet.polygons.shrink_to_fit();
    return sheet;
}

bool SheetCutter::add_outline(const Layer& layer, const Layout& layout) {
    if (!has_room(layer.outline, layout.erosion)) {
        return false;
    }
    overlay_.clear();
    for (std::size_t ring = 0; ring < layer.outline.size(); ++ring) {
        if (matters(layer.outline[ring], layout)) {
            offsetter_.add_shrunk(layer.outline[ring], layout.erosion, overlay_, shrunk);
        }
    }
    overlay_.add_box({{0, 0}, {layout.tile, layout.tile}}, owned);
    for (std::size_t index = 0; index < layer.shared.size(); ++index) {
        const std::span<const RingPoint> ring = layer.shared[index];
        for (std::size_t i = 0; i < ring.size(); ++i) {
            overlay_.add(ring[i].at, ring[i == 0 ? ring.size() - 1 : i - 1].at, owned);
        }
    }
    for (const Stroke& stroke : layer.areas) {
        overlay_.add(stroke.from, stroke.to, first_area + stroke.channel);
    }
    return true;
}

Sheet filtered(const Sheet& sheet, const Array<bool>& keep) {
    Sheet kept;
    Array<std::uint32_t> new_index(sheet.edges.size(), none);
    for (std::size_t index = 0; index < sheet.polygons.size(); ++index) {
        if (!keep[index]) {
            continue;
        }
        Sheet::Polygon& polygon = kept.polygons.emplace_back(sheet.polygons[index]);
        const std::uint32_t old_first = std::exchange(polygon.first_edge, count_of(kept.edges));
        for (std::uint32_t edge = old_first; edge < old_first + polygon.edge_count; ++edge) {
            new_index[edge] = count_of(kept.edges);
            kept.edges.push_back(sheet.edges[edge]);
        }
    }
    for (Triangulation::HalfEdge& edge : kept.edges) {
        edge.twin = edge.twin == none ? none : new_index[edge.twin];
    }
    return kept;
}

}  // namespace byway::detail
