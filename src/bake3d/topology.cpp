#include "bake3d/topology.hpp"

namespace byway::detail {
namespace {

/// How uneven an open bottom may be, in bits.
constexpr double flat_bottom = 0.5;

}  // namespace

/// Sorting the uses by their lower vertices brings those of one edge near each other. A note at each higher vertex then
/// matches them without a search.
void Topology::list_edges(std::span<const SoupTriangle> triangles, std::uint32_t first_vertex, std::uint32_t end_vertex,
                          bool only_floors) {
    const std::uint32_t vertex_count = end_vertex - first_vertex;
    by_vertex_.build(vertex_count, [&](auto add) {
        for (std::uint32_t index = 0; index < triangles.size(); ++index) {
            const auto add_use = [&](std::uint32_t from, std::uint32_t to, std::uint8_t corner) {
                const auto direction = static_cast<std::int8_t>(2 * static_cast<int>(from < to) - 1);
                add(std::min(from, to) - first_vertex,
                    Use{std::max(from, to) - first_vertex, index, corner, direction});
            };
            if (!only_floors || triangles[index].kind == FaceKind::floor) {
                const auto [a, b, c] = triangles[index].corners;
                add_use(a, b, 0);
                add_use(b, c, 1);
                add_use(c, a, 2);
            }
        }
    });
    uses_ = by_vertex_[0].data();
    edges_.assign(static_cast<std::size_t>(std::to_address(by_vertex_[vertex_count - 1].end()) - uses_), {});
    edges_up_to_.assign(vertex_count, 0);
    std::uint32_t edge_count = 0;
    for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
        const std::uint32_t first_edge = edge_count;
        for (Use& use : by_vertex_[vertex]) {
            std::uint32_t& noted = edges_up_to_[use.link];
            const bool is_new = noted <= first_edge;
            edge_count += static_cast<std::uint32_t>(is_new);
            noted = std::max(noted, edge_count * static_cast<std::uint32_t>(is_new));
            Edge& edge = edges_[noted - 1];
            use.link = std::exchange(edge.last_use, static_cast<std::uint32_t>(&use - uses_));
            edge.balance += use.direction;
        }
    }
    edges_.resize(edge_count);
}

template <typename Visit>
void Topology::for_each_use(const Edge& edge, Visit visit) const {
    for (std::uint32_t use = edge.last_use; use != none; use = uses_[use].link) {
        visit(uses_[use]);
    }
}

void Topology::find_open_edges(std::span<SoupTriangle> triangles, std::uint32_t first_vertex,
                               std::uint32_t end_vertex) {
    if (triangles.empty()) {
        return;
    }
    list_edges(triangles, first_vertex, end_vertex, true);
    for (const Edge& edge : edges_) {
        if (edge.balance != 0) {
            for_each_use(edge, [&](const Use& use) {
                triangles[use.triangle].open_edges |= static_cast<std::uint8_t>(1 << use.corner);
            });
        }
    }
}

void Topology::find_pieces(std::span<const SoupTriangle> triangles, const Array<Vec3>& vertices,
                           std::uint32_t first_vertex) {
    list_edges(triangles, first_vertex, count_of(vertices), false);
    joined_.reset(triangles.size());
    odd_edges_.clear();
    for (const Edge& edge : edges_) {
        const Use& use = uses_[edge.last_use];
        if (edge.balance == 0 && uses_[use.link].link == none) {
            joined_.join(use.triangle, uses_[use.link].triangle);
        } else {
            const Corners& corners = triangles[use.triangle].corners;
            const std::uint32_t to = corners[use.corner == 2 ? 0 : use.corner + 1];
            odd_edges_.push_back({edge, std::max(vertices[corners[use.corner]].z, vertices[to].z)});
        }
    }
    pieces_.clear();
    piece_of_.resize(triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        const std::uint32_t first = joined_.find(index);
        piece_of_[index] = first == index ? count_of(pieces_) : piece_of_[first];
        Group& piece = first == index ? pieces_.emplace_back() : pieces_[piece_of_[index]];
        for (const std::uint32_t vertex : triangles[index].corners) {
            piece.low = std::min(piece.low, vertices[vertex].z);
            piece.high = std::max(piece.high, vertices[vertex].z);
        }
    }
}

/// An edge is open for a group unless as many of the group's triangles run along it one way as the other.
template <typename GroupOf>
void Topology::find_rims(GroupOf group_of) {
    for (const OddEdge& odd : odd_edges_) {
        for_each_use(odd.edge, [&](const Use& use) { group_of(use.triangle).balance += use.direction; });
        for_each_use(odd.edge, [&](const Use& use) {
            Group& group = group_of(use.triangle);
            group.rim = std::exchange(group.balance, 0) != 0 ? std::max(group.rim, odd.top) : group.rim;
        });
    }
}

/// Solids that share edges close only as a cluster. A solid that shares edges with an open floor closes only as a
/// piece.
void Topology::find_shells(std::span<SoupTriangle> triangles, const Array<Vec3>& vertices, std::uint32_t first_vertex,
                           double least_height, Array<Shell>& shells) {
    const auto [lowest, highest] = std::ranges::minmax_element(std::span(vertices).subspan(first_vertex), {}, &Vec3::z);
    if (triangles.empty() || highest->z - lowest->z < least_height) {
        return;
    }
    find_pieces(triangles, vertices, first_vertex);
    joined_.reset(pieces_.size());
    for (const OddEdge& odd : odd_edges_) {
        const std::uint32_t piece = piece_of_[uses_[odd.edge.last_use].triangle];
        for_each_use(odd.edge, [&](const Use& use) { joined_.join(piece, piece_of_[use.triangle]); });
    }
    clusters_ = pieces_;
    for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
        Group& cluster = clusters_[joined_.find(piece)];
        cluster.low = std::min(cluster.low, pieces_[piece].low);
        cluster.high = std::max(cluster.high, pieces_[piece].high);
    }
    const auto piece_with = [&](std::uint32_t triangle) -> Group& { return pieces_[piece_of_[triangle]]; };
    const auto cluster_with = [&](std::uint32_t triangle) -> Group& {
        return clusters_[joined_.find(piece_of_[triangle])];
    };
    find_rims(piece_with);
    find_rims(cluster_with);

    const auto is_shell = [&](const Group& group) {
        return group.high - group.low >= least_height && group.rim <= group.low + flat_bottom;
    };
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        Group& group = is_shell(cluster_with(index)) ? cluster_with(index) : piece_with(index);
        if (!is_shell(group)) {
            continue;
        }
        if (group.shell == none) {
            group.shell = count_of(shells);
            shells.push_back({.bottom = group.rim});
        }
        triangles[index].shell = group.shell;
        const auto [a, b, c] = triangles[index].corners;
        const double mean_height = (vertices[a].z + vertices[b].z + vertices[c].z) / 3 - group.low;
        shells[group.shell].volume += normal_of({vertices[a], vertices[b], vertices[c]}).z / 2 * mean_height;
    }
}

}  // namespace byway::detail
