// Graphs that the tests share, and a plain model of a graph to check them against.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "byway/graph_query.hpp"
#include "support/support.hpp"

namespace byway::test {

using Ids = std::vector<PointId>;

inline void must(const Result<>& result) { EXPECT_TRUE(result) << result.error().message(); }

inline Ids ids_of(const Path& path) { return {path.point_ids().begin(), path.point_ids().end()}; }

inline bool same_search(const Path& a, const Path& b) {
    return same_path(a, b) && ids_of(a) == ids_of(b) && a.expansions() == b.expansions();
}

inline std::vector<std::byte> saved(const Graph& graph) {
    std::vector<std::byte> bytes(graph.save());
    EXPECT_EQ(graph.save(bytes), bytes.size());
    return bytes;
}

/// Points with ids from 0, and two-way connections.
inline Graph graph_of(const std::vector<Vec3>& points, const std::vector<std::pair<PointId, PointId>>& pairs = {}) {
    Graph graph;
    for (const Vec3& point : points) {
        must(graph.add_point(graph.available_id(), point));
    }
    for (const auto& [a, b] : pairs) {
        must(graph.connect(a, b));
    }
    return graph;
}

/// A lattice of four-way steps. The point at x, y has the id `y * width + x`.
inline Graph lattice(PointId width, PointId height, const Allocator* allocator = nullptr) {
    Graph graph(Space::flat, allocator);
    for (PointId y = 0; y < height; ++y) {
        for (PointId x = 0; x < width; ++x) {
            const PointId id = y * width + x;
            must(graph.add_point(id, {static_cast<double>(x), static_cast<double>(y)}));
            must(x > 0 ? graph.connect(id, id - 1) : Result<>());
            must(y > 0 ? graph.connect(id, id - width) : Result<>());
        }
    }
    return graph;
}

inline double squared(Vec3 a, Vec3 b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

struct Model {
    std::map<PointId, Waypoint> points;
    std::map<std::pair<PointId, PointId>, std::optional<double>> steps;

    /// Infinite if it cannot be taken.
    [[nodiscard]] double step_cost(PointId from, PointId to, const GraphFilter& filter) const {
        const auto step = steps.find({from, to});
        if (step == steps.end() || points.at(to).disabled || std::ranges::count(filter.blocked, to) > 0 ||
            (filter.allows != nullptr && !filter.allows(from, to, filter.user))) {
            return endless;
        }
        const double length =
            filter.step_cost != nullptr
                ? filter.step_cost(from, to, filter.user)
                : step->second.value_or(std::sqrt(squared(points.at(from).position, points.at(to).position)));
        return length == endless ? endless : length * points.at(to).weight;
    }

    /// Dijkstra's search, to every point that can be reached.
    [[nodiscard]] std::map<PointId, double> costs_from(PointId start, const GraphFilter& filter = {}) const {
        std::map<PointId, double> costs;
        std::set<std::pair<double, PointId>> open = {{0, start}};
        while (!open.empty()) {
            const auto [cost, id] = open.extract(open.begin()).value();
            if (!costs.emplace(id, cost).second) {
                continue;
            }
            for (auto step = steps.lower_bound({id, 0}); step != steps.end() && step->first.first == id; ++step) {
                if (const double more = step_cost(id, step->first.second, filter); more < endless) {
                    open.emplace(cost + more, step->first.second);
                }
            }
        }
        return costs;
    }

    [[nodiscard]] Model both_ways() const {
        Model model = *this;
        for (const auto& [ends, cost] : steps) {
            model.steps[{ends.second, ends.first}] = cost;
        }
        return model;
    }
};

}  // namespace byway::test
