// Where a start leads, without a search for the way.
#pragma once

#include "graph/components.hpp"
#include "graph/point_tree.hpp"

namespace byway::detail {

/// Answers from the graph's components. While an edit has dropped those, it spreads from both ends until they meet or
/// one is shut in, so a short question after an edit stays short. Once that has cost about as much as the components
/// would, it fills them. The answers are the same either way.
class GraphReach {
  public:
    /// The reachable points that are nearest to a place.
    struct Nearest {
        double squared_distance = infinity;
        /// `none` if there are several.
        std::uint32_t slot = none;
    };

    /// The start counts as enabled.
    void start(const Network& network, const GraphComponents& components, std::uint32_t slot);
    /// The goal is the start, or is enabled.
    bool leads_to(std::uint32_t goal);
    /// For a goal that it does not lead to: `one_way` or `no_way`.
    PathReason obstacle(std::uint32_t goal);
    /// Of the points that are not `blocked`.
    Nearest nearest(const PointTree& tree, Vec3 to, const Spread& blocked);

  private:
    std::optional<bool> probe(Spread& from_start, Along along, std::uint32_t goal);
    bool components_lead_to(std::uint32_t goal);

    const Network* network_ = nullptr;
    const GraphComponents* components_ = nullptr;
    std::uint32_t start_ = none;
    /// Of points, and of components. Both are carried on from one goal to the next.
    Spread forwards_;
    Spread downstream_;
    /// No component that it leads to has a higher number.
    std::uint32_t highest_ = 0;
    Spread either_way_;
    Spread from_goal_;
};

}  // namespace byway::detail
