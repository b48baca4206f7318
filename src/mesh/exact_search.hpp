// The shortest path in plan view: A* over beams of straight lines, after Polyanya (Cui, Harabor and Grastien,
// "Compromise-free pathfinding on a navigation mesh", 2017).
//
// A beam is all that a root sees through one edge. It is bounded by rays through vertices, never by rounded points, so
// each test on it is exact. A corner that a beam touches becomes a root, and its own beams light the first one's
// shadow.
#pragma once

#include "core/heap.hpp"
#include "mesh/locate.hpp"
#include "mesh/route.hpp"
#include "mesh/visits.hpp"

namespace byway::detail {

class ExactSearch {
  public:
    /// Returns whether the goal was reached within `budget` expansions, where 0 is no limit.
    bool run(const MeshData& mesh, const Spot& start, const Spot& goal, std::uint64_t budget);

    /// To the goal, or else to the nearest that the search came to it.
    [[nodiscard]] std::span<const Stretch> way() const { return way_; }
    [[nodiscard]] std::uint64_t expansions() const { return expansions_; }

  private:
    struct Root {
        Vec2 at;
        /// The length of the way to it.
        double cost = 0;
    };

    /// Directions from a root, at most 180 degrees apart.
    struct Beam {
        Vec2 right;
        Vec2 left;
    };

    enum class Kind : std::uint8_t {
        entry,   ///< The beam enters a polygon by `edge`.
        corner,  ///< The root is where `edge`, a wall, starts. The beam is the shadow that is still to be lit.
        inside,  ///< The root is in or on `edge`'s polygon. It is never queued, and only records the way.
        goal,    ///< The root sees the goal.
    };

    struct Node {
        Beam beam = {};
        EdgeRef edge = {};
        std::uint32_t root = 0;
        std::uint32_t parent = none;
        Kind kind = Kind::entry;
    };

    /// The walls at a vertex. The ground lies anticlockwise from the first to the last.
    struct Walls {
        EdgeRef first_edge;
        Vec2 first;
        Vec2 last;
    };

    std::uint32_t add_node(const Node& node);
    void leave_start(const Spot& start);
    void enter(std::uint32_t node);
    void turn(std::uint32_t node);
    void light_from_corner(std::uint32_t corner, EdgeRef leaving, const Beam& beam);
    void light(std::uint32_t node, std::uint32_t first_edge, std::uint32_t end_edge);
    void look_for_goal(std::uint32_t node);
    void pass_through(std::uint32_t node, EdgeRef edge, const Beam& beam);
    void queue_entries(std::uint32_t first);
    void touch(std::uint32_t node, EdgeRef vertex, Vec2 ray);
    Walls walls_at(EdgeRef vertex);
    [[nodiscard]] double estimate(const Node& entry) const;
    void note_progress(std::uint32_t node);
    void trace_way(std::uint32_t last, Vec2 start, Vec2 end);

    /// Each corner's mark is the length of the shortest way to it so far.
    Visits<double, &Tile::corners> visits_;
    Array<Root> roots_;
    Array<Node> nodes_;
    Heap open_;
    /// An entry that is its parent's only one, and so is expanded without going through the queue.
    std::uint32_t next_ = none;
    std::uint64_t expansions_ = 0;

    Vec2 goal_;
    const Tile::Polygon* goal_polygon_ = nullptr;
    std::uint32_t nearest_node_ = 0;
    Vec2 nearest_point_;

    Array<std::uint32_t> trail_;
    Array<Stretch> way_;
};

}  // namespace byway::detail
