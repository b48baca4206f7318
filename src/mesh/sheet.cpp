#include "mesh/sheet.hpp"

namespace byway::detail {
namespace {

using enum LayerMesher::Channel;

/// The area, plus 1.
Label walkable_area(std::span<const std::int32_t> windings) {
    if (windings[outline] <= 0 || windings[allowed] <= 0) {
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
bool has_room(const Rings& rings, double erosion) {
    Box box;
    for (const RingPoint& point : rings.points) {
        if (!point.wall) {
            return true;
        }
        box.include(point.at);
    }
    return !rings.points.empty() && std::min(box.max.x - box.min.x, box.max.y - box.min.y) >= 2 * erosion - 2;
}

}  // namespace

void Sheet::add(const Sheet& other, Polygon polygon, std::uint32_t shift) {
    const std::uint32_t first = std::exchange(polygon.first_edge, count_of(edges));
    for (const auto& [from, twin] : std::span(other.edges).subspan(first, polygon.edge_count)) {
        edges.push_back({from, twin >= sealed ? twin : twin + shift});
    }
    polygons.push_back(polygon);
}

Overlay& LayerMesher::start(const Layout& layout) {
    overlay_.clear();
    overlay_.add_box({{0, 0}, {layout.tile, layout.tile}}, allowed);
    return overlay_;
}

void LayerMesher::finish(const Array<Stroke>& areas, std::uint32_t layer, Sheet& sheet) {
    for (const Stroke& stroke : areas) {
        overlay_.add(stroke.from, stroke.to, first_area + stroke.channel);
    }
    const ConvexPolygons& made = merger_.run(triangulator_.run(overlay_.run(walkable_area, first_area)));
    const std::uint32_t first = count_of(sheet.edges);
    for (const auto& [from, twin] : made.edges) {
        sheet.edges.push_back({from, twin == none ? none : first + twin});
    }
    for (const ConvexPolygons::Polygon& polygon : made.polygons) {
        sheet.polygons.push_back(
            {first + polygon.first_edge, polygon.edge_count, layer, static_cast<Area>(polygon.label - 1)});
    }
}

Sheet SheetCutter::cut(const Surface& surface, const Layout& layout) {
    Sheet sheet;
    offsetter_.set_rounding(layout.rounding);
    for (std::uint32_t index = 0; index < surface.layers.size(); ++index) {
        const Layer& layer = surface.layers[index];
        if (!has_room(layer.outline, layout.erosion)) {
            continue;
        }
        Overlay& overlay = mesher_.start(layout);
        for (std::size_t ring = 0; ring < layer.outline.size(); ++ring) {
            if (matters(layer.outline[ring], layout)) {
                offsetter_.add_shrunk(layer.outline[ring], layout.erosion, overlay, outline);
            }
        }
        for (std::size_t ring = 0; ring < layer.shared.size(); ++ring) {
            const std::span<const RingPoint> points = layer.shared[ring];
            for (std::size_t i = 0; i < points.size(); ++i) {
                overlay.add(points[i].at, points[i == 0 ? points.size() - 1 : i - 1].at, allowed);
            }
        }
        mesher_.finish(layer.areas, index, sheet);
    }
    sheet.edges.shrink_to_fit();
    sheet.polygons.shrink_to_fit();
    return sheet;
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
        edge.twin = edge.twin >= Sheet::sealed ? edge.twin : new_index[edge.twin];
    }
    return kept;
}

}  // namespace byway::detail
