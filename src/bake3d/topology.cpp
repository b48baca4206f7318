#include "bake3d/topology.hpp"

namespace byway::detail {
namespace {

/// How uneven an open bottom may be, in bits.
constexpr double flat_bottom = 0.5;

}  // namespace

void Topology::list_edges(std::span<const SoupTriangle> triangles, std::uint32_t first_vertex, std::uint32_t end_vertex,
                          bool only_floors) {
    vertex_count_ = end_vertex - first_vertex;
    uses_.build(vertex_count_, [&](auto add) {
        for (std::uint32_t index = 0; index < triangles.size(); ++index) {
            if (only_floors && triangles[index].kind != FaceKind::floor) {
                continue;
            }
            for (std::uint8_t corner = 0; corner < 3; ++corner) {
                const std::uint32_t from = triangles[index].corners[corner];
                const std::uint32_t to = triangles[index].corners[(corner + 1) % 3];
                add(std::min(from, to) - first_vertex,
                    Use{std::max(from, to), index, corner, static_cast<std::int8_t>(from < to ? 1 : -1)});
            }
        }
    });
    // The order of an edge's uses reaches no result.
    for (std::uint32_t vertex = 0; vertex < vertex_count_; ++vertex) {
        std::ranges::sort(uses_[vertex], {}, &Use::other_vertex);
    }
}

template <typename Visit>
void Topology::for_each_edge(Visit visit) {
    for (std::uint32_t vertex = 0; vertex < vertex_count_; ++vertex) {
        const std::span<const Use> uses = uses_[vertex];
        for (std::size_t first = 0, end = 0; first < uses.size(); first = end) {
            while (end < uses.size() && uses[end].other_vertex == uses[first].other_vertex) {
                ++end;
            }
            visit(vertex, uses.subspan(first, end - first));
        }
    }
}

void Topology::find_open_edges(std::span<SoupTriangle> triangles, std::uint32_t first_vertex,
                               std::uint32_t end_vertex) {
    list_edges(triangles, first_vertex, end_vertex, true);
    for_each_edge([&](std::uint32_t /*vertex*/, std::span<const Use> uses) {
        if (std::ranges::count(uses, 1, &Use::direction) * 2 != std::ssize(uses)) {
            for (const Use& use : uses) {
                triangles[use.triangle].open_edges |= static_cast<std::uint8_t>(1 << use.corner);
            }
        }
    });
}

void Topology::find_pieces(std::span<const SoupTriangle> triangles, const Array<Vec3>& vertices,
                           std::uint32_t first_vertex) {
    list_edges(triangles, first_vertex, count_of(vertices), false);
    joined_.reset(triangles.size());
    odd_edges_.clear();
    for_each_edge([&](std::uint32_t vertex, std::span<const Use> uses) {
        if (uses.size() == 2 && uses[0].direction != uses[1].direction) {
            joined_.join(uses[0].triangle, uses[1].triangle);
        } else {
            odd_edges_.push_back({uses, std::max(vertices[first_vertex + vertex].z, vertices[uses[0].other_vertex].z)});
        }
    });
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
    for (const auto& [uses, top] : odd_edges_) {
        for (const Use& use : uses) {
            group_of(use.triangle).balance += use.direction;
        }
        for (const Use& use : uses) {
            Group& group = group_of(use.triangle);
            group.rim = std::exchange(group.balance, 0) != 0 ? std::max(group.rim, top) : group.rim;
        }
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
    for (const OddEdge& edge : odd_edges_) {
        for (const Use& use : edge.uses.subspan(1)) {
            joined_.join(piece_of_[edge.uses[0].triangle], piece_of_[use.triangle]);
        }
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
