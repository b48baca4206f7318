// A* over points on the edges between polygons. It finds a chain of polygons, and a Corridor the line through that.
//
// Where costs differ, each edge has up to eight fixed points. Where they do not, and speed is wanted, it has one, which
// is put where the way from the last point would best cross it.
#pragma once

#include "core/heap.hpp"
#include "mesh/corridor.hpp"

namespace byway::detail {

class PortalSearch {
  public:
    explicit PortalSearch(Field& field) : field_(field), visits_(field.visits) {}

    /// The field must have been started from the same spot. `nearest`, if given, is shown every polygon that is
    /// entered.
    void start(const Spot& start, bool is_fast, NearestSpot* nearest);
    /// Goes on until it has made `limit` expansions in all.
    Outcome advance(std::uint64_t limit);

    /// To the goal, or else to the nearest that the search has come to it.
    void trace(Way& way) { trace_to(last_node_, way); }
    /// To one of the field's goals. Returns false if that has not been reached.
    bool trace_to_goal(std::size_t place, Way& way);
    [[nodiscard]] std::uint64_t expansions() const { return expansions_; }

  private:
    struct Node {
        Vec2 at;
        double cost = 0;
        /// The edge by which it enters its polygon, or if it is not on one, any of that polygon's.
        EdgeRef edge;
        std::uint32_t parent = none;
        /// In `best_`, or for a goal its place among the field's.
        std::uint32_t slot = 0;
        bool is_on_edge = false;
        bool is_goal = false;
        /// The link that lands here.
        const Dock* dock = nullptr;
    };

    /// An edge that leads out of the polygon that is being expanded.
    struct Exit {
        EdgeRef edge;
        EdgeRef entrance;
        Vec2 from;
        Vec2 along;
        double size = 0;
        /// What the landmarks say at its two ends.
        double rest_from = 0;
        double rest_to = 0;
    };

    void expand(std::uint32_t index);
    void leave_by(std::uint32_t index, EdgeRef edge, double rate);
    void look_inside(std::uint32_t index, double rate);
    [[nodiscard]] bool is_worth_crossing(EdgeRef edge, double rate, bool is_way_back);
    [[nodiscard]] double rate_in(EdgeRef edge) const;
    void cross_at_best_point(std::uint32_t index, const Exit& exit);
    void cross_at_fixed_points(std::uint32_t index, const Exit& exit, double rate);
    std::uint32_t slots_of(EdgeRef edge, int count);
    void queue(const Node& node, double rest);
    void trace_to(std::uint32_t last, Way& way);

    Field& field_;
    Visits& visits_;
    bool has_one_point_ = false;
    /// The estimate is multiplied by this.
    double greed_ = 1;
    /// Of the fixed points, in steps, and the most that an edge has.
    double spacing_ = 1;
    int most_points_ = 2;
    NearestSpot* nearest_ = nullptr;

    /// For each edge and each lane, its first slot. A slot holds the key with which its point was last queued.
    Notes<std::uint32_t> first_slot_;
    IndexMap lanes_;
    Array<double> best_;
    Array<Node> nodes_;
    Heap open_;
    std::uint64_t expansions_ = 0;

    Array<std::uint32_t> goal_nodes_;
    std::size_t goals_left_ = 0;
    std::uint32_t last_node_ = 0;
    Array<std::uint32_t> trail_;
    Corridor corridor_;
};

}  // namespace byway::detail
