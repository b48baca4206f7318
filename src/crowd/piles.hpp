// Where the agents that share a goal go.
//
// Nobody is handed a slot. The group's present shape is squeezed into a disc round the goal, by the linear map that
// moves them least, so those in front go to the far side, nobody crosses another's way, and the goal may move.
#pragma once

#include "core/index_map.hpp"
#include "crowd/bodies.hpp"

namespace byway::detail {

/// The agents that rest at a goal, or make straight for it.
class Pile {
  public:
    void add(Vec2 at, double radius, bool is_resting);

    [[nodiscard]] bool is_shared() const { return count_ > 1; }
    /// Of a disc that holds them all loosely.
    [[nodiscard]] double radius() const;
    /// The same for those that rest, and one more of a radius. 0 if none rests.
    [[nodiscard]] double resting_radius(double newcomer) const;
    /// How far those that rest could reach, if they stood in a row.
    [[nodiscard]] double row_length(double newcomer) const { return 3 * (resting_size_ / newcomer + newcomer); }
    /// From the goal, for one of them that is now at a point.
    [[nodiscard]] Vec2 place_for(Vec2 at) const;

  private:
    double count_ = 0;
    /// Sums of squared radii.
    double size_ = 0;
    double resting_size_ = 0;
    /// Sums of their offsets from the first one, and of the products of those.
    Vec2 first_;
    Vec2 sum_;
    double xx_ = 0;
    double xy_ = 0;
    double yy_ = 0;
};

class Piles {
  public:
    /// Empties it, and makes room for the goals of this many agents.
    void clear(std::size_t agents);
    void add(const Body& body);
    /// Call it once all have been added, with the bodies of all agents.
    void find_inner_piles(std::span<const Body> bodies);

    struct Found {
        const Pile& whole;
        /// The part that the asker must find room in. Those that stop outside the whole, as archers do, are not in it.
        const Pile& own;
    };
    /// For an agent that must come within `reach` of its goal. They are empty if there is no such pile.
    [[nodiscard]] Found find(std::uint64_t key, float reach) const;

  private:
    struct Entry {
        Pile pile;
        /// Of how near its agents must come.
        float least_reach = beyond_any;
        float most_reach = 0;

        [[nodiscard]] bool is_inner(float reach) const { return reach <= pile.radius(); }
        [[nodiscard]] bool is_mixed() const {
            return least_reach < most_reach && is_inner(least_reach) && !is_inner(most_reach);
        }
    };

    IndexMap indices_;
    Array<Entry> entries_;
    /// One for each entry, if any is mixed.
    Array<Pile> inner_piles_;
    /// Whether any pile has two agents, or one that rests. If not, none can matter to anyone.
    bool matters_ = false;
    Pile empty_;
};

/// Never 0. Those that cannot get to a goal rest somewhere else, so they make a pile of their own.
inline std::uint64_t pile_key(const Agent& agent) {
    const TravelReason shortfall = agent.errand.shortfall;
    return agent.errand.key ^ (shortfall != TravelReason::none && shortfall != TravelReason::blocked ? 2 : 0);
}

/// The key of the pile that an agent belongs to, or 0.
inline std::uint64_t pile_of(const Agent& agent) {
    if (agent.is_resting()) {
        const bool has_given_up = agent.travel == Travel::unreachable && agent.errand.shortfall != agent.reason;
        return has_given_up ? 0 : pile_key(agent);
    }
    if (agent.cursor.kind != Aim::end || !agent.is_walking() || agent.traits.leaves_on_arrival) {
        return 0;
    }
    // It joins within this many radii of the goal.
    constexpr double joining_distance = 128;
    return Disc{agent.cursor.aim, joining_distance * agent.traits.radius}.holds(plan(agent.position)) ? pile_key(agent)
                                                                                                      : 0;
}

}  // namespace byway::detail
