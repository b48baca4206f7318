// The shortest path in plan view: A* over beams of straight lines, after Polyanya (Cui, Harabor and Grastien,
// "Compromise-free pathfinding on a navigation mesh", 2017).
//
// A beam is all that a root sees through one edge. It is bounded by rays through vertices, never by rounded points, so
// each test on it is exact. A corner that a beam touches becomes a root, and its own beams light the first one's
// shadow. So does the far end of a link.
#pragma once

#include "mesh/rough_heap.hpp"
#include "mesh/way.hpp"

namespace byway::detail {

/// All ground in the field must cost the same.
class ExactSearch {
  public:
    explicit ExactSearch(Field& field) : field_(field), visits_(field.visits) {}

    /// The field must have been started from the same spot. With no goals, it measures the way to every vertex.
    /// `notes_progress` lets a search that is stopped say how near it has come.
    void start(const Spot& start, bool notes_progress);
    /// Goes on until it has made `limit` expansions in all.
    Outcome advance(std::uint64_t limit);

    /// To the goal, or else to the nearest that the search has come to it.
    void trace(Way& way);
    [[nodiscard]] std::uint64_t expansions() const { return expansions_; }
    /// In the order of the field's goals.
    [[nodiscard]] std::span<const double> goal_costs() const { return goal_costs_; }
    /// By an index from `Visits::vertex_index`.
    double cost_to_vertex(std::uint32_t index) { return vertices_[index].cost; }

  private:
    struct Root {
        Vec2 at;
        /// Of the way to it.
        double cost = 0;
        /// The link that lands here.
        const Dock* dock = nullptr;
    };

    /// Directions from a root, at most 180 degrees apart.
    struct Beam {
        Vec2 right;
        Vec2 left;
    };

    enum class Kind : std::uint8_t {
        entry,    ///< The beam enters a polygon by `edge`.
        corner,   ///< The root is where `edge`, a wall, starts. The beam is the shadow that is still to be lit.
        fan,      ///< The root is a corner of `edge`'s polygon. It is never queued, and only records the way.
        spent,    ///< An entry of an unguided search that has been expanded, or joined to another.
        landing,  ///< The root is inside `edge`'s polygon: the start, or the end of a link.
        goal,     ///< The parent's root sees the goal whose place among the field's is `root`.
    };

    struct Node {
        Beam beam = {};
        EdgeRef edge = {};
        std::uint32_t root = 0;
        std::uint32_t parent = none;
        Kind kind = Kind::entry;
    };

    struct VertexNote {
        /// The cheapest way to it so far.
        double cost = infinity;
        /// The same, over all the vertices of its fan, if its edge is the fan's first wall.
        double as_corner = infinity;
    };

    /// The walls at a vertex. The ground lies anticlockwise from the first to the last.
    struct Walls {
        EdgeRef first_edge;
        Vec2 first;
        Vec2 last;
    };

    std::uint32_t add_node(const Node& node);
    void land(std::uint32_t node);
    void enter(std::uint32_t node);
    [[nodiscard]] bool is_outrun(const Node& entry);
    void turn(std::uint32_t node);
    void light_from_corner(std::uint32_t corner, EdgeRef leaving, const Beam& beam);
    void light(std::uint32_t node);
    void look_inside(std::uint32_t node);
    void take_link(std::uint32_t node, const Dock& dock, double cost);
    void pass_through(std::uint32_t node, EdgeRef edge, const Beam& beam);
    void queue_entries(std::uint32_t first);
    [[nodiscard]] bool is_joinable(std::uint32_t entry) const;
    void join_sibling(std::uint32_t entry);
    void touch(std::uint32_t node, EdgeRef vertex, Vec2 ray);
    void touch_closely(std::uint32_t node, EdgeRef vertex, Vec2 ray, const Tile::Vertex* known);
    [[nodiscard]] bool is_barrier(EdgeRef edge);
    Walls find_walls(EdgeRef vertex, double cost);
    [[nodiscard]] double estimate(const Node& entry) const;
    [[nodiscard]] double estimate_by_landmarks(const Node& entry, Vec2 from, Vec2 to) const;
    [[nodiscard]] std::array<Vec2, 2> lit_ends(const Node& entry) const;
    void note_progress(std::uint32_t node);

    Field& field_;
    Visits& visits_;
    Notes<VertexNote> vertices_;
    /// For each edge, the last entry that was queued there. Only an unguided search keeps them.
    Notes<std::uint32_t> last_entries_;
    /// The cheapest way over each lane so far.
    IndexMap lanes_;
    Array<double> lane_costs_;
    Array<Root> roots_;
    Array<Node> nodes_;
    RoughHeap open_;
    /// An entry that is its parent's only one, and so is expanded without going through the queue.
    std::uint32_t next_ = none;
    std::uint64_t expansions_ = 0;
    /// An unguided search covers much ground, and gains from knowing the way to every vertex.
    bool measures_all_ = false;
    bool notes_progress_ = false;

    /// For each goal, the least cost that has been queued, and its node.
    Array<double> goal_costs_;
    Array<std::uint32_t> goal_nodes_;
    std::size_t goals_left_ = 0;
    Vec2 start_;
    /// The node in whose polygon the way ends, and where.
    std::uint32_t last_node_ = 0;
    Vec2 last_point_;

    Array<std::uint32_t> trail_;
    Array<EdgeRef> leg_edges_;
};

}  // namespace byway::detail
