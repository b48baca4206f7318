// What the two search kernels share: the terms, the tiles that were visited, the goals, and estimates of the way to
// them.
#pragma once

#include "mesh/terms.hpp"
#include "mesh/visits.hpp"

namespace byway::detail {

enum class Outcome : std::uint8_t {
    found,      ///< All goals, or if there are none, all the ground.
    exhausted,  ///< Some goal has no way to it.
    spent,      ///< The budget ran out.
};

/// Points are from the corner of the start's tile.
class Field {
  public:
    struct Goal {
        TileKey key;
        std::uint32_t polygon = 0;
        /// Among the spots that were given.
        std::uint32_t index = 0;
        Vec2 at;
        Vec2 nudged;
    };

    /// Every way to the goal comes to one of these, and costs at least `rest` from there. The first is the goal itself,
    /// and the others are where links start that are cheaper than walking.
    struct Aim {
        Vec2 at;
        double rest = 0;
    };

    Terms terms;
    Visits visits;

    /// `terms` must be set. Spots that are null are left out. Only a search for a single goal is guided.
    void start(const Spot& start, std::span<const Spot> goals, bool is_guided);

    [[nodiscard]] std::span<const Goal> goals() const { return goals_; }
    /// In an edge's polygon.
    [[nodiscard]] std::span<const Goal> goals_in(EdgeRef edge) const {
        if (!aims_.empty()) {
            return is_at_goal(edge) ? goals() : std::span<const Goal>();
        }
        return find_goals(edge);
    }

    /// Whether an edge leads to a pocket that the search can do without.
    [[nodiscard]] bool leads_nowhere(EdgeRef edge) const {
        const Tile::Edge& own = visits.edge(edge);
        if (!own.leads_to_pocket || !visits[edge.visit].has_pockets) {
            return false;
        }
        const Tile& tile = visits.tile(edge);
        return edge.visit != mouth_.visit || !tile.pockets[tile.edges[own.behind].polygon].holds(goal_pocket_);
    }
    /// Whether `next_exit` leads round all the edges of a polygon that the search needs.
    [[nodiscard]] bool has_listed_exits(EdgeRef edge) const {
        const Visits::Visit& visit = visits[edge.visit];
        return visit.has_pockets ? visit.edges[edge.edge].polygon != mouth_polygon_ || edge.visit != mouth_.visit
                                 : visit.tile->pockets.empty();
    }
    /// Whether an edge starts at either end of the mouth of the goal's pocket.
    [[nodiscard]] bool is_at_mouth(EdgeRef edge) const {
        const std::uint32_t vertex = visits.vertex_index(edge);
        return vertex == mouth_vertices_[0] || vertex == mouth_vertices_[1];
    }

    /// Empty if the search is not guided.
    [[nodiscard]] std::span<const Aim> aims() const { return aims_; }
    /// No estimate from the aims may be more than this. It stands in for cheap links when there are too many to aim at.
    [[nodiscard]] double cap() const { return cap_; }
    [[nodiscard]] bool has_cheap_links() const { return aims_.size() > 1 || cap_ < infinity; }
    [[nodiscard]] bool has_landmarks() const { return per_quantum_ > 0; }

    /// The least that the way on from a point can cost, going by straight lines.
    [[nodiscard]] double straight_from(Vec2 point) const {
        double least = cap_;
        for (const Aim& aim : aims_) {
            least = std::min(least, length(aim.at - point) + aim.rest);
        }
        return least;
    }

    /// The same from where an edge starts, going by the landmarks.
    [[nodiscard]] double by_landmarks(EdgeRef vertex) const {
        const MarkRange* marks = visits[vertex.visit].marks;
        return marks == nullptr ? 0 : marks[visits.edge(vertex).vertex].least_way_to(goal_marks_) * per_quantum_;
    }

  private:
    struct CheapLink {
        Vec2 from;
        Vec2 to;
        double price = 0;
        double rest = infinity;
    };

    [[nodiscard]] std::span<const Goal> find_goals(EdgeRef edge) const;
    [[nodiscard]] bool is_at_goal(EdgeRef edge) const {
        return edge.edge - goal_edge_.edge < goal_edge_count_ && edge.visit == goal_edge_.visit;
    }
    void open_pocket_of(const Spot& goal);
    double list_cheap_links();
    void aim_at_cheap_links();

    Array<Goal> goals_;
    /// The edges of a guided search's goal's polygon.
    EdgeRef goal_edge_;
    std::uint32_t goal_edge_count_ = 0;
    /// The way from the trunk to the goal, if that is in a pocket.
    Tile::Pocket goal_pocket_;
    EdgeRef mouth_;
    std::uint32_t mouth_polygon_ = none;
    std::array<std::uint32_t, 2> mouth_vertices_ = {none, none};
    Array<Aim> aims_;
    double cap_ = 0;
    Array<CheapLink> cheap_links_;
    MarkRange goal_marks_;
    double per_quantum_ = 0;
};

}  // namespace byway::detail
