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

    /// Whether an edge leads to a dead end that holds no goal or link.
    [[nodiscard]] bool leads_nowhere(EdgeRef edge) const {
        const Tile::Edge& own = visits.edge(edge);
        return own.leads_to_dead_end && !aims_.empty() && visits[edge.visit].docks == nullptr &&
               !is_at_goal({edge.visit, own.behind});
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
    double list_cheap_links();
    void aim_at_cheap_links();

    Array<Goal> goals_;
    /// The edges of a guided search's goal's polygon.
    EdgeRef goal_edge_;
    std::uint32_t goal_edge_count_ = 0;
    Array<Aim> aims_;
    double cap_ = 0;
    Array<CheapLink> cheap_links_;
    MarkRange goal_marks_;
    double per_quantum_ = 0;
};

}  // namespace byway::detail
