// Who goes first. A rank is one number, and the higher wins.
//
// From the top: 22 bits of priority, 2 of tier, 12 for when it was promoted, 20 of nearness to the goal, and 8 that
// count down as the rank is lent from one agent to the next.
#pragma once

#include "crowd/footing.hpp"

namespace byway::detail {

enum class Tier : std::uint8_t { resting, homing, travelling, escaping };

/// How long a promotion lasts, in beats.
inline constexpr std::int64_t promotion_beats = 40 * beats_per_second;

/// Whether two ranks have the same priority and tier.
inline bool is_same_class(std::uint64_t rank, std::uint64_t other) { return rank >> 40 == other >> 40; }
/// A rank loses a toll each time that it is lent, and is 0 once it has lost 255.
inline std::uint64_t lent(std::uint64_t rank, unsigned toll) { return (rank & 0xFF) >= toll ? rank - toll : 0; }
inline bool is_lent(std::uint64_t rank) { return (rank & 0xFF) != 0xFF; }
inline Tier tier_in(std::uint64_t rank) { return static_cast<Tier>(rank >> 40 & 3); }

inline Tier tier_of(const Agent& agent) {
    if (agent.manner.is_overlapped || is_displaced(agent)) {
        return Tier::escaping;
    }
    // One that waits to take a link is not resting.
    if (is_zero(agent.wanted) && (!agent.is_walking() || agent.cursor.kind != Aim::take_off)) {
        return Tier::resting;
    }
    return agent.travel == Travel::moving || agent.has_own_wish ? Tier::travelling : Tier::homing;
}

/// A number that sorts as the float does.
inline std::uint32_t ordered_bits(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000;
}

inline std::uint64_t own_rank(const Agent& agent, const World& world) {
    const Tier tier = tier_of(agent);
    std::uint64_t rank = std::uint64_t{ordered_bits(agent.traits.priority) >> 10} << 42 |
                         std::uint64_t{static_cast<std::uint8_t>(tier)} << 40 | 0xFF;
    if (tier == Tier::travelling) {
        const std::int64_t until = agent.manner.promoted_until;
        const auto remaining = static_cast<float>(agent.has_own_wish ? 0 : agent.remaining());
        rank |= static_cast<std::uint64_t>(until > world.beat ? until / (beats_per_second / 4) % 4095 + 1 : 0) << 28;
        rank |= std::uint64_t{(~std::bit_cast<std::uint32_t>(remaining) >> 11) & 0xFFFFF} << 8;
    }
    return rank;
}

}  // namespace byway::detail
