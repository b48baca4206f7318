// Finds the points and the connections of a graph that are near a place.
#pragma once

#include "graph/network.hpp"

namespace byway::detail {

/// A k-d tree that is split at medians, so no spread of points makes it deep. A part that edits have left lopsided is
/// built again (a scapegoat tree: Galperin and Rivest, 1993). Its shape depends on history, but no answer does.
///
/// Each edit is told to it after the network has been changed.
class PointTree {
  public:
    /// Takes all of a network's points at once. The tree must be empty.
    void fill(const Network& network);
    void insert(const Network& network, std::uint32_t slot);
    void erase(const Network& network, std::uint32_t slot, bool was_enabled);
    void move(const Network& network, std::uint32_t slot);
    void toggle(const Network& network, std::uint32_t slot);
    void connect(const Network& network, std::uint32_t a, std::uint32_t b);
    /// A point has lost a connection.
    void loosen(const Network& network, std::uint32_t slot);
    /// Gives slots from 0 to the points, leaf by leaf, and returns their old ones in that order.
    Array<std::uint32_t> renumber();

    /// Each of these returns `none`, or nothing, if there is no such thing.
    [[nodiscard]] std::uint32_t nearest_point(const Network& network, Vec3 to, bool include_disabled) const;
    [[nodiscard]] std::optional<SegmentPoint> closest_on_segment(const Network& network, Vec3 to) const;

    /// Calls `visit(slot)` for every enabled point within the squared distance `limit` of `to`, and for some others,
    /// roughly the nearest first. `visit` may lower the limit.
    template <typename Visit>
    void visit_near(Vec3 to, const double& limit, Visit visit) const {
        const auto wants = [&](const Summary& part, double distance) { return part.enabled > 0 && distance <= limit; };
        descend(to, &Summary::points, wants, visit);
    }

    [[nodiscard]] std::size_t bytes() const { return bytes_held(nodes_) + bytes_held(leaves_) + bytes_held(spare_); }

  private:
    static constexpr std::uint32_t leaf_size = 16;

    /// Of all under a node. The counts are exact, but the boxes may be too large and the id too low.
    struct Summary {
        Bounds points = no_bounds;
        /// Round the connections of those points.
        Bounds segments = no_bounds;
        PointId lowest_id = std::numeric_limits<PointId>::max();
        std::uint32_t count = 0;
        std::uint32_t enabled = 0;

        void add(const Summary& other);
    };

    /// The id parts points that coincide.
    using Key = std::pair<double, PointId>;

    struct Node {
        Summary summary = {};
        std::uint32_t parent = none;
        std::array<std::uint32_t, 2> children = {none, none};
        /// The lowest key of the second child.
        std::uint32_t axis = 0;
        Key split = {};
        /// Of a leaf: the edits that may have left its boxes too large, and its points.
        std::uint32_t slack = 0;
        std::array<std::uint32_t, leaf_size + 1> slots = {};

        [[nodiscard]] bool is_leaf() const { return children[0] == none; }
        [[nodiscard]] std::span<const std::uint32_t> points() const { return {slots.data(), summary.count}; }
    };

    static double squared_distance_to(const Bounds& box, Vec3 point);
    static Key key_of(const Network& network, std::uint32_t slot, std::uint32_t axis);
    static Summary summary_of(const Network& network, std::uint32_t slot);

    template <typename Wants, typename Visit>
    void descend(Vec3 to, Bounds Summary::* box, Wants& wants, Visit& visit, std::uint32_t index = 0) const {
        if (nodes_.empty()) {
            return;
        }
        const Node& node = nodes_[index];
        if (node.is_leaf()) {
            std::ranges::for_each(node.points(), visit);
            return;
        }
        std::array<std::pair<double, std::uint32_t>, 2> sides = {};
        for (std::size_t i = 0; i < 2; ++i) {
            sides[i] = {squared_distance_to(nodes_[node.children[i]].summary.*box, to), node.children[i]};
        }
        if (sides[1].first < sides[0].first) {
            std::swap(sides[0], sides[1]);
        }
        for (const auto& [distance, child] : sides) {
            if (wants(nodes_[child].summary, distance)) {
                descend(to, box, wants, visit, child);
            }
        }
    }

    [[nodiscard]] std::uint32_t leaf_for(const Network& network, std::uint32_t slot) const;
    void widen(std::uint32_t leaf, Bounds Summary::* box, Vec3 point);
    void refit(const Network& network, std::uint32_t index);
    void rebalance(const Network& network, std::uint32_t leaf);
    void dismantle(std::uint32_t index, Array<std::uint32_t>& slots);
    void build(const Network& network, std::uint32_t index, std::span<std::uint32_t> slots);
    void renumber_under(std::uint32_t index, Array<std::uint32_t>& order);

    /// The root is the first.
    Array<Node> nodes_;
    /// The leaf of each slot.
    Array<std::uint32_t> leaves_;
    Array<std::uint32_t> spare_;
};

}  // namespace byway::detail
