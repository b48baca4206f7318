// Where the agents that share a goal go.
//
// Nobody is handed a slot. The group's present shape is squeezed into a disc round the goal, by the linear map that
// moves them least, so those in front go to the far side, nobody crosses another's way, and the goal may move.
#pragma once

#include "core/index_map.hpp"
#include "crowd/world.hpp"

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
    void add(std::uint64_t key, Vec2 at, double radius, bool is_resting);
    /// An empty one if there is none.
    [[nodiscard]] const Pile& find(std::uint64_t key) const;

  private:
    IndexMap indices_;
    Array<Pile> piles_;
    /// Whether any pile has two agents, or one that rests. If not, none can matter to anyone.
    bool matters_ = false;
    Pile empty_;
};

/// Never 0. Agents with one goal make one pile only if they stop at about the same place. Those that stop far off, as
/// archers do, or that cannot get there, take no room from those that go right up to it.
inline std::uint64_t pile_key(const Agent& agent) {
    // In radii. Further off, each doubling of `within` is a pile of its own.
    constexpr double close = 4;
    const Errand& errand = agent.errand;
    const bool falls_short = errand.shortfall != TravelReason::none && errand.shortfall != TravelReason::blocked;
    const bool stops_far = errand.within > close * agent.traits.radius;
    const std::uint64_t exponent = stops_far ? std::bit_cast<std::uint64_t>(errand.within) >> 52 : 0;
    return errand.key ^ (exponent << 2) ^ (falls_short ? 2 : 0);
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
