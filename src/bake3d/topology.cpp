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
            visit(uses.subspan(first, end - first));
        }
    }
}

void Topology::find_open_edges(std::span<SoupTriangle> triangles, std::uint32_t first_vertex,
                               std::uint32_t end_vertex) {
    list_edges(triangles, first_vertex, end_vertex, true);
    for_each_edge([&](std::span<const Use> uses) {
        if (std::ranges::count(uses, 1, &Use::direction) * 2 != std::ssize(uses)) {
            for (const Use& use : uses) {
                triangles[use.triangle].open_edges |= static_cast<std::uint8_t>(1 << use.corner);
            }
        }
    });
}

void Topology::find_shells(std::span<SoupTriangle> triangles, const Array<Vec3>& vertices, std::uint32_t first_vertex,
                           double least_height, Array<Shell>& shells) {
    const auto [lowest, highest] = std::ranges::minmax_element(std::span(vertices).subspan(first_vertex), {}, &Vec3::z);
    if (triangles.empty() || highest->z - lowest->z < least_height) {
        return;
    }
    list_edges(triangles, first_vertex, count_of(vertices), false);

    // Solids that share edges close only all together. A solid that shares edges with an open floor closes only alone.
    bool has_branches = false;
    for (const bool across_branches : {true, false}) {
        joined_.reset(triangles.size());
        for_each_edge([&](std::span<const Use> uses) {
            const bool is_plain = uses.size() == 2 && uses[0].direction != uses[1].direction;
            has_branches = has_branches || (uses.size() > 1 && !is_plain);
            for (std::size_t i = 1; i < uses.size() && (is_plain || across_branches); ++i) {
                joined_.join(uses[0].triangle, uses[i].triangle);
            }
        });
        measure_groups(triangles, vertices);
        add_shells(triangles, vertices, least_height, shells);
        if (!has_branches) {
            break;
        }
    }
}

void Topology::measure_groups(std::span<const SoupTriangle> triangles, const Array<Vec3>& vertices) {
    groups_.assign(triangles.size(), {});
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        Group& group = groups_[joined_.find(index)];
        for (const std::uint32_t vertex : triangles[index].corners) {
            group.low = std::min(group.low, vertices[vertex].z);
            group.high = std::max(group.high, vertices[vertex].z);
        }
    }
    for_each_edge([&](std::span<const Use> uses) {
        if (uses.size() == 2 && uses[0].direction != uses[1].direction) {
            return;
        }
        for (const Use& use : uses) {
            groups_[joined_.find(use.triangle)].balance += use.direction;
        }
        for (const Use& use : uses) {
            Group& group = groups_[joined_.find(use.triangle)];
            if (std::exchange(group.balance, 0) != 0) {
                const Corners& corners = triangles[use.triangle].corners;
                group.rim =
                    std::max({group.rim, vertices[corners[use.corner]].z, vertices[corners[(use.corner + 1) % 3]].z});
            }
        }
    });
}

void Topology::add_shells(std::span<SoupTriangle> triangles, const Array<Vec3>& vertices, double least_height,
                          Array<Shell>& shells) {
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        SoupTriangle& triangle = triangles[index];
        Group& group = groups_[joined_.find(index)];
        if (triangle.shell != none || group.high - group.low < least_height || group.rim > group.low + flat_bottom) {
            continue;
        }
        if (group.shell == none) {
            group.shell = count_of(shells);
            shells.push_back({.bottom = group.rim});
        }
        triangle.shell = group.shell;
        const auto [a, b, c] = triangle.corners;
        const double mean_height = (vertices[a].z + vertices[b].z + vertices[c].z) / 3 - group.low;
        shells[group.shell].volume += normal_of({vertices[a], vertices[b], vertices[c]}).z / 2 * mean_height;
    }
}

}  // namespace byway::detail
