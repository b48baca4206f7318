#include "geometry/convex.hpp"

namespace byway::detail {

const ConvexPolygons& ConvexMerger::run(const Triangulation& triangles) {
    links_.clear();
    diagonals_.clear();
    for (std::uint32_t edge = 0; edge < triangles.edges.size(); ++edge) {
        links_.push_back({Triangulation::previous(edge), Triangulation::next(edge)});
        const auto [from, twin] = triangles.edges[edge];
        if (twin < edge && triangles.is_diagonal(edge)) {
            const Point along = triangles.edges[twin].from - from;
            diagonals_.emplace_back(-dot(along, along), edge);
        }
    }
    std::ranges::sort(diagonals_);
    remove_diagonals(triangles);
    collect(triangles);
    return result_;
}

void ConvexMerger::remove_diagonals(const Triangulation& triangles) {
    const auto at = [&](std::uint32_t edge) { return triangles.edges[edge].from; };
    // Without `edge` and `twin`, the corner where `edge` starts lies between the edge before it and the one after
    // `twin`.
    const auto stays_convex = [&](std::uint32_t edge, std::uint32_t twin) {
        return side(at(links_[edge].previous), at(edge), at(links_[links_[twin].next].next)) >= 0;
    };
    const auto bypass = [&](std::uint32_t edge, std::uint32_t twin) {
        links_[links_[edge].previous].next = links_[twin].next;
        links_[links_[twin].next].previous = links_[edge].previous;
    };
    for (const auto& diagonal : diagonals_) {
        const std::uint32_t edge = diagonal.second;
        const std::uint32_t twin = triangles.edges[edge].twin;
        if (stays_convex(edge, twin) && stays_convex(twin, edge)) {
            bypass(edge, twin);
            bypass(twin, edge);
            links_[edge].next = links_[twin].next = none;
        }
    }
}

void ConvexMerger::collect(const Triangulation& triangles) {
    result_.edges.clear();
    result_.polygons.clear();
    new_index_.assign(links_.size(), none);
    for (std::uint32_t start = 0; start < links_.size(); ++start) {
        if (links_[start].next == none || new_index_[start] != none) {
            continue;
        }
        const std::uint32_t first = count_of(result_.edges);
        for (std::uint32_t edge = start; new_index_[edge] == none; edge = links_[edge].next) {
            new_index_[edge] = count_of(result_.edges);
            result_.edges.push_back(triangles.edges[edge]);
        }
        result_.polygons.push_back({first, count_of(result_.edges) - first, triangles.labels[start / 3]});
    }
    for (Triangulation::HalfEdge& edge : result_.edges) {
        edge.twin = edge.twin == none ? none : new_index_[edge.twin];
    }
}

}  // namespace byway::detail
