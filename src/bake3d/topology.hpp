// What the shared edges of one shape's triangles say. Its vertices must be welded, and numbered from `first_vertex`.
#pragma once

#include "bake3d/soup.hpp"
#include "core/groups.hpp"

namespace byway::detail {

class Topology {
  public:
    /// Gives a shell to each group of triangles that is closed, or open only at a flat bottom, and at least this tall.
    void find_shells(std::span<SoupTriangle> triangles, const Array<Vec3>& vertices, std::uint32_t first_vertex,
                     double least_height, Array<Shell>& shells);

    void find_open_edges(std::span<SoupTriangle> triangles, std::uint32_t first_vertex, std::uint32_t end_vertex);

  private:
    /// A triangle's use of an edge, listed under the edge's lower vertex.
    struct Use {
        /// At first the edge's higher vertex, and then the use of the same edge before this one, or `none`.
        std::uint32_t link = 0;
        std::uint32_t triangle = 0;
        std::uint8_t corner = 0;
        /// 1 if the triangle runs from the lower vertex, and -1 if to it.
        std::int8_t direction = 0;
    };

    struct Edge {
        std::uint32_t last_use = none;
        /// The sum of its uses' directions.
        std::int32_t balance = 0;
    };

    /// An edge that is not simply between two triangles.
    struct OddEdge {
        Edge edge;
        double top = 0;
    };

    struct Group {
        double low = infinity;
        double high = -infinity;
        /// The highest point on an edge that is open.
        double rim = -infinity;
        std::int32_t balance = 0;
        std::uint32_t shell = none;
    };

    void list_edges(std::span<const SoupTriangle> triangles, std::uint32_t first_vertex, std::uint32_t end_vertex,
                    bool only_floors);
    template <typename Visit>
    void for_each_use(const Edge& edge, Visit visit) const;
    void find_pieces(std::span<const SoupTriangle> triangles, const Array<Vec3>& vertices, std::uint32_t first_vertex);
    template <typename GroupOf>
    void find_rims(GroupOf group_of);

    Lists<Use> by_vertex_;
    /// All of those lists, one after another.
    const Use* uses_ = nullptr;
    Array<Edge> edges_;
    /// For each vertex, how many edges there were once the last one that runs up to it had been found.
    Array<std::uint32_t> edges_up_to_;
    Array<OddEdge> odd_edges_;
    UnionFind joined_;
    /// Pieces are the triangles that plain edges join. Clusters are the pieces that any edges join.
    Array<std::uint32_t> piece_of_;
    Array<Group> pieces_;
    Array<Group> clusters_;
};

}  // namespace byway::detail
