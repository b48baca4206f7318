// What the moving pass of a step reads, and the memory that each of its threads works in.
#pragma once

#include "crowd/limits.hpp"
#include "crowd/mover.hpp"
#include "crowd/piles.hpp"
#include "crowd/turning.hpp"
#include "crowd/walls.hpp"

namespace byway::detail {

struct Surroundings {
    const World& world;
    /// The agents by slot, and then landings and obstacles.
    std::span<const Body> bodies;
    const BodyGrid& grid;
    /// Copies of the moving bodies that some agent must make way for.
    const BodyGrid& senior_grid;
    const Piles& piles;
    /// The most that any body moves in this step.
    double longest_stride = 0;
};

/// A body that an agent may touch soon.
struct Contact {
    const Body* body = nullptr;
    /// Of unit length, towards it.
    Vec2 normal;
    double gap = 0;
    /// The smaller of the two.
    double radius = 0;
    /// The fastest that the agent may come nearer, if the other goes first. Below 0 it must back away.
    double yielding = 0;
    bool is_firm = false;
    bool is_fellow = false;

    /// The fastest that the agent may come nearer if it goes first, and the other has a velocity.
    [[nodiscard]] double room(double closing_rate, Vec2 velocity) const {
        return std::max(gap, 0.0) * closing_rate + std::max(dot(velocity, normal), 0.0);
    }
};

/// There is room for the densest crowd of one size, so that a first jam allocates nothing.
struct Scratch {
    Scratch() {
        movers.reserve(Movers::capacity);
        contacts.reserve(16 * Movers::capacity);
        nearest.reserve(256);
        walls.reserve(16);
    }

    [[nodiscard]] std::span<Contact> contacts_of(const Mover& mover) {
        return std::span(contacts).subspan(mover.contacts.first, mover.contacts.count);
    }

    /// For all the movers in hand.
    Array<Mover> movers;
    Finds finds;
    Array<Contact> contacts;

    /// For one at a time.
    Finds others;
    /// Each holds a squared distance and then an index, and sorts so.
    Array<std::uint64_t> nearest;
    Array<NearWall> walls;
    Limits limits;
    TurnLimit turn_limit;
};

/// Whether one body goes before another.
inline bool outranks(const Body& other, std::uint64_t rank, std::uint32_t slot) {
    return other.rank != rank ? other.rank > rank : other.owner < slot;
}

}  // namespace byway::detail
