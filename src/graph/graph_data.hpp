// What a Graph holds.
#pragma once

#include "core/heap.hpp"
#include "graph/landmarks.hpp"
#include "graph/reach.hpp"

namespace byway::detail {

/// Keeps track of the lowest id that is not in use.
class FreeIds {
  public:
    [[nodiscard]] PointId lowest() const { return gaps_.empty() ? end_ : gaps_.top().index; }
    void note_added(const Network& network);
    void note_removed(PointId id);

  private:
    /// Every free id below `end_` is a gap. A gap that is not the lowest may be in use again.
    std::uint32_t end_ = 0;
    Heap gaps_;
};

/// Scratch memory for `Graph::is_reachable`, which has no query to take it from. A copy has its own.
struct SharedReach {
    SharedReach() = default;
    SharedReach(const SharedReach& /*other*/) {}
    SharedReach& operator=(const SharedReach&) = delete;
    ~SharedReach() = default;

    std::mutex mutex;
    GraphReach reach;
};

struct GraphData {
    explicit GraphData(Space axes) : space(axes) {}

    /// A graph that has been moved from is empty and flat.
    static const GraphData& of(const Graph& graph);
    static GraphData& to_edit(Graph& graph);

    /// With no z in a flat graph, and no negative zero.
    [[nodiscard]] Vec3 own(Vec3 point) const {
        return {point.x + 0.0, point.y + 0.0, space == Space::flat ? 0 : point.z + 0.0};
    }
    /// Equal for equal points and connections.
    [[nodiscard]] std::uint64_t stamp() const;

    /// These two check an addition, make it in the network alone, and return the slots.
    Result<std::uint32_t> add_to_network(PointId id, Vec3 position, double weight);
    Result<std::array<std::uint32_t, 2>> connect_in_network(PointId from, PointId to, const ConnectionDef& def);

    /// Ends an edit that leaves the landmarks right.
    void note_change();
    /// Ends any other. `churn` is the number of points and connections that it added or removed.
    void finish_edit(std::size_t churn);
    /// Puts neighbours side by side in memory, so that a search of a large graph misses the cache less.
    void tidy();

    Space space;
    Network network;
    PointTree tree;
    GraphComponents components;
    GraphLandmarks landmarks;
    FreeIds free_ids;
    /// A hash of every state that it has been in. Where it is equal, so are the slots.
    std::uint64_t history = 0;
    std::size_t churn_since_tidy = 0;
    mutable SharedReach shared;
};

}  // namespace byway::detail
